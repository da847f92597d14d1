import pytest

from rootward.model.names import NameIndex, as_number
from rootward.network.ports import card_of, is_on_card, port_key, port_kind
from rootward.network.topology import Topology


@pytest.mark.parametrize(
    "spellings",
    [
        "Hu0/0/0/8 HundredGigE0/0/0/8 hundredgige0/0/0/8",
        "Gi1/0/1 GigabitEthernet1/0/1 Gig1/0/1 GE1/0/1",
        "Te1/1 TenGigE1/1 TenGigabitEthernet1/1",
        "Twe1/0/1 TwentyFiveGigE1/0/1",
        "Eth1/1 Ethernet1/1 Et1/1 e1-1 ethernet-1/1",
        "Po10 port-channel10 Port-Channel10",
        "BE1 Bundle-Ether1",
        "xe-0/0/3 xe-0/0/3.0",
    ],
)
def test_one_port(spellings):
    assert len({port_key(name) for name in spellings.split()}) == 1


def test_different_ports():
    names = "Gi1/1 Te1/1 Gi1/10 Gi1/1.100 et-1/1 Eth1/1 ge-1/1 xe-1/1 Tw1/1 Twe1/1 swp1 swp1s0 enp1s0".split()
    assert len({port_key(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("port", "kind"),
    [("Po1", "bundle"), ("ae0", "bundle"), ("Vlan10", "logical"), ("Gi0/1.5", "logical"), ("xe-0/0/1.0", "physical")],
)
def test_port_kinds(port, kind):
    assert port_kind(port) == kind


def test_cards():
    assert [card_of(port) for port in ("Ethernet3/1", "Hu0/2/0/8", "xe-2/0/0", "eth0")] == ["3", "0/2", "2", None]
    assert is_on_card("Hu0/2/0/8", "0/2/CPU0") and is_on_card("xe-2/0/0", "FPC 2")
    assert not is_on_card("Hu0/2/0/8", "0/RP0/CPU0") and not is_on_card("Ethernet12/1", "1")


def test_optics_stand_for_their_port():
    topology = Topology()
    topology.add_link("a", "Hu0/0/0/8", "b", "Hu0/0/0/8")
    assert {topology.find_port("a", name) for name in ("Optics0/0/0/8", "0/0/0/8")} == {"Hu0/0/0/8"}
    assert topology.find_port("a", "Te0/0/0/8") is None


@pytest.mark.parametrize(
    ("spelling", "found"),
    [("LEAF1.example.net.", "leaf1"), ("leaf1:9116", "leaf1"), ("https://leaf1/health", "leaf1"), ("core", "core.dc1.net"),
     ("sw", None), ("sw.dc2", "sw.dc2.net"), ("core.dc2.net", None), ("10.0.0.2", None), ("leaf10", None)],
)  # fmt: skip
def test_host_names(spelling, found):
    assert NameIndex(["leaf1", "core.dc1.net", "sw.dc1.net", "sw.dc2.net", "10", "10.0.0.1"]).find(spelling) == found


def test_as_numbers():
    assert [as_number(text) for text in ("65001", "AS65001", "1.10", "x")] == [65001, 65001, 65546, None]
