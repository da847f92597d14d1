"""Decides what to ask next, asks it, and stops when the case is settled or nothing more could tell."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from rootward.collect.transports.base import Transport
from rootward.collect.transports.replies import ReplyRedactor
from rootward.detect.state.case import Want
from rootward.detect.state.reasoning import Assessment, assess
from rootward.detect.state.survey import WHO_HAS_WHAT
from rootward.network.bundle import Bundle, CommandOutput
from rootward.platforms.parse import facts_of
from rootward.platforms.probes.probe import Cost
from rootward.util.text import counted

DEADLINE = 120.0
AT_ONCE = 16


@dataclass(frozen=True)
class Limits:
    may_load: bool = False
    at_once: int = AT_ONCE
    deadline: float = DEADLINE
    progress: Callable[[str], None] = field(default=lambda doing: None)


Policy = Callable[[Assessment, list[Want]], list[Want]]
"""Given the round that the rules plan, which is empty once they are done, the round to send."""


def probe(recording: Bundle, transport: Transport, limits: Limits, policy: Policy | None = None) -> None:
    """Adds to the recording's observations."""
    facts, redacted = facts_of(recording, ()), ReplyRedactor(recording.inventory)
    earlier = facts_of(recording, recording.baseline) if recording.baseline else None
    end = time.monotonic() + limits.deadline

    def asked(want: Want) -> CommandOutput | None:
        if (started := time.monotonic()) > end:
            return None
        stamp = time.time()
        text, outcome = transport.run(recording.inventory.members[want.device], want.probe)
        seconds = round(time.monotonic() - started, 3)
        return CommandOutput(
            device=want.device,
            command=want.probe.text,
            output=text,
            outcome=outcome,
            time=round(stamp, 3),
            seconds=seconds,
            why=want.why,
            take=want.take,
        )

    def planned() -> list[Want]:
        assessment = assess(facts, recording.symptom, earlier)
        wants = next_round(assessment, recording.suspects, limits.may_load)
        return policy(assessment, wants) if policy else wants

    with ThreadPoolExecutor(limits.at_once) as pool:
        while time.monotonic() < end and (wants := planned()):
            [(why, _)] = Counter(want.why for want in wants).most_common(1)
            for done, observation in enumerate(pool.map(asked, wants)):
                limits.progress(f"{why} ({done:,} of {counted(len(wants), 'probe')})")
                if observation:
                    facts.add(replace(observation, output=redacted(observation.command, observation.output)))
    recording.observations = facts.observations


def next_round(assessment: Assessment, suspects: list[str], may_load: bool) -> list[Want]:
    """Cheap before dear, and near the complaint before far from it. A settled case gets only what could overturn it."""
    case, complaint = assessment.case, assessment.complaint
    wants = [want for want in case.wants.values() if may_load or want.probe.cost < Cost.LOAD]
    wants = [want for want in wants if want.device in case.facts.inventory.members]
    scope = {*suspects, *(complaint.scope(case) if complaint.names_something else ())}
    near = [want for want in wants if want.device in scope or want.hypotheses or not scope]
    far = [] if assessment.is_settled else wants
    rounds = (
        [want for want in wants if want.why == WHO_HAS_WHAT],
        *_cheap(near),
        *_cheap(far),
        [want for want in wants if want.hypotheses],
        far,
    )
    # Should the deadline cut a round short, those that tell most hypotheses apart for their cost have gone first.
    return sorted(next(filter(None, rounds), []), key=lambda want: -len(want.hypotheses) / want.probe.cost)


def _cheap(wants: list[Want]) -> tuple[list[Want], list[Want]]:
    """State is read before any test is sent, since tests overwrite caches that hold evidence."""
    reads = [want for want in wants if want.probe.cost == Cost.READ and not want.hypotheses]
    return reads, [want for want in wants if want.probe.cost <= Cost.TEST]
