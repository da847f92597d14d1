"""Every check, from the wire upwards, with what it rules out when it finds nothing."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rootward.detect.state.case import Case
from rootward.detect.state.checks import (
    addressing,
    bgp_routes,
    bgp_sessions,
    cabling,
    conflicts,
    connections,
    devices,
    dhcp,
    differential_tests,
    discards,
    dns,
    dns_records,
    filters,
    forwarding,
    hijacks,
    igp,
    kubernetes,
    link_quality,
    links,
    openflow,
    ospf_state,
    overlays,
    p4,
    port_errors,
    processors,
    queues,
    servers,
    transit,
)
from rootward.detect.state.findings import Finding
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import LOSS_TEST_PACKETS

Seen = Callable[[Device], Iterable[Citation | None]]


class Subject(NamedTuple):
    name: str
    checks: tuple[Callable[[Case], Iterator[Finding]], ...]
    evidence: Seen
    """The output from which it can be said that nothing of the kind is wrong on a device."""
    unless: tuple[str, ...] = ()
    """The symptoms that keep it from being called ruled out."""


def _tested(kind: str) -> Seen:
    def passed(device: Device) -> list[Citation]:
        test_results = [test for test in device.test_results if test.kind == kind and test.failure != "no_such_name"]
        return [] if any(test.lost for test in test_results) else [test.source for test in test_results]

    return passed


SUBJECTS = (
    Subject("Dead devices", (devices.dead_devices,), lambda device: device.complete_tables),
    Subject(
        "Ports and MTUs",
        (links.link_states, links.mtus, cabling.stray_ports),
        lambda device: [device.interfaces.complete],
    ),
    Subject(
        "Loss and delay on links",
        (link_quality.link_quality, port_errors.damaged_frames),
        lambda device: [each.source for each in device.test_results if each.sent >= LOSS_TEST_PACKETS],
    ),
    Subject(
        "Addresses and gateways",
        (
            conflicts.address_conflicts,
            conflicts.mac_conflicts,
            addressing.addresses,
            cabling.router_addresses,
            forwarding.fixed_neighbours,
        ),
        lambda device: [device.addresses.complete],
    ),
    Subject("DHCP", (dhcp.leases, dhcp.relays, dhcp.reservations), lambda device: [device.dhcp_scopes.complete]),
    Subject("Routing daemons", (devices.dead_daemons,), lambda device: [device.rib.complete]),
    Subject(
        "BGP",
        (bgp_sessions.bgp_sessions, bgp_routes.announcements, hijacks.hijacks, hijacks.more_specifics),
        lambda device: [device.bgp.complete],
        ("bgp_session_down",),
    ),
    Subject(
        "OSPF and IS-IS",
        (igp.adjacencies, igp.advertisements, ospf_state.unlike_hellos, ospf_state.stuck_exchanges),
        lambda device: [device.ospf.complete, device.isis.complete],
        ("ospf_neighbor_down", "isis_adjacency_down"),
    ),
    Subject(
        "Routes", (forwarding.forwarding, discards.discards), lambda device: [device.fib.complete, device.rib.complete]
    ),
    Subject("Filters", (filters.filters, filters.path_mtu_discovery), lambda device: [device.acls.complete]),
    Subject(
        "VXLAN and WireGuard",
        (overlays.segments, overlays.lone_leaves, overlays.tunnels),
        lambda device: [
            *(t.source for t in device.tunnels.values()),
            *(p.source for p in device.interfaces.values() if p.vni),
        ],
    ),
    Subject(
        "OpenFlow",
        (openflow.controllers, openflow.flows, openflow.missing_flows),
        lambda device: [device.switch.flows.complete] if device.switch else [],
    ),
    Subject(
        "P4",
        (p4.pipelines,),
        lambda device: [seen for _, seen in device.pipeline.headers.values()] if device.pipeline else [],
    ),
    Subject("DNS", (dns.lookups, dns_records.records), _tested("dns"), ("name_lookup_failed",)),
    Subject(
        "NAT and connection limits",
        (connections.translation, connections.balancing),
        lambda device: [rule.source for acl in device.acls.values() if acl.is_nat for rule in acl.rules],
    ),
    Subject(
        "Queues and TCP windows",
        (queues.queues, queues.voice, queues.receive_windows),
        lambda device: [queue.source for queue in device.queues.rows],
    ),
    Subject(
        "Web servers and transfers",
        (servers.web_servers, transit.transit),
        _tested("http"),
        ("connection_failed", "response_slow"),
    ),
    Subject("Processors", (processors.processors,), lambda device: [device.processes.complete]),
    Subject(
        "Kubernetes",
        (kubernetes.services,),
        lambda device: [item.source for item in device.cluster.items] if device.cluster else [],
    ),
    Subject("Tests that differ", (differential_tests.differential_tests,), lambda device: []),
)
