"""Plays the trials that runs still lack, several at a time."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Condition, Thread

from rootward.arena.bench.records import HarnessError, Slot
from rootward.arena.bench.suite import Case
from rootward.arena.bench.trial import AgentRun, play
from rootward.arena.faults.loader import load_faults
from rootward.util.errors import InputError
from rootward.util.text import counted
from rootward.workers.base import Workers, WorkFailed

TRIES = 3
_HARNESS_SECONDS = 900
"""Beyond the agents' own."""
_WEIGHTS = {"s": 1, "m": 1, "l": 2}


def _holds_a_processor(case: Case) -> bool:
    ways = load_faults()[case.fault].ways if case.fault else []
    return any("confine" in step for way in ways if way.name == case.way for step in way.make)


@dataclass
class Runner:
    entries: Sequence[AgentRun]
    """All with the same cases and repeats."""
    workers: Workers
    """A lab ends with the process that plays its trial."""
    jobs: int
    progress: Callable[[str], None]
    warn: Callable[[str], None]
    given_up: dict[str, str] = field(default_factory=dict)
    """The last error of each trial that could not be played."""

    def __post_init__(self) -> None:
        self._cases = self.entries[0].run.cases_by_id()
        self._failures = Counter[Slot]()
        self._waiting = [slot for slot in self.entries[0].run.slots() if self._missing(slot)]
        # Those that run alone come last, so that the others seldom have to make way.
        self._waiting.sort(key=lambda slot: self._weight(slot) > self.jobs)
        self._total, self._done, self._load = len(self._waiting), 0, 0
        self._change = Condition()
        self._is_stopped = False

    def _missing(self, slot: Slot) -> list[AgentRun]:
        return [entry for entry in self.entries if not entry.folder.has(slot)]

    def _weight(self, slot: Slot) -> int:
        """Beyond `jobs`, it runs alone. So does a last try, in case the load was to blame."""
        case = self._cases[slot.case]
        is_last_try = self._failures[slot] == TRIES - 1
        return self.jobs + 1 if _holds_a_processor(case) or is_last_try else _WEIGHTS[case.size]

    def run(self) -> None:
        threads = [Thread(target=self._serve, daemon=True) for _ in range(min(self.jobs, self._total))]
        started = time.monotonic()
        try:
            for thread in threads:
                thread.start()
            while require_up := [thread for thread in threads if thread.is_alive()]:
                require_up[0].join(1)
                left = (time.monotonic() - started) / max(self._done, 1) * (self._total - self._done) / 60
                estimate = f", about {left:.0f} min left" if self._done >= 5 and left >= 1 else ""
                self.progress(f"{self._done} of {counted(self._total, 'trial')}{estimate}")
        finally:
            with self._change:
                self._is_stopped = True
                self._change.notify_all()

    def _is_next_due(self) -> bool:
        if self._is_stopped or not self._waiting:
            return self._is_stopped or not self._load
        return not self._load or self._load + self._weight(self._waiting[0]) <= self.jobs

    def _serve(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(self._is_next_due)
                if self._is_stopped or not self._waiting:
                    return
                slot = self._waiting.pop(0)
                self._load += (weight := self._weight(slot))
            problem = self._play(slot)
            with self._change:
                self._load -= weight
                self._change.notify_all()
                if not self._is_stopped:
                    self._settle(slot, problem)

    def _play(self, slot: Slot) -> str | None:
        """The harness's error, if there was one."""
        entries = self._missing(slot)
        seconds = _HARNESS_SECONDS + sum(entry.run.seconds for entry in entries)
        try:
            finished = self.workers.run(partial(play, self._cases[slot.case], slot.repeat, entries), seconds)
            for entry, each in zip(entries, finished, strict=False):
                entry.folder.add(*each)
        except InputError as error:
            return error.cause
        except (WorkFailed, OSError) as error:
            return f"the harness failed: {error}"
        return None

    def _settle(self, slot: Slot, problem: str | None) -> None:
        lacking = self._missing(slot)
        if problem and lacking:
            self._failures[slot] += 1
            if self._failures[slot] == TRIES:
                self.given_up[slot.id] = problem
            self.warn(
                f"trial {slot.id} {'is left out' if slot.id in self.given_up else 'will be tried again'}: {problem}"
            )
            with suppress(InputError):  # A full disk may be the very problem.
                for entry in lacking:
                    entry.folder.note(HarnessError(trial=slot.id, time=round(time.time(), 3), cause=problem))
        if lacking and slot.id not in self.given_up:
            self._waiting.insert(len(self._waiting) if problem else 0, slot)
        else:
            self._done += 1
