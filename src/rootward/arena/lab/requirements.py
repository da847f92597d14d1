"""The programs and kernel features that labs need, how to tell that each is there, and how to get it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rootward.arena.lab.jobs import ENVIRONMENT, SEARCH_PATH
from rootward.arena.lab.namespaces import UNSHARE, LabError
from rootward.util.text import listed

NEEDS_LINUX = "the lab needs Linux; the rest of rootward works here"
LINUX_HINT = "use a Linux machine, a virtual one, or WSL 2"
KUBERNETES_HOME = "ROOTWARD_KUBERNETES"
"""A variable that names a folder of Kubernetes programs, if they are not on PATH."""
EXTRA = 'pip install ".[lab]" in a clone'


class Requirement(NamedTuple):
    is_met: Callable[[], bool]
    fix: str
    package: str | None = None
    """Debian's."""


def _programs(package: str, *programs: str) -> Requirement:
    return Requirement(
        lambda: all(shutil.which(name, path=SEARCH_PATH) for name in programs), f"apt install {package}", package
    )


def _works(command: str) -> bool:
    """Tries it in namespaces that end with it."""
    try:
        trial = subprocess.run([*UNSHARE, "sh", "-ec", command], env=ENVIRONMENT, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return trial.returncode == 0


def _kernel(modules: str, command: str) -> Requirement:
    return Requirement(lambda: _works(command), f"modprobe -a {modules}, or use a kernel that has them")


def _rule(family: str, hook: str, rule: str) -> str:
    return f"nft 'table {family} t {{ chain c {{ type {hook} priority 0; {rule}; }}; }}'"


def _setting(name: str) -> str | None:
    file = Path("/proc/sys", name.replace(".", "/"))
    return file.read_text().strip() if file.exists() else None


def namespace_fix() -> str:
    if _setting("kernel.apparmor_restrict_unprivileged_userns") == "1" and os.getuid():
        return "AppArmor restricts them, as on Ubuntu 24.04: sysctl kernel.apparmor_restrict_unprivileged_userns=0"
    if _setting("kernel.unprivileged_userns_clone") == "0":
        return "sysctl kernel.unprivileged_userns_clone=1"
    if _setting("user.max_user_namespaces") == "0":
        return "sysctl user.max_user_namespaces=15000"
    return "use a kernel with CONFIG_USER_NS; in a container, allow it to make namespaces and mounts (--privileged)"


def _has_rpki() -> bool:
    return any(any(Path("/usr").glob(f"{lib}/frr/modules/bgpd_rpki.so")) for lib in ("lib*", "lib/*"))


def kubernetes_program(name: str) -> Path | None:
    folders = [os.environ.get(KUBERNETES_HOME), f"{sys.prefix}/kubernetes/bin", os.environ.get("PATH"), SEARCH_PATH]
    found = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    return Path(found).resolve() if found else None


KUBERNETES_PROGRAMS = (
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "kube-proxy",
    "kubectl",
    "coredns",
)
_PROGRAMS = {
    "util-linux": _programs(
        "util-linux", "unshare", "nsenter", "setsid", "mount", "taskset", "prlimit", "setpriv", "bash"
    ),
    "iproute2": _programs("iproute2", "ip", "tc", "ss", "bridge"),
    "nftables": _programs("nftables", "nft"),
    "busybox": _programs("busybox", "busybox"),
    "procps": _programs("procps", "ps", "pkill", "sysctl"),
    "ping": _programs("iputils-ping", "ping"),
    "curl": _programs("curl", "curl"),
    "dig": _programs("bind9-dnsutils", "dig"),
    "traceroute": _programs("traceroute", "traceroute"),
    "sshd": _programs("openssh-server", "sshd", "ssh-keygen"),
    "frr": _programs("frr", "zebra", "bgpd", "ospfd", "isisd", "vtysh"),
    "frr-rpki": Requirement(_has_rpki, "apt install frr-rpki-rtrlib", "frr-rpki-rtrlib"),
    "stayrtr": _programs("stayrtr", "stayrtr"),
    "dnsmasq": _programs("dnsmasq-base", "dnsmasq"),
    "nginx": _programs("nginx-light", "nginx"),
    "haproxy": _programs("haproxy", "haproxy"),
    "conntrack": _programs("conntrack", "conntrack"),
    "iptables": _programs("iptables", "iptables"),
    "ethtool": _programs("ethtool", "ethtool"),
    "wireguard-go": _programs("wireguard-go", "wireguard-go"),
    "wg": _programs("wireguard-tools", "wg"),
    "openvswitch": _programs("openvswitch-switch", "ovs-vswitchd", "ovsdb-server", "ovs-vsctl", "ovs-ofctl"),
    "ab": _programs("apache2-utils", "ab"),
    "hping3": _programs("hping3", "hping3"),
    "etcd": _programs("etcd-server", "etcd"),
    "openssl": _programs("openssl", "openssl"),
    "bubblewrap": _programs("bubblewrap", "bwrap"),
    "strace": _programs("strace", "strace"),
    "perl": _programs("perl-base", "perl"),
    "influxdb": _programs("influxdb", "influxd"),
    "tcpdump": _programs("tcpdump", "tcpdump"),
    "tshark": _programs("tshark", "tshark"),
    "iperf3": _programs("iperf3", "iperf3"),
    "topohub": Requirement(lambda: find_spec("topohub") is not None, EXTRA),
    "cryptography": Requirement(lambda: find_spec("cryptography") is not None, EXTRA),
    "os-ken": Requirement(lambda: find_spec("os_ken") is not None, EXTRA),
    "kubernetes": Requirement(
        lambda: all(map(kubernetes_program, KUBERNETES_PROGRAMS)),
        "micromamba create -p DIR -c conda-forge kubernetes-server kubernetes-client coredns, "
        f"then set {KUBERNETES_HOME}=DIR/bin",
    ),
}
_PAIR = "ip link add t0 type veth peer name t1"
_FEATURES = {
    "veth": _kernel("veth", _PAIR),
    "bridge": _kernel("bridge", "ip link add t0 type bridge"),
    "nftables forwarding": _kernel(
        "nf_tables nft_fwd_netdev nft_numgen",
        _rule("netdev", "filter hook ingress device lo", "numgen random mod 2 0 fwd to lo"),
    ),
    "traffic shaping": _kernel(
        "sch_tbf sch_htb cls_u32",
        "tc qdisc add dev lo root handle 1: htb; tc filter add dev lo parent 1: u32 match u8 0 0;"
        "tc qdisc replace dev lo root handle 2: tbf rate 1mbit burst 4kb latency 1s",
    ),
    "NAT": _kernel(
        "nft_ct nft_nat nft_chain_nat nft_hash nft_connlimit",
        _rule("ip", "nat hook postrouting", "ct count over 1 jhash ip saddr mod 2 0 snat to 192.0.2.1"),
    ),
    "VXLAN": _kernel("vxlan", "ip link add t0 type vxlan id 1 dstport 4789"),
    "/dev/net/tun": Requirement(
        lambda: _works("ip tuntap add t0 mode tun"), "modprobe tun, and chmod 666 /dev/net/tun as most systems have it"
    ),
    "netem": _kernel("sch_netem", "tc qdisc add dev lo root netem"),
}
NAMESPACES = "user namespaces"
_MOUNTS = "mount -t tmpfs a /run; mkdir /run/p /run/s; mount -t proc a /run/p; mount -t sysfs -o ro a /run/s"
BASICS = (
    *("util-linux", "iproute2", "nftables", "busybox", "procps", "ping"),
    *(NAMESPACES, "veth", "bridge", "nftables forwarding", "traffic shaping"),
)
"""Every lab needs these."""
BENCHMARK = (
    *("bubblewrap", "strace", "perl", "influxdb", "tcpdump", "tshark", "iperf3"),
    *("curl", "dig", "traceroute", "conntrack"),
)
"""The agents' tools and their sandbox need these."""
NAMES = (*_PROGRAMS, NAMESPACES, *_FEATURES)
SERVICES = {
    "frr": "frr",
    "nginx-light": "nginx",
    "haproxy": "haproxy",
    "openvswitch-switch": "openvswitch-switch",
    "stayrtr": "stayrtr",
    "etcd-server": "etcd",
    "openssh-server": "ssh",
    "influxdb": "influxdb",
}
"""Debian starts these when their package is installed. A lab starts its own."""


def requirement(name: str) -> Requirement:
    if name == NAMESPACES:
        return Requirement(lambda: _works(_MOUNTS), namespace_fix())
    if name in NAMES:
        return (_PROGRAMS | _FEATURES)[name]
    return _programs(name, name)._replace(fix=f"install the program {name}", package=None)  # From a user's own file.


@cache
def is_met(name: str) -> bool | None:
    """None for a kernel feature that cannot be tried until something else is there."""
    tools = ["util-linux"] if name == NAMESPACES else ["iproute2", "nftables", NAMESPACES] if name in _FEATURES else []
    return requirement(name).is_met() if all(map(is_met, tools)) else None


def missing(needs: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys([*BASICS, *sorted(needs)]) if is_met(name) is False]


def fixes(names: Iterable[str]) -> list[str]:
    """With all of Debian's packages in one command."""
    wanted = [requirement(name) for name in names]
    packages = [each.package for each in wanted if each.package]
    commands = [f"apt install --no-install-recommends {' '.join(packages)}"] if packages else []
    if services := [SERVICES[package] for package in packages if package in SERVICES]:
        commands.append(f"systemctl disable --now {' '.join(services)}")
    return [*commands, *dict.fromkeys(each.fix for each in wanted if not each.package)]


def require_linux() -> None:
    if not sys.platform.startswith("linux"):
        raise LabError(NEEDS_LINUX, hint=LINUX_HINT)


def require(needs: Iterable[str], user: str) -> None:
    require_linux()
    if lacking := missing(needs):
        raise LabError(f"{user} needs {listed(lacking, 12)}, which this machine lacks", hint="; ".join(fixes(lacking)))
