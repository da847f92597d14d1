"""KPIs that follow from others: what the signal should deliver, what it did, and whether anyone was waiting."""

from collections.abc import Iterator

import numpy as np

from rootward.model.series import Mask, Series
from rootward.model.session import Session
from rootward.readers.radio.sparse import held

# Bits in a symbol for each MCS: TS 38.214, table 5.1.3.1-2. Few exports say which table they use, and the
# 64QAM table has nearly the same ratios between indexes, which is what most signs look at.
_BITS = np.array(
    "0.23 0.38 0.60 0.88 1.18 1.48 1.70 1.91 2.16 2.41 2.57 2.73 3.03 3.32 3.61 3.90 4.21 4.52 4.82 5.12 5.33 5.55 "
    "5.89 6.23 6.57 6.91 7.16 7.41".split(),
    dtype=float,
)
_TARGET_BLER = 0.1
_TRICKLE = 0.3
"""Mbit/s. For so little data a scheduler picks a low MCS whatever the channel."""
_BACKLOG = 3000
"""Bytes: more than two packets."""
_LONG_WAIT = 15
"""ms in RLC: several TDD periods."""
_STALLED = 100
"""ms. A trickle that is this late is no idleness."""
_BUSY_BLOCKS = 400
"""A second. That is a good part of all slots."""
_WIDE_GRANT = 25
"""Resource blocks: all of a 5 MHz carrier, and more than small packets ever need."""
_FULL_CELL = 0.8
_MIN_BLOCKS = 20
"""A share of fewer is chance."""
_PING_PONG = 5
"""Seconds. A device that is back in its last cell so soon should never have left it."""


def with_derived(session: Session) -> dict[str, Series]:
    kpis = {name: values for name, values in session.kpis.items() if not np.isnan(values).all()}
    for way in ("dl", "ul"):
        kpis |= _traffic(way, kpis, session.period)
    kpis |= _link(kpis, session.period)
    kpis |= _mobility(session)
    return {name: values for name, values in kpis.items() if not np.isnan(values).all()}


def _traffic(way: str, kpis: dict[str, Series], period: float | None) -> Iterator[tuple[str, Series]]:
    rate, buffer, demand = kpis.get(f"{way}_throughput"), kpis.get(f"{way}_buffer"), _demand(way, kpis, period)
    if demand is not None:
        yield f"{way}_demand", demand
    if f"{way}_transmissions" in kpis:
        too_few = kpis[f"{way}_transmissions"] < _MIN_BLOCKS
        shares = (f"{way}_{name}" for name in ("bler", "residual_bler", "dtx"))
        yield from ((name, np.where(too_few, np.nan, kpis[name])) for name in shares if name in kpis)
    if rate is None:
        return
    is_idle = (rate < _TRICKLE) & (True if demand is None else ~(demand > 0.5))
    if f"{way}_delay" in kpis:
        is_idle &= ~(kpis[f"{way}_delay"] > _STALLED)
    yield f"{way}_throughput", (active := np.where(is_idle, np.nan, rate))
    if f"{way}_mcs" in kpis:
        yield f"{way}_mcs", np.where(_around(is_idle, rate, period), np.nan, kpis[f"{way}_mcs"])
    if buffer is not None:
        yield f"{way}_queue_delay", np.minimum(buffer * 8e-3 / np.maximum(active, 1e-3), 600_000)
    if len(known := active[~np.isnan(active)]) and (best := np.sort(known)[len(known) * 9 // 10]) > 0:
        yield f"{way}_rate_share", np.minimum(active / best, 1)


def _around(is_idle: Mask, rate: Series, period: float | None) -> Mask:
    """A row with no rate of its own is as idle as the last that had one."""
    return held(np.where(np.isnan(rate), np.nan, is_idle), period) > 0


def _demand(way: str, kpis: dict[str, Series], period: float | None) -> "Series | None":
    """1 where data waits, by any sign that the export has."""
    signs = []
    if f"{way}_buffer" in kpis:
        signs.append(kpis[f"{way}_buffer"] / _BACKLOG)
    if f"{way}_transmissions" in kpis and period:
        signs.append(kpis[f"{way}_transmissions"] / period / _BUSY_BLOCKS)
    if not signs and way == "dl" and "dl_last_slot" in kpis:
        return 1 - kpis["dl_last_slot"]
    # Some tools sum the blocks over a row, so they count only where nothing better is known.
    if not signs and (blocks := "ue_prbs" if way == "dl" else "ue_ul_prbs") in kpis:
        # A device gets few blocks, whatever it wants, in a full cell or with no power to spare.
        nothing = np.full(len(kpis[blocks]), np.nan)
        is_limited = held(kpis.get(f"{way}_prb_util", nothing), period) > _FULL_CELL
        is_limited |= (way == "ul") & (held(kpis.get("power_headroom", nothing), period) <= 0)
        signs.append(np.where(is_limited & (kpis[blocks] < _WIDE_GRANT), np.nan, kpis[blocks] / _WIDE_GRANT))
    if f"{way}_rlc_delay" in kpis:
        signs.append(kpis[f"{way}_rlc_delay"] / _LONG_WAIT)
    return np.floor(np.minimum(np.fmax.reduce(signs), 1)) if signs else None


def _link(kpis: dict[str, Series], period: float | None) -> Iterator[tuple[str, Series]]:
    def last(name: str) -> Series:
        return held(kpis[name], period)

    for name, first, second in (
        ("dl_noise", "dl_rsrp", "dl_sinr"),
        ("ul_floor", "ul_rsrp", "ul_sinr"),
        ("dominance", "dl_rsrp", "neighbour_rsrp"),
    ):
        if first in kpis and second in kpis:
            yield name, last(first) - last(second)
    if "dl_mcs" not in kpis:
        return
    decoded = 1 - np.nan_to_num(last("dl_bler"), nan=_TARGET_BLER) if "dl_bler" in kpis else 1 - _TARGET_BLER
    delivered = _bits(kpis["dl_mcs"]) * decoded
    if "dl_layers" in kpis:
        yield "dl_efficiency", delivered * last("dl_layers")
    if "cqi" in kpis:
        # In both pairs of tables, CQI n has the efficiency of MCS 2n - 3, to within a step.
        promised = np.clip(2 * last("cqi") - 3, 0, 27)
        yield "mcs_gap", promised - kpis["dl_mcs"]
        yield "dl_shortfall", np.maximum(1 - delivered / (_bits(promised) * (1 - _TARGET_BLER)), -1)


def _mobility(session: Session) -> Iterator[tuple[str, Series]]:
    if session.cells is None or session.times is None or not session.period:
        return
    named = np.flatnonzero(session.cells != "")
    arrivals = named[np.flatnonzero(np.r_[len(named) > 0, session.cells[named[1:]] != session.cells[named[:-1]]])]
    cells, stays = session.cells[arrivals], np.diff(session.times[arrivals])[1:]
    # Rows of one moment are carriers or beams, and no handover.
    if len(returns := arrivals[2:][(cells[2:] == cells[:-2]) & (stays > 0.2) & (stays <= _PING_PONG)]):
        yield "ping_pongs", np.bincount(returns, minlength=len(session)) * 60 / session.period


def _bits(mcs: Series) -> Series:
    return np.asarray(np.interp(mcs, np.arange(len(_BITS)), _BITS))
