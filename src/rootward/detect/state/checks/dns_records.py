"""Names that resolve to the wrong address, or to none."""

from collections.abc import Iterator

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.attachment import attachment_of, stated_addresses
from rootward.detect.state.checks.dns import server_of
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.addresses import Address
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Ping


@check("dns")
def missing_records(state: NetworkState) -> Iterator[Result]:
    for symptom in state.typed("name_lookup_failed"):
        test = symptom.test
        if test and test.failure == "no_such_name" and (server := server_of(state, test)) and server.is_fully_read:
            yield from state.condition(
                "dns_record_error",
                "record_missing",
                Resource(server.name),
                [
                    *(server.files.named_twice if server.files else ()),
                    test.source,
                    server.files.serves.get("dns") if server.files else None,
                ],
                explains=[symptom],
                basis="derived",
                name=test.target,
                client=symptom.device,
            )


@check("dns")
def hosts_files(state: NetworkState) -> Iterator[Result]:
    for client in state.network.endpoints:
        if not client.files:
            continue
        for name, (address, seen) in client.files.hosts.items():
            failing = [each for each in state.of(client.name) if each.test and each.test.target == name]
            by_dns = [test.answers[0] for test in state.tests_of("dns") if test.target == name and test.answers]
            if failing and address not in by_dns and name != client.name.lower():
                resource = Resource(client.name)
                yield from state.condition(
                    "host_incorrect_dns", "hosts_file", resource, [seen], explains=failing, name=name, address=address
                )


@check("dns")
def wrong_records(state: NetworkState) -> Iterator[Result]:
    for name, address in state.names.items():
        failing = [
            each for each in state.symptoms if each.test and each.test.kind != "dns" and each.test.target == name
        ]
        if not failing or not (record := _record_of(state, name)):
            continue
        server, seen = record
        if owner := state.network.owner(address):
            is_wrong = _is_no_web_server(state, state.devices[owner], name, failing)
        else:
            yield need(failing[0].device, Ping(address), "why_record_address", "dns_record_error", "an ACL")
            is_wrong = _is_unused(state, address) and not _was_lost(state, name, address)
        if is_wrong:
            yield from state.condition(
                "dns_record_error",
                "wrong_host" if owner else "unused_address",
                Resource(server.name),
                [seen or failing[0].evidence[0]],
                explains=failing,
                basis="derived",
                name=name,
                address=address,
                owner=owner,
            )


def _record_of(state: NetworkState, name: str) -> tuple[Device, Citation | None] | None:
    """The server that has it, and the line of its zone or the answer that shows it."""
    servers = state.network.servers("dns")
    for each in servers:
        if each.files and name in each.files.records:
            return each, each.files.records[name][1]
    lookups = (test for test in state.tests_of("dns") if test.answers and test.run_id != "own name")
    if answered := [test for test in lookups if test.target == name]:
        server = server_of(state, answered[-1])
        return (server, answered[-1].source) if server else None
    return (servers[0], None) if servers else None


def _is_named(device: Device, name: str) -> bool:
    return name.partition(".")[0] == device.name.lower()


def _is_no_web_server(state: NetworkState, device: Device, name: str, failing: list[Symptom]) -> bool:
    is_refused = any(each.test and each.test.kind == "http" and each.test.failure == "refused" for each in failing)
    is_known = device.member.role != "server" or (device.tcp_listeners.complete and device.files is not None)
    return bool(is_refused and is_known) and not state.network.serves(device, "web") and not _is_named(device, name)


def _is_unused(state: NetworkState, address: Address) -> bool:
    tried = [test for test in state.test_results if test.kind != "dns" and state.address_of(test) == address]
    if state.network.owners(address) or any(test.answered for test in tried):
        return False
    is_all_read = all(each.addresses.complete for each in state.devices.values())
    return is_all_read or any(test.failure == "no_neighbour" for test in tried)


def _was_lost(state: NetworkState, name: str, address: Address) -> bool:
    """Whether it may belong to a host that now has no address. Then the record is right, and the host is wrong."""
    for symptom in state.typed("address_missing"):
        device = state.devices[symptom.device]
        if state.network.addresses(device):
            continue
        host = attachment_of(state, device)
        is_on_its_lan = host and any(address in each.address.network for each in host.routers)
        if is_on_its_lan or _is_named(device, name) or address in stated_addresses(device):
            return True
    return False
