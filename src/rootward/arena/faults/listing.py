"""Every fault and scenario, with where it runs and what this machine lacks for it."""

import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from rootward.arena.faults.placement import fits
from rootward.arena.faults.schema import Fault
from rootward.arena.lab.network import Network
from rootward.arena.lab.requirements import missing
from rootward.arena.scenarios.registry import FAMILIES, SCENARIOS, Scenario
from rootward.util.documents import load_yaml
from rootward.util.errors import InputError, did_you_mean

RELEASE = "0.2.0"


@cache
def _nika() -> dict[str, Any]:
    file = Path(__file__).with_name("nika.yaml")
    return dict(load_yaml(file.read_text(encoding="utf-8"), file.name, is_trusted=True))


def nika_ids() -> dict[str, str]:
    """Each id, and whether it is in the release or only in another of NIKA's catalogs."""
    return dict.fromkeys(_nika()["release"].split(), RELEASE) | dict.fromkeys(_nika()["other"].split(), "other")


def not_runnable() -> dict[str, str]:
    """Each id, and why."""
    return {fault: reason for reason, faults in _nika()["lacking"].items() for fault in faults.split()}


def find_fault(name: str, declared: dict[str, Fault]) -> Fault:
    name = {"routing_service_down": "frr_service_down"}.get(name, name)  # Its name from NIKA 0.3.0 on.
    if name in declared and not declared[name].is_decoy:
        return declared[name]
    if name in declared:
        raise InputError(f"{name} is a decoy", hint="decoys are there from the start: rootward lab up --decoys 3")
    if reason := not_runnable().get(name):
        raise InputError(f"{name} cannot be run: {reason}", hint="rootward lab list shows the faults that can")
    raise InputError(f'unknown fault "{name}"', hint=did_you_mean(name, declared) or "rootward lab list shows them")


@cache
def small_networks() -> dict[str, Network]:
    return {scenario.name: scenario.build("s") for scenario in FAMILIES if scenario.can_be_planned}


def _lacks(needs: Iterable[str]) -> list[str]:
    return missing(needs) if sys.platform.startswith("linux") else ["Linux"]


def _scenario_entry(scenario: Scenario) -> dict[str, Any]:
    network = small_networks().get(scenario.family or scenario.name)
    lacking = _lacks(network.needs if network else [scenario.package or ""])
    return {"name": scenario.name, "about": scenario.about, "sizes": ["s", "m", "l"], "missing": lacking}


def _fault_entry(fault: Fault) -> dict[str, Any]:
    homes = [network for network in small_networks().values() if fits(fault, network)]
    own = {need for way in fault.ways for need in way.needs}
    return {
        "id": fault.id,
        "runnable": True,
        "nika": nika_ids().get(fault.id),
        "about": fault.about,
        "ways": [way.name for way in fault.ways],
        "scenarios": [network.name for network in homes],
        "missing": min((_lacks(network.needs | own) for network in homes), key=len, default=_lacks(own)),
    }


def listing(declared: dict[str, Fault]) -> dict[str, list[dict[str, Any]]]:
    lacking = [
        {"id": fault, "runnable": False, "nika": nika_ids()[fault], "reason": reason}
        for fault, reason in not_runnable().items()
        if fault not in declared
    ]
    faults = [_fault_entry(fault) for fault in declared.values() if not fault.is_decoy]
    return {
        "scenarios": [_scenario_entry(scenario) for scenario in SCENARIOS.values()],
        "faults": sorted(faults + lacking, key=lambda entry: entry["id"]),
        "decoys": [{"id": fault.id, "about": fault.about} for fault in declared.values() if fault.is_decoy],
    }
