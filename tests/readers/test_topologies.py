"""Each case gives files, the links that they hold, and a part of each warning."""

import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward import InputError
from rootward.readers.formats import DocumentFormat, TextFormat
from rootward.readers.inputs import read_topology
from rootward.readers.options import ReadOptions
from rootward.readers.topologies.registry import FORMATS
from tests.support import outside_data

AB = ["a:eth1 b:eth2"]


@pytest.fixture
def load(write):
    def load(files):
        names = [write(name, body if isinstance(body, str) else json.dumps(body)) for name, body in files.items()]
        return read_topology(names, ReadOptions())

    return load


def links_in(reading):
    return sorted(" ".join(":".join(filter(None, end)) for end in link) for link in reading.topology.links())


def lab(links, nodes="{a: {kind: linux}, b: }"):
    return {"lab.clab.yml": f"name: demo\ntopology:\n  nodes: {nodes}\n  links:\n" + "".join(f"    - {link}\n" for link in links)}  # fmt: skip


# fmt: off
LABS = {
    "brief": (lab(['endpoints: ["a:eth1", "b:eth2"]']), AB),
    "extended": (lab(["{type: veth, endpoints: [{node: a, interface: eth1}, {node: b, interface: eth2}]}"]), AB),
    "variables": (lab(["endpoints: [${LEFT:=a}:eth1, b:eth${N-2}]"]), AB),
    "no links": (lab([]), []),
    "as JSON": ({"lab.json": {"topology": {"nodes": {"a": None, "b": {}}, "links": [{"endpoints": ["a:eth1", "b:eth2"]}]}}}, AB),
    "cEOS ports": (lab(["endpoints: [a:eth1_2, b:eth2]"], "{a: {kind: ceos}, b: }"), ["a:Ethernet1/2 b:eth2"]),
    "cEOS ports that a file maps": (lab(["endpoints: [a:eth1, b:eth2]"], "{a: {kind: ceos, binds: ['m.json:/mnt/flash/EosIntfMapping.json']}, b: }"), ["a b:eth2"], "what its nodes call a:eth1"),
    "SR OS with two line cards": (lab(["endpoints: [a:eth7, b:eth2]"], "{a: {kind: nokia_sros, type: 'lc: slot=1 ___ lc: slot=2'}, b: }"), ["a b:eth2"], "what its nodes call a:eth7"),
    "XRd with another NIC": (lab(["endpoints: [a:eth1, b:eth2]"], "{a: {kind: cisco_xrd_vrouter, env: {XRD_NIC_TYPE: igb}}, b: }"), ["a:GigabitEthernet0/0/0/0 b:eth2"]),
    "out of the lab": (lab(["endpoints: [a:eth1, host:x]", "endpoints: [macvlan:en0, b:eth1]", "{type: vxlan, endpoint: {node: a, interface: eth2}}", "{type: dummy, endpoint: {node: a, interface: eth3}}"]), [], "3 links lead out of the lab"),
    "an undeclared node": (lab(["endpoints: [a:eth1, spnie1:eth2]"], "{a: , spine1: }"), ["a:eth1 spnie1:eth2"], 'did you mean "spine1"'),
    "one endpoint": (lab(["endpoints: [a:eth1]", "7"]), [], "link 1 lacks two endpoints", "link 2 lacks"),
    "a name that YAML reads as false": (lab([], "{no: , b: }"), [], "put the name in quotes"),
}
# fmt: on


def imported(*cables):
    """Each cable is "device kind port device kind port"; a port's spaces are underscores."""
    rows = [",".join(word.replace("_", " ").strip() for word in cable.split()) for cable in cables]
    return "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,status\n" + "\n".join(rows)


def exported(*rows):
    return "ID,Label,Device A,Termination A,Device B,Termination B,Status,Type\n" + "".join(
        f"1,,{row}\n" for row in rows
    )


def port(device, name, **fields):
    return {"device": device if isinstance(device, dict) else {"id": device, "name": device}, "name": name, **fields}


def cable(a_type, a, b_type, b, status="connected"):
    ends = {"a": (a_type, a), "b": (b_type, b)}
    sides = {f"{side}_terminations": [{"object_type": kind, "object": end}] for side, (kind, end) in ends.items()}
    return {"status": {"value": status}, **sides}


def page(results, count=None, following=None):
    return {"count": count or len(results), "next": following, "previous": None, "results": results}


IF, FRONT, REAR, CIRCUIT = "dcim.interface", "dcim.frontport", "dcim.rearport", "circuits.circuittermination"
A, B = port("a", "eth1"), port("b", "eth2")
TRUNK = imported(
    f"a {IF} eth1 p1 {FRONT} 1", f"c {IF} eth1 p1 {FRONT} 2", f"p1 {REAR} MPO p2 {REAR} MPO",
    f"p2 {FRONT} 8 b {IF} eth2", f"p2 {FRONT} 7 d {IF} eth2",
)  # fmt: skip
FRONTS = "Name,Device,Rear port,Position\n1,p1,MPO,1\n2,p1,MPO,2\n8,p2,MPO,1\n7,p2,MPO,2\n"
MAPPED = "Name,Device,Label,Type,Color,Positions,Mappings,Description\n"
NEW_FRONTS = MAPPED + "".join(f"{n},{p},,LC,,1,MPO:{at},\n" for n, p, at in ("1 p1 1".split(), "2 p1 2".split(), "8 p2 1".split(), "7 p2 2".split()))  # fmt: skip
NEW_REARS = MAPPED + 'MPO,p1,,MPO,,12,"2:1, 1:1",\nMPO,p2,,MPO,,12,"8:1, 7:1",\n'
PAIRS = {"f.csv": MAPPED + "z,p,,LC,,1,y (to hall 2):1,\n", "r.csv": MAPPED + "y,p,to hall 2,LC,,1,z:1,\n"}
MEMBERS = "Name,Status,Role,Virtual Chassis\nm1,Active,Access,s\nm2,Active,Access,s\nb,Active,Core,\n"
STACKED = exported("m1,Gi1/0/1,b,eth1,,", "m2,Gi2/0/1,b,eth2,,", "m1,StackPort1,m2,StackPort2,,")
STACK = ["b:eth1 s:Gi1/0/1", "b:eth2 s:Gi2/0/1"]
MEMBER_CABLES = [cable(IF, port({"id": n, "name": name}, f"Gi{n}/0/1"), IF, port("b", f"eth{n}")) for n, name in ((1, "m1"), (2, None))]  # fmt: skip

# fmt: off
NETBOX = {
    "mappings of front ports": ({"c.csv": TRUNK, "f.csv": NEW_FRONTS}, [*AB, "c:eth1 d:eth2"]),
    "mappings of both sides": ({"r.csv": NEW_REARS, "f.csv": NEW_FRONTS, "c.csv": exported("a,eth1,p1,1,,", "p1,MPO,p2,MPO,,", "p2,8,b,eth2,,")}, AB),
    "mappings of rear ports alone": ({"c.csv": TRUNK, "r.csv": NEW_REARS}, [], '"p1"', '"p2"'),
    "mappings of a plain pair": ({**PAIRS, "c.csv": exported("a,eth1,p,z,,", "p,y (to hall 2),b,eth2,,")}, AB),
    "mappings of a plain pair, with kinds of port": ({**PAIRS, "c.csv": imported(f"a {IF} eth1 p {FRONT} z", f"p {REAR} y b {IF} eth2")}, AB),
    "mappings of duplex ports": ({"c.csv": TRUNK, "f.csv": MAPPED + '1,p1,,LC,,2,"MPO:1, MPO:2",\n2,p1,,LC,,2,"MPO:4, MPO:3",\n8,p2,,LC,,2,"MPO:2, MPO:1",\n7,p2,,LC,,2,"MPO:3, MPO:4",\n'}, [*AB, "c:eth1 d:eth2"]),
    "export of interfaces, a breakout": ({"i.csv": 'Name,Device,Enabled,Connection\neth1,a,True,"b > eth2, b > eth3"\n'}, [*AB, "a:eth1 b:eth3"]),
    "export of interface connections": ({"i.csv": "Device,Interface,Connection,Reachable\na,eth1,b > eth2,True\n"}, AB),
    "a virtual chassis": ({"c.csv": STACKED, "d.csv": MEMBERS}, STACK),
    "a virtual chassis with its master's name": ({"d.csv": MEMBERS.replace(",s\n", ",m1\n"), "c.csv": STACKED}, [link.replace("s:", "m1:") for link in STACK]),
    "a virtual chassis, and a member seen by LLDP": ({"d.csv": MEMBERS, "b.txt": "Port  Neighbor Device ID  Neighbor Port ID  TTL\neth1  m1.example.net  Gi1/0/1  120\n"}, STACK[:1]),
    "a virtual chassis with the name of another's member": ({"d.csv": MEMBERS.replace("Core,", "Core,m1"), "c.csv": STACKED}, STACK, "member of another"),
    "an MLAG pair as a virtual chassis": ({"d.csv": MEMBERS, "c.csv": exported("m1,Et1,b,eth1,,", "m2,Et1,b,eth2,,")}, ["b:eth1 m1:Et1", "b:eth2 m2:Et1"], "stay apart"),
    "API, a virtual chassis": ({"c.json": MEMBER_CABLES, "v.json": [{"id": 1, "url": "/api/dcim/virtual-chassis/1/", "name": "s", "members": [{"id": 1, "name": "m1"}, {"id": 2, "name": None}]}]}, STACK),
    "API, members": ({"d.json": [{"id": n, "url": f"/api/dcim/devices/{n}/", "name": name, "virtual_chassis": {"id": 1, "name": "s"}} for n, name in ((1, "m1"), (2, None))], "c.json": MEMBER_CABLES}, STACK),
    "API, the ends of a circuit": ({"t.json": [{"id": side, "url": "/api/circuits/circuit-terminations/1/", "circuit": {"id": 1, "cid": "X"}, "term_side": side, "link_peers": [end], "link_peers_type": IF} for end, side in ((A, "A"), (B, "Z"))]}, AB),
    "API, a wireless link": ({"w.json": [{"id": 1, "url": "/api/wireless/wireless-links/1/", "interface_a": A, "interface_b": B}]}, AB),
    "import": ({"c.csv": imported(f"a {IF} eth1 b {IF} eth2", f"a {IF} eth3 b {IF} eth4 planned", "a dcim.powerport P0 pdu dcim.poweroutlet 1", "a consoleport c ts consoleserverport 1")}, AB),
    "export": ({"c.csv": exported("a (TAG7),eth1 (uplink),b,eth2,Connected,CAT6", "a,eth3,b,eth4,Planned,", "a,PSU0,pdu,Outlet 1,Connected,", "a,1,pdu,2,Connected,Power", "a,Console,ts,Port 1,Connected,")}, AB),
    "export, a breakout": ({"c.csv": exported('a,eth1,b,"eth2,eth3",Connected,')}, [*AB, "a:eth1 b:eth3"]),
    "export, a panel with one name for both sides": ({"c.csv": exported("a,eth1,p1,Port 4,,", "p1,Port 4,p2,Port 9,,", "b,eth2,p2,Port 9,,")}, AB),
    "export, named sides": ({"c.csv": exported("a,eth1,p1,Front 4,,", "p1,Rear 04,b,eth2,,")}, AB),
    "export, a panel known by its role": ({"c.csv": exported("a,eth1,p1,A4,,"), "d.csv": "Name,Status,Site,Role,Type,IP Address\np1,Active,x,Patch Panel,48,\n"}, [], "cannot tell where"),
    "export, a circuit": ({"c.csv": exported("a,eth1,,X1: Termination A,,", ",X1: Termination Z,b,eth2,,")}, AB),
    "export, unnamed devices": ({"c.csv": exported("a,eth1,Acme S1 (7),e0,,", "a,eth2,Acme S1 (8),e0,,")}, ["Acme S1 (7):e0 a:eth1", "Acme S1 (8):e0 a:eth2"]),
    "export of interfaces": ({"i.csv": 'Name,Device,Enabled,Type,Connection,IP Addresses\neth1,a,True,SFP,"b\n    \n  eth2",192.0.2.1/31\neth9,a,True,SFP,,\n'}, AB),
    "export of interfaces and of cables": ({"i.csv": "Name,Device,Link Peers\neth1,a,p1  4\n", "c.csv": exported("a,eth1,p1,4,,", "p1,4,b,eth2,,")}, AB),
    "positions in a trunk": ({"c.csv": TRUNK, "f.csv": FRONTS}, [*AB, "c:eth1 d:eth2"]),
    "the mapping comes first": ({"f.csv": FRONTS, "c.csv": TRUNK}, [*AB, "c:eth1 d:eth2"]),
    "a trunk with no mapping": ({"c.csv": TRUNK}, [], '"p1"', '"p2"'),
    "three panels": ({"c.csv": imported(f"a {IF} eth1 p1 {FRONT} F1", f"p1 {REAR} R1 p2 {REAR} Port_5", f"p2 {FRONT} Port_5 p3 {FRONT} 2", f"p3 {REAR} 2 b {IF} eth2")}, AB),
    "a loop": ({"c.csv": imported(f"a {IF} eth1 p1 {FRONT} 1", f"p1 {REAR} 1 p2 {FRONT} 1", f"p2 {REAR} 1 p1 {FRONT} 1")}, [], "does not end"),
    "a loop into a trunk": ({"c.csv": imported(f"a {IF} eth1 p1 {FRONT} 1", f"p1 {REAR} MPO p1 {FRONT} 2"), "f.csv": FRONTS}, [], "does not end"),
    "a panel with nothing behind it": ({"c.csv": imported(f"a {IF} eth1 p1 {FRONT} 1"), "f.csv": FRONTS}, [], 'stops at "p1 1"'),
    "circuits": ({"c.csv": imported(f"_ {CIRCUIT} X1 a {IF} eth1", f"_ {CIRCUIT} X1 b {IF} eth2", f"_ {CIRCUIT} X2 b {IF} eth3")}, AB, "1 circuit has no known far end"),
    "no device name": ({"c.csv": imported(f"_ {IF} e0 a {IF} eth1")}, [], "c.csv:2: this cable lacks a named device"),
    "API": ({"c.json": page([cable(IF, A, IF, B), cable(IF, port("a", "x"), IF, port("b", "y"), "planned"), cable("dcim.powerport", A, "dcim.poweroutlet", B)])}, AB),
    "API before 3.3": ({"c.json": [{"termination_a_type": IF, "termination_a": A, "termination_b_type": IF, "termination_b": B}]}, AB),
    "API, interfaces": ({"i.json": page([{**A, "enabled": True, "connected_endpoints": [B], "connected_endpoints_type": IF}])}, AB),
    "API, a panel": ({"c.json": [cable(IF, A, FRONT, port("p", "1")), cable(REAR, port("p", "x"), IF, B)], "f.json": [port("p", "1", rear_port={"name": "x"}, rear_port_position=1)]}, AB),
    "API, a panel since 4.5": ({"f.json": [port("p", "1", rear_ports=[{"position": 1, "rear_port": 5, "rear_port_position": 1}])], "c.json": [cable(IF, A, FRONT, port("p", "1")), cable(REAR, port("p", "x", id=5), IF, B)]}, AB),
    "API, a circuit": ({"c.json": [cable(IF, end, CIRCUIT, {"circuit": {"id": 1, "cid": "X"}, "term_side": side}) for end, side in ((A, "A"), (B, "Z"))]}, AB),
    "API, unnamed devices": ({"c.json": [cable(IF, port("a", f"eth{n}"), IF, port({"id": n, "name": None}, "e0")) for n in (1, 2)]}, ["a:eth1 unnamed-1:e0", "a:eth2 unnamed-2:e0"]),
    "API, one name at two sites": ({"c.json": [cable(IF, port("a", f"eth{n}"), IF, port({"id": n, "name": "sw"}, "e0")) for n in (1, 2)]}, ["a:eth1 sw:e0", "a:eth2 sw@2:e0"], "more than one"),
    "API, a missing page": ({"c.json": page([cable(IF, A, IF, B)], 2, "?offset=1")}, AB, "1 of 2 cables"),
    "API, both pages": ({"1.json": page([cable(IF, A, IF, B)], 2, "?offset=1"), "2.json": {**page([cable(IF, B, IF, A)], 2), "previous": "?"}}, AB),
    "API, a loose end": ({"c.json": [cable(IF, A, IF, B), {**cable(IF, A, IF, B), "b_terminations": []}]}, AB, "record 2 lacks"),
}
# fmt: on

IOS = "Device ID           Local Intf     Hold-time  Capability      Port ID\n"
JUNOS = "Local Interface    Parent Interface    Chassis Id          Port info          System Name\n"
EOS = "Port          Neighbor Device ID       Neighbor Port ID    TTL\n"
CDP = "-----\nDevice ID: b(FOX1234A5BC)\nEntry address(es):\n  IP address: 192.0.2.2\nPlatform: N9K,  Capabilities: Switch\nInterface: eth1,  Port ID (outgoing port): eth2\nHoldtime : 150 sec\n\nVersion :\nNX-OS\n"
LLDPCTL = "LLDP neighbors:\n-----\nInterface:    eth1, via: LLDP, RID: 1, Time: 0 day, 00:01:00\n  Chassis:\n    ChassisID:    mac 00:00:5e:00:53:01\n    SysName:      b\n  Port:\n    PortID:       mac 00:00:5e:00:53:02\n    PortDescr:    eth2\n"
ROW = "b                   eth1           120        R               eth2\n"

# fmt: off
NEIGHBOURS = {
    "named by its file": ({"a-show-lldp-neighbors.txt": IOS + ROW}, AB),
    "named by its folder": ({"a/cdp_neighbors_detail.txt": CDP}, AB),
    "a closing prompt": ({"out.txt": IOS + ROW + "\nTotal entries displayed: 1\na#"}, AB),
    **{prompt: ({"x.txt": f"{prompt}\n{IOS}{ROW}"}, AB) for prompt in ("a#sh lldp nei", "RP/0/RP0/CPU0:a#show lldp neighbors", "ops@a> show lldp neighbors", "<a>display lldp neighbor", "[~a]dis lldp nei", "a(config)# do show lldp neighbors", "[root@a ~]# lldpctl", "ops@a:~$ sudo lldpctl")},
    "several devices and commands": ({"x.txt": f"a#show lldp neighbors\n{IOS}{ROW}a#show clock\n10:00 UTC\nc#show lldp neighbors\n{EOS}Et1  d  Ethernet7  120\n"}, [*AB, "c:Et1 d:Ethernet7"]),
    "a pager": ({"a.txt": IOS + " --More-- \b\b\b\b        \b\b\b\b" + ROW}, AB),
    "a name that fills its column": ({"a.txt": IOS + "b.building-7.exampleeth1           120        R               eth2\n"}, ["a:eth1 b.building-7:eth2"]),
    "NX-OS, a wrapped name": ({"a.txt": IOS.replace("ID ", "ID  ", 1) + "b \n                     eth1          120                     eth2  \n"}, AB),
    "Junos, descriptions and no name": ({"a.txt": JUNOS + "ge-0/0/1   -   00:00:5e:00:53:01   to the core        b\nge-0/0/2   ae0   00:00:5e:00:53:02   eth0\n"}, ["00:00:5e:00:53:02:eth0 a:ge-0/0/2", "a:ge-0/0/1 b"]),
    "each end knows only its own port": ({"a.txt": JUNOS + "ge-0/0/1  -  00:00:5e:00:53:02  531   b\n", "b.txt": JUNOS + "ge-0/0/2  -  00:00:5e:00:53:01  517   a\n"}, ["a:ge-0/0/1 b:ge-0/0/2"]),
    "one end knows both": ({"a.txt": IOS + ROW + ROW.replace("eth1", "eth3").replace("eth2", "eth4"), "b.txt": EOS + "eth2  a  531  120\neth4  a  533  120\n"}, [*AB, "a:eth3 b:eth4"]),
    "both ends agree": ({"a.txt": IOS + ROW, "b.txt": EOS + "Ethernet2  a  Ethernet1  120\n"}, AB),
    "a row that is cut off": ({"a.txt": IOS + ROW + "c                   eth5           12"}, AB, "read 1 of the 2 neighbours"),
    "lldpctl": ({"a.txt": LLDPCTL}, AB),
    "lldpctl -f json": ({"a.lldp.json": {"lldp": {"interface": [{"eth1": {"chassis": {"b": {"id": {"value": "x"}}}, "port": {"id": {"type": "ifname", "value": "eth2"}}}}]}}}, AB),
    "lldpctl -f json0": ({"a.json": {"lldp": [{"interface": [{"name": "eth1", "chassis": [{"id": [{"value": "x"}], "name": [{"value": "b"}]}], "port": [{"id": [{"value": "eth2"}]}]}]}]}}, AB),
}
# fmt: on


def graphml(body, edges="undirected", keys=""):
    return {"g.graphml": f'<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{keys}<graph edgedefault="{edges}">\n{body}</graph></graphml>'}  # fmt: skip


def drawn(source, target):
    nodes = "".join(f'<node id="n{n}"><data key="d6"><y:ShapeNode><y:NodeLabel>{name}\n192.0.2.1<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>' for n, name in enumerate("ab"))  # fmt: skip
    return graphml(f'<node id="box"><graph>{nodes}</graph></node><edge source="n0" target="n1"><data key="d9"><y:Arrows source="{source}" target="{target}"/></data></edge>', "directed")  # fmt: skip


NODES = '<node id="a"/><node id="b"/>'
LABEL = '<key id="d0" for="node" attr.name="label"/>'
IDS = [{"id": "a"}, {"id": "b"}]

# fmt: off
GRAPHS = {
    "GraphML, ports as data": (graphml(NODES + '<edge source="a" target="b"><data key="d1">eth1</data><data key="d2">eth2</data></edge>', keys='<key id="d1" attr.name="source_port"/><key id="d2" attr.name="targetInterface"/>'), AB),
    "GraphML, directed with ports": (graphml(NODES + '<edge source="a" target="b" sourceport="eth1" targetport="eth2"/>', "directed"), AB),
    "GraphML, one label twice": (graphml('<node id="0"><data key="d0">Oslo</data></node><node id="1"><data key="d0">Oslo</data></node><edge source="0" target="1"/>', keys=LABEL), ["Oslo (0) Oslo (1)"], "several nodes are called"),
    "GraphML, an undeclared node": (graphml(NODES + '<edge source="a" target="c"/>'), ["a c"], 'g.graphml:3: a link ends at "c"'),
    "yEd": (drawn("none", "none"), ["a b"]),
    "node-link": ({"g.json": {"directed": False, "nodes": IDS, "links": [{"source": "a", "target": "b", "source_port": "eth1", "target_port": "eth2"}]}}, AB),
    "edges, by numeric id": ({"g.json": {"nodes": [{"id": 1, "name": "a"}, {"id": 0, "label": "b"}, {"id": 2, "name": "c"}], "edges": [{"from": 1, "to": 2}]}}, ["a c"]),
    "by place": ({"g.json": {"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}}, ["a b"]),
    "a broken edge": ({"g.json": {"nodes": IDS, "links": [{"source": "a", "target": "b"}, {"source": "a"}]}}, ["a b"], "edge 2 lacks two ends"),
    "adjacency": ({"g.json": {"directed": False, "nodes": IDS, "adjacency": [[{"id": name, "a_port": "eth1", "b_port": "eth2"}] for name in "ba"]}}, AB),
    "a symmetric map": ({"g.yaml": "a: [b, c]\nb: [a]\nc:\n  - a\n"}, ["a b", "a c"]),
    "pairs": ({"g.json": [["a", "b"], ["a", "c"], ["d"]]}, ["a b", "a c"], "item 3"),
    "pairs with ports": ({"g.json": [[["a", "eth1"], ["b", "eth2"]]]}, AB),
}
DEPENDENCIES = {
    "depends_on": {"d.csv": "service,depends_on\na,b\nb,\n"},
    "caller and callee": {"d.csv": "Callee;Caller;Calls\nb;a;7\n"},
    "client and provider": {"d.csv": "client service,provider service\na,b\n"},
    "objects": {"d.json": [{"service": "a", "dependsOn": ["b"]}, {"service": "b", "dependsOn": []}]},
    "Jaeger": {"d.json": {"data": [{"parent": "a", "child": "b", "callCount": 3}, {"parent": "a", "child": "a", "callCount": 1}], "total": 2}},
    "a map": {"d.json": {"a": ["b"]}},
    "node-link with a TCP port": {"d.json": {"directed": True, "nodes": IDS, "links": [{"source": "a", "target": "b", "target_port": 5432}]}},
    "GraphML": graphml(NODES + '<edge source="a" target="b"/>', "directed"),
    "yEd": drawn("none", "standard"),
}
ERRORS = {
    "a template": ({"l.yml": "name: x\ntopology:\n  nodes:\n{{- range $i := seq 1 3 }}\n    leaf{{$i}}:\n{{- end }}\n"}, "l.yml:4: this lab is a template"),
    "a lab with no nodes": ({"l.yml": "topology:\n  nodes:\n"}, "this lab has no nodes"),
    "entities": ({"g.xml": '<?xml version="1.0"?>\n<!DOCTYPE g [<!ENTITY a "b">]>\n<graphml></graphml>'}, "g.xml:2: GraphML with a DOCTYPE"),
    "GraphML that is cut off": ({"g.xml": "\n<graphml>\n<graph><node"}, "g.xml:3: broken XML"),
    "nobody's neighbours": ({"lldp.txt": IOS + ROW}, "cannot tell whose neighbours"),
    "cables without one end's ports": ({"c.csv": "Device A,Termination A,Device B\na,eth1,b\n"}, "lacks the device or the port"),
    "cables without devices": ({"c.csv": "ID,Label,Termination A,Termination B,Status\n1,,eth1,eth2,Connected\n"}, "All Data"),
}
# fmt: on
GROUPS = {"lab": LABS, "NetBox": NETBOX, "neighbours": NEIGHBOURS, "graph": GRAPHS}
CASES = {f"{group}: {name}": case for group, cases in GROUPS.items() for name, case in cases.items()}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_links(load, case):
    files, links, *expected = case
    reading = load(files)
    warnings = reading.warnings.texts()
    assert links_in(reading) == links
    assert len(warnings) == len(expected), warnings
    assert all(part in warning for part, warning in zip(expected, warnings, strict=True)), warnings
    assert not any(map(reading.topology.providers, reading.topology.devices))


def test_a_log_line_among_neighbours_is_left_out_of_a_topology_with_a_warning(load):
    reading = load({"a.txt": IOS + "*Mar  4 09:15:02: %SYS-5-CONFIG_I: Configured\n" + ROW})
    assert links_in(reading) == AB and "this has lines of a log" in reading.warnings.texts()[0]


@pytest.mark.parametrize("files", DEPENDENCIES.values(), ids=DEPENDENCIES)
def test_dependencies(load, files):
    reading = load(files)
    assert {name: reading.topology.providers(name) for name in reading.topology.devices} == {"a": ["b"], "b": []}
    assert reading.warnings.texts() == []


@pytest.mark.parametrize(
    ("files", "providers"),
    [
        ({"d.csv": 'service,depends_on\na,"b, c"\n'}, ["b", "c"]),
        ({"d.csv": "service,depends_on\na,b c\nb,\n"}, ["b", "c"]),
        ({"d.csv": "service,depends_on\na,Order Service\n"}, ["Order Service"]),
        ({"d.json": [{"service": "a", "depends_on": ["b", "c"]}]}, ["b", "c"]),
    ],
)
def test_several_providers_in_a_cell(load, files, providers):
    assert load(files).topology.providers("a") == providers


ALONE = {name: case[0] for name, case in CASES.items() if len(case[0]) == 1} | DEPENDENCIES


@pytest.mark.parametrize("files", ALONE.values(), ids=ALONE)
def test_a_topology_among_the_inputs_is_no_alert(read, files):
    [(name, body)] = files.items()
    [file] = read(body if isinstance(body, str) else json.dumps(body), name=name)["files"]
    assert file["is_topology"]


@pytest.mark.parametrize(("files", "message"), ERRORS.values(), ids=ERRORS)
def test_errors(load, files, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        load(files)
    assert raised.value.hint


def test_a_lab_node_inherits_and_has_its_container_name(load):
    content = "name: demo\ntopology:\n  defaults: {kind: linux}\n  groups: {spines: {kind: ceos}}\n  nodes:\n    a: {group: spines, mgmt-ipv4: 192.0.2.1}\n    b: {labels: {role: client}}\n  links:\n    - {endpoints: [a:eth1, b:eth2], ipv4: ['', 192.0.2.9/31]}\n"
    topology = load({"lab.yml": content}).topology
    assert [(one.platform, one.role) for one in topology.devices.values()] == [("ceos", "spines"), ("linux", "client")]
    assert (topology.find("clab-demo-b"), topology.find("192.0.2.1")) == ("b", "a")
    assert topology.owner_of("192.0.2.9") == ("b", "eth2")


@pytest.mark.parametrize(("kind", "written", "logged"), [
    ("cisco_n9kv", "eth2", "Ethernet1/2"), ("vr-cisco_csr1000v", "eth2", "Gi3"), ("cisco_c8000v", "eth1", "Gi2"),
    ("cisco_cat9kv", "eth2", "Gi1/0/2"), ("cisco_iol", "eth4", "Et1/0"), ("cisco_asav", "eth1", "Gi0/0"),
    ("cisco_ftdv", "eth2", "Gi0/1"), ("cisco_vios", "eth2", "Gi1"), ("cisco_vios", "eth2", "Gi0/2"),
    ("cisco_xrv9k", "eth1", "Gi0/0/0/0"), ("cisco_xrv9k", "eth1", "Te0/0/0/0"), ("cisco_c8000", "FH0_0_0_1", "FourHundredGigE0/0/0/1"),
    ("arista_veos", "eth2", "Ethernet1/2"), ("arista_veos", "eth2", "Ethernet2"), ("arista_ceos", "eth2", "Ethernet2"),
    ("juniper_vjunosswitch", "eth1", "ge-0/0/0"), ("juniper_vmx", "et-0/0/3", "ge-0/0/3"), ("juniper_vqfx", "eth1", "xe-0/0/0"),
    ("juniper_cjunosevolved", "eth4", "et-0/0/0"), ("juniper_csrx", "eth2", "ge-0/0/1"), ("juniper_crpd", "eth2", "eth2"),
    ("nokia_sros", "eth3", "1/1/3"), ("nokia_srsim", "e1-1-c2-1", "1/1/c2/1"), ("nokia_srlinux", "e1-2", "ethernet-1/2"),
    ("aruba_aoscx", "eth2", "1/1/2"), ("paloalto_panos", "eth2", "ethernet1/2"), ("fortinet_fortigate", "eth1", "port2"),
    ("mikrotik_ros", "eth1", "ether2"), ("huawei_vrp", "eth1", "Ethernet1/0/0"), ("dell_sonic", "eth3", "Ethernet8"),
    ("sonic-vs", "eth1", "Ethernet0"), ("nvidia_cumulusvx", "eth2", "swp2"), ("f5_bigip-ve", "eth2", "1.2"),
    ("ciena_saos", "eth2", "2"), ("freebsd", "eth1", "vtnet1"), ("openbsd", "eth1", "vio1"),
])  # fmt: skip
def test_a_lab_port_is_found_by_the_name_that_its_node_logs(load, kind, written, logged):
    topology = load(lab([f"endpoints: [a:{written}, b:eth9]"], f"{{a: {{kind: {kind}}}, b: }}")).topology
    assert [cable.far_port for cable in topology.cables_at("a", topology.find_port("a", logged))] == ["eth9"]


def test_a_stack_is_found_by_its_members_names_and_addresses(load):
    topology = load({"d.csv": "Name,IP Address,ASN,Virtual Chassis\nm1,192.0.2.1,65001,s\nm2,,,s\n"}).topology
    assert list(topology.devices) == topology.in_as(65001) == ["s"]
    assert {topology.find(name) for name in ("S.example.net", "m1", "m2.example.net", "192.0.2.1")} == {"s"}


def test_netbox_devices_and_addresses(load):
    device = {"id": "a", "url": "/api/dcim/devices/1/", "name": "a", "device_role": {"name": "Leaf"}, "primary_ip4": {"address": "192.0.2.1/24"}}  # fmt: skip
    address = {"id": 1, "url": "/api/ipam/ip-addresses/1/", "address": "192.0.2.9/31", "assigned_object": A}
    topology = load({"d.json": page([device]), "i.json": page([address])}).topology
    assert (topology.devices["a"].role, topology.find("192.0.2.1")) == ("Leaf", "a")
    assert topology.owner_of("192.0.2.9") == ("a", "eth1")


@pytest.mark.parametrize(
    "value",
    [
        {"receiver": "x", "status": "firing", "alerts": [{"labels": {"alertname": "Down"}}]},
        {"alerts": []},
        {"title": "x", "evalMatches": [], "tags": {}},
        {"jsonrpc": "2.0", "result": [{"eventid": "1", "name": "Down"}]},
        {"__REALTIME_TIMESTAMP": "1", "MESSAGE": [104, 105]},
        {"tags": ["prod", "eu"]},
        {"errors": ["no such host"]},
        {"nodes": ["a"], "links": ["https://example.org"]},
        {"url": "https://netbox.example.org/api/dcim/devices/1/", "message": "down"},
        [["2025-03-04T09:15:02Z", "down"]],
        [[1741079702, 1]],
        {},
        [],
    ],
)
def test_other_documents_are_not_taken(value):
    assert not any(known.recognises(value) for known in FORMATS if isinstance(known, DocumentFormat))


@pytest.mark.parametrize(
    "log",
    [
        "Mar  4 09:15:02 a lldpd[7]: LLDP neighbors: Chassis id: 00:00:5e:00:53:01 Port id: eth1\n",
        "%CDP-4-DUPLEX_MISMATCH: Device ID: b Interface: Gi0/1,  Port ID (outgoing port): Gi0/2\n",
        "Mar  4 09:15:02 a sshd[7]: Accepted publickey\n" * 9 + IOS + ROW,
    ],
)
def test_logs_are_not_taken(log):
    assert not any(known.recognises(log) for known in FORMATS if isinstance(known, TextFormat))


BODIES = [body for files in [*(case[0] for case in CASES.values()), *DEPENDENCIES.values()] for body in files.values()]
DOCUMENTS = [json.loads(json.dumps(body)) for body in BODIES if not isinstance(body, str)]
WORDS = st.sampled_from(sorted(set(re.findall(r"[\w.]+", json.dumps(DOCUMENTS)))))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text(max_size=3) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=8,
)


def with_one_value_replaced(value, data):
    if not value or not isinstance(value, dict | list) or data.draw(st.integers(0, 5)) == 5:
        return data.draw(VALUES)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = with_one_value_replaced(value[key], data)
    return copy


def survives(load, name, body):
    with contextlib.suppress(InputError):
        links_in(load({name: body}))


@given(VALUES)
def test_any_json_is_read_or_refused(load, value):
    survives(load, "a.json", json.dumps(value))


@given(st.sampled_from(DOCUMENTS), st.data())
def test_a_document_with_a_wrong_value_is_read_or_refused(load, document, data):
    survives(load, "a.json", json.dumps(with_one_value_replaced(document, data)))


@given(st.sampled_from([body for body in BODIES if isinstance(body, str)]), st.data())
def test_damaged_text_is_read_or_refused(load, text, data):
    start = data.draw(st.integers(0, len(text)))
    filler = data.draw(st.text(' \n,:"<>[]{}-1a', max_size=3))
    survives(load, "a.txt", text[:start] + filler + text[start + data.draw(st.integers(0, 40)) :])


def test_every_platform_gives_the_rows_that_its_template_expects():
    for raw in outside_data("formats").glob("neighbours/*/*/*.raw"):
        reading = read_topology([str(raw)], ReadOptions())
        assert reading.files[0].records == raw.with_suffix(".yml").read_text().count("\n  - "), raw


def test_published_labs_declare_every_node():
    for path in outside_data("formats").glob("containerlab/*"):
        reading = read_topology([str(path)], ReadOptions())
        assert reading.topology.devices
        assert all("out of the lab" in warning for warning in reading.warnings.texts()), path
