"""Runs a parser over XML that cannot name other files, or expand without end."""

from collections.abc import Callable
from xml.parsers import expat

from rootward.util.errors import InputError


class XmlParser:
    """Calls `start` with each element's name and attributes, and `end` with its name. Text gathers in `text`."""

    def __init__(self, file: str, noun: str, start: Callable[[str, dict[str, str]], None], end: Callable[[str], None]):
        self.text: list[str] = []
        self._file, self._noun = file, noun
        self._lines_skipped = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartDoctypeDeclHandler = self._refuse_doctype
        self._expat.StartElementHandler = lambda name, attributes: start(name.rpartition(":")[2], attributes)
        self._expat.EndElementHandler = lambda name: end(name.rpartition(":")[2])
        self._expat.CharacterDataHandler = self.text.append

    def parse(self, content: str) -> None:
        body = content.lstrip()
        self._lines_skipped = content.count("\n", 0, len(content) - len(body))
        try:
            self._expat.Parse(body, True)
        except expat.ExpatError as error:
            cause = f"broken XML: {expat.ErrorString(error.code)}"
            hint = "the file may be cut short; export it again"
            raise InputError(cause, self._file, error.lineno + self._lines_skipped, hint) from None

    @property
    def line(self) -> int:
        return self._expat.CurrentLineNumber + self._lines_skipped

    def _refuse_doctype(self, *_: object) -> None:
        # Only a DOCTYPE can declare entities.
        raise InputError(f"{self._noun} with a DOCTYPE is not read", self._file, self.line, "remove the DOCTYPE")
