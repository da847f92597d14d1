"""Commands for a person to type, in a device's own syntax."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network

from rootward.platforms.syntax import PLATFORMS, Syntax, syntax_of

_AS_NUMBER = r"[1-9]\d{0,9}|[1-9]\d{0,4}\.\d{1,5}"
_NUMBERS = {
    "part": r"\d{1,3}",
    "mtu": r"[1-9]\d{1,4}",
    "vlan": r"[1-9]\d{0,3}",
    "vni": r"[1-9]\d{0,7}",
    "asn": _AS_NUMBER,
    "local_asn": _AS_NUMBER,
}
# ipaddress takes any text after a "%" as an IPv6 zone.
_ADDRESS = r"[0-9A-Fa-f.:]{2,45}"


def commands_for(platform: str | None, topics: Sequence[str], values: Mapping[str, str]) -> list[str]:
    """At most one command a topic, in order. A value of the wrong shape counts as missing."""
    syntax = _syntax_named(platform) if platform else None
    if syntax is None:
        return []
    checked = _checked(values, syntax)
    commands = (_filled(_forms(syntax, topic), checked) for topic in topics)
    return list(dict.fromkeys(filter(None, commands)))


def _syntax_named(name: str) -> Syntax | None:
    """Reads `ios` in `IOS-XE`, netmiko's `cisco_xe` and Ansible's `cisco.ios.ios`."""
    letters = re.sub(r"[ _-]", "", name.lower().rpartition(".")[2])
    letters = re.sub(r"^(?:cisco|arista|juniper)(?=.)|(?:ssh|telnet)$", "", letters)
    if letters in PLATFORMS:
        return syntax_of(letters)
    return next((syntax for syntax in map(syntax_of, PLATFORMS) if letters in syntax.names), None)


def _forms(syntax: Syntax, topic: str) -> list[str]:
    forms = syntax.show.get(topic) or syntax.fix.get(topic)
    if not forms and syntax.runs_on:
        return _forms(syntax_of(syntax.runs_on), topic)
    return forms or []


def _filled(forms: list[str], values: Mapping[str, str]) -> str | None:
    for form in forms:
        with suppress(KeyError):
            return form.format_map(values)
    return None


def _checked(values: Mapping[str, str], syntax: Syntax) -> dict[str, str]:
    """The values come from logs, and the commands get pasted into routers."""

    def shaped(name: str, pattern: str) -> str:
        value = values.get(name) or ""
        return value if re.fullmatch(pattern, value, re.ASCII) else ""

    checked = {name: shaped(name, pattern) for name, pattern in (_NUMBERS | {"port": syntax.port}).items()}
    for name in ("address", "gateway"):
        with suppress(ValueError):
            address = ip_address(shaped(name, _ADDRESS))
            if not (address.is_unspecified or address.is_multicast):
                checked[name] = checked[f"{name}{address.version}"] = str(address)
    with suppress(ValueError):
        prefix = ip_network(shaped("prefix", _ADDRESS + r"(/\d{1,3})?"), strict=False)
        checked["prefix"] = checked[f"prefix{prefix.version}"] = str(prefix)
        if prefix.version == 4:
            checked |= {"network": str(prefix.network_address), "mask": str(prefix.netmask)}
    return {name: value for name, value in checked.items() if value}
