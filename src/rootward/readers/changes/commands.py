"""Gathers logged commands and commit messages into one commit for each session."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

from rootward.model.evidence import TYPED_LINE, LogEvent
from rootward.model.times import offset_of, wall_to_utc
from rootward.network.bundle import CommandOutput
from rootward.network.changes import Command, Commit

_ADDRESS = r"(?P<source>[\da-fA-F.:]{7,39})"
_TYPED = [
    re.compile(each)
    for each in (
        r"User:(?P<user>\S+) +logged command:(?P<command>.*)",
        r"update:(?P<source>[^:@]*)[^:]*:(?P<user>[^:]+):(?P<command>configure terminal ; .*) \(SUCCESS\)",
        rf"CMD: (?P<user>\S+) \S+ (?:{_ADDRESS}|\S+) .*\bcmd=(?P<command>.*?)(?: <cr>)?$",
        r"User '(?P<user>[^']*)', command '(?P<command>.*?) ?'$",
        rf"User '(?P<user>[^']*)', running '[^']*' from IP {_ADDRESS}, executed '(?P<command>.*)'",
    )
]
_JUNOS_AUDIT = re.compile(r"User '(?P<user>[^']*)' (?P<verb>\w+): \[(?P<path>[^\]]*)\](?:.* -[>-] \"(?P<value>.*)\")?")
_FORTIOS_FIELD = re.compile(r'\b(user|action|cfgpath|cfgobj|cfgattr)=(?:"((?:[^"\\]|\\.)*)"|(\S+))')
_FORTIOS_SETTING = re.compile(r"([\w-]+)\[(?:[^\]]*?->)?([^\]]*)\]")
_USER = re.compile(r"""\b(?:by user '|User '|User |by (?!user)|user="?)([\w.@\\-]+)|sudo: +(\S+) :""")
_SOURCE = re.compile(
    r"(?:\(| on | client )(\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:]{2,})[)@ ]?| on (vty\d+|console)"
)
_REVISION = re.compile(r"commit changes (\d+)")
_COMMENT = re.compile(r"\(comment: (?!none\))(.*)\)")
_NO_SETTING = re.compile(
    r"!|(?:do|run|show|conf\w*|end|commit|enable$|write|copy run\S* start|terminal|ping|traceroute|set cli|dir|more)\b"
)
_TAKES_BACK = re.compile(r"abort$|rollback(?: 0)?$")
_FROM_A_FILE = re.compile(r"(?:load|rollback|replace pattern|wildcard|configure replace|copy)\b(?! run\S* start)")
_SAME_SESSION = 600.0
"""Seconds between two lines, on a platform that applies each as it is typed."""
_SAME_COMMIT = 30.0
"""Seconds between two messages of one commit, such as its request and its end."""


@dataclass
class _Session:
    commit: Commit
    audited: list[Command] = field(default_factory=list)
    """What Junos says that the commands did. NETCONF sends no commands."""
    is_applied: bool = False
    is_opaque: bool = False
    """Whether it loaded lines that the log does not have."""

    def ended(self) -> Iterator[Commit]:
        self.commit.commands = [] if self.is_opaque else self.commit.commands or self.audited
        if self.is_applied:
            yield self.commit


def logged_commits(evidence: Iterable[LogEvent]) -> list[Commit]:
    """In order of time. Lines that were typed and never committed are none."""
    records = [
        each
        for each in evidence
        if "config_change" in each.meaning.raises or (each.meaning.signature or "").endswith(TYPED_LINE)
    ]
    by_device: dict[str, list[LogEvent]] = {}
    for record in sorted(records, key=lambda each: each.time or 0):
        if record.device:
            by_device.setdefault(record.device, []).append(record)
    commits = (each for device, own in by_device.items() for each in _of_device(device, own))
    return sorted(commits, key=lambda each: each.time or 0)


def _of_device(device: str, records: list[LogEvent]) -> Iterator[Commit]:
    sessions: dict[str | None, _Session] = {}
    last: Commit | None = None
    for record in records:
        typed = next(filter(None, (each.search(record.text) for each in _TYPED)), None)
        named = typed or _USER.search(record.text)
        user = (typed["user"] if typed else named[1] or named[2]) if named else None
        is_a_line = bool(typed) or (record.meaning.signature or "").endswith(TYPED_LINE)
        session = sessions.get(user or next(reversed(sessions), None))
        if session and session.is_applied and _gap(session.commit, record) > _SAME_SESSION:
            yield from sessions.pop(session.commit.user).ended()
            session = None
        if not (session or is_a_line) and last and user in (None, last.user) and _gap(last, record) <= _SAME_COMMIT:
            if "cfgpath" not in record.text:
                _add(_Session(last, is_applied=True), record, None)
                continue
        session = session or sessions.setdefault(user, _Session(Commit(device=device, user=user)))
        _add(session, record, typed)
        if not is_a_line:
            last = sessions.pop(session.commit.user).commit
            yield from session.ended()
    for session in sessions.values():
        yield from session.ended()


def _gap(commit: Commit, record: LogEvent) -> float:
    return (record.time or 0) - (commit.records[-1].time or 0)


def _add(session: _Session, record: LogEvent, typed: re.Match[str] | None) -> None:
    commit, text = session.commit, record.text
    commit.records.append(record)
    if "config_change" in record.meaning.raises and not session.is_applied:
        # EOS applies each line as it is typed, and says that it did only when the user leaves.
        is_eos = bool(commit.commands) and "cmd=" in commit.records[0].text and "COMMIT" not in text
        commit.time, commit.is_exact = commit.records[0].time if is_eos else record.time, not record.polled
        session.is_applied = True
    if typed:
        commit.source = commit.source or typed.groupdict().get("source")
        command = typed["command"].strip()
        if _TAKES_BACK.match(command):
            commit.commands, session.audited, session.is_opaque = [], [], False
        else:
            session.is_opaque |= _FROM_A_FILE.match(command) is not None
            commit.commands += _settings(command, record.source)
    elif audit := _JUNOS_AUDIT.search(text):
        session.audited.append(
            Command(f"{audit['verb']} {audit['path']} {audit['value'] or ''}".strip(), record.source)
        )
    else:
        session.is_opaque |= "UI_LOAD_EVENT" in text and "rollback 0" not in text
        commit.commands += [Command(each, record.source) for each in _of_fortios(text)]
        for name, pattern in (("source", _SOURCE), ("revision", _REVISION), ("comment", _COMMENT)):
            found = [each.group(each.lastindex or 0) for each in pattern.finditer(text)]
            setattr(commit, name, getattr(commit, name) or next(reversed(found), None))


def _settings(command: str, place: str) -> list[Command]:
    """NX-OS puts a line's headings before it."""
    lines = command.split(" ; ")[1:] if command.startswith("configure terminal ; ") else [command]
    return [Command(each, place) for each in lines if each.strip() and not _NO_SETTING.match(each.strip())]


def _of_fortios(text: str) -> list[str]:
    fields = {name: quoted or plain for name, quoted, plain in _FORTIOS_FIELD.findall(text)}
    if "cfgpath" not in fields:
        return []
    name = fields.get("cfgobj")
    settings = [f"set {key} {value}" for key, value in _FORTIOS_SETTING.findall(fields.get("cfgattr", "")) if value]
    inside = [f'edit "{name}"', *(f" {each}" for each in settings), "next"] if name else settings
    inside = [f'delete "{name}"'] if fields.get("action") == "Delete" else inside
    return [f"config {fields['cfgpath'].replace('.', ' ')}", *(f" {each}" for each in inside), "end"]


def listed_commits(outputs: Iterable[CommandOutput], zone: tzinfo) -> Iterator[Commit]:
    """Those in `show archive log config`, `show accounting log` and the lists of commits."""
    from rootward.platforms.diffs.audits import listed_changes

    for position, output in enumerate(outputs):
        commit: Commit | None = None
        session = None
        for row in listed_changes(output) if output.command.startswith("sh") else ():
            time = time_of(row.time, zone)
            is_same = bool(commit and row.command and (row.user, row.session) == (commit.user, session))
            if not (commit and is_same) or (time or 0) - (commit.time or 0) > _SAME_SESSION:
                commit = Commit(device=output.device, time=time, user=row.user, source=row.source, observation=position)
                commit.revision, session = row.revision, row.session
                yield commit
            if row.command and (row.time is None or row.command.startswith("configure terminal ; ")):
                commit.commands += _settings(row.command, output.place_of(row.line))


def time_of(text: str | None, zone: tzinfo) -> float | None:
    """Of a header or a list of commits. `zone` is for a time that names none, or none that is known."""
    if not text:
        return None
    from dateutil.parser import parse

    try:
        wall = parse(text, ignoretz=True).replace(tzinfo=UTC).timestamp()
    except (ValueError, OverflowError):
        return None
    offsets = (offset_of(word) for word in text.split() if word.isupper())
    offset = next((each for each in offsets if each is not None), None)
    return wall_to_utc(wall, zone) if offset is None else wall - offset
