"""The lines to type that take back some edits, tried on the model."""

from collections.abc import Sequence

from rootward.network.changes import Edit
from rootward.network.config.device import DeviceConfig
from rootward.network.config.flat import flat
from rootward.platforms.configs.editing import edited
from rootward.platforms.diffs.edits import config_without
from rootward.platforms.diffs.rollback import retyped_whole, rollback
from rootward.repair.edits import joined


def undo_lines(config: DeviceConfig, edits: Sequence[Edit]) -> tuple[str, ...]:
    """Empty unless they give the very settings that the device would have without the edits."""
    if not (wanted := config_without(config, edits)):
        return ()
    for way in (rollback, retyped_whole):
        lines = joined(*way(config, wanted))
        if lines and _settings(edited(config, lines)) == _settings(wanted):
            return lines
    return ()


def _settings(config: DeviceConfig) -> object:
    """An interface that was left with no settings is as good as none."""
    own = flat(config)
    return {path: value for path, value in own.items() if value is not True or len(path) > 2}
