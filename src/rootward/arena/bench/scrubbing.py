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

from rootward.arena.bench.records import Call, Run, Trial
from rootward.live.secrets import Scrubber
from rootward.model.observation import Observation

HIDDEN, PATH = "<redacted>", "<path>"

_API_KEY = (
    r"\b(?:(?:sk-|gsk_|xai-|hf_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[\w-]{16,}"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"
)
_HOME = r"/(?:home|Users)/[\w.@-]+"
_API_KEYS = re.compile(_API_KEY)
_LEAK = re.compile(rf"{_API_KEY}|PRIVATE KEY-----|(?<![\w.]){_HOME}")
# Nothing in `wg show all dump` says which key is the private one.
_NUMBERED = re.compile(r"""[A-Za-z0-9+/]{43}=|(?:(?<=password md5 )|(?<=password clear ))[^\s"'\\]+""")
_NAMED_SECRET = re.compile(r"(?i)(?:key|token|secret|passw(?:or)?d|credentials?|authorization)$")
_ASSIGNED = re.compile(r"""(?i)((?:_key|authorization)["']? ?[=:] ?["']?(?:(?:basic|bearer) )?)[^\s"',;&]{8,}""")
_SUSPECT_WORDS = (
    "pass|secret|key|snmp|communit|token|bearer|auth|priv |://[^ /]*@| -u[ =]|--user|[a-z0-9+/]{43}=|" + _API_KEY
)
_SYSTEM_FOLDERS = {"bin", "dev", "etc", "lib", "opt", "proc", "run", "sbin", "srv", "sys", "tmp", "usr", "var"}
_SYSTEM_PATH = r"/(?:s?bin|dev|etc|proc|sys|usr/s?bin|var/log|(?:var/)?run/frr)/"
_REST = r"""[^\s"'`:,;()<>\[\]\\]*"""
_ANY_PATH = re.compile(rf"(?:(?<![\w.:/>~*-])|(?<=file://)|(?<=\w:)(?!//))(?!{_SYSTEM_PATH})/[\w.@-]+/{_REST}")
_ESCAPED_BREAK, _BREAK = "\\n", "\x1e\n"
_SHORTEST_SECRET = 12
_SHORT, _MOST_REMEMBERED = 200, 50_000


def leak_in(text: str) -> bool:
    """Whether it plainly holds a key or a home folder."""
    return _LEAK.search(text) is not None


class Cleaner:
    def __init__(self, run_folder: Path) -> None:
        values = {value for name, value in os.environ.items() if _NAMED_SECRET.search(name)}
        self._secrets = sorted((value for value in values if len(value) >= _SHORTEST_SECRET), key=len, reverse=True)
        roots = "|".join([*map(re.escape, _machine_folders(run_folder)), _HOME])
        self._paths = re.compile(rf"(?<![\w.])(?:{roots})(?![\w.-]){_REST}")
        # Nearly every line is plain, and RE2 passes over those many times faster.
        self._suspect = re2.compile(f"(?i:{_SUSPECT_WORDS})|{roots}".encode(errors="replace"))
        self._plain: set[str] = set()
        self._keys: dict[str, int] = {}
        self._scrubber = Scrubber()

    def from_lab(self, text: str) -> str:
        """The nodes' own paths stay."""
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        if not self._is_suspect(text):
            return text
        text = text.replace(_ESCAPED_BREAK, _BREAK)  # A configuration inside JSON has lines too.
        if "PRIVATE KEY-----" in text:
            text = self._scrubbed(text)
        else:
            text = "\n".join(self._scrubbed(line) if self._is_suspect(line) else line for line in text.split("\n"))
        return text.replace(_BREAK, _ESCAPED_BREAK)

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

    def _is_suspect(self, text: str) -> bool:
        if text in self._plain:
            return False
        is_suspect = self._suspect.search(text.encode(errors="replace")) is not None
        if not is_suspect and len(text) < _SHORT and len(self._plain) < _MOST_REMEMBERED:
            self._plain.add(text)
        return is_suspect

    def _scrubbed(self, text: str) -> str:
        text = _NUMBERED.sub(lambda found: f"<key-{self._keys.setdefault(found[0], len(self._keys) + 1)}>", text)
        text = _ASSIGNED.sub(rf"\1{HIDDEN}", _API_KEYS.sub(HIDDEN, text))
        return self._paths.sub(_last_part, self._scrubber(Observation(device="", command="", output=text)).output)


def within(value: Any, clean: Callable[[str], str]) -> Any:
    """Cleans every text in a value that came from JSON."""
    if isinstance(value, dict):
        return {
            clean(key): HIDDEN if isinstance(item, str) and _NAMED_SECRET.search(key) else within(item, clean)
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
