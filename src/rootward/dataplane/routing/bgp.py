"""BGP's routes to one prefix: paths are passed on until no router changes its mind."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

from rootward.dataplane.lans import Node
from rootward.dataplane.policy import Attributes, filtered
from rootward.dataplane.routing.bgp_origins import Seeds
from rootward.dataplane.routing.bgp_paths import Path, ranked, received, sent
from rootward.dataplane.routing.bgp_speakers import BgpSpeaker, BgpSpeakers, Import, Session
from rootward.dataplane.routing.choice import Best, Choice, Doubt, Stop, by_hops
from rootward.network.addresses import Address, Prefix
from rootward.network.routes import NextHop

_CHANGES = 50
"""For each router. Some policies never settle (RFC 4264)."""
_BY_POLICY = ("denied", "no_policy")


class Underlay(Protocol):
    """What BGP needs of the other routes."""

    assumes_defaults: bool

    def is_up(self, session: Session) -> bool: ...

    def why_down(self, session: Session) -> Stop: ...

    def cost_to(self, speaker: BgpSpeaker, next_hop: Address, prefix: Prefix) -> int | None: ...

    def vpn_path(self, imported: Import) -> tuple[int, ...] | None: ...


class BgpSpread:
    def __init__(
        self, speakers: BgpSpeakers, prefix: Prefix, seeds: Seeds, rival: Best, underlay: Underlay, passes: Doubt
    ) -> None:
        """`rival` gives each router's best route of another protocol."""
        self._speakers, self._prefix, self._seeds = speakers, prefix, seeds
        self._rival, self._underlay, self._passes = rival, underlay, passes
        self._heard: defaultdict[BgpSpeaker, dict[object, tuple[Path, ...]]] = defaultdict(dict)
        self._chosen: dict[BgpSpeaker, list[Path]] = {}
        self._usable: dict[BgpSpeaker, list[Path]] = {}
        self._run()

    def _run(self) -> None:
        if not self._prefix.prefixlen:
            for session in self._speakers.sessions:
                if (default := self._default(session)) and self._underlay.is_up(session):
                    if isinstance(path := received(session, default, self._passes), Path):
                        self._heard[session.receiver][session, "default"] = (path,)
        queue = deque(dict.fromkeys([*self._seeds, *self._heard]))
        waiting = set(queue)
        for _ in range(_CHANGES * len(self._speakers.by_node)):
            if not queue:
                break
            waiting.discard(speaker := queue.popleft())
            for other in self._decide(speaker):
                if other not in waiting:
                    waiting.add(other)
                    queue.append(other)

    def _default(self, session: Session) -> Path | None:
        """The one that a peer is set to send, or being outside the files, is taken to."""
        end, sender = session.sending, session.sender
        if not (session.out.default_originate if sender else self._underlay.assumes_defaults):
            return None
        asn = end.presented_asn if sender else end.value("remote_as")
        next_hop = end.address if sender else end.far_address
        route = Attributes(self._prefix, next_hop=next_hop, as_path=(asn or 0,) if session.is_external else ())
        return Path(
            route, session.receiver.process.source, session, None, session.is_external, sender, is_assumed=not sender
        )

    def _decide(self, speaker: BgpSpeaker) -> Iterator[BgpSpeaker]:
        """Yields those that now hear something else from it."""
        heard = [path for paths in self._heard[speaker].values() for path in paths]
        costed = [(path, cost) for path in heard if (cost := self._cost(speaker, path)) is not None]
        if seed := self._seeds.get(speaker):
            costed = [(seed, 0)] if seed.needs_policy else [*costed, (seed, 0)]
        before = self._chosen.get(speaker, [])[:1], self._usable.get(speaker)
        self._chosen[speaker] = ranked(speaker, costed) if costed else []
        self._usable[speaker] = [path for path, _ in costed] if self._sends_all(speaker) else []
        if before == (self._chosen[speaker][:1], self._usable[speaker]):
            return
        for session in speaker.sessions:
            if self._underlay.is_up(session):
                paths = tuple(each for each in self._across(session) if isinstance(each, Path))
                yield from self._hear(session.receiver, session, paths)
        for imported in self._speakers.imports.get(speaker, ()):
            path = self._imported(imported)
            yield from self._hear(imported.importer, imported.exporter, (path,) if isinstance(path, Path) else ())

    def _sends_all(self, speaker: BgpSpeaker) -> bool:
        return any(each.out.sends_all_paths for each in speaker.sessions)

    def _hear(self, speaker: BgpSpeaker, key: object, paths: tuple[Path, ...]) -> Iterator[BgpSpeaker]:
        if self._heard[speaker].get(key, ()) != paths:
            self._heard[speaker][key] = paths
            yield speaker

    def _cost(self, speaker: BgpSpeaker, path: Path) -> int | None:
        next_hop, link = path.attributes.next_hop, path.session.receiving.link if path.session else None
        if not next_hop or path.discards or path.imported or (link and next_hop == path.attributes.neighbor):
            return 0
        return self._underlay.cost_to(speaker, next_hop, self._prefix)

    def _advertised(self, speaker: BgpSpeaker) -> list[Path]:
        best = self._chosen.get(speaker, [])[:1]
        if (
            best
            and not best[0].is_local
            and not (speaker.config.behavior.bgp_advertises_inactive or speaker.process.advertises_inactive)
        ):
            if (rival := self._rival(speaker.node)) and rival.distance <= self._distance(speaker, best[0]):
                return []
        return best

    def _across(self, session: Session) -> Iterator[Path | Stop | None]:
        assert session.sender
        paths = self._advertised(session.sender)
        if (
            paths
            and session.out.sends_all_paths
            and (session.into.receives_all_paths or session.receiver.config.behavior.bgp_receives_all_paths)
        ):
            paths = self._usable[session.sender]
        for path in paths:
            leaving = sent(session, path, self._passes)
            yield received(session, leaving, self._passes) if isinstance(leaving, Path) else leaving

    def _imported(self, imported: Import) -> Path | Stop | None:
        exporter, importer = imported.exporter, imported.importer
        best = next(iter(self._chosen.get(exporter, ())), None)
        crossed = self._underlay.vpn_path(imported) if best and not best.imported else None
        if not best or crossed is None:
            return None
        route = best.attributes
        for speaker, filters in imported.filters:
            if not self._passes(speaker.node, ruling := filtered(speaker.config, filters, route)):
                return Stop("denied", "bgp", exporter.node, importer.node, speaker.node, ruling.evidence, ruling=ruling)
            route = ruling.route
        is_external = bool(crossed) if imported.family else best.is_external or best.is_local
        route = route._replace(
            protocol="bgp",
            weight=0,
            as_path=(*crossed, *route.as_path),
            route_type="external" if is_external else "internal",
        )
        return Path(route, imported.source, None, imported, is_external, exporter, is_assumed=best.is_assumed)

    def _distance(self, speaker: BgpSpeaker, path: Path) -> int:
        if path.is_aggregate:
            return speaker.config.behavior.distances["aggregate"]
        return path.attributes.distance or speaker.distance(
            path.is_external and not (path.session and path.session.is_confederate)
        )

    def _hop(self, path: Path) -> NextHop:
        if imported := path.imported:
            exporter = imported.exporter
            if imported.family == "evpn":
                vni = exporter.config.vrfs[exporter.node[1]].vni
                return NextHop(self._speakers.vtep_address(exporter), None, "default", vni.value if vni else None)
            return NextHop(None, None, exporter.node[1] if not imported.family else "default")
        assert path.session
        end = path.session.receiving
        return NextHop(path.attributes.next_hop, None if end.far_address else end.name)

    @property
    def origins(self) -> set[Node]:
        return {speaker.node for speaker, seed in self._seeds.items() if not seed.needs_policy}

    def crosses(self, session: Session) -> bool | None:
        """Whether a path gets over it. False only if a policy stops one."""
        if not (session.sender and self._underlay.is_up(session)):
            return None
        outcomes = list(self._across(session))
        if any(isinstance(each, Path) for each in outcomes):
            return True
        return False if any(isinstance(each, Stop) and each.reason in _BY_POLICY for each in outcomes) else None

    def is_announced(self, outside: Session) -> bool:
        """To the far end of a session whose peer is not in the files."""
        speaker, exports = outside.receiver, outside.into.exports
        if not self._prefix.prefixlen and outside.into.default_originate:
            return True
        if outside.is_external and speaker.requires_policy and not exports:
            return False
        paths = (each for each in self._advertised(speaker) if not each.is_assumed)
        rulings = (filtered(speaker.config, exports, each.attributes, not each.needs_policy) for each in paths)
        return any(self._passes(speaker.node, each) for each in rulings)

    def has(self, speaker: BgpSpeaker) -> bool:
        return bool(self._chosen.get(speaker))

    def at(self, node: Node) -> list[Choice]:
        speaker = self._speakers.by_node.get(node)
        paths = self._chosen.get(speaker) if speaker else None
        if not (speaker and paths) or (paths[0].is_local and not paths[0].is_aggregate):
            return []
        best = paths[0]
        route = best.attributes._replace(
            protocol="bgp", tag=best.attributes.tag or next(iter(best.attributes.as_path), 0)
        )
        distance, process = self._distance(speaker, best), str(speaker.process.asn)
        if best.is_aggregate or best.discards:
            return [Choice(route, distance, best.source, (), process)]
        choice = by_hops(route, distance, [(self._hop(each), each.source) for each in paths], process, len(paths))
        needs_mpls = bool(best.imported and best.imported.family == "vpnv4")
        return [choice._replace(is_assumed=best.is_assumed, needs_mpls=needs_mpls)]

    @cached_property
    def holders(self) -> set[BgpSpeaker]:
        return {speaker for speaker, paths in self._chosen.items() if paths}

    def stops(self) -> Iterator[Stop]:
        for speaker in self.holders:
            for session in (each for each in speaker.sessions if each.receiver not in self.holders):
                if not self._underlay.is_up(session):
                    yield self._underlay.why_down(session)
                    continue
                for each in self._across(session):
                    if isinstance(each, Path):
                        lines = filter(None, (session.sending.peer.source, session.receiving.peer.source))
                        ends = speaker.node, session.receiver.node, speaker.node
                        yield Stop(
                            "next_hop_unreachable",
                            "bgp",
                            *ends,
                            tuple(lines),
                            session.pairing,
                            None,
                            str(each.attributes.next_hop),
                        )
                    elif each:
                        yield each
            for imported in self._speakers.imports.get(speaker, ()):
                if imported.importer not in self.holders and isinstance(stop := self._imported(imported), Stop):
                    yield stop
