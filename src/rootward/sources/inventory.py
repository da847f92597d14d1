"""The devices and cables of an inventory. Its logins stay where they are."""

from collections.abc import Mapping

from rootward.model.names import as_address
from rootward.network.inventory import InventoryHost, Login
from rootward.sources.source import Fetcher, Kind, LocalPath, Query, Result, SiteSource


class Inventory(SiteSource):
    path: LocalPath

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"topology": self._topology}

    def _topology(self, query: Query, result: Result) -> None:
        from rootward.readers.inventories.registry import read_inventory

        inventory = read_inventory(str(self.path))
        devices = [(each.name, _addresses(each), each.platform, each.role) for each in inventory.members.values()]
        result.add_topology(devices, [(*link.a, *link.b) for link in inventory.links])
        result.warnings += inventory.warnings


def _addresses(host: InventoryHost) -> str:
    """A monitor polls the address at which an engineer logs in."""
    login = as_address(host.access.host) if isinstance(host.access, Login) else None
    return " ".join(dict.fromkeys(filter(None, [*host.addresses, login])))
