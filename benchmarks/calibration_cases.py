"""Incidents with known answers, many of them with evidence removed, for benchmarks.calibration."""

import json
import random
import re
import tarfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import transcripts
from benchmarks.edit_cases import read_cases
from benchmarks.investigations import is_same_place
from benchmarks.radio import learnt
from benchmarks.radio_simulator import write_cases
from benchmarks.storms.faults import FAULTS
from benchmarks.storms.storm import write_storm

INCIDENTS = ("incidents-logs", "incidents-pastes", "incidents-campus")


class Case(NamedTuple):
    source: str
    group: str
    """Cases that share this are left out of a fit together."""
    paths: list[str]
    is_right: Callable
    """Of a Cause."""
    topology: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()


def truths_in(folder: Path) -> list[dict]:
    return [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]


def says_it(truth, cause) -> bool:
    text = f"{cause.type} {cause.reason or ''} {cause.resource} {cause.summary[:300]}"
    is_placed = {name.lower() for name in cause.devices} & {name.lower() for name in truth.get("devices", ())}
    return bool(truth["faulty"] and is_placed) and all(re.search(words, text, re.I) for words in truth["says"])


def names_its_devices(truth, cause) -> bool:
    return bool(truth["faulty"] and cause.devices) and set(cause.devices) <= set(truth["devices"])


def real_incidents(data: Path) -> Iterator[Case]:
    for name in INCIDENTS:
        for truth in truths_in(data / name):
            folder, words = data / name / "cases" / truth["case"], truth.get("args", [])
            topology = tuple(str(folder / words[at + 1]) for at, word in enumerate(words) if word == "--topology")
            yield Case("incidents", truth["case"], [str(folder / "in")], partial(says_it, truth), topology)
    topology = tuple(str(data / "cisco-lab" / name) for name in ("topology.csv", "devices.csv"))
    paths = {path.stem: str(path) for path in (data / "cisco-lab" / "cases").iterdir()}
    for truth in truths_in(data / "cisco-lab"):
        yield Case("incidents", truth["case"], [paths[truth["case"]]], partial(names_its_devices, truth), topology)


def fits_the_run(truth, cause) -> bool:
    return transcripts.is_right(truth, [cause.type], cause.devices)


def agents_runs(data: Path, scratch: Path) -> Iterator[Case]:
    with tarfile.open(data / "nika-traces" / "cases.tar.xz") as archive:
        for truth in truths_in(data / "nika-traces"):
            file = scratch / f"{truth['case']}.jsonl"
            file.write_bytes(archive.extractfile(f"cases/{file.name}").read())
            yield Case("transcripts", truth["faults"][0], [str(file)], partial(fits_the_run, truth))


def fits_the_fault(truth, cause) -> bool:
    return cause.type == truth["fault"] and any(is_same_place(cause.resource, each) for each in truth["resources"])


def lab_bundles(folder: Path, scratch: Path) -> Iterator[Case]:
    """Each bundle whole, less a third of its outputs, less one program's, and less those of a third of its devices.

    Then the lab's logs, alone and with the first two of those.
    """
    for truth in truths_in(folder):
        header, *lines = (folder / f"{truth['case']}.jsonl").read_text().splitlines()
        chance, outputs = random.Random(truth["case"]), [json.loads(line) for line in lines]
        devices = sorted({each["device"] for each in outputs})
        lost_devices = chance.sample(devices, len(devices) // 3)
        lost_program = chance.choice(sorted({each["command"].split()[0] for each in outputs}))
        group, is_right = truth["fault"] or truth["case"], partial(fits_the_fault, truth)
        variants = {
            "whole": [True] * len(outputs),
            "outputs": [chance.random() > 1 / 3 for _ in outputs],
            "program": [each["command"].split()[0] != lost_program for each in outputs],
            "devices": [each["device"] not in lost_devices for each in outputs],
        }
        for name, is_kept in variants.items():
            file = scratch / f"{truth['case']}-{name}.jsonl"
            file.write_text("\n".join([header, *(line for line, kept in zip(lines, is_kept, strict=True) if kept), ""]))
            yield Case("lab", group, [str(file)], is_right)
        log, topology = str(folder / f"{truth['case']}.log"), (str(folder / f"{truth['case']}.lab.json"),)
        yield Case("lab", group, [log], is_right, topology)
        for name in ("whole", "outputs"):
            yield Case("lab", group, [log, str(scratch / f"{truth['case']}-{name}.jsonl")], is_right, topology)


def fits_the_edit(truth, cause) -> bool:
    """An edit that costs a session and no traffic is a fault all the same."""
    return bool(truth.is_fault or truth.sessions_down or truth.loses_paths) and cause.devices[:1] == [truth.edit.device]


def random_edits(folder: Path) -> Iterator[Case]:
    """Each with no baseline, and with one."""
    for case in (each for each in read_cases(folder) if each.truth.is_steady):
        compared = case.among_harmless if case.truth.harmless_edits else case.with_baseline()
        for bundle in (case.bundle, compared):
            yield Case("edits", str(case.truth.seed), [str(bundle)], partial(fits_the_edit, case.truth))


def fits_the_storm(truth, cause) -> bool:
    is_one_end = cause.resource.startswith("interface/") and is_same_place(cause.resource, truth.resource)
    return cause.type in truth.types and (cause.resource == truth.resource or is_one_end)


def storms(scratch: Path, seeds: range) -> Iterator[Case]:
    """Each storm whole, less half of its lines, less the lines of the devices at fault, and with no topology."""
    for seed in seeds:
        for fault in (fault for family in FAULTS.values() for fault in family):
            (folder := scratch / f"{fault.__name__}-{seed}").mkdir()
            truth = write_storm(folder, ("clos", "wan")[seed % 2], 60, 100, fault, seed)
            chance, lines = random.Random(folder.name), (folder / "storm.log").read_text().splitlines(keepends=True)
            topology = (str(folder / "links.csv"), str(folder / "devices.csv"))
            variants = {
                "whole": lines,
                "half": [line for line in lines if chance.random() < 0.5],
                "others": [line for line in lines if line.split()[1] not in truth.devices],
                "no-topology": lines,
            }
            for name, kept in variants.items():
                (file := folder / f"{name}.log").write_text("".join(kept))
                given = () if name == "no-topology" else topology
                yield Case("storms", fault.__name__, [str(file)], partial(fits_the_storm, truth), given)


def is_its_class(truth, cause) -> bool:
    return cause.type == truth["cause"]


def sessions(scratch: Path, seed: int) -> Iterator[Case]:
    """Exports that lack a fifth or a half of their KPIs, half of them judged with a bank of past cases."""
    history = scratch / "history"
    pack = learnt(history, write_cases(history, 150, seed))
    for number, missing in enumerate((0.2, 0.5), 1):
        folder = scratch / f"sessions-{number}"
        for at, truth in enumerate(write_cases(folder, 160, seed + number, missing)):
            file, packs = folder / "cases" / f"{truth['case']}.csv", (str(pack),) if at // 10 % 2 else ()
            yield Case("radio", truth["case"], [str(file)], partial(is_its_class, truth), packs=packs)
