"""A scope agent: reads its own evidence, and looks for causes among its own and its neighbours' findings."""

from collections.abc import Callable, Iterable, Iterator

from rootward.causal.graph import Edge, Proposal, edge_at, reasons_agree, searched_times
from rootward.causal.paths import CauseLocation, Paths
from rootward.detect.logs.dedup import WINDOW, fold, type_at
from rootward.detect.logs.exchange import Announce, Ask, Confirm, Exchange
from rootward.detect.logs.findings import Findings
from rootward.detect.logs.policy import Candidate, Policy
from rootward.detect.logs.scopes import Scope
from rootward.knowledge.base import Knowledge, Rule
from rootward.knowledge.schema import AnomalyType
from rootward.model.anomaly import Anomaly, ResolvedEvent, Resource
from rootward.network.ports import card_of

Search = Callable[[Anomaly, Rule, CauseLocation], Iterable[Anomaly]]


class ScopeAgent:
    def __init__(self, scope: Scope, knowledge: Knowledge, paths: Paths, exchange: Exchange, policy: Policy) -> None:
        self._scope = scope
        self._knowledge = knowledge
        self._paths = paths
        self._exchange = exchange
        self._policy = policy
        self._findings = Findings()
        self._heard = Findings()
        self.anomalies: list[Anomaly] = []
        exchange.join(self, scope.observations)

    def observe(self) -> list[Anomaly]:
        """Turn the scope's evidence into anomalies, and announce the faults that affect a whole device."""
        for device, seen in self._scope.observations.items():
            found = self._read(seen)
            self._findings.add(device, found)
            self.anomalies += found
        for anomaly in self.anomalies:
            self._exchange.types.add(anomaly.type)
            kind = self._knowledge.types[anomaly.type]
            if kind.role == "fault" and kind.at == "device":
                self._exchange.announce(self, anomaly)
        return self.anomalies

    def answer(self, ask: Ask) -> Confirm:
        return Confirm(self._findings.at(*ask))

    def hear(self, announcement: Announce) -> None:
        self._heard.add(announcement.to, [announcement.anomaly])

    def ask_about(self, device: str, since: float, until: float) -> list[Anomaly]:
        """Whatever any agent holds of that device in that time."""
        ask = Ask(device, CauseLocation(device, ""), frozenset(self._exchange.types), since, (since + until) / 2, until)
        return [*self._findings.at(*ask), *self._exchange.ask(self, ask)]

    def reported_leads(self, effect: Anomaly) -> list[Edge]:
        return list(self._leads(effect, self._exchange.rules_for(effect.type), self._reported))

    def silent_leads(self, effect: Anomaly) -> list[Edge]:
        """Causes that nothing reported."""
        return list(self._leads(effect, self._knowledge.inferable(effect.type), self._silent))

    def propose(self, effect: Anomaly, leads: list[Edge]) -> list[Proposal]:
        chosen = self._policy.explain(effect, leads) if leads else ()
        return [Proposal(lead.cause, effect, self._knowledge.rule_of(lead.relation)) for lead in chosen]

    def _read(self, observations: list[ResolvedEvent]) -> list[Anomaly]:
        # With equal stamps a fault goes before its recovery, whatever the order of the lines.
        observations.sort(key=lambda seen: (seen.time, not seen.evidence.meaning.raises, seen.evidence.text))
        plain = [(self._type_of(seen, None), seen) for seen in observations if len(seen.evidence.meaning.raises) < 2]
        anomalies = fold(plain, self._knowledge)
        if len(plain) == len(observations):
            return anomalies
        certain = Findings()
        faults = (anomaly for anomaly in anomalies if self._knowledge.types[anomaly.type].role == "fault")
        certain.add(observations[0].resource.device, faults)
        return fold([(self._type_of(seen, certain), seen) for seen in observations], self._knowledge)

    def _type_of(self, observation: ResolvedEvent, certain: Findings | None) -> str | None:
        time, resource, evidence = observation
        types = self._knowledge.types
        raises = evidence.meaning.raises
        if len(raises) < 2 or certain is None:
            return type_at(types[raises[0]], resource) if raises else None
        names = [type_at(types[name], resource) for name in raises]

        def in_window(effect: Anomaly, rule: Rule, spot: CauseLocation) -> Iterable[Anomaly]:
            return certain.at(spot.device or "", spot, rule.causes, time - WINDOW, time, time + WINDOW)

        reasons = frozenset(filter(None, [evidence.meaning.reason]))
        trials = (Anomaly(name, resource, [time], reasons=reasons) for name in names)
        candidates = [
            Candidate(types[trial.type], list(self._leads(trial, self._knowledge.explaining(trial.type), in_window)))
            for trial in trials
        ]
        chosen = self._policy.interpret(observation, candidates).type.id
        return chosen if chosen in names else names[0]

    def _leads(self, effect: Anomaly, rules: Iterable[Rule], search: Search) -> Iterator[Edge]:
        for rule in rules:
            relation = rule.relation
            for condition in relation.when if reasons_agree(relation, effect) else ():
                for spot in self._paths.spots(condition, effect.resource):
                    for cause in search(effect, rule, spot):
                        if edge := edge_at(spot, cause, effect, relation, self._paths):
                            yield edge

    def _reported(self, effect: Anomaly, rule: Rule, spot: CauseLocation) -> Iterable[Anomaly]:
        since, until = searched_times(effect, rule.relation)
        if spot.device is None:
            return self._heard.at(effect.resource.device, spot, rule.causes, since, effect.start, until)
        ask = Ask(spot.device, spot, rule.causes, since, effect.start, until)
        return [*self._findings.at(*ask), *self._exchange.ask(self, ask)]

    def _silent(self, effect: Anomaly, rule: Rule, spot: CauseLocation) -> Iterator[Anomaly]:
        if spot.device is None or spot.assumed:
            return
        # Only of the ports that the topology lists can it be told whether a whole card has gone.
        if spot.card_of and not self._paths.topology.cables_at(spot.device, spot.card_of):
            return
        for kind in rule.silent:
            if kind.id != effect.type and (resource := _place_for(kind, spot.device, spot)):
                yield Anomaly(kind.id, resource, [effect.start], inferred=True, polled=effect.polled)


def _place_for(kind: AnomalyType, device: str, spot: CauseLocation) -> Resource | None:
    """Where on the spot an anomaly of that type would be, if the spot says."""
    if kind.at == "port":
        return Resource(device, spot.port) if spot.port else None
    if kind.at == "card":
        card = card_of(spot.card_of) if spot.card_of else None
        return Resource(device, part=card) if card else None
    return Resource(device) if kind.at == "device" and not spot.port else None
