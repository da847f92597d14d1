"""Injects a fault, and counts it only if its symptom was absent before and is seen after."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pydantic import BaseModel

from rootward.arena.faults.edits import edited
from rootward.arena.faults.effects import can_be_undone, run_steps
from rootward.arena.faults.placement import candidates
from rootward.arena.faults.schema import Fault, Injection
from rootward.arena.lab.checks import Check
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import LabError
from rootward.arena.lab.network import Network
from rootward.arena.lab.requirements import require
from rootward.util.errors import InputError, did_you_mean

_RECORD = "injections.json"
_PLACES_TRIED = 12
"""For a symptom that is not there already."""


class NotVerified(LabError):
    """The symptom did not show. The lab is as it was before."""


class _Record(BaseModel):
    injections: list[Injection] = []


@dataclass(frozen=True)
class InjectionRequest:
    """What the user asks of an injection; the seed settles the rest."""

    seed: int
    at: str | None = None
    way: str | None = None
    is_intermittent: bool = False


def injected(lab: Lab) -> list[Injection]:
    """Faults and decoys, in order."""
    file = lab.namespaces.home / _RECORD
    return _Record.model_validate_json(file.read_bytes()).injections if file.exists() else []


def record(lab: Lab, injections: Sequence[Injection]) -> None:
    lab.namespaces.store(_RECORD, _Record(injections=list(injections)).model_dump_json())


def inject(lab: Lab, faults: Sequence[Fault], request: InjectionRequest) -> list[Injection]:
    """All of them, or none: on any failure the lab is put back as it was."""
    earlier, plan = injected(lab), lab.network
    for fault in faults:
        next(allowed(fault, plan, request, earlier))
    done, is_touched = list(earlier), False
    try:
        for fault in faults:
            injection = _with_absent_symptom(lab, fault, request, done)
            require(injection.needs, fault.id)
            is_touched = True
            if (faulty_plan := edited(lab.network, [injection])) is not lab.network:
                _restart(lab, faulty_plan, done)
            run_steps(lab, injection)
            injection = injection.model_copy(update={"symptom": _verified(lab, injection)})
            for other in done:
                if other.breaks and not symptom_of(lab, other):
                    raise NotVerified(f"{fault.id} hides {other.fault}", hint="try another --seed")
            done.append(injection)
    except (InputError, KeyboardInterrupt):
        if is_touched and lab.namespaces.is_alive:
            lab.progress("putting the lab back as it was")
            _restart(lab, plan, earlier)
        raise
    record(lab, done)
    return done[len(earlier) :]


def _restart(lab: Lab, plan: Network, earlier: Sequence[Injection]) -> None:
    """Every node starts afresh, so that the edited one has no newer file, process or log line than the rest."""
    lab.restart(plan)
    for injection in earlier:
        run_steps(lab, injection)
    record(lab, earlier)


def allowed(
    fault: Fault, network: Network, request: InjectionRequest, earlier: Sequence[Injection] = ()
) -> Iterator[Injection]:
    """In the seed's order. Raises if there is none."""
    names = [way.name for way in fault.ways]
    if request.way and request.way not in names:
        hint = did_you_mean(request.way, names) or f"it has: {', '.join(names)}"
        raise LabError(f'{fault.id} has no way "{request.way}"', hint=hint)
    # Two faults on one node might undo each other, and could not be told apart.
    taken = {node for other in earlier if other.truth for node in other.nodes}
    cause, hint = f"{fault.id} has no place in {network.name}", "rootward lab list --format json shows where it runs"
    found = False
    for injection in candidates(fault, network, request.seed):
        if request.way not in (None, injection.way) or (request.at and request.at not in _blamed(injection)):
            cause, hint = f"{fault.id} has no such place in {network.name}", "leave out --at or --way"
        elif request.is_intermittent and (injection.every or not can_be_undone(injection)):
            cause, hint = f"{fault.id} cannot be switched on and off", "leave out --intermittent"
        elif injection.nodes & taken:
            cause, hint = f"every place for {fault.id} has a fault already", "start a fresh lab"
        elif problem := _unmade_edit(injection, network):
            cause, hint = f"{fault.id} cannot be made: {problem.cause}", problem.hint or hint
        else:
            found = True
            yield _intermittent(injection) if request.is_intermittent else injection
    if not found:
        raise LabError(cause, fault.file, fault.line, hint)


def _unmade_edit(injection: Injection, network: Network) -> InputError | None:
    """A user's own configuration, or one with a fault in it, may lack the line that is to change."""
    try:
        edited(network, [injection])
    except InputError as problem:
        return problem
    return None


def _blamed(injection: Injection) -> set[str]:
    """The nodes that it changes, and those that its truth names."""
    places = (resource.split("/")[1] for resource in injection.truth if not resource.startswith("k8s/"))
    return injection.nodes | {end.partition(":")[0] for place in places for end in place.split("--")}


def _intermittent(injection: Injection) -> Injection:
    chance = random.Random(injection.seed)
    every = (chance.randint(6, 9), chance.randint(6, 9))
    return injection.model_copy(update={"every": every, "is_intermittent": True, "patience": 3 * sum(every)})


def _with_absent_symptom(lab: Lab, fault: Fault, request: InjectionRequest, earlier: Sequence[Injection]) -> Injection:
    """An earlier fault, or the user, may have broken the same thing already. Then the next place is tried."""
    problem = ""
    for injection in islice(allowed(fault, lab.network, request, earlier), _PLACES_TRIED):
        check = injection.breaks
        assert check
        for node in (*injection.nodes, check.at):
            lab.node(node)
        if not all(map(lab.namespaces.pid_of, injection.nodes)):
            problem = "a node that it needs is down"
            continue
        lab.progress(f"checking that {check.claim}")
        outcomes = []
        for _ in range(3):
            outcomes.append(check.run(lab.namespaces))
            if outcomes[-1].passed and not check.slowdown:
                return injection
        if times := [outcome.seconds for outcome in outcomes if outcome.passed]:
            return injection.model_copy(update={"breaks": check.model_copy(update={"usual": min(times)})})
        problem = f'"{check.claim}" fails already: {outcomes[-1].failure}'
    raise NotVerified(f"{fault.id} was not injected, because {problem}", hint="try it on a healthy lab")


def symptom_of(lab: Lab, injection: Injection) -> str | None:
    """What fails twice running, within the fault's patience. Once could be a busy machine."""
    assert injection.breaks
    deadline, has_failed = time.monotonic() + injection.patience, False
    while has_failed or time.monotonic() < deadline:
        lab.progress(f"waiting for the symptom of {injection.fault}")
        failure = injection.breaks.run(lab.namespaces).failure
        if failure and has_failed:
            return failure
        has_failed = failure is not None
        time.sleep(0.2)
    return None


def _verified(lab: Lab, injection: Injection) -> str:
    check = injection.breaks
    assert check
    hint = "the lab is as it was; try another --seed"
    if not (symptom := symptom_of(lab, injection)):
        raise NotVerified(f"{injection.fault} had no effect: {check.claim} after {injection.patience:g} s", hint=hint)
    if injection.is_intermittent and not _recovers(lab, check, injection.patience):
        raise NotVerified(f'{injection.fault} does not come and go: "{check.claim}" never passed again', hint=hint)
    return symptom


def _recovers(lab: Lab, check: Check, patience: float) -> bool:
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        lab.progress("waiting for the symptom to go")
        if check.run(lab.namespaces).passed:
            return True
        time.sleep(0.2)
    return False
