"""An OpenFlow switch: its controller, ports, flow entries and groups."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Literal, NamedTuple

from rootward.network.addresses import Prefix
from rootward.network.citation import Citation, Cited
from rootward.network.table import Table


class FlowMatch(NamedTuple):
    """None matches anything."""

    in_port: str | None = None
    source_mac: str | None = None
    destination_mac: str | None = None
    protocol: str | None = None
    """ip, arp, icmp, tcp, udp and so on."""
    source: Prefix | None = None
    destination: Prefix | None = None
    source_port: int | None = None
    destination_port: int | None = None
    others: frozenset[str] = frozenset()
    """Conditions that are not modelled, only to be compared."""

    @property
    def size(self) -> int:
        return sum(value is not None for value in self[:-1]) + len(self.others)

    @property
    def host(self) -> IPv4Address | None:
        """The destination, if it is one address."""
        is_host = self.destination and self.destination.prefixlen == 32 and self.destination.version == 4
        return IPv4Address(self.destination[0]) if self.destination and is_host else None


class FlowAction(NamedTuple):
    kind: Literal["output", "group", "in_port", "set_destination_mac", "meter", "edit", "unknown"]
    """`edit` changes something that does not steer the frame."""
    value: str = ""


class FlowEntry(NamedTuple):
    source: Citation
    table: int
    priority: int
    match: FlowMatch
    actions: tuple[FlowAction, ...]
    """With none, it drops."""
    hits: int

    @property
    def key(self) -> tuple[int, int, FlowMatch]:
        return self.table, self.priority, self.match


@dataclass
class Switch:
    bridges: list[str] = field(default_factory=list)
    members: set[str] = field(default_factory=set)
    controller: tuple[IPv4Address, int] | None = None
    controller_source: Citation | None = None
    is_connected: bool | None = None
    last_error: Citation | None = None
    """In connecting to the controller."""
    was_refused: bool = False
    """Whether that error came from a closed port."""
    datapath: Cited[str] | None = None
    port_names: dict[str, str] = field(default_factory=dict)
    """By OpenFlow's number."""
    closed_ports: dict[str, Citation] = field(default_factory=dict)
    """Those that are set not to forward, or not to receive."""
    flows: Table[tuple[int, int, FlowMatch], FlowEntry] = field(default_factory=Table)
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The ports of each one's buckets."""

    def port_name(self, port: str) -> str:
        return self.port_names.get(port, port)
