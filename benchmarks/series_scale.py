"""`rootward diagnose` as a whole process on healthy series of 360 samples: 100,000 from Prometheus, fewer in each
other format. The baseline is Python's json.load of the same reply, which needs about 7 GiB at the larger size.

    python -m benchmarks.series_scale [--runs 3] [--command read]
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.measure import ROOTWARD, run

SIZES, SMALL, SAMPLES, PORTS = (10_000, 100_000), 2_000, 360, 50
TIMES = range(1_741_000_000, 1_741_000_000 + 10 * SAMPLES, 10)
PATHS = {
    "ifOperStatus": "oper-status",
    "ifHCInOctets": "counters/in-octets",
    "ifHCOutOctets": "counters/out-octets",
    "ifHCInUcastPkts": "counters/in-unicast-pkts",
    "ifHCOutUcastPkts": "counters/out-unicast-pkts",
    "ifInErrors": "counters/in-errors",
    "ifOutErrors": "counters/out-errors",
    "ifInDiscards": "counters/in-discards",
    "ifOutDiscards": "counters/out-discards",
    "ifAdminStatus": "admin-status",
}
Port = tuple[str, str, dict[str, list[int]]]


def ports(series: int) -> Iterator[Port]:
    """Each pair of ports has a load of its own, which varies by a tenth. What enters one of them leaves the other.

    Every port is cabled to the same port of the next device, which is read up to a second early or late.
    """
    for number in range(series // len(PATHS)):
        device, port = divmod(number, PORTS)
        chance = np.random.default_rng([device // 2, port // 2])
        octets = 10 ** chance.uniform(6, 9.5) * chance.normal(1, 0.1, (2, SAMPLES))
        late = np.random.default_rng(device).uniform(-0.1, 0.1, SAMPLES)
        counts = (10**13 + octets.cumsum(axis=1) + late * octets).astype(np.int64)
        into, out = counts[:: -1 if (port + device) % 2 else 1]
        moving = [each.tolist() for each in (into, out, into // 700, out // 700)]
        still = [[int(count)] * SAMPLES for count in chance.integers(0, 10**6, 4)]
        values = dict(zip(PATHS, [[1] * SAMPLES, *moving, *still, [1] * SAMPLES], strict=True))
        yield f"leaf{device + 1}", f"Ethernet{port + 1}", values


def links(series: int) -> Iterator[str]:
    yield "a_device,a_interface,b_device,b_interface\n"
    for device in range(1, series // len(PATHS) // PORTS, 2):
        yield from (f"leaf{device},Ethernet{n},leaf{device + 1},Ethernet{n}\n" for n in range(1, PORTS + 1))


def polls(series: int) -> Iterator[tuple[int, str, str, dict[str, int]]]:
    for device, port, values in ports(series):
        for at, time in enumerate(TIMES):
            yield time, device, port, {name: each[at] for name, each in values.items()}


def prometheus(series: int) -> Iterator[str]:
    samples = ",".join(f'[{time},"%d"]' for time in TIMES)
    before = '{"status":"success","data":{"resultType":"matrix","result":['
    for device, port, values in ports(series):
        for name, each in values.items():
            labels = {"__name__": name, "ifIndex": port[8:], "ifName": port, "instance": device, "job": "snmp"}
            yield f'{before}{{"metric":{json.dumps(labels)},"values":[{samples % tuple(each)}]}}'
            before = ","
    yield "]}}"


def exposition(series: int) -> Iterator[str]:
    for time, device, port, values in polls(series):
        yield from (f'{name}{{instance="{device}",ifName="{port}"}} {n} {time}000\n' for name, n in values.items())


def line_protocol(series: int) -> Iterator[str]:
    for time, device, port, values in polls(series):
        fields = ",".join(f"{name}={n}i" for name, n in values.items())
        yield f"interface,ifName={port},source={device} {fields} {time}000000000\n"


def flux(series: int) -> Iterator[str]:
    yield ",result,table,_time,_value,_field,_measurement,ifName,source\n"
    for time, device, port, values in polls(series):
        yield from (f",_result,0,{time},{n},{name},interface,{port},{device}\n" for name, n in values.items())


def gnmic_events(series: int) -> Iterator[str]:
    for time, device, port, values in polls(series):
        leaves = {f"/interfaces/interface/state/{PATHS[name]}": n for name, n in values.items()}
        tags = {"source": f"{device}:57400", "interface_name": port}
        yield json.dumps({"name": "ports", "timestamp": time * 10**9, "tags": tags, "values": leaves}) + "\n"


def long_table(series: int) -> Iterator[str]:
    yield "time,device,interface,metric,value\n"
    for time, device, port, values in polls(series):
        yield from (f"{time},{device},{port},{name},{n}\n" for name, n in values.items())


def wide_table(series: int) -> Iterator[str]:
    yield f"time,device,interface,{','.join(PATHS)}\n"
    for time, device, port, values in polls(series):
        yield f"{time},{device},{port},{','.join(map(str, values.values()))}\n"


OTHERS = {
    "text exposition": exposition,
    "line protocol": line_protocol,
    "Flux CSV": flux,
    "gnmic events": gnmic_events,
    "long table": long_table,
    "wide table": wide_table,
}


def measure(title: str, write, series: int, options: argparse.Namespace) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "series"), Path(folder, "out.json")
        with path.open("w") as file:
            file.writelines(write(series))
        (cables := Path(folder, "links.csv")).write_text("".join(links(series)))
        command = [*ROOTWARD, options.command, str(path), "--topology", str(cables), "--format", "json"]
        costs = [run(command, str(out)) for _ in range(options.runs)]
        result, baseline = json.loads(out.read_text()), ""
        if write is prometheus:
            loading = run([sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", str(path)])
            baseline = f"{loading.seconds:.1f} s, {loading.peak_mib:,.0f} MiB"
        seconds = median(cost.seconds for cost in costs)
        read = result["accounting"]["read"] if "accounting" in result else len(result["metrics"]["series"])
        print(
            f"| {title} | {read:,} | {path.stat().st_size / 1e6:,.0f} MB | {seconds:.1f} s"
            f" | {max(cost.peak_mib for cost in costs):,.0f} MiB | {result.get('verdict', '')} | {baseline} |",
            flush=True,
        )
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--command", choices=["diagnose", "read"], default="diagnose")
    options = parser.parse_args()
    print("| format | series | size | median | memory | verdict | json.load |\n|---|---|---|---|---|---|---|")
    small, large = (measure("Prometheus reply", prometheus, series, options) for series in SIZES)
    for title, write in OTHERS.items():
        measure(title, write, SMALL, options)
    print(f"\nTen times the series take {large / small:.1f} times as long.")
