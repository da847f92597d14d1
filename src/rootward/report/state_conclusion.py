"""Words an assessment as a Diagnosis."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from rootward.collect.survey import survey
from rootward.detect.state.findings import Finding, Symptom
from rootward.detect.state.reasoning import Assessment, assess
from rootward.knowledge.base import Knowledge
from rootward.model import resource
from rootward.model.diagnosis import (
    Accounting,
    Cause,
    Diagnosis,
    Quality,
    ReportedAnomaly,
    ReportedEdge,
    ReportedEvidence,
    Run,
    Step,
    Surroundings,
    UnknownMessage,
)
from rootward.model.names import name_stem
from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.citation import Citation
from rootward.network.topology import Topology
from rootward.platforms.snapshot import baseline_of, snapshot_of
from rootward.report.state_advice import NOT_LOADED, blind_spots, next_steps
from rootward.util.text import counted, listed

MAX_ALTERNATIVES = 6
MAX_DEVICES_DRAWN = 60
Status = Literal["root", "effect", "unexplained", "note", "hypothesis"]


def diagnose_recording(recording: Bundle, knowledge: Knowledge, topology: Topology | None = None) -> Diagnosis:
    """The same for a live run as for its bundle."""
    return _Writer(assess_recording(recording, topology), knowledge).diagnosis(recording)


def assess_recording(recording: Bundle, topology: Topology | None = None) -> Assessment:
    topology = topology or Topology()
    snapshot = snapshot_of(recording, topology)
    return assess(snapshot, recording.symptom, baseline_of(recording, topology), survey(snapshot))


def _time(observation: CommandOutput) -> datetime | None:
    return datetime.fromtimestamp(observation.time, UTC) if observation.time is not None else None


def _sentence(text: str) -> str:
    return text if text.endswith(".") else f"{text}."


class _Writer:
    def __init__(self, assessment: Assessment, knowledge: Knowledge) -> None:
        self._assessment, self._knowledge = assessment, knowledge
        self._snapshot = assessment.case.snapshot
        self._anomalies: list[ReportedAnomaly] = []
        self._edges: list[ReportedEdge] = []
        self._ids: dict[Symptom, str] = {}
        self._quoted: defaultdict[int, dict[str, None]] = defaultdict(dict)
        self._explained: set[int] = set()

    def diagnosis(self, recording: Bundle) -> Diagnosis:
        found = self._assessment
        causes = [self._cause(finding, "root") for finding in found.causes]
        best = max((finding.confidence for finding, _ in found.set_aside), default=0)
        leads = [each for each in found.set_aside if each[0].confidence >= 0.6 * best][:MAX_ALTERNATIVES]
        alternatives = [
            self._cause(finding, "hypothesis" if causes or number > 1 else "unexplained", reason)
            for number, (finding, reason) in enumerate(leads)
        ]
        for symptom in found.case.symptoms:
            self._symptom(symptom, "unexplained")
        spots, is_blind = blind_spots(found, recording.is_probed)
        verdict, summary = self._verdict(recording, spots, is_blind)
        evidence = self._evidence()
        unread = [record for record in evidence if record.status == "unread"]
        notes = [_sentence(finding.summary) + " It explains no failing test." for finding in found.oddities]
        if found.as_before:
            notes.append(
                f"As in the earlier bundle: {listed(dict.fromkeys(each.summary for each in found.as_before), 3)}."
            )
        warnings = list(recording.inventory.warnings)
        if recording.symptom and not found.query.names_something:
            warnings.append("the symptom names no device, address or site that is known, so everything was looked at")
        return Diagnosis(
            verdict=verdict,
            summary=summary,
            causes=causes,
            anomalies=self._anomalies,
            edges=self._edges,
            evidence=evidence,
            accounting=Accounting(
                read=len(evidence),
                explained=len(self._explained),
                unrelated=len(evidence) - len(self._explained) - len(unread),
                unread=len(unread),
            ),
            alternatives=alternatives,
            blind_spots=spots,
            next_steps=next_steps(found, recording.is_probed),
            notes=notes,
            unknown_messages=self._unknown(unread),
            similar=[],
            quality=Quality(),
            warnings=warnings,
            run=Run(),
            topology=self._surroundings(),
            steps=list(_steps(self._snapshot.observations)),
            ruled_out=list(found.ruled_out),
            ruled_out_by={
                name: [f"e{each.observation + 1}" for each in seen] for name, seen in found.ruled_out.items()
            },
        )

    def _verdict(
        self, recording: Bundle, spots: list[str], is_blind: bool
    ) -> tuple[Literal["fault", "healthy", "inconclusive"], str]:
        found = self._assessment
        if found.causes:
            summary, others = _sentence(found.causes[0].summary), len(found.causes) - 1
            if others:
                summary += f" There {'is' if others == 1 else 'are'} {counted(others, 'more cause')}."
            return "fault", summary
        if found.unexplained:
            summary, others = found.unexplained[0].summary, len(found.unexplained) - 1
            if others:
                summary += f", and {counted(others, 'more check')} failed"
            return "inconclusive", f"{summary}. The evidence does not show why."
        if recording.is_probed and not any(device.answered for device in found.case.devices.values()):
            return "inconclusive", "No device could be asked, so nothing is known of the network."
        if recording.symptom:
            return "inconclusive", "The symptom did not show in any test."
        if not recording.is_probed and (unknown := list(self._snapshot.unread.values()).count("unknown")):
            share = f"{unknown:,} of {counted(len(self._snapshot.observations), 'output')}"
            return "inconclusive", f"No fault shows in what was understood, but {share} could not be read."
        if found.oddities and (is_blind or not recording.is_probed):
            return "inconclusive", "No test fails in what was seen, but the notes list what is odd."
        if is_blind or not recording.is_probed:
            return "inconclusive", "Nothing is wrong in what was seen, but that is not all of the network."
        if not found.case.test_results and any(device.is_network_os for device in found.case.devices.values()):
            return "inconclusive", (
                "Ports, routes and sessions show no fault. But no traffic was tested, and vendors' filters, VLANs and"
                " spanning tree are not read."
            )
        tests = counted(len(found.case.test_results), "test")
        summary = f"Nothing is wrong on {counted(len(found.case.devices), 'device')}"
        summary += f", and {tests} passed." if found.case.test_results else "."
        return "healthy", f"{summary} {NOT_LOADED}" if NOT_LOADED in spots else summary

    def _anomaly(
        self,
        kind: str,
        place: str,
        device: str,
        quotes: Iterable[Citation],
        status: Status,
        port: str | None,
        peer: str | None,
    ) -> ReportedAnomaly:
        cited = dict.fromkeys(quote.observation for quote in quotes)
        for quote in quotes:
            self._quoted[quote.observation][quote.text] = None
        if status in ("root", "effect"):
            self._explained |= set(cited)
        known = self._knowledge.types.get(kind)
        anomaly = ReportedAnomaly(
            id=f"a{len(self._anomalies) + 1}",
            type=kind,
            title=known.label if known else kind.replace("_", " "),
            resource=place,
            device=device,
            port=port,
            peer=peer,
            part=None,
            start=None,  # A probe shows what is so now, and not since when.
            end=None,
            inferred=False,
            status=status,
            count=len(cited),
            evidence=[f"e{index + 1}" for index in cited],
        )
        self._anomalies.append(anomaly)
        return anomaly

    def _symptom(self, symptom: Symptom, status: Status) -> str:
        if symptom not in self._ids:
            place = resource.interface(symptom.device, symptom.port) if symptom.port else resource.node(symptom.device)
            self._ids[symptom] = self._anomaly(
                symptom.type, place, symptom.device, symptom.evidence, status, symptom.port, symptom.peer
            ).id
        return self._ids[symptom]

    def _cause(self, finding: Finding, status: Status, why_not: str | None = None) -> Cause:
        anomaly = self._anomaly(
            finding.type, finding.resource, finding.devices[0], finding.evidence, status, finding.port, None
        )
        for symptom in self._assessment.case.symptoms:
            if (status != "hypothesis" and symptom in finding.explains) or (
                status == "root" and finding.accounts_for(symptom)
            ):
                effect = self._symptom(symptom, "effect" if status == "root" else "unexplained")
                self._edges.append(
                    ReportedEdge(
                        cause=anomaly.id,
                        effect=effect,
                        why=symptom.summary,
                        lag=0,
                        assumed=symptom not in finding.explains,
                    )
                )
        return Cause(
            anomaly=anomaly.id,
            type=finding.type,
            resource=finding.resource,
            devices=finding.devices,
            confidence=finding.confidence,
            summary=_sentence(finding.summary),
            start=None,
            recovered=None,
            inferred=False,
            incident=1,
            why_not=why_not,
            fix=finding.fix or None,
        )

    def _evidence(self) -> list[ReportedEvidence]:
        records = []
        for index, observation in enumerate(self._snapshot.observations):
            is_unread = self._snapshot.unread.get(index, "absent") != "absent" and index not in self._explained
            # Output that was not understood is not quoted: it may hold a secret in a form that is not known either.
            said = " | ".join(self._quoted.get(index, ()))
            records.append(
                ReportedEvidence(
                    id=f"e{index + 1}",
                    time=_time(observation),
                    end=None,
                    device=observation.device or None,
                    interface=None,
                    peer=None,
                    signature=None,
                    count=1,
                    source=observation.source or observation.device,
                    text=(said or observation.command)[:2000],
                    status="explained" if index in self._explained else "unread" if is_unread else "unrelated",
                    recovery=False,
                    command=observation.command,
                )
            )
        return records

    def _unknown(self, unread: list[ReportedEvidence]) -> list[UnknownMessage]:
        by_program: defaultdict[str, list[ReportedEvidence]] = defaultdict(list)
        for record in unread:
            by_program[(record.command or "").partition(" ")[0]].append(record)
        return [
            UnknownMessage(signature=program, severe=False, count=len(each), source=each[0].source, text=each[0].text)
            for program, each in by_program.items()
        ]

    def _surroundings(self) -> Surroundings:
        case = self._assessment.case
        blamed = [name for finding in self._assessment.causes for name in finding.devices]
        near = [
            end.device
            for link in case.network.links
            for end in link[:2]
            if {link.a.device, link.b.device} & set(blamed)
        ]
        shown = list(dict.fromkeys([*blamed, *near, *case.devices]))[:MAX_DEVICES_DRAWN]
        links = [
            [list(link.a), list(link.b)]
            for link in case.network.links
            if link.a.device in shown and link.b.device in shown
        ]
        roles = {name: name_stem(name) for name in shown}
        return Surroundings(devices=roles, links=links, left_out=max(len(case.devices) - len(shown), 0))


def _steps(observations: list[CommandOutput]) -> Iterable[Step]:
    by_purpose: defaultdict[str, list[CommandOutput]] = defaultdict(list)
    for observation in observations:
        by_purpose[observation.why].append(observation)
    for why, asked in by_purpose.items():
        if why:
            programs = dict.fromkeys(each.command.partition(" ")[0] for each in asked)
            yield Step(
                why=why,
                probes=len(asked),
                devices=list(dict.fromkeys(each.device for each in asked)),
                programs=list(programs),
            )
