"""Answers from a saved bundle, so that an old incident can be asked a new question."""

from rootward.collect.transports.base import Reply
from rootward.network.bundle import CommandOutput
from rootward.network.inventory import InventoryHost
from rootward.platforms.probes.probe import Probe


class Replay:
    def __init__(self, observations: list[CommandOutput]) -> None:
        self._replies: dict[tuple[str, str], list[Reply]] = {}
        for each in observations:
            self._replies.setdefault((each.device, each.command), []).append(Reply(each.output, each.outcome))

    def run(self, member: InventoryHost, probe: Probe) -> Reply:
        """A command that was run several times gives its replies in their order, and then the last one again."""
        replies = self._replies.get(
            (member.name, probe.text), [Reply("the bundle does not hold this command", "refused")]
        )
        return replies.pop(0) if replies[1:] else replies[0]

    def close(self) -> None:
        pass
