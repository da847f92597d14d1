"""The objects of a Kubernetes cluster."""

import json
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Any

from rootward.network.citation import Citation, Cited


@dataclass
class Item:
    source: Citation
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
    forwarders: list[Cited[IPv4Address]] = field(default_factory=list)
    """Where CoreDNS sends the names that are not the cluster's."""

    def all(self, kind: str, namespace: str | None = None) -> list[Item]:
        return [item for item in self.items if item["kind"] == kind and namespace in (None, item["namespace"])]
