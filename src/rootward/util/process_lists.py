"""Takes the arguments that may be secret out of a list of processes."""

import re

_LISTING = "ps -eo pid,stat,pcpu,args"
_PROCESS = re.compile(r"(?m)^(\s*\d+ +\S+ +[\d.]+ +\S+)(.*)$")
_PLAIN = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|--?[a-zA-Z][a-z-]?|--[a-z-]{1,30}|/[\w./-]{1,100}")
_ORIGIN = re.compile(r"(?i)(https?://)(?:[^\s/]*@)?([\w.-]{1,253}(?::\d{1,5})?)(?![^\s/?#])(/$)?")
_LAUNCHER = re.compile(r"(?:busybox|python[\d.]*|sh|bash)$")


def without_arguments(command: str, output: str) -> str:
    """A command line may hold a secret of any shape, so only words of harmless shapes are kept."""
    return _PROCESS.sub(_plain_arguments, output) if command.startswith(_LISTING) else output


def _plain_arguments(found: re.Match[str]) -> str:
    words = found[2].split()
    kept = [words.pop(0)] if words and _LAUNCHER.search(found[1]) and re.fullmatch(r"[a-z\d]{1,15}", words[0]) else []
    for before, word in zip(["", *words], words, strict=False):
        if origin := _ORIGIN.search(word):
            kept.append(origin.expand(r"\1\2\3"))
        elif _PLAIN.fullmatch(word) and not re.search("pass|secret|token|key", before):
            kept.append(word)
    return " ".join([found[1], *kept])
