"""One diagnosis from two: what the logs and alerts say, and what the devices or the radio KPIs say."""

import re
from dataclasses import replace

from rootward.model.diagnosis import Accounting, Cause, Diagnosis, ReportedEdge


def joined(storm: Diagnosis, live: Diagnosis) -> Diagnosis:
    """The devices' state settles what the storm left open. A fault that has passed shows only in the storm."""
    storm = _renumbered(storm, len(live.anomalies), len(live.evidence))
    if not live.causes:
        causes, alternatives, edges, summary = storm.causes, storm.alternatives + live.alternatives, [], storm.summary
        verdict = storm.verdict if storm.causes or live.verdict == "healthy" == storm.verdict else "inconclusive"
        if live.verdict == "healthy" and storm.verdict != "healthy":
            summary += " The probes find nothing wrong now."
        elif storm.verdict == "healthy" or not (storm.causes or storm.alternatives or storm.anomalies):
            summary = live.summary
    else:
        verdict, summary = "fault", live.summary
        shown = storm.causes or [each for each in storm.alternatives if _status(storm, each) == "unexplained"]
        behind = {each.anomaly: cause for each in shown if (cause := _behind(each, live))}
        edges = [
            ReportedEdge(
                cause=cause.anomaly,
                effect=effect,
                why="the logs show what the probes trace to this cause",
                lag=0,
                assumed=True,
            )
            for effect, cause in behind.items()
        ]
        starts = {cause.anomaly: each.start for each in reversed(shown) if (cause := behind.get(each.anomaly))}
        causes = [replace(cause, start=starts.get(cause.anomaly)) for cause in live.causes]
        causes += [replace(each, incident=each.incident + 1) for each in storm.causes if each.anomaly not in behind]
        alternatives = live.alternatives + [each for each in storm.alternatives if each.anomaly not in behind]
        storm = _as_effects(storm, set(behind))
    tallies = (vars(live.accounting), vars(storm.accounting))
    lead, other = (live, storm) if live.causes or not storm.causes else (storm, live)
    return replace(
        storm,
        verdict=verdict,
        summary=summary,
        causes=causes,
        alternatives=alternatives,
        anomalies=live.anomalies + storm.anomalies,
        edges=live.edges + edges + storm.edges,
        evidence=live.evidence + storm.evidence,
        accounting=Accounting(**{name: sum(tally[name] for tally in tallies) for name in tallies[0]}),
        blind_spots=live.blind_spots + (storm.blind_spots if lead is storm or not live.causes else []),
        next_steps=lead.next_steps + (other.next_steps if not lead.causes else []),
        notes=live.notes + storm.notes,
        unknown_messages=storm.unknown_messages + live.unknown_messages,
        warnings=list(dict.fromkeys(storm.warnings + live.warnings)),
        topology=lead.topology if lead.topology.links else other.topology,
        steps=live.steps,
        ruled_out=live.ruled_out,
        ruled_out_by=live.ruled_out_by,
    )


def side_by_side(network: Diagnosis, radio: Diagnosis) -> Diagnosis:
    """No topology links a session to a router, so neither explains the other."""
    network = _renumbered(network, len(radio.anomalies), len(radio.evidence))
    gravity = ("fault", "inconclusive", "healthy")
    lead, other = sorted((network, radio), key=lambda each: gravity.index(each.verdict))
    later = max((cause.incident for cause in lead.causes), default=0)
    tallies = (vars(network.accounting), vars(radio.accounting))
    lists = ("alternatives", "edges", "blind_spots", "next_steps", "notes", "similar")
    return replace(
        network,
        verdict=lead.verdict,
        summary=f"{lead.summary} {other.summary}",
        causes=lead.causes + [replace(cause, incident=cause.incident + later) for cause in other.causes],
        anomalies=radio.anomalies + network.anomalies,
        evidence=radio.evidence + network.evidence,
        accounting=Accounting(**{name: sum(tally[name] for tally in tallies) for name in tallies[0]}),
        warnings=list(dict.fromkeys(network.warnings + radio.warnings)),
        sessions=radio.sessions,
        **{name: getattr(lead, name) + getattr(other, name) for name in lists},
    )


def _as_effects(storm: Diagnosis, roots: set[str]) -> Diagnosis:
    """These now have a cause, and so has all that follows from them."""
    reached = set(roots)
    while more := {edge.effect for edge in storm.edges if edge.cause in reached} - reached:
        reached |= more
    cited = {name for each in storm.anomalies if each.id in reached for name in each.evidence}
    newly = {each.id for each in storm.evidence if each.id in cited and each.status == "unrelated"}
    tally = storm.accounting
    return replace(
        storm,
        anomalies=[replace(each, status="effect") if each.id in reached else each for each in storm.anomalies],
        evidence=[replace(each, status="explained") if each.id in newly else each for each in storm.evidence],
        accounting=replace(tally, explained=tally.explained + len(newly), unrelated=tally.unrelated - len(newly)),
    )


def _status(diagnosis: Diagnosis, cause: Cause) -> str:
    return next(each.status for each in diagnosis.anomalies if each.id == cause.anomaly)


def _behind(logged: Cause, live: Diagnosis) -> Cause | None:
    """The live cause that a logged root belongs to: on the same device, or at a device that it harms."""
    if logged.recovered:
        return next((cause for cause in live.causes if cause.resource == logged.resource), None)
    by_id = {each.id: each for each in live.anomalies}
    for cause in live.causes:
        harmed = [by_id[edge.effect] for edge in live.edges if edge.cause == cause.anomaly]
        same = [each.device for each in harmed if each.type == logged.type]
        if set(logged.devices) & {*cause.devices, *same}:
            return cause
    return None


def _renumbered(diagnosis: Diagnosis, anomalies: int, evidence: int) -> Diagnosis:
    def moved(name: str) -> str:
        return re.sub(r"\d+", lambda number: str(int(number[0]) + (anomalies if name[0] == "a" else evidence)), name)

    return replace(
        diagnosis,
        causes=[replace(each, anomaly=moved(each.anomaly)) for each in diagnosis.causes],
        alternatives=[replace(each, anomaly=moved(each.anomaly)) for each in diagnosis.alternatives],
        anomalies=[
            replace(each, id=moved(each.id), evidence=list(map(moved, each.evidence))) for each in diagnosis.anomalies
        ],
        edges=[replace(each, cause=moved(each.cause), effect=moved(each.effect)) for each in diagnosis.edges],
        evidence=[replace(each, id=moved(each.id)) for each in diagnosis.evidence],
    )
