"""What may stand in a command. Names come from devices and users, so each must have the shape of its kind."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

_PORT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,31}")
_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}(?:\.[A-Za-z0-9][A-Za-z0-9_-]{0,62}){0,8}")
_PATH = re.compile(r"(?:/[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}){1,12}/?")
_ORIGIN = re.compile(r"(https?)://(?:[^/@\s]{0,300}@)?([^/:?#\s]{1,253})(?::(\d{1,5}))?", re.IGNORECASE)
_USUAL_PORTS = {"http": 80, "https": 443}


def is_port(name: str) -> bool:
    return bool(_PORT.fullmatch(name))


def is_host(name: str) -> bool:
    return bool(_HOST.fullmatch(name))


def is_path(path: str) -> bool:
    return bool(_PATH.fullmatch(path))


def is_unicast(address: IPv4Address) -> bool:
    """Link-local addresses are left alone: clouds keep their metadata services there."""
    return not (address.is_multicast or address.is_unspecified or address.is_reserved or address.is_link_local)


def as_address(text: str) -> IPv4Address | None:
    try:
        return IPv4Address(text)
    except ValueError:
        return None


class Site(NamedTuple):
    """A URL's origin. Its path is dropped, since fetching one may do something."""

    host: str
    port: int = 80
    scheme: str = "http"

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}" + f":{self.port}" * (self.port != _USUAL_PORTS[self.scheme])


def sites_in(text: str) -> list[Site]:
    found = (
        Site(host.lower(), int(port or _USUAL_PORTS[scheme.lower()]), scheme.lower())
        for scheme, host, port in _ORIGIN.findall(text)
    )
    return [site for site in found if is_host(site.host) and 0 < site.port < 65536]
