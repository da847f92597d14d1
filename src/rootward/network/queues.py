"""Egress queues and their classes."""

from dataclasses import dataclass

from rootward.network.citation import Citation


@dataclass(kw_only=True)
class Queue:
    source: Citation
    port: str
    kind: str
    """The platform's name for it."""
    is_emulator: bool
    """Whether it is there to imitate a bad link, and not to buffer."""
    handle: str
    is_class: bool
    rate: float | None
    """The most that it lets through, in bits a second."""
    wait: float | None
    """Milliseconds of traffic that may wait in a shaper."""
    packets: int | None
    """Packets that may wait."""
    delay: float
    """Milliseconds that it adds."""
    loss: float
    corruption: float
    priority: int | None
    sent: int | None = None
    dropped: int = 0
    held_back: int = 0

    @property
    def key(self) -> tuple[str, str, bool]:
        return self.port, self.handle, self.is_class
