"""Takes secrets out of output before anything parses, stores or shows it."""

import re
from dataclasses import replace

from rootward.live.parsers.output import IP
from rootward.live.probes.arguments import sites_in
from rootward.model.observation import Observation
from rootward.util.text import redact

_CONFIGURED = re.compile(
    r"""(?mi)(
        ^[ \t]*(?:neighbor\ \S+\ password | (?:isis\ |area-|domain-)password(?:\ (?:md5|clear))?+
          | ip\ ospf\ (?:authentication-key|message-digest-key\ \d+\ md5) | key-string | net\.ipv4\.tcp_fastopen_key\ =
          | (?:Private|Preshared)Key\ ?= | (?:private|preshared)\ key: )[ \t]+(?:\d\ )?
    ) (?!\(hidden\)|<secret\ \d+>) (\S+)""",
    re.VERBOSE,
)
_KEPT_MARK = re.compile(r"<secret \d+>")
_PEM = re.compile(r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----.{0,20000}?(?:-----END [A-Z ]{0,40}-----|\Z)", re.DOTALL)
_LOGIN = re.compile(r"((?:\s-u|--user|--password|--token|sshpass -p|stats auth)[ =])\S+")
_PROCESS = re.compile(r"(?m)^(\s*\d+ +\S+ +[\d.]+ +\S+)(.*)$")
_PLAIN_ARGUMENT = re.compile(rf"{IP}(?::\d+)?|--?[a-zA-Z][a-z-]{{0,1}}|--[a-z-]{{1,30}}|/[\w./-]{{1,100}}")
_LAUNCHER = re.compile(r"(?:busybox|python[\d.]*|sh|bash)$")


class Scrubber:
    """Equal passwords get equal numbers, so that the two ends of a session can still be compared."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def __call__(self, observation: Observation) -> Observation:
        output = observation.output
        if observation.command.startswith("ps -eo pid,stat,pcpu,args"):
            output = _PROCESS.sub(_plain_arguments, output)
        return replace(observation, command=_hidden(observation.command), output=self._scrubbed(output))

    def _scrubbed(self, text: str) -> str:
        lines = _CONFIGURED.sub(self._numbered, _PEM.sub("<redacted>", text)).split("\n")
        return "\n".join(line if _KEPT_MARK.search(line) or "(hidden)" in line else _hidden(line) for line in lines)

    def _numbered(self, found: re.Match[str]) -> str:
        return f"{found[1]}<secret {self._numbers.setdefault(found[2], len(self._numbers) + 1)}>"


def without_secrets(text: str) -> str:
    """For text that leaves the machine, whatever its source. Output that was scrubbed before stays as it is."""
    text = _CONFIGURED.sub(r"\1<redacted>", _PEM.sub("<redacted>", text))
    return "\n".join(line if _KEPT_MARK.search(line) else _hidden(line) for line in text.split("\n"))


def _hidden(line: str) -> str:
    line = redact(line)
    return _LOGIN.sub(r"\1<redacted>", line) if re.search("curl|wget|sshpass|stats auth|--[pt]", line) else line


def _plain_arguments(found: re.Match[str]) -> str:
    """A command line may hold a secret of any shape, so only words of harmless shapes are kept."""
    words = found[2].split()
    kept = [words.pop(0)] if words and _LAUNCHER.search(found[1]) and re.fullmatch(r"[a-z\d]{1,15}", words[0]) else []
    for before, word in zip(["", *words], words, strict=False):
        if sites := sites_in(word):
            kept.append(sites[0].url + "/" * bool(re.fullmatch(r"\w+://[^/]+/", word)))
        elif _PLAIN_ARGUMENT.fullmatch(word) and not re.search("pass|secret|token|key", before):
            kept.append(word)
    return " ".join([found[1], *kept])
