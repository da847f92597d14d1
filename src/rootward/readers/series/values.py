"""Brings the values of a series into its quantity's unit."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from rootward.knowledge.metric_schema import Metric
from rootward.knowledge.metrics import folded
from rootward.model.series import Mask, Series
from rootward.readers.series.samples import Labels

NO_LIGHT = -40.0
"""In dBm: the least that an optic's monitor can report, 0.1 µW."""
_UNLISTED = "a value that no pack knows"
_PREFIXES = "yocto zepto atto femto pico nano micro milli units kilo mega giga tera".split()
"""ENTITY-SENSOR-MIB numbers them from 1."""


class NotUnderstoodError(Exception):
    """Its text says what the series has."""


def in_unit(values: Series, entry: Metric, labels: Labels, scale: float) -> Series:
    """A new array, with NaN for whatever is no reading."""
    if entry.up:
        is_up, is_down = _among(values, entry.up), _among(values, entry.down)
        if not (is_up.any() or is_down.any() or _among(values, entry.unknown).any() or np.isnan(values).all()):
            raise NotUnderstoodError(_UNLISTED)
        return np.where(is_up, 1.0, np.where(is_down, 0.0, np.nan))
    with np.errstate(all="ignore"):
        if entry.scale_if_whole != 1 and not ((values % 1 > 0).any() or (values == NO_LIGHT).all()):
            scale *= entry.scale_if_whole
        result = values * (scale * entry.scale * _scale_in(labels, entry))
        if entry.offset:
            result += entry.offset
        if entry.milliwatts:
            result = 10 * np.log10(result)
    if entry.means in ("rx_power", "tx_power"):
        result = np.maximum(result, NO_LIGHT)
    if entry.unknown:
        result[_among(values, entry.unknown)] = np.nan
    result[np.isinf(result)] = np.nan
    return result


def value_of_word(word: str, entry: Metric) -> float:
    """`up(1)` is how net-snmp writes a state, and `module:UP` how YANG does."""
    values = dict.fromkeys(entry.unknown, math.nan) | dict.fromkeys(entry.down, 0.0) | dict.fromkeys(entry.up, 1.0)
    values |= {each: number * entry.scale for each, number in entry.words.items()}
    name = _letters(word.rpartition(":")[2].partition("(")[0])
    if (value := next((value for each, value in values.items() if _letters(each) == name), None)) is None:
        raise NotUnderstoodError(_UNLISTED)
    return value


def _letters(word: str) -> str:
    return folded(word).replace("_", "")


def _among(values: Series, listed: tuple[str, ...]) -> Mask:
    found = np.zeros(len(values), bool)
    for number in _numbers(listed):  # For a few numbers, many times quicker than isin.
        found |= values == number
    return found


@cache
def _numbers(listed: Sequence[str]) -> list[float]:
    return [number for number in map(_number, listed) if not math.isnan(number)]


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _scale_in(labels: Labels, entry: Metric) -> float:
    """Some tables give a reading's unit in other columns."""

    def number_in(keys: Sequence[str], otherwise: int) -> float:
        if not keys:
            return otherwise
        text = next((labels[key] for key in map(folded, keys) if key in labels), "")
        if not abs(number := _PREFIXES.index(text) + 1 if text in _PREFIXES else _number(text)) < 1e9:
            raise NotUnderstoodError(f"no {' or '.join(keys)} to give the unit")
        return number

    exponent = 3 * (number_in(entry.prefix_in, 9) - 9) - max(number_in(entry.decimals_in, 0), 0)
    return number_in(entry.scale_in, 1) * math.pow(10, min(exponent, 99))
