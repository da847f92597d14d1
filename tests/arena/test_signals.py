"""One incident in a real lab, told by its logs, by alerts, by a bundle, and by all three."""

import json
import time
from datetime import UTC, datetime

import pytest

from rootward import diagnose
from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.lab.logs import merged
from rootward.cli.lab_output import shown
from tests.arena.labs import FAULTS, needs, rootward, start
from tests.support import until


def alerts_for(truth, began):
    """What a monitor would send half a minute later."""
    kind, _, name = truth.partition("/")
    if kind == "node":
        labels = [{"alertname": "NodeDown", "instance": name}]
    else:
        ends = (end.split(":") for end in name.split("--"))
        labels = [{"alertname": "InterfaceDown", "instance": device, "ifName": port} for device, port in ends]
    stamp = datetime.fromtimestamp(began + 30, UTC).isoformat()
    alerts = [{"status": "firing", "labels": each, "startsAt": stamp} for each in labels]
    return json.dumps({"version": "4", "status": "firing", "alerts": alerts})


@pytest.mark.parametrize("fault", ["link_down", "device_down"])
def test_each_signal_gives_the_root_and_all_three_give_one_anomaly(fault, write):
    needs("dig", "curl", "traceroute")
    with start("dc_clos") as lab:
        began = time.time()
        [truth] = inject(lab, [FAULTS[fault]], InjectionRequest(1, at="spine1"))[0].truth
        topology = write("lab.json", json.dumps(shown(lab)))

        def logs():
            return write("lab.log", merged(lab.namespaces, list(lab.network.nodes)))

        until(lambda: diagnose(logs(), topology).causes)
        done = rootward("investigate", "--lab", lab.namespaces.name, "--save", "bundle.jsonl")
        assert done.returncode == 0, done.stderr
        inputs = [logs(), write("alerts.json", alerts_for(truth, began)), "bundle.jsonl"]

    *alone, together = (diagnose(paths, topology) for paths in (*inputs, inputs))
    for diagnosis in (*alone, together):
        assert [cause.resource for cause in diagnosis.causes] == [truth], diagnosis.summary
    [cause] = together.causes
    assert cause.type == fault
    [root] = (each for each in together.anomalies if each.id == cause.anomaly)
    cited = [each for each in together.evidence if each.id in root.evidence]
    assert any(each.source.startswith("alerts.json") for each in cited) and any(each.command for each in cited)
    # A dead router logs nothing. Its neighbours' lines are of its effects.
    logged = [each for each in together.evidence if each.source.startswith("lab.log") and each.status == "explained"]
    assert any(each in cited for each in logged) if fault == "link_down" else logged
    assert cause.confidence >= max(each.causes[0].confidence for each in alone)
