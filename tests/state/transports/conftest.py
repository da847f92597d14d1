from contextlib import ExitStack, closing

import pytest

from rootward.collect.transports.remote import Remote
from rootward.network.inventory import Inventory


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the keys, the agent or the SSH settings of whoever runs it."""
    (tmp_path / "home/.ssh").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    return tmp_path / "home"


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def connect(*members, known_hosts=None):
            inventory = Inventory(members={member.name: member for member in members})
            return stack.enter_context(closing(Remote(inventory, known_hosts)))

        yield connect
