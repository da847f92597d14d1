"""Collects warnings for the user."""

from collections import Counter

from rootward.util.errors import InputError

_MAX_OF_A_KIND = 5


class Warnings:
    """Keeps the first few of each kind and counts the rest, so that one bad habit cannot bury the others."""

    def __init__(self) -> None:
        self._kept: dict[str, list[str]] = {}
        self._more: Counter[str] = Counter()

    def add(self, warning: str | InputError, kind: str | None = None) -> None:
        text = warning.as_warning() if isinstance(warning, InputError) else warning
        kept = self._kept.setdefault(kind or text, [])
        if text in kept:
            return
        if len(kept) < _MAX_OF_A_KIND:
            kept.append(text)
        else:
            self._more[kind or text] += 1

    def merge(self, other: "Warnings") -> None:
        for kind, kept in other._kept.items():
            for text in kept:
                self.add(text, kind)
        self._more.update(other._more)

    def texts(self) -> list[str]:
        lines = []
        for kind, kept in self._kept.items():
            lines += kept
            if more := self._more[kind]:
                lines.append(f"and {more:,} more like it ({kind})")
        return lines
