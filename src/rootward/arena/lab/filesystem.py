"""Gives each node a root of its own, in memory, with this machine's programs mounted read-only.

A node sees no home folder, no socket and no secret of the machine, so not even a name lookup can leave the lab.
"""

import os
import shlex
import site
import sys
from pathlib import Path

from rootward.arena.lab.namespaces import HOME, Namespaces
from rootward.arena.lab.network import Node
from rootward.arena.lab.requirements import kubernetes_program

OLD_ROOT = ".old"

_PROGRAM_FOLDERS = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "etc/alternatives", "etc/iproute2")
_COPIED = ("etc/services", "etc/protocols", "etc/ethertypes", "etc/ld.so.cache", "etc/os-release")
_FOLDERS = "etc dev proc sys root tmp opt/bin run/shm run/frr var/log var/lib/misc var/tmp".split()
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty", "net/tun")
_DEVICE_LINKS = {
    "fd": "/proc/self/fd",
    "stdin": "fd/0",
    "stdout": "fd/1",
    "stderr": "fd/2",
    "ptmx": "pts/ptmx",
    "log": "/run/log",
    "shm": "/run/shm",
}
# The namespace has one user id, so every account that a daemon asks for is that one.
_ACCOUNTS = ("root", "frr", "nobody", "tcpdump")
_GROUPS = ("root", "frr", "frrvty", "nogroup")


def create_devices(namespaces: Namespaces) -> None:
    """One /dev for all nodes, with only the harmless devices."""
    folder = namespaces.home / "dev"
    for inner in ("net", "pts"):
        (folder / inner).mkdir(parents=True)
    for name, target in _DEVICE_LINKS.items():
        (folder / name).symlink_to(target)
    present = [name for name in _DEVICES if Path("/dev", name).exists()]
    for name in present:
        (folder / name).touch()
    table = [_entry(f"/dev/{name}", f"{HOME}/dev/{name}", "bind") for name in present]
    table.append(_entry("devpts", f"{HOME}/dev/pts", "newinstance,ptmxmode=666", "devpts"))
    (namespaces.home / "dev.fstab").write_text("".join(table))
    namespaces.must(None, ["mount", "--all", "--fstab", f"{HOME}/dev.fstab"])


def create_root(namespaces: Namespaces, node: Node) -> None:
    """Writes the node's files, and beside them the table of what its first process must mount."""
    root, inside = namespaces.root_of(node.name), f"{HOME}/nodes/{node.name}"
    for folder in (*_FOLDERS, OLD_ROOT):
        (root / folder).mkdir(parents=True)
    (root / "var/run").symlink_to("../run")
    for name in _COPIED:
        if Path("/", name).exists():
            (root / name).write_bytes(Path("/", name).read_bytes())
    wrappers, borrowed = _borrowed(node.borrowed)
    for path, text in (_usual_files(node) | wrappers | node.files).items():
        file = root / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755 if text.startswith("#!") else 0o644)
    table = [_entry(inside, inside, "bind"), _entry(f"{HOME}/dev", f"{inside}/dev", "rbind")]
    table += [_entry("proc", f"{inside}/proc", "nosuid,nodev,noexec", "proc")]
    table += [_entry("sysfs", f"{inside}/sys", "ro,nosuid,nodev,noexec", "sysfs")]
    if os.getuid() == 0:
        # Root in the node is then root of the machine, and could change settings that no namespace covers.
        table += [_entry(f"{inside}/proc/sys", f"{inside}/proc/sys", "bind,ro")]
        table += [_entry("/proc/sys/net", f"{inside}/proc/sys/net", "bind")]
    mounts = {f"/{name}": f"/{name}" for name in _PROGRAM_FOLDERS if Path("/", name).exists()}
    for path, source in sorted((mounts | borrowed).items()):
        point = root / path.lstrip("/")
        if path in mounts and Path(source).is_symlink():
            point.symlink_to(Path(source).readlink())
            continue
        (point if Path(source).is_dir() else point.parent).mkdir(parents=True, exist_ok=True)
        point.touch()
        table.append(_entry(source, f"{inside}{path}", _read_only(source)))
    (namespaces.home / "mounts" / node.name).write_text("".join(table))


def _usual_files(node: Node) -> dict[str, str]:
    return {
        "/etc/passwd": "".join(f"{name}:x:0:0::/root:/bin/bash\n" for name in _ACCOUNTS),
        "/etc/group": "".join(f"{name}:x:0:root,frr\n" for name in _GROUPS),
        "/etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\nservices: files\nprotocols: files\n",
        "/etc/hostname": f"{node.name}\n",
        "/etc/hosts": f"127.0.0.1 localhost\n127.0.1.1 {node.name}\n",
        "/etc/resolv.conf": "",
    }


def _borrowed(programs: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Files to write and paths to mount, so that these programs are in /opt/bin."""
    mounts = {f"/opt/bin/{name}": str(kubernetes_program(name)) for name in programs if name != "python3"}
    if "python3" not in programs:
        return {}, mounts
    packages = [path for path in (*site.getsitepackages(), site.getusersitepackages()) if path in sys.path]
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    folders = [folder for folder in (python.parent.parent, *map(Path, packages)) if folder.exists()]
    mounts |= {str(folder): str(folder) for folder in folders if not folder.is_relative_to("/usr")}
    wrapper = f'#!/bin/sh\nPYTHONPATH={shlex.quote(":".join(packages))} exec {shlex.quote(str(python))} "$@"\n'
    return {"/opt/bin/python3": wrapper}, mounts


def _read_only(source: str) -> str:
    """A user namespace may add to a mount's restrictions, but must repeat those that it has."""
    flags = os.statvfs(source).f_flag
    kept = {"nosuid": os.ST_NOSUID, "nodev": os.ST_NODEV, "noexec": os.ST_NOEXEC}
    return ",".join(["rbind", "ro", *(option for option, flag in kept.items() if flags & flag)])


def _entry(source: str, point: str, options: str, kind: str = "none") -> str:
    escaped = ("".join(f"\\{ord(c):03o}" if c in " \t\n\\" else c for c in path) for path in (source, point))
    return f"{' '.join(escaped)} {kind} {options} 0 0\n"
