"""nftables and iptables. An iptables rule is put into nftables' words, so that one parser of rules serves both."""

import re
import shlex
from typing import get_args

from rootward.network.acls import Acl, AclRule, Layer, Stage
from rootward.network.device import Device
from rootward.platforms.linux.acl_rules import acl_rule
from rootward.platforms.output import Output

_STAGES: dict[str, Stage] = {stage: stage for stage in get_args(Stage)}
_LAYERS: dict[str, Layer] = {"ip": "ipv4", "ip6": "ipv6", "arp": "arp", "bridge": "bridge"}
_BASE = re.compile(r'type (\w+) hook (\w+) (?:device "(\S+)" )?.*?priority ([a-z]*) ?([-+]? ?\d{1,10})?')
_PRIORITIES = {"raw": -300, "mangle": -150, "dstnat": -100, "nat": -100, "srcnat": 100}
_OPTIONS = {
    "-p": "meta l4proto",
    "-s": "ip saddr",
    "-d": "ip daddr",
    "-i": "iifname",
    "-o": "oifname",
    "--dport": "th dport",
    "--sport": "th sport",
    "--dports": "th dport",
    "--sports": "th sport",
    "--icmp-type": "icmp type",
    "--length": "meta length",
    "--state": "ct state",
    "--ctstate": "ct state",
    "--dscp": "ip dscp",
}
_TARGETS = {"DROP": "drop", "REJECT": "reject", "ACCEPT": "accept", "RETURN": "return", "MASQUERADE": "masquerade"}
_TARGETS |= {"SNAT": "snat", "DNAT": "dnat", "REDIRECT": "redirect", "LOG": "log", "DSCP": ""}
_TARGET_OPTIONS = {"--to-source": "to", "--to-destination": "to", "--to-ports": "to", "--set-dscp": "ip dscp set"}
_LISTED_RULE = re.compile(
    r"\s*(?:\d+\s+)?(?:(\d+)[KMG]?\s+\d+[KMG]?\s+)?([A-Z][\w-]*)\s+(\w+)\s+--\s+(?:(\S+)\s+(\S+)\s+)?"
    r"([\d./]{7,18}|anywhere)\s+([\d./]{7,18}|anywhere)\s*(.*)"
)
_PROTOCOLS = {"1": "icmp", "6": "tcp", "17": "udp", "89": "ospf"}


def _acl(family: str, table: str, name: str) -> Acl:
    is_generated = "kube" in table or name.upper().startswith("KUBE-")
    return Acl(group=f"{family} {table}", name=name, layer=_LAYERS.get(family, "ip"), is_generated=is_generated)


def parse_nftables(output: Output, device: Device) -> bool:
    acls: list[Acl] = []
    table, acl = None, None
    for line in map(str.strip, output.lines):
        if opened := re.match(r"table (\w+) (\S+) \{", line):
            table, acl = opened, None
        elif table and (opened := re.match(r"chain (\S+) \{", line)):
            acl = _acl(table[1], table[2], opened[1])
            acls.append(acl)
        elif line == "}":
            acl = None
        elif acl and (base := _BASE.match(line)):
            acl.is_nat, acl.stage, acl.interface = base[1] == "nat", _STAGES.get(base[2]), base[3]
            acl.priority = _PRIORITIES.get(base[4], 0) + int((base[5] or "0").replace(" ", ""))
            if "policy drop" in line:
                acl.default_deny = AclRule(source=output.quote(f"chain {acl.name}: {line}"), action="drop")
        elif acl and line and not line.startswith(("#", "comment")):
            hits = re.search(r"counter packets (\d{1,20})", line)
            text = re.sub(r'counter packets \d+ bytes \d+|\bcounter\b|comment ".*"|# handle \d+', "", line)
            source = output.quote(f"{acl.group} {acl.name}: {line}")
            acl.rules.append(acl_rule(" ".join(text.split()), source, int(hits[1]) if hits else None))
    is_whole = "ruleset" in output.command and output.is_whole
    if not acls and not (is_whole and not any(output.lines) and output.command.endswith("ruleset")):
        return False
    groups = {acl.group for acl in acls}
    complete = device.acls.complete
    if is_whole and "||" not in output.command.partition("nft ")[0]:
        complete = output.quote("no filter drops it")
    device.acls.replace([old for old in device.acls.values() if old.group not in groups] + acls, complete)
    return True


def parse_iptables(output: Output, device: Device) -> bool:
    table = next(iter(re.findall(r"-t (\w+)", output.command)), "filter")
    acls: dict[tuple[str, str], Acl] = {}

    def named(name: str) -> Acl:
        if (table, name) not in acls:
            acl = acls[table, name] = _acl("ip", table, name)
            acl.stage, acl.priority = _STAGES.get(name.lower()), _PRIORITIES.get(table, 0)
            acl.is_nat = table == "nat"
        return acls[table, name]

    listed = None
    for line in output.lines:
        source = output.quote(line)
        if re.fullmatch(r"\*\w+", line):
            table = line[1:]
        elif policy := re.match(r"(?:-P |:)([\w-]+) (\w+)|Chain (\S+) \((?:policy (\w+))?", line):
            listed = named(policy[1] or policy[3])
            if "DROP" in policy.groups():
                counted = re.search(r"DROP \[?(\d{1,20})", line)
                listed.default_deny = AclRule(source=source, action="drop", hits=int(counted[1]) if counted else None)
        elif added := re.match(r"(?:\[(\d{1,20}):\d+\] )?-A (\S+) (.*)", line):
            named(added[2]).rules.append(acl_rule(_translated(added[3]), source, int(added[1]) if added[1] else None))
        elif listed and (row := _LISTED_RULE.match(line)):
            listed.rules.append(acl_rule(_translated(_as_options(row)), source, int(row[1][:20]) if row[1] else None))
    device.acls.update(acls.values())
    return bool(acls) or not any(output.lines)


def _as_options(row: re.Match[str]) -> str:
    """A row of `iptables -L`, as `iptables -S` would have it."""
    fields = {"-p": row[3], "-i": row[4], "-o": row[5], "-s": row[6], "-d": row[7]}
    any_value = (None, "all", "0", "*", "any", "anywhere", "0.0.0.0/0")
    words = [f"{option} {value}" for option, value in fields.items() if value not in any_value]
    rest = re.sub(r"\b([ds])pts?:", r"--\1port ", re.sub(r"^(?:tcp|udp) |reject-with \S+|/\*.*\*/", "", row[8]))
    rest = re.sub(r"\b(length|ctstate|state) ", r"--\1 ", rest).replace("icmptype", "--icmp-type")
    return f"{' '.join(words)} {rest} -j {row[2]}"


def _translated(options: str) -> str:
    try:
        words = shlex.split(options)
    except ValueError:
        return "unknown"
    parts, negation = [], ""
    while words:
        word = words.pop(0)
        value = words.pop(0) if word != "!" and words and not words[0].startswith(("-", "!")) else ""
        if word in _OPTIONS:
            value = _PROTOCOLS.get(value, value) if word == "-p" else value.replace(":", "-").lower()
            if word == "--icmp-type" and "/" in value and not negation:
                value = value.replace("/", " icmp code ")
            parts.append(f"{_OPTIONS[word]} {negation}{value}")
        elif word in ("-j", "-g"):
            parts.append(_TARGETS.get(value, f"jump {value}"))
        elif word in _TARGET_OPTIONS:
            parts.append(f"{_TARGET_OPTIONS[word]} {value}")
        elif word not in ("!", "-m", "--comment", "--reject-with", "--log-prefix"):
            parts.append("unknown")
        negation = "!= " if word == "!" else ""
    return " ".join(filter(None, parts))
