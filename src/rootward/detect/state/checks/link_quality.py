"""Finds the cable that the bad pings share and the good ones do not, and tells from their pattern what ails it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import SLOW_LINK
from rootward.model import resource
from rootward.network.citation import Citation
from rootward.network.network import Cable
from rootward.network.requests import LOSS_TEST_PACKETS, Read, Request, long_loss_test, loss_test
from rootward.network.test_results import TestResult
from rootward.network.topology import Endpoint

_OUTAGE = 20
"""So many packets lost in a row are no chance."""
MIN_LOST = 4


def _is_loss_test(test: TestResult | None) -> bool:
    return test is not None and test.kind == "ping" and test.sent >= LOSS_TEST_PACKETS // 3 and not test.is_marked


def link_quality(state: NetworkState) -> Iterator[Finding]:
    bad = [each for each in state.typed("packet_loss", "path_slow") if _is_loss_test(each.test) and each.path.is_clear]
    complained_of = {each.test for each in state.symptoms}
    good = [test for test in state.test_results if _is_loss_test(test) and test not in complained_of]
    cleared = {cable for test in good for cable in state.trace_of(test).sure_cables}
    while votes := Counter(cable for each in bad for cable in sorted(each.path.cables - cleared, key=_name)):
        direct = {cable for each in bad if len(each.path.cables) == 1 for cable in each.path.cables}
        best = max((cable in direct, count) for cable, count in votes.items())
        suspects = [cable for cable, count in votes.items() if (cable in direct, count) == best]
        crossing = [each for each in bad if suspects[0] in each.path.cables]
        suspects = [cable for cable in suspects if all(cable in each.path.cables for each in crossing)]
        bad = [each for each in bad if each not in crossing]
        if finding := _finding(state, suspects, crossing):
            yield finding


def _name(cable: Cable) -> str:
    return resource.link(*cable)


class _Ailment(NamedTuple):
    type: str
    cable: Cable
    harm: str
    fix: str
    evidence: tuple[Citation, ...] = ()
    sender: Endpoint | None = None


_SWAP = "Move the traffic off the link, then swap its cable and optics."


def _finding(state: NetworkState, suspects: list[Cable], symptoms: list[Symptom]) -> Finding | None:
    test_results = (each.test for each in symptoms if each.test)
    test = min(test_results, key=lambda each: (len(state.trace_of(each).cables), each.sent))
    if len(suspects) > 1 and not _narrowed(state, suspects):
        return None
    if not (ailment := _by_pattern(test, suspects[0]) or (test.lost and _by_counters(state, test, suspects))):
        return None
    kind, cable, harm, fix, evidence, sender = ailment
    ends, is_placed = sorted(cable), len(suspects) == 1 or sender is not None
    where = f"{sender.device} {sender.port}" if sender else "The link " + " to ".join(f"{a} {b}" for a, b in ends)
    near = [
        each for each in state.symptoms if cable in each.path.cables or each.parties == {end.device for end in ends}
    ]
    return Finding(
        type=kind,
        devices=[sender.device] if sender else [end.device for end in ends],
        resource=resource.interface(sender.device, sender.port or "") if sender else _name(cable),
        summary=f"{where} {harm}"
        + ("" if is_placed else f", or another of the {len(suspects)} links on that path does"),
        evidence=[test.source, *evidence],
        explains=list(dict.fromkeys(symptoms + near)),
        confidence=(0.88 if kind != "packet_loss" else 0.62) if is_placed else 0.5,
        fix=fix,
        spread=Spread.ROUTING,
    )


def _narrowed(state: NetworkState, suspects: list[Cable]) -> bool:
    """Asks for a test that crosses some of them and not the others. True once there is none left to wait for."""
    answered = (test for test in state.tests_of("ping") if test.answered and test.address)
    for test in answered:
        if 0 < len(state.trace_of(test).cables & set(suspects)) < len(suspects) and test.address:
            why, request = "tell the links of a bad path apart", loss_test(test.address, test.via)
            return state.ask(state.devices[test.device], request, why, *map(_name, suspects))
    return True


def _longest_outage(test: TestResult) -> int:
    numbers = [0, *sorted(test.replies), test.sent + 1] if test.replies else []
    gaps = sorted(after - before - 1 for before, after in pairwise(numbers))
    if test.answered - len(test.replies) > 2:
        gaps = gaps[:-1]  # Lines were cut from the output, and the longest gap may be that cut.
    return min(max(gaps, default=0), test.lost)


def _by_pattern(test: TestResult, cable: Cable) -> _Ailment | None:
    if test.times and min(test.times) >= SLOW_LINK:
        fix = "Ask whether the circuit was rerouted. If distance explains it, give its round trip in the inventory."
        return _Ailment("link_latency", cable, f"takes {min(test.times):.0f} ms, even when idle", fix)
    if test.usual_time >= (SLOW_LINK if test.lost else 4 * SLOW_LINK):
        harm = f"cannot carry 0.9 Mbit/s: packets queue in it for up to {max(test.times):.0f} ms"
        return _Ailment("link_capacity_bottleneck", cable, harm, "Look for a shaper or a degraded circuit on it.")
    if test.damaged >= 2:
        return _Ailment("link_packet_corruption", cable, "damages frames", _SWAP)
    if (longest_gap := _longest_outage(test)) >= _OUTAGE:
        harm = f"fails and recovers: {longest_gap} packets in a row were lost"
        return _Ailment("link_flap", cable, harm, "Check its cable, its optics and any converter in it.")
    return None


def _by_counters(state: NetworkState, test: TestResult, suspects: list[Cable]) -> _Ailment | None:
    """Frames that were sent and never received were lost. If all of them came, some came damaged."""
    rivals = ("silent_egress_packet_loss", "link_packet_corruption", "chance")
    why, run_id = (
        "count frames at both ends of the lossy link, around a longer ping",
        f"{test.device} to {test.address}",
    )
    devices = [state.devices[name] for name in state.trace_of(test).devices]

    def are_counted(moment: str) -> bool:
        requests = (Read("interface_counters"), Read("protocol_counters"))
        asked = [
            state.ask(each, request, why, *rivals, run_id=f"{moment} {run_id}")
            for each in devices
            for request in requests
        ]
        return all(asked)

    def is_around(name: str, request: Request, seen: Citation) -> bool:
        return seen.observation in [
            state.snapshot.position(state.devices[name], request, f"{at} {run_id}") for at in ("before", "after")
        ]

    if not (test.address and are_counted("before")):
        return None
    longer = state.test(state.devices[test.device], long_loss_test(test.address, test.via), why, *rivals, run_id=run_id)
    if not longer or not are_counted("after") or longer.lost < MIN_LOST:
        return None
    for cable in suspects:
        ports = {end: port for end in cable if (port := state.network.interface(end))}
        samples = {
            end: [each for each in port.counters if is_around(end.device, Read("interface_counters"), each.source)]
            for end, port in ports.items()
        }
        for near, far in permutations(sorted(end for end in samples if len(samples[end]) == 2), 2):
            out, into = samples[near], samples[far]
            quotes = (longer.source, *(each.source for each in (*out, *into)))
            if into[1].errors - into[0].errors >= longer.lost / 2:
                return _Ailment("link_packet_corruption", cable, "damages frames", _SWAP, quotes)
            if (out[1].sent - out[0].sent) - (into[1].received - into[0].received) >= 0.6 * longer.lost:
                return _Ailment(
                    "silent_egress_packet_loss", cable, "loses frames that it counts as sent", _SWAP, quotes, near
                )
    for device in devices:
        errors = [each for each in device.checksum_errors if is_around(device.name, Read("protocol_counters"), each[1])]
        if longer.damaged or (errors[1:] and errors[1][0] - errors[0][0] >= longer.lost / 4):
            quotes = (longer.source, *(seen for _, seen in errors))
            return _Ailment("link_packet_corruption", suspects[0], "damages frames", _SWAP, quotes)
    return _Ailment("packet_loss", suspects[0], "loses packets", _SWAP, (longer.source,))
