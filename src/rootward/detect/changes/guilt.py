"""Finds the edits that cause each loss, by undoing them in the model."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rootward.detect.changes.models import Model, Models
from rootward.network.changes import Edit

Test = Callable[[Model], bool]
"""Whether some harm shows. It does as things are, and does not with every edit undone."""

_MOST_DEVICES_MODELLED = 12_000
_FEWEST_MODELS = 12
_MOST_COMPANIONS = 12


class Guilt(NamedTuple):
    undone: list[Edit]
    """The fewest whose undoing ends all the harm."""
    causes: dict[Test, list[Edit]]
    """Each is needed for that harm. An ACL's line and the line that applies it both are."""


class Search:
    def __init__(self, models: Models, progress: Callable[[str], None]) -> None:
        self._models, self._progress = models, progress
        self._left = max(_MOST_DEVICES_MODELLED // len(models.now.devices), _FEWEST_MODELS)

    def guilt(self, tests: Sequence[Test], changes: Sequence[Sequence[Edit]]) -> Guilt:
        """Narrows from whole changes to devices to lines. In a large network it may stop at the wider."""
        if not tests:
            return Guilt([], {})
        replayable = set(self._models.edits)
        groups = [own for each in changes if (own := [edit for edit in each if edit in replayable])]
        edits = self._fewest(groups, [], tests)
        names = dict.fromkeys(each.device for each in edits)
        edits = self._fewest([[each for each in edits if each.device == name] for name in names], [], tests)
        # A heading takes its whole stanza with it, so its lines are preferred.
        undone = self._fewest([[each] for each in sorted(edits, key=lambda each: each.is_heading)], [], tests)
        causes: dict[Test, list[Edit]] = {each: [] for each in tests}
        for edit in undone:
            rest = [each for each in undone if each is not edit]
            model = self._undoing(rest) if rest else self._models.now
            for test in (each for each in tests if not model or each(model)):
                causes[test].append(edit)
        self._add_companions(undone, causes)
        return Guilt(undone, {test: own or undone for test, own in causes.items()})

    def _undoing(self, edits: Sequence[Edit]) -> Model | None:
        self._left -= 1
        self._progress("undoing the edits, a few at a time")
        return self._models.undoing(edits) if self._left >= 0 else None

    def _fewest(self, groups: list[list[Edit]], undone: list[Edit], tests: Sequence[Test]) -> list[Edit]:
        """Junker's QuickXplain. All of `groups` with `undone` end the harm, and `undone` alone do not."""
        if len(groups) < 2:
            return [edit for each in groups for edit in each]
        first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]

        def is_enough(more: list[Edit]) -> bool:
            model = self._undoing([*undone, *more])
            return model is not None and not any(each(model) for each in tests)

        all_first = [edit for each in first for edit in each]
        if is_enough(all_first):
            return self._fewest(first, undone, tests)
        of_second = self._fewest(second, [*undone, *all_first], tests)
        return of_second if is_enough(of_second) else self._fewest(first, [*undone, *of_second], tests) + of_second

    def _add_companions(self, undone: list[Edit], causes: dict[Test, list[Edit]]) -> None:
        for name in dict.fromkeys(each.device for each in undone):
            others = [each for each in self._models.edits if each.device == name and each not in undone]
            own = [test for test, edits in causes.items() if any(each.device == name for each in edits)]
            elsewhere = [each for each in undone if each.device != name]
            for edit in [each for each in others if not each.is_heading][:_MOST_COMPANIONS]:
                model = self._undoing([*elsewhere, edit])
                for test in (each for each in own if model and not each(model)):
                    causes[test].append(edit)
