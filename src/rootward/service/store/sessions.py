"""Who is signed in to the dashboard.

A session is stored as the HMAC of its cookie under the token that opened it. So it ends when that token is replaced,
and the database holds nothing that would let its reader in.
"""

import hmac
import os
import secrets
import time
from collections.abc import Mapping

from sqlalchemy import delete, insert, select

from rootward.model.times import DAY
from rootward.service.store.database import Database
from rootward.service.store.tables import sessions
from rootward.service.tokens import Role

LIFETIME = 14 * DAY


class Sessions:
    def __init__(self, database: Database, tokens: Mapping[str, Role]) -> None:
        self._database, self._tokens = database, tokens

    def begin(self, token: str) -> str:
        """Returns the cookie's value."""
        cookie, now = secrets.token_urlsafe(), time.time()
        with self._database.writing() as connection:
            connection.execute(delete(sessions).where(sessions.c.expires < now))
            connection.execute(insert(sessions).values(key=_key(token, cookie), expires=now + LIFETIME))
        return cookie

    def role_of(self, cookie: str) -> Role | None:
        roles = self._possible_keys(cookie)
        query = select(sessions.c.key).where(sessions.c.key.in_(roles), sessions.c.expires > time.time())
        with self._database.reading() as connection:
            key = connection.scalar(query)
        return roles[key] if key else None

    def end(self, cookie: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(sessions).where(sessions.c.key.in_(self._possible_keys(cookie))))

    def _possible_keys(self, cookie: str) -> dict[str, Role]:
        return {_key(token, cookie): role for token, role in self._tokens.items()}


def _key(token: str, cookie: str) -> str:
    return hmac.new(os.fsencode(token), cookie.encode(errors="replace"), "sha256").hexdigest()
