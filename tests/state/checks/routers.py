"""A made-up network for the routing checks: pc1, r1, r2 and pc2 in a row, all healthy until a case says otherwise."""

from tests.state.outputs import address, config, host, ping, rib, session, summary

LINKS = "pc1,eth0,r1,eth0\nr1,eth1,r2,eth1\nr2,eth0,pc2,eth0"
FAILED_PING = ("pc1", "ping -c 3 10.2.0.10", ping("10.2.0.10", answered=0))


def _ports(n, mtu):
    lan = address(f"10.{n}.0.1/24", f"02:00:00:00:0{n}:01")
    return lan + "\n" + address(f"10.0.0.{n}/30", f"02:00:00:00:0{n}:02", "eth1", mtu=mtu).replace("2:", "3:", 1)


def routes(n, *more, learned=True):
    lines = [
        f"10.{n}.0.0/24 dev eth0 proto kernel scope link src 10.{n}.0.1",
        f"10.0.0.0/30 dev eth1 proto kernel scope link src 10.0.0.{n}",
    ]
    if learned:
        lines.append(f"10.{3 - n}.0.0/24 via 10.0.0.{3 - n} dev eth1 proto bgp metric 20")
    return f"r{n}", "ip route", "\n".join([*lines, *more])


def frr_routes(n, *more):
    lines = [
        f"C>* 10.{n}.0.0/24 is directly connected, eth0, 00:10:00",
        "C>* 10.0.0.0/30 is directly connected, eth1, 00:10:00",
    ]
    return f"r{n}", "vtysh -c 'show ip route'", rib(*lines, *more)


def running(n, *lines):
    return f"r{n}", "vtysh -c 'show running-config'", config(*lines)


def bgp_config(n, *lines, unicast=(), after=()):
    family = [" address-family ipv4 unicast", *(f"  {line}" for line in unicast), " exit-address-family"]
    own = [f" neighbor 10.0.0.{3 - n} remote-as 6500{3 - n}", *(f" {line}" for line in lines)]
    return running(n, f"router bgp 6500{n}", *own, *family, "exit", "!", *after)


def bgp_summary(n, state, expects=None, more=()):
    peer = f"10.0.0.{3 - n}", expects or 65003 - n, state
    return f"r{n}", "vtysh -c 'show bgp summary'", summary(65000 + n, peer, *more)


def ospf_config(n, *lines, on_link=(), area=0):
    link = ["interface eth1", *(f" {line}" for line in on_link), "exit", "!"]
    own = [f" network 10.0.0.0/30 area {area}", *(f" {line}" for line in lines)]
    return running(n, *link, "router ospf", *own, "exit")


def ospf_neighbors(n, state=None):
    lines = [
        "Neighbor ID     Pri State           Up Time         Dead Time Address         Interface    RXmtL RqstL DBsmL"
    ]
    if state:
        far = 3 - n
        lines.append(
            f"10.255.0.{far}        1 {state:15} 7.706s      35.671s 10.0.0.{far}   eth1:10.0.0.{n}   0     0     0"
        )
    return f"r{n}", "vtysh -c 'show ip ospf neighbor'", "\n".join(lines)


def network(*commands, mtu=1500):
    """A command takes the place of the healthy one of the same device and text."""
    healthy = [
        *host("pc1", "10.1.0.10/24", "10.1.0.1", "02:00:00:00:01:0a"),
        *host("pc2", "10.2.0.10/24", "10.2.0.1", "02:00:00:00:02:0a"),
        *((f"r{n}", "ip addr", _ports(n, mtu)) for n in (1, 2)),
        routes(1),
        routes(2),
    ]
    return session(*{each[:2]: each for each in [*healthy, *commands]}.values())
