"""From every detector's findings to roots and a verdict."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.degradation import standing_warnings
from rootward.causal.graph import CausalGraph
from rootward.causal.merging import merge
from rootward.causal.paths import Paths
from rootward.causal.planned import mark_planned
from rootward.causal.policy import Policy, by_rules
from rootward.causal.pushes import join_push
from rootward.causal.quality import measure
from rootward.causal.ranking import rank
from rootward.causal.roots import Root, find_harmful, pick_roots, rejected_conditions
from rootward.causal.same_event import merge_roots
from rootward.causal.search import Search
from rootward.causal.shared import join_shared
from rootward.causal.verdict import Verdict, decide
from rootward.causal.warning_clusters import WarningCluster, find_cluster
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly
from rootward.model.diagnosis import Quality, Run
from rootward.model.findings import ALIVE, Findings, Unknown
from rootward.model.serving import SERVICE_DEGRADED


@dataclass
class Analysis:
    findings: Findings
    """As merged."""
    merged_into: Mapping[Anomaly, Anomaly]
    graph: CausalGraph
    absence: AbsenceEvidence
    roots: list[Root]
    """Best first, and so the causes before the candidates."""
    run: Run
    by_model: set[Anomaly] = field(default_factory=set)
    """The anomalies that a language model typed."""
    edges_by_model: set[tuple[Anomaly, Anomaly]] = field(default_factory=set)

    @cached_property
    def causes(self) -> list[Root]:
        return [root for root in self.roots if root.is_cause]

    @property
    def candidates(self) -> list[Root]:
        return [root for root in self.roots if not root.is_cause]

    @cached_property
    def explained(self) -> set[Anomaly]:
        return {anomaly for root in self.causes for anomaly in root.members}

    def is_explained(self, found: Anomaly) -> bool:
        """For an anomaly as its detector gave it."""
        return self.merged_into.get(found, found) in self.explained

    @cached_property
    def network_causes(self) -> int:
        return sum(root.anomaly.resource.kind != "session" for root in self.causes)

    @cached_property
    def unexplained_share(self) -> float:
        """Of the faults in the network. Minor ones do not count."""
        roots = (root for root in self.roots if root.anomaly.resource.kind != "session")
        sizes = [(root.is_cause, 1 + len(root.edges)) for root in roots if not (root.is_rejected or root.is_minor)]
        return sum(size for is_cause, size in sizes if not is_cause) / max(sum(size for _, size in sizes), 1)

    @cached_property
    def unplaced(self) -> list[Anomaly]:
        """Neither a root nor an effect: odd but harmless, or not understood."""
        placed = {anomaly for root in self.roots for anomaly in root.members}
        return [
            anomaly for anomaly in self.graph.observed if anomaly not in placed and anomaly.type != SERVICE_DEGRADED
        ]

    @cached_property
    def cluster(self) -> WarningCluster | None:
        return None if self.causes else find_cluster(self.unplaced, self.graph)

    @cached_property
    def quality(self) -> Quality:
        incidents: defaultdict[int, list[Root]] = defaultdict(list)
        for root in self.roots:
            if not root.is_rejected:
                incidents[root.incident].append(root)
        return measure(list(incidents.values()), sum(each.type == UNKNOWN_TYPE for each in self.unplaced))

    @property
    def unknown(self) -> list[Unknown]:
        """Why finding no cause proves nothing, the weightiest first."""
        if self.run.partial:
            return [Unknown("deadline"), *self.findings.unknown]
        return [self.cluster.unknown, *self.findings.unknown] if self.cluster else self.findings.unknown

    @property
    def verdict(self) -> Verdict:
        return decide(self.roots, self.unknown)


def analyze(
    findings: Findings,
    knowledge: Knowledge,
    paths: Paths,
    log_times: Mapping[str, Sequence[float]],
    *,
    is_complete: bool = True,
    policy: Policy = by_rules,
    due: float = math.inf,
    progress: Callable[[str], None] = lambda doing: None,
) -> Analysis:
    """`log_times` has the times of each device's own lines, and `is_complete` says that none are known to be lost."""
    findings, merged_into = merge(findings, knowledge)
    graph = CausalGraph(knowledge, paths, findings.anomalies)
    for proof in findings.edges:
        graph.admit_proven(proof)
    graph.harmful = find_harmful(graph)
    search = Search(graph, policy, due, progress)
    sources = search.run()
    for push, commits in findings.pushes:
        join_push(graph, push, commits)
    progress("picking the roots")
    alive = {each.device: each.evidence.time for each in findings.normal if each.subject == ALIVE}
    absence = AbsenceEvidence(graph, log_times, alive, is_complete)
    # A stretch that nothing in the network explains is as inconclusive as its detector says.
    roots = [root for root in pick_roots(graph, absence, sources) if root.anomaly.type != SERVICE_DEGRADED]
    roots = merge_roots(roots, knowledge)
    roots = join_shared(roots, graph)
    roots += rejected_conditions(graph, roots)
    if not roots and not find_cluster(graph.observed, graph):
        roots = standing_warnings(graph, findings.records)
    if findings.planned:
        mark_planned(
            roots, findings.planned, graph, max((max(times) for times in log_times.values() if times), default=0)
        )
    asked = None if findings.complained_of is None else set(findings.complained_of)
    roots = rank(roots, graph, absence, asked, search.is_partial)
    run = Run(rounds=search.rounds, partial=search.is_partial)
    return Analysis(findings, merged_into, graph, absence, roots, run)
