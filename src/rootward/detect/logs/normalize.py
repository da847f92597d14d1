"""Makes the records of any source ready for the detector: one name, one clock, one meaning each."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from statistics import median_low

from rootward.detect.logs.background import mark_background
from rootward.detect.logs.clocks import find_offsets
from rootward.detect.logs.identity import Locator, name_devices, pair_sessions, with_underlays
from rootward.detect.logs.interpretation import interpret, take_bare_lines
from rootward.detect.logs.link_inference import links_shown_by
from rootward.detect.logs.mentions import find_devices_in_text
from rootward.detect.logs.monitor_clock import find_zones
from rootward.detect.logs.window import Window
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import ResolvedEvent
from rootward.model.evidence import LogEvent, SignatureMatch
from rootward.model.times import duration
from rootward.readers.options import ReadOptions
from rootward.readers.reading import Reading
from rootward.readers.time_resolution import settle_times
from rootward.util.text import counted, listed_in_order, natural_order


@dataclass
class NormalizedEvents:
    observations: list[ResolvedEvent]
    log_times: dict[str, list[float]]
    """For each device that logs, the times of its own lines."""
    strangers: set[str]
    """Devices in the evidence that the topology lacks."""
    inferred_links: int | None = None
    """How many links were inferred from the evidence. None if the topology has links of its own."""
    has_guessed_times: bool = False
    """Whether a clock was corrected, or a record that raises something has no time."""


def normalize(
    reading: Reading, knowledge: Knowledge, options: ReadOptions, window: Window, unify_names: bool = True
) -> NormalizedEvents:
    """Completes `reading.evidence` in place. Without `unify_names`, only the topology respells a name."""
    topology = reading.topology
    take_bare_lines(reading.evidence, knowledge)
    find_devices_in_text(reading.evidence, topology, reading.warnings)
    strangers = name_devices([*reading.evidence, *reading.metrics.series], reading.routine_logs, topology, unify_names)
    settle_times(reading, options)
    interpret(reading.evidence, knowledge)
    locator = _locator(reading, knowledge, strangers)
    events = NormalizedEvents(
        _observe(reading, locator, set() if unify_names else strangers), _times_of_speech(reading), strangers
    )
    events.has_guessed_times = any(each.evidence.time is None for each in events.observations)
    _correct_clocks(reading, events, knowledge)
    mark_background(reading.evidence, topology, knowledge)
    if window != Window():
        _cut(reading, events, window)
    events.observations = pair_sessions(with_underlays(events.observations), trust_clocks=True)
    _warn_of_gaps(reading)
    if unify_names:
        _infer_links(reading, events, knowledge)
    return events


def reinterpreted(
    reading: Reading, events: NormalizedEvents, meanings: Mapping[LogEvent, SignatureMatch], knowledge: Knowledge
) -> tuple[Reading, NormalizedEvents]:
    """Copies of both, in which these records have other meanings. Names and clocks stay as they were settled."""
    evidence = [
        replace(record, meaning=meanings[record]) if record in meanings else record for record in reading.evidence
    ]
    reading = replace(reading, evidence=evidence, warnings=deepcopy(reading.warnings), shares_topology=True)
    return reading, relocated(reading, events, knowledge)


def relocated(reading: Reading, events: NormalizedEvents, knowledge: Knowledge) -> NormalizedEvents:
    """Finds each record's port and peer again, after the records or the topology have changed."""
    observations = _observe(reading, _locator(reading, knowledge, events.strangers), set())
    events = replace(events, observations=pair_sessions(with_underlays(observations), trust_clocks=True))
    _infer_links(reading, events, knowledge)
    return events


def renamed(reading: Reading, events: NormalizedEvents, knowledge: Knowledge) -> NormalizedEvents:
    """After the topology has gained devices, which the records may spell otherwise."""
    strangers = name_devices(
        [*reading.evidence, *reading.metrics.series], reading.routine_logs, reading.topology, unify=True
    )
    events = replace(events, strangers=strangers, log_times=_times_of_speech(reading), inferred_links=None)
    return relocated(reading, events, knowledge)


def _locator(reading: Reading, knowledge: Knowledge, strangers: set[str]) -> Locator:
    devices = reading.snapshot.devices if reading.snapshot else {}
    ports = {name: device.interfaces.keys() for name, device in devices.items()}
    return Locator(reading.topology, knowledge, reading.evidence, strangers, ports)


def complete_cut_names(reading: Reading) -> None:
    """A name that LLDP cut short may stand in full in a log."""
    if reading.topology.cut_names and (whole := reading.topology.whole_names(reading.devices_heard())):
        reading.own_topology()
        reading.topology.merge(whole)


def _observe(reading: Reading, locator: Locator, as_spelt: set[str]) -> list[ResolvedEvent]:
    """Also fills in each record's interface and peer, which the devices in `as_spelt` keep as they spell them."""
    dated, undated = [], []
    previous: LogEvent | None = None
    for record in reading.evidence:
        meaning = record.meaning
        is_observation = meaning.raises or meaning.clears
        if is_observation or meaning.port or meaning.peer:
            resource = locator.resource(record)
            record.interface, record.peer = resource.port, resource.peer or meaning.peer
            if record.device in as_spelt:
                record.interface = meaning.port
                record.peer = resource.peer if resource.peer in reading.topology.devices else meaning.peer
            if is_observation and record.time is not None:
                dated.append(ResolvedEvent(record.time, resource, record))
            elif is_observation:
                undated.append((previous.time if previous and previous.file == record.file else None, resource, record))
        if record.time is not None:
            previous = record
    # A line with no timestamp is put after the line before it, or else in the thick of the storm.
    thick = median_low([observation.time for observation in dated]) if dated and undated else 0.0
    for number, (after, resource, record) in enumerate(undated, 1):
        dated.append(ResolvedEvent((thick if after is None else after) + number * 1e-6, resource, record))
    return dated


def _times_of_speech(reading: Reading) -> dict[str, list[float]]:
    log_times: defaultdict[str | None, list[float]] = defaultdict(list)
    for record in reading.evidence:
        if record.time is not None and not record.polled:
            log_times[record.device].append(record.time)
    for routine_logs in reading.routine_logs:
        for device, time in zip(routine_logs.devices, routine_logs.times, strict=True):
            log_times[device].append(time)
    return {device: times for device, times in log_times.items() if device}


def _correct_clocks(reading: Reading, events: NormalizedEvents, knowledge: Knowledge) -> None:
    """First the logs are made to agree with one another, and then with the alerts."""
    topology = reading.topology
    logged = [(resource.device, record) for _, resource, record in events.observations if not record.polled]
    zoned = {device for device, record in logged if record.has_zone and record.states_zone}
    zoned |= {name for name, device in topology.devices.items() if device.timezone}
    offsets, groups = find_offsets(
        pair_sessions(events.observations, trust_clocks=False), topology, events.log_times, zoned
    )
    _shift(reading, events, offsets)
    for device in sorted(offsets, key=natural_order):
        reading.warnings.add(
            f"the clock of {device} is {_ahead(offsets[device])} its neighbours', so its times were corrected"
            " (give its timezone in the device table)",
            "clocks",
        )
    if reading.options.is_zone_given or len(logged) == len(events.observations):
        return
    groups += [{device} for device in {device for device, _ in logged}.difference(*groups)]
    zones = find_zones(events.observations, [each for each in groups if not each & zoned], topology, knowledge)
    _shift(reading, events, zones)
    for zone in sorted(set(zones.values())):
        names = listed_in_order([device for device in zones if zones[device] == zone])
        reading.warnings.add(
            f"the logs of {names} are {_ahead(zone)} the alerts, so they were read as local time"
            " (give --timezone; +00:00 for UTC)",
            "clocks",
        )


def _ahead(offset: int) -> str:
    return f"{duration(abs(offset))} {'ahead of' if offset > 0 else 'behind'}"


def _shift(reading: Reading, events: NormalizedEvents, offsets: Mapping[str, int]) -> None:
    if not offsets:
        return
    events.has_guessed_times = True
    for record in reading.evidence:
        if record.device and record.device in offsets and record.time is not None and not record.polled:
            record.time -= offsets[record.device]
    for index, (time, resource, record) in enumerate(events.observations):
        if resource.device in offsets and not record.polled:
            events.observations[index] = ResolvedEvent(time - offsets[resource.device], resource, record)
    for device in offsets.keys() & events.log_times.keys():
        events.log_times[device] = [time - offsets[device] for time in events.log_times[device]]


def _infer_links(reading: Reading, events: NormalizedEvents, knowledge: Knowledge) -> None:
    topology = reading.topology
    if topology.has_links and not topology.is_inferred:
        return
    known = {end for link in topology.links() for end in link}
    links = [(a, b) for a, b in links_shown_by(events.observations, knowledge) if a not in known]
    if links:
        reading.own_topology()
        reading.topology.is_inferred = True
    for a, b in links:
        reading.topology.add_link(*a, *b)
    events.inferred_links = len(links) + len(known) // 2


def _cut(reading: Reading, events: NormalizedEvents, window: Window) -> None:
    before = len(reading.evidence) + reading.routine_lines
    reading.evidence = [record for record in reading.evidence if window.holds(record)]
    events.observations = [seen for seen in events.observations if window.holds(seen.evidence)]
    for routine_logs in reading.routine_logs:
        kept = [index for index, time in enumerate(routine_logs.times) if window.since <= time <= window.until]
        routine_logs.devices, routine_logs.times = (
            [routine_logs.devices[i] for i in kept],
            [routine_logs.times[i] for i in kept],
        )
    after = len(reading.evidence) + reading.routine_lines
    if after < before:
        reading.warnings.add(
            f"{counted(before - after, 'record')} outside --since and --until left out; {after:,} kept"
        )


def _warn_of_gaps(reading: Reading) -> None:
    unparsed = [record for record in reading.evidence if record.message is None]
    if unparsed:
        first = unparsed[0]
        reading.warnings.add(
            f"{counted(sum(each.records for each in unparsed), 'line')} could not be read, first at {first.source}"
        )
    if undated := [record for record in reading.evidence if record.message is not None and record.time is None]:
        reading.warnings.add(
            f"{counted(len(undated), 'record has', 'records have')} no time, first at {undated[0].source};"
            " only their order is known"
        )
