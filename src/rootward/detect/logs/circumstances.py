"""What the causal graph cannot hold, and a reader should know: planned work, and things that coincide."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rootward.causal.confidence import ENOUGH, UNLISTED_PORT
from rootward.causal.graph import CausalGraph
from rootward.detect.logs.dedup import WINDOW
from rootward.detect.logs.ranking import Ranked
from rootward.detect.logs.wording import Wording
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly
from rootward.util.text import counted, listed, listed_in_order

_AT_ONCE = 3.0
_LONGEST_MAINTENANCE = 12 * 3600.0
_KINDS_OF_WARNING = 3
"""Two kinds of warning meet by chance on any busy device."""


class Remark(NamedTuple):
    text: str = ""
    steps: Sequence[str] = ()


def remark_on(
    causes: Sequence[Ranked], leads: Sequence[Ranked], notes: Sequence[Anomaly], graph: CausalGraph, wording: Wording
) -> Remark:
    if causes:
        return (
            _planned(causes[0], graph, wording)
            or _links_at_once(causes, wording)
            or _only_timing(causes[0], graph)
            or Remark()
        )
    if any(lead.doubt != UNLISTED_PORT for lead in leads):
        return Remark()
    return _warnings_together(notes, graph, wording) or _only_unlisted_ports(leads) or Remark()


def _planned(cause: Ranked, graph: CausalGraph, wording: Wording) -> Remark | None:
    root = cause.root.anomaly
    devices = wording.blame(root).devices
    for work in graph.observed:
        if work.type == "maintenance_mode" != root.type and work.resource.device in devices:
            if work.start <= root.start <= (work.end or work.start + _LONGEST_MAINTENANCE):
                return Remark(f"{work.resource.device} had been put into maintenance, so this may be planned.")
    return None


def _links_at_once(causes: Sequence[Ranked], wording: Wording) -> Remark | None:
    """Cables do not break in the same second by chance."""
    first = causes[0].root.anomaly
    roots = (cause.root.anomaly for cause in causes)
    links = [root for root in roots if root.type == "link_down" and abs(root.start - first.start) <= _AT_ONCE]
    for device in wording.blame(first).devices if first in links else ():
        ends = [devices for link in links if device in (devices := wording.blame(link).devices)]
        if len(ends) > 1:
            far = listed_in_order({name for devices in ends for name in devices} - {device})
            shared = f"a card of {device}, a duct or patch panel" + f", or the power of {far}" * bool(far)
            return Remark(
                f"{len(ends):,} links of {device} dropped at once, so they likely share a cause that no record shows.",
                [f"Look for what those links share: {shared}."],
            )
    return None


def _only_timing(cause: Ranked, graph: CausalGraph) -> Remark | None:
    """A commit does not say what it changed, and a session that times out does not say why."""
    effects = cause.root.effects
    if cause.root.anomaly.type != "config_change" or any(
        graph.knowledge.types[each.type].prior >= ENOUGH for each in effects if graph.is_fault(each)
    ):
        return None
    return Remark("Only timing ties it to what followed: a fault on the path would look the same.")


def _only_unlisted_ports(leads: Sequence[Ranked]) -> Remark | None:
    ports = dict.fromkeys(f"{lead.root.anomaly.resource.device} {lead.root.anomaly.resource.port}" for lead in leads)
    if not ports or any(lead.root.anomaly.type != "link_down" for lead in leads):
        return None
    return Remark(
        f"No link in the topology is reported down. {counted(len(ports), 'port')} that it does not list went down"
        f" ({listed(ports, 3)}), as when a computer is switched off.",
        ["If one of these ports matters, add its link to the topology."],
    )


def _warnings_together(notes: Sequence[Anomaly], graph: CausalGraph, wording: Wording) -> Remark | None:
    """Warnings of several kinds, on a device and its neighbours, that one fault would all cause."""
    knowledge = graph.knowledge
    faults = {name: _faults_behind(name, knowledge) for name in {note.type for note in notes}}
    if sum(map(bool, faults.values())) < _KINDS_OF_WARNING:
        return None
    on: defaultdict[str, list[Anomaly]] = defaultdict(list)
    for note in sorted(notes, key=Anomaly.order):
        if faults[note.type]:
            on[note.resource.device].append(note)
    for device, own in on.items():
        if len({note.type for note in own}) == 1:
            continue  # Among a spine's many neighbours, some warning is always on.
        around = (note for name in graph.paths.topology.neighbours(device) for note in on.get(name, ()))
        near = sorted([*own, *around], key=Anomaly.order)
        starts = [note.start for note in near]
        for first in own if len({note.type for note in near}) >= _KINDS_OF_WARNING else ():
            together = near[bisect_left(starts, first.start) : bisect_right(starts, first.start + WINDOW)]
            kinds = {note.type for note in together}
            fault = max(sorted(faults[first.type]), key=lambda name: sum(name in faults[kind] for kind in kinds))
            signs = [note for note in together if fault in faults[note.type]]
            labels = dict.fromkeys(knowledge.types[note.type].label for note in signs)
            here = {note.type for note in signs if note.resource.device == device}
            if len(labels) >= _KINDS_OF_WARNING and len(here) > 1:
                where = listed(dict.fromkeys(note.resource.device for note in signs))
                return Remark(
                    f"No fault was reported, but warnings came together on {where}: {listed(labels)}."
                    f' "{knowledge.types[fault].label}" would explain them: look at {device}.',
                    list(dict.fromkeys(step for note in signs[:3] for step in wording.steps(note))),
                )
    return None


def _faults_behind(warning: str, knowledge: Knowledge) -> set[str]:
    if knowledge.types[warning].bulk:  # Changes are made all day.
        return set()
    causes = {name for rule in knowledge.explaining(warning) for name in rule.relation.cause}
    return {name for name in causes if knowledge.types[name].role == "fault"}
