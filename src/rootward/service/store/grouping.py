"""Decides which incident a sign of trouble belongs to, by its own time and its place.

An incident leaves marks: on each spot that is in trouble, and on the devices around a spot when its trouble begins.
A repeat renews only its spot's mark, so a port that flaps all day does not draw in whatever else happens near it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rootward.model.times import DAY

GAP = 300.0
"""Seconds. It covers BGP's hold time, and an alert rule's usual wait. Slower effects are joined by the diagnosis."""
MAX_RECORDS = 100_000
MAX_SPAN = DAY


@dataclass(slots=True)
class Mark:
    place: str
    incident: int
    since: float
    until: float
    is_changed: bool = False


@dataclass(slots=True)
class IncidentExtent:
    began: float
    latest: float
    size: int
    is_reviewed: bool = False


def may_join(one: IncidentExtent, other: IncidentExtent) -> bool:
    """Each review is about its own incident, so two that have one stay apart."""
    span = max(one.latest, other.latest) - min(one.began, other.began)
    return one.size + other.size <= MAX_RECORDS and span <= MAX_SPAN and not (one.is_reviewed and other.is_reviewed)


class Grouping:
    def __init__(self, marks: Iterable[Mark], extents: dict[int, IncidentExtent], new_id: Callable[[], int]) -> None:
        self.extents = extents
        self.merged: dict[int, int] = {}
        self._new_id = new_id
        self._marks: defaultdict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            self._marks[mark.place].append(mark)

    def survivor(self, incident: int) -> int:
        while incident in self.merged:
            incident = self.merged[incident]
        return incident

    def changed_marks(self) -> list[Mark]:
        return [mark for marks in self._marks.values() for mark in marks if mark.is_changed]

    def add(self, time: float, spot: str, around: tuple[str, ...]) -> int:
        """Its incident, which may later merge into another."""
        places: tuple[str, ...] = (spot,)
        if not (found := self._matching_incidents(places, time)):
            places += around
            found = self._matching_incidents(around, time)
        if not found:
            found = {self._new_id()}
            self.extents[min(found)] = IncidentExtent(time, time, 0)
        incident = found.pop() if len(found) == 1 else self.merge(found)
        standing = self.extents[incident]
        standing.began, standing.latest = min(standing.began, time), max(standing.latest, time)
        standing.size += 1
        for place in places:
            self._mark(place, incident, time)
        return incident

    def merge(self, incidents: Iterable[int]) -> int:
        """As many as may. One that has a review survives, or else the oldest, whose address people have."""
        first, *others = sorted(incidents, key=lambda each: (not self.extents[each].is_reviewed, each))
        kept = self.extents[first]
        for incident in others:
            if may_join(kept, other := self.extents[incident]):
                kept.began, kept.latest = min(kept.began, other.began), max(kept.latest, other.latest)
                kept.size += other.size
                self.merged[incident] = first
        return first

    def _matching_incidents(self, places: tuple[str, ...], time: float) -> set[int]:
        near = {
            mark.incident
            for place in places
            for mark in self._marks.get(place, ())
            if mark.since - GAP <= time <= mark.until + GAP
        }
        return {each for each in map(self.survivor, near) if self._has_room(self.extents[each], time)}

    @staticmethod
    def _has_room(standing: IncidentExtent, time: float) -> bool:
        return standing.size < MAX_RECORDS and standing.latest - MAX_SPAN <= time <= standing.began + MAX_SPAN

    def _mark(self, place: str, incident: int, time: float) -> None:
        marks = self._marks[place]
        for mark in marks:
            if mark.incident == incident:
                if not mark.since <= time <= mark.until:
                    mark.since, mark.until, mark.is_changed = min(mark.since, time), max(mark.until, time), True
                return
        marks.append(Mark(place, incident, time, time, True))
