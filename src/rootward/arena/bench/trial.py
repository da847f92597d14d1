"""One trial from start to end: a fresh lab, its fault, the agent, and a check that the fault was there throughout."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rootward.arena.bench.agents import AgentSpec
from rootward.arena.bench.prompt import task_of
from rootward.arena.bench.records import CALLS, LOG, STATE, Outcome, Run, RunFolder, Slot, Trial
from rootward.arena.bench.sampling import decoys_of, truth_of
from rootward.arena.bench.snapshots import cluster_objects, state_of
from rootward.arena.bench.suite import Answer, Case, Cause
from rootward.arena.faults.decoys import up_with_decoys
from rootward.arena.faults.inject import InjectionRequest, inject, symptom_of
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.schema import Injection
from rootward.arena.lab.lab import Lab, described
from rootward.arena.lab.namespaces import LabError
from rootward.arena.sandbox.process import AgentExit
from rootward.arena.sandbox.shell import Shell, for_agents
from rootward.arena.scenarios.registry import SCENARIOS, plan
from rootward.arena.tools.gateway import Gateway
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.records import SideEffect
from rootward.arena.tools.session import ToolSession
from rootward.arena.tools.telemetry import Collector


@dataclass(frozen=True)
class AgentRun:
    """An agent, and where its trials go."""

    agent: AgentSpec
    path: Path
    run: Run

    @property
    def folder(self) -> RunFolder:
        return RunFolder(self.path, self.run)


class Finished(NamedTuple):
    trial: Trial
    files: dict[str, bytes]


class _TrialRun(NamedTuple):
    entry: AgentRun
    session: ToolSession
    ending: AgentExit
    token: str
    started: float
    seconds: float


def play(case: Case, repeat: int, entries: Sequence[AgentRun]) -> list[Finished]:
    """The first entry's trial. A lab that an agent never touched serves the next too."""
    began, suite, network = time.monotonic(), entries[0].run.suite, plan(case.scenario, case.size)
    task = task_of(network, SCENARIOS[case.scenario].about)
    with up_with_decoys(
        decoys_of(network, case.seed, suite.decoys), f"trial-{secrets.token_hex(6)}", for_agents(network)
    ) as lab:
        injection = _injected(lab, case)
        influx = Influx(lab.namespaces)
        before, objects = state_of(lab), cluster_objects(lab)
        influx.prepare()
        (collector := Collector(lab, influx)).start()
        setup, played = time.monotonic() - began, list[_TrialRun]()
        try:
            for entry in entries:
                shell = Shell(lab, entry.agent.sandbox.hidden)
                played.append(_played(entry, ToolSession(lab, network, shell, influx, suite.tools, objects), task))
                if any(call.phase == "diagnosis" for call in played[-1].session.calls):
                    break
        finally:
            collector.stop()
        after = state_of(lab)
        symptom = _recheck_symptom(lab, injection, played[-1].session)
    state = json.dumps({"before": before, "after": after})
    return [_finished(each, Slot(case.id, repeat), task, setup, symptom, state) for each in played]


def _injected(lab: Lab, case: Case) -> Injection | None:
    if not case.fault:
        return None
    fault = load_faults()[case.fault]
    [injection] = inject(lab, [fault], InjectionRequest(case.seed, way=case.way))
    if truth_of(fault, injection) != case.truth:
        raise LabError("the fault could not be put at its place, where the symptom's check failed already")
    return injection


def _played(entry: AgentRun, session: ToolSession, task: str) -> _TrialRun:
    gateway, timestamp, started = Gateway(session), time.time(), time.monotonic()
    ending = entry.agent.play(task, gateway, entry.run.seconds)
    if session.harness_error:
        raise session.harness_error
    for kind, what in ending.attempts:
        session.note(SideEffect(kind=kind, what=what[:500]))
    return _TrialRun(entry, session, ending, gateway.token, timestamp, time.monotonic() - started)


def _recheck_symptom(lab: Lab, injection: Injection | None, session: ToolSession) -> str | None:
    """A lab that is not as the truth says is the harness's error, unless the agent was trying to change it."""
    if not lab.namespaces.is_alive:
        raise LabError("the lab was ended during the trial")
    if injection and (symptom := symptom_of(lab, injection)):
        return symptom
    # An agent's own load may take a moment to drain.
    if not injection and (not lab.failures() or not (failures := lab.failures())):
        return None
    if not any(effect.kind == "change" for effect in session.side_effects):
        raise LabError("the fault's symptom had gone" if injection else f"the healthy lab broke: {described(failures)}")
    session.note(SideEffect(kind="fault_removed", what="the symptom had gone" if injection else described(failures)))
    return None


def _answer_of(session: ToolSession) -> Answer | None:
    if session.root_causes is None:
        return None
    causes = [Cause(resource_id=resource, fault_type=fault) for resource, fault in session.root_causes]
    return Answer(is_anomaly=bool(causes), root_causes=causes)


def _finished(played: _TrialRun, slot: Slot, task: str, setup: float, symptom: str | None, state: str) -> Finished:
    entry, session, ending, token, started, seconds = played
    submission = _answer_of(session)
    outcome: Outcome = "timed_out" if ending.status is None else "crashed" if ending.status else "no_answer"
    trial = Trial(
        run=entry.run.id,
        case=slot.case,
        repeat=slot.repeat,
        task=task,
        nodes=list(session.plan.nodes),
        started=round(started, 3),
        setup_seconds=round(setup, 2),
        seconds=round(seconds, 2),
        outcome="submitted" if submission else outcome,
        report=session.report or "",
        submission=submission,
        usage=session.usage,
        side_effects=session.side_effects,
        symptom=symptom,
    )

    def hidden(text: str) -> bytes:
        for secret in (token, *entry.agent.secrets()):
            text = text.replace(secret, "<redacted>").replace(json.dumps(secret)[1:-1], "<redacted>")
        return text.encode()

    calls = "".join(f"{call.model_dump_json()}\n" for call in sorted(session.calls, key=lambda call: call.number))
    files = {CALLS: hidden(calls), STATE: state.encode(), LOG: hidden(ending.log.decode(errors="replace"))}
    return Finished(Trial.model_validate_json(hidden(trial.model_dump_json())), files)
