"""Faults told from tests alone, where a host's state was read only in part: it fails, and its peers work."""

from collections.abc import Iterable, Iterator

from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState
from rootward.model.anomaly import Basis
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.test_results import TestResult

_SMALL, _FITS_ANY_TUNNEL = 200, 1400
"""Bytes."""


class _Tests:
    """Those that one endpoint took part in, and everyone else's."""

    def __init__(self, state: NetworkState, device: Device, pairs: list[tuple[TestResult, str | None]]) -> None:
        """`pairs` has each test with the device at its far end."""
        self.state, self.device = state, device
        name, gateway = device.name, state.network.gateway(device)
        self.sent = [test for test, far in pairs if test.device == name and far != name]
        self.received = [test for test, far in pairs if far == name and test.device != name]
        self.others = [test for test, far in pairs if name not in (test.device, far)]
        # A target that nobody reaches says nothing about this host.
        reached = {far for test, far in pairs if test.answered} | {name}
        telling = [test for test in self.sent if state.target_of(test) in reached or test.address == gateway]
        self.pings = [
            test for test in telling + self.received if test.kind == "ping" and test.failure != "not_resolved"
        ]

    def show(
        self, type: str, reason: str, failed: list[TestResult], contrast: Iterable[Citation], basis: Basis = "derived"
    ) -> list[Finding]:
        evidence = [*(test.source for test in failed[:2]), next(iter(contrast), None)]
        explains = [each for each in self.state.symptoms if each.test in failed]
        return self.state.condition(type, reason, Resource(self.device.name), evidence, explains=explains, basis=basis)


def _partly_read(state: NetworkState) -> list[_Tests]:
    hosts = [each for each in state.network.endpoints if not each.is_fully_read and not each.unanswered]
    if not hosts:
        return []
    # Output that may belong to another command would make a host seem to differ from its peers.
    pairs = [(test, state.target_of(test)) for test in state.test_results if not test.is_unsure]
    parties = {name for test, far in pairs for name in (test.device, far)}
    return [_Tests(state, each, pairs) for each in hosts if each.name in parties]


def _with_unseen_acls(state: NetworkState) -> list[_Tests]:
    return [tests for tests in _partly_read(state) if not tests.device.acls.complete]


@check("tests")
def blocked_pings(state: NetworkState) -> Iterator[Result]:
    for tests in _with_unseen_acls(state):
        device, pings = tests.device, tests.pings
        if len(pings) < 2 or any(test.answered for test in pings) or not any(test.answered for test in tests.others):
            continue
        gateway, port = state.network.gateway(device), state.network.uplink(device)
        works = [test.source for test in tests.sent + tests.received if test.kind != "ping" and test.answered]
        learned = [
            each.source for each in device.arp.rows if each.address == gateway and each.mac and not each.is_static
        ]
        only_pings = all(test.kind == "ping" for test in tests.sent)
        no_arp_reply = any(test.failure == "no_neighbour" and test.device == device.name for test in pings)
        if works:
            yield from tests.show("acl_deny", "by_tests_icmp", pings, works)
        elif learned and only_pings and any(test.address == gateway for test in pings):
            yield from tests.show("acl_deny", "by_tests_gateway_ping", pings, learned)
        elif no_arp_reply and gateway and state.network.owners(gateway) and port and port.is_up:
            # A wrong VLAN or a fault in the switch looks the same.
            yield from tests.show("acl_deny", "by_tests_arp", pings, [port.source], "suspected")


@check("tests")
def blocked_web(state: NetworkState) -> Iterator[Result]:
    for tests in _with_unseen_acls(state):
        fetches = [test for test in tests.sent if test.kind == "http"]
        failed = [test for test in fetches if test.has_failed and test.failure == "silence"]
        served = [test for test in tests.others if test.kind == "http" and test.answered]
        servers = {state.target_of(test) or test.target for test in failed}
        is_its_own = len(servers) > 1 or any(test.target == each.target for test in failed for each in served)
        can_ping = any(test.answered for test in tests.pings)
        if is_its_own and served and can_ping and failed == fetches:
            yield from tests.show("acl_deny", "by_tests_http", failed, [served[0].source])


@check("tests")
def blocked_large_packets(state: NetworkState) -> Iterator[Result]:
    for tests in _with_unseen_acls(state):
        pings = [test for test in tests.sent if test.kind == "ping"]
        small = [test.source for test in pings if test.answered and test.size < _SMALL]
        large = [test for test in pings if _SMALL <= test.size <= _FITS_ANY_TUNNEL]
        if small and large and not any(test.answered or test.failure == "too_big" for test in large):
            # Unless they are refused, a path MTU black hole looks the same (RFC 2923).
            is_refused = any(test.failure == "prohibited" for test in large)
            yield from tests.show("acl_deny", "by_tests_length", large, small, "derived" if is_refused else "suspected")


@check("tests")
def lossy_hosts(state: NetworkState) -> Iterator[Result]:
    """Some of its pings get through and some do not, and the pings of others are whole."""
    for tests in _partly_read(state):
        partial = [test for test in tests.pings if test.answered and test.lost]
        elsewhere = [test for test in tests.others if test.kind == "ping" and test.answered and test.lost]
        if len(partial) <= len(elsewhere):
            continue
        port = state.network.uplink(tests.device)
        failed = [test for test in tests.pings if test.lost]
        peers = {state.target_of(test) if test in tests.sent else test.device for test in partial}
        basis: Basis = "derived" if len(peers) > 1 else "suspected"
        yield from tests.show("link_packet_corruption", "by_tests_loss", failed, [port.source] if port else [], basis)


@check("tests")
def stalled_servers(state: NetworkState) -> Iterator[Result]:
    """One web server keeps its clients waiting, while the network and the other servers are well."""
    for tests in _partly_read(state):
        asked = [test for test in tests.received if test.kind == "http"]
        well = [test for test in tests.others if test.kind == "http" and test.answered]
        if not well or any(test.lost for test in tests.pings if test in tests.received):
            continue
        stalled = [test for test in asked if test.failure == "stalled"]
        served_elsewhere = {test.device for test in well}
        unaccepted = [test for test in asked if test.failure == "silence" and test.device in served_elsewhere]
        backlog = [each for each in tests.device.sockets if each.state == "listening" and each.waiting]
        is_full = any(0 < each.unsent <= each.waiting or each.waiting >= 5 for each in backlog)
        if is_full and (stalled or unaccepted):
            sockets = [each.source for each in backlog]
            yield from tests.show("web_dos_attack", "by_tests_backlog", stalled + unaccepted, sockets)
        elif len({test.device for test in unaccepted}) > 1:
            # An ACL in front of it looks the same.
            yield from tests.show("web_dos_attack", "by_tests_timeouts", stalled + unaccepted, [], "suspected")
        elif len(stalled) > len(asked) / 2 and len({test.device for test in stalled}) > 1:
            yield from tests.show("sender_application_delay", "by_tests_stalls", stalled, [well[0].source])
