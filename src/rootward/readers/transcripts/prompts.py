"""Finds the prompts in terminal text, and what was typed at each."""

import re
import shlex
from typing import NamedTuple

_NAME = r"[A-Za-z][\w.-]{0,80}"
_VERBS = (
    "sh|sho|show|get|di(?:ag(?:nose)?)?|exec(?:ute)?|display|ping|tracer(?:t|oute)|ip|ifconfig|ipconfig|netstat"
    "|packet-tracer"
)
_FORTIOS_EDITS = "config|edit|set|unset|append|delete|next|end"
_PROMPT = re.compile(
    rf"""\s{{0,8}}(?:\([\w.-]{{1,40}}\)\ )?(?:
        \[[\w.-]{{1,40}}@(?P<bracketed>{_NAME})[ :][^\]]{{0,200}}\][#$]
      | (?:[\w.-]{{1,40}}@)?(?P<shell>{_NAME})(?::\w{{1,20}})?:[~/][^\s#$]{{0,200}}\ ?[#$]
      | (?:\w+/\w+/(?:\w+/)?\w+:)?(?P<user>[\w.-]{{1,40}}@)?(?P<plain>{_NAME})(?(user)(?::\w{{1,40}})?)
        (?:(?:/[\w-]{{1,20}}){{0,3}}(?P<mode>\([\w/.,:-]{{1,80}}\)))?(?P<sign>[#>$])
      | \$(?=\ )
      | (?:PS\ )?[A-Za-z]:\\[^<>|]{{0,200}}>                                          # Windows
      | (?:<(?P<angled>{_NAME})>|\[[\w.-]{{1,40}}@(?P<routeros>[^\]]{{1,80}})\]\ (?:/[\w/\ ]{{0,60}})?>)
        (?=\ ?(?:/|{_VERBS}|dis|sys))
      | (?P<fortios>{_NAME})(?:\ \([\w.~/-]{{1,40}}\))?\ \#(?=\ (?:{_FORTIOS_EDITS})\b)
      | (?:[\w.-]{{1,40}}@)?(?P<other>{_NAME})(?:/[\w/-]{{1,40}}|\ ?\([\w-]{{1,40}}\)|\ [~/]\S{{0,200}})?\ ?[#>$%]
        (?=\ ?(?:{_VERBS})\b)
    )\s{{0,4}}(?P<command>/?[A-Za-z].*|(?(mode)\d{{1,10}}\ +[A-Za-z].*)|)$""",
    re.VERBOSE,
)
_IDLE_FORTIOS = re.compile(rf"({_NAME})(?: \([\w.~/-]{{1,40}}\))? #\s*$")
_BARE = re.compile(r"(?:-{3,40} |`)?((?:show|sh) [a-z][\w/.:| -]{1,100}?)(?: -{3,40}|`|:)?\s*$")
"""A command with no prompt, as people write it above a paste, and as `show tech-support` heads its parts."""
_LONGEST = 4000
_ELSEWHERE = re.compile(
    r"(?:docker exec(?: -\w+)* (?:clab-\S+-(?=[^\s-]+ ))?|ssh (?:[\w.-]+@)?|rootward lab exec \S+ )"
    r"(\w[\w.-]*) (?:-- )?(.+)"
)
_FROM_CONFIGURATION = re.compile(r"(?:do|run) (?=\w)", re.IGNORECASE)
_LOOKS = re.compile(r"sh(?:ow?)? |ping |trace(?:r\w*)? |packet-tracer |wr(?:ite)?(?: |$)|copy |clear ", re.IGNORECASE)
_NO_EDIT_MODES = ("(enable)", "(tcl)", "(boot)", "(active)", "(standby)")
_JUNOS_EDITS = re.compile(r"(?:set|delete|activate|deactivate|insert|rename|edit|top|up|commit|rollback)(?: |$)")
_JUNOS_LEVEL = re.compile(r"\s*\[edit ?(.*)\]\s*$")
_LINUX_NAMES = re.compile(r"(?:ba|z|a)?sh(?:-[\d.]+)?")
_SHOW = re.compile(r"sh(?:ow?)? (?!-)", re.IGNORECASE)
_BEFORE_A_NAME = re.compile(r"vrf|instance|table|access-l\w*|route-m\w*|prefix-l\w*|filter|policy\S*|name", re.I)


class Typed(NamedTuple):
    line: int
    device: str | None
    command: str
    mode: str | None = None
    """Set if it was typed in configuration mode: the prompt's name for the section, where it has one."""


def has_prompt(line: str) -> bool:
    return _PROMPT.match(line[:_LONGEST]) is not None


def typed_in(lines: list[str]) -> list[Typed]:
    marked = (at for at, line in enumerate(lines) if "#" in line or ">" in line or "$" in line or "%" in line)
    return [typed for at in marked if (typed := _typed(at, lines))]


def with_bare_commands(lines: list[str], prompted: list[Typed]) -> list[Typed]:
    """Each is of the device whose prompt is above it. One that only echoes that prompt's command is none."""
    starts = (at for at, line in enumerate(lines) if line[:1] in "s-`")
    bare = {at: found[1] for at in starts if (found := _BARE.match(lines[at]))}
    every = {each.line: each for each in prompted}
    above = Typed(-1, None, "")
    for at in sorted({*every, *bare}):
        if at not in every and not (bare[at] == above.command and at <= above.line + 2):
            every[at] = Typed(at, above.device, bare[at])
        above = every.get(at, above)
    return sorted(every.values())


def _typed(at: int, lines: list[str]) -> Typed | None:
    if not (prompt := _PROMPT.match(lines[at][:_LONGEST])):
        return Typed(at, idle[1], "") if (idle := _IDLE_FORTIOS.match(lines[at])) else None
    names = prompt.group("bracketed", "shell", "plain", "angled", "routeros", "fortios", "other")
    device, command = next(filter(None, names), None), prompt["command"].strip().removeprefix("sudo ")
    mode = None
    if outside := _FROM_CONFIGURATION.match(command):
        command = command[outside.end() :]
    elif prompt["fortios"]:
        mode = ""
    elif prompt["mode"] and prompt["mode"] not in _NO_EDIT_MODES and not _LOOKS.match(command):
        mode = prompt["mode"].strip("()")
    elif prompt["user"] and prompt["sign"] == "#":
        command, mode = _in_junos(command, _JUNOS_LEVEL.match(lines[at - 1]) if at else None)
    if mode is None and (elsewhere := _ELSEWHERE.fullmatch(command)):
        device, command = elsewhere[1], _unquoted(elsewhere[2]).removeprefix("sudo ")
    if _SHOW.match(command):
        command = _plain_show(command)
    return Typed(at, None if device and _LINUX_NAMES.fullmatch(device) else device, command, mode)


def _in_junos(command: str, level: re.Match[str] | None) -> tuple[str, str | None]:
    """The line above the prompt tells where in the hierarchy the command applies."""
    verb, _, rest = command.partition(" ")
    path = f"{level[1] if level else ''} {rest}".strip()
    if verb == "show" and (level or rest.startswith("|")):
        return f"show configuration {path}".strip(), None
    if not _JUNOS_EDITS.match(command):
        return command, None
    if level and verb in ("edit", "up", "top"):
        return rest if verb == "top" and rest.startswith(("set ", "delete ")) else "", ""
    return (command if verb in ("commit", "rollback") else f"{verb} {path}".strip()), ""


def _plain_show(command: str) -> str:
    """Devices take keywords in any case. Names and filters keep theirs."""
    words = command.split()
    if not words[0].islower():  # Caps lock, or a phone's capital.
        end = next((at + 1 for at, word in enumerate(words) if _BEFORE_A_NAME.fullmatch(word) or word == "|"), None)
        words[:end] = map(str.lower, words[:end])
    return " ".join(words)


def _unquoted(command: str) -> str:
    try:
        words = shlex.split(command)
    except ValueError:
        return command
    return words[0] if len(words) == 1 else command
