"""Says where in a YAML file a value is wrong, in the user's words."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import yaml
from pydantic import BaseModel, Discriminator

from rootward.util.documents import YamlLoader, unpasted
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import printable

Location = Sequence[str | int]


def by_key(noun: str, kinds: Sequence[str]) -> Discriminator:
    """For a union whose members are each named after the one key that only they have."""

    def kind_of(value: Any) -> str | None:
        if isinstance(value, BaseModel):
            return type(value).__name__.lower()
        return next((kind for kind in kinds if kind in value), None) if isinstance(value, dict) else None

    message = f"a {noun} has one of: {', '.join(kinds)}"
    return Discriminator(kind_of, custom_error_type="kind", custom_error_message=message)


def refuse_newer(noun: str, version: Any, known: int, file: str, text: str) -> None:
    """`version` is what the file gives as its `format`."""
    if isinstance(version, int) and version > known:
        cause = f"{noun} format {version} is newer than this rootward, which reads format {known}"
        raise InputError(cause, file, line_of(text, ["format"]), "upgrade rootward")


def refuse_twins(noun: str, section: str, text: str, file: str) -> None:
    """YAML would keep the last of two entries of one name, and say nothing."""
    seen = set()
    for name, _ in next((entries.value for key, entries in _composed(text).value if key.value == section), []):
        if name.value in seen:
            cause = printable(f'the {noun} "{name.value}" is listed twice')
            raise InputError(cause, file, name.start_mark.line + 1, "rename one, or merge them")
        seen.add(name.value)


def explained(error: Any, keys: Collection[str], manual: str) -> tuple[str, str]:
    """The cause and a hint for one of pydantic's errors. `keys` are those allowed at its place, if known."""
    key = next((part for part in reversed(error["loc"]) if isinstance(part, str)), None)
    hint = f"{manual} describes every key"
    if error["type"] == "extra_forbidden":
        return f'unknown key "{key}"', did_you_mean(str(key), keys) or (
            f"the keys are {', '.join(keys)}" if keys else hint
        )
    if error["type"] == "missing":
        return f'"{key}" is missing or incomplete', hint
    message = error["msg"].removeprefix("Value error, ").replace("tuple", "list")
    return f"{key}: {message}" if key else message, hint


@cache
def _composed(text: str) -> Any:
    try:
        return yaml.compose(text, YamlLoader)
    except yaml.YAMLError:
        return yaml.compose(unpasted(text), YamlLoader)


def line_of(text: str, location: Location) -> int:
    """The line of the deepest part of the location that the file has."""
    node = _composed(text)
    line: int = node.start_mark.line
    for step in location:
        if isinstance(node, yaml.MappingNode):
            entry = next((entry for entry in node.value if entry[0].value == step), None)
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            entry = (node.value[step], node.value[step])
        else:
            entry = None
        if entry is None:
            break
        line, node = entry[0].start_mark.line, entry[1]
    return line + 1
