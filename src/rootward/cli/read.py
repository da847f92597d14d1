"""`rootward read`."""

from rootward.cli import options as shared
from rootward.cli.output import Format, FormatOption, Progress, print_json, warn


def read(
    paths: shared.Paths,
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    output: FormatOption = Format.text,
    timezone: shared.TimezoneOption = "UTC",
    year: shared.YearOption = None,
    date_order: shared.DateOrderOption = None,
    since: shared.SinceOption = None,
    until: shared.UntilOption = None,
    kind: shared.KindOption = None,
    column: shared.ColumnOption = None,
) -> None:
    """Show how the inputs are understood, with no diagnosis. Takes topology files too."""
    from rootward.pipeline.fetched import Fetched
    from rootward.pipeline.settings import Settings
    from rootward.report.inputs import print_reading, reading_json

    site = shared.load_site(topology, knowledge, timezone, year, date_order, since, until, kind, column, fold=False)
    if fetched := Fetched.among(paths):
        site = fetched.site_from(site)
        reading, _ = fetched.read(site, Settings(progress=Progress()), unify_names=False)
    else:
        reading, _ = site.read(paths, Progress(), unify_names=False)
    reading.files[:0] = site.base.files
    warn(reading.warnings.texts())
    if output is Format.json:
        print_json(reading_json(reading))
    else:
        print_reading(reading)
