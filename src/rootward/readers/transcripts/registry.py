"""Every format that holds commands and their output."""

from typing import Any

from rootward.readers.changes.diffs import DIFF_FILE
from rootward.readers.changes.router_db import ROUTER_DB
from rootward.readers.formats import Document, DocumentFormat
from rootward.readers.reading import Reading
from rootward.readers.transcripts.bundle import BUNDLE
from rootward.readers.transcripts.collected import COLLECTED
from rootward.readers.transcripts.configurations import CONFIGURATION
from rootward.readers.transcripts.terminal import TERMINAL
from rootward.readers.transcripts.tool_calls import TOOL_CALLS


def _or_in_an_array(lines: DocumentFormat) -> DocumentFormat:
    """As `jq --slurp` or `json.dump` saves the same records. An item's number then stands for its line."""

    def items(value: Any) -> list[Any]:
        return value if isinstance(value, list) and value else [value]

    def read(document: Document, reading: Reading) -> int:
        numbered = enumerate(items(document.value), document.line)
        reading.coverage.claim(document.value)  # Every item was recognised.
        return sum(lines.read(Document(document.file, line, item), reading) for line, item in numbered)

    return DocumentFormat(lines.kind, lambda value: all(map(lines.recognises, items(value))), read)


FORMATS = (
    _or_in_an_array(BUNDLE),
    _or_in_an_array(TOOL_CALLS),
    ROUTER_DB,
    COLLECTED,
    DIFF_FILE,
    TERMINAL,
    CONFIGURATION,
)
