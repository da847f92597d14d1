"""A router that harms some TCP flows while ping passes: the one that bad transfers share and good ones avoid."""

from collections.abc import Callable, Iterator

from rootward.dataplane.flow import Flow
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import NO_SYMPTOM
from rootward.network.device import Device
from rootward.network.requests import BURST, Download, ParallelFetch, Request
from rootward.network.test_results import TestResult
from rootward.network.urls import WebSite

MAX_RETESTS = 12


def transit(state: NetworkState) -> Iterator[Finding]:
    web = [each for each in state.symptoms if each.test and each.test.kind == "http" and each.path.is_clear]
    damaged = [each for each in web if each.type == "content_damaged"]
    dropped = [
        each
        for each in web
        if each.test and each.test.sent >= BURST and each.test.failure in ("silence", "stalled") and each.test.lost >= 3
    ]

    def download(test: TestResult) -> Request | None:
        return Download(WebSite(test.target, test.port or 80), test.address, test.path) if test.address else None

    def connections(test: TestResult) -> Request | None:
        return ParallelFetch(WebSite(test.target, test.port or 80), test.address) if test.address else None

    if damaged:
        clean = [each for each in state.tests_of("http") if each.path != "/" and not each.lost]
        yield from _shared(
            state,
            damaged,
            clean,
            download,
            "device_forwarding_packet_corruption",
            "damages the content of TCP packets, and their checksums hide it",
        )
    if dropped:
        clean = [each for each in state.tests_of("http") if each.sent >= BURST and not each.lost]
        yield from _shared(
            state,
            dropped,
            clean,
            connections,
            "device_flow_blackhole",
            "loses every packet of some connections, while ping passes",
        )


def _shared(
    state: NetworkState,
    bad: list[Symptom],
    clean: list[TestResult],
    again: Callable[[TestResult], Request | None],
    kind: str,
    harm: str,
) -> Iterator[Finding]:
    network, first = state.network, bad[0].test
    assert first
    for name in list(bad[0].path.devices)[1:MAX_RETESTS]:
        device = state.devices[name]
        # A backbone router's own addresses may have no route back from the server.
        is_answerable = (
            first.address and state.tracer.round_trip(name, Flow(first.address, "tcp", first.port or 80)).is_clear
        )
        if network.is_router(device) and is_answerable:
            state.ask(
                device,
                again(first),
                "repeat the bad transfer from each router on its path",
                kind,
                "a fault at either end",
            )
    if not any(network.is_endpoint(state.devices[each.device]) for each in bad):
        return
    suspects = set.intersection(*(each.path.sure_devices for each in bad)) or set.intersection(
        *(set(each.path.devices) for each in bad)
    )
    # What a router receives for itself it does not forward, so its own clean transfer does not clear it.
    suspects -= {name for test in clean for name in set(state.trace_of(test).devices) - {test.device}}
    routers = [name for name in bad[0].path.devices if name in suspects and network.is_router(state.devices[name])]
    if not routers:
        return
    if (
        routers[1:]
        and kind == "device_flow_blackhole"
        and _loses_own_answers(state, state.devices[first.device], routers[0])
    ):
        routers = routers[:1]
    yield Finding(
        type=kind,
        devices=routers[:1],
        summary=f"{routers[0]} {harm}"
        + (f", or one of the {len(routers) - 1} routers behind it does" if len(routers) > 1 else ""),
        evidence=[each.evidence[0] for each in bad[:2]] + [test.source for test in clean[-1:]],
        explains=bad,
        confidence=0.84 if len(routers) == 1 else 0.5,
        fix=f"Drain {routers[0]}, and have its forwarding hardware checked.",
    )


def _loses_own_answers(state: NetworkState, client: Device, router: str) -> bool:
    """A closed port refuses every call. If only some refusals come, the loss is at or before this router."""
    gateway = state.network.gateway(client)
    if not gateway or not state.network.has(router, gateway):
        return False
    request, why = ParallelFetch(WebSite(str(gateway)), gateway), f"open many connections to {router} itself"
    test = state.test(client, request, why, router, "a router behind it", run_id=NO_SYMPTOM)
    return test is not None and 3 <= sum(attempt.total > 0.8 for attempt in test.attempts) < test.sent
