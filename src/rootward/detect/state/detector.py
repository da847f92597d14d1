"""Runs the symptom detectors and then the checks, and gathers what they return."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rootward.detect.state.check import Check, Result
from rootward.detect.state.checks.outliers import outliers
from rootward.detect.state.checks.registry import CHECKS, SYMPTOM_DETECTORS
from rootward.detect.state.state import NetworkState
from rootward.detect.state.sweep import sweep
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptom_query import SymptomQuery, parse_symptom
from rootward.detect.state.symptoms import tests_of_complaint
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import Evidence
from rootward.model.findings import ALIVE, Findings, Normal, ProvenEdge
from rootward.model.resource import Resource
from rootward.network.bundle import STORED
from rootward.network.requests import Need
from rootward.network.snapshot import Snapshot


@dataclass
class StateFindings:
    state: NetworkState
    query: SymptomQuery
    findings: Findings = field(default_factory=Findings)
    needs: dict[tuple[str, str, str], Need] = field(default_factory=dict)
    """What can still be asked, by device, command and run id."""
    as_before: list[Anomaly] = field(default_factory=list)
    """The symptoms that the baseline has too."""
    asked_about: Sequence[Symptom] = ()
    """All symptoms, unless the user named some."""
    missing_routes: dict[Anomaly, list[Anomaly]] = field(default_factory=dict)
    """For a failed test, the routes for want of which it fails."""

    def add(self, results: Iterable[Result]) -> None:
        for result in results:
            if isinstance(result, Need):
                self._add_need(result)
            elif isinstance(result, ProvenEdge):
                # What explains a test that finds no route explains the missing route, and that the test.
                effects = self.missing_routes.get(result.effect, [result.effect])
                self.findings.edges += [result._replace(effect=effect) for effect in effects]
            else:
                self.findings.add([result])

    def _add_need(self, need: Need) -> None:
        snapshot, device = self.state.snapshot, self.state.devices[need.device]
        if snapshot.can_ask(device, need.request, need.run_id):
            key = need.device, snapshot.command_for(device, need.request) or "", need.run_id
            known = self.needs.get(key)
            self.needs[key] = replace(known, hypotheses=known.hypotheses | need.hypotheses) if known else need


def detect(
    snapshot: Snapshot,
    symptom: str | None = None,
    baseline: Snapshot | None = None,
    survey: Iterable[Need] = (),
    checks: Sequence[Check] = CHECKS,
) -> StateFindings:
    """`survey` is what is still to be read, whatever the checks ask for."""
    state = NetworkState(snapshot, baseline)
    found = StateFindings(state, parse_symptom(symptom, state))
    found.add(survey)
    symptoms = _symptoms(found)
    before = detect(baseline, checks=checks) if baseline else None
    if before:
        # What failed before the incident too is how this network is, such as an ACL that is meant.
        known = set(map(_identity, before.state.symptoms))
        found.as_before = [each.anomaly for each in symptoms if _identity(each) in known]
        symptoms = [each for each in symptoms if _identity(each) not in known]
    if not (symptom or snapshot.complaint or snapshot.any_to_any or (baseline and baseline.test_results)):
        denied = (each for each in symptoms if _is_denied_on_purpose(snapshot, each))
        state.meant = [each for each in denied if not before or _failed_in(before.state, each)]
        symptoms = [each for each in symptoms if each not in state.meant]
    state.symptoms = list(symptoms)
    found.findings.anomalies += [each.anomaly for each in symptoms]
    _add_missing_routes(found)
    _run(checks, found, before)
    found.asked_about = found.query.matches(state) if found.query.names_something else state.symptoms
    if state.complaint:
        tests, said = tests_of_complaint(state), snapshot.complaint and snapshot.complaint.source
        found.asked_about = [
            each for each in state.symptoms if each.test and (each.test in tests or each.test.source == said)
        ]
        # Where its trace is not seen to fail, any fault that was found may be the cause.
        if not all(each.path.is_clear for each in found.asked_about):
            found.findings.complained_of = [each.anomaly for each in found.asked_about]
    elif found.query.names_something:
        found.findings.complained_of = [each.anomaly for each in found.asked_about]
    for device in state.devices.values():
        if (
            device.answered
            and not device.is_halted
            and snapshot.observations[device.answered.observation].run_id != STORED
        ):
            found.findings.normal.append(Normal(ALIVE, device.name, state.cite(device.answered)))
    return found


def look_closer(found: StateFindings) -> StateFindings:
    """For symptoms that no check explains. It compares every device with its peers, which takes more probes."""
    closer = replace(found, findings=found.findings + Findings(), needs=dict(found.needs))
    closer.add(outliers(found.state, list(found.asked_about)))
    return closer


def _symptoms(found: StateFindings) -> list[Symptom]:
    state, symptoms = found.state, []
    found.add(sweep(state, found.query))
    for detector in SYMPTOM_DETECTORS:
        for result in detector(state):
            if isinstance(result, Symptom):
                symptoms.append(result)
            else:
                found.add([result])
    # Two tables may show that one session is down. Each failed test stands for itself.
    first = {each if each.test else _identity(each): each for each in reversed(symptoms)}
    return [each for each in symptoms if first[each if each.test else _identity(each)] is each]


def _is_denied_on_purpose(snapshot: Snapshot, symptom: Symptom) -> bool:
    """A test that only the sweep thought of, stopped by an ACL. Nothing says that it should pass."""
    test, drops = symptom.test, symptom.path.drops
    if not (test and drops and snapshot.observations[test.source.observation].why):
        return False
    is_wanted = test.kind == "dns" or any(site.host == test.target for site in snapshot.sites)
    return not is_wanted and all(each.kind in ("filter", "firewall") for each in drops)


def _failed_in(earlier: NetworkState, symptom: Symptom) -> bool:
    """For a baseline with no tests of its own."""
    test = symptom.test
    return not (test and test.device in earlier.devices) or earlier.trace_of(test).verdict != "passes"


def _identity(symptom: Symptom) -> tuple[object, ...]:
    far_end = symptom.peer or symptom.anomaly.resource.address
    return symptom.type, symptom.device, far_end, symptom.port, symptom.test and symptom.test.kind


def _add_missing_routes(found: StateFindings) -> None:
    state, routes = found.state, dict[Resource, Anomaly]()
    for symptom in state.symptoms:
        drops = symptom.path.drops
        if not (symptom.test and drops) or any(drop.kind != "no_route" for drop in drops):
            continue
        for drop in drops:
            resource = Resource(drop.device, address=str(drop.flow.destination))
            if resource not in routes:
                evidence: list[Evidence] = list(map(state.cite, drop.evidence))
                params = {"prefix": str(drop.flow.destination)}
                routes[resource] = Anomaly(
                    "route_missing", resource, evidence=evidence, reason="to_host", params=params
                )
            found.findings.edges.append(ProvenEdge(routes[resource], symptom.anomaly))
            found.missing_routes.setdefault(symptom.anomaly, []).append(routes[resource])
    found.findings.anomalies += routes.values()


def _run(checks: Iterable[Check], found: StateFindings, before: StateFindings | None) -> None:
    """A subject is ruled out only if none of its checks finds harm."""
    normal: list[Normal] = []
    harmed: set[str] = set()
    roles = {_fault(each): each.role for each in before.findings.anomalies} if before else {}
    for subject, run in checks:
        results = list(run(found.state))
        normal += [each._replace(subject=subject) for each in results if isinstance(each, Normal)]
        # An old setting may do new harm, as after a failover.
        harmful = {each.cause for each in results if isinstance(each, ProvenEdge)}
        old = (each for each in results if isinstance(each, Anomaly) and _is_a_fault(each) and _fault(each) in roles)
        as_before = {each for each in old if roles[_fault(each)] == "symptom" or each not in harmful}
        found.as_before += as_before
        results = [each for each in results if not isinstance(each, Normal) and not _is_of(each, as_before)]
        if any(isinstance(each, ProvenEdge) or _is_a_fault(each) for each in results):
            harmed.add(subject)
        found.add(results)
    found.findings.normal += [each for each in normal if each.subject not in harmed]


def _is_a_fault(result: Result) -> bool:
    return isinstance(result, Anomaly) and result.role == "symptom"


def _fault(anomaly: Anomaly) -> tuple[str, str]:
    return anomaly.type, anomaly.resource.id


def _is_of(result: Result, anomalies: set[Anomaly]) -> bool:
    if isinstance(result, ProvenEdge):
        return result.cause in anomalies or result.effect in anomalies
    return isinstance(result, Anomaly) and result in anomalies
