"""One look at all that is known so far. Checks read it, and tell it what they would like to know."""

from collections.abc import Iterator
from functools import cached_property
from ipaddress import IPv4Address
from statistics import median

from rootward.dataplane.flow import Flow, Trace
from rootward.dataplane.tracer import Tracer
from rootward.detect.state.findings import Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Need, Request
from rootward.network.snapshot import Snapshot
from rootward.network.test_results import TestResult

Key = tuple[str, str, str]
"""Device, command and run id."""


class Case:
    def __init__(self, snapshot: Snapshot, earlier: Snapshot | None = None) -> None:
        self.snapshot = snapshot
        self.devices = snapshot.devices
        self.network = snapshot.network
        self.test_results = snapshot.test_results
        self.tracer = Tracer(self.network)
        self.earlier = earlier
        self.symptoms: list[Symptom] = []
        self.needs: dict[Key, Need] = {}
        self.sent: dict[tuple[str, str], Request] = {}
        """The request behind each command that a check asked for, so that it can be repeated."""
        self._traces: dict[TestResult, Trace] = {}

    def ask(self, device: Device, request: Request | None, why: str, *hypotheses: str, run_id: str = "") -> bool:
        """Whether there is nothing to wait for: it has been asked, or cannot be."""
        if request is None or (command := self.snapshot.command_for(device, request)) is None:
            return True
        self.sent[device.name, command] = request
        if not self.snapshot.can_ask(device, request, run_id):
            return True
        need = self.needs.setdefault((device.name, command, run_id), Need(device.name, request, run_id, why))
        need.hypotheses.update(hypotheses)
        return False

    def test(self, device: Device, request: Request, why: str, *hypotheses: str, run_id: str = "") -> TestResult | None:
        """The test's result, or None if there is none yet."""
        self.ask(device, request, why, *hypotheses, run_id=run_id)
        return self.snapshot.result_of(device, request, run_id)

    def tests_of(self, kind: str) -> Iterator[TestResult]:
        return (test for test in self.test_results if test.kind == kind)

    def address_of(self, test: TestResult) -> IPv4Address | None:
        """Where its packets went, which the output of a test by name may not say."""
        if test.address:
            return test.address
        if test.kind == "dns":
            return self.resolver_of(test)
        if test.target in self.devices:
            return next(iter(self.network.addresses(self.devices[test.target])), None)
        return self.names.get(test.target) or self.names.get(test.target.partition(".")[0])

    def resolver_of(self, test: TestResult) -> IPv4Address | None:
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
    def names(self) -> dict[str, IPv4Address]:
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
            address = self.address_of(test)
            protocol = {"dns": "udp", "http": "tcp", "tcp": "tcp"}.get(test.kind, "icmp")
            is_full_size = test.failure == "stalled" or test.path != "/"
            if test.failure == "not_resolved" and test.target not in self.devices:
                address, protocol = self.resolver_of(test), "udp"
            if address:
                flow = Flow(
                    address,
                    protocol,
                    53 if protocol == "udp" else test.port or 0,
                    size=1400 if is_full_size else test.size,
                )
                self._traces[test] = self.tracer.round_trip(test.device, flow, test.via)
            else:
                self._traces[test] = Trace().unknown()
        return self._traces[test]

    def of(self, *devices: str) -> list[Symptom]:
        """The symptoms that have one of these devices at an end."""
        return [symptom for symptom in self.symptoms if symptom.parties & set(devices)]

    def typed(self, *types: str) -> list[Symptom]:
        return [symptom for symptom in self.symptoms if symptom.type in types]

    def suffer(
        self,
        kind: str,
        device: str,
        summary: str,
        *evidence: Citation | None,
        peer: str | None = None,
        port: str | None = None,
    ) -> Symptom:
        """Records harm that a device's own state shows, with no test."""
        for symptom in self.symptoms:
            if (symptom.type, symptom.device, symptom.peer, symptom.port) == (
                kind,
                device,
                peer,
                port,
            ) and not symptom.test:
                return symptom
        quotes = list(filter(None, evidence))
        self.symptoms.append(Symptom(type=kind, device=device, summary=summary, evidence=quotes, peer=peer, port=port))
        return self.symptoms[-1]
