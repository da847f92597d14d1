"""Compares a lab before and after an injection, as someone inside its nodes would see it."""

import os
import re
import time
from pathlib import Path
from typing import NamedTuple

from rootward.arena.faults.schema import Confine, Edit, Halt, Run, Start

_TELLING = re.compile(
    r"(?<!de)fault|inject|rootward|decoy|misconfig|attack|spoof|hijack|\.(?:bak|orig|sav|old)\b", re.I
)
# What daemons write for themselves as they run.
_STATE = re.compile(
    r"run/|var/(?:lib|tmp)/|etc/openvswitch/|etc/kubernetes/(?:pki|accounts)|root/\.kube/cache|root/\.history_frr"
)
_PASSING = {"sleep", "wget", "busybox", "curl", "nft", "seq", "ps", "sh", "browse", "poold", "ticker", "cat", "ping"}
_KERNEL = "nft -s list ruleset 2>/dev/null | sed '/elements = /d; /table ip kube-proxy/,/^}/d'; tc qdisc show | sed -n 's/^qdisc \\([a-z]*\\) .* dev \\([^ ]*\\).*/\\1 \\2/p'"


class View(NamedTuple):
    files: dict
    newest_change: float
    programs: set
    kernel: str
    processes: str


def view_of(lab):
    return {name: _view(lab, name) for name in lab.network.nodes if lab.namespaces.pid_of(name)}


def _view(lab, node):
    root, files, changes = lab.namespaces.root_of(node), {}, []
    for folder, _, names in os.walk(root):
        for file in (Path(folder, name) for name in names):
            path = str(file.relative_to(root))
            if not _STATE.match(path) and not file.is_symlink() and not file.is_socket():
                files[path] = "a log" if path.startswith("var/log/") else file.read_bytes()
                changes += [file.stat().st_ctime] * (
                    f"/{path}" in lab.network.nodes[node].files and "/log/" not in path
                )
    processes = lab.namespaces.run(node, ["ps", "-eo", "comm,args"], 60).text
    programs = {line.split()[0] for line in processes.splitlines()} - _PASSING
    kernel = "\n".join(line for line in lab.namespaces.run(node, _KERNEL, 60).text.splitlines() if " pod" not in line)
    files = {path: content for path, content in files.items() if not path.startswith("var/log/pods/")}
    return View(files, max(changes, default=0), programs, kernel, processes)


def traces(lab, before, injection):
    """All that differs but the fault itself, and what follows from it."""
    after = view_of(lab)
    steps = {node: [step for step in injection.steps if getattr(step, "at", None) == node] for node in before}
    halted = {step.halt for step in injection.steps if isinstance(step, Halt)}
    found = [f"{node} is gone" for node in before.keys() - after.keys() - halted]
    for node, now in after.items():
        then, own = before[node], steps[node]
        edited = {step.edit.lstrip("/") for step in own if isinstance(step, Edit)}
        # A DHCP client writes its resolver, and a server that never started has no log.
        may_differ = edited | {"etc/resolv.conf"} | ({"var/log/dnsmasq.log"} if "startup" in edited else set())
        changed = {path for path in then.files.keys() | now.files.keys() if then.files.get(path) != now.files.get(path)}
        found += [f"{node}: /{path} differs" for path in sorted(changed - may_differ)]
        found += [f"{node}: /{path} is new" for path in now.files.keys() - then.files.keys()]
        if not any(isinstance(step, Start | Confine) for step in own):
            found += [f"{node}: {program} runs" for program in now.programs - then.programs - {"coredns"}]
        is_by_kubernetes = "table ip network-policy" in now.kernel
        if now.kernel != then.kernel and not (
            is_by_kubernetes or "startup" in edited or any(isinstance(step, Run) for step in own)
        ):
            found.append(f"{node}: its filters or queues differ")
        texts = [now.kernel, now.processes, *now.files, *(now.files[path].decode() for path in changed & edited)]
        found += [f"{node}: it says {word[0]}" for text in texts for word in _TELLING.finditer(text)]
        found += [
            f"{node}: it has a comment"
            for path in changed & edited
            if now.files[path].count(b"#") > then.files[path].count(b"#")
        ]
        if edited:
            found += _fresh_stamps(lab, node, after)
    return found


def _fresh_stamps(lab, node, views):
    """An edited node was written, and started, in one go with the others."""
    born = {name: _birth(lab.namespaces.pid_of(name)) for name in views}
    if views[node].newest_change > max(born.values()) + 0.1:
        return [f"{node}: a file is newer than the last node's start"]
    log = (lab.namespaces.root_of(node) / "var/log/messages").read_text()
    return [f"{node}: its log shows a reload"] * bool(
        re.search("Configuration Read|started, version|syslogd started", log)
    )


def _birth(pid):
    ticks = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[19])
    return time.time() - time.clock_gettime(time.CLOCK_BOOTTIME) + ticks / os.sysconf("SC_CLK_TCK")
