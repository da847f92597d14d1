"""The results of tests that send packets: ping, traceroute, name lookups and curl."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from statistics import median
from typing import Literal, NamedTuple

from rootward.live.facts import Device, Quote
from rootward.live.parsers.output import DECIMAL, IP, Output
from rootward.live.probes.arguments import as_address, sites_in
from rootward.live.probes.traffic import ICMP_HEADERS, PAGE

Failure = Literal[
    "",
    "silence",
    "no_route",
    "no_neighbour",
    "prohibited",
    "looped",
    "too_big",
    "no_such_name",
    "not_resolved",
    "refused",
    "reset",
    "stalled",
    "damaged",
    "bad_status",
    "certificate",
]


class Attempt(NamedTuple):
    """One HTTP request. Times are seconds from its start."""

    lookup: float
    connect: float
    first_byte: float
    total: float
    size: int
    connections: int


@dataclass(kw_only=True, eq=False)
class Trial:
    device: str
    kind: Literal["ping", "trace", "dns", "http", "tcp"]
    seen: Quote
    target: str
    """A name or an address, as it was asked for."""
    address: IPv4Address | None = None
    """Where the packets were sent: for a lookup, the resolver."""
    port: int | None = None
    sent: int = 1
    answered: int = 0
    failure: Failure = ""
    reporter: IPv4Address | None = None
    """Who sent an ICMP error, or the last hop of a trace to answer."""
    times: list[float] = field(default_factory=list)
    """Milliseconds."""
    replies: list[int] = field(default_factory=list)
    """Their sequence numbers."""
    size: int = 84
    is_unfragmented: bool = False
    is_marked: bool = False
    damaged: int = 0
    """Replies that came with a bad checksum."""
    via: str | None = None
    answers: list[IPv4Address] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    path: str = "/"
    take: str = ""
    is_unsure: bool = False

    @property
    def has_failed(self) -> bool:
        return not self.answered

    @property
    def lost(self) -> int:
        return max(self.sent - self.answered, 0)

    @property
    def usual_time(self) -> float:
        return median(self.times) if self.times else 0


_PING_ERRORS: dict[str, Failure] = {
    "Network is unreachable|Net Unreachable|connect: Invalid argument|connect: No route|Required key": "no_route",
    "Host Unreachable": "no_neighbour",
    "Packet filtered|Prohibited|Operation not permitted|Port Unreachable|Permission denied": "prohibited",
    "Time to live exceeded": "looped",
    "Frag needed|[Mm]essage too long": "too_big",
    "Name or service not known|failure in name resolution|unknown host|bad address": "not_resolved",
}
_PING_COMMAND = re.compile(r"\bping\s([^;&|'\"]*)")
_PING_HEADING = re.compile(rf"PING (\S+) \(({IP})\)")
_REPLY = re.compile(rf"\d+ bytes from .*seq=(\d{{1,6}}) .*time=({DECIMAL})")
_TOTALS = re.compile(r"(\d{1,9}) packets transmitted, (\d{1,9}) (?:packets )?received")
_WITH_VALUE = set("cisWwIMQtlp")
# curl's exit codes: https://curl.se/libcurl/c/libcurl-errors.html
_CURL_ERRORS: dict[int, Failure] = {6: "not_resolved", 7: "refused", 18: "reset", 52: "reset", 55: "reset", 56: "reset"}
_CURL_ERRORS |= {23: "damaged", 61: "damaged", 35: "certificate", 60: "certificate"}


def _trial(output: Output, device: Device, kind: str, seen: Quote, target: str) -> Trial:
    observation = output.observation
    trial = Trial(device=device.name, kind=kind, seen=seen, target=target)  # type: ignore[arg-type]
    trial.address, trial.take, trial.is_unsure = as_address(target), observation.take, observation.is_unsure
    return trial


def _ping_arguments(text: str) -> tuple[dict[str, str], str]:
    words, options, target = text.split(), {}, ""
    while words:
        word = words.pop(0)
        if re.match(r"-[a-zA-Z]", word):
            letter = next((letter for letter in word[1:] if letter in _WITH_VALUE), "")
            options[letter] = word.partition(letter or " ")[2] or (words.pop(0) if letter and words else "")
        elif re.fullmatch(r"\w[\w.-]*", word):
            target = word
    return options, target


def parse_pings(output: Output, device: Device) -> bool:
    asked = [_ping_arguments(text) for text in _PING_COMMAND.findall(output.command)]
    blocks: list[list[str]] = []
    for line in output.lines:
        if _PING_HEADING.match(line) or re.match(r"(?:ping: )?connect: |ping: \S+: (?:Name|Temp)", line):
            blocks.append([])
        if blocks:
            blocks[-1].append(line)
    # Errors are not buffered, and so may come before the heading.
    errors = [line for line in output.lines if line.startswith("ping: ")] * (len(asked) == 1)
    if not blocks and output.observation.outcome == "timed_out" and len(asked) == 1 and _waits_briefly(asked[0][0]):
        if re.match(r"ping\s[^;&|]*$", output.command):
            blocks = [["no reply before the command was given up"]]
    before = len(device.trials)
    for number, block in enumerate(blocks):
        options, target = asked[min(number, len(asked) - 1)] if asked else ({}, "")
        if trial := _ping(output, device, [line for line in block if line] + errors, options, target):
            device.trials.append(trial)
    return len(device.trials) > before


def _waits_briefly(options: dict[str, str]) -> bool:
    """Whether it would have ended in a few seconds, had there been replies."""
    count, interval = options.get("c", ""), options.get("i", "1")
    is_plain = re.fullmatch("[0-9]{1,6}", count) and re.fullmatch(DECIMAL, interval)
    return bool(is_plain and int(count) * float(interval) <= 6)


def _ping(output: Output, device: Device, lines: list[str], options: dict[str, str], target: str) -> Trial | None:
    heading = _PING_HEADING.match(lines[0])
    totals = next(filter(None, map(_TOTALS.match, lines)), None)
    replies = {int(found[1]): float(found[2]) for line in lines if "BAD" not in line and (found := _REPLY.match(line))}
    trial = _trial(output, device, "ping", output.quote(totals.string if totals else lines[-1]), target)
    trial.address = IPv4Address(heading[2]) if heading else trial.address
    trial.target = (
        (output.observation.target if not as_address(output.observation.target or "") else "")
        or (target if not as_address(target) else "")
        or str(trial.address or "")
    )
    trial.sent, trial.answered = (int(totals[1]), int(totals[2])) if totals else (len(replies) or 1, len(replies))
    trial.replies, trial.times = list(replies), list(replies.values())
    if spread := next(
        filter(None, (re.search(rf"= ({DECIMAL})/({DECIMAL})/({DECIMAL})", each) for each in lines)), None
    ):
        trial.times = trial.times or [float(figure) for figure in spread.groups()]
        trial.seen = output.quote(f"{trial.seen.text}; {spread.string}")
    trial.size = int(options["s"]) + ICMP_HEADERS if re.fullmatch("[0-9]{1,5}", options.get("s", "")) else 84
    trial.is_unfragmented, trial.is_marked, trial.via = options.get("M") == "do", "Q" in options, options.get("I")
    trial.damaged = next((int(count) for line in lines for count in re.findall(r"\+(\d{1,9}) corrupted", line)), 0)
    if trial.lost:
        said = ((failure, line) for line in lines for text, failure in _PING_ERRORS.items() if re.search(text, line))
        trial.failure, line = next(said, ("silence", ""))
        trial.reporter = next((IPv4Address(each) for each in re.findall(rf"^From (?:\S+ \()?({IP})", line)), None)
        if line and totals:
            trial.seen = output.quote(f"{line}; {trial.seen.text}")
    is_finished = totals or replies or trial.failure != "silence" or output.observation.outcome == "timed_out"
    return trial if trial.target and is_finished else None


def parse_trace(output: Output, device: Device) -> bool:
    heading = next(output.matches(re.compile(rf"traceroute to (\S+) \(({IP})\)")), None)
    if heading:
        hops = [IPv4Address(row[1]) for row, _ in output.matches(re.compile(rf"\s*\d+\s[\s*]*(?:\S+ \()?({IP})"))]
        trial = _trial(
            output, device, "trace", output.quote(f"hops that answer: {' '.join(map(str, hops))}"), heading[0][2]
        )
        trial.answers, trial.answered, trial.reporter = hops, int(trial.address in hops), hops[-1] if hops else None
        device.trials.append(trial)
    return heading is not None


def parse_lookups(output: Output, device: Device) -> bool:
    trials = [*_dig(output, device), *_other_lookups(output, device)]
    device.trials += trials
    return bool(trials)


def _dig(output: Output, device: Device) -> Iterator[Trial]:
    commands = re.findall(r"\b(?:dig|nslookup|host)\s([^;&|'\"]*)", output.command)
    if len(commands) != 1 or " -x " in output.command:
        return
    names = [word for word in commands[0].split() if re.fullmatch(r"[a-z][\w.-]+", word) and word not in ("any", "soa")]
    if not names or re.search(r"\b(?:SOA|NS|MX|AAAA|AXFR|TXT)\b", commands[0]):
        return
    trial = _trial(output, device, "dns", output.quote(" ".join(output.lines)[:120]), names[0].rstrip("."))
    trial.address, trial.port = next(map(IPv4Address, re.findall(IP, commands[0])), None), 53
    answer = re.compile(rf"(?:\S+\s+\d+\s+IN\s+A\s+|Address: |\S+ has address )?({IP})$")
    for found, seen in output.matches(answer):
        trial.answers.append(IPv4Address(found[1]))
        trial.seen, trial.answered = seen, 1
    for found, seen in output.matches(re.compile(r";; Query time: (\d{1,9}) msec")):
        trial.times, trial.seen = [float(found[1])], output.quote(f"{trial.seen.text} {seen.text}")
    outcomes: dict[str, Failure] = {
        "NXDOMAIN|status: NOERROR": "no_such_name",
        "REFUSED|SERVFAIL": "bad_status",
        "connection refused": "refused",
        "timed out|no servers could be reached|unreachable": "silence",
    }
    for pattern, failure in outcomes.items():
        if not trial.answers and not trial.failure and (seen_so := output.first(re.compile(pattern))):
            trial.failure, trial.seen = failure, seen_so
    if not trial.answers and output.observation.outcome == "timed_out" and ";" not in output.command:
        trial.failure = trial.failure or "silence"
    if trial.answers or trial.failure:
        yield trial


def _other_lookups(output: Output, device: Device) -> Iterator[Trial]:
    """getent, and `dig +short` for several names, whose answers do not say whose they are."""
    if not re.search(r"\bgetent a?hosts", output.command):
        return
    rows = list(output.matches(re.compile(rf"({IP})\s+(?:STREAM )?([a-z][\w.-]+)$")))
    for found, seen in rows:
        trial = _trial(output, device, "dns", seen, found[2])
        trial.answers, trial.answered, trial.port = [IPv4Address(found[1])], 1, 53
        if not trial.answers[0].is_loopback:
            yield trial
    if (alone := re.fullmatch(r"getent a?hosts\w* ([a-z][\w.-]+)", output.command)) and not any(output.lines):
        trial = _trial(output, device, "dns", output.quote(f"no address for {alone[1]}"), alone[1])
        trial.failure, trial.port = "silence" if output.observation.outcome == "timed_out" else "not_resolved", 53
        yield trial


def parse_fetches(output: Output, device: Device) -> bool:
    command = output.command.replace("telnet://", "http://")
    sites = set(sites_in(command))
    if len(sites) != 1:
        return False
    [site] = sites
    trial = _trial(output, device, "tcp" if "telnet://" in output.command else "http", output.quote(""), site.host)
    pinned = re.search(rf"--resolve \S+:({IP})", command) or re.search(rf"Trying ({IP})", output.observation.output)
    trial.address, trial.port = IPv4Address(pinned[1]) if pinned else trial.address, site.port
    trial.path = next(iter(re.findall(r"://[^/\s]+(/[\w./-]*)", command)), "/")
    outcomes = list(_timed_requests(output, trial)) or list(_told_requests(output))
    if (
        not outcomes
        and output.observation.outcome == "timed_out"
        and re.search(r"^curl .*--connect-timeout [1-5] ", command)
    ):
        outcomes = [("stalled", output.quote("connected, since curl did not give up, but no whole answer came"))]
    if not outcomes:
        return False
    failures = [(failure, seen) for failure, seen in outcomes if failure]
    trial.sent, trial.answered = len(outcomes), len(outcomes) - len(failures)
    trial.failure, trial.seen = failures[0] if failures else outcomes[0]
    if failures and trial.sent > 1:
        trial.seen = output.quote(f"{len(failures)} of {trial.sent} requests failed, such as {trial.seen.text}")
    device.trials.append(trial)
    return True


def _timed_requests(output: Output, trial: Trial) -> Iterator[tuple[Failure, Quote]]:
    for line in output.lines:
        figures = {name: float(value) for name, value in re.findall(rf"(\w+)[:=] ?({DECIMAL})", line)}
        if not {"connect", "starttransfer", "total"} <= set(figures):
            continue
        attempt = Attempt(
            figures.get("namelookup", 0),
            figures["connect"],
            figures["starttransfer"],
            figures["total"],
            int(figures.get("size", 0)),
            int(figures.get("connects", 1)),
        )
        failure = _failure_of(attempt, figures, trial)
        trial.attempts.append(attempt)
        trial.times += [attempt.total * 1000] * (failure in ("", "stalled"))
        yield failure, output.quote(line)


def _failure_of(attempt: Attempt, figures: dict[str, float], trial: Trial) -> Failure:
    code, is_connected = (
        int(figures.get("exit", 0)),
        attempt.connect > 0 or attempt.connections == 0 < attempt.first_byte,
    )
    if trial.kind == "tcp" and is_connected:
        return ""
    if code in _CURL_ERRORS:
        return _CURL_ERRORS[code]
    if not is_connected:
        if not attempt.lookup and not trial.address:
            return "not_resolved"
        return "refused" if attempt.total < 0.5 else "silence"
    if code or not attempt.first_byte:
        return "stalled"
    # 403 and 404 come from a server that works, unless someone counts on that page.
    status = figures.get("status", 0)
    return "bad_status" if status >= 500 or (status in (403, 404, 429) and trial.take.startswith(PAGE)) else ""


def _told_requests(output: Output) -> Iterator[tuple[Failure, Quote]]:
    for line in output.lines:
        if status := re.match(r"(?:< )?HTTP/[\d.]+ (\d{3})", line):
            yield "bad_status" if int(status[1]) >= 500 else "", output.quote(line)
        elif error := re.search(r"curl: \((\d{1,3})\) (.*)", line):
            stage: Failure = "not_resolved" if "esolv" in error[2] else "stalled" if "bytes" in error[2] else "silence"
            yield _CURL_ERRORS.get(int(error[1]), stage), output.quote(line)
