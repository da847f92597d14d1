"""Reads the options of an `ssh` command line that say how a host is reached. No command is ever run."""

import re
import shlex

_FLAGS = {"F": "configfile", "J": "proxyjump", "p": "port", "l": "user", "i": "identityfile"}
_WITH_A_VALUE = re.compile(r"-[46AaCfGgKkMNnqsTtVvXxYy]*([BbcDEeFIiJLlmOoPpQRSWw])(.*)", re.DOTALL)
_OPTION = re.compile(r"\s*(\w+)\s*[= ]\s*(.*)", re.DOTALL)
_JUMP = re.compile(r"\w[\w@.:,\[\]-]{0,500}")
_FORWARD = re.compile(r"ssh(?: -q)? (?:-W %h:%p(?: -q)? (\w[\w@.-]*)|(\w[\w@.-]*)(?: -q)? -W %h:%p)(?: -q)?")


def ssh_options(arguments: str) -> dict[str, str]:
    """By their lower-case names in ssh_config; `-F` is "configfile". Raises ValueError for a quote left open."""
    options: dict[str, str] = {}
    words = iter(shlex.split(arguments))
    for word in words:
        if not (flag := _WITH_A_VALUE.fullmatch(word)):
            continue
        value = flag[2] or next(words, "")
        if flag[1] == "F":
            options["configfile"] = value
        elif flag[1] in _FLAGS:
            options.setdefault(_FLAGS[flag[1]], value)  # As in ssh, the first value counts.
        elif flag[1] == "o" and (option := _OPTION.fullmatch(value)):
            options.setdefault(option[1].lower(), option[2].strip('"'))
    return options


def jump_in(options: dict[str, str]) -> str | None:
    """ProxyJump, or the one ProxyCommand that means the same. Raises ValueError for any other way in."""
    jump = options.get("proxyjump")
    if jump is None and (command := options.get("proxycommand")):
        forward = _FORWARD.fullmatch(command)
        jump = forward[1] or forward[2] if forward else "none" if command == "none" else ""
    if jump is not None and not _JUMP.fullmatch(jump):
        raise ValueError
    return jump
