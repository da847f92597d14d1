"""Time zones, and how times are shown. Inside rootward a time is seconds since 1970, UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from rootward.util.errors import InputError, did_you_mean

DAY = 86400
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_HOURS_EAST = {
    0: "UTC GMT UT Z WET",
    1: "CET MET MEZ BST WEST WAT",
    2: "CEST MEST MESZ CEDT EET SAST CAT",
    3: "EEST EEDT MSK EAT IDT TRT",
    4: "GST",
    5: "PKT",
    5.5: "IST",
    5.75: "NPT",
    7: "ICT WIB",
    8: "HKT SGT AWST MYT PHT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -2.5: "NDT",
    -3: "ADT BRT ART",
    -3.5: "NST",
    -4: "EDT AST",
    -5: "EST CDT COT PET",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
ZONE_OFFSETS = {name: int(hours * 3600) for hours, names in _HOURS_EAST.items() for name in names.split()}
AMBIGUOUS_ZONES = {"CST", "IST", "AST", "GST"}
"""Each is in use in several parts of the world. The table holds one reading."""

_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])([01]?[0-9])(?::?([0-5][0-9]))?", re.IGNORECASE)


@lru_cache(maxsize=256)
def offset_of(text: str) -> int | None:
    """Seconds east of UTC for `+02:00`, `UTC-7` or `CEST`."""
    if found := _OFFSET.fullmatch(text):
        return (int(found[2]) * 3600 + int(found[3] or 0) * 60) * (-1 if found[1] == "-" else 1)
    return ZONE_OFFSETS.get(text.upper())


@lru_cache(maxsize=1024)
def zone_named(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        if (offset := offset_of(name)) is not None:
            return timezone(timedelta(seconds=offset))
    known = available_timezones()
    if written := next((zone for zone in known if zone.lower() == name.lower().replace(" ", "_")), None):
        return ZoneInfo(written)
    hint = did_you_mean(name, known) or "give a name such as Europe/Paris, or an offset such as +02:00"
    raise InputError(f'unknown time zone "{name}"', hint=hint)


def wall_to_utc(wall: float, zone: tzinfo) -> float:
    """`wall` is what a clock in that zone showed, counted as if it were UTC."""
    return wall - _offset_at(int(wall // 900), zone)


@lru_cache(maxsize=4096)
def _offset_at(quarter_hour: int, zone: tzinfo) -> float:
    offset = as_datetime(quarter_hour * 900).replace(tzinfo=zone).utcoffset()
    return offset.total_seconds() if offset else 0


def repeated_by(time: float, zone: tzinfo) -> float:
    """How much later the zone's clocks show this time again, as when summer time ends. Most often 0."""
    return _repeated_by(int(time // 900), zone)


@lru_cache(maxsize=4096)
def _repeated_by(quarter_hour: int, zone: tzinfo) -> float:
    return as_datetime(quarter_hour * 900).astimezone(zone).replace(fold=1).timestamp() - quarter_hour * 900


def epoch_seconds(count: float) -> float:
    """A count since 1970 shows by its size whether it is of seconds, or of thousandths or less."""
    for unit in (1, 1e3, 1e6):
        if count < 1e10 * unit:
            return count / unit
    return count / 1e9


def as_datetime(time: float) -> datetime:
    return EPOCH + timedelta(microseconds=round(time * 1e6))


def iso(moment: datetime) -> str:
    precision = "microseconds" if moment.microsecond % 1000 else "milliseconds"
    return moment.isoformat(timespec=precision).replace("+00:00", "Z")


def duration(seconds: float) -> str:
    """`45 s`, `3 min 2 s`, `7 h`."""
    if seconds < 10:
        return f"{seconds:.1f} s".replace(".0 ", " ")
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "d"), (hours, "h"), (minutes, "min"), (rest, "s")]
    first = next(index for index, (value, _) in enumerate(parts) if value)
    return " ".join(f"{value} {unit}" for value, unit in parts[first : first + 2] if value)
