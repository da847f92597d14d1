"""Judges each change: it is a cause, it is cleared, or it stays a suspect."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, get_args

from rootward.detect.changes.grouping import Change
from rootward.detect.changes.relevance import Relevance
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly, Basis
from rootward.model.evidence import Evidence
from rootward.model.findings import Findings, ProvenEdge, Unknown
from rootward.model.resource import Resource
from rootward.network.changes import Edit
from rootward.network.citation import Citation
from rootward.network.intent import Intent
from rootward.network.topology import Endpoint, Topology
from rootward.util.text import listed_in_order

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.changes.effects import Effects
    from rootward.detect.changes.loss import Loss
    from rootward.detect.state.state import NetworkState

_CLOCKS_DIFFER = 30.0
_AT_ONCE = 300.0
"""Seconds. The slowest timer in common use, BGP's hold time, runs out within this."""
_TRIGGERS = frozenset(
    "device_reload device_restart device_crash process_crash supervisor_failover clear_command bgp_reset link_flap".split()
)
_MOST_LINES_CITED = 12
_MOST_LOSSES_LISTED = 200
_MOST_OF_THEM = 0.6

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
class ChangeDetector:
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
    effects: "Effects | None" = None
    judged: list[Judged] = field(default_factory=list)
    is_a_gate: bool = False
    """Whether there is nothing but the differences to go on, so that the verdict is of them."""

    def __call__(self, findings: Findings) -> Findings:
        return _Judgement(self, findings).result()


class _Judgement:
    def __init__(self, detector: ChangeDetector, findings: Findings) -> None:
        self._detector, self._findings, self._state = detector, findings, detector.state
        self._symptoms = [
            each for each in findings.anomalies if each.role == "symptom" and each.resource.kind != "session"
        ]
        self._effects = detector.effects = detector.effects or self._worked_out()
        self._relevance = Relevance(detector.knowledge, detector.topology, self._state.earlier if self._state else None)
        self._judged = detector.judged = [Judged(each) for each in detector.changes]
        self._of_edit = {edit: each for each in self._judged for edit in each.change.edits}
        self._effects_of: defaultdict[Anomaly, list[Anomaly]] = defaultdict(list)
        for edge in findings.edges:
            self._effects_of[edge.cause].append(edge.effect)
        is_reported = any(each.signals - {"output"} for each in self._symptoms)
        detector.is_a_gate = detector.is_compared and detector.is_only_configurations and not is_reported
        self._added = Findings()
        self._dropped: set[Anomaly] = set()

    def _worked_out(self) -> "Effects | None":
        detector = self._detector
        edits = [each.edits for each in detector.changes]
        if not (self._state and (detector.intent.requirements or any(edit.splice for each in edits for edit in each))):
            return None
        from rootward.detect.changes.effects import effects_of

        failed = {end for each in self._failures() for end in self._ports_of(each)}
        return effects_of(self._state, edits, failed, detector.intent, detector.progress)

    def _failures(self) -> list[Anomaly]:
        lineage = self._detector.knowledge.lineage
        lasting = (each for each in self._symptoms if each.end is None)
        return [each for each in lasting if {"link_down", "device_down"}.intersection(lineage(each.type))]

    def _ports_of(self, failure: Anomaly) -> list[Endpoint]:
        assert self._state
        if failure.resource.port or failure.device not in self._state.devices:
            return [Endpoint(failure.device, failure.resource.port)]
        return [Endpoint(failure.device, each) for each in self._state.devices[failure.device].interfaces]

    def result(self) -> Findings:
        by_record: dict[Evidence, Judged] = {
            record: each for each in self._judged for commit in each.change.commits for record in commit.records
        }
        for anomaly in (each for each in self._findings.anomalies if each.type == "config_change" and each.onsets):
            for judged in dict.fromkeys(filter(None, map(by_record.get, anomaly.evidence))):
                judged.logged.append(anomaly)
        if self._effects:
            self._by_the_model(self._effects)
        self._by_the_checks()
        self._by_aim()
        self._by_elimination()
        self._excuse_what_is_meant()
        complained_of = self._findings.complained_of
        complained_of = self._traffic_first() if complained_of is None else complained_of
        for judged in self._judged:
            if judged.explains:
                self._add_root(judged)
            else:
                self._clear_or_suspect(judged)
        removed = {each.device for each in self._detector.intent.meant}
        if self._detector.is_a_gate and (absent := [each for each in self._detector.absent if each not in removed]):
            self._added.unknown.append(Unknown("devices_absent", {"devices": listed_in_order(absent)}))
        # A change whose content is known needs no guess from its time.
        open_still = {anomaly for each in self._judged if each.status == "suspect" for anomaly in each.logged}
        self._dropped |= {anomaly for each in self._judged for anomaly in each.logged} - open_still
        findings, dropped = self._findings, self._dropped
        kept = replace(
            findings,
            anomalies=[each for each in findings.anomalies if each not in dropped],
            edges=[each for each in findings.edges if dropped.isdisjoint(each[:2])],
            unknown=[each for each in findings.unknown if not self._is_answered(each)],
        )
        return replace(self._added + kept, complained_of=complained_of)

    def _excuse_what_is_meant(self) -> None:
        """A check may find fault with a line all of whose losses the intent lists."""
        if not (effects := self._effects):
            return
        meant = {edit for loss in effects.meant for edit in effects.losses[loss]}
        meant -= {edit for loss, edits in effects.losses.items() if loss not in effects.meant for edit in edits}
        for judged in self._judged:
            excused = [anomaly for anomaly, edits in judged.explains.items() if meant.issuperset(edits)]
            self._drop([each for anomaly in excused for each in (anomaly, *self._harm_of(anomaly))])
            judged.explains = {anomaly: own for anomaly, own in judged.explains.items() if anomaly not in excused}
            judged.guilty = {each: None for each in judged.guilty if each not in meant}

    def _traffic_first(self) -> list[Anomaly] | None:
        """Where a sweep finds traffic lost to some edits, that is the incident. A spare path that others lose is not."""
        tests = [each for each in self._symptoms if each.path] if self._detector.is_probed else []
        harmful = {
            edit
            for each in self._judged
            for anomaly, edits in each.explains.items()
            for edit in edits
            if not set(tests).isdisjoint(self._harm_of(anomaly))
        }
        for judged in self._judged if harmful else ():
            judged.guilty = {each: None for each in judged.guilty if each in harmful}
            explained = (
                (anomaly, [each for each in edits if each in harmful]) for anomaly, edits in judged.explains.items()
            )
            judged.explains = {anomaly: edits for anomaly, edits in explained if edits}
        return tests if harmful else None

    def _is_answered(self, unknown: Unknown) -> bool:
        return self._detector.is_a_gate and unknown.reason in ("partial_view", "only_oddities")

    def _blame(self, edits: Iterable[Edit], anomaly: Anomaly) -> None:
        for edit in edits:
            judged = self._of_edit[edit]
            time = judged.change.time if judged.change.is_exact else None
            if time is None or time <= anomaly.start + _CLOCKS_DIFFER:
                judged.guilty[edit] = None
                judged.explains.setdefault(anomaly, []).append(edit)

    def _is_blamed(self, anomaly: Anomaly) -> bool:
        return any(anomaly in each.explains for each in self._judged)

    def _by_the_model(self, effects: "Effects") -> None:
        for anomaly, edits in effects.failed_tests.items():
            self._blame(edits, anomaly)
        listed: list[tuple[Loss, Anomaly]] = []
        settings = [each for each in self._findings.anomalies if each.role == "condition" and each.blamed]
        if not self._detector.is_a_gate:
            settings = [each for each in settings if self._harm_of(each)]
        for loss, edits in effects.losses.items():
            for judged in dict.fromkeys(self._of_edit[each] for each in edits):
                judged.losses.append(loss)
            seen = [*self._symptoms, *(settings if loss.kind == "port" else ())]
            shown = [each for each in seen if self._relevance.shows(each, loss) and self._lasts(each, edits)]
            if loss in effects.meant:
                self._drop(shown)
                continue
            is_required = loss.type == "intent_violated"
            if is_required and not loss.is_sure:
                self._added.unknown.append(Unknown("intent_not_traced", loss.params))
            elif is_required or (self._detector.is_a_gate and loss.is_sure and not shown):
                shown = [self._anomaly_of(loss, edits)] if is_required or len(listed) < _MOST_LOSSES_LISTED else []
                self._added.anomalies += shown
                if above := next((anomaly for each, anomaly in reversed(listed) if self._leads_to(each, loss)), None):
                    self._added.edges += [ProvenEdge(above, each) for each in shown]
                    self._effects_of[above] += shown
            for anomaly in shown:
                self._blame(edits, anomaly)
                if loss in effects.need_a_failure:
                    effects.need_a_failure.add(anomaly)
            listed += [(loss, each) for each in shown[:1]]

    def _lasts(self, symptom: Anomaly, edits: Sequence[Edit]) -> bool:
        """What came back by itself was not lost to an edit of long before, which is still there."""
        times = [time for each in edits if (time := self._of_edit[each].change.time) is not None]
        return symptom.end is None or any(abs(symptom.start - each) <= _AT_ONCE for each in times)

    def _leads_to(self, first: "Loss", second: "Loss") -> bool:
        from rootward.detect.changes.loss import Kind

        assert self._effects
        order, losses = get_args(Kind), self._effects.losses
        if order.index(first.kind) >= min(order.index(second.kind), order.index("route")):
            return False
        is_one_port = first.resource[:2] == second.resource[:2] or second.kind in ("route", "redundancy")
        return is_one_port and second.kind != "flow" and set(losses[first]) == set(losses[second])

    def _anomaly_of(self, loss: "Loss", edits: Sequence[Edit]) -> Anomaly:
        evidence = self._cited(edits)
        basis: Basis = "derived" if edits else "observed"
        if not edits and loss.flow and self._effects and self._state:
            path = self._effects.models.now.trace(loss.flow)
            steps = [each.source for each in next(path.branches()) if each.source]
            lines = [each for drop in path.drops for each in drop.evidence] or steps
            evidence += map(self._state.cite, lines[:_MOST_LINES_CITED])
        return Anomaly(loss.type, loss.resource, evidence=evidence, basis=basis, reason=loss.reason, params=loss.params)

    def _drop(self, symptoms: Iterable[Anomaly]) -> None:
        """With the settings that explain nothing else."""
        self._dropped.update(symptoms)
        self._dropped.update(each for each, own in self._effects_of.items() if own and self._dropped.issuperset(own))

    def _is_cleared_by_the_model(self, edit: Edit) -> bool:
        if not (self._effects and self._state and edit.splice and edit.meaning == "modelled"):
            return False
        config = self._state.devices[edit.device].config
        return bool(config and config.is_whole) and not any(edit in each for each in self._effects.losses.values())

    def _harm_of(self, anomaly: Anomaly) -> list[Anomaly]:
        found = [anomaly]
        for each in found:
            found += [effect for effect in self._effects_of[each] if effect not in found]
        return [each for each in found if each.role == "symptom"]

    def _by_the_checks(self) -> None:
        """A setting that a check finds at fault is the doing of the edit that it cites, or that broke the same things."""
        edits = [each for each in self._of_edit if each.may_matter]
        settings = (each for each in self._findings.anomalies if each.blamed and each not in self._dropped)
        types, covered = self._detector.knowledge.types, set[Anomaly]()

        def likelihood(setting: Anomaly) -> tuple[bool, bool, float]:
            is_cited = any(self._cites(setting, each) for each in edits if each.device == setting.device)
            return setting.basis == "suspected", not is_cited, -types[setting.type].prior

        for setting in sorted(settings, key=likelihood) if edits else ():
            if covered.issuperset(harm := self._harm_of(setting)):
                continue
            near = {setting.device, setting.resource.peer, *setting.blamed}
            known = [edit for each in self._judged for anomaly in harm for edit in each.explains.get(anomaly, ())]
            cited = [each for each in edits if each.device in near and self._cites(setting, each)]
            if known:
                found = [each for each in dict.fromkeys(known) if each.device in near or setting.role == "symptom"]
            elif setting.basis == "suspected" or not self._is_a_setting(setting):
                found = cited
            else:
                suspects = (each for each in edits if each.device in near and not self._is_cleared_by_the_model(each))
                found = [each for each in suspects if self._relevance.may_reach(each, setting)]
                found = cited or [each for each in found if self._relevance.is_aimed_at(each, setting)] or found
                found = [each for each in found if each.device in setting.blamed] or found
            if found and (known or len({self._of_edit[each] for each in found}) == 1):
                covered.update(harm)
                for anomaly in (setting, *(() if known else harm)):
                    self._blame(found, anomaly)

    def _is_a_setting(self, anomaly: Anomaly) -> bool:
        return bool(self._relevance.kinds(anomaly) & {"misconfiguration", "config_change", "service_down"})

    def _cites(self, setting: Anomaly, edit: Edit) -> bool:
        if not (edit.added and self._state):
            return False
        lines = (each for each, line in self._state.cited.items() if line in setting.evidence)
        if edit.subject == "configuration":
            return any(each == edit.added if edit.splice else each.text == edit.added.text for each in lines)
        words = edit.added.text.partition(":")[2] if edit.subject == "services" else edit.added.text
        return any(each.observation == edit.added.observation and each.text.endswith(words.strip()) for each in lines)

    def _by_aim(self) -> None:
        """A port or a session that fails just after a line of its own was typed."""
        edits = [each for each in self._of_edit if each.may_matter and (each.port or each.neighbor)]
        for edit in (each for each in edits if not self._is_cleared_by_the_model(each)):
            change = self._of_edit[edit].change
            for symptom in (each for each in self._symptoms if self._relevance.is_aimed_at(edit, each)):
                is_at_once = change.is_exact and change.time and symptom.start - change.time <= _AT_ONCE
                is_stated = symptom.type in ("interface_shutdown", "bgp_neighbor_shutdown")
                if (is_at_once or is_stated) and not (edit.splice and self._is_blamed(symptom)):
                    self._blame([edit], symptom)

    def _by_elimination(self) -> None:
        """Tests that passed in the baseline and that nothing explains, with only one change on their way."""
        state = self._state
        if not (state and state.earlier and state.earlier.test_results):
            return
        from rootward.detect.state.checks.drift import from_earlier
        from rootward.detect.state.checks.outliers import BY_ROUTING, bearing_on

        firm = (each for each in self._findings.anomalies if each.blamed and each.basis == "observed")
        explained = {each for setting in firm for each in self._harm_of(setting)}
        left = [each for each in state.symptoms if each.anomaly not in explained and not self._is_blamed(each.anomaly)]
        bearings = {each.anomaly: bearing_on(state, each) for each in left}
        if 2 * len(left) <= len(state.symptoms):
            return
        fits: dict[Edit, tuple[bool, float]] = {}
        for edit in (each for each in self._of_edit if each.may_matter):
            weights = [
                own.get(edit.device, 0) for each, own in bearings.items() if self._relevance.may_reach(edit, each)
            ]
            # Any router's policy may hold a route back. A filter or a tunnel has to be on the way.
            weights = [each for each in weights if each > BY_ROUTING or edit.subject in ("configuration", "services")]
            if (share := sum(weights) / len(left)) >= _MOST_OF_THEM:
                fits[edit] = not self._is_cleared_by_the_model(edit), round(share, 1)
        best = [each for each, fit in fits.items() if fit == max(fits.values())]
        drifted = {
            name for name, own in from_earlier(state).items() if own and any(name in each for each in bearings.values())
        }
        is_alone = len({self._of_edit[each] for each in best}) == 1 and drifted <= {each.device for each in best}
        for edit in best:
            self._of_edit[edit].basis = "derived" if is_alone else "suspected"
            for anomaly in (each for each, own in bearings.items() if edit.device in own):
                self._blame([edit], anomaly)

    def _cited(self, edits: Iterable[Edit]) -> list[Evidence]:
        found: dict[Evidence, None] = {}
        for edit in edits:
            if self._state and edit.splice:
                gone = [Citation(edit.splice.observation, f"removed: {each.text.strip()}") for each in edit.removed]
                found |= dict.fromkeys(map(self._state.cite, [*filter(None, [edit.added]), *gone]))
            for commit in self._of_edit[edit].change.commits:
                places = {each.place for each in commit.commands if each.text.strip() in edit.texts}
                found |= dict.fromkeys(each for each in commit.records if each.source in places)
                if self._state and commit.observation is not None and commit.device == edit.device:
                    found[self._state.cite(Citation(commit.observation, edit.texts[0]))] = None
        return list(found)[:_MOST_LINES_CITED]

    def _add_root(self, judged: Judged) -> None:
        change = judged.change
        judged.guilty = {each: None for each in change.edits if each in judged.guilty}
        devices = tuple(dict.fromkeys(each.device for each in judged.guilty))
        first = min(each.start for each in judged.explains)
        records = [record for each in change.commits for record in each.records]
        root = judged.anomaly = Anomaly(
            "config_change",
            Resource(devices[0], part=change.id, kind="change"),
            # A collector saw it later than it was made.
            onsets=[] if change.time is None else [min(change.time, first)],
            evidence=list(dict.fromkeys([*self._cited(judged.guilty), *records])),
            role="condition" if judged.basis == "suspected" else "symptom",
            basis=judged.basis,
            blamed=devices,
        )
        judged.status = "suspect" if judged.basis == "suspected" else "cause"
        judged.why = Unknown("change_on_the_way") if judged.basis == "suspected" else None
        indirect = {effect for each in judged.explains for effect in self._effects_of[each]}
        self._added.anomalies.append(root)
        for anomaly, edits in judged.explains.items():
            if anomaly not in indirect:
                self._added.edges.append(ProvenEdge(root, anomaly, why=edits[0].texts[0]))
        judged.trigger = self._trigger(judged, first)

    def _trigger(self, judged: Judged, first: float) -> Anomaly | None:
        if self._effects and not self._effects.need_a_failure.isdisjoint(judged.explains):
            failures = (each for each in self._failures() if each not in judged.explains)
            return min(failures, key=Anomaly.order, default=None)
        if (time := judged.change.time) is None or first - time <= _AT_ONCE:
            return None
        near = {name for each in judged.explains for name in (each.device, each.resource.peer)}
        events = (each for each in self._findings.anomalies if each.type in _TRIGGERS and each.device in near)
        return max((each for each in events if time < each.start <= first + _AT_ONCE), key=Anomaly.order, default=None)

    def _clear_or_suspect(self, judged: Judged) -> None:
        judged.status, judged.why = self._status(judged)
        detector = self._detector
        has_lost = any(each.is_sure for each in judged.losses)
        if judged.status == "suspect" and detector.is_compared and (has_lost or not detector.is_probed):
            self._added.unknown.append(Unknown("change_in_doubt", {"change": judged.change.id}))
        if judged.status == "suspect" and len(judged.change.devices) > 1 and len(judged.logged) > 1:
            first = judged.logged[0]
            resource = Resource(first.device, part=judged.change.id, kind="change")
            judged.anomaly = replace(first, resource=resource, blamed=tuple(judged.change.devices))
            self._added.pushes.append((judged.anomaly, judged.logged))

    def _status(self, judged: Judged) -> tuple[Status, Unknown]:
        change, detector = judged.change, self._detector
        symptoms = [each for each in self._symptoms if each not in self._dropped]
        if change.is_exact and symptoms and all(each.start + _CLOCKS_DIFFER < (change.time or 0) for each in symptoms):
            return "cleared", Unknown("change_came_later")
        has_recovered = any(each.end is not None for each in symptoms)
        # Two commits may have cancelled out, and what the first broke has then recovered.
        if not change.is_content_known or (
            has_recovered and sum(bool(each.records) for each in change.commits) > len(change.devices)
        ):
            return "suspect", Unknown("change_not_shown")
        reviewed = {each.line for each in detector.intent.meant if each.line}
        edits = [each for each in change.edits if each.may_matter and reviewed.isdisjoint(each.texts)]
        if not edits:
            is_reviewed = any(each.may_matter for each in change.edits)
            return "cleared", Unknown(
                "change_is_meant" if is_reviewed else "change_is_inert" if change.edits else "change_is_empty"
            )
        effects = self._effects
        losses = [
            each
            for each in judged.losses
            if effects and each not in effects.meant and set(effects.losses[each]) & set(edits)
        ]
        state = self._state
        whole = {
            each.device for each in edits if state and each.splice and state.devices[each.device].settings.is_whole
        }
        unread = [each for each in edits if each.meaning == "unknown" or not each.splice or each.device not in whole]
        if not (losses or unread):
            return "cleared", Unknown("change_is_meant" if judged.losses else "change_loses_nothing")
        doubted = [*unread, *(edit for each in losses if effects and not each.is_sure for edit in effects.losses[each])]
        if symptoms and not detector.is_a_gate:
            if not any(self._relevance.may_reach(edit, each) for edit in doubted for each in symptoms):
                return "cleared", Unknown("change_cannot_reach")
        if not unread:
            return "suspect", Unknown("change_loses")
        is_read = unread[0].meaning == "modelled" or not unread[0].splice
        return "suspect", Unknown(
            "change_needs_config" if is_read else "change_not_understood",
            {"line": unread[0].texts[0], "device": unread[0].device},
        )
