"""A router that harms some TCP flows while ping passes: the one that bad transfers share and good ones avoid."""

from collections.abc import Iterator

from rootward.dataplane.flow import Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import NO_SYMPTOM
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.requests import BURST, Download, Need, ParallelFetch
from rootward.network.test_results import TestResult
from rootward.network.urls import WebSite
from rootward.util.text import listed

MAX_RETESTS = 12
_SEVERAL = 3
_UNANSWERED = 0.8
"""Seconds. A refusal comes at once, and a call that gets none is given up after about this long."""


def _bad_transfers(state: NetworkState) -> list[tuple[Symptom, TestResult]]:
    """Those that no table accounts for."""
    return [
        (each, each.test) for each in state.symptoms if each.test and each.test.kind == "http" and each.path.is_clear
    ]


@check("web")
def damaged_transfers(state: NetworkState) -> Iterator[Result]:
    kind = "device_forwarding_packet_corruption"
    found = [(each, test) for each, test in _bad_transfers(state) if each.type == "content_damaged"]
    if not found:
        return
    bad, first = [each for each, _ in found], found[0][1]
    if first.address:
        request = Download(WebSite(first.target, first.port or 80), first.address, first.path)
        yield from _from_each_router(state, bad[0], request, kind)
    clean = [each for each in state.tests_of("http") if each.path != "/" and not each.lost]
    yield from _blame(state, kind, _shared_routers(state, bad, clean), bad, clean)


@check("web")
def lost_connections(state: NetworkState) -> Iterator[Result]:
    kind = "device_flow_blackhole"
    silent = [(each, test) for each, test in _bad_transfers(state) if test.failure in ("silence", "stalled")]
    # One connection with no answer cannot show whether all are lost, or only some.
    for _, test in silent[:MAX_RETESTS]:
        if test.sent < BURST and test.address:
            request = ParallelFetch(WebSite(test.target, test.port or 80), test.address)
            yield need(test.device, request, "why_open_many_connections", kind)
    served = {(test.device, test.target) for test in state.tests_of("http") if test.answered}
    found = [
        (each, test)
        for each, test in silent
        if test.sent >= BURST and test.lost >= _SEVERAL and (test.device, test.target) in served
    ]
    if not found:
        return
    bad, first = [each for each, _ in found], found[0][1]
    if first.address:
        request = ParallelFetch(WebSite(first.target, first.port or 80), first.address)
        yield from _from_each_router(state, bad[0], request, kind)
    clean = [each for each in state.tests_of("http") if each.sent >= BURST and not each.lost]
    routers, client = _shared_routers(state, bad, clean), state.devices[first.device]
    gateway = state.network.gateway(client)
    if len(routers) > 1 and gateway and state.network.has(routers[0], gateway):
        # A closed port refuses every call. If only some refusals come, the loss is at or before this router.
        calls = ParallelFetch(WebSite(str(gateway)), gateway)
        yield need(client.name, calls, "why_call_gateway", routers[0], "a router behind it", run_id=NO_SYMPTOM)
        result = state.snapshot.result_of(client, calls, NO_SYMPTOM)
        if result and _SEVERAL <= sum(attempt.total > _UNANSWERED for attempt in result.attempts) < result.sent:
            routers = routers[:1]
    same_pairs = {(test.device, test.target) for _, test in found}
    bad += [each for each, test in silent if test.sent < BURST and (test.device, test.target) in same_pairs]
    yield from _blame(state, kind, routers, bad, clean)


def _from_each_router(
    state: NetworkState, bad: Symptom, request: Download | ParallelFetch, kind: str
) -> Iterator[Need]:
    flow = Flow(request.address, "tcp", request.site.port)
    for name in list(bad.path.devices)[1:MAX_RETESTS]:
        # A backbone router's own addresses may have no route back from the server.
        if state.network.is_router(state.devices[name]) and state.tracer.round_trip(name, flow).is_clear:
            yield need(name, request, "why_repeat_from_routers", kind, "a fault at either end")


def _shared_routers(state: NetworkState, bad: list[Symptom], clean: list[TestResult]) -> list[str]:
    """Nearest to the client first."""
    network = state.network
    if not any(network.is_endpoint(state.devices[each.device]) for each in bad):
        return []
    suspects = set.intersection(*(each.path.sure_devices for each in bad)) or set.intersection(
        *(set(each.path.devices) for each in bad)
    )
    # What a router receives for itself it does not forward, so its own clean transfer does not clear it.
    suspects -= {name for test in clean for name in set(state.trace_of(test).devices) - {test.device}}
    return [name for name in bad[0].path.devices if name in suspects and network.is_router(state.devices[name])]


def _blame(
    state: NetworkState, kind: str, routers: list[str], bad: list[Symptom], clean: list[TestResult]
) -> list[Finding]:
    if not routers:
        return []
    resource = Resource(routers[0])
    evidence = [each.evidence[0] for each in bad[:2]] + [test.source for test in clean[-1:]]
    if len(routers) == 1:
        return state.condition(kind, "only_shared_router", resource, evidence, explains=bad, basis="derived")
    return state.condition(
        kind, "first_shared_router", resource, evidence, explains=bad, basis="suspected", others=listed(routers[1:])
    )
