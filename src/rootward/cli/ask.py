"""`rootward ask`."""

from typing import TYPE_CHECKING, Annotated

import typer

from rootward.cli import options as shared
from rootward.cli.model_options import opened, takes_a_model
from rootward.cli.output import Progress, ReportFormat, ReportFormatOption, print_json, warn
from rootward.llm.options import ModelOptions
from rootward.util.errors import InputError
from rootward.util.output import RECORDING, check_outputs

if TYPE_CHECKING:
    from rootward.readers.sources import Inputs


@takes_a_model("everywhere", tokens="For the question.  [default: 40000]")
def ask(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="In plain words, and in quotes.")],
    paths: Annotated[list[str] | None, typer.Argument(metavar="PATH...", help="The incident, as for diagnose.")] = None,
    site_file: shared.SiteOption = None,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    source: shared.FromOption = None,
    destination: shared.ToOption = None,
    service: shared.ServiceOption = None,
    baseline: shared.BaselineOption = None,
    output: ReportFormatOption = ReportFormat.text,
    timezone: shared.TimezoneOption = "UTC",
    year: shared.YearOption = None,
    date_order: shared.DateOrderOption = None,
    since: shared.SinceOption = None,
    until: shared.UntilOption = None,
    kind: shared.KindOption = None,
    column: shared.ColumnOption = None,
    model: ModelOptions | None = None,
) -> None:
    """Answer a question about an incident, with citations.

    Rules answer the usual questions. With --model, a model answers any through the tools.
    """
    from rootward.llm.session import LlmSession
    from rootward.model.diagnosis import as_plain
    from rootward.network.complaint import complaint_of
    from rootward.pipeline import asking
    from rootward.pipeline.settings import Settings
    from rootward.pipeline.site import view_of
    from rootward.report.answer import print_answer, render_answer

    question = asking.checked_question(question)
    if not (paths or site_file):
        raise InputError("no input was given", hint='give the question first: rootward ask "is it the network?" logs/')
    given = [*(paths or []), *(topology or []), *(knowledge or []), *(baseline or []), site_file]
    check_outputs({RECORDING: model.record if model else None}, [*given, model.replay if model else None])
    settings = Settings(
        progress=Progress(), complaint=complaint_of(source, destination, service), baseline=baseline or ()
    )
    with opened(model) as client:
        inputs: Inputs = paths or []
        if site_file:
            from rootward.pipeline.monitoring import fetch_site

            options = shared.read_options(timezone, year, date_order, kind, column)
            request = shared.site_request(site_file, topology, knowledge, timezone, options)
            site, inputs = fetch_site(request, paths or [], since, until, None, settings.progress)
        else:
            site = shared.load_site(topology, knowledge, timezone, year, date_order, since, until, kind, column)
        view = view_of(site.incident(inputs, settings), settings)
        warn(view.diagnosis.warnings)
        llm = LlmSession(client, settings.progress, tokens=asking.TOKENS) if client else None
        answer = asking.ask(view, question, llm)
    warn(answer.warnings)
    if output is ReportFormat.json:
        print_json({"schema": 1} | as_plain(answer))
    elif output is ReportFormat.markdown:
        print(render_answer(answer), end="")
    else:
        print_answer(answer)
