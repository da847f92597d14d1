"""What BGP needs in order to advertise and accept routes."""

from collections.abc import Iterator
from typing import Any

from rootward.dataplane.filtering import inbound_denial
from rootward.dataplane.flow import Flow
from rootward.dataplane.routing.sessions import BGP_PORT
from rootward.dataplane.tracer import Tracer
from rootward.detect.state.prerequisites.filters import zone_refusal
from rootward.detect.state.prerequisites.routing import MOST_NETWORKS, ROUTING, absence_of
from rootward.detect.state.prerequisites.unmet import Prerequisite, Unmet
from rootward.network.addresses import (
    DEFAULT_VRF,
    IP_FAMILIES,
)
from rootward.network.device import Device
from rootward.network.routes import PROTOCOL_NAMES

_NOT_ADVERTISED = "bgp_missing_route_advertisement"


def announcements(tracer: Tracer, device: Device) -> Iterator[Unmet]:
    config, behavior = device.settings, device.settings.behavior
    for vrf, process in config.bgp_by_vrf.items():
        checks = process.checks_networks.value if process.checks_networks else behavior.bgp_checks_networks
        for family in IP_FAMILIES:
            for network in process.family(family).networks[:MOST_NETWORKS] if checks and device.is_network_os else ():
                if absence := absence_of(tracer, device, vrf, network.prefix):
                    yield Unmet(
                        _NOT_ADVERTISED,
                        "network_without_route",
                        [network.source, absence],
                        "if_shown",
                        params={"prefix": network.prefix},
                    )
            tables = device.vrf(vrf, family)
            chosen = {each.prefix for each in tables.bgp_paths if each.is_best is not False}
            for path in (
                tables.bgp_paths if not (behavior.bgp_advertises_inactive or process.advertises_inactive) else ()
            ):
                if path.prefix not in chosen and (rival := tables.fib.get(path.prefix)) and rival.origin != "bgp":
                    params = {"prefix": path.prefix, "protocol": PROTOCOL_NAMES.get(rival.origin, rival.origin)}
                    yield Unmet(
                        _NOT_ADVERTISED, "inactive_route", [path.source, rival.source], "if_shown", params=params
                    )
        needs_policy = process.requires_policy.value if process.requires_policy else behavior.bgp_requires_policy
        for peer in process.peers.values() if needs_policy and process.is_whole and not device.sessions else ():
            own = [each for each in peer.families.values() if each.is_activated and each.is_activated.value] or [
                peer.family()
            ]
            if (
                peer.remote_as
                and peer.remote_as.value != process.asn
                and not peer.shutdown
                and not any(each.imports or each.exports for each in own)
            ):
                yield Unmet(
                    "bgp_session_policy_missing",
                    "peer_without_policy",
                    [peer.remote_as.source],
                    "if_shown",
                    params={"detail": peer.name},
                )
        if behavior.evpn_needs_enabling and vrf == DEFAULT_VRF and process.is_whole and not process.advertises_vnis:
            if process.vnis or (
                any(each.kind == "vxlan" for each in device.interfaces.values()) and process.speaks_evpn
            ):
                yield Unmet("overlay_misconfiguration", "evpn_not_enabled", [process.source], "always")


def bgp_filters(tracer: Tracer, device: Device) -> Iterator[Unmet]:
    """For a peer that is not in the files. A router that calls its peer needs no answer to the peer's own call."""
    for end in (each for each in tracer.pairings.bgp.outside if each.device is device and each.is_up is False):
        if not (end.link and end.address and end.far_address and device.is_network_os):
            continue
        call = Flow(end.address, "tcp", BGP_PORT, end.far_address)
        values: dict[str, Any] = {"port": end.link.name, "causes": ("bgp_session_down",)}
        if line := zone_refusal(end.link, "bgp"):
            yield Unmet("acl_deny", "host_inbound", [line], "if_harmful", params={"protocol": "BGP"}, **values)
        elif end.peer.passive and (rule := inbound_denial(end.link, call)):
            yield Unmet("acl_deny", "own_bgp", [rule.source], "if_harmful", params={"detail": end.name}, **values)


def as_loops(tracer: Tracer, device: Device) -> Iterator[Unmet]:
    """It receives nothing, and its neighbour's routes have its own AS in their path (RFC 4271, 9.1.2)."""
    process = device.settings.bgp
    for session in (each for each in device.bgp.values() if each.is_up and each.received == 0):
        if not (process and (peer := process.peers.get(session.peer))) or peer.family().allowas_in:
            continue
        senders = (each for each in tracer.lans.network.devices.values() if each.asn == session.asn != device.asn)
        paths = (path for each in senders for path in each.vrf().bgp_paths if device.asn in path.path)
        if path := next((each for each in paths if each.prefix not in process.family().prefixes), None):
            params = {"prefix": path.prefix, "detail": device.asn}
            yield Unmet(ROUTING, "own_as_in_path", [path.source, session.source], "if_shown", params=params)


def route_targets(tracer: Tracer, device: Device) -> Iterator[Unmet]:
    """Two routers with a VRF of one name. Spokes import alike and not from each other, so they are left alone."""
    for name, ours in device.settings.vrfs.items():
        imports = {each.value for each in ours.import_targets}
        others = (
            [
                (each, each.settings.vrfs[name])
                for each in tracer.lans.network.devices.values()
                if each is not device and name in each.settings.vrfs
            ]
            if imports
            else []
        )
        exported = {each.value for _, theirs in others for each in theirs.export_targets}
        if not exported or "auto" in imports | exported or not imports.isdisjoint(exported):
            continue
        if differing := [
            each
            for each in others
            if {one.value for one in each[1].import_targets} != imports and each[1].export_targets
        ]:
            far, theirs = differing[0]
            evidence = [ours.import_targets[0].source, theirs.export_targets[0].source]
            params = {"detail": name, "far": far.name, "ours": min(imports), "theirs": theirs.export_targets[0].value}
            yield Unmet("vrf_route_target_mismatch", "imports_nothing", evidence, "if_shown", params=params)


def exports(tracer: Tracer, device: Device) -> Iterator[Unmet]:
    """Where a policy, and no network statement, is what brings a router's own routes into BGP."""
    config = device.settings
    for name, listing in device.unadvertised.items() if config.behavior.bgp_exports_from_table else ():
        if (peer := config.peers.get(name)) and not any(each.exports for each in peer.families.values()):
            yield Unmet(_NOT_ADVERTISED, "no_export_policy", [peer.source, listing], "always", params={"detail": name})


PREREQUISITES: tuple[Prerequisite, ...] = (announcements, bgp_filters, as_loops, route_targets, exports)
