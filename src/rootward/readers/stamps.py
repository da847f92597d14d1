"""Reads time stamps, in the spellings of devices, collectors and spreadsheets."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from rootward.model.notices import Warnings
from rootward.model.times import AMBIGUOUS_ZONES, DAY, ZONE_OFFSETS, as_datetime, offset_of
from rootward.readers.options import DateOrder, ReadOptions
from rootward.util.errors import InputError

STAND_IN_YEAR = 2000
"""Holds a stamp that has no year until the whole input is read. A leap year, so that 29 February fits."""

_MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
_MONTH = rf"(?i:(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})\.?"
_YEAR = r"(?:19|2[01])[0-9]{2}"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_ZONE = "|".join(sorted(ZONE_OFFSETS, key=len, reverse=True))

DATE = rf"""
    {_YEAR} (?: [-/.年][0-9]{{1,2}}[-/.月][0-9]{{1,2}}日? | [ -]{_MONTH}[ -]{{1,2}}{_DAY} | [01][0-9][0-3][0-9](?=T) )
  | (?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},?[ ])?
    (?: {_MONTH}[ ]{{1,2}}{_DAY}(?:,?[ ]{_YEAR})? | {_DAY}\.?[ /-]{_MONTH}(?:,?[ /-]{_YEAR}|[/-][0-9]{{2}})? )
  | [0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.](?:{_YEAR}|[0-9]{{2}})
"""
# A zone's name may also be a host's (WEST, CAT), so it counts only where no host could stand.
STAMP = rf"""
    (?P<date>{DATE}) (?:[T_:-]|,?[ ]{{1,3}}(?:(?:at|@)[ ])?)
    (?P<clock>[0-9]{{1,2}}(?::[0-9]{{2}}(?::[0-9]{{2}})?|\.[0-9]{{2}}\.[0-9]{{2}})|[0-9]{{6}})
    (?:[.,](?P<fraction>[0-9]{{1,9}})(?:\.[0-9]{{1,3}})?)?
    (?P<half>[ \u202f]?(?i:[ap]\.?m\.?)(?![\w-]))?
    (?:[ ](?P<early_year>{_YEAR})(?=[ ]?:?[ ]|$)(?![ ]{_MONTH}[ ]))?
    (?:
        (?P<offset>Z\b|[ ]?(?:UTC|GMT)?[+-][01][0-9](?::?[0-5][0-9])?\b|[ ](?:UTC|GMT)[+-][0-9]\b)
        (?:[ ](?:{_ZONE})\b(?![\w.-]))?
      | [ ](?P<zone>UTC(?![\w.-])|GMT(?![\w.-])|(?:{_ZONE})(?=[ ]?:|$|[ ](?:{_YEAR}\b|[\w.-]{{1,255}}[ ]))
                    |[A-Z]{{2,4}}T(?=[ ]?:[ ]))
    )?
    (?:[ ](?P<late_year>{_YEAR})(?=[ ]?:?[ ]|$)(?![ ]{_MONTH}[ ]))?
"""
STAMP_GROUPS = ("date", "clock", "fraction", "half", "early_year", "offset", "zone", "late_year")

_WHOLE_STAMP = re.compile(STAMP, re.VERBOSE)
_WHOLE_DATE = re.compile(DATE, re.VERBOSE)
_NUMERIC_DATE = re.compile(
    r"(?<![\d/.-])([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?=,? {1,3}[0-9]{1,2}:|T|$)"
)


class Stamp(NamedTuple):
    wall: float
    """What the clock showed, counted as if it were UTC."""
    has_year: bool
    offset: int | None
    """Seconds east of UTC, if the stamp says."""


StampFields = tuple[float, bool, int | None]
"""A Stamp, or the same as a plain tuple, which is quicker to make."""


class OrderOfDates(NamedTuple):
    order: DateOrder = "mdy"
    doubt: str | None = None
    """A date that could be read either way, if the file leaves the order open."""


def time_fields(stamp: StampFields | None) -> tuple[float | None, bool, bool, int]:
    """The `time`, `has_year`, `has_zone` and `zone_offset` of Evidence."""
    if stamp is None:
        return None, True, True, 0
    wall, has_year, offset = stamp
    if has_year:
        return wall - (offset or 0), True, offset is not None, 0
    return wall, False, offset is not None, offset or 0


class StampReader:
    """Reads the stamps of one file, which share an order of day and month."""

    def __init__(self, file: str, order: OrderOfDates, options: ReadOptions, warnings: Warnings) -> None:
        self._file = file
        self._options = options
        self._warnings = warnings
        self._order, self._doubt = order
        self.to_the_second = lru_cache(maxsize=1 << 12)(self.text)

    def text(self, text: str) -> Stamp | None:
        """A stamp that fills the text. A date alone is its midnight."""
        text = " ".join(text.split())
        if _WHOLE_DATE.fullmatch(text):
            text += " 00:00"
        found = _WHOLE_STAMP.fullmatch(text)
        return self.parts(*found.group(*STAMP_GROUPS)) if found else None

    def parts(
        self,
        day: str,
        clock: str,
        fraction: str | None,
        half: str | None,
        early_year: str | None,
        offset: str | None,
        zone: str | None,
        late_year: str | None,
    ) -> Stamp | None:
        """None if no such time exists."""
        midnight = _midnight(day, early_year or late_year, self._order)
        seconds = _seconds(clock, half)
        if midnight is None or seconds is None:
            return None
        if self._doubt:
            self._warn_of_order(self._doubt)
        wall = midnight[0] + seconds + (float("." + fraction) if fraction else 0)
        east = offset_of(offset.lstrip()) if offset else self._zone_offset(zone, wall) if zone else None
        return Stamp(wall, midnight[1], east)

    def _zone_offset(self, name: str, wall: float) -> int | None:
        offset = ZONE_OFFSETS.get(name)
        if offset is not None and name not in AMBIGUOUS_ZONES:
            return offset
        if as_datetime(wall).replace(tzinfo=self._options.zone).tzname() == name:
            return None
        if offset is None:
            problem = f'unknown zone "{name}"; its stamps are read as if they had none'
        else:
            problem = f'"{name}" names several zones; it is read as UTC{offset / 3600:+g}'
        self._warnings.add(InputError(problem, hint="name the zone with --timezone"), "zone names")
        return offset

    def _warn_of_order(self, example: str) -> None:
        first = "day" if self._order == "dmy" else "month"
        problem = f'"{example}" could be day first or month first; it is read {first} first'
        hint = "say which with --date-order dmy or mdy"
        self._warnings.add(InputError(problem, self._file, hint=hint), "ambiguous dates")
        self._doubt = None


def date_order_of(sample: Iterable[str], options: ReadOptions) -> OrderOfDates:
    """The order that the user gave, or else the one that the file's own dates show."""
    if options.date_order:
        return OrderOfDates(options.date_order)
    dates = {found for text in sample for found in _NUMERIC_DATE.findall(text[:80])}
    # Dots mean that the day is first, unless the dates cannot be read so, as in Nokia's reports.
    dotted = [int(second) for _, gap, second, _ in dates if gap == "."]
    if any(int(first) > 12 for first, *_ in dates) or (dotted and max(dotted) <= 12):
        return OrderOfDates("dmy")
    if any(int(second) > 12 for _, _, second, _ in dates):
        return OrderOfDates("mdy")
    doubtful = sorted(f"{a}{gap}{b}{gap}{year}" for a, gap, b, year in dates if int(a) != int(b))
    # An incident runs over days, not months: the number that varies is the day.
    day_first = len({first for first, *_ in dates}) > len({second for _, _, second, _ in dates})
    return OrderOfDates("dmy" if day_first else "mdy", doubtful[0] if doubtful else None)


@lru_cache(maxsize=4096)
def _midnight(text: str, later_year: str | None, order: DateOrder) -> tuple[int, bool] | None:
    digits = re.findall("[0-9]+", text)
    if len(digits[0]) == 8:
        digits = [digits[0][:4], digits[0][4:6], digits[0][6:]]
    named = [_MONTHS[word[:3]] for word in re.findall("[a-z]{3,}", text.lower()) if word[:3] in _MONTHS]
    year_first = len(digits[0]) == 4
    if named:
        month = named[0]
        day, *rest = reversed(digits) if year_first else digits
        year = rest[0] if rest else later_year
    elif year_first:
        year, month, day = digits[0], int(digits[1]), digits[2]
    else:
        day, month = (digits[0], int(digits[1])) if order == "dmy" else (digits[1], int(digits[0]))
        year = digits[2]
    number = STAND_IN_YEAR if year is None else int(year) + (2000 if len(year) == 2 else 0)
    try:
        return (date(number, month, int(day)) - date(1970, 1, 1)).days * DAY, year is not None
    except ValueError:
        return None


@lru_cache(maxsize=1 << 17)
def _seconds(clock: str, half: str | None) -> int | None:
    parts = [clock[:2], clock[2:4], clock[4:]] if clock.isdigit() else re.split("[:.]", clock)
    hour, minute, second = (*map(int, parts), 0)[:3]
    if half and hour <= 12:
        hour = hour % 12 + (12 if "p" in half.lower() else 0)
    return hour * 3600 + minute * 60 + second if hour < 24 and minute < 60 and second <= 60 else None
