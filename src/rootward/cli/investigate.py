"""`rootward investigate`."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rootward.cli import networks
from rootward.cli import options as shared
from rootward.cli.diagnose import FailOnOption, Partials, show
from rootward.cli.model_options import opened, takes_a_model
from rootward.cli.output import Progress, ReportFormat, ReportFormatOption, print_json, warn
from rootward.llm.options import ModelOptions
from rootward.util.errors import InputError
from rootward.util.output import BUNDLE, RECORDING, REPORT, check_outputs
from rootward.util.text import listed_in_order, printable

if TYPE_CHECKING:
    from rootward.network.inventory import Inventory

LAB_CONCURRENCY = 48


@takes_a_model()
def investigate(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH...]", help="Logs or alerts to start from.")
    ] = None,
    inventory: networks.InventoryOption = None,
    lab: networks.LabOption = None,
    replay: Annotated[str | None, typer.Option(metavar="BUNDLE", help="Take the answers from a saved bundle.")] = None,
    symptom: Annotated[
        str | None, typer.Option(metavar="TEXT", help='In plain words: "pc1 cannot reach web2".')
    ] = None,
    source: shared.FromOption = None,
    destination: shared.ToOption = None,
    service: shared.ServiceOption = None,
    baseline: shared.BaselineOption = None,
    save: Annotated[Path | None, typer.Option(metavar="BUNDLE", help="Save every reply, with secrets removed.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the commands that may be sent, and send none.")
    ] = False,
    load: Annotated[
        bool | None,
        typer.Option(
            "--load/--no-load",
            help="Allow tests that load links and servers.  [default: only in a lab]",
            show_default=False,
        ),
    ] = None,
    at_once: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Commands in flight at a time.  [default: 16]")
    ] = None,
    known_hosts: networks.KnownHostsOption = None,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    output: ReportFormatOption = ReportFormat.text,
    html: shared.HtmlOption = None,
    timezone: shared.TimezoneOption = "UTC",
    year: shared.YearOption = None,
    deadline: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Send no more probes after this long.")
    ] = 120,
    fail_on: FailOnOption = None,
    model: ModelOptions | None = None,
) -> None:
    """Probe a live network, read-only, and find the cause."""
    from rootward.collect.transports.replay import Replay
    from rootward.llm.session import LlmSession
    from rootward.network.complaint import complaint_of
    from rootward.pipeline.investigate import Request, read_bundle
    from rootward.pipeline.investigate import investigate as run
    from rootward.pipeline.probing import CONCURRENCY, Limits

    if sum(source is not None for source in (inventory, lab, replay)) != 1:
        raise InputError(
            "give one of --inventory, --lab and --replay", hint="for example: rootward investigate --lab dc"
        )
    request = Request(symptom, paths or [], baseline or [], save, complaint=complaint_of(source, destination, service))
    inputs = [*(paths or []), *(topology or []), *(knowledge or []), *(baseline or []), inventory, replay, known_hosts]
    check_outputs(
        {REPORT: html, BUNDLE: save, RECORDING: model.record if model else None},
        [*inputs, model.replay if model else None],
    )
    site = shared.load_site(topology, knowledge, timezone, year)
    recording = None if replay is None else read_bundle(site, replay)
    devices = recording.inventory if recording else networks.devices_of(inventory, lab)
    may_load = load if load is not None else inventory is None
    if dry_run:
        _list_commands(devices, may_load, output)
        return
    transport = Replay(recording.observations) if recording else networks.way_to(devices, lab, known_hosts)
    gc.freeze()
    gc.enable()  # Each round's reasoning is thrown away, and is full of cycles.
    limits = Limits(may_load, at_once or (LAB_CONCURRENCY if lab else CONCURRENCY), deadline, Progress())
    with opened(model) as client:
        llm = LlmSession(client, limits.progress) if client else None
        diagnosis = run(site, devices, transport, request, limits, llm, Partials())
    show(diagnosis, output, html)
    if fail_on and fail_on.covers(diagnosis.verdict):
        raise typer.Exit(1)


def _list_commands(inventory: "Inventory", may_load: bool, output: ReportFormat) -> None:
    from rootward.network.requests import Cost
    from rootward.platforms.probes.listing import probes_for
    from rootward.report.markdown_text import code_block

    warn(inventory.warnings)
    platforms = []
    lines = []
    for platform in dict.fromkeys(member.platform for member in inventory.members.values()):
        names = [name for name, member in inventory.members.items() if member.platform == platform]
        probes = [probe for probe in probes_for(platform) if may_load or probe.cost < Cost.LOAD]
        platforms.append(
            {
                "platform": platform,
                "devices": names,
                "commands": [{"command": each.text, "cost": each.cost.name.lower()} for each in probes],
            }
        )
        lines.append(printable(f"# {platform}: {listed_in_order(names, 8)}"))
        lines += [f"{probe.cost.name.lower():4}  {probe.text}" for probe in probes]
    lines.append("# Capitals and 192.0.2.1 stand for names and addresses that the network supplies. Nothing was sent.")
    if output is ReportFormat.json:
        print_json({"platforms": platforms})
    elif output is ReportFormat.markdown:
        print(code_block(lines))
    else:
        print("\n".join(lines))
