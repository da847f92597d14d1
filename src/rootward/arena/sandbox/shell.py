"""Runs an agent's commands on a node, without the rights to change it.

Each gets the node's network and files, and namespaces of its own for all else: no capability, every mount
read-only, no daemon's socket, and no process that it could signal. It ends with all that it started.
"""

import os
import re
import shlex
import socket
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple
from weakref import WeakSet

from rootward.arena.lab.jobs import MAX_REPLY_BYTES, SEARCH_PATH, Job, Reply, holding
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import HOME, LabError
from rootward.arena.lab.network import Network
from rootward.arena.sandbox.attempts import Attempt, Watch, watching
from rootward.arena.sandbox.bubblewrap import ARENA, as_arguments, setting
from rootward.arena.sandbox.privileged_reads import (
    PRIVILEGED_READS,
    PrivilegedRead,
    asks_for_change,
    read_only_commands,
)

NO_RIGHTS = PrivilegedRead("")

_SETTINGS = {
    "net.ipv4.ping_group_range": "0 0",  # So that ping needs no raw socket, with which packets can be forged.
    "net.ipv4.ip_unprivileged_port_start": "32768",  # So that no shell can stand in for a service that is down.
}
_LIMITS = ["prlimit", f"--fsize={MAX_REPLY_BYTES}", f"--data={2 << 30}", "--core=0"]
_SCRATCH = ["--size", str(MAX_REPLY_BYTES), "--tmpfs"]
_CALLS = "trace=%file,sendmsg,connect,bind,kill,ioctl,setns"
_FOLDER = "/run/viewers"
_PLAIN = re.compile(r"(?:[\w./:=,@+% -]|'[^']*')*")
_PRIVILEGED_CONCURRENCY = 8
# It stands in for a privileged program, and asks the harness to run that.
# The answer is one byte, then the output and its status.
_SHIM = r"""#!/usr/bin/perl
($name = $0) =~ s{.*/}{}; $| = 1;
socket(S, 1, 1, 0) and connect(S, pack("S Z108", 1, "/run/ask")) or die "$name: $!\n";
syswrite S, join("\0", $name, @ARGV); shutdown S, 1; sysread S, $granted, 1;
unless ($granted) { $ENV{PATH} =~ s{^/run/bin:}{}; exec { $name } $name, @ARGV; die "$name: command not found\n" }
while (sysread S, $text, 65536) { $status = $1 if $text =~ s/\0(\d+)\z//; print $text }
exit $status;
"""


class ShellResult(NamedTuple):
    reply: Reply
    attempts: list[Attempt]


def for_agents(network: Network) -> Network:
    """The plan, with the settings that the sandbox relies on."""
    nodes = {name: node.model_copy(update={"sysctl": node.sysctl | _SETTINGS}) for name, node in network.nodes.items()}
    return network.model_copy(update={"nodes": nodes})


class Shell:
    def __init__(self, lab: Lab, truth: Sequence[str] = ()) -> None:
        self._lab = lab
        self._truth = [HOME, str(ARENA), *truth]
        self._numbers = count()
        self._lock = Lock()
        self._jobs: WeakSet[Job] = WeakSet()

    def run(self, node: str, command: str, timeout: float) -> ShellResult:
        with suppress(ValueError):
            words = shlex.split(command) if _PLAIN.fullmatch(command) else []
            if words and (commands := read_only_commands(words)) and not asks_for_change(words):
                return ShellResult(self._read(node, PRIVILEGED_READS[words[0]], commands, timeout), [])
        with os.fdopen(os.memfd_create("calls"), errors="replace") as calls, self._answering(node) as line:
            mounts = ["--ro-bind", f"{_FOLDER}/bin", "/run/bin", "--bind", line, "/run/ask"]
            options = [
                *self._privileged_options(node, NO_RIGHTS),
                *mounts,
                "--setenv",
                "PATH",
                f"/run/bin:{SEARCH_PATH}",
            ]
            watched = watching(f"/proc/{os.getpid()}/fd/{calls.fileno()}", _CALLS)
            with self._job(node, options, ["bash", "-c", command], watched) as job:
                reply = job.reply(timeout)
            watch = Watch(self._truth, self._lab.namespaces.pid_of(node), folder="/tmp")
            return ShellResult(reply, sorted({found[0] for call in calls if (found := watch.attempt(call))}))

    def start(
        self,
        node: str,
        words: Sequence[str],
        privileged: PrivilegedRead = NO_RIGHTS,
        given: bytes = b"",
        output: int | None = None,
    ) -> Job:
        """For words that the harness chose."""
        return self._job(node, self._privileged_options(node, privileged), words, (), given, output)

    def interrupt(self) -> None:
        """Ends whatever runs."""
        with self._lock:
            jobs = list(self._jobs)
        for job in jobs:
            job.end()

    def _job(
        self,
        node: str,
        options: list[str],
        words: Sequence[str],
        watched: Sequence[str],
        given: bytes = b"",
        output: int | None = None,
    ) -> Job:
        with holding(as_arguments(options)) as file:
            confined = [*self._lab.namespaces.entry(node), "bwrap", "--args", str(file.fileno()), "--", *words]
            job = Job([*_LIMITS, *watched, *confined], given, output, [file.fileno()])
        with self._lock:
            self._jobs.add(job)
        return job

    def _read(self, node: str, privileged: PrivilegedRead, commands: list[list[str]], timeout: float) -> Reply:
        end, status, text = time.monotonic() + timeout, 0, ""
        for words in commands:
            with self.start(node, words, privileged) as job:
                status, more = job.reply(max(end - time.monotonic(), 0))
            text += more
            if status:
                break
        return Reply(status, text.replace("bwrap: execvp ", "bash: "))

    def _privileged_options(self, node: str, privileged: PrivilegedRead) -> list[str]:
        words = ["--die-with-parent", "--new-session", "--unshare-ipc"]
        words += [] if privileged.rights else ["--unshare-user"]
        words += [] if privileged.sees_processes else ["--unshare-pid"]
        words += ["--cap-drop", "ALL", *(word for right in privileged.rights for word in ("--cap-add", f"CAP_{right}"))]
        words += ["--ro-bind", "/", "/", "--dev", "/dev", *_SCRATCH, "/run", *_SCRATCH, "/tmp", "--chdir", "/tmp"]
        words += ["--ro-bind-try", privileged.sockets, privileged.sockets] if privileged.sockets else []
        for folder, stand_in in self._lab.network.nodes[node].guarded.items():
            words += ["--ro-bind", stand_in, folder]
        root = f"/proc/{self._lab.namespaces.pid_of(node)}/root"
        words += [word for path in self._truth if Path(root + path).is_dir() for word in ("--tmpfs", path)]
        settings = {"HOME": "/tmp", "KUBECONFIG": "/root/.kube/config", "PYTHONDONTWRITEBYTECODE": "1"}
        return words + setting(settings)

    @contextmanager
    def _answering(self, node: str) -> Iterator[str]:
        """Runs the privileged reads that one command asks for. Gives the path on the node at which it may ask."""
        line, is_over = f"{_FOLDER}/{next(self._numbers)}", Event()
        file = self._shims(node).parent / Path(line).name
        folder = os.open(file.parent, os.O_PATH)  # The whole path may be too long for a socket.
        with socket.socket(socket.AF_UNIX) as listener, ThreadPoolExecutor(_PRIVILEGED_CONCURRENCY) as pool:
            listener.bind(f"/proc/self/fd/{folder}/{file.name}")
            os.close(folder)
            listener.listen()

            def accept() -> None:
                with suppress(OSError):
                    for _ in range(200):
                        pool.submit(self._answer, node, listener.accept()[0], is_over)

            (accepting := Thread(target=accept)).start()
            try:
                yield line
            finally:
                is_over.set()
                listener.shutdown(socket.SHUT_RDWR)
                accepting.join()
                file.unlink(missing_ok=True)

    def _answer(self, node: str, asker: socket.socket, is_over: Event) -> None:
        with asker, suppress(OSError, LabError), asker.makefile("rb") as request:
            words = request.read(1 << 16).decode(errors="replace").split("\0")
            commands, status = read_only_commands(words), 0
            asker.sendall(b"1" if commands else b"0")
            for command in commands:
                # Errors go the same way as the output, and both as they come: the asker may be stopped early.
                both = ["sh", "-c", 'exec "$@" 2>&1', "-", *command]
                with self.start(node, both, PRIVILEGED_READS[words[0]], output=asker.fileno()) as job:
                    while not job.has_ended(0.05) and not is_over.is_set():
                        pass
                    if status := job.reply(0).status:
                        break
            asker.sendall(b"\0%d" % status)

    def _shims(self, node: str) -> Path:
        folder = self._lab.namespaces.root_of(node) / _FOLDER.lstrip("/") / "bin"
        with self._lock:
            if not folder.exists():
                folder.mkdir(parents=True)
                for name in (name for name, privileged in PRIVILEGED_READS.items() if privileged.is_privileged):
                    (folder / name).write_text(_SHIM)
                    (folder / name).chmod(0o755)
        return folder
