"""What is known of each change, while it is held against the findings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from rootward.detect.changes.grouping import Change
from rootward.detect.changes.relevance import Relevance
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly, Basis
from rootward.model.evidence import Evidence
from rootward.model.findings import Findings, Unknown
from rootward.network.changes import Edit
from rootward.network.citation import Citation
from rootward.network.intent import Intent
from rootward.network.reach import Reach
from rootward.network.topology import Topology

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.changes.effects import Effects
    from rootward.detect.changes.loss import Loss
    from rootward.detect.state.state import NetworkState


CLOCKS_DIFFER = 30.0
AT_ONCE = 300.0
"""Seconds. The slowest timer in common use, BGP's hold time, runs out within this."""
MOST_LINES_CITED = 12

Status = Literal["cause", "suspect", "cleared"]


@dataclass(eq=False)
class Judged:
    change: Change
    status: Status = "suspect"
    why: Unknown | None = None
    """Its sentence in the packs, unless it is a cause."""
    guilty: dict[Edit, None] = field(default_factory=dict)
    explains: dict[Anomaly, list[Edit]] = field(default_factory=dict)
    basis: Basis = "observed"
    losses: "list[Loss]" = field(default_factory=list)
    anomaly: Anomaly | None = None
    logged: list[Anomaly] = field(default_factory=list)
    """What the logs alone make of it."""
    trigger: Anomaly | None = None


@dataclass
class Given:
    """The changes of an incident, and all that is known beside them."""

    changes: list[Change]
    knowledge: Knowledge
    topology: Topology
    state: "NetworkState | None" = None
    intent: Intent = field(default_factory=Intent)
    is_compared: bool = False
    """Whether the user asked what the differences do, with a baseline, a diff or an intent."""
    is_only_configurations: bool = False
    is_probed: bool = False
    absent: Sequence[str] = ()
    """The devices that only the baseline has."""
    progress: Callable[[str], None] = lambda doing: None


class Judgement:
    def __init__(self, given: Given, findings: Findings) -> None:
        self.given, self.findings, self.state = given, findings, given.state
        self.symptoms = [
            each for each in findings.anomalies if each.role == "symptom" and each.resource.kind != "session"
        ]
        self.effects: Effects | None = None
        self.relevance = Relevance(given.knowledge, given.topology, self.state.earlier if self.state else None)
        self.reach = Reach(given.topology)
        self.judged = [Judged(each) for each in given.changes]
        self.of_edit = {edit: each for each in self.judged for edit in each.change.edits}
        self.effects_of: defaultdict[Anomaly, list[Anomaly]] = defaultdict(list)
        for edge in findings.edges:
            self.effects_of[edge.cause].append(edge.effect)
        is_reported = any(each.signals - {"output"} for each in self.symptoms)
        self.is_a_gate = given.is_compared and given.is_only_configurations and not is_reported
        """Whether there is nothing but the differences to go on, so that the verdict is of them."""
        self.added = Findings()
        self.dropped: set[Anomaly] = set()

    def failures(self) -> list[Anomaly]:
        lineage = self.given.knowledge.lineage
        lasting = (each for each in self.symptoms if each.end is None)
        return [each for each in lasting if {"link_down", "device_down"}.intersection(lineage(each.type))]

    def blame(self, edits: Iterable[Edit], anomaly: Anomaly) -> None:
        for edit in edits:
            judged = self.of_edit[edit]
            time = judged.change.time if judged.change.is_exact else None
            if time is None or time <= anomaly.start + CLOCKS_DIFFER:
                judged.guilty[edit] = None
                judged.explains.setdefault(anomaly, []).append(edit)

    def is_blamed(self, anomaly: Anomaly) -> bool:
        return any(anomaly in each.explains for each in self.judged)

    def drop(self, symptoms: Iterable[Anomaly]) -> None:
        """With the settings that explain nothing else."""
        self.dropped.update(symptoms)
        self.dropped.update(each for each, own in self.effects_of.items() if own and self.dropped.issuperset(own))

    def is_cleared_by_the_model(self, edit: Edit) -> bool:
        if not (self.effects and self.state and edit.splice and edit.meaning == "modelled"):
            return False
        config = self.state.devices[edit.device].config
        return bool(config and config.is_whole) and not any(edit in each for each in self.effects.losses.values())

    def harm_of(self, anomaly: Anomaly) -> list[Anomaly]:
        found = [anomaly]
        for each in found:
            found += [effect for effect in self.effects_of[each] if effect not in found]
        return [each for each in found if each.role == "symptom"]

    def cited(self, edits: Iterable[Edit]) -> list[Evidence]:
        found: dict[Evidence, None] = {}
        for edit in edits:
            if self.state and edit.splice:
                gone = [Citation(edit.splice.observation, f"removed: {each.text.strip()}") for each in edit.removed]
                found |= dict.fromkeys(map(self.state.cite, [*filter(None, [edit.added]), *gone]))
            for commit in self.of_edit[edit].change.commits:
                places = {each.place for each in commit.commands if each.text.strip() in edit.texts}
                found |= dict.fromkeys(each for each in commit.records if each.source in places)
                if self.state and commit.observation is not None and commit.device == edit.device:
                    found[self.state.cite(Citation(commit.observation, edit.texts[0]))] = None
        return list(found)[:MOST_LINES_CITED]
