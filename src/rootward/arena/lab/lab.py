"""A running lab: its namespaces, and the plan that it was started from."""

import time
from types import TracebackType

from pydantic import BaseModel, ValidationError

from rootward.arena.lab import logs
from rootward.arena.lab.boot import Progress, boot
from rootward.arena.lab.health import Failures, failures_of, settle
from rootward.arena.lab.namespaces import LabError, Namespaces, check_name, no_such_node, running
from rootward.arena.lab.network import Network, Node
from rootward.arena.lab.requirements import require
from rootward.util.text import counted

_STALL_SECONDS = 30
"""Seconds without progress after which a network that should be healthy is given up on."""


class _Stored(BaseModel):
    network: Network
    seconds: float


def silently(doing: str) -> None:
    pass


class Lab:
    """It ends with the process that started it, or with its `with` block, unless it is kept."""

    def __init__(self, namespaces: Namespaces, network: Network, seconds: float, progress: Progress = silently) -> None:
        self.namespaces = namespaces
        self.network = network
        self.seconds = seconds
        """How long it took to start and converge."""
        self.progress = progress
        self._is_kept = False

    @classmethod
    def up(cls, name: str, network: Network, progress: Progress = silently, must_converge: bool = True) -> "Lab":
        check_name(name)
        require(network.needs, network.name)
        if name in running():
            raise LabError(
                f'a lab named "{name}" is running', hint=f"give another --name, or: rootward lab down {name}"
            )
        started = time.monotonic()
        lab = cls(Namespaces.create(name), network, 0, progress)
        try:
            boot(lab.namespaces, network, progress)
            lab.seconds = time.monotonic() - started
            patience = max(_STALL_SECONDS if must_converge else 0, 3 * network.patience)
            if (failures := settle(lab.namespaces, network, patience, progress)) and must_converge:
                hint = "to look inside, start it with --keep-unhealthy"
                raise LabError(f"{network.name} did not converge: {described(failures)}", hint=hint)
            lab.seconds = lab.seconds if failures else time.monotonic() - started
            lab._open()
        except BaseException:
            lab.down()
            raise
        return lab

    @classmethod
    def find(cls, name: str, progress: Progress = silently) -> "Lab":
        namespaces = Namespaces.find(name)
        try:
            stored = _Stored.model_validate_json((namespaces.home / "lab.json").read_bytes())
        except OSError:
            raise LabError(f'the lab "{name}" is still starting', hint="wait for its command to end") from None
        except ValidationError:
            hint = f"rootward lab down {name}, then start it again"
            raise LabError(f'another version of rootward started the lab "{name}"', hint=hint) from None
        lab = cls(namespaces, stored.network, stored.seconds, progress)
        lab._is_kept = True
        return lab

    def restart(self, network: Network) -> None:
        """Starts every node afresh from a plan that need not be healthy, and waits until it gets no further."""
        self.namespaces.end()
        self.namespaces, self.network = Namespaces.create(self.namespaces.name), network
        started = time.monotonic()
        boot(self.namespaces, network, self.progress)
        # Something may fail only because it is not ready yet, so wait at least as long as health took.
        left = self.seconds - (time.monotonic() - started)
        settle(self.namespaces, network, network.patience, self.progress, not_before=left)
        self._open()

    def _open(self) -> None:
        logs.rotate_boot_logs(self.namespaces, self.network)
        self.namespaces.store("lab.json", _Stored(network=self.network, seconds=self.seconds).model_dump_json())
        if self._is_kept:
            self.namespaces.keep()

    def keep(self) -> None:
        self._is_kept = True
        self.namespaces.keep()

    def down(self) -> None:
        self.namespaces.end()

    def failures(self) -> Failures:
        """The health checks that fail twice running."""
        first = failures_of(self.namespaces, self.network.health)
        return failures_of(self.namespaces, [check for check, _ in first])

    def node(self, name: str) -> Node:
        if name not in self.network.nodes:
            raise no_such_node(name, self.network.nodes)
        return self.network.nodes[name]

    def __enter__(self) -> "Lab":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        if not self._is_kept:
            self.down()


def described(failures: Failures) -> str:
    first = "; ".join(f'"{check.claim}": {failure}' for check, failure in failures[:3])
    return f"{counted(len(failures), 'check fails', 'checks fail')}. {first}"
