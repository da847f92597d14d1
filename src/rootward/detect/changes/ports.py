"""Ports that no longer work, gateways that are gone, and VLANs that a port no longer carries."""

from collections.abc import Iterator
from functools import partial

from rootward.dataplane.vlans import SwitchedPort, switched_port, switched_ports
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model, once_for_each_model
from rootward.model.resource import Resource
from rootward.network.addresses import Address
from rootward.network.device import Device
from rootward.network.topology import Endpoint


def lost_ports(both: Comparison) -> Iterator[Loss]:
    for name in both.devices:
        old, new = both.before.devices[name], both.now.devices[name]
        for port in (each for each in old.interfaces if _is_in_use(both.before, Endpoint(name, each))):
            end = Endpoint(name, port)
            if not _is_down(end, both.before) and _is_down(end, both.now):
                is_shut = port in new.interfaces and not new.interfaces[port].is_enabled
                kind, reason = ("interface_shutdown", None) if is_shut else ("logical_interface_down", "no_longer_up")
                yield Loss("port", kind, reason, Resource(name, port), partial(_is_down, end))
            elif not _is_bare(end, both.before) and _is_bare(end, both.now) and not _is_down(end, both.now):
                yield Loss("port", "address_missing", "removed", Resource(name, port), partial(_is_bare, end))
        for port, settings in old.settings.interfaces.items():
            for address in (each.value for group in settings.fhrp for each in group.addresses):
                shows_in = partial(_has_no_gateway, address)
                if not shows_in(both.before) and shows_in(both.now):
                    resource = Resource(name, port, address=str(address))
                    yield Loss("port", "address_missing", "gateway_removed", resource, shows_in)


def _is_in_use(model: Model, end: Endpoint) -> bool:
    """A port that has nothing set and no known cable is a spare one."""
    config = model.devices[end.device].settings.interface(end.port)
    switchport = config.switchport
    is_set = config.lag or (switchport and (switchport.access_vlan or switchport.allowed_vlans or switchport.mode))
    has_parts = any(each.parent == end.port for each in model.devices[end.device].settings.interfaces.values())
    return bool(is_set or has_parts or model.tracer.lans.port(*end) or model.snapshot.network.far_end(end))


def _is_down(end: Endpoint, model: Model) -> bool:
    state, routed = model.devices[end.device].interfaces.get(end.port or ""), model.tracer.lans.port(*end)
    down = model.tracer.lans.down(routed) if routed else None
    # A port whose far end is shut down is that end's loss.
    return not (state and state.is_up) or bool(down and down[0].device == end.device)


def _is_bare(end: Endpoint, model: Model) -> bool:
    return model.tracer.lans.port(*end) is None


def _has_no_gateway(address: Address, model: Model) -> bool:
    lans = model.tracer.lans
    return all(lans.down(each) for each in (*lans.gateways(address), *lans.owners(address)))


def lost_vlans(both: Comparison) -> Iterator[Loss]:
    for name in both.devices:
        old = both.before.devices[name]
        for port in switched_ports(old):
            end = Endpoint(name, port.config.name)
            if _is_down(end, both.before) or _is_down(end, both.now) or not _is_in_use(both.before, end):
                continue
            for vlan in sorted(_carried(end, both.before) - _carried(end, both.now)):
                if _is_needed(both.before, port, vlan):
                    resource, params = Resource(name, end.port), {"vlan": str(vlan)}
                    shows_in = partial(_lacks, end, vlan)
                    yield Loss("vlan", "vlan_partitioned", "no_longer_carried", resource, shows_in, params, vlan=vlan)
        vtep = old.settings.switching.vtep
        for vlan, vni in vtep.vlan_vnis.items() if vtep else ():
            has_left = both.differs(name, ("switching", "vtep", "vlan_vnis", vlan))
            if has_left(both.now) and _has_elsewhere(both.now, name, vni.value):
                params = {"vlan": str(vlan), "vni": str(vni.value)}
                yield Loss("vlan", "vlan_partitioned", "left_its_vni", Resource(name), has_left, params, vlan=vlan)


def _has_elsewhere(model: Model, name: str, vni: int) -> bool:
    vteps = (each.settings.switching.vtep for other, each in model.devices.items() if other != name)
    return any(each.value == vni for vtep in vteps if vtep for each in vtep.vlan_vnis.values())


def _lacks(end: Endpoint, vlan: int, model: Model) -> bool:
    return vlan not in _carried(end, model)


def _far(model: Model, end: Endpoint) -> SwitchedPort | None:
    """A LAG's far end is that of its members."""
    device = model.devices[end.device]
    names = [end.port, *(name for name, each in device.interfaces.items() if each.lag == end.port)]
    ends = filter(None, (model.snapshot.network.far_end(Endpoint(end.device, name)) for name in names))
    return next((switched_port(model.devices[each.device], each.port) for each in ends), None)


def _carried(end: Endpoint, model: Model) -> set[int]:
    """Of the VLANs that the network is known to have."""
    if not (port := switched_port(model.devices[end.device], end.port)):
        return set()
    mode, own = port.mode(_far(model, end)), port.switchport
    named = {each.value for each in (port.access_vlan, own.voice_vlan) if each}
    if mode == "trunk":
        listed = own.allowed_vlans.value if own.allowed_vlans and len(own.allowed_vlans.value) < 1000 else ()
        named = {*listed, *_known_vlans(model)}
    return {each for each in named if not port.refusal(each, mode or "access")}


@once_for_each_model
def _known_vlans(model: Model) -> set[int]:
    return {vlan for each in model.devices.values() for vlan in (*each.settings.switching.vlans, *_used(each))}


def _used(device: Device, but: str | None = None) -> set[int]:
    """By a host's port, an SVI or a VXLAN segment."""
    ports = [each for each in device.settings.interfaces.values() if not each.shutdown and each.name != but]
    switched = (each.switchport for each in ports if each.switchport)
    vtep = device.settings.switching.vtep
    own = {each.value for port in switched for each in (port.access_vlan, port.voice_vlan) if each}
    return own | {each.vlan.value for each in ports if each.vlan} | set(vtep.vlan_vnis if vtep else ())


def _is_needed(model: Model, port: SwitchedPort, vlan: int) -> bool:
    """A trunk may be pruned of a VLAN that leads nowhere on one of its sides."""
    far = _far(model, Endpoint(port.device.name, port.config.name))
    if port.mode(far) != "trunk":
        return vlan != 1 or port.switchport.access_vlan is not None or far is not None
    if far and far.refusal(vlan, far.mode(port)):
        return False
    return all(_leads_on(model, each, vlan) for each in (port, far) if each)


def _leads_on(model: Model, port: SwitchedPort, vlan: int) -> bool:
    device = port.device
    if vlan in _used(device, but=port.config.name) or "interfaces" not in device.settings.whole_sections:
        return True
    others = (each for each in switched_ports(device) if each.config is not port.config and not each.config.shutdown)
    return any(vlan in _carried(Endpoint(device.name, each.config.name), model) for each in others)
