"""Finds warnings of several types, on a device and its neighbours, that one unreported fault would all cause."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rootward.causal.graph import CausalGraph
from rootward.detect.logs.dedup import WINDOW
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly
from rootward.model.findings import Unknown
from rootward.util.text import listed

_MIN_TYPES = 3
"""Two types of warning meet by chance on any busy device."""


class WarningCluster(NamedTuple):
    warnings: list[Anomaly]
    unknown: Unknown


def find_cluster(unplaced: Sequence[Anomaly], graph: CausalGraph) -> WarningCluster | None:
    """`unplaced` is in order of time."""
    knowledge = graph.knowledge
    faults = {name: _faults_behind(name, knowledge) for name in {each.type for each in unplaced}}
    if sum(map(bool, faults.values())) < _MIN_TYPES:
        return None
    on: defaultdict[str, list[Anomaly]] = defaultdict(list)
    for warning in unplaced:
        if faults[warning.type] and warning.onsets and not warning.is_at_the_edge and warning.basis != "suspected":
            on[warning.device].append(warning)
    for device, own in on.items():
        if len({each.type for each in own}) == 1:
            continue  # Among a spine's many neighbours, some warning is always on.
        around = (each for name in graph.paths.topology.neighbours(device) for each in on.get(name, ()))
        near = sorted([*own, *around], key=Anomaly.order)
        if len({each.type for each in near}) < _MIN_TYPES:
            continue
        starts = [each.start for each in near]
        for first in own:
            together = near[bisect_left(starts, first.start) : bisect_right(starts, first.start + WINDOW)]
            types = {each.type for each in together}
            fault = max(sorted(faults[first.type]), key=lambda name: sum(name in faults[each] for each in types))
            signs = [each for each in together if fault in faults[each.type]]
            labels = dict.fromkeys(knowledge.types[each.type].label for each in signs)
            if len(labels) >= _MIN_TYPES and len({each.type for each in signs if each.device == device}) > 1:
                params = {"devices": listed(dict.fromkeys(each.device for each in signs)), "warnings": listed(labels)}
                params |= {"fault": knowledge.types[fault].label, "device": device}
                return WarningCluster(signs, Unknown("warnings_together", params))
    return None


def _faults_behind(warning: str, knowledge: Knowledge) -> set[str]:
    if knowledge.types[warning].bulk:  # Changes are made all day.
        return set()
    causes = {name for rule in knowledge.explaining(warning) for name in rule.relation.cause}
    return {name for name in causes if knowledge.types[name].role == "fault"}
