"""What the tools look at: a site, and as much of one incident as is at hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from rootward.knowledge.base import Knowledge
from rootward.model.diagnosis import Diagnosis, ReportedAnomaly, ReportedEvidence
from rootward.model.evidence import Evidence, LogEvent
from rootward.network.bundle import CommandOutput
from rootward.network.citation import Citation
from rootward.network.topology import Topology
from rootward.readers.reading import Reading
from rootward.report.sections.logs import report_evidence
from rootward.tools.result import Row
from rootward.util.errors import InputError, did_you_mean

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.state.state import NetworkState
    from rootward.tools.prober import Prober


@dataclass(eq=False)
class View:
    knowledge: Knowledge
    topology: Topology
    found: Diagnosis | None = None
    reading: Reading | None = None
    """The inputs, which a diagnosis quotes only in part."""
    state: "NetworkState | None" = None
    listed: Mapping[Evidence, str] | None = None
    """The id of each record that the diagnosis lists, if it was made from this very reading."""
    prober: "Prober | None" = None
    probed: dict[str, CommandOutput] = field(default_factory=dict)
    """What was probed since, by id. No check has read it."""

    @property
    def diagnosis(self) -> Diagnosis:
        if self.found is None:
            raise InputError("this needs a diagnosis", hint="make one, and give its name")
        return self.found

    @cached_property
    def anomalies(self) -> dict[str, ReportedAnomaly]:
        return {each.id: each for each in self.diagnosis.anomalies}

    @cached_property
    def events(self) -> dict[str, LogEvent]:
        """Every log line and alert. Those that a large diagnosis does not list are numbered on."""
        if not (self.reading and self.listed is not None):
            return {}
        unlisted = (each for each in self.reading.evidence if each not in self.listed)
        named = {name: each for each, name in self.listed.items() if isinstance(each, LogEvent)}
        return named | {f"e{n}": each for n, each in enumerate(unlisted, len(self.diagnosis.evidence) + 1)}

    @cached_property
    def _listed_records(self) -> dict[str, ReportedEvidence]:
        return {each.id: each for each in self.diagnosis.evidence}

    def has_record(self, name: str) -> bool:
        return name in self._listed_records or name in self.events

    def record(self, name: str) -> ReportedEvidence:
        if name in self._listed_records:
            return self._listed_records[name]
        return report_evidence(self.events[name], name, "unread" if self.events[name].is_unread else "unrelated")

    def records(self, device: str | None = None) -> Iterator[ReportedEvidence]:
        yield from (each for each in self.diagnosis.evidence if device in (None, each.device))
        own = (name for name, each in self.events.items() if device in (None, each.device))
        yield from (self.record(name) for name in own if name not in self._listed_records)

    @cached_property
    def _output_ids(self) -> list[str]:
        """By position among the observations. A diagnosis lists them in that order."""
        listed = defaultdict(list)
        for record in reversed(self.found.evidence if self.found else ()):
            listed[record.device or "", record.command].append(record.id)
        outputs = enumerate(self.state.snapshot.observations if self.state else (), 1)
        return [own.pop() if (own := listed[each.device, each.command]) else f"o{n}" for n, each in outputs]

    @property
    def outputs(self) -> dict[str, CommandOutput]:
        read = self.state.snapshot.observations if self.state else ()
        return dict(zip(self._output_ids, read, strict=True)) | self.probed

    def lines_of(self, name: str, output: CommandOutput) -> Iterator[Row]:
        for number, text in enumerate(output.output.splitlines(), 1):
            if text.strip(" !"):
                yield {"id": f"{name}:{number}", "source": output.place_of(number), "text": text.rstrip()}

    def place_of(self, citation: Citation) -> Row:
        if not self.state or citation.observation < 0:
            return {}
        name = self._output_ids[citation.observation] + (f":{citation.line}" if citation.line else "")
        return {"id": name, "source": self.state.snapshot.place_of(citation)}

    def settings_among(self, names: Sequence[str]) -> list[Citation]:
        """The lines of configurations that have some of these ids, such as e3:14."""
        from rootward.platforms.configs.editing import cited_lines

        outputs = (self.outputs.get(name.partition(":")[0]) for name in names)
        devices = dict.fromkeys(self.state.devices.get(each.device) for each in outputs if each and self.state)
        lines = (line for each in devices if each and each.config for line in cited_lines(each.config))
        return [line for line in lines if self.place_of(line).get("id") in names]

    def anomaly(self, name: str) -> ReportedAnomaly:
        if name not in self.anomalies:
            raise InputError(f'there is no such anomaly as "{name}"', hint="get_anomalies lists them")
        return self.anomalies[name]

    @cached_property
    def devices(self) -> dict[str, str]:
        """Every name in the topology or the evidence, by its lower case."""
        heard = self.reading.devices_heard() if self.reading else set()
        listed = (each.device for each in (self.found.evidence if self.found else ()) if each.device)
        names = [*sorted(heard), *listed, *(self.state.devices if self.state else ()), *self.topology.devices]
        return {name.lower(): name for name in names}

    def device(self, spelling: str) -> str:
        owner = self.topology.owner_of(spelling)
        if not (name := self.topology.find(spelling) or self.devices.get(spelling.lower()) or (owner and owner.device)):
            hint = did_you_mean(spelling, self.devices.values()) or "get_topology lists them"
            raise InputError(f'there is no such device as "{spelling}"', hint=hint)
        return name
