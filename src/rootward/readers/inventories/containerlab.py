"""Reads a Containerlab topology file as an inventory."""

from typing import Any, NamedTuple

from rootward.model.validation import line_of
from rootward.network.inventory import LINUX, Container, Inventory, InventoryHost, Login, Role
from rootward.network.topology import Endpoint
from rootward.readers.inventories.builder import PASSWORD_VARIABLE, InvalidValue, InventoryBuilder, shared_password
from rootward.readers.inventories.roles import role_named
from rootward.readers.topologies.containerlab import OUTSIDE, container_name, end_of, first_of, layers_of, role_label
from rootward.readers.topologies.containerlab_kinds import own_names, short_kind
from rootward.readers.topologies.values import as_list, as_mapping, as_name, undeclared


class _Kind(NamedTuple):
    platform: str
    user: str = "admin"


_KINDS = {
    name: kind
    for names, kind in {
        "linux frr ext-container cvx cumulus_cvx": _Kind(LINUX),
        "ceos veos": _Kind("eos"),
        "n9kv": _Kind("nxos"),
        "csr csr1000v c8000v cat9kv iol vios": _Kind("ios"),
        "xrd xrd_vrouter xrv xrv9k": _Kind("iosxr", "clab"),
        "c8000": _Kind("iosxr", "cisco"),
        "vmx vsrx vqfx vjunosrouter vjunosswitch vjunosevolved cjunosevolved": _Kind("junos"),
        "crpd csrx": _Kind("junos", "root"),
    }.items()
    for name in names.split()
}


def read_containerlab(lab: dict[str, Any], text: str, path: str) -> Inventory:
    builder, sections = InventoryBuilder(path), lab["topology"]
    nodes: dict[str, list[dict[Any, Any]]] = {}
    for key, settings in sections["nodes"].items():
        name = as_name(key) or ""
        nodes[name] = layers_of(sections, as_mapping(settings))
        try:
            _add(builder, lab, name, nodes[name])
        except InvalidValue as invalid:
            raise invalid.at(path, _line(text, "nodes", name)) from None
    for number, link in enumerate(as_list(sections.get("links"))):
        ends = [end for endpoint in as_list(as_mapping(link).get("endpoints")) if (end := end_of(endpoint))]
        if unknown := [end.device for end in ends if end.device not in nodes and end.device not in OUTSIDE]:
            raise undeclared(unknown[0], nodes, path, _line(text, "links", number))
        try:
            if len(ends) == 2:
                a, b = (Endpoint(device, _port(port, nodes.get(device, []))) for device, port in ends)
                builder.link(a, b)
            elif "endpoint" not in as_mapping(link):
                raise InvalidValue("endpoints", "a link lacks two endpoints", 'write endpoints: ["a:eth1", "b:eth1"]')
        except InvalidValue as invalid:
            raise invalid.at(path, _line(text, "links", number)) from None
    return builder.finish()


def _line(text: str, section: str, entry: str | int) -> int:
    return line_of(text, ["topology", section, entry])


def _add(builder: InventoryBuilder, lab: dict[str, Any], name: str, layers: list[dict[Any, Any]]) -> None:
    written = first_of("kind", *layers) or LINUX
    kind = _KINDS.get(short_kind(written))
    if kind is None:
        builder.leave_out(name, written)
        return
    if not as_name(lab.get("name")) and lab.get("prefix") != "":
        raise InvalidValue("name", "the lab has no name, so its containers have none", "add name: at the top")
    container = name if written == "ext-container" else container_name(lab, name) or name
    access: Container | Login = Container(container)
    if kind.platform != LINUX:
        # Containerlab puts each container's name in /etc/hosts.
        access = Login(host=container, user=kind.user, password=shared_password(kind.platform))
        if access.password is None:
            hint = f"for a password, set {PASSWORD_VARIABLE} or {PASSWORD_VARIABLE}_{kind.platform.upper()}"
            builder.remark(name, "your SSH key will be tried", hint)
    role: Role | None = role_named(role_label(layers) or first_of("group", *layers) or "")
    builder.add(InventoryHost(name=name, platform=kind.platform, role=role, access=access))


def _port(name: str | None, layers: list[dict[Any, Any]]) -> str | None:
    names = own_names(name, first_of("kind", *layers) or LINUX, layers) if name else []
    return names[0] if names else None
