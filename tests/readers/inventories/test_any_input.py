"""Whatever a file holds, the result is an inventory of safe names, or an InputError."""

import json

from hypothesis import given
from hypothesis import strategies as st

from rootward.util.errors import InputError

KEYS = """format devices defaults links ends sites host user port container platform key_file password_env all hosts
    children vars ansible_host ansible_password ansible_port name topology nodes kind endpoints a b""".split()
PIECES = [
    *"[]:=#'\" \n-\0",
    "{{",
    "}}",
    "[a]\n",
    "[a:vars]\n",
    "[a:children]\n",
    "[1:3]",
    "r1",
    " ansible_host=",
    ": ",
    "\n  ",
]
WORDS = st.sampled_from([*KEYS, "-x", "a:e1", "eos", "{{ a }}", "~x"]) | st.text(max_size=4)
VALUES = st.recursive(
    WORDS | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)
SHAPES = [
    lambda a, b: {"devices": {"a": a, "b": None}, "links": b},
    lambda a, b: {"format": 1, "devices": a, "defaults": b},
    lambda a, b: {"all": {"hosts": {"a": a}, "children": b}},
    lambda a, b: {"name": "n", "topology": {"nodes": {"a": a, "b": None}, "links": b}},
]


def check(inventory, text):
    try:
        members = inventory(text).members.values()
    except InputError as error:
        assert error.file and error.hint
        return
    for member in members:
        names = [member.name, *(getattr(member.access, key, None) for key in ("host", "user", "name"))]
        assert all(name.isprintable() and name[0] != "-" and " " not in name for name in filter(None, names))


@given(st.lists(st.sampled_from(PIECES) | WORDS, max_size=12))
def test_any_text(inventory, pieces):
    check(inventory, "".join(pieces))


@given(st.sampled_from(SHAPES), VALUES, VALUES)
def test_any_document(inventory, shape, a, b):
    check(inventory, json.dumps(shape(a, b)))
