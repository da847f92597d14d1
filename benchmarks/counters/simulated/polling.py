"""Reads a site as its pollers would, with their faults, into a reply of `query_range`."""

import json
from collections.abc import Iterator

import numpy as np

from benchmarks.counters.simulated.dialects import OLD_COUNTERS
from benchmarks.counters.simulated.load import Load
from benchmarks.counters.simulated.site import DARK, TICKS_A_POLL, Clock, Device, Port
from benchmarks.edit_cases import Json
from rootward.model.series import Series

_ROWS = ("octets", "unicast", "multicast", "broadcast")
_PROBE_TIMEOUT = 5.0


def _steps(clock: Clock) -> Series:
    return clock.times[2 * TICKS_A_POLL :: TICKS_A_POLL]


def _series(name: str, labels: dict[str, str], times: Series, values: Series) -> Json:
    texts = (repr(value).removesuffix(".0") for value in values.astype(float).tolist())
    return {"metric": {"__name__": name, **labels}, "values": list(zip(times.astype(int).tolist(), texts, strict=True))}


def _traffic(received: Series, sent: Series) -> dict[str, Series]:
    ways = {"in": received, "out": sent}
    return {f"{way}_{row}": rate for way, rates in ways.items() for row, rate in zip(_ROWS, rates, strict=True)}


class _Poller:
    """A step of the reply has the last poll before it, and a poll has the device's last refresh of its counters."""

    def __init__(self, clock: Clock, device: Device, refresh: float) -> None:
        self._clock, self._device, chance = clock, device, clock.chance
        self._steps = _steps(clock)
        self._polls = self._steps - chance.uniform(0, clock.poll) + chance.exponential(0.15, len(self._steps))
        phase = chance.uniform(0, refresh)
        self._refreshes = (self._polls - phase) // refresh * refresh + phase
        self._ticks = np.searchsorted(clock.times, self._polls, "right") - 1
        self._answers = device.alive[self._ticks] & (chance.random(len(self._steps)) >= device.misses[self._ticks])
        self._zeroed = device.booted.copy()
        if clock.maybe(0.04):  # Someone clears the counters.
            cleared = clock.pick(clock.times)
            self._zeroed[(clock.times >= cleared) & (device.booted < cleared)] = cleared
        self._metrics = device.dialect.metrics
        # No site keeps 32-bit counters that could wrap twice between polls.
        most = max(max(port.sent[0].max(), port.received[0].max()) for port in device.ports)
        if device.dialect.job == "snmp" and 4 * most * (clock.poll + refresh) < 2**32 and clock.maybe(0.5):
            self._metrics = self._metrics | OLD_COUNTERS

    def _named(self, quantity: str, values: Series, facts: Json) -> Iterator[Json]:
        dialect, kept = self._device.dialect, slice(None) if quantity == "up" else self._answers
        for metric in self._metrics.get(quantity, ()):
            text = f"job={dialect.job};{dialect.device_labels};{metric.labels}".format(
                device=self._device.name, **facts
            )
            labels = {name: value for name, _, value in (pair.partition("=") for pair in text.split(";")) if value}
            yield _series(metric.name, labels, self._steps[kept], metric.unit(values.astype(float))[kept])

    def _levels(self, facts: Json, **levels: "Series | float") -> Iterator[Json]:
        for quantity, level in levels.items():
            yield from self._named(quantity, np.broadcast_to(level, self._clock.times.shape)[self._ticks], facts)

    def _counters(self, facts: Json, rates: dict[str, Series]) -> Iterator[Json]:
        clock, zeroed = self._clock, self._zeroed[self._ticks]
        for quantity, rate in rates.items():
            total = np.concatenate(([0], np.cumsum(rate * clock.tick)[:-1]))
            # Before the window, it ran at the rate that it starts with.
            past = ([self._zeroed[0], *clock.times], [-rate[:20].mean() * (clock.times[0] - self._zeroed[0]), *total])
            values = np.maximum(0, np.interp(self._refreshes, *past) - np.interp(zeroed, *past))
            yield from self._named(quantity, values, facts)

    def _rates(self, port: Port) -> dict[str, Series]:
        clock, is_up = self._clock, port.is_up

        def counted(rate: Series) -> Series:
            return clock.chance.poisson(rate * clock.tick) / clock.tick

        crc = counted(port.errors if port.far else port.damaged * port.received[1:].sum(axis=0))
        # Frames of a VLAN that the port lacks, and microbursts that the means of a poll do not show.
        strays = is_up * (clock.magnitude(0.01, 3) if clock.maybe(0.1) else 0)
        bursts = port.sent[1] * np.exp(clock.wander(1, 2)) * (clock.magnitude(1e-7, 5e-5) if clock.maybe(0.1) else 0)
        return _traffic(port.received, port.sent) | {
            "crc": crc,
            "in_errors": crc,
            "out_errors": clock.steady(0.0),
            "in_discards": counted(strays),
            "out_discards": counted(port.discards + bursts),
        }

    def _port(self, port: Port, rates: dict[str, Series]) -> Iterator[Json]:
        facts, is_up = _facts(port), port.is_up
        yield from self._levels(facts, oper=is_up, admin=port.enabled, speed=port.speed)
        yield from self._counters(facts, rates)
        yield from self._levels(facts, transitions=np.cumsum(np.diff(is_up, prepend=False)))
        if optic := port.optic:
            has_light = port.far.is_lit & port.far.carrier & port.carrier if port.far else False
            yield from self._levels(
                facts,
                rx_power=np.where(has_light, port.light, DARK),
                tx_power=np.where(port.enabled, optic.sends + self._clock.wander(0.03, 20), DARK),
                rx_warning=optic.warning,
                rx_alarm=optic.alarm,
            )

    def series(self) -> Iterator[Json]:
        device, rates = self._device, {port: self._rates(port) for port in self._device.ports}
        yield from self._named("up", self._answers, {})
        yield from self._named("uptime", self._polls - device.booted[self._ticks], {})
        yield from self._levels({}, booted=device.booted.round(), cpu=device.cpu.clip(0.01, 1), memory=device.memory)
        yield from self._levels({}, temperature=device.temperature, temperature_limit=device.temperature_limit)
        for port in device.ports:
            yield from self._port(port, rates[port])
        for number, hop in enumerate(device.hops, 1):
            if hop.address:
                is_up = hop.is_established
                yield from self._levels({"peer": hop.back.address}, bgp=is_up, prefixes=hop.prefixes * is_up)
            if len(hop.ports) > 1:
                lag = {"index": 500 + number, "port": device.dialect.lag.format(number), "alias": f"to {hop.far.name}"}
                bundled = {port: port.is_up & port.is_bundled for port in hop.ports}
                speed = sum(port.speed * is_in for port, is_in in bundled.items())
                yield from self._levels(lag, oper=speed > 0, admin=True, speed=speed)
                yield from self._counters(
                    lag, {key: sum(rates[port][key] for port in bundled) for key in rates[hop.ports[0]] if key != "crc"}
                )
                for port, is_in in bundled.items():
                    facts = _facts(port) | {"lag": lag["port"]}
                    yield from self._levels(facts, bundled=is_in, lag_index=is_in * lag["index"])
        if users := device.users:
            vlan = {"index": 900, "port": device.dialect.vlan, "alias": "users"}
            routed = np.array([[port.received, port.sent] for port in users]).sum(axis=0)
            yield from self._levels(vlan, oper=True, admin=True, speed=1e9)  # A nominal speed, which it may exceed.
            yield from self._counters(vlan, _traffic(*routed))


def _facts(port: Port) -> Json:
    return {"index": port.index, "port": port.name, "alias": "to " + " ".join(port.far.end) if port.far else ""}


def _probes(load: Load) -> Iterator[Json]:
    """One probe a poll, as blackbox_exporter sends."""
    clock, chance = load.site.clock, load.site.clock.chance
    steps, usual_loss = _steps(clock), clock.pick((0, 0.001, 0.004))
    probes = [(source, target.name, *rest) for source, target, *rest in load.probes()]
    probes += [(source, "retired-server", clock.steady(0.0), clock.steady(0.0)) for source in load.site.probers]
    for source, target, answered, seconds in probes:
        ticks = np.searchsorted(clock.times, steps - chance.uniform(0, clock.poll))
        success = chance.random(len(steps)) < answered[ticks] * (1 - usual_loss)
        stalls = (chance.random(len(steps)) < 0.02) * chance.exponential(0.01, len(steps))
        took = seconds[ticks] + chance.exponential(2e-4, len(steps)) + stalls
        labels, kept = {"job": "blackbox", "source": source.name, "target": target}, source.alive[ticks]
        yield _series("probe_success", labels, steps[kept], success[kept])
        took = np.where(success, took, _PROBE_TIMEOUT).round(6)
        yield _series("probe_duration_seconds", labels, steps[kept], took[kept])


def reply(load: Load) -> bytes:
    site, clock, result = load.site, load.site.clock, list(_probes(load))
    for device in site.devices if site.is_polled else ():
        result += _Poller(clock, device, refresh=clock.pick((0.1, 0.1, 1, 2, 5, 10, 30))).series()
    document = {"status": "success", "data": {"resultType": "matrix", "result": result}}
    return json.dumps(document, separators=(",", ":")).encode()
