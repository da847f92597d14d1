"""Runs a Containerlab topology without its images.

A lab of Linux nodes that brings its own configuration runs with it. Of any other, the wiring is kept, and FRR
stands in for each vendor's router.
"""

import re
import shlex
from pathlib import Path
from typing import Any

from rootward.arena.lab.network import Network, Node, Role
from rootward.arena.scenarios import frr
from rootward.arena.scenarios.builder import Builder
from rootward.arena.scenarios.links import Link, LinkError, check_links, check_path
from rootward.arena.scenarios.sketch import Sketch, configured
from rootward.arena.scenarios.survey import survey
from rootward.readers.topologies.containerlab import OUTSIDE, end_of, layers_of
from rootward.readers.topologies.values import as_list, as_mapping, as_name
from rootward.util.documents import read_text
from rootward.util.errors import InputError
from rootward.util.text import counted, listed

_MAX_BIND_BYTES = 1 << 20
_MAX_BOUND_FILES = 200
_BRIDGES = ("bridge", "ovs-bridge")
_DAEMONS = {"bgp": "bgpd", "ospf": "ospfd", "ospf6": "ospf6d", "isis": "isisd", "rip": "ripd"}
_SYSCTL = re.compile(r"net(?:\.[\w-]+)+")


class _Settings:
    """One node's, with those of its group, its kind and the defaults behind them."""

    def __init__(self, layers: list[dict[Any, Any]]) -> None:
        self._layers = layers

    def one(self, key: str) -> str:
        return next((name for layer in self._layers if (name := as_name(layer.get(key)))), "")

    def all(self, key: str) -> list[str]:
        return [str(item) for layer in reversed(self._layers) for item in as_list(layer.get(key))]

    def merged(self, key: str) -> dict[str, str]:
        return {str(k): str(v) for layer in reversed(self._layers) for k, v in as_mapping(layer.get(key)).items()}


def read_containerlab(lab: dict[str, Any], path: Path) -> Network:
    sections = lab["topology"]
    nodes = {str(name): _Settings(layers_of(sections, as_mapping(own))) for name, own in sections["nodes"].items()}
    notes: list[str] = []
    name = as_name(lab.get("name")) or path.name.partition(".")[0]
    try:
        links = _links(sections, nodes, notes)
        check_links(nodes, links)
        vendors = sorted({settings.one("kind") or "linux" for settings in nodes.values()} - {"linux", *_BRIDGES})
        if vendors or not any(settings.all("binds") or settings.all("exec") for settings in nodes.values()):
            standing_in = f"FRR stands in for {listed(vendors)}, and only" if vendors else "only"
            notes.append(f"{standing_in} the wiring is taken from the file; addresses and eBGP are rootward's")
            roles = {node: _role_in_sketch(node, settings, links) for node, settings in nodes.items()}
            network = configured(Sketch(name, roles, links)).finish()
        else:
            network = _as_configured(name, nodes, links, path.parent, notes)
    except LinkError as wrong:
        raise InputError(wrong.cause, str(path), hint=wrong.hint) from None
    network.notes += notes
    return network


def _links(sections: dict[str, Any], nodes: dict[str, _Settings], notes: list[str]) -> list[Link]:
    links, leaving = [], 0
    for number, link in enumerate(map(as_mapping, as_list(sections.get("links"))), 1):
        ends = [end for endpoint in as_list(link.get("endpoints")) if (end := end_of(endpoint))]
        if "endpoint" in link or any(end.device in OUTSIDE and end.device not in nodes for end in ends):
            leaving += 1
        elif len(ends) != 2:
            raise LinkError(f"link {number} lacks two endpoints", 'write endpoints: ["a:eth1", "b:eth1"]')
        else:
            ports = (end.port and re.sub("[/: ]", "-", end.port)[-15:].lstrip("-") for end in ends)
            links.append(Link(ends[0].device, ends[1].device, *ports))
    if leaving:
        notes.append(f"{counted(leaving, 'link')} to the outside left out: no packet leaves a lab")
    return links


def _role_in_sketch(node: str, settings: _Settings, links: list[Link]) -> Role:
    if settings.one("kind") in _BRIDGES:
        return "switch"
    cables = sum(node in (link.a, link.b) for link in links)
    is_plain = settings.one("kind") in ("linux", "") and "frr" not in settings.one("image")
    return "host" if is_plain and cables == 1 else "router"


def _as_configured(
    name: str, nodes: dict[str, _Settings], links: list[Link], folder: Path, notes: list[str]
) -> Network:
    builder = Builder(name)
    for node_name, settings in nodes.items():
        if settings.one("kind") in _BRIDGES:
            builder.switch(node_name)
            continue
        files = _bound_files(node_name, settings, folder, notes)
        node = builder.node(node_name, "router" if frr.CONFIGURATION in files else "host")
        node.files |= files
        # As Docker and Containerlab leave a container.
        node.sysctl |= {"net.ipv4.ip_forward": "1", "net.ipv6.conf.default.disable_ipv6": "0"}
        node.sysctl |= {key: value for key, value in settings.merged("sysctls").items() if _SYSCTL.fullmatch(key)}
        if frr.CONFIGURATION in files:
            builder.need("frr")
            if "frr" in settings.one("image") or "/etc/frr/daemons" in files:
                _start_frr(node)
        # Containerlab only reports a command that fails.
        node.startup += [f"{_as_run(command)} >>/var/log/exec.log 2>&1 || true" for command in settings.all("exec")]
        if settings.one("cmd"):
            builder.daemon(node, _as_run(settings.one("cmd")), log="cmd")
    for link in links:
        builder.cable(builder.network.nodes[link.a], builder.network.nodes[link.b], link.a_port, link.b_port)
    survey(builder)
    notes.append("the nodes run this machine's programs, not their images'")
    return builder.finish()


def _as_run(command: str) -> str:
    """Containerlab splits a command into words, and gives it to no shell."""
    try:
        return shlex.join(shlex.split(command) or ["true"])
    except ValueError:
        raise LinkError(f"a quote is not closed in: {command}", "close it") from None


def _start_frr(node: Node) -> None:
    configuration = node.files[frr.CONFIGURATION]
    wanted = {
        daemon for word, daemon in _DAEMONS.items() if re.search(rf"^router {word}\b", configuration, re.MULTILINE)
    }
    wanted |= set(
        re.findall(r"^(bfdd|pimd|vrrpd|pbrd|ripngd)=yes", node.files.get("/etc/frr/daemons", ""), re.MULTILINE)
    )
    frr.start(node, sorted(wanted), {}, is_foreign=True)


def _bound_files(node: str, settings: _Settings, folder: Path, notes: list[str]) -> dict[str, str]:
    """Copies, so that nothing in the lab can change the user's files."""
    files: dict[str, str] = {}
    for bind in settings.all("binds"):
        source, _, target = bind.replace("__clabNodeName__", node).partition(":")
        path, target = folder / Path(source).expanduser(), target.partition(":")[0].rstrip("/")
        if not path.exists() and "__clab" not in source:
            raise LinkError(f"{node} binds {source}, which does not exist", "paths start at the lab file's folder")
        try:
            found = _files_under(path)
            for file in found:
                check_path(str(Path(target) / file.relative_to(path)), ())
            files |= {str(Path(target) / file.relative_to(path)): read_text(file, _MAX_BIND_BYTES) for file in found}
        except (InputError, LinkError) as error:
            notes.append(f"the bind of {source} on {node} is left out: {error.cause}")
    return {path: text.replace("\r\n", "\n") for path, text in files.items()}


def _files_under(path: Path) -> list[Path]:
    found = []
    entries = path.rglob("*") if path.is_dir() else [path]
    for file in filter(Path.is_file, entries):
        found.append(file)
        if len(found) > _MAX_BOUND_FILES:
            raise InputError(f"it has more than {_MAX_BOUND_FILES} files")
    if not found:
        raise InputError("it holds no file")
    return found
