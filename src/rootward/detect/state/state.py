"""What the checks read: a snapshot, the symptoms that it shows, and the traces of its tests."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from ipaddress import IPv4Address
from statistics import median

from rootward.dataplane.flow import Flow, Trace
from rootward.dataplane.tracer import Tracer
from rootward.detect.state.complaint import Start, Traced, trace_complaint
from rootward.detect.state.symptom import Symptom
from rootward.model.anomaly import Anomaly, Basis
from rootward.model.evidence import Evidence, OutputLine
from rootward.model.findings import Finding, Normal, ProvenEdge
from rootward.model.resource import Resource
from rootward.network.addresses import DEFAULT_VRF, Address, as_ipv4
from rootward.network.citation import Citation
from rootward.network.complaint import Complaint
from rootward.network.device import Device
from rootward.network.requests import Need, Request
from rootward.network.snapshot import Snapshot
from rootward.network.test_results import TestResult

_MOST_IN_A_PASTE = 4
"""Devices."""


class NetworkState:
    def __init__(self, snapshot: Snapshot, earlier: Snapshot | None = None) -> None:
        self.snapshot = snapshot
        self.devices = snapshot.devices
        self.network = snapshot.network
        self.test_results = snapshot.test_results
        self.tracer = Tracer.of(self.network)
        self.earlier = earlier
        self.symptoms: list[Symptom] = []
        self.meant: list[Symptom] = []
        """The failed tests that are taken to be policy, and so no symptoms."""
        self.cited: dict[Citation, OutputLine] = {}
        self._traces: dict[TestResult, Trace] = {}
        self.complaint = (
            trace_complaint(snapshot, self.tracer, snapshot.complaint.value) if snapshot.complaint else None
        )

    @cached_property
    def is_a_paste(self) -> bool:
        """Whether a person chose the output, from a few devices."""
        outputs = self.snapshot.observations
        return len({each.device for each in outputs} - {""}) <= _MOST_IN_A_PASTE and not any(
            each.why for each in outputs
        )

    def is_picked_out(self, device: Device) -> bool:
        """Whether only some of its lines were shown, which are then those that the question is about."""
        return self.is_a_paste and (device.settings.is_presumed_whole or not device.settings.is_whole)

    def tests_of(self, kind: str) -> Iterator[TestResult]:
        return (test for test in self.test_results if test.kind == kind)

    def address_of(self, test: TestResult) -> Address | None:
        """Where its packets went, which the output of a test by name may not say."""
        if test.address:
            return test.address
        if test.kind == "dns":
            return self.resolver_of(test)
        if test.target in self.devices:
            return next(iter(self.network.addresses(self.devices[test.target])), None)
        return self.names.get(test.target) or self.names.get(test.target.partition(".")[0])

    def resolver_of(self, test: TestResult) -> Address | None:
        """If the client's setting was not seen, the network's only DNS server."""
        resolvers = self.devices[test.device].resolvers
        servers = [] if resolvers.complete else self.network.servers("dns")
        only = self.network.addresses(servers[0]) if len(servers) == 1 else []
        asked = [test.address] if test.kind == "dns" and test.address else []
        return next(iter([*asked, *resolvers, *only]), None)

    def target_of(self, test: TestResult) -> str | None:
        """The device at the test's other end."""
        if test.kind != "dns" and test.target in self.devices:
            return test.target
        address = self.address_of(test)
        return test.device if address and address.is_loopback else self.network.owner(address)

    @cached_property
    def names(self) -> dict[str, Address]:
        """What each name was seen to resolve to."""
        records = {
            name: address
            for each in self.devices.values()
            if each.files
            for name, (address, _) in each.files.records.items()
        }
        by_name = {
            test.target: test.address for test in self.test_results if test.address and test.kind in ("http", "ping")
        }
        answers = {test.target: test.answers[0] for test in self.tests_of("dns") if test.answers}
        return {
            name: address
            for name, address in (records | by_name | answers).items()
            if ("." in name and not as_ipv4(name)) or name in records
        }

    @cached_property
    def domains(self) -> set[str]:
        return {domain for device in self.devices.values() for domain in device.domains}

    @cached_property
    def cluster_ips(self) -> set[IPv4Address | None]:
        clusters = (device.cluster for device in self.devices.values() if device.cluster)
        return {as_ipv4(item["cluster_ip"]) for cluster in clusters for item in cluster.all("Service")} - {None}

    @cached_property
    def usual_round_trip(self) -> dict[bool, float]:
        """In milliseconds, by whether a ping crosses one link only. 0 if there are too few to tell."""
        times = {
            is_direct: [min(each.times) for each in self.tests_of("ping") if each.times and bool(each.via) == is_direct]
            for is_direct in (False, True)
        }
        return {is_direct: median(each) if len(each) > 4 else 0 for is_direct, each in times.items()}

    def trace_of(self, test: TestResult) -> Trace:
        if test not in self._traces:
            traced = self.traced(test)
            self._traces[test] = traced.path if traced else Trace().unknown()
        return self._traces[test]

    def traced(self, test: TestResult) -> Traced | None:
        """None if it is not known where its packets went."""
        address, vrf = self.address_of(test), test.vrf or DEFAULT_VRF
        protocol = {"dns": "udp", "http": "tcp", "tcp": "tcp"}.get(test.kind, "icmp")
        if test.failure == "not_resolved" and test.target not in self.devices:
            address, protocol = self.resolver_of(test), "udp"
        if not address:
            return None
        size = 1400 if test.failure == "stalled" or test.path != "/" else test.size
        flow = Flow(address, protocol, 53 if protocol == "udp" else test.port or 0, test.sender, size=size)
        return Traced(
            Start(test.device, vrf, test.sender), flow, self.tracer.round_trip(test.device, flow, test.via, vrf)
        )

    def flow_of(self, test: TestResult) -> Complaint | None:
        """The test as a flow that can be traced in another model of the network."""
        if self.snapshot.complaint and test.source == self.snapshot.complaint.source:
            return self.snapshot.complaint.value
        return traced.as_complaint(test.device) if (traced := self.traced(test)) else None

    def of(self, *devices: str) -> list[Symptom]:
        """The symptoms that have one of these devices at an end."""
        return [symptom for symptom in self.symptoms if symptom.parties & set(devices)]

    def on_device(self, name: str) -> list[Symptom]:
        return self._by_device.get(name, [])

    @cached_property
    def _by_device(self) -> dict[str, list[Symptom]]:
        found: dict[str, list[Symptom]] = {}
        for symptom in self.symptoms:
            found.setdefault(symptom.device, []).append(symptom)
        return found

    def typed(self, *types: str) -> list[Symptom]:
        return [symptom for symptom in self.symptoms if symptom.type in types]

    def cite(self, citation: Citation) -> OutputLine:
        """The same object for the same line, so that two anomalies can be seen to rest on it."""
        if citation not in self.cited:
            output = self.snapshot.observations[citation.observation]
            source = output.source or output.device
            self.cited[citation] = OutputLine(
                source, 0, citation.text, output.time, output.device, citation.observation
            )
        return self.cited[citation]

    def symptom(
        self,
        type: str,
        reason: str | None,
        resource: Resource,
        evidence: Iterable[Citation | None],
        *,
        test: TestResult | None = None,
        path: Trace | None = None,
        **params: object,
    ) -> Symptom:
        """`reason` names the type's variant in the packs, and `params` fill its sentence."""
        citations = tuple(filter(None, evidence))
        path = path or (self.trace_of(test) if test else Trace())
        anomaly = self._anomaly(type, reason, resource, citations, params)
        anomaly.peers = frozenset(filter(None, [resource.peer]))
        if not test and self._may_be_anothers(anomaly):
            anomaly.basis = "suspected"
        symptom = Symptom(anomaly, citations, as_ipv4(resource.address or ""), test, path)
        if test:
            ports = {*path.exits, *(end for cable in path.cables for end in cable)}
            anomaly.path = frozenset({*((name, None) for name in symptom.involves), *ports})
        return symptom

    def condition(
        self,
        type: str,
        reason: str | None,
        resource: Resource,
        evidence: Iterable[Citation | None],
        *,
        explains: Iterable[Symptom],
        basis: Basis = "observed",
        blamed: Iterable[str] = (),
        is_joint: bool = False,
        **params: object,
    ) -> list[Finding]:
        """A setting or a state that is odd, and an edge to each symptom that it is shown to cause."""
        anomaly = self._anomaly(type, reason, resource, evidence, params)
        anomaly.role, anomaly.basis, anomaly.blamed = "condition", basis, tuple(blamed) or (resource.device,)
        return self._with_edges(anomaly, explains, is_joint)

    def _with_edges(self, anomaly: Anomaly, explains: Iterable[Symptom], is_joint: bool) -> list[Finding]:
        symptoms = list(dict.fromkeys(explains))
        if anomaly.basis != "suspected" and self._may_be_anothers(anomaly):
            is_borne_out = is_joint or any(self._points_at(each, anomaly.blamed) for each in symptoms)
            anomaly.role, anomaly.basis = "condition", "derived" if is_borne_out else "suspected"
        return [anomaly, *(ProvenEdge(anomaly, each.anomaly, is_joint) for each in symptoms)]

    def _may_be_anothers(self, anomaly: Anomaly) -> bool:
        """A transcript with no ids may pair an output with the wrong call, and so with the wrong device."""
        first, devices = next(iter(anomaly.evidence), None), anomaly.blamed or (anomaly.device,)
        if not (isinstance(first, OutputLine) and first.device in devices):
            return False
        return self.snapshot.observations[first.output].is_unsure

    def _points_at(self, symptom: Symptom, devices: Iterable[str]) -> bool:
        is_sure = any(not self.snapshot.observations[each.observation].is_unsure for each in symptom.evidence)
        return is_sure and not symptom.parties.isdisjoint(devices)

    def fault(
        self,
        type: str,
        reason: str,
        resource: Resource,
        evidence: Iterable[Citation | None],
        *,
        explains: Iterable[Symptom] = (),
        blamed: Iterable[str] = (),
        **params: object,
    ) -> list[Finding]:
        """Like a condition, but harm in itself, as a dead daemon is. It needs no failed test to be a root."""
        anomaly = self._anomaly(type, reason, resource, evidence, params)
        anomaly.blamed = tuple(blamed) or (resource.device,)
        return self._with_edges(anomaly, explains, is_joint=False)

    def normal(self, device: str, evidence: Citation) -> Normal:
        """The check looked at this, and it is as it should be. Its declaration gives the subject."""
        return Normal("", device, self.cite(evidence))

    def _anomaly(
        self,
        type: str,
        reason: str | None,
        resource: Resource,
        evidence: Iterable[Citation | None],
        params: Mapping[str, object],
    ) -> Anomaly:
        lines: list[Evidence] = list(map(self.cite, dict.fromkeys(filter(None, evidence))))
        values = {name: str(value) for name, value in params.items() if value is not None}
        return Anomaly(type, resource, evidence=lines, reason=reason, params=values)


def need(device: str, request: Request, why: str, *hypotheses: str, run_id: str = "") -> Need:
    """It may be returned whether or not it has been met: those that have, or cannot be, are passed over."""
    return Need(device, request, run_id, why, frozenset(hypotheses))
