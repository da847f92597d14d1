"""A router with two LANs, as pieces of transcript: pc1 is on 10.1.1.0/24, and srv on 10.1.2.0/24."""

from tests.state.outputs import address, host, ping, rib

LINKS = "pc1,eth0,r1,eth1\nsrv,eth0,r1,eth2"
NO_CARRIER, SHUT = "NO-CARRIER,BROADCAST,MULTICAST,UP", "BROADCAST,MULTICAST"
PC1_MAC, SRV_MAC = "02:00:00:00:00:0a", "02:00:00:00:00:0b"


def router(ip="10.1.1.1/24", **eth1):
    ports = [address(ip, "02:00:00:00:01:01", "eth1", **eth1), address("10.1.2.1/24", "02:00:00:00:01:02", "eth2")]
    routes = rib(
        "C>* 10.1.1.0/24 is directly connected, eth1, 00:10:00", "C>* 10.1.2.0/24 is directly connected, eth2, 00:10:00"
    )
    return [("r1", "ip addr", "\n".join(ports)), ("r1", "vtysh -c 'show ip route'", routes)]


def pc1(ip="10.1.1.11/24", gateway="10.1.1.1", **options):
    return host("pc1", ip, gateway, PC1_MAC, **options)


def pings(device, ip, answered=3, sent=3, **options):
    return device, f"ping -c {sent} {ip}", ping(ip, sent, answered, **options)


def conf(device, path, *lines):
    return device, f"cat {path}", "\n".join(lines)


def running(device, *ports):
    """Its processes and sockets: dnsmasq on each of these UDP ports."""
    processes = ["    PID STAT %CPU COMMAND", "      1 Ss    0.0 init"]
    sockets = ["Netid State  Recv-Q Send-Q Local Address:Port Peer Address:PortProcess"]
    for port in ports:
        processes.append("     14 Ss    0.0 dnsmasq")
        sockets.append(
            f'udp   UNCONN 0      0            0.0.0.0:{port}        0.0.0.0:*    users:(("dnsmasq",pid=14,fd=4))'
        )
    return [(device, "ps -eo pid,stat,pcpu,args", "\n".join(processes)), (device, "ss -tuanp", "\n".join(sockets))]


def dig(device, name, answer=None, status="NOERROR", ms=1):
    lines = [f";; ->>HEADER<<- opcode: QUERY, status: {status}, id: 7"]
    if answer:
        lines += [";; ANSWER SECTION:", f"{name}.\t0\tIN\tA\t{answer}"]
    return (
        device,
        f"dig {name}",
        "\n".join([*lines, "", f";; Query time: {ms} msec", ";; SERVER: 10.1.2.11#53(10.1.2.11) (UDP)"]),
    )


def fetch(device, site, is_answered=True):
    timeout = f"curl: (28) Failed to connect to {site} port 80 after 5001 ms: Timeout was reached"
    return device, f"curl -I http://{site}/", "HTTP/1.1 200 OK\nServer: nginx" if is_answered else timeout


R1, PC1, SRV = router(), pc1(), host("srv", "10.1.2.11/24", "10.1.2.1", SRV_MAC)
BARE_PC1 = [("pc1", "ip addr", address(None, PC1_MAC))]
FAILS = pings("pc1", "10.1.2.11", 0)
