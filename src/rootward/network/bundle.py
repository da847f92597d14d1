"""One command and what a device said to it, whether it was sent just now, saved or pasted."""

from dataclasses import dataclass, field
from typing import Literal

from rootward.network.inventory import Inventory

Outcome = Literal["answered", "timed_out", "refused", "silent", "halted"]
"""`refused`: the login or the command was turned down. `silent`: the device could not be reached.
`halted`: whatever runs the device, such as Docker, says that it is stopped."""

OF_A_MODEL = "model"
"""The run id of a probe that a language model picked. No check reads it, so it cannot change a verdict."""


LARGEST_REPLY = 4 << 20
"""Characters. A transport stops reading past this, and the output then counts as partial."""


@dataclass(frozen=True, kw_only=True)
class CommandOutput:
    device: str
    command: str
    output: str
    outcome: Outcome = "answered"
    source: str = ""
    """File and line, if it was pasted."""
    time: float | None = None
    seconds: float | None = None
    why: str = ""
    """What the planner meant to learn."""
    run_id: str = ""
    """Tells apart the runs of one command on one device."""
    target: str | None = None
    """The device that a ping was aimed at, if a tool looked its address up."""
    is_unsure: bool = False
    """Whether the output may belong to another command."""


@dataclass(kw_only=True)
class Bundle:
    """All that a live diagnosis rests on."""

    inventory: Inventory = field(default_factory=Inventory)
    observations: list[CommandOutput] = field(default_factory=list)
    symptom: str | None = None
    suspects: list[str] = field(default_factory=list)
    """Devices that alerts pointed at."""
    baseline: list[CommandOutput] = field(default_factory=list)
    """From an earlier investigation, for comparison."""
    is_probed: bool = False
    """Whether rootward chose the commands, so that what it did not ask is known not to matter."""
