"""Compares the two ends of each BGP session that is down or carries nothing."""

from collections import Counter
from collections.abc import Iterator

from rootward.live.case import Case
from rootward.live.facts import Device, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.peering import Peering, between, peerings
from rootward.model import resource


def bgp_sessions(case: Case) -> Iterator[Finding]:
    every = list(peerings(case))
    for peering in every:
        device, peer, far, _ = peering
        symptoms = between(case, "bgp", device.name, far.name if far else peer)
        if not symptoms:
            continue
        session = device.sessions.get(peer)
        if session and "PfxCt" in session.state:
            yield from _over_limit(peering, session.seen, symptoms)
        elif found := _own_fault(peering) or _wrong_number(case, peering, every) or _disagreement(peering):
            kind, culprit, summary, evidence, fix = found
            yield Finding(
                type=kind,
                devices=[culprit.name],
                summary=summary,
                evidence=evidence,
                explains=symptoms,
                confidence=0.95,
                fix=fix,
                spread=Spread.ROUTING,
            )
    yield from _shunned(case, every)


Named = tuple[str, Device, str, list[Quote], str]


def _over_limit(peering: Peering, seen: Quote, symptoms: list[Symptom]) -> Iterator[Finding]:
    """The limit may be too low or the peer too generous; only their owners can say which."""
    device, peer, far, _ = peering
    limit = device.config.of_peer(peer, r"maximum-prefix (\d+)") if device.config else None
    announced = len(list(far.config.bgp.all("network "))) if far and far.config else 0
    is_flood = far is not None and announced > max(int(limit()[:9]) if limit else 0, 50)
    for blamed in (device, far) if is_flood and far else (device,):
        yield Finding(
            type="bgp_max_prefix_exceeded",
            devices=[blamed.name],
            resource=resource.node(blamed.name),
            summary=f"{device.name} closed its session with {far.name if far else peer}, which sent more than {limit() if limit else 'its limit of'} prefixes"
            if blamed is device
            else f"{blamed.name} announces {announced} prefixes, which is more than {device.name} accepts",
            evidence=[seen, *([limit.seen] if limit else [])],
            explains=symptoms,
            confidence=0.96,
            fix=f"Withdraw the extra prefixes or raise the limit, then on {device.name}: clear bgp {peer}",
            spread=Spread.ROUTING,
            is_joint=True,
        )


def _own_fault(peering: Peering) -> Named | None:
    device, peer, far, own = peering
    name, config, session = device.name, device.config, device.sessions.get(peer)
    other = far.name if far else peer
    if session and "Admin" in session.state:
        return (
            "bgp_neighbor_shutdown",
            device,
            f"{name} has shut down its session with {other}",
            [session.seen],
            f"On {name}: no neighbor {peer} shutdown",
        )
    if session and session.remark == "(Policy)":
        summary = f"{name} has no policy for {other}, so it refuses every route (RFC 8212)"
        return (
            "bgp_session_policy_missing",
            device,
            summary,
            [session.seen],
            f"Give neighbor {peer} a route map each way on {name}.",
        )
    if config:
        is_opt_in = config.bgp.find("no bgp default ipv4-unicast")
        refusal = (config.of_peer(peer, "activate") is None and is_opt_in) or config.bgp.find(
            f"no neighbor {peer} activate"
        )
        is_wanted = (
            far
            and far.config
            and own
            and (far.config.of_peer(own, "activate") or not far.config.bgp.find("no bgp default ipv4"))
        )
        if refusal and is_wanted:
            summary = f"{name} has not activated IPv4 for {other}"
            return (
                "bgp_address_family_not_activated",
                device,
                summary,
                [refusal.seen],
                f"On {name}, under address-family ipv4 unicast: neighbor {peer} activate",
            )
    if far and far.config and far.running_config and not own and session:
        summary = f"{far.name} has no BGP neighbour for {name}, which keeps calling it"
        return (
            "routing_misconfiguration",
            far,
            summary,
            [session.seen],
            f"Add the neighbour on {far.name}, or remove it on {name}.",
        )
    return None


def _expected(peering: Peering) -> tuple[int, Quote] | None:
    device, peer, _, _ = peering
    if device.config and (line := device.config.of_peer(peer, r"(?:interface )?remote-as (\d{1,10})")):
        return int(line()), line.seen
    session = device.sessions.get(peer)
    return (session.asn, session.seen) if session and session.asn else None


def _wrong_number(case: Case, peering: Peering, every: list[Peering]) -> Named | None:
    device, peer, far, _ = peering
    expected = _expected(peering)
    if not (far and far.asn and expected) or expected[0] == far.asn:
        return None
    if far.config and peering.own and far.config.of_peer(peering.own, "local-as"):
        return None
    votes = Counter(said[0] for each in every if each.far is far and each is not peering and (said := _expected(each)))
    others = [each.asn for each in case.devices.values() if each.asn and each is not far]

    def oddness(asn: int) -> tuple[int, int]:
        """A site numbers its routers in runs, so a number far from all others is the likelier slip."""
        return -votes[asn], min((abs(asn - other) for other in others), default=0)

    heading = far.config.bgp.lines[:1] if far.config else [each.seen for each in far.sessions.values()][:1]
    if oddness(far.asn) > oddness(expected[0]):
        summary = f"{far.name} runs as AS {far.asn}, but its neighbours expect AS {expected[0]}"
        return "bgp_asn_misconfig", far, summary, [*heading, expected[1]], f"Run BGP as AS {expected[0]} on {far.name}."
    summary = f"{device.name} expects {far.name} to be AS {expected[0]}, but it is AS {far.asn}"
    return (
        "bgp_asn_misconfig",
        device,
        summary,
        [expected[1], *heading],
        f"On {device.name}: neighbor {peer} remote-as {far.asn}",
    )


def _disagreement(peering: Peering) -> Named | None:
    device, peer, far, own = peering
    if not (device.config and far and far.config and own):
        return None
    for kind, pattern, what in (
        ("bgp_md5_password_mismatch", r"password (.*)", "password"),
        ("bgp_ttl_security_mismatch", r"(ttl-security) hops", "TTL security"),
        ("routing_misconfiguration", r"((?:local-as|port) \d+)", "setting"),
    ):
        mine, theirs = device.config.of_peer(peer, pattern), far.config.of_peer(own, pattern)
        if mine and (not theirs or mine() != theirs()):
            summary = f"{device.name} has a {what} for {far.name} that {far.name} does not share"
            return (
                kind,
                device,
                summary,
                [mine.seen, *([theirs.seen] if theirs else [])],
                f"Set the same {what} at both ends, or at neither.",
            )
    mine, theirs = device.config.of_peer(peer, "passive"), far.config.of_peer(own, "passive")
    if mine and theirs:
        return (
            "routing_misconfiguration",
            device,
            f"{device.name} and {far.name} each wait for the other to call",
            [mine.seen, theirs.seen],
            "Make one end active.",
        )
    return None


def _shunned(case: Case, every: list[Peering]) -> Iterator[Finding]:
    """With no filter or AS number seen: one router has lost all its sessions, though its links work."""
    for device in case.network.routers:
        own = [each for each in every if each.device is device and each.peer in device.sessions]
        if (
            "bgp" not in device.whole
            or len(own) < 2
            or any(device.sessions[each.peer].is_up for each in own)
            or "filters" in device.whole
        ):
            continue
        symptoms = [each for each in case.typed("bgp_session_down") if device.name in each.parties]
        yield Finding(
            type="bgp_acl_block",
            devices=[device.name],
            summary=f"Every BGP session of {device.name} is down, as if TCP port 179 were filtered there",
            evidence=[device.sessions[each.peer].seen for each in own[:3]],
            explains=symptoms,
            confidence=0.55,
            fix=f"Look for a rule on port 179 on {device.name}: nft list ruleset",
            spread=Spread.ROUTING,
        )
