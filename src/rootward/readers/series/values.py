"""Brings the values of a series into its quantity's unit."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from rootward.knowledge.metric_schema import Metric
from rootward.knowledge.metrics import folded
from rootward.model.series import Series
from rootward.readers.series.samples import Labels

NO_LIGHT = -40.0
"""In dBm: the least that an optic's monitor can report, 0.1 µW."""
_PREFIXES = "yocto zepto atto femto pico nano micro milli units kilo mega giga tera".split()
"""ENTITY-SENSOR-MIB numbers them from 1."""


def in_unit(values: Series, entry: Metric, labels: Labels, scale: float) -> Series:
    """A new array, with NaN for whatever is no reading."""
    if entry.up:
        is_up, is_down = _among(values, entry.up), _among(values, entry.down)
        return np.where(is_up, 1.0, np.where(is_down, 0.0, np.nan))
    with np.errstate(all="ignore"):
        result = values * (scale * entry.scale * _scale_in(labels, entry))
        if entry.offset:
            result += entry.offset
        if entry.milliwatts:
            result = 10 * np.log10(result)
    if "x_power" in entry.means:
        result = np.maximum(result, NO_LIGHT)
    if entry.unknown:
        result[_among(values, entry.unknown)] = np.nan
    result[np.isinf(result)] = np.nan
    return result


def value_of_word(word: str, entry: Metric) -> float | None:
    """None if the entry does not list it. `up(1)` is how net-snmp writes a state, and `module:UP` how YANG does."""
    name = folded(word.rpartition(":")[2].partition("(")[0])
    states = ((entry.up, 1.0), (entry.down, 0.0), (entry.unknown, math.nan))
    return next((value for words, value in states if name in map(folded, words)), None)


def _among(values: Series, listed: tuple[str, ...]) -> "np.typing.NDArray[np.bool_]":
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
    """NaN if a label that holds the unit is missing."""
    scale = 1.0
    if entry.scale_in:
        scale *= _number(labels.get(folded(entry.scale_in), ""))
    if entry.prefix_in:
        prefix = labels.get(folded(entry.prefix_in), "")
        scale *= np.power(1000.0, (_PREFIXES.index(prefix) + 1 if prefix in _PREFIXES else _number(prefix)) - 9)
    if entry.decimals_in:
        scale /= np.power(10.0, max(_number(labels.get(folded(entry.decimals_in), "")), 0))
    return scale
