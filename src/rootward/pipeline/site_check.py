"""Tries each of a site's sources, and compares the names that they give the devices."""

from collections.abc import Collection
from typing import get_args

from rootward.detect.logs.window import Window
from rootward.model.names import NameIndex, as_address, bare_host
from rootward.model.times import as_datetime, iso
from rootward.network.topology import Topology
from rootward.pipeline.monitoring import Monitoring, Progress
from rootward.pipeline.site import Site
from rootward.readers.inputs import read_inputs
from rootward.report.site_check import Checked, SiteCheck, Unmatched
from rootward.sources.fetch import fetch
from rootward.sources.git import history_in
from rootward.sources.http import HttpSource
from rootward.sources.source import Kind, Result
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import natural_order

_MAX_SUGGESTIONS = 200
"""Each compares a name with every device."""


def check_site(monitoring: Monitoring, window: Window, progress: Progress) -> SiteCheck:
    sources, topology = monitoring.file.sources, monitoring.site.base.topology
    kinds = [kind for kind in get_args(Kind) if kind != "topology"]
    results = [*monitoring.topology, *fetch(sources, kinds, monitoring.query(window), progress)]
    checked, names = [], dict[str, set[str]]()
    for result in results:
        progress(f"reading {result.kind} from {result.source}")
        entry, heard = _checked(result, monitoring.site)
        checked.append(entry)
        if heard:
            names.setdefault(result.source, set()).update(heard)
    seen = {topology.find(name) for heard in names.values() for name in heard}
    in_clear = [name for name, each in sources.items() if isinstance(each, HttpSource) and each.sends_secret_in_clear]
    return SiteCheck(
        since=iso(as_datetime(window.since)),
        until=iso(as_datetime(window.until)),
        devices=len(topology.devices),
        links=sum(1 for _ in topology.links()),
        sources=checked,
        unmatched=_unmatched(names, topology),
        unseen=sorted(filter(topology.neighbours, topology.devices.keys() - seen), key=natural_order) if names else [],
        warnings=[
            *monitoring.site.base.warnings.texts(),
            *(text for result in results for text in result.warnings),
            *(f"{name} is sent its secret unencrypted (give an https url)" for name in in_clear),
        ],
    )


def _checked(result: Result, site: Site) -> tuple[Checked, set[str]]:
    """With the devices that it names, as it spells them."""
    problems, reading = [gap.as_warning() for gap in result.gaps], site.base.branch(site.knowledge)
    files = result.all_files()
    if result.kind == "configurations":
        files = history_in({file.name: file for file in files}).before
    try:
        if files and result.kind != "topology":
            read_inputs(files, reading, site.knowledge, lambda doing: None)
            site.normalize(reading, unify_names=False)
    except InputError as error:
        problems.append(error.as_warning())
    problems += dict.fromkeys(reading.gaps)
    heard = reading.devices_heard() | {each.device for each in reading.recording.observations if each.device}
    unread = sum(record.records for record in reading.evidence if record.is_unread) + reading.metrics.unread.total()
    status = "failed" if result.has_failed else "ok" if not problems else "partial" if result.count else "empty"
    count = reading.records if result.local_files else result.count
    devices = result.count if result.kind == "topology" else len(heard)
    return Checked(result.source, result.kind, status, count, devices, unread, problems), heard


def _unmatched(names: dict[str, set[str]], topology: Topology) -> list[Unmatched]:
    """Those that the topology lacks. With no topology, those that no other source has."""
    found: list[Unmatched] = []
    for source, own in names.items():
        others = {name for other, theirs in names.items() if other != source for name in theirs}
        known, find = (set(topology.devices), topology.find) if topology.devices else (others, NameIndex(others).find)
        free = sorted(known - set(map(find, own)))
        for name in sorted((name for name in own if known and not find(name)), key=natural_order):
            found.append(Unmatched(source, name, _hint(name, free) if len(found) < _MAX_SUGGESTIONS else None))
    return found


def _hint(name: str, free: Collection[str]) -> str | None:
    if as_address(host := bare_host(name)):
        return "give this address to its device, in the device table"
    return did_you_mean(host, free) or did_you_mean(host.lower().partition(".")[0], free)
