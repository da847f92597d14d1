"""Ports that are gone, down or of the wrong MTU."""

import pytest

import rootward
from rootward.detect.state.checks import links
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import FAILS, LINKS, NO_CARRIER, PC1, R1, SHUT, SRV, pc1, pings, router
from tests.state.outputs import session

ERR_DISABLED = "sw1#show interfaces GigabitEthernet0/1\nGigabitEthernet0/1 is down, line protocol is down (err-disabled)\n  Hardware is iGbE, address is 5254.0000.0001 (bia 5254.0000.0001)\n  MTU 1500 bytes, BW 1000000 Kbit/sec, DLY 10 usec,\n"
DARK_PC1 = pc1(flags=NO_CARRIER)
LOOPBACK = "1: lo: <LOOPBACK,UP,LOWER_UP> mtu 65536 qdisc noqueue state UNKNOWN group default\n    inet 127.0.0.1/8 scope host lo"


CASES = {
    "both ends are up": (links.link_states, session(*R1, *PC1), LINKS, ["normal pc1", "normal r1"]),
    "a cut cable": (
        links.link_states,
        session(*router(flags=NO_CARRIER), *DARK_PC1, FAILS),
        LINKS,
        [
            "link_down/no_carrier on interface/pc1/eth0, observed, explains 0",
            "link_down/no_link on link/pc1:eth0--r1:eth1, observed, explains 2",
            "needs WatchLinks on r1",
            "normal r1",
        ],
    ),
    "a router's port is shut": (
        links.link_states,
        session(*router(flags=SHUT), *DARK_PC1, FAILS),
        LINKS,
        [
            "interface_shutdown/admin_down on interface/r1/eth1, observed, explains 2",
            "link_down/no_carrier on interface/pc1/eth0, observed, explains 0",
            "normal r1",
        ],
    ),
    "a host's port is shut": (
        links.link_states,
        session(*pc1(flags=SHUT), FAILS),
        LINKS,
        ["interface_shutdown/host_port on link/pc1:eth0--r1:eth1, observed, explains 0"],
    ),
    "a port that came back": (
        links.link_states,
        session(*DARK_PC1, FAILS, *PC1),
        LINKS,
        ["link_flap/came_back on link/pc1:eth0--r1:eth1, observed, explains 0", "needs WatchLinks on pc1"],
    ),
    "a port seen down that carries some pings": (
        links.link_states,
        session(*DARK_PC1, *SRV, pings("pc1", "10.1.2.11", 1)),
        LINKS,
        [
            "link_flap/carries_traffic on link/pc1:eth0--r1:eth1, observed, explains 0",
            "needs WatchLinks on pc1",
            "normal srv",
        ],
    ),
    "an error-disabled port": (
        links.link_states,
        ERR_DISABLED,
        "",
        ["port_error_disabled/error_disabled on interface/sw1/GigabitEthernet0/1, observed, explains 0"],
    ),
    "a cabled port is gone": (
        links.missing_ports,
        session(*R1, ("pc1", "ip addr", LOOPBACK)),
        LINKS,
        ["link_detach/port_missing on interface/pc1/eth0, observed, explains 0"],
    ),
    "a cabled port was renamed": (
        links.missing_ports,
        session(*R1, *pc1(port="ens3")),
        LINKS,
        ["link_detach/renamed on interface/pc1/eth0, suspected, explains 0"],
    ),
    "no port is gone": (links.missing_ports, session(*R1, *PC1), LINKS, []),
    "the MTUs differ": (
        links.mtus,
        session(*router(mtu=1400), *PC1, *SRV),
        LINKS,
        ["mtu_mismatch/link_ends_differ on interface/r1/eth1, observed, explains 0", "normal r1", "normal srv"],
    ),
    "the MTUs agree": (links.mtus, session(*R1, *PC1), LINKS, ["normal pc1", "normal r1"]),
}


@pytest.mark.parametrize(("check", "transcript", "cables", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, cables, expected):
    assert outcome(check, transcript, cables) == expected


LOGGED = {
    "shut": (
        "administratively down, line protocol is down",
        "%LINK-5-CHANGED: Interface {}, changed state to administratively down",
        "interface_shutdown",
    ),
    "error-disabled": (
        "down, line protocol is down (err-disabled)",
        "%PM-4-ERR_DISABLE: bpduguard error detected on {0}, putting {0} in err-disable state",
        "port_error_disabled",
    ),
    "no carrier": ("down, line protocol is down", "%LINK-3-UPDOWN: Interface {}, changed state to down", "link_down"),
}


@pytest.mark.parametrize(("shown", "logged", "type"), LOGGED.values(), ids=LOGGED)
def test_a_log_line_and_the_port_are_one_cause(tmp_path, shown, logged, type):
    port = "GigabitEthernet0/1"
    (tmp_path / "paste.txt").write_text(ERR_DISABLED.replace("down, line protocol is down (err-disabled)", shown))
    (tmp_path / "sw1.log").write_text(f"2025-03-01T06:00:00Z sw1 {logged.format(port)}\n")
    (tmp_path / "links.csv").write_text(f"a_device,a_interface,b_device,b_interface\nsw1,{port},sw2,{port}\n")
    diagnosis = rootward.diagnose([tmp_path / "paste.txt", tmp_path / "sw1.log"], [tmp_path / "links.csv"])
    [cause] = diagnosis.causes
    assert cause.type == type
    assert len(diagnosis.anomalies) == 1
