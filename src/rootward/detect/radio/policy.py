"""The decisions of the radio planner and verifier. Rules make them here; a language model can do so too."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from rootward.detect.radio.features import SegmentFeatures
from rootward.detect.radio.verifier import Check, Claim, check

Step = Literal["detect", "apply_rules", "trace", "widen", "compare_with_site", "conclude"]


class Progress(NamedTuple):
    """What the planner knows. Each of the three voices says whether the span is degraded, or None if not yet asked."""

    features: SegmentFeatures
    done: Sequence[Step]
    detector: bool | None
    rules: bool | None
    chains: bool | None
    has_root: bool
    """Whether a root atom holds, or a KPI is far worse than usual."""

    @property
    def agree(self) -> bool:
        return self.detector == self.rules == self.chains


class RadioPolicy(Protocol):
    """Whatever a policy answers, the planner checks it again."""

    def next_step(self, progress: Progress, allowed: Sequence[Step]) -> Step: ...

    def verify(self, claims: Sequence[Claim]) -> Sequence[Check]:
        """A verdict on each edge."""
        ...


class RadioRules:
    def next_step(self, progress: Progress, allowed: Sequence[Step]) -> Step:
        if "detect" in allowed or "apply_rules" in allowed:
            return allowed[0]
        if "trace" in allowed:
            return "trace" if progress.detector or progress.rules or progress.has_root else "conclude"
        if progress.agree and (progress.chains or not progress.has_root):
            return "conclude"
        return "compare_with_site" if "compare_with_site" in allowed else allowed[0]

    def verify(self, claims: Sequence[Claim]) -> Sequence[Check]:
        return [check(claim) for claim in claims]
