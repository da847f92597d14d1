"""Reads syslog in pieces: here if there is little of it, on every core if there is much."""

import gc
import pickle
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from types import TracebackType
from typing import TYPE_CHECKING, NamedTuple, Self

from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import knowledge_of
from rootward.model.evidence import LogEvent
from rootward.readers.options import ReadOptions
from rootward.readers.reading import FileRead, Reading
from rootward.readers.sources import BLOCK, Text
from rootward.readers.syslog import MAX_LINE_LENGTH, OWNER, Parsed, Piece, device_named_by, parse_piece
from rootward.readers.timestamps import date_order_of
from rootward.util.errors import InputError
from rootward.workers.base import WorkFailed

if TYPE_CHECKING:
    from rootward.workers.local import LocalWorkers

LARGE = 4 << 20
"""Past this many characters, about 30,000 lines, repeats are folded as they are read and workers are started."""


@lru_cache(maxsize=1)
def _knowledge_in(packs: bytes) -> Knowledge:
    return knowledge_of(pickle.loads(packs))


def _work(pieces: list[Piece], options: ReadOptions, packs: bytes) -> list[Parsed]:
    gc.disable()  # Parsing makes no cycles.
    return [parse_piece(piece, options, _knowledge_in(packs).matcher) for piece in pieces]


class _Slot(NamedTuple):
    """Where a piece's records belong: in which file, and after how many records of other formats."""

    file: FileRead
    position: int


class SyslogPool:
    def __init__(self, reading: Reading, knowledge: Knowledge, progress: Callable[[str], None]) -> None:
        self._reading = reading
        self._knowledge = knowledge
        self._progress = progress
        self._batch: list[tuple[Piece, _Slot]] = []
        self._batched = self._seen = self._lines = 0
        self._workers: LocalWorkers | None = None
        self._waiters = ThreadPoolExecutor(reading.options.workers)
        self._packs = b""
        self._running: deque[tuple[Future[list[Parsed]], list[_Slot]]] = deque()
        self._done: list[tuple[int, list[LogEvent]]] = []
        self._owners: dict[int, str | None] = {}
        """By the id of a FileRead: the device of the lines that name none."""

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if error is None:
                self._send()
                self._collect(leave=0)
                self._interleave()
        except WorkFailed as failure:
            error = failure
        finally:
            if self._workers:
                self._workers.close()
            self._waiters.shutdown(cancel_futures=True)
        # Only here: an InputError from `read` would pass for one bad file, and the diagnosis would go on without it.
        if isinstance(error, WorkFailed):
            raise InputError(f"a worker could not parse the logs: {error}") from None

    def read(self, text: Text) -> None:
        file = FileRead(text.name, "syslog")
        self._reading.files.append(file)
        order = date_order_of(text.head[:16384].splitlines(), self._reading.options)
        self._owners[id(file)] = text.owner or device_named_by(text.name)
        line = 1
        for content in text.blocks(MAX_LINE_LENGTH):
            self._seen += len(content)
            self._batched += len(content)
            fold = self._reading.options.fold and self._seen > LARGE
            self._batch.append((Piece(text.name, line, content, order, fold), _Slot(file, len(self._reading.evidence))))
            line += content.count("\n")
            if self._batched >= BLOCK:
                self._send()

    def _send(self) -> None:
        pieces, slots = [piece for piece, _ in self._batch], [slot for _, slot in self._batch]
        self._batch, self._batched = [], 0
        options = self._reading.options
        if options.workers < 2 or self._seen <= LARGE:
            self._take([parse_piece(piece, options, self._knowledge.matcher) for piece in pieces], slots)
            return
        if self._workers is None:
            from rootward.workers.local import LocalWorkers  # Small inputs need no multiprocessing.

            self._workers, self._packs = LocalWorkers(options.workers), pickle.dumps(self._knowledge.packs)
        work = partial(_work, pieces, replace(options, columns={}))
        self._running.append((self._waiters.submit(self._workers.run, work, None, self._packs), slots))
        self._collect(leave=options.workers * 3)

    def _collect(self, leave: int) -> None:
        while len(self._running) > leave:
            future, slots = self._running.popleft()
            self._take(future.result(), slots)

    def _take(self, results: list[Parsed], slots: list[_Slot]) -> None:
        for parsed, (file, position) in zip(results, slots, strict=True):
            evidence = [LogEvent(file.name, *row) for row in parsed.rows]
            if parsed.needs_owner:
                self._name_the_owner(self._owners[id(file)], evidence, parsed)
            if parsed.owner != OWNER:
                self._owners[id(file)] = parsed.owner
            self._reading.routine_logs += parsed.routine_logs.values()
            self._done.append((position, evidence))
            self._reading.framing += parsed.framing
            for line in parsed.cut_lines:
                self._reading.note_cut(file.name, line)
            self._reading.warnings.merge(parsed.warnings)
            file.records += parsed.records
            self._lines += parsed.records
        self._progress(f"read {self._lines:,} lines")

    def _name_the_owner(self, owner: str | None, evidence: list[LogEvent], parsed: Parsed) -> None:
        for record in evidence:
            record.device = owner if record.device == OWNER else record.device
        for routine_logs in parsed.routine_logs.values():
            routine_logs.devices = [owner if device == OWNER else device for device in routine_logs.devices]

    def _interleave(self) -> None:
        """Put the lines among the records of other formats, in the order of the input."""
        others, merged, taken = self._reading.evidence, [], 0
        for position, evidence in self._done:
            merged += others[taken:position] + evidence
            taken = position
        self._reading.evidence = merged + others[taken:]
