import pytest

from rootward.detect.state.checks.wireguard import allowed_ips, endpoints, peer_keys, unlisted_peers
from tests.state.checks.rig import outcome
from tests.state.outputs import address, ping, session


def key(n):
    return f"{n}" * 43 + "="


def end(n, peer=None, port=51820, allowed="10.9.0.0/24", has_peer=True):
    far = 3 - n
    shown = ["interface: wg0", f"  public key: {key(n)}", "  listening port: 51820"]
    if has_peer:
        shown += ["", f"peer: {key(peer or far)}", f"  endpoint: 192.0.2.{far}:{port}", f"  allowed ips: {allowed}"]
    tunnel = f"3: wg0: <POINTOPOINT,NOARP,UP,LOWER_UP> mtu 1420 state UNKNOWN\n    inet 10.9.0.{n}/24 scope global wg0"
    table = "192.0.2.0/24 dev eth0 proto kernel scope link\n10.9.0.0/24 dev wg0 proto kernel scope link"
    return (
        (f"r{n}", "ip addr", address(f"192.0.2.{n}/24", f"02:00:00:00:00:0{n}") + "\n" + tunnel),
        (f"r{n}", "ip route", table),
        (f"r{n}", "wg show", "\n".join(shown)),
    )


def tunnel(near, far):
    return session(*near, *far, ("r1", "ping -c 3 10.9.0.2", ping("10.9.0.2", answered=0)))


SOUND = tunnel(end(1), end(2))


CASES = {
    "wrong key": (
        peer_keys,
        tunnel(end(1, peer=7), end(2)),
        [
            "needs Ping on r1",
            "needs Ping on r2",
            "wireguard_peer_key_misconfiguration/public_key_differs on interface/r1/wg0, observed, explains 1",
        ],
    ),
    "right keys": (peer_keys, SOUND, ["needs Ping on r1", "needs Ping on r2"]),
    "not listed": (
        unlisted_peers,
        tunnel(end(1), end(2, has_peer=False)),
        ["overlay_misconfiguration/wireguard_peer_missing on node/r2, observed, explains 2"],
    ),
    "listed": (unlisted_peers, SOUND, []),
    "wrong port": (
        endpoints,
        tunnel(end(1, port=51999), end(2)),
        ["device_misconfiguration/wireguard_endpoint on node/r1, derived, explains 1"],
    ),
    "right port": (endpoints, SOUND, []),
    "not allowed": (
        allowed_ips,
        tunnel(end(1, allowed="10.8.0.0/24"), end(2)),
        ["wireguard_allowed_ips_misconfiguration/address_not_allowed on interface/r1/wg0, observed, explains 1"],
    ),
    "allowed": (allowed_ips, SOUND, []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, "r1,eth0,r2,eth0") == expected
