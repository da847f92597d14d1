"""The access tokens: from the environment, or made at the first start and kept in the data folder."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from rootward.service import data_folder
from rootward.util.errors import InputError

Role = Literal["send", "read", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
HOW_TO_MAKE = "make each with: python3 -c 'import secrets; print(secrets.token_urlsafe())'"
_MIN_LENGTH = 16
_HEADING = "# rootward's tokens. To replace one, delete its line and start the service again.\n"


def variable(role: Role) -> str:
    return f"ROOTWARD_{role.upper()}_TOKEN"


def given_in(variables: Mapping[str, str], role: Role) -> list[str]:
    """They are comma-separated, so that one can be replaced with no gap."""
    return list(filter(None, map(str.strip, variables.get(variable(role), "").split(","))))


def checked(given: Mapping[Role, list[str]], file: str | None = None) -> dict[str, Role]:
    tokens = {token: role for role in given for token in given[role]}
    if len(tokens) < sum(map(len, given.values())) or any(len(token) < _MIN_LENGTH for token in tokens):
        raise InputError(
            f"the tokens must all differ, and have {_MIN_LENGTH} characters or more", file, hint=HOW_TO_MAKE
        )
    return tokens


def load(folder: Path) -> dict[str, Role]:
    """Each token's role. One in the environment takes the place of that role's in the file, and is not written."""
    given = {role: given_in(os.environ, role) for role in ROLES}
    tokens = checked(given)
    if not (lacking := [role for role in ROLES if not given[role]]):
        return tokens
    return checked(given | _kept(folder, lacking), str(folder / data_folder.TOKENS))


def _kept(folder: Path, roles: list[Role]) -> dict[Role, list[str]]:
    path = folder / data_folder.TOKENS
    data_folder.prepare(folder)
    try:
        with data_folder.locked(path, wait=True) as file:  # Replicas may share the folder, and start together.
            text = file.read()
            variables = _variables(text, str(path))
            made = {variable(role): secrets.token_hex(24) for role in roles if not given_in(variables, role)}
            if made:
                if not text.endswith("\n"):
                    file.write("\n" if text else _HEADING)
                file.writelines(f"{name}={token}\n" for name, token in made.items())
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        hint = f"check the file, or set {', '.join(map(variable, roles))}"
        raise InputError(f"cannot keep the tokens: {error.strerror}", str(path), hint=hint) from None
    return {role: given_in(variables | made, role) for role in roles}


def _variables(text: str, file: str) -> dict[str, str]:
    """As a shell or systemd reads the file. An error never quotes a line, which may hold a token."""
    variables = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            name, equals, value = line.removeprefix("export ").partition("=")
            if not equals:
                raise InputError("this line is not NAME=TOKEN", file, number, "delete it, and a new token is made")
            variables[name.strip()] = value.strip().strip("'\"")
    return variables
