"""Judges each change: it is a cause, it is cleared, or it stays a suspect."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rootward.detect.changes.by_evidence import blame_by_aim, blame_by_elimination, blame_by_the_checks
from rootward.detect.changes.by_model import blame_by_the_model, excuse_what_is_meant
from rootward.detect.changes.clearing import status_of
from rootward.detect.changes.judgement import AT_ONCE, Given, Judged, Judgement
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import Evidence
from rootward.model.findings import Findings, ProvenEdge, Unknown
from rootward.model.resource import Resource
from rootward.network.topology import Endpoint
from rootward.util.text import listed_in_order

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.changes.effects import Effects


_TRIGGERS = frozenset(
    {"device_reload", "device_restart", "device_crash", "process_crash", "supervisor_failover"}
    | {"clear_command", "bgp_reset", "link_flap"}
)


@dataclass
class ChangeDetector(Given):
    effects: "Effects | None" = None
    judged: list[Judged] = field(default_factory=list)
    is_a_gate: bool = False
    """With the two before it, as the latest call left them, for the report."""

    def __call__(self, findings: Findings) -> Findings:
        case = Judgement(self, findings)
        self.effects = case.effects = self.effects or _worked_out(case)
        self.judged, self.is_a_gate = case.judged, case.is_a_gate
        return _result(case)


def _result(case: Judgement) -> Findings:
    by_record: dict[Evidence, Judged] = {
        record: each for each in case.judged for commit in each.change.commits for record in commit.records
    }
    for anomaly in (each for each in case.findings.anomalies if each.type == "config_change" and each.onsets):
        for judged in dict.fromkeys(filter(None, map(by_record.get, anomaly.evidence))):
            judged.logged.append(anomaly)
    if case.effects:
        blame_by_the_model(case, case.effects)
    blame_by_the_checks(case)
    blame_by_aim(case)
    blame_by_elimination(case)
    excuse_what_is_meant(case)
    complained_of = case.findings.complained_of
    complained_of = _traffic_first(case) if complained_of is None else complained_of
    for judged in case.judged:
        if judged.explains:
            _add_root(case, judged)
        else:
            _clear_or_suspect(case, judged)
    removed = {each.device for each in case.given.intent.meant}
    if case.is_a_gate and (absent := [each for each in case.given.absent if each not in removed]):
        case.added.unknown.append(Unknown("devices_absent", {"devices": listed_in_order(absent)}))
    # A change whose content is known needs no guess from its time.
    open_still = {anomaly for each in case.judged if each.status == "suspect" for anomaly in each.logged}
    case.dropped |= {anomaly for each in case.judged for anomaly in each.logged} - open_still
    findings, dropped = case.findings, case.dropped
    kept = replace(
        findings,
        anomalies=[each for each in findings.anomalies if each not in dropped],
        edges=[each for each in findings.edges if dropped.isdisjoint(each[:2])],
        unknown=[each for each in findings.unknown if not _is_answered(case, each)],
    )
    return replace(case.added + kept, complained_of=complained_of)


def _worked_out(case: Judgement) -> "Effects | None":
    given = case.given
    edits = [each.edits for each in given.changes]
    if not (case.state and (given.intent.requirements or any(edit.splice for each in edits for edit in each))):
        return None
    from rootward.detect.changes.effects import effects_of

    failed = {end for each in case.failures() for end in _ports_of(case, each)}
    return effects_of(case.state, edits, failed, given.intent, given.progress)


def _ports_of(case: Judgement, failure: Anomaly) -> list[Endpoint]:
    assert case.state
    if failure.resource.port or failure.device not in case.state.devices:
        return [Endpoint(failure.device, failure.resource.port)]
    return [Endpoint(failure.device, each) for each in case.state.devices[failure.device].interfaces]


def _traffic_first(case: Judgement) -> list[Anomaly] | None:
    """Where a sweep finds traffic lost to some edits, that is the incident. A spare path that others lose is not."""
    felt = (each for each in case.symptoms if each.path or each.type == "address_missing")
    tests = list(felt) if case.given.is_probed else []
    # The model knows best which edits a test needs undone.
    cured = case.effects.failed_tests if case.effects else {}
    harmful = {edit for each in tests for edit in cured.get(each, ())}
    others = set(tests) - cured.keys()
    for anomaly, edits in (pair for each in case.judged for pair in each.explains.items()):
        harmful.update(edits if others.intersection(case.harm_of(anomaly)) else ())
    for judged in case.judged if harmful else ():
        judged.guilty = {each: None for each in judged.guilty if each in harmful}
        explained = (
            (anomaly, [each for each in edits if each in harmful]) for anomaly, edits in judged.explains.items()
        )
        judged.explains = {anomaly: edits for anomaly, edits in explained if edits}
    return tests if harmful else None


def _is_answered(case: Judgement, unknown: Unknown) -> bool:
    return case.is_a_gate and unknown.reason in ("partial_view", "only_oddities")


def _add_root(case: Judgement, judged: Judged) -> None:
    change = judged.change
    judged.guilty = {each: None for each in change.edits if each in judged.guilty}
    devices = tuple(dict.fromkeys(each.device for each in judged.guilty))
    first = min(each.start for each in judged.explains)
    records = [record for each in change.commits for record in each.records]
    root = judged.anomaly = Anomaly(
        "config_change",
        Resource(devices[0], part=change.id, kind="change"),
        # A collector saw it later than it was made.
        onsets=[] if change.time is None else [min(change.time, first)],
        evidence=list(dict.fromkeys([*case.cited(judged.guilty), *records])),
        role="condition" if judged.basis == "suspected" else "symptom",
        basis=judged.basis,
        blamed=devices,
    )
    judged.status = "suspect" if judged.basis == "suspected" else "cause"
    judged.why = Unknown("change_on_the_way") if judged.basis == "suspected" else None
    indirect = {effect for each in judged.explains for effect in case.effects_of[each]}
    case.added.anomalies.append(root)
    for anomaly, edits in judged.explains.items():
        if anomaly not in indirect:
            case.added.edges.append(ProvenEdge(root, anomaly, why=edits[0].texts[0]))
    judged.trigger = _trigger(case, judged, first)


def _trigger(case: Judgement, judged: Judged, first: float) -> Anomaly | None:
    if case.effects and not case.effects.need_a_failure.isdisjoint(judged.explains):
        failures = (each for each in case.failures() if each not in judged.explains)
        return min(failures, key=Anomaly.order, default=None)
    if (time := judged.change.time) is None or first - time <= AT_ONCE:
        return None
    near = {name for each in judged.explains for name in (each.device, each.resource.peer)}
    events = (each for each in case.findings.anomalies if each.type in _TRIGGERS and each.device in near)
    return max((each for each in events if time < each.start <= first + AT_ONCE), key=Anomaly.order, default=None)


def _clear_or_suspect(case: Judgement, judged: Judged) -> None:
    judged.status, judged.why = status_of(case, judged)
    given = case.given
    has_lost = any(each.is_sure for each in judged.losses)
    if judged.status == "suspect" and given.is_compared and (has_lost or not given.is_probed):
        case.added.unknown.append(Unknown("change_in_doubt", {"change": judged.change.id}))
    if judged.status == "suspect" and len(judged.change.devices) > 1 and len(judged.logged) > 1:
        first = judged.logged[0]
        resource = Resource(first.device, part=judged.change.id, kind="change")
        judged.anomaly = replace(first, resource=resource, blamed=tuple(judged.change.devices))
        case.added.pushes.append((judged.anomaly, judged.logged))
