"""Name lookups that fail or are late."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rootward.detect.state.checks import dhcp
from rootward.detect.state.checks.services import listener, not_serving
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import AGAIN, SLOW_LOOKUP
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


def lookups(state: NetworkState) -> Iterator[Finding]:
    failures = [each for each in state.typed("name_lookup_failed") if each.test and each.test.failure != "no_such_name"]
    by_client: defaultdict[str, list[Symptom]] = defaultdict(list)
    for symptom in failures:
        if symptom.test and state.resolver_of(symptom.test) not in state.cluster_ips:
            by_client[symptom.device].append(symptom)
    for name, symptoms in by_client.items():
        if finding := _wrong_resolver(state, state.devices[name], symptoms):
            yield finding
    for server in state.network.servers("dns"):
        asking = [each for each in failures if each.test and server_of(state, each.test) is server]
        if sign := not_serving(server, "dns"):
            yield Finding(
                type="dns_service_down",
                devices=[server.name],
                summary=f"The DNS server on {server.name} is not running, or is stopped",
                evidence=[sign],
                explains=asking,
                confidence=0.95,
                fix=f"Read why in the log of {server.name}, and start it again.",
            )
        if finding := _unanswered(state, server, asking) or _refusing(state, server, asking) or _late(state, server):
            yield finding


def _wrong_resolver(state: NetworkState, client: Device, symptoms: list[Symptom]) -> Finding | None:
    network, resolver = state.network, next(iter(client.resolvers), None)
    owner = network.owner(resolver)
    working = Counter(each for test in state.test_results if resolves(test) and (each := state.resolver_of(test)))
    known = [address for server in network.servers("dns") for address in network.addresses(server)]
    right = next((each for each in [*working, *known] if each != resolver), None)
    asked_directly = {
        test.target for test in client.test_results if test.kind == "dns" and test.address == resolver and test.answers
    }
    passed_by = [
        test for each in symptoms if (test := each.test) and not test.address and test.target in asked_directly
    ]
    if resolver and passed_by:
        # One query may have been lost on its way, which says nothing of the client.
        request = Lookup(passed_by[0].target)
        again = state.test(client, request, "repeat a lookup that failed", "host_incorrect_dns", run_id=AGAIN)
        is_confirmed = not again.answers if again else len(passed_by) > 1
        if not is_confirmed:
            return None
        summary = f"{client.name} does not resolve names, though its server {resolver} answers when asked directly"
        fix = f"Check /etc/nsswitch.conf and /etc/resolv.conf on {client.name}."
        return Finding(
            type="host_incorrect_dns",
            devices=[client.name],
            summary=summary,
            evidence=symptoms[0].evidence,
            explains=symptoms,
            confidence=0.85,
            fix=fix,
        )
    if not resolver:
        if not (client.resolvers.complete and right):
            return None
        summary, evidence = f"{client.name} has no resolver", [each.evidence[0] for each in symptoms[:1]]
    elif not right or resolver in working or (owner and network.serves(state.devices[owner], "dns")):
        return None
    elif (
        not working
        and any(each is not client and resolver in each.resolvers for each in network.endpoints)
        and not network.is_leased(client)
    ):
        return None  # They all ask there, so it is the server that has gone.
    else:
        summary, evidence = (
            f"{client.name} asks {resolver}, which is no DNS server; others ask {right}",
            [client.resolvers[resolver].source],
        )
    finding = Finding(
        type="host_incorrect_dns",
        devices=[client.name],
        summary=summary,
        evidence=evidence,
        explains=symptoms,
        confidence=0.93 if working else 0.85,
        fix=f"Set the nameserver of {client.name} to {right}.",
    )
    return dhcp.blamed(state, client, finding, "dns-server", resolver) if resolver else finding


def _unanswered(state: NetworkState, server: Device, asking: list[Symptom]) -> Finding | None:
    """Pings reach it and no lookup is answered, and its filters were not seen."""
    clients = {each.device for each in asking if each.test and not each.test.is_unsure} or {
        each.device for each in asking
    }
    pinged = [
        test
        for test in state.tests_of("ping")
        if test.device in clients and state.target_of(test) == server.name and test.answered
    ]
    works = any(resolves(test) and test.device != server.name and not test.is_unsure for test in state.test_results)
    if not pinged or works or server.acls.complete or not_serving(server, "dns"):
        return None
    waits = [
        each
        for each in asking
        if each.test and (each.test.failure == "silence" or any(one.total > 2 for one in each.test.attempts))
    ]
    refusals = [
        each
        for each in asking
        if each.test
        and (
            each.test.failure == "refused" or (each.test.attempts and all(one.total < 1 for one in each.test.attempts))
        )
    ]
    found = listener(server, "udp", 53)
    if not waits and not refusals:
        return None
    is_filtered = bool(found) or len(waits) > len(refusals)
    return Finding(
        type="dns_port_blocked" if is_filtered else "dns_service_down",
        devices=[server.name],
        summary=f"{server.name} answers pings, but "
        + (
            "queries to it vanish, as under a filter"
            if is_filtered
            else "turns queries away at once, as a closed port does"
        ),
        evidence=[pinged[0].source, *([found.source] if found else [])],
        explains=asking,
        confidence=0.8 if len(clients) > 1 else 0.55,
        fix=f"Look for a rule on port 53 on {server.name}: nft list ruleset"
        if is_filtered
        else f"Start the DNS server on {server.name}.",
    )


def _late(state: NetworkState, server: Device) -> Finding | None:
    late = [
        each
        for each in state.typed("response_slow")
        if (test := each.test)
        and server_of(state, test) is server
        and (test.kind == "dns" or any(one.lookup * 1000 >= SLOW_LOOKUP for one in test.attempts))
    ]
    prompt = [
        test
        for test in state.test_results
        if resolves(test) and test.device != server.name and (test.times or test.attempts)
    ]
    slow_pings = [
        each
        for each in state.typed("path_slow")
        if server.name in each.parties and each.test and each.test.usual_time >= SLOW_LOOKUP
    ]
    if not (late or slow_pings) or len(late) < (len(prompt) - len(late)):
        return None
    if slow_pings and server.queues.complete and not any(queue.delay for queue in server.queues.rows):
        return None  # Everything is late, and the tests of its link will say where.
    delays = [queue.source for queue in server.queues.rows if queue.delay]
    return Finding(
        type="dns_lookup_latency",
        devices=[server.name],
        summary=f"The answers of {server.name} come late"
        + (f" to {listed(dict.fromkeys(each.device for each in late))}" if late else ""),
        evidence=delays or [each.evidence[0] for each in (late + slow_pings)[:2]],
        explains=late + slow_pings,
        confidence=0.92 if delays or len({each.device for each in late}) > 1 else 0.8,
        fix=f"Look at the load, the forwarders and the queues of {server.name}.",
    )


def _refusing(state: NetworkState, server: Device, asking: list[Symptom]) -> Finding | None:
    """It runs and can be reached, and still gives its clients no answer."""
    pingers = {test.device for test in state.tests_of("ping") if test.answered and state.target_of(test) == server.name}
    failing = [each for each in asking if not each.path.drops and server.name in each.path.arrivals]
    clients = sorted({each.device for each in failing})
    if not server.is_fully_read or len(clients) < 2 or not pingers & set(clients):
        return None
    said_no = any(each.test and each.test.failure in ("bad_status", "refused") for each in failing)
    return Finding(
        type="dns_service_down",
        devices=[server.name],
        summary=f"The DNS server on {server.name} runs, but {'refuses' if said_no else 'ignores'} {listed(clients)}",
        evidence=failing[0].evidence,
        explains=asking,
        confidence=0.8 if said_no else 0.68,
        fix=f"Check the zones and the access rules on {server.name}.",
    )
