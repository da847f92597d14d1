"""What a fault's declaration may say. docs/faults.md is the guide."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Tag, model_validator

from rootward.arena.lab.checks import Check
from rootward.model.validation import by_key

FORMAT = 1
MANUAL = "docs/faults.md"
STARTUP = "startup"
"""As the target of an edit: the commands that start the node."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Lines = Annotated[list[str], BeforeValidator(_as_list)]


class Run(_Strict):
    at: str
    run: str
    undo: str | None = None


class Start(_Strict):
    """A process that stays."""

    at: str
    start: str


class Confine(_Strict):
    """All that the node runs, now and later, gets one processor and a low priority."""

    at: str
    confine: Literal[True]


class Halt(_Strict):
    halt: str


class Edit(_Strict):
    """A change to a file, or to the start-up commands, with which the node is then started."""

    at: str
    edit: str
    after: str | None = None
    """A whole line. The rest applies from there on."""
    add: Lines = []
    remove: Lines = []
    replace: str | None = None
    by: str | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.add, self.remove, self.replace))) != 1 or (self.replace is None) != (self.by is None):
            raise ValueError("an edit has one of: add, remove, or replace with by")
        return self


class Wire(_Strict):
    """What happens to the frames that leave a port, once they are out of the node."""

    at: str
    wire: str
    """The port, or "*" for all."""
    both: bool = False
    match: str = ""
    """An nftables expression that picks the frames to lose, delay or corrupt."""
    cut: bool = False
    lose: float = Field(default=0, ge=0, le=100)
    corrupt: float = Field(default=0, ge=0, le=100)
    silently: bool = False
    in_header: bool = False
    delay: float = Field(default=0, ge=0, le=60_000)
    jitter: float = Field(default=0, ge=0, le=60_000)
    rate: str | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.cut, self.lose, self.rate, self.corrupt or self.delay))) != 1:
            raise ValueError("a wire has one of: cut, lose, rate, or delay and corrupt")
        if self.match and (self.cut or self.rate):
            raise ValueError("a cut and a rate apply to all frames, so they take no match")
        return self


Step = Annotated[
    Annotated[Run, Tag("run")]
    | Annotated[Start, Tag("start")]
    | Annotated[Confine, Tag("confine")]
    | Annotated[Halt, Tag("halt")]
    | Annotated[Edit, Tag("edit")]
    | Annotated[Wire, Tag("wire")],
    by_key("step", ("run", "start", "confine", "halt", "edit", "wire")),
]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class Way(_Strict):
    """One way in which a fault comes about. Its text still holds `$names`."""

    name: str
    where: dict[str, str] = Field(min_length=1, max_length=4)
    """A name for each place that is needed, and its kind."""
    when: str | None = None
    choose: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    make: Annotated[list[dict[str, Any]], BeforeValidator(_as_list), Field(min_length=1)]
    every: tuple[str, str] | None = None
    """Seconds on and seconds off, for a fault that comes and goes by its nature."""
    breaks: dict[str, Any] | None = None
    truth: Lines = []
    needs: Lines = []
    patience: Seconds = 15
    """How long the symptom may take to show."""


class Fault(_Strict):
    id: str = Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")
    about: str
    category: str = "other"
    """NIKA's, by which the benchmark splits its scores."""
    any_of: bool = False
    """Any one resource of its truth is a whole answer."""
    is_decoy: bool = False
    ways: list[Way] = Field(min_length=1)
    file: str | None = None
    line: int | None = None
    """Where a user declared it."""

    @model_validator(mode="after")
    def _has_a_symptom_unless_harmless(self) -> Self:
        for way in self.ways:
            if self.is_decoy and (way.breaks or way.truth):
                raise ValueError("a decoy breaks nothing and has no truth")
            if not self.is_decoy and not (way.breaks and way.truth):
                raise ValueError("a fault needs breaks and truth")
        return self


class Injection(_Strict):
    """A fault with its place and parameters settled."""

    fault: str
    way: str
    seed: int
    steps: list[Step]
    every: tuple[Seconds, Seconds] | None = None
    is_intermittent: bool = False
    """Its symptom comes and goes."""
    breaks: Check | None = None
    truth: list[str] = []
    needs: list[str] = []
    patience: float = 15
    symptom: str | None = None
    """What was seen, once it has been."""

    @property
    def nodes(self) -> set[str]:
        """Those that it changes."""
        return {step.halt if isinstance(step, Halt) else step.at for step in self.steps}


class FaultFile(_Strict):
    format: Literal[1, "1"] = 1
    faults: list[dict[str, Any]] = []
    decoys: list[dict[str, Any]] = []
