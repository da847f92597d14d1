"""Commands in each platform's syntax."""

import re

import pytest

from rootward.platforms.commands import commands_for
from rootward.platforms.syntax import PLATFORMS, syntax_of

VALUES = {
    "port": "ae1",
    "address": "192.0.2.1",
    "gateway": "192.0.2.254",
    "prefix": "198.51.100.0/24",
    "part": "3",
    "asn": "65002",
    "local_asn": "65001",
    "mtu": "9000",
    "vni": "100",
    "vlan": "30",
    "route_target": "65001:100",
}
IPV6 = {"address": "2001:db8::1", "gateway": "2001:db8::fe", "prefix": "2001:db8:1::/48"}
TOPICS = sorted({topic for name in PLATFORMS for topic in syntax_of(name).show | syntax_of(name).fix})

CASES = [
    ("ios", "interface", {"port": "GigabitEthernet1/0/1.20"}, "show interfaces GigabitEthernet1/0/1.20"),
    ("IOS-XE", "interface", {}, "show ip interface brief"),
    ("cisco_ios", "route", {"prefix": "10.1.2.3/16"}, "show ip route 10.1.0.0 255.255.0.0"),
    ("cisco.ios.ios", "bgp_neighbor", IPV6, "show bgp ipv6 unicast neighbors 2001:db8::1"),
    ("cisco_xr", "interface", {"port": "MgmtEth0/RP0/CPU0/0"}, "show interfaces MgmtEth0/RP0/CPU0/0"),
    (
        "iosxr",
        "enable_interface",
        {"port": "Bundle-Ether1"},
        "configure; interface Bundle-Ether1; no shutdown; commit; end",
    ),
    ("cisco_nxos_ssh", "modules", {"part": "2"}, "show module 2"),
    ("nxos", "interface", {"port": "Ethernet1/1-48"}, "show interface brief"),
    ("arista_eos", "set_remote_as", VALUES, "configure; router bgp 65001; neighbor 192.0.2.1 remote-as 65002; end"),
    ("eos", "set_remote_as", {"address": "192.0.2.1", "asn": "65002"}, None),
    ("juniper_junos", "transceiver", {"port": "et-0/0/25:3"}, "show interfaces diagnostics optics et-0/0/25:3"),
    ("junos", "interface", {"port": "irb.100"}, "show interfaces irb.100"),
    ("junos", "enable_interface", {"port": "all"}, None),
    ("junos", "enable_interface", VALUES, "configure private; delete interfaces ae1 disable; commit and-quit"),
    ("junos", "set_mtu", VALUES, None),
    ("iosxr", "set_mtu", VALUES, None),
    ("ios", "set_default_route", VALUES, None),
    ("frr", "clear_bgp_neighbor", VALUES, "vtysh -c 'clear bgp 192.0.2.1'"),
    ("frr", "clear_bgp_neighbor", {"address": "0.0.0.0"}, None),
    ("cumulus", "set_mtu", {"port": "swp1", "mtu": "9216"}, "ip link set dev swp1 mtu 9216"),
    ("ubuntu", "enable_interface", {"port": "br-lan"}, "ip link set dev br-lan up"),
    ("linux", "bgp_summary", {}, None),
    ("ios", "no_such_topic", VALUES, None),
    ("cisco_asa", "interface", VALUES, None),
    (None, "interface", VALUES, None),
]


@pytest.mark.parametrize(("platform", "topic", "values", "command"), CASES)
def test_command(platform, topic, values, command):
    assert commands_for(platform, [topic], values) == ([command] if command else [])


def test_commands_keep_their_order_and_come_once():
    assert commands_for("eos", ["mlag", "bgp_neighbor", "bgp_summary"], {}) == [
        "show mlag detail",
        "show ip bgp summary",
    ]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_form_can_be_reached(platform):
    """Catches a misspelled value, and a form that an earlier one hides."""
    syntax = syntax_of(platform)
    choices = [
        {name: value for name, value in (VALUES | family).items() if name not in missing}
        for family in ({}, IPV6)
        for missing in ((), ["prefix"], ["gateway"], VALUES)
    ]
    for topic, forms in (syntax.show | syntax.fix).items():
        commands = {command for values in choices for command in commands_for(platform, [topic], values)}
        for form in forms:
            pattern = r"\S+".join(map(re.escape, re.split(r"\{\w+\}", form)))
            assert any(re.fullmatch(pattern, command) for command in commands), form


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    "shape", ["{}; reload", "{}\n", "{}\nreload", "{} | save x", "{}'", "$({})", "-{}", "{}%x", "{},2", "{}\u0663", "*"]
)
def test_a_value_of_the_wrong_shape_counts_as_missing(platform, shape):
    for good in (VALUES, VALUES | IPV6):
        for name in good:
            without = {key: value for key, value in good.items() if key != name}
            with_bad = good | {name: shape.format(good[name])}
            assert commands_for(platform, TOPICS, with_bad) == commands_for(platform, TOPICS, without)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_fix_never_widens_to_every_port_peer_or_route(platform):
    narrow = [topic for topic in syntax_of(platform).fix if re.search("interface|neighbor|route|entry|mtu", topic)]
    assert narrow
    assert commands_for(platform, narrow, {}) == []
