"""One IP or MAC address on two devices."""

import pytest

from rootward.detect.state.checks import conflicts
from tests.state.checks.rig import outcome, state_of
from tests.state.checks.two_lans import PC1, PC1_MAC, SRV_MAC
from tests.state.outputs import host, session

CABLE = "pc1,eth0,pc2,eth0"
SAME_IP, SAME_MAC = host("pc2", "10.1.1.11/24", "10.1.1.1", SRV_MAC), host("pc2", "10.1.1.12/24", "10.1.1.1", PC1_MAC)


CASES = {
    "one address on one segment": (
        conflicts.address_conflicts,
        session(*PC1, *SAME_IP),
        CABLE,
        ["host_ip_conflict/duplicate_address on interface/pc1/eth0, observed, explains 0"],
    ),
    "one address on hosts that nothing joins": (
        conflicts.address_conflicts,
        session(*PC1, *SAME_IP),
        "",
        ["host_ip_conflict/duplicate_address on interface/pc1/eth0, observed, explains 0"],
    ),
    "two addresses": (conflicts.address_conflicts, session(*PC1, *SAME_MAC), CABLE, []),
    "one MAC on one segment": (
        conflicts.mac_conflicts,
        session(*PC1, *SAME_MAC),
        CABLE,
        ["mac_address_conflict/duplicate_mac on interface/pc1/eth0, observed, explains 0"],
    ),
    "one MAC in one subnet": (
        conflicts.mac_conflicts,
        session(*PC1, *SAME_MAC),
        "",
        ["mac_address_conflict/duplicate_mac on interface/pc1/eth0, observed, explains 0"],
    ),
    "two MACs": (conflicts.mac_conflicts, session(*PC1, *SAME_IP), CABLE, []),
}


@pytest.mark.parametrize(("check", "transcript", "cables", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, cables, expected):
    assert outcome(check, transcript, cables) == expected


@pytest.mark.parametrize(
    ("check", "other", "cables", "role"),
    [
        (conflicts.address_conflicts, SAME_IP, CABLE, "symptom"),
        (conflicts.address_conflicts, SAME_IP, "", "condition"),
        (conflicts.mac_conflicts, SAME_MAC, CABLE, "symptom"),
        (conflicts.mac_conflicts, SAME_MAC, "", "symptom"),
        (conflicts.mac_conflicts, host("pc2", "10.7.7.12/24", "10.7.7.1", PC1_MAC), "", "condition"),
    ],
)
def test_a_duplicate_is_harm_in_itself_only_on_one_lan(check, other, cables, role):
    [duplicate] = check.run(state_of(session(*PC1, *other), cables))
    assert duplicate.role == role
