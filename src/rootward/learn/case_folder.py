"""Reads a case folder: `cases/<id>`, and `truth.jsonl` with a line for each."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from rootward.knowledge.entries import OneOrMore
from rootward.util.documents import read_text
from rootward.util.errors import InputError, did_you_mean

TRUTH = "truth.jsonl"
_MAX_TRUTH = 64 << 20
_NO_DATA = ("#", "//", "```")
_EXAMPLE = 'each line is like {"case": "7", "faulty": true, "devices": ["leaf1"]}'


class Truth(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    case: str
    faulty: bool
    devices: OneOrMore[str] | None = None
    cause: Any = None
    chain: Any = None
    group: Any = None
    """The last three are for radio sessions, which check them. Other cases may use the keys as they like."""


class LabelledCase(NamedTuple):
    truth: Truth
    path: Path
    line: int


def is_case_folder(path: Path) -> bool:
    return (path / TRUTH).is_file() or (path / "cases").is_dir()


def read_case_folder(folder: Path) -> tuple[list[LabelledCase], list[InputError]]:
    """The cases, and what was wrong with those that are left out."""
    file = folder / TRUTH
    if not file.exists():
        raise InputError(
            f"this folder has no {TRUTH}",
            str(folder),
            hint=f"give the folder that holds cases/ and {TRUTH}; {_EXAMPLE}",
        )
    entries = sorted((folder / "cases").iterdir()) if (folder / "cases").is_dir() else []
    paths = {name: path for path in entries for name in (path.name.partition(".")[0], path.stem)}
    paths |= {path.name: path for path in entries}
    cases, problems = [], []
    for number, line in enumerate(_lines(read_text(file, _MAX_TRUTH)), 1):
        if line.strip() and not line.lstrip().startswith(_NO_DATA):
            truth = _truth(line, str(file), number)
            if truth.case in paths:
                cases.append(LabelledCase(truth, paths[truth.case], number))
            else:
                cause = f'cases/ has nothing named "{truth.case}"'
                problems.append(InputError(cause, str(file), number, did_you_mean(truth.case, paths)))
    if not cases:
        raise problems[0] if problems else InputError("this file lists no case", str(file), hint=_EXAMPLE)
    return cases, problems


def _lines(text: str) -> list[str]:
    """In one array, a case's number stands for its line."""
    if text.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            return list(map(json.dumps, json.loads(text)))
    return re.split(r"\r\n?|\n", text)


def _truth(line: str, file: str, number: int) -> Truth:
    try:
        return Truth.model_validate(json.loads(line))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise InputError(": ".join([*map(str, error["loc"][:1]), error["msg"]]), file, number, _EXAMPLE) from None
    except (ValueError, RecursionError):
        raise InputError("this line is not JSON", file, number, _EXAMPLE) from None
