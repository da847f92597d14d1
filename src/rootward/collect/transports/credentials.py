"""Logs in with one method, and keeps a wrong credential from locking an account."""

from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Lock

from paramiko import Agent, AgentKey, AuthenticationException, BadAuthenticationType, PKey, SSHException, Transport

from rootward.collect.transports.destinations import Destination
from rootward.collect.transports.failure import NoAnswer

_USUAL_KEYS = ("id_ed25519", "id_ecdsa", "id_rsa")


class Credential:
    """One device tries it while the others wait. If that device rejects it, no other sees it."""

    def __init__(self, user: str, secret: PKey | str, label: str) -> None:
        self._user, self._secret, self._label = user, secret, label
        self._turn = Lock()
        self._is_proven = False
        self._rejected_by: str | None = None

    def check_standing(self) -> None:
        if self._rejected_by:
            cause = f"not tried, since {self._rejected_by} rejected {self._label} for {self._user}"
            raise NoAnswer(f"{cause}: correct it, or give each device its own", "refused")

    def log_in(self, connection: Transport, name: str) -> None:
        with self._turn:
            self.check_standing()
            if not connection.is_active():
                raise NoAnswer(f"{name} closed the connection before the login", "silent")
            if not self._is_proven:
                self._is_proven = self._is_accepted(connection, name)
                self._rejected_by = None if self._is_proven else name
        if not connection.is_authenticated() and (self._rejected_by or not self._is_accepted(connection, name)):
            raise NoAnswer(f"{name} rejected {self._label} for {self._user}; it is not tried again", "refused")

    def _is_accepted(self, connection: Transport, name: str) -> bool:
        try:
            if isinstance(self._secret, str):
                _send_password(connection, self._user, self._secret)
            else:
                with _AGENT_IN_USE if isinstance(self._secret, AgentKey) else nullcontext():
                    connection.auth_publickey(self._user, self._secret)
        except (SSHException, OSError, EOFError) as error:
            # To hang up is how some devices say no, so only silence is not counted as a rejection.
            if isinstance(error, AuthenticationException) and "timeout" in str(error):
                raise NoAnswer(f"{name} did not answer the login", "silent") from None
        return connection.is_authenticated()


_AGENT_IN_USE = Lock()
"""All its keys sign through one socket."""


def _send_password(connection: Transport, user: str, password: str) -> None:
    unsent = [password]

    def answer(title: str, instructions: str, prompts: list[tuple[str, bool]]) -> list[str]:
        if len(prompts) > len(unsent):
            raise AuthenticationException("asked for more than one password")
        return [unsent.pop() for _ in prompts]

    try:
        connection.auth_password(user, password, fallback=False)
    except BadAuthenticationType as offered:
        if "keyboard-interactive" not in offered.allowed_types:
            raise
        connection.auth_interactive(user, answer)


class Credentials:
    def __init__(self) -> None:
        self._lock = Lock()
        self._agent: Agent | None = None
        self._keys: dict[str | None, tuple[PKey, str]] = {}
        self._known: dict[tuple[str, str | bytes], Credential] = {}

    def of(self, destination: Destination) -> Credential:
        user, file = destination.user, destination.key_file
        with self._lock:
            if password := destination.password:
                return self._known.setdefault((user, password), Credential(user, password, "the password"))
            if file not in self._keys:
                self._keys[file] = self._in_file(file) if file else self._usual_key()
            key, label = self._keys[file]
            return self._known.setdefault((user, key.asbytes()), Credential(user, key, label))

    def _in_file(self, file: str) -> tuple[PKey, str]:
        try:
            return PKey.from_path(file), f"the key {file}"
        except OSError as error:
            raise NoAnswer(f"the key {file} cannot be read: {error.strerror}", "refused") from None
        except Exception:  # Each format of key, and a passphrase, fails in a way of its own.
            with suppress(OSError):
                public = Path(f"{file}.pub").read_text(errors="replace").split()
                for key in self._in_agent():
                    if key.get_base64() in public:
                        return key, f"the key {file}"
        raise NoAnswer(f"{file} is not a private key, or has a passphrase: add it to ssh-agent", "refused")

    def _usual_key(self) -> tuple[PKey, str]:
        if keys := self._in_agent():
            return keys[0], "ssh-agent's first key"
        for file in (Path.home() / ".ssh" / name for name in _USUAL_KEYS):
            if file.exists():
                return self._in_file(str(file))
        raise NoAnswer("there is no key or password to log in with: give one in the inventory", "refused")

    def _in_agent(self) -> tuple[AgentKey, ...]:
        self._agent = self._agent or Agent()
        return self._agent.get_keys()

    def close(self) -> None:
        if self._agent:
            self._agent.close()
