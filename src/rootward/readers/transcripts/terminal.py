"""Terminal text, cut at its prompts."""

import re
import shlex
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from rootward.network.bundle import CommandOutput
from rootward.readers.alerts.common import stamp_reader
from rootward.readers.coverage import Line
from rootward.readers.formats import TextFormat
from rootward.readers.messages import is_log_line
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.syslog import device_named_by
from rootward.readers.timestamps import TimestampReader
from rootward.readers.transcripts.screen import Shown, shown

LARGEST = 64 << 20

_NAME = r"[A-Za-z][\w.-]{0,80}"
_VERBS = "show|get|diag(?:nose)?|exec(?:ute)?|display|ping|tracer(?:t|oute)|ip|ifconfig|ipconfig|netstat"
_PROMPT = re.compile(
    rf"""\s{{0,8}}(?:\([\w.-]{{1,40}}\)\ )?(?:
        \[[\w.-]{{1,40}}@(?P<bracketed>{_NAME})[ :][^\]]{{0,200}}\][#$]
      | (?:[\w.-]{{1,40}}@)?(?P<shell>{_NAME})(?::\w{{1,20}})?:[~/][^\s#$]{{0,200}}\ ?[#$]
      | (?:\w+/\w+/\w+/\w+:)?(?:[\w.-]{{1,40}}@)?(?P<plain>{_NAME})(?P<mode>\([\w-]{{1,40}}\))?[#>$]
      | \$(?=\ )
      | (?:PS\ )?[A-Za-z]:\\[^<>|]{{0,200}}>                                          # Windows
      | (?:<(?P<angled>{_NAME})>|\[[\w.-]{{1,40}}@(?P<routeros>[^\]]{{1,80}})\]\ (?:/[\w/\ ]{{0,60}})?>)
        (?=\ ?(?:/|{_VERBS}|dis|sys))
      | (?:[\w.-]{{1,40}}@)?(?P<other>{_NAME})(?:/[\w/-]{{1,40}}|\ ?\([\w-]{{1,40}}\)|\ [~/]\S{{0,200}})?\ ?[#>$%]
        (?=\ ?(?:{_VERBS})\b)
    )\s{{0,4}}(?P<command>/?[A-Za-z].*|)$""",
    re.VERBOSE,
)
_END_OF_A_PROMPT = re.compile(r"[#$>]|%[^A-Z,;)\]]")
_ELSEWHERE = re.compile(
    r"(?:docker exec(?: -\w+)* (?:clab-\S+-(?=[^\s-]+ ))?|ssh (?:[\w.-]+@)?|rootward lab exec \S+ )"
    r"(\w[\w.-]*) (?:-- )?(.+)"
)
_OF_STATE = re.compile(
    r"(?:sh(?:ow?)?|display|get|diag\w*) (?!log|lldp|cdp|clock|ver|term)\w|/\w.* print|(?:ipconfig|tracert|pathping)\b"
    r"|(?:ip|ifconfig|ethtool|arp|vtysh|nft|iptables\S*|tc|ss|netstat|ps|wg"
    r"|ping|traceroute|dig|nslookup|getent|curl|systemctl|sysctl|ovs-\w+|bridge)(?:$| )|cat /etc/",
    re.IGNORECASE,
)
_LOGS = re.compile(r"(?:sh\w*|dis\w*) log|/log print|journalctl|dmesg|(?:tail|cat|grep)\b.*/var/log/", re.IGNORECASE)
_NEIGHBOURS = re.compile(r".*\b(?:lldp|cdp|isdp|ip[ /]neighbor[ /]print)", re.IGNORECASE)
_SESSION_TALK = re.compile(
    r"\s*(?:=~=~=.*PuTTY log|Script (?:started|done)|```\w*$|Microsoft Windows \[|\(c\) |Copyright |Hello, this is FRR"
    r"|(?:login(?: as)?|username|password|last login):|\S+'s password:|User Access Verification"
    r"|Connection to .* closed|logout$|exit$|Enter(?:ing)? configuration (?:commands|mode)|\[edit"
    r"|Screen (?:length|width) set|(?:Pagination|Width) (?:disabled|set)|\w{3} \w{3} [ \d]\d [\d:.]+ \w+$)",
    re.IGNORECASE,
)
"""What a terminal program, a login or a change of mode prints."""
_LOG_WITHIN_A_LINE = re.compile(
    r"(?<=[.!>#U])(?=\*[A-Z][a-z]{2} [ \d]\d )|(?<=[>#])(?=[A-Z][a-z]{2} [ \d]\d [\d:]{8}|%[A-Z])"
)
_SHOWS_NOTHING = re.compile(
    r"(?:term\w*|exit|quit|logout|en|ena\w*|conf|config|configure|clear|cd|end|vtysh|cli|set cli)(?: [^-].*)?$"
)
_FROM_CONFIGURATION = re.compile(r"^(?:do|run) (?=sh|ping|trace)", re.IGNORECASE)
_LOOKS = re.compile(r"sh(?:ow?)? |ping |trace", re.IGNORECASE)
_SKIPPED = re.compile(r"\.\.\.skipping|filtering\.\.\.")
_CUT = "--More--"
_LINUX_NAMES = re.compile(r"(?:ba|z|a)?sh(?:-[\d.]+)?")


class _Typed(NamedTuple):
    line: int
    device: str | None
    command: str
    is_edit: bool
    """Whether it was typed in configuration mode."""


def _typed(number: int, line: str) -> _Typed | None:
    if not (prompt := _PROMPT.match(line[:4000])):
        return None
    device = next(filter(None, prompt.group("bracketed", "shell", "plain", "angled", "routeros", "other")), None)
    command = _FROM_CONFIGURATION.sub("", prompt["command"].strip().removeprefix("sudo "))
    is_edit = (prompt["mode"] or "").startswith("(config") and not _LOOKS.match(command)
    if elsewhere := _ELSEWHERE.fullmatch(command):
        device, command = elsewhere[1], _unquoted(elsewhere[2]).removeprefix("sudo ")
    if command.lower().startswith("sh") and not command.startswith("sh -"):
        command = " ".join(command.lower().split())
    return _Typed(number, None if device and _LINUX_NAMES.fullmatch(device) else device, command, is_edit)


def _unquoted(command: str) -> str:
    try:
        words = shlex.split(command)
    except ValueError:
        return command
    return words[0] if len(words) == 1 else command


def _is_transcript(head: str) -> bool:
    if not _END_OF_A_PROMPT.search(head):  # Spares most tables and logs the slow part.
        return False
    typed = (_typed(0, line.text) for line in shown("\n".join(head.splitlines())))
    return any(each and _OF_STATE.match(each.command) and not _NEIGHBOURS.match(each.command) for each in typed)


def _output(screen: list[Shown], start: int, end: int) -> str:
    """A pager that was left, or told to skip, cuts it. One that was paged through does not."""
    lines = [line.text for line in screen[start:end] if line.text.strip() or not (line.was_paused or line.is_gone)]
    pause = max((start + at for at, line in enumerate(screen[start : end + 1]) if line.was_paused), default=None)
    if pause is not None and (
        not any(line.text.strip() for line in screen[pause:end]) or any(map(_SKIPPED.match, lines))
    ):
        lines.append(_CUT)
    return "\n".join(lines).strip("\n")


def _read(text: Text, reading: Reading) -> int:
    screen, coverage = shown(text.whole(LARGEST)), reading.coverage
    lines = list(coverage.lines(each.text for each in screen))
    logged = _take_out_logs(screen, lines, stamp_reader(text.name, reading))
    typed = [each for number, line in enumerate(screen) if (each := _typed(number, line.text))]
    last_look = {each.device: each.line for each in typed if _LOOKS.match(each.command)}
    neighbours: list[Line] = []
    before = len(reading.recording.observations)
    for each, end in zip(typed, [*(one.line for one in typed[1:]), len(lines)], strict=False):
        prompt, output = lines[each.line], lines[each.line + 1 : end]
        if _LOGS.match(each.command):
            logged |= {line.number - 1: line.text for line in output}
        elif _NEIGHBOURS.match(each.command) and not each.is_edit:
            neighbours += [Line(at + 1, screen[at].text) for at in range(each.line, end)]
            coverage.claim(*output)
        elif each.command and not (each.is_edit or _SHOWS_NOTHING.match(each.command)):
            device = each.device or device_named_by(text.name) or "unnamed"
            said, source = _output(screen, each.line + 1, end), f"{text.name}:{each.line + 1}"
            reading.recording.observations.append(
                CommandOutput(device=device, command=each.command, output=said, source=source)
            )
            coverage.claim(*output)
        # What an edit did shows in later output. With none, it may be the cause, and nothing has read it.
        is_unseen_edit = each.is_edit and each.line > last_look.get(each.device, -1)
        if not (is_unseen_edit and each.command) or _SHOWS_NOTHING.match(each.command):
            coverage.claim(prompt)
    coverage.claim(*(line for line in lines if _SESSION_TALK.match(line.text)), *(lines[at] for at in logged))
    reading.logs += _logs_by_device(text.name, logged, typed)
    if neighbours:
        reading.parts.append(Text.of_lines(text.name, neighbours))
    return len(reading.recording.observations) - before


def _take_out_logs(screen: list[Shown], lines: list[Line], timestamps: TimestampReader) -> dict[int, str]:
    """A console prints messages as they come: between commands, within output, and after a prompt."""
    logged = {}
    for at, line in enumerate(lines):
        *start, message = _LOG_WITHIN_A_LINE.split(line.text, maxsplit=1)
        if is_log_line(message, timestamps) and not _typed(at, message):
            logged[at], screen[at] = message, Shown("".join(start), screen[at].was_paused, is_gone=not start)
    return logged


def _logs_by_device(file: str, logged: dict[int, str], typed: list[_Typed]) -> list[Text]:
    """A line that names no device is from the one whose prompt is above it, or failing that the first."""
    by_device: defaultdict[str | None, list[Line]] = defaultdict(list)
    prompts = [each.line for each in typed]
    for at, message in logged.items():
        device = typed[max(bisect_right(prompts, at) - 1, 0)].device if typed else None
        by_device[device].append(Line(at + 1, message))
    return [replace(Text.of_lines(file, lines), owner=device) for device, lines in by_device.items()]


TERMINAL = TextFormat("transcript", _is_transcript, _read)
