"""Opens files as people really save them: any common encoding, any line ending."""

import codecs
import re
from pathlib import Path
from typing import Any

import yaml

from rootward.util.errors import InputError
from rootward.util.text import unstyled

MAX_NESTING = 100
MAX_YAML_VALUES = 5_000_000

YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = ["gb18030", "cp932", "cp949", "big5", "cp1251", "cp1253", "cp1255", "cp1256", "cp1252"]
_TEXT_BYTES = bytes(range(32, 256)) + b"\t\n\r\f\b\a\x1b"
_BINARY_STARTS: tuple[bytes, ...] = (
    b"\x7fELF",
    b"\x89PNG",
    b"%PDF-",
    b"\xff\xd8\xff",
    b"\xd0\xcf\x11\xe0",
    b"SQLite format",
)
_BINARY_STARTS += (b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4", b"\n\r\r\n\x1c", b"PK\x03\x04", b"\x1f\x8b")


def encoding_of(head: bytes, name: str) -> str:
    """The encoding that a file's first bytes show. Refuses what is not text."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:8192]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.35 and min(even, odd) < len(sample) * 0.02:
        return "utf-16-le" if odd > even else "utf-16-be"
    # A crash or a log rotation leaves runs of NUL in a file that is otherwise good.
    content = sample.replace(b"\0", b"")
    unprintable = len(content.translate(None, _TEXT_BYTES))
    if head.startswith(_BINARY_STARTS) or unprintable > len(content) * 0.05 + 2 or (head and not head.strip(b"\0")):
        raise InputError("this is a binary file, not text", name, hint="export it as text, CSV or JSON")
    return "utf-8"


def legacy_encoding(head: bytes) -> str | None:
    """A guess at the code page of a file that is not UTF-8. None if it is UTF-8."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        high = re.findall(rb"[\x80-\xff]+", head)
    else:
        return None
    # Western text has its accents one at a time. Other scripts come in runs.
    if sum(map(len, high)) < 1.6 * len(high) or head.decode(errors="replace").count("\ufffd") * 8 < sum(map(len, high)):
        return "cp1252"
    from charset_normalizer import from_bytes  # Seldom needed.

    best = from_bytes(head[: head.rfind(b"\n") + 1] or head, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


LENIENT = "rootward-windows-1252"
"""An error handler: a byte that is not UTF-8 is most often from a Western Windows program."""
codecs.register_error(LENIENT, _as_windows_1252)


def unreadable(error: OSError, name: str) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("no such file or folder", name, hint="check the path")
    return InputError(f"cannot be read: {error.strerror or error}", name, hint="check the path and its permissions")


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise unreadable(error, str(path)) from None
    if len(content) > max_bytes:
        raise InputError(f"larger than the limit of {max_bytes >> 20} MiB", str(path), hint="split it")
    return content.decode(encoding_of(content, str(path)), LENIENT)


def load_yaml(text: str, name: str, is_trusted: bool = False) -> Any:
    try:
        if not is_trusted:
            _check_size(text, name)
        return yaml.load(text, YamlLoader)
    except yaml.MarkedYAMLError as error:
        if (plain := unpasted(text)) != text and unpasted(plain) == plain:
            return load_yaml(plain, name, is_trusted)
        line = error.problem_mark.line + 1 if error.problem_mark else None
        hint = "indent with spaces, and put text that holds ':', '#', '%' or '{' in single quotes"
        raise InputError(f"broken YAML: {error.problem}", name, line, hint) from None
    except (yaml.YAMLError, ValueError) as error:
        cause = f"broken YAML: {str(error).splitlines()[0]}"
        raise InputError(cause, name, hint="remove control characters, and quote dates") from None


def unpasted(text: str) -> str:
    """Without the fence and the odd spaces that a wiki or a chat adds. Every line keeps its number."""
    return _FENCE.sub("", unstyled(text))


def _check_size(text: str, name: str) -> None:
    """Walk the events first: deep nesting overflows the C loader, and aliases can multiply without end."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(text, YamlLoader):
        values += 1
        if isinstance(event, yaml.ScalarEvent):
            continue
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
        if len(open_nodes) > MAX_NESTING or values > MAX_YAML_VALUES:
            cause = f"nested deeper than {MAX_NESTING} levels, or more than {MAX_YAML_VALUES:,} values"
            line = event.start_mark.line + 1 if event.start_mark else None
            raise InputError(cause, name, line, "flatten the file, or split it")
