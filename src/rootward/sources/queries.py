"""Puts users' text into query languages, where it must stay text."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import AfterValidator

Item = TypeVar("Item")

_SPECIAL_IN_RE2 = re.compile(r"[\\.+*?()|\[\]{}^$]")
_SPECIAL_IN_LUCENE = re.compile(r"[^\w.@]")


def _label(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError("a label's name has only letters, digits and underscores")
    return name


Label = Annotated[str, AfterValidator(_label)]


def any_of(values: Iterable[str]) -> str:
    """An RE2 pattern."""
    return "|".join(_SPECIAL_IN_RE2.sub(r"\\\g<0>", value) for value in values)


def matcher(label: str, pattern: str) -> str:
    """For PromQL, LogQL and Alertmanager's filters, whose strings all take JSON's escapes."""
    return f"{label}=~{json.dumps(pattern, ensure_ascii=False)}"


def matchers(wanted: Mapping[str, Sequence[str]]) -> list[str]:
    return [matcher(label, any_of(values)) for label, values in wanted.items()]


def selector(*parts: str) -> str:
    return f"{{{','.join(parts)}}}"


def lucene_any(field: str, values: Iterable[str], starts: Iterable[str] = ()) -> str:
    """Whether the field is one of `values`, or begins with one of `starts`."""
    phrases = ['"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"' for value in values]
    return f"{_lucene_term(field)}:({' OR '.join([*phrases, *(f'{_lucene_term(start)}*' for start in starts)])})"


def _lucene_term(text: str) -> str:
    # Elasticsearch's syntax has no escape for < and >.
    return _SPECIAL_IN_LUCENE.sub(lambda found: "?" if found[0] in "<>" else f"\\{found[0]}", text)


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    """Servers limit the length of a URL, and the clauses of a query."""
    return (items[start : start + size] for start in range(0, len(items), size))
