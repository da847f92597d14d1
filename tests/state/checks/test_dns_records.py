"""Records and hosts files."""

import pytest

from rootward.detect.state.checks import dns_records
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import BARE_PC1, LINKS, PC1, R1, SRV, conf, dig, fetch, running
from tests.state.outputs import session

ZONE = conf("srv", "/etc/dnsmasq.conf", "host-record=shop.corp.test,10.1.1.50")
SERVER = [*R1, *SRV, *running("srv", 53), ZONE]
NO_SHOP = fetch("srv", "shop.corp.test", False)
HOSTS = conf("pc1", "/etc/hosts", "10.9.9.9 shop.corp.test")


CASES = {
    "no such name": (
        dns_records.missing_records,
        session(*SERVER, *PC1, dig("pc1", "wiki.corp.test", status="NXDOMAIN")),
        ["dns_record_error/record_missing on node/srv, derived, explains 1"],
    ),
    "a name that resolves": (
        dns_records.missing_records,
        session(*SERVER, *PC1, dig("pc1", "shop.corp.test", "10.1.1.50")),
        [],
    ),
    "an address that nobody has": (
        dns_records.wrong_records,
        session(*SERVER, *PC1, NO_SHOP),
        ["dns_record_error/unused_address on node/srv, derived, explains 1", "needs Ping on srv"],
    ),
    "an address that its host has lost": (
        dns_records.wrong_records,
        session(*SERVER, *BARE_PC1, NO_SHOP),
        ["needs Ping on srv"],
    ),
    "a line in the hosts file": (
        dns_records.hosts_files,
        session(*PC1, HOSTS, fetch("pc1", "shop.corp.test", False)),
        ["host_incorrect_dns/hosts_file on node/pc1, observed, explains 1"],
    ),
    "a line that does no harm": (dns_records.hosts_files, session(*PC1, HOSTS, fetch("pc1", "shop.corp.test")), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
