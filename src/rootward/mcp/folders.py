"""The folders that the user has allowed an assistant to read."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from rootward.model.times import as_datetime, iso
from rootward.readers.sources import Source, find_sources, is_hidden
from rootward.tools.result import Offset, Row, page
from rootward.util.documents import unreadable
from rootward.util.errors import InputError
from rootward.util.text import natural_order

_PAGE = 200


class Folders:
    def __init__(self, allowed: Sequence[Path]) -> None:
        for folder in allowed:
            if not folder.expanduser().is_dir():
                raise InputError("there is no such folder", str(folder), hint="give --allow a folder that exists")
        self.allowed = [folder.expanduser().resolve() for folder in allowed]

    def sources(self, paths: Sequence[str]) -> list[Source]:
        """A relative path begins in the first folder. A link counts as the file that it leads to."""
        found = find_sources([str(self._checked(path)) for path in paths])
        for source in found:
            if not self._checked(source.name).is_file():
                raise InputError("this is not an ordinary file", source.name, hint="give files or folders")
        if paths and not found:
            raise InputError("there are no files here", paths[0], hint="give the folder of the incident")
        return found

    def list_files(
        self,
        path: Annotated[str, Field(description="A folder. With none, each allowed folder.")] = "",
        offset: Offset = 0,
    ) -> Row:
        """The files and folders that may be read, 200 at a time."""
        found: list[Path] = []
        for folder in [self._checked(path)] if path else self.allowed:
            try:
                own = sorted(folder.iterdir(), key=lambda each: natural_order(each.name))
            except OSError as error:
                raise unreadable(error, str(folder)) from None
            found += [each for each in own if not is_hidden(each.name) and self._is_allowed(each) and each.exists()]
        return page("files", found, _listed, offset, _PAGE, allowed=list(map(str, self.allowed))).to_dict()

    def _is_allowed(self, path: Path) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self.allowed))

    def _checked(self, path: str) -> Path:
        """What lies outside is refused in the same words whether it exists or not."""
        try:
            real = Path(os.path.realpath(self.allowed[0] / path))
        except ValueError:
            raise InputError("this is not a path", hint="give a file or a folder") from None
        if not self._is_allowed(real):
            hint = f"the user has allowed {', '.join(map(str, self.allowed))}"
            raise InputError("this lies outside the allowed folders", path, hint=hint)
        return real


def _listed(path: Path) -> Row:
    status = path.stat()
    size = {"is_folder": True} if path.is_dir() else {"bytes": status.st_size}
    return {"path": str(path), "modified": iso(as_datetime(status.st_mtime))} | size
