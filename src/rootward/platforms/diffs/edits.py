"""The edits between two looks at one device."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rootward.network.bundle import CONFIGURE, CommandOutput
from rootward.network.changes import Command, Edit, Meaning, Splice, Subject
from rootward.network.citation import Citation
from rootward.network.config.device import ConfigText, DeviceConfig
from rootward.network.config.flat import flat
from rootward.network.device import Device
from rootward.platforms.configs import engine, registry
from rootward.platforms.configs.editing import EDITED
from rootward.platforms.diffs.alignment import Difference, differences
from rootward.platforms.diffs.lines import is_inert, is_volatile, scope_of, steady
from rootward.platforms.diffs.meaning import Statements, key_of
from rootward.platforms.diffs.patches import Patch
from rootward.platforms.diffs.stanzas import Line, as_set_lines, is_set_form, stanzas
from rootward.platforms.linux import wireguard
from rootward.platforms.linux.filters import parse_iptables, parse_nftables
from rootward.platforms.output import Output

LINUX_TEXTS: dict[Subject, re.Pattern[str]] = {
    "filters": re.compile(r"(?:sudo )?(?:nft list ruleset|iptables-save(?: -c)?)$"),
    "tunnels": re.compile(r"(?:sudo )?wg show$"),
    "services": re.compile(r"(?:sudo )?grep -RsHE "),
}
_RULE = re.compile(r"route-map \S+ \S+ \d+|.*?\b(?:term|rule|edit) \S+|.*? to-zone \S+ policy \S+")
_WORST_FIRST: tuple[Meaning, ...] = ("unknown", "modelled", "unused", "inert")
_MOST_TRIED = 40
"""Edits whose meaning is tried by undoing them. Each costs a reading of the configuration."""
_ONLY_MOVES = re.compile(r"(?:edit|top|up|commit|conf\w*|do|wr\w*)\b(?! \")(?! \d+$)(?! (?:system|router|firewall))")


class _Side(NamedTuple):
    observation: int
    lines: Sequence[str]
    top: Line


def config_edits(device: str, before: DeviceConfig, after: DeviceConfig, compares_secrets: bool) -> list[Edit]:
    key = partial(steady, compares_secrets=compares_secrets)
    if not after.platform or _statements(before, key) == _statements(after, key):
        return []
    old, new = (
        Statements(after.platform, before.texts) if before.texts else None,
        Statements(after.platform, after.texts),
    )
    edits = [each for text in after.texts for each in _of_text(device, text, old, new, key)]
    if len(after.texts) == 1 and before.is_whole and after.is_whole:
        # If they do not lead back to the old settings, then some order mattered, as that of NAT rules does.
        if flat(config_without(after, edits) or after) != flat(before):
            edits = list(_of_text(device, after.texts[0], old, new, key, is_strict=True))
    vague = [each for each in edits if each.meaning == "unknown" and each.added][:_MOST_TRIED]
    # Such as `no ip address`, `deactivate` or `apply-groups`, which act on other statements.
    acting = {each for each in vague if _acts_on_others(each, new)}
    # A line that the model only recognizes, such as `feature ospf`, may well be needed on the device.
    removals = [each for each in edits if each.meaning == "modelled" and not each.added][:_MOST_TRIED]
    settings = flat(after) if removals else None
    idle = {each for each in removals if flat(config_without(after, [each]) or after) == settings}
    meanings: dict[Edit, Meaning] = {**dict.fromkeys(acting, "modelled"), **dict.fromkeys(idle, "unknown")}
    return [replace(each, meaning=meanings[each]) if each in meanings else each for each in edits]


def _statements(config: DeviceConfig, key: Callable[[str], str]) -> list[str]:
    return [key(each.text) for each in config.lines if not is_volatile(each.text)]


def _of_text(
    device: str,
    text: ConfigText,
    old: Statements | None,
    new: Statements,
    key: Callable[[str], str],
    is_strict: bool = False,
) -> Iterator[Edit]:
    """Unless `is_strict`, a line that has only moved, or is spelt otherwise, is no edit."""
    now, earlier = _Side(text.observation, text.lines, new.tops[text.observation]), _counterpart(text, old, new)
    if earlier is None:
        return
    is_whole = text is new.config.texts[0] and new.config.is_whole
    for found in differences(earlier.top, now.top, key):
        gone, come = found.old, found.new
        is_reordered = found.has_moved and come and new.is_ordered(come)
        # An excerpt shows a lost line only within a stanza that it shows whole.
        is_shown = come or is_whole or (found.parent.parent and "|" not in text.command)
        is_new = come and not (old and _was_there(old, new, text, come))
        is_lost = old and not all(new.has(old, earlier.observation, each) for each in _lost(found))
        if not (is_strict or is_reordered or (is_shown and (is_new or is_lost))):
            continue
        meanings = [old.meaning(earlier.observation, each, new) for each in _lost(found) if old]
        meanings += [new.meaning(now.observation, come, old)] if come else []
        path = new.path_of(now.observation, come) if come else (*found.parent.path, gone.text if gone else "")
        yield _edit(device, "configuration", found, earlier, now, path, min(meanings, key=_WORST_FIRST.index))


def _was_there(old: Statements, new: Statements, text: ConfigText, line: Line) -> bool:
    if text.command == CONFIGURE and _ONLY_MOVES.match(line.text):
        return True
    return old.has(new, text.observation, line)


def _counterpart(text: ConfigText, old: Statements | None, new: Statements) -> _Side | None:
    """What to compare a text with. Lines that were typed, and a new device's, are all new."""
    if not old or text.command == CONFIGURE:
        return _Side(0, (), stanzas(()))
    whole = old.config.texts[0] if old.config.is_whole else None
    if not (earlier := whole or next((each for each in old.config.texts if each.command == text.command), None)):
        return None
    top = old.tops[earlier.observation]
    if not new.is_junos or is_set_form(top) or not is_set_form(new.tops[text.observation]):
        return _Side(earlier.observation, earlier.lines, top)
    listed = Line("", 0, -1)
    listed.children = [Line(each, number, 0, listed, last=number) for number, each in as_set_lines(top)]
    return _Side(earlier.observation, (), listed)


def _lost(found: Difference) -> list[Line]:
    """The lines under a heading that was replaced are differences of their own."""
    if not found.old:
        return []
    return [found.old] if found.new and not found.has_moved else [found.old, *found.old.walk()]


def _edit(
    device: str, subject: Subject, found: Difference, old: _Side, new: _Side, path: tuple[str, ...], meaning: Meaning
) -> Edit:
    gone, come, lost = found.old, found.new, _lost(found)
    is_one_line = bool(gone and come and not found.has_moved)
    dropped = range(come.number, (come.number if is_one_line else come.last) + 1) if come else range(0)
    restored: list[str] = []
    if gone:
        sibling = come or next(iter(found.parent.children), None)
        margin = " " * (sibling.indent if sibling else found.parent.indent + 1)
        own = old.lines[gone.number - 1 : gone.number if is_one_line else gone.last] or [gone.text]
        restored = [margin + each[min(gone.indent, len(each) - len(each.lstrip())) :] for each in own]
    port, neighbor = scope_of(path)
    depth = len(gone.path) if gone else 0
    return Edit(
        device=device,
        subject=subject,
        headings=path[:-1],
        added=Citation(new.observation, come.text, come.number) if come else None,
        removed=tuple(
            Citation(old.observation, " " * (len(each.path) - depth) + each.text, each.number) for each in lost
        ),
        meaning=meaning,
        is_heading=bool(come and come.children and not gone),
        port=port,
        neighbor=neighbor,
        splice=Splice(new.observation, dropped, found.at, tuple(restored), found.parent.number, not is_one_line),
    )


def _acts_on_others(edit: Edit, new: Statements) -> bool:
    assert edit.added and new.config.platform
    if any(each.source == edit.added for each in new.config.unmodelled) or edit.is_heading:
        return False
    if any(each.source == edit.added and not each.scope and each.tokens for each in new.entries):
        return False
    config, entries, _ = engine.read(new.config.platform, _texts_without(new.config.texts, [edit]))
    is_understood = len(config.unmodelled) == len(new.config.unmodelled)
    return is_understood and set(map(key_of, entries)) != new.keys


def output_edits(subject: Subject, before: tuple[int, CommandOutput], after: tuple[int, CommandOutput]) -> list[Edit]:
    """Of the settings that a Linux device shows, each output with its position."""
    old, new = (_Side(at, lines := each.output.splitlines(), stanzas(lines)) for at, each in (before, after))
    edits = []
    for found in differences(old.top, new.top, partial(steady, compares_secrets=False)):
        line = found.new or found.old
        assert line
        path = (*found.parent.path, line.text)
        is_a_rule = subject == "filters" and (len(path) == 3 or " -A " in f" {line.text}")
        # An orchestrator rewrites its own rules all the time.
        if (is_a_rule or not found.has_moved) and "kube" not in " ".join(path[:2]).lower():
            edits.append(_edit(after[1].device, subject, found, old, new, path, "unknown"))
    return edits


def typed_edits(
    device: str, commands: Sequence[Command], config: DeviceConfig | None, likely: str | None
) -> list[Edit]:
    """For commands whose configuration is not known as it was before them. `config` is as it is now."""
    text = ConfigText(EDITED, CONFIGURE, tuple(each.text for each in commands))
    platform = (config and config.platform) or registry.recognize(list(text.lines), CONFIGURE, likely) or "ios"
    new = Statements(platform, [*(config.texts if config else ()), text])
    edits = []
    for line in new.tops[EDITED].walk():
        is_heading = line.children or (not new.is_junos and any(each.scope for each in new.entries_of(EDITED, line)))
        if not (is_heading and line.number < len(commands)) and not _ONLY_MOVES.match(line.text):
            path, meaning = new.path_of(EDITED, line), new.meaning(EDITED, line, None)
            edits.append(_without_splice(device, path, "+", meaning, commands[line.number - 1].place))
    return edits


def patch_edits(device: str, patch: Patch, output: CommandOutput) -> list[Edit]:
    """For a diff of a configuration that was not given."""
    edits = []
    for row, path in patch.changed():
        meaning: Meaning = "inert" if is_inert(path, patch.form == "junos") else "unknown"
        edits.append(_without_splice(device, path, row.sign, meaning, output.place_of(row.number)))
    return edits


def _without_splice(device: str, path: tuple[str, ...], sign: str, meaning: Meaning, place: str) -> Edit:
    line, (port, neighbor) = Citation(EDITED, path[-1]), scope_of(path)
    return Edit(
        device=device,
        headings=path[:-1],
        added=line if sign == "+" else None,
        removed=() if sign == "+" else (line,),
        meaning=meaning,
        port=port,
        neighbor=neighbor,
        place=place,
    )


def _lines_without(lines: Sequence[str], splices: Sequence[Splice]) -> tuple[str, ...]:
    dropped: set[int] = set()
    restored: dict[int, list[str]] = {}
    whole = {at for each in splices if each.is_of_a_stanza for at in each.dropped}
    for splice in (each for each in splices if each.under not in whole):
        dropped.update(splice.dropped)
        restored.setdefault(splice.at, []).extend(splice.restored)
    numbered = enumerate((*lines, ""), 1)
    return tuple(each for at, line in numbered for each in (*restored.get(at, ()), *(() if at in dropped else (line,))))


def with_their_rules(chosen: Sequence[Edit], edits: Sequence[Edit]) -> list[Edit]:
    """And the other edits of the same term or entry. Half of one is another rule: with no action, a term accepts."""

    def rule_of(edit: Edit) -> str | None:
        found = _RULE.match(" ".join([*edit.headings, *edit.texts[:1]]))
        return found[0].rstrip(";") if found else None

    rules = {(each.device, rule) for each in chosen if (rule := rule_of(each))}
    return [each for each in edits if each in chosen or (each.device, rule_of(each)) in rules]


def config_without(config: DeviceConfig, edits: Sequence[Edit]) -> DeviceConfig | None:
    """None if none of the edits is of the configuration. They must be in the order in which they were found."""
    if not (config.platform and any(each.subject == "configuration" for each in edits)):
        return None
    return engine.read(config.platform, _texts_without(config.texts, edits)).config


def with_outputs_undone(device: Device, observations: Sequence[CommandOutput], edits: Sequence[Edit]) -> None:
    """Gives a Linux device the filters and tunnels that it would have without the edits."""
    subjects = {each.splice.observation: each.subject for each in edits if each.splice}
    for at, subject in subjects.items():
        splices = [each.splice for each in edits if each.splice and each.splice.observation == at]
        text = "\n".join(_lines_without(observations[at].output.splitlines(), splices))
        output, fresh = Output(at, replace(observations[at], output=text)), Device(device.name, device.member)
        if subject == "filters":
            (parse_nftables if "nft" in output.command else parse_iptables)(output, fresh)
            device.acls = fresh.acls
        elif subject == "tunnels":
            wireguard.parse(output, fresh)
            device.tunnels = fresh.tunnels


def _texts_without(texts: Sequence[ConfigText], edits: Sequence[Edit]) -> list[ConfigText]:
    splices = [each.splice for each in edits if each.splice]
    return [
        text._replace(lines=_lines_without(text.lines, own))
        if (own := [each for each in splices if each.observation == text.observation])
        else text
        for text in texts
    ]
