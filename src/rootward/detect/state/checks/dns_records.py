"""Names that resolve to the wrong address, or to none."""

from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.checks.dns import server_of
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.requests import Ping


def records(state: NetworkState) -> Iterator[Finding]:
    network = state.network
    for symptom in state.typed("name_lookup_failed"):
        test = symptom.test
        if test and test.failure == "no_such_name" and (server := server_of(state, test)) and server.is_fully_read:
            summary, fix = (
                f"{server.name} has no record for {test.target}, which {symptom.device} uses",
                f"Add the record on {server.name}.",
            )
            yield Finding(
                type="dns_record_error",
                devices=[server.name],
                summary=summary,
                evidence=[test.source],
                explains=[symptom],
                confidence=0.87,
                fix=fix,
                spread=Spread.NOTHING,
            )
    for client in network.endpoints:
        if client.files:
            for name, (address, seen) in client.files.hosts.items():
                failing = [each for each in state.of(client.name) if each.test and each.test.target == name]
                elsewhere = [test.answers[0] for test in state.tests_of("dns") if test.target == name and test.answers]
                if failing and address not in elsewhere and name != client.name.lower():
                    summary, fix = (
                        f"/etc/hosts on {client.name} sends {name} to {address}",
                        f"Remove the line from /etc/hosts on {client.name}.",
                    )
                    yield Finding(
                        type="host_incorrect_dns",
                        devices=[client.name],
                        summary=summary,
                        evidence=[seen],
                        explains=failing,
                        confidence=0.92,
                        fix=fix,
                    )
    answered = {test.target: test for test in state.tests_of("dns") if test.answers and test.run_id != "own name"}
    for name, address in state.names.items():
        test = answered.get(name)
        servers = [each for each in network.servers("dns") if each.files and name in each.files.records]
        server = next(iter(servers), None) or (
            server_of(state, test) if test else next(iter(network.servers("dns")), None)
        )
        failing = [
            each for each in state.symptoms if each.test and each.test.kind != "dns" and each.test.target == name
        ]
        if server and failing and (reason := _why_wrong(state, name, address, failing)):
            evidence = (
                [server.files.records[name][1]]
                if server.files and servers
                else [test.source if test else failing[0].evidence[0]]
            )
            summary = f"{server.name} gives {address} for {name}, {reason}"
            fix = f"Correct the record of {name} on {server.name}."
            yield Finding(
                type="dns_record_error",
                devices=[server.name],
                summary=summary,
                evidence=evidence,
                explains=failing,
                confidence=0.86,
                fix=fix,
                spread=Spread.NOTHING,
            )


def _why_wrong(state: NetworkState, name: str, address: IPv4Address, failing: list[Symptom]) -> str | None:
    network = state.network
    tried = [test for test in state.test_results if test.kind != "dns" and state.address_of(test) == address]
    if owner := network.owner(address):
        device = state.devices[owner]
        is_turned_away = any(
            each.test and each.test.kind == "http" and each.test.failure == "refused" for each in failing
        )
        is_no_server = device.member.role != "server" or (device.tcp_listeners.complete and device.files is not None)
        is_wrong = (
            is_turned_away
            and is_no_server
            and not network.serves(device, "web")
            and not name.startswith(f"{owner.lower()}.")
        )
        return f"which is {owner}, and no web server" if is_wrong else None
    why = f"see whether anything is at the address of {name}"
    state.ask(state.devices[failing[0].device], Ping(address), why, "dns_record_error", "a filter")
    is_known = all(each.addresses.complete for each in state.devices.values()) or any(
        test.failure == "no_neighbour" for test in tried
    )
    return (
        "and no device has that address"
        if is_known and not network.owners(address) and not any(test.answered for test in tried)
        else None
    )
