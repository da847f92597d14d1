"""`dig`, `nslookup`, `host` and `getent`."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.network.device import Device
from rootward.network.test_results import Failure, TestResult
from rootward.platforms.output import IP, Output


def parse_lookups(output: Output, device: Device) -> bool:
    test_results = [*_dig(output, device), *_getent(output, device)]
    device.test_results += test_results
    return bool(test_results)


def _dig(output: Output, device: Device) -> Iterator[TestResult]:
    commands = re.findall(r"\b(?:dig|nslookup|host)\s([^;&|'\"]*)", output.command)
    if len(commands) != 1 or " -x " in output.command:
        return
    names = [word for word in commands[0].split() if re.fullmatch(r"[a-z][\w.-]+", word) and word not in ("any", "soa")]
    if not names or re.search(r"\b(?:SOA|NS|MX|AAAA|AXFR|TXT)\b", commands[0]):
        return
    test = output.new_result(device, "dns", output.quote(" ".join(output.lines)[:120]), names[0].rstrip("."))
    test.address, test.port = next(map(IPv4Address, re.findall(IP, commands[0])), None), 53
    answer = re.compile(rf"(?:\S+\s+\d+\s+IN\s+A\s+|Address: |\S+ has address )?({IP})$")
    for found, seen in output.matches(answer):
        test.answers.append(IPv4Address(found[1]))
        test.source, test.answered = seen, 1
    for found, seen in output.matches(re.compile(r";; Query time: (\d{1,9}) msec")):
        test.times, test.source = [float(found[1])], output.quote(f"{test.source.text} {seen.text}")
    outcomes: dict[str, Failure] = {
        "NXDOMAIN|status: NOERROR": "no_such_name",
        "REFUSED|SERVFAIL": "bad_status",
        "connection refused": "refused",
        "timed out|no servers could be reached|unreachable": "silence",
    }
    for pattern, failure in outcomes.items():
        if not test.answers and not test.failure and (seen_so := output.first(re.compile(pattern))):
            test.failure, test.source = failure, seen_so
    if not test.answers and output.observation.outcome == "timed_out" and ";" not in output.command:
        test.failure = test.failure or "silence"
    if test.answers or test.failure:
        yield test


def _getent(output: Output, device: Device) -> Iterator[TestResult]:
    if not re.search(r"\bgetent a?hosts", output.command):
        return
    rows = list(output.matches(re.compile(rf"({IP})\s+(?:STREAM )?([a-z][\w.-]+)$")))
    for found, seen in rows:
        test = output.new_result(device, "dns", seen, found[2])
        test.answers, test.answered, test.port = [IPv4Address(found[1])], 1, 53
        if not test.answers[0].is_loopback:
            yield test
    if (alone := re.fullmatch(r"getent a?hosts\w* ([a-z][\w.-]+)", output.command)) and not any(output.lines):
        test = output.new_result(device, "dns", output.quote(f"no address for {alone[1]}"), alone[1])
        test.failure, test.port = "silence" if output.observation.outcome == "timed_out" else "not_resolved", 53
        yield test
