"""Every tool, and the one way to call it with arguments that someone else wrote."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from rootward.tools import evidence, findings, knowledge, network, probes, series, topology
from rootward.tools.result import Result
from rootward.tools.view import View
from rootward.util.errors import InputError


class Tool(NamedTuple):
    run: Callable[..., Result]
    is_of_use: Callable[[View], object] = lambda view: True
    """A prompt has no room for tools that would find nothing."""
    needs_a_diagnosis: bool = True

    @property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.run).parameters.values())[1:]

    @property
    def brief(self) -> str:
        names = ", ".join(each.name for each in self.parameters if each.name != "offset")
        return f"{self.run.__name__}({names}): {(self.run.__doc__ or '').splitlines()[0]}"


def _has_output(view: View) -> object:
    return view.state


def _has_links(view: View) -> object:
    return view.topology.has_links


_TOOLS = (
    Tool(evidence.get_evidence, lambda view: view.state or not view.diagnosis.sessions or view.events),
    Tool(evidence.get_output, _has_output),
    Tool(findings.get_findings),
    Tool(findings.get_anomalies, lambda view: view.anomalies),
    Tool(findings.get_effects, lambda view: view.diagnosis.edges),
    Tool(findings.get_changes, lambda view: view.diagnosis.changes),
    Tool(findings.get_similar_cases, lambda view: view.knowledge.cases or view.knowledge.norms, False),
    Tool(topology.get_topology, _has_links, False),
    Tool(topology.get_path, _has_links, False),
    Tool(network.get_table, _has_output),
    Tool(network.get_config, lambda view: view.state and any(each.config for each in view.state.devices.values())),
    Tool(network.trace, _has_output),
    Tool(series.get_series, lambda view: view.reading and (view.reading.sessions or view.reading.metrics.series)),
    Tool(knowledge.get_knowledge, needs_a_diagnosis=False),
    Tool(probes.list_probes, lambda view: view.prober, False),
    Tool(probes.probe, lambda view: view.prober, False),
)
TOOLS = {each.run.__name__: each for each in _TOOLS}


@cache
def _arguments_of(name: str) -> type[BaseModel]:
    declared: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in TOOLS[name].parameters
    }
    return create_model(name, __config__=ConfigDict(extra="forbid"), **declared)


def call(view: View, name: str, arguments: Mapping[str, object]) -> Result:
    """Raises InputError."""
    if name not in TOOLS:
        raise InputError(f'there is no such tool as "{name}"', hint="use one of those listed")
    try:
        checked = _arguments_of(name).model_validate(arguments)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise InputError(f"{error['loc'][0]}: {error['msg']}", hint=TOOLS[name].brief.partition(":")[0]) from None
    return TOOLS[name].run(view, **dict(checked))
