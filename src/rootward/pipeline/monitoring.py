"""Fetches a window from a site's sources: alerts first, and then the logs and series of the devices involved."""

import math
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rootward.detect.logs.normalize import NormalizedEvents
from rootward.detect.logs.window import Window, parse_window
from rootward.model.evidence import LogEvent
from rootward.model.times import zone_named
from rootward.network.topology import Topology
from rootward.pipeline.changes import incident_time
from rootward.pipeline.fetched import MANIFEST, Manifest
from rootward.pipeline.jobs import sources_of
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from rootward.readers.reading import Reading
from rootward.readers.redacted_copy import redacted_copy
from rootward.readers.sources import STANDARD_INPUT, Inputs, Source, find_sources
from rootward.sources.fetch import fetch
from rootward.sources.http import HttpSource
from rootward.sources.site_file import SiteFile, read_site_file
from rootward.sources.source import Kind, Query, Result
from rootward.util.errors import InputError
from rootward.util.output import add_files, check_folder
from rootward.util.text import listed

DEFAULT_WINDOW = 1800.0
_MARGIN = 300
"""Seconds that are fetched before and after the records of given files."""
_SAVED = "fetched files"

Progress = Callable[[str], None]


class Request(NamedTuple):
    """A site file, and the options that add to it."""

    path: str
    topology: list[str]
    packs: list[str]
    timezone: str
    options: ReadOptions


def fetch_site(
    request: Request,
    paths: Sequence[str],
    since: str | None,
    until: str | None,
    save: Path | None,
    progress: Progress = lambda doing: None,
) -> tuple[Site, Inputs]:
    """What was fetched, and then `paths`. With `save` it is that folder, so that the report cites real files."""
    if not request.path:
        raise InputError("--save keeps what --site fetches", hint="add --site FILE")
    if request.options.kind:
        raise InputError("--site excludes --as", hint="what it fetches is of several kinds")
    if save:
        check_folder(save, _SAVED)
        if save.exists() and any(save.iterdir()):
            raise InputError("this folder is not empty", str(save), hint="give --save a new name")
    monitoring, window = Monitoring.open_at(request, since, until, progress)
    given: Inputs = paths
    if paths and not (since or until):
        piped = sources_of({STANDARD_INPUT: sys.stdin.buffer.read()} if "-" in paths else {})  # It is read twice.
        given = [*piped, *(path for path in paths if path != "-")]
        window = _window_around(monitoring.site.read(given, progress, unify_names=True)[0]) or window
    manifest, results = monitoring.gather(window, progress, has_other_inputs=bool(paths))
    if not save:
        return monitoring.site, [*as_inputs(manifest, results), *given]
    progress(f"saving to {save}")
    add_files(save, _SAVED, _to_save(monitoring, manifest, results), is_private=True)
    return monitoring.site, [str(save), *given]


def _window_around(reading: Reading) -> Window | None:
    """None if nothing in it has a time that has passed."""
    times = [moment for each in reading.evidence for moment in (each.time, each.end) if moment]
    times += chain.from_iterable(each.times for each in reading.routine_logs)
    times += (float(each.times[end]) for each in reading.metrics.series if len(each.times) for end in (0, -1))
    if not times or min(times) >= (now := time.time()):
        return None
    return Window(max(math.floor(min(times) - _MARGIN), 0), math.floor(min(max(times) + _MARGIN, now)))


def site_file_of(request: Request) -> SiteFile:
    """The options add to its topology and its packs, and go before its time zone."""
    file = read_site_file(request.path)
    return file.model_copy(
        update={
            "topology": [*file.topology, *map(Path, request.topology)],
            "knowledge": [*file.knowledge, *map(Path, request.packs)],
            "timezone": request.timezone if request.options.is_zone_given else file.timezone,
            "date_order": request.options.date_order or file.date_order,
        }
    )


def window_of(since: str | None, until: str | None, options: ReadOptions) -> Window:
    asked = parse_window(since, until, options)
    end = min(asked.until, time.time())
    start = asked.since if math.isfinite(asked.since) else end - DEFAULT_WINDOW
    if not 0 <= start < end:
        raise InputError("no time that has passed is in this window", hint="give --since -30m, or check the time zone")
    return Window(math.floor(start * 1000) / 1000, math.floor(end * 1000) / 1000)


@dataclass
class Monitoring:
    file: SiteFile
    site: Site
    topology: list[Result]
    """What the sources gave of the site's."""

    @classmethod
    def open_at(
        cls, request: Request, since: str | None, until: str | None, progress: Progress
    ) -> tuple["Monitoring", Window]:
        file = site_file_of(request)
        options = replace(
            request.options,
            zone=zone_named(file.timezone),
            is_zone_given=file.timezone != "UTC",
            date_order=file.date_order,
        )
        window, paths = window_of(since, until, options), find_sources(list(map(str, file.topology)))
        results = fetch(file.sources, ["topology"], Query(*window, options), progress)
        site = Site.load([*paths, *_files_of(results)], list(map(str, file.knowledge)), options, Window())
        return cls(file, site, results), window

    @classmethod
    def open_to_serve(cls, request: Request) -> "Monitoring":
        """A server would go on for weeks with a part of its topology missing, so that is an error."""
        monitoring, _ = cls.open_at(request, None, None, lambda doing: None)
        if gaps := [gap for result in monitoring.topology for gap in result.gaps]:
            raise gaps[0]
        return monitoring

    def query(self, window: Window) -> Query:
        return Query(*window, self.site.options, self.site.knowledge, self.site.base.topology)

    def gather(
        self, window: Window, progress: Progress, has_other_inputs: bool = False
    ) -> tuple[Manifest, list[Result]]:
        sources, query = self.file.sources, self.query(window)
        results = fetch(sources, ["alerts", "silences"], query, progress)
        found = self.read(results, ["alerts"])
        alerts = [each for each in found[0].evidence if each.meaning.raises or each.is_unread] if found else []
        current = [each for each in alerts if window.holds(each)]
        involved = [name for each in current for name in (each.device, each.peer) if name]
        query = replace(query, devices=with_neighbours(involved, query.topology))
        results += fetch(sources, ["logs", "series"], query, progress)
        if any("configurations" in source.kinds() for source in sources.values()):
            found = self.read(results, ["alerts", "logs"], window)
            onset = incident_time(found[1], self.site.knowledge) if found else None
            results += fetch(sources, ["configurations"], replace(query, onset=onset), progress)
        doubts = list(_older_than(window, alerts))
        if not (current or has_other_inputs or any(result.kind in ("logs", "series") for result in results)):
            doubts.append("the site has no source of logs or series, and that no alert fires does not show health")
        return self.manifest(window, [*self.topology, *results], doubts), results

    def around(self, devices: Sequence[str], window: Window) -> dict[str, bytes]:
        """For an incident whose alerts are known. A folder cannot be asked for a few devices, and is left out."""
        query = self.query(window)
        query = replace(query, devices=with_neighbours(devices, query.topology), is_narrow=True)
        servers = {name: source for name, source in self.file.sources.items() if isinstance(source, HttpSource)}
        results = fetch(servers, ["silences", "logs", "series"], query, lambda doing: None)
        return dict(_contents(self.manifest(window, results), results)) if results else {}

    def read(
        self, results: list[Result], kinds: Collection[Kind], window: Window | None = None
    ) -> tuple[Reading, NormalizedEvents] | None:
        """None if nothing can be read. The diagnosis will say why."""
        with suppress(InputError):
            files = _files_of([result for result in results if result.kind in kinds])
            return replace(self.site, window=window or Window()).read(files, lambda doing: None, unify_names=True)
        return None

    def manifest(self, window: Window, results: list[Result], doubts: Sequence[str] = ()) -> Manifest:
        gaps = [gap for result in results for gap in result.gaps]
        # A summary has room for one gap, which must name every source.
        names = list(dict.fromkeys(result.source for result in results if result.gaps))
        together = [f"evidence from {listed(names, len(names))} is missing"] * (len(names) > 1)
        return Manifest(
            since=window.since,
            until=window.until,
            time=time.time(),
            timezone=self.file.timezone,
            date_order=self.file.date_order,
            gaps=[*together, *(gap.cause for gap in gaps), *doubts],
            warnings=[*(gap.as_warning() for gap in gaps), *(text for result in results for text in result.warnings)],
        )


def with_neighbours(devices: Sequence[str], topology: Topology) -> list[str]:
    """The devices themselves come first, for a source that reaches its cap."""
    return list(
        dict.fromkeys([*devices, *(each for name in dict.fromkeys(devices) for each in topology.neighbours(name))])
    )


def _older_than(window: Window, alerts: list[LogEvent]) -> Iterator[str]:
    """An alert of last month does not explain this window, but the site is not healthy while it fires."""
    older = [
        each for each in alerts if each.end is None and not each.is_recovery and (each.time or math.inf) < window.since
    ]
    older.sort(key=lambda each: -(each.time or 0))
    names = list(dict.fromkeys(" on ".join(filter(None, [each.tag or each.message, each.device])) for each in older))
    if names:
        verb = "has" if len(names) == 1 else "have"
        yield f"{listed(names)} {verb} been firing since before the window (give an earlier --since)"


def _files_of(results: list[Result]) -> list[Source]:
    return [file for result in results for file in result.all_files()]


def as_inputs(manifest: Manifest, results: list[Result]) -> list[Source]:
    return [*sources_of({MANIFEST: manifest.model_dump_json(indent=2).encode()}), *_files_of(results)]


def _contents(manifest: Manifest, results: list[Result]) -> Iterator[tuple[str, bytes]]:
    """The files of a saved folder, with no secret."""
    for file in as_inputs(manifest, [replace(result, local_files={}) for result in results]):
        yield file.name, file.content()
    for result in results:
        yield from ((name, redacted_copy(file.name, file.content())) for name, file in result.local_files.items())


def _to_save(monitoring: Monitoring, manifest: Manifest, results: list[Result]) -> Iterator[tuple[str, bytes]]:
    yield from _contents(manifest, results)
    # Numbered, since the first file that names a device gives its spelling, and the last pack wins.
    own = find_sources(list(map(str, monitoring.file.topology)))
    for number, file in enumerate([*own, *_files_of(monitoring.topology)], 1):
        content = redacted_copy(file.name, file.content()) if number <= len(own) else file.content()
        yield f"topology/{number}/{Path(file.name).name}", content
    packs = [each for path in monitoring.file.knowledge for each in (sorted(path.glob("*.y*ml")) or [path])]
    for number, pack in enumerate(find_sources(list(map(str, packs))), 1):
        yield f"knowledge/{number}/{Path(pack.name).name}", pack.content()
