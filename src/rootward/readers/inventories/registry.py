"""Tells an inventory's format from its content, and reads it."""

import re
from pathlib import Path
from typing import Any

from rootward.network.inventory import Inventory
from rootward.readers.inventories.ansible import read_ansible
from rootward.readers.inventories.ansible_groups import GROUP_KEYS, SECTION, groups_in_ini, groups_in_yaml
from rootward.readers.inventories.ansible_variables import VAULT, load_secretive_yaml, without_tags
from rootward.readers.inventories.builder import MANUAL, MAX_BYTES
from rootward.readers.inventories.containerlab import read_containerlab
from rootward.readers.inventories.native import read_native
from rootward.readers.topologies.containerlab import is_lab, is_lab_text, parse_lab, without_variables
from rootward.readers.topologies.values import as_mapping
from rootward.util.documents import read_text, unpasted
from rootward.util.errors import InputError

_YAML_START = re.compile(r"""[{%]|-(?:--|\s)|["']?[\w.-]+["']?\s*:(?:\s|$)""")
_TABLE_HEADING = re.compile(r'"?[\w ]+"?(?:[,;]"?[\w ]+"?)+')
_REWRITE = (
    f'write "devices:", and under it a line such as "r1: {{host: 192.0.2.1, platform: ios}}" for each; see {MANUAL}'
)
_USUAL_FILES = [name + suffix for name in ("hosts", "inventory") for suffix in ("", ".ini", ".yml", ".yaml")]


def _only_file(folder: Path) -> str:
    files = [folder / name for name in _USUAL_FILES if (folder / name).is_file()]
    if len(files) != 1:
        raise InputError("this is a folder", str(folder), hint="give the inventory's file, such as its hosts.yml")
    return str(files[0])


def read_inventory(path: str) -> Inventory:
    if Path(path).is_dir():
        path = _only_file(Path(path))
    text = read_text(Path(path), MAX_BYTES)
    plain = unpasted(text)
    lines = [line for line in map(str.strip, plain.splitlines()) if line and line[0] not in "#;"]
    if text.startswith(("#!", VAULT)):
        hint = "save what `ansible-inventory --list` prints, and give that file"
        raise InputError("a script or a vault cannot be read as an inventory", path, 1, hint)
    if not lines:
        raise InputError("this inventory is empty", path, hint=f"list its devices; see {MANUAL}")
    if _TABLE_HEADING.fullmatch(lines[0]):
        raise InputError("a table cannot be read as an inventory", path, 1, _REWRITE)
    if SECTION.fullmatch(lines[0]) or not _YAML_START.match(lines[0]):
        return read_ansible(groups_in_ini(plain, path))
    if is_lab_text(plain):
        document, text = parse_lab(text, path), without_variables(text)
    else:
        text = without_tags(text)
        document = load_secretive_yaml(text, path)
    if is_lab(document):
        return read_containerlab(document, text, path)
    if not isinstance(document, dict):
        hint = f"give rootward's YAML, an Ansible inventory or a Containerlab topology; see {MANUAL}"
        raise InputError("this is not an inventory", path, 1, hint)
    if "plugin" in document:
        hint = "save what `ansible-inventory --list` prints, and give that file"
        raise InputError("this sets up an Ansible plugin, and lists no hosts", path, 1, hint)
    if not _is_own(document) and any("hostname" in as_mapping(each) for each in document.values()):
        raise InputError("Nornir's hosts cannot be read as an inventory", path, 1, _REWRITE)
    return (
        read_native(document, text, path) if _is_own(document) else read_ansible(groups_in_yaml(document, text, path))
    )


def _is_own(document: dict[Any, Any]) -> bool:
    """An Ansible group may be called "devices" too."""
    sections = {str(key).lower(): value for key, value in document.items()}
    return "format" in sections or bool(as_mapping(sections.get("devices")).keys() - set(GROUP_KEYS))
