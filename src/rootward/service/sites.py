"""The topology and the packs, read again whenever their files change."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from rootward.pipeline.jobs import packed
from rootward.pipeline.monitoring import Monitoring
from rootward.pipeline.site import Site
from rootward.service.telemetry import log
from rootward.util.errors import InputError

_REFETCH_SECONDS = 3600


class Loaded(NamedTuple):
    site: Site
    site_pickle: bytes
    """The same, for a worker."""
    monitoring: Monitoring | None


class Sites:
    def __init__(self, load: Callable[[], tuple[Site, Monitoring | None]], watched: Sequence[Path] = ()) -> None:
        self._load, self._watched, self._lock = load, watched, Lock()
        self._read = self._seen = self._stamps()
        self._tried = time.monotonic()
        self.current = self._loaded()
        self.error: str | None = None
        """Why the files on disk are not the ones in use."""

    def reload(self) -> bool:
        """Bad files leave the old ones in place."""
        with self._lock:
            self._read, self._tried = self._stamps(), time.monotonic()
            try:
                self.current, self.error = self._loaded(), None
            except InputError as error:
                self.error = error.as_warning()
                log("the topology or a pack is bad, so the old ones stay", logging.ERROR, error=self.error)
            else:
                log("reloaded the topology and the packs")
            return self.error is None

    def refetch_if_old(self) -> None:
        """No file shows that a server's topology has changed."""
        monitoring = self.current.monitoring
        if monitoring and monitoring.topology and time.monotonic() - self._tried >= _REFETCH_SECONDS:
            self.reload()

    def has_changed(self) -> bool:
        """Only once the files look as they did the last time: one that is being written may be good, but half there."""
        earlier, self._seen = self._seen, self._stamps()
        return earlier == self._seen != self._read

    def _loaded(self) -> Loaded:
        site, monitoring = self._load()
        for warning in site.base.warnings.texts():
            log(warning, logging.WARNING)
        return Loaded(site, packed(site), monitoring)

    def _stamps(self) -> dict[Path, tuple[int, int, int]]:
        versions = {}
        for path in self._watched:
            for file in path.rglob("*") if path.is_dir() else [path]:
                with suppress(OSError):
                    status = file.stat()
                    versions[file] = status.st_ino, status.st_mtime_ns, status.st_size
        return versions
