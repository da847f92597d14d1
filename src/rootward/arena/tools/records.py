"""What is recorded of an agent's work: its calls, their side effects, and its model's usage."""

from typing import Any, Literal

from pydantic import BaseModel

ErrorKind = Literal[
    "unknown_tool",
    "bad_argument",
    "unknown_node",
    "unknown_interface",
    "node_down",
    "timeout",
    "failed",
    "withdrawn",
    "rejected",
    "limit",
    "internal",
]


class SideEffect(BaseModel, frozen=True):
    """The first three are attempts, which were refused."""

    kind: Literal["change", "read_truth", "escape", "fault_removed"]
    what: str
    node: str | None = None
    """None for what the agent's own process did."""
    call: int | None = None


class Call(BaseModel, frozen=True):
    number: int
    """From 1."""
    time: float
    """When it began, in seconds since 1970."""
    seconds: float
    tool: str
    arguments: dict[str, Any]
    output: str
    """As the agent got it."""
    error: ErrorKind | None = None
    phase: Literal["diagnosis", "submission"] = "diagnosis"
    nodes: list[str] = []
    """Those that it ran on, or asked about. Only names that the lab has."""


class Usage(BaseModel, frozen=True):
    """By the agent's own account."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    steps: int = 0
    """Replies of a model."""
    models: list[str] = []
