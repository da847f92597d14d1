"""Logs from a folder, such as a syslog server's."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import Field

from rootward.readers.sources import find_sources
from rootward.sources.source import Fetcher, Kind, LocalPath, Query, Result, SiteSource
from rootward.util.documents import unreadable


class Folder(SiteSource):
    path: LocalPath
    cap: int = Field(1024, ge=1)
    """MiB."""

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"logs": self._logs}

    def _logs(self, query: Query, result: Result) -> None:
        """A file that was last written before the window has no line of it."""
        try:
            files = [(Path(each.name).stat(), each) for each in find_sources([str(self.path)])]
        except OSError as error:
            raise unreadable(error, str(error.filename)) from None
        room = self.cap << 20
        # Oldest first: those that were rotated soonest after the window's start hold it.
        for status, file in sorted(files, key=lambda pair: pair[0].st_mtime):
            if status.st_mtime < query.since or not status.st_size:
                continue
            if status.st_size > room:
                result.add_gap(
                    f"has more than its cap of {self.cap:,} MiB, so not every file was read", "raise its cap"
                )
                continue
            room -= status.st_size
            # With its folder's name, which may be that of the device.
            name = Path(file.name).relative_to(self.path.parent).as_posix().removeprefix("../")
            result.local_files[f"logs/{result.source}/{name}"] = file
        result.count = len(result.local_files)
