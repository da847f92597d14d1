"""A tool's pings between many hosts at once, as JSON: `hosts` by name, and `results`."""

import json
from collections.abc import Callable
from typing import Any

from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.test_results import TestResult
from rootward.platforms.output import Output


def parse(output: Output, device_named: Callable[[str], Device]) -> bool:
    try:
        mesh = json.loads(output.observation.output)
    except (ValueError, RecursionError):
        return False
    if not (isinstance(mesh, dict) and isinstance(mesh.get("hosts"), dict) and isinstance(mesh.get("results"), list)):
        return False
    for name, text in mesh["hosts"].items():
        device = device_named(name)
        device.is_listed_as_host = True
        if address := as_ipv4(str(text)):
            device.reported_addresses[address] = output.quote(f"{name} has {address}")
        else:
            device.reported_bare = output.quote(f"{name} has no address")
    for row in mesh["results"]:
        if isinstance(row, dict) and isinstance(row.get("src"), str) and isinstance(row.get("dst"), str):
            sender, target = device_named(row["src"]), row["dst"]
            target = device_named(target).name if target in mesh["hosts"] else target
            sender.test_results.append(_result(row | {"src": sender.name, "dst": target}, output))
    return True


def _result(row: dict[str, Any], output: Output) -> TestResult:
    def figure(name: str) -> float:
        value = row.get(name)
        return value if isinstance(value, int | float) and 0 <= value < 1e9 else 0

    # A ping that got no reply outlasts the tool's patience, and so comes with no counts.
    sent, answered = int(figure("tx")) or 1, int(figure("rx"))
    said = f"{answered} of {sent} answered, in {figure('rtt_avg_ms'):g} ms" if answered else "no answer"
    return TestResult(
        device=row["src"],
        kind="ping",
        source=output.quote(f"{row['src']} to {row['dst']}: {said}"),
        target=row["dst"],
        address=as_ipv4(str(row.get("dst_ip"))),
        sent=sent,
        answered=answered,
        failure="silence" if answered < sent else "",
        times=[figure(name) for name in ("rtt_min_ms", "rtt_avg_ms", "rtt_max_ms") if figure(name)],
    )
