"""Brings every source of change to one form: each device's configuration before, and as it is now."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from rootward.model.names import NameIndex
from rootward.network.bundle import CONFIGURATION_FILE, CONFIGURE, STORED, CommandOutput
from rootward.network.changes import Commit
from rootward.network.config.flat import flat
from rootward.network.topology import Topology
from rootward.platforms.configs.editing import edited
from rootward.platforms.configs.reading import hostname_in, is_config_command, is_configuration
from rootward.platforms.diffs.audits import last_change
from rootward.platforms.diffs.patches import MisfitError, Patch, patch_in
from rootward.readers.changes.commands import time_of
from rootward.readers.changes.git import Repository
from rootward.readers.changes.history import History, history_of
from rootward.readers.changes.router_db import file_of
from rootward.readers.inputs import read_inputs
from rootward.readers.reading import Reading
from rootward.readers.sources import Inputs
from rootward.util.errors import InputError
from rootward.util.text import listed_in_order

BASELINE_HINT = "give this network's configurations, output or bundle, from when it worked"


@dataclass
class Baseline:
    name: str
    before: list[CommandOutput]
    after: list[CommandOutput] = field(default_factory=list)
    """From a repository: the configurations that had changed by the time of the incident."""
    commits: list[Commit] = field(default_factory=list)
    is_a_bundle: bool = False
    is_the_sites: bool = False
    """Whether the site file names it. Its alerts may well be of devices that have no configuration there."""


def read_baseline(
    given: Inputs | History, reading: Reading, incident: float | None, progress: Callable[[str], None]
) -> Baseline:
    """With `reading`'s redactor, so that a secret that is unchanged gets the same number."""

    def read(inputs: Inputs) -> Reading:
        own = Reading(replace(reading.options, kind=None), reading.matcher, knowledge=reading.knowledge)
        own.redactor = reading.redactor
        read_inputs(inputs, own, reading.knowledge, progress)
        return own

    name, history = (
        ("the site's repository", given)
        if isinstance(given, History)
        else _history_at(given, reading, incident, progress)
    )
    if history is None:
        earlier = read(cast(Inputs, given))
        baseline = Baseline(name, earlier.recording.observations, is_a_bundle=earlier.recording.is_probed)
    else:
        earlier = read(history.before) if history.before else Reading(reading.options)
        devices = {file_of(each): each.device for each in earlier.recording.observations}
        after = [each for each in history.after if Path(each.name).name.lower() in devices]
        baseline = Baseline(name, earlier.recording.observations, read(after).recording.observations if after else [])
        baseline.commits = [
            replace(each, device=devices[each.device]) for each in history.commits if each.device in devices
        ]
        baseline.is_the_sites = history is given
    if not baseline.before:
        raise InputError("found no configurations or output here", name, hint=BASELINE_HINT)
    for device, member in (
        earlier.recording.inventory.members.items() if earlier.router_db and not reading.recording.is_probed else ()
    ):
        reading.recording.inventory.members.setdefault(device, member)
    return baseline


def _history_at(
    paths: Inputs, reading: Reading, incident: float | None, progress: Callable[[str], None]
) -> tuple[str, History | None]:
    repositories = [each for path in paths if isinstance(path, str) and (each := Repository.at(path))]
    if not repositories:
        return str(paths[0]), None
    if len(paths) > 1:
        raise InputError("a repository is a baseline by itself", repositories[0].name, hint="give --baseline once")
    progress("reading the repository")
    is_proposal = incident is None and _is_a_proposal(reading, Path(str(paths[0])))
    return str(paths[0]), history_of(repositories[0], incident, reading.redactor, is_proposal)


def _is_a_proposal(reading: Reading, repository: Path) -> bool:
    """Configurations alone, which are not the repository's own files."""
    outputs, folder = reading.recording.observations, repository.resolve()
    is_its_own = any(Path(_file(each)).resolve().is_relative_to(folder) for each in outputs[:1])
    is_alone = all(each.command == CONFIGURATION_FILE or patch_in(each) for each in outputs)
    return bool(outputs) and is_alone and not (reading.recording.complaint or is_its_own)


def refuse_another_network(baseline: Baseline, devices: set[str], topology: Topology) -> None:
    ours, theirs = devices - {""}, {each.device for each in baseline.before} - {""}
    known = NameIndex(topology.find(name) or name for name in theirs)
    if ours and not any(known.find(topology.find(name) or name) for name in ours):
        names = f"it has {listed_in_order(theirs)}, and the input has {listed_in_order(ours)}"
        raise InputError(f"this baseline is of another network: {names}", baseline.name, hint=BASELINE_HINT)


class Timeline:
    """Completes a recording and its baseline from each other, from diffs and from logged commands."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._recording = reading, reading.recording
        devices = reading.snapshot.devices if reading.snapshot else {}
        self._configs = {name: each.config for name, each in devices.items() if each.config and each.config.texts}
        outputs = self._recording.observations
        self._first = {name: outputs[each.texts[0].observation] for name, each in self._configs.items()}
        self._now = {name: self._first[name] for name, each in self._configs.items() if each.is_whole}
        self._names = NameIndex(devices)
        self._before: dict[str, list[CommandOutput]] = {}
        self.has_diffs = False
        self.is_extended = False
        """Whether the recording has more outputs than it had."""
        self.compared_until: dict[str, float] = {}
        """The devices whose changes all show, each with the time of its latest configuration."""
        self.loose_diffs: list[tuple[str, Patch, CommandOutput]] = []
        """Those of devices whose configuration was not given."""
        self.absent: list[str] = []
        """The devices that only the baseline has, where the input seems meant to have all."""

    def _name(self, spelling: str) -> str:
        if (known := self._names.find(spelling) or self._reading.topology.find(spelling)) is None:
            self._names.add(spelling)
        return known or spelling

    def add_baseline(self, baseline: Baseline) -> None:
        """A device of which the input has no whole configuration is taken from the baseline."""
        reading, outputs = self._reading, self._recording.observations
        # A diff's file may have any name.
        if not baseline.is_the_sites and (reading.records or not all(map(patch_in, outputs))):
            refuse_another_network(
                baseline, reading.devices_heard() | {each.device for each in outputs}, reading.topology
            )
        before, after = (
            [replace(each, device=self._name(each.device)) for each in own] for own in (baseline.before, baseline.after)
        )
        self._recording.baseline = before
        self._recording.commits = [replace(each, device=self._name(each.device)) for each in baseline.commits]
        later = {each.device: each for each in after}
        given = {each.device for each in self._recording.observations}
        files = {each.device: each for each in outputs if each.command == CONFIGURATION_FILE}
        self.use_own_baseline()
        for name, own in self._before.items():
            # Lines with no mark of a start and no name, beside a whole configuration, are to be typed on top of it.
            config, file = self._configs.get(name), files.get(name)
            is_unnamed = file and not hostname_in(file.output) and hostname_in(own[0].output)
            if file and is_unnamed and (not config or config.is_presumed_whole):
                self._first.setdefault(name, file)
                self._replace(file, replace(file, command=CONFIGURE))
                self._now.pop(name, None)
            if name not in self._now:
                self._store(name, [later[name]] if name in later else own)
                self.compared_until.pop(name, None)
        for commit in self._recording.commits:
            self.compared_until[commit.device] = max(self.compared_until.get(commit.device, 0), commit.time or 0)
        unchanged = (
            name for name, own in self._before.items() if name in given and self._now[name].output == own[0].output
        )
        if any(self._now[name].run_id != STORED for name in unchanged):
            self.absent = [name for name in self._before if name not in given]

    def use_own_baseline(self) -> None:
        for output in self._recording.baseline:
            # A probe asks FRR for its routes together with its configuration, and those would be out of date.
            is_alone = output.command == CONFIGURATION_FILE or (
                "vtysh" not in output.command and is_configuration(output.output)
            )
            if is_config_command(output.command) and is_alone and not patch_in(output):
                self._before.setdefault(self._name(output.device), []).append(output)
        self.compared_until |= {
            self._name(each.device): math.inf
            for each in self._recording.baseline
            if self._name(each.device) in self._now
        }

    def _store(self, name: str, outputs: Sequence[CommandOutput], is_last: bool = False) -> None:
        """Before the device's own lines, so that those are read on top."""
        stored, own = [replace(each, run_id=STORED, why="") for each in outputs], self._recording.observations
        first = None if is_last else self._first.get(name)
        at = next((at for at, each in enumerate(own) if each is first), len(own))
        own[at:at] = stored
        if outputs[0].command != CONFIGURE:
            self._now[name] = stored[0]
        self.is_extended = True

    def _replace(self, old: CommandOutput, new: CommandOutput) -> None:
        own = self._recording.observations
        own[next(at for at, each in enumerate(own) if each is old)] = new
        for known in (self._first, self._now):
            known.update({name: new for name, each in known.items() if each is old})
        self.is_extended = True

    def add_diffs(self) -> None:
        """One that was given with the configuration that it led to is read backwards, and any other forwards."""
        diffs = [(output, patch) for output in self._recording.observations if (patch := patch_in(output))]
        self.has_diffs = bool(diffs)
        for output, patch in diffs:
            name = self._name(output.device)
            if name not in self._now and len(self._now) == 1 and len(diffs) == 1 and not self._is_named(output):
                name = next(iter(self._now))
            if name in self._now:
                self._apply(name, patch, output)
            else:
                self.loose_diffs.append((name, patch, output))

    def _is_named(self, diff: CommandOutput) -> bool:
        """By its prompt or its header, and not just by its file."""
        return diff.device.lower() != Path(_file(diff)).stem.lower() and diff.device != "unnamed"

    def _apply(self, name: str, patch: Patch, diff: CommandOutput) -> None:
        now = self._now[name]
        lines = now.output.splitlines()
        # Its direction depends on the order of its arguments, and the running configuration is always one of them.
        is_either_way = patch.form == "contextual" and now.run_id != STORED
        ways = [(patch.reversed(), False), (patch, not is_either_way)]
        misfits = []
        # Lines that are only added fit any text, even one that has them already. Lines to remove must be there.
        ways.sort(key=lambda each: (-each[0].removals, each[1] != (now.run_id == STORED)))
        for way, is_forwards in ways:
            try:
                text = "\n".join(way.applied(lines))
            except MisfitError as error:
                misfits.append((is_forwards, error.row))
                continue
            files = (_file(each) for each in (now, diff))
            source = f"{(' with ' if is_forwards else ' before ').join(files)}:1"
            made = CommandOutput(device=name, command=CONFIGURATION_FILE, output=text, source=source)
            if is_forwards:
                self._remember(name, [now])
                self._replace(now, replace(made, run_id=now.run_id))
            elif name not in self._before or now.run_id == STORED:
                outdated = self._before.pop(name, ())
                self._recording.baseline = [each for each in self._recording.baseline if each not in outdated]
                self._remember(name, [made])
            self.compared_until[name] = math.inf
            return
        row = max(misfits)[1]
        file, _, line = diff.place_of(row.number).rpartition(":")
        target = _file(now) or name
        cause = f'this diff does not apply to {target}, either way: "{row.text.strip()[:80]}" does not fit'
        raise InputError(
            cause,
            file or name,
            int(line) if line.isdecimal() else None,
            f"give {name}'s configuration from just before the diff, or just after",
        )

    def _remember(self, name: str, outputs: list[CommandOutput]) -> None:
        if name not in self._before:
            self._before[name] = outputs
            self._recording.baseline = [*self._recording.baseline, *outputs]

    def add_commands(self, commits: Sequence[Commit]) -> None:
        """Replays them on a configuration that is from before them."""
        for name in dict.fromkeys(self._name(each.device) for each in commits if each.commands):
            own = [each for each in commits if each.commands and self._name(each.device) == name]
            own = [each for each in own if (each.time or math.inf) >= self.compared_until.get(name, 0)]
            if own and name in self._now and (self._now[name].run_id == STORED or self._predates(name, own)):
                self._remember(name, [self._now[name]])
                self._store(name, [_as_typed(name, each) for each in own], is_last=True)

    def _predates(self, name: str, commits: list[Commit]) -> bool:
        """By its header, or else because the commands would change it."""
        header, config = last_change(self._now[name]), self._configs[name]
        saved = time_of(header.time, self._reading.options.zone) if header else None
        if name in self._before or (saved and commits[0].time and saved >= commits[0].time - 60):
            return False
        return flat(edited(config, [each.text for commit in commits for each in commit.commands])) != flat(config)

    def finish(self) -> None:
        """What was wrong before is judged in the whole network, so the baseline gets the unchanged devices too."""
        if self._before and any(each.command == CONFIGURE or patch_in(each) for each in self._recording.observations):
            known = {each.device for each in self._recording.baseline}
            self._recording.baseline += [each for name, each in self._now.items() if name not in known]


def _file(output: CommandOutput) -> str:
    return output.source.rpartition(":")[0]


def _as_typed(name: str, commit: Commit) -> CommandOutput:
    places = [each.place.rpartition(":")[2] for each in commit.commands]
    line_map = tuple((at, int(each)) for at, each in enumerate(places, 1) if each.isdecimal())
    text = "\n".join(each.text for each in commit.commands)
    return CommandOutput(
        device=name, command=CONFIGURE, output=text, source=commit.commands[0].place, line_map=line_map
    )
