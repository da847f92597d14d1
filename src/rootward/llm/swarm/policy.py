"""The decisions of one swarm's scope agents, made by a model. Whatever it leaves open, the rules decide."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rootward.causal.graph import Edge
from rootward.detect.logs.dedup import WINDOW
from rootward.detect.logs.policy import Brief, Candidate, RulePolicy
from rootward.knowledge.base import Knowledge
from rootward.llm.question import Question, Refusal, Shape
from rootward.llm.session import LlmSession
from rootward.llm.swarm.window import MOST_EFFECTS, Key, Outcome, Window, key_of
from rootward.model.anomaly import Anomaly, ResolvedEvent
from rootward.model.diagnosis import Hypothesis
from rootward.network.topology import Topology

_LOOKUPS = 2
_READING = """\
A message from a network device has several possible readings. Choose one. Prefer a reading that a fault at hand \
explains.
Field: type, one of the readings."""


class Chosen(Shape):
    type: str


class ModelPolicy(RulePolicy):
    def __init__(
        self, llm: LlmSession, knowledge: Knowledge, topology: Topology, voter: int, focus: Collection[str] | None
    ) -> None:
        """It decides for the devices in `focus`, or with None for all."""
        self._llm, self._knowledge, self._topology = llm, knowledge, topology
        self._voter, self._focus = voter, focus
        self._decided: dict[Anomaly, set[Key]] = {}
        self._readings: dict[tuple[str, ...], str | None] = {}
        self.edges: set[tuple[str, str, str, str]] = set()
        """Those that it chose, by type and device of each end."""
        self.hypotheses: list[Hypothesis] = []
        self.has_decided = False

    def interpret(self, observation: ResolvedEvent, candidates: Sequence[Candidate]) -> Candidate:
        by_rules = super().interpret(observation, candidates)
        if self._focus is not None and (by_rules.causes or observation.resource.device not in self._focus):
            return by_rules
        by_type = {candidate.type.id: candidate for candidate in candidates}
        readings = tuple(
            f"{name}, explained by {' or '.join(sorted({edge.cause.type for edge in each.causes})) or 'nothing'}"
            for name, each in by_type.items()
        )

        def checked(answer: Chosen) -> str:
            if answer.type not in by_type:
                raise Refusal(f"{answer.type}: no such reading")
            return answer.type

        signature = observation.evidence.meaning.signature or ""
        if (signature, *readings) not in self._readings:
            facts = {"message": [signature], "readings": readings}
            question = Question(
                f"the reading of {signature}", _READING, Chosen, facts, choices={"type": [*by_type]}, voter=self._voter
            )
            self._readings[signature, *readings] = self._llm.ask(question, checked)
        self.has_decided |= self._readings[signature, *readings] is not None
        return by_type.get(self._readings[signature, *readings] or "", by_rules)

    def deliberate(self, briefs: Iterable[Brief]) -> None:
        self._decided = {}
        # Should a budget run out, the agents with most to explain have gone first.
        ordered = sorted(briefs, key=lambda brief: -len(brief.effects))
        for outcomes in self._llm.each(lambda brief: list(self._reason(brief)), ordered):
            for outcome in outcomes:
                self._decided |= outcome.causes
                self.has_decided |= bool(outcome.causes)
                self.hypotheses += outcome.hypotheses

    def explain(self, effect: Anomaly, leads: Sequence[Edge]) -> Sequence[Edge]:
        if effect not in self._decided:
            return super().explain(effect, leads)
        chosen = [lead for lead in leads if key_of(lead.cause) in self._decided[effect]]
        self.edges |= {(e.cause.type, e.cause.resource.device, effect.type, effect.resource.device) for e in chosen}
        return chosen

    def _reason(self, brief: Brief) -> Iterator[Outcome]:
        """One agent's work. While it waits for the model, its neighbours' threads get answers from its memory."""
        effects = [each for each in brief.effects if self._focus is None or each.resource.device in self._focus]
        for batch in _batches(effects):
            if not self._llm.may_ask:
                return
            leads = {effect: brief.leads_of(effect) for effect in batch}
            if self._focus is None and not any(leads.values()):
                continue
            window = Window(brief.agent, leads, self._knowledge, self._topology)
            for lookups in range(_LOOKUPS + 1):
                outcome = self._llm.ask(window.question(self._voter, lookups < _LOOKUPS), window.checked)
                if outcome is None or not outcome.is_lookup:
                    yield from filter(None, [outcome])
                    break


def _batches(effects: list[Anomaly]) -> Iterator[list[Anomaly]]:
    batch: list[Anomaly] = []
    for effect in sorted(effects, key=Anomaly.order):
        if len(batch) == MOST_EFFECTS or (batch and effect.start - batch[0].start > WINDOW):
            yield batch
            batch = []
        batch.append(effect)
    yield from [batch] * bool(batch)
