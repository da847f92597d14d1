"""The namespaces that hold one lab.

A lab is a user, PID, mount and network namespace. Its network holds the wires and has no way out. Each node is
a further set of namespaces inside it. All its files are in memory, so when its first process ends the kernel takes
everything away. There is no registry to go stale: a lab is found by looking for that process.
"""

import os
import re
import select
import signal
import socket
import subprocess
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from rootward.arena.lab.jobs import ENVIRONMENT, TIMED_OUT, Job, Reply
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import listed

HOME = "/run/lab"
"""The lab's own files, as its processes see them. No node can."""
UNSHARE = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child"]

_MARK = "rootward-lab"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,47}")
# Standard input is a pipe from the process that started the lab. If that dies before it says "keep", so does the lab.
_FIRST_PROCESS = f"""
mount -t tmpfs -o mode=755,size=25% lab /run && mkdir -p {HOME}/pids {HOME}/mounts || exit
read -r pid _ </proc/self/stat; echo "$pid"; exec >/dev/null 2>&1
read -r word; [ "$word" = keep ] || exit
while :; do sleep 86400; done
"""


class LabError(InputError):
    """A lab could not do what was asked."""


def no_such_node(name: str, nodes: Collection[str]) -> LabError:
    return LabError(f'the lab has no node "{name}"', hint=did_you_mean(name, nodes) or f"it has {listed(nodes, 8)}")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise LabError(f'"{name}" cannot name a lab', hint="use up to 48 letters, digits, dots, dashes or underscores")


def as_lab_name(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "-", text).strip("-_")[:48] or "lab"


@contextmanager
def lab_lock(name: str) -> Iterator[None]:
    """Keeps two commands from building one lab at once. An abstract socket is a lock that leaves no file."""
    check_name(name)
    with socket.socket(socket.AF_UNIX) as lock:
        try:
            lock.bind(f"\0{_MARK}/{os.getuid()}/{name}")
        except OSError:
            raise LabError(f'another command is at work on the lab "{name}"', hint="wait for it to end") from None
        yield


def _start_of(pid: int) -> str | None:
    """With its id, a process's start tells it from any later one. None if it has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] in "ZX" else fields[19]


def _kill(pid: int, start: str | None) -> None:
    with suppress(ProcessLookupError):
        handle = os.pidfd_open(pid)
        try:
            if start and _start_of(pid) == start:
                signal.pidfd_send_signal(handle, signal.SIGKILL)  # The first process ignores gentler signals.
                select.select([handle], [], [], 30)
        finally:
            os.close(handle)


def running() -> dict[str, int]:
    """This user's labs, each with its first process."""
    labs = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # A process may end at any moment.
            words = (folder / "cmdline").read_bytes().decode(errors="replace").split("\0")
            if words[0] == "bash" and words[3:4] == [_MARK] and folder.stat().st_uid == os.getuid():
                if re.search(r"^NSpid:.*\t1$", (folder / "status").read_text(), re.MULTILINE):
                    labs[words[4]] = int(folder.name)
    return labs


class Namespaces:
    def __init__(self, name: str, pid: int, child: "subprocess.Popen[bytes] | None" = None) -> None:
        self.name = name
        self.pid = pid
        self.home = Path(f"/proc/{pid}/root{HOME}")
        """The lab's files, as seen from outside."""
        self._start = _start_of(pid)
        self._child = child

    @classmethod
    def create(cls, name: str) -> "Namespaces":
        """It ends with this process, unless it is kept."""
        command = [*UNSHARE, "bash", "-c", _FIRST_PROCESS, _MARK, name]
        pipe = subprocess.PIPE
        child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=ENVIRONMENT, cwd="/", start_new_session=True
        )
        assert child.stdout
        answer = child.stdout.readline().decode(errors="replace").strip()
        child.stdout.close()
        if not answer.isdigit():
            with child:
                raise LabError(f"no namespaces could be made: {answer}", hint="run: rootward lab doctor")
        return cls(name, int(answer), child)

    @classmethod
    def find(cls, name: str) -> "Namespaces":
        labs = running()
        if name not in labs:
            others = f"running now: {', '.join(sorted(labs))}" if labs else "start one: rootward lab up dc_clos"
            raise LabError(f'no lab named "{name}" is running', hint=did_you_mean(name, labs) or others)
        return cls(name, labs[name])

    def keep(self) -> None:
        """Let it outlive this process."""
        if self._child and self._child.stdin:
            self._child.stdin.write(b"keep\n")
            self._child.stdin.close()
            self._child.returncode = 0  # It is no longer ours to wait for.
            self._child = None

    def end(self) -> None:
        _kill(self.pid, self._start)
        if self._child:
            with self._child:
                self._child = None

    @property
    def is_alive(self) -> bool:
        return self._start is not None and _start_of(self.pid) == self._start

    def store(self, name: str, text: str) -> None:
        """Whole or not at all, since another command may be reading."""
        try:
            (self.home / "draft").write_text(text)
            (self.home / "draft").rename(self.home / name)
        except OSError as error:
            raise self.failure(error) from None

    def failure(self, error: OSError) -> LabError:
        if not self.is_alive:
            return LabError(f'the lab "{self.name}" was ended meanwhile', hint="start it again")
        file = str(error.filename).removeprefix(f"{self.home}/").removeprefix("nodes/")
        return LabError(
            f"{file} cannot be written: {error.strerror}", hint="check the network's files, and free memory"
        )

    def root_of(self, node: str) -> Path:
        return self.home / "nodes" / node

    def pid_of(self, node: str) -> int | None:
        """The node's first process. None if the node is down."""
        try:
            pid, start = (self.home / "pids" / node).read_text().split()
        except (OSError, ValueError):
            return None
        return int(pid) if _start_of(int(pid)) == start else None

    def halt(self, node: str) -> None:
        if pid := self.pid_of(node):
            _kill(pid, _start_of(pid))

    def entry(self, node: str | None, from_inside: bool = False) -> list[str]:
        """What to put before a command to run it on a node, or with no node among the wires."""
        user = [] if from_inside else [f"--user=/proc/{self.pid}/ns/user", "--preserve-credentials"]
        if node is None:
            return ["nsenter", *user, *_namespaces(self.pid, "net", "mnt", "pid")]
        pid = self.pid_of(node)
        if pid is None:
            nodes = sorted(file.name for file in (self.home / "pids").glob("*"))
            if node in nodes:
                raise LabError(f'the node "{node}" is down', hint="look at it from a neighbour")
            raise no_such_node(node, nodes)
        return [*_share_of_cpu(pid), "nsenter", *user, *_namespaces(pid, "net", "mnt", "pid", "uts", "ipc")]

    def network_entry(self, node: str) -> list[str]:
        """What to put before a program of this machine's to give it a node's network, and nothing else of the node."""
        return [word for word in self.entry(node) if not word.startswith(("--mount", "--pid", "--uts", "--ipc"))]

    def run(self, node: str | None, command: str | Sequence[str], timeout: float = 10, given: str = "") -> Reply:
        """Text is a line for the shell. `given` is the standard input."""
        words = ["sh", "-ec", command] if isinstance(command, str) else command
        with Job([*self.entry(node), *words], given.encode()) as job:
            return job.reply(timeout)

    def must(self, node: str | None, command: str | Sequence[str], timeout: float = 60, given: str = "") -> None:
        status, text = self.run(node, command, timeout, given)
        if status:
            said = " / ".join(text.strip().splitlines()[-4:])[-600:]
            cause = f"it took over {timeout:.0f} s" if status == TIMED_OUT else said or f"status {status}"
            hint = "unless the command is your own, run: rootward lab doctor"
            raise LabError(f"a command failed on {node or 'the wires'}: {cause}", hint=hint)


def _namespaces(pid: int, *kinds: str) -> list[str]:
    return [f"--{'mount' if kind == 'mnt' else kind}=/proc/{pid}/ns/{kind}" for kind in kinds]


def _share_of_cpu(pid: int) -> list[str]:
    """A command on a node gets no more of the processor than the node's first process has."""
    with suppress(OSError):
        if (extra := os.getpriority(os.PRIO_PROCESS, pid) - os.getpriority(os.PRIO_PROCESS, 0)) > 0:
            return ["nice", "-n", str(extra), "taskset", "-c", ",".join(map(str, os.sched_getaffinity(pid)))]
    return []
