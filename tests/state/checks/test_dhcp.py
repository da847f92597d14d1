"""DHCP servers, relays, scopes and reservations."""

import pytest

from rootward.detect.state.checks import dhcp
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import BARE_PC1, LINKS, PC1_MAC, R1, SRV, conf, pc1, pings, running
from tests.state.outputs import session

LEASED = pc1(more=" dynamic")
OWN_LAN, PC1_LAN = (f"dhcp-range=10.1.{n}.0,static,255.255.255.0" for n in (2, 1))


def server(*lines):
    return [*SRV, conf("srv", "/etc/dnsmasq.conf", *lines)]


def relay(*servers):
    return conf("r1", "/etc/dnsmasq.conf", *(f"dhcp-relay=10.1.1.1,{each}" for each in servers))


CASES = {
    "a stopped server with a client": (
        dhcp.dhcp_services,
        session(*R1, *LEASED, *server(PC1_LAN), *running("srv")),
        ["dhcp_service_down/server_stopped on node/srv, observed, explains 0"],
    ),
    "a server that runs": (dhcp.dhcp_services, session(*R1, *LEASED, *server(PC1_LAN), *running("srv", 67)), []),
    "no scope for the client's LAN": (
        dhcp.scopes,
        session(*R1, *BARE_PC1, *server(OWN_LAN)),
        ["dhcp_missing_subnet/no_scope on node/srv, observed, explains 1"],
    ),
    "a scope, and a client with a lease": (dhcp.scopes, session(*R1, *LEASED, *server(PC1_LAN)), ["normal srv"]),
    "a reservation for another card": (
        dhcp.reservations,
        session(*R1, *LEASED, *server(PC1_LAN, "dhcp-host=02:00:00:00:00:ff,10.1.1.11")),
        ["device_misconfiguration/dhcp_reservation on node/srv, derived, explains 1"],
    ),
    "a reservation for its card": (
        dhcp.reservations,
        session(*R1, *LEASED, *server(PC1_LAN, f"dhcp-host={PC1_MAC},10.1.1.11")),
        [],
    ),
    "a relay to nobody": (
        dhcp.relays,
        session(
            *R1,
            *server(PC1_LAN),
            relay("10.1.2.99"),
            conf("r2", "/etc/dnsmasq.conf", "dhcp-relay=10.1.3.1,10.1.2.11"),
            pings("r1", "10.1.2.99", 0),
        ),
        ["device_misconfiguration/dhcp_relay_target on node/r1, observed, explains 1", "normal r2"],
    ),
    "a relay to the server": (dhcp.relays, session(*R1, *server(PC1_LAN), relay("10.1.2.11")), ["normal r1"]),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
