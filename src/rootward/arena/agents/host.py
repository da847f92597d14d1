"""Runs a class as an agent: python -m rootward.arena.agents.host MODULE:CLASS"""

import asyncio
import importlib
import os
import sys
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

TASK, URL, TOKEN, SERVERS = "ROOTWARD_TASK", "ROOTWARD_MCP_URL", "ROOTWARD_MCP_TOKEN", "ROOTWARD_MCP_SERVERS"


async def solve(agent: Any, task: str, url: str, token: str) -> None:
    # The tools are on loopback, so no proxy of the user's applies, and there are no certificates to load.
    headers = {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=300, trust_env=False, verify=False) as http,
        Client(streamable_http_client(url, http_client=http)) as tools,
    ):
        await agent.solve(task, tools)


def main(path: str, *options: str) -> None:
    module, _, name = path.partition(":")
    try:
        kind = getattr(importlib.import_module(module), name)
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
    if not asyncio.iscoroutinefunction(getattr(kind, "solve", None)):
        sys.exit(f"{name} has no method: async def solve(self, task, tools)")
    if "--check" not in options:
        asyncio.run(solve(kind(), os.environ[TASK], os.environ[URL], os.environ[TOKEN]))


if __name__ == "__main__":
    main(*sys.argv[1:])
