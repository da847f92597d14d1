"""nftables and iptables. An iptables rule is put into nftables' words, so that one evaluator serves both."""

import re
import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.network.device import Citation, Device
from rootward.platforms.output import Output


class Rule(NamedTuple):
    seen: Citation
    text: str
    """In nftables' words, without its counter and comment."""
    hits: int | None


@dataclass
class Chain:
    family: str
    table: str
    name: str
    hook: str | None = None
    priority: int = 0
    translates: bool = False
    port: str | None = None
    """For an ingress hook."""
    refusal: Citation | None = None
    """Its policy, if that is to drop."""
    rules: list[Rule] = field(default_factory=list)


_HOOKS = ("prerouting", "input", "forward", "output", "postrouting")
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


def parse_nftables(output: Output, device: Device) -> bool:
    chains: list[Chain] = []
    table, chain = None, None
    for line in map(str.strip, output.lines):
        if opened := re.match(r"table (\w+) (\S+) \{", line):
            table, chain = opened, None
        elif table and (opened := re.match(r"chain (\S+) \{", line)):
            chain = Chain(table[1], table[2], opened[1])
            chains.append(chain)
        elif line == "}":
            chain = None
        elif chain and (base := _BASE.match(line)):
            chain.translates, chain.hook, chain.port = base[1] == "nat", base[2], base[3]
            chain.priority = _PRIORITIES.get(base[4], 0) + int((base[5] or "0").replace(" ", ""))
            chain.refusal = output.quote(f"chain {chain.name}: {line}") if "policy drop" in line else None
        elif chain and line and not line.startswith(("#", "comment")):
            hits = re.search(r"counter packets (\d{1,20})", line)
            text = re.sub(r'counter packets \d+ bytes \d+|\bcounter\b|comment ".*"|# handle \d+', "", line)
            seen = output.quote(f"{chain.family} {chain.table} {chain.name}: {line}")
            chain.rules.append(Rule(seen, " ".join(text.split()), int(hits[1]) if hits else None))
    is_whole = "ruleset" in output.command and output.is_whole
    if not chains and not (is_whole and not any(output.lines) and output.command.endswith("ruleset")):
        return False
    names = {(chain.family, chain.table) for chain in chains}
    device.chains = [chain for chain in device.chains if (chain.family, chain.table) not in names] + chains
    if is_whole and "||" not in output.command.partition("nft ")[0]:
        device.whole["filters"] = output.quote("no filter drops it")
    return True


def parse_iptables(output: Output, device: Device) -> bool:
    table = next(iter(re.findall(r"-t (\w+)", output.command)), "filter")
    chains: dict[tuple[str, str], Chain] = {}

    def chain_named(name: str) -> Chain:
        hook = name.lower() if name.lower() in _HOOKS else None
        return chains.setdefault((table, name), Chain("ip", table, name, hook, _PRIORITIES.get(table, 0)))

    listed = None
    for line in output.lines:
        seen = output.quote(line)
        if re.fullmatch(r"\*\w+", line):
            table = line[1:]
        elif policy := re.match(r"(?:-P |:)([\w-]+) (\w+)|Chain (\S+) \((?:policy (\w+))?", line):
            listed = chain_named(policy[1] or policy[3])
            listed.refusal = seen if "DROP" in policy.groups() else None
        elif added := re.match(r"(?:\[(\d{1,20}):\d+\] )?-A (\S+) (.*)", line):
            chain_named(added[2]).rules.append(Rule(seen, _translated(added[3]), int(added[1]) if added[1] else None))
        elif listed and (row := _LISTED_RULE.match(line)):
            listed.rules.append(Rule(seen, _translated(_as_options(row)), int(row[1][:20]) if row[1] else None))
    device.chains = [old for old in device.chains if old.family != "ip" or (old.table, old.name) not in chains]
    device.chains += chains.values()
    return bool(chains) or not any(output.lines)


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
            parts.append(f"{_OPTIONS[word]} {negation}{value}")
        elif word in ("-j", "-g"):
            parts.append(_TARGETS.get(value, f"jump {value}"))
        elif word in _TARGET_OPTIONS:
            parts.append(f"{_TARGET_OPTIONS[word]} {value}")
        elif word not in ("!", "-m", "--comment", "--reject-with", "--log-prefix"):
            parts.append("unknown")
        negation = "!= " if word == "!" else ""
    return " ".join(filter(None, parts))
