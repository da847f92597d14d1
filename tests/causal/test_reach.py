from hypothesis import given
from hypothesis import strategies as st

from rootward.network.reach import Reach
from rootward.network.topology import Topology


def topology_of(pairs):
    topology = Topology()
    for a, b in pairs:
        topology.add_link(str(a), f"to{b}", str(b), f"to{a}")
    return topology


def side_of(topology, start, without):
    found = [start]
    for device in found:
        found += [other for other in topology.neighbours(device) if other != without and other not in found]
    return found


@given(st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8)).filter(lambda pair: pair[0] < pair[1]), min_size=2))
def test_a_guard_leaves_the_device_on_the_smaller_side(pairs):
    topology = topology_of(sorted(pairs))
    reach = Reach(topology)
    for device in topology.devices:
        whole = side_of(topology, device, None)
        left = {other: len(side_of(topology, device, other)) * 2 for other in whole if other != device}
        # An even split may go either way.
        assert {other for other, size in left.items() if size < len(whole)} <= set(reach.guards(device))
        assert all(left[guard] <= len(whole) for guard in reach.guards(device))


def test_lifelines_are_the_links_with_no_way_round():
    reach = Reach(
        topology_of([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a"), ("a", "c"), ("c", "stub"), ("stub", "host")])
    )
    assert [(near, cable.far_device) for near, cable in reach.lifelines("host")] == [("host", "stub"), ("stub", "c")]
    assert reach.lifelines("b") == []


def test_between_gives_every_shortest_path_and_no_longer_one():
    reach = Reach(topology_of([("a", "b"), ("b", "z"), ("a", "c"), ("c", "z"), ("a", "x"), ("x", "y"), ("y", "z")]))
    assert sorted(reach.between("a", "z")) == [("a", "b"), ("a", "c"), ("b", "z"), ("c", "z")]
