"""A stored incident as the tools see it, for the box on its page and for an assistant."""

from typing import NamedTuple

from sqlalchemy import Connection

from rootward.llm.options import ModelOptions
from rootward.model.answer import Answer
from rootward.pipeline import asking
from rootward.pipeline.jobs import session_for, sources_of, unpacked
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.alerts.records import as_lines
from rootward.service.jobs import diagnosis_from, fetched_files
from rootward.service.store import documents, incidents
from rootward.service.store.evidence import material_of
from rootward.tools.view import View
from rootward.util.errors import InputError

_RECORDS = documents.RECORDS.removeprefix(documents.CASE)


class StoredIncident(NamedTuple):
    diagnosis: bytes
    files: dict[str, bytes]
    """What it was made from."""

    def view(self, site: Site) -> View:
        """The ids are those of the stored diagnosis, which is the one on the page."""
        diagnosis, knowledge = diagnosis_from(self.diagnosis), site.knowledge
        if self.files.keys() <= {_RECORDS}:  # The diagnosis has the lines.
            return View(knowledge, site.base.topology, diagnosis)
        incident = site.incident(sources_of(self.files), Settings())
        state = incident.state.found.state if incident.state else None
        return View(incident.knowledge, incident.reading.topology, diagnosis, incident.reading, state)


def stored_incident(connection: Connection, number: int, site: Site) -> StoredIncident:
    row = incidents.find(connection, number)
    if not (row and (diagnosis := documents.get(connection, row.id, documents.DIAGNOSIS))):
        raise InputError("this incident has no diagnosis yet", hint="try again in a moment")
    if row.kind != "feed":
        return StoredIncident(diagnosis, documents.case_files(connection, row.id))
    files = {_RECORDS: as_lines(material_of(connection, row, site.base.topology).records())}
    if bundle := documents.get(connection, row.id, documents.BUNDLE):
        files["probes"] = bundle
    if fetched := documents.get(connection, row.id, documents.FETCHED):
        files |= fetched_files(fetched)
    return StoredIncident(diagnosis, files)


def ask_about(stored: StoredIncident, question: str, model: ModelOptions | None, site_pickle: bytes) -> Answer:
    with session_for(model, asking.TOKENS) as llm:
        return asking.ask(stored.view(unpacked(site_pickle)), question, llm)
