"""LLDP and CDP: the choice of a template, and names that a table cut short."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rootward
from rootward.platforms.templates import ntc_template
from rootward.readers.inputs import read_topology
from rootward.readers.options import ReadOptions
from rootward.readers.topologies.neighbour_choice import neighbour_templates
from rootward.readers.topologies.neighbour_output import is_neighbour_output
from rootward.readers.topologies.neighbour_templates import _neighbour

LINKS = "a_device,a_interface,b_device,b_interface\n"
LONG, TWIN = "access-switch-floor-12", "access-switch-floor-14"
CUT = LONG[:20]


def ios(*rows):
    header = "Device ID           Local Intf     Hold-time  Capability      Port ID\n"
    return header + "".join(f"{name[:20]:20}{port:15}120        B               {far}\n" for name, port, far in rows)


@pytest.fixture
def links(write):
    def links(files):
        topology = read_topology([write(*file) for file in files.items()], ReadOptions()).topology
        return sorted(" ".join(":".join(filter(None, end)) for end in link) for link in topology.links())

    return links


# fmt: off
PLATFORMS = {
    "ProCurve CDP": (" CDP neighbors information\n\n  Port : 7\n  Device ID : b\n  Address Type : IP\n  Address      : 192.0.2.2\n  Platform     : x\n  Capability   : Switch\n  Device Port  : ge1\n  Version      : 1\n", "a:7 b:ge1"),
    "a controller's access points": ("AP Name    AP IP      Neighbor Name    Neighbor IP    Neighbor Port\n-----\nap1  192.0.2.1  b  192.0.2.2  Gi1/0/1\n", "ap1 b:Gi1/0/1"),
    "FortiOS": ("a # diagnose lldprx port neighbor details port-name lan1\n1 port: 6\n1 port.txt: lan1\n1 mac: 00:00:5e:00:53:01\n1 chassis.type: 4\n1 chassis.data: 00:00:5e:00:53:01\n1 port.id.data: Gi1/0/5\n1 system.name.data: b\n", "a:lan1 b:Gi1/0/5"),
    "ICOS": ("(a) #show lldp remote-device all\nLLDP Remote Device Summary\n\nLocal\nInterface  RemID   Chassis ID            Port ID             System Name\n--------- -------  --------------------  ------------------  ------------------\n0/1        17      00:00:5E:00:53:01     Gi0/2               b.example.n ...\n0/2\n", "a:0/1 b.example:Gi0/2"),
    "RouterOS": ('[ops@a] > /ip neighbor print detail\n 0 interface=ether1,bridge address=192.0.2.2 mac-address=00:00:5E:00:53:01 identity="b" platform="MikroTik" version="' + "7" * 150 + '" interface-name="bridge/ether2"\n', "a:ether1 b:ether2"),
    "S300, a wrapped name": ("  Port        Device ID        Port ID       System Name    Capabilities  TTL\n--------- ---\ngi2       00:00:5e:00:53:01      Gi0      building-7-floor-      B        105\n" + " " * 42 + "ap03\n", "a:gi2 building-7-floor-ap03:Gi0"),
    "IOS XR's table": ("Device ID       Local Intf          Hold-time  Capability     Port ID\nb               Gi0/0/0/0           120        R               Gi0/0/0/2\n", "a:Gi0/0/0/0 b:Gi0/0/0/2"),
    "NX-OS's details, under a table's header": (ios() + "\nChassis id: 0000.5e00.5301\nPort id: Ethernet1/2\nLocal Port id: Eth1/1\nPort Description: x\nSystem Name: b\nVlan ID: 1\n", "a:Eth1/1 b:Ethernet1/2"),
}
# fmt: on


@pytest.mark.parametrize(("output", "link"), PLATFORMS.values(), ids=PLATFORMS)
def test_a_platform(links, output, link):
    assert links({"a.txt": output}) == [link]


@pytest.mark.parametrize("template", neighbour_templates())
def test_every_installed_template_has_known_fields(template):
    neighbour = _neighbour(
        dict.fromkeys(re.findall(r"(?m)^Value (?:[\w,]+ )?([A-Z_0-9]+) ", ntc_template(template)), "x")
    )
    assert neighbour.device and neighbour.port_id and (neighbour.local_port or neighbour.seen_by)


@pytest.mark.parametrize(
    "text",
    [
        "Device ID  Local Port  Remote Device  Remote Port\na  eth1  b  eth2\n",
        "Local Interface,Parent Interface,Chassis Id,Port info,System Name\nge-0/0/1,-,x,y,b\n",
        "hostname a\nlldp run\ninterface Gi0/1\n description Device ID 7\n lldp transmit\n",
        'NAME: "Chassis", DESCR: "x"\nPlatform: N9K\nVersion : 9\nSystem Name: a\nSystem Description: x\n',
    ],
)
def test_other_text_is_not_taken(text):
    assert not is_neighbour_output(text)


# fmt: off
TABLES = {
    "IOS": ios((LONG, "Gi0/1", "Gi0/2")),
    "NX-OS": f"Device ID            Local Intf      Hold-time  Capability  Port ID\n{LONG[:20]} Gi0/1           120        B           Gi0/2\n",
    "IOS XR, run into the port": f"Device ID       Local Intf          Hold-time  Capability     Port ID\n{LONG[:16]}Gi0/1               120        R               Gi0/2\n",
    "CDP": f"Device ID        Local Intrfce     Holdtme    Capability  Platform  Port ID\n{LONG[:16]} Gi0/1             144          R S I     2811      Gi0/2\n",
    "ProCurve": f"  LocalPort | ChassisId          PortId  PortDescr SysName\n  --------- + ---\n  Gi0/1     | 00005e-005301      Gi0/2   Gigabi... {LONG[:15]}...\n",
}
# fmt: on


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_cut_name_is_the_device_that_another_file_names(links, table):
    assert links({"core.txt": table, "d.csv": f"device,role\n{LONG},access\n"}) == [f"{LONG}:Gi0/2 core:Gi0/1"]


@given(st.integers(1, 30), st.sampled_from(["", ".lan", ".dc1.example.net"]), st.sampled_from(["", ".dc1.example.net"]))
def test_both_ends_tell_of_one_link(links, length, own_domain, domain):
    host = "b" + "x" * length
    own = host + (own_domain if not domain else "")
    files = {
        "core.txt": ios((host + domain, "Gi0/1", "Gi0/2")),
        "far.txt": f"{own}#\n" + ios(("core", "Gi0/2", "Gi0/1")),
    }
    [link] = links(files)
    assert link.startswith(host) and link.endswith(":Gi0/2 core:Gi0/1")


def test_names_that_start_alike_are_told_apart_by_their_own_output(links):
    core = ios((LONG, "Gi0/1", "Gi0/9"), (TWIN, "Gi0/2", "Gi0/9"))
    far = {f"{name}.txt": ios(("core", "Gi0/9", port)) for name, port in ((LONG, "Gi0/1"), (TWIN, "Gi0/2"))}
    assert links({"core.txt": core, **far}) == [f"{LONG}:Gi0/9 core:Gi0/1", f"{TWIN}:Gi0/9 core:Gi0/2"]


# fmt: off
APART = {
    "one port seen twice": ({"core.txt": ios((LONG, "Gi0/1", "Gi0/9"), (TWIN, "Gi0/2", "Gi0/9"))}, [f"{CUT}@core:Gi0/1:Gi0/9 core:Gi0/1", f"{CUT}@core:Gi0/2:Gi0/9 core:Gi0/2"]),
    "two listed devices": ({"core.txt": TABLES["IOS"], "d.csv": f"device,role\n{LONG},a\n{TWIN},a\n"}, [f"{CUT}@core:Gi0/1:Gi0/2 core:Gi0/1"]),
    "a port that leads elsewhere": ({"core.txt": TABLES["IOS"], "l.csv": f"{LINKS}{TWIN},Gi0/2,other,Gi0/1\n"}, [f"{TWIN}:Gi0/2 other:Gi0/1", f"{CUT}@core:Gi0/1:Gi0/2 core:Gi0/1"]),
    "one host name in two domains": ({"core.txt": ios(("sw1.dc-frankfurt-01.example", "Gi0/1", "Gi0/8"), ("sw1.dc-amsterdam-001.example", "Gi0/2", "Gi0/9"))}, ["core:Gi0/1 sw1.dc-frankfurt-01:Gi0/8", "core:Gi0/2 sw1.dc-amsterdam-001:Gi0/9"]),
    "a name that fits its column": ({"core.txt": ios((LONG[:19], "Gi0/1", "Gi0/2")), "d.csv": f"device,role\n{LONG},a\n"}, [f"{LONG[:19]}:Gi0/2 core:Gi0/1"]),
}
# fmt: on


@pytest.mark.parametrize(("files", "expected"), APART.values(), ids=APART)
def test_two_devices_stay_two(links, files, expected):
    assert links(files) == expected


def blamed(write, seen, *logging, inputs=()):
    down = "2025-03-04T09:15:02Z {} %LINK-3-UPDOWN: Interface GigabitEthernet0/{}, changed state to down"
    log = write("in.log", [down.format("core", 1), *(down.format(name, 2) for name in logging)])
    diagnosis = rootward.diagnose([log, *inputs], [write("core.txt", ios((seen, "Gi0/1", "Gi0/2")))])
    return diagnosis, {record.device for record in diagnosis.evidence}


@pytest.mark.parametrize("name", [LONG, f"{LONG}.example.net", "sw1.dc-frankfurt-001.example"])
def test_a_cut_name_is_the_device_that_logs(write, name):
    diagnosis, devices = blamed(write, name, name)
    [cause] = diagnosis.causes
    assert cause.resource.startswith("link/") and set(cause.devices) == devices


def test_a_table_among_the_inputs_completes_a_cut_name(write):
    diagnosis, _ = blamed(write, LONG, LONG, inputs=[write("d.csv", f"device,role\n{LONG},access\n")])
    assert [cause.resource for cause in diagnosis.causes] == [f"link/{LONG}:Gi0/2--core:Gi0/1"]


@pytest.mark.parametrize(
    ("seen", "logging"),
    [
        (LONG, [LONG, TWIN]),
        ("access-sw-01.building-a", ["access-sw-01.building-a", "access-sw-01.building-b"]),
        ("sw1.dc-frankfurt-001.example", ["sw1.dc-amsterdam.example"]),
    ],
)
def test_other_devices_that_log_are_not_the_cut_name(write, seen, logging):
    assert blamed(write, seen, *logging)[1] == {"core", *logging}
