"""Collects an inventory's devices and links, whatever its format, and holds them to the same rules."""

import os
import re
from collections import defaultdict
from pathlib import Path

from rootward.network.inventory import Container, Inventory, InventoryHost, Link, Login
from rootward.network.topology import Endpoint
from rootward.platforms.port_names import full_port_name
from rootward.readers.inventories.platforms import PLATFORMS
from rootward.util.errors import InputError
from rootward.util.text import listed, printable

MANUAL = "docs/inventories.md"
MAX_BYTES = 16 << 20
MAX_DEVICES = 10_000
PASSWORD_VARIABLE = "ROOTWARD_PASSWORD"

_SHAPES = {
    "device": (re.compile(r"\w[\w.:@/+-]{0,252}"), "letters, digits and . : @ / + - _"),
    "host": (re.compile(r"[\w:][\w.:%-]{0,252}", re.ASCII), "a host name or an IP address"),
    "user": (re.compile(r"\w[\w.@\\/:+$-]{0,127}"), "letters, digits and . @ \\ / : + $ - _"),
    "container": (re.compile(r"[A-Za-z0-9][\w.-]{0,252}", re.ASCII), "letters, digits and . - _"),
    "port": (re.compile(r"\w[\w.:/@+-]{0,63}", re.ASCII), "letters, digits and . : / @ + - _"),
}


class InvalidValue(Exception):
    """A value that cannot be used. The reader that catches it knows its line."""

    def __init__(self, key: str, cause: str, hint: str | None) -> None:
        super().__init__(cause)
        self.key, self.cause, self.hint = key, cause, hint

    def at(self, file: str, line: int | None) -> InputError:
        return InputError(printable(self.cause), file, line, self.hint)


def check_name(noun: str, name: str) -> None:
    shape, allowed = _SHAPES[noun]
    if not shape.fullmatch(name):
        raise InvalidValue(
            noun, f'"{name[:80]}" cannot name a {noun}', f"use {allowed}, and start with a letter or a digit"
        )


def shared_password(platform: str) -> str | None:
    """For the formats that cannot name a variable of their own."""
    return os.environ.get(f"{PASSWORD_VARIABLE}_{platform.upper()}") or os.environ.get(PASSWORD_VARIABLE) or None


def key_path(name: str | None, inventory: str) -> str | None:
    """A relative path starts at the inventory's folder."""
    if name and not name.isprintable():
        raise InvalidValue(
            "key_file", "the key file's name holds a control character", "give the path of a private key"
        )
    return str(Path(inventory).absolute().parent / os.path.expanduser(name)) if name else None  # noqa: PTH111


class InventoryBuilder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.inventory = Inventory()
        self._remarks: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, member: InventoryHost) -> None:
        check_name("device", member.name)
        if isinstance(member.access, Container):
            check_name("container", member.access.name)
        elif isinstance(member.access, Login):
            check_name("host", member.access.host)
            if member.access.user is not None:
                check_name("user", member.access.user)
            if member.access.port is not None and not 0 < member.access.port < 1 << 16:
                raise InvalidValue("port", f"{member.access.port} is not a TCP port", "give a number from 1 to 65535")
        if len(self.inventory.members) == MAX_DEVICES:
            raise too_many()
        self.inventory.members[member.name] = member

    def link(self, a: Endpoint, b: Endpoint, round_trip: float | None = None) -> None:
        """A link to a device that was left out goes with it."""
        if a.device in self.inventory.members and b.device in self.inventory.members:
            self.inventory.links.append(Link(self._written(a), self._written(b), round_trip))

    def _written(self, end: Endpoint) -> Endpoint:
        if end.port is None:
            return end
        check_name("port", end.port)
        return Endpoint(end.device, full_port_name(end.port, self.inventory.members[end.device].platform))

    def remark(self, subject: str, cause: str, hint: str) -> None:
        """All the subjects of one cause share one warning."""
        self._remarks[cause, hint].append(subject)

    def leave_out(self, device: str, platform: str) -> None:
        cause = f'left out, since the platform "{platform[:80]}" cannot be probed'
        self.remark(device, cause, f"the platforms are {listed(PLATFORMS, len(PLATFORMS))}")

    def finish(self) -> Inventory:
        remarks = [
            InputError(printable(f"{listed(subjects)}: {cause}"), self.file, hint=hint)
            for (cause, hint), subjects in self._remarks.items()
        ]
        if not any(member.access for member in self.inventory.members.values()):
            hints = "; ".join(dict.fromkeys(one.hint or "" for one in remarks[:3]))
            cause = "; ".join(["this inventory has no device that can be probed", *(one.cause for one in remarks[:3])])
            raise InputError(cause, self.file, hint=hints or f"see {MANUAL}")
        self.inventory.warnings += [remark.as_warning() for remark in remarks]
        return self.inventory


def too_many() -> InvalidValue:
    return InvalidValue("device", f"more than the limit of {MAX_DEVICES:,} devices", "give an inventory of one site")
