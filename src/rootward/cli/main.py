"""The `rootward` command."""

import gc
import sys
from typing import Annotated

import typer

from rootward import __version__
from rootward.cli import (
    ask,
    bench,
    compare,
    demo,
    diagnose,
    investigate,
    knowledge,
    lab,
    learn,
    mcp,
    read,
    schema,
    serve,
    site,
    store,
    trace,
)
from rootward.cli.output import complain
from rootward.cli.streams import guard_streams
from rootward.util.errors import InputError

BAD_INPUT = 2

app = typer.Typer(
    help="Find the root cause of a network incident, and show its evidence.",
    epilog="Example: rootward diagnose logs/ --topology links.csv",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog="Example: rootward demo --html report.html")(demo.demo)
app.command(epilog="Example: rootward diagnose logs/ --topology links.csv --html report.html")(diagnose.diagnose)
app.command(epilog='Example: rootward investigate --inventory hosts.yaml --symptom "pc1 cannot reach web2"')(
    investigate.investigate
)
app.command(epilog="Example: rootward trace configs/ --from 10.1.1.10 --to web1 --service tcp/443")(trace.trace)
app.command(epilog='Example: rootward ask "why not the commit?" logs/ --topology links.csv')(ask.ask)
app.command(epilog="Example: rootward read logs/ --topology links.csv")(read.read)
app.command(epilog="Example: rootward learn history/ --topology links.csv --out site.yaml")(learn.learn)
app.command(epilog="Example: rootward compare history/ --topology links.csv --model openai:gpt-5-mini")(compare.compare)
app.command(epilog="Example: rootward serve --topology links.csv --syslog-port 5514")(serve.serve)
app.command(epilog="Example: rootward mcp --allow ~/incidents --topology links.csv")(mcp.mcp)
app.command(epilog="Example: rootward schema > diagnosis.schema.json")(schema.schema)
app.add_typer(knowledge.app, name="knowledge")
app.add_typer(site.app, name="site")
app.add_typer(lab.app, name="lab")
app.add_typer(bench.app, name="bench")
app.add_typer(store.app, name="store")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rootward {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Start-up and reading make millions of objects that all stay alive; searching them for garbage is wasted.
    gc.disable()
    guard_streams()
    try:
        try:
            app(prog_name="rootward")
        finally:
            sys.stdout.flush()
    except InputError as error:
        complain("error", str(error))
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # Spares the interpreter one last search as it exits.
