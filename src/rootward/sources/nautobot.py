"""The topology from Nautobot 2 and later. Its records refer to one another by id, where NetBox's give names."""

from typing import Any

from rootward.sources.netbox import NetBox, Record
from rootward.sources.source import Query, Result


class Nautobot(NetBox):
    def _topology(self, query: Query, result: Result) -> None:
        with self.connect() as server:
            devices = self.listed(server, "dcim/devices", {**self.only, "depth": 1})
            ports = self.of_devices(server, "dcim/interfaces", {}, devices)
            addresses = self.of_devices(server, "ipam/ip-addresses", {"exclude_m2m": "false"}, devices)
            circuit_ends = self.listed(server, "circuits/circuit-terminations", {"depth": 2})
        names = {device["id"]: {"id": device["id"], "name": device["name"]} for device in devices}
        named = {
            port["id"]: {"device": names[_id(port["device"])], "name": port["name"]}
            for port in ports
            if _id(port["device"]) in names
        }

        def port_at(record: Record, key: str) -> Record:
            """Nothing, if it leads to no port of these devices."""
            port = named.get(_id(record.get(key)))
            return {key: port, f"{key}_type": "dcim.interface"} if port else {}

        def interface(port: Record) -> Record:
            own = _with(port, "description", "connected_endpoint_reachable") | named[port["id"]]
            return own | port_at(port, "connected_endpoint") | port_at(port, "lag")

        result.add_json("devices", map(_device, devices))
        result.add_json("interfaces", (interface(port) for port in ports if port["id"] in named))
        assigned = [(each, named.get(_id(port))) for each in addresses for port in each.get("interfaces", ())]
        result.add_json(
            "ip-addresses", (_with(each, "address") | {"assigned_object": port} for each, port in assigned if port)
        )
        cabled = [(end, peer) for end in circuit_ends if (peer := port_at(end, "cable_peer"))]
        result.add_json(
            "circuit-terminations",
            (_with(end, "term_side") | {"circuit": _circuit(end)} | peer for end, peer in cabled),
        )
        result.count = len(devices)


def _id(reference: Any) -> str | None:
    return reference["id"] if reference else None


def _with(record: Record, *keys: str) -> Record:
    """The reader tells a record's list by its `url`."""
    return {key: record.get(key) for key in ("id", "url", *keys)}


def _device(device: Record) -> Record:
    def field(key: str, name: str = "name") -> Any:
        return (device.get(key) or {}).get(name)

    return _with(device, "name") | {
        "role": field("role"),
        "site": field("location"),
        "platform": field("platform", "network_driver") or field("platform"),
        "virtual_chassis": field("virtual_chassis"),
        "primary_ip4": field("primary_ip4", "address"),
        "primary_ip6": field("primary_ip6", "address"),
    }


def _circuit(end: Record) -> Record:
    return _with(end["circuit"], "cid") | {"provider": end["circuit"]["provider"].get("name")}
