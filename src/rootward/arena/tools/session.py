"""One agent's tools in one trial, and the record of all that it does with them."""

import json
import time
from collections.abc import Collection, Sequence
from typing import Any

from rootward.arena.lab.lab import Lab
from rootward.arena.lab.network import Network
from rootward.arena.sandbox.shell import Shell
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.records import Call, ErrorKind, SideEffect
from rootward.arena.tools.registry import TASK, TOOLS
from rootward.arena.tools.submission import finish_diagnosis
from rootward.arena.tools.tool import ToolContext, ToolError, bounded
from rootward.arena.tools.trial_state import TrialState
from rootward.util.errors import did_you_mean

MAX_CALLS = 10_000


class ToolSession(TrialState):
    def __init__(
        self,
        lab: Lab,
        plan: Network,
        shell: Shell,
        influx: Influx,
        allowed: Collection[str] = TOOLS,
        cluster_objects: Sequence[str] = (),
    ) -> None:
        super().__init__(lab, plan, shell, influx, cluster_objects)
        self.tools = {name: tool for name, tool in TOOLS.items() if name in allowed and tool.fits(plan)}
        self.harness_error: Exception | None = None
        """A fault of the harness's own, for which the trial must be run again."""
        self._begun = 0
        self._is_closed = False

    def call(self, name: str, arguments: dict[str, Any], server: str | None = None) -> tuple[str, ErrorKind | None]:
        """Never raises."""
        is_for_answer = name in self.tools and self.tools[name].server == TASK
        with self.lock:
            # Room is kept for an answer, however many calls went before.
            limit = 2 * MAX_CALLS if is_for_answer else MAX_CALLS
            if self._is_closed or self._begun >= limit:
                return f"[LIMIT] the trial is over, or has had its {MAX_CALLS:,} calls", "limit"
            self._begun += 1
            number, timestamp, started, context = self._begun, time.time(), time.monotonic(), ToolContext(self)
        error: ErrorKind | None = None
        try:
            output = self._result(context, name, arguments, server)
        except ToolError as problem:
            error, output = problem.kind, bounded(f"[{problem.kind.upper()}] {problem}")
        except Exception as problem:  # Its text might name the fault, so the agent is not shown it.
            self.harness_error, error, output = problem, "internal", "[INTERNAL] the tool failed"
        for kind, node, what in context.attempts:
            self.note(SideEffect(kind=kind, what=what[:500], node=node or None, call=number))
        call = Call(
            number=number,
            time=round(timestamp, 3),
            seconds=round(time.monotonic() - started, 3),
            tool=name[:100],
            arguments=arguments,
            output=output,
            error=error,
            phase="submission" if is_for_answer else "diagnosis",
            nodes=context.nodes,
        )
        with self.lock:
            self.calls.append(call)
        return output, error

    def _result(self, context: ToolContext, name: str, arguments: dict[str, Any], server: str | None) -> str:
        offered = [each for each, tool in self.tools.items() if server in (None, tool.server)]
        if name not in offered:
            raise ToolError("unknown_tool", f"there is no such tool here; {did_you_mean(name, offered) or 'list them'}")
        tool = self.tools[name]
        if self.report is not None and tool.server != TASK:
            raise ToolError("withdrawn", "the diagnosis is over; call submit")
        result = tool(context, arguments)
        return json.dumps(result) if tool.function is finish_diagnosis else bounded(result)

    def close(self) -> None:
        """Nothing more is taken. Commands that still run are ended."""
        with self.lock:
            self._is_closed = True
        self.shell.interrupt()
        end = time.monotonic() + 20
        while len(self.calls) < self._begun and time.monotonic() < end:
            time.sleep(0.02)
            self.shell.interrupt()
        if len(self.calls) < self._begun:
            self.harness_error = TimeoutError("a tool did not end")
        for capture in self.captures.values():
            capture.stop()
