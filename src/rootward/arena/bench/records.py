"""What a run stores.

run.json                         a Run
trials/CASE-REPEAT/trial.json    a Trial. The folder appears whole, or not at all.
                   calls.jsonl   a Call a line, in the order in which they began
                   state.json    {"before": {node: text}, "after": {node: text}}
                   agent.log     what the agent printed
errors.jsonl                     a HarnessError a line. None is ever scored.
"""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from rootward.arena.bench.suite import Answer, Case, Frozen, Split, Suite
from rootward.arena.tools.records import Call, SideEffect, Usage
from rootward.util.documents import unreadable
from rootward.util.errors import InputError
from rootward.util.output import adding_to, append_to_file, replace_file

FORMAT = 1
RUN, TRIALS, TRIAL, ERRORS = "run.json", "trials", "trial.json", "errors.jsonl"
CALLS, STATE, LOG = "calls.jsonl", "state.json", "agent.log"
MAX_BYTES = 256 << 20

Outcome = Literal["submitted", "no_answer", "timed_out", "crashed"]
Model = TypeVar("Model", bound=BaseModel)


class Trial(Frozen):
    format: Literal[1] = 1
    run: str
    case: str
    repeat: int
    task: str
    """The prompt."""
    nodes: list[str]
    started: float
    setup_seconds: float
    seconds: float
    """The agent's."""
    outcome: Outcome
    report: str = ""
    submission: Answer | None = None
    usage: Usage = Usage()
    side_effects: list[SideEffect] = []
    symptom: str | None = None
    """What the harness saw fail, after the agent had gone."""
    files: dict[str, str] = {}
    """The SHA-256 of each of the folder's other files."""

    @property
    def id(self) -> str:
        return Slot(self.case, self.repeat).id


class Slot(NamedTuple):
    case: str
    repeat: int
    """From 1."""

    @property
    def id(self) -> str:
        return f"{self.case}-{self.repeat}"


class Run(Frozen):
    format: Literal[1] = 1
    id: str
    created: str
    """ISO 8601, in UTC."""
    agent: str
    """A built-in one's name, an import path, or a command without its folders."""
    suite: Suite
    """All of it, whatever was chosen."""
    split: Split | None
    """None for both."""
    cases: list[str]
    """The ids of those that were chosen."""
    repeats: int
    seconds: int
    """An agent's time for one trial."""
    provenance: dict[str, str] = {}
    """Versions of rootward, Python, the kernel and FRR; processors and jobs."""

    def slots(self) -> list[Slot]:
        return [Slot(case, repeat) for repeat in range(1, self.repeats + 1) for case in self.cases]

    def cases_by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.suite.cases}


class HarnessError(Frozen):
    trial: str
    time: float
    cause: str


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_bytes(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is over {MAX_BYTES >> 20} MiB", str(file), hint="no run writes such a file")
        return file.read_bytes()
    except OSError as error:
        raise unreadable(error, str(file)) from None


def parsed(kind: type[Model], data: bytes, file: Path, line: int | None = None) -> Model:
    try:
        return kind.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as invalid:
        errors = invalid.errors()
    for error in errors:
        if error["loc"] == ("format",) and isinstance(error["input"], int) and error["input"] > FORMAT:
            cause = f"run format {error['input']} is newer than this rootward, which reads format {FORMAT}"
            raise InputError(cause, str(file), line, "upgrade rootward")
    cause = ": ".join(filter(None, [".".join(map(str, errors[0]["loc"])), errors[0]["msg"]]))
    raise InputError(f"it is damaged: {cause}", str(file), line, "restore it; a trial that is deleted is run again")


def runs_in(folder: Path) -> list[Path]:
    """As `bench run` lays them out for several agents."""
    return sorted(file.parent for file in folder.glob(f"*/{RUN}"))


class RunFolder:
    def __init__(self, path: Path, run: Run) -> None:
        self.path = path
        self.run = run

    @classmethod
    def open(cls, path: Path) -> "RunFolder":
        if not (path / RUN).is_file():
            inner = list(map(str, runs_in(path)))
            hint = f"it holds runs: {', '.join(inner)}" if inner else "make one: rootward bench run --out DIR"
            raise InputError("this is not the folder of a run", str(path), hint=hint)
        return cls(path, parsed(Run, read_bytes(path / RUN), path / RUN))

    def save(self) -> None:
        (self.path / TRIALS).mkdir(parents=True, exist_ok=True)
        replace_file(self.path / RUN, self.run.model_dump_json().encode() + b"\n")

    def folder_of(self, trial_id: str) -> Path:
        return self.path / TRIALS / trial_id

    def has(self, slot: Slot) -> bool:
        return (self.folder_of(slot.id) / TRIAL).is_file()

    def trials(self) -> Iterator[Trial]:
        """Those that are finished."""
        files = (self.folder_of(slot.id) / TRIAL for slot in self.run.slots() if self.has(slot))
        return (parsed(Trial, read_bytes(file), file) for file in files)

    def calls(self, trial: Trial) -> list[Call]:
        file = self.folder_of(trial.id) / CALLS
        lines = enumerate(read_bytes(file).split(b"\n"), 1)
        return [parsed(Call, line, file, number) for number, line in lines if line.strip()]

    def add(self, trial: Trial, files: dict[str, bytes]) -> None:
        trial = trial.model_copy(update={"files": {name: sha256(data) for name, data in files.items()}})
        folder = self.folder_of(trial.id)
        shutil.rmtree(folder, ignore_errors=True)  # What is left of one whose record was deleted.
        with adding_to(folder, "trial") as draft:
            for name, data in (files | {TRIAL: trial.model_dump_json(indent=1).encode() + b"\n"}).items():
                (draft / name).write_bytes(data)

    def note(self, error: HarnessError) -> None:
        append_to_file(self.path / ERRORS, "run", error.model_dump_json().encode() + b"\n")
