import pytest

from rootward.network.inventory import Container, Login

LAB = """name: dc
topology:
  defaults: {kind: linux}
  groups:
    spines: {kind: arista_ceos}
  nodes:
    s1: {group: spines}
    frr1: {image: "${IMAGE:-frr}"}
    srl: {kind: nokia_srlinux}
  links:
    - endpoints: ["s1:eth1_2", "frr1:eth1"]
    - endpoints: ["srl:e1-1", "frr1:eth2"]
    - endpoints: ["frr1:eth3", "host:veth0"]
    - {type: dummy, endpoint: {node: frr1, interface: d0}}
"""


def test_linux_goes_by_docker_and_a_vendor_by_ssh(inventory, monkeypatch):
    assert "s1: your SSH key will be tried" in inventory(LAB).warnings[0]
    monkeypatch.setenv("ROOTWARD_PASSWORD", "general")
    monkeypatch.setenv("ROOTWARD_PASSWORD_EOS", "special")
    found = inventory(LAB)
    assert [(one.platform, one.role, one.access) for one in found.members.values()] == [
        ("eos", "router", Login(host="clab-dc-s1", user="admin", password="special")),
        ("linux", None, Container("clab-dc-frr1")),
    ]
    assert found.links == [(("s1", "Ethernet1/2"), ("frr1", "eth1"), None)]
    assert len(found.warnings) == 1 and 'srl: left out, since the platform "nokia_srlinux"' in found.warnings[0]


@pytest.mark.parametrize(("prefix", "name"), [('""', "frr1"), ("__lab-name", "dc-frr1"), ("x", "x-dc-frr1")])
def test_the_prefix_names_containers(inventory, prefix, name):
    assert inventory(f"prefix: {prefix}\n{LAB}").members["frr1"].access == Container(name)


@pytest.mark.parametrize(
    ("kind", "written", "port"),
    [
        ("cisco_iol", "eth5", "Ethernet1/1"),
        ("cisco_iol", "e0/2", "Ethernet0/2"),
        ("vr-csr", "eth1", "GigabitEthernet2"),
        ("cisco_xrd", "Gi0-0-0-3", "GigabitEthernet0/0/0/3"),
        ("cisco_xrv9k", "eth1", "GigabitEthernet0/0/0/0"),
        ("cisco_n9kv", "eth2", "Ethernet1/2"),
        ("juniper_vjunosswitch", "eth1", "ge-0/0/0"),
        ("juniper_vmx", "ge-0/0/4", "ge-0/0/4"),
        ("arista_veos", "eth1", "Ethernet1/1"),
        ("cisco_xrd_vrouter", "eth2", "TenGigE0/0/0/1"),
        ("juniper_csrx", "eth1", "ge-0/0/0"),
        ("cisco_c8000", "eth1", None),
    ],
)
def test_ports_are_named_as_the_device_names_them(inventory, kind, written, port):
    lab = LAB.replace("arista_ceos", kind).replace("eth1_2", written)
    assert inventory(lab).links[0].a.port == port


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: dc", "name: d c", 'hosts:7: "clab-d c-s1" cannot name a host'),
        ("name: dc", "", "the lab has no name"),
        ('"srl:e1-1"', '"slr:e1-1"', 'hosts:12: a link ends at "slr"'),
        ('"srl:e1-1", ', "", "hosts:12: a link lacks two endpoints"),
    ],
)
def test_a_mistake_is_named_with_its_line(refusal, old, new, message):
    assert message in refusal(LAB.replace(old, new))
