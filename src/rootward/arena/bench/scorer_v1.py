"""Scores one answer by the rules of NIKA 0.3.0.

A suite's digest covers this text, so it never changes. New rules go in a file of their own.
"""

from typing import NamedTuple

import rustworkx

from rootward.arena.bench.suite import Answer, Truth

PLACES = 4


class Score(NamedTuple):
    detection: float = 0.0
    rca_precision: float = 0.0
    rca_recall: float = 0.0
    rca_f1: float = 0.0
    localization_precision: float = 0.0
    localization_recall: float = 0.0
    localization_f1: float = 0.0
    fault_type_precision: float = 0.0
    fault_type_recall: float = 0.0
    fault_type_f1: float = 0.0


def score(answer: Answer | None, truth: Truth) -> Score:
    """No answer scores 0, and so does one whose verdict and causes contradict each other."""
    if answer is None or answer.is_anomaly != bool(answer.root_causes) or answer.is_anomaly != truth.is_anomaly:
        return Score()
    if not truth.is_anomaly:
        return Score(*[1.0] * len(Score._fields))

    said, true = _pairs(answer, truth), _pairs(truth, truth)
    said_places, true_places = _places(answer, truth), _places(truth, truth)
    return Score(
        1.0,
        *_measures([[kind == real and within(place, at) for at, real in true] for place, kind in said]),
        *_measures([[within(place, at) for at in true_places] for place in said_places]),
        *_measures([[kind == real for _, real in true] for _, kind in said]),
    )


def within(resource: str, true_resource: str) -> bool:
    """Whether it is the true resource, an interface of the true node, or an end of the true link."""
    if resource == true_resource:
        return True
    kind, _, name = resource.partition("/")
    node, _, port = name.partition("/")
    if kind != "interface" or not node or not port:
        return False
    true_kind, _, true_name = true_resource.partition("/")
    if true_kind == "link":
        return f"--{node}:{port}--" in f"--{true_name}--"
    return true_kind == "node" and true_name == node


def _pairs(answer: Answer, truth: Truth) -> set[tuple[str, str]]:
    return {(_merged(cause.resource_id, truth, cause.fault_type), cause.fault_type) for cause in answer.root_causes}


def _places(answer: Answer, truth: Truth) -> set[str]:
    return {_merged(cause.resource_id, truth) for cause in answer.root_causes}


def _merged(resource: str, truth: Truth, fault_type: str | None = None) -> str:
    """One name for all the resources of a truth that accepts any of them."""
    alike = [cause.resource_id for cause in truth.root_causes if fault_type in (None, cause.fault_type)]
    return min(alike) if truth.any_of and any(within(resource, other) for other in alike) else resource


def _measures(fits: list[list[bool]]) -> tuple[float, float, float]:
    """Precision, recall and F1, from a row for each answer that says which truths it fits."""
    answers, truths = len(fits), len(fits[0])
    graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
    graph.add_nodes_from(range(answers + truths))
    graph.add_edges_from_no_data([(a, answers + t) for a in range(answers) for t in range(truths) if fits[a][t]])
    matches = len(rustworkx.max_weight_matching(graph, max_cardinality=True))
    if not matches:
        return 0.0, 0.0, 0.0
    precision, recall, f1 = matches / answers, matches / truths, 2 * matches / (answers + truths)
    return round(precision, PLACES), round(recall, PLACES), round(f1, PLACES)
