"""Gives a year to timestamps that have none."""

from calendar import isleap
from collections.abc import Collection
from datetime import date
from functools import lru_cache
from itertools import pairwise

from rootward.model.times import DAY, as_datetime
from rootward.readers.timestamps import STAND_IN_YEAR

_EPOCH = date(1970, 1, 1)
_MAX_DAYS_OVER_NEW_YEAR = 62
_NEAR_DATED = 31


def in_year(wall: float, year: int) -> float:
    """Move a timestamp from the stand-in year to a real one."""
    return wall + _days_to(int(wall // DAY), year) * DAY


def in_year_nearest(wall: float, reference: float) -> float:
    year = as_datetime(reference).year
    return min((in_year(wall, year + step) for step in (0, -1, 1)), key=lambda moved: abs(moved - reference))


@lru_cache(maxsize=4096)
def _days_to(day: int, year: int) -> int:
    stand_in = as_datetime(day * DAY)
    first_of_month = date(year, stand_in.month, 1)  # So that 29 February never fails.
    return (first_of_month - _EPOCH).days + stand_in.day - 1 - day


def choose_years(
    days: Collection[int], first_day: int, given: int | None, dated_days: Collection[int], now: float
) -> dict[int, int]:
    """The year of each day on which a yearless timestamp falls. Days count from 1970, in the stand-in year."""
    later = _after_new_year(sorted(days))

    def starting_in(year: int) -> dict[int, int]:
        return {day: year + (day in later) for day in days}

    if given is not None:
        return starting_in(given - (first_day in later))
    # Records that do state their year, and fall in the same weeks, are of the same incident.
    for dated in sorted(dated_days, reverse=True)[:400]:
        moved = in_year_nearest(first_day * DAY, dated * DAY)
        if abs(moved / DAY - dated) <= _NEAR_DATED:
            return starting_in(as_datetime(moved).year - (first_day in later))
    leap_day = (date(STAND_IN_YEAR, 2, 29) - _EPOCH).days
    year = as_datetime(now).year + 1
    while True:
        years = starting_in(year)
        # A day's grace, since the timestamp's zone may be ahead of ours.
        is_past = all(in_year(day * DAY, years[day]) <= now + DAY for day in days)
        if is_past and (leap_day not in years or isleap(years[leap_day])):
            return years
        year -= 1


def _after_new_year(days: list[int]) -> set[int]:
    """The days that come after New Year, if the log runs over it: it is then shorter read that way."""
    over_new_year = days[0] + 366 - days[-1]
    widest, last_before = max(((after - before, before) for before, after in pairwise(days)), default=(0, 0))
    if over_new_year >= widest or over_new_year > _MAX_DAYS_OVER_NEW_YEAR:
        return set()
    return {day for day in days if day <= last_before}
