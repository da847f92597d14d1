"""Real IOS XR incidents. The scorer reads only devices; this also checks types, resources and edges."""

import json

import rootward
from tests.support import outside_data, reached_from

TYPES = {
    "pull fiber": "link_down",
    "pull transceiver": "transceiver_removed",
    "admin down": "interface_shutdown",
    "link flap": "link_flap",
    "low memory": "memory_exhausted",
    "bgp clear": "bgp_reset",
}


def test_every_case():
    folder = outside_data("cisco-lab")
    for truth in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()):
        diagnosis = rootward.diagnose(
            folder / "cases" / truth["case"], [folder / "topology.csv", folder / "devices.csv"]
        )
        assert diagnosis.verdict == ("fault" if truth["faulty"] else "healthy"), truth
        assert {device for cause in diagnosis.causes for device in cause.devices} == set(truth["devices"]), truth
        for cause in diagnosis.causes:
            assert cause.type == next(name for event, name in TYPES.items() if truth["event"].lower().startswith(event))
            if truth["link"]:
                ports = [f"interface/{device}/{port}" for device, port in truth["link"] if [device] == truth["devices"]]
                assert cause.resource == (ports or ["link/" + "--".join(":".join(end) for end in truth["link"])])[0]
        reached = {anomaly.id for cause in diagnosis.causes for anomaly in reached_from(diagnosis, cause.anomaly)}
        losses = {anomaly.id for anomaly in diagnosis.anomalies if anomaly.type == "bgp_session_down"}
        assert losses <= reached and bool(losses) == truth["faulty"], truth
