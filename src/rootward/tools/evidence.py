"""Tools for the raw evidence. The first line of each docstring is all that our own agents read."""

import re
from typing import Annotated, Literal

from pydantic import Field

from rootward.model.diagnosis import ReportedEvidence
from rootward.model.times import iso
from rootward.tools.result import Name, Offset, Result, Row, Words, has_words, page
from rootward.tools.view import View
from rootward.util.errors import InputError

OUTPUT_PAGE = 150
_NEAR = 120
_VARIABLE = re.compile(r"\S*\d\S*")


def get_evidence(
    view: View,
    device: Name = "",
    containing: Words = "",
    near: Annotated[Name, Field(description="Only those within two minutes of this anomaly, the nearest first.")] = "",
    anomaly: Annotated[Name | None, Field(description="Only the lines behind this one, such as a1.")] = None,
    status: Literal["explained", "unrelated", "unread"] | None = None,
    distinct: Annotated[bool, Field(description="Only one line of each kind from each device.")] = False,
    offset: Offset = 0,
) -> Result:
    """Search log lines, alerts and outputs. `near` and `anomaly` take an anomaly's id.

    With `containing`, the lines of configurations and of commands' output are searched too. 50 at a time.
    """
    own = view.device(device) if device else None
    among = map(view.record, view.anomaly(anomaly).evidence) if anomaly else view.records(own)
    records = [each for each in among if own in (None, each.device) and status in (None, each.status)]
    if near and (start := view.anomaly(near).start):
        apart = {each.id: abs((each.time - start).total_seconds()) for each in records if each.time}
        records = sorted((e for e in records if apart.get(e.id, _NEAR + 1) <= _NEAR), key=lambda e: apart[e.id])
    outputs, kinds = view.outputs, set()
    found: list[ReportedEvidence | Row] = []
    for record in records:
        if containing and record.id in outputs:
            lines = (row | {"device": record.device} for row in view.lines_of(record.id, outputs[record.id]))
            found += [row for row in lines if has_words(str(row["text"]), containing)]
        elif has_words(f"{record.device} {record.text}", containing):
            kind = record.device, record.command or record.signature or _VARIABLE.sub("", record.text)
            found += [] if distinct and kind in kinds else [record]
            kinds.add(kind)
    return page("lines", found, lambda each: each if isinstance(each, dict) else evidence_row(each), offset)


def evidence_row(record: ReportedEvidence) -> Row:
    row = {"id": record.id, "time": record.time and iso(record.time), "device": record.device, "source": record.source}
    is_quoted = record.command not in (None, record.text)
    return row | ({"command": record.command} if is_quoted else {}) | {"text": record.text}


def get_output(
    view: View,
    output: Annotated[Name, Field(description="Its id, such as e3 or p1. With none, they are listed.")] = "",
    containing: Words = "",
    offset: Offset = 0,
) -> Result:
    """The lines of a command's output, by its id. With none, the outputs.

    Any probe's or pasted output, whether or not the diagnosis cites it, with secrets removed. 150 lines at a time.
    """
    outputs = view.outputs
    if not output:
        rows = [{"id": name, "device": each.device, "text": each.command} for name, each in outputs.items()]
        return page("outputs", [e for e in rows if has_words(f"{e['device']} {e['text']}", containing)], dict, offset)
    if not (seen := outputs.get(name := output.partition(":")[0])):
        raise InputError(f'there is no such output as "{output}"', hint="get_output with no id lists them")
    lines = [row for row in view.lines_of(name, seen) if has_words(row["text"], containing)]
    about = {"id": name, "device": seen.device, "command": seen.command, "outcome": seen.outcome}
    return page("lines", lines, dict, offset, OUTPUT_PAGE, **about)
