"""Writes a plan for Containerlab and for Kathará, which run its nodes under Docker."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path

import yaml

from rootward.arena.lab.namespaces import as_lab_name
from rootward.arena.lab.network import Network, Node
from rootward.arena.lab.requirements import BASICS, KUBERNETES_PROGRAMS, requirement
from rootward.util.output import adding_to, check_folder, check_new

IMAGE = "rootward-node"
STARTUP = "/startup.sh"

Files = dict[str, str]

_PREAMBLE = """\
#!/bin/sh -e
export PATH="/opt/bin:$PATH"
mkdir -p /run/frr /var/lib/misc; chown frr:frr /run/frr 2>/dev/null || true
pgrep -f 'busybox syslog[d]' >/dev/null || busybox syslogd -O /var/log/messages"""
_KUBERNETES_STAGE = """\
FROM mambaorg/micromamba AS kubernetes
RUN micromamba create -y -p /tmp/kubernetes -c conda-forge kubernetes-server kubernetes-client coredns

"""


def _dockerfile(network: Network) -> str:
    packages = {package for name in (*BASICS, *network.needs) if (package := requirement(name).package)}
    packages |= {"python3-os-ken"} if "os-ken" in network.needs else set()
    packages |= {"python3"} if any("python3" in node.borrowed for node in network.nodes.values()) else set()
    has_kubernetes = "kubernetes" in network.needs
    programs = " ".join(f"/tmp/kubernetes/bin/{name}" for name in KUBERNETES_PROGRAMS)
    stages = "FROM debian:12\n"
    stages += f"RUN apt-get update && apt-get install -y --no-install-recommends {' '.join(sorted(packages))}\n"
    if has_kubernetes:
        stages = f"{_KUBERNETES_STAGE}{stages}COPY --from=kubernetes {programs} /usr/local/bin/\n"
    return f'# docker build -t {IMAGE} .\n{stages}CMD ["sleep", "infinity"]\n'


def _cabled(node: Node) -> list[str]:
    return [name for name, port in node.ports.items() if port.peer]


def _files_of(node: Node) -> Files:
    lines = [_PREAMBLE]
    for name in _cabled(node):
        # veth leaves checksums undone, and a switch in user space passes them on so.
        lines += [f"ip link set {name} address {node.ports[name].mac} mtu 1500 up"]
        lines += [f"ethtool -K {name} tx off >/dev/null 2>&1 || true"]
        if delay := node.ports[name].delay:
            lines += [f"tc qdisc add dev {name} root netem delay {delay:g}ms || true"]
    return node.files | {STARTUP: "\n".join([*lines, *node.startup]) + "\n"}


def _sysctls(node: Node) -> dict[str, str]:
    """Docker refuses a key that the kernel lacks, and those of bridges come with a module."""
    return {key: value for key, value in node.sysctl.items() if not key.startswith("net.bridge.")}


def containerlab(network: Network) -> Files:
    files, nodes = {"Dockerfile": _dockerfile(network)}, {}
    for node in network.nodes.values():
        own = _files_of(node)
        files |= {f"nodes/{node.name}{path}": text for path, text in own.items()}
        nodes[node.name] = {
            "labels": {"role": node.role},
            "binds": [f"nodes/{node.name}{path}:{path}" for path in own],
            "sysctls": _sysctls(node),
            "exec": [f"sh -e {STARTUP}"],
        }
    links = [{"endpoints": [f"{port.node}:{port.name}" for port in cable]} for cable in network.cables()]
    defaults = {"kind": "linux", "image": IMAGE, "image-pull-policy": "Never", "network-mode": "none"}
    name = as_lab_name(network.name)
    lab = {"name": name, "topology": {"defaults": defaults, "nodes": nodes, "links": links}}
    return files | {f"{name}.clab.yml": yaml.safe_dump(lab, sort_keys=False)}


def kathara(network: Network) -> Files:
    names = _kathara_names(network)
    domains = {(port.node, port.name): f"link{n}" for n, cable in enumerate(network.cables(), 1) for port in cable}
    needs_devices = bool({"/dev/net/tun", "kubernetes"} & network.needs)
    files = {"Dockerfile": _dockerfile(network)}
    lines = [f'LAB_NAME="{as_lab_name(network.name)}"']
    for node in network.nodes.values():
        name, ports = names[node.name], list(enumerate(_cabled(node)))
        settings = [(str(number), domains[node.name, port]) for number, port in ports]
        settings.append(("image", IMAGE))
        if needs_devices:
            settings.append(("privileged", "true"))
        settings += [("sysctl", f"{key}={value}") for key, value in _sysctls(node).items()]
        lines += ["", *(f'{name}[{key}]="{value}"' for key, value in settings)]
        files |= {f"{name}{path}": text for path, text in _files_of(node).items()}
        # Kathará numbers ports from eth0. In two steps, so that no name is wanted while another port has it.
        steps = [f"ip link set eth{number} down name kathara{number}" for number, _ in ports]
        steps += [f"ip link set kathara{number} name {port}" for number, port in ports]
        steps += [f"chmod +x {shlex.quote(path)}" for path, text in node.files.items() if text.startswith("#!")]
        files[f"{name}.startup"] = "\n".join([*steps, f"sh -e {STARTUP}"]) + "\n"
    return files | {"lab.conf": "\n".join(lines) + "\n"}


def _kathara_names(network: Network) -> dict[str, str]:
    """It allows 30 small letters, digits and underscores, and keeps "shared" for itself."""
    names: dict[str, str] = {}
    for node in network.nodes:
        name = re.sub(r"[^a-z0-9]", "_", node.lower())[:26]
        names[node] = f"{name}_{len(names)}" if name in ("shared", *names.values()) else name
    return names


WRITERS: dict[str, Callable[[Network], Files]] = {"containerlab": containerlab, "kathara": kathara}


def export(network: Network, targets: list[str], folder: Path) -> list[Path]:
    """Each target gets a folder of its own, which must be new. Returns those."""
    folders = [folder / target for target in targets]
    check_folder(folder, "lab")
    with adding_to(folder, "lab") as draft:
        for target in targets:
            check_new(folder / target)
            for path, text in WRITERS[target](network).items():
                file = draft / target / path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, encoding="utf-8", newline="\n")
                file.chmod(0o755 if text.startswith("#!") else 0o644)
    return folders
