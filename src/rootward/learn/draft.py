"""A pack as it is being learned, and its YAML form."""

import os
import stat
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from rootward.knowledge.radio_schema import History
from rootward.knowledge.schema import PACK_FORMAT, Pack
from rootward.learn.kinds import RecordKind
from rootward.util.output import PACK, check_replaceable, is_stream, replace_file, write_file, writing

Entry = dict[str, Any]

_COMMENTS = {
    "types": "A fault can be a root; a warning only if it explains a fault. Change a role or a title as you see fit.",
    "signatures": "How each kind of message is recognised.",
    "relations": "What follows from what, and where.",
    "normal": "Up to this many events on one device are everyday background, and are ignored.",
    "cases": "The case bank. A diagnosis cites the most similar of these.",
}
_HISTORY = "The site's radio sessions. Correct a case's cause or chain as you see fit; the numbers belong together."


@dataclass
class Draft:
    description: str
    types: list[Entry] = field(default_factory=list)
    signatures: list[Entry] = field(default_factory=list)
    relations: list[Entry] = field(default_factory=list)
    normal: list[Entry] = field(default_factory=list)
    cases: list[Entry] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """What the input calls each type."""
    standing: dict[str, str] = field(default_factory=dict)
    """Whether each type was found to be a cause, a symptom or background."""
    warnings: list[str] = field(default_factory=list)
    history: History | None = None

    def add_kind(self, kind: RecordKind, standing: str, support: str, **traits: object) -> None:
        """With no traits, the kind is routine and gets no type."""
        self.names[kind.id], self.standing[kind.id] = kind.name, standing
        if traits:
            title = f"alarm {kind.name}" if kind.name.isdigit() else kind.name
            self.types.append({"id": kind.id, "title": title, **traits, "support": f"{standing}: {support}"})
        if kind.template:
            meaning = {"means": kind.id} if traits else {"routine": True}
            self.signatures.append(kind.template.signature() | meaning | {"support": support})

    def pack(self) -> Pack:
        return Pack.model_validate(self._head() | {section: getattr(self, section) for section in _COMMENTS})

    def _head(self) -> Entry:
        return {"format": PACK_FORMAT, "description": self.description}

    def text(self) -> str:
        parts = [_as_yaml(self._head())]
        for section, comment in _COMMENTS.items():
            if entries := getattr(self, section):
                parts.append(f"# {comment}\n{_as_yaml({section: entries})}")
        if self.history:
            history = self.history.model_dump(exclude_defaults=True)
            lists = {key: list(history.pop(key)) for key in ("features", "bank")}
            parts.append(f"# {_HISTORY}\n{_as_yaml({'history': history | lists})}")
        return "\n".join(parts)

    def write(self, path: Path) -> Path:
        write_pack(self.text(), path, self.warnings)
        return path


def pack_file(path: Path) -> Path:
    with writing(PACK.name, path):
        return path / "learnt.yaml" if path.is_dir() and not path.is_symlink() else path


def write_pack(text: str, path: Path, warnings: list[str]) -> None:
    """A different pack that is already there is kept beside it, since someone may have edited it."""
    content = text.encode(errors="replace")
    with writing(PACK.name, path), ExitStack() as stack:
        if path.is_file() and not is_stream(path):
            check_replaceable(path, PACK)
            if (before := path.read_bytes()) not in (content, b""):
                kept = next(name for n in count(1) if not os.path.lexists(name := Path(f"{path}.{n}.bak")))
                replace_file(kept, before, is_private=not path.stat().st_mode & stat.S_IROTH)
                stack.callback(_remove_needless_copy, kept, path)
                warnings.append(f"the pack that was at {path} is kept as {kept}")
        write_file(path, PACK, content)


def _remove_needless_copy(kept: Path, path: Path) -> None:
    if kept.read_bytes() == path.read_bytes():  # The new pack could not be written.
        kept.unlink()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True  # An edit to one entry must not change another.


def _as_yaml(value: Entry) -> str:
    _Dumper.add_representer(
        tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
    )
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
