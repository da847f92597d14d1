"""Serves a session over MCP's streamable HTTP: /mcp has every tool, and /mcp/SERVER/mcp those of one server."""

import asyncio
import re
import secrets
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Thread
from typing import Any

import mcp.types as types
import uvicorn
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from rootward import __version__
from rootward.arena.tools.registry import TOOLS
from rootward.arena.tools.session import ToolSession
from rootward.arena.tools.tool import MAX_WAIT_SECONDS

CONCURRENCY = 32
MAX_REQUEST_BYTES = 256 << 10
_PATH = re.compile(r"/mcp(?:/(\w+)/mcp)?/?")


@cache
def _described(name: str) -> types.Tool:
    tool = TOOLS[name]
    return types.Tool(name=name, description=tool.description, input_schema=tool.arguments.model_json_schema())


class Gateway:
    def __init__(self, session: ToolSession) -> None:
        self.token = secrets.token_urlsafe(24)
        self._session = session
        self._described = {name: _described(name) for name in session.tools}
        self._pool = ThreadPoolExecutor(CONCURRENCY)
        server: Server[Any] = Server(
            "arena",
            version=__version__,
            on_list_tools=self._list,
            on_call_tool=self._call,
            get_tool_input_schema=lambda name: None,  # No argument travels in a header. Unset, each call lists them.
        )
        self._manager = StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, max_request_body_size=MAX_REQUEST_BYTES
        )

    def servers(self, url: str) -> dict[str, dict[str, Any]]:
        """As NIKA's `diagnosis_mcp_config` gives them, with the task's server too."""
        headers = {"Authorization": f"Bearer {self.token}"}
        names = dict.fromkeys(tool.server for tool in self._session.tools.values())
        return {name: {"transport": "http", "url": f"{url}/{name}/mcp", "headers": headers} for name in names}

    @staticmethod
    def _server_of(context: ServerRequestContext[Any]) -> str | None:
        found = context.request and _PATH.fullmatch(context.request.url.path)
        return found[1] if found else None

    async def _list(self, context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        server = self._server_of(context)
        tools = [self._described[name] for name, tool in self._session.tools.items() if server in (None, tool.server)]
        return types.ListToolsResult(tools=tools)

    async def _call(
        self, context: ServerRequestContext[Any], asked: types.CallToolRequestParams
    ) -> types.CallToolResult:
        work = self._pool.submit(self._session.call, asked.name, asked.arguments or {}, self._server_of(context))
        try:
            text, error = await asyncio.wait_for(asyncio.wrap_future(work), MAX_WAIT_SECONDS + 30)
        except TimeoutError:
            text, error = f"[TIMEOUT] the call did not end in time; make at most {CONCURRENCY} at once", "timeout"
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=text)],
            structured_content={"error": error, "message": text} if error else None,
            is_error=bool(error),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = Headers(scope=scope).get("authorization", "")
        if not secrets.compare_digest(given.encode(), f"Bearer {self.token}".encode()):
            await PlainTextResponse("send the header Authorization: Bearer TOKEN", 401)(scope, receive, send)
        elif not _PATH.fullmatch(scope["path"]):
            await PlainTextResponse("the tools are at /mcp", 404)(scope, receive, send)
        else:
            await self._manager.handle_request(scope, receive, send)

    @contextmanager
    def serving(self, listener: socket.socket) -> Iterator[None]:
        """The listener takes connections at once; they wait until the thread is ready."""
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply would wait 40 ms for an ACK.
        settings = uvicorn.Config(
            self, lifespan="off", ws="none", log_config=None, log_level="critical", timeout_keep_alive=3600
        )
        server = uvicorn.Server(settings)

        async def serve() -> None:
            async with self._manager.run():
                await server.serve([listener])

        (thread := Thread(target=lambda: asyncio.run(serve()), daemon=True)).start()
        try:
            yield
        finally:
            self._session.close()
            server.should_exit = server.force_exit = True
            thread.join(10)
            self._pool.shutdown(wait=False, cancel_futures=True)
            listener.close()
