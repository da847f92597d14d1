"""Turns a plan into running nodes."""

import os
import shlex
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from rootward.arena.lab.filesystem import OLD_ROOT, create_devices, create_root
from rootward.arena.lab.namespaces import HOME, Namespaces
from rootward.arena.lab.network import Network, Node
from rootward.arena.lab.wires import Wires

Progress = Callable[[str], None]

# Until it has its own /proc, the shell can read the id by which the machine knows it. With SIGCHLD ignored, the
# kernel reaps the node's orphans.
_FIRST_PROCESS = """
read -r stat </proc/self/stat; set -- $stat; exec 3>{home}/pids/{name}
mount --no-canonicalize --all --fstab {home}/mounts/{name}
cd {home}/nodes/{name}; busybox pivot_root . {old}; cd /; busybox umount -l {old}; rmdir {old}; busybox hostname {name}
{settings}
busybox syslogd -O /var/log/messages 3>&-
echo "$1 ${{22}}" >&3; echo ready
exec env --ignore-signal=CHLD sleep infinity </dev/null >/dev/null 2>&1 3>&-
"""


def boot(namespaces: Namespaces, network: Network, progress: Progress) -> None:
    nodes = network.nodes.values()
    try:
        create_devices(namespaces)
        _for_each(nodes, lambda node: _create(namespaces, node), "making", progress)
    except OSError as error:
        raise namespaces.failure(error) from None
    wires = Wires(namespaces, network)
    wires.plug_in()
    for node in nodes:
        if node.reads_frames:
            for port in node.ports.values():
                if port.peer:
                    wires.finish_checksums(port)
    _for_each(nodes, lambda node: _start(namespaces, node), "starting", progress)


def _for_each(nodes: Iterable[Node], work: Callable[[Node], None], doing: str, progress: Progress) -> None:
    pool = ThreadPoolExecutor(4 * len(os.sched_getaffinity(0)))
    try:
        jobs = [pool.submit(work, node) for node in nodes]
        for number, job in enumerate(jobs, 1):
            job.result()
            progress(f"{doing} nodes: {number} of {len(jobs)}")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _create(namespaces: Namespaces, node: Node) -> None:
    create_root(namespaces, node)
    files = {shlex.quote(f"/proc/sys/{key.replace('.', '/')}"): value for key, value in node.sysctl.items()}
    settings = "\n".join(f"[ ! -e {file} ] || echo {shlex.quote(value)} >{file}" for file, value in files.items())
    script = _FIRST_PROCESS.format(home=HOME, old=OLD_ROOT, name=node.name, settings=settings)
    unshare = 'unshare --net --mount --uts --ipc --pid --fork sh -ec "$0" 2>&1'
    # The loop ends at "ready" and leaves the node running; if the node ends first, what it said is the error.
    wait = 'while read -r line; do [ "$line" != ready ] || exit 0; echo "$line"; done; exit 1'
    namespaces.must(None, ["sh", "-c", f"setsid -f {unshare} | {{ {wait}; }}", script])


def _start(namespaces: Namespaces, node: Node) -> None:
    ports = "".join(f"link set {name} up\n" for name, port in node.ports.items() if port.peer)
    namespaces.must(node.name, ["ip", "-batch", "-"], given=f"link set lo up\n{ports}")
    # From standard input, so that no process shows the script among its arguments.
    namespaces.must(node.name, ["sh", "-e"], timeout=120, given="{\n:\n" + "\n".join(node.startup) + "\n} </dev/null\n")
