"""Run by test_ray.py in namespaces of its own, where every process is ours and only loopback exists.

It starts two Ray nodes, and prints what the same work gives locally and on them.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.service.rig import SPINE_DIES
from tests.service.serving import Served
from tests.support import until

ADDRESS = "127.0.0.1:6379"
RAY = Path(sys.executable).parent / "ray"
ROOTWARD = [sys.executable, "-m", "rootward"]
TELLING = f"""
from functools import partial
from rootward.workers.factory import workers_for
from tests.workers.test_local import telling
workers_for("{ADDRESS}", 1).run(partial(telling, partial(exec, "tell(1); tell(2)")), 60, hear=print)
"""
EACH = [
    *ROOTWARD,
    "diagnose",
    "--each",
    *sorted(map(str, Path("cases").iterdir())),
    "-t",
    "links.csv",
    "--format",
    "json",
]


def start_node(*options):
    small = ["--num-cpus=1", "--object-store-memory=80000000", "--node-ip-address=127.0.0.1", "--disable-usage-stats"]
    subprocess.run([RAY, "start", *small, *options], check=True, stdout=sys.stderr)


def at_work():
    found = []
    for title in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [int(title.parent.name)] * title.read_bytes().startswith(b"ray::_attempt")
    return found


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def printed(command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout


def roots_served(*options):
    with Served("--data", f"data{len(options)}", "--topology", "links.csv", *options) as service:
        service.send(SPINE_DIES)
        return [each["roots"] for each in service.incidents()]


def main():
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ["HOME"] = sys.argv[1]  # The cluster's token is kept there.
    subprocess.run([RAY, "get-auth-token", "--generate"], check=True, capture_output=True)
    start_node("--head", "--include-dashboard=false", f"--temp-dir={sys.argv[1]}")
    start_node(f"--address={ADDRESS}")
    results = {"local": printed(EACH), "served": [roots_served(), roots_served("--ray", ADDRESS)]}
    results["heard"] = printed([sys.executable, "-c", TELLING])
    with Path("out").open("w") as out, subprocess.Popen([*EACH, "--ray", ADDRESS], stdout=out):
        both = until(lambda: len(found := at_work()) == 2 and found, 120)
        results["nodes"] = len(set(map(parent_of, both)))
        os.kill(both[0], signal.SIGKILL)
    results["ray"] = Path("out").read_text()
    trial = [*ROOTWARD, "bench", "run", "--agent", "rootward", "--limit", "1", "--repeats", "1", "--format", "json"]
    results["trials"] = [
        json.loads(printed([*trial, "--out", f"run{len(more)}", *more])) for more in ([], ["--ray", ADDRESS])
    ]
    print(json.dumps(results))


if __name__ == "__main__":
    main()
