"""Compares derived routes with real FRR's, and traces with real packets, on recorded random edits of our own lab.

    python -m benchmarks.derived DIR

DIR is what `python -m benchmarks.random_edits record` wrote. All that the routers had learned is taken out of each
bundle first: routes, sessions and adjacencies. That leaves configurations, interfaces and filters.
"""

import argparse
import sys
from collections.abc import Iterator
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from benchmarks.edit_cases import Case, described, read_cases
from benchmarks.random_edits import share
from rootward.dataplane.flow import Flow
from rootward.dataplane.forwarding import as_route
from rootward.dataplane.tracer import Tracer
from rootward.network.addresses import DEFAULT_VRF
from rootward.network.network import Network
from rootward.network.routes import DYNAMIC
from rootward.pipeline.site import Site

Table = dict[str, tuple[str, frozenset[str]]]
"""By prefix, the protocol and the next hops."""


def without_learned_state(bundle: Path) -> Network:
    reading, _ = Site.empty().read([str(bundle)], lambda doing: None, unify_names=True)
    assert reading.snapshot
    for device in (each for each in reading.snapshot.devices.values() if each.config):
        for tables in device.vrfs.values():
            tables.fib.replace([each for each in tables.fib.rows if each.origin not in DYNAMIC], None)
            for table in (tables.rib, tables.bgp, tables.ospf, tables.isis):
                table.replace([], None)
    return reading.snapshot.network


def real_table(routes: dict[str, list[dict[str, Any]]]) -> Table:
    """Without the routes that FRR chose and the kernel refused."""
    chosen = (each for alike in routes.values() for each in alike if each.get("selected") and not each.get("failed"))
    return {
        each["prefix"]: (
            each["protocol"],
            frozenset(hop["ip"] for hop in each["nexthops"] if hop.get("fib") and "ip" in hop),
        )
        for each in chosen
        if each["protocol"] in DYNAMIC and each["vrfName"] == DEFAULT_VRF
    }


def derived_table(tracer: Tracer, name: str) -> Table:
    forwarding, node, table = tracer.forwarding, (name, DEFAULT_VRF), {}
    for prefix in forwarding.routing.prefixes("ipv4"):
        choice = forwarding.routing.derived(prefix).best(node)
        if choice and choice.attributes.protocol in DYNAMIC and not choice.is_assumed:
            hops = (hop.via for hop, _ in forwarding.resolved(node, as_route(choice, DEFAULT_VRF)))
            table[str(prefix)] = choice.attributes.protocol, frozenset(map(str, filter(None, hops)))
    return table


def tables_agree(case: Case, tracer: Tracer) -> Iterator[bool]:
    for name, routes in case.routes().items():
        real, derived = real_table(routes), derived_table(tracer, name)
        if wrong := sorted(each for each in {*real, *derived} if real.get(each) != derived.get(each)):
            first = wrong[0]
            miss(case, f"{name} differs in {len(wrong)}: {first} is {real.get(first)}, derived {derived.get(first)}")
        yield not wrong


def traces_agree(case: Case, tracer: Tracer) -> Iterator[tuple[bool, bool]]:
    """Also whether the real packets got through. A trace that cannot tell counts as wrong."""
    for test in (each for each in case.truth.tests if each.kind in ("ping", "tcp")):
        flow = Flow(ip_address(test.to_address), *(("tcp", 80) if test.kind == "tcp" else ("icmp", 0)))
        path = tracer.round_trip(test.from_device, flow)
        said = path.verdict
        if not (agrees := said == ("passes" if test.passed_after else "fails")):
            miss(
                case, f"{test.kind} from {test.from_device} to {test.to_address} {said}: {[d.kind for d in path.drops]}"
            )
        yield agrees, test.passed_after


def miss(case: Case, what: str) -> None:
    print(f"MISS {case.folder.name} {described(case.truth)}\n     {what}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="DIR")
    cases = [each for each in read_cases(parser.parse_args().folder) if each.truth.is_steady]
    if not cases:
        parser.exit(2, "error: no cases\n  hint: make some with python -m benchmarks.random_edits record --out DIR\n")
    tables, traces = [], []
    for case in cases:
        tracer = Tracer.of(without_learned_state(case.bundle))
        tables.append(list(tables_agree(case, tracer)))
        traces.append(list(traces_agree(case, tracer)))
    every = [each for own in traces for each in own]
    print(f"our own lab, size s: {len(cases)} edits")
    print(
        share("routers whose derived table equals FRR's, next hops and all", [each for own in tables for each in own])
    )
    print(share("  edits after which that holds for every router", list(map(all, tables))))
    print(share("traces that agree with real packets", [agrees for agrees, _ in every]))
    print(share("  of those whose packets were lost", [agrees for agrees, passed in every if not passed]))
    print(share("  edits after which every trace does", [all(agrees for agrees, _ in own) for own in traces]))
    return 0


if __name__ == "__main__":
    sys.exit(main())
