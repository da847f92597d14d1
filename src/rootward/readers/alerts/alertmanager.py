"""Reads Alertmanager's webhook bodies and API, and Grafana's and Prometheus's alerts, which share their shape."""

import re
from functools import lru_cache
from typing import Any

from rootward.network.ports import is_port_name
from rootward.readers.alerts.common import Alert, add_alert, severity_of, stamp_of, stamp_reader
from rootward.readers.formats import Document
from rootward.readers.labels import (
    DEVICE_LABELS,
    IF_INDEX_LABELS,
    INTERFACE_LABELS,
    PEER_LABELS,
    exported_first,
    port_by_index,
)
from rootward.readers.reading import Reading
from rootward.util.text import counted

_OF_A_PORT = re.compile("^(?:exported_)?(?:name|link|entity|object)$|port|int(?:erface|f)|^i?face")
_NO_LONGER_WATCHED = re.compile("missingseries|paused|ruledeleted|updated")
"""Grafana's reasons to resolve an alert that it has not seen recover."""
_NOT_SHOWN = ("alertname", "severity", "grafana_folder")


def recognises(value: Any) -> bool:
    alerts = _alerts_in(value)
    if alerts is None:
        return False
    if not alerts:
        return isinstance(value, dict) and bool({"receiver", "status"} & value.keys())
    return isinstance(alerts[0], dict) and isinstance(alerts[0].get("labels"), dict)


def recognises_legacy_grafana(value: Any) -> bool:
    return isinstance(value, dict) and "ruleName" in value and "state" in value


def _alerts_in(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        if isinstance(value.get("alerts"), list):
            return list(value["alerts"])
        if isinstance(value.get("labels"), dict) and {"startsAt", "activeAt"} & value.keys():
            return [value]
        return _alerts_in(value["data"]) if "data" in value else None
    if isinstance(value, list):
        return [alert for item in value for alert in _inside(item)]
    return None


def _inside(item: Any) -> list[Any]:
    """An array holds alerts, or groups or bodies that hold them."""
    return item["alerts"] if isinstance(item, dict) and isinstance(item.get("alerts"), list) else [item]


def read(document: Document, reading: Reading) -> int:
    file, line, value = document[:3]
    timestamps = stamp_reader(file, reading)
    bodies = value if isinstance(value, list) else [value]
    for body in bodies:
        if isinstance(body, dict) and isinstance(dropped := body.get("truncatedAlerts"), int) and dropped > 0:
            problem = f"{file}:{line}: the sender left {counted(dropped, 'alert')} out of this notification"
            reading.warnings.add(f"{problem} (raise max_alerts)", "truncated notifications")
            reading.gaps.append("a notification was truncated, so some alerts are missing")
    new, entries = 0, _alerts_in(value) or []
    if not entries:
        reading.coverage.claim(value)
    for entry in entries:
        if not isinstance(entry, dict) or not isinstance(entry.get("labels"), dict):
            continue
        status = entry.get("state") or entry.get("status")
        state = status.lower() if isinstance(status, str) else "firing"  # The API's is an object, and lists no other.
        if state.startswith(("pending", "inactive", "normal")):  # A rule that has not fired.
            reading.add_framing(entry)
            continue
        reading.coverage.claim(entry)
        start = stamp_of(entry.get("startsAt") or entry.get("activeAt"), timestamps)
        # While an alert fires, its end is year 1, or a time at which it would expire.
        notes = entry.get("annotations")
        reason = str(notes.get("grafana_state_reason", "")).lower() if isinstance(notes, dict) else ""
        is_over = state == "resolved" and not _NO_LONGER_WATCHED.search(reason)
        end = (stamp_of(entry.get("endsAt"), timestamps) or start) if is_over else None
        labels = _as_grafana_means(entry["labels"], reason if state in ("firing", "resolved") else state)
        alert, text = _from_labels(labels, notes, reading)
        identity = (tuple(sorted((str(key), str(label)) for key, label in entry["labels"].items())), start)
        new += add_alert(alert._replace(start=start, end=end), file, line, text, reading, identity)
    return new


def _as_grafana_means(labels: dict[Any, Any], state: str) -> dict[Any, Any]:
    """A rule can be set to fire under its own name when its query fails. That says nothing of the network."""
    name = "DatasourceNoData" if "nodata" in state else "DatasourceError" if "error" in state else None
    if name is None or "keeplast" in state or labels.get("alertname") == name:
        return labels
    return labels | {"alertname": name, "rulename": labels.get("alertname")}


def read_legacy_grafana(document: Document, reading: Reading) -> int:
    """Grafana before version 8 sends no times."""
    file, line, body = document[:3]
    reading.coverage.claim(body)
    matches = body.get("evalMatches") if isinstance(body.get("evalMatches"), list) else []
    if body["state"] in ("pending", "paused"):
        reading.framing += 1
        return 0
    for match in matches or [{}]:
        tags = [source.get("tags") for source in (body, match) if isinstance(source, dict)]
        labels = {key: label for found in tags if isinstance(found, dict) for key, label in found.items()}
        name = "DatasourceNoData" if body["state"] == "no_data" else body["ruleName"]
        alert, text = _from_labels(labels | {"alertname": name}, {"summary": body.get("message")}, reading)
        add_alert(alert._replace(is_recovery=body["state"] == "ok"), file, line, text, reading)
    return len(matches) or 1


@lru_cache(maxsize=1024)
def _keys_by_field(present: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    """Best first. All the alerts of a rule have the same labels."""
    usual = {
        "device": DEVICE_LABELS,
        "interface": INTERFACE_LABELS,
        "peer": PEER_LABELS,
        "name": ["alertname"],
        "severity": ["severity"],
    }
    return {
        field: [key for key in (dict(chosen).get(field), *exported_first(keys)) if key is not None and key in present]
        for field, keys in usual.items()
    }


def _port_among(labels: dict[str, str], taken: list[str]) -> str | None:
    """Exporters name the label as they like, so it is told by its value. With no name, the port has only its index."""
    for key, label in labels.items():
        if _OF_A_PORT.search(key) and label not in taken and len(label) < 60 and is_port_name(label):
            return label
    return next((port_by_index(labels[key]) for key in IF_INDEX_LABELS if key in labels), None)


def _from_labels(raw: dict[Any, Any], annotations: Any, reading: Reading) -> tuple[Alert, str]:
    labels = {str(key).lower(): str(label) for key, label in raw.items() if label not in (None, "")}
    notes = annotations if isinstance(annotations, dict) else {}
    summary = " ".join(str(notes.get("summary") or notes.get("description") or notes.get("message") or "").split())
    chosen = {field: heading.lower() for field, heading in reading.options.columns.items()}
    keys = _keys_by_field(tuple(labels), tuple(chosen.items()))
    devices, interfaces = [labels[key] for key in keys["device"]], [labels[key] for key in keys["interface"]]
    name, peer, severity = (labels[keys[field][0]] if keys[field] else None for field in ("name", "peer", "severity"))
    if other := labels.get("device"):
        # The node exporter calls a network card or a disk "device". Elsewhere it is the host.
        if not devices or reading.topology.find(other):
            devices.insert(chosen.get("device") in labels, other)
        elif "network" in labels.get("alertname", "").lower():
            interfaces.append(other)
    known = devices[:1] if chosen.get("device") in labels else [name for name in devices if reading.topology.find(name)]
    if keys["device"] == ["service"] and "namespace" in labels and not other:
        devices = known  # A Kubernetes service stands for many machines, and the alert does not say which.
    details = " ".join(f"{key}={label}" for key, label in labels.items() if key not in _NOT_SHOWN)
    alert = Alert(
        start=None,
        name=name,
        message=f"{summary} {details}".strip(),
        device=next(iter(known + devices), None),
        interface=interfaces[0] if interfaces else _port_among(labels, devices),
        peer=peer,
        severity=severity_of(severity),
    )
    return alert, " ".join(filter(None, [f"{name or 'alert'}:", summary, details and f"({details})"]))
