"""Finds the device that a table of neighbours means by a name that it may have cut short."""

from bisect import insort
from collections import defaultdict
from typing import NamedTuple

from rootward.model.names import names_starting, plain_name
from rootward.model.notices import Warnings
from rootward.network.ports import PortKey, port_key
from rootward.network.topology import Topology
from rootward.readers.topologies.lldp_links import LldpLink
from rootward.util.errors import InputError

_End = tuple[str, PortKey | None]


class TruncatedLink(NamedTuple):
    link: LldpLink
    """Its far device is what is left of the name."""
    chassis: str
    file: str


def with_whole_names(
    cut: list[TruncatedLink], others: list[LldpLink], topology: Topology, warnings: Warnings
) -> list[LldpLink]:
    if not cut:
        return []
    by_start: dict[str, list[TruncatedLink]] = defaultdict(list)
    for one in dict.fromkeys(cut):
        by_start[plain_name(one.link.far_device)].append(one)
    namer = _Namer(sorted(by_start), [*others, *(one.link for one in cut)], topology, warnings)
    # Longest first: what one platform leaves of a name may complete what another leaves.
    starts = sorted(by_start, key=lambda start: (-len(start), start))
    return [link for start in starts for link in namer.named(start, by_start[start])]


def _end(device: str, port: str | None) -> _End:
    return plain_name(device), port_key(port) if port else None


class _Namer:
    def __init__(self, starts: list[str], links: list[LldpLink], topology: Topology, warnings: Warnings) -> None:
        self._starts = starts
        self._topology = topology
        self._warnings = warnings
        self._names = {plain_name(name): name for name in topology.devices}
        self._sorted = sorted(self._names)
        self._links: dict[str, list[LldpLink]] = defaultdict(list)
        for link in links:
            self._links[link.device].append(link)

    def named(self, start: str, seen: list[TruncatedLink]) -> list[LldpLink]:
        candidates = self._candidates(start)
        are_several = len(candidates) > 1 or _are_several(seen)
        apart: dict[object, str] = {}
        named = []
        for one in seen:
            link = one.link
            fits = {name: self._leads_back(name, link) for name in candidates}
            confirmed = [name for name in candidates if fits[name]]
            if len(confirmed) == 1:
                name = confirmed[0]
            elif are_several or False in fits.values():
                name = apart.setdefault(one.chassis or link, f"{link.far_device}@{link.device}:{link.port}")
                self._warn(f'"{link.far_device}" may be the start of several names, so one is called "{name}"', one)
            else:
                name = candidates[0] if candidates else self._new(start, one)
                candidates = [name]
            named.append(link._replace(far_device=self._add(name)))
        return named

    def _candidates(self, start: str) -> list[str]:
        """The names that go on from there, or else the name that is left without the domain."""
        if longer := names_starting(self._sorted, start):
            return [self._names[name] for name in longer]
        while start := start.rpartition(".")[0]:
            if start in self._names and self._is_in_one_domain(start):
                return [self._names[start]]
        return []

    def _is_in_one_domain(self, host: str) -> bool:
        alike = names_starting(self._starts, f"{host}.")
        return all(alike[-1].startswith(start) for start in alike)

    def _leads_back(self, name: str, link: LldpLink) -> bool | None:
        """Whether that device has this very link, by its own output or by another file. None if nothing says."""
        near, far = _end(link.device, link.port), _end(name, link.far_port)
        own = [(one.port, one.far_device, one.far_port if one.is_far_port_sure else None) for one in self._links[name]]
        verdict = None
        for port, device, device_port in [*own, *self._topology.cables(name)]:
            is_to_us = near[0].startswith(plain_name(device)) or self._topology.find(device) == link.device
            is_that_port = link.is_far_port_sure and _end(name, port) == far
            if is_to_us and (_end(link.device, device_port) == near if device_port else is_that_port):
                return True
            if is_that_port:
                verdict = False
        return verdict

    def _new(self, start: str, one: TruncatedLink) -> str:
        """A name that was cut in its domain loses the broken label. The logs may yet have the whole name."""
        written = one.link.far_device
        name = written.rpartition(".")[0]
        if not name:
            self._warn(f'the name "{written}" may be cut short', one)
        name = self._add(name if name and self._is_in_one_domain(plain_name(name)) else written)
        self._topology.cut_names[name] = start
        return name

    def _add(self, spelling: str) -> str:
        name = self._topology.add_device(spelling).name
        if (plain := plain_name(name)) not in self._names:
            self._names[plain] = name
            insort(self._sorted, plain)
        return name

    def _warn(self, cause: str, one: TruncatedLink) -> None:
        self._warnings.add(
            InputError(cause, one.file, hint="give the detailed output instead"), "names that may be cut"
        )


def _are_several(seen: list[TruncatedLink]) -> bool:
    """One device has one chassis id, and one cable at each port."""
    near_ends: dict[PortKey, set[_End]] = defaultdict(set)
    for link, _, _ in seen:
        if link.far_port:
            near_ends[port_key(link.far_port)].add(_end(link.device, link.port))
    return len({one.chassis for one in seen} - {""}) > 1 or any(len(ends) > 1 for ends in near_ends.values())
