"""Reads gNMI notifications in JSON: gnmic's `json` and `event` formats, protojson, and pygnmi's."""

import base64
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rootward.knowledge.metrics import folded
from rootward.model.times import epoch_seconds
from rootward.readers.coverage import Rewritten, as_line
from rootward.readers.formats import Document
from rootward.readers.json_documents import read_json
from rootward.readers.reading import Reading
from rootward.readers.series.samples import Written
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.sources import Text
from rootward.util.redact import Redactor, redact

Keys = tuple[tuple[str, str], ...]
"""Each is named as gnmic names it: the list, and then the key."""
Leaf = tuple[str, Keys, Any]

_STEP = re.compile(r"([^/\[]++)((?:\[[^=\]]*+=(?:[^\]\\]|\\.)*+\])*+)")
_KEY = re.compile(r"\[([^=\]]*+)=((?:[^\]\\]|\\.)*+)\]")
_TYPED = re.compile(r"(?:string|u?int|bool|float|double|decimal|ascii|json(?:_?ietf)?|leaflist|bytes)_?val", re.I)
_FRAMING = {"sync-response", "syncResponse", "sync_response", "deletes", "delete", "timestamp"}
_BROKEN = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


def read(text: Text, reading: Reading) -> int:
    file = SeriesFile(text.name, reading)
    notifications = _Notifications(file)
    for found in read_json(text):
        if not isinstance(found, Document):
            reading.warnings.add(found[0], "broken JSON")
            reading.coverage.left.append(Rewritten(found[0].line or 1, redact(found[1])))
            continue
        for message in _messages(found.value):
            try:
                notifications.read(message, found.line)
            except _BROKEN:
                reading.coverage.left.append(as_line(found.line, Redactor().value(message)))
    return file.close()


def _messages(value: Any) -> Iterator[Any]:
    """A SubscribeResponse holds one notification, and a GetResponse several."""
    if isinstance(value, list):
        for each in value:
            yield from _messages(each)
    elif isinstance(value, dict) and isinstance(value.get("update"), dict):
        yield value["update"]
    elif isinstance(value, dict) and "notification" in value:
        yield from _messages(value["notification"])
    else:
        yield value


class _Notifications:
    def __init__(self, file: SeriesFile) -> None:
        self._file = file
        self._known: dict[tuple[str, str, Keys], Written | None] = {}

    def read(self, message: dict[str, Any], line: int) -> None:
        """Raises one of `_BROKEN` if it is no notification."""
        if not {"values", "updates", "update"} & message.keys() and _FRAMING & message.keys():
            return
        time, tags = epoch_seconds(float(message["timestamp"])), message.get("tags", {})
        prefix = message.get("prefix") or ""
        target = prefix.get("target") if isinstance(prefix, dict) else message.get("target")
        source = str(message.get("source") or tags.get("source") or target or self._file.device_in_its_name)
        for path, keys, value in list(self._leaves(message, prefix, tags)):
            if (identity := (source, path, keys)) not in self._known:
                self._known[identity] = self._file.series(path, dict(keys) | {"source": source}, line)
            if series := self._known[identity]:
                self._file.add(series, time, value, line)

    def _leaves(self, message: dict[str, Any], prefix: Any, tags: dict[str, Any]) -> Iterator[Leaf]:
        if "values" in message:
            keys = tuple((name, str(tag)) for name, tag in tags.items())
            for path, value in message["values"].items():
                yield from self._within(path, keys, value)
            return
        start, outer = _path(prefix)
        for update in message["updates"] if "updates" in message else message["update"]:
            path, keys = _path(update.get("Path") or update.get("path") or "")
            for value in update["values"].values() if "values" in update else [_untyped(update["val"])]:
                yield from self._within(start + path, outer + keys, value)

    def _within(self, path: str, keys: Keys, value: Any) -> Iterator[Leaf]:
        """A value may be a whole container, in JSON_IETF."""
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from self._within(f"{path}/{_bare(name)}", keys, inner)
        elif isinstance(value, list):
            for entry in (each for each in value if isinstance(each, dict)):
                own = self._keys_in(path.rpartition("/")[2], entry)
                rest = {name: inner for name, inner in entry.items() if name not in own}
                yield from self._within(path, keys + tuple(own.values()), rest)
        elif value is not None:
            yield path, keys, value

    def _keys_in(self, listed: str, entry: dict[str, Any]) -> dict[str, tuple[str, str]]:
        """OpenConfig puts nothing but the keys beside `state`. In other models they are told by their names."""
        is_openconfig = any(isinstance(entry.get(name), dict) for name in ("state", "config"))
        leaves = {name: f"{listed}_{_bare(name)}" for name, each in entry.items() if not isinstance(each, dict | list)}
        return {
            name: (label, str(entry[name]))
            for name, label in leaves.items()
            if is_openconfig or name in ("name", "index", "id") or folded(label) in self._file.samples.knowledge.labels
        }


def _path(path: Any) -> tuple[str, Keys]:
    if isinstance(path, str):
        return _written_path(path)
    return _joined([(step["name"], list(step.get("key", {}).items())) for step in path.get("elem", ())])


@lru_cache(maxsize=1 << 16)
def _written_path(path: str) -> tuple[str, Keys]:
    return _joined([(name, _KEY.findall(keys)) for name, keys in _STEP.findall(path)])


def _joined(steps: list[tuple[str, list[tuple[str, Any]]]]) -> tuple[str, Keys]:
    keys = tuple((f"{_bare(name)}_{key}", str(value)) for name, own in steps for key, value in own)
    return "".join(f"/{_bare(name)}" for name, _ in steps if _bare(name)), keys


def _bare(name: str) -> str:
    """Without its module."""
    return name.rpartition(":")[2]


def _untyped(value: Any) -> Any:
    """protojson names a value's type, and writes JSON in base64."""
    if not (isinstance(value, dict) and len(value) == 1 and _TYPED.fullmatch(kind := next(iter(value)))):
        return value
    inner = value[kind]
    if kind.startswith("json"):
        return json.loads(base64.b64decode(inner)) if isinstance(inner, str) else inner
    if kind.startswith("decimal"):
        return float(f"{inner.get('digits', 0)}e-{inner.get('precision', 0)}")
    return None if kind.startswith(("leaflist", "bytes")) else inner
