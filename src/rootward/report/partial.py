"""A graph from before the swarms' vote, in a few lines for the terminal and the dashboard."""

from collections.abc import Iterator
from itertools import islice

from rootward.model.diagnosis import Diagnosis
from rootward.report.chain import Chains, Step

_MAX_STEPS = 8


def partial_lines(graph: Diagnosis) -> list[str]:
    """The first says whose it is, so that it cannot pass for the answer."""
    if not graph.run.swarm:
        return [graph.summary]
    chains = Chains(graph)
    steps = (line for cause in chains.leading for line in _lines(chains.under(cause.anomaly), 0))
    return [f"Swarm {graph.run.swarm} proposes, before the vote: {graph.summary}", *islice(steps, _MAX_STEPS)]


def _lines(step: Step, depth: int) -> Iterator[str]:
    yield f"{'  ' * depth}{'-> ' * bool(depth)}{step.title}: {step.where}"
    for effect in step.steps:
        yield from _lines(effect, depth + 1)
