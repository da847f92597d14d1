"""Reaches a user's own devices: each by SSH or by docker, as the inventory says."""

from pathlib import Path
from typing import TYPE_CHECKING

from rootward.collect.transports.base import Reply
from rootward.collect.transports.docker import Docker
from rootward.network.inventory import LINUX, Container, Inventory, InventoryHost, Login
from rootward.platforms.probes.probe import Probe
from rootward.util.errors import require_extra

if TYPE_CHECKING:
    from rootward.collect.transports.ssh import Ssh


class Remote:
    def __init__(self, inventory: Inventory, known_hosts: Path | None = None) -> None:
        members = inventory.members.values()
        self._docker = Docker() if any(isinstance(member.access, Container) for member in members) else None
        over_ssh = [member for member in members if isinstance(member.access, Login)]
        self._ssh = _ssh(over_ssh, known_hosts) if over_ssh else None

    def run(self, member: InventoryHost, probe: Probe) -> Reply:
        if any("\0" in word for word in probe.words):
            return Reply("not sent: the command holds a NUL character", "refused")
        try:
            if isinstance(member.access, Container) and self._docker:
                return self._docker.run(member.access, probe)
            if isinstance(member.access, Login) and self._ssh:
                return self._ssh.run(member, member.access, probe)
        except Exception as error:  # What a device can make the SSH libraries raise has no common base.
            return Reply(f"the command could not be sent: {type(error).__name__}: {error}", "silent")
        return Reply("the inventory gives no way to reach it", "silent")

    def close(self) -> None:
        if self._ssh:
            self._ssh.close()


def _ssh(members: list[InventoryHost], known_hosts: Path | None) -> "Ssh":
    needed = ["paramiko", "netmiko"] if any(member.platform != LINUX for member in members) else ["paramiko"]
    require_extra("SSH", "ssh", *needed)
    from rootward.collect.transports.ssh import Ssh  # Slow to import.

    return Ssh(known_hosts)
