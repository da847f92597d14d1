"""Finds devices whose clock is in the wrong time zone, from events that both ends of a link or session log."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from statistics import median_low

from rootward.model.anomaly import ResolvedEvent
from rootward.network.topology import Topology

_TOLERANCE = 15.0
_MAX_EVENTS = 40
_STEP = 900
WIDEST = 26 * 3600

Event = tuple[str, str, str, str, bool]
"""Who saw it, the other end, the link's own name if it is one, the subject, and whether it is a recovery."""


def find_offsets(
    observations: Iterable[ResolvedEvent], topology: Topology, log_times: Mapping[str, Sequence[float]], zoned: set[str]
) -> tuple[dict[str, int], list[set[str]]]:
    """How many seconds ahead of its neighbours each wrong clock is, and the groups of devices that were compared.

    `zoned` devices state their zone.
    """
    gaps: defaultdict[str, dict[str, int]] = defaultdict(dict)
    events = _events(observations, topology)
    for (a, b), gap in (_gaps_among_witnesses(events) | _gaps(events)).items():
        gaps[a][b], gaps[b][a] = gap, -gap
    offsets: dict[str, int] = {}
    groups: list[set[str]] = []
    placed: set[str] = set()
    for start in sorted(gaps):
        if start not in placed:
            ahead = _relative_to(start, gaps)
            placed |= ahead.keys()
            groups.append(set(ahead))
            true = _true_offset(ahead, topology, log_times, zoned)
            offsets |= {device: offset - true for device, offset in ahead.items() if offset != true}
    return offsets, groups


def _events(observations: Iterable[ResolvedEvent], topology: Topology) -> dict[Event, list[float]]:
    events: defaultdict[Event, list[float]] = defaultdict(list)
    for time, resource, evidence in observations:
        if evidence.polled or evidence.time is None:
            continue
        is_recovery = not evidence.meaning.raises
        if resource.peer:
            events[resource.device, resource.peer, "", "session", is_recovery].append(time)
        elif resource.port and len(cables := topology.cables_at(resource.device, resource.port)) == 1:
            far = cables[0]
            link = resource.port if resource.device < far.far_device else far.far_port or ""
            events[resource.device, far.far_device, link.lower(), "link", is_recovery].append(time)
    return events


def _gaps(events: dict[Event, list[float]]) -> dict[tuple[str, str], int]:
    """For each pair of devices, the whole-zone gap at which most of their events coincide."""
    votes: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for (a, b, link, subject, is_recovery), times in events.items():
        if a > b or not (theirs := events.get((b, a, link, subject, is_recovery))):
            continue
        theirs = sorted(theirs)
        for time in sorted(times)[:_MAX_EVENTS]:
            index = bisect_left(theirs, time - _TOLERANCE * 8)
            if index < len(theirs) and theirs[index] <= time + _TOLERANCE * 8:
                votes[a, b][0] += 1
                continue
            votes[a, b].update({gap for other in theirs[:_MAX_EVENTS] if (gap := zone_gap(other - time))})
    # One event that the two log together outweighs any number that repeat on the hour.
    return {
        pair: 0 if tally[0] else max(tally, key=lambda gap: (tally[gap], -abs(gap), gap))
        for pair, tally in votes.items()
        if tally
    }


def _gaps_among_witnesses(events: dict[Event, list[float]]) -> dict[tuple[str, str], int]:
    """A dead device logs nothing to compare with, but all of its neighbours lose it at one moment."""
    first_loss: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (witness, other, link, subject, is_recovery), times in events.items():
        if not is_recovery and (other, witness, link, subject, False) not in events:
            first_loss[other][witness] = min(*times, first_loss[other].get(witness, math.inf))
    gaps = {}
    for _, losses in sorted(first_loss.items()):
        moment = median_low(losses.values())
        crowd = sorted(witness for witness, time in losses.items() if abs(time - moment) <= _TOLERANCE)
        for witness, time in losses.items() if len(crowd) >= 2 and len(crowd) * 2 > len(losses) else ():
            gap = 0 if abs(time - moment) <= _TOLERANCE else zone_gap(time - moment)
            if gap is not None and witness != crowd[0]:
                gaps[min(witness, crowd[0]), max(witness, crowd[0])] = gap if crowd[0] < witness else -gap
    return gaps


def zone_gap(seconds: float) -> int | None:
    gap = round(seconds / _STEP) * _STEP
    # Zones an odd quarter-hour off UTC exist, but none is within an hour of another that is in wide use.
    return gap if abs(seconds - gap) <= _TOLERANCE and 3600 <= abs(gap) <= WIDEST else None


def _relative_to(start: str, gaps: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    ahead = {start: 0}
    queue = [start]
    for device in queue:
        for other, gap in sorted(gaps[device].items(), key=lambda item: (abs(item[1]), item[0])):
            if other not in ahead:
                ahead[other] = ahead[device] + gap
                queue.append(other)
    return ahead


def _true_offset(
    ahead: dict[str, int], topology: Topology, log_times: Mapping[str, Sequence[float]], zoned: set[str]
) -> int:
    """Which of the groups of clocks is right: one that states its zone, the largest, or the one with the crowd."""
    groups: defaultdict[int, list[str]] = defaultdict(list)
    for device in sorted(ahead):
        groups[ahead[device]].append(device)
    if len(groups) == 1:
        return 0
    merits = {offset: (sum(device in zoned for device in members), len(members)) for offset, members in groups.items()}
    best = [offset for offset, merit in merits.items() if merit == max(merits.values())]
    if len(best) == 1:
        return best[0]
    others = (log_times[device] for device in _network_of(ahead, topology, log_times.keys()) - ahead.keys())
    if not (elsewhere := [median_low(times) for times in others if times]):
        return best[0]
    crowd = median_low(elsewhere)
    return min(best, key=lambda offset: min(abs(median_low(log_times[device]) - crowd) for device in groups[offset]))


def _network_of(devices: Iterable[str], topology: Topology, among: Set[str]) -> set[str]:
    """Those that links join to these, and those on no link, which may be anywhere."""
    queue = list(devices)
    joined = set(queue)
    if not any(map(topology.neighbours, queue)):
        return set(among)
    for device in queue:
        farther = set(topology.neighbours(device)) - joined
        joined |= farther
        queue += farther
    return {device for device in among if device in joined or not topology.neighbours(device)}
