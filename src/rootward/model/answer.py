"""The answer to a question about an incident."""

from dataclasses import dataclass
from typing import Literal

from rootward.model.diagnosis import ModelUse

MAX_QUESTION = 500


@dataclass(frozen=True, kw_only=True)
class CitedFact:
    id: str
    source: str | None
    """File and line, if it was read from somewhere."""
    text: str
    """As a tool gave it. No model wrote it."""


@dataclass(frozen=True, kw_only=True)
class Statement:
    text: str
    citations: list[CitedFact]


@dataclass(frozen=True, kw_only=True)
class Answer:
    question: str
    statements: list[Statement]
    by_model: bool
    basis: str
    """Who answered, and what was checked."""
    verdict: Literal["fault", "healthy", "inconclusive"]
    summary: str
    """With `verdict`, the diagnosis's own, which no answer changes."""
    warnings: list[str]
    model: ModelUse | None = None
