"""The `metrics` section of a pack. docs/series.md describes it for authors."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rootward.knowledge.entries import Entry, Name, OneOrMore
from rootward.model.series import Form, Quantity

_EVERY: tuple[Quantity, ...] = get_args(Quantity)
OF_A_PORT = frozenset(_EVERY[: _EVERY.index("bgp_state")])
OF_A_SESSION = frozenset(_EVERY[_EVERY.index("bgp_state") : _EVERY.index("reachable")])
OF_A_PROBE = frozenset(name for name in _EVERY if name.startswith("probe_"))
_STATES = frozenset(name for name in _EVERY if name.endswith(("_status", "_state")))


class Metric(Entry):
    """What some names mean. Of two entries that give the same series in the same form, the earlier is read."""

    names: Annotated[OneOrMore[Name], Field(min_length=1)]
    means: Literal[Quantity, "label", "device_name", "routine"]
    whole: bool = False
    """The names are so short that they count only as a whole name, and not as the end of one."""
    prometheus: bool = True
    """Whether to ask Prometheus for them."""
    when: dict[Name, OneOrMore[Annotated[str, Field(max_length=2000)]]] = {}
    """Each label, or one of `a|b`, must hold one of its patterns."""

    form: Form = "level"
    scale: float = 1
    scale_if_whole: float = 1
    offset: float = 0
    milliwatts: bool = False
    scale_in: OneOrMore[Name] = ()
    prefix_in: OneOrMore[Name] = ()
    decimals_in: OneOrMore[Name] = ()
    up: OneOrMore[str] = ()
    down: OneOrMore[str] = ()
    unknown: OneOrMore[str] = ()
    words: dict[Name, float] = {}
    text_in: OneOrMore[Name] = ()

    device: OneOrMore[Name] = ()
    port: OneOrMore[Name] = ()
    if_index: OneOrMore[Name] = ()
    peer: OneOrMore[Name] = ()
    part: OneOrMore[Name] = ()
    part_name: Name | None = None

    label: Name | None = None
    joined_by: OneOrMore[Name] = ()
    gives: OneOrMore[Name] = ()

    example: str
    expect: dict[Literal["value", "device", "port", "peer", "part"], str | None] = {}

    @property
    def is_measured(self) -> bool:
        """Whether it means a quantity."""
        return self.means not in ("label", "device_name", "routine")

    @property
    def takes_words(self) -> bool:
        return bool(self.up or self.words) or self.means == "lag_member" or not self.is_measured

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.means in _STATES and not (self.up and self.down):
            raise ValueError("a state needs the values that mean up, and those that mean down")
        if (self.means == "label") != bool(self.joined_by):
            raise ValueError("means: label and joined_by go together")
        if self.form == "counter32" and self.scale != 1:
            raise ValueError("a counter32 is kept as it is read, and takes no scale")
        return self
