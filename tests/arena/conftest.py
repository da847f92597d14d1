import pytest

from rootward.arena.lab.namespaces import Namespaces, running
from tests.arena.labs import fresh_name, needs, start


@pytest.fixture
def name():
    """For a lab that the command line starts. It is ended whatever the test does."""
    needs("frr", "nginx", "dnsmasq", "curl")
    name = fresh_name()
    yield name
    if name in running():
        Namespaces.find(name).end()


@pytest.fixture
def clos():
    with start("dc_clos") as lab:
        yield lab
