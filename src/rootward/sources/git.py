"""Configurations from a git repository: those before the incident, and those that had changed by then."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import PurePath

from pydantic import TypeAdapter, ValidationError

from rootward.network.changes import Commit
from rootward.readers.changes import router_db
from rootward.readers.changes.git import Repository
from rootward.readers.changes.history import History, history_of
from rootward.readers.sources import Source
from rootward.sources.source import Fetcher, Kind, LocalPath, Query, Result, SiteSource
from rootward.util.documents import encoding_of
from rootward.util.errors import InputError
from rootward.util.redact import Redactor

_COMMITS = "commits.jsonl"


class Git(SiteSource):
    path: LocalPath

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"configurations": self._configurations}

    def _configurations(self, query: Query, result: Result) -> None:
        if (repository := Repository.at(str(self.path))) is None:
            raise InputError("this is not a git repository", str(self.path), hint="give the collector's, or a clone")
        redactor = Redactor(numbered=True)  # One for all, so that a secret that is unchanged keeps its number.
        history = history_of(repository, query.onset or query.until, redactor, is_proposal=False)
        for side, files in (("before", history.before), ("after", history.after)):
            for file in files:
                is_tracked = file.name.startswith(f"{repository.name}@")
                name = file.name.removeprefix(f"{repository.name}@") if is_tracked else router_db.NAME
                if (text := _text_of(file)) is not None:
                    clean = router_db.without_logins if PurePath(name).name == router_db.NAME else redactor.text
                    result.add_file(f"{side}/{name}", clean(text))
                    result.count += side == "before" and is_tracked
        result.add_json(
            PurePath(_COMMITS).stem, (asdict(each) | {"lines": sorted(each.lines)} for each in history.commits)
        )


def _text_of(file: Source) -> str | None:
    """None for a picture or another binary file, which is no configuration."""
    with file.open() as stream:
        content = stream.read()
    try:
        return content.decode(encoding_of(content, file.name), "replace")
    except InputError:
        return None


def history_in(files: Mapping[str, Source]) -> History:
    """Takes back what the source wrote. The keys are the files' names, from `configurations/` on."""
    history, adapter = History([], [], []), TypeAdapter(Commit)
    for name, file in files.items():
        part = name.split("/")[2:3]
        if part == [_COMMITS]:
            try:
                history.commits.extend(map(adapter.validate_json, (_text_of(file) or "").splitlines()))
            except ValidationError:
                raise InputError("this file is damaged", file.name, hint="fetch it again with --save") from None
        else:
            (history.after if part == ["after"] else history.before).append(file)
    return history
