"""What is known of patch panels: which ports they have, and which front port leads to which rear port."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

Kind = Literal["interface", "front", "rear", "circuit", "untyped"]

_SIDE_WORDS = re.compile(r"front|rear|back|port|^[fr]p?(?=[\W_]*\d)|(?<=\d)[\W_]*[fr]$")


class Termination(NamedTuple):
    """Where a cable ends. For a circuit, `device` is the circuit and `port` its side."""

    kind: Kind
    device: str
    port: str


class Panels:
    def __init__(self) -> None:
        self.positions: dict[Termination, int] = {}
        """How many front ports each rear port carries."""
        self.rears_by_id: dict[str, Termination] = {}
        self._given: dict[Termination, tuple[Termination | str, int]] = {}
        self._sideless: list[tuple[str, str, str, int]] = []
        self._rears: dict[Termination, tuple[Termination, int]] = {}
        self._fronts: dict[tuple[Termination, int], Termination] = {}

    def add_mapping(self, front: Termination, rear: Termination | str, position: int) -> None:
        """The rear port may be given by its id, and named by a later file."""
        self._given[front] = rear, position

    def resolve_ids(self) -> None:
        for front, (rear, position) in self._given.items():
            if isinstance(rear, str):
                rear = self.rears_by_id.get(rear, Termination("rear", front.device, f"#{rear}"))
            self.join(front, rear, position)

    def add_sideless(self, device: str, port: str, other: str, position: int) -> None:
        """A port that leads to one other port, from a list that does not say which of them is in front."""
        self._sideless.append((device, port, other, position))

    def resolve_sides(self, cabled: Container[Termination]) -> None:
        """A port that carries several others is at the rear. Of a plain pair, either may be, unless a cable says."""
        for device, _, other, position in self._sideless:
            if position > 1:
                rear = Termination("rear", device, other)
                self.positions[rear] = max(self.positions.get(rear, 1), position)
        for device, port, other, position in self._sideless:
            front, rear = Termination("front", device, port), Termination("rear", device, other)
            turned = Termination("front", device, other), Termination("rear", device, port)
            is_sure = self.positions.get(rear, 1) > 1 or front in cabled or rear in cabled
            if not is_sure and (turned[0] in cabled or turned[1] in cabled or other < port):
                front, rear = turned
            self.join(front, rear, position)

    def join(self, front: Termination, rear: Termination, position: int = 1) -> None:
        self._rears[front] = rear, position
        self._fronts[rear, position] = front
        self.positions[rear] = max(self.positions.get(rear, 1), position)

    def infer(self, cabled: Iterable[Termination]) -> None:
        """Joins "Front 7" to "Rear 7". "MPO 7" may carry any of the front ports, so it is joined to none."""
        alike: dict[tuple[str, tuple[str, ...]], list[Termination]] = defaultdict(list)
        for end in cabled:
            if end.kind in ("front", "rear") and end not in self._rears and self._is_free(end):
                words = re.findall(r"\d+|[^\W\d_]+", _SIDE_WORDS.sub(" ", end.port.lower()))
                alike[end.device, tuple(word.lstrip("0") for word in words)].append(end)
        for ends in alike.values():
            if len(ends) == 2 and ends[0].kind != ends[1].kind:
                front, rear = sorted(ends)
                self.join(front, rear)

    def _is_free(self, rear: Termination) -> bool:
        return self.positions.get(rear, 1) == 1 and (rear, 1) not in self._fronts

    def has(self, end: Termination) -> bool:
        return end in self._rears or end in self.positions

    def rear_of(self, front: Termination) -> tuple[Termination, int] | None:
        return self._rears.get(front)

    def front_of(self, rear: Termination, position: int) -> Termination | None:
        return self._fronts.get((rear, position))
