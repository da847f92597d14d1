"""`rootward mcp`."""

import gc
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rootward.cli import networks, store
from rootward.cli import options as shared
from rootward.cli.output import complain, warn
from rootward.util.errors import InputError


def mcp(
    allow: Annotated[
        list[Path] | None, typer.Option(metavar="FOLDER", help="Files may be read only under these. Repeatable.")
    ] = None,
    site_file: shared.SiteOption = None,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    timezone: shared.TimezoneOption = "UTC",
    data: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Offer the incidents of this service.")] = None,
    database: shared.DatabaseOption = None,
    allow_reviews: Annotated[
        bool, typer.Option("--allow-reviews", help="The assistant may record reviews of those incidents.")
    ] = False,
    inventory: networks.InventoryOption = None,
    lab: networks.LabOption = None,
    known_hosts: networks.KnownHostsOption = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve HTTP at /mcp, and not stdio.")
    ] = None,
    host: shared.HostOption = "127.0.0.1",
) -> None:
    """Give an assistant rootward's tools: diagnosis, incidents, topology and read-only probes.

    Over HTTP, the token comes from ROOTWARD_READ_TOKEN, or with --allow-reviews from ROOTWARD_ADMIN_TOKEN.
    """
    if allow_reviews and not (data or database):
        raise InputError("--allow-reviews needs a service's incidents", hint="give --data or --database")
    shared.require_the_mcp_sdk("rootward mcp")
    from rootward.mcp import server
    from rootward.mcp.folders import Folders

    options = replace(shared.read_options(timezone), workers=1)  # A process with threads must not fork.
    request = shared.site_request(site_file, topology, knowledge, timezone, options)
    site, monitoring = networks.served_site(request, inventory, lab)
    warn(site.base.warnings.texts())
    network = partial(networks.open_network, inventory, lab, known_hosts) if inventory or lab else None
    with ExitStack() as stack:
        incidents = stack.enter_context(store.opened(data, database)) if data or database else None
        tools = server.with_tools(site, Folders(allow or []), incidents, network, monitoring, allow_reviews)
        gc.freeze()
        gc.enable()
        if port is None:
            tools.run("stdio")
        else:
            server.over_http(tools, host, port, partial(complain, "listening"), "admin" if allow_reviews else "read")
