"""Runs the protocols for one prefix until they agree, when that prefix is first asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from rootward.dataplane.adjacencies.bgp import FAMILIES
from rootward.dataplane.adjacencies.pairings import IGPS, Pairings
from rootward.dataplane.lans import Node
from rootward.dataplane.policy import Ruling, filtered
from rootward.dataplane.routing.bgp import BgpSpread
from rootward.dataplane.routing.bgp_origins import Seeds, seeds_of, unannounced
from rootward.dataplane.routing.bgp_speakers import BgpSpeaker, BgpSpeakers, Import, Session
from rootward.dataplane.routing.choice import Choice, Stop
from rootward.dataplane.routing.distance_vector import DistanceVector, DistanceVectorSpread
from rootward.dataplane.routing.isis import Isis, IsisSpread
from rootward.dataplane.routing.local import LocalRoutes
from rootward.dataplane.routing.ospf import Ospf, OspfSpread
from rootward.dataplane.routing.redistribution import Redistributor
from rootward.dataplane.routing.sessions import Sessions
from rootward.dataplane.routing.speakers import Seed, Speaker, Speakers
from rootward.network.addresses import (
    IP_FAMILIES,
    Address,
    Family,
    Prefix,
    as_ip,
    covers,
    default_route,
    family_of,
    is_host_prefix,
    subnet_of,
)
from rootward.network.citation import Citation
from rootward.network.config.policy import Filters
from rootward.network.routes import NextHop

Igp = Ospf | Isis | DistanceVector
_ENGINES: dict[str, type[Igp]] = {"ospf": Ospf, "isis": Isis, "eigrp": DistanceVector, "rip": DistanceVector}
_TOGETHER, _ROUNDS = 4, 40
"""Routers that redistribute into one another can undo each other for ever, so after some rounds they take turns."""
_NEVER = 255
_MOST_PARTS = 16
"""Of a summary, to find its metric. One may cover every prefix in the network."""


@dataclass(eq=False)
class Derived:
    """One prefix, on every router."""

    routing: "Routing"
    prefix: Prefix
    igps: dict[Igp, OspfSpread | IsisSpread | DistanceVectorSpread] = field(default_factory=dict)
    bgp: BgpSpread | None = None
    doubts: dict[Citation, Node] = field(default_factory=dict)
    """The lines of policy that could not be judged, and were taken to permit it."""
    _rivals: dict[Node, Choice | None] = field(default_factory=dict)

    def passes(self, node: Node, ruling: Ruling) -> bool:
        if ruling.permits is None and ruling.evidence:
            self.doubts[ruling.evidence[0]] = node
        if ruling.unread:
            self.doubts[ruling.unread] = node
        return ruling.permits is not False

    def forget(self) -> None:
        self._rivals.clear()

    def rival(self, node: Node) -> Choice | None:
        """The best route that is not BGP's."""
        if node not in self._rivals:
            self._rivals[node] = None
            own = self.routing.local.at(node, self.prefix)
            learned = [] if own and own.distance <= 1 else [each for one in self.igps.values() for each in one.at(node)]
            self._rivals[node] = self._least(node, [*filter(None, [own]), *learned, *self._leaked(node)])
        return self._rivals[node]

    def best(self, node: Node) -> Choice | None:
        rival = self.rival(node)
        return self._least(node, [*filter(None, [rival]), *self.bgp.at(node)]) if self.bgp else rival

    def offered(self, redistributor: Redistributor) -> Choice | None:
        """Most routers redistribute only their own routes, and for those no protocol need be run."""
        node = redistributor.node
        if redistributor.takes_only_local_routes and node not in self._origins:
            vrf = redistributor.config.vrfs.get(node[1])
            if not (vrf and vrf.imports_from):
                return None
        return self.best(node)

    @cached_property
    def _origins(self) -> set[Node]:
        return set(self.routing.local.origins(self.prefix))

    def _least(self, node: Node, choices: list[Choice]) -> Choice | None:
        usable = (each for each in choices if each.distance < _NEVER and not self._kept_out(node, each))
        return min(usable, key=lambda each: (each.distance, each.attributes.metric), default=None)

    def _kept_out(self, node: Node, choice: Choice) -> Stop | None:
        """By the policy between the protocols and the table."""
        device, protocol = self.routing.lans.network.devices[node[0]], choice.attributes.protocol
        filters = device.settings.table_filters
        if not (filters and (own := filters.get(protocol) or filters.get("any"))):
            return None
        sees_bgp = device.settings.behavior.table_filter_sees_bgp
        if not self.passes(node, ruling := filtered(device.settings, own, choice.attributes, sees_bgp=sees_bgp)):
            return Stop("denied", "table", node, node, node, ruling.evidence, ruling=ruling)
        # Linux refuses a route whose source address is not its own.
        if (change := ruling.set_by("source")) and (address := as_ip(change.values[0])) and device.knows_addresses:
            if not self.routing.lans.network.has(node[0], address):
                return Stop("foreign_source", "table", node, node, node, (change.source,), detail=str(address))
        return None

    def _leaked(self, node: Node) -> Iterator[Choice]:
        """From another VRF's table, where it is not BGP that imports them."""
        config = self.routing.lans.network.devices[node[0]].settings
        vrf = config.vrfs.get(node[1])
        if vrf and (config.behavior.bgp_exports_from_table or node[1] not in config.bgp_by_vrf):
            for name, filters in vrf.imports_from.items():
                if (theirs := self.best((node[0], name))) and self.passes(
                    node, filtered(config, filters, theirs.attributes)
                ):
                    yield theirs._replace(
                        hops=(NextHop(None, None, name),) if theirs.hops else (), source=vrf.source, lines=()
                    )

    def stops(self) -> list[Stop]:
        found = list(self.routing.local.stops(self.prefix))
        for igp, spread in self.igps.items():
            found += [*spread.stops(), *igp.speakers.stops(self.prefix, self.best, spread.holders())]
        for node in self.routing.filtering_tables:
            offered = (each for spread in (*self.igps.values(), self.bgp) if spread for each in spread.at(node))
            found += filter(None, (self._kept_out(node, each) for each in offered))
        speakers = self.routing.bgp(family_of(self.prefix))
        found += unannounced(speakers, self.prefix, self.bgp.holders if self.bgp else set(), self.best)
        return found + list(self.bgp.stops() if self.bgp else ())


class Routing:
    def __init__(self, pairings: Pairings, assumes_defaults: bool = True) -> None:
        """`assumes_defaults`: a BGP peer outside the files sends a default route."""
        self.pairings, self.lans, self.assumes_defaults = pairings, pairings.lans, assumes_defaults
        self.local = LocalRoutes(pairings, self)
        self._igps: dict[Family, list[Igp]] = {}
        self._bgp: dict[Family, BgpSpeakers] = {}
        self._known: dict[Family, dict[Prefix, None]] = {}
        self._lengths: dict[Family, list[int]] = {}
        self._derived: dict[Prefix, Derived] = {}
        self._parts: dict[Prefix, list[Prefix]] = {}
        self._settled: set[Family] = set()
        self._costs: dict[tuple[Node, Address], Choice | None] = {}

    def igps(self, family: Family) -> list[Igp]:
        if family not in self._igps:
            speakers = (Speakers(self.pairings, protocol, family) for protocol in IGPS)
            self._igps[family] = [_ENGINES[each.protocol](each) for each in speakers if each.all]
        return self._igps[family]

    def bgp(self, family: Family) -> BgpSpeakers:
        if family not in self._bgp:
            self._bgp[family] = BgpSpeakers(self.pairings, family)
        return self._bgp[family]

    @cached_property
    def filtering_tables(self) -> list[Node]:
        return list(dict.fromkeys(port.node for port in self.lans.all() if port.settings.table_filters))

    @cached_property
    def sessions(self) -> Sessions:
        return Sessions(self.pairings, self.best_towards)

    def prefixes(self, family: Family) -> dict[Prefix, None]:
        """All that any router may have a route to."""
        if family not in self._known:
            found = [default_route(family), *self.local.connected, *self.local.static, *self.bgp(family).networks]
            found += self.bgp(family).aggregates
            for igp in self.igps(family):
                found += [*igp.speakers.subnets, *igp.summaries]
                found += [each.prefix for speaker in igp.speakers.all for each in speaker.process.summaries]
            self._known[family] = dict.fromkeys(each for each in found if family_of(each) == family)
            self._lengths[family] = sorted({each.prefixlen for each in self._known[family]}, reverse=True)
        return self._known[family]

    def covering(self, address: Address) -> Iterator[Prefix]:
        """Longest first."""
        known = self.prefixes(family := family_of(address))
        return (prefix for length in self._lengths[family] if (prefix := subnet_of(address, length)) in known)

    def best_towards(self, node: Node, address: Address, but: Prefix | None = None) -> Choice | None:
        for prefix in self.covering(address):
            # A connected route needs no protocol run.
            own = (
                self.local.at(node, prefix) if prefix != but and node in self.local.connected.get(prefix, ()) else None
            )
            if prefix != but and (choice := own if own and not own.distance else self.derived(prefix).best(node)):
                return choice
        return None

    def settled_sessions(self, families: Iterable[Family]) -> Sessions:
        for family in sorted(set(families) - self._settled, key=FAMILIES.index):
            self._settled.add(family)
            while self.sessions.settle(family):
                if family in IP_FAMILIES:
                    self._derived = {each: own for each, own in self._derived.items() if not own.bgp}
                    self._costs.clear()
        return self.sessions

    def is_announced(self, node: Node, address: Address) -> bool:
        """Whether the router brings a prefix for it into BGP or an IGP. No protocol is run."""
        family = family_of(address)
        speakers = self.bgp(family)
        own = speakers.by_node.get(node)
        for prefix in self.covering(address):
            if not (choice := self.local.at(node, prefix)):
                continue
            seeds = (seed for igp in self.igps(family) for seed in igp.speakers.subnets.get(prefix, ()))
            if (
                any(each.speaker.node == node for each in seeds)
                or any(speaker is own for speaker, _ in speakers.networks.get(prefix, ()))
                or (own and any(ruling.permits for _, ruling in own.redistributor.rulings(choice)))
            ):
                return True
        return False

    def derived(self, prefix: Prefix) -> Derived:
        """While a prefix is being worked out, what needs it for a next hop sees it as far as it has got."""
        if (family := family_of(prefix)) not in self._settled:
            self.settled_sessions([family])
        if prefix not in self._derived:
            self._derived[prefix] = derived = Derived(self, prefix)
            self._converge(derived)
        return self._derived[prefix]

    def _converge(self, derived: Derived) -> None:
        prefix, family = derived.prefix, family_of(derived.prefix)
        external: dict[Igp, list[Seed]] = {igp: [] for igp in self.igps(family)}
        derived.igps = {igp: igp.spread(prefix, [], derived.passes) for igp in external}
        speakers, seeds = self.bgp(family), None
        for turn in range(_ROUNDS):
            is_changed = False
            for igp, before in external.items():
                now = igp.speakers.external_seeds(prefix, derived.best, derived.offered, derived.passes)
                now += self._summaries(igp, prefix)
                if now != before:
                    external[igp], is_changed = now if turn < _TOGETHER else _one_change(before, now), True
                    derived.igps[igp] = igp.spread(prefix, external[igp], derived.passes)
                    derived.forget()
            new: Seeds = seeds_of(speakers, prefix, derived.best, derived.offered, self.has_contributor, derived.passes)
            if (new != seeds or is_changed) and (new or seeds or (not prefix.prefixlen and speakers.sessions)):
                derived.bgp = BgpSpread(speakers, prefix, new, derived.rival, self, derived.passes)
                derived.forget()
                is_changed = is_changed or new != seeds
            seeds = new
            if not is_changed:
                return

    def _summaries(self, igp: Igp, prefix: Prefix) -> list[Seed]:
        """A summary is announced while the router has a part of it."""
        if isinstance(igp, DistanceVector):
            lines = {
                speaker: each.source
                for (speaker, _), own in igp.summaries_on.items()
                for each in own
                if each.value == prefix
            }
        else:
            lines = {
                speaker: each.source
                for speaker in igp.speakers.summarising
                for each in speaker.process.summaries
                if each.prefix == prefix
            }
        return [
            Seed(each, source, metric=metric, is_summary=True)
            for each, source in lines.items()
            if (metric := self._summary_metric(igp, each, prefix)) is not None
        ]

    def _summary_metric(self, igp: Igp, speaker: Speaker, prefix: Prefix) -> tuple[int, ...] | None:
        """That of the best of its parts in the protocol. None if it has none."""
        if isinstance(igp, Isis):
            return () if self.has_specific(speaker.node, prefix) else None
        parts = map(self.derived, self._within(prefix, speaker.node))
        if isinstance(igp, Ospf):
            external = (igp.speakers.external_metric(speaker, each.best(speaker.node), each.passes) for each in parts)
            return min(islice(filter(None, external), _MOST_PARTS), default=None)
        spreads = (each.igps.get(igp) for each in parts)
        metrics = (each.metric_at(speaker) for each in spreads if isinstance(each, DistanceVectorSpread))
        return min(islice(filter(None, metrics), _MOST_PARTS), default=(0, None))[1]

    def _within(self, prefix: Prefix, node: Node) -> Iterator[Prefix]:
        """The router's own subnets come first, since it is the likeliest to have those."""
        subnets = {each for port in self.lans.ports[node[0]] if port.node == node for each in port.subnets}
        own = {each for each in subnets if each != prefix and covers(prefix, each)}
        yield from sorted(own)
        if prefix not in self._parts:
            known = self.prefixes(family_of(prefix))
            self._parts[prefix] = sorted(each for each in known if each != prefix and covers(prefix, each))
        yield from (each for each in self._parts[prefix] if each not in own)

    def has_specific(self, node: Node, prefix: Prefix, wanted: Filters | None = None) -> bool:
        config = self.lans.network.devices[node[0]].settings
        routes = filter(None, (self.derived(each).best(node) for each in self._within(prefix, node)))
        return any(not wanted or filtered(config, wanted, each.attributes).permits is not False for each in routes)

    def has_contributor(self, speaker: BgpSpeaker, prefix: Prefix) -> bool:
        if speaker.config.behavior.bgp_aggregates_any_route:
            return self.has_specific(speaker.node, prefix)
        return any(
            (spread := self.derived(each).bgp) and spread.has(speaker) for each in self._within(prefix, speaker.node)
        )

    def is_up(self, session: Session) -> bool:
        if session.pairing:
            return session.is_activated and self.sessions.is_up(session.pairing)
        end = session.receiving
        if end.is_up or not end.far_address or end.link:
            return bool(end.is_up or self.local.is_up(end.link))
        return bool(self.best_towards(end.node, end.far_address, but=default_route(family_of(end.far_address))))

    def why_down(self, session: Session) -> Stop:
        pairing, sender, receiver = session.pairing, session.sending.node, session.receiving.node
        assert pairing
        if self.sessions.is_up(pairing):
            return Stop("family_off", "bgp", sender, receiver, receiver, pairing=pairing)
        if pairing.carries_routes and (denial := self.sessions.filtered.get(pairing)):
            return Stop("session_filtered", "bgp", sender, receiver, denial[0], (denial[1],), pairing)
        return Stop("adjacency_down", "bgp", sender, receiver, receiver, pairing=pairing)

    def cost_to(self, speaker: BgpSpeaker, next_hop: Address, prefix: Prefix) -> int | None:
        key = speaker.node, next_hop
        if next_hop in prefix and is_host_prefix(prefix) and not speaker.config.behavior.bgp_resolves_by_own_prefix:
            return None
        if next_hop in prefix and prefix.prefixlen:
            route = self.best_towards(*key, but=prefix) or self._derived[prefix].rival(speaker.node)
        elif not (route := self._costs.get(key)):
            route = self._costs[key] = self.best_towards(*key, but=prefix)
        own = speaker.config.resolves_by_default_route
        by_default = own.value if own else speaker.config.behavior.bgp_resolves_by_default_route
        if not route or not (route.attributes.prefix.prefixlen or by_default):
            return None
        return route.attributes.metric if route.attributes.protocol != "bgp" else 0

    def vpn_path(self, imported: Import) -> tuple[int, ...] | None:
        if not imported.family:
            return ()
        return self.sessions.vpn_paths(imported.exporter.node[0], imported.family).get(imported.importer.node[0])


def _one_change(before: list[Seed], now: list[Seed]) -> list[Seed]:
    gone, new = [each for each in before if each not in now], [each for each in now if each not in before]
    speaker = (gone or new)[0].speaker if gone or new else None
    return [each for each in before if each.speaker is not speaker] + [each for each in now if each.speaker is speaker]
