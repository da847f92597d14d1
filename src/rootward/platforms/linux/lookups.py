"""`dig`, `nslookup`, `host` and `getent`."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.network.device import Device
from rootward.network.test_results import Failure, Trial, new_trial
from rootward.platforms.output import IP, Output


def parse_lookups(output: Output, device: Device) -> bool:
    trials = [*_dig(output, device), *_getent(output, device)]
    device.trials += trials
    return bool(trials)


def _dig(output: Output, device: Device) -> Iterator[Trial]:
    commands = re.findall(r"\b(?:dig|nslookup|host)\s([^;&|'\"]*)", output.command)
    if len(commands) != 1 or " -x " in output.command:
        return
    names = [word for word in commands[0].split() if re.fullmatch(r"[a-z][\w.-]+", word) and word not in ("any", "soa")]
    if not names or re.search(r"\b(?:SOA|NS|MX|AAAA|AXFR|TXT)\b", commands[0]):
        return
    trial = new_trial(output, device, "dns", output.quote(" ".join(output.lines)[:120]), names[0].rstrip("."))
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


def _getent(output: Output, device: Device) -> Iterator[Trial]:
    if not re.search(r"\bgetent a?hosts", output.command):
        return
    rows = list(output.matches(re.compile(rf"({IP})\s+(?:STREAM )?([a-z][\w.-]+)$")))
    for found, seen in rows:
        trial = new_trial(output, device, "dns", seen, found[2])
        trial.answers, trial.answered, trial.port = [IPv4Address(found[1])], 1, 53
        if not trial.answers[0].is_loopback:
            yield trial
    if (alone := re.fullmatch(r"getent a?hosts\w* ([a-z][\w.-]+)", output.command)) and not any(output.lines):
        trial = new_trial(output, device, "dns", output.quote(f"no address for {alone[1]}"), alone[1])
        trial.failure, trial.port = "silence" if output.observation.outcome == "timed_out" else "not_resolved", 53
        yield trial
