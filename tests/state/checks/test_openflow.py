import pytest

from rootward.detect.state.checks import openflow
from tests.state.checks.hosts import processes, sockets
from tests.state.checks.rig import outcome
from tests.state.outputs import address, host, ping, session


def switch(connected):
    state = "\n            is_connected: true" if connected else ""
    ports = "".join(f"\n        Port {name}\n            Interface {name}" for name in ("eth1", "eth2"))
    return "s1", "ovs-vsctl show", f'x\n    Bridge br0\n        Controller "tcp:10.9.0.1:6653"{state}{ports}'


def listens(port):
    return sockets("ctl", f'tcp LISTEN 0 50 0.0.0.0:{port} 0.0.0.0:* users:(("ryu-manager",pid=2,fd=3))')


def error(text):
    return "s1", "ovs-vsctl list controller", f'status              : {{last_error="{text}", state=BACKOFF}}'


def datapath(name, number):
    features = f"OFPT_FEATURES_REPLY (xid=0x2): dpid:{number:016x}"
    return name, "ovs-ofctl show br0", f"{features}\n 1(eth1): addr:02:00:00:00:01:01\n 2(eth2): addr:02:00:00:00:01:02"


def table(*entries):
    rows = [f" cookie=0x0, duration=5s, table=0, n_packets=9, n_bytes=90, {each}" for each in entries]
    return "s1", "ovs-ofctl dump-flows br0", "\n".join(["OFPST_FLOW reply (OF1.3) (xid=0x2):", *rows])


CTL = ("ctl", "ip addr", address("10.9.0.1/24"))
UP, DOWN = switch(True), switch(False)
LAN = [
    *host("pc1", "10.1.1.11/24", "10.1.1.1"), *host("pc2", "10.1.1.12/24", "10.1.1.1", "02:00:00:00:00:0b"), UP, datapath("s1", 1),
    ("s1", "ip addr", address(None, "02:00:00:00:01:01", "eth1") + "\n" + address(None, "02:00:00:00:01:02", "eth2")),
    ("s1", "ip route", "10.9.0.0/24 dev eth9 proto kernel scope link"), sockets("s1"), processes("s1"),
]  # fmt: skip
LOST = ("pc1", "ping -c 3 10.1.1.12", ping("10.1.1.12", answered=0))
BOTH_WAYS = "priority=10,in_port=1 actions=output:2", "priority=10,in_port=2 actions=output:1"

CASES = {
    "no controller": (openflow.controllers, [DOWN, CTL, sockets("ctl")], ["sdn_controller_crash/not_running on node/ctl, observed, explains 1"]),
    "a stopped controller": (openflow.controllers, [UP, CTL, listens(6653), processes("ctl", "T 0.1 ryu-manager app")], ["sdn_controller_crash/stopped on node/ctl, observed, explains 0"]),
    "a stopped editor beside it": (openflow.controllers, [UP, CTL, listens(6653), processes("ctl", "T 0.1 vi notes")], ["normal ctl"]),
    "another port": (openflow.controllers, [DOWN, CTL, listens(6633)], ["southbound_port_mismatch/listens_elsewhere on node/ctl, observed, explains 1"]),
    "listening and not reached": (openflow.controllers, [DOWN, CTL, listens(6653)], ["acl_deny/openflow_listener_unreachable on node/ctl, derived, explains 1"]),
    "refused": (openflow.unseen_controllers, [DOWN, CTL, error("Connection refused")], ["sdn_controller_crash/refuses_connections on node/ctl, suspected, explains 1"]),
    "timed out": (openflow.unseen_controllers, [DOWN, CTL, error("Connection timed out")], ["acl_deny/openflow_timeout on node/ctl, suspected, explains 1"]),
    "its sockets were seen": (openflow.unseen_controllers, [DOWN, CTL, error("Connection refused"), sockets("ctl")], []),
    "one datapath id twice": (openflow.datapath_ids, [*LAN, datapath("s2", 1), LOST], ["switch_datapath_id_conflict/shared_datapath_id on node/s1, observed, explains 1"]),
    "an id each": (openflow.datapath_ids, [*LAN, datapath("s2", 2), LOST], []),
    "a drop ahead": (openflow.flows, [*LAN, table("priority=99,ip actions=drop", *BOTH_WAYS), LOST], ["flow_rule_shadowing/drops_first on node/s1, observed, explains 1"]),
    "a way back": (openflow.flows, [*LAN, table("priority=99,in_port=1 actions=IN_PORT", *BOTH_WAYS), LOST], ["flow_rule_loop/sends_back on node/s1, observed, explains 1"]),
    "flows that forward": (openflow.flows, [*LAN, table(*BOTH_WAYS)], ["normal s1"]),
    "no flow for the reply": (openflow.missing_flows, [*LAN, table(BOTH_WAYS[0]), LOST], ["flow_misconfiguration/no_flow on node/s1, derived, explains 1"]),
    "a flow each way": (openflow.missing_flows, [*LAN, table(*BOTH_WAYS), LOST], []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_openflow(check, commands, expected):
    assert outcome(check, session(*commands), "pc1,eth0,s1,eth1\ns1,eth2,pc2,eth0") == expected
