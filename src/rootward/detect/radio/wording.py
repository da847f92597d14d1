"""Says in words what a span's KPIs show."""

from rootward.detect.radio.atoms import would_show
from rootward.detect.radio.chains import Candidate
from rootward.detect.radio.features import Descriptor, Span
from rootward.detect.radio.planner import SegmentAnalysis
from rootward.detect.radio.verifier import Check, Claim
from rootward.knowledge.radio_schema import Kpi
from rootward.model.session import Session
from rootward.model.times import DAY, as_datetime
from rootward.util.text import listed

TREND = 2
FLUCTUATION = 1.5
"""In steps."""
_SOURCES = {
    "dl_noise": ("dl_rsrp", "dl_sinr"),
    "ul_floor": ("ul_rsrp", "ul_sinr"),
    "dominance": ("dl_rsrp", "neighbour_rsrp"),
    "mcs_gap": ("cqi", "dl_mcs"),
    "dl_shortfall": ("cqi", "dl_mcs"),
    "dl_efficiency": ("dl_mcs", "dl_layers"),
    **{f"{way}_demand": (f"{way}_buffer",) for way in ("dl", "ul")},
    **{f"{way}_queue_delay": (f"{way}_buffer", f"{way}_throughput") for way in ("dl", "ul")},
    **{f"{way}_rate_share": (f"{way}_throughput",) for way in ("dl", "ul")},
}
"""What a user has to export to get each derived KPI."""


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
    return f"from {moment(session, span.start)} to {moment(session, span.stop - 1)}" + " UTC" * session.is_dated


def described(found: Descriptor, session: Session, usual: float | None) -> str:
    kpi = found.kpi
    level, low, high = (amount(value, kpi) for value in (found.level, found.low, found.high))
    parts = [f"{kpi.id} {level}" + (f" ({low.removesuffix(kpi.unit).strip()} to {high})" if low != high else "")]
    if found.change is not None:
        parts.append(f"{'rises' if found.trend > 0 else 'falls'} at {moment(session, found.change)}")
    elif abs(found.trend) >= TREND:
        parts.append("rising" if found.trend > 0 else "falling")
    parts += ["fluctuating"] * (found.fluctuation >= FLUCTUATION)
    parts += [f"{amount(found.elsewhere, kpi)} in the rest of the session"] if found.elsewhere is not None else []
    parts += [f"{amount(usual, kpi)} at this site as a rule"] if usual is not None else []
    return ", ".join(parts)


def levels(segment: SegmentAnalysis, kpis: list[str]) -> str:
    found = ((kpi, segment.features.level(kpi)) for kpi in kpis)
    return ", ".join(f"{kpi} {amount(level, segment.knowledge.kpis[kpi])}" for kpi, level in found if level is not None)


def kpis_of(segment: SegmentAnalysis, atom: str) -> list[str]:
    """Those that show the atom, or rule it out."""
    sign = segment.states[atom].sign
    return [kpi for kpi in (sign.when if sign else ()) if segment.features.level(kpi) is not None]


def lacking(segment: SegmentAnalysis, atom: str) -> list[str]:
    """The KPIs to export so that the atom can be measured."""
    wanted = would_show(segment.knowledge.atoms[atom], segment.features)
    sources = dict.fromkeys(source for kpi in wanted for source in _SOURCES.get(kpi, (kpi,)))
    return [kpi for kpi in sources if segment.features.level(kpi) is None]


def about_atom(segment: SegmentAnalysis, atom: str) -> str:
    state = segment.states[atom]
    if state.sign is None:
        wanted = lacking(segment, atom)
        return f"not in the export; {listed(wanted)} would show it" if wanted else "not in the export"
    return levels(segment, kpis_of(segment, atom))


def objection(segment: SegmentAnalysis, claim: Claim, verdict: Check) -> str | None:
    if verdict != "contradicted":
        return None
    for name, state in ((claim.edge.effect, claim.effect), (claim.edge.cause, claim.cause)):
        if state.is_absent:
            return f'the KPIs do not show "{segment.knowledge.atoms[name].title}" ({about_atom(segment, name)})'
    return f"{listed(claim.contrary)} improved" if claim.contrary else "the verifier rejected one of its steps"


def fault(segment: SegmentAnalysis, best: Candidate, rivals: list[Candidate], discriminating_kpis: list[str]) -> str:
    session, atoms = segment.features.signals.session, segment.knowledge.atoms
    causes = " or ".join(plain(each.cause) for each in (best, *rivals))
    harm, is_seen = atoms[best.chain[-1]].title, segment.states[best.chain[-1]].degree is not None
    where = f"{session.name} {when(session, segment.features.span)}"
    text = f"{sentence(causes)} degraded {where}: {'most likely ' * (not is_seen)}{harm}."
    return text + (
        f" The export cannot tell which; {listed(discriminating_kpis)} would." if rivals and discriminating_kpis else ""
    )


def doubt(segment: SegmentAnalysis) -> str:
    session, atoms = segment.features.signals.session, segment.knowledge.atoms
    where = f"{session.name} {when(session, segment.features.span)}"
    harms = [atom.id for atom in segment.knowledge.symptoms if segment.states[atom.id].measured >= 0.5]
    if segment.degraded:
        harms = harms or [atom.id for atom in segment.knowledge.symptoms if segment.states[atom.id].is_present]
        what = f": {atoms[harms[0]].title} ({about_atom(segment, harms[0])})" if harms else ""
        what = what or ", by the site's history" * ((segment.probability or 0) >= 0.5)
        why = "These KPIs do not show why."
        for lead in segment.leads[:1]:
            why = f'The KPIs suggest "{atoms[lead].title}" ({about_atom(segment, lead)}), but no chain from it holds.'
        if segment.outside:
            rule = segment.outside[0]
            why = f"The KPIs suggest that {rule.why} ({levels(segment, list(rule.when))})."
        elif segment.best and (against := segment.objection_to(segment.best)):
            why = f"It looks like {plain(segment.best.cause)}, but {against}."
        return f"The experience was degraded in {where}{what}. {why}"
    if segment.unusual:
        return f"In {where}, {levels(segment, segment.unusual[:2])} is far worse than in this site's healthy sessions."
    if leads := segment.leads:
        what = f'"{atoms[leads[0]].title}" ({about_atom(segment, leads[0])})'
        return f"The KPIs of {where} show {what}, but no harm: the user wanted little, or it is not in the export."
    return (
        f"The KPIs of {session.name} do not show the user's experience: it was idle, or the export has too few of them."
    )
