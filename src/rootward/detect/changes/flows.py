"""Flows that an edited ACL, firewall policy or nftables chain no longer lets through."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from ipaddress import IPv4Address, IPv6Address
from itertools import islice, product
from typing import NamedTuple

from rootward.dataplane.filtering import Crossing, Disposition, applies, by_acls, on_interface, to_control_plane
from rootward.dataplane.flow import Flow
from rootward.dataplane.lans import Port
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model
from rootward.detect.changes.routes import SOMEWHERE, host_in
from rootward.model.resource import Resource
from rootward.network.acls import Acl, AclRule, Field
from rootward.network.addresses import IP_FAMILIES, Address, Family, Prefix, family_of
from rootward.network.complaint import Complaint
from rootward.network.config.flat import plain
from rootward.network.config.policy import Direction
from rootward.network.device import Device

_ENDS = 24
"""Addresses for one end of the flows of one rule, the nearest first."""
_MOST_TRIED, _MOST_TRACED = 60_000, 120
_LOSSES_OF_A_FILTER = 8
Service = tuple[str, int]
_USUAL: list[Service] = [("icmp", 0), ("tcp", 443), ("udp", 53), ("tcp", 47001), ("udp", 47001)]
"""The last two stand for any port that no rule names."""


class _Filter(NamedTuple):
    """One place in a device at which lists are applied."""

    device: str
    family: Family
    port: str | None = None
    direction: Direction | None = None
    name: str = "interface"

    def acls(self, model: Model) -> list[Acl]:
        device = model.devices[self.device]
        config = device.settings
        if self.name == "chains":
            return [each for each in device.acls.values() if not each.is_generated]
        if self.name == "firewall":
            return [config.firewall.policy] if config.firewall else []
        names = config.control_plane_acls
        if self.direction:
            names = config.interface(self.port).acls.get((self.direction, self.family), [])
        return [config.acls.get((self.family, each.value)) or _undefined(device, each.value) for each in names]

    def disposition(self, model: Model, flow: Flow) -> Disposition | None:
        """None where only a trace can tell."""
        device = model.devices[self.device]
        if self.name == "control plane":
            return to_control_plane(device, Crossing(flow))
        if not self.direction:
            return None
        port = model.tracer.lans.port(self.device, self.port)
        return (
            on_interface(port, self.direction, Crossing(flow))
            if port
            else by_acls(device, self.acls(model), Crossing(flow))
        )


def _undefined(device: Device, name: str) -> Acl:
    assert device.settings.source
    denies = (
        AclRule(source=device.settings.source, action="drop")
        if device.settings.behavior.undefined_acl == "deny"
        else None
    )
    return Acl(group="", name=name, layer="ip", default_deny=denies)


def _filters(both: Comparison, name: str) -> Iterator[_Filter]:
    configs = [model.devices[name].settings for model in (both.before, both.now)]
    applied = {
        (port, *key): None for config in configs for port, each in config.interfaces.items() for key in each.acls
    }
    yield from (_Filter(name, family, port, direction) for port, direction, family in applied)
    for family in IP_FAMILIES:
        yield _Filter(name, family, name="control plane")
    yield from (_Filter(name, "ipv4", name=each) for each in ("firewall", "chains"))


def _rules(acls: Iterable[Acl]) -> dict[Hashable, AclRule]:
    """In order, each by what it does."""
    found: dict[Hashable, AclRule] = {}
    for acl in acls:
        place = (acl.group, acl.name, acl.stage) if acl.stage or acl.group else ()
        for rule in (*acl.rules, acl.default_deny):
            if rule and rule.action:
                unread = "" if rule.is_understood else rule.wording or rule.source.text
                found.setdefault((place, rule.matches, rule.action, rule.target, plain(rule.nat), unread), rule)
    return found


def _narrowing(old: dict[Hashable, AclRule], new: dict[Hashable, AclRule]) -> list[AclRule]:
    """The rules among whose packets any must be that were let through and now are not."""
    found = [each for key, each in new.items() if key not in old and each.action != "permit"]
    found += [each for key, each in old.items() if key not in new and not each.denies] if new else []
    places = {key: at for at, key in enumerate(new)}
    latest_permit = -1
    for key, rule in ((key, rule) for key, rule in old.items() if key in places):
        if not rule.denies:
            latest_permit = max(latest_permit, places[key])
        elif places[key] < latest_permit:
            found.append(rule)
    return found


def lost_flows(both: Comparison) -> Iterator[Loss]:
    for name in both.devices:
        for place in _filters(both, name):
            old, new = _rules(place.acls(both.before)), _rules(place.acls(both.now))
            port = both.now.devices[name].interfaces.get(place.port or "")
            if (rules := _narrowing(old, new)) and (not port or port.is_up):
                yield from _through(both, place, rules, [*old.values(), *new.values()])


def _through(both: Comparison, place: _Filter, narrowing: list[AclRule], rules: list[AclRule]) -> Iterator[Loss]:
    ends = _Ends(both.before, place, rules)
    flows = ((flow, rule) for rule in narrowing for flow in ends.flows(rule))
    stopped = (flow for flow, rule in islice(flows, _MOST_TRIED) if _may_be_stopped(both, place, flow, rule, ends))
    losses = [_loss(place, each) for each in dict.fromkeys(stopped)]
    meant = [each for each in losses if both.is_meant(each)]
    others = [each for each in losses if not both.is_meant(each)]

    def real(candidates: list[Loss]) -> Iterator[Loss]:
        passed = (each for each in candidates[:_MOST_TRACED] if each.flow and _passed(each.flow, both.before))
        return (each for each in passed if each.shows_in(both.now))

    yield from islice(real(meant), 1)
    yield from (lost := list(islice(real(others), _LOSSES_OF_A_FILTER)))
    # With some losses listed and others not, another edit of this filter may be behind the rest.
    if len(lost) == _LOSSES_OF_A_FILTER or (not lost and (others or ends.is_cut_short or next(flows, None))):
        resource, params = Resource(place.device, place.port), {"filter": place.port or place.name}
        shows_in = partial(_is_narrower, place, _rules(place.acls(both.before)))
        yield Loss("setting", "config_change", "narrower_filter", resource, shows_in, params, is_sure=False)


def _loss(place: _Filter, flow: Flow) -> Loss:
    complaint = Complaint(str(flow.source), str(flow.destination), flow.protocol, flow.port)
    params = {"source": complaint.source, "service": complaint.service if flow.port else flow.protocol.upper()}
    resource = Resource(place.device, place.port, address=complaint.destination)
    kind = "ping_failed" if flow.protocol == "icmp" else "connection_failed"
    return Loss(
        "flow", kind, "now_denied", resource, partial(_is_stopped, complaint, place.device), params, flow=complaint
    )


def _passed(flow: Complaint, model: Model) -> bool:
    return model.trace(flow).verdict != "fails"


def _may_be_stopped(both: Comparison, place: _Filter, flow: Flow, rule: AclRule, ends: "_Ends") -> bool:
    """Here, on its way there or back."""
    assert flow.source
    for packet in (flow, flow.reply(flow.source)):
        old, new = (place.disposition(model, packet) for model in (both.before, both.now))
        if not (old and new):
            if applies(rule, Crossing(packet)) is not False or rule.on(
                "in_zone", "out_zone", "in_interface", "out_interface"
            ):
                return True
        elif not old.dropped_by and (new.dropped_by or len(new.doubts) > len(old.doubts)) and ends.may_cross(packet):
            return True
    return False


def _is_stopped(flow: Complaint, device: str, model: Model) -> bool:
    return any(each.device == device for each in model.trace(flow).met("filter", "firewall", "no_session"))


def _is_narrower(place: _Filter, old: dict[Hashable, AclRule], model: Model) -> bool:
    return bool(_narrowing(old, _rules(place.acls(model))))


class _Ends:
    """The addresses that real traffic through one filter may have."""

    def __init__(self, model: Model, place: _Filter, rules: Sequence[AclRule]) -> None:
        self._model, self._place, self._rules = model, place, rules
        self._port = model.tracer.lans.port(place.device, place.port)
        self._nearest = [each for each in _nearest_first(model, place.device) if family_of(each) == place.family]
        self._ways: dict[Address, frozenset[str | None]] = {}
        self.is_cut_short = False

    def flows(self, rule: AclRule) -> Iterator[Flow]:
        """The rule's own packets, and the flows whose replies they are."""
        sources, destinations = self._matching(rule, "source"), self._matching(rule, "destination")
        for (protocol, port), source, destination in product(services(self._rules, rule), sources, destinations):
            if source != destination:
                yield Flow(destination, protocol, port, source)
                yield Flow(source, protocol, port, destination)

    def _matching(self, rule: AclRule, field: Field) -> list[Address]:
        """One for each way of being treated by the rules, behind each of the device's ports."""
        edges = (each for each in edges_of(self._rules, self._place.family) if self._is_real(each))
        own = AclRule(source=rule.source, matches=tuple(rule.on(field)))
        wanted = (
            each for each in (*self._nearest, *edges) if applies(own, Crossing(Flow(each, source=each))) is not False
        )
        kinds: dict[Hashable, Address] = {}
        treated: dict[Hashable, int] = {}
        for address in wanted:
            treatment = tuple(_is_in(each, address) for each in self._ranges)
            # To look up the way costs a run of the protocols.
            if treated.setdefault(treatment, 0) < _ENDS:
                treated[treatment] += 1
                kinds.setdefault((treatment, self._ways_to(address)), address)
            if len(kinds) > _ENDS:
                self.is_cut_short = True
                break
        return list(kinds.values())

    @cached_property
    def _ranges(self) -> list[tuple[tuple[int, int], ...]]:
        return list(dict.fromkeys(each.ranges for rule in self._rules for each in rule.on("source", "destination")))

    def _is_real(self, address: Address) -> bool:
        """Private and documentation addresses that the network does not use are nobody's."""
        routing = self._model.tracer.forwarding.routing
        is_known = any(each.prefixlen for each in routing.covering(address))
        return not address.is_multicast and (is_known or (address.is_global and bool(self._ways_to(address))))

    def _ways_to(self, address: Address) -> frozenset[str | None]:
        """The device's ports towards it. None stands for the device itself."""
        if address not in self._ways:
            self._ways[address] = self._looked_up(address)
        return self._ways[address]

    def _looked_up(self, address: Address) -> frozenset[str | None]:
        tracer, node = self._model.tracer, self._port.node if self._port else (self._place.device, "default")
        if any(each.device.name == node[0] for each in tracer.lans.owners(address)):
            return frozenset([None])
        route = tracer.forwarding.lookup(node, address).route
        return (
            frozenset(hop.port for hop, _ in tracer.forwarding.resolved(node, route) if hop.port)
            if route
            else frozenset()
        )

    def may_cross(self, packet: Flow) -> bool:
        """Over a link to another router, any packet may come once another link has failed."""
        assert packet.source
        if self._place.name == "control plane":
            return None in self._ways_to(packet.destination)
        port = self._port
        near, far = (
            (packet.source, packet.destination)
            if self._place.direction == "in"
            else (packet.destination, packet.source)
        )
        if not port:
            return True
        if None in self._ways_to(near) or (port.is_on_link(far) and None not in self._ways_to(far)):
            return False
        return port.name in self._ways_to(near) or _leads_to_a_router(self._model, port)


def _leads_to_a_router(model: Model, port: Port) -> bool:
    routers = (
        each for each in model.tracer.lans.neighbours(port) if not model.snapshot.network.is_endpoint(each.device)
    )
    return any(not each.config.fhrp for each in routers)


def _is_in(ranges: tuple[tuple[int, int], ...], address: Address) -> bool:
    return any(low <= int(address) <= high for low, high in ranges)


def _nearest_first(model: Model, start: str) -> Iterator[Address]:
    """Each device's own addresses, a host on each LAN, and one behind each static route."""
    lans, order, seen = model.tracer.lans, [start], {start}
    for name in order:
        near = {far.device.name: None for port in lans.ports[name] for far in lans.neighbours(port)}
        order += [each for each in near if each not in seen]
        seen.update(near)
    found: dict[Address, None] = {}
    for name in (*order, *(each for each in model.devices if each not in seen)):
        ports = [each for each in lans.ports[name] if not lans.down(each)]
        prefixes: list[Prefix] = [each for port in ports for each in port.subnets if each.num_addresses > 4]
        prefixes += [each.prefix for each in model.devices[name].settings.static_routes if not each.discards]
        found |= dict.fromkeys(host_in(each, model) for each in prefixes)
        found |= dict.fromkeys(
            each.value.ip for port in ports for each in port.addresses if not each.value.is_link_local
        )
        if name == start:
            outside = (each for each in model.tracer.pairings.bgp.outside if each.device.name == start)
            found |= dict.fromkeys(each.far_address for each in outside if each.far_address)
    has_outside = bool(model.tracer.pairings.bgp.outside)
    yield from (*found, *(SOMEWHERE.values() if has_outside else ()))


def edges_of(rules: Iterable[AclRule], family: Family) -> list[Address]:
    """An address at the start of each range that the rules name."""
    kind, bits = (IPv4Address, 32) if family == "ipv4" else (IPv6Address, 128)
    matches = (each for rule in rules for each in rule.on("source", "destination"))
    lows = (
        value
        for each in matches
        for value in (*(low + (high > low + 1) for low, high in each.ranges), *dict(each.masked))
    )
    return [kind(each) for each in dict.fromkeys(lows) if 1 < each < 1 << bits]


def services(rules: Iterable[AclRule], within: AclRule | None = None) -> list[Service]:
    """One for each protocol and port that the rules name, with some that they do not."""

    def named(rule: AclRule) -> list[Service]:
        protocols = [name for each in rule.on("protocol") for name in each.names if not each.is_negated]
        ports = [low for each in rule.on("destination_port", "source_port") for low, _ in islice(each.ranges, 4)]
        if ports:
            return [(protocol, port or 1) for protocol in protocols or ("tcp", "udp") for port in ports]
        return [
            each for protocol in protocols for each in [own for own in _USUAL if own[0] == protocol] or [(protocol, 0)]
        ]

    if within and within.on("destination_port", "source_port"):
        return named(within)
    own = named(within) if within else []
    every = dict.fromkeys([*own, *_USUAL, *(each for rule in rules for each in named(rule))])
    return [each for each in every if not own or each[0] in dict(own)]
