"""Measurements over time: the arrays that radio KPIs and counters share, and one monitored quantity."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from rootward.model.resource import Resource

if TYPE_CHECKING:  # Most incidents are logs, and need not wait for numpy.
    import numpy as np
    from numpy.typing import NDArray

Series: TypeAlias = "NDArray[np.float64]"
"""A value for each row, or NaN where it is missing."""
Mask: TypeAlias = "NDArray[np.bool_]"
Indexes: TypeAlias = "NDArray[np.intp]"

Quantity = Literal[
    # Of a port. A state is 1 for up and 0 for down.
    "oper_status",
    "admin_status",
    "carrier_changes",
    "speed",  # bit/s
    "in_octets",
    "out_octets",
    "in_packets",  # `part` tells unicast, multicast and broadcast apart, where they are counted apart.
    "out_packets",
    "in_errors",
    "out_errors",
    "crc_errors",
    "in_discards",
    "out_discards",  # `part` is the queue, where each has a counter.
    "lag_member",  # 1 while the port belongs to the LAG that `part` names.
    # Of an optic, in dBm. `part` is the lane.
    "rx_power",
    "tx_power",
    "rx_power_low_warning",
    "rx_power_low_alarm",
    "tx_power_low_warning",
    "tx_power_low_alarm",
    # Of a session, which has a `peer`, a `port` or both.
    "bgp_state",
    "bfd_state",
    "ospf_state",
    "isis_state",
    "prefixes",  # Taken from the peer. `part` is the address family.
    # Of a device. `part` is the processor, pool, sensor, fan or supply.
    "reachable",  # 1 if the poll was answered.
    "uptime",  # seconds
    "boot_time",  # seconds since 1970
    "routes",
    "transport_errors",  # Segments and datagrams that came for it, and that it could not use. `part` is the protocol.
    "cpu",  # The share that is in use, from 0 to 1.
    "cpu_idle",  # Seconds that one processor was idle.
    "memory",  # The share that is in use, from 0 to 1.
    "memory_used",  # bytes
    "memory_free",
    "memory_total",
    "temperature",  # °C
    "temperature_limit",
    "fan_state",
    "power_state",
    # Of a probe from `device` to `peer`. `device` is empty where the prober is not named.
    "probe_success",  # The share that was answered, from 0 to 1.
    "probe_sent",
    "probe_answered",
    "probe_delay",  # seconds
]

Form = Literal["counter", "counter32", "rate", "increase", "level"]
"""A `counter` only grows until it is reset, and a `counter32` wraps as well. A `rate` is a counter's growth a second,
and an `increase` its growth since the sample before. All else is a `level`."""


@dataclass(slots=True, eq=False)
class TimeSeries:
    """One quantity of one thing. Names are as the input spells them, less the port number of an exporter."""

    quantity: Quantity
    form: Form
    device: str
    times: Series
    """Seconds since 1970, rising. Series that were polled together share one array."""
    values: Series
    """In the quantity's unit. Those of a `counter32` are as they were read."""
    name: str
    """What the input calls the metric."""
    file: str
    line: int
    port: str | None = None
    peer: str | None = None
    part: str | None = None


Unit = Literal["state", "share", "bit/s", "per_second", "number", "dBm", "°C", "seconds"]


@dataclass(slots=True, eq=False)
class Curve:
    """What is judged and plotted: a series as it was read, or a rate or a share that was worked out from some."""

    measure: str
    """The id of its title in the packs."""
    unit: Unit
    times: Series
    values: Series
    sources: Sequence[TimeSeries]
    resource: Resource


@dataclass
class Metrics:
    """Every series of an input. Each is one record."""

    series: list[TimeSeries] = field(default_factory=list)
    routine: int = 0
    """Those that a pack knows to say nothing of a fault, or that only name or describe others."""
    unread: Counter[str] = field(default_factory=Counter)
    """By name, those that no pack knows, or that name no device."""

    def __len__(self) -> int:
        return len(self.series) + self.routine + self.unread.total()
