"""Tells from a series' labels which entry of a pack it is, and of which device, port, peer and part."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rootward.knowledge.metric_schema import OF_A_PORT, OF_A_PROBE, OF_A_SESSION, Metric
from rootward.knowledge.metrics import MetricKnowledge, folded
from rootward.model.names import as_address, bare_host
from rootward.network.topology import Topology
from rootward.readers.labels import (
    DEVICE_LABELS,
    IF_INDEX_LABELS,
    INTERFACE_LABELS,
    PEER_LABELS,
    exported_first,
    port_by_index,
)
from rootward.readers.series.samples import TEXT, Labels, Written, shown

_POLLED = ("agent_host", "source")
_POLLER = ("host", "instance")
"""Beside one of `_POLLED`, these name the machine that runs Telegraf or gnmic."""
_DEVICES = ("device", *(key for key in DEVICE_LABELS if key != "service"))
_SUBINTERFACE = "subinterface_index"
_BY_IF_INDEX = ("ifindex",)


class Place(NamedTuple):
    device: str
    port: str | None
    peer: str | None
    part: str | None


class Placed(NamedTuple):
    order: int
    """The entry's place in the packs."""
    entry: Metric
    labels: Labels
    """With those that other series give."""
    place: Place
    polled: str
    """The device as the labels name it, which may be an address."""


class _Keys(NamedTuple):
    """Of the labels that a series has, those that may name each thing. Best first."""

    device: list[str]
    port: list[str]
    if_index: list[str]
    peer: list[str]
    part: list[str]


def text_label(series: Written, entry: Metric) -> str | None:
    """The label that holds the series' value, if that is a word: `ifOperStatus{ifOperStatus="up"} 1`."""
    if TEXT in series.labels or not entry.takes_words:
        return TEXT if TEXT in series.labels else None
    keys = (key for key in (series.meaning.known_as, *map(folded, entry.text_in)) if key in series.labels)
    # A lookup may copy a state's number into a label, beside the value.
    return next((key for key in keys if not (entry.up and series.labels[key].isdigit())), None)


class Places:
    def __init__(self, written: Iterable[Written], knowledge: MetricKnowledge, topology: Topology) -> None:
        self._knowledge = knowledge
        self._is_known = cache(lambda name: topology.find(name) is not None)
        self._keys = cache(self._keys_of)
        self._given: dict[tuple[str, ...], dict[tuple[str, ...], Labels]] = {_BY_IF_INDEX: {}}
        """By the labels that join them, and then by the device and those labels' values."""
        self._own_names: dict[str, str] = {}
        for series in written:
            self._learn(series)
        uses = Counter(self._own_names.values())
        self._own_names = {address: name for address, name in self._own_names.items() if uses[name] == 1}

    def of(self, series: Written) -> Placed | None:
        """None if no entry fits its labels."""
        for order, entry in series.meaning.entries:
            keys = self._keys(order, tuple(series.labels))
            device = self._device(series.labels, keys)
            labels = series.labels
            while len(more := self._joined(labels, keys, device)) > len(labels):  # One label may lead to the next.
                labels, keys = more, self._keys(order, tuple(more))
            if (captured := self._captured(entry, labels)) is not None:
                return Placed(order, entry, labels, self._place(entry, labels, keys, device, captured), device)
        return None

    def port_of(self, device: str, if_index: str) -> str:
        labels = self._given[_BY_IF_INDEX].get((device, if_index), {})
        return shown(next((labels[key] for key in INTERFACE_LABELS if key in labels), port_by_index(if_index)))

    def _learn(self, series: Written) -> None:
        (order, entry), labels = series.meaning.entries[0], series.labels
        keys = self._keys(order, tuple(labels))
        if keys.if_index and keys.port:
            given = self._given[_BY_IF_INDEX].setdefault((self._device(labels, keys), labels[keys.if_index[0]]), {})
            given.update((key, labels[key]) for key in keys.port if key in INTERFACE_LABELS)
        if entry.means not in ("label", "device_name") or not series.pairs:
            return
        key = text_label(series, entry)
        if key and series.pairs[-1] != 1:
            return
        text, device = labels[key] if key else f"{series.pairs[-1]:.15g}", self._device(labels, keys)
        if entry.means == "device_name":
            if key and as_address(device) and not self._is_known(device):
                self._own_names[device] = text
            return
        own, by = folded(entry.label or entry.names[0]), tuple(map(folded, entry.joined_by))
        labels = labels | {own: text}
        if labels.keys() >= set(by):
            given = self._given.setdefault(by, {}).setdefault((device, *(labels[each] for each in by)), {})
            given.update((each, labels[each]) for each in map(folded, entry.gives or [own]) if each in labels)

    def _keys_of(self, order: int, present: tuple[str, ...]) -> _Keys:
        entry = self._knowledge.entries[order]

        def among(own: Sequence[str], usual: Sequence[str] = ()) -> list[str]:
            return [key for key in exported_first([*map(folded, own), *usual]) if key in present]

        port = among(entry.port, () if entry.means in OF_A_PROBE else INTERFACE_LABELS)
        peer = among(entry.peer, PEER_LABELS if entry.means in OF_A_SESSION | OF_A_PROBE else ())
        part = among(entry.part, ("part",))
        taken = {*port[:1], *peer[:1], *part}
        if entry.means == "device_name":
            taken |= set(map(folded, (*entry.names, *entry.text_in)))
        device = [key for key in among(entry.device, () if entry.device else _DEVICES) if key not in taken]
        if not entry.device and any(key in device for key in _POLLED):
            device = [key for key in device if key not in _POLLER]
        return _Keys(device, port, among(entry.if_index, IF_INDEX_LABELS), peer, part)

    def _device(self, labels: Labels, keys: _Keys) -> str:
        names = [_host(labels[key]) for key in keys.device]
        return next(filter(self._is_known, names), names[0]) if names else ""

    def _joined(self, labels: Labels, keys: _Keys, device: str) -> Labels:
        if keys.if_index and "ifindex" not in labels:
            labels = labels | {"ifindex": labels[keys.if_index[0]]}
        for by, given in self._given.items():
            if by[0] in labels and (more := given.get((device, *(labels.get(key, "") for key in by)))):
                labels = more | labels
        return labels

    def _captured(self, entry: Metric, labels: Labels) -> dict[str, str] | None:
        captured: dict[str, str] = {}
        for keys, sources in entry.when.items():
            texts = [labels[key] for key in map(folded, keys.split("|")) if key in labels] or [""]
            tries = (self._knowledge.search(source, text) for text in texts for source in sources)
            if (found := next((each for each in tries if each is not None), None)) is None:
                return None
            captured |= found
        return captured

    def _place(self, entry: Metric, labels: Labels, keys: _Keys, device: str, captured: dict[str, str]) -> Place:
        port = labels[keys.port[0]] if keys.port else captured.get("port")
        if port and _SUBINTERFACE in labels:
            port = f"{port}.{labels[_SUBINTERFACE]}"
        if not port and keys.if_index and labels["ifindex"] != "0":
            port = port_by_index(labels["ifindex"])
        peer = labels[keys.peer[0]] if keys.peer else captured.get("peer")
        parts = (entry.part_name, captured.get("part"), *(labels[key] for key in keys.part))
        part = " ".join(dict.fromkeys(filter(None, parts)))
        if entry.means in OF_A_PROBE and peer and _host(peer) == device:
            device = ""
        device = self._own_names.get(device, device)
        return Place(shown(device), port and shown(port), peer and shown(peer), shown(part) or None)


def lacking(entry: Metric, place: Place) -> str | None:
    """What the labels must name, and do not."""
    if entry.means in OF_A_PROBE:
        return None if place.peer else "target"
    if not place.device:
        return "device"
    if entry.means in OF_A_SESSION and not (place.peer or place.port):
        return "peer"
    return "port" if entry.means in OF_A_PORT and not place.port else None


_host = lru_cache(maxsize=1 << 16)(bare_host)
