"""Runs one probe on Linux, in a channel of its own."""

import re
import time
from contextlib import suppress
from threading import Timer

from paramiko import Channel, ChannelException, Message, SSHException, Transport

from rootward.collect.transports.base import Reply
from rootward.collect.transports.capture import CHUNK, Capture
from rootward.collect.transports.connections import PATIENCE
from rootward.collect.transports.failure import WrongPlatform
from rootward.platforms.probes.probe import Probe

_ENVIRONMENT = 'env LC_ALL=C PATH="$PATH":/usr/local/sbin:/usr/sbin:/sbin'
_SUDO_REFUSAL = re.compile(
    r"^(?:sudo(?:-rs)?: .*(?:is required|must have a tty|no tty present|no new privileges|not allowed|I'm afraid)"
    r"|Sorry, user \S+ (?:is not allowed|may not run)|\S+ is not (?:in the sudoers|allowed to run sudo)"
    r"|env: .{0,20}sudo.?: No such file)",
    re.MULTILINE,
)
# What IOS, NX-OS, EOS, Junos and vtysh say to a line that was meant for a shell.
_NO_SHELL = re.compile(
    r"\s*(?:.*\n\s*\^\s*\n)?(?:Line has invalid autocommand|% ?(?:Invalid (?:input|command)|Unknown command: env)"
    r"|Syntax error while parsing 'env|error: (?:unknown command: env|syntax error)|> env LC_ALL)"
)
_CHANNEL_REQUEST = bytes([98])


def run_on_linux(connection: Transport, probe: Probe, sudo: bool) -> Reply:
    """Raises SSHException, OSError or EOFError if the device has stopped answering, and WrongPlatform."""
    capture = Capture(probe.timeout)
    channel = _channel(connection, capture)
    if channel is None:
        return Reply("the device allows no further SSH session", "refused")
    with channel:
        channel.set_combine_stderr(True)
        # The shell that sshd starts sees each word in quotes.
        has_ended = _run(channel, f"{_ENVIRONMENT} {'sudo -n -- ' if sudo else ''}{probe.text}", capture)
        if not connection.is_active():
            raise EOFError
        if not has_ended:
            _terminate(connection, channel)
            return capture.cut_short()
        text = capture.text
        if _NO_SHELL.match(text[:2000]):
            raise WrongPlatform("it has a router's command line, not a Linux shell")
        is_refused = sudo and channel.exit_status != 0 and _SUDO_REFUSAL.search(text[:1000])
        return Reply(text, "refused" if is_refused else "answered")


def _channel(connection: Transport, capture: Capture) -> Channel | None:
    while capture.is_open:
        try:
            return connection.open_session(timeout=max(capture.seconds_left, PATIENCE / 2))
        except SSHException as error:
            # paramiko keeps one error for all threads, so a refusal may come without its type.
            if not (isinstance(error, ChannelException) or "Unable to open" in str(error)):
                raise
            if not connection.is_active():
                raise
            time.sleep(0.05)  # Its MaxSessions is lower than usual.
    return None


def _run(channel: Channel, line: str, capture: Capture) -> bool:
    """Says whether the command ended within the limits."""
    watch = Timer(capture.seconds_left, channel.close)  # exec_command has no timeout.
    watch.start()
    try:
        channel.exec_command(line)
    except SSHException:
        if capture.is_open:
            raise
    finally:
        watch.cancel()
    with suppress(TimeoutError):
        while capture.is_open:
            channel.settimeout(capture.seconds_left)
            if not (data := channel.recv(CHUNK)):
                return channel.status_event.wait(capture.seconds_left)
            capture.add(data)
    return False


def _terminate(connection: Transport, channel: Channel) -> None:
    """Closing the channel would leave the command running. paramiko has no call for RFC 4254's signal request."""
    if not channel.closed:
        request = Message()
        request.add_byte(_CHANNEL_REQUEST)
        request.add_int(channel.remote_chanid)
        request.add_string("signal")
        request.add_boolean(False)
        request.add_string("TERM")
        connection._send_user_message(request)  # type: ignore[attr-defined]
