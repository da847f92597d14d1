"""Kubernetes objects, in the rows that our own probe asks for."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from rootward.network.device import Citation, Device
from rootward.platforms.output import Output


@dataclass
class Item:
    seen: Citation
    fields: dict[str, str]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def mapping(self, name: str) -> dict[str, Any]:
        value = self._json(name)
        return value if isinstance(value, dict) else {}

    def rows(self, name: str) -> list[dict[str, Any]]:
        value = self._json(name)
        return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []

    def _json(self, name: str) -> Any:
        try:
            return json.loads(self[name])
        except (ValueError, RecursionError):
            return None

    @property
    def is_ready(self) -> bool:
        return "Ready" in self["conditions"].split()


@dataclass
class Cluster:
    items: list[Item] = field(default_factory=list)
    forwarders: list[Citation] = field(default_factory=list)
    """Where CoreDNS sends the names that are not the cluster's."""

    def all(self, kind: str, namespace: str | None = None) -> list[Item]:
        return [item for item in self.items if item["kind"] == kind and namespace in (None, item["namespace"])]


def parse(output: Output, device: Device) -> bool:
    rows = [
        {name: value for name, _, value in (cell.partition("=") for cell in line.split("\t")) if value}
        for line in output.lines
        if line.startswith("kind=")
    ]
    items = [Item(output.quote(" ".join(f"{name}={value}" for name, value in row.items())), row) for row in rows]
    forwarders = [seen for _, seen in output.matches(re.compile(r"\s*forward \. "))]
    if items or forwarders:
        cluster = device.cluster = device.cluster or Cluster()
        cluster.items, cluster.forwarders = items or cluster.items, forwarders or cluster.forwarders
    return bool(items or forwarders)
