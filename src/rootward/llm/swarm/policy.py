"""The decisions of one swarm's scope agents, made by a model. Whatever it leaves open, the rules decide."""

from collections.abc import Callable, Collection, Iterator, Sequence

from rootward.causal.graph import CausalGraph, Edge
from rootward.causal.policy import Policy, PossibleType
from rootward.detect.logs.dedup import WINDOW
from rootward.llm.question import Question, Refusal, Shape
from rootward.llm.session import LlmSession
from rootward.llm.swarm.exchange import Exchange, ScopeAgent
from rootward.llm.swarm.window import MAX_EFFECTS, Answer, Key, Window, key_of
from rootward.model.anomaly import Anomaly, ResolvedEvent
from rootward.model.diagnosis import Hypothesis

_LOOKUPS = 2
_READING = """\
A message from a network device has several possible readings. Choose one. Prefer a reading that a fault at hand \
explains.
Field: type, one of the readings."""


class Chosen(Shape):
    type: str


class ModelPolicy(Policy):
    def __init__(self, llm: LlmSession, voter: int, focus: Collection[str] | None) -> None:
        """It decides for the devices in `focus`, or with None for all."""
        self._llm, self._voter, self._focus = llm, voter, focus
        self.exchange: Exchange | None = None
        self._readings: dict[tuple[str, ...], str | None] = {}
        self.edges: set[tuple[str, str, str, str]] = set()
        """Those that it chose, by type and device of each end."""
        self.hypotheses: list[Hypothesis] = []
        self.has_decided = False

    def interpret(self, event: ResolvedEvent, types: Sequence[PossibleType]) -> PossibleType:
        by_rules = super().interpret(event, types)
        if self._focus is not None and (by_rules.causes or event.resource.device not in self._focus):
            return by_rules
        by_type = {candidate.type: candidate for candidate in types}
        readings = tuple(
            f"{name}, explained by {' or '.join(sorted({edge.cause.type for edge in each.causes})) or 'nothing'}"
            for name, each in by_type.items()
        )

        def checked(answer: Chosen) -> str:
            if answer.type not in by_type:
                raise Refusal(f"{answer.type}: no such reading")
            return answer.type

        signature = event.evidence.meaning.signature or ""
        if (signature, *readings) not in self._readings:
            facts = {"message": [signature], "readings": readings}
            question = Question(
                f"the reading of {signature}", _READING, Chosen, facts, choices={"type": [*by_type]}, voter=self._voter
            )
            self._readings[signature, *readings] = self._llm.ask(question, checked)
        self.has_decided |= self._readings[signature, *readings] is not None
        return by_type.get(self._readings[signature, *readings] or "", by_rules)

    def explainer(
        self, graph: CausalGraph, effects: Sequence[Anomaly], edges_to: Callable[[Anomaly], list[Edge]]
    ) -> Callable[[Anomaly], Sequence[Edge]]:
        if self.exchange is None or self.exchange.graph is not graph:
            self.exchange = Exchange(graph)
        by_agent: dict[ScopeAgent, list[Anomaly]] = {}
        for effect in effects:
            if effect.onsets and (self._focus is None or effect.device in self._focus):
                by_agent.setdefault(self.exchange.agent_of(effect), []).append(effect)
        # Should a budget run out, the agents with most to explain have gone first.
        agents = sorted(by_agent, key=lambda agent: -len(by_agent[agent]))
        decided: dict[Anomaly, set[Key]] = {}
        for answers in self._llm.each(lambda agent: list(self._reason(agent, by_agent[agent], edges_to)), agents):
            for answer in answers:
                decided |= answer.causes
                self.hypotheses += answer.hypotheses
        self.has_decided |= bool(decided)
        by_rules = super().explainer(graph, effects, edges_to)

        def chosen_for(effect: Anomaly) -> Sequence[Edge]:
            if effect not in decided:
                return by_rules(effect)
            chosen = [edge for edge in edges_to(effect) if key_of(edge.cause) in decided[effect]]
            self.edges |= {(edge.cause.type, edge.cause.device, effect.type, effect.device) for edge in chosen}
            return chosen

        return chosen_for

    def _reason(
        self, agent: ScopeAgent, effects: list[Anomaly], edges_to: Callable[[Anomaly], list[Edge]]
    ) -> Iterator[Answer]:
        """One agent's work. While it waits for the model, its neighbours' threads get answers from its memory."""
        for batch in _batches(effects):
            if not self._llm.may_ask:
                return
            edges = {effect: agent.receive(edges_to(effect)) for effect in batch}
            if self._focus is None and not any(edges.values()):
                continue
            window = Window(agent, edges)
            for lookups in range(_LOOKUPS + 1):
                answer = self._llm.ask(window.question(self._voter, lookups < _LOOKUPS), window.checked)
                if answer is None:
                    break
                if not answer.is_lookup:
                    yield answer
                    break


def _batches(effects: list[Anomaly]) -> Iterator[list[Anomaly]]:
    batch: list[Anomaly] = []
    for effect in sorted(effects, key=Anomaly.order):
        if len(batch) == MAX_EFFECTS or (batch and effect.start - batch[0].start > WINDOW):
            yield batch
            batch = []
        batch.append(effect)
    if batch:
        yield batch
