"""A P4 switch's program and tables."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address

from rootward.network.citation import Citation


@dataclass
class Pipeline:
    headers: dict[str, tuple[int, Citation]] = field(default_factory=dict)
    """Each header's width in bits."""
    rewrites: dict[IPv4Address, tuple[str, Citation]] = field(default_factory=dict)
    """The MAC address that it gives packets for each destination."""
    unreachable: Citation | None = None
