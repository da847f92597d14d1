"""Checks a device's key against a known_hosts file, which is never written to."""

import hmac
import re
from base64 import b64decode
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from paramiko import PKey

from rootward.collect.transports.failure import NoAnswer
from rootward.util.documents import read_text

_MAX_BYTES = 64 << 20


class _Key(NamedTuple):
    kind: str
    base64: str


class KnownHosts:
    """paramiko's own reader knows neither wildcards nor revoked keys."""

    def __init__(self, given: Path | None) -> None:
        self._path = given or Path.home() / ".ssh/known_hosts"
        self._by_name: dict[str, list[_Key]] = defaultdict(list)
        self._by_pattern: list[tuple[str, _Key]] = []
        self._revoked: set[_Key] = set()
        text = read_text(self._path, _MAX_BYTES) if given or self._path.exists() else ""
        for words in map(str.split, text.splitlines()):
            if len(words) >= 4 and words[0] == "@revoked":
                self._revoked.add(_Key(*words[2:4]))
            elif len(words) < 3 or words[0][0] in "#@":
                continue
            elif re.search(r"[|*?!]", words[0]):
                self._by_pattern.append((words[0], _Key(*words[1:3])))
            else:
                for name in words[0].lower().split(","):
                    self._by_name[name].append(_Key(*words[1:3]))

    def _keys_of(self, name: str) -> list[_Key]:
        name = name.lower()
        return self._by_name.get(name, []) + [key for hosts, key in self._by_pattern if _is_among(name, hosts)]

    def kinds_of(self, name: str) -> set[str]:
        """The algorithms that can prove a known key."""
        kinds = {key.kind for key in self._keys_of(name)}
        return kinds | {"rsa-sha2-512", "rsa-sha2-256"} if "ssh-rsa" in kinds else kinds

    def check(self, name: str, offered: PKey) -> None:
        key, known = _Key(offered.get_name(), offered.get_base64()), self._keys_of(name)
        if key in self._revoked:
            problem, advice = f"is revoked in {self._path}", "give the device a new key"
        elif key in known:
            return
        elif known:
            problem = f"differs from the one in {self._path}"
            advice = "someone may be intercepting; if the device has a new key, replace the old one there"
        else:
            problem = f"is not in {self._path}"
            advice = "verify it, then log in once with ssh, or add it to that file with ssh-keyscan"
        raise NoAnswer(f"the host key of {name} ({offered.fingerprint}) {problem}: {advice}", "refused")


def _is_among(name: str, hosts: str) -> bool:
    if hosts.startswith("|1|"):
        try:
            salt, digest = map(b64decode, hosts.split("|")[2:])
        except ValueError:
            return False
        return hmac.digest(salt, name.encode(), "sha1") == digest
    patterns = hosts.lower().replace("[", "[[]").split(",")  # The brackets of [host]:port stand for themselves.
    fitting = [pattern for pattern in patterns if fnmatchcase(name, pattern.removeprefix("!"))]
    return bool(fitting) and not any(pattern.startswith("!") for pattern in fitting)
