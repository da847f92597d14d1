"""Something that the network had before its edits, and has no longer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rootward.detect.changes.models import Model
from rootward.model.resource import Resource
from rootward.network.addresses import Prefix
from rootward.network.complaint import Complaint
from rootward.network.config.flat import Path

Kind = Literal["port", "adjacency", "vlan", "route", "flow", "redundancy", "setting"]
"""Each may follow from those before it. A `setting` is one whose effect no comparison works out."""


@dataclass(eq=False)
class Loss:
    kind: Kind
    type: str
    reason: str | None
    """With `type`, its sentence in the packs."""
    resource: Resource
    shows_in: Callable[[Model], bool]
    params: Mapping[str, str] = field(default_factory=dict)
    is_sure: bool = True
    """False if it turns on something that is not in the files."""
    prefix: Prefix | None = None
    flow: Complaint | None = None
    vlan: int | None = None


@dataclass
class Comparison:
    before: Model
    now: Model
    devices: list[str]
    """Those that were edited."""
    is_meant: Callable[[Loss], bool]

    @cached_property
    def changed(self) -> dict[str, list[Path]]:
        """Each one's settings that differ."""
        pairs = {name: (self.before.settings(name), self.now.settings(name)) for name in self.devices}
        return {
            name: [each for each in old | new if old.get(each) != new.get(each)] for name, (old, new) in pairs.items()
        }

    def differs(self, name: str, *paths: Path) -> Callable[[Model], bool]:
        old = self.before.settings(name)
        return lambda model: any(model.settings(name).get(each) != old.get(each) for each in paths)
