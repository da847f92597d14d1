"""For symptoms that no named fault explains: the device that they have in common, and that differs from its like."""

from collections import Counter
from collections.abc import Iterator

from rootward.detect.state.checks.drift import from_earlier, from_peers
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.requests import Read, Traceroute
from rootward.network.topology import Endpoint
from rootward.util.text import listed

MAX_COMPARED = 40
MAX_SUSPECTS = 24
_BY_ROUTING = 0.8
"""How well a router fits a lost route that does not pass it. Any router's policy may hold a route back."""


def oddities(state: NetworkState, symptoms: list[Symptom]) -> Iterator[Finding]:
    suspects = _suspects(state, symptoms)
    _look_closer(state, symptoms, suspects)
    odd, changes = from_peers(state), from_earlier(state)
    for name, fit in suspects.items():
        explains = [each for each in symptoms if name in _bearing(state, each)]
        differences = changes.get(name) or sorted(odd.get(name, []), key=lambda each: not each.is_strong)
        if changes.get(name):
            kind, summary, confidence = (
                "config_change",
                f"{name} has changed since the earlier bundle",
                0.5 + 0.35 * fit,
            )
        elif differences:
            kind, summary = "device_misconfiguration", f"{name} differs from its like"
            confidence = 0.3 + 0.48 * fit if differences[0].is_strong else 0.58 * fit
        elif len(state.devices) == 1:
            continue  # With one device in view, every test has it in common.
        else:
            kind, summary, confidence = "device_failure", f"The tests that fail have {name} in common", 0.55 * fit
        quotes = [each.source for each in differences[:4]]
        if quotes:
            summary += f", and the failing traffic depends on it: {listed(each.text for each in quotes[:2])}"
        logged = state.devices[name].logged_errors[-2:]
        yield Finding(
            type=kind,
            devices=[name],
            summary=summary,
            evidence=(quotes or [each.evidence[0] for each in explains[:3]]) + logged,
            explains=explains,
            confidence=round(confidence, 2),
            fix=f"Undo that on {name}, if it is not meant." if quotes else "",
            spread=Spread.ROUTING,
        )


def _bearing(state: NetworkState, symptom: Symptom) -> dict[str, float]:
    """The devices that could cause it, and how surely its traffic depends on each."""
    path, network = symptom.path, state.network
    bearing: dict[str, float] = {}
    if path.met("no_route", "loop", "discard") or symptom.type in (*SESSION_DOWN.values(), "route_missing"):
        bearing |= dict.fromkeys((router.name for router in network.routers), _BY_ROUTING)
    for drop in path.met("no_neighbour"):
        bearing |= {end.device: _BY_ROUTING for end in network.segment(Endpoint(drop.device, drop.port)).ends}
    if symptom.test and symptom.test.kind == "http" and symptom.peer in state.devices:
        if files := state.devices[symptom.peer].files:
            bearing |= {owner: _BY_ROUTING for address, _, _ in files.backends if (owner := network.owner(address))}
    bearing |= dict.fromkeys(path.devices, 0.9) | dict.fromkeys(path.sure_devices | symptom.parties, 1.0)
    return {name: weight for name, weight in bearing.items() if name in state.devices}


def _suspects(state: NetworkState, symptoms: list[Symptom]) -> dict[str, float]:
    """Each device's fit, from 0 to 1: how many failures depend on it, and how few like tests that passed."""
    involved: dict[str, float] = {}
    for symptom in symptoms:
        for name, weight in _bearing(state, symptom).items():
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


def _look_closer(state: NetworkState, symptoms: list[Symptom], suspects: dict[str, float]) -> None:
    why = "compare the devices on the failing path with their like"
    answering = [each for each in state.devices.values() if each.is_fully_read]
    for device in sorted(answering, key=lambda each: each.name not in suspects)[:MAX_COMPARED]:
        state.ask(device, Read("all_settings"), why, "a kernel setting")
    for device in (state.devices[name] for name in list(suspects)[:6] if state.devices[name].is_fully_read):
        for log in (Read("log"), Read("journal")):
            state.ask(device, log, "read the suspects' logs", "a logged error")
    for symptom in [each for each in symptoms if each.test and each.test.has_failed and each.path.is_partial][:2]:
        if symptom.test and (address := state.address_of(symptom.test)):
            state.ask(
                state.devices[symptom.device],
                Traceroute(address),
                "trace a path that the tables do not show",
                *list(suspects)[:2],
            )
