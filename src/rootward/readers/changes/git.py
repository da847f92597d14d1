"""Reads a git repository's history, with commands that run none of its hooks or filters and fetch nothing."""

import io
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rootward.util.errors import InputError
from rootward.util.text import printable

_SECONDS = 120
_FILE_MODES = ("100644", "100755")


class Revision(NamedTuple):
    id: str
    time: float
    author: str
    subject: str


class Repository:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self._folder = name, folder

    @classmethod
    def at(cls, path: str) -> "Repository | None":
        """Bare, as Oxidized keeps it, or with its files. Oxidized's own folder stands for the one that it holds."""
        folder = Path(path)
        if (folder / ".git").exists():
            return cls(path, folder / ".git")
        inside = sorted(folder.glob("*.git")) if (folder / "router.db").is_file() else []
        bare = [each for each in (folder, *inside) if (each / "HEAD").is_file() and (each / "objects").is_dir()]
        if len(bare) > 1:
            raise InputError("this folder has several repositories", path, hint=f"name one, such as {bare[0]}")
        return cls(str(bare[0]), bare[0]) if bare else None

    def _git(self, *arguments: str, given: str = "") -> bytes:
        command = [
            "git",
            f"--git-dir={self._folder}",
            "-c",
            "protocol.allow=never",
            "-c",
            "core.fsmonitor=",
            *arguments,
        ]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        try:
            done = subprocess.run(
                command, input=given.encode(), capture_output=True, timeout=_SECONDS, env=environment, check=False
            )
        except FileNotFoundError:
            raise InputError("reading a repository needs git", self.name, hint="install git") from None
        except subprocess.TimeoutExpired:
            raise InputError(f"git took more than {_SECONDS} s", self.name, hint="run git gc there") from None
        if done.returncode:
            said = printable(done.stderr.decode(errors="replace").strip().partition("\n")[0][:200])
            raise InputError(f"git cannot read it: {said}", self.name, hint="try git log there")
        return done.stdout

    def revisions(self) -> list[Revision]:
        """The main line, oldest first."""
        fields = "--format=%H%x00%at%x00%an%x00%s"
        listing = self._git("rev-list", "--first-parent", "--reverse", "--ignore-missing", fields, "HEAD", "--")
        rows = (line.split("\0", 3) for line in listing.decode(errors="replace").split("\n") if "\0" in line)
        return [Revision(name, float(time or 0), author, subject) for name, time, author, subject in rows]

    def files(self, revision: Revision) -> dict[str, str]:
        """Each path's blob."""
        rows = (
            row.partition("\t") for row in self._git("ls-tree", "-rz", revision.id).decode(errors="replace").split("\0")
        )
        return {path: about.split()[2] for about, _, path in rows if about.startswith(_FILE_MODES)}

    def changes(self, revisions: Sequence[Revision]) -> Iterator[tuple[Revision, str, str]]:
        """The path and the blob of each file that a revision after the first one wrote."""
        by_id = {each.id: each for each in revisions}
        pairs = "".join(f"{new.id} {old.id}\n" for old, new in pairwise(revisions))
        listing = self._git("diff-tree", "--stdin", "-r", "-z", "--no-renames", given=pairs).decode(errors="replace")
        fields, revision = iter(listing.split("\0")), revisions[0]
        for field in fields:
            if not field.startswith(":"):
                revision = by_id.get(field.strip(), revision)
            elif (path := next(fields)) and (about := field.split())[1] in _FILE_MODES:
                yield revision, path, about[3]

    def contents(self, blobs: Iterable[str]) -> dict[str, bytes]:
        wanted = list(dict.fromkeys(blobs))
        stream = io.BytesIO(self._git("cat-file", "--batch", given="".join(f"{each}\n" for each in wanted)))
        found = {}
        for blob in wanted:
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise InputError("this clone lacks some files", self.name, hint="clone it with no --filter")
            found[blob] = stream.read(int(size) + 1)[:-1]
        return found
