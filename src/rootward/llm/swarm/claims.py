"""Judges what the agents of one round have proposed. What code cannot check stays a hypothesis."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Generic

from rootward.llm.question import Refusal, Unproven
from rootward.llm.session import LlmSession, plain
from rootward.llm.swarm.agent import NONE, Claim, ScopeAgent
from rootward.llm.swarm.ballot import Ballot
from rootward.llm.swarm.links import Choices, Examined, examine, examine_as_root, key_of
from rootward.llm.swarm.messages import Unknowns
from rootward.llm.swarm.outcome import Outcome
from rootward.llm.swarm.scopes import Group
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly
from rootward.model.diagnosis import Hypothesis
from rootward.model.evidence import LogEvent
from rootward.model.resource import Resource
from rootward.network.ports import card_of
from rootward.tools.evidence import evidence_row
from rootward.tools.findings import anomaly_row
from rootward.tools.result import Row
from rootward.tools.view import View
from rootward.util.errors import InputError

_A_NAME = re.compile("[a-z]{3}")


class Claims(Generic[Outcome]):
    def __init__(
        self, ballot: Ballot[Outcome], view: View, ids: Mapping[Anomaly, str], unknowns: Unknowns, llm: LlmSession
    ) -> None:
        self._ballot, self._view, self._unknowns, self._llm = ballot, view, unknowns, llm
        self._ids, self._nodes = ids, defaultdict[str, list[Anomaly]](list)
        for anomaly, name in ids.items():
            self._nodes[name].append(anomaly)
        self._graph = ballot.outcome.analysis.graph
        self._judged: set[tuple[str, ...]] = set()
        self._verified: set[str] = set()
        self.choices = Choices({key: set(causes) for key, causes in ballot.choices.causes.items()})

    def judge(self, agent: ScopeAgent) -> None:
        for _ in range(agent.invented):
            self._ballot.tally.add(Examined(False, False))
        for effect, cause in agent.links:
            group = agent.groups[effect]
            if cause == NONE:
                self._ballot.tally.add(examine_as_root(self._graph, group[0]))
                self.choices.decide(group, None)
            else:
                known = self._graph.causes_of.get(group[0], {})
                self._link(max(self._nodes[cause], key=known.__contains__), group)
        for claim in agent.claims:
            key = (claim.type, claim.device, *claim.evidence)
            if key not in self._judged and not (claim.evidence and self._verified.issuperset(claim.evidence)):
                self._judged.add(key)
                rows = [agent.lookups.rows.get(e) or evidence_row(self._view.record(e)) for e in claim.evidence]
                self._claim(claim, rows, agent)

    def _link(self, cause: Anomaly, group: Group) -> None:
        effect = group[0]
        self._ballot.tally.add(found := examine(self._graph, cause, effect))
        ends = [self._named(each) for each in (cause, effect)]
        if found.is_new_relation and found.has_path and cause.evidence and effect.evidence:
            summary = f"{ends[0]} may have caused {ends[1]}. The knowledge has no such relation."
            sources = [cause.evidence[0].source, effect.evidence[0].source]
            self._ballot.hypotheses.append(
                Hypothesis(summary=summary, type=cause.type, devices=[cause.device], sources=sources)
            )
            return
        if not found.edge:
            why = "no known relation and time fit" if found.has_path else "no path joins them"
            self._llm.reject(" to ".join(ends), why)
        self.choices.decide(group, found.edge)

    def _named(self, anomaly: Anomaly) -> str:
        if anomaly not in self._ids:
            return f"{anomaly.type} on {anomaly.device}"
        return str(anomaly_row(self._view.anomalies[self._ids[anomaly]])["text"])

    def _claim(self, claim: Claim, rows: list[Row], agent: ScopeAgent) -> None:
        kind = "_".join(re.findall("[a-z0-9]+", claim.type.lower()))[:60]
        holds = False
        try:
            if self._llm.is_past_the_deadline:
                raise Refusal("the deadline came before it could be checked")
            if not rows:
                self._silent(claim, agent)
                return
            if not _A_NAME.search(kind) or kind == UNKNOWN_TYPE:
                raise Refusal("it names no kind of fault")
            self._verify(claim, rows)
            self._verified.update(claim.evidence)
            holds = True
        except (Refusal, InputError) as refusal:
            why = refusal.cause if isinstance(refusal, InputError) else str(refusal)
            self._llm.reject(f"its claim of {kind or 'nothing'} {claim.device}", why)
        except Unproven as doubt:
            self._ballot.tally.unproven += 1
            # Where it is and what it cites come from the evidence, and not from the model.
            devices = list(dict.fromkeys(filter(None, map(self._device_of, rows))))
            where = " ".join(devices) or next((f"session/{row['session']}" for row in rows if "session" in row), "")
            cited = plain(str(rows[0].get("text") or rows[0].get("unknown_column") or rows[0].get("command")), 160)
            what, why = f"{kind} on {where}" if where else kind, plain(claim.why, 200).rstrip(".")
            summary = f'{what}: {why}. It cites "{cited}". {doubt}.'
            sources = [str(row.get("source") or row.get("unknown_column") or cited) for row in rows]
            self._ballot.hypotheses.append(Hypothesis(summary=summary, type=kind, devices=devices, sources=sources))
        self._ballot.tally.compliant.append(holds)

    def _device_of(self, row: Row) -> str | None:
        output = self._view.outputs.get(row["id"].partition(":")[0])
        return output.device if output else row.get("device")

    def _verify(self, claim: Claim, rows: list[Row]) -> None:
        names = [row["id"] for row in rows]
        if column := next((row["unknown_column"] for row in rows if "unknown_column" in row), None):
            return self._column(claim.type, column)
        if events := [self._view.events[name] for name in names if name in self._view.events]:
            # It may cite the effects' own lines beside the one that it has found.
            return self._line(claim, min(events, key=lambda each: each.meaning.signature is not None))
        if not any(("source" in row or "session" in row) and row["id"] not in self._view.outputs for row in rows):
            raise Refusal("it cites no line and no series")
        if (assessment := self._ballot.outcome.assessment) and (lines := self._view.settings_among(names)):
            from rootward.llm.swarm.settings import undone

            return self._ballot.add_findings(undone(assessment, lines))
        raise Unproven("No check can test this")

    def _line(self, claim: Claim, record: LogEvent) -> None:
        effects = {key_of(each) for name in claim.effects for each in self._nodes[name]}
        proposal, meanings = self._unknowns.reading_of(record, claim.type, claim.port, claim.peer)
        self._ballot.add_type(proposal, meanings, effects)

    def _column(self, name: str, heading: str) -> None:
        reading, kpi = self._view.reading, self._view.knowledge.radio.kpis.get(name)
        if not kpi or kpi.derived:
            raise Unproven("It is no KPI that the knowledge has")
        # The harm itself must be shown by what the rules read.
        if kpi.layer in ("RLC", "PDCP") or (reading and any(name in each.kpis for each in reading.sessions)):
            raise Unproven(f"The rules alone decide what {name} is")
        self._ballot.add_column(name, heading)

    def _silent(self, claim: Claim, agent: ScopeAgent) -> None:
        """It stands as the cause of its effects if it could be inferred from them. It must still win its place."""
        kind, device = self._view.knowledge.types.get(claim.type), self._view.device(claim.device)
        groups = [agent.groups[name] for name in claim.effects if name in agent.groups]
        if not (kind and groups):
            raise Refusal("it cites no evidence, and has no known type and effect to stand on")
        port = self._view.topology.find_port(device, claim.port) if claim.port else None
        resource = Resource(device, part=card_of(claim.port)) if kind.at == "card" else Resource(device, port)
        for effect, *_ in groups:
            if not any(kind in rule.silent for rule in self._graph.knowledge.inferable(effect.type)):
                raise Refusal(f"{effect.type} is no ground to infer it")
        for group in groups:
            cause = Anomaly(kind.id, resource, group[0].onsets[:1], polled=group[0].polled, basis="inferred")
            self._link(cause, group[:1])
