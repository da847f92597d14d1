"""For symptoms that no named fault explains: the device that they have in common, and that differs from its peers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rootward.detect.state.check import Result
from rootward.detect.state.checks.drift import Difference, from_earlier, from_peers
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.anomaly import Anomaly
from rootward.model.resource import Resource
from rootward.network.requests import Need, Read, Traceroute
from rootward.network.topology import Endpoint
from rootward.util.text import listed

MAX_COMPARED = 40
MAX_SUSPECTS = 24
BY_ROUTING = 0.8
"""How well a router fits a lost route that does not pass it. Any router's policy may hold a route back."""
_MAX_NAMED = 4
_FITS_WELL = 0.6
"""Most of the failures must depend on a device for a difference from its peers to be their cause."""
_CLEAR_LEAD = 0.02
"""Closer fits are a tie."""


class _Sign(NamedTuple):
    """What speaks against a device, besides the failing traffic that it carries."""

    type: str
    reason: str
    weight: float
    """Only to put the suspects in order."""


_CHANGED = _Sign("config_change", "changed_since_baseline", 1)
_STRONG = _Sign("device_misconfiguration", "differs_from_peers", 0.85)
_WEAK = _STRONG._replace(weight=0.6)
_NO_SIGN = _Sign("device_failure", "common_to_failures", 0.55)


class _Suspect(NamedTuple):
    name: str
    path_fit: float
    sign: _Sign
    differences: list[Difference]

    @property
    def fit(self) -> float:
        return self.path_fit * self.sign.weight

    @property
    def could_be_the_cause(self) -> bool:
        return self.sign is _CHANGED or (self.sign is _STRONG and self.path_fit >= _FITS_WELL)


def outliers(state: NetworkState, symptoms: list[Symptom]) -> Iterator[Result]:
    fits = _fits(state, symptoms)
    yield from _needs(state, symptoms, fits)
    suspects = sorted(_suspects(state, fits), key=lambda each: (-each.fit, each.name))
    best = _clearly_best(suspects)
    if best:
        suspects.sort(key=lambda each: each is not best)
    for suspect in suspects[:_MAX_NAMED]:
        explains = [each for each in symptoms if suspect.name in bearing_on(state, each)]
        quotes = [each.source for each in suspect.differences[:4]]
        evidence = quotes or [each.evidence[0] for each in explains[:3]]
        for result in state.condition(
            suspect.sign.type,
            suspect.sign.reason,
            Resource(suspect.name),
            evidence + state.devices[suspect.name].logged_errors[-2:],
            explains=explains,
            basis="derived" if suspect is best else "suspected",
            lines=listed(each.text for each in quotes[:2]) or None,
        ):
            if isinstance(result, Anomaly):
                result.fit = suspect.fit
            yield result


def _suspects(state: NetworkState, fits: dict[str, float]) -> Iterator[_Suspect]:
    odd, changes = from_peers(state), from_earlier(state)
    for name, fit in fits.items():
        differences = sorted(odd.get(name, []), key=lambda each: not each.is_strong)
        if changes.get(name):
            yield _Suspect(name, fit, _CHANGED, changes[name])
        elif differences:
            yield _Suspect(name, fit, _STRONG if differences[0].is_strong else _WEAK, differences)
        elif len(state.devices) > 1:  # With one device in view, every test has it in common.
            yield _Suspect(name, fit, _NO_SIGN, [])


def _clearly_best(ranked: list[_Suspect]) -> _Suspect | None:
    likely = [each for each in ranked if each.could_be_the_cause]
    if not likely or any(likely[0].fit - each.fit < _CLEAR_LEAD for each in likely[1:]):
        return None
    return likely[0]


def bearing_on(state: NetworkState, symptom: Symptom) -> dict[str, float]:
    """The devices that could cause it, and how surely its traffic depends on each."""
    path, network = symptom.path, state.network
    bearing: dict[str, float] = {}
    if path.met("no_route", "loop", "discard") or symptom.type in (*SESSION_DOWN.values(), "route_missing"):
        bearing |= dict.fromkeys((router.name for router in network.routers), BY_ROUTING)
    for drop in path.met("no_neighbour"):
        bearing |= {end.device: BY_ROUTING for end in network.segment(Endpoint(drop.device, drop.port)).ends}
    if symptom.test and symptom.test.kind == "http" and symptom.peer in state.devices:
        if files := state.devices[symptom.peer].files:
            bearing |= {owner: BY_ROUTING for address, _, _ in files.backends if (owner := network.owner(address))}
    bearing |= dict.fromkeys(path.devices, 0.9) | dict.fromkeys(path.sure_devices | symptom.parties, 1.0)
    return {name: weight for name, weight in bearing.items() if name in state.devices}


def _fits(state: NetworkState, symptoms: list[Symptom]) -> dict[str, float]:
    """Each device's fit, from 0 to 1: how many failures depend on it, and how few like tests that passed."""
    involved: dict[str, float] = {}
    for symptom in symptoms:
        for name, weight in bearing_on(state, symptom).items():
            involved[name] = involved.get(name, 0) + weight
    kinds = {(each.test.kind, each.test.size > 200, each.test.path) for each in symptoms if each.test}
    complained_of = {each.test for each in state.symptoms}
    passed = [
        each
        for each in state.test_results
        if (each.kind, each.size > 200, each.path) in kinds and each not in complained_of
    ]
    cleared = Counter(name for each in passed for name in state.trace_of(each).sure_devices)
    fits = {
        name: weight / len(symptoms) * (0.85 + 0.15 * weight / (weight + cleared[name]))
        for name, weight in involved.items()
    }
    return dict(sorted(fits.items(), key=lambda item: (-item[1], item[0]))[:MAX_SUSPECTS])


def _needs(state: NetworkState, symptoms: list[Symptom], fits: dict[str, float]) -> Iterator[Need]:
    answering = [name for name, each in state.devices.items() if each.is_fully_read]
    for name in sorted(answering, key=lambda each: each not in fits)[:MAX_COMPARED]:
        yield need(name, Read("all_settings"), "why_compare_with_peers", "a kernel setting")
    for name in list(fits)[:6]:
        if name in answering:
            for log in (Read("log"), Read("journal")):
                yield need(name, log, "why_read_suspects_logs", "a logged error")
    untraced = [each.test for each in symptoms if each.test and each.test.has_failed and each.path.is_partial]
    for test in untraced[:2]:
        if address := state.address_of(test):
            yield need(test.device, Traceroute(address), "why_trace_unseen_path", *list(fits)[:2])
