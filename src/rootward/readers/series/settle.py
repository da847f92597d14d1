"""Makes one series of each quantity of each thing, once every file is read."""

import math
from array import array
from collections import Counter, defaultdict
from typing import NamedTuple, cast, get_args

import numpy as np

from rootward.knowledge.metric_schema import OF_A_PROBE
from rootward.model.series import Form, Indexes, Quantity, Series, TimeSeries
from rootward.readers.reading import Reading
from rootward.readers.series.places import Place, Placed, Places, lacking, text_label
from rootward.readers.series.samples import Samples, Written, shown
from rootward.readers.series.values import NotUnderstoodError, in_unit, value_of_word
from rootward.util.errors import InputError
from rootward.util.text import counted, listed

_BEST_FIRST: tuple[Form, ...] = get_args(Form)
_LATEST = 1e10
_HOW_TO_ADD = "add each under metrics or routine_metrics in a pack, as docs/series.md shows, and give --knowledge"


class _Piece(NamedTuple):
    """A written series, in its quantity's unit."""

    rank: tuple[int, int]
    form: Form
    times: Series
    values: Series
    written: Written
    text_label: str | None

    def differs_in(self, other: "_Piece") -> list[str]:
        ours, theirs = self.written.labels, other.written.labels
        return sorted(
            key for key in ours.keys() | theirs if ours.get(key) != theirs.get(key) and key != self.text_label
        )


def settle_series(samples: Samples, reading: Reading) -> None:
    _Settler(samples, reading).settle()


class _Settler:
    def __init__(self, samples: Samples, reading: Reading) -> None:
        self._samples, self._reading, self._metrics = samples, reading, reading.metrics
        self._places = Places(samples.written.values(), samples.knowledge, reading.topology)
        self._clocks: dict[bytes, tuple[Series, Indexes | None]] = {}
        self._unread: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        """By what is wrong, and the hint."""

    def settle(self) -> None:
        samples, metrics = self._samples, self._metrics
        metrics.routine += samples.routine
        if samples.unknown:
            self._unread["a name that no pack knows", _HOW_TO_ADD] = samples.unknown
        written = [series for series in samples.written.values() if series.pairs]
        probing = {series.labels.get("job") for series in written if series.meaning.entries[0][1].means in OF_A_PROBE}
        pieces: defaultdict[tuple[str, Place], list[_Piece]] = defaultdict(list)
        for series in written:
            if (placed := self._places.of(series)) is None:
                self._unread["labels that no pack knows", _HOW_TO_ADD][series.name] += 1
            elif not placed.entry.is_measured:
                metrics.routine += 1
            elif placed.entry.means == "reachable" and series.labels.get("job", "") in probing:
                metrics.routine += 1  # It says that the prober answered, whatever became of the probe.
            elif missing := lacking(placed.entry, placed.place):
                hint = "keep that label in the query, or name it in a pack"
                self._unread[f"no label that names the {missing}", hint][series.name] += 1
            elif found := self._piece(series, placed):
                pieces[placed.entry.means, found[0]].append(found[1])
            series.pairs = array("d")
        metrics.series += (self._merged(cast(Quantity, key[0]), key[1], each) for key, each in pieces.items())
        for (cause, hint), names in self._unread.items():
            for name, count in names.items():
                metrics.unread[shown(name)] += count
            commonest = listed((shown(name) for name, _ in names.most_common()), 6)
            problem = f"{counted(names.total(), 'series has', 'series have')} {cause}: {commonest}"
            self._reading.warnings.add(InputError(problem, hint=hint))

    def _piece(self, series: Written, placed: Placed) -> tuple[Place, _Piece] | None:
        """None if it has no reading. It has then been counted."""
        pairs, label = np.frombuffer(series.pairs), text_label(series, placed.entry)
        times, values, place = pairs[::2], pairs[1::2], placed.place
        if label and not len(times := times[values == 1]):
            return None  # A state that was never entered is part of the series of the others.
        try:
            if placed.entry.means == "lag_member" and not placed.entry.up:
                place, values = self._membership(placed, label, values[values == 1] if label else values)
            elif label:
                values = np.full(len(times), value_of_word(series.labels[label], placed.entry))
            else:
                values = in_unit(values, placed.entry, placed.labels, series.meaning.scale)
        except NotUnderstoodError as error:
            self._unread[str(error), _HOW_TO_ADD][series.name] += 1
            return None
        times, values = self._in_order(times, values)
        if not len(times) or (not label and math.isnan(values[0]) and np.isnan(values).all()):
            self._metrics.routine += 1
            return None
        form = _form(series, placed, values)
        return place, _Piece((_BEST_FIRST.index(form), placed.order), form, times, values, series, label)

    def _membership(self, placed: Placed, label: str | None, values: Series) -> tuple[Place, Series]:
        """The value names the LAG: in words, or by its ifIndex, which is 0 for none."""
        if label:
            return placed.place._replace(part=shown(placed.labels[label])), values
        if not len(lags := values[values > 0]):
            return placed.place, np.full(len(values), np.nan)
        lag = self._places.port_of(placed.polled, f"{lags[-1]:.0f}")
        return placed.place._replace(part=lag), np.where(np.isnan(values), np.nan, values == lags[-1])

    def _in_order(self, times: Series, values: Series) -> tuple[Series, Series]:
        """Of two samples at one time, the later read is kept."""
        if (clock := self._clocks.get(key := times.tobytes())) is None:
            shared = np.frombuffer(key)
            if shared[0] >= 0 and shared[-1] < _LATEST and (shared[1:] > shared[:-1]).all():
                clock = shared, None
            else:
                rising, last = np.unique(shared[::-1], return_index=True)
                is_a_time = (rising >= 0) & (rising < _LATEST)
                key_in_order = rising[is_a_time].tobytes()
                in_order = self._clocks.setdefault(key_in_order, (np.frombuffer(key_in_order), None))[0]
                clock = in_order, len(shared) - 1 - last[is_a_time]
            self._clocks[key] = clock
        return clock[0], values if clock[1] is None else values[clock[1]]

    def _merged(self, quantity: Quantity, place: Place, pieces: list[_Piece]) -> TimeSeries:
        best, *others = sorted(pieces, key=lambda piece: (piece.rank, -len(piece.times), piece.times[0]))
        times, values, written = best.times, best.values, best.written
        kept = self._continuing(best, [piece for piece in others if piece.rank == best.rank]) if others else []
        self._metrics.routine += len(others) - len(kept)
        if kept:
            times, values = self._in_order(
                np.concatenate([*(piece.times for piece in kept), times]),
                np.concatenate([*(piece.values for piece in kept), values]),
            )
        name = shown(written.name)
        return TimeSeries(
            quantity, best.form, place.device, times, values, name, written.file, written.line, *place[1:]
        )

    def _continuing(self, best: _Piece, others: list[_Piece]) -> list[_Piece]:
        """Its other states, and what goes on from it under another label, such as a new description."""
        kept: list[_Piece] = []
        taken = set(best.times.tolist()) if others else set()
        for piece in sorted(others, key=best.differs_in):
            times, differing = piece.times.tolist(), best.differs_in(piece)
            # After a label changes, Prometheus may repeat the old series' last value for a few steps.
            if differing and 2 * len(taken.intersection(times)) > len(times):
                cause = (
                    f"of the series of {shown(best.written.name)} that differ only in {listed(map(shown, differing))}"
                )
                hint = "if they measure different things, list the label under part in a pack"
                self._reading.warnings.add(InputError(f"{cause}, one is read", hint=hint), "series that overlap")
            else:
                kept.append(piece)
                taken.update(times)
        return kept


def _form(series: Written, placed: Placed, values: Series) -> Form:
    """A query may make a rate of a counter and not say so. A counter falls only when it is reset, or wraps."""
    form = series.meaning.form or placed.entry.form
    if form not in ("counter", "counter32"):
        return form
    falls = np.count_nonzero(values[1:] < values[:-1])
    if series.is_nameless or falls > 2:
        rises = np.count_nonzero(values[1:] > values[:-1])
        has_fractions = placed.entry.means != "cpu_idle" and bool((values % 1 > 0).any())
        if series.is_nameless and (has_fractions or 10 * falls > rises):
            return "rate"
        if 3 * falls > rises and (has_fractions or form == "counter"):
            return "rate"
    # Gateways give 64-bit counters under the 32-bit names.
    return "counter" if form == "counter32" and np.fmax.reduce(values) >= 1 << 32 else form
