"""The tools with which an agent ends its work. The catalog comes only once the network has been withdrawn."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.schema import Fault
from rootward.arena.lab.network import Network
from rootward.arena.tools.records import Usage
from rootward.arena.tools.tool import ToolContext, ToolError
from rootward.util.errors import did_you_mean

Count = Annotated[int, Field(ge=0, le=10**12)]

_OBJECT = re.compile(r"k8s/[A-Z]\w{0,62}(/[a-z0-9][a-z0-9.-]{0,252}){1,2}")


class RootCause(BaseModel):
    model_config = ConfigDict(extra="forbid")

    resource_id: str = Field(max_length=400, description="Such as node/pc1, or interface/pc1/eth1.")
    fault_type: str = Field(max_length=100, description="An id of the fault ontology.")


def _kind_of(fault: Fault) -> str:
    """The kind of resource that its truth names. A link's id is one fact, with no slash."""
    kinds = Counter(each.partition("/")[0] if "/" in each else "link" for way in fault.ways for each in way.truth)
    return kinds.most_common(1)[0][0]


def ontology() -> list[dict[str, str]]:
    faults = sorted((fault for fault in load_faults().values() if not fault.is_decoy), key=lambda fault: fault.id)
    return [{"id": fault.id, "description": fault.about, "owner_kind": _kind_of(fault)} for fault in faults]


def resources(plan: Network) -> list[str]:
    ports = [f"interface/{node.name}/{port}" for node in plan.nodes.values() for port in node.ports]
    links = ["link/" + "--".join(sorted(f"{end.node}:{end.name}" for end in cable)) for cable in plan.cables()]
    return [*(f"node/{name}" for name in plan.nodes), *ports, *links]


def finish_diagnosis(context: ToolContext, report: Annotated[str, Field(max_length=100_000)] = "") -> dict[str, Any]:
    """Hand in your report, and get the fault types and resources to answer with. The network's tools then stop."""
    trial = context.trial
    trial.freeze(report)
    # An object that only the fault made would be a clue, unless the agent has seen it already.
    seen = [each for each in trial.cluster_objects if trial.has_shown(each.rpartition("/")[2])]
    known = [{"id": each, "kind": each.partition("/")[0]} for each in resources(trial.plan) + seen]
    return {"diagnosis_report": trial.report, "fault_ontology": ontology(), "resources": known}


def submit(
    context: ToolContext, is_anomaly: bool, root_causes: Annotated[list[RootCause] | None, Field(max_length=100)] = None
) -> str:
    """Give your answer, with ids from finish_diagnosis: what was changed, not what suffered. None if all is well.

    A rejected answer may be given again. The first that is accepted is final.
    """
    trial = context.trial
    trial.freeze("")
    causes = root_causes or []
    types, places = [entry["id"] for entry in ontology()], resources(trial.plan)
    problems = [
        *(_unknown("fault_type", each.fault_type, types) for each in causes if each.fault_type not in types),
        *(
            _unknown("resource_id", each.resource_id, places)
            for each in causes
            if each.resource_id not in places and not _OBJECT.fullmatch(each.resource_id)
        ),
    ]
    pairs = [(cause.resource_id, cause.fault_type) for cause in causes]
    if len(set(pairs)) < len(pairs):
        problems.append("a pair is given twice.")
    if is_anomaly != bool(causes):
        problems.append("an anomaly needs a root cause, and a healthy network has none.")
    with trial.lock:
        if trial.root_causes is not None:
            problems = ["an answer has been accepted already."]
        if problems:
            raise ToolError("rejected", f"Submission rejected: {' '.join(problems)}")
        trial.root_causes = pairs
    return "Submission success."


def _unknown(what: str, given: str, known: list[str]) -> str:
    return f'unknown {what} "{given}"; {did_you_mean(given, known) or "finish_diagnosis lists them."}'


def report_usage(
    context: ToolContext,
    input_tokens: Count = 0,
    output_tokens: Count = 0,
    cost_usd: Annotated[float, Field(ge=0, le=10**6)] = 0,
    model: Annotated[str, Field(max_length=200)] = "",
    steps: Annotated[Count, Field(description="How many replies of the model this covers.")] = 1,
) -> str:
    """For an agent's own code: add what its language model has used. It may be called at any time, and often."""
    with context.trial.lock:
        usage = context.trial.usage
        context.trial.usage = Usage(
            input_tokens=usage.input_tokens + input_tokens,
            output_tokens=usage.output_tokens + output_tokens,
            cost_usd=usage.cost_usd + cost_usd,
            steps=usage.steps + steps,
            models=sorted({*usage.models, model} - {""})[:20],
        )
    return "Recorded."
