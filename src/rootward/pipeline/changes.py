"""Finds the changes in an incident's inputs, for their detector."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rootward.detect.changes.detector import ChangeDetector
from rootward.detect.changes.grouping import Change, of_one_device, pushes
from rootward.detect.logs.normalize import NormalizedEvents
from rootward.knowledge.base import Knowledge
from rootward.network.changes import Commit, Edit
from rootward.network.intent import Intent
from rootward.pipeline.settings import Settings
from rootward.readers.changes.commands import listed_commits, logged_commits, time_of
from rootward.readers.reading import Reading
from rootward.util.errors import InputError
from rootward.util.text import listed_in_order

if TYPE_CHECKING:
    from rootward.detect.state.state import NetworkState
    from rootward.network.snapshot import Snapshot
    from rootward.pipeline.baseline import Timeline
    from rootward.platforms.diffs.audits import Audited

_MOST_SESSIONS_READ = 500
"""Whose commands have no configuration to go with. Each costs a reading, and the latest count."""
_SHARES_NO_ADDRESS = 3
"""With so many addresses on each side and none in common, it is not the same network."""


@dataclass
class Sources:
    commits: list[Commit] = field(default_factory=list)
    timeline: "Timeline | None" = None
    compares_secrets: bool = True
    baseline_name: str = ""


def add_sources(reading: Reading, events: NormalizedEvents, settings: Settings, now: float | None = None) -> Sources:
    """Adds the baseline to the recording, with the configurations that diffs and commands make."""
    recording = reading.recording
    if not (settings.baseline or reading.snapshot):
        return Sources(commits_in(reading))
    from rootward.pipeline.baseline import Timeline, read_baseline

    timeline = Timeline(reading)
    sources = Sources(timeline=timeline, compares_secrets=not recording.is_probed)
    if settings.baseline:
        baseline = read_baseline(
            settings.baseline, reading, incident_time(events, reading.knowledge) or now, settings.progress
        )
        timeline.add_baseline(baseline)
        sources.compares_secrets &= not baseline.is_a_bundle
        sources.baseline_name = baseline.name
    else:
        timeline.use_own_baseline()
    sources.commits = commits_in(reading)
    timeline.add_diffs()
    timeline.add_commands(sources.commits)
    timeline.finish()
    return sources


def detector_for(
    reading: Reading, sources: Sources, state: "NetworkState | None", knowledge: Knowledge, settings: Settings
) -> ChangeDetector | None:
    timeline = sources.timeline
    is_compared = bool(settings.baseline or settings.intent or (timeline and timeline.has_diffs))
    is_compared |= reading.recording.is_probed and bool(reading.recording.baseline)
    if settings.intent and not state:
        raise InputError("--intent needs the devices' configurations, and the input has none", hint="add them")
    if not ((changes := _changes_in(reading, sources, state.earlier if state else None)) or is_compared):
        return None
    return ChangeDetector(
        changes,
        knowledge,
        reading.topology,
        state,
        settings.intent or Intent(),
        is_compared,
        is_only_configurations=bool(state) and _is_all_configuration(reading),
        is_probed=reading.recording.is_probed,
        absent=timeline.absent if timeline else (),
        progress=settings.progress,
    )


def incident_time(events: NormalizedEvents, knowledge: Knowledge) -> float | None:
    """That of the first fault in the thick of the logs. A buffer may reach back for weeks."""
    dated = (each for each in events.observations if each.evidence.time is not None)
    times = sorted(
        each.time
        for each in dated
        if any(knowledge.types[name].role == "fault" for name in each.evidence.meaning.raises)
    )
    return next((each for each in times if each >= times[len(times) // 2] - 3600), None)


def commits_in(reading: Reading) -> list[Commit]:
    outputs = reading.recording.observations
    listed = list(listed_commits(outputs, reading.options.zone)) if outputs else []
    logged = logged_commits(reading.evidence)
    # A device that sends its commands to syslog lists the same ones when it is asked.
    heard = {each.device for each in logged if each.commands}
    for commit in listed:
        commit.device = reading.topology.find(commit.device) or commit.device
    return [*(each for each in listed if each.device not in heard), *logged]


def _changes_in(reading: Reading, sources: Sources, earlier: "Snapshot | None") -> list[Change]:
    snapshot, timeline = reading.snapshot, sources.timeline
    edits = dict(_differences(reading, snapshot, earlier, sources)) if snapshot and earlier else {}
    commits: dict[str, list[Commit]] = {name: list(_header(reading, earlier, name)) for name in edits}
    for commit in (*reading.recording.commits, *sources.commits):
        commit.device = reading.topology.find(commit.device) or commit.device
        commits.setdefault(commit.device, []).append(commit)
    changes: list[Change] = []
    for name, own in commits.items():
        until = timeline.compared_until.get(name) if timeline else None
        changes += of_one_device(sorted(own, key=lambda each: each.time or 0), edits.get(name, ()), until)
    typed = [each for each in changes if not each.edits and each.commits and each.commits[0].commands]
    for change in typed[:-_MOST_SESSIONS_READ]:
        change.is_content_known = False
    for change in typed[-_MOST_SESSIONS_READ:]:
        change.edits = _typed(change.commits[0], reading)
    for name, patch, output in timeline.loose_diffs if timeline else ():
        from rootward.platforms.diffs.edits import patch_edits

        position = next(at for at, each in enumerate(reading.recording.observations) if each is output)
        changes.append(Change([Commit(device=name, observation=position)], patch_edits(name, patch, output)))
    return pushes(changes)


def _typed(commit: Commit, reading: Reading) -> list[Edit]:
    from rootward.platforms.diffs.edits import typed_edits

    device = reading.snapshot.devices.get(commit.device) if reading.snapshot else None
    config, platform = (device.config, device.known_platform) if device else (None, None)
    return typed_edits(commit.device, commit.commands, config, platform)


def _header(reading: Reading, earlier: "Snapshot | None", name: str) -> Iterator[Commit]:
    """One that the baseline has too is of an earlier change, as in a file that was edited by hand."""
    from rootward.platforms.diffs.audits import last_change

    def header_in(snapshot: "Snapshot | None") -> "Audited | None":
        config = snapshot.devices[name].config if snapshot and name in snapshot.devices else None
        return last_change(snapshot.observations[config.texts[0].observation]) if snapshot and config else None

    if (found := header_in(reading.snapshot)) and found != header_in(earlier):
        yield Commit(device=name, time=time_of(found.time, reading.options.zone), user=found.user, is_a_header=True)


def _differences(
    reading: Reading, now: "Snapshot", earlier: "Snapshot", sources: Sources
) -> Iterator[tuple[str, list[Edit]]]:
    from rootward.network.config.device import DeviceConfig
    from rootward.platforms.diffs.edits import LINUX_TEXTS, config_edits, output_edits

    _refuse_other_addresses(now, earlier, sources.baseline_name)
    before = {(each.device, each.command): (at, each) for at, each in enumerate(earlier.observations)}
    found: dict[str, list[Edit]] = {}
    is_only_configurations = _is_all_configuration(reading)
    for name, device in now.devices.items():
        old = earlier.devices[name].config if name in earlier.devices else None
        # Beside an incident's output, a baseline may simply lack a device.
        if device.config and (old or (is_only_configurations and sources.baseline_name)):
            found[name] = config_edits(name, old or DeviceConfig(), device.config, sources.compares_secrets)
    for at, output in enumerate(now.observations):
        subject = next((subject for subject, pattern in LINUX_TEXTS.items() if pattern.match(output.command)), None)
        same = before.get((output.device, output.command))
        if subject and same and output.outcome == same[1].outcome == "answered" and at not in now.unread:
            edits = output_edits(subject, same, (at, output))
            # A DHCP client writes this file itself, so what it holds is an effect.
            is_leased = earlier.network.is_leased(earlier.devices[output.device])
            own = (each for each in edits if not (is_leased and each.texts[0].startswith("/etc/resolv.conf")))
            found.setdefault(output.device, []).extend(own)
    return ((name, edits) for name, edits in found.items() if edits)


def _is_all_configuration(reading: Reading) -> bool:
    """Whether no output shows what the devices are doing, and no flow is complained of."""
    from rootward.platforms.configs.reading import is_config_command
    from rootward.platforms.diffs.audits import tells_of_changes

    recording = reading.recording
    is_text = (is_config_command(each.command) or tells_of_changes(each) for each in recording.observations)
    return not (recording.is_probed or recording.complaint) and all(is_text)


def _refuse_other_addresses(now: "Snapshot", earlier: "Snapshot", name: str) -> None:
    """Many networks have an r1 and a core1."""
    shared = [each for each in now.devices if each in earlier.devices]
    pairs = [
        [
            {address for port in side.devices[each].interfaces.values() for address in port.addresses}
            for side in (now, earlier)
        ]
        for each in shared
    ]
    changed = [(ours, theirs) for ours, theirs in pairs if ours and theirs]
    sizes = (sum(len(each[side]) for each in changed) for side in (0, 1))
    if name and all(ours.isdisjoint(theirs) for ours, theirs in changed) and min(sizes) >= _SHARES_NO_ADDRESS:
        from rootward.pipeline.baseline import BASELINE_HINT

        cause = f"it has {listed_in_order(shared)} too, but with none of their addresses"
        raise InputError(f"this baseline is of another network: {cause}", name, hint=BASELINE_HINT)
