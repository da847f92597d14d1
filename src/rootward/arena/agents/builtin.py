"""The built-in agents. Each is a class such as a user would write."""

import json
import random
from typing import Any

from mcp import Client

from rootward.arena.agents.investigator import answer_of, findings_of, investigate, report_of, text_of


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
        causes = [{"resource_id": place["id"], "fault_type": fault["id"]}] * (random.random() >= 0.1)
        await tools.call_tool("submit", {"is_anomaly": bool(causes), "root_causes": causes})


class Rootward:
    async def solve(self, task: str, tools: Client) -> None:
        diagnosis = await investigate(task, tools.call_tool)
        if answer := answer_of(findings_of(diagnosis), await _catalog(tools, report_of(diagnosis))):
            await tools.call_tool("submit", answer)


BUILT_IN = {"rootward": Rootward, "healthy": Healthy, "random": Random}
