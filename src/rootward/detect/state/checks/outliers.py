"""For symptoms that no named fault explains: the device that they have in common, and that differs from its like."""

from collections import Counter
from collections.abc import Iterator

from rootward.detect.state.case import Case
from rootward.detect.state.checks.drift import from_earlier, from_peers
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.detect.state.peering import SESSION_DOWN
from rootward.network.requests import Read, Traceroute
from rootward.network.topology import Endpoint
from rootward.util.text import listed

MAX_COMPARED = 40
MAX_SUSPECTS = 24
_BY_ROUTING = 0.8
"""How well a router fits a lost route that does not pass it. Any router's policy may hold a route back."""


def oddities(case: Case, symptoms: list[Symptom]) -> Iterator[Finding]:
    suspects = _suspects(case, symptoms)
    _look_closer(case, symptoms, suspects)
    odd, changes = from_peers(case), from_earlier(case)
    for name, fit in suspects.items():
        explains = [each for each in symptoms if name in _bearing(case, each)]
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
        elif len(case.devices) == 1:
            continue  # With one device in view, every test has it in common.
        else:
            kind, summary, confidence = "device_failure", f"The tests that fail have {name} in common", 0.55 * fit
        quotes = [each.source for each in differences[:4]]
        if quotes:
            summary += f", and the failing traffic depends on it: {listed(each.text for each in quotes[:2])}"
        logged = case.devices[name].logged_errors[-2:]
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


def _bearing(case: Case, symptom: Symptom) -> dict[str, float]:
    """The devices that could cause it, and how surely its traffic depends on each."""
    path, network = symptom.path, case.network
    bearing: dict[str, float] = {}
    if path.met("no_route", "loop", "discard") or symptom.type in (*SESSION_DOWN.values(), "route_missing"):
        bearing |= dict.fromkeys((router.name for router in network.routers), _BY_ROUTING)
    for drop in path.met("no_neighbour"):
        bearing |= {end.device: _BY_ROUTING for end in network.segment(Endpoint(drop.device, drop.port)).ends}
    if symptom.test and symptom.test.kind == "http" and symptom.peer in case.devices:
        if files := case.devices[symptom.peer].files:
            bearing |= {owner: _BY_ROUTING for address, _, _ in files.backends if (owner := network.owner(address))}
    bearing |= dict.fromkeys(path.devices, 0.9) | dict.fromkeys(path.sure_devices | symptom.parties, 1.0)
    return {name: weight for name, weight in bearing.items() if name in case.devices}


def _suspects(case: Case, symptoms: list[Symptom]) -> dict[str, float]:
    """Each device's fit, from 0 to 1: how many failures depend on it, and how few like tests that passed."""
    involved: dict[str, float] = {}
    for symptom in symptoms:
        for name, weight in _bearing(case, symptom).items():
            involved[name] = involved.get(name, 0) + weight
    kinds = {(each.test.kind, each.test.size > 200, each.test.path) for each in symptoms if each.test}
    complained_of = {each.test for each in case.symptoms}
    passed = [
        each
        for each in case.test_results
        if (each.kind, each.size > 200, each.path) in kinds and each not in complained_of
    ]
    cleared = Counter(name for each in passed for name in case.trace_of(each).sure_devices)
    fits = {
        name: weight / len(symptoms) * (0.85 + 0.15 * weight / (weight + cleared[name]))
        for name, weight in involved.items()
    }
    return dict(sorted(fits.items(), key=lambda item: (-item[1], item[0]))[:MAX_SUSPECTS])


def _look_closer(case: Case, symptoms: list[Symptom], suspects: dict[str, float]) -> None:
    why = "compare the devices on the failing path with their like"
    answering = [each for each in case.devices.values() if each.is_fully_read]
    for device in sorted(answering, key=lambda each: each.name not in suspects)[:MAX_COMPARED]:
        case.ask(device, Read("all_settings"), why, "a kernel setting")
    for device in (case.devices[name] for name in list(suspects)[:6] if case.devices[name].is_fully_read):
        for log in (Read("log"), Read("journal")):
            case.ask(device, log, "read the suspects' logs", "a logged error")
    for symptom in [each for each in symptoms if each.test and each.test.has_failed and each.path.is_partial][:2]:
        if symptom.test and (address := case.address_of(symptom.test)):
            case.ask(
                case.devices[symptom.device],
                Traceroute(address),
                "trace a path that the tables do not show",
                *list(suspects)[:2],
            )
