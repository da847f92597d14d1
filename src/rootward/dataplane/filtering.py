"""What a device's filters do to one packet. A condition that is not understood makes the answer "perhaps"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address
from typing import NamedTuple

from rootward.dataplane.packet import CLIENT_PORT, Packet
from rootward.network.device import Citation, Device
from rootward.platforms.linux.filters import Chain, Rule
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import IP, PREFIX

_FIELDS = (
    r"ip [sd]addr|ip protocol|meta l4proto|(?:tcp|udp|th) [sd]port|icmp (?:type|code)|(?:meta|ip) length"
    r"|(?:meta )?[io]if(?:name)?|ct state|ip dscp|meta nfproto|meta protocol|ether type"
)
_CONDITION = re.compile(rf"({_FIELDS}) (?!set |\. |v?map )(!= |[<>]=? )?(\{{[^}}]*\}}|\S+) ?")
_VERDICT = re.compile(r"(?:^| )(drop|reject|accept|return|jump|goto|snat|dnat|masquerade|redirect|vmap)\b ?(\S*)")
_NAMED = {"domain": 53, "http": 80, "www": 80, "https": 443, "bgp": 179, "ssh": 22, "bootps": 67, "ef": 46, "cs0": 0}
_SYNONYMS = {"ospfigp": "ospf", "89": "ospf", "1": "icmp", "6": "tcp", "17": "udp"}
_ICMP_TYPES = {
    "echo-request": {"8"},
    "echo-reply": {"0"},
    "destination-unreachable": {"3", "3/4", "fragmentation-needed"},
}
_DEEPEST = 16


class Condition(NamedTuple):
    field: str
    operator: str
    values: tuple[str, ...]


class Meaning(NamedTuple):
    conditions: tuple[Condition, ...]
    is_understood: bool
    verdict: str
    target: str


class Crossing(NamedTuple):
    packet: Packet
    inward: str | None = None
    outward: str | None = None
    is_virtual: bool = False
    """Whether no device has its destination, so that it counts on being redirected."""


@dataclass
class Fate:
    dropped_by: Citation | None = None
    doubts: list[Citation] = field(default_factory=list)
    """Rules that perhaps drop it, and that do drop something."""
    translations: list[Citation] = field(default_factory=list)
    may_be_redirected: bool = False


@lru_cache(maxsize=4096)
def meaning_of(text: str) -> Meaning:
    verdict = _VERDICT.search(text)
    before = text[: verdict.start()] if verdict else text
    conditions = tuple(
        Condition(name.removeprefix("meta "), operator.strip(), tuple(re.findall(r'[^\s{},"]+', values)))
        for name, operator, values in _CONDITION.findall(before)
    )
    rest = re.sub(r'\blog\b(?: prefix "[^"]*")?|ip dscp set \S+', "", _CONDITION.sub("", before)).strip()
    if re.search(r"\b(?:ip6|icmpv6)\b", before):
        conditions += (Condition("nfproto", "", ("ipv6",)),)
    return Meaning(conditions, not rest, verdict[1] if verdict else "", verdict[2] if verdict else "")


def applies(rule: Rule, crossing: Crossing) -> bool | None:
    meaning = meaning_of(rule.text)
    results = [_holds(condition, crossing) for condition in meaning.conditions]
    if False in results:
        return False
    return True if meaning.is_understood and None not in results else None


def _holds(condition: Condition, crossing: Crossing) -> bool | None:
    packet, name = crossing.packet, condition.field
    layer = name.partition(" ")[0]
    if layer in ("tcp", "udp", "icmp") and packet.protocol != layer:
        return False
    if (layer == "th" and packet.protocol not in ("tcp", "udp")) or (layer == "ip" and packet.protocol == "arp"):
        return False
    if any(value.startswith(("@", "$")) for value in condition.values):
        return None
    test = _test(name, condition.operator, crossing)
    results = [test(value) for value in condition.values]
    if True not in results and None in results:
        return None
    return (True in results) != (condition.operator == "!=")


def _test(name: str, operator: str, crossing: Crossing) -> Callable[[str], bool | None]:
    packet = crossing.packet
    if name in ("ip saddr", "ip daddr"):
        return lambda value: _covers(value, packet.source if name == "ip saddr" else packet.destination)
    if name.endswith("port"):
        number = packet.port if name.endswith("dport") else packet.source_port
        return lambda value: _within(value, operator, number) and (number != CLIENT_PORT or None)
    if name.endswith(("length", "dscp")):
        return lambda value: _within(value, operator, packet.size if name.endswith("length") else packet.dscp)
    if name.startswith(("iif", "oif")):
        port = crossing.inward if name.startswith("iif") else crossing.outward
        return lambda value: bool(port and (port == value or (value[-1] in "*+" and port.startswith(value[:-1]))))
    if name == "icmp type":
        return lambda value: value == packet.icmp_type or value in _ICMP_TYPES[packet.icmp_type]
    if name == "icmp code":
        return lambda value: (
            value in (("4", "frag-needed") if packet.icmp_type == "destination-unreachable" else ("0",))
        )
    if name == "ct state":
        return lambda value: value == ("established" if packet.is_reply else "new")
    if name in ("nfproto", "protocol", "ether type"):
        return lambda value: value in (("arp",) if packet.protocol == "arp" else ("ip", "ipv4"))
    return lambda value: _SYNONYMS.get(value, value) in (packet.protocol, "all")


def _covers(value: str, address: IPv4Address | None) -> bool | None:
    if address and re.fullmatch(f"{PREFIX}|{IP}", value):
        return address in as_prefix(value)
    span = re.fullmatch(f"({IP})-({IP})", value)
    return IPv4Address(span[1]) <= address <= IPv4Address(span[2]) if span and address else None


def _within(value: str, operator: str, number: int) -> bool | None:
    try:
        low, _, high = (str(_NAMED.get(part, part)) for part in value.partition("-"))
        least, most = int(low, 0), int(high or low, 0)
    except ValueError:
        return None
    compared = {">": number > most, ">=": number >= least, "<": number < least, "<=": number <= most}
    return compared.get(operator, least <= number <= most)


def fate_at(
    device: Device, hooks: tuple[str, ...], crossing: Crossing, families: tuple[str, ...] = ("ip", "inet", "netdev")
) -> Fate:
    fate = Fate()
    for hook in hooks:
        hooked = (chain for chain in device.chains if chain.hook == hook and chain.family in families)
        for chain in sorted(hooked, key=lambda chain: chain.priority):
            if chain.port and chain.port != (crossing.inward if hook == "ingress" else crossing.outward):
                continue
            if chain.translates and crossing.packet.is_reply:
                continue
            run = _Run(device, crossing, fate)
            if not run.through(chain, 0) and chain.refusal:
                run.drop(chain.refusal, True, 1)
            if fate.dropped_by or (fate.may_be_redirected and crossing.is_virtual):
                return fate
    return fate


@dataclass
class _Run:
    device: Device
    crossing: Crossing
    fate: Fate
    may_have_passed: bool = False

    def drop(self, seen: Citation, is_sure: bool, hits: int | None) -> None:
        if is_sure and not self.may_have_passed:
            self.fate.dropped_by = seen
        elif hits != 0:
            self.fate.doubts.append(seen)

    def through(self, chain: Chain, depth: int) -> bool:
        """Whether a rule settled the matter."""
        for rule in chain.rules:
            if (holds := applies(rule, self.crossing)) is False:
                continue
            verdict, target = meaning_of(rule.text)[2:]
            if verdict in ("drop", "reject"):
                self.drop(rule.seen, bool(holds), rule.hits)
            elif verdict in ("snat", "masquerade", "dnat", "redirect"):
                self.fate.translations.append(rule.seen)
                self.fate.may_be_redirected |= verdict in ("dnat", "redirect")
            elif verdict in ("jump", "goto") and holds and depth < _DEEPEST:
                same_table = (
                    each for each in self.device.chains if (each.family, each.table) == (chain.family, chain.table)
                )
                if any(self.through(each, depth + 1) for each in same_table if each.name == target):
                    return True
                continue
            elif verdict and not holds:
                self.may_have_passed = True
                self.fate.may_be_redirected |= verdict == "vmap" and chain.priority <= -100
            if holds and verdict:
                return verdict != "return"
        return False
