"""Reads Zabbix's API (`problem.get`, `event.get`) and its real-time export. Its CSV is an ordinary table."""

from typing import Any

from rootward.readers.alerts.common import Alert, add_alert, stamp_of, stamp_reader
from rootward.readers.formats import Document
from rootward.readers.json_tables import flattened
from rootward.readers.reading import Reading
from rootward.util.errors import InputError

# Not classified, information, warning, average, high, disaster.
_SEVERITIES = {"0": None, "1": 6, "2": 4, "3": 4, "4": 3, "5": 1}
_HOST = ("hosts.host", "hosts.name", "hosts", "tag.host", "tag.hostname", "tag.device")
_ASK_FOR_HOSTS = "problem.get cannot give them: ask event.get, with selectHosts"


def recognises(value: Any) -> bool:
    return any(isinstance(row, dict) and {"eventid", "clock"} <= row.keys() for row in _events_in(value)[:1])


def _events_in(value: Any) -> list[Any]:
    """With `preservekeys`, the API gives an object by event id in place of a list."""
    if isinstance(value, dict) and "result" in value:
        value = list(value["result"].values()) if isinstance(value["result"], dict) else value["result"]
    return value if isinstance(value, list) else [value]


def read(document: Document, reading: Reading) -> int:
    file, line, value = document[:3]
    timestamps = stamp_reader(file, reading)
    events = [(row, flattened(row) | _tags(row)) for row in _events_in(value) if isinstance(row, dict)]
    clocks = {event.get("eventid"): event.get("clock") for _, event in events}
    closing = {event["r_eventid"] for _, event in events if "r_eventid" in event}
    new = 0
    for row, event in events:
        start = stamp_of(event.get("clock"), timestamps)
        is_recovery = event.get("value") == "0"
        if is_recovery and (problem := reading.alerts.get(("zabbix", event.get("p_eventid")))) and start:
            problem.end = start.wall
        elif is_recovery and event.get("eventid") in closing:
            pass  # Its problem takes its time as an end.
        elif name := event.get("name"):
            ended = event.get("r_clock", "0") if "r_clock" in event else clocks.get(event.get("r_eventid", ""))
            host = next((event[key] for key in _HOST if event.get(key)), None)
            if host is None:
                reading.warnings.add(InputError("these problems name no host", file, hint=_ASK_FOR_HOSTS))
            alert = Alert(start, name, name, host, event.get("tag.interface"))
            alert = alert._replace(severity=_SEVERITIES.get(event.get("severity", "")), is_recovery=is_recovery)
            alert = alert._replace(end=stamp_of(ended, timestamps) if ended != "0" else None)
            text = f"{host}: {name}" if host else name
            new += add_alert(alert, file, line, text, reading, ("zabbix", event.get("eventid") or id(row)))
        elif is_recovery:
            reading.framing += 1  # Its problem began before the export did.
        else:
            continue
        reading.coverage.claim(row)
    return new


def _tags(row: dict[str, Any]) -> dict[str, str]:
    tags = row["tags"] if isinstance(row.get("tags"), list) else []
    return {f"tag.{tag.get('tag')}".lower(): str(tag.get("value") or "") for tag in tags if isinstance(tag, dict)}
