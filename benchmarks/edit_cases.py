"""Records random edits of our own lab's configurations, and reads the recordings.

The seed picks the scenario and the edits. Nine in ten are harmless, so every fault is a case, and of the others only
the first few. SEED-baseline.jsonl is the bundle of the lab before any edit. A case is a folder, named SEED-DRAW:

    truth.json            the edit, whether it is a fault, and each traffic test before and after it
    bundle.jsonl          what `rootward investigate --save` wrote after the edit, given no symptom
    among-harmless.jsonl  for a fault: the same with `--baseline`, after three harmless edits were made with it
    topology.json         the nodes, cables and addresses, as `rootward lab show` gives them
    routes/DEVICE.json    FRR's answer to `show ip route vrf all json` after the edit
    configs/DEVICE/FILE   the configurations after the edit
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from rootward.arena.lab.checks import Bgp, Isis, Ospf
from rootward.arena.lab.health import failures_of
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.network import Network
from rootward.arena.random_edits.apply import Truth, try_edits
from rootward.arena.random_edits.configurations import configurations, with_configuration
from rootward.arena.random_edits.generator import Edit, edited, original
from rootward.arena.random_edits.traffic import await_steady_routes, failing
from rootward.arena.scenarios.registry import plan
from rootward.cli.lab_output import shown
from rootward.util.errors import InputError

SCENARIOS = (
    "dc_clos",
    "campus_lan",
    "evpn_fabric",
    "isp_abilene",
    "dc_gateway",
    "enterprise_branch",
    "isp_abilene_ospf",
)
"""Those that FRR routes. A seed's scenario depends on their order."""
_COMMAND_SECONDS = 600
_HARMLESS_EDITS = 3
_MIXES_TRIED = 3
_HARMLESS_CASES = 4

Json = dict[str, Any]


class RecordedTruth(Truth):
    is_steady: bool
    """Whether it was still a fault, or still harmless, once the evidence was taken. If not, it is not scored."""
    sessions_down: list[str]
    """The scenario's BGP, OSPF and IS-IS checks that fail. With a second path, traffic need not suffer."""
    loses_paths: bool = False
    """Whether some router's kernel has lost a next hop, which may have been a spare one."""
    losing_paths: tuple[Edit, ...] = ()
    """Those of the harmless edits that do so."""
    harmless_edits: tuple[Edit, ...] = ()
    """Those of among-harmless.jsonl. With them, the same tests fail as without."""


class Case(NamedTuple):
    folder: Path
    truth: RecordedTruth

    @property
    def bundle(self) -> Path:
        return self.folder / "bundle.jsonl"

    @property
    def baseline(self) -> Path:
        return self.folder.with_name(f"{self.truth.seed:04}-baseline.jsonl")

    @property
    def among_harmless(self) -> Path:
        return self.folder / "among-harmless.jsonl"

    def with_baseline(self) -> Path:
        """As `investigate --baseline` would have saved it, which every release reads."""
        file = self.folder / "with-baseline.jsonl"
        earlier = (json.loads(line) | {"earlier": True} for line in self.baseline.read_text().splitlines()[1:])
        file.write_text(self.bundle.read_text() + "".join(f"{json.dumps(each)}\n" for each in earlier))
        return file

    def headings(self) -> list[str]:
        """Those above a dropped line. For one at the top, the name of its list, or the file of a server's."""
        edit = self.truth.edit
        lines = (self.folder / "configs" / edit.device / Path(edit.file).name).read_text().split("\n")
        found, depth = [], _depth(edit.before)
        for line in reversed(lines[: edit.line - 1]):
            if line.strip() and _depth(line) < depth:
                found, depth = [*found, line], _depth(line)
        names = re.findall(r"-list (\S+)|route-map (\S+)", edit.before)
        own = ["".join(names[0]) if names else " ".join(edit.before.split()[:2])]
        return found or (own if edit.program == "frr" else [edit.file])

    def routes(self) -> dict[str, Json]:
        """FRR's tables, by device."""
        return {file.stem: json.loads(file.read_bytes()) for file in sorted(self.folder.glob("routes/*.json"))}

    def write_truth(self) -> None:
        (self.folder / "truth.json").write_text(self.truth.model_dump_json(indent=1))


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def read_cases(folder: Path) -> list[Case]:
    files = sorted(folder.glob("[!.]*/truth.json"))
    return [Case(file.parent, RecordedTruth.model_validate_json(file.read_bytes())) for file in files]


def rootward(*arguments: str | Path) -> str:
    command = [sys.executable, "-m", "rootward", *map(str, arguments)]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_COMMAND_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{arguments[0]} did not end within {_COMMAND_SECONDS} s") from None
    if done.returncode:
        raise InputError(f"{arguments[0]} exited with {done.returncode}: {' '.join(done.stderr.split())[-300:]}")
    return done.stdout


def described(truth: Truth) -> str:
    edit = truth.edit
    after = f' -> "{edit.after.strip()}"' if edit.after else ""
    return f'{truth.scenario} {edit.device} {edit.program} {edit.operation} "{edit.before.strip()}"{after}'


def record_seed(seed: int, scenario: str, edits: int, out: Path) -> None:
    """Its cases appear together or not at all, so that a recording can be scored while it runs, and resumed."""
    draft, started = out / f".draft-{seed}", time.monotonic()
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        network, cases, harmless = plan(scenario, "s"), list[Case](), list[Edit]()
        # The investigator sees the lab's name, so it must not give the answer away.
        with Lab.up(f"edits-{os.getpid()}", network) as lab:
            await_steady_routes(lab)
            _investigate(lab, draft / f"{seed:04}-baseline.jsonl")
            paths, losing_paths = _next_hops(lab), set[Edit]()
            for truth in islice(try_edits(lab, seed), edits):
                name, down = f"{seed:04}-{truth.draw:02}", _sessions_down(lab)
                if not paths <= _next_hops(lab):
                    losing_paths.add(truth.edit)
                if truth.is_fault or sum(not case.truth.is_fault for case in cases) < _HARMLESS_CASES:
                    cases.append(_saved(lab, truth, down, draft / name))
                if not (truth.is_fault or down):
                    harmless.append(truth.edit)
                took, started = time.monotonic() - started, time.monotonic()
                outcome = "FAULT" if truth.is_fault else "harmless"
                print(f"{name} {took:5.1f} s  {outcome:8} {described(truth)}", file=sys.stderr)
            for case in cases:
                if case.truth.is_fault and case.truth.is_steady:
                    _add_harmless_edits(lab, network, case, harmless)
                case.truth.loses_paths = case.truth.edit in losing_paths
                case.truth.losing_paths = tuple(losing_paths.intersection(case.truth.harmless_edits))
                case.write_truth()
        for made in sorted(draft.iterdir()):
            made.rename(out / made.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _investigate(lab: Lab, bundle: Path, *options: str | Path) -> None:
    rootward("investigate", "--lab", lab.namespaces.name, "--format", "json", "--save", bundle, *options)


def _next_hops(lab: Lab) -> set[tuple[str, str, str]]:
    found = set()
    for name in {each.device for each in configurations(lab.network) if each.program == "frr"}:
        for route in json.loads(lab.namespaces.run(name, ["ip", "-j", "-4", "route"], timeout=60)[1]):
            found |= {(name, route["dst"], each.get("gateway", "")) for each in route.get("nexthops", [route])}
    return found


def _sessions_down(lab: Lab) -> list[str]:
    sessions = [check for check in lab.network.health if isinstance(check, Bgp | Ospf | Isis)]
    return [check.claim for check, _ in failures_of(lab.namespaces, sessions)]


def _saved(lab: Lab, truth: Truth, down: list[str], folder: Path) -> Case:
    (folder / "routes").mkdir(parents=True)
    for each in configurations(lab.network):
        file = folder / "configs" / each.device / Path(each.file).name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(each.text)
        if each.program == "frr":
            status, text = lab.namespaces.run(each.device, ["vtysh", "-c", "show ip route vrf all json"], timeout=60)
            if status:
                raise InputError(f"{each.device} gave no routing table: {text.strip()}")
            (folder / "routes" / f"{each.device}.json").write_text(text)
    (folder / "topology.json").write_text(json.dumps(shown(lab), indent=1))
    _investigate(lab, folder / "bundle.jsonl")
    again = [test for test in truth.tests if (test.is_broken if truth.is_fault else test.passed_before)]
    is_steady = bool(failing(lab, again)) == truth.is_fault
    case = Case(folder, RecordedTruth(**dict(truth), is_steady=is_steady, sessions_down=down))
    case.write_truth()
    return case


def _add_harmless_edits(lab: Lab, network: Network, case: Case, harmless: list[Edit]) -> None:
    """Edits that are harmless alone can do harm together, and then others are drawn."""
    truth, chance = case.truth, random.Random(case.folder.name)
    passed = [test for test in truth.tests if test.passed_before]
    for _ in range(_MIXES_TRIED):
        chosen = [truth.edit]
        for edit in chance.sample(harmless, len(harmless)):
            if len(chosen) <= _HARMLESS_EDITS and not any(_lines(edit) & _lines(other) for other in chosen):
                chosen.append(edit)
        if len(chosen) <= _HARMLESS_EDITS:
            return
        mixed = network
        # From the last line up, so that a dropped line moves none that is still to be edited.
        for edit in sorted(chosen, key=lambda edit: -edit.line):
            mixed = with_configuration(mixed, edited(original(mixed, edit), edit))
        lab.restart(mixed)
        await_steady_routes(lab)
        if set(failing(lab, passed)) == {test for test in passed if test.is_broken}:
            _investigate(lab, case.among_harmless, "--baseline", case.baseline)
            truth.harmless_edits = tuple(chosen[1:])
            return


def _lines(edit: Edit) -> set[tuple[str, str, int]]:
    return {(edit.device, edit.file, number) for number in (edit.line, edit.other_line) if number}
