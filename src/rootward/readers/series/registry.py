"""Every format of series, and how each is told. A reader is imported once a file needs it: logs need no numpy."""

import re
from collections.abc import Callable
from importlib import import_module

from rootward.knowledge.base import Knowledge
from rootward.readers.formats import Format, TextFormat
from rootward.readers.reading import Reading
from rootward.readers.series.samples import KIND
from rootward.readers.sources import Text

_PROMETHEUS = re.compile(
    r'"resultType"\s*:\s*"(?:matrix|vector)"'
    r'|"metric"\s*:\s*\{[^\[\]]{0,2000}\}\s*,\s*"(?:values?|timestamps)"\s*:\s*\['
    r'|\]\s*,\s*"metric"\s*:\s*\{'
    r'|"(?:values"\s*:\s*\[\s*\[\s*\d{9,10}[.\d]*\s*,\s*"|timestamps"\s*:\s*\[\s*\d{13}\b)'
)


def _reader(module: str) -> Callable[[Text, Reading], int]:
    return lambda text, reading: int(import_module(f"{__package__}.{module}").read(text, reading))


def formats(knowledge: Knowledge, is_forced: bool) -> tuple[Format, ...]:
    return (TextFormat(KIND, lambda head: bool(_PROMETHEUS.search(head)), _reader("prometheus"), is_json=True),)
