"""Opens SSH connections: one a destination, a few at a time, and none again to a device that has failed."""

import logging
import socket
from contextlib import ExitStack, closing
from pathlib import Path
from threading import BoundedSemaphore, Lock

from paramiko import Channel, SSHException, Transport
from paramiko.ssh_exception import IncompatiblePeer

from rootward.collect.transports.base import Reply
from rootward.collect.transports.credentials import Credentials
from rootward.collect.transports.destinations import Destination
from rootward.collect.transports.failure import NoAnswer
from rootward.collect.transports.host_keys import KnownHosts

MAX_DIALS = 16
PATIENCE = 10
"""Seconds for each step: the TCP connection, then the exchange of keys."""
LOGIN_PATIENCE = 30
"""A device may first wait for a TACACS+ server that the incident has cut off."""

# Without a handler, each device that fails would print a traceback.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class Connections:
    def __init__(self, known_hosts: Path | None) -> None:
        self._known_hosts = KnownHosts(known_hosts)
        self._credentials = Credentials()
        self._dials = BoundedSemaphore(MAX_DIALS)
        self._locks: dict[Destination, Lock] = {}
        self._open: dict[Destination, Transport] = {}
        self._failed: dict[Destination, Reply] = {}
        self._is_closed = False

    def to(self, destination: Destination) -> Transport:
        with self._locks.setdefault(destination, Lock()):
            if destination not in self._open and destination not in self._failed and not self._is_closed:
                try:
                    self._open[destination] = self._dial(destination)
                except NoAnswer as failure:
                    self._failed[destination] = failure.reply
            if destination in self._failed:
                raise NoAnswer(*self._failed[destination])
            if self._is_closed or not self._open[destination].is_active():
                raise self.give_up(destination)
            return self._open[destination]

    def give_up(self, destination: Destination, reason: Reply | None = None) -> NoAnswer:
        """On a device that had answered."""
        lost = Reply(f"the connection to {destination.name} was lost", "silent")
        self._failed.setdefault(destination, reason or lost)
        self.hang_up(destination)
        return NoAnswer(*self._failed[destination])

    def hang_up(self, destination: Destination) -> None:
        if connection := self._open.pop(destination, None):
            connection.close()

    def close(self) -> None:
        self._is_closed = True
        for destination in reversed(list(self._open)):  # Jump hosts last.
            self.hang_up(destination)
        self._credentials.close()

    def _dial(self, destination: Destination) -> Transport:
        credential = self._credentials.of(destination)
        try:
            jump = self.to(destination.jump) if destination.jump else None
        except NoAnswer as failure:
            # The device itself was not asked, so this is no silence of its own.
            raise NoAnswer(f"its jump host failed: {failure.reply.text}", "refused") from None
        with self._dials, ExitStack() as on_failure:
            credential.check_standing()
            try:
                wire = on_failure.enter_context(closing(_wire(destination, jump)))
                connection = on_failure.enter_context(Transport(wire))
                self._greet(connection, destination.name)
            except IncompatiblePeer as error:
                raise NoAnswer(f"{destination.name} offers only outdated SSH algorithms: {error}", "refused") from None
            except (OSError, SSHException, EOFError, UnicodeError) as error:
                reason = getattr(error, "strerror", None) or str(error) or "it closed the connection"
                raise NoAnswer(f"no SSH connection to {destination.name}: {reason}", "silent") from None
            credential.log_in(connection, destination.name)
            on_failure.pop_all()
        return connection

    def _greet(self, connection: Transport, name: str) -> None:
        connection.banner_timeout, connection.auth_timeout = PATIENCE, LOGIN_PATIENCE
        # A device has several keys. Ask for one that is known.
        options, known = connection.get_security_options(), self._known_hosts.kinds_of(name)
        options.key_types = sorted(options.key_types, key=lambda kind: kind not in known)
        connection.start_client(timeout=PATIENCE)
        if not connection.initial_kex_done:
            raise TimeoutError("timed out")
        self._known_hosts.check(name, connection.get_remote_server_key())


def _wire(destination: Destination, jump: Transport | None) -> socket.socket | Channel:
    address = (destination.host, destination.port)
    if jump:
        return jump.open_channel("direct-tcpip", address, ("127.0.0.1", 0), timeout=PATIENCE)
    wire = socket.create_connection(address, PATIENCE)
    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each command waits out a delayed ACK.
    return wire
