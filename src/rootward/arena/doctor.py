"""Tries everything that a lab can need, and says what each missing thing is for."""

import sys
from collections import defaultdict
from typing import Any

from rootward.arena.faults.listing import small_networks
from rootward.arena.faults.loader import load_faults
from rootward.arena.lab import requirements
from rootward.arena.scenarios.registry import FAMILIES
from rootward.util.text import listed

_OPTIONAL = {"netem": "delay and corruption; without it a relay stands in"}
_TOOLS = {"dig": "investigating a lab", "traceroute": "investigating a lab", "sshd": "rootward's own tests"}


def examine() -> dict[str, Any]:
    if not sys.platform.startswith("linux"):
        summary = f"No lab can run: {requirements.NEEDS_LINUX}. For a lab, {requirements.LINUX_HINT}."
        return {"ready": False, "summary": summary, "requirements": [], "fixes": [], "scenarios": []}
    needs = {each.name: _needs_of(each.name, each.package) for each in FAMILIES}
    users: dict[str, list[str]] = defaultdict(list)
    for user, names in [
        *needs.items(),
        *((f.id, {n for w in f.ways for n in w.needs}) for f in load_faults().values()),
    ]:
        for name in names:
            users[name].append(user)
    purposes = dict.fromkeys(requirements.BENCHMARK, "the benchmark") | _TOOLS
    purposes |= {name: listed(each) for name, each in users.items()} | _OPTIONAL
    purposes |= dict.fromkeys(requirements.BASICS, "every lab")
    entries = [
        {
            "name": name,
            "met": requirements.is_met(name),
            "needed_by": purposes.get(name, "a scenario of the lab extra"),
            "fix": (requirement := requirements.requirement(name)).fix,
            "package": requirement.package,
            "service": requirements.SERVICES.get(requirement.package or ""),
        }
        for name in requirements.NAMES
    ]
    ready = [name for name, own in needs.items() if not requirements.missing(own)]
    lacking = [name for name in requirements.NAMES if requirements.is_met(name) is False and name not in _OPTIONAL]
    others = [name for name in needs if name not in ready]
    summary = f"These cannot run yet: {listed(others, 12)}." if others else "Every scenario can run."
    return {
        "ready": bool(ready),
        "summary": summary if ready else "No lab can run yet. The rest of rootward does not need one.",
        "requirements": entries,
        "fixes": requirements.fixes(lacking),
        "scenarios": ready,
    }


def _needs_of(scenario: str, package: str | None) -> set[str]:
    network = small_networks().get(scenario)
    return network.needs if network else {package or ""}
