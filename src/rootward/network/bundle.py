"""One command and what a device said to it, whether it was sent just now, saved or pasted."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal

from rootward.network.changes import Commit
from rootward.network.complaint import Complaint
from rootward.network.inventory import Inventory

Outcome = Literal["answered", "timed_out", "refused", "silent", "halted"]
"""`refused`: the login or the command was turned down. `silent`: the device could not be reached.
`halted`: whatever runs the device, such as Docker, says that it is stopped."""

OF_A_MODEL = "model"
"""The run id of a probe that a language model picked. No check reads it, so it cannot change a verdict."""

CONFIGURATION_FILE = "configuration file"
CONFIGURE = "configure"
COMPLAINT = "complaint"
DIFF = "diff"
"""What stands for the command of a file, of lines typed in configuration mode, of --from and --to, and of a diff."""

STORED = "stored"
"""The run id of a configuration that was taken from the baseline, or made from a diff or from logged commands."""

SNIP = re.compile(
    r"[ \t!]*(?:(?:\. ?){3,}|…+|[-<\[(*. ]+(?:snip+(?:ed)?|cut|(?:\w+ ){0,3}(?:omitted|truncated|suppressed|removed)"
    r"(?: for brevity)?|\.{3,}|…)[->\])*. ]*|(?:\w+ )?(?:output|lines) (?:omitted|truncated|suppressed)\.*)[ \t]*$",
    re.IGNORECASE,
)
"""A line by which someone marked that lines are left out."""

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
    line_map: tuple[tuple[int, int], ...] = ()
    """A line of the output and the file's line that it was, wherever the two stop running in step."""

    def place_of(self, line: int) -> str:
        """Of a line of the output, from 1. 0 stands for the output as a whole."""
        if not self.source:
            return f"{self.device}: {self.command}" + (f", line {line}" if line else "")
        if not (after := bisect_right(self.line_map, line, key=lambda jump: jump[0])):
            return self.source
        ours, files = self.line_map[after - 1]
        return f"{self.source.rpartition(':')[0]}:{files + line - ours}"


@dataclass(kw_only=True)
class Bundle:
    """All that a live diagnosis rests on."""

    inventory: Inventory = field(default_factory=Inventory)
    observations: list[CommandOutput] = field(default_factory=list)
    symptom: str | None = None
    complaint: Complaint | None = None
    suspects: list[str] = field(default_factory=list)
    """Devices that alerts pointed at."""
    baseline: list[CommandOutput] = field(default_factory=list)
    """The same network when it worked."""
    commits: list[Commit] = field(default_factory=list)
    """Who has changed it since."""
    is_probed: bool = False
    """Whether rootward chose the commands, so that what it did not ask is known not to matter."""
