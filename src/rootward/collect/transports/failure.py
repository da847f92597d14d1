"""Why a device cannot be asked."""

from rootward.collect.transports.base import Reply
from rootward.network.bundle import Outcome


class NoAnswer(Exception):
    def __init__(self, reason: str, outcome: Outcome) -> None:
        super().__init__(reason)
        self.reply = Reply(reason, outcome)


class WrongPlatform(NoAnswer):
    """The device is not what the inventory says, so nothing more is sent to it."""

    def __init__(self, sign: str) -> None:
        super().__init__(f"{sign}: check its platform in the inventory", "refused")
