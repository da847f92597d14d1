"""Real counters of IOS XR routers."""

import json
import tarfile

import rootward
from tests.support import outside_data


def test_every_case(tmp_path):
    folder = outside_data("cisco-counters")
    with tarfile.open(folder / "cases.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    for truth in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()):
        diagnosis = rootward.diagnose(tmp_path / "cases" / truth["case"], folder / "topology.csv")
        links = ["link/" + "--".join(sorted(":".join(end) for end in truth["link"]))] if truth["faulty"] else []
        assert [cause.resource for cause in diagnosis.causes] == links, truth
        assert diagnosis.verdict == ("fault" if links else "healthy"), truth
