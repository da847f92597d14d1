"""Each kind of fault in series, and what looks like it and is none."""

import numpy as np
import pytest

from tests.metrics.fabric import PACKET, UPLINK, Fabric
from tests.support import bgp, commit, downlink, roots, uplink

PORT = {"port": "Ethernet1/41"}
FAR_PORT = {"port": "Eth1/2"}


def down(f, before=1, after=0, **span):
    f.add("oper_status", "leaf2", f.step(before, after, **span), **PORT)
    f.add("oper_status", "spine1", f.step(before, after, **span), **FAR_PORT)


def shut(f):
    down(f)
    f.add("admin_status", "spine1", f.step(1, 0), **FAR_PORT)


def events(quantity, before, after, way="in"):
    def add(f):
        packets = f.octets[way, "leaf2", "Ethernet1/41"] / PACKET
        f.counter(quantity, "leaf2", "Ethernet1/41", packets * f.later(before, after))

    return add


def surge(f):
    f.counter("out_packets", "leaf2", "Ethernet1/41", f.later(100, 50_000))
    f.counter("out_discards", "leaf2", "Ethernet1/41", f.later(0, 500 * np.repeat(f.random.uniform(1, 3, 61), 30)))


def queue_drops(f):
    events("out_discards", 0, 0.03, "out")(f)
    f.series[-1].part = "tbf"
    events("out_discards", 0, 0, "out")(f)


def loaded(before, after, discards=0):
    def add(f):
        f.topology += "leaf1,Ethernet1/9,wan1,Gi0/0\n"
        f.add("speed", "wan1", 1e8, port="Gi0/0")
        f.counter("out_octets", "wan1", "Gi0/0", 1e8 / 8 * f.later(before, after))
        f.counter("out_discards", "wan1", "Gi0/0", discards)

    return add


def light(values, quantity="rx_power", limits=True):
    def add(f):
        f.add(quantity, "leaf2", values(f) + f.random.normal(0, 0.05, f.polls), **PORT)
        if limits:
            f.add(f"{quantity}_low_warning", "leaf2", -10, **PORT)
            f.add(f"{quantity}_low_alarm", "leaf2", -14, **PORT)

    return add


def weak_laser(f):
    light(lambda f: f.step(-1, -11), "tx_power")(f)
    f.add("rx_power", "spine1", f.step(-3, -13), **FAR_PORT)


def level(quantity, before, after, **span):
    return lambda f: f.add(quantity, "leaf2", f.step(before, after, **span))


def dead(f):
    f.add("reachable", "spine1", f.step(1, 0))
    for each in f.of("spine1")[:-1]:
        each.times, each.values = each.times[:30], each.values[:30]
    f.series = [each for each in f.series if each.port != "Ethernet1/1" or each.device == "spine1"]
    for each in f.series:
        if each.port == "Ethernet1/41":
            each.values[30:] = each.values[30]


def dead_with_hosts_behind_it(f):
    f.add("reachable", "sw1", f.step(1, 0))
    f.topology += "leaf2,Ethernet1/5,sw1,Gi0/1\nsw1,Gi0/2,web1,eth0\n"
    f.add("oper_status", "leaf2", f.step(1, 0), port="Ethernet1/5")
    f.add("oper_status", "web1", f.step(1, 0), port="eth0")


def restarted(f):
    f.add("uptime", "leaf2", np.r_[9e6 + 30 * np.arange(30), 5 + 30 * np.arange(30)])
    for each in f.of("leaf2")[:-1]:
        each.values[30:] -= each.values[30]


def rebooted_behind_one_link(f):
    f.add("reachable", "host2", f.step(1, 0, stop=38))
    f.add("oper_status", "leaf2", f.step(1, 0, stop=38), port="Ethernet1/1")
    f.add("uptime", "host2", np.r_[9e6 + 30 * np.arange(30), [np.nan] * 8, 70 + 30 * np.arange(22)])
    f.series = [each for each in f.series if each.quantity != "in_octets"]


def neighbour_goes(f):
    f.add("ospf_state", "leaf2", 1, peer="spine2")
    f.add("ospf_state", "spine1", 1, peer="leaf1")
    for gone in (f.add("ospf_state", "leaf2", 1, peer="spine1"), f.add("ospf_state", "spine1", 1, peer="leaf2")):
        gone.times, gone.values = gone.times[:30], gone.values[:30]


def lag(shares):
    def add(f):
        for number, (before, after) in enumerate(shares):
            f.topology += f"wan1,Gi0/{number},wan2,Gi0/{number}\n"
            f.add("lag_member", "wan1", 1, port=f"Gi0/{number}", part="Po1")
            f.add("speed", "wan1", 1e9, port=f"Gi0/{number}")
            f.counter("out_octets", "wan1", f"Gi0/{number}", 1e9 / 8 * f.later(before, after))

    return add


def prefixes_lost_downstream(f):
    f.add("prefixes", "leaf2", f.step(900, 300), peer="192.0.2.1")
    f.add("prefixes", "spine1", f.step(920, 320), peer="leaf2")


def memory_in_bytes(f):
    f.add("memory_total", "leaf2", 8e9)
    f.add("memory_free", "leaf2", f.step(4e9, 2e8))


def cpu_of_peers(busy):
    return lambda f: [f.add("cpu", f"leaf{n}", 0.99 if n in busy else 0.2) for n in range(1, 5)]


def over_limit(f):
    f.add("temperature", "leaf2", 71, part="inlet")
    f.add("temperature_limit", "leaf2", 70, part="inlet")


WAN = "link/leaf1:Ethernet1/9--wan1:Gi0/0"
FAULTS = {
    "link-down": (down, "link_down", UPLINK, "went down at about 09:30"),
    "link-down-and-back": (lambda f: down(f, stop=40), "link_down", UPLINK, "It recovered after 5 min"),
    "shut": (shut, "interface_shutdown", "interface/spine1/Ethernet1/2", "was shut down"),
    "flapping": (lambda f: f.add("oper_status", "leaf2", np.arange(60) % 9 < 7, **PORT), "link_flap", UPLINK, "flap"),
    "flaps-between-polls": (
        lambda f: f.counter("carrier_changes", "leaf2", "Ethernet1/41", f.later(0, 0.05)),
        "link_flap",
        UPLINK,
        "began to flap",
    ),
    "errors": (events("crc_errors", 0, 0.002), "link_packet_corruption", UPLINK, "errors in 0.17% of its packets"),
    "errors-on-a-trickle": (events("in_errors", 2e-5, 0.002), "link_packet_corruption", UPLINK, "from about 09:30"),
    "many-errors-all-along": (events("in_errors", 0.02, 0.02), "link_packet_corruption", UPLINK, "or earlier"),
    "discards": (events("out_discards", 0, 0.03, "out"), "link_congestion", UPLINK, "discarded 2.6% of its packets"),
    "discards-in-a-queue-alone": (queue_drops, "link_congestion", UPLINK, "discarded"),
    "discards-in-a-surge": (surge, "link_congestion", UPLINK, "from about 09:30"),
    "many-discards-all-along": (events("out_discards", 0.2, 0.2, "out"), "link_congestion", UPLINK, "or earlier"),
    "full": (loaded(0.4, 0.98), "link_congestion", WAN, "sent at 98% of its speed"),
    "full-and-discarding-all-along": (loaded(0.97, 0.97, 200), "link_congestion", WAN, "was full"),
    "light-under-limit": (
        light(lambda f: f.step(-4, -15)),
        "optical_power_low",
        UPLINK,
        "under its limit of -14.0 dBm",
    ),
    "light-declines": (
        light(lambda f: np.linspace(-3, -7, 60), limits=False),
        "optical_power_low",
        UPLINK,
        "losing light",
    ),
    "weak-laser": (weak_laser, "optical_power_low", "interface/leaf2/Ethernet1/41", "The optic in leaf2"),
    "dark": (light(lambda f: f.step(-4, -40)), "loss_of_light", UPLINK, "lost light"),
    "bfd": (lambda f: f.add("bfd_state", "leaf2", f.step(1, 0), **PORT), "bfd_session_down", UPLINK, "BFD failed"),
    "neighbour-deleted": (neighbour_goes, "ospf_neighbor_down", UPLINK, "OSPF went down"),
    "idle-lag-member": (
        lag([(0.2, 0), (0.2, 0.4)]),
        "group_imbalance",
        "link/wan1:Gi0/0--wan2:Gi0/0",
        "carries nothing",
    ),
    "prefixes": (prefixes_lost_downstream, "prefixes_lost", "node/leaf2", "from 192.0.2.1 fell from 900 to 300"),
    "cpu": (level("cpu", 0.2, 0.97), "cpu_high", "node/leaf2", "97% busy"),
    "cpu-from-idle-seconds": (
        lambda f: f.counter("cpu_idle", "leaf2", None, f.later(0.8, 0)),
        "cpu_high",
        "node/leaf2",
        "100%",
    ),
    "cpu-unlike-its-peers": (cpu_of_peers([2]), "cpu_high", "node/leaf2", "or earlier"),
    "memory": (memory_in_bytes, "memory_low", "node/leaf2", "98% in use"),
    "leak": (
        lambda f: f.add("memory", "leaf2", np.linspace(0.5, 0.85, 60)),
        "memory_low",
        "node/leaf2",
        "kept growing",
    ),
    "heat": (level("temperature", 40, 58), "temperature_high", "node/leaf2", "from 40.0 °C to 58.0 °C"),
    "heat-over-limit": (over_limit, "temperature_high", "node/leaf2", "over its limit of 70.0 °C"),
    "fan": (level("fan_state", 1, 0), "fan_failure", "node/leaf2", "A fan of leaf2 failed"),
    "dead": (dead, "device_unreachable", "node/spine1", "stopped answering"),
    "dead-and-not-cut-off": (dead_with_hosts_behind_it, "device_down", "node/sw1", "sw1 went down"),
    "reboot": (rebooted_behind_one_link, "device_down", "node/host2", "host2 went down"),
    "full-lag": (lag([(0.4, 0.98), (0.4, 0.98)]), "link_congestion", "link/wan1:Gi0/0--wan2:Gi0/0", "was full"),
    "restart": (restarted, "device_restart", "node/leaf2", "restarted"),
}


@pytest.mark.parametrize(("add", "kind", "resource", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_and_placed(add, kind, resource, words):
    fabric = Fabric().traffic()
    add(fabric)
    diagnosis = fabric.diagnose()
    assert roots(diagnosis) == [(kind, resource)]
    assert words in diagnosis.summary
    cited = next(each.evidence for each in diagnosis.anomalies if each.status == "root")
    assert set(cited) <= {plot.evidence for plot in diagnosis.series}
    assert diagnosis.accounting.read == len(fabric.series)
    assert 0 < diagnosis.accounting.explained < 20


def desk_port(f):
    f.topology += "leaf1,Ethernet1/7,pc7,eth0\n"
    f.add("oper_status", "leaf1", f.step(1, 0), port="Ethernet1/7")
    return "device,role\npc7,workstation\n"


def ports_come_and_go(f):
    for number in range(5, 12):
        f.add("oper_status", f"leaf{number % 4 + 1}", (np.arange(60) // number) % 2 == 0, port=f"Ethernet1/{number}")


def download(f):
    for port in ("eth1", "eth2"):
        f.counter("in_packets", "web1", port, f.later(1000, 4000))
        f.counter("out_packets", "web1", port, f.later(1000, 2500))
        f.counter("in_octets", "web1", port, f.later(1e5, 4e6))
        f.counter("out_octets", "web1", port, f.later(1e6, 1.1e6))


def routed_vlan(f):
    f.counter("in_octets", "leaf2", "irb.10", f.later(0, 9e6))


def backup(f):
    loaded(0.3, 0.3)(f)
    f.series[-2].values += np.cumsum(f.step(0, 0.68 * 1e8 / 8 * 30, stop=45))


def dark_port(f):
    light(lambda f: f.step(-40, -40))(f)
    down(f, 0, 0)


NO_FAULTS = {
    "always-down": dark_port,
    "came-up": lambda f: down(f, 0, 1),
    "desk-port": desk_port,
    "unlisted-ports-come-and-go": ports_come_and_go,
    "a-vlan-interface-counts-packets-again": routed_vlan,
    "a-host-with-two-ports-downloads": download,
    "was-full-and-dropped-nothing": backup,
    "trickle-of-errors": events("in_errors", 5e-5, 5e-5),
    "steady-discards": events("in_discards", 0.02, 0.02),
    "one-burst-of-discards": lambda f: f.add("out_discards", "leaf2", f.step(0, 5000), "counter", **PORT),
    "busy": loaded(0.3, 0.85),
    "speed-is-wrong": loaded(2, 5),
    "long-reach-optic": light(lambda f: f.step(-22, -22.4), limits=False),
    "uneven-lag": lag([(0.1, 0.1), (0.5, 0.5)]),
    "lag-falls-idle": lag([(0.2, 0), (0.2, 0)]),
    "a-few-prefixes-fewer": lambda f: f.add("prefixes", "leaf2", f.step(8, 5), peer="spine1"),
    "cpu-spike": level("cpu", 0.2, 1, stop=34),
    "cpus-that-poll": cpu_of_peers([1, 2, 3, 4]),
    "memory-always-high": level("memory", 0.93, 0.93),
    "warmer": level("temperature", 40, 46),
    "a-missed-poll": level("reachable", 1, 0, stop=32),
    "polls-missed-while-it-forwards": level("reachable", 1, 0, stop=40),
    "agent-restarted": lambda f: f.add("uptime", "leaf2", np.r_[9e6 + 30 * np.arange(30), 5 + 30 * np.arange(30)]),
    "ticks-wrap": lambda f: f.add("uptime", "sw9", (2**32 / 100 - 800 + 30 * np.arange(60)) % (2**32 / 100)),
}


@pytest.mark.parametrize("add", NO_FAULTS.values(), ids=NO_FAULTS)
def test_what_is_no_fault(add):
    fabric = Fabric().traffic()
    table = add(fabric)
    diagnosis = fabric.diagnose(topology=table if isinstance(table, str) else None)
    assert diagnosis.verdict == "healthy", diagnosis.summary


def frozen(f):
    for each in f.of("leaf2"):
        each.values[30:] = each.values[30]


def cut_short(f):
    for each in f.series:
        each.times, each.values = each.times[:3], each.values[:3]


BLIND = {
    "never-answered": (level("reachable", 0, 0), "leaf2 answered no poll"),
    "polling-stops-while-it-forwards": (level("reachable", 1, 0), "the polling of leaf2 broke off"),
    "the-poller-fails": (lambda f: [f.add("reachable", f"sw{n}", f.step(1, 0)) for n in range(9)], "broke off"),
    "damaged-packets": (lambda f: f.counter("transport_errors", "host2", None, f.later(0, 1)), "host2 got damaged"),
    "frozen": (frozen, "the counters of leaf2 stopped changing"),
    "too-few-samples": (cut_short, "the 6 samples"),
    "no-probe-answered": (lambda f: f.add("probe_success", "", 0, peer="web1"), "1 of 1 probes were never answered"),
}


@pytest.mark.parametrize(("add", "words"), BLIND.values(), ids=BLIND)
def test_what_cannot_be_seen_is_not_healthy(add, words):
    fabric = Fabric().traffic()
    add(fabric)
    diagnosis = fabric.diagnose()
    assert diagnosis.verdict == "inconclusive"
    assert words in diagnosis.summary


@pytest.mark.parametrize("count", ["octets", "packets"])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (("leaf2", "spine1"), ("silent_egress_packet_loss", UPLINK)),
        ("spine2", ("device_packet_loss", "node/spine2")),
    ],
)
def test_silent_loss_is_placed(where, expected, seed, count):
    fabric = Fabric(seed, count=count)
    fabric.kept[where] = fabric.later(1, 0.94)
    assert roots(fabric.traffic().diagnose()) == [expected]


@pytest.mark.parametrize("seed", range(10))
def test_polls_that_are_answered_late_are_no_loss(seed):
    fabric = Fabric(seed).traffic()
    for device in ("leaf2", "spine1"):
        late = (fabric.random.random(60) < 0.08) * fabric.random.uniform(0, 25, 60)
        for each in fabric.of(device):
            each.values = np.interp(each.times + late, each.times, each.values)
    assert fabric.diagnose().verdict == "healthy"


def test_a_clear_drop_needs_few_polls():
    fabric = Fabric(polls=12)
    fabric.kept["spine2"] = fabric.later(1, 0.9)
    assert roots(fabric.traffic().diagnose()) == [("device_packet_loss", "node/spine2")]


def test_a_busy_router_is_held_to_a_closer_balance():
    fabric = Fabric(rate=1e9)
    fabric.kept["spine2"] = fabric.later(1, 0.99)
    assert " 1% of what entered it did not leave" in fabric.traffic().diagnose().summary


def test_ends_that_always_differed_are_only_suspected():
    fabric = Fabric(count="packets")
    fabric.kept["leaf2", "spine1"] *= 0.7
    diagnosis = fabric.traffic().diagnose()
    assert (diagnosis.verdict, diagnosis.alternatives[0].resource) == ("inconclusive", UPLINK)


def test_errors_explain_the_frames_that_do_not_arrive():
    fabric = Fabric()
    fabric.kept["spine1", "leaf2"] = fabric.later(1, 0.9)
    events("in_errors", 0, 0.1)(fabric.traffic())
    diagnosis = fabric.diagnose()
    assert roots(diagnosis) == [("link_packet_corruption", UPLINK)]
    assert [each.type for each in diagnosis.anomalies if each.status == "effect"] == ["silent_egress_packet_loss"]


def test_traffic_that_moves_with_no_cause_is_a_place_to_look():
    fabric = Fabric()
    fabric.via_spine1["leaf2"] = fabric.later(0.5, 0)
    diagnosis = fabric.traffic().diagnose()
    assert (diagnosis.verdict, diagnosis.alternatives[0].resource) == ("inconclusive", UPLINK)
    assert "to Ethernet1/42" in diagnosis.summary


def test_a_log_line_and_a_series_are_one_anomaly_at_the_line_s_time():
    fabric = Fabric().traffic()
    down(fabric)
    diagnosis = fabric.diagnose(uplink(890, "leaf2", "spine1"), downlink(890, "spine1", "leaf2"))
    assert roots(diagnosis) == [("link_down", UPLINK)]
    assert "at 09:29:50 UTC" in diagnosis.summary
    assert [len(each.evidence) for each in diagnosis.anomalies] == [4]


def test_counters_explain_what_the_logs_cannot():
    fabric = Fabric().traffic()
    log = bgp(1100, "leaf2", "spine1", "Down - hold time expired")
    devices = "device,asn\nspine1,65005\n"
    assert fabric.diagnose(log, topology=devices).verdict == "inconclusive"
    events("crc_errors", 0, 0.05)(fabric)
    diagnosis = fabric.diagnose(log, topology=devices)
    assert roots(diagnosis) == [("link_packet_corruption", UPLINK)]
    assert [each.type for each in diagnosis.anomalies if each.status == "effect"] == ["bgp_session_down"]


def test_a_commit_explains_the_drop_that_follows_it():
    fabric = Fabric()
    fabric.kept["spine2"] = fabric.later(1, 0.7)
    assert roots(fabric.traffic().diagnose(commit(899, "spine2"))) == [("config_change", "node/spine2")]


@pytest.mark.parametrize("seed", range(6))
def test_polls_minutes_apart_are_of_one_event(seed):
    fabric = Fabric(seed, period=300, polls=24)
    shut(fabric)
    assert roots(fabric.diagnose()) == [("interface_shutdown", "interface/spine1/Ethernet1/2")]


def test_the_window_has_the_past_to_compare_with_and_no_more():
    def diagnosed(stop, **window):
        fabric = Fabric().traffic()
        down(fabric, start=10, stop=stop)
        return fabric.diagnose(**window)

    assert diagnosed(20, since=900).verdict == "healthy"
    assert diagnosed(None, since=900).verdict == "fault"
    assert diagnosed(None, until=280).verdict == "healthy"
    assert "no series has a sample" in diagnosed(20, since=5000).summary


def test_a_plot_has_the_usual_range_and_keeps_a_short_outage():
    fabric = Fabric(period=1, polls=5000)
    fabric.add("oper_status", "leaf2", fabric.step(1, 0, stop=2501), **PORT)
    (plot,) = fabric.diagnose().series
    assert (plot.usual, min(plot.values)) == ([1, 1], 0)
    assert len(plot.values) == len(plot.seconds) <= 402


def test_what_was_always_so_explains_nothing_new():
    fabric = Fabric().traffic()
    events("out_discards", 0.02, 0.02, "out")(fabric)
    events("in_discards", 0.02, 0.02)(fabric)
    events("in_errors", 3e-4, 3e-4)(fabric)
    quiet = fabric.diagnose()
    assert quiet.verdict == "healthy"
    assert quiet.summary.endswith("3 warnings led to no fault.")
    log = bgp(1100, "leaf2", "spine1", "Down - hold time expired")
    assert fabric.diagnose(log, topology="device,asn\nspine1,65005\n").verdict == "inconclusive"


def test_one_burst_that_two_counters_show_is_no_fault():
    fabric = Fabric().traffic()
    fabric.add("out_discards", "leaf2", fabric.step(0, 5000), "counter", **PORT)
    fabric.add("in_discards", "leaf2", fabric.step(0, 5000), "counter", port="Ethernet1/42")
    assert fabric.diagnose().verdict == "healthy"
