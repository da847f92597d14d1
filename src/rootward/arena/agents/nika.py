"""rootward as an agent of upstream NIKA: nika agent run -a rootward.arena.agents.nika:RootwardAgent

It has been tried only against this project's own tools, which have NIKA's names and arguments.
"""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from agent.base import DiagnosisAgent
from agent.utils.loggers import MessageLogger
from agent.utils.mcp_client import session_mcp_config
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client  # The one way that versions 1 and 2 of the SDK share.

from rootward.arena.agents.investigator import (
    Caller,
    answer_of,
    findings_of,
    has_failed,
    investigate,
    report_of,
    text_of,
)

_CAUSES = "\n\nAs JSON: "


class RootwardAgent(DiagnosisAgent):
    async def diagnose(self, task_description: str) -> str:
        async with self._tools(self.diagnosis_mcp_config()["kathara_base_mcp_server"], "diagnosis") as call:
            diagnosis = await investigate(task_description, call)
        # NIKA may run each phase in a process of its own, so the report is all that `submit` has.
        return report_of(diagnosis) + _CAUSES + json.dumps(findings_of(diagnosis))

    async def submit(self, diagnosis_report: str, context: dict[str, Any]) -> str:
        answer = answer_of(json.loads(diagnosis_report.rpartition(_CAUSES)[2]), context)
        if not answer:
            return "ERROR: the diagnosis names no fault that the catalog has"
        async with self._tools(session_mcp_config("submission")["task_mcp_server"], "submission") as call:
            return text_of(await call("submit", answer))

    @asynccontextmanager
    async def _tools(self, server: dict[str, Any], phase: str) -> AsyncIterator[Caller]:
        log, numbers = MessageLogger(phase=phase, session_dir=self.trace_dir), count(1)
        async with (
            create_mcp_http_client(headers=server.get("headers")) as http,
            streamable_http_client(server["url"], http_client=http) as streams,
            ClientSession(streams[0], streams[1]) as session,
        ):
            await session.initialize()

            async def call(name: str, arguments: dict[str, Any]) -> Any:
                which = {"tool": {"name": name}, "tool_call_id": str(next(numbers))}
                log.log("tool_start", which | {"input": arguments})
                result = await session.call_tool(name, arguments)
                log.log("tool_error" if has_failed(result) else "tool_end", which | {"output": text_of(result)})
                return result

            yield call
