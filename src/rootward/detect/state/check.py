"""How a check is declared, and what it may return."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.findings import Finding
from rootward.network.requests import Need

Result = Finding | Need
"""A need is how a check says that it cannot tell yet, and what would."""

SymptomDetector = Callable[[NetworkState], Iterable[Symptom | Need]]
"""It is given a state that has no symptoms yet. A module lists its own as `SYMPTOM_DETECTORS`."""


class Check(NamedTuple):
    """A pure function of the state. It gives no confidence and no sentence, and sees no other check's results."""

    subject: str
    """What it rules out when it finds nothing. The packs have the title, as the message `subject_` and this."""
    run: Callable[[NetworkState], Iterable[Result]]


def check(subject: str) -> Callable[[Callable[[NetworkState], Iterator[Result]]], Check]:
    return lambda run: Check(subject, run)


def checks_in(*modules: Any) -> tuple[Check, ...]:
    return tuple(dict.fromkeys(each for module in modules for each in vars(module).values() if isinstance(each, Check)))
