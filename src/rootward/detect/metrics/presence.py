"""Devices that stopped answering or restarted, and those whose series cannot be trusted to the end."""

from collections.abc import Iterator

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.states import outages_of
from rootward.detect.metrics.stretches import FEWEST, anomaly, curve_of, median, window
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import SeriesWindow
from rootward.model.findings import ALIVE, Finding, Normal, Unknown
from rootward.model.resource import Resource
from rootward.model.series import Curve, TimeSeries
from rootward.util.text import listed_in_order

_SILENT_POLLS = 5
_TICKS_WRAP = 2**32 / 100
"""Seconds after which SNMP's TimeTicks start again from 0."""
_CLOCK_STEP = 60.0
"""A boot time moves a little whenever the clock is set."""
_STILL_SENDING = 0.2
"""Of what its neighbours took from it before."""


def presence(monitored: Monitored) -> Iterator[Finding]:
    polls = {device: _polls(device, own, monitored) for device, own in monitored.by_device.items() if device}
    restarts = {each.device: each for each in _restarts(monitored)}
    lost: dict[str, SeriesWindow] = {}
    unseen: dict[str, list[str]] = {"never_answered": [], "not_polled": [], "counters_frozen": []}
    for device, curve in polls.items():
        samples = len(curve.values)
        if not samples:
            continue
        # An agent that is busy misses a poll or two.
        outages = [span for span in outages_of(curve) if span.rows >= FEWEST - (span.stop == samples)]
        if outages:
            lost[device] = window(curve, outages[-1], 0)
        elif not curve.values.any():
            if monitored.topology.neighbours(device) or not monitored.topology.has_links:
                unseen["never_answered"].append(device)
        elif curve.values[-1]:
            yield Normal(ALIVE, device, window(curve, Span(samples - 1, samples)))
            counters = monitored.counters.get(device)
            if counters and counters.last_poll - counters.times[-1] > _SILENT_POLLS * counters.period:
                unseen["counters_frozen"].append(device)
    is_the_poller = len(lost) >= FEWEST and 2 * len(lost) > len(polls)
    for device, cited in lost.items():
        is_sending = _is_sending(device, cited, monitored)
        is_told = cited.curve.measure == "reachable"
        if is_sending and cited.end is not None:
            continue  # Its counters tell what happened meanwhile.
        if is_sending or (is_sending is None and (is_the_poller or not is_told)):
            unseen["not_polled"].append(device)
        else:
            # One that came back with its uptime at 0, or that lost several links at once, was not merely cut off.
            booted = restarts[device].onsets if device in restarts else ()
            was_down = any((cited.time or 0) <= time <= (cited.end or 0) for time in booted)
            was_down = was_down or _neighbours_lost(device, cited, monitored) > 1
            yield anomaly("device_down" if was_down else "device_unreachable", None, [cited])
    yield from (Unknown(name, {"devices": listed_in_order(devices)}) for name, devices in unseen.items() if devices)
    yield from restarts.values()


def _polls(device: str, own: list[TimeSeries], monitored: Monitored) -> Curve:
    """Whether it answered. Where the poller does not say, it did while there were samples."""
    if told := monitored.at("reachable", device):
        # Any one exporter that answers shows that the device is alive.
        best = max(told, key=lambda each: (np.nansum(each.values[-FEWEST:]), np.nansum(each.values)))
        return curve_of(best, "reachable", "state", Resource(device))
    latest = max(own, key=lambda each: (each.times[-1], len(each.times)))
    times, values = latest.times, np.ones(len(latest.times))
    if len(times) >= FEWEST and (period := median(np.diff(times))) * _SILENT_POLLS < monitored.end - times[-1]:
        missed = np.linspace(times[-1] + period, monitored.end, _SILENT_POLLS)
        times, values = np.concatenate((times, missed)), np.concatenate((values, np.zeros(_SILENT_POLLS)))
    return Curve("has_samples", "state", times, values, [latest], Resource(device))


def _neighbours_lost(device: str, outage: SeriesWindow, monitored: Monitored) -> int:
    """How many saw their link to it go down."""
    lost = set()
    for _, far_device, far_port in monitored.topology.cables(device):
        for series in monitored.at("oper_status", far_device, far_port) if far_port else ():
            curve = curve_of(series, "oper_status", "state", Resource(far_device))
            near = FEWEST * max(median(np.diff(each.times)) for each in (curve, outage.curve))
            if any(abs(curve.times[span.start] - (outage.time or 0)) <= near for span in outages_of(curve)):
                lost.add(far_device)
    return len(lost)


def _is_sending(device: str, outage: SeriesWindow, monitored: Monitored) -> bool | None:
    """Whether its neighbours still took traffic from it. None if they do not show."""
    before = during = 0.0
    for _, far_device, far_port in monitored.topology.cables(device):
        counters = monitored.counters.get(far_device)
        taken = counters and far_port and (counters.get("in_octets", far_port) or counters.get("in_packets", far_port))
        if counters and taken and outage.time:
            rates, starts, ends = taken.growth / counters.seconds, counters.times[:-1], counters.times[1:]
            within = rates[(starts >= outage.time) & (ends < (outage.end or np.inf))]
            earlier, meanwhile = median(rates[ends < outage.time]), median(within)
            if earlier + meanwhile >= 0:
                before, during = before + earlier, during + meanwhile
    return during > _STILL_SENDING * before if before else None


def _restarts(monitored: Monitored) -> Iterator[Anomaly]:
    done = set()
    for series in monitored.of("boot_time", "uptime"):
        curve = curve_of(series, "uptime", "seconds", Resource(series.device))
        if series.quantity == "boot_time":
            curve.values = curve.times - curve.values
        seconds, was, now = np.diff(curve.times), curve.values[:-1], curve.values[1:]
        is_wrap = np.abs(was + seconds - _TICKS_WRAP - now) < _CLOCK_STEP + seconds
        falls = np.flatnonzero((now < was - _CLOCK_STEP) & (np.abs(now) < seconds + _CLOCK_STEP) & ~is_wrap) + 1
        if len(falls) and series.device not in done and not _kept_counting(series.device, monitored):
            done.add(series.device)
            found = anomaly("device_restart", None, [window(curve, Span(falls[0], falls[0] + 1))])
            found.onsets, found.end = (curve.times[falls] - curve.values[falls]).tolist(), None
            yield found


def _kept_counting(device: str, monitored: Monitored) -> bool:
    """sysUpTime is that of the SNMP agent, which can restart by itself."""
    octets = [each for each in monitored.by_device[device] if (each.quantity, each.form) == ("in_octets", "counter")]
    known = [each.values[~np.isnan(each.values)] for each in octets]
    return any(values.any() for values in known) and all((np.diff(values) >= 0).all() for values in known)
