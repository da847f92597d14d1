"""A live investigation from start to end: alerts for where to look, probes, and one diagnosis of both."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from rootward.collect.transports.base import Transport
from rootward.detect.logs.normalize import NormalizedEvents, relocated
from rootward.detect.state.symptom_query import LONGEST
from rootward.llm.session import LlmSession
from rootward.model.diagnosis import Diagnosis
from rootward.network.bundle import Bundle
from rootward.network.complaint import Complaint
from rootward.network.inventory import Inventory
from rootward.network.snapshot import Snapshot
from rootward.network.topology import Endpoint
from rootward.pipeline.baseline import Timeline, read_baseline, refuse_another_network
from rootward.pipeline.changes import incident_time
from rootward.pipeline.incident import Incident
from rootward.pipeline.probing import Limits, probe
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site, add_snapshot, conclude
from rootward.platforms.snapshot import snapshot_of
from rootward.readers.transcripts.bundle import write_bundle
from rootward.tools.prober import Prober
from rootward.util.errors import InputError
from rootward.util.redact import redact

Network = Callable[[], tuple[Inventory, Transport]]
"""Opens the way to the devices anew. It pickles, and holds no password."""


@dataclass(frozen=True)
class Request:
    symptom: str | None = None
    alerts: list[str] = field(default_factory=list)
    baseline: list[str] = field(default_factory=list)
    save: Path | None = None
    suspects: list[str] = field(default_factory=list)
    complaint: Complaint | None = None


def read_bundle(site: Site, path: str) -> Bundle:
    reading, _ = site.read([path], lambda doing: None, unify_names=False)
    if not reading.recording.is_probed:
        raise InputError("this is not a bundle", path, hint="make one with: rootward investigate --save FILE")
    return reading.recording


def investigate(
    site: Site,
    inventory: Inventory,
    transport: Transport,
    request: Request,
    limits: Limits,
    llm: LlmSession | None = None,
    partial: Callable[[Diagnosis], None] = lambda graph: None,
) -> Diagnosis:
    with closing(transport):
        prober = Prober(inventory, transport, time.monotonic() + limits.deadline)
        if llm:
            llm.end_within(limits.deadline)
        bundle, alerts = collect(site, inventory, transport, request, limits)
        settings = Settings(progress=limits.progress, partial=partial)
        diagnosis = diagnose_bundle(site, bundle, settings, llm, alerts, prober)
    if request.save and prober.sent:
        write_bundle(replace(bundle, observations=[*bundle.observations, *prober.sent.values()]), request.save)
    return diagnosis


def collect(
    site: Site,
    inventory: Inventory,
    transport: Transport,
    request: Request,
    limits: Limits,
) -> tuple[Bundle, Incident | None]:
    """Also the alerts, which can be read only once if they come on standard input."""
    if len(request.symptom or "") > LONGEST:
        raise InputError(
            f"the symptom is longer than {LONGEST:,} characters", hint="a few words will do; give logs as files"
        )
    topology = site.base.topology
    recording = Bundle(inventory=inventory, is_probed=True)
    listed = snapshot_of(recording, topology)
    recording.symptom = redact(request.symptom.strip()) or None if request.symptom else None
    recording.complaint = request.complaint
    recording.symptom = recording.symptom or (str(request.complaint) if request.complaint else None)
    settings, alerts = Settings(progress=limits.progress), None
    if request.alerts:
        alerts = replace(site, base=replace(site.base, topology=listed.topology)).incident(request.alerts, settings)
    baseline = None
    if request.baseline:  # Before any probe, so that a wrong one costs no wait.
        began = incident_time(alerts.events, site.knowledge) if alerts else None
        reading = replace(site.base.branch(site.knowledge), recording=recording, topology=listed.topology)
        baseline = read_baseline(request.baseline, reading, began or time.time(), limits.progress)
        refuse_another_network(baseline, set(inventory.members), listed.topology)
        recording.baseline, recording.commits = baseline.before, baseline.commits
    named = devices_in(conclude(alerts, settings)) if alerts else request.suspects
    suspects = (listed.topology.find(name) for name in named)
    recording.suspects = [listed.devices[name].member.name for name in suspects if name and name in listed.devices]
    probe(recording, transport, limits, topology, site.knowledge)
    recording = replace(recording, inventory=_saved_inventory(listed, inventory))
    if baseline:
        reading = replace(site.base.branch(site.knowledge), recording=recording)
        add_snapshot(reading)
        Timeline(reading).add_baseline(baseline)
    if request.save:
        write_bundle(recording, request.save)
    return recording, alerts


def diagnose_bundle(
    site: Site,
    bundle: Bundle,
    settings: Settings | None = None,
    llm: LlmSession | None = None,
    alerts: Incident | None = None,
    prober: Prober | None = None,
) -> Diagnosis:
    """Of what was probed just now, with the alerts that led to it."""
    settings = settings or Settings()
    reading = alerts.reading if alerts else site.base.branch(site.knowledge)
    reading.recording = replace(bundle, observations=reading.recording.observations + bundle.observations)
    add_snapshot(reading)
    events = relocated(reading, alerts.events if alerts else NormalizedEvents([], {}, set()), site.knowledge)
    incident = site.detect(reading, events, settings, llm=llm)
    incident.prober = prober
    return conclude(incident, settings, llm)


def devices_in(diagnosis: Diagnosis) -> list[str]:
    """Those that are blamed come first."""
    named = [name for cause in diagnosis.causes or diagnosis.alternatives for name in cause.devices]
    named += [anomaly.device for anomaly in diagnosis.anomalies if anomaly.device and anomaly.status != "note"]
    return list(dict.fromkeys(named))


def _saved_inventory(listed: Snapshot, inventory: Inventory) -> Inventory:
    """With the topology's roles and links, so that the bundle needs no other file."""
    members = {device.member.name: device.member for device in listed.devices.values()}

    def renamed(end: Endpoint) -> Endpoint:
        return end._replace(device=listed.devices[end.device].member.name)

    links = [link._replace(a=renamed(link.a), b=renamed(link.b)) for link in listed.network.links]
    return replace(inventory, members=members, links=links)
