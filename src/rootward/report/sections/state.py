"""What the devices' output adds to a report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rootward.causal.assessment import Assessment
from rootward.causal.roots import Root
from rootward.detect.state.coverage import Coverage
from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import CitedLine, ReportedEvidence, Step, UnknownMessage
from rootward.model.evidence import OutputLine
from rootward.model.flow_trace import ProposedFix
from rootward.model.times import as_datetime
from rootward.network.bundle import STORED, CommandOutput
from rootward.network.citation import Citation
from rootward.report import summary
from rootward.report.evidence_index import EvidenceIndex, Status
from rootward.report.failed_test import tests_among, trace_of_failed_test
from rootward.report.flow_trace import flow_trace
from rootward.report.messages import Messages
from rootward.report.proposed_fix import proposed_fix
from rootward.report.sections.section import Contribution, Section
from rootward.report.sections.state_commands import commands_to_run
from rootward.util.text import counted, listed, listed_in_order

_LONGEST_QUOTE = 2000
_MOST_LINES = 100
_MOST_HEADED = 8


@dataclass
class StateSection(Section):
    assessment: Assessment
    coverage: Coverage
    messages: Messages
    warnings: list[str]
    """The inventory's."""

    def list_evidence(self, index: EvidenceIndex) -> None:
        """One record for each command, with the lines of its output that are cited."""
        state = self.assessment.found.state
        lines: defaultdict[int, list[OutputLine]] = defaultdict(list)
        for line in state.cited.values():
            lines[line.output].append(line)
        numbers = {line: citation.line for citation, line in state.cited.items()}
        quoted: defaultdict[int, dict[tuple[int, str], None]] = defaultdict(dict)
        for each in (each for anomaly in index.anomalies for each in anomaly.evidence):
            if isinstance(each, OutputLine):
                quoted[each.output][numbers.get(each, 0), each.text] = None
        for heading in self._headings():
            quoted[heading.observation][heading.line, heading.text] = None
        for position, output in enumerate(state.snapshot.observations):
            status: Status = "unrelated" if state.snapshot.unread.get(position, "absent") == "absent" else "unread"
            if not index.explained.isdisjoint(lines[position]):
                status = "explained"
            if output.run_id == STORED and not lines[position]:
                continue
            index.tally[status] += output.run_id != STORED
            # Output that was not understood is not quoted: it may hold a secret in a form that is not known either.
            cited = [_cited(output, *each) for each in islice(quoted[position], _MOST_LINES)]
            index.add(_reported(output, index.next_id, cited, status), lines[position])

    def _headings(self) -> Iterator[Citation]:
        """Those of the first cause's lines, since `ip ospf cost 5` says nothing without its interface, or its file."""
        state, causes = self.assessment.found.state, self.assessment.analysis.causes
        evidence = {line for root in causes[:1] for line in root.anomaly.evidence}
        for citation in islice(
            (each for each, line in state.cited.items() if line in evidence and each.line), _MOST_HEADED
        ):
            output = state.snapshot.observations[citation.observation]
            device = state.devices.get(output.device)
            if "grep -R" in output.command:
                file = output.output.splitlines()[citation.line - 1].partition(":")[0]
                yield Citation(citation.observation, f"in {file}")
            if device and device.config and citation.observation in (each.observation for each in device.config.texts):
                from rootward.platforms.configs.editing import heading_lines

                yield from heading_lines(device.config, citation)

    def contribution(self, index: EvidenceIndex, ids: Mapping[Anomaly, str]) -> Contribution:
        found, analysis, say = self.assessment.found, self.assessment.analysis, self.messages.say
        snapshot = found.state.snapshot
        spots = list(self._blind_spots())
        devices, tests = counted(len(snapshot.devices), "device"), counted(len(snapshot.test_results), "test")
        all_clear = say(
            "nothing_wrong_in_tests" if snapshot.test_results else "nothing_wrong", devices=devices, tests=tests
        )
        part = Contribution(
            all_clear=f"{all_clear} {say('not_loaded')}" if say("not_loaded") in spots else all_clear,
            blind_spots=spots,
            next_steps=[] if analysis.causes else list(self._next_steps()),
            notes=list(self._notes()),
            warnings=list(self.warnings),
            unknown_messages=list(_unread(index.records)),
            steps=list(_steps(snapshot.observations)),
        )
        if snapshot.complaint and found.state.complaint:
            part.trace = flow_trace(found.state.complaint, snapshot.complaint.value, snapshot, self.messages)
        elif not snapshot.complaint and (analysis.causes or not self.coverage.is_probed):
            part.trace = trace_of_failed_test(found.state, analysis.causes, self.messages)
        if self._passes_complaint:
            self._say_that_it_passes(part)
        if self.coverage.is_whole and not found.findings.anomalies and analysis.roots:
            part.headline = say("nothing_wrong_now")
        if found.query.text and not found.query.names_something:
            part.warnings.append(say("symptom_names_nothing"))
        return part

    def proposed_fix(self) -> ProposedFix | None:
        return proposed_fix(self.assessment.found.state, self.assessment.analysis.causes, self.messages)

    @cached_property
    def _passes_complaint(self) -> bool:
        """Whether the files pass the flow that is said to fail, and show no cause."""
        traced = self.assessment.found.state.complaint
        is_open = self.assessment.analysis.verdict == "inconclusive" and not self.coverage.is_probed
        return bool(is_open and traced and traced.path.verdict == "passes")

    def leaves_out(self, root: Root) -> bool:
        """That a device is on the path of a flow that passes says nothing against it."""
        return self._passes_complaint and root.anomaly.reason == "common_to_failures"

    def _say_that_it_passes(self, part: Contribution) -> None:
        state = self.assessment.found.state
        assert state.snapshot.complaint
        complaint = state.snapshot.complaint.value
        sentence = self.messages.say(
            "complaint_passes",
            shown="configurations" if any(each.config for each in state.devices.values()) else "tables",
            source=complaint.source,
            destination=complaint.destination,
            service=complaint.service,
        )
        unexplained = summary.unexplained(self.assessment.analysis)
        if all(self.leaves_out(root) or tests_among(state, [root.anomaly]) for root in unexplained):
            part.doubt = sentence
        else:
            part.headline = sentence

    def _blind_spots(self) -> Iterator[str]:
        say, coverage, causes = self.messages.say, self.coverage, self.assessment.analysis.causes
        blamed = {name for root in causes for name in self.messages.blame(root.anomaly).devices}
        by_reason: defaultdict[str, set[str]] = defaultdict(set)
        for name, said in coverage.unanswered.items():
            if said is None or name not in blamed:
                by_reason[say("ports_unread") if said is None else said.replace(name, "it")].add(name)
        for reason, names in by_reason.items():
            yield say("could_not_look", devices=listed_in_order(names), reason=reason)
        for (program, problem), names in coverage.unread.items():
            yield say(f"program_{problem}", program=program, devices=listed_in_order(names))
        if coverage.is_cut_short and not causes:
            yield say("probes_left", probes=counted(len(coverage.left), "probe"))
        elif coverage.is_probed and coverage.left and not self.assessment.is_settled:
            yield say("not_loaded")
        if coverage.unseen:
            yield say("no_command_run", devices=listed_in_order(coverage.unseen))

    def _next_steps(self) -> Iterator[str]:
        for device, commands in commands_to_run(self.assessment, self.coverage.is_probed):
            yield self.messages.run(device, commands)
        if self.assessment.found.query.text and not self.assessment.unexplained and self.coverage.is_probed:
            yield self.messages.say("run_again")

    def _notes(self) -> Iterator[str]:
        analysis, messages = self.assessment.analysis, self.messages
        for anomaly in analysis.unplaced:
            if anomaly.signals == {"output"}:
                yield messages.say("harms_nothing", statement=messages.statement(anomaly))
        if as_before := dict.fromkeys(map(messages.statement, self.assessment.found.as_before)):
            yield messages.say("as_in_baseline", symptoms=listed(as_before, 3))


def _cited(output: CommandOutput, number: int, text: str) -> CitedLine:
    place = output.place_of(number)
    is_placed = number and (output.line_map or not output.source)
    line = int(place.replace(" ", ":").rpartition(":")[2]) if is_placed else None
    return CitedLine(source=place, line=line, text=text[:_LONGEST_QUOTE])


def _reported(output: CommandOutput, name: str, lines: list[CitedLine], status: Status) -> ReportedEvidence:
    text = " | ".join(dict.fromkeys(line.text for line in lines)) or output.command
    return ReportedEvidence(
        id=name,
        time=None if output.time is None else as_datetime(output.time),
        end=None,
        device=output.device or None,
        interface=None,
        peer=None,
        signature=None,
        count=1,
        source=output.source or output.device,
        text=text[:_LONGEST_QUOTE],
        status=status,
        recovery=False,
        command=output.command,
        lines=lines,
    )


def _unread(records: list[ReportedEvidence]) -> Iterator[UnknownMessage]:
    by_program: defaultdict[str, list[ReportedEvidence]] = defaultdict(list)
    for record in records:
        if record.command is not None and record.status == "unread":
            by_program[record.command.partition(" ")[0]].append(record)
    for program, (first, *more) in by_program.items():
        yield UnknownMessage(signature=program, severe=False, count=1 + len(more), source=first.source, text=first.text)


def _steps(outputs: list[CommandOutput]) -> Iterator[Step]:
    by_purpose: defaultdict[str, list[CommandOutput]] = defaultdict(list)
    for output in outputs:
        if output.why:
            by_purpose[output.why].append(output)
    for why, asked in by_purpose.items():
        devices = list(dict.fromkeys(each.device for each in asked))
        programs = list(dict.fromkeys(each.command.partition(" ")[0] for each in asked))
        yield Step(why=why, probes=len(asked), devices=devices, programs=programs)
