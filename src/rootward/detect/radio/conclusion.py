"""Writes up the examined sessions as a diagnosis."""

from collections import Counter
from dataclasses import dataclass, field

from rootward.detect.radio import plots, wording
from rootward.detect.radio.account import SIMILAR, Account, Findings
from rootward.detect.radio.caveats import caveats
from rootward.detect.radio.citations import cell_of, time_of
from rootward.detect.radio.engine import FEWEST_ROWS, SessionAnalysis
from rootward.detect.radio.features import Span
from rootward.detect.radio.planner import SegmentAnalysis
from rootward.detect.radio.scoring import Judgement, judge
from rootward.model.diagnosis import (
    Accounting,
    Diagnosis,
    Quality,
    RadioSession,
    Run,
    Surroundings,
)
from rootward.model.session import Session
from rootward.readers.radio.table import HOW_TO_MAP, columns_seen
from rootward.util.text import counted, listed

_PLOTTED_SESSIONS = 50
_CAVEATS_IN_SUMMARY = 2


@dataclass
class Conclusion(Findings):
    sessions: list[RadioSession] = field(default_factory=list)
    rows: Counter[str] = field(default_factory=Counter)
    caveats: dict[str, list[str]] = field(default_factory=dict)
    """Each with the sessions that it is about."""
    plotted: int = 0

    def add(self, examined: SessionAnalysis) -> None:
        signals, session = examined.signals, examined.signals.session
        amiss = [each for each in examined.telling if each.verdict != "healthy"]
        judged = [(each, judge(each, each.best) if each.best else None) for each in amiss]
        judged.sort(key=lambda pair: (pair[0].verdict != "fault", -_weight(*pair)))
        if not amiss and examined.telling:
            judged = [(max(examined.telling, key=lambda each: each.features.span.rows), None)]
        stretches = [Account(self, *pair, is_first=not at).stretch() for at, pair in enumerate(judged)]
        for segment in (each for each in examined.segments if each.verdict == "healthy" and each.leads):
            lead, span = segment.leads[0], segment.features.span
            what = f"{segment.knowledge.atoms[lead].title} ({wording.about_atom(segment, lead)})"
            self.notes.append(f"{session.name} {wording.when(session, span)}: {what}, with no harm to be seen.")
        if not examined.segments:
            self._cannot_judge(session, bool(signals.series))
        for caveat in caveats(signals, examined.verdict == "healthy"):
            self.caveats.setdefault(caveat, []).append(session.name)
        explained = sum(each.features.span.rows for each in amiss if each.verdict == "fault")
        unread = 0 if session.kpis else len(session)
        self.rows.update(explained=explained, unread=unread, unrelated=len(session) - explained - unread)
        is_plotted = self.plotted < _PLOTTED_SESSIONS and (not self.sessions or bool(amiss))
        self.plotted += is_plotted
        cited = {kpi for stretch in stretches for step in stretch.chain for kpi in step.kpis}
        self.sessions.append(
            RadioSession(
                name=session.name,
                verdict=examined.verdict,
                rows=len(session),
                start=time_of(session, 0),
                cell=cell_of(session, Span(0, len(session))),
                stretches=stretches,
                rows_in_a_point=plots.rows_in_a_point(session),
                seconds=plots.seconds(session) if is_plotted else None,
                plots=plots.plots(signals, cited) if is_plotted else [],
            )
        )

    def _cannot_judge(self, session: Session, has_values: bool) -> None:
        if not session.kpis:
            self.doubts.append(f"{session.name} has no known KPI. Its columns are {columns_seen(session.headings)}.")
        else:
            rows = counted(len(session), "row") if has_values else "no row with a measurement"
            known = counted(len(session.kpis), "KPI is", "KPIs are")
            seen = f"The columns are {columns_seen(session.headings)}; {known} known."
            self.doubts.append(
                f"{session.name} has {rows}, and a diagnosis needs {FEWEST_ROWS} with measurements. {seen}"
            )
            self.next_steps.append("Export a longer stretch, with traffic running, or widen --since and --until.")
        self.next_steps.append(f"If a column holds a KPI under another name, {HOW_TO_MAP}.")

    def diagnosis(self, warnings: list[str], gaps: list[str]) -> Diagnosis:
        verdicts: Counter[str] = Counter(session.verdict for session in self.sessions)
        is_healthy = verdicts["healthy"] == len(self.sessions) > 0 and not gaps
        is_one = len(self.sessions) == 1
        open_points = [text if is_one else f"In {listed(names)}: {text}" for text, names in self.caveats.items()]
        # A healthy verdict is often all that is read, so it carries what it leaves open.
        in_summary = _CAVEATS_IN_SUMMARY * is_healthy
        checks = [edge.check for edge in self.edges]
        return Diagnosis(
            verdict="fault" if self.causes else "healthy" if is_healthy else "inconclusive",
            summary=" ".join([self._summary(verdicts, gaps), *open_points[:in_summary]]),
            causes=self.causes if is_one else sorted(self.causes, key=lambda each: -each.confidence),
            anomalies=self.anomalies,
            edges=self.edges,
            evidence=self.evidence,
            accounting=Accounting(
                read=self.rows.total(), **{n: self.rows[n] for n in ("explained", "unrelated", "unread")}
            ),
            alternatives=self.alternatives,
            blind_spots=list(dict.fromkeys([*(f"{wording.sentence(gap)}." for gap in gaps), *self.blind_spots])),
            next_steps=list(dict.fromkeys(self.remedies + self.next_steps)),
            notes=self.doubts[not self.causes :] + open_points[in_summary:] + self.notes,
            unknown_messages=[],
            similar=self.similar[:SIMILAR],
            quality=Quality(knowledge_compliance=round(checks.count("supported") / len(checks), 3) if checks else None),
            warnings=warnings,
            run=Run(),
            topology=Surroundings(),
            sessions=self.sessions,
        )

    def _summary(self, verdicts: Counter[str], gaps: list[str]) -> str:
        total = len(self.sessions)
        if self.causes and total > 1:
            classes = Counter(s.stretches[0].cause or "" for s in self.sessions if s.verdict == "fault")
            by_class = listed((f"{number:,} by {wording.plain(name)}" for name, number in classes.most_common()), 6)
            return f"{counted(verdicts['fault'], 'session is', 'sessions are')} degraded, of {total:,}: {by_class}."
        if self.causes:
            more = len(self.causes) - 1
            return self.causes[
                0
            ].summary + f" {counted(more, 'more stretch was', 'more stretches were')} degraded." * bool(more)
        if self.doubts:
            return self.doubts[0] + f" {verdicts['healthy']:,} of {total:,} sessions look healthy." * (total > 1)
        if not total:
            return "The input holds no row of KPIs."
        who = self.sessions[0].name if total == 1 else f"all {total:,} sessions"
        return f"The KPIs of {who} show no degraded experience." + " Some of the input could not be read." * bool(gaps)


def _weight(segment: SegmentAnalysis, judgement: Judgement | None) -> float:
    """A long, sure stretch matters more than a short or doubtful one."""
    return float(segment.features.span.rows**0.25 * (judgement.confidence if judgement else 0.01))
