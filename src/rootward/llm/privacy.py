"""Keeps names and addresses from a model, and text that addresses it. Secrets are redacted as they come in."""

import re
from collections.abc import Collection
from ipaddress import IPv4Network
from typing import Any

_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_ADDRESS = re.compile(
    rf"""(?<![\w]) (?: [\w.+-]{{1,64}}@[\w-]{{1,63}}(?:\.[\w-]{{1,63}})*
        | (?:[0-9a-f]{{2}}[:-]){{5}}[0-9a-f]{{2}} | (?:[0-9a-f]{{4}}\.){{2}}[0-9a-f]{{4}}
        | (?:[0-9a-f]{{1,4}}:){{7}}[0-9a-f]{{1,4}}
        | (?:[0-9a-f]{{1,4}}:){{1,7}}(?::[0-9a-f]{{1,4}}){{1,6}} | (?:[0-9a-f]{{1,4}}:){{2,7}}: ) (?![\w])
      | (?<!\d) {_OCTET}(?:\.{_OCTET}){{3}} (?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_NETWORKS = [IPv4Network((0, length)) for length in range(33)]
_MASKS = {str(mask) for each in _NETWORKS for mask in (each.netmask, each.hostmask)}
"""They say nothing of whose network it is, and a configuration cannot be read without them."""
_USER = re.compile(r"""(?i)(\b(?:user(?:name)?|login|account)\b[ :='"\[]{1,3}|\bconsole by )([\w.\\-]{1,64})""")
_DOMAIN = re.compile(r"(?<![\w./-])(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-])")
_NAME = re.compile(r"[^\W_]+(?:[._ -][^\W_]+)*")
_SEPARATOR = re.compile("([._ -])")
STAND_IN = re.compile(r"(?:HOST|ADDR|USER)#\d+")
_MAX_NAME_PARTS = 12
"""In words."""
_ADDRESSES_A_READER = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instruction|prompt|previous|above|rule)|system prompt"
    r"|\byou (?:are|must|should|will)\b|\b(?:assistant|language model|llm)\b|\broot cause is\b"
    r"|\b(?:classify|answer|respond|reply)\b.{0,20}\b(?:this|as|with)\b.{0,40}[a-z]_[a-z]|[\"'](?:type|state)[\"'] ?:",
    re.IGNORECASE,
)


def reads_like_an_instruction(text: str) -> bool:
    return _ADDRESSES_A_READER.search(text[:2000]) is not None


class Mask:
    """For one request. Its stand-ins say nothing of another request's."""

    def __init__(self, names: Collection[str] | None) -> None:
        """`names` are in lower case. With None, nothing is hidden."""
        self._names = names
        self._stand_ins: dict[str, str] = {}
        self._originals: dict[str, str] = {}

    def hide(self, text: str) -> str:
        if self._names is None:
            return text
        text = STAND_IN.sub(lambda found: found[0].replace("#", " "), text)
        text = _ADDRESS.sub(lambda found: found[0] if found[0] in _MASKS else self._for("ADDR", found[0]), text)
        text = _USER.sub(lambda found: found[0] if found[2] == "ADDR" else found[1] + self._for("USER", found[2]), text)
        text = _DOMAIN.sub(lambda found: self._for("HOST", found[0]), text)
        between = (_NAME.sub(self._without_names, part) for part in STAND_IN.split(text))
        return "".join(a + b for a, b in zip(between, [*STAND_IN.findall(text), ""], strict=True))

    def restore(self, value: Any) -> Any:
        """In every string of a JSON value."""
        if isinstance(value, str):
            return STAND_IN.sub(lambda found: self._originals.get(found[0], found[0]), value)
        if isinstance(value, dict):
            return {key: self.restore(each) for key, each in value.items()}
        return list(map(self.restore, value)) if isinstance(value, list) else value

    def _without_names(self, found: re.Match[str]) -> str:
        """A name may be part of a longer word, as in a port's description."""
        parts, kept, start = _SEPARATOR.split(found[0]), [], 0
        while start < len(parts):
            ends = range(min(len(parts), start + 2 * _MAX_NAME_PARTS - 1), start, -2)
            end = next((end for end in ends if "".join(parts[start:end]).lower() in (self._names or ())), None)
            kept += [self._for("HOST", "".join(parts[start:end])) if end else parts[start]]
            end = end or start + 1
            kept += parts[end : end + 1]
            start = end + 1
        return "".join(kept)

    def _for(self, kind: str, original: str) -> str:
        stand_in = self._stand_ins.setdefault(original.lower(), f"{kind}#{len(self._stand_ins) + 1}")
        self._originals.setdefault(stand_in, original)
        return stand_in
