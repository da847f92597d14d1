"""When the network delivers and the application does not: dead, failing, flooded or slow."""

from collections import Counter
from collections.abc import Iterator
from ipaddress import IPv4Address
from typing import NamedTuple

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.services import busy_processes, not_serving
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.sweep import large_file
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import speed_of
from rootward.model.anomaly import Basis
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.hosts import Socket
from rootward.network.requests import Download
from rootward.network.urls import WebSite
from rootward.util.text import listed

_CROWD = 30
"""Connections. A browser opens six to a server, so fewer than this are not worth a look."""
_SLOW_LOCALLY = 500_000
"""Bytes a second over loopback."""


def fetches_from(state: NetworkState, server: Device) -> list[Symptom]:
    """What went wrong in fetching from it, directly or through a balancer."""
    own = state.network.addresses(server)
    fronts = {
        each.name
        for each in state.devices.values()
        if each.files and any(address in own for address, _, _ in each.files.backends)
    }
    return [
        each
        for each in state.symptoms
        if each.test and each.test.kind == "http" and each.type != "name_lookup_failed"
        if state.address_of(each.test) in own or each.peer in fronts or each.peer == server.name
    ]


class _Server(NamedTuple):
    device: Device
    symptoms: list[Symptom]
    dead: Citation | None
    """The sign that it does not serve."""


def _servers(state: NetworkState) -> Iterator[_Server]:
    for server in state.devices.values():
        if not state.network.serves(server, "web"):
            continue
        symptoms = fetches_from(state, server)
        failed = (each.test for each in symptoms if each.test and each.test.has_failed and each.test.port)
        port = next((test.port for test in failed if state.network.has(server.name, state.address_of(test))), None)
        if port and not _is_set_up_for(server, port):
            port = None
        is_expected = port or "web" in server.member.serves
        yield _Server(server, symptoms, not_serving(server, "web", port) if is_expected else None)


def _running(state: NetworkState) -> Iterator[tuple[Device, list[Symptom]]]:
    return ((server, symptoms) for server, symptoms, dead in _servers(state) if not dead)


def _is_set_up_for(device: Device, port: int) -> bool:
    return port == 80 or port in device.tcp_listeners or (device.files is not None and port in device.files.web_ports)


@check("web")
def dead_servers(state: NetworkState) -> Iterator[Result]:
    for server, symptoms, dead in _servers(state):
        if dead:
            resource = Resource(server.name)
            listening = server.files.web_ports.items() if server.files else ()
            elsewhere = {port: line for port, line in listening if port in server.tcp_listeners}
            is_moved = elsewhere and not any(each.state == "stopped" for each in server.processes.rows)
            reason, evidence = "listens_elsewhere" if is_moved else "not_serving", [*dict(listening).values(), dead]
            ports = listed(map(str, elsewhere))
            yield from state.condition("web_service_down", reason, resource, evidence, explains=symptoms, ports=ports)
    if not state.typed("connection_failed", "response_slow"):
        failing = {test.device for test in state.tests_of("http") if test.lost}
        passed = {test.device: test.source for test in state.tests_of("http") if test.device not in failing}
        yield from (state.normal(client, source) for client, source in passed.items())


@check("web")
def error_pages(state: NetworkState) -> Iterator[Result]:
    """It answers, with an error. A balancer is to blame only if no back end of its own has one."""
    for server, symptoms in _running(state):
        own = state.network.addresses(server)
        tests = (each.test for each in symptoms if each.test)
        errors = [test.source for test in tests if test.failure == "bad_status" and state.address_of(test) in own]
        backends = server.files.backends if server.files else []
        real = [
            address
            for address, port, _ in backends
            if any(_is_set_up_for(state.devices[end.device], port) for end in state.network.owners(address))
        ]
        from_it = [each for each in state.symptoms if each.device == server.name]
        if not errors or not server.is_fully_read or any(each.test and each.test.address in real for each in from_it):
            continue
        astray = [seen for address, _, seen in backends if address not in real]
        yield from state.condition(
            "service_down", "dead_back_ends" if astray else "http_errors", Resource(server.name),
            astray[:2] or errors[:1], explains=symptoms + from_it, basis="derived",
        )  # fmt: skip


def _half_open(server: Device) -> tuple[list[Socket], Basis]:
    """Empty unless they are a flood. Handshakes last a round trip, so a busy server has far more that are done."""
    waiting = [each for each in server.sockets if each.state == "half_open" and each.peer]
    if len(waiting) < _CROWD:
        return [], "observed"
    on_port = Counter(each.port for each in waiting)
    if any(0 < each.unsent <= on_port[each.port] for each in server.tcp_listeners.values()):
        return waiting, "observed"  # The backlog is full (RFC 4987).
    if len(waiting) > sum(each.state == "established" for each in server.sockets):
        return waiting, "derived"
    return [], "observed"


@check("web")
def syn_floods(state: NetworkState) -> Iterator[Result]:
    for server, symptoms in _running(state):
        waiting, basis = _half_open(server)
        if not waiting:
            continue
        [(source, _)] = Counter(each.peer for each in waiting).most_common(1)
        sender, sign = _sender(state, server, source)
        yield from state.condition(
            "tcp_syn_flood_attack", "known_sender" if sender else "unknown_sender", Resource(sender or server.name),
            [waiting[0].source, sign], explains=symptoms, basis=basis,
            server=server.name, source=source, count=len(waiting),
        )  # fmt: skip


def _sender(state: NetworkState, server: Device, source: IPv4Address | None) -> tuple[str | None, Citation | None]:
    """The source may be forged. A program that does so has been given both that address and the server's."""
    own = set(map(str, state.network.addresses(server)))
    for device in state.devices.values():
        for process in device.processes.rows:
            words = set(process.arguments.split())
            if device is not server and str(source) in words and own & words:
                return device.name, process.source
    return state.network.owner(source), None


def _crowd(state: NetworkState, server: Device) -> list[Socket]:
    """The connections of the client that holds most, if they are many."""
    ports = {each.port for each in server.sockets if each.state == "listening"} or {80, 443}
    balancers = {address for each in state.network.servers("balancer") for address in state.network.addresses(each)}
    served = [
        each
        for each in server.sockets
        if each.state == "established" and each.port in ports and each.peer and each.peer not in balancers
    ]
    source, count = next(iter(Counter(each.peer for each in served).most_common(1)), (None, 0))
    return [each for each in served if each.peer == source] if count >= _CROWD else []


def _is_one_user(state: NetworkState, name: str | None) -> bool:
    """A NAT gateway or a proxy speaks for many, and so may any address that is not known."""
    if not name or not state.network.is_endpoint(device := state.devices[name]):
        return False
    callers = {
        each.peer for each in device.sockets if each.state == "established" and each.port in device.tcp_listeners
    }
    return len(callers) < 2 and not any(rule.nat for rule in device.acl_rules)  # One caller may be ourselves.


@check("web")
def crowded_servers(state: NetworkState) -> Iterator[Result]:
    """Only a full accept queue shows that a server has no room. Many connections alone do not."""
    network = state.network
    for server, symptoms in _running(state):
        if not (held := _crowd(state, server)):
            continue
        client, own = network.owner(held[0].peer), network.address_of(server)
        bystanders = [each for each in network.endpoints if each is not server and each.name != client]
        if own and bystanders and (path := large_file(state, own.ip)):
            request = Download(WebSite(str(own.ip)), own.ip, path)
            yield need(bystanders[0].name, request, "why_download_while_crowded", "overload")
        full = [each.source for each in server.tcp_listeners.values() if 0 < each.unsent <= each.waiting]
        basis: Basis = "derived" if _is_one_user(state, client) else "suspected"
        busy = [each.source for each in server.processes.rows if (each.cpu or 0) > 10]
        yield from state.condition(
            "load_balancer_overload" if network.serves(server, "balancer") else "web_dos_attack", "held_connections",
            Resource(server.name), [*full[:1], held[0].source, held[1].source, *busy[:1]],
            explains=symptoms, basis="observed" if full else basis, count=len(held), client=client or held[0].peer,
        )  # fmt: skip


@check("web")
def slow_servers(state: NetworkState) -> Iterator[Result]:
    """Slow over loopback too, so that the network has no part in it, and with no load that would explain it."""
    here = IPv4Address("127.0.0.1")
    for server, symptoms in _running(state):
        if not server.large_files or not any(each.type == "response_slow" for each in symptoms):
            continue
        crowd = _crowd(state, server)
        is_crowded = crowd and _is_one_user(state, state.network.owner(crowd[0].peer))
        if is_crowded or busy_processes(server) or _half_open(server)[0]:
            continue
        request = Download(WebSite(str(here)), here, server.large_files[0])
        yield need(server.name, request, "why_download_locally", "a slow server", "a slow network")
        local = state.snapshot.result_of(server, request)
        if local and any(attempt.size for attempt in local.attempts) and speed_of(local) <= _SLOW_LOCALLY:
            limits = server.files.rate_limits if server.files else []
            yield from state.condition(
                "sender_application_delay", "slow_over_loopback", Resource(server.name), [*limits, local.source],
                explains=symptoms, basis="observed" if limits else "derived", speed=round(speed_of(local) / 1000),
            )  # fmt: skip
