"""Tries edits on the model, one obstacle after another, and keeps those that remove one and add none."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from rootward.dataplane.adjacencies.compare import Mismatch, Pairing
from rootward.dataplane.flow import Drop, Trace
from rootward.detect.changes.edited_devices import configured_as, has_learned_state
from rootward.detect.state.complaint import Traced
from rootward.detect.state.state import NetworkState
from rootward.detect.state.unformed import lines_of
from rootward.network.citation import Citation
from rootward.network.complaint import Complaint
from rootward.network.config.device import DeviceConfig
from rootward.network.snapshot import Snapshot
from rootward.network.test_results import TestResult
from rootward.network.topology import Endpoint
from rootward.platforms.configs.editing import EDITED, edited
from rootward.repair.edits import Edit, joined, platform_of
from rootward.repair.for_drops import edits_for_drop
from rootward.repair.for_mismatches import edits_for_mismatch
from rootward.repair.for_routes import edits_for_stop

_MOST_TRIES, _MOST_DEVICES_TRIED = 24, 2000
"""Each try works the whole model out again, so a large network gets few."""
_FEWEST_TRIES = 1


class Fault(NamedTuple):
    """What the diagnosis says is wrong."""

    devices: Sequence[str]
    lines: Set[Citation]
    test: TestResult | None
    """One that fails because of it. A complaint comes first."""


class Repair(NamedTuple):
    lines: Mapping[str, tuple[str, ...]]
    """By device."""
    snapshot: Snapshot
    """With the edits."""
    complaint: Complaint | None
    traced: Traced | None


_Key = tuple[str, Hashable, str, str | None]
"""A mismatch: its kind of adjacency, the two ends, the setting, and the end at fault if only one can be."""


class _Obstacle(NamedTuple):
    key: Hashable
    """The same in every edited model that still has it."""
    edits: Callable[[], Iterator[Edit]]


def _key(pairing: Pairing, mismatch: Mismatch) -> _Key:
    ends = frozenset((each.device.name, each.port or str(each.address)) for each in (pairing.a, pairing.b))
    return pairing.kind, ends, mismatch.requirement.setting, None if mismatch.is_mutual else mismatch.end.device.name


@dataclass
class _Model:
    state: NetworkState
    test: TestResult | None
    watched: Set[Hashable]
    """The pairs of ends that the diagnosis says disagree."""
    lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def traced(self) -> Traced | None:
        return self.state.complaint or (self.state.traced(self.test) if self.test else None)

    @cached_property
    def mismatches(self) -> dict[_Key, tuple[Pairing, Mismatch]]:
        pairings = self.state.tracer.pairings.all
        return {_key(pairing, each): (pairing, each) for pairing in pairings for each in pairing.mismatches}

    @cached_property
    def obstacles(self) -> list[_Obstacle]:
        own = {pairing: None for key, (pairing, _) in self.mismatches.items() if key[:2] in self.watched}
        found = [each for pairing in own for each in self._of_pairing(pairing)]
        if self.traced:
            path = self.traced.path
            drops = (each for each in (*path.drops, *path.strays) if each.kind != "doubtful_filter")
            found += [each for drop in drops for each in self._of_drop(drop, path)]
        return found

    def _of_pairing(self, pairing: Pairing) -> Iterator[_Obstacle]:
        for each in sorted(pairing.mismatches, key=lambda each: each.effect == "none"):
            if each.effect != "none" or each.requirement.setting != "bfd":
                yield _Obstacle(_key(pairing, each), partial(edits_for_mismatch, self.state.tracer.lans, pairing, each))

    def _of_drop(self, drop: Drop, path: Trace) -> Iterator[_Obstacle]:
        tracer, address = self.state.tracer, drop.flow.destination
        if drop.pairing:
            yield from self._of_pairing(drop.pairing)
            return
        if drop.kind in ("no_route", "loop", "discard"):
            wider = [(name, each.vrf) for name, each in path.routes_to(address)]
            for node in dict.fromkeys([(drop.device, drop.vrf), *wider]):
                is_derived = self.state.devices[node[0]].config
                if missing := next(iter(tracer.forwarding.missing.why(node, address) if is_derived else ()), None):
                    stop = missing.stop
                    if stop.pairing and stop.reason in ("adjacency_down", "family_off"):
                        yield from self._of_pairing(stop.pairing)
                        yield from self._of_ports_under(stop.pairing, drop)
                    else:
                        yield _Obstacle(
                            (stop.reason, stop.protocol, stop.blamed, missing.prefix),
                            partial(edits_for_stop, tracer, missing),
                        )
                    break
        key = drop.kind, drop.device, drop.port, address
        yield _Obstacle(key, partial(edits_for_drop, tracer.lans, drop, path))

    def _of_ports_under(self, pairing: Pairing, drop: Drop) -> Iterator[_Obstacle]:
        """What keeps the two ends' packets from each other."""
        tracer, near, far = self.state.tracer, pairing.a, pairing.b
        if far.address and not pairing.mismatches:
            flow = drop.flow._replace(source=near.address, destination=far.address, is_reply=False)
            path = tracer.round_trip(near.device.name, flow, near.port, near.vrf)
            for each in (each for each in path.drops if each.kind not in ("filter", "doubtful_filter")):
                own = self._of_pairing(each.pairing) if each.pairing else ()
                key = each.kind, each.device, each.port
                yield from (*own, _Obstacle(key, partial(edits_for_drop, tracer.lans, each, path)))

    def improves_on(self, before: "_Model", obstacle: _Obstacle) -> bool:
        configs = (self.state.devices[name].settings for name in self.lines)
        if any(each.source.observation == EDITED for config in configs for each in config.unmodelled):
            return False
        if any(each.key == obstacle.key for each in self.obstacles) or obstacle.key in self.mismatches:
            return False
        # One mismatch may hide another between the same two ends. Any other that is new is this edit's doing.
        broken = {key[:2] for key in before.mismatches}
        return all(key[:2] in broken or key[2] == "bfd" for key in self.mismatches)


def repair(state: NetworkState, fault: Fault) -> Repair | None:
    """None unless the flow no longer fails after it, or with no flow, the two ends agree."""
    pairings = [each for each in state.tracer.pairings.all if each.mismatches]
    cited = ((pairing, each) for pairing in pairings for each in pairing.mismatches)
    watched = {_key(pairing, each)[:2] for pairing, each in cited if not fault.lines.isdisjoint(lines_of(each))}
    if not (watched or state.complaint or fault.test):
        return None
    disputed = disagreeing_ports(state)

    def model_with(lines: Mapping[str, tuple[str, ...]]) -> _Model:
        return _Model(NetworkState(with_edits(state.snapshot, lines, disputed)), fault.test, watched, lines)

    # The fault must show in the model before an edit can be said to end it.
    has_learned = any(map(has_learned_state, state.devices.values()))
    model = model_with({}) if has_learned else _Model(state, fault.test, watched)
    was_failing = bool(model.traced and model.traced.path.verdict == "fails")
    tries = max(min(_MOST_TRIES, _MOST_DEVICES_TRIED // len(state.devices)), _FEWEST_TRIES)
    while model.obstacles and tries:
        for obstacle, edit in islice(_candidates(model, fault), tries):
            tries -= 1
            after = model_with({**model.lines, edit.device: joined(model.lines.get(edit.device, ()), edit.lines)})
            if after.improves_on(model, obstacle):
                model = after
                break
        else:
            break
    traced = model.traced if was_failing else None
    is_agreed = bool(watched) and not any(key[:2] in watched and key[2] != "bfd" for key in model.mismatches)
    if not model.lines or not (is_agreed or (traced and traced.path.verdict != "fails")):
        return None
    complaint = None
    if traced and state.snapshot.complaint:
        complaint = state.snapshot.complaint.value
    elif traced and fault.test:
        complaint = traced.as_complaint(fault.test.device)
    return Repair(model.lines, model.state.snapshot, complaint, traced)


def disagreeing_ports(state: NetworkState) -> set[Endpoint]:
    pairings = (each for each in state.tracer.pairings.all if each.mismatches)
    return {Endpoint(end.device.name, end.port) for each in pairings for end in (each.a, each.b)}


def with_edits(snapshot: Snapshot, lines: Mapping[str, tuple[str, ...]], disputed: Set[Endpoint]) -> Snapshot:
    """`disputed` are the ports whose two ends disagree."""
    devices = {}
    for name, old in snapshot.devices.items():
        config = edited(old.config or DeviceConfig(platform_of(old)), lines[name]) if lines.get(name) else None
        devices[name] = configured_as(old, config, disputed)
    return replace(snapshot, devices=devices, network=snapshot.network.of_devices(devices))


def _candidates(model: _Model, fault: Fault) -> Iterator[tuple[_Obstacle, Edit]]:
    """The first edit must be on a device that the diagnosis blames."""
    tried: set[Edit] = set()
    for obstacle in model.obstacles:
        edits = [each for each in obstacle.edits() if each.lines and (model.lines or each.device in fault.devices)]
        for edit in sorted(edits, key=lambda each: each.device not in fault.devices[:1]):
            if edit not in tried:
                tried.add(edit)
                yield obstacle, edit
