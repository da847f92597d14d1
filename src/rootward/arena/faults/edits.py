"""Makes a fault's edits in a plan, each where an operator would have made it."""

import re
from collections.abc import Iterable

from rootward.arena.faults.schema import STARTUP, Edit, Injection
from rootward.arena.lab.namespaces import no_such_node
from rootward.arena.lab.network import Network
from rootward.util.errors import InputError


def edited(network: Network, injections: Iterable[Injection]) -> Network:
    """A copy; the plan itself if there is nothing to edit."""
    edits = [step for injection in injections for step in injection.steps if isinstance(step, Edit)]
    if edits:
        network = network.model_copy(update={"nodes": dict(network.nodes)})
    for edit in edits:
        if edit.at not in network.nodes:
            raise no_such_node(edit.at, network.nodes)
        node = network.nodes[edit.at]
        node = network.nodes[edit.at] = node.model_copy(update={"files": dict(node.files)})
        if edit.edit == STARTUP:
            node.startup = [apply(edit, "\n".join(node.startup) + "\n")]
        elif edit.edit in node.files:
            node.files[edit.edit] = apply(edit, node.files[edit.edit])
        else:
            raise InputError(f"{edit.at} has no file {edit.edit}", hint=f"it has {', '.join([*node.files, STARTUP])}")
    return network


def apply(edit: Edit, text: str) -> str:
    start = _line(edit, edit.after, text, 0).end() if edit.after else 0
    if edit.add:
        if not edit.after:
            start = len(text)
        # As deep as the line that follows, which is a sibling of the new ones even when `after` is a heading.
        around = (text[start:], text[:start].rstrip("\n").rpartition("\n")[2])
        indent = max(len(line) - len(line.lstrip(" ")) for line in around) if edit.after else 0
        return text[:start] + "".join(f"{' ' * indent}{line}\n" for line in edit.add) + text[start:]
    for line in edit.remove:
        found = _line(edit, line, text, start)
        text = text[: found.start()] + text[found.end() :]
    if edit.replace:
        # Not within a longer word or address: eth1 is not eth10.
        before = r"(?<![\w.])" if edit.replace[0].isalnum() else ""
        behind = r"(?!\w|\.\d)" if edit.replace[-1].isalnum() else ""
        found = _found(edit, edit.replace, re.compile(before + re.escape(edit.replace) + behind).search(text, start))
        text = text[: found.start()] + (edit.by or "") + text[found.end() :]
    return text


def _line(edit: Edit, line: str, text: str, start: int) -> re.Match[str]:
    return _found(edit, line, re.compile(rf"^ *{re.escape(line)} *(?:\n|\Z)", re.MULTILINE).search(text, start))


def _found(edit: Edit, wanted: str, match: re.Match[str] | None) -> re.Match[str]:
    if match is None:
        raise InputError(f'{edit.edit} of {edit.at} does not hold "{wanted}"', hint="see it with: rootward lab export")
    return match
