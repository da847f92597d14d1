"""One topology, from the given one, the inventory and the output; and requests in each platform's words."""

from ipaddress import IPv4Address

import pytest

from rootward.network.inventory import Inventory, InventoryHost, Link
from rootward.network.requests import Ping, Read, full_size_ping, long_loss_test, loss_test, packet_burst, voice_test
from rootward.network.topology import Endpoint, Topology
from rootward.platforms.probes.commands import probe_for
from tests.state.outputs import address, snapshot, summary

ENDS = [("r1", "ip addr", address("10.0.0.1/30", port="eth1")), ("r2", "ip addr", address("10.0.0.2/30", port="eth2"))]


def topology_of(*links):
    topology = Topology()
    for link in links:
        topology.add_link(*link)
    return topology


def test_output_gives_addresses_as_numbers_and_point_to_point_links():
    found = snapshot(*ENDS, ("r1", "show bgp summary", summary(65001, ("10.0.0.2", 65002, "3"))))
    assert found.topology.is_inferred and found.topology.in_as(65001) == ["r1"]
    assert found.topology.owner_of("10.0.0.2") == found.network.far_end(Endpoint("r1", "eth1")) == ("r2", "eth2")


def test_a_given_link_wins_and_names_are_spelled_as_given():
    given = topology_of(("R1.example.net", "eth1", "sw1", "eth9"))
    found = snapshot(*ENDS, topology=given)
    assert list(found.devices) == ["R1.example.net", "r2", "sw1"]
    assert list(found.topology.links()) == list(given.links()) and not found.topology.is_inferred
    assert given.owner_of("10.0.0.1") is None


def test_the_inventory_overrules_the_topology_on_a_port():
    members = {name: InventoryHost(name=name) for name in ("r1", "r2")}
    inventory = Inventory(members=members, links=[Link(Endpoint("r1", "eth1"), Endpoint("r2", "eth2"), 80)])
    found = snapshot(inventory=inventory, topology=topology_of(("R1", "eth1", "r2", "eth7")))
    assert found.network.links == [(("R1", "eth1"), ("r2", "eth2"), 80)]
    assert (len(list(found.topology.links())), found.devices["R1"].member.name) == (1, "r1")


TO = IPv4Address("10.0.0.2")


@pytest.mark.parametrize(
    ("platform", "asked", "command"),
    [
        ("linux", Read("fib"), "ip -4 route show table all"),
        ("ios", Read("fib"), "show ip route"),
        ("ios", Read("processes"), None),
        ("linux", Read("queue_classes", ("x;y",)), None),
        ("linux", Ping(TO, "eth1"), "ping -n -W 1 -c 2 -i 0.2 -I eth1 10.0.0.2"),
        ("linux", full_size_ping(TO, 1500), "ping -n -W 1 -c 2 -i 0.2 -M do -s 1472 10.0.0.2"),
        ("linux", loss_test(TO), "ping -n -W 1 -c 250 -i 0.012 -s 1300 -S 200000 10.0.0.2"),
        ("linux", long_loss_test(TO), "ping -n -W 1 -q -c 1000 -i 0.002 -s 200 10.0.0.2"),
        ("linux", packet_burst(TO), "ping -n -W 1 -q -c 60 -l 60 -s 1200 10.0.0.2"),
        ("linux", voice_test(TO, "eth1"), "ping -n -W 1 -c 150 -i 0.012 -s 1000 -Q 0xb8 -I eth1 10.0.0.2"),
    ],
)
def test_commands_keep_the_words_that_saved_bundles_have(platform, asked, command):
    found = probe_for(platform, asked)
    assert (found and found.text) == command
