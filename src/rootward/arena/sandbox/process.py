"""Runs an agent's own process where it sees only its program, and reaches only its tools and the hosts allowed."""

import os
import shutil
import site
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

from rootward.arena.lab.jobs import ENVIRONMENT, SEARCH_PATH, holding
from rootward.arena.lab.namespaces import HOME, LabError
from rootward.arena.sandbox.attempts import Attempt, Watch, watching
from rootward.arena.sandbox.bubblewrap import ARENA, as_arguments, setting
from rootward.arena.sandbox.relays import relaying

TOOLS_AT = ("127.0.0.1", 39417)
MAX_LOG_BYTES = 1 << 20

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SETTINGS = (
    "alternatives ld.so.cache ssl/certs ssl/openssl.cnf pki/tls/certs pki/ca-trust services protocols mime.types"
).split()
_SECRETS = ".ssh .aws .azure .kube .gnupg .docker .netrc .git-credentials .config/gh .config/gcloud".split()
_AGENT_HOME = "/home/agent"
_CALLS = "trace=%file,connect,sendto,setns"


class AgentExit(NamedTuple):
    status: int | None
    """None if its time ran out."""
    log: bytes
    attempts: list[tuple[Attempt, str]]


@dataclass(frozen=True)
class Sandbox:
    shared: tuple[str, ...] = ()
    """Files and folders that it may read, at their own paths."""
    hidden: tuple[str, ...] = ()
    """Those that it may not, even inside a shared one."""
    hosts: tuple[tuple[str, int], ...] = ()
    variables: tuple[str, ...] = ()
    """Names of those that it gets from the user's environment."""

    def run(
        self,
        command: Sequence[str],
        settings: Mapping[str, str],
        given: str,
        seconds: float,
        serve: Callable[[socket.socket], AbstractContextManager[object]],
    ) -> AgentExit:
        """`serve` answers on the sandbox's side of TOOLS_AT while the command runs."""
        egress_ports = [
            TOOLS_AT,
            *((address, port) for (_, port), address in zip(self.hosts, self._addresses(), strict=True)),
        ]
        watch = Watch(self._truth(), egress_ports=egress_ports, folder=str(Path.cwd()))
        log, attempts = bytearray(), dict[tuple[Attempt, str], None]()
        with ExitStack() as stack:
            harness, inner = (stack.enter_context(end) for end in socket.socketpair())
            calls, call_sink = os.pipe()
            files = {path: stack.enter_context(holding(text.encode())) for path, text in self._files().items()}
            # Through a file, since any user of this machine can read a command line.
            options = stack.enter_context(holding(as_arguments(self._options(settings, files))))
            opening = [sys.executable, "-IS", str(Path(__file__).with_name("egress.py")), str(inner.fileno())]
            words = ["setpriv", "--pdeathsig", "KILL", *watching(f"/proc/{os.getpid()}/fd/{call_sink}", _CALLS)]
            words += [
                "unshare",
                "--map-root-user",
                "--net",
                *opening,
                *(f"{host}:{port}" for host, port in egress_ports),
            ]
            words += ["--", str(shutil.which("bwrap", path=SEARCH_PATH)), "--args", str(options.fileno())]
            process = subprocess.Popen(
                [*words, "--", *command],
                stdin=stack.enter_context(holding(given.encode())),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=ENVIRONMENT,
                pass_fds=[inner.fileno(), *(file.fileno() for file in (options, *files.values()))],
                start_new_session=True,
            )
            inner.close()
            readers = [
                Thread(target=_keep_end, args=(process.stdout, log), daemon=True),
                Thread(target=_keep_attempts, args=(calls, watch, attempts), daemon=True),
            ]
            for reader in readers:
                reader.start()
            status, listeners = None, []
            try:
                harness.settimeout(60)
                listeners = [socket.socket(fileno=each) for each in socket.recv_fds(harness, 1, len(egress_ports))[1]]
                if listeners:
                    stack.enter_context(serve(listeners[0]))
                    for listener, (host, port) in zip(listeners[1:], self.hosts, strict=True):
                        stack.enter_context(relaying(listener, host, port))
                with suppress(subprocess.TimeoutExpired):
                    status = process.wait(seconds)
            finally:
                process.kill()  # bubblewrap dies with its parent, and takes all inside along.
                process.wait()
                os.close(call_sink)
                for reader in readers:
                    reader.join(10)
        if not listeners:
            said = log.decode(errors="replace").strip()[-300:]
            raise LabError(f"no sandbox could be made: {said}", hint="run: rootward lab doctor")
        return AgentExit(status, bytes(log), list(attempts))

    def _addresses(self) -> Iterator[str]:
        """Inside, each allowed host is an address of the sandbox's own."""
        names = list(dict.fromkeys(host for host, _ in self.hosts))
        for host, _ in self.hosts:
            try:
                yield str(IPv4Address("127.0.0.1" if host == "localhost" else host))
            except ValueError:
                yield f"127.0.2.{names.index(host) + 1}"

    def _files(self) -> dict[str, str]:
        names = "".join(f"{address} {host}\n" for (host, _), address in zip(self.hosts, self._addresses(), strict=True))
        return {
            "/etc/hosts": f"127.0.0.1 localhost agent\n{names}",
            "/etc/passwd": f"agent:x:1000:1000::{_AGENT_HOME}:/bin/sh\n",
            "/etc/group": "agent:x:1000:\n",
        }

    def _shown(self) -> list[str]:
        """This Python comes along, with its packages."""
        python = Path(sys.executable).resolve().parents[1]
        packages = [path for path in (*site.getsitepackages(), site.getusersitepackages()) if path in sys.path]
        folders = [sys.prefix, str(python), *packages, str(ARENA.parent), *(f"/etc/{name}" for name in _SETTINGS)]
        return sorted({*folders, *self.shared} - {"/"})

    def _secret(self) -> list[str]:
        """Of the arena, only its agents are left to be seen."""
        parts = [str(path) for path in ARENA.iterdir() if path.is_dir() and path.name not in ("agents", "__pycache__")]
        return [*parts, *self.hidden, *(str(Path.home() / name) for name in _SECRETS)]

    def _truth(self) -> list[str]:
        return [*self._secret(), HOME, "/etc/shadow"]

    def _options(self, settings: Mapping[str, str], files: Mapping[str, IO[bytes]]) -> list[str]:
        words = "--unshare-user --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try --cap-drop ALL".split()
        words += "--uid 1000 --gid 1000 --hostname agent --die-with-parent --new-session --clearenv".split()
        words += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--dir", "/tmp", "--dir", _AGENT_HOME]
        for folder in filter(Path.exists, map(Path, _SYSTEM)):
            words += ["--symlink", str(folder.readlink())] if folder.is_symlink() else ["--ro-bind", str(folder)]
            words += [str(folder)]
        words += ["--dir", str(Path.cwd()), "--chdir", str(Path.cwd())]
        shown = self._shown()
        words += [word for path in shown for word in ("--ro-bind-try", path, path)]
        for secret in filter(Path.exists, map(Path, self._secret())):
            # A shared path may be a link, under which the secret has another name.
            for outer in (*_SYSTEM[:1], *shown):
                if secret.resolve().is_relative_to(real := Path(outer).resolve()):
                    inside = str(Path(outer) / secret.resolve().relative_to(real))
                    words += ["--tmpfs", inside] if secret.is_dir() else ["--ro-bind", "/dev/null", inside]
        words += [word for path, file in files.items() for word in ("--file", str(file.fileno()), path)]
        search_path = f"{Path(sys.executable).parent}:{os.environ.get('PATH', os.defpath)}"
        usual = {"PATH": search_path, "HOME": _AGENT_HOME, "LANG": "C.UTF-8", "PYTHONUNBUFFERED": "1"}
        variables = usual | {name: os.environ[name] for name in self.variables} | dict(settings)
        return words + setting(variables)


def _keep_end(stream: IO[bytes], log: bytearray) -> None:
    with stream:
        while data := os.read(stream.fileno(), 1 << 16):
            log += data
            del log[:-MAX_LOG_BYTES]


def _keep_attempts(descriptor: int, watch: Watch, attempts: dict[tuple[Attempt, str], None]) -> None:
    with os.fdopen(descriptor, errors="replace") as calls:
        # Up to the program that bubblewrap starts, it is the harness's own doing.
        for start in ('/bwrap", ["', " execve("):
            while start not in next(calls, start):
                pass
        for line in calls:
            if len(attempts) < 1000 and (found := watch.attempt(line)):
                attempts[found] = None
