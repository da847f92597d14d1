"""The network as it is now, and as it would be with some of its edits undone."""

from collections.abc import Callable, Collection, Hashable, Sequence, Set
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from rootward.dataplane.flow import Trace
from rootward.dataplane.tracer import Tracer
from rootward.detect.changes.edited_devices import configured_as, has_learned_state
from rootward.detect.state.complaint import trace_complaint
from rootward.network.changes import Edit
from rootward.network.complaint import Complaint
from rootward.network.config.flat import Path, flat
from rootward.network.device import Device
from rootward.network.ports import port_key
from rootward.network.snapshot import Snapshot
from rootward.network.topology import Endpoint
from rootward.platforms.diffs.edits import config_without, with_outputs_undone
from rootward.util.errors import InputError

_MODELS_KEPT = 4
_Result = TypeVar("_Result")


class Model:
    """It is worked out only as far as it is asked about."""

    def __init__(self, seen: Snapshot, devices: dict[str, Device]) -> None:
        self._seen, self.devices = seen, devices
        self._traces: dict[Complaint, Trace] = {}
        self._settings: dict[str, dict[Path, Hashable]] = {}
        self.worked_out: dict[object, Any] = {}

    @cached_property
    def snapshot(self) -> Snapshot:
        if all(device is self._seen.devices[name] for name, device in self.devices.items()):
            return self._seen
        return replace(self._seen, devices=self.devices, network=self._seen.network.of_devices(self.devices))

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer.of(self.snapshot.network)

    def settings(self, device: str) -> dict[Path, Hashable]:
        if device not in self._settings:
            self._settings[device] = flat(self.devices[device].settings)
        return self._settings[device]

    def trace(self, flow: Complaint) -> Trace:
        """There and back."""
        if flow not in self._traces:
            try:
                traced = trace_complaint(self.snapshot, self.tracer, flow)
            except InputError:
                traced = None  # An edit has added or removed the interface that it names.
            self._traces[flow] = traced.path if traced else Trace().unknown()
        return self._traces[flow]


def once_for_each_model(work: Callable[[Model], _Result]) -> Callable[[Model], _Result]:
    def known(model: Model) -> _Result:
        if work not in model.worked_out:
            model.worked_out[work] = work(model)
        result: _Result = model.worked_out[work]
        return result

    return known


class Models:
    def __init__(self, seen: Snapshot, edits: Sequence[Edit], failed: Set[Endpoint]) -> None:
        """`failed` are the ports that the logs say are down. Any that an edit touches may be down because of it."""
        self._seen, self.edits = seen, [each for each in edits if each.splice and each.may_matter]
        touched = {end for each in self.edits if each.port for end in self._ends_of(each.device, each.port)}
        self._disputed = touched
        self.failed = {end for each in failed if each.port for end in self._ends_of(each.device, each.port)} - touched
        self.failed |= {
            Endpoint(name, port.name)
            for name, device in seen.devices.items()
            for port in device.interfaces.values()
            if port.is_enabled and not (port.has_carrier or port.kind or port.is_only_configured)
        } - touched
        self._devices: dict[tuple[str, tuple[Edit, ...], bool], Device] = {}
        self._undoing = lru_cache(_MODELS_KEPT)(self._model)
        self.now, self.before = self._model(frozenset(), False), self._model(frozenset(self.edits), False)

    def _ends_of(self, name: str, port: str) -> list[Endpoint]:
        """A port as its device spells it, and the far end of its cable."""
        ports = self._seen.devices[name].interfaces if name in self._seen.devices else ()
        ends = [Endpoint(name, each) for each in ports if port_key(each) == port_key(port)]
        return [*ends, *filter(None, map(self._seen.network.far_end, ends))]

    def undoing(self, edits: Collection[Edit], restores_links: bool = False) -> Model:
        """With `restores_links`, as if no link had failed."""
        undone = frozenset(edits)
        if not restores_links and len(undone) in (0, len(self.edits)):
            return self.before if undone else self.now
        return self._undoing(undone, restores_links)

    def _model(self, undone: frozenset[Edit], restores_links: bool) -> Model:
        by_device: dict[str, list[Edit]] = {}
        for edit in (each for each in self.edits if each in undone):
            by_device.setdefault(edit.device, []).append(edit)
        failing = {each.device for each in self.failed}
        devices = {}
        for name in self._seen.devices:
            key = name, tuple(by_device.get(name, ())), restores_links and name in failing
            devices[name] = self._devices[key] = self._devices.get(key) or self._device(*key)
        return Model(self._seen, devices)

    def _device(self, name: str, undone: tuple[Edit, ...], restores_links: bool) -> Device:
        old = self._seen.devices[name]
        failed = [each for each in self.failed if each.device == name]
        if not (undone or failed or has_learned_state(old)):
            return old
        config = config_without(old.config, undone) if old.config else None
        new = configured_as(old, config, {*self._disputed, *failed} if restores_links else self._disputed)
        with_outputs_undone(new, self._seen.observations, undone)
        for end in () if restores_links else failed:
            if port := new.interfaces.get(end.port or ""):
                port.has_carrier = False
        return new
