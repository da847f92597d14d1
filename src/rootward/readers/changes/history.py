"""Picks from a collector's repository the configurations before an incident, and those at the time of it."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path, PurePath
from typing import NamedTuple

from rootward.model.times import as_datetime
from rootward.network.changes import Commit
from rootward.platforms.diffs.stanzas import is_statement
from rootward.readers.changes import router_db
from rootward.readers.changes.git import Repository, Revision
from rootward.readers.sources import Source, is_hidden
from rootward.util.documents import encoding_of
from rootward.util.errors import InputError
from rootward.util.redact import Redactor, redact

LOOK_BACK = 72 * 3600.0
"""A change may wait over a weekend for a reload or a failover."""
_POLLED_WITHIN = 24 * 3600.0
_MOST_REVISIONS = 50
"""Of one file, the latest. Older ones in the window are compared all the same, and have no author."""
_COLLECTOR = re.compile(r"(?i)oxidized|rancid")
_OXIDIZED = re.compile(r"update \S+(?: from (?P<source>\S+))?(?: with message '(?P<comment>.*)')?$|updates?$")


class History(NamedTuple):
    before: list[Source]
    after: list[Source]
    """Only the files that differ."""
    commits: list[Commit]
    """Each has its file's name for its device."""


class _Version(NamedTuple):
    revision: Revision
    blob: str


def history_of(repository: Repository, incident: float | None, redactor: Redactor, is_proposal: bool) -> History:
    """With no time, the incident is now. A proposal is compared with the last revision."""
    if not (revisions := repository.revisions()):
        raise InputError("this repository has no revision", repository.name, hint="give the collector's own")
    moment = revisions[-1].time if incident is None else incident
    last = _last_by(revisions, moment)
    if last is None:
        times = (f"{as_datetime(each):%Y-%m-%d %H:%M} UTC" for each in (moment, revisions[0].time))
        cause = "this repository has no revision before the incident, which began at {}: its first is of {}"
        hint = "check the logs' --year and --timezone; a shallow clone needs git fetch --unshallow"
        raise InputError(cause.format(*times), repository.name, hint=hint)
    first = last if is_proposal else _start(revisions, last, moment)
    end = last if is_proposal else _last_by(revisions, moment + _POLLED_WITHIN) or 0
    files = repository.files(revisions[first])
    versions: defaultdict[str, list[_Version]] = defaultdict(list)
    for revision, path, blob in repository.changes(revisions[first : end + 1]):
        # A collector polls, so the first revision after the incident may have a change that was made before it.
        if not versions[path] or versions[path][-1].revision.time <= moment:
            versions[path].append(_Version(revision, blob))
    for path, own in versions.items():
        # A file that is new in the window, as all are in a new repository, is compared with its first revision.
        own[:] = [*([_Version(revisions[first], files[path])] if path in files else []), *own][-_MOST_REVISIONS:]
    start = {path: _Version(revisions[first], blob) for path, blob in files.items()}
    start |= {path: own[0] for path, own in versions.items() if path not in files and own[0].revision.time <= moment}
    start = {path: each for path, each in start.items() if not any(map(is_hidden, PurePath(path).parts))}
    changed = {path: own for path, own in versions.items() if path in start and PurePath(path).name != router_db.NAME}
    blobs = [each.blob for own in (start.values(), *changed.values()) for each in own]
    contents = repository.contents(blobs)

    def source(path: str, version: _Version) -> Source:
        return Source(
            f"{repository.name}@{version.revision.id[:8]}/{path}", partial(io.BytesIO, contents[version.blob])
        )

    history = History([source(*each) for each in start.items()], [], [])
    for path, own in changed.items():
        edited = _edited_lines([contents[each.blob] for each in own], path)
        if own[-1].revision.time > moment and edited and any(edited[-1] & each for each in edited[:-1]):
            del own[-1], edited[-1]  # It takes back a change from before the incident, and so is the repair.
        history.after.append(source(path, own[-1]))
        for version, lines in zip(own[1:], edited, strict=True):
            if lines:
                history.commits.append(_commit(path, version.revision, frozenset(map(redactor.text, lines))))
    if (beside := Path(repository.name).resolve().parent / router_db.NAME).is_file():
        history.before.append(Source(str(beside), lambda: beside.open("rb")))
    return history


def _last_by(revisions: Sequence[Revision], time: float) -> int | None:
    return next((at for at in reversed(range(len(revisions))) if revisions[at].time <= time), None)


def _start(revisions: Sequence[Revision], last: int, moment: float) -> int:
    """In a quiet network, the last change counts however old it is."""
    return min(_last_by(revisions, moment - LOOK_BACK) or 0, max(last - 1, 0))


def _edited_lines(contents: list[bytes], name: str) -> list[set[str]]:
    """From each text to the next. A line counts under its top heading, as `shutdown` may be in many stanzas."""

    def lines(content: bytes) -> set[tuple[str, str]]:
        found, heading = set(), ""
        for line in content.decode(encoding_of(content, name), "replace").splitlines():
            heading = heading if line[:1].isspace() else line
            found.add((heading, line))
        return found

    differing = (old ^ new for old, new in pairwise(map(lines, contents)))
    return [
        {f"{heading.strip()}\n{text}" for heading, line in each if is_statement(text := " ".join(line.split()))}
        for each in differing
    ]


def _commit(path: str, revision: Revision, lines: frozenset[str]) -> Commit:
    """Oxidized names the user and the address only where the device's syslog told it of the change."""
    subject = redact(revision.subject)
    polled = _OXIDIZED.match(subject)
    return Commit(
        device=PurePath(path).name.lower(),
        time=revision.time,
        user=None if _COLLECTOR.search(revision.author) else revision.author,
        source=polled["source"] if polled else None,
        revision=revision.id[:8],
        comment=polled["comment"] if polled else subject,
        lines=lines,
    )
