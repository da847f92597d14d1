"""Completes timestamps that lack a year or a zone, once the whole input is read."""

import math
import time
from collections import defaultdict
from datetime import timedelta, tzinfo
from itertools import pairwise

from rootward.model.evidence import LogEvent, RoutineLogs
from rootward.model.times import DAY, repeated_by, wall_to_utc, zone_named
from rootward.readers.options import ReadOptions
from rootward.readers.reading import Reading
from rootward.readers.years import choose_years, in_year

_OUT_OF_ORDER = 120
"""Seconds by which the lines of several devices may overtake one another."""


def settle_times(reading: Reading, options: ReadOptions, now: float | None = None) -> None:
    """Devices must have their topology names by now, since the device table may give each a zone."""
    years = _years(reading, options, now or options.now or time.time())
    zones = {name: zone_named(device.timezone) for name, device in reading.topology.devices.items() if device.timezone}
    is_all_utc = not zones and options.zone.utcoffset(None) == timedelta()

    def settled(wall: float, device: str | None, lacking: LogEvent | RoutineLogs, start: float) -> float:
        if not lacking.has_year:
            wall += in_year(start, years[int(start // DAY)]) - start - lacking.zone_offset
        return wall if lacking.has_zone else wall_to_utc(wall, zones.get(device or "", options.zone))

    for record in reading.evidence:
        if not (record.has_year and (record.has_zone or is_all_utc)) and (start := record.time) is not None:
            record.time = settled(start, record.device, record, start)
            record.end = None if record.end is None else settled(record.end, record.device, record, start)
            record.has_year, record.zone_offset = True, 0
    if not is_all_utc:
        _place_in_repeated_hour(reading.evidence, zones, options.zone)
    for routine_logs in reading.routine_logs:
        if not (routine_logs.has_year and (routine_logs.has_zone or is_all_utc)):
            lines = zip(routine_logs.times, routine_logs.devices, strict=True)
            routine_logs.times = [settled(wall, device, routine_logs, wall) for wall, device in lines]


def _place_in_repeated_hour(evidence: list[LogEvent], zones: dict[str, tzinfo], usual: tzinfo) -> None:
    """When summer time ends, the clock shows one hour twice. A log's own order tells which of the two a line is in."""
    logs: defaultdict[tuple[str, tzinfo], list[LogEvent]] = defaultdict(list)
    for record in evidence:
        if record.time is not None and not record.has_zone:
            logs[record.file, zones.get(record.device or "", usual)].append(record)
    for (_, zone), records in logs.items():
        times = [record.time or 0 for record in records]
        repeats = [repeated_by(time, zone) for time in times]
        if not any(repeats):
            continue
        steps = [after - before for before, after in pairwise(times)]
        is_newest_first = sum(step < 0 for step in steps) > max(sum(step > 0 for step in steps), 1)
        latest, is_second = -math.inf, False
        oldest_first = reversed(range(len(records))) if is_newest_first else range(len(records))
        for at in oldest_first:
            is_second = bool(repeats[at]) and (is_second or 0 < latest - times[at] - _OUT_OF_ORDER <= repeats[at])
            if is_second:
                records[at].time = times[at] + repeats[at]
                records[at].end = None if (end := records[at].end) is None else max(end, times[at] + repeats[at])
            latest = times[at]


def _years(reading: Reading, options: ReadOptions, now: float) -> dict[int, int]:
    def days(has_year: bool) -> list[int]:
        times = [each.time for each in reading.evidence if each.has_year == has_year and each.time is not None]
        times += (
            wall
            for routine_logs in reading.routine_logs
            if routine_logs.has_year == has_year
            for wall in routine_logs.times
        )
        return [int(wall // DAY) for wall in times]

    yearless = days(has_year=False)
    return choose_years(set(yearless), yearless[0], options.year, set(days(has_year=True)), now) if yearless else {}
