"""Each platform's names, commands and log syntax, as one YAML file. ios.yaml explains the keys."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rootward.util.documents import load_yaml

PLATFORMS = ("ios", "iosxr", "nxos", "eos", "junos", "frr", "linux")


@dataclass(frozen=True, kw_only=True)
class Syntax:
    names: list[str]
    port: str
    log_tags: list[str]
    log_lines: list[str]
    show: dict[str, list[str]]
    fix: dict[str, list[str]]
    runs_on: str | None = None


@cache
def syntax_of(platform: str) -> Syntax:
    path = Path(__file__).with_name(f"{platform}.yaml")
    return Syntax(**load_yaml(path.read_text(encoding="utf-8"), path.name, is_trusted=True))
