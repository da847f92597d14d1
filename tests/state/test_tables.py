"""A table against a plain list of its rows."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rootward.network.citation import Citation
from rootward.network.routes import Route, RouteTable
from rootward.network.table import Absent, NotSeen, Table

LISTING = Citation(0, "all of it")
QUICK = settings(max_examples=60, derandomize=True)


class Pair(NamedTuple):
    key: int
    value: int


LOOKS = st.lists(st.tuples(st.lists(st.builds(Pair, st.integers(0, 5), st.integers()), max_size=4), st.booleans()))


@QUICK
@given(LOOKS)
def test_a_row_is_absent_only_after_a_complete_look(looks):
    table, expected = Table(), {}
    for rows, is_complete in looks:
        table.update(rows, LISTING if is_complete else None)
        expected = ({} if is_complete else expected) | {row.key: row for row in rows}
    missing = Absent(LISTING) if any(is_complete for _, is_complete in looks) else NotSeen()
    assert [table.lookup(key) for key in range(7)] == [expected.get(key, missing) for key in range(7)]
    assert table.rows == list(expected.values())


def test_rows_that_share_a_key_are_all_kept_and_the_last_is_looked_up():
    table = Table()
    table.extend([Pair(1, 10), Pair(1, 11)])
    assert (len(table.rows), table.lookup(1)) == (2, Pair(1, 11))


@pytest.mark.parametrize(
    ("network", "address", "width"), [(IPv4Network, IPv4Address, 32), (IPv6Network, IPv6Address, 128)]
)
@QUICK
@given(data=st.data())
def test_the_longest_match_is_that_of_a_scan(network, address, width, data):
    # Few distinct bits, at both ends, so that prefixes nest.
    numbers = st.builds(lambda high, low: high << (width - 2) | low, st.integers(0, 3), st.integers(0, 3))
    lengths = st.sampled_from([0, 1, 2, width - 2, width - 1, width])
    table = RouteTable()
    for number, length, metric, is_selected in data.draw(
        st.lists(st.tuples(numbers, lengths, st.integers(0, 2), st.booleans()), max_size=12)
    ):
        prefix = network((number, length), strict=False)
        table.add(Route(prefix=prefix, source=LISTING, origin="static", metric=metric, is_selected=is_selected))
        wanted = address(data.draw(numbers))
        fitting = (route for route in table.rows if route.is_selected and wanted in route.prefix)
        assert table.longest_match(wanted) is max(fitting, key=lambda r: (r.prefix.prefixlen, -r.metric), default=None)


def test_a_default_route_holds_no_address_of_the_other_family():
    table = RouteTable()
    table.add(Route(prefix=IPv6Network("::/0"), source=LISTING, origin="static"))
    assert table.longest_match(IPv4Address("10.0.0.1")) is None
