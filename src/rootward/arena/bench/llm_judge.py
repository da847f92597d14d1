"""A model's opinion of each trajectory. It is not stored with the run, and never counts towards a score."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from rootward.arena.bench.records import RunFolder, Trial
from rootward.arena.bench.scores import read_trial
from rootward.arena.bench.suite import Truth
from rootward.arena.bench.trajectories import NOT_COUNTED
from rootward.arena.tools.records import Call
from rootward.llm.client import Client
from rootward.llm.question import Question, Refusal, Sentence, Shape, at_most
from rootward.llm.session import LlmSession, plain

CRITERIA = ("relevance", "efficiency", "grounding")
_PROMPT_TOKENS = 12_000
_TASK = """\
Judge how an agent investigated a network. Its answer is scored elsewhere, so judge the method.
Fields, from 1 for poor to 5 for excellent: relevance, whether its calls bore on the fault; efficiency, whether it \
wasted few; grounding, whether its answer follows from what it saw. Then calls, the ids of those that decided your \
view; and comment."""

Grade = Literal[1, 2, 3, 4, 5]


class Opinion(Shape):
    relevance: Grade
    efficiency: Grade
    grounding: Grade
    calls: Annotated[list[str], at_most(5)]
    comment: Sentence


def judge(folder: RunFolder, client: Client, limit: int | None, progress: Callable[[str], None]) -> dict[str, Any]:
    cases, rows, warnings = folder.run.cases_by_id(), [], []
    slots = [slot for slot in folder.run.slots() if folder.has(slot)][:limit]
    for number, slot in enumerate(slots, 1):
        progress(f"judging trial {number:,} of {len(slots):,}")
        trial, llm = read_trial(folder, slot), LlmSession(client)
        calls = {f"c{call.number}": call for call in folder.calls(trial) if call.tool not in NOT_COUNTED}
        llm.know_names(trial.nodes)
        opinion = llm.ask(_question(trial, calls, cases[slot.case].truth), partial(_checked, calls))
        use = llm.use()
        rows.append(
            {
                "id": trial.id,
                "opinion": opinion,
                "tokens": use.input_tokens + use.output_tokens,
                "cost_usd": use.cost_usd,
            }
        )
        warnings += [f"{trial.id}: {each.why}" for each in use.rejected] or llm.troubles
    return {"model": client.options.name, "trials": rows, "warnings": list(dict.fromkeys(warnings))}


def _question(trial: Trial, calls: dict[str, Call], truth: Truth) -> Question[Opinion]:
    def causes(of: Any) -> list[str]:
        return [f"{each.fault_type} on {each.resource_id}" for each in of.root_causes[:5]] or ["healthy"]

    facts = {
        "truth": causes(truth),
        "its answer": causes(trial.submission) if trial.submission else ["none"],
        "its report": [trial.report],
        "number of calls": [str(len(calls))],
    }
    lines = [f"{name} {call.tool} {json.dumps(call.arguments)[:150]}: {call.output}" for name, call in calls.items()]
    return Question(trial.id, _TASK, Opinion, facts, {"calls": lines}, {"calls": [*calls][:100]}, tokens=_PROMPT_TOKENS)


def _checked(calls: dict[str, Call], opinion: Opinion) -> dict[str, Any]:
    if unknown := next((name for name in opinion.calls if name not in calls), None):
        raise Refusal(f"{unknown}: no such call")
    numbers = sorted({calls[name].number for name in opinion.calls})
    return opinion.model_dump() | {"calls": numbers, "comment": plain(opinion.comment)}
