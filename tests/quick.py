"""`--quick`: skips each test at the moment that it asks for something outside the core install.

So no list of tests is kept, and the same tests run whether or not the rest is installed.
"""

import sys

import pytest

from tests import support

BEYOND_THE_CORE = {
    "the lab": "rootward.arena",
    "the server extra": "alembic fastapi prometheus_client psycopg sqlalchemy starlette uvicorn",
    "the llm extra": "pydantic_ai",
    "the mcp extra": "mcp",
    "the ray extra": "ray",
    "the ssh extra": "netmiko paramiko",
    "the full set of test tools": "gguf huggingface_hub playwright requests schemathesis",
}


def skip(need):
    pytest.skip(f"--quick leaves out what needs {need}", allow_module_level=True)


class Imports:
    def find_spec(self, name, *_):
        for need, modules in BEYOND_THE_CORE.items():
            if name in modules.split():
                skip(need)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Skip what needs an extra, a program or outside data.")


def pytest_configure(config):
    if config.getoption("--quick"):
        sys.meta_path.insert(0, Imports())
        support.program = lambda name, *_: skip(name)
        support.outside_data = lambda name: skip("outside data")
