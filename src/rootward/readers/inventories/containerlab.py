"""Reads a Containerlab topology file as an inventory."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rootward.model.inventory import LINUX, Container, Inventory, Login, Member, Role
from rootward.model.topology import End
from rootward.model.validation import line_of
from rootward.readers.inventories.roles import role_named
from rootward.readers.inventories.roster import PASSWORD_VARIABLE, Roster, Unfit, shared_password
from rootward.readers.topologies.containerlab import OUTSIDE, container_name, end_of, first_of, layers_of, role_label
from rootward.readers.topologies.values import as_list, as_mapping, as_name, undeclared


class _Kind(NamedTuple):
    platform: str
    port: Callable[[int], str] | None = None
    """What the device calls the container's eth1, eth2 and so on."""
    user: str = "admin"


_KINDS = {
    name: kind
    for names, kind in {
        "linux frr ext-container cvx cumulus_cvx": _Kind(LINUX),
        "ceos veos": _Kind("eos", lambda n: f"Ethernet{n}"),
        "n9kv": _Kind("nxos", lambda n: f"Ethernet1/{n}"),
        "csr csr1000v c8000v": _Kind("ios", lambda n: f"GigabitEthernet{n + 1}"),
        "iol": _Kind("ios", lambda n: f"Ethernet{n // 4}/{n % 4}"),
        "cat9kv vios": _Kind("ios"),
        "xrd xrv xrv9k": _Kind("iosxr", lambda n: f"GigabitEthernet0/0/0/{n - 1}", "clab"),
        "c8000": _Kind("iosxr", user="cisco"),
        "vmx vsrx vjunosrouter vjunosswitch": _Kind("junos", lambda n: f"ge-0/0/{n - 1}"),
        "vjunosevolved": _Kind("junos", lambda n: f"et-0/0/{n - 1}"),
        "vqfx cjunosevolved": _Kind("junos"),
        "crpd": _Kind("junos", lambda n: f"eth{n}", "root"),
    }.items()
    for name in names.split()
}
_MAKER = re.compile(r"^(?:vr-)?(?:(?:arista|cisco|juniper)_)?")
_CONTAINER_PORT = re.compile(r"eth([1-9]\d{0,3})((?:_\d+)*)")


def read_containerlab(lab: dict[str, Any], text: str, path: str) -> Inventory:
    roster, sections = Roster(path), lab["topology"]
    kinds: dict[str, _Kind | None] = {}
    for key, settings in sections["nodes"].items():
        name = as_name(key) or ""
        try:
            kinds[name] = _add(roster, lab, name, layers_of(sections, as_mapping(settings)))
        except Unfit as unfit:
            raise unfit.at(path, _line(text, "nodes", name)) from None
    for number, link in enumerate(as_list(sections.get("links"))):
        ends = [end for endpoint in as_list(as_mapping(link).get("endpoints")) if (end := end_of(endpoint))]
        if unknown := [end.device for end in ends if end.device not in kinds and end.device not in OUTSIDE]:
            raise undeclared(unknown[0], kinds, path, _line(text, "links", number))
        try:
            if len(ends) == 2:
                a, b = (End(device, _port(port, kinds.get(device))) for device, port in ends)
                roster.link(a, b)
            elif "endpoint" not in as_mapping(link):
                raise Unfit("endpoints", "a link lacks two endpoints", 'write endpoints: ["a:eth1", "b:eth1"]')
        except Unfit as unfit:
            raise unfit.at(path, _line(text, "links", number)) from None
    return roster.finish()


def _line(text: str, section: str, entry: str | int) -> int:
    return line_of(text, ["topology", section, entry])


def _add(roster: Roster, lab: dict[str, Any], name: str, layers: list[dict[Any, Any]]) -> _Kind | None:
    spelt = first_of("kind", *layers) or LINUX
    kind = _KINDS.get(_MAKER.sub("", spelt.lower()))
    if kind is None:
        roster.leave_out(name, spelt)
        return None
    if not as_name(lab.get("name")) and lab.get("prefix") != "":
        raise Unfit("name", "the lab has no name, so its containers have none", "add name: at the top")
    container = name if spelt == "ext-container" else container_name(lab, name) or name
    access: Container | Login = Container(container)
    if kind.platform != LINUX:
        # Containerlab puts each container's name in /etc/hosts.
        access = Login(host=container, user=kind.user, password=shared_password(kind.platform))
        if access.password is None:
            hint = f"for a password, set {PASSWORD_VARIABLE} or {PASSWORD_VARIABLE}_{kind.platform.upper()}"
            roster.remark(name, "your SSH key will be tried", hint)
    role: Role | None = role_named(role_label(layers) or first_of("group", *layers) or "")
    roster.add(Member(name=name, platform=kind.platform, role=role, access=access))
    return kind


def _port(name: str | None, kind: _Kind | None) -> str | None:
    if name is None or kind is None or kind.platform == LINUX:
        return name
    if found := _CONTAINER_PORT.fullmatch(name):
        # Where the numbering depends on the image, no name is better than a wrong one.
        return kind.port(int(found[1])) + found[2].replace("_", "/") if kind.port else None
    # A Linux interface's name cannot hold a slash: XRd's Gi0/0/0/1 is Gi0-0-0-1.
    return re.sub(r"(?<=\d)[-_](?=\d)", "/", name)
