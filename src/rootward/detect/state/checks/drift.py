"""What sets a device apart: from its siblings, from its saved configuration, and from an earlier bundle."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rootward.dataplane.filtering import meaning_of
from rootward.detect.state.case import Case
from rootward.model.names import name_stem
from rootward.network.device import Citation, Device
from rootward.network.inventory import LINUX
from rootward.platforms.frr.config import RouterConfig
from rootward.platforms.output import IP, MAC
from rootward.platforms.probes.listing import probes_for

_NOT_CHOSEN = re.compile(
    r"\.(?:tcp_fastopen_key|nf_conntrack_count|tcp_mem|udp_mem|tcp_max_orphans|tcp_max_tw_buckets|\w+_ehash_entries)$"
)
_OWN_BY_RIGHT = re.compile(rf"{IP}(?:/\d+)?|{MAC}|\b(?:packets|bytes) \d+|<(?:secret|encrypted) \d+>|\d+")
_NAMES_ONLY = re.compile(r"(?:hostname|frr|log|no ipv6|ipv6|service|line|no ip forwarding)\b|.* description ")
_PASSING = {"sh", "bash", "sleep", "sudo", "sshd", "nsenter", "logger", "wget"} | {
    each.words[0] for each in probes_for(LINUX)
}
"""Programs that come and go, our own probes among them."""

Traits = dict[tuple[str, str], Citation]
"""By subject and value."""


class Difference(NamedTuple):
    seen: Citation
    is_strong: bool
    """Whether it is unlikely to be so by design."""


def _blurred(text: str) -> str:
    return _OWN_BY_RIGHT.sub("#", text)


def _settings(device: Device) -> Traits:
    """Each has one right value, which most devices share."""
    traits: Traits = {}
    down = {port.name for port in device.ports.values() if not port.is_up} | {"lo", "default"}
    for name, (value, seen) in device.settings.items():
        per_port = re.match(r"(.*\.(?:conf|neigh))\.([^.]+)\.(.*)", name)
        if not _NOT_CHOSEN.search(name) and not (
            per_port and (per_port[2] in down or per_port[2] not in (*device.ports, "all"))
        ):
            traits[f"{per_port[1]}.{per_port[3]}" if per_port else name, value] = seen
    for port in (port for port in device.ports.values() if port.is_up):
        traits |= {(name, value): seen for name, (value, seen) in port.traits.items() if name not in ("address", "vni")}
    return traits


def _features(device: Device) -> Traits:
    """What it has or lacks. Whatever the walk of a packet can judge is left to that."""
    rules = [rule for chain in device.chains for rule in chain.rules if "kube" not in chain.table and rule.hits != 0]
    lines = [rule.seen for rule in rules if meaning_of(rule.text)[1:3] not in ((True, "drop"), (True, "reject"))]
    lines += [rule.seen for rule in device.policy_rules if rule.table not in ("local", "main", "default")]
    lines += [*device.classifiers, *(each.seen for each in device.bridge_entries if each.is_fixed)]
    traits = {("rule", _blurred(seen.text)): seen for seen in lines}
    traits |= {
        ("queue", each.kind): each.seen
        for each in device.queues
        if each.kind != "noqueue" and (each.dropped or not each.rate)
    }
    for flow in device.switch.flows if device.switch else ():
        traits |= {("queue", action): flow.seen for action in flow.actions if action.startswith("meter:")}
    traits |= {("stopped", each.name): each.seen for each in device.processes if each.state == "T"}
    return traits


def _belongings(device: Device) -> Traits:
    """What its like all have, so that its lack stands out."""
    traits = {
        ("process", each.name): each.seen
        for each in device.processes
        if each.name not in _PASSING and each.state != "R"
    }
    traits |= {
        ("rule", _blurred(rule.seen.text)): rule.seen
        for chain in device.chains
        if chain.translates
        for rule in chain.rules
    }
    for port in device.ports.values():
        traits |= {("address on", _blurred(port.name)): seen for seen in port.addresses.values()}
    defaults = (route for route in device.fib if not route.prefix.prefixlen)
    traits |= {("default route in", route.table): route.seen for route in defaults}
    return traits | _service_lines(device)


def _service_lines(device: Device) -> Traits:
    lines = device.files.every_line if device.files else []
    return {
        ("line", _blurred(seen.text) if re.search(IP, seen.text) else seen.text): seen
        for seen in lines
        if not seen.text.startswith(("/etc/hosts", "/etc/wireguard"))
    }


def _in_effect(config: RouterConfig) -> list[Citation]:
    """Less the policies that nothing uses, and the neighbours that are shut down."""
    text = "\n".join(line.text for line in config.every_line if not line.text.startswith("route-map "))
    unused = {
        seen
        for name, entries in config.route_maps.items()
        if name not in text.split()
        for entry in entries
        for seen in entry.section.lines
    }
    retired = tuple(f"neighbor {line()} " for line in config.bgp.all(r"neighbor (\S+) shutdown"))
    return [
        seen
        for seen in config.every_line
        if seen not in unused and not seen.text.startswith(retired) and not _NAMES_ONLY.match(seen.text)
    ]


def _unsaved(device: Device) -> Traits:
    """FRR respells some lines and leaves defaults out, but on every router. So only rare differences count."""
    if not (device.running_config and device.saved_config):
        return {}
    running, saved = (
        Counter(seen.text for seen in _in_effect(each)) for each in (device.running_config, device.saved_config)
    )
    at = device.running_config.every_line[0].observation if device.running_config.every_line else 0
    added = {("unsaved", _blurred(text)): Citation(at, f"running, but not saved: {text}") for text in running - saved}
    return added | {
        ("removed", _blurred(text)): Citation(at, f"saved, but not running: {text}") for text in saved - running
    }


def from_siblings(case: Case) -> dict[str, list[Difference]]:
    devices = [each for each in case.devices.values() if each.answered]
    found: defaultdict[str, list[Difference]] = defaultdict(list)
    for name, seen in (
        *_odd_settings(devices),
        *_alone_with(devices, _unsaved),
        *_alone_with(devices, _features, ("stopped", "queue")),
    ):
        found[name].append(Difference(seen, True))
    for name, seen in _alone_with(devices, _features, ("rule",)):
        found[name].append(Difference(seen, len(_siblings(devices, case.devices[name])) > 0))
    for device in devices:
        found[device.name] += _beside_its_like(device, _siblings(devices, device))
    return found


def _siblings(devices: list[Device], device: Device) -> list[Device]:
    return [each for each in devices if each is not device and name_stem(each.name) == name_stem(device.name)]


def _odd_settings(devices: list[Device]) -> Iterator[tuple[str, Citation]]:
    traits = {device.name: _settings(device) for device in devices}
    holders = Counter(trait for each in traits.values() for trait in each)
    usual = {subject for (subject, _), count in holders.items() if count > 1}
    for device in devices:
        is_alone_of_its_kind = not _siblings(devices, device)
        for (subject, value), seen in traits[device.name].items():
            # The only router among hosts forwards, and the only web server is tuned, by design.
            is_by_role = is_alone_of_its_kind and re.search("forward|multipath|linkdown|syncookies|redirects", subject)
            if holders[subject, value] == 1 and subject in usual and not is_by_role:
                yield device.name, seen


def _alone_with(
    devices: list[Device], traits_of: Callable[[Device], Traits], subjects: tuple[str, ...] = ()
) -> Iterator[tuple[str, Citation]]:
    traits = {device.name: traits_of(device) for device in devices}
    holders = Counter(trait for each in traits.values() for trait in each)
    for name, each in traits.items():
        yield from (
            (name, seen) for trait, seen in each.items() if holders[trait] == 1 and trait[0] in (subjects or trait)
        )


def _beside_its_like(device: Device, siblings: list[Device]) -> Iterator[Difference]:
    """With one sibling, either may be the odd one."""
    own, theirs = _belongings(device), [_belongings(each) for each in siblings]
    if not theirs or not device.answered:
        return
    for trait, seen in theirs[0].items():
        if trait not in own and all(trait in each for each in theirs):
            lacking = Citation(
                device.answered.observation,
                f"lacks what {siblings[0].name} has: {trait[1] if trait[0] == 'process' else seen.text}",
            )
            yield Difference(lacking, len(theirs) > 1 or trait[0] != "process")
    for trait, seen in _service_lines(device).items():
        file = seen.text.partition(":")[0]
        comparable = [each for each in theirs if any(other.text.startswith(file) for other in each.values())]
        if comparable and not any(trait in each for each in comparable):
            yield Difference(seen, len(comparable) > 1)


def from_earlier(case: Case) -> dict[str, list[Difference]]:
    changes: defaultdict[str, list[Difference]] = defaultdict(list)
    for name, before in case.earlier.devices.items() if case.earlier else ():
        if (now := case.devices.get(name)) and now.answered and before.answered:
            old, new = _exact(before), _exact(now)
            both = {subject for subject, _ in old} & {subject for subject, _ in new}
            come = [
                Citation(seen.observation, f"new: {seen.text}")
                for key, seen in new.items()
                if key not in old and key[0] in both
            ]
            gone = [
                Citation(now.answered.observation, f"gone: {seen.text}")
                for key, seen in old.items()
                if key not in new and key[0] == "line"
            ]
            changes[name] = [Difference(seen, True) for seen in come + gone]
    return changes


def _exact(device: Device) -> Traits:
    traits = {(name, value): seen for name, (value, seen) in device.settings.items() if not _NOT_CHOSEN.search(name)}
    lines = [rule.seen for chain in device.chains for rule in chain.rules if "kube" not in chain.table]
    lines += [*(device.config.every_line if device.config else ()), *(device.files.every_line if device.files else ())]
    lines += [each.seen for each in device.neighbours if each.is_fixed] + [
        each.seen for each in device.bridge_entries if each.is_fixed
    ]
    lines += [each.seen for each in device.policy_rules]
    lines += [route.seen for route in device.fib if route.origin == "static" and route.table != "local"]
    for port in device.ports.values():
        lines += port.addresses.values()
        traits |= {(f"{port.name} {name}", value): seen for name, (value, seen) in port.traits.items()}
        traits[port.name, f"{port.mtu} {port.master} {port.discipline}"] = port.seen
    return traits | {
        ("line", re.sub(r"packets \d+ bytes \d+|<(?:secret|encrypted) \d+>", "", seen.text)): seen for seen in lines
    }
