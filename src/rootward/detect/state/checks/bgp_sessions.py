"""Compares the two ends of each BGP session that is down or carries nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.detect.state.peering import Peering, between, peerings
from rootward.network.device import Citation, Device
from rootward.network.inventory import LINUX
from rootward.util.redact import differ

_MUST_AGREE = (
    ("bgp_md5_password_mismatch", r"password (.*)", "password"),
    ("bgp_ttl_security_mismatch", r"(ttl-security) hops", "TTL security"),
    ("routing_misconfiguration", r"((?:local-as|port) \d+)", "local AS or port"),
)


def bgp_sessions(case: Case) -> Iterator[Finding]:
    every = list(peerings(case))
    for peering in every:
        far = peering.far.name if peering.far else peering.peer
        if symptoms := between(case, "bgp", peering.device.name, far):
            broken = _Broken(case, peering, far, symptoms)
            finding = broken.refused() or broken.one_sided() or broken.wrong_number(every) or broken.disagreement()
            yield from list(broken.over_limit()) or filter(None, [finding])
        elif not peering.far and (finding := _shut_to_outside(case, peering)):
            yield finding
    yield from _shunned(case)


def _shut_to_outside(case: Case, peering: Peering) -> Finding | None:
    """A spare session is kept shut down too. So this is a note, or a lead where the router lacks a route."""
    device, peer, _, _ = peering
    if not (session := device.sessions.get(peer)) or "Admin" not in session.state:
        return None
    return Finding(
        type="bgp_neighbor_shutdown",
        devices=[device.name],
        summary=f"{device.name} has shut down its BGP session with {peer}",
        evidence=[session.seen],
        explains=[
            each
            for each in case.symptoms
            if any(met.device == device.name for met in each.path.met("no_route"))
            or (each.device == device.name and each.trial and each.trial.failure == "no_route")
        ],
        confidence=0.56,
        fix=f"If the missing routes came from {peer}, enable that session on {device.name}.",
    )


def _expected_number(peering: Peering) -> tuple[int, Citation] | None:
    device, peer, _, _ = peering
    if device.config and (line := device.config.of_peer(peer, r"(?:interface )?remote-as (\d{1,10})")):
        return int(line()), line.seen
    session = device.sessions.get(peer)
    return (session.asn, session.seen) if session and session.asn else None


@dataclass
class _Broken:
    case: Case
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
        if not (session := device.sessions.get(peer)) or "PfxCt" not in session.state:
            return
        limit = device.config.of_peer(peer, r"maximum-prefix (\d{1,10})") if device.config else None
        kind, evidence = "bgp_max_prefix_exceeded", [session.seen, *([limit.seen] if limit else [])]
        fix = f"Withdraw the extra prefixes or raise the limit, then on {device.name}: clear bgp {peer}"
        yield self._blame(device, kind, f"closed its session with {self.far_name} for too many prefixes", evidence, fix)
        announced = len(list(far.config.bgp.all("network "))) if far and far.config else 0
        if far and limit and announced > int(limit()):
            yield self._blame(
                far, kind, f"announces {announced} prefixes; {device.name} takes {limit()}", evidence, fix
            )

    def refused(self) -> Finding | None:
        device, peer, _, _ = self.peering
        session = device.sessions.get(peer)
        if session and "Admin" in session.state:
            deed, fix = (
                f"has shut down its session with {self.far_name}",
                f"On {device.name}: no neighbor {peer} shutdown",
            )
            return self._blame(device, "bgp_neighbor_shutdown", deed, [session.seen], fix)
        if session and session.remark == "(Policy)":
            deed = f"has no policy for {self.far_name}, so it refuses every route (RFC 8212)"
            fix = f"Give neighbor {peer} a route map each way on {device.name}."
            return self._blame(device, "bgp_session_policy_missing", deed, [session.seen], fix)
        return None

    def one_sided(self) -> Finding | None:
        device, peer, far, own = self.peering
        if not (far and far.config):
            return None
        if not own and far.running_config and (session := device.sessions.get(peer)):
            deed = f"has no BGP neighbour for {device.name}, which keeps calling it"
            fix = f"Add the neighbour on {far.name}, or remove it on {device.name}."
            return self._blame(far, "routing_misconfiguration", deed, [session.seen], fix)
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
        if far.config and own and far.config.of_peer(own, "local-as"):
            return None
        expected, seen = found
        witnesses = (each for each in every if each.far is far and each is not self.peering)
        votes = Counter(said[0] for each in witnesses if (said := _expected_number(each)))
        others = [each.asn for each in self.case.devices.values() if each.asn and each is not far]

        def oddness(asn: int) -> tuple[int, int]:
            """A site numbers its routers in runs, so a number far from all others is the likelier slip."""
            return -votes[asn], min((abs(asn - other) for other in others), default=0)

        heading = far.config.bgp.lines[:1] if far.config else [each.seen for each in far.sessions.values()][:1]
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
        for kind, pattern, what in _MUST_AGREE:
            mine, theirs = device.config.of_peer(peer, pattern), far.config.of_peer(own, pattern)
            if mine and (not theirs or differ(mine(), theirs())):
                deed = f"has a {what} for {far.name} that {far.name} does not share"
                evidence = [mine.seen, *([theirs.seen] if theirs else [])]
                return self._blame(device, kind, deed, evidence, f"Set the same {what} at both ends, or at neither.")
        mine, theirs = device.config.of_peer(peer, "passive"), far.config.of_peer(own, "passive")
        if mine and theirs:
            deed = f"and {far.name} each wait for the other to call"
            return self._blame(
                device, "routing_misconfiguration", deed, [mine.seen, theirs.seen], "Make one end active."
            )
        return None


def _not_activated(device: Device, peer: str) -> Citation | None:
    if not (config := device.config):
        return None
    by_default = None if config.of_peer(peer, "activate") else config.bgp.find("no bgp default ipv4-unicast")
    line = config.bgp.find(f"no neighbor {re.escape(peer)} activate") or by_default
    return line.seen if line else None


def _shunned(case: Case) -> Iterator[Finding]:
    """A lead, where its filters were not seen: one router has lost all its sessions."""
    for device in case.network.routers:
        sessions = list(device.sessions.values())
        is_alone = "bgp" in device.whole and len(sessions) > 1 and not any(each.is_up for each in sessions)
        if is_alone and "filters" not in device.whole and device.platform == LINUX:
            yield Finding(
                type="bgp_acl_block",
                devices=[device.name],
                summary=f"Every BGP session of {device.name} is down, as if TCP port 179 were filtered there",
                evidence=[each.seen for each in sessions[:3]],
                explains=[each for each in case.typed("bgp_session_down") if device.name in each.parties],
                confidence=0.55,
                fix=f"Look for a rule on port 179 on {device.name}: nft list ruleset",
                spread=Spread.ROUTING,
            )
