"""Every symptom detector and every check. Their order does not matter."""

from rootward.detect.state import peering, symptoms
from rootward.detect.state.check import Check, SymptomDetector, checks_in
from rootward.detect.state.checks import (
    acls,
    addressing,
    bgp_routes,
    bgp_sessions,
    cabling,
    conflicts,
    connections,
    devices,
    dhcp,
    differential_tests,
    dns,
    dns_records,
    forwarding,
    gateways,
    hijacks,
    igp,
    kubernetes,
    link_quality,
    links,
    null_routes,
    openflow,
    ospf_routes,
    ospf_state,
    overlays,
    p4,
    port_errors,
    processors,
    queues,
    servers,
    transit,
    wireguard,
)

_MODULES = (
    peering,
    symptoms,
    acls,
    addressing,
    bgp_routes,
    bgp_sessions,
    cabling,
    conflicts,
    connections,
    devices,
    dhcp,
    differential_tests,
    dns,
    dns_records,
    forwarding,
    gateways,
    hijacks,
    igp,
    kubernetes,
    link_quality,
    links,
    null_routes,
    openflow,
    ospf_routes,
    ospf_state,
    overlays,
    p4,
    port_errors,
    processors,
    queues,
    servers,
    transit,
    wireguard,
)

SYMPTOM_DETECTORS: tuple[SymptomDetector, ...] = tuple(
    each for module in _MODULES for each in getattr(module, "SYMPTOM_DETECTORS", ())
)
CHECKS = checks_in(*_MODULES)

# TEMPORARY: those not yet converted. One that is renamed, removed or made a Check drops out by itself.
_OLD_SYMPTOMS = "kubernetes.notice_cluster openflow.notice_control_plane dhcp.notice_relaying peering.notice_sessions symptoms.notice_symptoms"
_OLD = "devices.dead_devices links.link_states links.mtus cabling.stray_ports link_quality.link_quality port_errors.damaged_frames conflicts.address_conflicts conflicts.mac_conflicts addressing.addresses cabling.router_addresses forwarding.fixed_neighbours dhcp.leases dhcp.relays dhcp.reservations devices.dead_daemons bgp_sessions.bgp_sessions bgp_routes.announcements hijacks.hijacks hijacks.more_specifics igp.adjacencies igp.advertisements ospf_state.unlike_hellos ospf_state.stuck_exchanges forwarding.forwarding overlays.segments overlays.lone_leaves overlays.tunnels openflow.controllers openflow.flows openflow.missing_flows p4.pipelines dns.lookups dns_records.records connections.translation connections.balancing queues.queues queues.voice queues.receive_windows servers.web_servers transit.transit processors.processors kubernetes.services differential_tests.differential_tests"


def _old(names):  # type: ignore[no-untyped-def]
    found = (getattr(globals()[name.split(".")[0]], name.split(".")[1], None) for name in names.split())
    return tuple(each for each in found if each and not isinstance(each, Check) and each not in SYMPTOM_DETECTORS)


SYMPTOM_DETECTORS += _old(_OLD_SYMPTOMS)
CHECKS += tuple(Check("old", each) for each in _old(_OLD))
