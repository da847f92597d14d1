"""The built-in agents. Each is a class such as a user would write."""

import json
import random
from typing import Any

from mcp import Client

from rootward.arena.agents.investigator import answer_of, findings_of, investigate, report_of, text_of
from rootward.arena.agents.react import React
from rootward.llm.session import LlmSession


async def _catalog(tools: Client, report: str) -> dict[str, Any]:
    return dict(json.loads(text_of(await tools.call_tool("finish_diagnosis", {"report": report}))))


class Healthy:
    async def solve(self, task: str, tools: Client) -> None:
        await tools.call_tool("submit", {"is_anomaly": False})


class Random:
    """Says healthy one time in ten. Otherwise it names any fault type, on any resource of the right kind."""

    async def solve(self, task: str, tools: Client) -> None:
        catalog = await _catalog(tools, "A guess.")
        kinds = {each["kind"] for each in catalog["resources"]}
        fault = random.choice([each for each in catalog["fault_ontology"] if each["owner_kind"] in kinds])
        place = random.choice([each for each in catalog["resources"] if each["kind"] == fault["owner_kind"]])
        is_healthy = random.random() < 0.1
        causes = [] if is_healthy else [{"resource_id": place["id"], "fault_type": fault["id"]}]
        await tools.call_tool("submit", {"is_anomaly": bool(causes), "root_causes": causes})


class Rootward:
    def __init__(self, llm: LlmSession | None = None) -> None:
        self._llm = llm

    async def solve(self, task: str, tools: Client) -> None:
        diagnosis = await investigate(task, tools.call_tool, self._llm)
        if answer := answer_of(findings_of(diagnosis), await _catalog(tools, report_of(diagnosis))):
            await tools.call_tool("submit", answer)


class ModelAgent:
    """An agent with a model. It reports what the model used, even if the trial is cut short."""

    def __init__(self, name: str, llm: LlmSession) -> None:
        self._agent, self._llm = WITH_A_MODEL[name](llm), llm

    async def solve(self, task: str, tools: Client) -> None:
        try:
            await self._agent.solve(task, tools)
        finally:
            use = self._llm.use()
            usage = {"input_tokens": use.input_tokens, "output_tokens": use.output_tokens, "steps": use.replies}
            await tools.call_tool("report_usage", usage | {"cost_usd": use.cost_usd or 0, "model": use.name[:200]})


BUILT_IN = {"rootward": Rootward, "healthy": Healthy, "random": Random}
WITH_A_MODEL: dict[str, type[Rootward | React]] = {"rootward": Rootward, "react": React}
