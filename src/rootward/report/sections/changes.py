"""What the changes add to a report."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from rootward.causal.analysis import Analysis
from rootward.causal.roots import Root
from rootward.detect.changes.detector import ChangeDetector
from rootward.detect.changes.grouping import Change
from rootward.detect.changes.judgement import Judged, Status
from rootward.model.anomaly import Anomaly
from rootward.model.changes import ReportedChange, ReportedLoss
from rootward.model.evidence import Evidence
from rootward.model.flow_trace import DeviceEdit, ProposedFix
from rootward.model.resource import Resource
from rootward.model.times import as_datetime, duration
from rootward.network.changes import Edit
from rootward.report.commands import commands
from rootward.report.diff import diff_lines
from rootward.report.evidence_index import EvidenceIndex
from rootward.report.messages import Messages
from rootward.report.sections.section import Contribution, Section
from rootward.util.text import counted, listed, listed_in_order

if TYPE_CHECKING:
    from rootward.detect.changes.loss import Loss

MAX_CHANGES = 200
MAX_LINES = 400
MAX_LOSSES = 50
_MOST_UNDONE = 100
"""Devices. Each one's lines are tried on its configuration."""
_MOST_ENTRIES = 6
_QUOTED = 2
_LONGEST_QUOTE = 90
_FIRST = ("cause", "suspect", "cleared")


@dataclass
class ChangesSection(Section):
    detector: ChangeDetector
    analysis: Analysis
    messages: Messages

    def list_evidence(self, index: EvidenceIndex) -> None:
        """A change cites the records of the logs and of the devices' output."""

    @cached_property
    def _roots(self) -> dict[Judged, Root]:
        """The causes that each change is, or that its time alone ties it to."""
        found: dict[Judged, Root] = {}
        graph = self.analysis.graph
        for root in self.analysis.causes:
            above = (each for each, edge in graph.causes_of[root.original].items() if edge.relation.same_event)
            records = {
                record for each in (root.anomaly, *above) if each.resource.kind != "session" for record in each.evidence
            }
            for judged in self.detector.judged:
                own = (record for each in judged.change.commits for record in each.records)
                is_root = judged.anomaly and judged.anomaly.resource.id == root.anomaly.resource.id
                if is_root or (judged.status == "suspect" and not records.isdisjoint(own)):
                    found.setdefault(judged, root)
        return found

    def summary_of(self, root: Root) -> str | None:
        if root.anomaly.resource.kind != "change":
            return None
        judged = next(each for each in self.detector.judged if each.change.id == root.anomaly.resource.part)
        sentences = [self._made(judged, list(root.anomaly.blamed))]
        if judged.trigger:
            waited = judged.trigger.start - (judged.change.time or 0)
            name = "change_waited" if judged.change.time and judged.trigger.onsets else "change_triggered"
            time = duration(waited) if name == "change_waited" else ""
            sentences.append(self.messages.say(name, time=time, trigger=self.messages.statement(judged.trigger)))
        return " ".join(sentences)

    def remark_on(self, root: Root) -> str | None:
        changes = [each.change for each, own in self._roots.items() if own is root]
        if root.anomaly.resource.kind == "change" or len(changes) != 1 or not changes[0].only("user"):
            return None
        return self.messages.say("change_made_by", who=self._who(changes[0]).strip())

    def _made(self, judged: Judged, devices: list[str]) -> str:
        change, edits = judged.change, list(judged.guilty)
        what = listed(dict.fromkeys(map(self._edit, edits)), _QUOTED) if edits else ""
        who = self._who(change)
        if change.time is not None:
            when = f"{as_datetime(change.time):%Y-%m-%d %H:%M:%S}"
            who += self.messages.say("change_at" if change.is_exact else "change_seen_at", time=when)
        name = "change_pushed" if len(devices) > 1 else "change_made"
        return self.messages.say(name, devices=listed_in_order(devices), who=who, what=f": {what}" if what else "")

    def _who(self, change: Change) -> str:
        user, source = change.only("user"), change.only("source")
        is_only_the_last = all(each.is_a_header for each in change.commits if each.user)
        by = self.messages.say("change_last_by" if is_only_the_last else "change_by", user=user) if user else ""
        return by + (self.messages.say("change_from", source=source) if source else "")

    def _edit(self, edit: Edit) -> str:
        new, old = (_quoted(each.text) if each else "" for each in (edit.added, next(iter(edit.removed), None)))
        name = (
            "edit_moved" if new == old else "edit_replaced" if new and old else "edit_added" if new else "edit_removed"
        )
        if not edit.splice and edit.added and edit.place and not old:
            name = "edit_entered"
        text = self.messages.say(name, new=new, old=old)
        headings = " ".join(each.rstrip(" {") for each in edit.headings)
        return self.messages.say("edit_under", edit=text, heading=_quoted(headings)) if headings else text

    def contribution(self, index: EvidenceIndex, ids: Mapping[Anomaly, str]) -> Contribution:
        detector, say = self.detector, self.messages.say
        judged = sorted(detector.judged, key=lambda each: (_FIRST.index(self._status(each)), -(each.change.time or 0)))
        judged.sort(
            key=lambda each: self.analysis.causes.index(self._roots[each]) if each in self._roots else len(judged)
        )
        changes = [self._reported(each, ids) for each in judged[:MAX_CHANGES]]
        part = Contribution(changes=changes, next_steps=list(islice(self._next_steps(judged), 3)))
        doubted = {each.params["change"] for each in self.analysis.unknown if each.reason == "change_in_doubt"}
        if not self.analysis.roots and (first := next((each for each in changes if each.id in doubted), None)):
            more = (
                say("more_changes_in_doubt", changes=counted(len(doubted) - 1, "more change"))
                if len(doubted) > 1
                else ""
            )
            part.doubt = f"{first.summary} {more}".strip()
        if detector.is_a_gate:
            entries = dict.fromkeys(
                each.entry for own in changes for each in own.losses if each.entry and not each.meant
            )
            if 0 < len(entries) <= _MOST_ENTRIES:
                part.next_steps.append(say("if_meant", entries=", ".join(filter(None, entries))))
            lines = sum(len(each.change.edits) for each in judged)
            devices = counted(len({name for each in judged for name in each.change.devices}), "device")
            is_meant = detector.effects and detector.effects.meant
            name = (
                "nothing_changed" if not lines else "changes_lose_what_is_meant" if is_meant else "changes_lose_nothing"
            )
            part.all_clear, part.speaks_for_all = say(name, lines=counted(lines, "edit"), devices=devices), True
            if required := len(detector.intent.requirements):
                part.all_clear += " " + say("intent_holds", flows=counted(required, "flow"))
        elif (
            cleared := [each for each in changes if each.status == "cleared" and each.lines]
            if self.analysis.roots
            else []
        ):
            devices = listed_in_order({name for each in cleared for name in each.devices})
            names = (
                ("other_changes_cleared", "other_change_cleared")
                if self._roots
                else ("changes_cleared", "change_cleared")
            )
            part.headline = say(names[len(cleared) == 1], devices=devices)
        return part

    def proposed_fix(self) -> ProposedFix | None:
        first = (each for each, root in self._roots.items() if root is self.analysis.causes[0])
        edits = [edit for each in first for edit in self._undone[each]]
        return ProposedFix(edits=edits, summary=self.messages.say("change_undone")) if edits else None

    @cached_property
    def _undone(self) -> dict[Judged, list[DeviceEdit]]:
        return {each: list(self._undo(each)) for each in self._roots}

    def _status(self, judged: Judged) -> Status:
        if judged in self._roots:
            return "cause"
        return "suspect" if judged.status == "cause" else judged.status

    def _reported(self, judged: Judged, ids: Mapping[Anomaly, str]) -> ReportedChange:
        change, root, say = judged.change, self._roots.get(judged), self.messages.say
        ordered = (
            sorted(change.edits, key=lambda each: each not in judged.guilty)
            if len(change.edits) > MAX_LINES // 4
            else change.edits
        )
        lines = list(diff_lines(ordered, judged.guilty, self.detector.state))
        losses = [self._loss(each) for each in judged.losses[:MAX_LOSSES]]
        sentences = [self._made(judged, change.devices)]
        if judged.why and judged.why.reason == "change_loses":
            worst = min((each for each in losses if not each.meant), key=lambda each: not each.sure, default=losses[0])
            sentences.append(say("change_loses" if worst.sure else "change_may_lose", loss=worst.summary))
        elif judged.why:
            sentences.append(self.messages.explain(judged.why))
        node = root.anomaly if root else next(iter(judged.logged), judged.anomaly)
        return ReportedChange(
            id=change.id,
            status=self._status(judged),
            summary=" ".join(sentences),
            devices=change.devices,
            user=change.only("user"),
            source=change.only("source"),
            time=None if change.time is None else as_datetime(change.time),
            revision=change.only("revision"),
            comment=change.only("comment"),
            anomaly=ids.get(node) if node else None,
            trigger=self.messages.statement(judged.trigger) if judged.trigger else None,
            lines=lines[:MAX_LINES],
            more_lines=len(lines[MAX_LINES:]),
            losses=losses,
            undo=self._undone.get(judged, []),
        )

    def _loss(self, loss: "Loss") -> ReportedLoss:
        effects = self.detector.effects
        assert effects
        summary = self.messages.statement(Anomaly(loss.type, loss.resource, reason=loss.reason, params=loss.params))
        entry = _entry(loss, effects.losses[loss]) if loss.type != "intent_violated" else None
        return ReportedLoss(
            kind=loss.kind, summary=summary, sure=loss.is_sure, meant=loss in effects.meant, entry=entry
        )

    def _undo(self, judged: Judged) -> Iterator[DeviceEdit]:
        state, effects = self.detector.state, self.detector.effects
        if not (state and effects):
            return
        from rootward.platforms.diffs.edits import with_their_rules
        from rootward.repair.undo import undo_lines

        needed = [each for each in judged.guilty if each in effects.undone] or list(judged.guilty)
        needed = with_their_rules(needed, judged.change.edits)
        for name in list(dict.fromkeys(each.device for each in needed))[:_MOST_UNDONE]:
            edits, config = (
                [each for each in needed if each.device == name],
                state.devices[name].config,
            )
            if config and (lines := undo_lines(config, [each for each in edits if each.splice])):
                yield DeviceEdit(device=name, lines=list(lines))

    def _next_steps(self, judged: list[Judged]) -> Iterator[str]:
        """For a root, its type has the same step already."""
        for each in (each for each in judged if each.status == "suspect" and each.why and not self.analysis.causes):
            assert each.why
            name = each.change.devices[0]
            if each.why.reason == "change_not_shown" and self.analysis.roots:
                records: list[Evidence] = [record for commit in each.change.commits for record in commit.records]
                # The line of a commit is much the same on several platforms.
                records[1:] = [record for root in self.analysis.roots for record in root.anomaly.evidence]
                logged = Anomaly("config_change", Resource(name), evidence=records)
                shown = commands(logged, ["last_change"], self.detector.topology)
                yield self.messages.run(name, shown) if shown else self.messages.say("give_baseline", device=name)
            elif each.why.reason == "change_needs_config" and (self.analysis.roots or self.detector.is_compared):
                yield self.messages.say("give_baseline", device=each.why.params["device"])
            elif self.detector.is_a_gate and not each.losses:
                yield self.messages.say("review_change", example='{line: "..."}')


def _quoted(text: str) -> str:
    text = text.strip().rstrip(";{ ")
    return f'"{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."}"'


def _entry(loss: "Loss", edits: list[Edit]) -> str:
    """A filter's flows are too many to list, so its lines stand for them."""
    resource = loss.resource
    entries: list[dict[str, object]]
    if loss.kind in ("setting", "flow"):
        entries = [{"line": each.texts[0]} for each in edits]
    elif loss.prefix:
        entries = [{"prefix": str(loss.prefix)}]
    elif loss.kind == "adjacency" and (resource.peer or resource.address):
        entries = [{"device": resource.device, "peer": resource.peer or resource.address}]
    else:
        entries = [{"device": resource.device, "interface": resource.port, "vlan": loss.vlan}]
    pairs = (", ".join(f"{key}: {json.dumps(value)}" for key, value in each.items() if value) for each in entries)
    return ", ".join(f"{{{each}}}" for each in pairs)
