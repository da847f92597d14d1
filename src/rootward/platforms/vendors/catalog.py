"""What can be asked of a vendor's device, and how its answers become facts."""

from rootward.network.device import Device, Table
from rootward.platforms.output import Output
from rootward.platforms.probes.probe import Probe
from rootward.platforms.vendors.definitions import platforms
from rootward.platforms.vendors.typed import show_command

_TIMEOUT = 60
"""A chassis takes long to list its ports."""


def survey(platform: str) -> dict[Table, list[Probe]]:
    """Empty for a platform that is not a vendor's."""
    probes: dict[Table, list[Probe]] = {}
    for command in platforms()[platform].commands if platform in platforms() else ():
        if command.is_surveyed:
            probes.setdefault(command.table, []).append(Probe(tuple(command.spellings[0].split()), timeout=_TIMEOUT))
    return probes


def ospf_ports(platform: str) -> Probe | None:
    command = platforms()[platform].ospf_ports if platform in platforms() else None
    return Probe(tuple(command.split()), timeout=_TIMEOUT) if command else None


def parse(output: Output, device: Device) -> bool:
    """Says whether it understood. If the device's platform is not a vendor's, every vendor's templates are tried."""
    typed = show_command(output.command)
    if typed is None or output.observation.outcome not in ("answered", "timed_out"):
        return False
    from rootward.platforms.vendors.tables import read_table  # TextFSM is slow to import, and Linux needs none of it.

    return read_table(typed, output, device)
