"""What may stand in a command. Names come from devices and users, so each must have the shape of its kind."""

import re

_PORT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,31}")
_PATH = re.compile(r"(?:/[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}){1,12}/?")


def is_port(name: str) -> bool:
    return bool(_PORT.fullmatch(name))


def is_path(path: str) -> bool:
    return bool(_PATH.fullmatch(path))
