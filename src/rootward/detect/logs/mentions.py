"""Finds the device that an alert names only in its text, in any language."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rootward.model.evidence import LogEvent
from rootward.model.notices import Warnings
from rootward.network.ports import is_port_name
from rootward.network.topology import Topology
from rootward.util.text import counted

# Host names are ASCII, so they stand out even in a script that has no spaces.
_TOKEN = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,253}[A-Za-z0-9])?")
_LIKE_A_HOST = re.compile(r"[A-Za-z][A-Za-z_.-]{1,60}[0-9][A-Za-z0-9_.-]*")
_NOT_A_HOST = re.compile(
    r"(?:ipv|tlsv?|ospfv|snmpv?|sha|md|http|utf|cpu|psu|pem|fpc|fan|slot|sd[a-z]|as)-?\d+", re.IGNORECASE
)
_SEARCHED = 600
_MAX_OTHER_SCRIPT_NAMES = 5000


def find_devices_in_text(evidence: Sequence[LogEvent], topology: Topology, warnings: Warnings) -> None:
    """Fills in the device of each alert that has none, or one that the topology does not know."""
    alerts = [record for record in evidence if record.polled and not (record.device and topology.find(record.device))]
    if not alerts:
        return
    other_scripts = sorted((name for name in topology.devices if not name.isascii()), key=len, reverse=True)

    @lru_cache(maxsize=1 << 14)
    def known_in(text: str) -> str | None:
        # A bare number is a reading far more often than a name.
        named = (topology.find(token) for token in _TOKEN.findall(text) if not token.isdigit())
        written = (name for name in other_scripts[:_MAX_OTHER_SCRIPT_NAMES] if name in text)
        return next(filter(None, named), None) or next(written, None)

    guessed = []
    for record in alerts:
        text = (record.message or "")[:_SEARCHED]
        if topology.devices:
            # Where a device has its own column, a name in the text may be a peer or a description.
            is_subject = record.device is None or not record.interface
            record.device = (is_subject and known_in(text)) or record.device
        elif record.device is None and (name := _guess(text)):
            record.device = name
            guessed.append(record)
    if guessed:
        warnings.add(
            f'the device of {counted(len(guessed), "alert")} was guessed from the text, "{guessed[0].device}" at'
            f" {guessed[0].source} for one (a topology, or --column device=HEADING, would make it sure)"
        )


def _guess(text: str) -> str | None:
    names = (token for token in _TOKEN.findall(text) if _LIKE_A_HOST.fullmatch(token))
    return next((name for name in names if not is_port_name(name) and not _NOT_A_HOST.fullmatch(name)), None)
