"""The tools for the service's incidents."""

from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy.exc import SQLAlchemyError

from rootward.mcp.answers import Answer, Answers
from rootward.service.jobs import diagnosis_from
from rootward.service.store import documents, incidents
from rootward.service.store.database import Database, reason
from rootward.service.store.incidents import CURSOR, Incident
from rootward.util.errors import InputError


class Incidents:
    def __init__(self, database: Database, answers: Answers) -> None:
        self._database, self._answers = database, answers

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
                stored = documents.get(connection, row.id, documents.DIAGNOSIS)
        except SQLAlchemyError as error:
            raise _down(error) from None
        brief = self._answers.brief(diagnosis_from(stored)) if stored else {}
        return Incident.of(row).model_dump(mode="json", exclude={"roots"}) | brief


def _down(error: SQLAlchemyError) -> InputError:
    return InputError(f"the database does not answer: {reason(error)}", hint="try again")
