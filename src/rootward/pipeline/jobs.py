"""Diagnoses in another process, which may be on a machine that has none of the user's files."""

import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from importlib import import_module
from typing import IO

from rootward.knowledge.loader import knowledge_of
from rootward.llm.client import Client
from rootward.llm.options import TOKENS, ModelOptions
from rootward.llm.session import LlmSession
from rootward.model.diagnosis import Diagnosis
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.reading import Reading
from rootward.readers.sources import Source, find_sources
from rootward.util.documents import unreadable
from rootward.util.errors import InputError
from rootward.workers.base import Workers, WorkFailed

MAX_SENT = 1 << 30
"""Bytes of one incident's files."""
READING_SECONDS = 600


def packed(site: Site) -> bytes:
    options = replace(site.options, workers=1)
    return pickle.dumps((site.base.topology, site.base.warnings, site.knowledge.packs, options, site.window))


@lru_cache(maxsize=1)
def unpacked(site_pickle: bytes) -> Site:
    topology, warnings, packs, options, window = pickle.loads(site_pickle)
    return Site(Reading(options, topology=topology, warnings=warnings), knowledge_of(packs), options, window)


def warm_up(module: str, site_pickle: bytes) -> None:
    """Spares a new process's first piece of work the loading."""
    import_module(module)
    unpacked(site_pickle).knowledge.matcher.alert_meaning("", "")


@contextmanager
def session_for(model: ModelOptions | None, tokens: int = TOKENS) -> Iterator[LlmSession | None]:
    if model is None:
        yield None
        return
    with Client(model) as client:
        yield LlmSession(client, tokens=tokens)


def sources_of(files: dict[str, bytes]) -> list[Source]:
    return [Source(name, partial(io.BytesIO, data)) for name, data in files.items()]


def diagnose_files(
    files: dict[str, bytes], deadline: float, model: ModelOptions | None, site_pickle: bytes
) -> Diagnosis:
    with session_for(model) as llm:
        return unpacked(site_pickle).diagnose(sources_of(files), Settings(deadline=deadline), llm=llm)


def diagnose_elsewhere(
    workers: Workers, site_pickle: bytes, deadline: float, model: ModelOptions | None, path: str
) -> Diagnosis:
    files, room = {}, MAX_SENT
    for source in find_sources([path]):
        try:
            with source.open() as stream:
                files[source.name] = b"".join(_blocks(stream, room, path))
        except OSError as error:
            raise unreadable(error, source.name) from None
        room -= len(files[source.name])
    if not files:
        raise InputError("found no logs or alerts", path, hint="give the logs or alerts of the incident")
    try:
        return workers.run(partial(diagnose_files, files, deadline, model), deadline + READING_SECONDS, site_pickle)
    except WorkFailed as failure:
        raise InputError(f"its diagnosis failed: {failure}", path, hint="try it without --ray") from None


def _blocks(stream: IO[bytes], room: int, path: str) -> Iterator[bytes]:
    while block := stream.read(1 << 20):
        if (room := room - len(block)) < 0:
            raise InputError(f"over {MAX_SENT >> 30} GiB is too much to send", path, hint="run it without --ray")
        yield block
