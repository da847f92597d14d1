"""`rootward diagnose`."""

import gc
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rootward.cli import options as shared
from rootward.cli.model_options import opened, takes_a_model
from rootward.cli.output import Progress, ReportFormat, ReportFormatOption, complain, print_json, warn
from rootward.cli.streams import reader_has_gone
from rootward.llm.options import ModelOptions
from rootward.util.errors import InputError
from rootward.util.output import GEOJSON, PACK, RECORDING, REPORT, WriteFailed, check_outputs
from rootward.util.text import printable

if TYPE_CHECKING:
    from rootward.llm.client import Client
    from rootward.llm.session import LlmSession
    from rootward.model.diagnosis import Diagnosis
    from rootward.pipeline.settings import Settings
    from rootward.pipeline.site import Site
    from rootward.readers.sources import Inputs
    from rootward.report.cell_ranking import CellRanking


class FailOn(StrEnum):
    fault = "fault"
    inconclusive = "inconclusive"

    def covers(self, verdict: str) -> bool:
        return verdict in ("fault", self.value)


FailOnOption = Annotated[
    FailOn | None, typer.Option(help="Exit with status 1 on this verdict. inconclusive covers fault too.")
]


@takes_a_model()
def diagnose(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
    ] = None,
    site_file: shared.SiteOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep what --site fetched, to diagnose it again offline.")
    ] = None,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    source: shared.FromOption = None,
    destination: shared.ToOption = None,
    service: shared.ServiceOption = None,
    baseline: shared.BaselineOption = None,
    intent: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Flows that must pass, flows that must not, and losses that are meant."),
    ] = None,
    output: ReportFormatOption = ReportFormat.text,
    html: shared.HtmlOption = None,
    geojson: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a drive's route, cells and stretches as GeoJSON.")
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="Every PATH is an incident of its own.")] = False,
    timezone: shared.TimezoneOption = "UTC",
    year: shared.YearOption = None,
    date_order: shared.DateOrderOption = None,
    since: shared.SinceOption = None,
    until: shared.UntilOption = None,
    kind: shared.KindOption = None,
    column: shared.ColumnOption = None,
    deadline: Annotated[float, typer.Option(metavar="SECONDS", help="Give the partial graph after this long.")] = 90,
    fail_on: FailOnOption = None,
    draft: Annotated[
        Path | None, typer.Option(metavar="PACK", help="Write the model's readings of unrecognized messages as a pack.")
    ] = None,
    stream: Annotated[
        bool, typer.Option("--stream", help="With JSON and a model, print each partial graph as a line.")
    ] = False,
    ray: shared.RayOption = None,
    model: ModelOptions | None = None,
) -> None:
    """Find the root cause of an incident in its logs, alerts, configurations, output or radio KPIs.

    With --site it fetches them, for the last 30 minutes unless --since and --until say otherwise.
    """
    from rootward.network.complaint import complaint_of
    from rootward.pipeline.settings import Settings
    from rootward.pipeline.site import intent_in
    from rootward.report.cell_ranking import CellRanking

    paths = paths or []
    if not (paths or site_file):
        raise InputError("no input was given", hint="name the files or folders of the incident, or give --site")
    if site_file and each:
        raise InputError("--site excludes --each", hint="a window of a site is one incident")
    complaint = complaint_of(source, destination, service)
    if complaint and ray:
        raise InputError("--ray excludes --from and --to", hint="a complaint is about one incident")
    if ray and (baseline or intent):
        raise InputError("--ray excludes --baseline and --intent", hint="run it on this machine")
    if each and (html or geojson or draft):
        option = "--html" if html else "--geojson" if geojson else "--draft"
        raise InputError(
            f"{option} writes one file, and --each makes several reports", hint="run once for each incident"
        )
    if stream and (each or output is not ReportFormat.json):
        raise InputError("--stream prints one incident's graphs as JSON", hint="add --format json, and give no --each")
    if draft and not model:
        raise InputError("--draft needs --model", hint="docs/models.md shows how")
    if ray and (stream or (model and (model.cost or model.record or model.replay or model.show_prompts))):
        cause = "--ray excludes --stream, --max-cost, --show-prompts and the model's recordings"
        raise InputError(cause, hint="they need one process; --max-tokens works anywhere")
    if ray and not each:
        raise InputError("--ray spreads the incidents of --each over a cluster", hint="add --each")
    if draft:
        from rootward.learn.draft import pack_file

        draft = pack_file(draft)
    check_outputs(
        {REPORT: html, GEOJSON: geojson, PACK: draft, RECORDING: model.record if model else None},
        [
            *paths,
            *(topology or []),
            *(knowledge or []),
            *(baseline or []),
            intent,
            site_file,
            model.replay if model else None,
        ],
    )
    verdicts: list[str] = []
    batch = CellRanking()
    with opened(None if ray else model) as client, ExitStack() as stack:
        settings = Settings(deadline, Progress(), Partials(stream), complaint, baseline or (), intent_in(intent))
        whole: Inputs = paths
        if site_file or save:
            from rootward.pipeline.monitoring import fetch_site

            options = shared.read_options(timezone, year, date_order, kind, column)
            request = shared.site_request(site_file, topology, knowledge, timezone, options)
            site, whole = fetch_site(request, paths, since, until, save, settings.progress)
        else:
            site = shared.load_site(topology, knowledge, timezone, year, date_order, since, until, kind, column)
        gc.freeze()
        incidents: list[Inputs] = [[path] for path in paths] if each else [whole]
        results = (
            stack.enter_context(closing(_on_a_cluster(ray, site, paths, settings, model)))
            if ray
            else (partial(site.diagnose, its, settings, None, _llm(client, settings.progress)) for its in incidents)
        )
        for result, inputs in zip(results, incidents, strict=True):
            try:
                diagnosis = result()
            except InputError as error:
                if not each or isinstance(error, WriteFailed):
                    raise
                complain("error", str(error))
                if output is ReportFormat.json:
                    print_json({"input": inputs[0], "error": error.as_warning()}, one_line=True)
                continue
            if each:
                gc.collect()  # The collector is off, and one incident's graph is full of cycles.
                if not verdicts:
                    gc.freeze()  # Most of what is left was loaded for the first, and stays.
                batch.add(diagnosis.sessions)
            verdicts.append(diagnosis.verdict)
            try:
                show(diagnosis, output, html, str(inputs[0]) if each else None, one_line=stream)
            finally:
                if not each:
                    _offer_draft(diagnosis, draft)
                if geojson:
                    _export(diagnosis, geojson)
            if reader_has_gone() and not fail_on:
                break
    if batch.lines():
        _print_batch(batch, output)
    if not verdicts:
        raise typer.Exit(2)
    if fail_on and any(map(fail_on.covers, verdicts)):
        raise typer.Exit(1)


def _on_a_cluster(
    address: str, site: "Site", paths: list[str], settings: "Settings", model: ModelOptions | None
) -> Generator[Callable[[], "Diagnosis"], None, None]:
    from rootward.pipeline.jobs import diagnose_elsewhere, packed
    from rootward.workers.base import in_order
    from rootward.workers.factory import workers_for

    gc.enable()
    with closing(workers_for(address, 1)) as workers:
        work = partial(diagnose_elsewhere, workers, packed(site), settings.deadline, model)
        for number, pending in enumerate(in_order(work, paths, 2 * workers.size)):
            settings.progress(f"{number:,} of {len(paths):,} diagnosed")
            yield pending.result


def _llm(client: "Client | None", progress: Callable[[str], None]) -> "LlmSession | None":
    if client is None:
        return None
    from rootward.llm.session import LlmSession

    return LlmSession(client, progress)


class Partials:
    """While a model is at work, the user has the rules' answer, and then each swarm's graph as it grows."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json, self._shown = as_json, set[str]()

    def __call__(self, graph: "Diagnosis") -> None:
        from rootward.report.partial import partial_lines

        if self._as_json:
            print_json(graph.to_dict(), one_line=True)
        elif graph.summary not in self._shown:
            complain("so far", "\n  ".join(map(printable, partial_lines(graph))))
            self._shown.add(graph.summary)


def _offer_draft(diagnosis: "Diagnosis", path: Path | None) -> None:
    text = diagnosis.model and diagnosis.model.draft
    if text and path:
        from rootward.learn.draft import write_pack

        warnings: list[str] = []
        write_pack(text, path, warnings)
        complain("draft", printable(f"{path}; check it, then use it with --knowledge"))
        warn(warnings)
    elif text or path:
        complain("draft", "--draft PACK would keep the model's readings" if text else "none, as no message was typed")


def _export(diagnosis: "Diagnosis", path: Path) -> None:
    from rootward.report.geojson import left_out, write_geojson

    write_geojson(diagnosis, path)
    warn(left_out(diagnosis))
    complain("map", printable(str(path)))


def show(
    diagnosis: "Diagnosis", output: ReportFormat, html: Path | None, label: str | None = None, one_line: bool = False
) -> None:
    warn(f"{label}: {warning}" if label else warning for warning in diagnosis.warnings)
    try:
        _print(diagnosis, output, label, one_line)
    finally:
        # The report is wanted even if standard output is full.
        if html:
            from rootward.report.html import write_html

            write_html(diagnosis, html)
            complain("report", str(html))


def _print(diagnosis: "Diagnosis", output: ReportFormat, label: str | None, one_line: bool) -> None:
    if output is ReportFormat.json:
        print_json(({"input": label} if label else {}) | diagnosis.to_dict(), one_line=one_line or label is not None)
    elif output is ReportFormat.markdown:
        from rootward.report.markdown import render_markdown

        print(render_markdown(diagnosis, label), end="\n" if label else "", flush=True)
    else:
        from rootward.report.terminal import print_diagnosis

        if label:
            print(f"\n== {printable(label)}")
        print_diagnosis(diagnosis)


def _print_batch(batch: "CellRanking", output: ReportFormat) -> None:
    from rootward.report.markdown import render_section
    from rootward.report.outline import cells_section
    from rootward.report.screen import Screen
    from rootward.report.terminal import print_section

    if output is ReportFormat.json:
        complain("summary", "\n  ".join(map(printable, batch.lines())))
    elif output is ReportFormat.markdown:
        print(render_section(cells_section(batch)))
    else:
        print_section(Screen(), cells_section(batch))
