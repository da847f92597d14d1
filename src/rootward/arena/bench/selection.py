"""The part of a suite that a run is to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from rootward.arena.bench.suite import HEALTHY, Case, Split, Suite
from rootward.util.errors import InputError, did_you_mean


@dataclass(frozen=True)
class Selection:
    suite: Suite
    split: Split | None = None
    only: Sequence[str] = ()
    limit: int | None = None
    repeats: int | None = None
    seconds: int | None = None

    def cases(self) -> list[Case]:
        def names(case: Case) -> set[str]:
            return {case.id, case.fault or HEALTHY, case.scenario, case.category}

        cases = [case for case in self.suite.cases if self.split in (None, case.split)]
        known = {name for case in cases for name in names(case)}
        for name in self.only:
            if name not in known:
                where = f"the {self.split} split" if self.split else "the suite"
                hint = did_you_mean(name, known) or "rootward bench cases lists them"
                raise InputError(f'{where} has no case, fault, category or scenario "{name}"', hint=hint)
        return [case for case in cases if not self.only or names(case) & set(self.only)][: self.limit]
