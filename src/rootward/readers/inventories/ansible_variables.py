"""Ansible's variables: the files beside an inventory, and as much of Jinja as can be resolved without running it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rootward.readers.inventories.builder import MAX_BYTES, PASSWORD_VARIABLE, InventoryBuilder
from rootward.util.documents import load_yaml, read_text, unreadable
from rootward.util.errors import InputError

VAULT = "$ANSIBLE_VAULT"

_SUFFIXES = ("", ".yml", ".yaml", ".json")
_TAG = re.compile(r"(?<=[:-] ) *!(?:vault|unsafe)(?=\s)")
_EXPRESSION = re.compile(r"\{\{([^{}]*)\}\}")
_FROM_ENVIRONMENT = re.compile(r"""lookup\(\s*['"](?:ansible\.builtin\.)?env['"]\s*,\s*['"](\w+)['"]\s*\)""")
_WITH_DEFAULT = re.compile(r"""(.+?)\s*\|\s*d(?:efault)?\(\s*(?:'([^']*)'|"([^"]*)"|(\d+))\s*(,\s*[Tt]rue\s*)?\)""")
_MAX_LOOKUPS = 50
_MAX_VALUE_LENGTH = 4096


class Unresolved(Exception):
    """Says why, and never holds the value."""


def without_tags(text: str) -> str:
    """A safe YAML loader refuses Ansible's tags. A vault still shows by how its text starts."""
    return _TAG.sub("", text)


def load_secretive_yaml(text: str, file: str) -> Any:
    try:
        return load_yaml(text, file)
    except InputError as error:
        # An unquoted password that starts with "!" is taken for a tag, which the parser's message repeats.
        raise InputError(re.sub(r"(?<=the tag) .*", "", error.cause), file, error.line, error.hint) from None


class VariableFolder:
    """group_vars or host_vars."""

    def __init__(self, folder: Path, builder: InventoryBuilder) -> None:
        self._builder = builder
        self._read: dict[str, dict[Any, Any]] = {}
        try:
            # Names are looked up in the listing, so that none can lead out of the folder.
            self._paths = {path.name: path for path in folder.iterdir()} if folder.is_dir() else {}
        except OSError as error:
            raise unreadable(error, str(folder)) from None

    def of(self, name: str) -> dict[Any, Any]:
        if name not in self._read:
            self._read[name] = {key: value for file in self._files(name) for key, value in self._load(file).items()}
        return self._read[name]

    def _files(self, name: str) -> list[Path]:
        path = next((self._paths[name + suffix] for suffix in _SUFFIXES if name + suffix in self._paths), None)
        if path is None or not path.is_dir():
            return [path] if path else []
        inside = (file for file in path.rglob("[!.]*") if file.suffix in _SUFFIXES and not file.name.endswith("~"))
        return sorted(filter(Path.is_file, inside))

    def _load(self, file: Path) -> dict[Any, Any]:
        text = read_text(file, MAX_BYTES)
        if text.lstrip().startswith(VAULT):
            shown = os.path.relpath(file, Path(self._builder.file).parent)
            self._builder.remark(shown, "a vault, which is not read", f"put the password in {PASSWORD_VARIABLE}")
            return {}
        variables = load_secretive_yaml(without_tags(text), str(file))
        if not isinstance(variables, dict | None):
            raise InputError("this is not a mapping of variables", str(file), 1, "write ansible_user: name")
        return variables or {}


def resolved(variables: Mapping[Any, Any], name: str) -> str:
    """Fills in other variables, `lookup('env', ...)` and a plain `default(...)`."""
    lookups = 0

    def value_of(key: str) -> str:
        nonlocal lookups
        lookups += 1
        value = variables.get(key)
        if isinstance(value, dict):  # As `ansible-inventory --list` prints them.
            value = VAULT if "__ansible_vault" in value else value.get("__ansible_unsafe")
        if lookups > _MAX_LOOKUPS:
            raise Unresolved("refers to itself, or to too many variables")
        if not isinstance(value, str | int) or len(str(value)) > _MAX_VALUE_LENGTH:
            raise Unresolved("is not plain text" if key == name else "needs a variable that is not set, or in a vault")
        text = str(value)
        if text.lstrip().startswith(VAULT):
            raise Unresolved("is in a vault")
        if re.search(r"\{[{%#]", _EXPRESSION.sub("", text)):
            raise Unresolved("needs Jinja")
        return _EXPRESSION.sub(lambda found: evaluated(found[1].strip()), text)

    def evaluated(expression: str) -> str:
        if given := _WITH_DEFAULT.fullmatch(expression):
            # An environment variable that is not set is empty, which only `default(..., true)` replaces.
            source = _FROM_ENVIRONMENT.fullmatch(given[1])
            is_undefined = given[1].isidentifier() and given[1] not in variables
            is_empty = not os.environ.get(source[1]) if source else variables.get(given[1]) == ""
            return (
                given[2] or given[3] or given[4] or ""
                if is_undefined or (is_empty and given[5])
                else evaluated(given[1])
            )
        if expression.isidentifier():
            return value_of(expression)
        if not (found := _FROM_ENVIRONMENT.fullmatch(expression)):
            raise Unresolved("needs Jinja")
        if not os.environ.get(found[1]):
            raise Unresolved(f"needs the environment variable {found[1]}")
        return os.environ[found[1]]

    return value_of(name)
