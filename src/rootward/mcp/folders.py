"""The folders that the user has allowed an assistant to read."""

import os
from collections.abc import Sequence
from pathlib import Path

from rootward.readers.sources import Source, find_sources
from rootward.util.errors import InputError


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

    def _checked(self, path: str) -> Path:
        """What lies outside is refused in the same words whether it exists or not."""
        try:
            real = Path(os.path.realpath(self.allowed[0] / path))
        except ValueError:
            raise InputError("this is not a path", hint="give a file or a folder") from None
        if not any(map(real.is_relative_to, self.allowed)):
            hint = f"the user has allowed {', '.join(map(str, self.allowed))}"
            raise InputError("this lies outside the allowed folders", path, hint=hint)
        return real
