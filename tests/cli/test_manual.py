"""The README's examples run, and the manual's commands and links exist."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from rootward.cli.main import app
from tests.support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", ROOT / "SECURITY.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands(command=None, path=()):
    command = command or get_command(app)
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


COMMANDS = dict(commands())


def flaw_in(example):
    words = example.split()[1:]
    path = next(path for size in (2, 1, 0) if (path := tuple(words[:size])) in COMMANDS)
    after = words[len(path) :]
    if hasattr(COMMANDS[path], "commands") and after and re.fullmatch("[a-z]+", after[0]):
        return f"no command {after[0]}"
    known = {"--help", *(flag for each in COMMANDS[path].params for flag in (*each.opts, *each.secondary_opts))}
    given = re.findall(r" (--[a-z-]+)", re.split(r" (?:--|\||&&|#) ", re.sub(r'"[^"]*"', "", example))[0])
    return next((f"no option {flag}" for flag in given if flag not in known), None)


def test_the_readmes_examples_run(write):
    from tests.arena.labs import needs, rootward
    from tests.service.serving import Served

    for folder in (Path("running"), Path("proposed")):
        folder.mkdir()
        (folder / "r1.cfg").write_text("hostname r1\ninterface Gi0/1\n ip address 10.0.0.1 255.255.255.0\nend\n")
    write("hosts.yaml", "all:\n  hosts:\n    r1: {ansible_host: 192.0.2.1}\n")
    examples = re.findall(r"(?m)^rootward (?!finds)([^#\n]+)", README) + re.findall(r"\| `rootward ([^`]+)` \|", README)
    assert len(examples) == 9
    for name, *options in map(shlex.split, examples):
        if name == "serve":
            with Served(*options) as service:
                assert service.ask("GET", "/").ok
            continue
        if name == "bench":
            needs("frr")
        done = rootward(name, *options)
        assert done.returncode == 0 and done.stdout, done.stderr
    [code] = re.findall(r"(?s)```python\n(.*?)```", README)
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "node/spine3\n"


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_every_help_has_an_example_of_its_own(cli, path):
    example = " ".join(cli(*path, "--help").out.partition("Example: ")[2].split())
    assert " ".join(["rootward", *path]) in example
    assert flaw_in(example[example.index("rootward") :]) is None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_and_links_exist(page):
    text = page.read_text(encoding="utf-8")
    blocks = "\n".join(re.findall(r"(?s)```sh\n(.*?)```", text))
    examples = re.findall(r"`(rootward [^`]+)`", text) + re.findall(r"(?m)(?:^ *|\| |&& )(rootward .+)", blocks)
    assert {example: flaw for example in examples if (flaw := flaw_in(example))} == {}
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.+)", linked.read_text(encoding="utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], target


def test_a_wrong_example_is_noticed():
    assert flaw_in("rootward diagnose x --topolgy y") == "no option --topolgy"
    assert flaw_in("rootward lab start x") == "no command start"


@pytest.mark.parametrize(
    ("typed", "offered"), [("rootward dia", "diagnose"), ("rootward serve --syslog-p", "--syslog-port")]
)
def test_completion(monkeypatch, typed, offered):
    for name, value in {
        "_ROOTWARD_COMPLETE": "complete_bash",
        "COMP_WORDS": typed,
        "COMP_CWORD": typed.count(" "),
    }.items():
        monkeypatch.setenv(name, str(value))
    assert subprocess.check_output([sys.executable, "-m", "rootward"], text=True).split() == [offered]


def test_the_assistants_tools_name_an_older_sdk(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp_types", None)
    result = cli("mcp")
    assert (result.status, "version 2 of the MCP SDK" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("serve", "server"),
        ("store backup x", "server"),
        ("mcp", "mcp"),
        ("diagnose --each x --ray auto", "ray"),
        ("diagnose x --model openai:x", "llm"),
        ("investigate --inventory hosts.yaml", "ssh"),
        ("bench run --agent healthy --out x", "mcp"),
    ],
)
def test_a_command_without_its_extra_says_so_in_one_line(cli, write, monkeypatch, command, extra):
    for folder in (Path("running"), Path("proposed")):
        folder.mkdir()
        (folder / "r1.cfg").write_text("hostname r1\ninterface Gi0/1\n ip address 10.0.0.1 255.255.255.0\nend\n")
    write("hosts.yaml", "all:\n  hosts:\n    r1: {ansible_host: 127.0.0.1, ansible_port: 1}\n")
    for module in ("fastapi", "mcp", "ray", "pydantic_ai", "paramiko"):
        monkeypatch.setitem(sys.modules, module, None)
    result = cli(*command.split())
    assert result.status == 2 and re.fullmatch(rf'error: .* needs the {extra} extra: pip install ".*\n', result.err)
