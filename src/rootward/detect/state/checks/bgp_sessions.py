"""Compares the two ends of each BGP session that is down or carries nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import Peering, between, peerings
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.citation import Citation, Cited
from rootward.network.config import BgpPeer
from rootward.network.device import Device
from rootward.network.protocols import BgpState, NoRoutes
from rootward.util.redact import differ

_MUST_AGREE: tuple[tuple[str, Callable[[BgpPeer], Cited[str] | Cited[int] | None], str], ...] = (
    ("bgp_md5_password_mismatch", lambda peer: peer.password, "password"),
    # Each end may allow another number of hops.
    (
        "bgp_ttl_security_mismatch",
        lambda peer: peer.ttl_security and Cited("on", peer.ttl_security.source),
        "TTL security",
    ),
    ("routing_misconfiguration", lambda peer: peer.local_as, "local AS"),
    ("routing_misconfiguration", lambda peer: peer.tcp_port, "TCP port"),
)


def _configured(device: Device | None, peer: str | None) -> BgpPeer:
    """With no settings, if its configuration was not seen or lacks the peer."""
    known = device.config.peers.get(peer or "") if device and device.config else None
    return known or BgpPeer(peer or "")


def bgp_sessions(state: NetworkState) -> Iterator[Finding]:
    every = list(peerings(state))
    for peering in every:
        far = peering.far.name if peering.far else peering.peer
        if symptoms := between(state, "bgp", peering.device.name, far):
            broken = _Broken(state, peering, far, symptoms)
            finding = broken.refused() or broken.one_sided() or broken.wrong_number(every) or broken.disagreement()
            yield from list(broken.over_limit()) or filter(None, [finding])
        elif not peering.far and (finding := _shut_to_outside(state, peering)):
            yield finding


def _shut_to_outside(state: NetworkState, peering: Peering) -> Finding | None:
    """A spare session is kept shut down too. So this is a note, or a lead where the router lacks a route."""
    device, peer, _, _ = peering
    if not (session := device.sessions.get(peer)) or session.state is not BgpState.SHUT_DOWN:
        return None
    return Finding(
        type="bgp_neighbor_shutdown",
        devices=[device.name],
        summary=f"{device.name} has shut down its BGP session with {peer}",
        evidence=[session.source],
        explains=[
            each
            for each in state.symptoms
            if any(met.device == device.name for met in each.path.met("no_route"))
            or (each.device == device.name and each.test and each.test.failure == "no_route")
        ],
        confidence=0.56,
        fix=f"If the missing routes came from {peer}, enable that session on {device.name}.",
    )


def _expected_number(peering: Peering) -> Cited[int] | None:
    device, peer, _, _ = peering
    if configured := _configured(device, peer).remote_as:
        return configured
    session = device.sessions.get(peer)
    return Cited(session.asn, session.source) if session and session.asn else None


@dataclass
class _Broken:
    state: NetworkState
    peering: Peering
    far_name: str
    symptoms: list[Symptom]

    def _blame(self, device: Device, kind: str, deed: str, evidence: list[Citation], fix: str) -> Finding:
        return Finding(
            type=kind,
            devices=[device.name],
            summary=f"{device.name} {deed}",
            evidence=evidence,
            explains=self.symptoms,
            confidence=0.95,
            fix=fix,
            spread=Spread.ROUTING,
            is_joint=kind == "bgp_max_prefix_exceeded",
        )

    def over_limit(self) -> Iterator[Finding]:
        """The limit may be too low or the peer too generous. Only their owners can say which."""
        device, peer, far, _ = self.peering
        if not (session := device.sessions.get(peer)) or session.state is not BgpState.OVER_PREFIX_LIMIT:
            return
        limit = _configured(device, peer).family().max_prefixes
        kind, evidence = "bgp_max_prefix_exceeded", [session.source, *([limit.source] if limit else [])]
        fix = f"Withdraw the extra prefixes or raise the limit, then on {device.name}: clear bgp {peer}"
        yield self._blame(device, kind, f"closed its session with {self.far_name} for too many prefixes", evidence, fix)
        announced = len(far.config.bgp.family().networks) if far and far.config and far.config.bgp else 0
        if far and limit and announced > limit.value:
            yield self._blame(
                far, kind, f"announces {announced} prefixes; {device.name} takes {limit.value}", evidence, fix
            )

    def refused(self) -> Finding | None:
        device, peer, _, _ = self.peering
        session = device.sessions.get(peer)
        if session and session.state is BgpState.SHUT_DOWN:
            deed, fix = (
                f"has shut down its session with {self.far_name}",
                f"On {device.name}: no neighbor {peer} shutdown",
            )
            return self._blame(device, "bgp_neighbor_shutdown", deed, [session.source], fix)
        if session and session.no_routes is NoRoutes.NO_POLICY:
            deed = f"has no policy for {self.far_name}, so it refuses every route (RFC 8212)"
            fix = f"Give neighbor {peer} a route map each way on {device.name}."
            return self._blame(device, "bgp_session_policy_missing", deed, [session.source], fix)
        return None

    def one_sided(self) -> Finding | None:
        device, peer, far, own = self.peering
        if not (far and far.config):
            return None
        if not own and far.running_config and (session := device.sessions.get(peer)):
            deed = f"has no BGP neighbour for {device.name}, which keeps calling it"
            fix = f"Add the neighbour on {far.name}, or remove it on {device.name}."
            return self._blame(far, "routing_misconfiguration", deed, [session.source], fix)
        if own and (refusal := _not_activated(device, peer)) and not _not_activated(far, own):
            fix = f"On {device.name}, under address-family ipv4 unicast: neighbor {peer} activate"
            return self._blame(
                device, "bgp_address_family_not_activated", f"has not activated IPv4 for {far.name}", [refusal], fix
            )
        return None

    def wrong_number(self, every: list[Peering]) -> Finding | None:
        device, peer, far, own = self.peering
        if not (far and far.asn and (found := _expected_number(self.peering))) or found[0] == far.asn:
            return None
        if _configured(far, own).local_as:
            return None
        expected, seen = found
        witnesses = (each for each in every if each.far is far and each is not self.peering)
        votes = Counter(said[0] for each in witnesses if (said := _expected_number(each)))
        others = [each.asn for each in self.state.devices.values() if each.asn and each is not far]

        def oddness(asn: int) -> tuple[int, int]:
            """A site numbers its routers in runs, so a number far from all others is the likelier slip."""
            return -votes[asn], min((abs(asn - other) for other in others), default=0)

        process = far.config.bgp if far.config else None
        heading = [process.source] if process else [each.source for each in far.sessions.values()][:1]
        if oddness(far.asn) > oddness(expected):
            deed = f"runs as AS {far.asn}, but its neighbours expect AS {expected}"
            return self._blame(
                far, "bgp_asn_misconfig", deed, [*heading, seen], f"Run BGP as AS {expected} on {far.name}."
            )
        deed = f"expects {far.name} to be AS {expected}, but it is AS {far.asn}"
        fix = f"On {device.name}: neighbor {peer} remote-as {far.asn}"
        return self._blame(device, "bgp_asn_misconfig", deed, [seen, *heading], fix)

    def disagreement(self) -> Finding | None:
        device, peer, far, own = self.peering
        if not (device.config and far and far.config and own):
            return None
        near_end, far_end = _configured(device, peer), _configured(far, own)
        for kind, read, what in _MUST_AGREE:
            mine, theirs = read(near_end), read(far_end)
            if mine and (not theirs or differ(str(mine.value), str(theirs.value))):
                deed = f"has a {what} for {far.name} that {far.name} does not share"
                evidence = [mine.source, *([theirs.source] if theirs else [])]
                return self._blame(device, kind, deed, evidence, f"Set the same {what} at both ends, or at neither.")
        if near_end.passive and far_end.passive:
            deed = f"and {far.name} each wait for the other to call"
            return self._blame(
                device, "routing_misconfiguration", deed, [near_end.passive, far_end.passive], "Make one end active."
            )
        return None


def _not_activated(device: Device, peer: str) -> Citation | None:
    if own := _configured(device, peer).family().is_activated:
        return None if own.value else own.source
    return device.config.bgp.no_default_ipv4 if device.config and device.config.bgp else None
