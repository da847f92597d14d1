"""The pipeline of `rootward compare`: the rules, a model where they are unsure, and a model everywhere."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rootward.learn.case_folder import Truth, read_case_folder
from rootward.llm.client import Client
from rootward.llm.session import LlmSession
from rootward.model.diagnosis import Diagnosis
from rootward.model.notices import Warnings
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.util.errors import InputError

METHODS = {"rules": None, "model where unsure": False, "model everywhere": True}

Row = dict[str, Any]


def compare(folder: Path, site: Site, client: Client, limit: int | None, progress: Callable[[str], None]) -> Row:
    cases, problems = read_case_folder(folder)
    cases, rows, warnings = cases[:limit], [], Warnings()
    for number, case in enumerate(cases, 1):
        try:
            for method, everywhere in METHODS.items():
                progress(f"case {number:,} of {len(cases):,}: {method}")
                llm = None if everywhere is None else LlmSession(client, everywhere=everywhere)
                began = time.monotonic()
                diagnosis = site.diagnose([str(case.path)], Settings(), llm=llm)
                rows.append(_row(method, case.truth, diagnosis, site) | {"seconds": round(time.monotonic() - began, 2)})
                for warning in llm.warnings() if llm else ():
                    warnings.add(f"case {case.truth.case}, {method}: {warning}", "trouble with the model")
        except InputError as error:
            problems.append(error)
    if not rows:
        raise problems[0]
    for problem in problems:
        warnings.add(problem, "cases that were left out")
    methods = [_total(method, [row for row in rows if row["method"] == method]) for method in METHODS]
    return {"model": client.options.name, "methods": methods, "cases": rows, "warnings": warnings.texts()}


def _row(method: str, truth: Truth, diagnosis: Diagnosis, site: Site) -> Row:
    use = diagnosis.model
    is_right = diagnosis.verdict == ("fault" if truth.faulty else "healthy") and _fits(truth, diagnosis, site)
    return {
        "case": truth.case,
        "method": method,
        "outcome": "right" if is_right else "inconclusive" if diagnosis.verdict == "inconclusive" else "wrong",
        "causes": [f"{cause.type} on {cause.resource}" for cause in diagnosis.causes],
        "replies": use.replies if use else 0,
        "accepted": use.accepted if use else 0,
        "tokens": use.input_tokens + use.output_tokens if use else 0,
        "cost_usd": use.cost_usd if use else 0,
    }


def _fits(truth: Truth, diagnosis: Diagnosis, site: Site) -> bool:
    """A session's first class, or else exactly the devices, as far as the truth gives them."""
    if not diagnosis.causes:
        return True
    if diagnosis.sessions:
        return truth.cause in (None, diagnosis.causes[0].type)
    named = {device.lower() for cause in diagnosis.causes for device in cause.devices}
    return not truth.devices or named == {(site.base.topology.find(name) or name).lower() for name in truth.devices}


def _total(method: str, rows: list[Row]) -> Row:
    outcomes = {name: sum(row["outcome"] == name for row in rows) for name in ("right", "wrong", "inconclusive")}
    sums = {name: round(sum(row[name] for row in rows), 2) for name in ("replies", "accepted", "tokens", "seconds")}
    costs = [row["cost_usd"] for row in rows]
    return {"method": method} | outcomes | sums | {"cost_usd": None if None in costs else round(sum(costs), 4)}
