"""NIKA's baseline in two steps: a model investigates with the tools, and then turns its report into an answer."""

import asyncio
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from mcp import Client

from rootward.arena.agents.investigator import has_failed, text_of
from rootward.llm.question import A, Question, Refusal, Shape, at_most
from rootward.llm.session import LlmSession

MAX_STEPS = 30
FINISH = "finish"
_PROMPT_TOKENS = 40_000
_MAX_RESULT_LENGTH = 10_000
_FOR_THE_ANSWER = 25_000
"""Tokens that the investigation leaves over."""
_TRIES = 3
_NOT_FOR_THE_MODEL = ("finish_diagnosis", "submit", "report_usage")

_INVESTIGATING = f"""\
You troubleshoot a network, one tool call at a time. Find out whether it has a fault, where, and of what kind.
Fields: thought, what you have learnt and will do; tool, one of the tools, or "{FINISH}" once you know, with your \
whole report in thought; arguments, each with a name and a value. Write a list as JSON."""
_SUBMITTING = """\
Turn this report on a network into an answer. Name what was changed, not what suffers from it.
Field: root_causes, each with one of the resources and one of the fault types. It is empty if the network is \
healthy."""

Thought = Annotated[str, at_most(600, "maxLength")]


class Argument(Shape):
    name: str
    value: Annotated[str, at_most(300, "maxLength")]


class Action(Shape):
    thought: Thought
    tool: str
    arguments: Annotated[list[Argument], at_most(6)]


class RootCause(Shape):
    resource_id: str
    fault_type: str


class Submission(Shape):
    root_causes: Annotated[list[RootCause], at_most(3)]


class React:
    def __init__(self, llm: LlmSession) -> None:
        self._llm = llm

    async def solve(self, task: str, tools: Client) -> None:
        steps = await self._investigate(task, tools)
        catalog = json.loads(text_of(await tools.call_tool("finish_diagnosis", {"report": steps[-1] if steps else ""})))
        places, types = ([each["id"] for each in catalog[key]] for key in ("resources", "fault_ontology"))
        facts = {"report": steps[-1:], "resources": _in_lines(places), "fault types": _in_lines(types)}
        context = {"earlier steps, the latest first": steps[-2::-1]}
        context["meanings"] = [f"{each['id']}: {each['description']}" for each in catalog["fault_ontology"]]
        choices = {"resource_id": places if len(places) <= 250 else [], "fault_type": types}
        for attempt in range(_TRIES if steps else 0):
            question = Question(
                "the answer", _SUBMITTING, Submission, facts, context, choices, attempt, _PROMPT_TOKENS, 2000
            )
            if (causes := await self._ask(question, partial(_causes, places, types))) is not None:
                await tools.call_tool("submit", {"is_anomaly": bool(causes), "root_causes": causes})
                return

    async def _investigate(self, task: str, tools: Client) -> list[str]:
        """Each step in words. The last one is the report."""
        offered = {tool.name: tool for tool in (await tools.list_tools()).tools if tool.name not in _NOT_FOR_THE_MODEL}
        schemas = {name: tool.input_schema for name, tool in offered.items()}
        facts = {"network": task.split("\n\n", 1)[-1].splitlines(), "tools": [_described(t) for t in offered.values()]}
        choices = {
            "tool": [*offered, FINISH],
            "name": sorted({n for s in schemas.values() for n in s.get("properties", ())}),
        }
        llm, steps, refusals = self._llm, list[str](), 0
        time_to_answer = llm.seconds_left / 4
        for number in range(1, MAX_STEPS + 1):
            room = min(_PROMPT_TOKENS, llm.tokens_left - _FOR_THE_ANSWER)
            if refusals == _TRIES or not llm.may_ask or llm.seconds_left < time_to_answer or room < 5000:
                break
            context = {"your steps, the latest first": steps[::-1]}
            question = Question(
                f"step {number}", _INVESTIGATING, Action, facts, context, choices, number, room, _MAX_RESULT_LENGTH
            )
            if (action := await self._ask(question, partial(_known, schemas))) is None:
                refusals += 1
            elif action.tool == FINISH:
                return [*steps, action.thought]
            else:
                arguments = _arguments(action, schemas[action.tool])
                result = await tools.call_tool(action.tool, arguments)
                said = f"{'failed' if has_failed(result) else 'gave'}: {text_of(result)}"
                steps.append(f"{number}. {action.thought} {action.tool} {json.dumps(arguments)} {said}")
                refusals = 0
        return steps

    async def _ask(self, question: Question[A], check: Callable[[A], Any]) -> Any:
        return await asyncio.to_thread(self._llm.ask, question, check)


def _described(tool: Any) -> str:
    schema = tool.input_schema
    required = schema.get("required", ())
    names = (name if name in required else f"{name}?" for name in schema.get("properties", ()))
    return f"{tool.name}({', '.join(names)}): {(tool.description or '').strip().partition(chr(10))[0]}"


def _known(schemas: dict[str, Any], action: Action) -> Action:
    if action.tool != FINISH and action.tool not in schemas:
        raise Refusal(f"{action.tool}: no such tool")
    return action


def _arguments(action: Action, schema: dict[str, Any]) -> dict[str, Any]:
    """A value is JSON unless the tool wants text. What is still wrong, the tool itself says."""

    def typed(argument: Argument) -> Any:
        wanted = schema.get("properties", {}).get(argument.name, {})
        if any(each.get("type") == "string" for each in wanted.get("anyOf", [wanted])):
            return argument.value
        try:
            return json.loads(argument.value, parse_constant=str)
        except (ValueError, RecursionError):
            return argument.value

    return {argument.name: typed(argument) for argument in action.arguments}


def _causes(places: list[str], types: list[str], answer: Submission) -> list[dict[str, str]]:
    for each in answer.root_causes:
        if each.resource_id not in places or each.fault_type not in types:
            raise Refusal(f"{each.fault_type} on {each.resource_id}: no such fault type or resource")
    return list({(each.resource_id, each.fault_type): each.model_dump() for each in answer.root_causes}.values())


def _in_lines(names: Sequence[str]) -> list[str]:
    return [" ".join(names[at : at + 8]) for at in range(0, len(names), 8)]
