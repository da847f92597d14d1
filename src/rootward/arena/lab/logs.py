"""Every node's syslog, merged as a collector would have it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rootward.arena.lab.namespaces import Namespaces
from rootward.arena.lab.network import Network

_START_UP = "boot.log"
_CURRENT = "messages"
_LINE = re.compile(r"(\w{3} [ \d]\d \d\d:\d\d:\d\d) \S+ (\w+)\.(\w+) (.*)")
# In the order of their numbers in RFC 5424, as BusyBox's syslogd spells them.
_SEVERITIES = "emerg alert crit err warn notice info debug".split()
_FACILITIES = "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp - - - -".split()
_FACILITIES += [f"local{number}" for number in range(8)]


def rotate_boot_logs(namespaces: Namespaces, network: Network) -> None:
    """Sessions that are not up yet complain, and a reader would take that for the incident."""
    for node in network.nodes:
        folder = namespaces.root_of(node) / "var/log"
        with suppress(OSError), (folder / _CURRENT).open("r+b") as current:  # A user's node may have removed it.
            (folder / _START_UP).write_bytes(current.read())
            current.truncate(0)


def merged(namespaces: Namespaces, nodes: list[str], with_start_up: bool = False) -> list[str]:
    """In order of time. A node that has died still has its lines up to then."""
    now = datetime.now(UTC)
    names = [_START_UP, _CURRENT] if with_start_up else [_CURRENT]
    files = [(node, namespaces.root_of(node) / "var/log" / name) for node in nodes for name in names]
    dated = [entry for node, file in files for entry in _entries(file, node, now)]
    return [line for _, line in sorted(dated, key=lambda entry: entry[0])]


def _entries(file: Path, node: str, now: datetime) -> Iterator[tuple[datetime, str]]:
    text = ""
    with suppress(FileNotFoundError):
        text = "" if file.is_symlink() else file.read_text(errors="replace")  # A link would lead out of the node.
    for line in text.split("\n"):
        if found := _LINE.fullmatch(line):
            timestamp, facility, severity, message = found.groups()
            with suppress(ValueError):
                time = _dated(timestamp, now)
                priority = 8 * _FACILITIES.index(facility) + _SEVERITIES.index(severity)
                yield time, f"<{priority}>{time:%Y-%m-%dT%H:%M:%SZ} {node} {message}"


def _dated(timestamp: str, now: datetime) -> datetime:
    time = datetime.strptime(f"{now.year} {timestamp} Z", "%Y %b %d %H:%M:%S %z")
    return time.replace(year=now.year - 1) if time > now + timedelta(days=1) else time
