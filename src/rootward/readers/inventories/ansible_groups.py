"""Ansible's hosts and groups, from an inventory in INI, YAML or JSON."""

import re
import shlex
from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rootward.model.validation import Location, line_of
from rootward.readers.inventories.builder import MANUAL, MAX_DEVICES, InvalidValue, too_many
from rootward.readers.topologies.values import as_mapping
from rootward.util.documents import MAX_NESTING
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import printable

Variables = dict[Any, Any]
GROUP_KEYS = ("hosts", "children", "vars")
SECTION = re.compile(r"\[([^\s:\]]+)(?::(\w+))?\]\s*(?:[#;].*)?")

_RANGE = re.compile(r"\[(?:(\d{0,9}):(\d{1,9})|([a-zA-Z]):([a-zA-Z]))(?::([1-9]\d{0,8}))?\]")
_WITH_PORT = re.compile(r"(?:\[([\da-fA-F:]*:[\da-fA-F]*:[\da-fA-F:]*)\]|((?:[^:\[]|\[[^\]]*\])+)):(\d{1,5})")
_MAX_PATTERN_LENGTH = 300
_MAX_MENTIONS = 50 * MAX_DEVICES


@dataclass
class Group:
    variables: Variables = field(default_factory=dict)
    parents: set[str] = field(default_factory=set)


@dataclass
class Host:
    place: int | Location
    """Its line in an INI file, or its keys in YAML."""
    variables: Variables = field(default_factory=dict)
    groups: set[str] = field(default_factory=set)


class Groups:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.hosts: dict[str, Host] = {}
        self.groups: dict[str, Group] = defaultdict(Group, all=Group(), ungrouped=Group())
        self._mentions = 0

    def error(self, invalid: InvalidValue, place: int | Location) -> InputError:
        return invalid.at(self.file, place if isinstance(place, int) else line_of(self.text, place))

    def add_hosts(self, pattern: str, group: str, variables: Variables, place: int | Location) -> None:
        if len(pattern) > _MAX_PATTERN_LENGTH:
            raise InvalidValue(
                "host", f"a host's name is longer than {_MAX_PATTERN_LENGTH} characters", f"see {MANUAL}"
            )
        if found := _WITH_PORT.fullmatch(pattern):
            pattern, variables = found[1] or found[2], {"ansible_port": found[3]} | variables
        for name in _expanded(pattern):
            host = self.hosts.setdefault(name, Host(place))
            host.variables |= variables
            host.groups.add(group)
            self._mentions += 1
        if len(self.hosts) > MAX_DEVICES or self._mentions > _MAX_MENTIONS:
            raise too_many()

    def ranks(self) -> dict[str, int]:
        """Each group's place in the order in which variables apply: parents first, then by priority and name."""
        depths: dict[str, int] = {}
        try:
            for name in TopologicalSorter({name: group.parents for name, group in self.groups.items()}).static_order():
                above = (depths[parent] for parent in self.groups[name].parents)
                depths[name] = 0 if name == "all" else 1 + max(above, default=0)
        except CycleError as cycle:
            raise _own_child(cycle.args[1][0], self.file) from None
        order = sorted(depths, key=lambda name: (depths[name], self._priority(name), name))
        return {name: rank for rank, name in enumerate(order)}

    def _priority(self, group: str) -> int:
        given = str(self.groups[group].variables.get("ansible_group_priority"))
        return int(given) if re.fullmatch(r"-?\d{1,9}", given) else 1

    def above(self, host: Host) -> set[str]:
        found, waiting = {"all"}, list(host.groups - {"all", "ungrouped"} or {"ungrouped"})
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.groups[name].parents
        return found


def _own_child(group: str, file: str) -> InputError:
    cause = printable(f'the group "{group}" is among its own children')
    return InputError(cause, file, hint="remove it from one list of children")


def _expanded(pattern: str) -> list[str]:
    """`leaf[01:03]` is leaf01, leaf02 and leaf03."""
    found = _RANGE.search(pattern)
    if not found:
        return [pattern]
    first, last, first_letter, last_letter, step = found.groups("")
    start, end = (int(first or 0), int(last)) if last else (ord(first_letter), ord(last_letter))
    steps, tails = range(start, end + 1, int(step or 1)), _expanded(pattern[found.end() :])
    if not steps:
        raise InvalidValue("host", f"the range {found[0]} is empty", "put the lower end first")
    if len(steps) * len(tails) > MAX_DEVICES:
        raise too_many()
    parts = (str(each).zfill(len(first)) if last else chr(each) for each in steps)
    return [pattern[: found.start()] + part + tail for part in parts for tail in tails]


def groups_in_ini(text: str, file: str) -> Groups:
    groups, group, kind = Groups(text, file), "ungrouped", "hosts"
    declared = {"all", "ungrouped"}
    used: dict[str, int] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line[0] in "#;":
            continue
        try:
            if header := SECTION.fullmatch(line):
                group, kind = header[1], header[2] or "hosts"
                if kind not in GROUP_KEYS:
                    raise InvalidValue(
                        "group", f'unknown section ":{kind}"', "write [name], [name:vars] or [name:children]"
                    )
                used.setdefault(group, number)
                declared |= {group} if kind != "vars" else set()
                groups.groups.setdefault(group, Group())
            elif kind == "vars":
                key, value = _setting(line)
                groups.groups[group].variables[key] = _literal(value)
            elif kind == "children":
                child = re.split(r"[\s#]", line)[0]
                used.setdefault(child, number)
                groups.groups[child].parents.add(group)
            else:
                pattern, *settings = _words(line)
                groups.add_hosts(pattern, group, {key: _literal(v) for key, v in map(_setting, settings)}, number)
        except InvalidValue as invalid:
            raise groups.error(invalid, number) from None
    for name, number in used.items():
        if name not in declared:
            hint = did_you_mean(name, declared) or "add a section that lists its hosts"
            raise groups.error(
                InvalidValue("group", f'the group "{name[:80]}" has no section of its own', hint), number
            )
    return groups


def _words(line: str) -> list[str]:
    try:
        return shlex.split(line, comments=True)
    except ValueError:
        raise InvalidValue(
            "host", "a quote is not closed", "close it, or put the value in the other kind of quotes"
        ) from None


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:  # The text is not repeated: it may be half of a password.
        raise InvalidValue(
            "host", "expected key=value, as in Ansible's INI format", f"quote what holds spaces; see {MANUAL}"
        )
    return key.strip(), value.strip()


def _literal(value: str) -> str:
    """Ansible reads a value as Python if it can, which drops quotes, and a comment after them or after a number."""
    found = re.fullmatch(r"""(?:"([^"]*)"|'([^']*)'|(\d+|True|False))\s*(?:#.*)?""", value)
    return "".join(found.groups("")) if found else value


def groups_in_yaml(document: Variables, text: str, file: str) -> Groups:
    """Also what `ansible-inventory --list` prints, which has lists of names and keeps hosts' variables apart."""
    groups = Groups(text, file)
    for name, content in document.items():
        if name != "_meta":
            _add_group(groups, str(name), content, [str(name)])
    for name, variables in as_mapping(as_mapping(document.get("_meta")).get("hostvars")).items():
        if name in groups.hosts:
            groups.hosts[name].variables |= as_mapping(variables)
    return groups


def _add_group(groups: Groups, name: str, content: Any, location: list[str]) -> None:
    group = groups.groups[name]
    if len(location) > MAX_NESTING:  # Only a YAML alias of the group itself leads this deep.
        raise _own_child(name, groups.file)
    if not isinstance(content, dict | None):
        hint = f"rootward's own format starts with format: 1; see {MANUAL}"
        raise groups.error(InvalidValue("group", f'"{name[:80]}" is not an Ansible group', hint), location)
    for key, value in as_mapping(content).items():
        place = [*location, str(key)]
        if key not in GROUP_KEYS:
            hint = did_you_mean(str(key), GROUP_KEYS) or f"a group has hosts, children and vars; see {MANUAL}"
            raise groups.error(InvalidValue("group", f'unknown key "{key}" in the Ansible group "{name}"', hint), place)
        if key == "vars":
            group.variables |= as_mapping(value)
            continue
        for entry, inner in _entries(value):
            if key == "children":
                groups.groups[entry].parents.add(name)
                _add_group(groups, entry, inner, [*place, entry])
                continue
            try:
                if not isinstance(inner, dict | None):
                    raise InvalidValue(
                        "host", f'the variables of "{entry[:80]}" are not a mapping', "write ansible_host: ..."
                    )
                groups.add_hosts(entry, name, inner or {}, [*place, entry])
            except InvalidValue as invalid:
                raise groups.error(invalid, [*place, entry]) from None


def _entries(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(str(name), content) for name, content in value.items()]
    names = value if isinstance(value, list) else [value]
    return [(str(name), None) for name in names if name is not None]
