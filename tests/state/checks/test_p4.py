import pytest

from rootward.detect.state.checks import p4
from tests.state.checks.rig import outcome
from tests.state.outputs import host, ping, session


def program(name, bits):
    return name, "cat router.p4", f"header tag_t {{\n    bit<8> kind;\n    bit<{bits}> value;\n}}"


def entry(mac):
    return (
        "s1",
        "cat bmv2.out",
        f"[bmv2] hit\n* hdr.ipv4.dstAddr    : LPM       0a01010c/32\nAction entry: forward - {mac},2,",
    )


LAN = [
    *host("pc1", "10.1.1.11/24", "10.1.1.1"), *host("pc2", "10.1.1.12/24", "10.1.1.1", "02:00:00:00:00:0b"),
    ("pc1", "ping -c 3 10.1.1.12", ping("10.1.1.12", answered=0)), program("s1", 8),
]  # fmt: skip
NO_THRIFT = ("s1", "simple_switch_CLI", "Could not connect to thrift client on port 9090")

CASES = {
    "odd bits on the path": (p4.headers, [*LAN, program("s1", 6)], ["p4_header_definition_error/not_whole_bytes on node/s1, derived, explains 1"]),
    "odd bits off the path": (p4.headers, [*LAN, program("s2", 6)], ["normal s1", "p4_header_definition_error/not_whole_bytes on node/s2, suspected, explains 0"]),
    "whole bytes": (p4.headers, LAN, ["normal s1"]),
    "a MAC that nobody has": (p4.rewrites, [*LAN, entry("20000000099")], ["p4_table_entry_misconfig/wrong_mac on node/s1, derived, explains 1"]),
    "the host's MAC": (p4.rewrites, [*LAN, entry("2000000000b")], []),
    "no control port": (p4.switch_processes, [*LAN, NO_THRIFT], ["bmv2_switch_down/no_control_port on node/s1, suspected, explains 1"]),
    "a switch that answers": (p4.switch_processes, LAN, []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_p4(check, commands, expected):
    assert outcome(check, session(*commands), "pc1,eth0,s1,eth1\ns1,eth2,pc2,eth0") == expected
