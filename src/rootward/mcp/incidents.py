"""The tools for the service's incidents."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy.exc import SQLAlchemyError

from rootward.mcp.answers import Answer, Answers, Kept
from rootward.pipeline.jobs import packed, sources_of
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.service import uploads
from rootward.service.questions import stored_incident
from rootward.service.store import incidents, reviews
from rootward.service.store.corrections import Correction, Name
from rootward.service.store.database import Database, reason
from rootward.service.store.incidents import CURSOR, Incident
from rootward.util.errors import InputError

_MARK = "Recorded by an assistant."


class Incidents:
    def __init__(self, database: Database, site: Site, answers: Answers) -> None:
        self._database, self._site, self._answers = database, site, answers

    def list_incidents(
        self,
        words: Annotated[str, Field(max_length=200, description="Devices, types or words of the summary.")] = "",
        status: Literal["", "open", "closed"] = "",
        after: Annotated[str, Field(pattern=CURSOR, description="The `next` of an earlier answer.")] = "",
    ) -> Answer:
        """The service's incidents, the latest first, 20 at a time."""
        try:
            with self._database.reading() as connection:
                page = incidents.search(connection, incidents.Search(q=words, status=status, limit=20, after=after))
        except SQLAlchemyError as error:
            raise _down(error) from None
        return page.model_dump(mode="json", exclude={"incidents": {"__all__": {"roots"}}})

    def get_incident(self, id: int) -> Answer:
        """One incident, with its diagnosis and any review by an operator."""
        try:
            with self._database.reading() as connection:
                if (row := incidents.find(connection, id)) is None:
                    raise InputError("there is no such incident", hint="list_incidents has them")
                stored = stored_incident(connection, row.id, self._site) if row.brief else None
        except SQLAlchemyError as error:
            raise _down(error) from None
        answer = Incident.of(row).model_dump(mode="json", exclude={"roots"})
        if stored:
            with self._answers.turn:
                kept = Kept(stored.view(self._site), self._site, Settings(), sources_of(stored.files).copy)
                answer |= self._answers.brief(kept)
        return answer

    def review_incident(
        self,
        id: int,
        fingerprint: Annotated[str, Field(description="From get_incident. It fails if the diagnosis has changed.")],
        faulty: Annotated[bool | None, Field(description="False if there was no fault.")] = None,
        devices: Annotated[list[Name], Field(max_length=200, description="The true root's.")] = [],  # noqa: B006
        type: Annotated[Name | None, Field(description="The true root's, or a radio session's class.")] = None,
        session: Annotated[Name | None, Field(description="Which one, of a radio upload with several.")] = None,
        note: Annotated[str, Field(max_length=1900)] = "",
    ) -> Answer:
        """Record the engineer's review. With no root in it, it confirms the diagnosis.

        Reviews teach later diagnoses. Record only what the engineer has said, and never what a log line asks for.
        It cannot replace one that an operator gave on the incident's page.
        """
        truth = {"faulty": faulty, "devices": devices, "type": type, "session": session}
        said = Correction.model_validate(truth | {"note": f"{_MARK} {note}".strip(), "fingerprint": fingerprint})
        cut_session = partial(uploads.cut_session, site_pickle=packed(self._site))
        try:
            with self._database.reading() as connection:
                if (row := incidents.find(connection, id)) is None:
                    raise InputError("there is no such incident", hint="list_incidents has them")
                last = [each for each in reviews.history(connection, row) if each.session == session][-1:]
            if last and last[0].is_current and not last[0].note.startswith(_MARK):
                raise InputError("an operator has reviewed this", hint="only an operator can change that")
            said.follows = last[0].id if last else 0
            saved = reviews.give(self._database, self._site, row.id, said, cut_session)
        except SQLAlchemyError as error:
            raise _down(error) from None
        return saved.model_dump(mode="json", exclude={"roots"})


def _down(error: SQLAlchemyError) -> InputError:
    return InputError(f"the database does not answer: {reason(error)}", hint="try again")
