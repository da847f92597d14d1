"""The topology from NetBox."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import Field

from rootward.sources.http import Connection, HttpSource, Values
from rootward.sources.queries import batches
from rootward.sources.source import Fetcher, Kind, Query, Result
from rootward.util.errors import InputError

Record = dict[str, Any]

_PAGE = 1000
_DEVICES_IN_A_QUERY = 100
_OF_DEVICES: dict[str, dict[str, str]] = {
    "dcim/cables": {},
    "dcim/interfaces": {"cabled": "true"},
    "dcim/front-ports": {},
    "dcim/rear-ports": {},
    "ipam/ip-addresses": {"assigned_to_interface": "true"},
}
_FREE_FORM = ("config_context", "local_context_data", "local_config_context_data", "custom_fields", "comments")
"""Sites keep communities and keys in these, under any name."""


class NetBox(HttpSource):
    only: dict[str, Values] = Field(default_factory=dict)
    """Filters of its list of devices."""
    cap: int = Field(200_000, ge=1)
    """Records of one list."""
    timeout: float = Field(300, gt=0, le=3600)

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"topology": self._topology}

    def token_header(self, token: str) -> dict[str, str]:
        return {"Authorization": f"{'Bearer' if token.startswith('nbt_') else 'Token'} {token}"}

    def _topology(self, query: Query, result: Result) -> None:
        with self.connect() as server:
            devices = self.listed(server, "dcim/devices", {**self.only, "exclude": "config_context"})
            result.add_json("devices", devices)
            for path, filters in _OF_DEVICES.items():
                result.add_json(path.partition("/")[2], self.of_devices(server, path, filters, devices))
        result.count = len(devices)

    def of_devices(
        self, server: Connection, path: str, filters: Mapping[str, object], devices: Sequence[Record]
    ) -> list[Record]:
        if not self.only:
            return self.listed(server, path, filters)
        # The lists do not all have the filters that devices have, and NetBox ignores one that it does not know.
        found = {
            record["id"]: record
            for batch in batches([device["id"] for device in devices], _DEVICES_IN_A_QUERY)
            for record in self.listed(server, path, {**filters, "device_id": batch})
        }
        return list(found.values())

    def listed(self, server: Connection, path: str, filters: Mapping[str, object]) -> list[Record]:
        return [{k: v for k, v in each.items() if k not in _FREE_FORM} for each in self._pages(server, path, filters)]

    def _pages(self, server: Connection, path: str, filters: Mapping[str, object]) -> Iterator[Record]:
        """By offset. Behind a proxy, the link in `next` often names another host."""
        offset = 0
        while True:
            page = server.get(f"/api/{path}/", **{**filters, "limit": _PAGE, "offset": offset})
            if page["count"] > self.cap:
                cause = f"it has {page['count']:,} records in {path}, more than its cap of {self.cap:,}"
                raise InputError(cause, hint="choose the site's devices with only, or raise its cap")
            yield from page["results"]
            offset += len(page["results"])
            if not page["results"] or offset >= page["count"]:
                return
