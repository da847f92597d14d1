"""`rootward site check`."""

from dataclasses import asdict
from typing import Annotated

import typer

from rootward.cli import options as shared
from rootward.cli.output import Format, FormatOption, Progress, print_json, warn
from rootward.util.errors import InputError

_EXAMPLE = "Example: rootward site check site.yaml"

app = typer.Typer(help="Try the sources that a site file names.", epilog=_EXAMPLE, no_args_is_help=True)


@app.command(epilog=_EXAMPLE)
def check(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="The site file.  [default: site.yaml]")] = None,
    site: shared.SiteOption = None,
    since: shared.SinceOption = None,
    until: shared.UntilOption = None,
    output: FormatOption = Format.text,
) -> None:
    """Ask each source for the last 30 minutes, and show what it gave and which device names do not match.

    The exit status is 2 if a source failed.
    """
    from rootward.pipeline.monitoring import Monitoring
    from rootward.pipeline.site_check import check_site
    from rootward.report.site_check import print_check

    if file and site:
        raise InputError("two site files were given", hint="give FILE or --site")
    progress = Progress()
    request = shared.site_request(file or site or "site.yaml", None, None, "UTC", shared.read_options("UTC"))
    monitoring, window = Monitoring.open_at(request, since, until, progress)
    found = check_site(monitoring, window, progress)
    warn(found.warnings)
    if output is Format.json:
        print_json(asdict(found))
    else:
        print_check(found)
    if any(each.status == "failed" for each in found.sources):
        raise typer.Exit(2)
