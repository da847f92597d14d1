"""Runs probes over SSH."""

from pathlib import Path
from threading import BoundedSemaphore
from typing import TYPE_CHECKING

from paramiko import SSHException

from rootward.collect.transports.base import Reply
from rootward.collect.transports.connections import Connections
from rootward.collect.transports.destinations import Destination, Destinations
from rootward.collect.transports.failure import NoAnswer, WrongPlatform
from rootward.collect.transports.linux_commands import run_on_linux
from rootward.network.inventory import LINUX, InventoryHost, Login
from rootward.platforms.probes.probe import Probe
from rootward.platforms.vendors.definitions import platforms

if TYPE_CHECKING:
    from rootward.collect.transports.vendor_shell import VendorShell

MAX_CHANNELS = 6
"""On one Linux device. sshd allows 10, and counts one that is still closing."""


class Ssh:
    def __init__(self, known_hosts: Path | None) -> None:
        self._connections = Connections(known_hosts)
        self._config = Destinations()
        self._destinations: dict[Login, Destination] = {}
        self._slots: dict[Destination, BoundedSemaphore] = {}
        self._shells: dict[Destination, VendorShell] = {}

    def run(self, member: InventoryHost, login: Login, probe: Probe) -> Reply:
        try:
            if login not in self._destinations:
                self._destinations[login] = self._config.of(login)
            return self._run(member.platform, self._destinations[login], probe, login.sudo)
        except NoAnswer as failure:
            return failure.reply

    def _run(self, platform: str, destination: Destination, probe: Probe, sudo: bool) -> Reply:
        with self._slots.setdefault(destination, BoundedSemaphore(MAX_CHANNELS if platform == LINUX else 1)):
            try:
                if platform == LINUX:
                    return run_on_linux(self._connections.to(destination), probe, sudo)
                return self._run_on_vendor(platform, destination, probe)
            except (SSHException, OSError, EOFError):
                raise self._connections.give_up(destination) from None
            except WrongPlatform as failure:
                raise self._connections.give_up(destination, failure.reply) from None

    def _run_on_vendor(self, platform: str, destination: Destination, probe: Probe) -> Reply:
        from rootward.collect.transports.vendor_shell import VendorShell, line_for  # netmiko is slow to import.

        line, connection = line_for(probe), self._connections.to(destination)
        if destination not in self._shells:
            self._shells[destination] = VendorShell(connection, platforms()[platform])
        reply = self._shells[destination].run(line, probe.timeout)
        if not self._shells[destination].is_at_prompt:
            # IOS has one shell a connection, so a fresh prompt takes a fresh connection.
            del self._shells[destination]
            self._connections.hang_up(destination)
        return reply

    def close(self) -> None:
        self._connections.close()
