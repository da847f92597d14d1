"""The service beside an emulated network. All traffic stays in the lab's namespaces."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest
import yaml

from rootward.cli.networks import open_network
from rootward.service.store.database import Database
from tests.arena.labs import ROOTWARD, start
from tests.service.rig import Rig, alert, blamed
from tests.service.serving import snippet
from tests.support import START, program, until

TOKEN = "send-0123456789abcdef"
GET = """import http.client, sys
connection = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
connection.request("GET", sys.argv[2], headers={"Authorization": "Bearer READREADREADREAD"})
print(connection.getresponse().read().decode())"""


@pytest.fixture
def lab():
    with start("dc_clos") as running:
        yield running


def lan_address(router, port):
    return router.ports[port.bridge].ip


def write_monitoring(write, addresses):
    """As Prometheus's guide to the blackbox exporter has it, with shorter intervals."""
    write("blackbox.yml", "modules: {icmp: {prober: icmp, timeout: 800ms, icmp: {preferred_ip_protocol: ip4}}}")
    relabelling = [
        {"source_labels": ["__address__"], "target_label": "__param_target"},
        {"source_labels": ["__param_target"], "target_label": "instance"},
        {"target_label": "__address__", "replacement": "127.0.0.1:9115"},
    ]
    job = {"job_name": "icmp", "metrics_path": "/probe", "params": {"module": ["icmp"]}}
    settings = {
        "global": {"scrape_interval": "2s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yml"],
        "alerting": {"alertmanagers": [{"static_configs": [{"targets": ["127.0.0.1:9093"]}]}]},
        "scrape_configs": [job | {"static_configs": [{"targets": addresses}], "relabel_configs": relabelling}],
    }
    write("prometheus.yml", yaml.safe_dump(settings))
    rule = {
        "alert": "BlackboxProbeFailed",
        "expr": "probe_success == 0",
        "for": "3s",
        "labels": {"severity": "critical"},
    }
    write("rules.yml", yaml.safe_dump({"groups": [{"name": "ping", "rules": [rule]}]}))
    ours = snippet("webhook_configs").replace("rootward.example.net", "127.0.0.1")
    routing = yaml.safe_load(ours.replace("/etc/alertmanager/rootward-token", write("token", TOKEN)))
    routing["route"]["receiver"] = "pager"
    write("alertmanager.yml", yaml.safe_dump(routing | {"receivers": [*routing["receivers"], {"name": "pager"}]}))


def test_prometheus_sees_a_router_die_and_the_service_names_it(lab, write, monkeypatch):
    nodes = lab.network.nodes
    monitor = next(name for name, node in nodes.items() if node.role == "host")
    server = [name for name, node in nodes.items() if node.role == "server"][-1]
    cables = [(a.node, a.name, b.node, b.name) for a, b in lab.network.cables()]
    router = next(a if b == server else b for a, _, b, _ in cables if server in (a, b))
    # The monitor pings each LAN's hosts, and their gateway.
    addresses = {}
    for ends in lab.network.cables():
        if any(nodes[end.node].role != "router" for end in ends):
            addresses |= {end.node: end.ip or lan_address(nodes[end.node], end) for end in ends}
    write_monitoring(write, list(addresses.values()))
    write("links.csv", ["a_device,a_interface,b_device,b_interface", *map(",".join, cables)])
    write("devices.csv", ["device,address", *(f"{name},{addresses.get(name, '')}" for name in nodes)])
    for role, token in (("SEND", TOKEN), ("READ", "READ" * 4), ("ADMIN", "ADMIN" * 4)):
        monkeypatch.setenv(f"ROOTWARD_{role}_TOKEN", token)
    inside, listen = lab.namespaces.network_entry(monitor), "--web.listen-address=127.0.0.1"
    commands = [
        [*ROOTWARD, "serve", "--topology", "links.csv", "--topology", "devices.csv"],
        [program("prometheus-blackbox-exporter"), "--config.file=blackbox.yml", f"{listen}:9115"],
        [program("prometheus-alertmanager"), "--config.file=alertmanager.yml", f"{listen}:9093", "--storage.path=am", "--cluster.listen-address="],
        [program("prometheus"), "--config.file=prometheus.yml", f"{listen}:9090", "--storage.tsdb.path=tsdb"],
    ]  # fmt: skip

    def get(port, path):
        reply = subprocess.run([*inside, sys.executable, "-c", GET, str(port), path], capture_output=True)
        time.sleep(0.3)
        return json.loads(reply.stdout) if reply.stdout.startswith(b"{") else {}

    def answering():
        found = get(9090, "/api/v1/query?query=sum(probe_success)").get("data", {}).get("result")
        return int(found[0]["value"][1]) if found else None

    with ExitStack() as stack:
        for command in commands:
            stack.callback(stack.enter_context(subprocess.Popen([*inside, *command])).kill)
        until(lambda: answering() == len(addresses) and get(8470, "/healthz"), 120)
        assert get(8470, "/api/v1/incidents")["incidents"] == []
        lab.namespaces.halt(router)
        lost = 1 + sum(router in (a, b) and nodes[a if b == router else b].role != "router" for a, _, b, _ in cables)
        until(lambda: sum(each["records"] for each in get(8470, "/api/v1/incidents")["incidents"]) == lost > 1, 120)
        until(lambda: all(each["is_current"] for each in get(8470, "/api/v1/incidents")["incidents"]))
        [incident] = get(8470, "/api/v1/incidents")["incidents"]
    assert [root["resource"] for root in incident["roots"]] == [f"node/{router}"]


def test_probes_find_what_lies_behind_an_alert(lab, tmp_path):
    host = next(name for name, node in lab.network.nodes.items() if node.role == "host")
    lab.namespaces.must(host, "ip route del default")
    with Database.open(tmp_path, None) as database:
        rig = Rig(database, [], network=partial(open_network, None, lab.namespaces.name, None))
        rig.post(alert("BlackboxProbeFailed", host, job="icmp"))
        rig.post(alert("BlackboxProbeFailed", host, time.time() - START.timestamp(), job="icmp"))
        old, new = rig.settled()
        assert not rig.diagnosis(old.id).steps
        assert rig.diagnosis(new.id).steps and blamed(new)[0] == ("host_incorrect_gateway", [host])
