"""The list of devices that Oxidized and RANCID poll. It may hold passwords, so only names and models are taken."""

import re
from dataclasses import replace
from pathlib import PurePath

from rootward.network.bundle import CONFIGURATION_FILE, CommandOutput
from rootward.network.inventory import InventoryHost
from rootward.readers.formats import TextFormat
from rootward.readers.inventories.platforms import platform_named
from rootward.readers.reading import Reading
from rootward.readers.sources import Text

NAME = "router.db"
_LARGEST = 16 << 20
_RANCIDS = {"cisco-nx": "nxos", "cisco-xr": "iosxr"}
"""Its `cisco` is IOS or ASA, which only the configuration tells apart."""


def _read(text: Text, reading: Reading) -> int:
    listed = _platforms_in(text.raw().whole(_LARGEST))
    reading.router_db |= listed
    return len(listed)


def _platforms_in(text: str) -> dict[str, str | None]:
    rows = (line.strip() for line in text.splitlines())
    listed = {}
    for name, *fields in (re.split(";" if ";" in row else ":", row) for row in rows if row and not row.startswith("#")):
        # Oxidized's columns are the site's own choice. The model is the second or, after an address, the third.
        models = (_RANCIDS.get(each.lower()) or platform_named(each) for each in fields[:2])
        is_polled = fields[1:2] != ["down"]
        listed[name.lower()] = next(filter(None, models), "") if is_polled else None
    return listed


def without_logins(text: str) -> str:
    """A list that reads the same."""
    return "".join(f"{name};{';down' if model is None else model}\n" for name, model in _platforms_in(text).items())


def file_of(output: CommandOutput) -> str:
    return PurePath(output.source.rpartition(":")[0]).name.lower()


def apply_router_db(reading: Reading) -> None:
    """A collector keeps the last configuration of a device that is gone, which is no part of the network."""
    recording, listed = reading.recording, reading.router_db
    files = [each for each in recording.observations if each.command == CONFIGURATION_FILE] if listed else []
    if not any(file_of(each) in listed for each in files):
        return
    gone = {id(each): each.device for each in files if listed.get(file_of(each), "") is None}
    recording.observations = [each for each in recording.observations if id(each) not in gone]
    for each in files:
        if (platform := listed.get(file_of(each))) and platform != "linux":
            member = recording.inventory.members.get(each.device) or InventoryHost(name=each.device)
            recording.inventory.members[each.device] = replace(member, platform=platform)


ROUTER_DB = TextFormat("router.db", lambda head: False, _read, is_named=lambda text: PurePath(text.name).name == NAME)
