"""What each kind of Containerlab node calls its ports. The source is docs/manual/kinds and nodes/ in its repository."""

import re
from collections.abc import Callable
from typing import Any

from rootward.network.ports import port_key
from rootward.readers.topologies.values import as_list, as_mapping

_Naming = Callable[[int], str]
"""Gives the device's own name for the container's eth1, eth2 and so on."""


def _counted(prefix: str, first: int, step: int = 1) -> _Naming:
    return lambda n: f"{prefix}{first + (n - 1) * step}"


_GE, _XE, _ET = (_counted(f"{speed}-0/0/", 0) for speed in ("ge", "xe", "et"))
_XR_GIGABIT, _XR_TEN_GIGABIT = _counted("GigabitEthernet0/0/0/", 0), _counted("TenGigE0/0/0/", 0)

# The first naming is the documented one. The others are what the same port is called in another image, or with
# another model of NIC. A kind that is not here, such as linux or crpd, uses the container's names.
_NAMINGS: dict[str, tuple[_Naming, ...]] = {
    kind: namings
    for kinds, namings in {
        "ceos": (_counted("Ethernet", 1),),
        "veos": (_counted("Ethernet1/", 1), _counted("Ethernet", 1)),
        "n9kv": (_counted("Ethernet1/", 1),),
        "csr csr1000v c8000v": (_counted("GigabitEthernet", 2),),
        "cat9kv": (_counted("GigabitEthernet1/0/", 1),),
        "iol": (lambda n: f"Ethernet{n // 4}/{n % 4}",),
        "vios": (_counted("GigabitEthernet", 0), _counted("GigabitEthernet0/", 1)),
        "asav ftdv": (_counted("GigabitEthernet0/", 0),),
        "xrd xrv": (_XR_GIGABIT,),
        "xrv9k": (_XR_GIGABIT, _XR_TEN_GIGABIT),
        "xrd_vrouter": (_XR_TEN_GIGABIT, _XR_GIGABIT),
        "vmx vsrx vjunosrouter vjunosswitch": (_GE, _XE, _ET),
        "vqfx": (_XE, _ET, _GE),
        "vjunosevolved": (_ET, _XE, _GE),
        "cjunosevolved": (_counted("et-0/0/", -3),),  # eth1 to eth3 are reserved.
        "csrx": (_GE,),
        "sros": (_counted("1/1/", 1), lambda n: f"1/1/c{n}/1"),
        "aoscx": (_counted("1/1/", 1),),
        "pan panos": (_counted("Ethernet1/", 1),),
        "fortigate": (_counted("port", 2),),
        "ros": (_counted("ether", 2),),
        "vrp": (_counted("Ethernet1/0/", 0),),
        "sonic sonic-vs sonic-vm": (_counted("Ethernet", 0, step=4),),
        "cumulusvx": (_counted("swp", 1),),
        "bigip-ve": (_counted("1.", 1),),
        "saos": (_counted("", 1),),
        "freebsd": (_counted("vtnet", 1),),
        "openbsd": (_counted("vio", 1),),
        "c8000 ftosv": (),  # It depends on the image.
    }.items()
    for kind in kinds.split()
}
_MAKER = re.compile(
    r"^(?:vr-)?(?:(?:arista|aruba|ciena|cisco|dell|f5|fortinet|huawei|juniper|mikrotik|nokia|nvidia|paloalto|plvision)_)?"
)
_CONTAINER_PORT = re.compile(r"eth([1-9]\d{0,3})((?:_\d+)*)")
_MAX_PORTS = 128


def short_kind(kind: str) -> str:
    """`n9kv` for `cisco_n9kv`, `vr-n9kv` and `vr-cisco_n9kv`."""
    return _MAKER.sub("", kind.lower())


def own_names(port: str, kind: str, layers: list[dict[Any, Any]]) -> list[str]:
    """What the node may call a port of the lab's links, likeliest first. Empty if the lab does not say."""
    kind = short_kind(kind)
    if kind == "srsim" and re.fullmatch(r"e\d+(?:-[xc]?\d+)+", port):
        return [port[1:].replace("-", "/")]
    if kind not in _NAMINGS:
        return [port]
    namings = _namings(kind, layers)
    if found := _CONTAINER_PORT.fullmatch(port):
        return [naming(int(found[1])) + found[2].replace("_", "/") for naming in namings]
    # A Linux interface's name cannot hold a slash: XRd's Gi0/0/0/1 is Gi0-0-0-1.
    written = re.sub(r"(?<=\d)[-_](?=\d)", "/", port)
    for number in range(1, _MAX_PORTS):
        names = [naming(number) for naming in namings]
        if port_key(written) in map(port_key, names):
            return [written, *(name for name in names if port_key(name) != port_key(written))]
    return [written]


def _namings(kind: str, layers: list[dict[Any, Any]]) -> tuple[_Naming, ...]:
    """Some settings of a node change the numbering."""

    def settings(field: str) -> list[Any]:
        return [value for layer in layers for value in as_list(layer.get(field))]

    texts = [value for value in settings("binds") + settings("type") if isinstance(value, str)]
    if kind == "ceos" and any("EosIntfMapping.json" in text for text in texts):
        return ()
    if kind == "sros" and (settings("components") or any(text.count("lc:") > 1 for text in texts)):
        return ()
    nic = next(filter(None, (as_mapping(env).get("XRD_NIC_TYPE") for env in settings("env"))), None)
    return (_XR_GIGABIT, _XR_TEN_GIGABIT) if kind == "xrd_vrouter" and nic == "igb" else _NAMINGS[kind]
