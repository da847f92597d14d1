"""Made-up device output, in the layouts of iproute2, iputils and FRR."""

from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.inventory import Inventory
from rootward.network.topology import Topology
from rootward.platforms.snapshot import snapshot_of


def address(ip, mac="02:00:00:00:00:0a", port="eth0", flags="BROADCAST,MULTICAST,UP,LOWER_UP", mtu=1500, more=""):
    inet = f"\n    inet {ip} scope global{more} {port}" if ip else ""
    return f"2: {port}: <{flags}> mtu {mtu} qdisc noqueue state UP group default\n    link/ether {mac} brd ff:ff:ff:ff:ff:ff{inet}"


def ping(ip, sent=3, answered=3, error="", ms=0.4):
    lines = [f"PING {ip} ({ip}) 56(84) bytes of data."]
    lines += [f"64 bytes from {ip}: icmp_seq={n + 1} ttl=62 time={ms} ms" for n in range(answered)]
    lines += [error] * bool(error)
    return "\n".join(
        [*lines, "", f"--- {ip} ping statistics ---", f"{sent} packets transmitted, {answered} received, time 2003ms"]
    )


def summary(asn, *peers):
    rows = [
        f"{peer:15} 4 {theirs:10}        12        12        0    0    0 00:01:15 {state:>12}        2 N/A"
        for peer, theirs, state in peers
    ]
    heading = "Neighbor        V         AS   MsgRcvd   MsgSent   TblVer  InQ OutQ  Up/Down State/PfxRcd   PfxSnt Desc"
    return "\n".join([f"BGP router identifier 10.255.0.1, local AS number {asn} vrf-id 0", "", heading, *rows])


def config(*lines):
    return "\n".join(["Building configuration...", "", "Current configuration:", "!", *lines, "!", "end"])


def rib(*lines):
    return "\n".join(["Codes: K - kernel route, C - connected, S - static, R - RIP,", "", *lines])


def nft(rule, hook="input"):
    return f"table inet filter {{\n\tchain {hook} {{\n\t\ttype filter hook {hook} priority filter; policy accept;\n\t\t{rule}\n\t}}\n}}"


def session(*commands):
    """Each is (device, command, output)."""
    return "".join(f"root@{device}:~# {command}\n{output}\n" for device, command, output in commands)


def host(name, ip, gateway, mac="02:00:00:00:00:0a", **options):
    subnet = ip.rpartition(".")[0] + ".0/24"
    routes = f"default via {gateway} dev eth0\n{subnet} dev eth0 proto kernel scope link src {ip.partition('/')[0]}"
    return [(name, "ip addr", address(ip, mac, **options)), (name, "ip route", routes)]


def snapshot(*said, inventory=None, topology=None):
    """Each is a device, a command and its output."""
    observations = [CommandOutput(device=device, command=command, output=output) for device, command, output in said]
    return snapshot_of(Bundle(inventory=inventory or Inventory(), observations=observations), topology or Topology())
