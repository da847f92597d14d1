"""Real OpenSSH on every node of a lab.

    with start("dc_clos") as lab, serving(lab, tmp_path) as served:
        rootward("investigate", "--inventory", served.inventory, "--known-hosts", served.known_hosts)

A lab has no way out, so each node gets a port on this machine's loopback, which hands its connections to `sshd -i`
on the node, as inetd would. sshd cannot run as a lab's root, which may not change its user or its groups. It runs
as a plain user in a user namespace of its own. That user has no say over the node's network, so its login shell
passes each command line to a shell of the node's root.
"""

import os
import selectors
import socket
import subprocess
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import yaml

from rootward.arena.lab.jobs import ENVIRONMENT
from rootward.arena.lab.namespaces import LabError
from tests.arena.labs import needs

USER = "ops"
LOG = "/run/ssh/log"
"""On each node."""

_CONFIG = f"""
HostKey /run/ssh/host_key
AuthorizedKeysFile /run/ssh/authorized_keys
AllowUsers {USER}
AllowTcpForwarding no
StrictModes no
UsePAM no
LogLevel VERBOSE
"""
# The shell reports a child's death on stderr, which would end it by SIGPIPE before its trap has run.
_LOGIN_SHELL = """#!/bin/sh
exec 2>/dev/null
job=/run/ssh/job.$$
printf %s "$2" >$job; mkfifo $job.out
trap 'read -r group <$job.pid; kill -TERM -$group; exit 143' TERM
echo $job >/run/ssh/jobs
cat $job.out & wait $!
read -r status <$job.status; rm $job $job.*; exit $status
"""
# The PATH is that of a plain user, without the sbin folders.
_ROOT_SHELLS = """#!/bin/sh
unset LC_ALL
while read -r job; do
  { PATH=/opt/bin:/usr/bin:/bin setsid sh $job & echo $! >$job.pid; wait $!; echo $? >$job.status; } >$job.out 2>&1 &
done <>/run/ssh/jobs
"""
_SSHD = ["unshare", "--map-user=1000", "--map-group=1000", "/usr/sbin/sshd", "-i", "-f", "/run/ssh/config", "-E", LOG]


class Served(NamedTuple):
    inventory: Path
    known_hosts: Path
    key: Path
    ports: dict[str, int]
    """On 127.0.0.1, by node."""
    dialled: Counter
    """How many connections each node has had."""


def new_key(path, kind="ed25519", passphrase=""):
    """Returns the public half."""
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-C", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_text().strip()


@contextmanager
def serving(lab, folder):
    """Start it after injecting a fault: one that restarts the lab takes sshd's files away."""
    needs("sshd")
    key, host_key = folder / "key", folder / "host_key"
    public, host_public = new_key(key), new_key(host_key)
    with ExitStack() as stack:
        listeners = {node: stack.enter_context(socket.create_server(("127.0.0.1", 0))) for node in lab.network.nodes}
        for node in filter(lab.namespaces.pid_of, listeners):
            _install(lab, node, host_key.read_text(), public)
        ports = {node: listener.getsockname()[1] for node, listener in listeners.items()}
        served = Served(folder / "inventory.yaml", folder / "known_hosts", key, ports, Counter())
        served.known_hosts.write_text("".join(f"[127.0.0.1]:{port} {host_public}\n" for port in ports.values()))
        served.inventory.write_text(yaml.safe_dump(_inventory(lab.network, served), sort_keys=False))
        stop, stopped = map(stack.enter_context, socket.socketpair())
        inetd = Thread(target=_hand_over, args=(lab, listeners, stopped, served.dialled))
        inetd.start()
        try:
            yield served
        finally:
            stop.close()
            inetd.join()


def _install(lab, node, host_key, public):
    root = lab.namespaces.root_of(node)
    (root / "run/ssh").mkdir()
    files = {"host_key": host_key, "authorized_keys": public, "config": _CONFIG}
    for name, text in (files | {"login": _LOGIN_SHELL, "shells": _ROOT_SHELLS}).items():
        (root / "run/ssh" / name).write_text(text)
        (root / "run/ssh" / name).chmod(0o700)
    os.mkfifo(root / "run/ssh/jobs")
    with (root / "etc/passwd").open("a") as accounts:
        accounts.write(f"{USER}:x:1000:1000::/root:/run/ssh/login\nsshd:x:100:100::/:/bin/false\n")
    lab.namespaces.must(node, ["setsid", "-f", "/run/ssh/shells"])


def _inventory(network, served):
    devices = {
        name: {
            "host": "127.0.0.1",
            "port": served.ports[name],
            "role": node.role,
            "addresses": [port.ip for port in node.ports.values() if port.address],
        }
        for name, node in network.nodes.items()
    }
    links = [
        {"ends": [f"{a.node}:{a.name}", f"{b.node}:{b.name}"], "round_trip": a.delay + b.delay or None}
        for a, b in network.cables()
    ]
    return {"format": 1, "defaults": {"user": USER, "key_file": str(served.key)}, "devices": devices, "links": links}


def _hand_over(lab, listeners, stopped, dialled):
    sessions = []
    with selectors.DefaultSelector() as waiting:
        for node, listener in {**listeners, None: stopped}.items():
            waiting.register(listener, selectors.EVENT_READ, node)
        while node := waiting.select()[0][0].data:
            dialled[node] += 1
            # A node that is down closes the connection.
            with listeners[node].accept()[0] as wire, suppress(LabError):
                wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                command = [*lab.namespaces.entry(node), *_SSHD]
                sessions.append(subprocess.Popen(command, stdin=wire, stdout=wire, env=ENVIRONMENT))
    for process in sessions:
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)
        process.kill()
        process.wait()
