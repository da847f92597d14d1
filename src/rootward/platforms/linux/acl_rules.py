"""One rule in nftables' words, as an AclRule."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from ipaddress import IPv4Address

from rootward.network.acls import AclRule, Action, Field, Match, NatTarget
from rootward.network.citation import Citation
from rootward.platforms.output import IP, PREFIX, ipv4_prefix

_CONDITION = re.compile(
    r"(ip [sd]addr|ip protocol|meta l4proto|(?:tcp|udp|th) [sd]port|icmp (?:type|code)|(?:meta|ip) length"
    r"|(?:meta )?[io]if(?:name)?|ct state|ip dscp|meta nfproto|meta protocol|ether type)"
    r" (?!set |\. |v?map )(!= |[<>]=? )?(\{[^}]*\}|\S+) ?"
)
_VERDICT = re.compile(r"(?:^| )(drop|reject|accept|return|jump|goto|snat|dnat|masquerade|redirect|vmap)\b ?(\S*)")
_ACTIONS: dict[str, Action] = {
    "drop": "drop",
    "reject": "reject",
    "accept": "permit",
    "return": "return",
    "jump": "jump",
    "goto": "goto",
    "vmap": "dispatch",
    "snat": "source_nat",
    "masquerade": "source_nat",
    "dnat": "destination_nat",
    "redirect": "destination_nat",
}
_FIELDS: dict[str, Field] = {
    "ip saddr": "source",
    "ip daddr": "destination",
    "ip protocol": "protocol",
    "meta l4proto": "protocol",
    "icmp type": "icmp_type",
    "icmp code": "icmp_code",
    "ct state": "state",
    "meta nfproto": "ether_type",
    "meta protocol": "ether_type",
    "ether type": "ether_type",
    "sport": "source_port",
    "dport": "destination_port",
    "length": "length",
    "dscp": "dscp",
    "iif": "in_interface",
    "iifname": "in_interface",
    "oif": "out_interface",
    "oifname": "out_interface",
}
"""By the whole keyword, or else by its last word."""
_IMPLIED = {
    "tcp": Match("protocol", names=("tcp",)),
    "udp": Match("protocol", names=("udp",)),
    "th": Match("protocol", names=("tcp", "udp")),
    "icmp": Match("protocol", names=("icmp",)),
    "ip": Match("ether_type", names=("ipv4",)),
}
_SYNONYMS = {"ospfigp": "ospf", "89": "ospf", "1": "icmp", "6": "tcp", "17": "udp", "ip": "ipv4", "ip6": "ipv6"}
_SERVICES = {"domain": 53, "http": 80, "www": 80, "https": 443, "bgp": 179, "ssh": 22, "bootps": 67}
_DSCP = {"ef": 46, "be": 0} | {f"cs{n}": 8 * n for n in range(8)}
_DSCP |= {f"af{n}{drop}": 8 * n + 2 * drop for n in range(1, 5) for drop in range(1, 4)}
_ICMP_TYPES = {"echo-reply": 0, "destination-unreachable": 3, "fragmentation-needed": 3, "source-quench": 4}
_ICMP_TYPES |= {"redirect": 5, "echo-request": 8, "router-advertisement": 9, "router-solicitation": 10}
_ICMP_TYPES |= {"time-exceeded": 11, "parameter-problem": 12, "timestamp-request": 13, "timestamp-reply": 14}
_ICMP_TYPES |= {"info-request": 15, "info-reply": 16, "address-mask-request": 17, "address-mask-reply": 18}
_ICMP_CODES = {"net-unreachable": 0, "host-unreachable": 1, "prot-unreachable": 2, "port-unreachable": 3}
_ICMP_CODES |= {"frag-needed": 4, "net-prohibited": 9, "host-prohibited": 10, "admin-prohibited": 13}
_NUMBERS: dict[Field, dict[str, int]] = {
    "source_port": _SERVICES,
    "destination_port": _SERVICES,
    "length": {},
    "dscp": _DSCP,
    "icmp_type": _ICMP_TYPES,
    "icmp_code": _ICMP_CODES,
}
_LARGEST = 1 << 32


def acl_rule(text: str, source: Citation, hits: int | None) -> AclRule:
    return replace(_rule(text), source=source, hits=hits)


@lru_cache(maxsize=4096)
def _rule(text: str) -> AclRule:
    verdict = _VERDICT.search(text)
    before = text[: verdict.start()] if verdict else text
    matches = [match for condition in _CONDITION.findall(before) for match in _matches(*condition)]
    if re.search(r"\b(?:ip6|icmpv6)\b", before):
        matches.append(Match("ether_type", names=("ipv6",)))
    rest = re.sub(r'\blog\b(?: prefix "[^"]*")?|ip dscp set \S+', "", _CONDITION.sub("", before)).strip()
    action = _ACTIONS[verdict[1]] if verdict else None
    dscp, limit = re.search(r"ip dscp set (\S+)", text), re.search(r"ct count over (\d{1,9})", text)
    return AclRule(
        source=Citation(0, text),
        wording=text,
        matches=tuple(matches),
        is_understood=not rest,
        action=action,
        target=verdict[2] if verdict and action in ("jump", "goto") else None,
        nat=_nat_target(text[verdict.start(1) :]) if verdict and action in ("source_nat", "destination_nat") else None,
        sets_dscp=_number(dscp[1], _DSCP) if dscp else None,
        sets_mark="meta mark set" in text,
        marks_connection="ct mark set" in text,
        connection_limit=int(limit[1]) if limit else None,
        is_stateful=bool(re.search(r"\bct ", text)),
        balances=bool(re.search(r"\b(?:jhash|numgen|symhash)\b", text)),
    )


def _nat_target(text: str) -> NatTarget:
    address, ports = re.search(rf" to ({IP})", text), re.search(r" to \S*:(\d{1,5})-(\d{1,5})", text)
    return NatTarget(
        IPv4Address(address[1]) if address else None,
        range(int(ports[1]), int(ports[2]) + 1) if ports else None,
        uses_interface_address=text.startswith(("masquerade", "redirect")),
    )


def _matches(keyword: str, operator: str, listed: str) -> Iterator[Match]:
    if implied := _IMPLIED.get(keyword.partition(" ")[0]):
        yield implied
    field = _FIELDS.get(keyword) or _FIELDS[keyword.rpartition(" ")[2]]
    values, operator = re.findall(r'[^\s{},"]+', listed), operator.strip()
    is_negated = operator == "!="
    if any(value.startswith(("@", "$")) for value in values):
        yield Match(field, is_negated=is_negated, is_understood=False)
    elif field in _NUMBERS or field in ("source", "destination"):
        spans = [
            _span(value, operator, _NUMBERS[field]) if field in _NUMBERS else _addresses(value) for value in values
        ]
        yield Match(field, tuple(filter(None, spans)), is_negated=is_negated, is_understood=None not in spans)
    elif field in ("in_interface", "out_interface"):
        yield Match(field, names=tuple(re.sub(r"\+$", "*", value) for value in values), is_negated=is_negated)
    elif values != ["all"]:
        yield Match(field, names=tuple(_SYNONYMS.get(value, value) for value in values), is_negated=is_negated)


def _addresses(value: str) -> tuple[int, int] | None:
    if re.fullmatch(f"{PREFIX}|{IP}", value):
        prefix = ipv4_prefix(value)
        return int(prefix.network_address), int(prefix.broadcast_address)
    span = re.fullmatch(f"({IP})-({IP})", value)
    return (int(IPv4Address(span[1])), int(IPv4Address(span[2]))) if span else None


def _number(text: str, names: dict[str, int]) -> int | None:
    return int(text, 0) if re.fullmatch("0x[0-9a-f]{1,8}|0|[1-9][0-9]{0,9}", text) else names.get(text)


def _span(value: str, operator: str, names: dict[str, int]) -> tuple[int, int] | None:
    first, _, last = (value, "", "") if value in names else value.partition("-")
    low, high = _number(first, names), _number(last or first, names)
    if low is None or high is None:
        return None
    compared = {">": (high + 1, _LARGEST), ">=": (low, _LARGEST), "<": (0, low - 1), "<=": (0, high)}
    return compared.get(operator, (low, high))
