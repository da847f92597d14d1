"""Prefixes that a router no longer reaches, that a peer no longer hears, or that have one way fewer."""

from collections.abc import Iterable, Iterator
from functools import partial
from ipaddress import ip_address
from itertools import islice

from rootward.dataplane.flow import Flow
from rootward.dataplane.forwarding import can_derive
from rootward.dataplane.lans import Node
from rootward.dataplane.policy import Attributes, by_prefix
from rootward.dataplane.routing.bgp_speakers import Session
from rootward.dataplane.routing.derivation import Routing
from rootward.detect.changes.adjacencies import has_other_adjacencies
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model, once_for_each_model
from rootward.model.resource import Resource
from rootward.network.addresses import IP_FAMILIES, Address, Prefix, as_ip, covers, family_of, is_host_prefix
from rootward.network.config.flat import Path
from rootward.network.config.policy import PrefixListEntry
from rootward.network.routes import DYNAMIC
from rootward.util.text import counted, listed_in_order

MOST_LOOKUPS = 400_000
"""Prefixes times routers and BGP peers, in each of the two models."""
_LOOKUPS_FOR_LOSSES = 30_000
"""Once so many are spent on prefixes that are lost, the verdict is known. Each is tried again in other models."""
_TRACED = 6
"""Routers for one prefix, of those that have another route to it than before."""
_PARTS = 3
SOMEWHERE = {4: ip_address("100.0.0.1"), 6: ip_address("2001:4:112::1")}
"""Public addresses, which stand for all that only a default route leads to. Nothing is sent to them."""
_NOT_OF_ROUTING = frozenset("hostname nat firewall dhcp_pools dhcp_disabled control_plane_acls".split())
_NAMES_ITS_PREFIXES = frozenset({"static_routes", "prefix_lists", "switching", "acls", "interfaces"})


def lost_routes(both: Comparison) -> Iterator[Loss]:
    paths = {
        name: [each for each in own if each and each[0] not in _NOT_OF_ROUTING] for name, own in both.changed.items()
    }
    if not any(paths.values()):
        return
    size = 1 + len(_nodes(both.now)) + max(map(len, _sessions_by_family(both.now).values()))
    every = [
        each for model in (both.before, both.now) for family in IP_FAMILIES for each in _routing(model).prefixes(family)
    ]
    prefixes = list(dict.fromkeys(_named(both, every)))
    if has_other_adjacencies(both) or any(_may_touch_any(both, name, each) for name in paths for each in paths[name]):
        prefixes = list(dict.fromkeys([*prefixes, *every]))
    done = lost = 0
    for prefix in prefixes[: MOST_LOOKUPS // size]:
        losses = list(_unreached(both, prefix)) or list(_with_fewer_ways(both, prefix))
        yield from (*losses, *_unannounced(both, prefix))
        done, lost = done + 1, lost + (not all(map(both.is_meant, losses)))
        if lost * size > _LOOKUPS_FOR_LOSSES:
            break
    for name in (name for name in paths if paths[name] and done < len(prefixes)):
        params = {"compared": f"{done:,}", "prefixes": counted(len(prefixes), "prefix", "prefixes")}
        shows_in = both.differs(name, *paths[name])
        yield Loss("setting", "config_change", "too_many_routes", Resource(name), shows_in, params, is_sure=False)


def _routing(model: Model) -> Routing:
    return model.tracer.forwarding.routing


@once_for_each_model
def _nodes(model: Model) -> list[Node]:
    return list(dict.fromkeys(port.node for port in model.tracer.lans.all() if can_derive(port.device)))


def _may_touch_any(both: Comparison, name: str, path: Path) -> bool:
    """While the adjacencies stay, an address, a static route or a prefix list touches only its own prefixes."""
    if path[0] == "acls":
        others = (value for own, value in both.now.settings(name).items() if "acls" not in own)
        return any(repr(path[1][1]) in repr(each) for each in others)
    is_a_filter = path[0] == "interfaces" and not {"imports", "exports", "summaries"}.isdisjoint(path[3:])
    return is_a_filter or not (path[0] in _NAMES_ITS_PREFIXES or path[-1] in ("networks", "hold_time", "bfd"))


def _named(both: Comparison, every: list[Prefix]) -> Iterator[Prefix]:
    """The edited routers' own prefixes first, and then those that an edited prefix list takes otherwise."""
    listed: dict[Prefix, None] = {}
    for name in both.devices:
        configs = [model.devices[name].settings for model in (both.before, both.now)]
        for key in dict.fromkeys(path[1] for path in both.changed[name] if path[0] == "prefix_lists"):
            old, new = (each.prefix_lists.get(key) for each in configs)
            own = (each for each in every if family_of(each) == key[0])
            listed |= {each: None for each in own if not (old and new) or _permits(old, each) != _permits(new, each)}
        is_only_lists = all(path[0] == "prefix_lists" for path in both.changed[name])
        for model in (both.before, both.now):
            yield from (each for each in _own_prefixes(model, name) if each in listed or not is_only_lists)
    yield from listed


def _own_prefixes(model: Model, name: str) -> Iterator[Prefix]:
    config = model.devices[name].settings
    yield from (each.prefix for each in config.static_routes)
    families = (each for process in config.bgp_by_vrf.values() for each in process.families.values())
    yield from (each for family in families for each in family.prefixes)
    yield from (each for port in model.tracer.lans.ports[name] for each in port.subnets)


def _permits(entries: list[PrefixListEntry], prefix: Prefix) -> bool | None:
    return by_prefix(entries, Attributes(prefix)).permits


def host_in(prefix: Prefix, model: Model) -> Address:
    """An address of it that a device has, or else one that a host may have."""
    if not prefix.prefixlen:
        return SOMEWHERE[prefix.version]
    ports = (port for own in _routing(model).local.connected.get(prefix, {}).values() for port in own)
    owned = [each.value.ip for port in ports for each in port.addresses if each.value.network == prefix]
    if owned and prefix.num_addresses <= 4:
        return owned[0]
    spare = (prefix[at] for at in range(min(10, prefix.num_addresses // 2), prefix.num_addresses))
    return next((each for each in islice(spare, 32) if each not in owned), prefix[0])


def _destinations(both: Comparison, prefix: Prefix) -> list[Address]:
    """A summary counts for the subnets in it. A new prefix counts where it takes an address from an old one."""
    connected = _routing(both.before).local.connected
    if prefix.prefixlen and prefix not in connected and not is_host_prefix(prefix):
        parts = (each for each in connected if each.version == prefix.version and covers(prefix, each))
        if found := [host_in(each, both.before) for each in islice(parts, _PARTS)]:
            return found
    address = host_in(prefix, both.before)
    is_known = not prefix.prefixlen or any(each.prefixlen for each in _routing(both.before).covering(address))
    return [address] if is_known else []


def _ways(model: Model, node: Node, prefix: Prefix) -> object:
    best = _routing(model).derived(prefix).best(node)
    return best and (best.attributes.protocol, best.hops)


def _has_learned(model: Model, node: Node, prefix: Prefix) -> bool:
    best = _routing(model).derived(prefix).best(node)
    return bool(best and best.attributes.protocol in DYNAMIC)


def _unreached(both: Comparison, prefix: Prefix) -> Iterator[Loss]:
    was_a_link = prefix.num_addresses in (2, 4) and len(_routing(both.before).local.connected.get(prefix, ())) == 2
    if was_a_link and prefix not in _routing(both.now).local.connected:
        return  # No host is on it. It was renumbered, or else its adjacency is lost.
    nodes = [each for each in _nodes(both.before) if _ways(both.before, each, prefix) != _ways(both.now, each, prefix)]
    nodes.sort(key=lambda each: each[0] not in both.devices)
    for address in _destinations(both, prefix) if nodes else ():
        without = [each for each in nodes if not both.now.tracer.forwarding.lookup(each, address).route]
        tried = list(dict.fromkeys([*without[:_TRACED], *nodes[:_TRACED]]))
        holders = frozenset(each.device.name for each in both.before.tracer.lans.holding(address))
        reached = (each for each in tried if _ends_of(each, address, both.before) is not None)
        cut_off = [each for each in reached if _misses(each, address, holders, both.now)]
        is_traced = bool(cut_off)
        # A prefix that its origin discards is announced for hosts that the files do not show.
        cut_off = cut_off or [each for each in without if _has_learned(both.before, each, prefix)][:_TRACED]
        if cut_off:
            names = {name for name, _ in (*cut_off, *without)}
            best = _routing(both.before).derived(prefix).best(cut_off[0])
            yield Loss(
                "route",
                "route_missing",
                "no_longer_reached",
                Resource(cut_off[0][0], address=str(prefix)),
                partial(_any_misses, cut_off, address, holders)
                if is_traced
                else partial(_lack_a_route, cut_off, address),
                {"prefix": str(prefix), "routers": listed_in_order(names, 3), "host": str(address)},
                is_sure=not (best and best.is_assumed),
                prefix=prefix,
            )
            return
    for doubt in _routing(both.now).derived(prefix).doubts.items():
        if doubt[0].text not in (each.text for each in _routing(both.before).derived(prefix).doubts):
            shows_in, params = (
                partial(_is_doubted, prefix, doubt[0].text),
                {"prefix": str(prefix), "line": doubt[0].text},
            )
            yield Loss("setting", "config_change", "policy_not_judged", Resource(doubt[1][0]), shows_in, params, False)


def _is_doubted(prefix: Prefix, line: str, model: Model) -> bool:
    return any(each.text == line for each in _routing(model).derived(prefix).doubts)


def _ends_of(node: Node, address: Address, model: Model) -> frozenset[str] | None:
    """The devices that have the address or its LAN, and that the router's packets get to. None if they are lost."""
    tracer = model.tracer
    if not tracer.forwarding.lookup(node, address).route:
        return None
    path = tracer.trace(node[0], Flow(address), vrf=node[1])
    if path.verdict == "fails":
        return None
    holders = {each.device.name for each in tracer.lans.holding(address)}
    return frozenset(each.device for each in path.ends if each.device in holders)


def _misses(node: Node, address: Address, holders: frozenset[str], model: Model) -> bool:
    """Also if they now end at a router that did not have the address, while those that did still do."""
    if (ends := _ends_of(node, address, model)) is None:
        return True
    is_still_there = any(each.device.name in holders for each in model.tracer.lans.holding(address))
    return is_still_there and bool(ends) and ends.isdisjoint(holders)


def _any_misses(nodes: list[Node], address: Address, holders: frozenset[str], model: Model) -> bool:
    return any(_misses(node, address, holders, model) for node in nodes)


def _lack_a_route(nodes: list[Node], address: Address, model: Model) -> bool:
    return not all(model.tracer.forwarding.lookup(node, address).route for node in nodes)


def _session_key(session: Session) -> tuple[Node, str]:
    return session.receiver.node, session.receiving.name


def _sessions(model: Model, prefix: Prefix) -> dict[tuple[Node, str], Session]:
    return _sessions_by_family(model)[family_of(prefix)]


@once_for_each_model
def _sessions_by_family(model: Model) -> dict[str, dict[tuple[Node, str], Session]]:
    return {
        family: {_session_key(each): each for each in _routing(model).bgp(family).sessions} for family in IP_FAMILIES
    }


def _is_withheld(key: tuple[Node, str], prefix: Prefix, model: Model) -> bool | None:
    """From a session that is up. None if nothing would cross it anyway."""
    session, spread = _sessions(model, prefix).get(key), _routing(model).derived(prefix).bgp
    if not (session and _routing(model).is_up(session)):
        return None
    if not session.sender:
        return not (spread and spread.is_announced(session))
    crosses = spread.crosses(session) if spread else None
    return None if crosses is None else not crosses


def _newly_withheld(both: Comparison, prefix: Prefix, sessions: Iterable[Session]) -> Iterator[Session]:
    for session in sessions if _routing(both.before).derived(prefix).bgp else ():
        key = _session_key(session)
        if _is_withheld(key, prefix, both.before) is False and _is_withheld(key, prefix, both.now):
            yield session


def _unannounced(both: Comparison, prefix: Prefix) -> Iterator[Loss]:
    outside = (each for each in _sessions(both.before, prefix).values() if not each.sender)
    for session in _newly_withheld(both, prefix, outside):
        resource = Resource(session.receiver.node[0], address=session.receiving.name)
        shows_in = partial(_stays_withheld, _session_key(session), prefix)
        yield Loss(
            "route", "route_missing", "no_longer_announced", resource, shows_in, {"prefix": str(prefix)}, prefix=prefix
        )


def _stays_withheld(key: tuple[Node, str], prefix: Prefix, model: Model) -> bool:
    return bool(_is_withheld(key, prefix, model))


def _with_fewer_ways(both: Comparison, prefix: Prefix) -> Iterator[Loss]:
    """It is still reached, but a session no longer carries it, or one of its origins or static routes is gone."""
    params = {"prefix": str(prefix)}
    sessions = (each for each in _sessions(both.before, prefix).values() if each.sender)
    near = (
        each for each in sessions if each.sending.device.name in both.devices or each.receiver.node[0] in both.devices
    )
    for session in _newly_withheld(both, prefix, near):
        if _routing(both.now).derived(prefix).best(session.receiver.node):
            resource = Resource(
                session.receiver.node[0], peer=session.sending.device.name, address=session.receiving.name
            )
            shows_in = partial(_stays_withheld, _session_key(session), prefix)
            yield Loss("redundancy", "redundancy_lost", "path_filtered", resource, shows_in, params, prefix=prefix)
    old, new = _origins(prefix, both.before), _origins(prefix, both.now)
    for origin in sorted(each for each in old - new if new or (each[2] and _ways(both.before, each[:2], prefix))):
        shows_in = partial(_lacks_origin, prefix, origin)
        is_replaced = any(each[0] == origin[0] for each in new - old)
        if len(new) < len(old):
            yield Loss(
                "redundancy", "redundancy_lost", "origin_gone", Resource(origin[0]), shows_in, params, prefix=prefix
            )
        elif is_replaced and not all(_is_known(each, both.now) for each in new - old):
            yield Loss(
                "setting", "config_change", "unseen_next_hop", Resource(origin[0]), shows_in, params, False, prefix
            )


def _origins(prefix: Prefix, model: Model) -> set[tuple[str, str, str]]:
    """Each router that brings it into BGP, and each next hop of a static route to it."""
    routing = _routing(model)
    spread = routing.derived(prefix).bgp
    statics = routing.local.static.get(prefix, {}).items()
    hops = {(*node, str(each.next_hop or each.interface)) for node, own in statics for each in own if not each.discards}
    return hops | {(*node, "") for node in (spread.origins if spread else ())}


def _is_known(origin: tuple[str, str, str], model: Model) -> bool:
    address = as_ip(origin[2])
    return not origin[2] or bool(address and (model.tracer.lans.owners(address) or model.tracer.lans.gateways(address)))


def _lacks_origin(prefix: Prefix, origin: tuple[str, str, str], model: Model) -> bool:
    return origin not in _origins(prefix, model)
