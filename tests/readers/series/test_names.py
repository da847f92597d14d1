import subprocess
import sys
from pathlib import Path

import pytest
import re2

from rootward.knowledge.loader import load_knowledge
from tests.readers.series.replies import reply, series, times_of, values_of

PORT = {"ifName": "Gi0/1"}
CASES = {
    "pages overlap, in any order": (
        [series("ifHCInOctets", [3, 4], 2, **PORT), series("ifHCInOctets", [1, 2, 3], **PORT)],
        {"in_octets r1 Gi0/1": [1, 2, 3, 4]},
    ),
    "64 bits before 32, and a counter before its rate": (
        [series(name, [value], **PORT) for value, name in enumerate(["ifInOctets", "a:ifHCInOctets:rate5m", "ifHCInOctets"])],
        {"in_octets r1 Gi0/1": [2]},
    ),
    "a description changes, and changes back": (
        [series("ifInErrors", [n], n, ifAlias=alias, **PORT) for n, alias in enumerate("aba")],
        {"in_errors r1 Gi0/1": [0, 1, 2]},
    ),
    "a state set": (
        [series("ifOperStatus", values, ifOperStatus=state, **PORT) for state, values in {"up": [1, 0, 0, 1], "down": [0, 1, 0, 0], "unknown": [0, 0, 1, 0], "testing": [0] * 4}.items()],
        {"oper_status r1 Gi0/1": [1, 0, None, 1]},
    ),
    "a lookup copies the state's number": (
        [series("ifOperStatus", [1], ifOperStatus="1", **PORT), series("ifOperStatus", [2], 1, ifOperStatus="2", **PORT)],
        {"oper_status r1 Gi0/1": [1, 0]},
    ),
    "another series' labels name the port": (
        [series("ifInErrors", [1], ifIndex="3", ifDescr="Intel 82599"), series("ifOperStatus", [1], ifIndex="3", **PORT), series("ifInErrors", [2], ifIndex="3", instance="r2")],
        {"in_errors r1 Gi0/1": [1], "oper_status r1 Gi0/1": [1], "in_errors r2 ifIndex3": [2]},
    ),
    "sysName names an address, unless two share it": (
        [each for at, name in enumerate(["r1", "switch", "switch"]) for each in (series("sysName", [1], instance=f"192.0.2.{at}", sysName=name), series("up", [1], instance=f"192.0.2.{at}"))],
        {"reachable r1": [1], "reachable 192.0.2.1": [1], "reachable 192.0.2.2": [1]},
    ),
    "a relabelled node_exporter": (
        [series("node_network_up", [1], device="h1", exported_device="eth0", instance="[2001:db8::1]:9100")],
        {"oper_status h1 eth0": [1]},
    ),
    "a subinterface is not its port": (
        [series("gnmic_subinterface_state_counters_in_octets", [5], source="r2:57400", interface_name="Et1", subinterface_index="7")],
        {"in_octets r2 Et1.7": [5]},
    ),
    "a prober's up is not its target's": (
        [series("up", [1], job="mesh", instance="h2"), series("probe_success", [0], job="mesh", instance="h2"), series("up", [1], job="blackbox", instance="h3")],
        {"probe_success h2 mesh": [0]},
    ),
    "the kernel's counters of protocols are not a port's": ([series("node_netstat_Udp_InErrors", [1]), series("net_ip_indiscards", [1])], {"transport_errors r1 UDP": [1]}),
    "no light": (
        [series("junos_interface_diagnostics_laser_rx_dbm", [-3, "-Inf"], name="xe-0/0/1"), series("jnxDomCurrentRxLaserPower", [-40], **PORT)],
        {"rx_power r1 xe-0/0/1": [-3, -40], "rx_power r1 Gi0/1": [-40]},
    ),
    "a port leaves its LAG": (
        [series("dot3adAggPortAttachedAggID", [9, 0], dot3adAggPortIndex="3")],
        {"lag_member r1 ifIndex3 ifIndex9": [1, 0]},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("written", "wanted"), CASES.values(), ids=CASES)
def test_one_series_for_each_thing(read, written, wanted):
    for order in (written, written[::-1]):
        reading = read({f"{number}.json": reply(each) for number, each in enumerate(order)})
        assert values_of(reading) == wanted
        assert not (reading.metrics.unread or reading.warnings.texts())


def test_samples_are_sorted_once_each(read):
    written = series("ifHCInOctets", [1, 2, 3], **PORT)
    reading = read(reply(written | {"values": written["values"][::-1] * 2}, series("ifInErrors", [0, 0, 0], **PORT)))
    assert times_of(reading) == [0, 60, 120] and values_of(reading)["in_octets r1 Gi0/1"] == [1, 2, 3]
    assert reading.metrics.series[0].times is reading.metrics.series[1].times


def test_series_that_overlap_are_not_mixed(read):
    reading = read(reply(*(series("ifInErrors", [n, n], queue=str(n), **PORT) for n in (1, 2))))
    assert values_of(reading) == {"in_errors r1 Gi0/1": [1, 1]} and len(reading.metrics) == 2
    assert "differ only in queue" in reading.warnings.texts()[0]


FORMS = [
    ("ifInOctets", "a.json", [4e9, 5], "counter32", 5),
    ("ifInErrors", "a.json", [5e9, 6e9], "counter", 6e9),
    ("instance:ifHCInOctets:rate5m", "a.json", [5, 6], "rate", 6),
    ("port:ifInErrors:increase5m", "a.json", [0, 600], "rate", 2),
    ("port:ifHCInOctets:sum", "a.json", [5, 6], "counter", 6),
    ("non_negative_derivative_ifHCInOctets", "a.json", [5, 6], "rate", 6),
    ("ifHCInOctets", "a.json", [9, 5, 8, 4, 7, 3], "rate", 3),
    (None, "ifHCInOctets.json", [5.5, 6.5], "rate", 6.5),
    (None, "ifHCInOctets-data-2025-03-04.json", [5, 6], "counter", 6),
    (None, "ifHCInOctets_rate.json", [5, 6], "rate", 6),
    (None, "rate(ifHCInOctets[5m]).json", [5, 6], "rate", 6),
]


@pytest.mark.parametrize(("name", "file", "values", "form", "last"), FORMS)
def test_forms(read, name, file, values, form, last):
    (found,) = read({file: reply(series(name, values, **PORT))}).metrics.series
    assert (found.form, found.values[-1]) == (form, last)


UNREAD = {
    "a name that no pack knows: acme_zorp (add each under metrics": series("acme_zorp", [1]),
    "a name that no pack knows: mysql_up": series("mysql_up", [1]),
    "a name that no pack knows: a:ifHCInOctets:ratio": series("a:ifHCInOctets:ratio", [1], **PORT),
    "no label that names the device": series("ifInErrors", [1], instance=None, **PORT),
    "no label that names the port": series("ifInErrors", [1]),
    "a value that no pack knows": series("ifOperStatus", [77], **PORT),
    "labels that no pack knows": series("entSensorValue", [1]),
    "to give the unit": series("entSensorValue", [1], entSensorType="8"),
    "name the file after it": series(None, [1], **PORT),
}


@pytest.mark.parametrize(("said", "written"), UNREAD.items(), ids=UNREAD)
def test_unread(read, said, written):
    reading = read([reply(written, series("go_goroutines", [7]))] * 2)
    assert (reading.metrics.unread.total(), reading.metrics.routine, reading.metrics.series) == (1, 1, [])
    assert said in " ".join(reading.warnings.texts())


def test_the_topologys_name_is_preferred(read, write):
    links = write("links.csv", ["a_device,a_interface,b_device,b_interface", "r1,Gi0/1,r2,Gi0/1"])
    assert list(values_of(read(reply(series("up", [1], hostname="box7")), topology=[links]))) == ["reachable r1"]


def test_names_are_redacted(cli, write):
    secret = "password hunter2secret"
    written = [series("up", [1], instance="https://admin:hunter2secret@r1/", job=secret), series(secret, [1])]
    written += [series("probe_success", [1], instance="https://admin:hunter2secret@r1/")]
    for options in ((), ("--format", "json")):
        result = cli("read", write("a.json", reply(*written, warnings=[secret])), *options)
        assert result.status == 0 and "hunter2" not in result.out + result.err


def test_read_shows_the_series(cli, write):
    file = write("a.json", reply(series("ifInErrors", [0, 4], **PORT), series("zorp", [1]), series("go_info", [1])))
    shown = cli("read", file, "--format", "json").json()
    assert shown["devices"] == ["r1"] and (shown["metrics"]["routine"], shown["metrics"]["unread"]) == (1, {"zorp": 1})
    assert shown["metrics"]["series"] == [
        {"quantity": "in_errors", "form": "counter32", "device": "r1", "interface": "Gi0/1", "peer": None, "part": None}
        | {"name": "ifInErrors", "source": "a.json:1", "samples": 2, "first": 0, "last": 4}
        | {"start": "2025-03-04T09:15:00.000Z", "end": "2025-03-04T09:16:00.000Z"}
    ]
    text = cli("read", file).out
    assert "r1 Gi0/1 = 4" in text and "1 series read, 1 routine, 1 unread" in text


def documented_pack():
    return (Path(__file__).parents[3] / "docs" / "series.md").read_text().split("```yaml\n")[1].partition("```")[0]


def test_the_manuals_pack_adds_names(cli, read, write):
    pack = write("site.yaml", documented_pack())
    assert "2 metrics" in cli("knowledge", "check", pack).out
    reading = read(
        reply(series("acme_rx_bad", [3], slot_port="1/7"), series("acme_license_days", [9])), packs=[Path(pack)]
    )
    assert (values_of(reading), reading.metrics.routine) == ({"crc_errors r1 1/7": [3]}, 1)
    listed = cli("knowledge", "list", "--knowledge", pack, "--format", "json").json()["metrics"]
    assert listed[0]["names"] == ["acme_rx_bad"]


FLAWS = {
    "port: 1/7}": ("port: 1/8}", "gives port '1/7', not '1/8'"),
    "example: acme_rx_bad": ("example: acme_rx_good", "does not match"),
    "port: slot_port": ("port: slot", "gives no crc_errors: 1 series has no label that names the port"),
    "means: crc_errors": ("means: oper_status", "a state needs the values"),
    "form: counter": ("from: counter", "did you mean"),
    "acme_license_.*": ("acme_(", "bad pattern"),
}


@pytest.mark.parametrize("right", FLAWS)
def test_check_finds_flaws(cli, write, right):
    wrong, said = FLAWS[right]
    result = cli("knowledge", "check", write("site.yaml", documented_pack().replace(right, wrong, 1)))
    assert result.status == 2 and said in result.err and "site.yaml:" in result.err


def test_the_selector_asks_for_what_is_read():
    selector = re2.compile(load_knowledge().metrics.prometheus_selector())
    wanted = (
        "up ifHCInOctets snmp_ifOperStatus ifOperStatus_info sysName node_network_receive_bytes_total probe_success"
    )
    wanted += " gnmic_sub1_interfaces_interface_state_counters_in_octets net_bytes_recv frr_bgp_peer_state"
    others = "mysql_up go_goroutines node_filesystem_size_bytes ifMtu rx_bytes status"
    assert [name for name in f"{wanted} {others}".split() if selector.fullmatch(name)] == wanted.split()


def test_logs_load_nothing_for_series(write):
    log = write("a.log", ["Mar  4 09:16:00 r1 %LINK-3-UPDOWN: Interface Gi0/1, changed state to down"])
    code = (
        f"import sys; from rootward.pipeline.site import Site; site = Site.empty(); site.read([{log!r}], len, False);"
    )
    code += "print({'numpy', 'simdjson'} & sys.modules.keys(), 'metrics' in vars(site.knowledge))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set() False\n"
