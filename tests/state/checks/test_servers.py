from ipaddress import IPv4Address

import pytest

from rootward.detect.state.checks import servers
from rootward.network.requests import Download
from rootward.network.urls import WebSite
from tests.state.checks.hosts import (
    CRAWLING,
    LARGE_FILE,
    LINKS,
    LISTENING,
    PC1,
    R1,
    REFUSED,
    ROUTED,
    SET_UP,
    UNANSWERED,
    WEB,
    attempt,
    fetch,
    processes,
    sent,
    sockets,
)
from tests.state.checks.rig import outcome
from tests.state.outputs import session


def held(state, peer, count, listener=LISTENING):
    rows = [f"tcp {state} 0 0 10.1.2.11:80 {peer}:{40000 + number}" for number in range(count)]
    return sockets("web", listener, *rows)


def locally(line):
    return sent("web", Download(WebSite("127.0.0.1"), IPv4Address("127.0.0.1"), "/large"), line)


SILENT, SLOW = [*ROUTED, fetch(UNANSWERED)], [*ROUTED, *LARGE_FILE, fetch(CRAWLING)]
FORGER = processes("pc1", "S 7.0 sender --from 192.0.2.7 10.1.2.11")
FULL = "tcp LISTEN 129 128 0.0.0.0:80 0.0.0.0:*"

CASES = {
    "nothing listens": (servers.dead_servers, [*PC1, *R1, *WEB[:2], SET_UP, sockets("web"), fetch(REFUSED)], ["web_service_down/not_serving on node/web, observed, explains 1"]),
    "it serves": (servers.dead_servers, [*ROUTED, fetch(attempt())], ["normal pc1"]),
    "errors": (servers.error_pages, [*ROUTED, processes("web"), fetch(attempt(500))], ["service_down/http_errors on node/web, derived, explains 1"]),
    "errors from a server not seen whole": (servers.error_pages, [*ROUTED, fetch(attempt(500))], []),
    "a full backlog from a forged address": (servers.syn_floods, [*SILENT, held("SYN-RECV", "192.0.2.7", 128)], ["tcp_syn_flood_attack/unknown_sender on node/web, observed, explains 1"]),
    "the program that forges it": (servers.syn_floods, [*SILENT, held("SYN-RECV", "192.0.2.7", 40), FORGER], ["tcp_syn_flood_attack/known_sender on node/pc1, derived, explains 1"]),
    "the handshakes of a busy server": (servers.syn_floods, [*SILENT, held("SYN-RECV", "192.0.2.7", 40), held("ESTAB", "192.0.2.8", 200)], []),
    "one host holds many": (servers.crowded_servers, [*SILENT, held("ESTAB", "10.1.1.11", 60)], ["web_dos_attack/held_connections on node/web, derived, explains 1"]),
    "a gateway holds many": (servers.crowded_servers, [*SILENT, held("ESTAB", "10.1.2.1", 60)], ["web_dos_attack/held_connections on node/web, suspected, explains 1"]),
    "and the accept queue is full": (servers.crowded_servers, [*SILENT, held("ESTAB", "10.1.2.1", 60, FULL)], ["web_dos_attack/held_connections on node/web, observed, explains 1"]),
    "a browser's few": (servers.crowded_servers, [*SILENT, held("ESTAB", "10.1.1.11", 6)], []),
    "slow, not yet tried locally": (servers.slow_servers, SLOW, ["needs Download on web"]),
    "slow over loopback": (servers.slow_servers, [*SLOW, locally(CRAWLING)], ["sender_application_delay/slow_over_loopback on node/web, derived, explains 2"]),
    "fast over loopback": (servers.slow_servers, [*SLOW, locally(attempt(size=900_000))], []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_servers(check, commands, expected):
    assert outcome(check, session(*commands), LINKS) == expected
