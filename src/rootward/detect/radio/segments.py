"""Cuts a session where its trouble starts, ends or changes its kind."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from rootward.detect.change_points import Span, runs
from rootward.detect.radio.atoms import PRESENT, AtomReader
from rootward.detect.radio.features import Signals
from rootward.knowledge.radio_schema import CLASSES
from rootward.model.series import Indexes, Series
from rootward.readers.radio.sparse import held

_SHORTEST_SECONDS = 10
_SHORTEST_ROWS = 5
_SHORTEST_UNTIMED = 10
_PAUSE_SECONDS = 60
_MAX_BLOCKS = 50_000
_BATCH = 2000


def shortest(signals: Signals) -> int:
    """Fewer rows than this are a blip, unless they are half of all there is."""
    period, rows = signals.session.period, len(signals.session)
    if signals.is_of_counters:
        return 1
    wanted = max(_SHORTEST_ROWS, math.ceil(_SHORTEST_SECONDS / period)) if period else _SHORTEST_UNTIMED
    return max(min(wanted, rows // 2), min(_SHORTEST_ROWS, rows))


def cut(signals: Signals, reader: AtomReader) -> list[tuple[Span, bool]]:
    """Spans that cover the session, each with whether anything is amiss in it."""
    session, least = signals.session, shortest(signals)
    block = max(1, min(int(1 / session.period) if session.period else 1, least // 5), -(-len(session) // _MAX_BLOCKS))
    padded = np.pad(signals.table, ((0, 0), (0, -len(session) % block)), constant_values=np.nan)
    levels = held(signals.levels_of(padded.reshape(len(padded), -1, block), 1))
    fits = np.hstack([_fits(levels[:, at : at + _BATCH], reader) for at in range(0, levels.shape[1], _BATCH)])
    # Two switches cost a little less than the shortest stretch gains.
    states = np.repeat(_likeliest(fits.T.tolist(), 0.2 * least / block), block)[: len(session)]
    takes = np.zeros(len(session), dtype=int)
    if session.times is not None and session.period:
        takes[1:] = np.cumsum(np.diff(session.times) > max(_PAUSE_SECONDS, 10 * session.period))
    return list(_spans(states, takes, least))


def _spans(states: Indexes, takes: Indexes, least: int) -> Iterator[tuple[Span, bool]]:
    """Trouble that is too short joins the quiet around it. Within longer trouble, a short run joins its neighbour."""
    regions = [(span, bool(states[span.start]) and span.rows >= least) for span in runs((states > 0) + 2 * takes)]
    for is_amiss, group in groupby(regions, lambda region: region[1]):
        spans = [span for span, _ in group]
        if not is_amiss:
            yield Span(spans[0].start, spans[-1].stop), False
        for start, stop in spans * is_amiss:
            starts = [start + run.start for run in runs(states[start:stop]) if run.rows >= least][1:]
            yield from ((Span(*ends), True) for ends in pairwise([start, *starts, stop]))


def _fits(levels: Series, reader: AtomReader) -> Series:
    """How well each state fits each block: all is well, harm alone, or a class with or without harm."""
    degrees, measured = reader.degrees(levels)

    def most(table: Series, wanted: list[bool]) -> Series:
        found: Series = np.fmax.reduce(table[np.array(wanted)], 0, initial=0)
        return found

    harm = most(measured, [atom.role == "symptom" for atom in reader.atoms])
    roots = np.array([most(degrees, [atom.cause == name for atom in reader.atoms]) for name in CLASSES])
    fits = np.vstack([np.full(len(harm), PRESENT), 0.8 * harm, roots * (1 - 0.5 * harm), roots * (0.5 + 0.6 * harm)])
    return np.where(np.isnan(degrees).all(0), PRESENT, fits)


def _likeliest(fits: list[list[float]], switch: float) -> list[int]:
    """Viterbi's path, where every change of state has the same cost."""
    totals, trail = [0.0] * len(fits[0]), []
    for fit in fits:
        floor = (best := max(totals)) - switch
        trail.append((totals.index(best), [total < floor for total in totals]))
        totals = [max(total, floor) + gain for total, gain in zip(totals, fit, strict=True)]
    path = [totals.index(max(totals))]
    for leader, has_switched in trail[:0:-1]:
        path.append(leader if has_switched[path[-1]] else path[-1])
    return path[::-1]
