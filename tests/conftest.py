import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import rootward
from rootward.cli.main import app
from tests import support
from tests.support import DEVICES, LINKS

pytest_plugins = ["tests.quick"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a fresh working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, list):
            content = "\n".join(content) + "\n"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def diagnose(write):
    def diagnose(lines, links=LINKS, devices=DEVICES, **options):
        tables = [write(name, table) for name, table in (("links.csv", links), ("devices.csv", devices)) if table]
        return rootward.diagnose(write("in.log", lines), tables, **options)

    return diagnose


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = support.program("chromium", "chromium-browser", "google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(write, capsys, monkeypatch):
    """Runs the command line in this process."""

    def cli(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            app(list(map(str, arguments)), prog_name="rootward")
        except SystemExit as exit:
            return Result(exit.code or 0, *capsys.readouterr())
        except rootward.InputError as error:
            out, err = capsys.readouterr()
            return Result(2, out, f"{err}error: {error}\n")

    return cli


@pytest.fixture
def read(cli, write):
    def read(content, *options, name="in.log"):
        return cli("read", write(name, content), *options, "--format", "json").json()

    return read
