"""Finds the cable that the bad pings share and the good ones do not, and tells from their pattern what is wrong."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from itertools import pairwise, permutations
from typing import NamedTuple

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.links import link_between
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import SLOW_LINK
from rootward.model import resource
from rootward.network.citation import Citation
from rootward.network.network import Cable
from rootward.network.requests import LOSS_TEST_PACKETS, Need, Read, Request, long_loss_test, loss_test
from rootward.network.test_results import TestResult
from rootward.network.topology import Endpoint

_OUTAGE = 20
"""So many packets lost in a row are no chance."""
MIN_LOST = 4
_PORT_COUNTERS, _PROTOCOL_COUNTERS = Read("interface_counters"), Read("protocol_counters")


class _Reading(NamedTuple):
    type: str
    reason: str
    cable: Cable
    evidence: tuple[Citation, ...] = ()
    sender: Endpoint | None = None
    """Set if one end is to blame."""
    params: Mapping[str, str] = {}


def _is_loss_test(test: TestResult | None) -> bool:
    return test is not None and test.kind == "ping" and test.sent >= LOSS_TEST_PACKETS // 3 and not test.is_marked


@check("link_quality")
def link_quality(state: NetworkState) -> Iterator[Result]:
    bad = [each for each in state.typed("packet_loss", "path_slow") if _is_loss_test(each.test) and each.path.is_clear]
    complained_of = {each.test for each in state.symptoms}
    good = [test for test in state.test_results if _is_loss_test(test) and test not in complained_of]
    if not bad:
        yield from (state.normal(test.device, test.source) for test in good if test.sent >= LOSS_TEST_PACKETS)
    cleared = {cable for test in good for cable in state.trace_of(test).sure_cables}
    while votes := Counter(cable for each in bad for cable in sorted(each.path.cables - cleared, key=_name)):
        direct = {cable for each in bad if len(each.path.cables) == 1 for cable in each.path.cables}
        best = max((cable in direct, count) for cable, count in votes.items())
        suspects = [cable for cable, count in votes.items() if (cable in direct, count) == best]
        crossing = [each for each in bad if suspects[0] in each.path.cables]
        suspects = [cable for cable in suspects if all(cable in each.path.cables for each in crossing)]
        bad = [each for each in bad if each not in crossing]
        yield from _bad_link(state, suspects, crossing)


def _name(cable: Cable) -> str:
    return resource.link(*cable)


def _is_pending(state: NetworkState, asked: Need) -> bool:
    return state.snapshot.can_ask(state.devices[asked.device], asked.request, asked.run_id)


def _bad_link(state: NetworkState, suspects: list[Cable], symptoms: list[Symptom]) -> Iterator[Result]:
    tests = (each.test for each in symptoms if each.test)
    test = min(tests, key=lambda each: (len(state.trace_of(each).cables), each.sent))
    if narrower := _narrower_test(state, suspects):
        yield narrower
        if _is_pending(state, narrower):
            return
    reading = _by_pattern(test, suspects[0])
    if not reading and test.lost and (longer := (yield from _counted_test(state, test))) and longer.lost >= MIN_LOST:
        reading = _by_counters(state, test, longer, suspects)
    if not reading:
        return
    ends = sorted(reading.cable)
    names = [end.device for end in ends]
    near = [each for each in state.symptoms if reading.cable in each.path.cables or each.parties == set(names)]
    is_placed = len(suspects) == 1 or reading.sender is not None
    yield from state.condition(
        reading.type,
        reading.reason if is_placed else "one_of_several_links",
        link_between(reading.sender, None) if reading.sender else link_between(*ends),
        [test.source, *reading.evidence],
        explains=symptoms + near,
        basis="derived" if is_placed else "suspected",
        blamed=[reading.sender.device] if reading.sender else names,
        is_joint=False,
        link=" to ".join(f"{device} {port}" for device, port in ends),
        suspects=len(suspects),
        **reading.params,
    )


def _narrower_test(state: NetworkState, suspects: list[Cable]) -> Need | None:
    """One that crosses some of them and not the others."""
    if len(suspects) == 1:
        return None
    for test in state.tests_of("ping"):
        if test.answered and test.address and 0 < len(state.trace_of(test).cables & set(suspects)) < len(suspects):
            return need(test.device, loss_test(test.address, test.via), "why_tell_links_apart", *map(_name, suspects))
    return None


def _longest_outage(test: TestResult) -> int:
    numbers = [0, *sorted(test.replies), test.sent + 1] if test.replies else []
    gaps = sorted(after - before - 1 for before, after in pairwise(numbers))
    if test.answered - len(test.replies) > 2:
        gaps = gaps[:-1]  # Lines were cut from the output, and the longest gap may be that cut.
    return min(max(gaps, default=0), test.lost)


def _by_pattern(test: TestResult, cable: Cable) -> _Reading | None:
    if test.times and min(test.times) >= SLOW_LINK:
        return _Reading("link_latency", "slow_when_idle", cable, params={"delay": f"{min(test.times):.0f}"})
    if test.usual_time >= (SLOW_LINK if test.lost else 4 * SLOW_LINK):
        return _Reading("link_capacity_bottleneck", "pings_queue", cable, params={"delay": f"{max(test.times):.0f}"})
    if test.damaged >= 2:
        return _Reading("link_packet_corruption", "damaged_frames", cable)
    if (longest_gap := _longest_outage(test)) >= _OUTAGE:
        return _Reading("link_flap", "loss_in_bursts", cable, params={"lost": str(longest_gap)})
    return None


def _run_id(test: TestResult) -> str:
    return f"{test.device} to {test.address}"


def _counted_test(state: NetworkState, test: TestResult) -> Generator[Need, None, TestResult | None]:
    """Asks in turn for the counters along its path, a longer ping, and the counters again. Then gives that ping."""
    if not test.address:
        return None
    ping, run_id = long_loss_test(test.address, test.via), _run_id(test)
    reads = [(name, read) for name in state.trace_of(test).devices for read in (_PORT_COUNTERS, _PROTOCOL_COUNTERS)]

    def ask(name: str, request: Request, run_id: str) -> Need:
        rivals = "silent_egress_packet_loss", "link_packet_corruption", "chance"
        return need(name, request, "why_count_frames", *rivals, run_id=run_id)

    before = [ask(name, read, f"before {run_id}") for name, read in reads]
    yield from before
    if any(_is_pending(state, each) for each in before):
        return None
    yield ask(test.device, ping, run_id)
    if not (longer := state.snapshot.result_of(state.devices[test.device], ping, run_id)):
        return None
    after = [ask(name, read, f"after {run_id}") for name, read in reads]
    yield from after
    return None if any(_is_pending(state, each) for each in after) else longer


def _by_counters(state: NetworkState, test: TestResult, longer: TestResult, suspects: list[Cable]) -> _Reading:
    """Frames that were sent and never received were lost. If all of them came, some came damaged."""

    def is_around(name: str, request: Request, seen: Citation) -> bool:
        run_ids = (f"{moment} {_run_id(test)}" for moment in ("before", "after"))
        return seen.observation in [state.snapshot.position(state.devices[name], request, each) for each in run_ids]

    for cable in suspects:
        ports = {end: port for end in cable if (port := state.network.interface(end))}
        samples = {
            end: [each for each in port.counters if is_around(end.device, _PORT_COUNTERS, each.source)]
            for end, port in ports.items()
        }
        for near, far in permutations(sorted(end for end in samples if len(samples[end]) == 2), 2):
            out, into = samples[near], samples[far]
            evidence = (longer.source, *(each.source for each in (*out, *into)))
            if into[1].errors - into[0].errors >= longer.lost / 2:
                return _Reading("link_packet_corruption", "damaged_frames", cable, evidence)
            if (out[1].sent - out[0].sent) - (into[1].received - into[0].received) >= 0.6 * longer.lost:
                return _Reading("silent_egress_packet_loss", "sent_not_received", cable, evidence, near)
    for name in state.trace_of(test).devices:
        errors = [each for each in state.devices[name].checksum_errors if is_around(name, _PROTOCOL_COUNTERS, each[1])]
        if longer.damaged or (errors[1:] and errors[1][0] - errors[0][0] >= longer.lost / 4):
            evidence = (longer.source, *(seen for _, seen in errors))
            return _Reading("link_packet_corruption", "damaged_frames", suspects[0], evidence)
    return _Reading("packet_loss", "lossy_link", suspects[0], (longer.source,))
