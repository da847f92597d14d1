"""Host names, and the web sites that a text names."""

import re
from typing import NamedTuple

_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}(?:\.[A-Za-z0-9][A-Za-z0-9_-]{0,62}){0,8}")
_ORIGIN = re.compile(r"(https?)://(?:[^/@\s]{0,300}@)?([^/:?#\s]{1,253})(?::(\d{1,5}))?", re.IGNORECASE)
_USUAL_PORTS = {"http": 80, "https": 443}


def is_host(name: str) -> bool:
    return bool(_HOST.fullmatch(name))


class WebSite(NamedTuple):
    """A URL's origin. Its path is dropped, since fetching one may do something."""

    host: str
    port: int = 80
    scheme: str = "http"

    @property
    def url(self) -> str:
        origin = f"{self.scheme}://{self.host}"
        return origin if self.port == _USUAL_PORTS[self.scheme] else f"{origin}:{self.port}"


def sites_in(text: str) -> list[WebSite]:
    found = (
        WebSite(host.lower(), int(port or _USUAL_PORTS[scheme.lower()]), scheme.lower())
        for scheme, host, port in _ORIGIN.findall(text)
    )
    return [site for site in found if is_host(site.host) and 0 < site.port < 65536]
