"""Gives each edit to the commit that made it, and joins the commits of one push into one change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rootward.network.changes import Commit, Edit

_ONE_PUSH = 120.0
"""Seconds between one device and the next."""
_ONE_POLL = 3900.0
"""Oxidized and RANCID visit each device about once an hour."""
_VALUE = re.compile(r"\S*\d\S*")


@dataclass(eq=False)
class Change:
    commits: list[Commit]
    edits: list[Edit] = field(default_factory=list)
    is_content_known: bool = True
    id: str = ""

    @property
    def devices(self) -> list[str]:
        return list(dict.fromkeys([*(each.device for each in self.commits), *(each.device for each in self.edits)]))

    @property
    def _telling(self) -> list[Commit]:
        """The device's own log knows best."""
        return [each for each in self.commits if each.is_exact] or self.commits

    @property
    def time(self) -> float | None:
        return min((each.time for each in self._telling if each.time is not None), default=None)

    @property
    def is_exact(self) -> bool:
        return any(each.is_exact for each in self.commits)

    def only(self, name: str) -> str | None:
        """Its user, source, revision or comment. None if its commits have several."""
        for commits in (self._telling, self.commits):
            if values := {value for each in commits if (value := getattr(each, name))}:
                return str(values.pop()) if len(values) == 1 else None
        return None

    @cached_property
    def shapes(self) -> frozenset[str]:
        """Its lines, less the values that differ from one device to the next."""
        return frozenset(_VALUE.sub("", f"{each.headings[:1]} {each.texts[0]}") for each in self.edits)


def of_one_device(commits: Sequence[Commit], edits: Iterable[Edit], compared_until: float | None) -> list[Change]:
    """`commits` are in order of time. Those up to `compared_until` have made no edits but these."""
    told = [each for each in commits if each.is_content_known]
    changes = {each: Change([each]) for each in told}
    unclaimed = Change([])
    for edit in edits:
        maker = next((each for each in reversed(told) if _typed(each, edit)), None) or _saved_by(told, edit)
        (changes[maker] if maker else unclaimed).edits.append(edit)
    revisions = [each for each in told if each.lines]
    unknown = []
    for commit in (each for each in commits if not each.is_content_known):
        saved = next((each for each in revisions if (each.time or 0) >= (commit.time or 0)), None)
        if compared_until is None or (commit.time or 0) > compared_until:
            unknown += [Change([commit], is_content_known=False)] if commit.records else []
        else:
            (changes[saved] if saved else unclaimed).commits.append(commit)
    # A revision whose lines were all seen typed, or are comments, adds nothing.
    kept = [each for commit, each in changes.items() if each.edits or commit.commands or len(each.commits) > 1]
    is_told = unclaimed.edits or any(each.records for each in unclaimed.commits)
    return [*kept, *([unclaimed] if is_told else []), *unknown]


def _typed(commit: Commit, edit: Edit) -> bool:
    commands = [each.text.split() for each in commit.commands]
    wanted = [edit.added.text.split()] if edit.added else []
    wanted += [[verb, *each.text.split()] for each in edit.removed[:1] for verb in ("no", "delete")]
    is_in_place = not edit.port or any(edit.port[-1] in " ".join(each) for each in commands)
    return is_in_place and any(_is_short_for(each, line, edit) for each in commands for line in wanted)


def _is_short_for(typed: list[str], line: list[str], edit: Edit) -> bool:
    """Junos's command has the whole path, and a removal may leave out the value."""
    line = [each.rstrip(";") for each in line if each != "{"]
    if typed[:1] in (["set"], ["delete"], ["deactivate"]):
        own = line[1:] if line[:1] in (["set"], ["delete"]) else line
        return bool(own) and (typed[-len(own) :] == own or (not edit.added and typed[-1] in own))
    is_whole = len(typed) == len(line) or (typed[:1] == ["no"] and len(typed) > 1)
    return is_whole and all(full.lower().startswith(word.lower()) for word, full in zip(typed, line, strict=False))


def _saved_by(commits: Sequence[Commit], edit: Edit) -> Commit | None:
    under = {f"{(*edit.headings, text)[0]}\n{text}" for text in edit.texts}
    exact = (each for each in reversed(commits) if not each.lines.isdisjoint(under))
    loose = (each for each in reversed(commits) if any(line.partition("\n")[2] in edit.texts for line in each.lines))
    return next(exact, None) or next(loose, None)


def pushes(changes: Iterable[Change]) -> list[Change]:
    """In order of time, and numbered."""
    joined: list[Change] = []
    latest: defaultdict[object, list[tuple[Change, Change]]] = defaultdict(list)
    for change in sorted(changes, key=lambda each: (each.time is None, each.time or 0)):
        keys = [*filter(None, [change.only("user")]), *sorted(change.shapes)[:20]]
        push = next((push for key in keys for push, last in latest[key][-3:] if _goes_on(push, last, change)), None)
        if push is None:
            joined.append(push := Change([], [], change.is_content_known))
        push.commits += change.commits
        push.edits += change.edits
        for key in keys:
            latest[key].append((push, change))
    revisions = [each.only("revision") for each in joined]
    for number, (push, revision) in enumerate(zip(joined, revisions, strict=True), 1):
        push.id = revision if revision and len(revision) > 2 and revisions.count(revision) == 1 else str(number)
    return joined


def _goes_on(push: Change, last: Change, change: Change) -> bool:
    """The same lines on another device within one poll, or the same user's next device at once."""
    if change.devices[0] in push.devices or change.is_content_known != push.is_content_known:
        return False
    if any((ours := last.only(each)) and change.only(each) not in (None, ours) for each in ("user", "source")):
        return False
    gap = None if last.time is None or change.time is None else change.time - last.time
    if change.shapes and 2 * len(last.shapes & change.shapes) > max(len(last.shapes), len(change.shapes)):
        return gap is None or gap <= _ONE_POLL
    return gap is not None and gap <= _ONE_PUSH and change.only("user") is not None and last.only("user") is not None
