"""The platform that a log line shows."""

import pytest

from rootward.platforms.recognize import platform_of

DOWN = "%LINEPROTO-5-UPDOWN: Line protocol on Interface {}, changed state to down"
CASES = [
    ("ios", "LINEPROTO-UPDOWN", "<189>52: r1: *Mar  4 09:15:03.120: " + DOWN.format("Ethernet0/1")),
    ("ios", "LINEPROTO-UPDOWN", DOWN.format("TenGigabitEthernet1/0/1")),
    ("ios", "PM-ERR_DISABLE", "%PM-4-ERR_DISABLE: bpduguard error detected on Gi0/1"),
    ("eos", "LINEPROTO-UPDOWN", "Mar  4 09:15:03 leaf1 Ebra: " + DOWN.format("Ethernet1 (to ge-0/0/0)")),
    (None, "LINEPROTO-UPDOWN", "Mar  4 09:15:03 leaf1 " + DOWN.format("Ethernet1")),
    (None, "SYS-CONFIG_I", "Mar  4 09:15:03 Core: %SYS-5-CONFIG_I: Configured from console by admin"),
    (
        "iosxr",
        "PKT_INFRA-LINK-UPDOWN",
        "%PKT_INFRA-LINK-3-UPDOWN : Interface GigabitEthernet0/0/0/1, changed state to Up",
    ),
    ("iosxr", "OS-SYSMGR-INFO", "RP/0/RP0/CPU0:Mar  4 09:15:03.120 UTC: sysmgr[99]: %OS-SYSMGR-6-INFO : ready"),
    ("nxos", "ETHPORT-IF_UP", "%ETHPORT-5-IF_UP: Interface Ethernet1/1 is up in mode access"),
    ("nxos", "PLATFORM-PS_FAIL", "<189>s3: 2025 Mar  4 09:15:03.900 UTC: %PLATFORM-2-PS_FAIL: Power supply 2 failed"),
    ("junos", "SNMP_TRAP_LINK_DOWN", "SNMP_TRAP_LINK_DOWN: ifIndex 502, ifName xe-0/0/0"),
    ("junos", "rpd", "Mar  4 09:15:03 r1 rpd[13]: bgp_recv: read from peer 192.0.2.1 failed"),
    ("frr", "ADJCHANGE", "Mar  4 09:15:03 r1 bgpd[8]: %ADJCHANGE: neighbor 192.0.2.1(r2) in vrf default Up"),
    ("linux", "kernel", "Mar  4 09:15:03 h1 kernel: e1000e: eno1 NIC Link is Down"),
    (None, "bgpd", "Mar  4 09:15:03 r1 bgpd[8]: neighbor 192.0.2.1: state change Established -> Idle"),
    (None, "sshd", "Mar  4 09:15:03 r1 sshd[8]: Accepted publickey for admin"),
    (
        None,
        "ASA-411002",
        "Mar 04 2025 09:15:03: %ASA-4-411002: Line protocol on Interface inside, changed state to down",
    ),
    (None, "ETHPORT-IF_UP", "Mar  4 09:15:03 r1 rpd[13]: two platforms in one line"),
    (None, None, ""),
]


@pytest.mark.parametrize(("platform", "tag", "text"), CASES)
def test_platform(platform, tag, text):
    assert platform_of(tag, text) == platform
