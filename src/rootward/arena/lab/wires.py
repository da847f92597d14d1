"""Cables, and what can go wrong inside one.

Every cable is two veth pairs that meet in the lab's own namespace, where nftables hands each frame across. So a
fault in a cable shows in no node's configuration, and a faulty cable is built exactly like a sound one.
"""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from rootward.arena.lab.namespaces import HOME, Namespaces
from rootward.arena.lab.network import Network, Port


class WireChange(NamedTuple):
    """Shell lines to run among the wires."""

    do: str
    undo: str | None


class Wires:
    def __init__(self, namespaces: Namespaces, network: Network) -> None:
        self._namespaces = namespaces
        self._network = network
        ends = (port for cable in network.cables() for port in cable)
        self._names = {(port.node, port.name): f"w{number}" for number, port in enumerate(ends)}

    def _near(self, port: Port) -> str:
        """The wire's end at which the port's frames come in."""
        return self._names[port.node, port.name]

    def _far(self, port: Port) -> str:
        return self._near(self._network.far_end(port))

    def plug_in(self) -> None:
        links, chains = [], []
        for port in (port for cable in self._network.cables() for port in cable):
            near, home = self._near(port), f"/proc/{self._namespaces.pid_of(port.node)}/ns/net"
            # One segment a packet, as on a real cable, or a loss would take 64 kB at a time. The wire's own MTU
            # must never be the limit.
            inner = f"name {port.name} address {port.mac} gso_max_segs 1 netns {home}"
            links.append(f"link add {near} mtu 65535 up type veth peer {inner} mtu 1500\n")
            hook = f'type filter hook ingress device "{near}" priority 0'
            chains.append(f'chain {near} {{ {hook}; fwd to "{self._far(port)}"; }}\n')
        self._namespaces.must(None, "echo 1 >/proc/sys/net/ipv6/conf/default/disable_ipv6 || true")
        self._namespaces.must(None, ["ip", "-batch", "-"], given="".join(links))
        self._namespaces.must(None, ["nft", "-f", "-"], given=f"table netdev wires {{\n{''.join(chains)}}}\n")
        for port in (port for cable in self._network.cables() for port in cable if port.delay):
            self._namespaces.must(None, self.distort(port, "", port.delay, 0, 0, False).do)

    def finish_checksums(self, port: Port) -> None:
        """For a port that a program reads whole frames from: veth would leave their checksums undone."""
        self._namespaces.must(None, ["ethtool", "-K", self._near(port), "tx", "off"])

    def cut(self, port: Port) -> WireChange:
        """Both nodes lose the carrier. The end at a node that has died is gone already."""
        ends = f"{self._near(port)} {self._far(port)}"
        do, undo = (f"for end in {ends}; do ip link set $end {state} || true; done" for state in ("down", "up"))
        return WireChange(do, undo)

    def lose(self, port: Port, percent: float, match: str) -> WireChange:
        chance = f"numgen random mod 10000 < {round(percent * 100)}" if percent < 100 else ""
        return self._ahead(port, f"{match} {chance} drop")

    def limit(self, port: Port, rate: str) -> WireChange:
        return self._queue(port, f"tbf rate {shlex.quote(rate)} burst 4kb latency 400ms")

    def distort(
        self,
        port: Port,
        match: str,
        delay: float,
        jitter: float,
        corrupt: float,
        is_silent: bool,
        is_in_header: bool = False,
    ) -> WireChange:
        """Delays frames by milliseconds, or flips a bit in a percentage of them."""
        if not (match or is_silent or is_in_header) and has_netem(self._namespaces):
            return self._queue(port, f"netem limit 10000 delay {delay:g}ms {jitter:g}ms corrupt {corrupt:g}%")
        near = self._near(port)
        settings = (
            near,
            self._far(port),
            delay / 1000,
            jitter / 1000,
            corrupt / 100,
            int(is_silent),
            int(is_in_header),
        )
        relay = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("relay.py")), *map(str, settings)])
        # The relay comes back once it listens. It gets the frames that the chain lets by instead of handing across.
        start = f"[ -e {HOME}/{near}.relay ] || {relay} >{HOME}/{near}.relay"
        divert = self._ahead(port, f"meta protocol ip {match} meta pkttype set host accept")
        return WireChange(f"{start}; {divert.do}", divert.undo)

    def _ahead(self, port: Port, rule: str) -> WireChange:
        chain = f"netdev wires {self._near(port)}"
        restore = f'flush chain {chain}; add rule {chain} fwd to "{self._far(port)}"'
        return WireChange(shlex.join(["nft", f"insert rule {chain} {rule}"]), shlex.join(["nft", restore]))

    def _queue(self, port: Port, discipline: str) -> WireChange:
        place = f"dev {self._far(port)} root"
        return WireChange(f"tc qdisc replace {place} {discipline}", f"tc qdisc del {place}")


def has_netem(namespaces: Namespaces) -> bool:
    return namespaces.run(None, "tc qdisc add dev lo root netem; tc qdisc del dev lo root").status == 0
