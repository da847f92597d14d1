from hypothesis import given
from hypothesis import strategies as st

from rootward.util.text import printable


@given(st.text(st.characters(max_codepoint=0x2100)))
def test_nothing_a_terminal_obeys_is_left(text):
    assert not set(printable(text)) & set("\x1b\x07\r\n\x9b\u202e\b")
