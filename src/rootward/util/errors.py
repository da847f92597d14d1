"""The one error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec


class InputError(Exception):
    """Input that cannot be used. Says where it is, what is wrong and what to try."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None, hint: str | None = None) -> None:
        super().__init__(cause, file, line, hint)
        self.cause = cause
        self.file = file
        self.line = line
        self.hint = hint

    @property
    def problem(self) -> str:
        """The place and the cause, without the hint."""
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause

    def as_warning(self) -> str:
        return f"{self.problem} ({self.hint})" if self.hint else self.problem

    def __str__(self) -> str:
        return f"{self.problem}\n  hint: {self.hint}" if self.hint else self.problem


class InputErrors(InputError):
    """Several errors at once, so that they can all be fixed in one pass."""

    def __init__(self, errors: list[InputError]) -> None:
        first = errors[0]
        super().__init__(first.cause, first.file, first.line, first.hint)
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


def require_extra(what: str, extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(f'{what} needs the {extra} extra: pip install ".[{extra}]" in a clone')


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    close = get_close_matches(word, list(known), n=1, cutoff=0.7)
    return f'did you mean "{close[0]}"?' if close else None
