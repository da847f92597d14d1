"""TEMPORARY."""

from collections import defaultdict

from rootward.model.diagnosis import ReportedEvidence
from rootward.model.evidence import OutputLine
from rootward.model.times import as_datetime
from rootward.report.sections.section import Contribution, Section
from rootward.report.state_conclusion import _steps


class StateSection(Section):
    def __init__(self, state, analysis, messages):
        self.state, self.analysis, self.messages = state, analysis, messages

    def list_evidence(self, index):
        facts = self.state.case.facts
        cited, stands = defaultdict(dict), defaultdict(list)
        for a in index.anomalies:
            for e in a.evidence:
                if isinstance(e, OutputLine):
                    cited[e.output][e.text] = None
        for e in self.state.lines.values():
            stands[e.output].append(e)
        for i, o in enumerate(facts.observations):
            status = (
                "explained"
                if any(e in index.explained for e in stands[i])
                else "unread"
                if facts.unread.get(i, "absent") != "absent"
                else "unrelated"
            )
            index.tally[status] += 1
            index.add(
                ReportedEvidence(
                    id=index.next_id,
                    time=o.time and as_datetime(o.time),
                    end=None,
                    device=o.device or None,
                    interface=None,
                    peer=None,
                    signature=None,
                    count=1,
                    source=o.source or o.device,
                    text=(" | ".join(cited[i]) or o.command)[:2000],
                    status=status,
                    recovery=False,
                    command=o.command,
                ),
                stands[i],
            )

    def contribution(self, index, ids):
        return Contribution(steps=list(_steps(self.state.case.facts.observations)))
