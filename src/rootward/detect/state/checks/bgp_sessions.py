"""BGP sessions whose own state says why they are down, or exchange no routes."""

from collections.abc import Iterator

from rootward.detect.state.check import Result, check
from rootward.detect.state.peering import Peering, between, peerings
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.protocols import BgpState, NoRoutes


def _broken(state: NetworkState) -> Iterator[tuple[Peering, list[Symptom]]]:
    if not state.typed("bgp_session_down"):
        return
    for peering in peerings(state):
        far = peering.far.name if peering.far else peering.end.name
        if symptoms := between(state, "bgp", peering.device.name, far):
            yield peering, symptoms


@check("bgp")
def shut_down_sessions(state: NetworkState) -> Iterator[Result]:
    for peering in peerings(state):
        name, session = peering.device.name, peering.end.session
        if not session or session.state is not BgpState.SHUT_DOWN:
            continue
        kind, resource, evidence = "bgp_neighbor_shutdown", peering.resource, [session.source]
        if peering.far:
            symptoms = between(state, "bgp", name, peering.far.name)
            yield from state.condition(kind, "shut_down", resource, evidence, explains=symptoms)
        else:
            # A spare session to the outside is kept shut down too.
            symptoms = [each for each in state.symptoms if _lacks_route_at(each, name)]
            yield from state.condition(kind, "maybe_a_spare", resource, evidence, explains=symptoms, basis="suspected")
    if not state.typed("bgp_session_down"):
        for device in state.devices.values():
            if device.bgp.complete and all(each.is_up for each in device.sessions.values()):
                yield state.normal(device.name, device.bgp.complete)


def _lacks_route_at(symptom: Symptom, name: str) -> bool:
    if symptom.device == name and symptom.test and symptom.test.failure == "no_route":
        return True
    return any(drop.device == name for drop in symptom.path.met("no_route"))


@check("bgp")
def prefix_limits(state: NetworkState) -> Iterator[Result]:
    """The limit may be too low or the peer too generous. Only their owners can say which."""
    for peering, symptoms in _broken(state):
        far = peering.far
        if not (session := peering.end.session) or session.state is not BgpState.OVER_PREFIX_LIMIT:
            continue
        limit = peering.end.peer.family().max_prefixes
        kind, evidence = "bgp_max_prefix_exceeded", [session.source, limit.source if limit else None]
        yield from state.condition(kind, "limit_reached", peering.resource, evidence, explains=symptoms, is_joint=True)
        announced = len(far.config.bgp.family().networks) if far and far.config and far.config.bgp else 0
        if limit and announced > limit.value:
            yield from state.condition(
                kind,
                "too_many_announced",
                peering.far_resource,
                evidence,
                explains=symptoms,
                is_joint=True,
                announced=announced,
                limit=limit.value,
            )


@check("bgp")
def missing_policies(state: NetworkState) -> Iterator[Result]:
    for peering, symptoms in _broken(state):
        session = peering.end.session
        if session and session.no_routes is NoRoutes.NO_POLICY:
            # The policy of the other direction shows where the missing one belongs.
            own = (each for family in peering.end.peer.families.values() for each in (family.imports, family.exports))
            evidence = [*(policy.source for each in own for policy in each.policies[:1]), session.source]
            yield from state.condition(
                "bgp_session_policy_missing", "no_policy", peering.resource, evidence, explains=symptoms
            )
