"""The names of what can be blamed."""

from rootward.network.topology import Endpoint


def node(device: str) -> str:
    return f"node/{device}"


def interface(device: str, port: str) -> str:
    return f"interface/{device}/{port}"


def link(a: Endpoint, b: Endpoint) -> str:
    return "link/" + "--".join(sorted(f"{end.device}:{end.port}" for end in (a, b)))
