"""A device as a configuration would make it, with nothing that it had learned."""

from collections.abc import Set
from copy import copy, deepcopy
from dataclasses import fields, replace
from ipaddress import IPv4Interface

from rootward.dataplane.forwarding import can_derive
from rootward.network.config.device import DeviceConfig
from rootward.network.config.interfaces import InterfaceConfig
from rootward.network.configured import settle
from rootward.network.device import Device, Vrf
from rootward.network.interfaces import Interface
from rootward.network.ports import port_key
from rootward.network.routes import DYNAMIC
from rootward.network.topology import Endpoint

_LEARNED = (
    "stp", "lag_members", "vtep_peers", "mlag", "fhrp", "vlan_ports", "all_trunks", "bfd", "ipsec", "own_traces",
    "ospf_areas", "remote_vteps", "mac_table", "statements",
)  # fmt: skip


def has_learned_state(device: Device) -> bool:
    tables = device.fib or device.rib or device.sessions or device.adjacencies
    return bool(tables or device.shown.interfaces or device.interfaces.complete)


def configured_as(old: Device, edited: DeviceConfig | None, disputed: Set[Endpoint]) -> Device:
    """With None, it keeps its own configuration. A port that was seen to be down stays so, unless it is `disputed`."""
    kept = (each.name for each in fields(Device) if each.name not in (*_LEARNED, "vrfs", "interfaces"))
    new = Device(**{name: getattr(old, name) for name in kept})
    new.running_config = edited or old.running_config
    config = new.config or DeviceConfig()
    whole = {port_key(name) for name, each in config.interfaces.items() if each.is_whole}
    shown = {name: each for name, each in old.shown.interfaces.items() if port_key(name) not in whole}
    acls = {key: each for key, each in old.shown.acls.items() if key not in config.acls}
    new.shown = replace(old.shown, interfaces=shown, acls=acls)
    ports = (_port(old, each, disputed, config) for each in old.interfaces.rows if not each.is_only_configured)
    new.interfaces.replace(ports, old.interfaces.complete)
    for key, tables in old.vrfs.items():
        new.vrfs[key] = own = Vrf(addresses=copy(tables.addresses), policy_tables=tables.policy_tables)
        if not can_derive(old):
            # Where only output shows a device, its list of BGP peers is all that is known of its settings.
            own.fib, own.rib, own.bgp = tables.fib, tables.rib, tables.bgp
            continue
        derived = (*DYNAMIC, "static") if "static_routes" in config.whole_sections and old.is_network_os else DYNAMIC
        configured = {each.prefix for each in old.settings.static_routes}
        kept_rows = (each for each in tables.fib.rows if each.origin not in derived)
        own.fib.replace([each for each in kept_rows if each.origin != "static" or each.prefix not in configured], None)
    settle(new)
    return new


def _port(device: Device, old: Interface, disputed: Set[Endpoint], config: DeviceConfig) -> Interface:
    port = copy(old)
    port.addresses, port.ipv6_addresses, port.unmasked = deepcopy((old.addresses, old.ipv6_addresses, old.unmasked))
    was, own = (_settings_of(each, old.name) for each in (device.config or config, config))
    if was is not own:
        before, after = (dict(each.addresses if each else ()) for each in (was, own))
        port.addresses = {each: line for each, line in port.addresses.items() if each in after or each not in before}
        new = (each for each in after.items() if each[0] not in before)
        port.addresses |= {address: line for address, line in new if isinstance(address, IPv4Interface)}
    if not device.is_network_os:
        port.is_enabled |= bool(was and was.shutdown and not (own and own.shutdown))
        port.has_carrier |= port.is_enabled and Endpoint(device.name, old.name) in disputed
        return port
    if own and not old.is_enabled and not own.shutdown:
        port.is_enabled = port.has_carrier = True
    if old.is_enabled and (old.kind or Endpoint(device.name, old.name) in disputed):
        # An SVI, a LAG or a tunnel follows what is under it.
        port.has_carrier, port.is_error_disabled, port.is_only_configured = True, False, bool(own)
        port.speed = port.duplex = None
    if own and own.mtu:
        port.mtu = None
    return port


def _settings_of(config: DeviceConfig, port: str) -> InterfaceConfig | None:
    spelt_otherwise = (each for name, each in config.interfaces.items() if port_key(name) == port_key(port))
    return config.interfaces.get(port) or next(spelt_otherwise, None)
