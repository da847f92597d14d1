"""Puts a device's state in a form that can be compared, leaving out what differs by right."""

import re
from collections import Counter, defaultdict
from functools import cache

from rootward.network.acls import AclRule
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.inventory import LINUX
from rootward.network.traits import TraitMap, Traits
from rootward.platforms.output import IP, MAC
from rootward.platforms.probes.listing import probes_for

_NOT_CHOSEN = re.compile(
    r"\.(?:tcp_fastopen_key|nf_conntrack_count|tcp_mem|udp_mem|tcp_max_orphans|tcp_max_tw_buckets|\w+_ehash_entries)$"
)
_BY_ROLE = re.compile("forward|multipath|linkdown|syncookies|redirects")
_OWN_BY_RIGHT = re.compile(rf"{IP}(?:/\d+)?|{MAC}|\b(?:packets|bytes) \d+|<(?:secret|encrypted) \d+>|\d+")
_PASSING = {"sh", "bash", "sleep", "sudo", "sshd", "nsenter", "logger", "wget"}
"""Programs that come and go, as our own probes do too."""


def traits_of(device: Device) -> Traits:
    settings, service_lines = _settings(device), _service_lines(device)
    belongings = _belongings(device)
    for lines in service_lines.values():
        belongings |= lines
    return Traits(
        settings=settings,
        role_settings=frozenset(subject for subject, _ in settings if _BY_ROLE.search(subject)),
        rules=_rules(device),
        extras=_extras(device),
        unsaved=_unsaved(device),
        belongings=belongings,
        service_lines=service_lines,
        exact=_exact(device),
    )


def _blurred(text: str) -> str:
    return _OWN_BY_RIGHT.sub("#", text)


def _settings(device: Device) -> TraitMap:
    traits: TraitMap = {}
    up = [port for port in device.interfaces.values() if port.is_up]
    in_use = {port.name for port in up if not port.is_host_loopback} | {"all"}
    for name, (value, source) in device.stack.settings.items():
        per_port = re.match(r"(.*\.(?:conf|neigh))\.([^.]+)\.(.*)", name)
        if not _NOT_CHOSEN.search(name) and (not per_port or per_port[2] in in_use):
            traits[f"{per_port[1]}.{per_port[3]}" if per_port else name, value] = source
    for port in up:
        own = ((name, each) for name, each in port.settings.items() if name not in ("qdisc", "vrf table"))
        traits |= {(name, value): source for name, (value, source) in own}
    return traits


def _written_rules(device: Device) -> list[AclRule]:
    return [rule for acl in device.acls.values() if not acl.is_generated for rule in acl.rules]


def _rules(device: Device) -> TraitMap:
    rules = (rule for rule in _written_rules(device) if rule.hits != 0)
    lines = [rule.source for rule in rules if not (rule.is_understood and rule.denies)]
    lines += [
        rule.source for rule in device.policy_rules if rule.discards or rule.table not in (None, "local", "default")
    ]
    lines += [*device.classifiers, *(each.source for each in device.mac_table if each.is_static)]
    return {("rule", _blurred(line.text)): line for line in lines}


def _extras(device: Device) -> TraitMap:
    queues = (each for each in device.queues.rows if each.kind != "noqueue" and (each.dropped or not each.rate))
    traits = {("queue", each.kind): each.source for each in queues}
    if device.switch:
        for entry in device.switch.flows.rows:
            traits |= {("meter", action.value): entry.source for action in entry.actions if action.kind == "meter"}
    return traits | {("stopped", each.name): each.source for each in device.processes.rows if each.state == "stopped"}


def _belongings(device: Device) -> TraitMap:
    passing = _PASSING | _own_programs()
    lasting = (each for each in device.processes.rows if each.name not in passing and each.state != "running")
    traits = {("process", each.name): each.source for each in lasting}
    for acl in device.acls.values():
        if acl.is_nat:
            traits |= {("rule", _blurred(rule.source.text)): rule.source for rule in acl.rules}
    for port in device.interfaces.values():
        # Which ports take the cables differs by design. A tunnel, a loopback or a VLAN is there for a purpose.
        where = _blurred(port.name) if port.kind or port.is_host_loopback else "a cabled port"
        if port.addresses:
            traits["address on", where] = next(iter(port.addresses.values()))
    defaults = (route for route in device.installed_routes if not route.prefix.prefixlen)
    return traits | {("default route in", route.policy_table or ""): route.source for route in defaults}


@cache
def _own_programs() -> frozenset[str]:
    return frozenset(probe.words[0] for probe in probes_for(LINUX))


def _service_lines(device: Device) -> dict[str, TraitMap]:
    by_file: defaultdict[str, TraitMap] = defaultdict(dict)
    if not device.files:
        return {}
    for line in device.files.lines:
        if not line.text.startswith(("/etc/hosts", "/etc/wireguard")):
            value = _blurred(line.text) if re.search(IP, line.text) else line.text
            by_file[line.text.partition(":")[0]]["line", value] = line
    return dict(by_file)


def _unsaved(device: Device) -> TraitMap:
    """FRR respells some lines and leaves defaults out, but on every router. So only rare differences count."""
    if not (device.running_config and device.saved_config):
        return {}
    running, saved = (
        Counter(line.text for line in each.effective_lines) for each in (device.running_config, device.saved_config)
    )
    at = device.running_config.lines[0].observation if device.running_config.lines else 0
    added = {("unsaved", _blurred(text)): Citation(at, f"running, but not saved: {text}") for text in running - saved}
    return added | {
        ("removed", _blurred(text)): Citation(at, f"saved, but not running: {text}") for text in saved - running
    }


def _exact(device: Device) -> TraitMap:
    settings = device.stack.settings.items()
    traits = {(name, value): source for name, (value, source) in settings if not _NOT_CHOSEN.search(name)}
    lines = [each.source for each in device.arp.rows if each.is_static]
    lines += [each.source for each in device.mac_table if each.is_static]
    lines += [each.source for each in device.policy_rules]
    lines += [
        each.source for each in device.installed_routes if each.origin == "static" and each.policy_table != "local"
    ]
    for port in device.interfaces.values():
        lines += port.addresses.values()
        traits |= {(f"{port.name} {name}", value): source for name, (value, source) in port.settings.items()}
        traits[port.name, f"{port.mtu} {port.member_of} {port.vrf}"] = port.source
        for name, value, source in (("address", port.mac, port.mac_source), ("vni", str(port.vni), port.vni_source)):
            if value and source:
                traits[f"{port.name} {name}", value] = source
    return traits | {("line", line.text): line for line in lines}
