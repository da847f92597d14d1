"""Makes one series of each quantity of each thing, once every file is read."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast, get_args

import numpy as np

from rootward.knowledge.metric_schema import OF_A_PROBE
from rootward.model.series import Form, Indexes, Quantity, Series, TimeSeries
from rootward.readers.reading import Reading
from rootward.readers.series.places import Place, Placed, Places, lacking, text_label
from rootward.readers.series.samples import Samples, Written
from rootward.readers.series.values import in_unit, value_of_word
from rootward.util.errors import InputError
from rootward.util.redact import redact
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
            elif placed.entry.means in ("routine", "label", "device_name"):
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
            shown = {name: redact(name)[:100] for name in names}
            for name, count in names.items():
                metrics.unread[shown[name]] += count
            commonest = listed((shown[name] for name, _ in names.most_common()), 6)
            problem = f"{counted(names.total(), 'series has', 'series have')} {cause}: {commonest}"
            self._reading.warnings.add(InputError(problem, hint=hint))

    def _piece(self, series: Written, placed: Placed) -> tuple[Place, _Piece] | None:
        """None if it has no reading. It has then been counted."""
        entry, place = placed.entry, placed.place
        pairs = np.frombuffer(series.pairs)
        times, values = pairs[::2], pairs[1::2]
        if label := text_label(series, entry):
            times = times[values == 1]
            if not len(times):
                return None  # A state that was never entered is part of the series of the others.
            if entry.means == "lag_member" and not entry.up:
                place, value = place._replace(part=redact(series.labels[label])), 1.0
            elif (known := value_of_word(series.labels[label], entry)) is None:
                self._unread["a value that no pack knows", _HOW_TO_ADD][series.name] += 1
                return None
            else:
                value = known
            values = np.full(len(times), value)
        elif entry.means == "lag_member" and not entry.up:  # The value is the ifIndex of the LAG, or 0.
            if not len(lags := values[values > 0]):
                self._metrics.routine += 1
                return None
            place = place._replace(part=self._places.port_of(place.device, f"{lags[-1]:.0f}"))
            values = np.where(np.isnan(values), np.nan, values == lags[-1])
        else:
            values = in_unit(values, entry, placed.labels, series.meaning.scale)
        times, values = self._in_order(times, values)
        if not len(times) or (not label and np.isnan(values[0]) and np.isnan(values).all()):
            self._metrics.routine += 1
            return None
        form = _form(series, placed, values)
        return place, _Piece((_BEST_FIRST.index(form), placed.order), form, times, values, series, label)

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
        pieces.sort(key=lambda piece: (piece.rank, -len(piece.times), piece.times[0], piece.written.name))
        best, times, values = pieces[0], pieces[0].times, pieces[0].values
        if len(pieces) > 1:
            kept = self._compatible(pieces)[::-1]
            times, values = self._in_order(
                np.concatenate([piece.times for piece in kept]), np.concatenate([piece.values for piece in kept])
            )
        name, file, line = best.written.name, best.written.file, best.written.line
        return TimeSeries(quantity, best.form, place.device, times, values, _name(name), file, line, *place[1:])

    def _compatible(self, pieces: Sequence[_Piece]) -> list[_Piece]:
        """The best, its other states, and what goes on from it under another label, such as a new description."""
        best, *others = pieces
        kept, start, end = [best], best.times[0], best.times[-1]
        for piece in sorted(others, key=lambda piece: abs(piece.times[0] - start)):
            is_alike, differing = piece.rank == best.rank, piece.differs_in(best)
            if is_alike and (not differing or piece.times[0] > end or piece.times[-1] < start):
                kept.append(piece)
            elif is_alike and _continues(piece, start, end):
                outside = (piece.times < start) | (piece.times > end)
                kept.append(piece._replace(times=piece.times[outside], values=piece.values[outside]))
            else:
                self._metrics.routine += 1
                if is_alike:
                    cause = f"of the series of {_name(best.written.name)} that differ only in {listed(differing)}"
                    hint = "if they measure different things, list the label under part in a pack"
                    self._reading.warnings.add(InputError(f"{cause}, one is read", hint=hint), "series that overlap")
                continue
            start, end = min(start, piece.times[0]), max(end, piece.times[-1])
        return kept


def _continues(piece: _Piece, start: float, end: float) -> bool:
    """Prometheus repeats a series' last value for five minutes, and so into the time of the one that follows it."""
    overlap = min(end, piece.times[-1]) - max(start, piece.times[0])
    return bool(overlap <= 300 and overlap < (piece.times[-1] - piece.times[0]) / 2)


def _form(series: Written, placed: Placed, values: Series) -> Form:
    form = series.meaning.form or placed.entry.form
    if form in ("counter", "counter32") and series.is_nameless:
        # sum() and rate() both drop the name. A counter falls only when it is reset.
        steps = np.diff(values)
        if not (steps > 0).sum() > 10 * (steps < 0).sum() or (
            placed.entry.means != "cpu_idle" and (values % 1 > 0).any()
        ):
            return "rate"
    # Gateways give 64-bit counters under the 32-bit names.
    return "counter" if form == "counter32" and np.fmax.reduce(values) >= 1 << 32 else form


@lru_cache(maxsize=4096)
def _name(name: str) -> str:
    return redact(name)
