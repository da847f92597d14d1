"""Exact roots on a case folder, beside "blame the earliest alert": python -m benchmarks.incidents FOLDER TOPOLOGY...

With --learn, each half of the cases is diagnosed with a pack learnt from the other half.
"""

import argparse
import json
import tempfile
from pathlib import Path

from rootward.detect.logs.window import Window
from rootward.pipeline.learn import learn
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions

NOTICE = 5


def quiet(doing):
    pass


def is_exact(truth, devices, is_healthy):
    """Every root and nothing else. Where the truth is a link, any of its accepted ends will do."""
    if not truth["faulty"]:
        return is_healthy
    return bool(devices) and (
        devices <= set(truth["devices"]) if truth.get("link") else devices == set(truth["devices"])
    )


def earliest(site, path):
    reading, _ = site.read([str(path)], quiet, unify_names=True)
    alerts = [
        (record.time, record.device)
        for record in reading.evidence
        if (record.severity or 0) <= NOTICE and (record.meaning.raises or not record.meaning.signature) and record.time
    ]
    return {min(alerts)[1]} if alerts else set()


def pack_from(truths, folder, topology, scratch):
    scratch.mkdir()
    (scratch / "cases").symlink_to((folder / "cases").resolve())
    (scratch / "truth.jsonl").write_text("".join(json.dumps(truth) + "\n" for truth in truths))
    site = Site.load(topology, [], ReadOptions(fold=False), Window())
    return str(learn([str(scratch)], site, quiet).write(scratch / "pack.yaml"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("topology", nargs="*")
    parser.add_argument("--learn", action="store_true")
    args = parser.parse_args()
    truths = sorted(map(json.loads, (args.folder / "truth.jsonl").read_text().splitlines()), key=lambda t: t["faulty"])
    paths = {path.stem: path for path in (args.folder / "cases").iterdir()}
    results = {"rootward": [], "earliest alert": []}
    with tempfile.TemporaryDirectory() as scratch:
        for half in (0, 1):
            packs = (
                [pack_from(truths[1 - half :: 2], args.folder, args.topology, Path(scratch, str(half)))]
                if args.learn
                else []
            )
            site, plain = (Site.load(args.topology, own, ReadOptions(), Window()) for own in (packs, []))
            for truth in truths[half::2]:
                diagnosis = site.diagnose([str(paths[truth["case"]])], Settings())
                named = {device for cause in diagnosis.causes for device in cause.devices}
                first = earliest(plain, paths[truth["case"]])
                results["rootward"].append((truth, named, diagnosis.verdict == "healthy"))
                results["earliest alert"].append((truth, first, not first))
    print("| method | exact | false alarms |\n|---|---|---|")
    for method, rows in results.items():
        alarms = [bool(named) for truth, named, _ in rows if not truth["faulty"]]
        print(f"| {method} | {sum(is_exact(*row) for row in rows)} of {len(rows)} | {sum(alarms)} of {len(alarms)} |")


if __name__ == "__main__":
    main()
