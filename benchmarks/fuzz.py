"""Fuzzes our parsers with atheris (pip install atheris). Anything but an InputError is a find, and so is slowness.

The files that the tests write make good seeds:

    pytest tests/readers tests/live tests/knowledge --basetemp seeds
    python -m benchmarks.fuzz diagnose seeds --seconds 600

One input for each place that fails is kept in --finds. Make it a test.
"""

import argparse
import contextlib
import hashlib
import io
import json
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rootward"]):
    import rootward.detect.radio.engine
    import rootward.pipeline.state
    import rootward.platforms.vendors.tables
    import rootward.report.sections.radio
    import rootward.report.sections.state
    from rootward.cli.options import load_site
    from rootward.knowledge.loader import load_knowledge
    from rootward.pipeline.jobs import packed, sources_of
    from rootward.pipeline.settings import Settings
    from rootward.readers.inputs import read_topology
    from rootward.readers.inventories.registry import read_inventory
    from rootward.report.html import render_html
    from rootward.report.terminal import print_diagnosis
    from rootward.service import parsing, syslog

MAX_BYTES = 6000
SLOW = 3.0
"""Seconds of processor time, for an input of at most MAX_BYTES bytes."""
SITE = load_site(None, None, "UTC")
PARCEL = packed(SITE)


def diagnose(data, scratch):
    diagnosis = SITE.diagnose(sources_of({"in": data}), Settings())
    tally = diagnosis.accounting
    assert tally.read == tally.explained + tally.unrelated + tally.unread
    json.dumps(diagnosis.to_dict(), allow_nan=False)
    render_html(diagnosis)
    with contextlib.redirect_stdout(io.StringIO()):
        print_diagnosis(diagnosis)


def topology(data, scratch):
    read_topology(sources_of({"in": data}), SITE.options)


def inventory(data, scratch):
    scratch.write_bytes(data)
    read_inventory(str(scratch))


def pack(data, scratch):
    scratch.write_bytes(data)
    load_knowledge([scratch])


def intake(data, scratch):
    lines = [frame.decode(errors="replace") for frame in syslog.Frames().feed(data)]
    parsing.parse_syslog({"192.0.2.1": lines}, 1.7e9, PARCEL)
    parsing.parse_body(parsing.ANY, data, 1.7e9, PARCEL)


def main():
    targets = {target.__name__: target for target in (diagnose, topology, inventory, pack, intake)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=targets)
    parser.add_argument("seeds", type=Path)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--finds", type=Path, default=Path("finds"))
    options = parser.parse_args()
    target, corpus = targets[options.target], options.finds / f"corpus-{options.target}"
    corpus.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(), "in.yaml")
    for seed in options.seeds.rglob("*"):
        if seed.is_file() and seed.stat().st_size <= 4 * MAX_BYTES:
            (corpus / hashlib.sha1(data := seed.read_bytes()[:MAX_BYTES]).hexdigest()).write_bytes(data)

    def keep(name, data):
        path = options.finds / re.sub(r"[^\w.-]", "_", f"{options.target}-{name}")
        if not path.exists():
            print(f"found: {path}", flush=True)
        if not path.exists() or len(data) < path.stat().st_size:
            path.write_bytes(data)

    def attempt(data):
        began = time.process_time()
        try:
            target(data, scratch)
        except rootward.InputError:
            pass
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "rootward" in Path(frame.filename).parts] or frames
            keep(f"{type(error).__name__}-{Path(ours[-1].filename).name}-{ours[-1].lineno}", data)
        if time.process_time() - began > SLOW:
            keep(f"slow-{len(data)}", data)

    limits = [f"-max_total_time={options.seconds}", f"-max_len={MAX_BYTES}", "-timeout=120", "-seed=1"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, f"-artifact_prefix={options.finds}/"], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
