"""Says in words what a span's KPIs show."""

from itertools import pairwise

from rootward.detect.change_points import Span
from rootward.detect.radio.atoms import PRESENT
from rootward.detect.radio.chains import Candidate
from rootward.detect.radio.features import Descriptor
from rootward.detect.radio.planner import SegmentAnalysis
from rootward.detect.radio.scoring import Judgement
from rootward.detect.radio.verifier import Claim
from rootward.knowledge.radio_schema import Kpi
from rootward.model.session import Session
from rootward.model.times import DAY, as_datetime
from rootward.report.messages import Messages
from rootward.util.text import listed

TREND = 2
FLUCTUATION = 1.5
"""In steps."""


def plain(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}"


def amount(value: float, kpi: Kpi) -> str:
    if kpi.unit == "fraction":
        return f"{100 * value:.{0 if abs(value) >= 0.095 or not value else 1}f}%"
    number = (
        f"{value:,.0f}"
        if abs(value) >= 99.5
        else f"{value:.3g}"
        if abs(value) < 1
        else f"{value:.1f}".removesuffix(".0")
    )
    return f"{number} {kpi.unit}".strip()


def moment(session: Session, row: int) -> str:
    if session.times is None:
        return f"row {row + 1:,}"
    if session.is_dated:
        is_over_days = session.times[-1] - session.times[0] > DAY / 2
        return as_datetime(float(session.times[row])).strftime("%Y-%m-%d %H:%M" if is_over_days else "%H:%M:%S")
    return f"{session.times[row] - session.times[0]:,.0f} s"


def when(session: Session, span: Span) -> str:
    if span.rows >= 0.9 * len(session):
        return "throughout"
    stretch = f"from {moment(session, span.start)} to {moment(session, span.stop - 1)}"
    return f"{stretch} UTC" if session.is_dated else stretch


def described(found: Descriptor, session: Session, usual: float | None) -> str:
    kpi = found.kpi
    level, low, high = (amount(value, kpi) for value in (found.level, found.low, found.high))
    parts = [f"{kpi.id} {level}" + (f" ({low.removesuffix(kpi.unit).strip()} to {high})" if low != high else "")]
    if found.change is not None:
        parts.append(f"{'rises' if found.trend > 0 else 'falls'} at {moment(session, found.change)}")
    elif abs(found.trend) >= TREND:
        parts.append("rising" if found.trend > 0 else "falling")
    if found.fluctuation >= FLUCTUATION:
        parts.append("fluctuating")
    if found.elsewhere is not None:
        parts.append(f"{amount(found.elsewhere, kpi)} in the rest of the session")
    if usual is not None:
        parts.append(f"{amount(usual, kpi)} at this site as a rule")
    return ", ".join(parts)


def levels(segment: SegmentAnalysis, kpis: list[str]) -> str:
    found = ((kpi, segment.features.level(kpi)) for kpi in kpis)
    return ", ".join(f"{kpi} {amount(level, segment.knowledge.kpis[kpi])}" for kpi, level in found if level is not None)


def about_atom(segment: SegmentAnalysis, atom: str) -> str:
    if segment.states[atom].sign is None:
        wanted = segment.kpis_lacking(atom)
        return f"not in the export; {listed(wanted)} would show it" if wanted else "not in the export"
    return levels(segment, segment.kpis_showing(atom))


class RadioWording:
    """Picks the packs' sentence for what a segment shows."""

    def __init__(self, messages: Messages) -> None:
        self._say = messages.say

    def fault(self, segment: SegmentAnalysis, judgement: Judgement) -> str:
        best, rivals, kpis = judgement.best, judgement.rivals, judgement.discriminating_kpis
        text = self._say(
            "radio_likely_fault" if segment.states[best.chain[-1]].degree is None else "radio_fault",
            classes=sentence(" or ".join(plain(each.cause) for each in (best, *rivals))),
            where=_where(segment),
            harm=segment.knowledge.atoms[best.chain[-1]].title,
        )
        return f"{text} {self._say('radio_cannot_tell', kpis=listed(kpis))}" if rivals and kpis else text

    def chain(self, segment: SegmentAnalysis, candidate: Candidate) -> str:
        return sentence(", then ".join(segment.knowledge.atoms[name].title for name in candidate.chain)) + "."

    def no_fault(self, segment: SegmentAnalysis) -> str:
        name = segment.features.signals.session.name
        if segment.verdict == "healthy":
            return self._say("radio_healthy", session=name)
        if segment.degraded:
            return f"{self._degraded(segment)} {self._why_degraded(segment)}"
        if segment.unusual:
            return self._say("radio_unusual", where=_where(segment), levels=levels(segment, segment.unusual[:2]))
        if segment.present_roots:
            return self._of_atom("radio_no_harm", segment, segment.present_roots[0])
        return self._say("radio_idle", session=name)

    def _of_atom(self, message: str, segment: SegmentAnalysis, atom: str) -> str:
        title = segment.knowledge.atoms[atom].title
        return self._say(message, where=_where(segment), atom=title, levels=about_atom(segment, atom))

    def _degraded(self, segment: SegmentAnalysis) -> str:
        states = {atom.id: segment.states[atom.id] for atom in segment.knowledge.symptoms}
        harms = [name for name, state in states.items() if state.measured >= PRESENT]
        if harms := harms or [name for name, state in states.items() if state.is_present]:
            return self._of_atom("radio_degraded_by_harm", segment, harms[0])
        is_by_history = (segment.probability or 0) >= 0.5
        return self._say("radio_degraded_by_history" if is_by_history else "radio_degraded", where=_where(segment))

    def _why_degraded(self, segment: SegmentAnalysis) -> str:
        if segment.outside:
            rule = segment.outside[0]
            return self._say("radio_outside", why=rule.why, levels=levels(segment, list(rule.when)))
        if segment.best and (why := self._objection(segment, segment.best)):
            return self._say("radio_objection", cause=plain(segment.best.cause), why=why)
        if segment.present_roots:
            return self._of_atom("radio_no_chain", segment, segment.present_roots[0])
        return self._say("radio_no_why")

    def _objection(self, segment: SegmentAnalysis, candidate: Candidate) -> str | None:
        if rule := segment.mimicked_by(candidate):
            return rule.why
        return self._say("radio_no_better_elsewhere") if segment.is_no_better_elsewhere(candidate) else None

    def why_not(self, segment: SegmentAnalysis, candidate: Candidate, judgement: Judgement) -> str:
        for step in pairwise(candidate.chain):
            claim, check = segment.edges[step]
            if check == "contradicted":
                return self._contradiction(segment, claim)
        if candidate is judgement.best:
            return self._objection(segment, candidate) or self._say("radio_not_both_ends")
        if candidate in judgement.rivals:
            return self._say("radio_fits_as_well", kpis=listed(judgement.discriminating_kpis) or "no KPI")
        if segment.states[candidate.chain[0]].degree is None:
            return self._of_atom("radio_root_unseen", segment, candidate.chain[0])
        return self._say("radio_fits_less")

    def _contradiction(self, segment: SegmentAnalysis, claim: Claim) -> str:
        for name, state in ((claim.edge.effect, claim.effect), (claim.edge.cause, claim.cause)):
            if state.is_absent:
                return self._of_atom("radio_not_shown", segment, name)
        if claim.contrary:
            return self._say("radio_improved", kpis=listed(claim.contrary))
        return self._say("radio_step_rejected")

    def what_to_look_at(self, segment: SegmentAnalysis) -> list[str]:
        if segment.degraded and segment.outside:
            return [step for rule in segment.outside for step in rule.next]
        steps = [step for root in segment.present_roots[:1] for step in segment.knowledge.atoms[root].next]
        if not segment.degraded:
            return [*steps, self._say("radio_record_again")]
        if segment.best and self._objection(segment, segment.best):
            return [self._say("radio_get_load")]
        return [*steps, self._say("radio_get_load")]


def _where(segment: SegmentAnalysis) -> str:
    session = segment.features.signals.session
    return f"{session.name} {when(session, segment.features.span)}"
