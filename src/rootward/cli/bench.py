"""`rootward bench`: run an agent over a suite of broken networks."""

import gc
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from rootward.cli import bench_results
from rootward.cli.model_options import takes_a_model
from rootward.cli.options import RayOption, require_the_mcp_sdk
from rootward.cli.output import Format, FormatOption, Progress, complain, print_json
from rootward.llm.options import ModelOptions
from rootward.util.errors import InputError
from rootward.util.text import counted

if TYPE_CHECKING:
    from rootward.arena.bench.suite import Suite

app = typer.Typer(
    help="Score a troubleshooting agent on emulated networks with known faults.",
    epilog="Example: rootward bench run --agent rootward --limit 3 --repeats 1 --out first",
    no_args_is_help=True,
)


class Split(StrEnum):
    dev = "dev"
    test = "test"
    all = "all"


_SPLITS: dict[Split, Literal["dev", "test"] | None] = {Split.dev: "dev", Split.test: "test", Split.all: None}
SplitOption = Annotated[Split, typer.Option(case_sensitive=False, help="Develop on dev, and report on test.")]
ReleaseOption = Annotated[
    str | None, typer.Option(metavar="NAME", help='A frozen release, or "matrix".  [default: the latest]')
]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Draw a private suite from this seed instead.")]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Only cases with this id, fault, category or scenario. Repeatable."),
]


def _suite(name: str | None, seed: int | None) -> "Suite":
    from rootward.arena.bench.suite import LATEST, release

    if seed is None and name != "matrix":
        return release(name or LATEST)
    from rootward.arena.bench.sampling import MATRIX, draw

    if name == "matrix":
        return draw(name, seed or 0, MATRIX, Progress())
    if name:
        raise InputError("a frozen release takes no --seed", hint="leave out one of --release and --seed")
    return draw("private", seed or 0, progress=Progress())


@app.command(epilog='Example: rootward bench run --agent "python agent.py" --split test --out runs/mine')
@takes_a_model(
    *("mask", "show_prompts", "seconds", "record", "replay"),
    name="For the agents rootward and react: PROVIDER:MODEL.",
    tokens="For one trial.  [default: 1000000]",
    cost="For one trial.",
)
def run(
    agent: Annotated[
        list[str],
        typer.Option(metavar="NAME", help="rootward, react, healthy, random, MODULE:CLASS, or a command. Repeatable."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where trials go. The same command again resumes.")],
    split: SplitOption = Split.dev,
    release: ReleaseOption = None,
    seed: SeedOption = None,
    only: OnlyOption = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N cases.")] = None,
    repeats: Annotated[int | None, typer.Option(metavar="N", min=1, max=100, help="[default: 3]")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Labs at a time.  [default: processors + 1]")
    ] = None,
    timeout: Annotated[
        int | None, typer.Option(metavar="SECONDS", min=1, max=86_400, help="For one trial.  [default: 1800]")
    ] = None,
    share: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="The agent may read it. Repeatable.")] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="HOST[:PORT]", help="The agent may connect to it. Repeatable.")
    ] = None,
    env: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The agent gets this variable. Repeatable.")
    ] = None,
    ray: RayOption = None,
    output: FormatOption = Format.text,
    model: ModelOptions | None = None,
) -> None:
    """Play an agent's trials, each in a fresh lab, and print its scores."""
    from rootward.arena.lab.requirements import require_linux

    require_linux()
    require_the_mcp_sdk("a run")
    from rootward.arena.bench.agents import agent_spec, sandbox_for
    from rootward.arena.bench.runner import Runner
    from rootward.arena.bench.selection import Selection
    from rootward.arena.bench.setup import prepare_runs
    from rootward.workers.base import processors
    from rootward.workers.factory import workers_for

    gc.enable()  # This may go on for hours.
    sandbox = sandbox_for(share or [], allow or [], env or [], [out])
    agents = [agent_spec(name, sandbox, model) for name in agent]
    if model and not any(each.model for each in agents):
        raise InputError("--model is for the agents rootward and react", hint="give your own agent --allow and --env")
    choice = Selection(_suite(release, seed), _SPLITS[split], only or [], limit, repeats, timeout)
    workers = workers_for(ray, jobs or min(processors() + 1, 16))
    jobs = jobs or workers.size
    with closing(workers), prepare_runs(agents, choice, out, jobs) as entries:
        runner = Runner(entries, workers, jobs, Progress(every=10), lambda text: complain("warning", text))
        try:
            runner.run()
        except KeyboardInterrupt:
            complain("stopped", "finished trials are kept; the same command goes on from here")
            raise typer.Exit(130) from None
    if len(runner.given_up) == len(entries[0].run.slots()):
        raise InputError(
            f"no trial could be played: {next(iter(runner.given_up.values()))}", hint="rootward lab doctor"
        )
    if len(entries) == 1:
        bench_results.score(entries[0].path, output=output)
    else:
        bench_results.compare([entry.path for entry in entries], output=output)


@app.command(epilog="Example: rootward bench cases --split test --only link_interface")
def cases(
    split: SplitOption = Split.all,
    release: ReleaseOption = None,
    seed: SeedOption = None,
    only: OnlyOption = None,
    output: FormatOption = Format.text,
) -> None:
    """List a suite's cases. The JSON has their truth too."""
    from rootward.arena.bench.selection import Selection

    suite = _suite(release, seed)
    chosen = Selection(suite, _SPLITS[split], only or []).cases()
    if output is Format.json:
        print_json(suite.model_copy(update={"cases": chosen}).model_dump(mode="json"))
        return
    for case in chosen:
        print(f"{case.id}  {case.split:4}  {case.size}  {case.scenario:28}  {case.fault or 'healthy'}")
    variants = counted(len({case.scenario for case in chosen}), "scenario")
    print(f"{counted(len(chosen), 'case')} in {variants}; suite {suite.name}, digest {suite.digest[:12]}")


bench_results.register(app)
