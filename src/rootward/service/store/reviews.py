"""What operators confirm or correct: the site's own accuracy, its case bank, and cases for `learn`."""

import json
import time
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, Row, func, select, update

from rootward._api import Site
from rootward.knowledge.radio_schema import CLASSES
from rootward.knowledge.schema import Case
from rootward.learn.case_folder import TRUTH
from rootward.model.times import as_datetime
from rootward.readers.alerts.records import as_lines
from rootward.service.store import documents
from rootward.service.store.database import Database, storable
from rootward.service.store.evidence import Material, material_of
from rootward.service.store.incidents import Brief, Incident, Review, find
from rootward.service.store.tables import incidents
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import redact

RECORDS = f"{documents.CASE}records.jsonl"
_MOST_IN_THE_BANK = 1000
_c = incidents.c

Name = Annotated[str, Field(min_length=1, max_length=200)]


class Correction(BaseModel):
    """With nothing but a note, it confirms the diagnosis."""

    model_config = ConfigDict(extra="forbid")

    faulty: bool | None = Field(None, description="False if there was no fault.")
    devices: list[Name] = Field([], max_length=200, description="The root's devices.")
    type: Name | None = Field(None, description="The root's type, or a radio session's class.")
    chain: list[Name] = Field([], max_length=20, description="A radio session's atoms, from the root.")
    note: str = Field("", max_length=2000)
    roots: list[str] | None = Field(None, description="The resources that were shown. It fails if they have changed.")


class Accuracy(BaseModel):
    """Of the incidents that were reviewed, as their diagnosis stood then."""

    reviewed: int
    right: int
    wrong: int
    inconclusive: int


class Outdated(InputError):
    """The operator was looking at another diagnosis."""


def give(database: Database, site: Site, number: int, said: Correction) -> Incident:
    with database.reading() as connection:
        row = find(connection, number)
        material = material_of(connection, row, site.base.topology) if row and row.kind == "feed" else None
    case = case_of(material) if material and material.own else None
    with database.writing() as connection:
        row = find(connection, number)
        if row is None or said.roots not in (None, [root["resource"] for root in (row.brief or {}).get("roots", ())]):
            raise Outdated("the diagnosis has changed", hint="look at it again")
        review = _judged(said, row, site, time.time())
        stored = review.model_dump(mode="json") | {"diagnosed": row.diagnosed}
        saving = update(incidents).where(_c.id == row.id).returning(incidents)
        if case:
            documents.put(connection, row.id, RECORDS, case)
        saved = connection.execute(saving.values(review=stored, outcome=review.outcome, revision=_c.revision + 1))
        return Incident.of(saved.one())


def _judged(said: Correction, incident: Row[Any], site: Site, now: float) -> Review:
    """Raises InputError if it cannot be the truth."""
    if incident.brief is None:
        raise InputError("this incident has no diagnosis yet", hint="try again in a moment")
    brief, is_radio = Brief.model_validate(incident.brief), incident.kind == "radio"
    roots = brief.roots[:1] if is_radio else brief.roots
    devices = [] if is_radio else sorted({name for root in roots for name in root.devices})
    types, chain = sorted({root.type for root in roots}), roots[0].chain if roots else None
    faulty, is_right = brief.verdict == "fault", True
    if said.faulty is False:
        if said.devices or said.type or said.chain:
            raise InputError("with no fault there is no root", hint="leave out the devices, type and chain")
        faulty, is_right, devices, types, chain = False, not faulty, [], [], None
    elif said.devices or said.type or said.chain:
        true_devices, true_type = _session(said, site) if is_radio else _network(said, site, brief, devices)
        is_right = faulty and true_devices == devices and true_type in (None, *types) and said.chain in ([], chain)
        types = [true_type] if true_type else types * is_right
        faulty, devices, chain = True, true_devices, said.chain or (chain if is_right else None)
    elif brief.verdict == "inconclusive" or (said.faulty and not faulty):
        raise InputError("there is no root to confirm", hint="name it, or say that there was no fault")
    outcome = "inconclusive" if brief.verdict == "inconclusive" else "right" if is_right else "wrong"
    # A diagnosis that was found wanting earns nothing by coming round later.
    if incident.outcome in ("wrong", "inconclusive") and incident.review["diagnosed"] != incident.diagnosed:
        outcome = incident.outcome
    truth = {"faulty": faulty, "devices": devices, "types": types, "chain": chain, "outcome": outcome}
    return Review.model_validate(truth | {"note": redact(storable(said.note)), "time": as_datetime(now)})


def _network(said: Correction, site: Site, brief: Brief, blamed: list[str]) -> tuple[list[str], str | None]:
    topology, types = site.base.topology, site.knowledge.types
    if said.chain:
        raise InputError("only a radio session has a chain", hint="give the root's devices")
    if said.type and said.type not in types:
        hint = did_you_mean(said.type, types) or "'rootward knowledge list' has them all; or leave it out"
        raise InputError(f'unknown type "{said.type}"', hint=hint)
    heard = {name.lower(): name for name in brief.devices}
    found = {name: topology.find(name) or heard.get(name.lower()) for name in map(storable, said.devices)}
    if topology.devices and (stranger := next((name for name in found if not found[name]), None)):
        hint = did_you_mean(stranger, [*topology.devices, *brief.devices]) or "add it to the topology"
        raise InputError(f'neither the topology nor the incident has "{stranger}"', hint=hint)
    if not (devices := sorted({spelt or name for name, spelt in found.items()}) or blamed):
        raise InputError("the root has no device", hint="name one")
    return devices, said.type


def _session(said: Correction, site: Site) -> tuple[list[str], str | None]:
    radio, chain = site.knowledge.radio, tuple(said.chain)
    if chain and (flaw := radio.flaw_in(chain)):
        raise InputError(flaw[0], hint=flaw[1])
    kind = radio.class_of(chain) if chain else said.type
    if said.devices or kind not in CLASSES or said.type not in (None, kind):
        raise InputError("a session's root is a chain, or a class", hint=f"the classes are {', '.join(CLASSES)}")
    return [], kind


def case_of(material: Material) -> bytes:
    """It outlasts the records themselves."""
    return documents.zipped(as_lines(material.records()))


def accuracy(connection: Connection) -> Accuracy:
    rows = connection.execute(select(_c.outcome, func.count()).where(_c.outcome.is_not(None)).group_by(_c.outcome))
    counts = {"right": 0, "wrong": 0, "inconclusive": 0} | {row[0]: row[1] for row in rows}
    return Accuracy(reviewed=sum(counts.values()), **counts)


def case_bank(connection: Connection, without: int | None) -> list[Case]:
    query = select(_c.id, _c.brief["profile"], _c.review).where(_c.outcome.is_not(None), _c.kind != "radio")
    return [
        Case(id=f"#{number}", faulty=truth["faulty"], devices=truth["devices"], types=truth["types"], profile=profile)
        for number, profile, truth in connection.execute(query.order_by(_c.id.desc()).limit(_MOST_IN_THE_BANK))
        if profile and number != without
    ]


def case_folder(connection: Connection) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content."""
    lines = []
    query = select(_c.id, _c.kind, _c.review).where(_c.outcome.is_not(None)).order_by(_c.id)
    for number, kind, truth in connection.execute(query).all():
        if files := documents.case_files(connection, number):
            yield from ((f"cases/{number}/{name}", data) for name, data in files.items())
            radio = {"cause": next(iter(truth["types"]), None), "chain": truth["chain"]}
            root = radio if kind == "radio" else {"devices": truth["devices"], "types": truth["types"]}
            lines.append(json.dumps({"case": str(number), "faulty": truth["faulty"]} | root) + "\n")
    yield TRUTH, "".join(lines).encode()
