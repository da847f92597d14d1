"""Sessions and adjacencies that no longer form, and two ends that no longer agree."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from rootward.dataplane.adjacencies.bgp import BgpEnd, BgpPairing
from rootward.dataplane.adjacencies.compare import Mismatch, Pairing
from rootward.dataplane.adjacencies.igp import IgpPairing, memberships
from rootward.dataplane.adjacencies.pairings import IGPS
from rootward.dataplane.lans import Port
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model, once_for_each_model
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.unformed import MOST_SESSION_LOOKUPS, SUFFERS
from rootward.model.resource import Resource
from rootward.network.addresses import IP_FAMILIES
from rootward.network.config.igp import IgpName
from rootward.network.topology import Endpoint

_COUNTED = (*SESSION_DOWN, "ipsec", "tunnel", "fhrp", "mlag")
"""For any other kind, that a pair of ends is gone is the loss of a port."""
_AGREED = ("remote_as", "own_as", "password", "tcp_port", "ttl_security")
_LARGEST_TRANSIT = 8
"""Addresses."""


class _Key(NamedTuple):
    """Sessions are counted for each two routers, so that one that is renumbered at both ends is not lost."""

    kind: str
    nodes: frozenset[tuple[str, str]]
    family: str


def _keys(pairing: Pairing) -> list[_Key]:
    nodes = frozenset((each.device.name, each.vrf) for each in (pairing.a, pairing.b))
    if isinstance(pairing, BgpPairing):
        return [_Key("bgp", nodes, family) for family in sorted(pairing.a.families & pairing.b.families)]
    return [_Key(pairing.kind, nodes, pairing.family if isinstance(pairing, IgpPairing) else "")]


@once_for_each_model
def _by_key(model: Model) -> dict[_Key, list[Pairing]]:
    found: dict[_Key, list[Pairing]] = {}
    shared = set(model.tracer.pairings.shared_identities)
    for pairing in (each for each in model.tracer.pairings.all if each.kind in _COUNTED and each not in shared):
        for key in _keys(pairing):
            found.setdefault(key, []).append(pairing)
    return found


def _works(pairing: Pairing, model: Model) -> bool:
    tracer = model.tracer
    if not pairing.carries_routes:
        return False
    if isinstance(pairing, BgpPairing):
        families = set(IP_FAMILIES) & pairing.a.families
        sessions = tracer.forwarding.routing.settled_sessions(families)
        return sessions.is_up(pairing) or (not families and sessions.comes_up(pairing))
    if isinstance(pairing, IgpPairing):
        return all(pairing.members) and tracer.pairings.is_joined(*pairing.ports)
    ports = (tracer.lans.port(each.device.name, each.port) for each in (pairing.a, pairing.b))
    return not any(port and tracer.lans.down(port) for port in ports)


def _working(key: _Key, model: Model) -> list[Pairing]:
    return [each for each in _by_key(model).get(key, ()) if _works(each, model)]


def _ends(pairing: Pairing) -> frozenset[Hashable]:
    return frozenset((each.device.name, each.port or each.address) for each in (pairing.a, pairing.b))


def _compared(both: Comparison) -> list[_Key]:
    """Each address of an overlay session costs a run of the protocols, so in a large network only the nearest count.

    What breaks any other must take away the route to its loopback, which is a loss of its own.
    """
    keys = list(_by_key(both.before) | _by_key(both.now))
    overlay = [each for each in keys if each.kind == "bgp" and each.family not in IP_FAMILIES]
    if len(overlay) <= (most := MOST_SESSION_LOOKUPS // len(both.now.devices)):
        return keys
    near = [each for each in overlay if any(name in both.devices for name, _ in each.nodes)]
    return [each for each in keys if each.kind != "bgp" or each.family in IP_FAMILIES] + near[:most]


def has_other_adjacencies(both: Comparison) -> bool:
    return any(len(_working(key, both.before)) != len(_working(key, both.now)) for key in _compared(both))


def lost_adjacencies(both: Comparison) -> Iterator[Loss]:
    reported: set[frozenset[Hashable]] = set()
    for key in _compared(both):
        old, new = _working(key, both.before), _working(key, both.now)
        still = set(map(_ends, new))
        for pairing in [each for each in old if _ends(each) not in still][: max(len(old) - len(new), 0)]:
            if (identity := _ends(pairing) | {key.kind}) not in reported:
                reported.add(identity)
                is_up = any(_ends(each) == _ends(pairing) for each in _others(key, both.now))
                shows_in = partial(_is_lost, key, len(old), _ends(pairing))
                reason, params = "family_lost" if is_up else "no_longer_forms", {"family": key.family}
                near = pairing.a if pairing.a.device.name in both.devices else pairing.b
                params["own_address"] = str(near.address)
                yield Loss("adjacency", SUFFERS[key.kind], reason, _resource(pairing, both), shows_in, params)
    yield from _new_mismatches(both)


def _new_mismatches(both: Comparison) -> Iterator[Loss]:
    known = _mismatches(both.before)
    for identity, (pairing, mismatch) in _mismatches(both.now).items():
        is_counted = mismatch.effect in ("down", "unused") and identity[0] in _COUNTED
        is_shared = pairing in both.now.tracer.pairings.shared_identities
        if identity not in known and (is_shared or not is_counted):
            params = {"setting": mismatch.requirement.setting.replace("_", " ")}
            shows_in = partial(_disagrees, identity)
            resource, is_sure = _resource(pairing, both), mismatch.effect != "none"
            yield Loss("adjacency", "link_settings_mismatch", "no_longer_agree", resource, shows_in, params, is_sure)


def _others(key: _Key, model: Model) -> list[Pairing]:
    """The sessions of the same two routers that are up in some address family."""
    keys = (each for each in _by_key(model) if each[:2] == key[:2]) if key.kind == "bgp" else ()
    return [each for other in keys for each in _working(other, model)]


def _is_lost(key: _Key, number: int, ends: frozenset[Hashable], model: Model) -> bool:
    working = _working(key, model)
    return len(working) < number and ends not in map(_ends, working)


def _resource(pairing: Pairing, both: Comparison) -> Resource:
    near, far = (pairing.a, pairing.b) if pairing.a.device.name in both.devices else (pairing.b, pairing.a)
    link = near.link if isinstance(near, BgpEnd) else None
    port, far_port = near.port or (link.name if link else None), far.port
    if isinstance(far, BgpEnd) and far.link:
        far_port = far.link.name
    address = near.name if isinstance(near, BgpEnd) else str(far.address or "") or None
    return Resource(near.device.name, port, far.device.name, address, far_port=far_port)


_Identity = tuple[str, frozenset[Hashable], str]


@once_for_each_model
def _mismatches(model: Model) -> dict[_Identity, tuple[Pairing, Mismatch]]:
    pairings = model.tracer.pairings.all
    return {
        (each.kind, _ends(each), one.requirement.setting): (each, one) for each in pairings for one in each.mismatches
    }


def _disagrees(identity: _Identity, model: Model) -> bool:
    return identity in _mismatches(model)


def lost_outside(both: Comparison) -> Iterator[Loss]:
    """A peer that is not in the files is taken to have worked before, and not to have changed since."""
    for end in (each for each in both.before.tracer.pairings.bgp.outside if each.device.name in both.devices):
        shows_in = partial(_no_longer_fits, end)
        if _may_be_up(end, both.before) and shows_in(both.now):
            resource = Resource(end.device.name, end.link.name if end.link else None, address=end.name)
            yield Loss("adjacency", "bgp_session_down", "outside_peer", resource, shows_in)
    for name in both.devices:
        for port in both.before.tracer.lans.ports[name]:
            for protocol in (each for each in IGPS if may_have_a_neighbour(port, each, both.before)):
                shows_in = partial(_is_silent, port.end, protocol)
                if shows_in(both.now):
                    resource = Resource(name, port.name)
                    yield Loss(
                        "adjacency", SESSION_DOWN[protocol], "unseen_neighbour", resource, shows_in, is_sure=False
                    )


def _may_be_up(end: BgpEnd, model: Model) -> bool:
    is_cut_off = end.value("lacks_multihop") or (end.link and model.tracer.lans.down(end.link))
    return bool(end.peer.source and end.families) and not (end.value("is_shut_down") or is_cut_off)


def _no_longer_fits(old: BgpEnd, model: Model) -> bool:
    sessions = model.tracer.pairings.bgp
    ends = (*sessions.outside, *(end for each in sessions.pairings for end in (each.a, each.b)))
    new = next((each for each in ends if (each.node, each.name) == (old.node, old.name)), None)
    if not (new and _may_be_up(new, model) and old.families <= new.families):
        return True
    is_outside = new in sessions.outside
    return is_outside and (old.address != new.address or any(old.value(each) != new.value(each) for each in _AGREED))


def may_have_a_neighbour(port: Port, protocol: IgpName, model: Model) -> bool:
    """One that is not in the files: on a link between routers, or anywhere if none of the router's is known."""
    if port.is_loopback or _is_silent(port.end, protocol, model) or model.tracer.lans.neighbours(port):
        return False
    if port.borrowed or any(each.num_addresses <= _LARGEST_TRANSIT for each in port.subnets):
        return True
    return not any(port.device in (each.a.device, each.b.device) for each in model.tracer.pairings.igp(protocol))


def _is_silent(end: Endpoint, protocol: IgpName, model: Model) -> bool:
    port = model.tracer.lans.port(*end)
    members = [each for family in IP_FAMILIES for each in memberships(port, protocol, family)] if port else []
    return not port or bool(model.tracer.lans.down(port)) or all(each.passive for each in members)
