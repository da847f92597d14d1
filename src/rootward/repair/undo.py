"""The lines to type that take back some edits, tried on the model."""

from collections.abc import Hashable, Sequence

from rootward.network.changes import Edit
from rootward.network.config.device import DeviceConfig
from rootward.network.config.flat import Path, flat
from rootward.platforms.configs.editing import edited
from rootward.platforms.diffs.edits import config_without
from rootward.platforms.diffs.rollback import retyped_whole, rollback
from rootward.repair.edits import joined

_IN_ANY_ORDER = frozenset({"networks", "static_routes", "aggregates", "summaries", "redistributed", "dhcp_relays"})


def undo_lines(config: DeviceConfig, edits: Sequence[Edit]) -> tuple[str, ...]:
    """Empty unless they give the very settings that the device would have without the edits."""
    if not (wanted := config_without(config, edits)):
        return ()
    goal = _settings(wanted)
    for way in (rollback, retyped_whole):
        lines = joined(*way(config, wanted))
        result = _settings(edited(config, lines))
        # Some removals leave a trace of their own, as `no passive-interface` does.
        if lines and (
            result == goal or (result.items() >= goal.items() and result == _settings(edited(wanted, lines)))
        ):
            return lines
    return ()


def _settings(config: DeviceConfig) -> dict[Path, Hashable]:
    """An interface that was left with no settings is as good as none."""
    own = {path: value for path, value in flat(config).items() if value is not True or len(path) > 2}
    # A line that is typed again comes last, which matters only in a list of rules.
    return {
        path: frozenset(value) if isinstance(value, tuple) and path[-1] in _IN_ANY_ORDER else value
        for path, value in own.items()
    }
