import os

import pytest

from rootward.readers.inventories.registry import read_inventory
from rootward.util.errors import InputError


@pytest.fixture(autouse=True)
def no_shared_password(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ROOTWARD_PASSWORD")]:
        monkeypatch.delenv(name)


@pytest.fixture
def inventory(write):
    return lambda text: read_inventory(write("hosts", text))


@pytest.fixture
def refusal(inventory):
    def refusal(text):
        with pytest.raises(InputError) as raised:
            inventory(text)
        assert raised.value.hint
        return str(raised.value)

    return refusal
