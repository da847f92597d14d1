from contextlib import ExitStack

import pytest
import yaml

import rootward
from tests.sources.servers import WINDOW, Server
from tests.support import DEVICES, LINKS


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Server(*arguments))


@pytest.fixture
def site(write):
    """Writes a site file for the small fabric, in a folder of its own."""

    def site(top=None, **sources):
        write("site/links.csv", LINKS)
        write("site/devices.csv", DEVICES)
        document = {"format": 1, "topology": ["links.csv", "devices.csv"], "sources": sources} | (top or {})
        return write("site/site.yaml", yaml.safe_dump(document, sort_keys=False))

    return site


@pytest.fixture
def diagnose(site):
    return lambda top=None, **sources: rootward.diagnose(site=site(top, **sources), **WINDOW)
