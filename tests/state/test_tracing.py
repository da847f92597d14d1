from ipaddress import IPv4Address

from hypothesis import given
from hypothesis import strategies as st

from rootward.dataplane.flow import Flow
from rootward.detect.state.state import NetworkState
from rootward.network.inventory import Inventory, InventoryHost, Link
from rootward.network.topology import Endpoint
from tests.state.outputs import address, snapshot

ROUTERS = range(5)
TARGET = "10.255.0.4"


def ip(near, far):
    return f"10.{min(near, far)}.{max(near, far)}.{int(near > far)}"


def full_mesh(next_hops):
    """Router 4 has the target. Each other router sends it to the routers that `next_hops` lists."""
    links = [
        Link(Endpoint(f"r{a}", f"eth{b}"), Endpoint(f"r{b}", f"eth{a}")) for a in ROUTERS for b in ROUTERS if a < b
    ]
    inventory = Inventory(members={f"r{n}": InventoryHost(name=f"r{n}", role="router") for n in ROUTERS}, links=links)
    said = []
    for n in ROUTERS:
        ports = [address(f"{ip(n, far)}/31", f"02:00:00:00:0{n}:0{far}", f"eth{far}") for far in ROUTERS if far != n]
        hops = "".join(f"\n\tnexthop via {ip(far, n)} dev eth{far} weight 1" for far in next_hops.get(n, ()))
        ports += [address(f"{TARGET}/32", port="lo")] * (n == 4)
        said.append((f"r{n}", "ip addr", "\n".join(ports)))
        said.append((f"r{n}", "ip route", f"{TARGET} proto bgp{hops}" if hops else ""))
    return NetworkState(snapshot(*said, inventory=inventory))


@given(st.fixed_dictionaries({n: st.sets(st.sampled_from([far for far in ROUTERS if far != n])) for n in range(4)}))
def test_the_trace_finds_every_router_dead_end_and_loop_that_some_branch_meets(next_hops):
    def reached(starts):
        found = set(starts)
        while more := {far for n in found for far in next_hops.get(n, ())} - found:
            found |= more
        return found

    path = full_mesh(next_hops).tracer.trace("r0", Flow(IPv4Address(TARGET)))
    on_the_way = reached({0})
    assert set(path.devices) == {f"r{n}" for n in on_the_way}
    assert path.arrivals == ({"r4"} if 4 in on_the_way else set())
    assert {each.device for each in path.met("no_route")} == {f"r{n}" for n in on_the_way - {4} if not next_hops[n]}
    assert bool(path.met("loop")) == any(n in reached(next_hops[n]) for n in on_the_way - {4})
    assert "r0" in path.sure_devices and path.sure_cables <= path.cables and not path.is_partial


def test_a_default_route_by_the_management_port_is_not_the_hosts_gateway():
    """As in Containerlab, where every node has eth0 on one LAN that no cable of the file describes."""
    members = {
        name: InventoryHost(name=name, role=role) for name, role in (("pc", "host"), ("r1", "router"), ("r2", "router"))
    }
    inventory, said = Inventory(members=members, links=[Link(Endpoint("pc", "eth1"), Endpoint("r1", "eth1"))]), []
    for number, name in enumerate(members, 2):
        ports = [address(f"172.20.20.{number}/24", f"02:00:00:00:00:0{number}")]
        ports += [address(f"10.1.1.{number}/24", f"02:00:00:00:01:0{number}", "eth1")] * (name != "r2")
        said.append((name, "ip addr", "\n".join(ports)))
    said.append(("pc", "ip route", "default via 172.20.20.1 dev eth0\n10.0.0.0/8 via 10.1.1.3 dev eth1"))
    network = snapshot(*said, inventory=inventory).network
    pc = network.devices["pc"]
    assert (str(network.gateway(pc)), str(network.address_of(pc)), str(network.addresses(pc)[0])) == (
        "10.1.1.3",
        "10.1.1.2/24",
        "10.1.1.2",
    )
