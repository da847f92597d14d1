"""`ping` and `traceroute`."""

import re
from ipaddress import IPv4Address

from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.requests import LOSS_TEST_PACKETS
from rootward.network.test_results import Failure, TestResult
from rootward.platforms.linux.traffic_commands import ICMP_HEADERS
from rootward.platforms.output import DECIMAL, IP, Output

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
_IN_A_VRF = re.compile(r"\bping\s.*\b(?:vrf|routing-instance) (?!default\b)")
_CISCO_HEADING = re.compile(rf"Sending \d+, (\d{{1,5}})-byte ICMP Echos to ({IP})")
_CISCO_TOTALS = re.compile(
    r"Success rate is \d+ percent \((\d{1,9})/(\d{1,9})\)(?:.* = (\d{1,6})/(\d{1,6})/(\d{1,6}))?"
)
_CISCO_MARKS: dict[str, Failure] = {"M": "too_big", "&": "looped", "U": "unreachable"}
_WITH_VALUE = set("cisWwIMQtlp")


def _ping_arguments(text: str) -> tuple[dict[str, str], str]:
    words, options, target = text.split(), {}, ""
    while words:
        word = words.pop(0)
        if re.match(r"-[a-zA-Z]", word):
            letter = next((letter for letter in word[1:] if letter in _WITH_VALUE), "")
            options[letter] = word.partition(letter or " ")[2] or (words.pop(0) if letter and words else "")
        elif word in ("count", "size", "source", "interval", "wait", "packet-size", "repeat", "timeout", "vrf"):
            words = words[1:]  # A vendor's option, and its value.
        elif not target and re.fullmatch(r"\w[\w.-]*", word) and not word.isdecimal() and word not in ("rapid", "ip"):
            target = word
    return options, target


def parse_pings(output: Output, device: Device) -> bool:
    if _IN_A_VRF.search(output.command):
        return False  # It would be followed through the wrong table.
    if test := _cisco_ping(output, device):
        device.test_results.append(test)
        return True
    asked = [_ping_arguments(text) for text in _PING_COMMAND.findall(output.command)]
    blocks: list[list[str]] = []
    for line in output.lines:
        if _PING_HEADING.match(line) or re.match(r"(?:ping: )?connect: |ping: \S+: (?:Name|Temp)", line):
            blocks.append([])
        if blocks:
            blocks[-1].append(line)
    # Errors are not buffered, and so may come before the heading.
    errors = [line for line in output.lines if line.startswith("ping: ") and len(asked) == 1]
    if not blocks and output.observation.outcome == "timed_out" and len(asked) == 1 and _waits_briefly(asked[0][0]):
        if re.match(r"ping\s[^;&|]*$", output.command):
            blocks = [["no reply before the command was given up"]]
    before = len(device.test_results)
    for number, block in enumerate(blocks):
        options, target = asked[min(number, len(asked) - 1)] if asked else ({}, "")
        if test := _ping(output, device, [line for line in block if line] + errors, options, target):
            device.test_results.append(test)
    return len(device.test_results) > before


def _cisco_ping(output: Output, device: Device) -> TestResult | None:
    """IOS and IOS-XR print one character for each echo."""
    heading, totals = (next(output.matches(pattern), None) for pattern in (_CISCO_HEADING, _CISCO_TOTALS))
    if not heading or not totals:
        return None
    test = output.new_result(device, "ping", totals[1], heading[0][2])
    test.answered, test.sent, test.size = int(totals[0][1]), int(totals[0][2]), int(heading[0][1])
    test.times = [float(each) for each in totals[0].groups()[2:] if each]
    marks = "".join(found[0] for found, _ in output.matches(re.compile(r"[!.UQM?&]+$")))
    if test.lost == 1 and marks.startswith(".!"):
        test.sent -= 1  # A router drops the packet that makes it ask by ARP.
    if test.lost:
        test.failure = next((failure for mark, failure in _CISCO_MARKS.items() if mark in marks), "silence")
    return test


def _waits_briefly(options: dict[str, str]) -> bool:
    """Whether it would have ended in a few seconds, had there been replies."""
    count, interval = options.get("c", ""), options.get("i", "1")
    is_plain = re.fullmatch("[0-9]{1,6}", count) and re.fullmatch(DECIMAL, interval)
    return bool(is_plain and int(count) * float(interval) <= 6)


def _ping(output: Output, device: Device, lines: list[str], options: dict[str, str], target: str) -> TestResult | None:
    heading = _PING_HEADING.match(lines[0])
    totals = next(filter(None, map(_TOTALS.match, lines)), None)
    replies = {int(found[1]): float(found[2]) for line in lines if "BAD" not in line and (found := _REPLY.match(line))}
    test = output.new_result(device, "ping", output.quote(totals.string if totals else lines[-1]), target)
    test.address = IPv4Address(heading[2]) if heading else test.address
    test.target = (
        (output.observation.target if not as_ipv4(output.observation.target or "") else "")
        or (target if not as_ipv4(target) else "")
        or str(test.address or "")
    )
    test.sent, test.answered = (int(totals[1]), int(totals[2])) if totals else (len(replies) or 1, len(replies))
    # ping waits only twice the longest round trip for its last replies, and a busy host may take longer.
    if test.sent >= LOSS_TEST_PACKETS and replies and test.lost == test.sent - max(replies) <= 2:
        test.answered = test.sent
    test.replies, test.times = list(replies), list(replies.values())
    if spread := next(
        filter(None, (re.search(rf"= ({DECIMAL})/({DECIMAL})/({DECIMAL})", each) for each in lines)), None
    ):
        test.times = test.times or [float(figure) for figure in spread.groups()]
        test.source = output.quote(f"{test.source.text}; {spread.string}")
    test.size = int(options["s"]) + ICMP_HEADERS if re.fullmatch("[0-9]{1,5}", options.get("s", "")) else 84
    test.is_marked, test.via = "Q" in options, options.get("I")
    # A reply whose content differs from what was sent counts as received, and is as good as lost.
    altered = [line for line in lines if line.startswith("wrong data byte")]
    test.damaged = len(altered) + sum(
        int(count) for line in lines for count in re.findall(r"\+(\d{1,9}) corrupted", line)
    )
    if altered:
        test.answered = max(test.answered - len(altered), 0)
        test.source = output.quote(f"{len(altered)} replies came altered; {test.source.text}")
    if test.lost:
        said = ((failure, line) for line in lines for text, failure in _PING_ERRORS.items() if re.search(text, line))
        test.failure, line = next(said, ("silence", ""))
        test.reporter = next((IPv4Address(each) for each in re.findall(rf"^From (?:\S+ \()?({IP})", line)), None)
        if line and totals:
            test.source = output.quote(f"{line}; {test.source.text}")
    is_finished = totals or replies or test.failure != "silence" or output.observation.outcome == "timed_out"
    return test if test.target and is_finished else None


def parse_trace(output: Output, device: Device) -> bool:
    heading = next(output.matches(re.compile(rf"traceroute to (\S+) \(({IP})\)")), None)
    if heading:
        hops = [IPv4Address(row[1]) for row, _ in output.matches(re.compile(rf"\s*\d+\s[\s*]*(?:\S+ \()?({IP})"))]
        test = output.new_result(
            device, "trace", output.quote(f"hops that answer: {' '.join(map(str, hops))}"), heading[0][2]
        )
        test.answers, test.answered, test.reporter = hops, int(test.address in hops), hops[-1] if hops else None
        device.test_results.append(test)
    return heading is not None
