"""Takes secrets and this machine's paths out of a trial before it is published."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import re2

from rootward.arena.bench.records import Run, Trial
from rootward.arena.tools.records import Call
from rootward.util.redact import REDACTED, Redactor
from rootward.util.secret_syntax import API_KEY, WIREGUARD_KEY

PATH = "<path>"

_HOME = r"/(?:home|Users)/[\w.@-]+"
_LEAK = re.compile(rf"{API_KEY}|PRIVATE KEY-----|(?<![\w.]){_HOME}")
# An agent may have cut a private key out of its line, and nothing then tells it from a public one.
_WIREGUARD_KEY = re.compile(WIREGUARD_KEY)
_NAMED_SECRET = re.compile(r"(?i)(?:key|token|secret|passw(?:or)?d|credentials?|authorization)$")
_SYSTEM_FOLDERS = {"bin", "dev", "etc", "lib", "opt", "proc", "run", "sbin", "srv", "sys", "tmp", "usr", "var"}
_SYSTEM_PATH = r"/(?:s?bin|dev|etc|proc|sys|usr/s?bin|var/log|(?:var/)?run/frr)/"
_REST = r"""[^\s"'`:,;()<>\[\]\\]*"""
_ANY_PATH = re.compile(rf"(?:(?<![\w.:/>~*-])|(?<=file://)|(?<=\w:)(?!//))(?!{_SYSTEM_PATH})/[\w.@-]+/{_REST}")
_MIN_SECRET_LENGTH = 12
"""Shorter values of such variables are switches and names, as in USE_TOKEN=true."""


def leak_in(text: str) -> bool:
    """Whether it plainly holds a key or a home folder."""
    return _LEAK.search(text) is not None


class Scrubber:
    def __init__(self, run_folder: Path) -> None:
        values = {value for name, value in os.environ.items() if _NAMED_SECRET.search(name)}
        self._redactor = Redactor((value for value in values if len(value) >= _MIN_SECRET_LENGTH), numbered=True)
        roots = "|".join([*map(re.escape, _machine_folders(run_folder)), _HOME])
        self._paths = re.compile(rf"(?<![\w.])(?:{roots})(?![\w.-]){_REST}")
        # Nearly every text has neither, and RE2 passes over those many times faster.
        self._suspect = re2.compile(f"{_WIREGUARD_KEY.pattern}|{roots}".encode(errors="replace"))
        self._keys: dict[str, int] = {}

    def from_lab(self, text: str) -> str:
        """The nodes' own paths stay."""
        if self._suspect.search(text.encode(errors="replace")):
            text = _WIREGUARD_KEY.sub(
                lambda found: f"<key-{self._keys.setdefault(found[0], len(self._keys) + 1)}>", text
            )
            text = self._paths.sub(_last_part, text)
        return self._redactor.field("", text)

    def from_host(self, text: str) -> str:
        """For what the agent's own process wrote, where any path may be the machine's."""
        return _ANY_PATH.sub(_last_part, self.from_lab(text))

    def run(self, run: Run) -> Run:
        return run.model_copy(update=within(run.model_dump(include={"agent", "provenance"}), self.from_host))

    def trial(self, trial: Trial) -> Trial:
        record: dict[str, Any] = trial.model_dump() | {"files": {}}
        record |= within({key: record[key] for key in ("task", "symptom")}, self.from_lab)
        record |= within({key: record[key] for key in ("report", "usage", "side_effects")}, self.from_host)
        return Trial.model_validate(record)

    def call(self, call: Call) -> Call:
        clean = self.from_host if call.phase == "submission" or call.error == "internal" else self.from_lab
        texts = {"tool": clean(call.tool), "arguments": within(call.arguments, clean), "output": clean(call.output)}
        return call.model_copy(update=texts)

    def state(self, text: str) -> str:
        """Cleaned value by value, so that it is still JSON."""
        try:
            return json.dumps(within(json.loads(text), self.from_lab))
        except (ValueError, RecursionError):
            return self.from_lab(text)


def within(value: Any, clean: Callable[[str], str]) -> Any:
    """Cleans every text in a value that came from JSON."""
    if isinstance(value, dict):
        return {
            clean(key): REDACTED if isinstance(item, str) and _NAMED_SECRET.search(key) else within(item, clean)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [within(item, clean) for item in value]
    return clean(value) if isinstance(value, str) else value


def _last_part(found: re.Match[str]) -> str:
    """A file's name helps to read a traceback. A folder's may be a user's."""
    *folders, last = found[0].split("/")
    return f"{PATH}/{last}" if len(folders) > 2 and re.fullmatch(r"[\w-]+\.\w{1,5}", last) else PATH


def _machine_folders(run_folder: Path) -> list[str]:
    """Longest first. Those that every node has too, such as /usr, are left out."""
    places = [run_folder, Path(), Path("~").expanduser(), Path(sys.prefix), Path(sys.base_prefix)]
    places += [Path(tempfile.gettempdir()), Path(__file__).parents[2]]
    folders = set()
    for spelling in (form for place in places for form in (place.absolute(), place.resolve())):
        parts = spelling.parts[1:]
        if depth := next((depth for depth, part in enumerate(parts, 1) if part not in _SYSTEM_FOLDERS), None):
            folders.add("/" + "/".join(parts[:depth]))
    return sorted(folders, key=len, reverse=True)
