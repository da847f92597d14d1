"""How one diagnosis is to be made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rootward.model.diagnosis import Diagnosis
from rootward.network.complaint import Complaint
from rootward.network.intent import Intent

if TYPE_CHECKING:
    from rootward.readers.changes.history import History
    from rootward.readers.sources import Inputs

DEADLINE = 90.0


@dataclass(frozen=True)
class Settings:
    deadline: float = DEADLINE
    """Seconds that the search may take."""
    progress: Callable[[str], None] = lambda doing: None
    partial: Callable[[Diagnosis], None] = lambda graph: None
    """Gets the graphs that there are before a model's swarms have voted."""
    complaint: Complaint | None = None
    baseline: "Inputs | History" = ()
    """The paths of the same network when it worked, or what was taken from a site's repository."""
    intent: Intent | None = None
