"""Edits to a configuration that was read: the lines that undo a line, and the model after some lines are typed."""

from collections.abc import Sequence
from functools import lru_cache

from rootward.network.bundle import CONFIGURE
from rootward.network.citation import Citation
from rootward.network.config.device import ConfigText, DeviceConfig
from rootward.platforms.configs.engine import read
from rootward.platforms.configs.entries import Entry
from rootward.platforms.configs.grammar import Syntax
from rootward.platforms.configs.registry import grammar

EDITED = -1
"""The observation that typed lines cite, unless another is given."""


def edited(config: DeviceConfig, lines: Sequence[str], observation: int = EDITED) -> DeviceConfig:
    """A new model. The one that is given stays as it is."""
    if not config.platform:
        raise ValueError("this configuration was not read from a text")
    return read(config.platform, [*config.texts, ConfigText(observation, CONFIGURE, tuple(lines))]).config


def cited_lines(config: DeviceConfig) -> list[Citation]:
    """Each line that is in force."""
    return list(dict.fromkeys(entry.source for entry in _entries(config) if entry.source.line))


def headings(config: DeviceConfig, source: Citation) -> list[str]:
    """Those around a cited line, outermost first."""
    entry = _entry(config, source)
    return _headings(entry) if entry else []


def heading_lines(config: DeviceConfig, source: Citation) -> list[Citation]:
    """The lines above a cited one that open its stanzas. Junos's `set` lines have none."""
    entry = _entry(config, source)
    above = (each.source for each in entry.headings) if entry else ()
    return [each for each in dict.fromkeys(above) if each != source and not each.text.startswith("set ")]


def typed(config: DeviceConfig, source: Citation) -> list[str]:
    """A cited line as it would be typed, under its headings. Empty if it is no line of this configuration."""
    if not (entry := _entry(config, source)) or not config.platform:
        return []
    if grammar(config.platform).syntax.reader:
        return list(entry.variables["typed"])
    return [" " * depth + line for depth, line in enumerate([*_headings(entry), source.text])]


def is_heading(config: DeviceConfig, source: Citation) -> bool:
    """Of an interface, a process or another section that has lines under it."""
    if not (own := _entry(config, source)) or not own.scope:  # One line may hold both a heading and a setting.
        return False
    under = (entry for entry in _entries(config) if entry.source != source)
    return any(each.source == source for entry in under for each in entry.headings)


def undo(config: DeviceConfig, source: Citation) -> list[str]:
    """The lines to type that remove a cited line. Empty if it is no line of this configuration."""
    if not (entry := _entry(config, source)) or not config.platform:
        return []
    syntax = grammar(config.platform).syntax
    if syntax.reader:
        return list(entry.variables["undo"])
    if callable(retyped := entry.variables.get("undo")):
        return list(retyped())
    lines = entry.variables.get("undo") or [*_headings(entry), _negated(source.text, syntax)]
    return [" " * depth + line for depth, line in enumerate(lines)]


def _entry(config: DeviceConfig, source: Citation) -> Entry | None:
    return next((each for each in reversed(_entries(config)) if each.source == source), None)


def _entries(config: DeviceConfig) -> list[Entry]:
    return _read_again(config.platform, config.texts) if config.platform and config.texts else []


@lru_cache(maxsize=4)
def _read_again(platform: str, texts: tuple[ConfigText, ...]) -> list[Entry]:
    return read(platform, texts).entries


def _headings(entry: Entry) -> list[str]:
    """A range is narrowed to the one member, and a heading that was only implied is spelt from its pattern."""
    return [
        " ".join(word for word in each.tokens if word != "range")
        if each.parsed.each or each.source == entry.source
        else each.source.text
        for each in entry.headings
    ]


def _negated(text: str, syntax: Syntax) -> str:
    first, _, rest = text.partition(" ")
    return rest if first in syntax.negations else f"{syntax.negations[0]} {text}"
