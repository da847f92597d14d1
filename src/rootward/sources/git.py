"""Configurations from a git repository: those before the incident, and those that had changed by then."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import PurePath

from pydantic import TypeAdapter, ValidationError

from rootward.network.changes import Commit
from rootward.readers.changes import router_db
from rootward.readers.changes.git import Repository
from rootward.readers.changes.history import History, history_of
from rootward.readers.inputs import read_inputs
from rootward.readers.reading import Reading
from rootward.readers.sources import Source
from rootward.sources.source import Fetcher, Kind, LocalPath, Query, Result, SiteSource
from rootward.util.documents import encoding_of
from rootward.util.errors import InputError
from rootward.util.redact import Redactor


class Git(SiteSource):
    path: LocalPath

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"configurations": self._configurations}

    def _configurations(self, query: Query, result: Result) -> None:
        if (repository := Repository.at(str(self.path))) is None:
            raise InputError("this is not a git repository", str(self.path), hint="give the collector's, or a clone")
        redactor = Redactor(numbered=True)  # One for all, so that a secret that is unchanged keeps its number.
        history = history_of(repository, query.onset or query.until, redactor, is_proposal=False)
        wanted = _of_devices(history.before, query)
        for side, files in (("before", history.before), ("after", history.after)):
            for file in files:
                name = PurePath(file.name).name.lower()
                if name in wanted:
                    result.add_file(
                        f"{side}/{file.name.removeprefix(f'{repository.name}@')}", redactor.text(_text_of(file))
                    )
                elif name == router_db.NAME and wanted:
                    result.add_file(f"{side}/{len(result.files)}/{name}", router_db.without_logins(_text_of(file)))
        commits = [each for each in history.commits if each.device in wanted]
        result.add_json("commits", (asdict(each) | {"lines": sorted(each.lines)} for each in commits))
        result.count = len(wanted)


def _of_devices(files: list[Source], query: Query) -> set[str]:
    """The names of those that are read as a device's. The rest of a repository may hold anything, and is not copied."""
    reading = Reading(query.options).branch(query.knowledge)
    with suppress(InputError):
        read_inputs(files, reading, query.knowledge, lambda doing: None)
    return set(map(router_db.file_of, reading.recording.observations))


def _text_of(file: Source) -> str:
    content = file.content()
    return content.decode(encoding_of(content, file.name), "replace")


def history_in(files: Mapping[str, Source]) -> History:
    """Takes back what the source wrote. The keys are the files' names, from `configurations/` on."""
    history, adapter = History([], [], []), TypeAdapter(Commit)
    for name, file in files.items():
        part = name.split("/")[2:3]
        if part == ["commits.jsonl"]:
            try:
                history.commits.extend(map(adapter.validate_json, _text_of(file).splitlines()))
            except ValidationError:
                raise InputError("this file is damaged", file.name, hint="fetch it again with --save") from None
        else:
            (history.after if part == ["after"] else history.before).append(file)
    return history
