"""An SSH server on loopback that plays a vendor's command line."""

import select
import socket
from contextlib import suppress
from threading import Event, Thread

import paramiko

PASSWORD = "c0rrect-horse"
PROMPTS = {"ios": "r1>", "iosxr": "RP/0/RP0/CPU0:r1#", "nxos": "r1# ", "eos": "r1>", "junos": "\r\nops@r1> "}
SETTINGS = {
    "terminal width 511": "Width set to 511 columns.",
    "terminal length 0": "Pagination disabled.",
    "set cli screen-width 511": "Screen width set to 511",
    "set cli complete-on-space off": "Disabling complete-on-space",
    "set cli screen-length 0": "Screen length set to 0",
}


class Unfinished(str):
    """A reply that no prompt follows."""


class Scripted(paramiko.ServerInterface):
    def __init__(self, platform="ios", replies=None, method="password", forwards_to=None):
        self.prompt, self.replies, self.method = PROMPTS[platform], SETTINGS | (replies or {}), method
        self.forwards_to = forwards_to
        self.key = paramiko.ECDSAKey.generate()
        self.typed, self.passwords, self.connections = [], [], []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.known_host = f"[127.0.0.1]:{self.port} {self.key.get_name()} {self.key.get_base64()}\n"
        self._is_closed = Event()
        self._accepting = Thread(target=self._accept)
        self._accepting.start()

    def close(self):
        self._is_closed.set()
        self._accepting.join()
        self._listener.close()
        for connection in self.connections:
            connection.close()

    def _accept(self):
        while not self._is_closed.is_set():
            if select.select([self._listener], [], [], 0.02)[0]:
                connection = paramiko.Transport(self._listener.accept()[0])
                self.connections.append(connection)
                connection.add_server_key(self.key)
                connection.start_server(Event(), self)
                if self.forwards_to:
                    Thread(target=self._forward, args=(connection,), daemon=True).start()

    def get_allowed_auths(self, user):
        return self.method

    def _verdict(self, password):
        self.passwords.append(password)
        return paramiko.AUTH_SUCCESSFUL if password == PASSWORD else paramiko.AUTH_FAILED

    def check_auth_password(self, user, password):
        return self._verdict(password) if self.method == "password" else paramiko.AUTH_FAILED

    def check_auth_publickey(self, user, key):
        return paramiko.AUTH_SUCCESSFUL if self.method == "publickey" else paramiko.AUTH_FAILED

    def check_auth_interactive(self, user, submethods):
        return paramiko.InteractiveQuery("", "", ("Password: ", False))

    def check_auth_interactive_response(self, responses):
        """As IOS does, it asks again after a wrong password."""
        is_right = self._verdict(responses[0]) == paramiko.AUTH_SUCCESSFUL
        return paramiko.AUTH_SUCCESSFUL if is_right else self.check_auth_interactive("", "")

    def check_channel_request(self, kind, number):
        return paramiko.OPEN_SUCCEEDED

    def check_channel_direct_tcpip_request(self, number, origin, destination):
        is_allowed = destination == ("127.0.0.1", self.forwards_to)
        return paramiko.OPEN_SUCCEEDED if is_allowed else paramiko.OPEN_FAILED_ADMINISTRATIVELY_PROHIBITED

    def check_channel_pty_request(self, *terminal):
        return True

    def check_channel_shell_request(self, channel):
        Thread(target=self._converse, args=(channel,), daemon=True).start()
        return True

    def check_channel_exec_request(self, channel, command):
        """IOS's answer to a line that is no command of its own."""
        self.typed.append(command.decode())
        channel.sendall(b'\r\nLine has invalid autocommand "' + command + b'"')
        channel.send_exit_status(0)
        channel.shutdown_write()
        return True

    def _converse(self, channel):
        with suppress(OSError, EOFError):
            channel.sendall(f"Welcome\r\n{self.prompt}")
            for line in channel.makefile("rb"):
                command = line.decode().strip()
                self.typed += [command] if command else []
                reply = self.replies.get(command, "% Invalid input detected at '^' marker.") if command else ""
                ending = "" if isinstance(reply, Unfinished) else ("\r\n" if reply else "") + self.prompt
                channel.sendall(f"{command}\n{reply}".replace("\n", "\r\n") + ending)

    def _forward(self, connection):
        if channel := connection.accept(10):
            with socket.create_connection(("127.0.0.1", self.forwards_to)) as wire, suppress(OSError, EOFError):
                other = {wire: channel, channel: wire}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[ready].sendall(data)
