"""What the planner needs of a transport."""

from typing import NamedTuple, Protocol

from rootward.network.bundle import Outcome
from rootward.network.inventory import InventoryHost
from rootward.platforms.probes.probe import Probe


class Reply(NamedTuple):
    text: str
    """Standard output and standard error. If there is no answer, the reason."""
    outcome: Outcome = "answered"


class Transport(Protocol):
    def run(self, member: InventoryHost, probe: Probe) -> Reply:
        """Called from several threads, for one device too. It keeps to the probe's timeout, and never raises."""

    def close(self) -> None: ...
