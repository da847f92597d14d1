"""The diagnoses that the service has its workers make."""

import json
import time
from contextlib import closing
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import rustworkx
from pydantic import TypeAdapter

from rootward.detect.logs.normalize import NormalizedEvents
from rootward.detect.logs.similar_cases import profile_of
from rootward.detect.logs.window import Window
from rootward.knowledge.schema import Case
from rootward.llm.options import ModelOptions
from rootward.model.diagnosis import Diagnosis
from rootward.model.times import as_datetime
from rootward.pipeline.fetched import Fetched
from rootward.pipeline.investigate import Network, Request, collect, devices_in, diagnose_bundle
from rootward.pipeline.jobs import session_for, sources_of, unpacked
from rootward.pipeline.probing import Limits
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site, conclude
from rootward.readers.inputs import read_inputs
from rootward.readers.reading import Reading
from rootward.readers.transcripts.bundle import as_bundle
from rootward.report.partial import partial_lines
from rootward.service.store import documents
from rootward.service.store.evidence import Material, Rows, as_evidence
from rootward.service.store.incidents import Brief
from rootward.workers.base import Tell

_IN_TROUBLE = ("root", "effect", "unexplained", "unknown")


@dataclass(frozen=True)
class Order:
    material: Material
    bank: list[Case]
    bundle: bytes | None = None
    """What the devices answered when they were probed."""
    model: ModelOptions | None = None
    fetched: bytes | None = None
    """What the site's sources had on its devices."""


class Result(NamedTuple):
    zipped: bytes
    brief: Brief
    has_recovered: bool
    is_minor: bool
    belongs_with: set[int]
    """Other incidents that share a causal graph with it."""
    processor_seconds: float


@cache
def _adapter() -> TypeAdapter[Diagnosis]:
    return TypeAdapter(Diagnosis)


def diagnosis_from(data: bytes) -> Diagnosis:
    return _adapter().validate_python(json.loads(data))


def zipped(diagnosis: Diagnosis) -> bytes:
    return documents.zipped(json.dumps(diagnosis.to_dict(), separators=(",", ":")).encode())


def fetched_files(stored: bytes) -> dict[str, bytes]:
    return {name: text.encode() for name, text in json.loads(stored).items()}


def diagnose_incident(order: Order, site_pickle: bytes, tell: Tell | None = None) -> Result:
    """`tell` gets the lines of each graph that a model's swarm has before the vote."""
    site, (own, context, beside, is_cut) = with_bank(unpacked(site_pickle), order.bank), order.material
    began = time.process_time()
    linked: set[int] = set()
    if beside:
        together, _ = _diagnose(site, [*own, *context, *(row for rows in beside.values() for row in rows)], is_cut)
        linked = _linked(together, {row[0]: number for number, rows in ({0: own} | beside).items() for row in rows})
    # Probes show one moment, so only the records can tell whether it has recovered since.
    has_more = bool(order.bundle or order.fetched)
    diagnosis, profile = _diagnose(site, own + context, is_cut, None if has_more else order.model, tell)
    alerts = order.material.alerts()
    has_recovered, is_minor = _has_recovered(diagnosis, alerts), not alerts and _is_minor(diagnosis, site)
    if has_more:
        diagnosis, _ = _diagnose(site, own + context, is_cut, order.model, tell, order.bundle, order.fetched)
    document, brief = zipped(diagnosis), Brief.of(diagnosis, devices_in(diagnosis), profile)
    return Result(document, brief, has_recovered, is_minor, linked, time.process_time() - began)


def with_bank(site: Site, bank: list[Case]) -> Site:
    knowledge = copy(site.knowledge)
    knowledge.cases = [*knowledge.cases, *bank]
    return replace(site, knowledge=knowledge) if bank else site


def _diagnose(
    site: Site,
    rows: Rows,
    is_cut: bool,
    model: ModelOptions | None = None,
    tell: Tell | None = None,
    bundle: bytes | None = None,
    stored: bytes | None = None,
) -> tuple[Diagnosis, dict[str, int]]:
    reading = site.base.branch(site.knowledge)
    fetched = Fetched.among(sources_of(fetched_files(stored))) if stored else None
    if inputs := [*sources_of({"probes": bundle} if bundle else {}), *(fetched.evidence if fetched else ())]:
        read_inputs(inputs, reading, site.knowledge, lambda doing: None)
    if probed := max((each.time or 0 for each in reading.recording.observations), default=0):
        reading.warnings.add(f"the devices were probed at {as_datetime(probed):%Y-%m-%d %H:%M:%S} UTC")
    reading.evidence[:0] = as_evidence(rows, reading.matcher)
    if is_cut:
        reading.gaps.append("the devices around it logged so much that only the first of their lines were used")
    events = site.normalize(reading)
    if fetched:  # Its window cuts only the series: the incident's own records all count.
        fetched.manifest.add_to(reading)
        site = replace(site, window=Window(fetched.manifest.since, fetched.manifest.until))
    return concluded(site, reading, events, model, tell), profile_of(events.observations)


def concluded(
    site: Site, reading: Reading, events: NormalizedEvents, model: ModelOptions | None, tell: Tell | None = None
) -> Diagnosis:
    def show(graph: Diagnosis) -> None:
        if tell and graph.run.swarm:
            tell(partial_lines(graph))

    with session_for(model) as llm:
        return conclude(site.detect(reading, events, Settings(), llm=llm), Settings(partial=show), llm)


def _record_ids(diagnosis: Diagnosis) -> dict[str, int]:
    """A record's line number is its id in the store."""
    return {record.id: int(record.source.rpartition(":")[2]) for record in diagnosis.evidence}


def _linked(diagnosis: Diagnosis, incident_of: dict[int, int]) -> set[int]:
    """The incidents that edges, or shared anomalies, lead to from incident 0."""
    ids = _record_ids(diagnosis)
    pairs: list[tuple[object, object]] = [(0, 0), *((edge.cause, edge.effect) for edge in diagnosis.edges)]
    for anomaly in diagnosis.anomalies:
        pairs += {(anomaly.id, incident_of[ids[name]]) for name in anomaly.evidence if ids[name] in incident_of}
    nodes = {node: index for index, node in enumerate(dict.fromkeys(node for pair in pairs for node in pair))}
    graph: rustworkx.PyGraph[Any, Any] = rustworkx.PyGraph()
    graph.extend_from_edge_list([(nodes[a], nodes[b]) for a, b in pairs])
    reached = rustworkx.node_connected_component(graph, 0)
    return {node for node, index in nodes.items() if index in reached and isinstance(node, int) and node}


def _has_recovered(diagnosis: Diagnosis, alerts: set[int]) -> bool:
    """Devices do not log every recovery, so their roots' is enough. A monitor says when each of its alerts ends."""
    ids = _record_ids(diagnosis)
    seen = [each for each in diagnosis.anomalies if each.status in _IN_TROUBLE and not each.inferred]
    lasting = [each for each in seen if each.end is None]
    if diagnosis.verdict == "healthy" or (seen and not lasting):
        return True
    is_firing = any(ids[name] in alerts for each in lasting for name in each.evidence)
    return bool(diagnosis.causes) and all(cause.recovered for cause in diagnosis.causes) and not is_firing


def _is_minor(diagnosis: Diagnosis, site: Site) -> bool:
    """Only ports that the topology leaves out, and nothing followed. Desks and phones do that all day."""
    roots = (each for each in diagnosis.anomalies if each.status == "root")
    return not diagnosis.edges and all(site.base.topology.leaves_out(each.device or "", each.port) for each in roots)


def probe_network(network: Network, suspects: list[str], site_pickle: bytes) -> tuple[bytes, bool]:
    """A bundle as it is stored, and whether it shows a cause."""
    site = unpacked(site_pickle)
    inventory, transport = network()
    with closing(transport):
        bundle, _ = collect(site, inventory, transport, Request(suspects=suspects), Limits())
    return documents.zipped(as_bundle(bundle)), bool(diagnose_bundle(site, bundle).causes)
