"""`tc`: queueing disciplines, their classes, and filters with actions."""

import re

from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.queues import Queue
from rootward.platforms.output import DECIMAL, Output

_HEADING = re.compile(r"(qdisc|class) (\w+) ([0-9a-f]*:[0-9a-f]*) (?:dev (\S+) )?(.*)")
_SENT = re.compile(r"\s*Sent \d+ bytes (\d{1,20}) pkt \(dropped (\d{1,20}), overlimits (\d{1,20})")
_SCALES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}
_MILLISECONDS = {"us": 0.001, "ms": 1, "s": 1000}


def parse(output: Output, device: Device) -> bool:
    named = next(iter(re.findall(r"\bdev (\w[\w.-]*)", output.command)), "")
    queues: list[Queue] = []
    for line in output.lines:
        if heading := _HEADING.match(line):
            queues.append(_queue(heading, heading[4] or named, output.quote(line)))
        elif queues and (sent := _SENT.match(line)):
            queues[-1].sent, queues[-1].dropped, queues[-1].held_back = map(int, sent.groups())
            queues[-1].source = output.quote(f"{queues[-1].source.text} {line}")
        elif re.match(r"\s*(?:action order \d+: +)?(?:gact action (?:drop|shot)|police |mirred )", line):
            device.classifiers.append(output.quote(f"{named}: {line}"))
    device.queues.extend(queues)
    if output.is_whole and queues and re.search(r"\bqdisc(?: (?:show|list|ls))?$", output.command):
        device.queues.complete = queues[0].source
    return bool(queues) or not any(output.lines) or output.lines[0].startswith("filter")


def _queue(heading: re.Match[str], port: str, seen: Citation) -> Queue:
    text = heading[5]

    def figure(pattern: str, scales: dict[str, float] = _SCALES) -> float | None:
        found = re.search(pattern.format(rf"({DECIMAL})"), text, re.IGNORECASE)
        return float(found[1]) * scales[found[2].lower()] if found else None

    rate = figure(r"ceil {}([kmgt]?)bit") or figure(r"rate {}([kmgt]?)bit")
    room = figure(r"limit {}([kmg]?)b\b")
    wait = room * 8000 / rate if room and rate else figure(r"lat {}(us|ms|s)\b", _MILLISECONDS)
    packets, priority = figure(r"limit {}()(?:p\b| |$)"), figure(r"prio {}()")
    return Queue(
        source=seen,
        port=port,
        kind=heading[2],
        is_emulator=heading[2] == "netem",
        handle=heading[3],
        is_class=heading[1] == "class",
        rate=rate,
        wait=wait,
        packets=None if packets is None else int(packets),
        delay=figure(r"delay {}(us|ms|s)\b", _MILLISECONDS) or 0,
        loss=figure(r"loss {}()%") or 0,
        corruption=figure(r"corrupt {}()%") or 0,
        priority=None if priority is None else int(priority),
    )
