"""From facts to causes: notices the symptoms, runs every check, and keeps the fewest findings that explain them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rootward.detect.state.case import Case
from rootward.detect.state.checks import dhcp, kubernetes, openflow
from rootward.detect.state.checks.outliers import oddities
from rootward.detect.state.checks.registry import SUBJECTS
from rootward.detect.state.findings import DEGRADED, LIKELY, PROVEN, Finding, Symptom
from rootward.detect.state.peering import notice_sessions
from rootward.detect.state.sweep import sweep
from rootward.detect.state.symptom_query import SymptomQuery, parse_symptom
from rootward.detect.state.symptoms import notice_symptoms
from rootward.network.citation import Citation
from rootward.network.requests import Need
from rootward.network.snapshot import Snapshot
from rootward.util.text import counted

_CLEAR_LEAD = 0.03
_STRONG = 0.68


@dataclass
class Assessment:
    case: Case
    query: SymptomQuery
    causes: list[Finding] = field(default_factory=list)
    set_aside: list[tuple[Finding, str]] = field(default_factory=list)
    """Each with the reason."""
    oddities: list[Finding] = field(default_factory=list)
    unexplained: list[Symptom] = field(default_factory=list)
    complained_of: list[Symptom] = field(default_factory=list)
    as_before: list[Symptom] = field(default_factory=list)
    """Those that the earlier bundle has too."""
    ruled_out: dict[str, list[Citation]] = field(default_factory=dict)
    """Each with the output that shows it, on each device."""

    @property
    def is_settled(self) -> bool:
        """Loss and delay may have a cause that only tests under load would show, unless one is proven."""
        is_degraded = bool(self.case.typed(*DEGRADED))
        enough = PROVEN if is_degraded else _STRONG
        return any(cause.confidence >= enough for cause in self.causes) and not self.unexplained


def assess(
    snapshot: Snapshot, symptom: str | None = None, earlier: Snapshot | None = None, survey: Iterable[Need] = ()
) -> Assessment:
    """`survey` is what is still to be read, whatever the checks ask for."""
    case = Case(snapshot, earlier)
    for need in survey:
        case.ask(case.devices[need.device], need.request, need.why)
    result = Assessment(case, parse_symptom(symptom, case))
    _notice(case, result.query)
    findings: list[Finding] = []
    for subject in SUBJECTS:
        found = [finding for check in subject.checks for finding in check(case)]
        findings += found
        seen = [
            quote for device in case.devices.values() if (quote := next(filter(None, subject.evidence(device)), None))
        ]
        if seen and not case.typed(*subject.unless) and not any(finding.explains for finding in found):
            result.ruled_out[f"{subject.name} ({counted(len(seen), 'device')})"] = seen
    if earlier:
        _subtract_baseline(result, findings, {_identity(each) for each in assess(earlier).case.symptoms})
    findings = _merged(findings)
    for finding in findings:
        finding.confidence = min(finding.confidence, _most_believable(case, finding))
    result.oddities = [finding for finding in findings if not finding.explains]
    result.complained_of = result.query.matches(case) if result.query.names_something else case.symptoms
    _choose(result, [finding for finding in findings if finding.explains])
    if result.unexplained and not result.causes:
        result.set_aside = []
        _choose(
            result, [finding for finding in findings if finding.explains] + list(oddities(case, result.unexplained))
        )
    return result


def _notice(case: Case, query: SymptomQuery) -> None:
    sweep(case, query)
    kubernetes.notice_cluster(case)
    openflow.notice_control_plane(case)
    dhcp.notice_relaying(case)
    notice_sessions(case)
    notice_symptoms(case)


def _identity(symptom: Symptom) -> tuple[object, ...]:
    return symptom.type, symptom.device, symptom.peer, symptom.port, symptom.test and symptom.test.kind


def _subtract_baseline(result: Assessment, findings: list[Finding], known: set[tuple[object, ...]]) -> None:
    """What failed before the incident too is how this network is, such as a filter that is meant."""
    case = result.case
    result.as_before = [each for each in case.symptoms if _identity(each) in known]
    case.symptoms = [each for each in case.symptoms if _identity(each) not in known]
    for finding in findings:
        finding.explains = [each for each in finding.explains if _identity(each) not in known]


def _merged(findings: Iterable[Finding]) -> list[Finding]:
    merged: dict[tuple[str, str, bool], Finding] = {}
    for finding in sorted(findings, key=lambda each: -each.confidence):
        kept = merged.setdefault((finding.type, finding.resource, bool(finding.explains)), finding)
        if kept is not finding:
            kept.explains = list(dict.fromkeys(kept.explains + finding.explains))
            kept.evidence = list(dict.fromkeys(kept.evidence + finding.evidence))[:8]
    return list(merged.values())


def _most_believable(case: Case, finding: Finding) -> float:
    """Output that may be another device's blames nobody, unless a sure test points at the same device."""

    def is_sure(evidence: list[Citation]) -> bool:
        return any(not case.snapshot.observations[each.observation].is_unsure for each in evidence)

    if finding.evidence and case.snapshot.observations[finding.evidence[0].observation].device not in finding.devices:
        return 1  # Whoever said it, it is about another.

    if is_sure(finding.evidence[:1]) or not finding.evidence:
        return 1
    agrees = any(is_sure(each.evidence) and each.parties & set(finding.devices) for each in finding.explains)
    return 0.7 if agrees or finding.is_joint else 0.5


def _choose(result: Assessment, findings: list[Finding]) -> None:
    causes = result.causes
    ranked = sorted(findings, key=lambda each: (-each.confidence, -len(each.explains), each.resource))
    relevant = [each for each in ranked if any(map(each.accounts_for, result.complained_of))]
    for finding in ranked:
        if reason := _why_not(finding, causes, relevant):
            result.set_aside.append((finding, reason))
        else:
            causes.append(finding)
    result.unexplained = [
        each for each in result.complained_of if not any(cause.accounts_for(each) for cause in causes)
    ]


def _why_not(finding: Finding, causes: list[Finding], relevant: list[Finding]) -> str | None:
    if finding not in relevant:
        return "it does not explain the symptom that was asked about"
    if finding.is_joint and any(cause.type == finding.type for cause in causes):
        return None
    if finding.confidence >= PROVEN:
        is_needless = all(any(each in cause.explains for cause in causes) for each in finding.explains)
        return "another cause explains the same symptoms" if is_needless else None
    if causes:
        return (
            "a cause with better evidence explains the symptoms"
            if any(map(causes[0].accounts_for, finding.explains))
            else "the evidence is too weak for a second cause"
        )
    if finding.confidence < LIKELY:
        return "the evidence is too weak"
    rivals = (
        []
        if finding.is_joint
        else [
            each
            for each in relevant
            if not set(each.devices) & set(finding.devices) and set(each.explains) & set(finding.explains)
        ]
    )
    if any(each.confidence > finding.confidence - _CLEAR_LEAD for each in rivals):
        return "another device fits the evidence as well"
    return None
