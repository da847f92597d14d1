"""Name lookups that fail or are late."""

from collections import Counter
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.leases import missing_option, wrong_option
from rootward.detect.state.checks.services import listener, not_serving
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import AGAIN, SLOW_LOOKUP
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.requests import Lookup
from rootward.network.test_results import TestResult
from rootward.util.text import listed


def server_of(state: NetworkState, test: TestResult) -> Device | None:
    servers = state.network.servers("dns")
    if address := state.resolver_of(test):
        owner = test.device if address.is_loopback else state.network.owner(address)
        return state.devices[owner] if owner else None
    return servers[0] if len(servers) == 1 else None


def resolves(test: TestResult) -> bool:
    """Whether it shows that a lookup worked."""
    if test.kind == "dns":
        return bool(test.answers) or test.failure == "no_such_name"
    return test.kind == "http" and test.target[0].isalpha() and "." in test.target and test.failure != "not_resolved"


def _failures(state: NetworkState) -> dict[Symptom, TestResult]:
    """The lookups that got no answer. "No such name" is one."""
    failed = state.typed("name_lookup_failed")
    return {each: each.test for each in failed if each.test and each.test.failure != "no_such_name"}


def _failures_at(state: NetworkState, server: Device) -> dict[Symptom, TestResult]:
    return {each: test for each, test in _failures(state).items() if server_of(state, test) is server}


@check("dns")
def resolvers(state: NetworkState) -> Iterator[Result]:
    """Clients that do not ask the server that works."""
    failures = {
        each: test for each, test in _failures(state).items() if state.resolver_of(test) not in state.cluster_ips
    }
    for name in dict.fromkeys(each.device for each in failures):
        client, own = state.devices[name], [each for each in failures if each.device == name]
        resolver = next(iter(client.resolvers), None)
        direct = (test for test in client.test_results if test.kind == "dns" and test.address == resolver)
        known = {test.target for test in direct if test.answers}
        bypassing = [test for test in map(failures.__getitem__, own) if not test.address and test.target in known]
        if not (resolver and bypassing):
            yield from _wrong_resolver(state, client, resolver, own)
            continue
        # One query may have been lost on its way, which says nothing of the client.
        request = Lookup(bypassing[0].target)
        yield need(name, request, "why_repeat_lookup", "host_incorrect_dns", run_id=AGAIN)
        again = state.snapshot.result_of(client, request, AGAIN)
        is_confirmed = not again.answers if again else len(bypassing) > 1
        if is_confirmed:
            yield from state.condition(
                "host_incorrect_dns",
                "resolver_unused",
                Resource(name),
                own[0].evidence,
                explains=own,
                basis="derived",
                resolver=resolver,
            )


def _wrong_resolver(
    state: NetworkState, client: Device, resolver: IPv4Address | None, symptoms: list[Symptom]
) -> list[Finding]:
    network, owner = state.network, state.network.owner(resolver)
    working = Counter(each for test in state.test_results if resolves(test) and (each := state.resolver_of(test)))
    known = [address for server in network.servers("dns") for address in network.addresses(server)]
    right = next((each for each in [*working, *known] if each != resolver), None)
    if not resolver and (unset := missing_option(state, client, "dns-server", symptoms)):
        return unset
    if not right or resolver in working or (owner and network.serves(state.devices[owner], "dns")):
        return []
    if resolver:
        is_shared = any(each is not client and resolver in each.resolvers for each in network.endpoints)
        if is_shared and not working and not network.is_leased(client):
            return []  # They all ask there, so it is the server that has gone.
        evidence = [client.resolvers[resolver].source]
        if leased := wrong_option(state, client, "dns-server", resolver, evidence, symptoms):
            return leased
    elif client.resolvers.complete:
        evidence = [symptoms[0].evidence[0]]
    else:
        return []
    return state.condition(
        "host_incorrect_dns",
        "not_a_server" if resolver else "no_resolver",
        Resource(client.name),
        evidence,
        explains=symptoms,
        basis="observed" if working else "derived",
        resolver=resolver,
        right=right,
    )


@check("dns")
def dns_services(state: NetworkState) -> Iterator[Result]:
    """Servers that do not run, or do not answer."""
    if not state.typed("name_lookup_failed"):
        yield from (state.normal(test.device, test.source) for test in state.tests_of("dns") if test.answers)
    for server in state.network.servers("dns"):
        failures = _failures_at(state, server)
        if sign := not_serving(server, "dns"):
            yield from state.condition(
                "dns_service_down", "server_stopped", Resource(server.name), [sign], explains=failures
            )
        else:
            yield from _unanswered(state, server, failures) or _refusing(state, server, failures)


def _pings_to(state: NetworkState, server: Device, clients: set[str]) -> list[TestResult]:
    answered = (test for test in state.tests_of("ping") if test.answered and test.device in clients)
    return [test for test in answered if state.target_of(test) == server.name]


def _unanswered(state: NetworkState, server: Device, failures: dict[Symptom, TestResult]) -> list[Finding]:
    """Pings reach it and no lookup is answered, and its ACLs were not seen. An ACL drops, and a closed port refuses."""
    clients = {each.device for each in failures}
    pinged = _pings_to(state, server, clients)
    works = any(resolves(test) and test.device != server.name for test in state.test_results)
    if not pinged or works or server.acls.complete:
        return []
    timeouts = sum(map(_timed_out, failures.values()))
    refusals = sum(map(_was_refused, failures.values()))
    if not timeouts and not refusals:
        return []
    socket = listener(server, "udp", 53)
    is_dropped = socket or timeouts > refusals
    return state.condition(
        "acl_deny" if is_dropped else "dns_service_down",
        "by_tests_dns" if is_dropped else "port_closed",
        Resource(server.name),
        [pinged[0].source, socket.source if socket else None],
        explains=failures,
        basis="derived" if len(clients) > 1 else "suspected",
    )


def _timed_out(test: TestResult) -> bool:
    return test.failure == "silence" or any(attempt.total > 2 for attempt in test.attempts)


def _was_refused(test: TestResult) -> bool:
    return test.failure == "refused" or (bool(test.attempts) and all(attempt.total < 1 for attempt in test.attempts))


def _refusing(state: NetworkState, server: Device, failures: dict[Symptom, TestResult]) -> list[Finding]:
    """It runs and can be reached, and still gives its clients no answer."""
    asking = (each for each in failures if state.devices[each.device].resolvers or failures[each].address)
    arriving = [each for each in asking if not each.path.drops and server.name in each.path.arrivals]
    clients = {each.device for each in arriving}
    if not server.is_fully_read or len(clients) < 2 or not _pings_to(state, server, clients):
        return []
    said_no = any(failures[each].failure in ("bad_status", "refused") for each in arriving)
    return state.condition(
        "dns_service_down",
        "refuses_clients" if said_no else "ignores_clients",
        Resource(server.name),
        arriving[0].evidence,
        explains=failures,
        basis="derived",
        clients=listed(sorted(clients)),
    )


@check("dns")
def late_answers(state: NetworkState) -> Iterator[Result]:
    timed = [test for test in state.test_results if resolves(test) and (test.times or test.attempts)]
    for server in state.network.servers("dns"):
        late = [each for each in state.typed("response_slow") if each.test and _waits_for(state, each.test, server)]
        slow_pings = [
            each
            for each in state.typed("path_slow")
            if server.name in each.parties and each.test and each.test.usual_time >= SLOW_LOOKUP
        ]
        if not (late or slow_pings) or 2 * len(late) < sum(test.device != server.name for test in timed):
            continue
        delays = [queue.source for queue in server.queues.rows if queue.delay]
        if slow_pings and server.queues.complete and not delays:
            continue  # Everything is late, and the tests of its link will say where.
        yield from state.condition(
            "dns_lookup_latency",
            "late_answers",
            Resource(server.name),
            delays or [each.evidence[0] for each in (late + slow_pings)[:2]],
            explains=late + slow_pings,
            basis="observed" if delays or len({each.device for each in late}) > 1 else "derived",
        )


def _waits_for(state: NetworkState, test: TestResult, server: Device) -> bool:
    is_the_lookup = test.kind == "dns" or any(attempt.lookup * 1000 >= SLOW_LOOKUP for attempt in test.attempts)
    return is_the_lookup and server_of(state, test) is server
