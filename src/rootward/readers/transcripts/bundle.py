"""A saved investigation, as JSON Lines: a heading, then one line for each command."""

import json
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rootward.model.validation import refuse_newer
from rootward.network.bundle import Bundle, CommandOutput
from rootward.readers.formats import Document, DocumentFormat
from rootward.readers.reading import Reading
from rootward.util import output
from rootward.util.errors import InputError

FORMAT = 1
_LATEST = 1e10
_PLAIN = asdict(CommandOutput(device="", command="", output=""))
_STORED_AS = {"run_id": "take"}
_HEADING = ("symptom", "complaint", "suspects", "inventory", "commits")
_SAVE_AGAIN = "save it again with: rootward investigate --save"


def write_bundle(recording: Bundle, path: Path) -> None:
    output.write_file(path, output.BUNDLE, as_bundle(recording))


def as_bundle(recording: Bundle) -> bytes:
    """How to log in is left out. It is for its owner's eyes, as it maps the network."""
    inventory = replace(
        recording.inventory,
        members={name: replace(each, access=None) for name, each in recording.inventory.members.items()},
    )
    heading = {
        "rootward": "bundle",
        "format": FORMAT,
        "symptom": recording.symptom,
        "suspects": recording.suspects,
        "inventory": asdict(inventory),
    } | ({"complaint": asdict(recording.complaint)} if recording.complaint else {})
    if recording.commits:
        heading["commits"] = [asdict(each) | {"lines": sorted(each.lines)} for each in recording.commits]
    lines = [
        heading,
        *map(_line, recording.observations),
        *(_line(each) | {"earlier": True} for each in recording.baseline),
    ]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def _line(observation: CommandOutput) -> dict[str, Any]:
    fields = asdict(observation)
    return {
        _STORED_AS.get(name, name): value
        for name, value in fields.items()
        if value != _PLAIN[name] or name in ("device", "command", "output")
    }


def _is_bundle(value: Any) -> bool:
    return isinstance(value, dict) and (
        value.get("rootward") == "bundle" or {"device", "command", "output"} <= set(value)
    )


def _read(document: Document, reading: Reading) -> int:
    value, recording = dict(document.value), reading.recording
    try:
        if "rootward" not in value:
            kept = recording.baseline if value.pop("earlier", False) else recording.observations
            value |= {name: value.pop(stored) for name, stored in _STORED_AS.items() if stored in value}
            observation = _adapter(CommandOutput).validate_python(value)
            is_dated = 0 <= (observation.time or 0) < _LATEST
            kept.append(observation if is_dated else replace(observation, time=None))
            return 1
        refuse_newer("bundle", value.get("format"), FORMAT, document.file, "format: 0")
        if recording.is_probed:
            raise InputError(
                "this is a second bundle", document.file, document.line, "give one at a time, or use --each"
            )
        heading = _adapter(Bundle).validate_python({name: value[name] for name in _HEADING if name in value})
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"the bundle is damaged: {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        raise InputError(cause, document.file, document.line, _SAVE_AGAIN) from None
    if any(name != member.name for name, member in heading.inventory.members.items()):
        raise InputError("the bundle is damaged: a device has two names", document.file, document.line, _SAVE_AGAIN)
    # Before that key, every sweep took it that each host should reach every other.
    heading.inventory.any_to_any |= "any_to_any" not in value.get("inventory", ())
    recording.complaint, recording.commits = heading.complaint, heading.commits
    recording.inventory, recording.symptom, recording.suspects, recording.is_probed = (
        heading.inventory,
        heading.symptom,
        heading.suspects,
        True,
    )
    return 1


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Built only for a bundle, since that takes 10 ms."""
    return TypeAdapter(kind)


BUNDLE = DocumentFormat("bundle", _is_bundle, _read)
