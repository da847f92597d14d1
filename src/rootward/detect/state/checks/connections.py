"""Devices that keep state for each connection: NAT, and balancers in the kernel."""

from collections.abc import Iterator
from ipaddress import IPv4Address
from typing import NamedTuple

from rootward.dataplane.flow import Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.acls import AclRule
from rootward.network.citation import Cited
from rootward.network.device import Device
from rootward.network.hosts import Socket
from rootward.network.requests import MAX_PAUSE, IdleFetch, ParallelFetch, Read
from rootward.network.table import Absent
from rootward.network.test_results import TestResult
from rootward.network.urls import WebSite

_SMALL_POOL = 128
_SHORT_TIMEOUT = 100
"""Seconds. RFC 5382 asks a NAT to keep an idle connection for over two hours."""


def _symptoms_of(state: NetworkState, test: TestResult | None) -> list[Symptom]:
    return [each for each in state.symptoms if test and test.source in each.evidence]


def _user_through(state: NetworkState, router: Device) -> tuple[Device, IPv4Address] | None:
    """A client and a web server whose traffic the router translates."""
    servers = [own.ip for each in state.network.servers("web") if (own := state.network.address_of(each))]
    for client in state.network.endpoints:
        if state.network.owner(state.network.gateway(client)) == router.name:
            for address in servers:
                path = state.tracer.round_trip(client.name, Flow(address, "tcp", 80))
                if path.arrivals and any(name == router.name for name, _ in path.translations):
                    return client, address
    return None


def _broke(held: TestResult) -> bool:
    return bool(held.lost) or any(attempt.connections for attempt in held.attempts[1:])


@check("nat")
def port_pools(state: NetworkState) -> Iterator[Result]:
    for router in state.devices.values():
        for rule in router.acl_rules:
            if not rule.nat or rule.action != "source_nat":
                continue
            size = len(rule.nat.ports or ())
            if not size or size > _SMALL_POOL:
                yield state.normal(router.name, rule.source)
                continue
            test = None
            if user := _user_through(state, router):
                client, address = user
                request = ParallelFetch(WebSite(str(address)), address, size + 16)
                yield need(client.name, request, "why_exceed_nat_ports", "snat_port_pool_exhaustion")
                test = state.snapshot.result_of(client, request)
            yield from state.condition(
                "snat_port_pool_exhaustion", "small_port_pool", Resource(router.name), [rule.source],
                explains=_symptoms_of(state, test), ports=size,
            )  # fmt: skip


def _short_timeouts(state: NetworkState) -> Iterator[tuple[Device, Cited[int]]]:
    for router in state.devices.values():
        timeout = router.stack.idle_connection_timeout
        if timeout and timeout.value < _SHORT_TIMEOUT:
            yield router, timeout


def _idle_test(state: NetworkState, router: Device, timeout: int) -> tuple[Device, IdleFetch] | None:
    """A pause just past the timeout, if a probe can wait so long."""
    if timeout + 1 > MAX_PAUSE or not (user := _user_through(state, router)):
        return None
    client, address = user
    return client, IdleFetch(WebSite(str(address)), address, timeout + 1)


def lost_idle_connections(state: NetworkState) -> Iterator[Symptom]:
    """The client dials again by itself, so the test shows no failed request."""
    for router, timeout in _short_timeouts(state):
        idle = _idle_test(state, router, timeout.value)
        test = state.snapshot.result_of(*idle) if idle else None
        if test and _broke(test) and not test.lost:
            yield state.symptom(
                "packet_loss", "idle_connection_lost", Resource(test.device, peer=state.target_of(test)), [test.source],
                seconds=timeout.value + 1,
            )  # fmt: skip


@check("nat")
def idle_timeouts(state: NetworkState) -> Iterator[Result]:
    for router, timeout in _short_timeouts(state):
        test = None
        if idle := _idle_test(state, router, timeout.value):
            client, request = idle
            yield need(client.name, request, "why_leave_connection_idle", "a short timeout")
            test = state.snapshot.result_of(client, request)
        yield from state.condition(
            "device_misconfiguration", "short_idle_timeout", Resource(router.name), [timeout.source],
            explains=_symptoms_of(state, test), seconds=timeout.value,
        )  # fmt: skip


class _Stalled(NamedTuple):
    """A translated connection that both ends hold, whose server sends to an address that no device has."""

    client: Device
    near: Socket
    server: str
    far: Socket
    router: Device
    rule: AclRule

    @property
    def forgotten(self) -> Absent | None:
        tracked = self.router.nat_sessions.lookup((self.near.address, self.near.port))
        return tracked if isinstance(tracked, Absent) else None


def _stalled(state: NetworkState) -> Iterator[_Stalled]:
    for client in state.network.endpoints:
        for near in client.sockets:
            if (near.state, near.protocol) != ("established", "tcp") or not (near.peer and near.peer_port):
                continue
            if not (server := state.network.owner(near.peer)):
                continue
            mirror = "established", near.peer_port, near.port
            sockets = state.devices[server].sockets
            far = next((each for each in sockets if (each.state, each.port, each.peer_port) == mirror), None)
            if far and far.unsent and not state.network.owners(far.peer):
                path = state.tracer.round_trip(client.name, Flow(near.peer, "tcp", near.peer_port))
                for name, rule in path.translations[:1]:
                    yield _Stalled(client, near, server, far, state.devices[name], rule)


def undeliverable_data(state: NetworkState) -> Iterator[Symptom]:
    for each in _stalled(state):
        if each.forgotten:
            resource = Resource(each.client.name, peer=each.server)
            yield state.symptom(
                "connection_failed", "data_undeliverable", resource, [each.far.source, each.near.source]
            )


@check("nat")
def lost_mappings(state: NetworkState) -> Iterator[Result]:
    for each in _stalled(state):
        yield need(each.router.name, Read("nat_sessions"), "why_read_nat_sessions", "nat_mapping_removed_without_drain")
        if absent := each.forgotten:
            yield from state.condition(
                "nat_mapping_removed_without_drain", "public_address_gone", Resource(each.router.name),
                [each.far.source, each.rule.source, absent.source],
                explains=[one for one in state.symptoms if each.far.source in one.evidence],
                public=each.far.peer, client=each.client.name,
            )  # fmt: skip


@check("nat")
def connection_limits(state: NetworkState) -> Iterator[Result]:
    for router in state.devices.values():
        for rule in router.acl_rules:
            limit = rule.connection_limit
            if limit is None or not rule.denies:
                continue
            if limit >= _SMALL_POOL:
                yield state.normal(router.name, rule.source)
                continue
            failing = [
                each
                for each in state.symptoms
                if (test := each.test) and test.kind == "http" and test.sent > limit and test.lost
                if router.name in each.path.devices
            ]
            yield from state.condition(
                "lb_connection_state_exhaustion", "low_connection_limit", Resource(router.name), [rule.source],
                explains=failing, limit=limit,
            )  # fmt: skip


class _Balanced(NamedTuple):
    """A connection that lasts when it goes straight to a server must also last through the balancer."""

    router: Device
    client: Device
    through: IdleFetch
    direct: IdleFetch

    def difference(self, state: NetworkState) -> tuple[TestResult, TestResult] | None:
        """The results, if only the one through the balancer broke."""
        through, direct = (state.snapshot.result_of(self.client, each) for each in (self.through, self.direct))
        if through and direct and _broke(through) and not _broke(direct) and state.trace_of(through).is_clear:
            return through, direct
        return None


def _balanced(state: NetworkState) -> Iterator[_Balanced]:
    network = state.network
    for router in state.devices.values():
        if not any(rule.balances for rule in router.acl_rules):
            continue
        addresses = {address for rule in router.acl_rules for address in rule.hosts("destination")}
        visit = next((each for each in state.tests_of("http") if each.answered and each.address in addresses), None)
        if not (visit and visit.address and visit.port):
            continue
        servers = (network.address_of(state.devices[end.device]) for end in network.owners(visit.address))
        if server := next(filter(None, servers), None):
            through, direct = (IdleFetch(WebSite(str(each), visit.port), each) for each in (visit.address, server.ip))
            yield _Balanced(router, state.devices[visit.device], through, direct)


def reset_connections(state: NetworkState) -> Iterator[Symptom]:
    for each in _balanced(state):
        if (results := each.difference(state)) and not results[0].lost:
            yield state.symptom(
                "packet_loss", "balanced_connection_reset", Resource(each.client.name, peer=each.router.name),
                [results[0].source], site=each.through.address,
            )  # fmt: skip


@check("nat")
def persistence(state: NetworkState) -> Iterator[Result]:
    for each in _balanced(state):
        yield need(each.client.name, each.through, "why_hold_balanced_connection")
        yield need(each.client.name, each.direct, "why_hold_balanced_connection")
        if results := each.difference(state):
            through, direct = results
            sticky = [rule.source for rule in each.router.acl_rules if rule.marks_connection]
            yield from state.condition(
                "lb_pending_connection_update_race", "connections_moved", Resource(each.router.name),
                [*sticky, direct.source], explains=_symptoms_of(state, through), basis="derived",
            )  # fmt: skip


SYMPTOM_DETECTORS = (lost_idle_connections, undeliverable_data, reset_connections)
