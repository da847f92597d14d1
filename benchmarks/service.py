"""The service under load: its intake beside Alertmanager's, the time to a first graph, and its memory over time.

The storms are our generator's. The sender runs on the same cores.
"""

import argparse
import csv
import http.client
import json
import secrets
import socket
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.measure import ROOTWARD, as_installed, resident_kib, run
from benchmarks.storms.faults import FAULTS
from benchmarks.storms.storm import write_storm

DEVICES = 200
BATCH = 1000
SENDERS = 4
WEBHOOK = "/api/v1/alerts/alertmanager"
TOKEN = secrets.token_hex()


def ask(port, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        text = reply.read()
    assert reply.status == 200, (reply.status, text[:200])
    return json.loads(text) if text.startswith(b"{") else text


@contextmanager
def started(command, health):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = [str(word).replace("PORT", str(port)) for word in command]
    environment = as_installed() | {"ROOTWARD_ADMIN_TOKEN": TOKEN}
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment) as process:
        try:
            while process.poll() is None:
                with suppress(OSError, AssertionError):
                    ask(port, health)
                    break
                time.sleep(0.1)
            time.sleep(4)  # A service has been up for a while when a storm comes.
            yield port, process.pid
        finally:
            process.terminate()


def tables(folder):
    return ["--topology", folder / "links.csv", "--topology", folder / "devices.csv"]


def service(folder, *options):
    data = tempfile.mkdtemp(dir=folder)
    return started([*ROOTWARD, "serve", "--port", "PORT", "--data", data, *tables(folder), *options], "/healthz")


def alertmanager(folder):
    (folder / "am.yml").write_text("route: {receiver: nobody, group_by: [alertname]}\nreceivers: [{name: nobody}]\n")
    options = [f"--config.file={folder}/am.yml", f"--storage.path={folder}/am", "--cluster.listen-address="]
    return started(["prometheus-alertmanager", *options, "--web.listen-address=127.0.0.1:PORT"], "/-/ready")


def batches(folder, how_many):
    """Each alert is new. Every 20 minutes of their own time, ports and sessions fail all over the fabric."""
    with (folder / "links.csv").open() as file:
        links = [row[:4] for row in csv.reader(file)][1:]
    start = datetime.now(UTC) - timedelta(minutes=20 * how_many)
    for number in range(how_many):
        alerts = []
        for index in range(BATCH):
            a, a_port, b, b_port = links[(number * 97 + index // 4) % len(links)]
            device, port, peer = (a, a_port, b) if index % 2 else (b, b_port, a)
            name, more = ("InterfaceDown", {"ifName": port}) if index % 4 < 2 else ("BgpSessionDown", {"peer": peer})
            labels = {"alertname": name, "instance": device, "severity": "critical", "job": "snmp"} | more
            moment = start + timedelta(minutes=20 * number, milliseconds=index)
            alerts.append(
                {
                    "labels": labels | {"circuit": f"c{number}-{index}"},
                    "annotations": {"summary": f"{name} on {device}"},
                    "startsAt": moment.isoformat(timespec="milliseconds"),
                }
            )
        yield alerts


def as_webhook(alerts):
    return json.dumps({"version": "4", "status": "firing", "alerts": [{"status": "firing"} | each for each in alerts]})


def intake(folder, options):
    load = list(batches(folder, options.alerts // BATCH))
    label = "rootward, on the disk in PostgreSQL" if options.database else "rootward, on the disk"
    ours = (label, WEBHOOK, as_webhook)
    database = ["--database", options.database] if options.database else []
    print("| | alerts a second | MiB at the end | all diagnosed after |\n|---|---|---|---|")
    for (name, path, encode), server in (
        (ours, service(folder, *database)),
        (("Alertmanager, in memory", "/api/v2/alerts", json.dumps), alertmanager(folder)),
    ):
        bodies = [encode(alerts).encode() for alerts in load]
        with server as (port, pid), ThreadPoolExecutor(SENDERS) as senders:
            began = time.perf_counter()
            receipts = list(senders.map(lambda body, port=port, path=path: ask(port, path, body), bodies))
            seconds, done = time.perf_counter() - began, ""
            if path == WEBHOOK:
                assert sum(receipt["new"] for receipt in receipts) == options.alerts
                while b"\nrootward_diagnosis_backlog 0" not in ask(port, "/metrics"):
                    time.sleep(0.5)
                done = f"{time.perf_counter() - began:.0f} s"
            print(f"| {name} | {options.alerts / seconds:,.0f} | {resident_kib(pid) >> 10} | {done} |", flush=True)


def first_graph(folder, options):
    served, commands = [], []
    for seed, family in enumerate(("link", "device", "link", "device", "device")):
        truth = write_storm(folder, "clos", DEVICES, 2000, FAULTS[family][0], seed)
        lines = (folder / "storm.log").read_bytes().splitlines(keepends=True)
        commands.append(run([*ROOTWARD, "diagnose", str(folder / "storm.log"), *map(str, tables(folder))]).seconds)
        with service(folder) as (port, _):
            began = time.perf_counter()
            for start in range(0, len(lines), 500):
                ask(port, "/api/v1/alerts", b"".join(lines[start : start + 500]))
            while (seconds := time.perf_counter() - began) < 30:
                incidents = ask(port, "/api/v1/incidents?limit=500")["incidents"]
                if any(root["resource"] == truth.resource for each in incidents for root in each["roots"]):
                    break
                time.sleep(0.02)
        served.append(seconds)
    print("| to a graph with the true root | median | slowest |\n|---|---|---|")
    for name, times in (("the service, from the first byte", served), ("`rootward diagnose`", commands)):
        print(f"| {name} | {statistics.median(times):.2f} s | {max(times):.2f} s |", flush=True)


def memory(folder, options):
    print("| minute | alerts | MiB, with its workers |\n|---|---|---|")
    with service(folder) as (port, pid):
        began, samples, numbers = time.perf_counter(), [], []
        for second, alerts in enumerate(batches(folder, 60 * options.minutes), 1):
            numbers += ask(port, WEBHOOK, as_webhook(alerts))["incidents"][:1]
            ask(port, f"/incidents/{numbers[-5]}" if second % 10 == 0 else "/")
            time.sleep(max(began + second - time.perf_counter(), 0))
            samples.append(resident_kib(pid) >> 10)
            if second % 60 == 0:
                print(f"| {second // 60} | {second * BATCH:,} | {statistics.median(samples[-60:]):.0f} |", flush=True)


def main():
    parts = {part.__name__: part for part in (intake, first_graph, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--alerts", type=int, default=100_000)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database for the intake")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            write_storm(Path(folder), "clos", DEVICES, 100, FAULTS["link"][0], 0)
            parts[name](Path(folder), options)
        print()


if __name__ == "__main__":
    main()
