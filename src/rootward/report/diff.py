"""Edits as the lines of a diff."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from rootward.model.changes import DiffLine
from rootward.network.changes import Edit
from rootward.network.citation import Citation

if TYPE_CHECKING:
    from rootward.detect.state.state import NetworkState

_LONGEST = 400


def diff_lines(edits: Sequence[Edit], guilty: Collection[Edit], state: "NetworkState | None") -> Iterator[DiffLine]:
    def place(edit: Edit, line: Citation, is_old: bool) -> str | None:
        snapshot = state and (state.earlier if is_old else state.snapshot)
        return edit.place or (snapshot.place_of(line) if snapshot else None)

    shown: tuple[str, ...] = ()
    for edit in edits:
        path = (edit.device, *edit.headings)
        common = next((at for at, pair in enumerate(zip(shown, path, strict=False)) if pair[0] != pair[1]), len(shown))
        for depth, heading in list(enumerate(edit.headings))[max(common - 1, 0) :]:
            yield DiffLine(device=edit.device, sign=" ", text=" " * depth + heading[:_LONGEST])
        margin, is_guilty = " " * len(edit.headings), edit in guilty
        has_moved = edit.added and edit.removed and edit.removed[0].text == edit.added.text
        for line in edit.removed[:1] if has_moved else edit.removed:
            source = place(edit, line, is_old=True)
            yield DiffLine(
                device=edit.device, sign="-", text=margin + line.text[:_LONGEST], source=source, guilty=is_guilty
            )
        if edit.added:
            source, text = place(edit, edit.added, is_old=False), margin + edit.added.text[:_LONGEST]
            yield DiffLine(device=edit.device, sign="+", text=text, source=source, guilty=is_guilty)
        shown = (*path, edit.added.text) if edit.added else path
