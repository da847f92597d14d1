"""From a mesh of probes to the link or device that explains them."""

import numpy as np
import pytest

from rootward.network.shortest_paths import ShortestPaths
from rootward.network.topology import Topology
from tests.metrics.fabric import UPLINK, Fabric, source
from tests.support import roots


def on_the_uplink(harm):
    return lambda a, spine, b: harm * (spine == "spine1" and "leaf2" in (a, b))


def in_a_spine(harm):
    return lambda a, spine, b: harm * (spine == "spine2")


@pytest.mark.parametrize("seed", range(10))
def test_stray_losses_raise_nothing(seed):
    assert Fabric(seed).mesh().diagnose().verdict == "healthy"


@pytest.mark.parametrize("seed", range(5))
def test_of_two_equal_spines_neither_is_named(seed):
    diagnosis = Fabric(seed).mesh(in_a_spine(1)).diagnose()
    # Each spine carries half of every pair's probes, so they cannot tell the two apart.
    assert diagnosis.verdict == "inconclusive"
    assert {"node/spine1", "node/spine2"} <= {each.resource for each in diagnosis.alternatives}


@pytest.mark.parametrize("seed", range(5))
def test_of_two_equal_uplinks_neither_is_named(seed):
    diagnosis = Fabric(seed).mesh(on_the_uplink(0.8)).diagnose()
    assert all(cause.devices == ["leaf2"] for cause in diagnosis.causes)
    assert diagnosis.verdict != "healthy"


def ring(seed, **harm):
    """With no ECMP, each pair has one path."""
    fabric = Fabric(seed)
    fabric.topology = "a_device,a_interface,b_device,b_interface\n"
    fabric.topology += "".join(f"r{n},e1,r{(n + 1) % 7},e2\n" for n in range(7))
    for a in range(7):
        for b in set(range(7)) - {a}:
            way = 1 if (b - a) % 7 <= 3 else -1
            path = [(a + way * hop) % 7 for hop in range((way * (b - a)) % 7 + 1)]
            is_hit = fabric.step(0, set(harm["at"]) <= set(path), start=harm.get("start"))
            chance = 0.003 + harm.get("loss", 0) * is_hit
            fabric.add("probe_success", f"r{a}", fabric.random.random(60) >= chance, peer=f"r{b}")
            delay = fabric.random.normal(0.004, 2e-4, 60) + harm.get("delay", 0) * is_hit
            fabric.add("probe_delay", f"r{a}", delay, peer=f"r{b}")
    return fabric


LINK = "link/r2:e1--r3:e2"
PLACES = {
    "loss-too-slight-for-any-one-pair": ({"at": (2, 3), "loss": 0.1}, ("silent_egress_packet_loss", LINK)),
    "all-lost": ({"at": (2, 3), "loss": 1}, ("silent_egress_packet_loss", LINK)),
    "lossy-all-along": ({"at": (2, 3), "loss": 0.3, "start": 0}, ("silent_egress_packet_loss", LINK)),
    "device": ({"at": (2,), "loss": 0.3}, ("device_packet_loss", "node/r2")),
    "delay": ({"at": (2, 3), "delay": 0.02}, ("link_latency", LINK)),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("harm", "expected"), PLACES.values(), ids=PLACES)
def test_the_place_is_named(harm, expected, seed):
    diagnosis = ring(seed, **harm).diagnose()
    assert roots(diagnosis) == [expected]
    assert any("fewest hops" in spot for spot in diagnosis.blind_spots)


def test_one_sample_with_a_wrong_time_changes_nothing():
    fabric = ring(0, at=(2, 3), loss=0.5)
    for each in fabric.series[:30]:
        each.times = np.r_[1.0, each.times[1:]]
    assert [cause.resource for cause in fabric.diagnose().causes] == [LINK]


def test_counts_of_probes_sent_and_answered_show_loss():
    fabric = Fabric()
    fabric.add("probe_sent", "host1", np.cumsum(fabric.step(20, 20)), "counter", peer="leaf1")
    fabric.add("probe_answered", "host1", np.cumsum(fabric.step(20, 15)), "counter", peer="leaf1")
    diagnosis = fabric.diagnose()
    assert roots(diagnosis) == [("silent_egress_packet_loss", "link/host1:eth0--leaf1:Ethernet1/1")]
    assert "probes lost 25% for 30 samples" in diagnosis.evidence[0].text


def router(n):
    """One of four in a ring, whose link from r3 to r0 costs too much to be used."""
    ports = (("Gi0/1", f"10.0.{n}.1", n == 3), ("Gi0/2", f"10.0.{(n - 1) % 4}.2", n == 0))
    lines = [f"hostname r{n}", "interface Loopback0", f" ip address 10.9.9.{n + 1} 255.255.255.255"]
    for port, address, is_dear in ports:
        lines += [
            f"interface {port}",
            f" ip address {address} 255.255.255.252",
            f" ip ospf cost {1000 if is_dear else 1}",
        ]
    return source(f"r{n}.cfg", "\n".join([*lines, "router ospf 1", " network 10.0.0.0 0.255.255.255 area 0", "end\n"]))


def test_the_paths_are_those_of_the_configurations():
    fabric = Fabric()
    fabric.topology = "a_device,a_interface,b_device,b_interface\n"
    fabric.topology += "".join(f"r{n},Gi0/1,r{(n + 1) % 4},Gi0/2\n" for n in range(4))
    for a, b in ((0, 3), (0, 2), (1, 3), (0, 1), (2, 3)):
        fabric.add("probe_success", f"r{a}", fabric.step(1, not a <= 1 < b), peer=f"r{b}")
    diagnosis = fabric.diagnose(files=map(router, range(4)))
    assert roots(diagnosis) == [("silent_egress_packet_loss", "link/r1:Gi0/1--r2:Gi0/2")]
    assert "3 of 5 pairs" in diagnosis.summary
    assert not any("fewest hops" in spot for spot in diagnosis.blind_spots)


def test_counters_say_which_of_the_equal_links_it_is():
    fabric = Fabric().traffic().mesh(on_the_uplink(0.8))
    fabric.counter("in_errors", "leaf2", "Ethernet1/41", fabric.later(0, 300))
    assert roots(fabric.diagnose()) == [("link_packet_corruption", UPLINK)]


def test_with_no_prober_named_a_dead_target_is_a_dead_device():
    fabric = Fabric()
    for name in ("host1", "host2", "leaf1", "leaf2"):
        fabric.add("probe_success", "", fabric.step(1, name not in ("leaf2", "host2")), peer=name)
    assert roots(fabric.diagnose()) == [("device_unreachable", "node/leaf2")]


def test_ecmp_splits_evenly_at_each_hop():
    topology = Topology()
    for a, b in ("ab", "ac", "bd", "cd", "de", "bx"):
        topology.add_link(a, None, b, None)
    shares = ShortestPaths(topology).shares("a", "e")
    assert shares == dict.fromkeys(map(tuple, ["a", "d", "e", "de"]), 1) | dict.fromkeys(
        map(tuple, ["b", "c", "ab", "ac", "bd", "cd"]), 0.5
    )
    assert ShortestPaths(topology).shares("a", "nowhere") == {}
