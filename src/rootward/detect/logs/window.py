"""The stretch of time that --since and --until cut out."""

import math
import re
import time
from typing import NamedTuple

from rootward.model.evidence import LogEvent
from rootward.model.notices import Warnings
from rootward.model.session import Session
from rootward.model.times import wall_to_utc
from rootward.readers.options import ReadOptions
from rootward.readers.timestamps import TimestampReader, date_order_of
from rootward.util.errors import InputError

_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?([wdhms])")
_AGO = re.compile(rf"now|(?:(?:now ?)?- ?)?(?:{_PART.pattern} ?)+")


class Window(NamedTuple):
    since: float = -math.inf
    until: float = math.inf

    def holds(self, record: LogEvent) -> bool:
        """A record with no time is kept: nothing says that it lies outside."""
        return record.time is None or (record.time <= self.until and (record.end or record.time) >= self.since)

    def cut(self, session: Session) -> Session:
        if session.times is None or not session.is_dated or self == Window():
            return session
        return session.only((session.times >= self.since) & (session.times <= self.until))


def parse_window(since: str | None, until: str | None, options: ReadOptions) -> Window:
    now = time.time()
    window = Window(
        _time(since, "--since", options, now) if since else -math.inf,
        _time(until, "--until", options, now) if until else math.inf,
    )
    if window.since > window.until:
        raise InputError("--since is later than --until", hint="swap them")
    return window


def _time(text: str, option: str, options: ReadOptions, now: float) -> float:
    if _AGO.fullmatch(written := text.strip().lower()):
        return max(now - sum(float(number) * _SECONDS[unit] for number, unit in _PART.findall(written)), 0)
    doubts = Warnings()
    timestamp = TimestampReader(option, date_order_of([text], options), options, doubts).text(text)
    if timestamp is None or not timestamp.has_year or doubts.texts():
        raise InputError(
            f'{option} "{text}" is not a clear time',
            hint="write it as 2025-03-04T09:15 or 2025-03-04T09:15+01:00, or as -30m, 2h or 1d for so long ago",
        )
    return wall_to_utc(timestamp.wall, options.zone) if timestamp.offset is None else timestamp.wall - timestamp.offset
