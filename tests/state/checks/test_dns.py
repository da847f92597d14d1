"""Resolvers, and DNS servers that are down or late."""

import pytest

from rootward.detect.state.checks import dns
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import LINKS, PC1, R1, SRV, conf, dig, pings, running
from tests.state.outputs import session

SERVER = [*R1, *SRV, conf("srv", "/etc/dnsmasq.conf", "host-record=web.corp.test,10.1.2.12")]
TIMES_OUT = ("pc1", "dig web.corp.test", ";; connection timed out; no servers could be reached")
WORKS = dig("pc1", "web.corp.test", "10.1.2.12")


def client(resolver="10.1.2.11"):
    return [*PC1, conf("pc1", "/etc/resolv.conf", f"nameserver {resolver}")]


CASES = {
    "a resolver that is no server": (
        dns.resolvers,
        session(*SERVER, *client("10.1.2.99"), TIMES_OUT),
        ["host_incorrect_dns/not_a_server on node/pc1, derived, explains 1"],
    ),
    "the right resolver": (dns.resolvers, session(*SERVER, *client(), TIMES_OUT), []),
    "a stopped server": (
        dns.dns_services,
        session(*SERVER, *running("srv"), *client(), TIMES_OUT),
        ["dns_service_down/server_stopped on node/srv, observed, explains 1"],
    ),
    "it answers pings and no query": (
        dns.dns_services,
        session(*SERVER, *running("srv", 53), *client(), TIMES_OUT, pings("pc1", "10.1.2.11")),
        ["acl_deny/by_tests_dns on node/srv, suspected, explains 1"],
    ),
    "it answers": (dns.dns_services, session(*SERVER, *client(), WORKS), ["normal pc1"]),
    "late answers": (
        dns.late_answers,
        session(*SERVER, *client(), dig("pc1", "web.corp.test", "10.1.2.12", ms=1500)),
        ["dns_lookup_latency/late_answers on node/srv, derived, explains 1"],
    ),
    "prompt answers": (dns.late_answers, session(*SERVER, *client(), WORKS), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
