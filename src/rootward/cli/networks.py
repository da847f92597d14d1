"""The options that name a live network, and the way to it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rootward.util.errors import InputError

if TYPE_CHECKING:
    from rootward.collect.transports.base import Transport
    from rootward.network.inventory import Inventory
    from rootward.pipeline.monitoring import Monitoring, Request
    from rootward.pipeline.site import Site

InventoryOption = Annotated[
    str | None,
    typer.Option("--inventory", "-i", metavar="FILE", help="The devices: our YAML, Ansible or Containerlab."),
]
LabOption = Annotated[str | None, typer.Option(metavar="NAME", help="A running lab.")]
KnownHostsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="SSH host keys.  [default: ~/.ssh/known_hosts]")
]


def devices_of(inventory: str | None, lab: str | None) -> "Inventory":
    if lab is None:
        from rootward.readers.inventories.registry import read_inventory

        return read_inventory(inventory or "")
    if inventory is not None:
        raise InputError("--inventory and --lab exclude each other", hint="give one")
    from rootward.arena.lab.lab import Lab
    from rootward.arena.lab.transport import inventory_of

    return inventory_of(Lab.find(lab))


def way_to(devices: "Inventory", lab: str | None, known_hosts: Path | None) -> "Transport":
    if lab is None:
        from rootward.collect.transports.remote import Remote

        return Remote(devices, known_hosts)
    from rootward.arena.lab.lab import Lab
    from rootward.arena.lab.transport import LabTransport

    return LabTransport(Lab.find(lab))


def open_network(inventory: str | None, lab: str | None, known_hosts: Path | None) -> tuple["Inventory", "Transport"]:
    devices = devices_of(inventory, lab)
    return devices, way_to(devices, lab, known_hosts)


def site_with(site: "Site", inventory: str | None, lab: str | None) -> "Site":
    """With the network's devices and cables in its topology, if one is named."""
    if not inventory and not lab:
        return site
    from rootward.network.bundle import Bundle
    from rootward.platforms.snapshot import snapshot_of

    snapshot = snapshot_of(Bundle(inventory=devices_of(inventory, lab)), site.base.topology)
    return replace(site, base=replace(site.base, topology=snapshot.topology))


def served_site(request: "Request", inventory: str | None, lab: str | None) -> tuple["Site", "Monitoring | None"]:
    """For a server: the site, and its monitoring if a site file names that."""
    from rootward.detect.logs.window import Window
    from rootward.pipeline.monitoring import Monitoring
    from rootward.pipeline.site import Site

    if not request.path:
        return site_with(Site.load(request.topology, request.packs, request.options, Window()), inventory, lab), None
    monitoring = Monitoring.open_to_serve(request)
    monitoring.site = site_with(monitoring.site, inventory, lab)
    return monitoring.site, monitoring
