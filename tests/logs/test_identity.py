import pytest

from rootward import InputError
from tests.support import LEAVES, LINKS, bgp, downlink, line, port_state, roots, uplink

LINK = "link/leaf1:Ethernet1/41--spine1:Ethernet1/1"
LOST = "%BGP-5-ADJCHANGE: neighbor {} Down Interface flap"


@pytest.mark.parametrize("host", ["LEAF1", "leaf1.dc1.example.net", "192.0.2.1", "re0.leaf1", "leaf1-re1"])
@pytest.mark.parametrize("port", ["Eth1/41", "ethernet1/41", "Et1/41"])
def test_any_spelling_meets_the_topology(diagnose, host, port):
    diagnosis = diagnose([port_state(0, host, port)], devices="device,address\nleaf1,192.0.2.1/32\n")
    assert roots(diagnosis) == [("link_down", LINK)]


def test_spellings_are_unified_with_no_topology(diagnose):
    lines = [port_state(0, "SW1.example.net", "Gi0/1"), port_state(9, "sw1", "GigabitEthernet0/1", "up")]
    [cause] = diagnose(lines, links=None, devices=None).causes
    assert (cause.resource, cause.recovered is not None) == ("interface/SW1.example.net/GigabitEthernet0/1", True)


def peer_of(diagnosis):
    return [anomaly.peer for anomaly in diagnosis.anomalies if anomaly.type == "bgp_session_down"]


def test_a_peer_is_found_by_address_before_as_number(diagnose):
    devices = "device,asn,address\nspine1,65005,\nspine2,65006,10.1.1.0\n"
    assert peer_of(diagnose([bgp(0, "leaf1", "spine1")], devices=devices)) == ["spine2"]


def test_a_shared_as_number_names_a_peer_only_if_one_neighbour_has_it(diagnose):
    lines = [bgp(0, "leaf1", "spine1")]
    assert peer_of(diagnose(lines, devices="device,asn\nspine1,65005\nleaf2,65005\n")) == ["spine1"]
    assert peer_of(diagnose(lines, devices="device,asn\nspine1,65005\nspine2,65005\n")) == ["10.1.1.0"]


@pytest.mark.parametrize("pair", [("10.0.0.4", "10.0.0.5"), ("10.0.0.5", "10.0.0.6"), ("2001:db8::a", "2001:DB8:0::B")])
def test_two_ends_of_a_subnet_find_each_other(diagnose, pair):
    lines = [line(0, "leaf1", LOST.format(pair[0])), line(1, "spine1", LOST.format(pair[1]))]
    assert diagnose(lines, devices=None).causes[0].devices == ["leaf1", "spine1"]


def test_a_link_table_without_ports_still_finds_a_silent_device(diagnose):
    links = "from,to\n" + "".join(f"{leaf},{spine}\n" for leaf in LEAVES for spine in ("spine1", "spine2"))
    lines = [bgp(0, leaf, "spine2", "Down - hold time expired") for leaf in LEAVES]
    assert diagnose(lines, links).causes[0].devices == ["spine2"]


@pytest.mark.parametrize("hours", [7, -5.5, 1])
def test_a_clock_a_whole_zone_off_is_corrected_and_named(diagnose, hours):
    lines = [
        uplink(hours * 3600, "leaf1", "spine1"),
        downlink(0.4, "spine1", "leaf1"),
        bgp(0, "spine1", "leaf2"),
        bgp(0, "leaf2", "spine1"),
    ]
    diagnosis = diagnose(lines)
    assert {record.time.hour for record in diagnosis.evidence} == {9}
    assert [warning[:19] for warning in diagnosis.warnings] == ["the clock of leaf1 "]


def test_events_an_hour_apart_on_good_clocks_are_left_alone(diagnose):
    lines = [
        uplink(0, "leaf1", "spine1"),
        downlink(0, "spine1", "leaf1"),
        uplink(3600, "leaf1", "spine1"),
        uplink(7200, "leaf1", "spine1"),
    ]
    assert diagnose(lines).warnings == []


def test_a_topology_that_names_no_device_is_an_error(diagnose, cli):
    with pytest.raises(InputError, match=r"links\.csv: this topology names none .* the evidence has router9"):
        diagnose([port_state(0, "router9", "Gi0/1")], LINKS)
    assert cli("read", "in.log", "-t", "links.csv").status == 0
    assert diagnose([port_state(0, "router9", "Gi0/1"), port_state(0, "leaf1", "Eth1/41")], LINKS).verdict == "fault"


def test_the_neighbours_of_a_dead_device_show_up_a_wrong_clock(diagnose):
    diagnosis = diagnose([uplink(7200 * (leaf == "leaf1"), leaf, "spine2") for leaf in LEAVES])
    assert (roots(diagnosis), diagnosis.accounting.explained) == ([("device_down", "node/spine2")], 4)


def test_with_no_topology_links_are_inferred_and_the_loss_is_stated(diagnose):
    lines = [
        uplink(0, "leaf1", "spine1"),
        downlink(0, "spine1", "leaf1"),
        bgp(0, "leaf1", "spine1"),
        bgp(0, "spine1", "leaf1"),
    ]
    diagnosis = diagnose(lines, links=None, devices=None)
    assert roots(diagnosis) == [("link_down", LINK)]
    assert diagnosis.blind_spots[0].startswith("There is no topology. 1 link was inferred")
