"""Feeds the made-up incident to a running service, with its storm slowed down so that the graph is seen to grow."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rootward.demo.incident import TOPOLOGY, logged_lines, write_incident
from rootward.demo.radio import DRIVE, write_drive
from rootward.service.core import Service
from rootward.service.telemetry import log
from rootward.workers.base import WorkFailed

_LINES_PER_BATCH = 60
_PAUSE = 0.4


def prepared(folder: Path) -> tuple[list[str], Callable[[Service], None]]:
    """Its topology, and what replays it."""
    write_incident(folder)
    write_drive(folder)
    return [str(folder / name) for name in TOPOLOGY], partial(_replay, folder)


def _replay(folder: Path, service: Service) -> None:
    lines = logged_lines()
    try:
        service.diagnoser.upload(DRIVE, (folder / DRIVE).read_bytes())
        for start in range(0, len(lines), _LINES_PER_BATCH):
            by_sender: dict[str, list[str]] = {}
            for device, line in lines[start : start + _LINES_PER_BATCH]:
                by_sender.setdefault(device, []).append(line)
            service.intake.take_syslog(by_sender, time.time())
            if service.diagnoser.stopping.wait(_PAUSE):
                return
    except WorkFailed:
        return  # The service is stopping.
    log("the demo has been replayed")
