"""Devices that keep state for each connection: NAT, and balancers in the kernel."""

from collections.abc import Iterator
from ipaddress import IPv4Address
from itertools import islice

from rootward.dataplane.flow import Flow
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.device import Device
from rootward.network.requests import MAX_PAUSE, IdleFetch, ParallelFetch, Read
from rootward.network.table import Absent
from rootward.network.test_results import TestResult
from rootward.network.urls import WebSite

_SMALL_POOL = 128
_SHORT_TIMEOUT = 100
"""Seconds."""


def _symptoms_of(state: NetworkState, test: TestResult | None) -> list[Symptom]:
    return [each for each in state.symptoms if test and each.test is test]


def _users_through(state: NetworkState, router: Device) -> Iterator[tuple[Device, IPv4Address]]:
    """A client and a web server whose traffic the router translates."""
    servers = [own.ip for each in state.network.servers("web") if (own := state.network.address_of(each))]
    for client in state.network.endpoints:
        if state.network.owner(state.network.gateway(client)) == router.name:
            for address in servers:
                path = state.tracer.round_trip(client.name, Flow(address, "tcp", 80))
                if path.arrivals and any(name == router.name for name, _ in path.translations):
                    yield client, address


def translation(state: NetworkState) -> Iterator[Finding]:
    for router in state.devices.values():
        for rule in router.acl_rules:
            pool = rule.nat.ports if rule.nat and rule.action == "source_nat" else None
            if pool and (size := len(pool)) <= _SMALL_POOL:
                client, address = next(_users_through(state, router), (None, None))
                why = f"open more connections than {router.name} has ports for"
                test = (
                    client
                    and address
                    and state.test(
                        client,
                        ParallelFetch(WebSite(str(address)), address, size + 16),
                        why,
                        "snat_port_pool_exhaustion",
                    )
                )
                yield Finding(
                    type="snat_port_pool_exhaustion",
                    devices=[router.name],
                    summary=f"{router.name} translates all its users' connections into only {size} ports",
                    evidence=[rule.source],
                    explains=_symptoms_of(state, test or None),
                    confidence=0.95,
                    fix=f"Widen the port range of the NAT rule on {router.name}.",
                )
        if finding := _forgetful(state, router):
            yield finding
    yield from _orphaned(state)


def _forgetful(state: NetworkState, router: Device) -> Finding | None:
    """RFC 5382 asks a NAT to keep an idle connection for over two hours."""
    timeout = router.stack.idle_connection_timeout
    if not timeout or timeout.value >= _SHORT_TIMEOUT:
        return None
    value, seen = timeout
    explains, pause = [], value + 1
    for client, address in islice(_users_through(state, router), int(pause <= MAX_PAUSE)):
        why = f"leave a connection through {router.name} idle"
        test = state.test(client, IdleFetch(WebSite(str(address)), address, pause), why, "a short timeout")
        if test and _broke(test):
            said = f"A connection from {client.name} to {address} dies in a pause of {pause} s"
            explains = [state.suffer("packet_loss", client.name, said, test.source, peer=state.network.owner(address))]
        explains += _symptoms_of(state, test)
    return Finding(
        type="device_misconfiguration",
        devices=[router.name],
        summary=f"{router.name} forgets a connection that is idle for {value} s",
        evidence=[seen],
        explains=explains,
        confidence=0.93,
        fix=f"On {router.name}: sysctl net.netfilter.nf_conntrack_tcp_timeout_established=432000",
    )


def _broke(held: TestResult) -> bool:
    return bool(held.lost) or any(attempt.connections for attempt in held.attempts[1:])


def _orphaned(state: NetworkState) -> Iterator[Finding]:
    """A connection whose two ends still hold it, though the NAT between them has forgotten it."""
    for client in state.network.endpoints:
        for socket in client.sockets:
            owner = state.network.owner(socket.peer)
            if (
                socket.state != "established"
                or socket.protocol != "tcp"
                or not (owner and socket.peer and socket.peer_port)
            ):
                continue
            held = [
                each
                for each in state.devices[owner].sockets
                if each.state == "established" and each.port == socket.peer_port and each.peer_port == socket.port
            ]
            if not held or state.network.owners(held[0].peer) or not held[0].unsent:
                continue
            for name, rule in state.tracer.round_trip(
                client.name, Flow(socket.peer, "tcp", socket.peer_port)
            ).translations[:1]:
                router = state.devices[name]
                state.ask(
                    router,
                    Read("nat_sessions"),
                    f"see whether {name} still tracks a stalled connection",
                    "nat_mapping_removed_without_drain",
                )
                tracked = router.nat_sessions.lookup((socket.address, socket.port))
                if isinstance(tracked, Absent):
                    symptom = state.suffer(
                        "connection_failed",
                        client.name,
                        f"{owner} has data for {client.name} that cannot be delivered",
                        held[0].source,
                        socket.source,
                        peer=owner,
                    )
                    yield Finding(
                        type="nat_mapping_removed_without_drain",
                        devices=[name],
                        summary=f"{name} has lost the public address {held[0].peer}, which is still in use",
                        evidence=[held[0].source, rule.source, tracked.source],
                        explains=[symptom],
                        confidence=0.93,
                        fix=f"Restart the connections of {client.name}, or give {name} the address back.",
                    )


def balancing(state: NetworkState) -> Iterator[Finding]:
    for router in state.devices.values():
        rules = router.acl_rules
        for rule in rules:
            limit = rule.connection_limit
            if limit is not None and limit < _SMALL_POOL and rule.denies:
                failing = [
                    each
                    for each in state.symptoms
                    if each.test
                    and each.test.sent > limit
                    and each.test.kind == "http"
                    and each.test.lost
                    and router.name in each.path.devices
                ]
                yield Finding(
                    type="lb_connection_state_exhaustion",
                    devices=[router.name],
                    summary=f"{router.name} keeps at most {limit} connections, and drops the rest",
                    evidence=[rule.source],
                    explains=failing,
                    confidence=0.97,
                    fix=f"Raise the connection limit on {router.name}.",
                )
        if any(rule.balances for rule in rules):
            addresses = {address for rule in rules for address in rule.hosts("destination")}
            yield from _persistence(state, router, addresses)


def _persistence(state: NetworkState, router: Device, addresses: set[IPv4Address]) -> Iterator[Finding]:
    """A connection that lasts when it goes straight to a server must also last through the balancer."""
    visit = next(
        (each for each in state.tests_of("http") if each.answered and each.address in addresses and each.port), None
    )
    servers = [
        own.ip
        for end in state.network.owners(visit.address if visit else None)
        if (own := state.network.address_of(state.devices[end.device]))
    ]
    if not (visit and visit.address and visit.port and servers):
        return
    client, why = state.devices[visit.device], f"hold a connection open through {router.name}, and one directly"
    through, direct = (
        state.test(client, IdleFetch(WebSite(str(each), visit.port), each), why) for each in (visit.address, servers[0])
    )

    if through and direct and _broke(through) and not _broke(direct) and state.trace_of(through).is_clear:
        symptom = state.suffer(
            "packet_loss",
            client.name,
            f"A connection from {client.name} to {visit.address} is reset within seconds",
            through.source,
            peer=router.name,
        )
        sticky = [rule.source for rule in router.acl_rules if rule.marks_connection]
        yield Finding(
            type="lb_pending_connection_update_race",
            devices=[router.name],
            summary=f"{router.name} moves young connections to another server when its pool changes",
            evidence=[*sticky, direct.source],
            explains=[symptom, *_symptoms_of(state, through)],
            confidence=0.89,
            fix=f"Have {router.name} pin each connection to its server from the first packet.",
        )
