"""Decides what to ask next, asks it, and stops when the case is settled or nothing more could tell."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from rootward.live.case import Want
from rootward.live.parsers.catalog import Facts
from rootward.live.probes.probe import Cost
from rootward.live.reasoning import Assessment, assess
from rootward.live.secrets import Scrubber
from rootward.live.survey import WHO_HAS_WHAT
from rootward.live.transports.base import Transport
from rootward.model.observation import Observation, Recording
from rootward.model.text import counted

DEADLINE = 120.0
AT_ONCE = 16


@dataclass(frozen=True)
class Limits:
    may_load: bool = False
    at_once: int = AT_ONCE
    deadline: float = DEADLINE
    progress: Callable[[str], None] = field(default=lambda doing: None)


def facts_of(recording: Recording, observations: Iterable[Observation]) -> Facts:
    facts = Facts(recording.inventory, recording.is_probed)
    for observation in observations:
        facts.add(observation)
    return facts


def probe(recording: Recording, transport: Transport, limits: Limits) -> None:
    """Adds to the recording's observations."""
    facts, scrub = facts_of(recording, ()), Scrubber()
    earlier = facts_of(recording, recording.baseline) if recording.baseline else None
    end = time.monotonic() + limits.deadline

    def asked(want: Want) -> Observation | None:
        if (started := time.monotonic()) > end:
            return None
        stamp = time.time()
        text, outcome = transport.run(recording.inventory.members[want.device], want.probe)
        seconds = round(time.monotonic() - started, 3)
        return Observation(
            device=want.device,
            command=want.probe.text,
            output=text,
            outcome=outcome,
            time=round(stamp, 3),
            seconds=seconds,
            why=want.why,
            take=want.take,
        )

    with ThreadPoolExecutor(limits.at_once) as pool:
        while time.monotonic() < end and (
            wants := next_round(assess(facts, recording.symptom, earlier), recording.suspects, limits.may_load)
        ):
            [(why, _)] = Counter(want.why for want in wants).most_common(1)
            for done, observation in enumerate(pool.map(asked, wants)):
                limits.progress(f"{why} ({done:,} of {counted(len(wants), 'probe')})")
                if observation:
                    facts.add(scrub(observation))
    recording.observations = facts.observations


def next_round(assessment: Assessment, suspects: list[str], may_load: bool) -> list[Want]:
    """Cheap before dear, near the complaint before far from it, and what tells hypotheses apart before more of the survey."""
    case = assessment.case
    wants = [want for want in case.wants.values() if may_load or want.probe.cost < Cost.LOAD]
    wants = [want for want in wants if want.device in case.facts.inventory.members]
    if first := [want for want in wants if want.why == WHO_HAS_WHAT]:
        return first
    scope = {*suspects, *(assessment.complaint.scope(case) if assessment.complaint.names_something else ())}
    near = [want for want in wants if want.device in scope or want.hypotheses]
    for pool in (near, wants) if scope else (wants,):
        for cost in (Cost.READ, Cost.TEST):
            if chosen := _by_worth(
                [
                    want
                    for want in pool
                    if want.probe.cost <= cost and (cost > Cost.READ or not _is_premature(want, pool))
                ]
            ):
                if pool is wants and scope and assessment.is_settled:
                    break
                return chosen
        if pool is wants or assessment.is_settled:
            break
    if telling := [want for want in wants if want.hypotheses]:
        return _by_worth(telling)
    return [] if assessment.is_settled else wants


def _is_premature(want: Want, others: list[Want]) -> bool:
    """A closer look is wasted while the tests that would show where to look are still to run."""
    return bool(want.hypotheses) and any(not other.hypotheses and other.probe.cost <= Cost.TEST for other in others)


def _by_worth(wants: list[Want]) -> list[Want]:
    return sorted(wants, key=lambda want: -len(want.hypotheses) / want.probe.cost)
