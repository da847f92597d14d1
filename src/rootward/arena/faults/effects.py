"""Carries out the steps that act on a running lab. Each is run from among the wires, where no node can see it."""

import os
import shlex

from rootward.arena.faults.schema import Confine, Halt, Injection, Run, Start, Wire
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import LabError
from rootward.arena.lab.network import Port
from rootward.arena.lab.wires import WireChange, Wires
from rootward.util.errors import did_you_mean

_LOW_PRIORITY = 15


def can_be_undone(injection: Injection) -> bool:
    return all(isinstance(step, Wire) or (isinstance(step, Run) and step.undo) for step in injection.steps)


def run_steps(lab: Lab, injection: Injection) -> None:
    changes = []
    for step in injection.steps:
        if isinstance(step, Halt):
            lab.namespaces.halt(step.halt)
        elif isinstance(step, Confine):
            _confine(lab, step.at)
        elif isinstance(step, Run | Start | Wire):
            of_step = _on_wires(lab, step) if isinstance(step, Wire) else [_on_node(lab, step)]
            for change in of_step:
                status, text = lab.namespaces.run(None, change.do, timeout=30)
                if status:
                    said = text.strip()[-300:] or f"status {status}"
                    raise LabError(f"a step of {injection.fault} failed on {step.at}: {said}", hint="check its make")
                changes.append(change)
    if injection.every:
        on, off = injection.every
        undo, do = "\n".join(change.undo or "" for change in reversed(changes)), "\n".join(c.do for c in changes)
        loop = f"while :; do\nsleep {on:g}\n{undo}\nsleep {off:g}\n{do}\ndone"
        lab.namespaces.must(None, f"setsid -f sh -c {shlex.quote(loop)} >/dev/null 2>&1")


def _confine(lab: Lab, node: str) -> None:
    """A quota would need a cgroup, which an ordinary user lacks. The low priority spares the rest of the machine."""
    processor = max(os.sched_getaffinity(0))  # Always the same, so that many such labs still leave the others free.
    each = f"taskset -pc {processor} $task; renice {_LOW_PRIORITY} -p $task"
    lab.namespaces.run(node, ["sh", "-c", f"for task in $(ps -eLo tid=); do {each}; done"])


def _on_node(lab: Lab, step: Run | Start) -> WireChange:
    def prepare_runs(command: str) -> str:
        return shlex.join([*lab.namespaces.entry(step.at, from_inside=True), "sh", "-ec", command])

    if isinstance(step, Start):
        return WireChange(
            prepare_runs(f"exec setsid -f bash -c {shlex.quote(step.start)} </dev/null >/dev/null 2>&1"), None
        )
    return WireChange(prepare_runs(step.run), step.undo and prepare_runs(step.undo))


def _on_wires(lab: Lab, step: Wire) -> list[WireChange]:
    cabled = {name: port for name, port in lab.node(step.at).ports.items() if port.peer}
    if step.wire not in (*cabled, "*"):
        raise LabError(f'{step.at} has no cable at "{step.wire}"', hint=did_you_mean(step.wire, cabled))
    ports = list(cabled.values()) if step.wire == "*" else [cabled[step.wire]]
    ports += [lab.network.far_end(port) for port in ports if step.both and not step.cut]
    wires = Wires(lab.namespaces, lab.network)
    return [_impaired(wires, port, step) for port in ports]


def _impaired(wires: Wires, port: Port, step: Wire) -> WireChange:
    if step.cut:
        return wires.cut(port)
    if step.lose:
        return wires.lose(port, step.lose, step.match)
    if step.rate:
        return wires.limit(port, step.rate)
    return wires.distort(port, step.match, step.delay, step.jitter, step.corrupt, step.silently, step.in_header)
