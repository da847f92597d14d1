"""Decides what to ask next, asks it, and stops when the cause is settled or nothing more could tell."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

from rootward.causal.analysis import analyze
from rootward.causal.assessment import Assessment, assess
from rootward.causal.paths import Paths
from rootward.collect.survey import WHO_HAS_WHAT, survey
from rootward.collect.transports.base import Transport
from rootward.collect.transports.replies import ReplyRedactor
from rootward.detect.state.detector import StateFindings, detect
from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import load_knowledge
from rootward.network.addresses import as_ipv4
from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.requests import Cost, Need
from rootward.network.snapshot import Snapshot
from rootward.network.topology import Topology
from rootward.network.urls import WebSite
from rootward.platforms.probes.commands import probe_for
from rootward.platforms.snapshot import SnapshotBuilder, baseline_of
from rootward.util.text import counted

DEADLINE = 120.0
CONCURRENCY = 16


@dataclass(frozen=True)
class Limits:
    may_load: bool = False
    at_once: int = CONCURRENCY
    deadline: float = DEADLINE
    progress: Callable[[str], None] = field(default=lambda doing: None)
    stays_inside: bool = False
    """Whether a symptom may not aim a test outside the network. An assistant may have its words from a log."""


def probe(
    recording: Bundle,
    transport: Transport,
    limits: Limits,
    topology: Topology | None = None,
    knowledge: Knowledge | None = None,
) -> None:
    """Adds to the recording's observations, under the inventory's names."""
    topology, knowledge = topology or Topology(), (knowledge or load_knowledge()).including("state")
    builder, redacted = SnapshotBuilder(recording.inventory, topology), ReplyRedactor(recording.inventory)
    builder.add_complaint(recording.complaint)
    earlier = baseline_of(recording, topology)
    end = time.monotonic() + limits.deadline

    def asked(snapshot: Snapshot, need: Need) -> CommandOutput | None:
        device = snapshot.devices[need.device]
        command = probe_for(device.platform, need.request)
        if command is None or (started := time.monotonic()) > end:
            return None
        sent_at = time.time()
        text, outcome = transport.run(recording.inventory.members[device.member.name], command)
        seconds = round(time.monotonic() - started, 3)
        return CommandOutput(
            device=device.member.name,
            command=command.text,
            output=text,
            outcome=outcome,
            time=round(sent_at, 3),
            seconds=seconds,
            why=knowledge.messages.get(need.why, need.why),
            run_id=need.run_id,
        )

    def planned(snapshot: Snapshot) -> list[Need]:
        search = partial(analyze, knowledge=knowledge, paths=Paths(snapshot.topology), log_times={})
        assessment = assess(detect(snapshot, recording.symptom, earlier, survey(snapshot)), search)
        if limits.stays_inside:
            _drop_needs_outside(assessment.found)
        return next_round(assessment, recording, limits.may_load)

    with ThreadPoolExecutor(limits.at_once) as pool:
        while time.monotonic() < end and (needs := planned(snapshot := builder.snapshot())):
            [(why, _)] = Counter(need.why for need in needs).most_common(1)
            for done, observation in enumerate(pool.map(partial(asked, snapshot), needs)):
                limits.progress(f"{knowledge.messages.get(why, why)} ({done:,} of {counted(len(needs), 'probe')})")
                if observation:
                    observation = replace(observation, output=redacted(observation.command, observation.output))
                    recording.observations.append(observation)
                    builder.add(observation)


def _drop_needs_outside(found: StateFindings) -> None:
    state, query = found.state, found.query
    # A site that the network knows may not be tried on a port of the symptom's choosing.
    known = {*state.snapshot.sites, *map(WebSite, state.names)}
    named = [site for site in query.sites if site not in known and not state.network.owner(as_ipv4(site.host))]
    hosts = {site.host for site in named} - {site.host for site in known} | set(map(str, query.addresses))
    for key, need in list(found.needs.items()):
        aim = vars(need.request)
        if aim.get("site") in named or not hosts.isdisjoint((aim.get("name"), str(aim.get("address")))):
            del found.needs[key]


def next_round(assessment: Assessment, recording: Bundle, may_load: bool) -> list[Need]:
    """Cheap before dear, and near the complaint before far from it. Once settled, send only what could undo that."""
    state, query = assessment.found.state, assessment.found.query
    needs = [need for need in assessment.found.needs.values() if may_load or need.request.cost < Cost.LOAD]
    needs = [need for need in needs if state.devices[need.device].member.name in recording.inventory.members]
    suspects = (name for name, device in state.devices.items() if device.member.name in recording.suspects)
    scope = {*suspects, *(query.scope(state) if query.names_something else ())}
    near = [need for need in needs if need.device in scope or need.hypotheses or not scope]
    far = [] if assessment.is_settled else needs
    rounds = (
        [need for need in needs if need.why == WHO_HAS_WHAT],
        *_cheap(near),
        *_cheap(far),
        [need for need in needs if need.hypotheses],
        far,
    )
    # Should the deadline cut a round short, those that tell most hypotheses apart for their cost have gone first.
    return sorted(next(filter(None, rounds), []), key=lambda need: -len(need.hypotheses) / need.request.cost)


def _cheap(needs: list[Need]) -> tuple[list[Need], list[Need]]:
    """State is read before any test is sent, since tests overwrite caches that hold evidence."""
    reads = [need for need in needs if need.request.cost == Cost.READ and not need.hypotheses]
    return reads, [need for need in needs if need.request.cost <= Cost.TEST]
