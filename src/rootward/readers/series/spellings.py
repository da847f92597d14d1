"""Splits a series' name, as a heading or a cell spells it, into the metric's name and labels."""

import re

from rootward.knowledge.metrics import MetricKnowledge
from rootward.readers.series.samples import Labels

_LABEL = re.compile(r'([^\s=:,{}"]++)"?\s*+(?:=\s*+"((?:[^"\\]|\\.)*+)"|[=:]\s*+([^,}]*+))')
_ESCAPE = re.compile(r"\\(.)")
_QUOTED_NAME = re.compile(r'\s*"([^"]*)"\s*(?:,|\}|$)')
_IF_INDEX = re.compile(r"(?:[\w-]+::)?((?:if|dot3)[A-Z]\w+)\.(\d+)")
_PLAIN_FIELDS = ("value", "gauge", "counter")


def name_and_labels(text: str) -> tuple[str, Labels]:
    """`ifInErrors{ifName="Gi0/1"}`, `ifInErrors.3`, or Zabbix's `net.if.in.errors[ifInErrors.3]`."""
    name, _, inside = text.partition("{")
    labels = {
        found[1]: found[3].strip() if found[2] is None else _ESCAPE.sub(r"\1", found[2])
        for found in _LABEL.finditer(inside[:20_000])
    }
    quoted = _QUOTED_NAME.match(inside)
    name = name.strip() or labels.pop("__name__", quoted[1] if quoted else "")
    if name.endswith("]"):
        name, _, labels["parameters"] = name[:-1].partition("[")
    if indexed := _IF_INDEX.fullmatch(labels.get("parameters", name)):
        labels["ifindex"] = indexed[2]
        name = name if "parameters" in labels else indexed[1]
    return name, labels


def field_name(measurement: str, field: str, labels: Labels, knowledge: MetricKnowledge) -> str:
    """The metric that a field of InfluxDB is."""
    if "path" in labels and "source" in labels:  # Telegraf's telemetry inputs. Their user chooses the measurement.
        return f"{labels['path']}/{field}"
    if not measurement or measurement == "prometheus":
        return field
    if field in _PLAIN_FIELDS:
        return measurement
    name = f"{measurement}_{field}"
    return field if not (knowledge.meaning(name) or knowledge.is_routine(name)) and knowledge.meaning(field) else name
