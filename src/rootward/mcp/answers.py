"""Cuts a diagnosis down to what fits an assistant's context, and keeps the rest for when it asks."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from threading import RLock
from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.model.diagnosis import as_plain
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site, view_of
from rootward.readers.sources import Source
from rootward.report.chain import Chains, Step
from rootward.tools.evidence import evidence_row
from rootward.tools.result import LONGEST_TEXT
from rootward.tools.view import View
from rootward.util.errors import InputError
from rootward.util.text import clipped

_KEPT = 16
_KEPT_WHOLE = 4
"""With all their inputs, which take far more memory than a diagnosis."""
_MAX_ROOTS = 5
_MAX_STEPS = 12
_MAX_LISTED = 8
_REPORT_PAGE = 30_000

Answer = dict[str, Any]
Named = Annotated[str, Field(description="As an earlier answer named it.")]


@dataclass
class Kept:
    view: View
    site: Site
    settings: Settings
    sources: Callable[[], list[Source]]
    """What it was made from. Files are looked for again, in the allowed folders."""


class Answers:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, Kept] = OrderedDict()
        self.turn = RLock()
        """Two diagnoses at once would be no faster, and take twice the memory. The tools share caches."""

    def diagnosed(self, site: Site, sources: Callable[[], list[Source]], settings: Settings) -> Answer:
        with self.turn:
            return self.brief(Kept(view_of(site.incident(sources(), settings), settings), site, settings, sources))

    def __getitem__(self, name: str) -> Kept:
        with self.turn:
            if name not in self._kept:
                raise InputError("there is no such diagnosis", hint=f"only the last {_KEPT} are kept; make it again")
            return self._kept[name]

    def brief(self, kept: Kept) -> Answer:
        name, diagnosis = secrets.token_hex(4), kept.view.diagnosis
        with self.turn:
            self._kept[name] = kept
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
            for old in list(self._kept.values())[:-_KEPT_WHOLE]:
                old.view = replace(old.view, reading=None, state=None, listed=None)
        answer: Answer = {"diagnosis": name, "verdict": diagnosis.verdict, "summary": diagnosis.summary}
        answer |= {"accounting": as_plain(diagnosis.accounting)}
        for field in ("causes", "alternatives", "next_steps", "blind_spots", "ruled_out", "warnings"):
            items, most = getattr(diagnosis, field), _MAX_ROOTS if field in ("causes", "alternatives") else _MAX_LISTED
            answer[field] = as_plain(items[:most])
            answer |= {f"more_{field}": len(items) - most} if len(items) > most else {}
        chains = Chains(diagnosis)
        steps = (_steps(chains.under(cause.anomaly), None, kept.view) for cause in chains.leading[:_MAX_ROOTS])
        answer["chains"] = [list(islice(each, _MAX_STEPS)) for each in steps]
        if fix := diagnosis.proposed_fix:
            answer["proposed_fix"] = {"edits": as_plain(fix.edits), "summary": fix.summary}
        return answer

    def report(self, diagnosis: str, format: str) -> str:
        from rootward.report.html import render_html
        from rootward.report.markdown import render_markdown

        found = self[diagnosis].view.diagnosis
        return render_html(found) if format == "html" else render_markdown(found)

    def get_report(
        self,
        diagnosis: Named,
        format: Literal["markdown", "html"] = "markdown",
        offset: Annotated[int, Field(ge=0, description="How many characters to skip.")] = 0,
    ) -> Answer:
        """The report, 30,000 characters at a time. Markdown is for a ticket.

        HTML is one large offline file, best saved whole from the resource that the answer names.
        """
        text, end = self.report(diagnosis, format), offset + _REPORT_PAGE
        answer = {"resource": f"rootward://{diagnosis}/report.{'html' if format == 'html' else 'md'}"}
        cut = {"cut": f"{len(text) - end:,} more characters; give offset={end}"} if end < len(text) else {}
        return answer | {"report": text[offset:end]} | cut


def _steps(step: Step, cause: str | None, view: View) -> Iterator[Answer]:
    first = step.anomalies[0]
    shown: Answer = {"anomaly": first.id, "caused_by": cause, "what": step.title, "where": step.where}
    shown |= {"places": len(step.anomalies), "first_line": None}
    for record in map(view.record, first.evidence[:1]):
        shown["first_line"] = evidence_row(record) | {"text": clipped(record.text, LONGEST_TEXT)}
        if lines := record.lines[:_MAX_LISTED]:
            shown["lines"] = [{"source": each.source, "text": clipped(each.text, LONGEST_TEXT)} for each in lines]
    yield shown
    for effect in step.steps:
        yield from _steps(effect, first.id, view)
