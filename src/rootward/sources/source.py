"""What every source is: some settings, and a function for each kind of data that it can fetch."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator

from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import load_knowledge
from rootward.model.names import NameIndex
from rootward.model.times import zone_named
from rootward.network.topology import Topology
from rootward.readers.options import ReadOptions
from rootward.readers.sources import Source
from rootward.readers.topologies.values import as_list
from rootward.util.errors import InputError
from rootward.util.redact import Redactor, may_hold_secret
from rootward.util.text import counted

Kind = Literal["topology", "alerts", "silences", "logs", "series", "configurations"]


@dataclass(frozen=True)
class Query:
    since: float
    until: float
    options: ReadOptions
    knowledge: Knowledge = field(default_factory=load_knowledge)
    topology: Topology = field(default_factory=Topology)
    devices: Sequence[str] = ()
    """Those that are involved, and their neighbours. If the site is over a source's cap, it fetches only these."""
    is_narrow: bool = False
    """Whether only `devices` are wanted, however small the site."""
    onset: float | None = None
    """When the first fault was seen."""

    def device_named(self, spelling: str) -> str:
        """As `devices` would have it."""
        return self.topology.find(spelling) or self._names.find(spelling) or spelling

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex(self.devices)

    @property
    def past(self) -> float:
        """Where series start, since each is judged against its own past."""
        return self.since - max(2 * (self.until - self.since), 1800)


@dataclass
class Result:
    """What one source gave of one kind. It keeps what came before a failure."""

    source: str
    kind: Kind
    secrets: Sequence[str] = field(default=(), repr=False)
    files: list[Source] = field(default_factory=list)
    """Fetched, and without secrets."""
    local_files: dict[str, Source] = field(default_factory=dict)
    """The user's own, by the name that a saved copy gets."""
    count: int = 0
    gaps: list[InputError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_failed: bool = False

    def all_files(self) -> list[Source]:
        return [*self.files, *self.local_files.values()]

    def add_file(self, name: str, text: str) -> None:
        content = text.encode(errors="replace")
        self.files.append(Source(f"{self.kind}/{self.source}/{name}", partial(io.BytesIO, content)))

    def add_json(self, name: str, values: Iterable[Any]) -> None:
        """One to a line, so that a report can cite it."""
        redactor, lines = Redactor(self.secrets), []
        for value in values:
            line = json.dumps(value, separators=(",", ":"))
            has_secret = may_hold_secret(line) or any(json.dumps(each)[1:-1] in line for each in self.secrets)
            lines.append(json.dumps(redactor.value(value), separators=(",", ":")) if has_secret else line)
        if lines:
            self.add_file(f"{name}.jsonl", "\n".join([*lines, ""]))

    def add_table(self, name: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        if rows:
            table = io.StringIO()
            csv.writer(table, lineterminator="\n").writerows([header, *rows])
            self.add_file(f"{name}.csv", Redactor(self.secrets).text(table.getvalue()))

    def add_topology(self, devices: Sequence[Sequence[object]], links: Sequence[Sequence[object]]) -> None:
        self.add_table("devices", ("device", "address", "platform", "role"), devices)
        self.add_table("links", ("a_device", "a_interface", "b_device", "b_interface"), links)
        self.count = len(devices)

    def add_gap(self, cause: str, hint: str | None = None) -> None:
        """`cause` goes on from the source's name, and may quote its server."""
        self.gaps.append(InputError(Redactor(self.secrets).text(f"{self.source} {cause}").rstrip("."), hint=hint))

    def stop_at_cap(self, cap: int, nouns: str, where: str = "") -> None:
        self.add_gap(f"was read only up to its cap of {cap:,} {nouns}{where}", "shorten the window, or raise its cap")

    def narrow_to(self, query: Query) -> None:
        if not query.is_narrow:
            near = f"the {counted(len(query.devices), 'device')} at and next to the alerts"
            self.add_gap(f"has more {self.kind} than its cap, so only those of {near} were read", "raise its cap")


Fetcher = Callable[[Query, Result], None]
"""It raises InputError where the source fails."""


def _beside_the_site_file(path: Path, info: ValidationInfo) -> Path:
    if "\0" in str(path):
        raise ValueError("this is not a path")
    return Path(info.context or "", path.expanduser() if path.parts[:1] == ("~",) else path)


def _zone(name: str) -> str:
    try:
        zone_named(name)
    except InputError as error:
        raise ValueError(error.as_warning()) from None
    return name


Zone = Annotated[str, AfterValidator(_zone)]
LocalPath = Annotated[Path, AfterValidator(_beside_the_site_file)]
LocalPaths = Annotated[list[LocalPath], BeforeValidator(as_list)]


class Section(BaseModel):
    """A part of the site file."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )


class SiteSource(Section):
    use: Annotated[list[Kind], BeforeValidator(as_list)] | None = None
    """None for all that it has."""

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        raise NotImplementedError

    def secrets(self) -> list[str]:
        return []

    def kinds(self) -> list[Kind]:
        return [kind for kind in self.fetchers() if self.use is None or kind in self.use]

    @model_validator(mode="after")
    def _has_what_is_used(self) -> Self:
        if lacking := [kind for kind in self.use or () if kind not in self.fetchers()]:
            raise ValueError(f"it has no {lacking[0]} to use, only {', '.join(self.fetchers())}")
        return self
