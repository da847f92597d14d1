"""Makes one session of a device's NR and LTE columns."""

from dataclasses import replace

import numpy as np

from rootward.model.series import Mask, Series
from rootward.model.session import Session
from rootward.readers.radio.sparse import held


def serving(nr: Session, lte: Session, shared: set[str]) -> Session:
    """Each row is that of the leg which carried more, so one leg's power is never set against the other's SINR."""
    nothing = np.full(len(nr), np.nan)

    def own(leg: Session, kpi: str) -> Series:
        return nothing if kpi in shared else held(leg.kpis.get(kpi, nothing), leg.period)

    def rate(leg: Session) -> Series:
        return np.nan_to_num(own(leg, "dl_throughput")) + np.nan_to_num(own(leg, "ul_throughput"))

    is_measured = ~np.isnan([nothing, *(own(nr, kpi) for kpi in nr.kpis)]).all(0)
    on_nr: Mask = is_measured & (rate(nr) >= rate(lte))
    kpis = {kpi: np.where(on_nr, nr.kpis.get(kpi, nothing), lte.kpis.get(kpi, nothing)) for kpi in nr.kpis | lte.kpis}
    if nr.cells is None and lte.cells is None:
        return replace(nr, kpis=kpis)
    return replace(nr, kpis=kpis, cells=np.where(on_nr, *("" if leg.cells is None else leg.cells for leg in (nr, lte))))
