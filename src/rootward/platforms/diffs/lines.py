"""What can be told of a line from its words alone."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml

from rootward.network.addresses import as_ip
from rootward.network.ports import is_port_name
from rootward.util.documents import YamlTextLoader

_VERB = re.compile(r"^(?:no|default|set|unset|delete|deactivate|activate|inactive:) ")
_PORT = re.compile(
    r'(?:^|\s)(?:passive-)?int(?:erfaces?)? (?:edit )?"?([A-Za-z][\w-]*? ?\d[\w/.:-]*|[a-z]+\d*)(?=[" ;]|$)'
)
_NEIGHBOR = re.compile(r'\bneighbor (?:edit )?"?([\da-fA-F.:]+)')
_NUMBERED_SECRET = re.compile(r"<(?:secret|encrypted) \d+>")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    table = yaml.load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), YamlTextLoader)
    return re.compile("|".join(table[name]))


def is_volatile(text: str) -> bool:
    return _pattern("volatile").match(text) is not None


def steady(text: str, compares_secrets: bool = True) -> str:
    """Less what differs on every save. Two bundles number their secrets apart, so theirs cannot be compared."""
    text = _pattern("volatile_parts").sub("", text)
    return text if compares_secrets else _NUMBERED_SECRET.sub("<secret>", text)


def bare(text: str) -> str:
    """Less the word that sets or removes it, and Junos's punctuation."""
    return _VERB.sub("", text).rstrip(";{ ")


def is_inert(path: Sequence[str], is_junos: bool) -> bool:
    """`path` is a line under its headings."""
    if is_junos:
        return _pattern("inert_paths").match(" ".join(map(bare, path))) is not None
    return any(_pattern("inert").match(bare(text)) for text in path)


def scope_of(path: Sequence[str]) -> tuple[str | None, str | None]:
    """The interface and the BGP peer's address that a line is a setting of, if it is of one."""
    text = " ".join(map(bare, path))
    port, neighbor = _PORT.search(text), _NEIGHBOR.search(text)
    name = port[1].replace(" ", "").removesuffix(".0") if port else ""
    is_one_port = bool(name) and name != "range" and (is_port_name(name) or name == "lo")
    return name if is_one_port else None, neighbor[1] if neighbor and as_ip(neighbor[1]) else None
