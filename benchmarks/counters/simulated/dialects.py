"""What snmp_exporter and gnmic call each quantity, and in which unit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rootward.model.series import Series


class Metric(NamedTuple):
    name: str
    labels: str = ""
    """NAME=VALUE;…, where a value may name a fact of the port or the session in braces."""
    unit: Callable[[Series], Series] = np.floor


class Dialect(NamedTuple):
    job: str
    device_labels: str
    port: str
    lag: str
    vlan: str
    metrics: dict[str, tuple[Metric, ...]]


def _times(factor: float, decimals: int = 0) -> Callable[[Series], Series]:
    return lambda values: np.round(values * factor, decimals)


def _coded(up: int, down: int) -> Callable[[Series], Series]:
    return lambda values: np.where(values, up, down)


def _counter32(values: Series) -> Series:
    return np.floor(values) % 2**32


def _table(*parts: dict[str, Metric | tuple[Metric, ...]]) -> dict[str, tuple[Metric, ...]]:
    return {key: (each,) if isinstance(each, Metric) else each for part in parts for key, each in part.items()}


_MEMORY = 8 * 2**30
_IF = "ifIndex={index};ifName={port};ifDescr={port};ifAlias={alias}"
_WAYS = ("In", "Out")
_CASTS = {"unicast": "Ucast", "multicast": "Multicast", "broadcast": "Broadcast"}
_STANDARD_MIBS = {
    "up": Metric("up"),
    "uptime": Metric("sysUpTime", "", lambda seconds: _counter32(100 * seconds)),
    "oper": Metric("ifOperStatus", _IF, _coded(1, 2)),
    "admin": Metric("ifAdminStatus", _IF, _coded(1, 2)),
    "speed": Metric("ifHighSpeed", _IF, _times(1e-6)),
    **{f"{way.lower()}_octets": Metric(f"ifHC{way}Octets", _IF) for way in _WAYS},
    **{f"{w.lower()}_{cast}": Metric(f"ifHC{w}{word}Pkts", _IF) for w in _WAYS for cast, word in _CASTS.items()},
    **{f"{w.lower()}_{x.lower()}": Metric(f"if{w}{x}", _IF, _counter32) for w in _WAYS for x in ("Errors", "Discards")},
    "crc": Metric("dot3StatsFCSErrors", _IF, _counter32),
    "lag_index": Metric("dot3adAggPortAttachedAggID", _IF),
    "bgp": Metric("bgpPeerState", "bgpPeerRemoteAddr={peer}", _coded(6, 3)),
}
OLD_COUNTERS = _table(
    {
        quantity: metric._replace(name=metric.name.replace("HC", ""), unit=_counter32)
        for quantity, metric in _STANDARD_MIBS.items()
        if "HC" in metric.name
    }
)
"""Of a device that is polled for its 32-bit counters."""

_SENSOR = "entPhysicalIndex=1{index:03}%d;entPhysicalName={port} %s Power Sensor;entSensorType=14"
_SENSOR += ";entSensorScale=9;entSensorPrecision=1"
_RECEIVE = _SENSOR % (1, "Receive")
_LOW = _RECEIVE + ";entSensorThresholdRelation=lessThan;entSensorThresholdSeverity="
_POOL = "ciscoMemoryPoolType=1;ciscoMemoryPoolName=Processor"
_INLET = "ciscoEnvMonTemperatureStatusIndex=1;ciscoEnvMonTemperatureStatusDescr=Inlet"
_CISCO = {
    "rx_power": Metric("entSensorValue", _RECEIVE, _times(10)),
    "tx_power": Metric("entSensorValue", _SENSOR % (2, "Transmit"), _times(10)),
    "rx_warning": Metric("entSensorThresholdValue", _LOW + "minor", _times(10)),
    "rx_alarm": Metric("entSensorThresholdValue", _LOW + "critical", _times(10)),
    "prefixes": Metric("cbgpPeerAcceptedPrefixes", "bgpPeerRemoteAddr={peer};cbgpPeerAddrFamilyAfi=1"),
    "cpu": Metric("cpmCPUTotal1minRev", "cpmCPUTotalIndex=1", _times(100)),
    "memory": (
        Metric("ciscoMemoryPoolUsed", _POOL, _times(2**31)),
        Metric("ciscoMemoryPoolFree", _POOL, lambda share: np.round((1 - share) * 2**31)),
    ),
    "temperature": Metric("ciscoEnvMonTemperatureStatusValue", _INLET),
    "temperature_limit": Metric("ciscoEnvMonTemperatureThreshold", _INLET),
}
_ENGINE = "jnxOperatingDescr=Routing Engine 0"
_JUNIPER = {
    "rx_power": Metric("jnxDomCurrentRxLaserPower", _IF, _times(100)),
    "tx_power": Metric("jnxDomCurrentTxLaserOutputPower", _IF, _times(100)),
    "rx_warning": Metric("jnxDomCurrentRxLaserPowerLowWarningThreshold", _IF, _times(100)),
    "rx_alarm": Metric("jnxDomCurrentRxLaserPowerLowAlarmThreshold", _IF, _times(100)),
    "prefixes": Metric("jnxBgpM2PrefixInPrefixesAccepted", "jnxBgpM2PeerRemoteAddr={peer};jnxBgpM2PrefixCountersAfi=1"),
    "cpu": Metric("jnxOperatingCPU", _ENGINE, _times(100)),
    "memory": Metric("jnxOperatingBuffer", _ENGINE, _times(100)),
    "temperature": Metric("jnxOperatingTemp", _ENGINE),
}

_STATE, _NAMED = "interfaces_interface_state_", "interface_name={port}"
_OPTIC, _CHANNEL = "components_component_transceiver_", "component_name={port};channel_index=0"
_LIMIT = _OPTIC + "thresholds_threshold_state_input_power_lower"
_BGP = "network_instances_network_instance_protocols_protocol_bgp_neighbors_neighbor_"
_NEIGHBOUR = "network_instance_name=default;neighbor_neighbor_address={peer}"
_HEAT = "components_component_state_temperature_"
_COUNTED = {name: name for name in ("octets", "errors", "discards")} | {cast: f"{cast}_pkts" for cast in _CASTS}
_OPENCONFIG = {
    "booted": Metric("system_state_boot_time", "", _times(1e9)),
    "oper": Metric(_STATE + "oper_status", _NAMED, _coded(1, 0)),
    "admin": Metric(_STATE + "admin_status", _NAMED, _coded(1, 0)),
    "speed": Metric(_STATE + "high_speed", _NAMED, _times(1e-6)),
    **{
        f"{way}_{quantity}": Metric(f"{_STATE}counters_{way}_{leaf}", _NAMED)
        for way in ("in", "out")
        for quantity, leaf in _COUNTED.items()
    },
    "crc": Metric(_STATE + "counters_in_fcs_errors", _NAMED),
    "transitions": Metric(_STATE + "counters_carrier_transitions", _NAMED),
    "bundled": Metric(
        "lacp_interfaces_interface_members_member_state_distributing", "interface_name={lag};member_interface={port}"
    ),
    "rx_power": Metric(_OPTIC + "physical_channels_channel_state_input_power_instant", _CHANNEL, _times(1, 2)),
    "tx_power": Metric(_OPTIC + "physical_channels_channel_state_output_power_instant", _CHANNEL, _times(1, 2)),
    "rx_warning": Metric(_LIMIT, "component_name={port};threshold_severity=WARNING", _times(1, 2)),
    "rx_alarm": Metric(_LIMIT, "component_name={port};threshold_severity=CRITICAL", _times(1, 2)),
    "bgp": Metric(_BGP + "state_session_state", _NEIGHBOUR, _coded(6, 3)),
    "prefixes": Metric(
        _BGP + "afi_safis_afi_safi_state_prefixes_received", _NEIGHBOUR + ";afi_safi_afi_safi_name=IPV4_UNICAST"
    ),
    "cpu": Metric("system_cpus_cpu_state_total_instant", "cpu_index=ALL", _times(100)),
    "memory": (
        Metric("system_memory_state_used", "", _times(_MEMORY)),
        Metric("system_memory_state_physical", "", lambda share: np.full(len(share), _MEMORY)),
    ),
    "temperature": Metric(_HEAT + "instant", "component_name=Chassis", _times(1, 1)),
    "temperature_limit": Metric(_HEAT + "alarm_threshold", "component_name=Chassis"),
}

_POLLED, _STREAMED = "instance={device}", "instance=gnmic:9804;source={device}:57400"
DIALECTS = {
    "cisco": Dialect("snmp", _POLLED, "Ethernet1/{}", "port-channel{}", "Vlan10", _table(_STANDARD_MIBS, _CISCO)),
    "juniper": Dialect("snmp", _POLLED, "et-0/0/{}", "ae{}", "irb.10", _table(_STANDARD_MIBS, _JUNIPER)),
    "openconfig": Dialect("gnmic", _STREAMED, "Ethernet{}", "Port-Channel{}", "Vlan10", _table(_OPENCONFIG)),
}
