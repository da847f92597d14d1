"""sdn_l3_clos: Open vSwitch in a Clos, routed by an OpenFlow controller over a management LAN."""

import json
from ipaddress import IPv4Network
from itertools import product
from typing import Any

from rootward.arena.lab.checks import Command
from rootward.arena.lab.network import Network, Node, Port, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.clos import populate
from rootward.arena.scenarios.programs import source_of
from rootward.arena.scenarios.services import browse

_SPINES_AND_LEAVES = {"s": (2, 4), "m": (4, 8), "l": (8, 16)}
_MANAGEMENT = IPv4Network("172.20.0.0/24")
_MANAGEMENT_PORT = "eth1"
_OPENFLOW_PORT = 6653
_GATEWAY_MAC = "02:00:00:00:00:01"
_OPEN_VSWITCH = """\
mkdir -p /etc/openvswitch /run/openvswitch /var/log/openvswitch
ovsdb-tool create /etc/openvswitch/conf.db /usr/share/openvswitch/vswitch.ovsschema
ovsdb-server --remote=punix:/run/openvswitch/db.sock --pidfile --detach -vconsole:err -vsyslog:warn
ovs-vsctl --no-wait init -- set open_vswitch . other_config:n-handler-threads=1 other_config:n-revalidator-threads=1
ovs-vswitchd --pidfile --detach -vconsole:emer -vsyslog:info 2>/dev/null"""


def sdn_l3_clos(size: Size) -> Network:
    spine_count, leaf_count = _SPINES_AND_LEAVES[size]
    builder = Builder("sdn_l3_clos", size)
    builder.need("openvswitch", "os-ken", "ethtool", "/dev/net/tun")
    controller = builder.node("controller1", "server", "controller")
    spines = [builder.node(f"spine{n}", "switch", "spine") for n in range(1, spine_count + 1)]
    leaves = [builder.node(f"leaf{n}", "switch", "leaf") for n in range(1, leaf_count + 1)]
    management = builder.switch("mgmt1", "management")
    for number, node in enumerate([controller, *spines, *leaves], 1):
        builder.address(builder.cable(node, management)[0], f"{_MANAGEMENT[number]}/{_MANAGEMENT.prefixlen}")
    for leaf, spine in product(leaves, spines):
        near, far = builder.cable(leaf, spine)
        builder.place("uplink", node=leaf.name, port=_number(near), peer=spine.name, peer_port=_number(far))
    for number, leaf in enumerate(leaves, 1):
        # The gateway is no port: only the controller answers for it.
        subnet = IPv4Network(f"10.1.{number}.0/24")
        builder.lans.append(Lan(subnet, Port(node=leaf.name, name="br0", address=f"{subnet[1]}/24")))
    browse(builder, *populate(builder, builder.lans, leaves))

    racks = {lan.gateway.node: lan for lan in builder.lans}
    switches = []
    for number, switch in enumerate([*spines, *leaves], 1):
        _start_switch(builder, switch, number)
        switches.append(_described(builder, switch, number, racks.get(switch.name)))
    controller.borrowed.append("python3")
    controller.files["/opt/fabric_controller.py"] = source_of("fabric_controller")
    fabric = {"gateway_mac": _GATEWAY_MAC, "switches": switches}
    controller.files["/etc/fabric/fabric.json"] = json.dumps(fabric, indent=1) + "\n"
    command = f"python3 /opt/fabric_controller.py --ofp-tcp-listen-port {_OPENFLOW_PORT}"
    builder.daemon(controller, command, log="controller")
    builder.place("controller", node=controller.name, port=_OPENFLOW_PORT)
    builder.network.patience = 4
    return builder.finish()


def _number(port: Port) -> int:
    return int(port.name.removeprefix("eth"))


def _data_ports(switch: Node) -> list[Port]:
    return [port for port in switch.ports.values() if port.name != _MANAGEMENT_PORT]


def _start_switch(builder: Builder, switch: Node, number: int) -> None:
    switch.reads_frames = True
    datapath_id = f"{number:016x}"
    settings = f"datapath_type=netdev fail_mode=secure other_config:datapath-id={datapath_id}"
    parts = ["add-br br0", f"set bridge br0 {settings} other_config:disable-in-band=true"]
    for port in _data_ports(switch):
        parts += [f"add-port br0 {port.name}", f"set interface {port.name} ofport_request={_number(port)}"]
    target = f'target=\\"tcp:{_MANAGEMENT[1]}:{_OPENFLOW_PORT}\\"'
    parts += [f"--id=@it create controller {target} max_backoff=1000", "set bridge br0 controller=@it"]
    switch.startup += [_OPEN_VSWITCH, "ovs-vsctl -- " + " \\\n  -- ".join(parts)]
    has_flows = "ovs-ofctl dump-flows br0 | grep -q priority=100"
    builder.check(Command(at=switch.name, command=has_flows, says=f"{switch.name} has its flows", within=10))
    builder.place("openflow_switch", node=switch.name, tier=switch.tier, datapath_id=datapath_id)


def _described(builder: Builder, switch: Node, number: int, rack: Lan | None) -> dict[str, Any]:
    ports = {builder.network.far_end(port).node: _number(port) for port in _data_ports(switch)}
    entry: dict[str, Any] = {"id": number, "name": switch.name, "ports": ports}
    if rack:
        hosts = [{"ip": host.ip, "mac": host.mac, "port": ports.pop(host.node)} for host in rack.members]
        entry |= {"subnet": str(rack.subnet), "gateway": rack.gateway.ip, "hosts": hosts}
    return entry
