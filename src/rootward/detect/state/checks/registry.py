"""Every check, from the wire upwards, with what it rules out when it finds nothing."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rootward.detect.state.case import Case
from rootward.detect.state.checks import (
    addressing,
    bgp_routes,
    bgp_sessions,
    conflicts,
    connections,
    devices,
    dhcp,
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
from rootward.detect.state.checks import cabling as wiring
from rootward.detect.state.checks import differential_tests as contrasts
from rootward.detect.state.findings import Finding
from rootward.network.device import Citation, Device, Table
from rootward.platforms.probes.traffic import SOAK_PACKETS

Seen = Callable[[Device], Iterable[Citation | None]]


class Subject(NamedTuple):
    name: str
    checks: tuple[Callable[[Case], Iterator[Finding]], ...]
    seen: Seen
    """The output from which it can be said that nothing of the kind is wrong on a device."""
    unless: tuple[str, ...] = ()
    """The symptoms that keep it from being called ruled out."""


def _tables(*names: Table) -> Seen:
    return lambda device: map(device.whole.get, names)


def _tested(kind: str) -> Seen:
    def passed(device: Device) -> list[Citation]:
        trials = [trial for trial in device.trials if trial.kind == kind and trial.failure != "no_such_name"]
        return [] if any(trial.lost for trial in trials) else [trial.seen for trial in trials]

    return passed


SUBJECTS = (
    Subject("Dead devices", (devices.dead_devices,), lambda device: device.whole.values()),
    Subject("Ports and MTUs", (links.link_states, links.mtus, wiring.stray_ports), _tables("ports")),
    Subject(
        "Loss and delay on links",
        (link_quality.link_quality, port_errors.damaged_frames),
        lambda device: [each.seen for each in device.trials if each.sent >= SOAK_PACKETS],
    ),
    Subject(
        "Addresses and gateways",
        (
            conflicts.address_conflicts,
            conflicts.mac_conflicts,
            addressing.addresses,
            wiring.router_addresses,
            forwarding.fixed_neighbours,
        ),
        _tables("addresses"),
    ),
    Subject("DHCP", (dhcp.leases, dhcp.relays, dhcp.reservations), _tables("scopes")),
    Subject("Routing daemons", (devices.dead_daemons,), _tables("rib")),
    Subject(
        "BGP",
        (bgp_sessions.bgp_sessions, bgp_routes.announcements, hijacks.hijacks, hijacks.more_specifics),
        _tables("bgp"),
        ("bgp_session_down",),
    ),
    Subject(
        "OSPF and IS-IS",
        (igp.adjacencies, igp.advertisements, ospf_state.unlike_hellos, ospf_state.stuck_exchanges),
        _tables("ospf", "isis"),
        ("ospf_neighbor_down", "isis_adjacency_down"),
    ),
    Subject("Routes", (forwarding.forwarding, discards.discards), _tables("fib", "rib")),
    Subject("Filters", (filters.filters, filters.path_mtu_discovery), _tables("filters")),
    Subject(
        "VXLAN and WireGuard",
        (overlays.segments, overlays.lone_leaves, overlays.tunnels),
        lambda device: [*(t.seen for t in device.tunnels.values()), *(p.seen for p in device.ports.values() if p.vni)],
    ),
    Subject(
        "OpenFlow",
        (openflow.controllers, openflow.flows, openflow.missing_flows),
        lambda device: [device.switch.flows_seen] if device.switch else [],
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
        lambda device: [rule.seen for chain in device.chains if chain.translates for rule in chain.rules],
    ),
    Subject(
        "Queues and TCP windows",
        (queues.queues, queues.voice, queues.receive_windows),
        lambda device: [queue.seen for queue in device.queues],
    ),
    Subject(
        "Web servers and transfers",
        (servers.web_servers, transit.transit),
        _tested("http"),
        ("connection_failed", "response_slow"),
    ),
    Subject("Processors", (processors.processors,), _tables("processes")),
    Subject(
        "Kubernetes",
        (kubernetes.services,),
        lambda device: [item.seen for item in device.cluster.items] if device.cluster else [],
    ),
    Subject("Tests that differ", (contrasts.contrasts,), lambda device: []),
)
