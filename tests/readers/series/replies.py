"""Made-up replies of Prometheus, and a plain view of what was read."""

import json
import math

T = 1741079700
"""2025-03-04 09:15:00 UTC"""


def series(name, values, start=0, /, **labels):
    labels = {"__name__": name, "instance": "r1:9116"} | labels
    return {
        "metric": {key: label for key, label in labels.items() if label is not None},
        "values": [[T + 60 * at, str(value)] for at, value in enumerate(values, start)],
    }


def reply(*result, indent=None, **more):
    return json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}} | more, indent=indent)


def values_of(reading):
    """By quantity and place, with None for NaN."""
    found = {
        " ".join(filter(None, (each.quantity, each.device, each.port, each.peer, each.part))): [
            None if math.isnan(value) else round(value, 6) for value in each.values.tolist()
        ]
        for each in reading.metrics.series
    }
    assert len(found) == len(reading.metrics.series)
    return found


def times_of(reading):
    return [time - T for time in reading.metrics.series[0].times.tolist()]
