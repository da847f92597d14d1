"""Completes a login with what ~/.ssh/config says of its host."""

import getpass
import glob
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from paramiko import SSHConfig, SSHException

from rootward.live.transports.failure import NoAnswer
from rootward.model.inventory import Login
from rootward.util.documents import read_text
from rootward.util.errors import InputError

SSH_PORT = 22

_MAX_BYTES = 16 << 20
_MOST_JUMPS = 4
_DEEPEST_INCLUDE = 16
_KEYWORD = re.compile(r"\s*(host|match|include)(?:\s*=|\s)\s*(.*)", re.IGNORECASE)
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


class Destinations:
    def __init__(self) -> None:
        path = Path.home() / ".ssh/config"
        try:
            self._config = SSHConfig.from_text(_with_includes(path, path.parent) if path.exists() else "")
        except (SSHException, ValueError) as error:
            raise InputError(f"cannot be read: {error}", str(path), hint="correct that line") from None

    def of(self, login: Login, jumps: list[str] | None = None, depth: int = 0) -> Destination:
        """What the inventory says comes first."""
        settings = self._config.lookup(login.host)
        jumps = jumps or (login.jump.split(",") if login.jump else None)
        if not jumps and settings.get("proxyjump", "none").lower() != "none":
            jumps = settings["proxyjump"].split(",")
        if not jumps and settings.get("proxycommand"):
            raise NoAnswer(
                f"~/.ssh/config gives {login.host} a ProxyCommand, which is not run: use ProxyJump", "refused"
            )
        identities = (file for file in settings.get("identityfile", ()) if Path(file).exists())
        return Destination(
            host=settings["hostname"],
            port=int(settings.get("port", SSH_PORT)) if login.port == SSH_PORT else login.port,
            user=login.user or settings.get("user") or getpass.getuser(),
            key_file=login.key_file or (None if login.password else next(identities, None)),
            password=None if login.key_file else login.password,
            key_alias=settings.get("hostkeyalias"),
            jump=self._jump(jumps, depth + 1) if jumps else None,
        )

    def _jump(self, jumps: list[str], depth: int) -> Destination:
        found = _JUMP.fullmatch(jumps[-1].strip())
        if not found or depth > _MOST_JUMPS:
            cause = f"its ProxyJump is malformed, or leads through more than {_MOST_JUMPS} hosts"
            raise NoAnswer(cause, "refused")
        login = Login(host=found[2] or found[3], port=int(found[4] or SSH_PORT), user=found[1])
        return self.of(login, jumps[:-1], depth)
