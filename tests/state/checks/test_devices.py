"""Dead devices and dead routing daemons."""

import pytest

from rootward.detect.state.checks import devices
from rootward.network.bundle import Bundle, CommandOutput
from rootward.readers.transcripts.bundle import as_bundle
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import LINKS, NO_CARRIER, PC1, R1, router
from tests.state.outputs import session


def bundle(commands, outcome):
    """As a transcript cannot show, pc1 gives no answer."""
    said = [CommandOutput(device=device, command=command, output=output) for device, command, output in commands]
    silence = CommandOutput(device="pc1", command="ip addr", output="no answer", outcome=outcome)
    return as_bundle(Bundle(observations=[*said, silence])).decode()


CASES = {
    "it answers": (devices.dead_devices, session(*PC1), ["normal pc1"]),
    "silent, and its neighbour has no carrier": (
        devices.dead_devices,
        bundle(router(flags=NO_CARRIER), "silent"),
        [
            "device_down/lost_by_neighbours on node/pc1, observed, explains 1",
            "link_down/no_carrier on interface/r1/eth1, observed, explains 0",
            "normal r1",
        ],
    ),
    "silent to us alone": (devices.dead_devices, bundle(R1, "silent"), ["normal r1"]),
    "stopped": (
        devices.dead_devices,
        bundle(R1, "halted"),
        ["device_down/stopped on node/pc1, observed, explains 0", "normal r1"],
    ),
    "zebra does not run": (
        devices.dead_daemons,
        session(("r1", "vtysh -c 'show ip route'", "zebra is not running")),
        ["frr_service_down/not_running on node/r1, observed, explains 0"],
    ),
    "the daemons answer": (devices.dead_daemons, session(*R1), ["normal r1"]),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
