"""Every setting on which two ends disagree. Of the two, the one that is unlike the rest of the network is blamed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rootward.dataplane.adjacencies.bgp import FAMILIES, BgpEnd, BgpPairing
from rootward.dataplane.adjacencies.compare import End, Mismatch, Pairing, same_secret
from rootward.dataplane.adjacencies.requirements import BGP
from rootward.dataplane.adjacencies.tunnels import RouteTargets
from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.as_numbers import as_number_mismatch
from rootward.detect.state.checks.ospf_routes import runs_ospf_nowhere
from rootward.detect.state.lost_routes import stopped_by
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.unformed import lines_of, symptoms_of
from rootward.model.findings import Finding, ProvenEdge
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.protocols import BgpState, NoRoutes
from rootward.util.text import listed, number_ranges

_ON_A_PORT = ("link", "trunk", "lag", "lag_members", "mlag_ports", "fhrp", "tunnel")
_TOLD_BY_ITS_STATE = (BgpState.SHUT_DOWN, BgpState.OVER_PREFIX_LIMIT)


@check("igp")
def igp_settings(state: NetworkState) -> Iterator[Result]:
    yield from _mismatches(state, "ospf", "isis", "eigrp", "rip", "ospf_domain", "isis_domain")
    if not state.typed(SESSION_DOWN["ospf"], SESSION_DOWN["isis"], SESSION_DOWN["eigrp"]):
        for device in state.devices.values():
            if table := device.ospf.complete or device.isis.complete or device.vrf().eigrp.complete:
                yield state.normal(device.name, table)


@check("bgp")
def bgp_settings(state: NetworkState) -> Iterator[Result]:
    yield from _mismatches(state, "bgp")
    # With only one end in the files, what that end alone gets wrong explains a session that is seen to be down.
    for end in state.tracer.pairings.bgp.outside:
        alone = BgpPairing("bgp", end, BgpEnd(end.device, None), BGP)
        for mismatch in alone.mismatches if end.is_up is False else ():
            yield from _finding(state, alone, mismatch, Counter())


@check("ports")
def port_settings(state: NetworkState) -> Iterator[Result]:
    yield from _mismatches(state, "link", "trunk", "lag", "lag_members", "mlag", "mlag_ports", "fhrp")


@check("overlays")
def tunnel_settings(state: NetworkState) -> Iterator[Result]:
    yield from _mismatches(state, "tunnel", "ipsec", "vxlan")


def _mismatches(state: NetworkState, *kinds: str) -> Iterator[Finding]:
    pairings = [each for each in state.tracer.pairings.all if each.kind in kinds]
    wrong = [(pairing, each) for pairing in pairings for each in pairing.mismatches]
    settings = {(pairing.kind, each.requirement.setting) for pairing, each in wrong}
    usual: Counter[tuple[str, str, Any]] = Counter()
    for kind, setting in settings:
        values = {
            (end.device, end.port if kind in _ON_A_PORT else None, end.value(setting))
            for each in pairings
            if each.kind == kind
            for end in (each.a, each.b)
            if setting in end.settings
        }
        usual.update((kind, setting, value) for _, _, value in values)
    for pairing, mismatch in wrong:
        yield from _finding(state, pairing, mismatch, usual)
    for pairing in pairings:
        down = symptoms_of(state, pairing) if stopped_by(state, pairing) else []
        yield from (
            ProvenEdge(cause.anomaly, each.anomaly)
            for cause in down[:1]
            for each in stopped_by(state, pairing)
            if each is not cause
        )


def _finding(
    state: NetworkState, pairing: Pairing, mismatch: Mismatch, usual: Counter[tuple[str, str, Any]]
) -> list[Finding]:
    requirement = mismatch.requirement
    if _is_told_otherwise(pairing, mismatch):
        return []
    harm = _harm(state, pairing, mismatch)
    if pairing.is_seen_up and mismatch.effect == "down":
        return []  # What was seen refutes it.
    if requirement.setting == "remote_as":
        assert isinstance(mismatch.end, BgpEnd) and isinstance(mismatch.other, BgpEnd)
        return as_number_mismatch(state, mismatch.end, mismatch.other, harm)
    mismatch, is_tie = _oriented(pairing, mismatch, usual)
    odd, other = mismatch.end, mismatch.other
    far = other.device.name if other.device is not odd.device else None
    address = odd.name if isinstance(odd, BgpEnd) else str(other.address or "")
    resource = Resource(
        odd.device.name,
        odd.port if pairing.kind in _ON_A_PORT or requirement.type == "mtu_mismatch" else None,
        far,
        address or None,
    )
    params: dict[str, Any] = {
        "port": odd.port or "its link",
        "far_port": other.port,
        "ours": _in_words(mismatch, mismatch.ours.value),
        "theirs": _in_words(mismatch, mismatch.theirs.value if mismatch.theirs else None),
        "vni": odd.value("segment"),
        "protocol": pairing.kind.upper(),
        "reference": requirement.reference,
    }
    blamed = [odd.device.name, *([far] if is_tie and far else [])]
    # A setting that is left at its default has no line, so the interface that lacks it is cited.
    ours, *theirs = lines_of(mismatch)
    evidence = [ours or odd.device.settings.interface(odd.port).source, *theirs]
    if requirement.setting == "route_targets":
        evidence += _targets(odd)
    if mismatch.effect == "degraded":
        return state.fault(
            requirement.type, requirement.reason, resource, evidence, explains=harm, blamed=blamed, **params
        )
    return state.condition(
        requirement.type, requirement.reason, resource, evidence, explains=harm, blamed=blamed, **params
    )


def _targets(end: End) -> list[Citation]:
    """Those of the segment, and those set for a VNI which the leaf does not have, and which may be it mistyped."""
    config, vtep = end.device.settings, end.device.settings.switching.vtep
    own = {each.vni for each in end.device.interfaces.values()} | {
        each.value for each in (vtep.vlan_vnis.values() if vtep else ())
    }
    cited = (each for vni, each in config.vnis.items() if vni not in own or vni == end.value("segment"))
    return [target.source for each in cited for target in (*each.import_targets[:2], *each.export_targets[:2])]


def _is_told_otherwise(pairing: Pairing, mismatch: Mismatch) -> bool:
    """By a check that says more: of a session's own state, a dead daemon, or a process that runs on no interface."""
    ends, setting = (pairing.a, pairing.b), mismatch.requirement.setting
    if isinstance(pairing, BgpPairing):
        sessions = [each.session for each in (pairing.a, pairing.b) if each.session]
        return any(each.state in _TOLD_BY_ITS_STATE or each.no_routes is NoRoutes.NO_POLICY for each in sessions)
    if setting == "is_off":
        return bool(mismatch.end.device.absent_daemons) or runs_ospf_nowhere(mismatch.end.device)
    return setting.endswith("mtu") and all(
        (port := end.device.interfaces.get(end.port or "")) and port.mtu and not port.is_only_configured for end in ends
    )


def _harm(state: NetworkState, pairing: Pairing, mismatch: Mismatch) -> list[Symptom]:
    requirement = mismatch.requirement
    own = symptoms_of(state, pairing)
    if mismatch.effect == "none":
        if not (isinstance(pairing, BgpPairing) and requirement.setting in FAMILIES):
            return []
        rows = (end.device.vrf(end.vrf, requirement.setting).bgp.get(end.name) for end in (pairing.a, pairing.b))
        is_refused = pairing.shares_no_family or any(each and each.no_routes for each in rows)
        return [*(own if is_refused else ()), *stopped_by(state, pairing, "family_off")]
    dropped = [each for each in state.symptoms if any(drop.pairing is pairing for drop in each.path.drops)]
    if pairing.kind.endswith("_domain"):
        return [each for each in state.symptoms if not each.path.drops or each.path.met("no_route", "loop")]
    if mismatch.effect == "degraded":
        ends = {(end.device.name, end.port) for end in (pairing.a, pairing.b)}
        crossing = (
            each
            for each in state.symptoms
            if any(ends >= set(cable) for cable in each.path.cables)
            or any((drop.device, drop.port) in ends for drop in each.path.drops)
        )
        dropped += crossing
    return [*own, *dropped, *([] if own else stopped_by(state, pairing))]


def _oriented(pairing: Pairing, mismatch: Mismatch, usual: Counter[tuple[str, str, Any]]) -> tuple[Mismatch, bool]:
    """With the likelier end to be wrong first, and whether nothing tells the two apart."""
    requirement = mismatch.requirement
    setting = "mtu" if requirement.against == "mtu" else requirement.setting
    if not mismatch.is_mutual or (requirement.against and setting != "mtu"):
        return mismatch, False

    def standing(end: End) -> tuple[object, ...]:
        own = end.settings[setting]
        if requirement.type == "bgp_address_family_not_activated":
            return (bool(own.value),)
        if setting in ("router_id", "system_id"):
            # By custom, a system id is the digits of the router's loopback, three for each octet.
            addresses = [each.ip for port in end.device.interfaces.values() for each in port.addresses]
            digits = {"".join(f"{octet:03}" for octet in each.packed) for each in addresses}
            return (own.value in map(str, addresses) or own.value.replace(".", "") in digits,)
        return (
            usual[pairing.kind, requirement.setting, own.value],
            own.is_default,
            sum(each.is_up for each in end.device.adjacencies),
        )

    odd, other = sorted((mismatch.end, mismatch.other), key=standing)
    if setting != requirement.setting:
        mismatch = mismatch._replace(requirement=requirement._replace(setting=setting, against=None))
    return mismatch._replace(end=odd, other=other), standing(odd) == standing(other)


def _in_words(mismatch: Mismatch, value: Any) -> str:
    if mismatch.requirement.rule is same_secret:
        return "a key" if value else "none"
    if value is None or isinstance(value, bool):
        return "on" if value else "none"
    if isinstance(value, RouteTargets):
        imports, exports = (listed(sorted(each for each in own if each[0] != "*")) or "automatic" for own in value)
        return f"import {imports}, export {exports}"
    if not isinstance(value, frozenset):
        return str(value)
    if all(isinstance(each, int) for each in value):
        return number_ranges(value)
    joiner = " to " if mismatch.requirement.setting == "selectors" else "/"
    return listed(
        sorted(joiner.join(map(str, filter(None, each))) if isinstance(each, tuple) else str(each) for each in value)
    )
