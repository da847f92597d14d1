"""What sets a device apart: from its peers, from its saved configuration, and from an earlier bundle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rootward.detect.state.state import NetworkState
from rootward.model.names import name_stem
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.traits import TraitMap, Traits


class Difference(NamedTuple):
    source: Citation
    is_strong: bool
    """Whether it is unlikely to be so by design."""


def from_peers(state: NetworkState) -> dict[str, list[Difference]]:
    """Only among devices that were read alike, or one would stand out for having been looked at."""
    traits = {name: state.snapshot.traits_of(each) for name, each in state.devices.items() if each.is_fully_read}
    found: defaultdict[str, list[Difference]] = defaultdict(list)
    for name, source in (
        *_odd_settings(traits),
        *_alone_with({name: each.unsaved for name, each in traits.items()}),
        *_alone_with({name: each.extras for name, each in traits.items()}),
    ):
        found[name].append(Difference(source, True))
    for name, source in _alone_with({name: each.rules for name, each in traits.items()}):
        found[name].append(Difference(source, bool(_peers(traits, name))))
    for name in traits:
        found[name] += _unlike_its_peers(state.devices[name], traits)
    return found


def _peers(names: Iterable[str], name: str) -> list[str]:
    return [each for each in names if each != name and name_stem(each) == name_stem(name)]


def _odd_settings(traits: dict[str, Traits]) -> Iterator[tuple[str, Citation]]:
    holders = Counter(trait for each in traits.values() for trait in each.settings)
    usual = {subject for (subject, _), count in holders.items() if count > 1}
    for name, own in traits.items():
        # The only router among hosts forwards, and the only web server is tuned, by design.
        by_role = frozenset() if _peers(traits, name) else own.role_settings
        for (subject, value), source in own.settings.items():
            if holders[subject, value] == 1 and subject in usual and subject not in by_role:
                yield name, source


def _alone_with(traits: dict[str, TraitMap]) -> Iterator[tuple[str, Citation]]:
    holders = Counter(trait for each in traits.values() for trait in each)
    for name, each in traits.items():
        yield from ((name, source) for trait, source in each.items() if holders[trait] == 1)


def _unlike_its_peers(device: Device, traits: dict[str, Traits]) -> Iterator[Difference]:
    """With one peer, either may be the odd one."""
    peers = _peers(traits, device.name)
    own, theirs = traits[device.name], [traits[name] for name in peers]
    if not theirs or not device.answered:
        return
    for trait, source in theirs[0].belongings.items():
        if trait not in own.belongings and all(trait in each.belongings for each in theirs):
            lacking = f"lacks what {peers[0]} has: {trait[1] if trait[0] == 'process' else source.text}"
            yield Difference(Citation(device.answered.observation, lacking), len(theirs) > 1 or trait[0] != "process")
    for file, lines in own.service_lines.items():
        comparable = [each.service_lines[file] for each in theirs if file in each.service_lines]
        for trait, source in lines.items():
            if comparable and not any(trait in each for each in comparable):
                yield Difference(source, len(comparable) > 1)


def from_earlier(state: NetworkState) -> dict[str, list[Difference]]:
    changes: dict[str, list[Difference]] = {}
    if not state.earlier:
        return changes
    for name, before in state.earlier.devices.items():
        if (now := state.devices.get(name)) and now.answered and before.answered:
            old, new = state.earlier.traits_of(before).exact, state.snapshot.traits_of(now).exact
            both = {subject for subject, _ in old} & {subject for subject, _ in new}
            come = [
                Citation(source.observation, f"new: {source.text}")
                for key, source in new.items()
                if key not in old and key[0] in both
            ]
            gone = [
                Citation(now.answered.observation, f"gone: {source.text}")
                for key, source in old.items()
                if key not in new and key[0] == "line"
            ]
            changes[name] = [Difference(source, True) for source in come + gone]
    return changes
