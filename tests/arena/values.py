from hypothesis import strategies as st

_words = st.sampled_from("r1 r2 pc1 r1:eth1 at run edit wire ping node link $w.node ../x /etc/a".split())
_scalars = st.none() | st.booleans() | st.integers(-2, 5000) | st.floats() | st.text(max_size=8) | _words
anything = st.recursive(
    _scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_words | st.integers(0, 2), inner, max_size=3),
    max_leaves=8,
)
"""Any YAML value, with words that mean something to the lab among its texts."""
