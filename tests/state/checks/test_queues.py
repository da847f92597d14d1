from dataclasses import replace

import pytest

from rootward.detect.state.checks import queues
from rootward.detect.state.detector import detect
from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.inventory import Inventory
from rootward.network.requests import voice_test
from rootward.network.topology import Topology
from rootward.platforms.snapshot import snapshot_of
from tests.state.checks.hosts import CRAWLING, LARGE_FILE, LINKS, ROUTED, WEB_IP, fetch, sent
from tests.state.checks.rig import outcome
from tests.state.outputs import nft, ping, session


def qdisc(kind, settings, dropped=0):
    counters = f" Sent 90000 bytes 100 pkt (dropped {dropped}, overlimits 0 requeues 0)"
    return "r1", "tc -s qdisc show", f"qdisc {kind} 1: dev eth1 root refcnt 2 {settings}\n{counters}"


def classes(port, voice_rate):
    rows = [
        f"class htb 1:{number} parent 1:1 prio {priority} rate {rate} ceil {rate} burst 15Kb cburst 15Kb\n"
        " Sent 0 bytes 0 pkt (dropped 0, overlimits 0 requeues 0)"
        for number, priority, rate in ((10, 0, voice_rate), (20, 1, "18Mbit"))
    ]
    return "r1", f"tc -s class show dev {port}", "\n".join(rows)


def window(size):
    return "pc1", "sysctl net.ipv4.tcp_rmem", f"net.ipv4.tcp_rmem = 4096 4096 {size}"


LOSSY = ("pc1", "ping -c 3 10.1.2.11", ping("10.1.2.11", answered=1))
REMARK = ("r1", "nft list ruleset", nft('oifname "eth1" ip dscp ef ip dscp set cs0', "postrouting"))
VOICE = sent("r1", voice_test(WEB_IP, "eth1"), ping("10.1.2.11", 150, 40))

CASES = {
    "loss": (queues.queues, [*ROUTED, LOSSY, qdisc("netem", "limit 1000 loss 30%")], ["silent_egress_packet_loss/queue_loses on interface/r1/eth1, observed, explains 1"]),
    "damage": (queues.queues, [*ROUTED, LOSSY, qdisc("netem", "limit 1000 corrupt 30%")], ["link_packet_corruption/queue_corrupts on interface/r1/eth1, observed, explains 1"]),
    "delay that harms nothing": (queues.queues, [*ROUTED, qdisc("netem", "limit 1000 delay 20ms")], ["link_latency/queue_delays on interface/r1/eth1, observed, explains 0"]),
    "a narrow shaper that drops": (queues.queues, [*ROUTED, qdisc("tbf", "rate 200Kbit burst 16Kb lat 50ms", 40)], ["link_capacity_bottleneck/low_shaper_rate on interface/r1/eth1, observed, explains 1"]),
    "a short buffer": (queues.queues, [*ROUTED, qdisc("tbf", "rate 50Mbit burst 16Kb lat 1ms")], ["incast_traffic_network_limitation/short_buffer on interface/r1/eth1, observed, explains 0", "needs Ping on pc1"]),
    "room for three packets": (queues.queues, [*ROUTED, LOSSY, qdisc("pfifo", "limit 3p")], ["incast_traffic_network_limitation/few_packets on interface/r1/eth1, observed, explains 1"]),
    "an ordinary queue": (queues.queues, [*ROUTED, LOSSY, qdisc("fq_codel", "limit 10240p flows 1024")], ["normal r1"]),
    "a small voice class": (queues.voice, [*ROUTED, classes("eth0", "2Mbit"), classes("eth1", "64Kbit")], ["needs Ping on r1"]),
    "a rule that remarks voice": (queues.voice, [*ROUTED, classes("eth1", "2Mbit"), REMARK], ["needs Ping on r1"]),
    "voice classes alike": (queues.voice, [*ROUTED, classes("eth0", "2Mbit"), classes("eth1", "2Mbit")], []),
    "voice was sent": (queues.voice, [*ROUTED, classes("eth1", "2Mbit"), REMARK, VOICE], ["needs Read on r1"]),
    "a small window": (queues.receive_windows, [*ROUTED, *LARGE_FILE, fetch(CRAWLING), window(4096)], ["needs Download on pc1", "tcp_receive_window_limited/small_receive_buffer on node/pc1, observed, explains 1"]),
    "the usual window": (queues.receive_windows, [*ROUTED, fetch(CRAWLING), window(6291456)], ["normal pc1"]),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_queues(check, commands, expected):
    assert outcome(check, session(*commands), LINKS) == expected


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([classes("eth1", "2Mbit"), REMARK], "ef_remarked"),
        ([classes("eth0", "2Mbit"), classes("eth1", "64Kbit")], "small_voice_class"),
    ],
)
def test_the_voice_class_is_judged_once_it_is_read_again(commands, expected):
    """A transcript has no run ids, so this takes a bundle."""
    outputs = [
        CommandOutput(device=name, command=line, output=text) for name, line, text in [*ROUTED, *commands, VOICE]
    ]
    last = next(each for each in outputs if each.command.endswith("dev eth1"))
    bundle = Bundle(inventory=Inventory(), observations=[*outputs, replace(last, run_id="after voice")])
    found = detect(snapshot_of(bundle, Topology()), checks=[queues.voice])
    assert [edge.cause.reason for edge in found.findings.edges] == [expected]
