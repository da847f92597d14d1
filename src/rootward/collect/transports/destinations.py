"""Completes a login with what the SSH configuration says of its host."""

import getpass
import glob
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from paramiko import SSHConfig, SSHException

from rootward.collect.transports.failure import NoAnswer
from rootward.network.inventory import Login
from rootward.util.documents import read_text
from rootward.util.errors import InputError

SSH_PORT = 22

_MAX_BYTES = 16 << 20
MAX_JUMPS = 4
_DEEPEST_INCLUDE = 16
_KEYWORD = re.compile(r"\s*(host|match|include)(?:\s*=|\s)\s*(.*)", re.IGNORECASE)
_MATCH_EXEC = re.compile(r"^\s*match\b.*exec", re.IGNORECASE | re.MULTILINE)
_JUMP = re.compile(r"(?:ssh://)?(?:(.+)@)?(?:\[([^\]]+)\]|([^:]+))(?::(\d{1,5}))?")


@dataclass(frozen=True)
class Destination:
    host: str
    port: int
    user: str
    key_file: str | None
    password: str | None = field(repr=False)
    key_alias: str | None
    jump: "Destination | None"

    @property
    def name(self) -> str:
        """As known_hosts has it."""
        return self.key_alias or (self.host if self.port == SSH_PORT else f"[{self.host}]:{self.port}")


def _with_includes(path: Path, folder: Path, section: str = "Host *", depth: int = 0) -> str:
    """paramiko takes `Include` for a setting like any other. After one, the section that it stood in goes on."""
    if depth > _DEEPEST_INCLUDE:
        raise ValueError("its Include lines go round in a circle")
    lines = []
    for line in read_text(path, _MAX_BYTES).splitlines():
        found = _KEYWORD.match(line)
        if found and found[1].lower() == "include":
            for pattern in shlex.split(found[2], comments=True):
                files = map(Path, sorted(glob.glob(str(folder / Path(pattern).expanduser()))))  # noqa: PTH207
                lines += [
                    f"{_with_includes(file, folder, section, depth + 1)}\n{section}" for file in files if file.is_file()
                ]
        else:
            section = line if found else section
            lines.append(line)
    return "\n".join(lines)


def _config_in(path: Path, may_run_commands: bool) -> SSHConfig:
    try:
        text = _with_includes(path, Path.home() / ".ssh") if path.is_file() else ""
        if not may_run_commands and _MATCH_EXEC.search(text):
            raise ValueError("it has a Match exec line, which is not run")
        return SSHConfig.from_text(text)
    except (SSHException, ValueError) as error:
        raise InputError(f"cannot be read: {error}", str(path), hint="correct that line") from None


class Destinations:
    def __init__(self) -> None:
        self._configs: dict[str | None, SSHConfig] = {None: _config_in(Path.home() / ".ssh/config", True)}

    def _config(self, file: str | None) -> SSHConfig:
        if file is not None and file not in self._configs:
            try:
                # An inventory names this file, and nothing in an inventory becomes a command.
                self._configs[file] = _config_in(Path(file), may_run_commands=False)
            except InputError as error:
                raise NoAnswer(f"{error.file}: {error.cause}", "refused") from None
        return self._configs[file]

    def of(self, login: Login, jumps: list[str] | None = None, depth: int = 0) -> Destination:
        """What the inventory says comes first."""
        settings = self._config(login.config_file).lookup(login.host)
        jump = login.jump or settings.get("proxyjump") or ""
        if not jumps and jump.lower() not in ("", "none"):
            jumps = jump.split(",")
        if not jumps and not login.jump and settings.get("proxycommand"):
            config = login.config_file or "~/.ssh/config"
            raise NoAnswer(f"{config} gives {login.host} a ProxyCommand, which is not run: use ProxyJump", "refused")
        identities = (file for file in settings.get("identityfile", ()) if Path(file).exists())
        return Destination(
            host=settings["hostname"],
            port=login.port or int(settings.get("port", SSH_PORT)),
            user=login.user or settings.get("user") or getpass.getuser(),
            key_file=login.key_file or (None if login.password else next(identities, None)),
            password=None if login.key_file else login.password,
            key_alias=settings.get("hostkeyalias"),
            jump=self._jump(jumps, login.config_file, depth + 1) if jumps else None,
        )

    def _jump(self, jumps: list[str], config_file: str | None, depth: int) -> Destination:
        found = _JUMP.fullmatch(jumps[-1].strip())
        if not found or depth > MAX_JUMPS:
            cause = f"its ProxyJump is malformed, or leads through more than {MAX_JUMPS} hosts"
            raise NoAnswer(cause, "refused")
        login = Login(
            host=found[2] or found[3], port=int(found[4]) if found[4] else None, user=found[1], config_file=config_file
        )
        return self.of(login, jumps[:-1], depth)
