"""What the swarms give the pipeline to analyse, and what they need of its result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, TypeVar

from rootward.causal.analysis import Analysis
from rootward.causal.policy import Policy, by_rules
from rootward.model.evidence import LogEvent, SignatureMatch
from rootward.model.findings import Findings

if TYPE_CHECKING:
    from rootward.causal.assessment import Assessment
    from rootward.detect.radio.anomalies import JudgedSession
    from rootward.report.build import Report
    from rootward.tools.view import View


@dataclass(frozen=True)
class Additions:
    """The rules go over all of it again."""

    meanings: Mapping[LogEvent, SignatureMatch] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    columns: Mapping[str, str] = field(default_factory=dict)
    """A heading for each KPI."""
    policy: Policy = by_rules


class Analysed(Protocol):
    analysis: Analysis
    assessment: "Assessment | None"

    @property
    def sessions(self) -> "Sequence[JudgedSession]": ...

    def reported(self) -> "Report": ...

    def view(self, report: "Report") -> "View": ...


Outcome = TypeVar("Outcome", bound=Analysed)
Analyze = Callable[[Additions], Outcome]
