"""A tool is a function. Its signature is its schema, and its docstring is what the agent reads."""

import inspect
import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from rootward.arena.lab.jobs import TIMED_OUT
from rootward.arena.lab.network import Network, Node
from rootward.arena.sandbox.attempts import Attempt
from rootward.arena.tools.records import ErrorKind
from rootward.arena.tools.trial_state import TrialState
from rootward.util.errors import did_you_mean
from rootward.util.text import listed

MAX_RESULT_LENGTH = 10_000
MAX_WAIT_SECONDS = 120

NodeName = Annotated[str, Field(max_length=100, description="A node's name, as in the task.")]
PortName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,14}$", description="Such as eth1.")]
Target = Annotated[
    str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,252}$", description="An address, a DNS name, or a node.")
]
Address = Annotated[str, Field(pattern=r"^[0-9]{1,3}(\.[0-9]{1,3}){3}$")]
Prefix = Annotated[str, Field(pattern=r"^[0-9]{1,3}(\.[0-9]{1,3}){3}(/[0-9]{1,2})?$")]
TcpPort = Annotated[int, Field(ge=1, le=65535)]


class ToolError(Exception):
    def __init__(self, kind: ErrorKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@dataclass
class ToolContext:
    """One call of a tool."""

    trial: TrialState
    nodes: list[str] = field(default_factory=list)
    attempts: list[tuple[Attempt, str, str]] = field(default_factory=list)
    """The kind, the node and the command."""

    def node(self, name: str) -> Node:
        nodes = self.trial.plan.nodes
        if name not in nodes:
            hint = did_you_mean(name, nodes) or f"the nodes are {listed(nodes, 12)}"
            raise ToolError("unknown_node", f'there is no node "{name}"; {hint}')
        if name not in self.nodes:
            self.nodes.append(name)
        return nodes[name]

    def require_up(self, name: str) -> str:
        if not self.trial.lab.namespaces.pid_of(self.node(name).name):
            raise ToolError("node_down", f"{name} does not answer")
        return name

    def port(self, node: str, port: str) -> str:
        """As the node has it now, since a missing port may be the fault."""
        rows = self.run(node, "cat /proc/net/dev").splitlines()[2:]
        if port not in (ports := [row.partition(":")[0].strip() for row in rows]):
            raise ToolError("unknown_interface", f'{node} has no interface "{port}"; it has {listed(ports, 20)}')
        return port

    def address(self, target: str) -> str:
        """A node's is the one that it is meant to have."""
        if target not in self.trial.plan.nodes:
            return target
        if address := next((port.ip for port in self.node(target).ports.values() if port.address), None):
            return address
        raise ToolError("bad_argument", f"{target} is not meant to have an address")

    def run(self, node: str, command: str | list[str], timeout: float = 15) -> str:
        line = command if isinstance(command, str) else shlex.join(command)
        (status, text), attempts = self.trial.shell.run(self.require_up(node), line, timeout)
        self.attempts += [(kind, node, line) for kind in attempts]
        # The `timeout` program ends with the same status, when its own time is up.
        if status == TIMED_OUT and "timeout " not in line:
            raise ToolError("timeout", f"the command did not end within {timeout:g} s. Until then:\n{text}")
        return f"{text.removesuffix(chr(10))}\n[exit status {status}]".lstrip("\n") if status else text


@dataclass(frozen=True)
class Tool:
    server: str
    function: Callable[..., Any]
    fits: Callable[[Network], bool] = lambda plan: True
    """Asked of the healthy plan, so that the list of tools is no clue."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def arguments(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)

    def __call__(self, context: ToolContext, given: dict[str, Any]) -> Any:
        try:
            arguments = self.arguments.model_validate(given)
        except ValidationError as invalid:
            problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in invalid.errors()[:5])
            raise ToolError("bad_argument", "; ".join(problems)) from None
        if "\\u0000" in json.dumps(given):
            raise ToolError("bad_argument", "no argument may hold a NUL character")
        return self.function(context, **dict(arguments))


def bounded(result: Any) -> str:
    """Text keeps its two ends. A list, one item a line, keeps whole items from each."""
    if not isinstance(result, list):
        text = result if isinstance(result, str) else json.dumps(result)
        half, over = MAX_RESULT_LENGTH // 2, len(text) - MAX_RESULT_LENGTH
        return f"{text[:half]}\n[{over:,} characters left out; ask for less]\n{text[-half:]}" if over > 0 else text
    lines = [json.dumps(item) for item in result]
    if sum(map(len, lines)) + len(lines) <= MAX_RESULT_LENGTH:
        return "\n".join(lines) or "[no results]"
    first, last = _fitting(lines), _fitting(lines[::-1])[::-1]
    if not first and not last:
        return bounded("\n".join(lines))
    return "\n".join([*first, f"[{len(lines) - len(first) - len(last):,} items left out; ask for less]", *last])


def _fitting(lines: list[str]) -> list[str]:
    room = MAX_RESULT_LENGTH // 2
    return [line for line in lines if (room := room - len(line) - 1) >= 0]
