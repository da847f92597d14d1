"""Judges one span of a session, step by step, until its detector, rules and chains agree or nothing is left to try."""

from itertools import pairwise
from typing import Literal

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.radio import chains
from rootward.detect.radio.atoms import PRESENT, AtomReader, Yardstick, holds, would_show
from rootward.detect.radio.chains import Candidate
from rootward.detect.radio.features import Scales, SegmentFeatures
from rootward.detect.radio.history import Recall, SiteHistory, features_of
from rootward.detect.radio.policy import Progress, RadioPolicy, Step
from rootward.detect.radio.verifier import Check, Claim, check, claim_of
from rootward.knowledge.radio import Chain, RadioKnowledge
from rootward.knowledge.radio_schema import ExpertRule

_CLEAR = 0.8
"""A root must hold this far to be called a fault when the export cannot show the harm."""

_SOURCES = {
    "dl_noise": ("dl_rsrp", "dl_sinr"),
    "ul_floor": ("ul_rsrp", "ul_sinr"),
    "dominance": ("dl_rsrp", "neighbour_rsrp"),
    "mcs_gap": ("cqi", "dl_mcs"),
    "dl_shortfall": ("cqi", "dl_mcs"),
    "dl_efficiency": ("dl_mcs", "dl_layers"),
    **{f"{way}_demand": (f"{way}_buffer",) for way in ("dl", "ul")},
    **{f"{way}_queue_delay": (f"{way}_buffer", f"{way}_throughput") for way in ("dl", "ul")},
    **{f"{way}_rate_share": (f"{way}_throughput",) for way in ("dl", "ul")},
}
"""What a user has to export to get each derived KPI."""

Verdict = Literal["fault", "healthy", "inconclusive"]


class RadioModel:
    """The knowledge, made ready once for any number of sessions."""

    def __init__(self, knowledge: RadioKnowledge) -> None:
        self.knowledge = knowledge
        self.scales = Scales(knowledge)
        self.reader = AtomReader(knowledge, self.scales)
        self.histories = [SiteHistory(history, self.scales) for history in knowledge.histories]

    def recall(self, features: SegmentFeatures) -> tuple[SiteHistory | None, Recall | None]:
        """The first history that has sessions like this one."""
        for history in self.histories:
            if history.fits(vector := features_of(features)):
                recall = history.recall(vector)
                if recall.strangeness <= history.stored.reach:
                    return history, recall
        return None, None


class SegmentAnalysis:
    def __init__(self, features: SegmentFeatures, radio_model: RadioModel, policy: RadioPolicy) -> None:
        self.features, self.knowledge = features, radio_model.knowledge
        self._reader, self._policy = radio_model.reader, policy
        self.states = radio_model.reader.states(features)
        self.history, self.recall = radio_model.recall(features)
        self.done: list[Step] = []
        self.probability: float | None = None
        self.rules: list[ExpertRule] = []
        self.edges: dict[tuple[str, str], tuple[Claim, Check]] = {}
        self.votes: dict[Chain, float] = {}
        self.candidates: list[Candidate] = []
        self.yardstick: Yardstick | None = None
        self.outside = [rule for rule in self.knowledge.rules.values() if rule.mimics and self._holds(rule)]
        self.control = features.control()
        self.unusual = self._far_worse_than_usual()
        self._is_harmed = any(self.states[atom.id].measured >= PRESENT for atom in self.knowledge.symptoms)

    def run(self) -> "SegmentAnalysis":
        actions = {
            "detect": self._detect,
            "apply_rules": self._apply_rules,
            "trace": self._trace,
            "widen": self._trace,
            "compare_with_site": self._compare_with_site,
        }
        while True:
            allowed = self._allowed()
            step = self._policy.next_step(self._progress(), allowed) if len(allowed) > 1 else allowed[0]
            self.done.append(step if step in allowed else allowed[0])
            if self.done[-1] == "conclude":
                return self
            actions[self.done[-1]]()

    def _allowed(self) -> list[Step]:
        can_compare = self.probability is not None or bool(self.unusual)
        steps: list[Step] = ["detect", "apply_rules", "trace"]
        if "trace" in self.done:
            steps += ["widen", "compare_with_site"] if can_compare else ["widen"]
        return [*(step for step in steps if step not in self.done), "conclude"]

    def _progress(self) -> Progress:
        return Progress(
            self.features,
            tuple(self.done),
            self._detector_says() if "detect" in self.done else None,
            bool(self.rules) if "apply_rules" in self.done else None,
            self.proven is not None if "trace" in self.done else None,
            bool(self.present_roots or self.unusual),
        )

    def _detector_says(self) -> bool:
        """With no learned detector, whether any symptom shows."""
        if self.probability is not None:
            return self.probability >= 0.5
        return any(self.states[atom.id].is_present for atom in self.knowledge.symptoms)

    def _detect(self) -> None:
        if not (self.history and self.recall):
            return
        self.probability = self.history.chance_of_fault(self.recall)
        span, typical = self.features.span, self.history.stored.rows
        if self.probability is not None and 4 * span.rows < typical:
            # It has seen so short a spell only as a part of a session, so the rows around it must agree.
            rows = len(self.features.signals.session)
            start = max(min(span.start - (typical - span.rows) // 2, rows - typical), 0)
            around = SegmentFeatures(self.features.signals, Span(start, min(start + typical, rows)))
            chance = self.history.chance_of_fault(self.history.recall(features_of(around)))
            self.probability = min(self.probability, chance or 0)

    def _apply_rules(self) -> None:
        self.rules = [rule for rule in self.knowledge.rules.values() if rule.cause and self._holds(rule)]

    def _holds(self, rule: ExpertRule) -> bool:
        return all((degree or 0) >= PRESENT for degree in holds(rule.when, self.features))

    def _far_worse_than_usual(self) -> list[str]:
        if not (self.history and (limit := self.history.stored.unusual)):
            return []
        worse = np.nan_to_num(self.history.worse_than_usual(self.features))
        return [self.features.signals.scales.kpis[at].id for at in np.argsort(-worse) if worse[at] >= limit]

    def _compare_with_site(self) -> None:
        """Reads the atoms again, with limits that follow what is usual here."""
        assert self.history
        was_a_fault = self.proven is not None
        self.yardstick = (
            "laxer" if was_a_fault and self.probability is not None and self.probability < 0.5 else "stricter"
        )
        if was_a_fault and self.yardstick == "stricter":
            self.yardstick = None
            return
        self.states = self._reader.states(self.features, (self.yardstick, self.history.worse_than_usual(self.features)))
        self.edges.clear()
        self._trace()

    def _trace(self) -> None:
        history, recall, knowledge = self.history, self.recall, self.knowledge
        self.votes = chains.retrieved(history, recall, knowledge) if history and recall else {}
        usual = knowledge.chains if "widen" in self.done else knowledge.templates
        proposed = dict.fromkeys([*self.votes, *(chain for chain in usual if not self.states[chain[0]].is_absent)])
        self._verify([step for chain in proposed for step in pairwise(chain)])
        candidates = chains.verified(proposed, self.states, self.edges, knowledge)
        if history and recall:
            candidates = chains.with_similarity(candidates, self.votes, history.chance_of_class(recall))
        self.candidates = chains.adjusted(
            candidates, *((history.stored.trust, history.known_classes) if history else (0, set()))
        )

    def _verify(self, steps: list[tuple[str, str]]) -> None:
        scales = self.features.signals.scales
        before = scales.in_steps(self.features.signals.elsewhere)
        if self.history and self.history.stored.unusual:
            before = np.where(np.isnan(before), self.history.usual, before)
        moves = (scales.in_steps(self.features.levels) - before) * scales.worse
        fresh = [step for step in dict.fromkeys(steps) if step not in self.edges]
        claims = [claim_of(self.knowledge.edges[step], self.states, self.features, moves) for step in fresh]
        verdicts = [*self._policy.verify(claims), *[None] * len(claims)]
        for step, claim, verdict in zip(fresh, claims, verdicts, strict=False):
            # A policy may doubt an edge. It cannot vouch for one that the KPIs refute, or do not show.
            own = check(claim)
            self.edges[step] = claim, verdict if verdict == "contradicted" or (verdict and own == "supported") else own

    @property
    def present_roots(self) -> list[str]:
        """The root atoms that hold."""
        return [root.id for root in self.knowledge.roots if self.states[root.id].is_present]

    @property
    def proven(self) -> Candidate | None:
        """The best chain that shows a degraded experience."""
        return next((each for each in self.candidates if self._proves(each)), None)

    def _proves(self, candidate: Candidate) -> bool:
        root, *between, harm = (self.states[name] for name in candidate.chain)
        if candidate.is_contradicted:
            return False
        if root.degree is None:
            # The link is visibly poor and the user suffers, though the export does not say why the link is poor.
            first = self.knowledge.atoms[candidate.chain[1]]
            return harm.measured >= PRESENT and self.states[first.id].is_present and first.layer in ("PHY", "MAC")
        if harm.degree is None:
            has_effect = any(state.is_present for state in between)
            return has_effect and root.degree >= (PRESENT if self.yardstick == "stricter" else _CLEAR)
        return root.is_present and harm.is_present

    @property
    def best(self) -> Candidate | None:
        """The proven chain, or else the best that nothing refutes and something shows."""
        return self.proven or next(filter(self.is_plausible, self.candidates), None)

    def is_plausible(self, candidate: Candidate) -> bool:
        is_shown = any(self.states[name].is_present for name in candidate.chain[:-1])
        return not candidate.is_contradicted and (is_shown or "not_observable" not in candidate.checks)

    @property
    def degraded(self) -> bool | None:
        if self.proven and self.yardstick != "stricter":
            return True
        if self.probability is not None and self.probability >= 0.5:
            return True
        if self._is_harmed and self.yardstick != "laxer":
            return True
        if self.unusual or not self._has_looked():
            return None
        return None if any(map(self._may_harm, self.present_roots)) else False

    def _may_harm(self, root: str) -> bool:
        """A root is harmless only if every chain from it is refuted, and it has not clearly spoilt the link."""
        if "trace" not in self.done or any(not e.is_contradicted and e.chain[0] == root for e in self.candidates):
            return True
        effects = (self.states[name].measured for name in self.knowledge.effects[root])
        return min(self.states[root].measured, max(effects, default=0)) >= _CLEAR

    def _has_looked(self) -> bool:
        """Whether the export shows the user's experience, or at least what the link can carry."""
        session, states = self.features.signals.session, self.states
        rates = [kpi for kpi in ("dl_throughput", "ul_throughput") if kpi in session.kpis]
        if rates and all(self.features.level(kpi) is None for kpi in (*rates, "rtt", "dl_delay", "ul_delay")):
            return False  # Nothing flowed: the device was idle, or it was cut off further on.
        if any(states[atom.id].degree is not None for atom in self.knowledge.symptoms):
            return True
        first_effects = {effect for root in self.knowledge.roots for effect in self.knowledge.effects[root.id]}
        return any(states[name].degree is not None for name in first_effects)

    @property
    def verdict(self) -> Verdict:
        if self.degraded is None:
            return "inconclusive"
        if not self.degraded:
            return "healthy"
        is_learnt = self.probability is not None and self.probability >= 0.5
        named = self.proven or (self.best if is_learnt else None)
        return (
            "fault" if named and not (self.mimicked_by(named) or self.is_no_better_elsewhere(named)) else "inconclusive"
        )

    def mimicked_by(self, candidate: Candidate) -> ExpertRule | None:
        """A rule that holds, and says that something outside the radio looks like this chain."""
        return next((rule for rule in self.outside if candidate.cause in rule.mimics), None)

    def is_no_better_elsewhere(self, candidate: Candidate) -> bool:
        """Whether the user fared far better elsewhere in the session, with the radio no better."""
        # Load says too little to be compared: one download fills a cell just as a crowd does.
        root = self.knowledge.atoms[candidate.chain[0]]
        harm = self.knowledge.edges[candidate.chain[-2], candidate.chain[-1]].together
        is_compared = root.layer == "PHY" and self.states[root.id].degree is not None
        return is_compared and any(kpi in self.control for kpi in harm)

    def kpis_showing(self, atom: str) -> list[str]:
        """Those that show the atom, or rule it out."""
        sign = self.states[atom].sign
        return [kpi for kpi in sign.when if self.features.level(kpi) is not None] if sign else []

    def kpis_lacking(self, atom: str) -> list[str]:
        """The KPIs to export so that the atom can be measured."""
        wanted = would_show(self.knowledge.atoms[atom], self.features)
        sources = dict.fromkeys(source for kpi in wanted for source in _SOURCES.get(kpi, (kpi,)))
        return [kpi for kpi in sources if self.features.level(kpi) is None]
