"""The one rule for fault, healthy and inconclusive."""

from collections.abc import Sequence
from typing import Literal

from rootward.causal.roots import Root
from rootward.model.findings import Unknown

Verdict = Literal["fault", "healthy", "inconclusive"]


def decide(roots: Sequence[Root], unknown: Sequence[Unknown]) -> Verdict:
    """Healthy takes all of this: nothing suffers, and every detector could see and understand its input."""
    if any(root.is_cause for root in roots):
        return "fault"
    return "inconclusive" if roots or unknown else "healthy"
