"""`rootward serve`."""

import os
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rootward.cli import networks
from rootward.cli import options as shared
from rootward.cli.model_options import opened, takes_a_model
from rootward.llm.options import ModelOptions
from rootward.service.defaults import KEEP_DAYS, QUIET, RATE
from rootward.util.errors import InputError


@takes_a_model("cost", "record", "replay", "show_prompts")
def serve(
    host: shared.HostOption = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")] = 8470,
    data: shared.DataOption = None,
    database: shared.DatabaseOption = None,
    site: shared.SiteOption = None,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    timezone: shared.TimezoneOption = "UTC",
    date_order: shared.DateOrderOption = None,
    syslog_port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Also take syslog here, over UDP and TCP.")
    ] = None,
    syslog_from: Annotated[
        list[str] | None, typer.Option(metavar="NETWORK", help="Who may send syslog, besides loopback. Repeatable.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Where users reach it, if that is through a proxy.")
    ] = None,
    rate: Annotated[int, typer.Option(min=1, metavar="N", help="Requests a second from one address.")] = RATE,
    settle: Annotated[
        float,
        typer.Option(min=0, max=3600, metavar="SECONDS", help="The quiet before probes, the model and the message."),
    ] = QUIET,
    keep_days: Annotated[
        float, typer.Option(min=0, max=36500, metavar="DAYS", help="Reviewed incidents are kept for good.")
    ] = KEEP_DAYS,
    inventory: networks.InventoryOption = None,
    lab: networks.LabOption = None,
    probe: Annotated[bool, typer.Option("--probe", help="Confirm each incident with read-only probes.")] = False,
    known_hosts: networks.KnownHostsOption = None,
    ray: shared.RayOption = None,
    demo: Annotated[bool, typer.Option("--demo", help="Replay a made-up incident, and keep nothing.")] = False,
    model: ModelOptions | None = None,
) -> None:
    """Take live alerts and syslog, and show their incidents on a dashboard.

    It prints a link to sign in with. ROOTWARD_SEND_TOKEN, ROOTWARD_READ_TOKEN and ROOTWARD_ADMIN_TOKEN are made and
    kept in tokens.env in the data folder, unless the environment has them. ROOTWARD_WEBHOOK is told of each root.
    """
    shared.require_the_service("rootward serve")
    from rootward.service import server
    from rootward.service.core import Options
    from rootward.service.diagnosing import FollowUp
    from rootward.service.sites import Sites
    from rootward.service.telemetry import start_logging
    from rootward.service.webhook import VARIABLE, checked_url
    from rootward.sources.site_file import SiteFile, read_site_file

    listed = read_site_file(site) if site else SiteFile()
    probed = inventory or (str(listed.inventory) if listed.inventory and not lab else None)
    if probe and not (probed or lab):
        raise InputError("--probe needs devices", hint="add --inventory FILE")
    if not (settle >= 0 and keep_days > 0):
        raise InputError("--keep-days must be above 0, and --settle a number", hint="leave them out for the defaults")
    if demo and (data or site or topology or inventory or lab):
        raise InputError(
            "--demo brings its own network, and keeps nothing", hint="give it no --data, --site or --topology"
        )
    url = checked_url(url, "--url") if url else None
    webhook = None if demo else os.environ.get(VARIABLE, "").strip()
    webhook = checked_url(webhook, VARIABLE) if webhook else None
    network = partial(networks.open_network, probed, lab, known_hosts) if probe else None
    with opened(model):  # A missing key or extra is refused now, and not at the first incident.
        if network:
            network()[1].close()
    with ExitStack() as stack:
        replay = None
        if demo:
            from rootward.service.demo import prepared

            data, database = Path(stack.enter_context(tempfile.TemporaryDirectory())), None
            topology, replay = prepared(data)

        start_logging()
        request = shared.site_request(
            site, topology, knowledge, timezone, shared.read_options(timezone, None, date_order)
        )
        files = [
            site,
            inventory,
            *(topology or ()),
            *(knowledge or ()),
            listed.inventory,
            *listed.topology,
            *listed.knowledge,
        ]
        sites = Sites(partial(networks.served_site, request, inventory, lab), [Path(each) for each in files if each])
        options = Options(FollowUp(settle, model, network), webhook, keep_days=keep_days, ray=ray)
        where = server.Addresses(host, port, syslog_port, syslog_from or (), url, rate)
        server.serve(where, data or shared.DATA, database, sites, options, replay)
