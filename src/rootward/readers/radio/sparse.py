"""Drive tools write each KPI when it changes, on a row of its own, among rows of events."""

import numpy as np

from rootward.model.series import Series

_HELD_ROWS = 5
_HELD_SECONDS = 2


def held(values: Series, period: float | None = None) -> Series:
    """Each value stands for a moment more. `period` is the seconds from one row to the next."""
    is_missing = np.isnan(values)
    if not is_missing.any():
        return values
    rows, reach = np.arange(values.shape[-1]), max(_HELD_ROWS, _HELD_SECONDS / period if period else 0)
    last = np.maximum.accumulate(np.where(is_missing, 0, rows), axis=-1)
    return np.where(rows - last <= reach, np.take_along_axis(values, last, -1), np.nan)
