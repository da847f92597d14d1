"""One look at all that is known so far. Checks read it, and tell it what they would like to know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import IPv4Address
from statistics import median

from rootward.dataplane.packet import Packet, Path
from rootward.dataplane.trace import Walker
from rootward.detect.state.findings import Symptom
from rootward.network.device import Citation, Device
from rootward.network.inventory import LINUX
from rootward.network.network import Network
from rootward.network.test_results import Trial
from rootward.platforms.parse import Facts
from rootward.platforms.probes.arguments import as_address
from rootward.platforms.probes.probe import Probe

Key = tuple[str, str, str]
"""Device, command and take."""


@dataclass
class Want:
    device: str
    probe: Probe
    take: str
    why: str
    hypotheses: set[str] = field(default_factory=set)
    """Those that its answer would tell apart. With none, it belongs to the survey."""


class Case:
    def __init__(self, facts: Facts, earlier: Facts | None = None) -> None:
        self.facts = facts
        self.devices = facts.devices
        self.network = Network(facts.devices, [] if facts.is_outdated else facts.inventory.links)
        self.walker = Walker(self.network)
        self.earlier = earlier
        self.symptoms: list[Symptom] = []
        self.wants: dict[Key, Want] = {}
        self.sent: dict[tuple[str, str], Probe] = {}
        """The probe behind each command that a check asked for, so that it can be repeated."""
        self._asked = {(each.device, each.command, each.take): index for index, each in enumerate(facts.observations)}
        self._paths: dict[Trial, Path] = {}

    def ask(self, device: Device, probe: Probe | None, why: str, *hypotheses: str, take: str = "") -> bool:
        """Whether there is nothing to wait for: it has been asked, or cannot be."""
        if probe:
            self.sent[device.name, probe.text] = probe
        is_mute = device.unanswered or (device.refusal and not device.answered)
        if probe is None or is_mute or (device.name, probe.text, take) in self._asked:
            return True
        if device.platform != LINUX and probe.words[0] != "show":
            return True
        want = self.wants.setdefault((device.name, probe.text, take), Want(device.name, probe, take, why))
        want.hypotheses.update(hypotheses)
        return False

    def test(self, device: Device, probe: Probe | None, why: str, *hypotheses: str, take: str = "") -> Trial | None:
        """The test's result, or None if there is none yet."""
        self.ask(device, probe, why, *hypotheses, take=take)
        index = self.position(device, probe, take)
        return next((trial for trial in device.trials if trial.seen.observation == index), None)

    def position(self, device: Device, probe: Probe | None, take: str = "") -> int | None:
        return self._asked.get((device.name, probe.text, take)) if probe else None

    def seconds(self, seen: Citation) -> float | None:
        return self.facts.observations[seen.observation].seconds

    @cached_property
    def trials(self) -> list[Trial]:
        every = (trial for device in self.devices.values() for trial in device.trials)
        return sorted(every, key=lambda trial: trial.seen.observation)

    def trials_of(self, kind: str) -> Iterator[Trial]:
        return (trial for trial in self.trials if trial.kind == kind)

    def address_of(self, trial: Trial) -> IPv4Address | None:
        """Where its packets went, which the output of a test by name may not say."""
        if trial.address:
            return trial.address
        if trial.kind == "dns":
            return self.resolver_of(trial)
        if trial.target in self.devices:
            return next(iter(self.network.addresses(self.devices[trial.target])), None)
        return self.names.get(trial.target) or self.names.get(trial.target.partition(".")[0])

    def resolver_of(self, trial: Trial) -> IPv4Address | None:
        """If the client's setting was not seen, the network's only DNS server."""
        servers = self.network.servers("dns")
        only = self.network.addresses(servers[0]) if len(servers) == 1 and not self.facts.is_probed else []
        asked = [trial.address] if trial.kind == "dns" and trial.address else []
        return next(iter([*asked, *self.devices[trial.device].resolvers, *only]), None)

    def target_of(self, trial: Trial) -> str | None:
        """The device at the test's other end."""
        if trial.kind != "dns" and trial.target in self.devices:
            return trial.target
        address = self.address_of(trial)
        return trial.device if address and address.is_loopback else self.network.owner(address)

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
            trial.target: trial.address for trial in self.trials if trial.address and trial.kind in ("http", "ping")
        }
        answers = {trial.target: trial.answers[0] for trial in self.trials_of("dns") if trial.answers}
        return {
            name: address
            for name, address in (records | by_name | answers).items()
            if ("." in name and not as_address(name)) or name in records
        }

    @cached_property
    def domains(self) -> set[str]:
        return {domain for device in self.devices.values() for domain in device.domains}

    @cached_property
    def cluster_ips(self) -> set[IPv4Address | None]:
        clusters = (device.cluster for device in self.devices.values() if device.cluster)
        return {as_address(item["cluster_ip"]) for cluster in clusters for item in cluster.all("Service")} - {None}

    @cached_property
    def usual_round_trip(self) -> dict[bool, float]:
        """In milliseconds, by whether a ping crosses one link only. 0 if there are too few to tell."""
        times = {
            is_direct: [
                min(each.times) for each in self.trials_of("ping") if each.times and bool(each.via) == is_direct
            ]
            for is_direct in (False, True)
        }
        return {is_direct: median(each) if len(each) > 4 else 0 for is_direct, each in times.items()}

    def path_of(self, trial: Trial) -> Path:
        if trial not in self._paths:
            address = self.address_of(trial)
            protocol = {"dns": "udp", "http": "tcp", "tcp": "tcp"}.get(trial.kind, "icmp")
            is_full_size = trial.failure == "stalled" or trial.path != "/"
            if trial.failure == "not_resolved" and trial.target not in self.devices:
                address, protocol = self.resolver_of(trial), "udp"
            if address:
                packet = Packet(
                    address,
                    protocol,
                    53 if protocol == "udp" else trial.port or 0,
                    size=1400 if is_full_size else trial.size,
                )
                self._paths[trial] = self.walker.round_trip(trial.device, packet, trial.via)
            else:
                self._paths[trial] = Path().unknown()
        return self._paths[trial]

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
            ) and not symptom.trial:
                return symptom
        quotes = list(filter(None, evidence))
        self.symptoms.append(Symptom(type=kind, device=device, summary=summary, evidence=quotes, peer=peer, port=port))
        return self.symptoms[-1]
