"""What can be asked of a vendor's device, and how its answers become facts."""

from rootward.network.device import Device
from rootward.network.requests import Read, Request
from rootward.platforms.output import Output
from rootward.platforms.probes.probe import Probe
from rootward.platforms.vendors.definitions import Command, platforms
from rootward.platforms.vendors.typed import show_command

_TIMEOUT = 60
"""A chassis takes long to list its ports."""


def survey(platform: str) -> list[Read]:
    """One request for each command that is sent to every device. Empty for a platform that is not a vendor's."""
    return [Read(command.lists_all[0]) for command in _surveyed(platform)]


def probe_for(platform: str, request: Request) -> Probe | None:
    if not isinstance(request, Read) or platform not in platforms():
        return None
    if request.subject == "ospf_interfaces":
        text = platforms()[platform].ospf_interfaces
    else:
        text = next((each.spellings[0] for each in _surveyed(platform) if request.subject in each.lists_all), None)
    return Probe(tuple(text.split()), timeout=_TIMEOUT) if text else None


def _surveyed(platform: str) -> list[Command]:
    return [each for each in platforms()[platform].commands if each.is_surveyed] if platform in platforms() else []


def parse(output: Output, device: Device) -> bool:
    """Says whether it understood. If the device's platform is not a vendor's, every vendor's templates are tried."""
    typed = show_command(output.command)
    if typed is None or output.observation.outcome not in ("answered", "timed_out"):
        return False
    from rootward.platforms.vendors.tables import read_table  # TextFSM is slow to import, and Linux needs none of it.

    return read_table(typed, output, device)
