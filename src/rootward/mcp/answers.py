"""Cuts a diagnosis down to what fits an assistant's context, and keeps the rest for when it asks."""

import secrets
from collections import OrderedDict
from collections.abc import Iterator
from itertools import islice
from threading import Lock
from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.model.diagnosis import Diagnosis, ReportedEvidence
from rootward.report.chain import Chains, Step
from rootward.util.errors import InputError

PAGE = 50
_KEPT = 16
_MAX_ROOTS = 5
_MAX_STEPS = 12
_MAX_LISTED = 8
_MAX_LINE_LENGTH = 400

Answer = dict[str, Any]
Offset = Annotated[int, Field(ge=0, description="How many to skip.")]


class Answers:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, Diagnosis] = OrderedDict()
        self._lock = Lock()

    def brief(self, diagnosis: Diagnosis) -> Answer:
        name, chains = secrets.token_hex(4), Chains(diagnosis)
        with self._lock:
            self._kept[name] = diagnosis
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
        whole, records = diagnosis.to_dict(), {record.id: record for record in diagnosis.evidence}
        answer = {"diagnosis": name} | {field: whole[field] for field in ("verdict", "summary", "accounting")}
        for field in ("causes", "alternatives", "next_steps", "blind_spots", "ruled_out", "warnings"):
            most = _MAX_ROOTS if field in ("causes", "alternatives") else _MAX_LISTED
            answer[field] = whole[field][:most]
            answer |= {f"more_{field}": len(whole[field]) - most} if len(whole[field]) > most else {}
        answer["chains"] = [
            list(islice(_steps(chains.under(cause.anomaly), None, records), _MAX_STEPS))
            for cause in chains.leading[:_MAX_ROOTS]
        ]
        return answer

    def get_evidence(
        self,
        diagnosis: Annotated[str, Field(description="As an earlier answer named it.")],
        anomaly: Annotated[str | None, Field(description="Only the lines behind this one, such as a1.")] = None,
        status: Literal["explained", "unrelated", "unread"] | None = None,
        containing: Annotated[str, Field(description="Only lines whose device or text has this.")] = "",
        offset: Offset = 0,
    ) -> Answer:
        """The raw lines of a recent diagnosis, 50 at a time."""
        if (kept := self._kept.get(diagnosis)) is None:
            raise InputError("there is no such diagnosis", hint=f"only the last {_KEPT} are kept; make it again")
        cited = next((set(each.evidence) for each in kept.anomalies if each.id == anomaly), None)
        if anomaly and cited is None:
            raise InputError("this diagnosis has no such anomaly", hint="give one from its causes or chains")
        found = [
            record
            for record in kept.evidence
            if (cited is None or record.id in cited) and status in (None, record.status)
            if containing.lower() in f"{record.device} {record.text}".lower()
        ]
        return {"total": len(found), "lines": list(map(_line, found[offset : offset + PAGE]))}


def _steps(step: Step, cause: str | None, records: dict[str, ReportedEvidence]) -> Iterator[Answer]:
    first = step.anomalies[0]
    shown = {"anomaly": first.id, "caused_by": cause, "what": step.title, "where": step.where}
    yield shown | {"places": len(step.anomalies), "first_line": next((_line(records[n]) for n in first.evidence), None)}
    for effect in step.steps:
        yield from _steps(effect, first.id, records)


def _line(record: ReportedEvidence) -> Answer:
    shown = {"time": record.time, "device": record.device, "source": record.source}
    return shown | {"text": record.text[:_MAX_LINE_LENGTH]}
