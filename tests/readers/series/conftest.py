import pytest

from rootward.knowledge.loader import load_knowledge
from rootward.readers.inputs import read_inputs, read_topology
from rootward.readers.options import checked_options


@pytest.fixture
def read(write):
    """Reads one file's content, or several by name."""

    def read(content, zone="UTC", kind=None, columns=(), packs=(), topology=()):
        files = content if isinstance(content, dict) else {"series.txt": content}
        knowledge = load_knowledge(packs)
        reading = read_topology(topology, checked_options(zone, None, None, kind, dict(columns))).branch(knowledge)
        read_inputs([write(name, each) for name, each in files.items()], reading, knowledge, lambda _: None)
        return reading

    return read
