"""For symptoms that no named fault explains: what sets a device on their path apart from its siblings, or from its past."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from rootward.live.case import Case
from rootward.live.facts import Device, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.parsers.output import IP, MAC
from rootward.live.probes import state, traffic
from rootward.model.text import listed

_MOST_COMPARED = 40
_VOLATILE = re.compile(r"\.(?:tcp_fastopen_key|tcp_mem|udp_mem|tcp_max_orphans|tcp_max_tw_buckets|tcp_ehash_entries)$")
_VARYING = re.compile(rf"{IP}(?:/\d+)?|{MAC}|\b(?:packets|bytes) \d+")
_OWN_NAMES = re.compile(
    r"^(?:hostname|interface|router bgp|net |frr version)|description|remote-as|/etc/hosts: X (?:localhost|\S+)$"
)

Traits = dict[tuple[str, str], Quote]
"""By name and value."""


def traits_of(device: Device) -> Traits:
    """Its settings, with whatever is its own by right (addresses, names) blurred."""
    traits: Traits = {}
    for name, (value, seen) in device.settings.items():
        if not _VOLATILE.search(name) and not re.search(r"\.(?:lo|default)\.", name):
            traits[re.sub(r"\.(conf|neigh)\.(?!all\.)[^.]+", r".\1.*", name), value] = seen
    for port in device.ports.values():
        if port.is_up:
            traits |= {
                (name, value): seen for name, (value, seen) in port.traits.items() if name not in ("address", "vni")
            }
    lines = [rule.seen for chain in device.chains for rule in chain.rules if "kube" not in chain.table]
    lines += [chain.refusal for chain in device.chains if chain.refusal]
    lines += [rule.seen for rule in device.policy_rules if rule.table not in ("local", "main", "default")]
    lines += [each.seen for each in (*device.neighbours, *device.bridge_entries) if each.is_fixed]
    lines += [*device.classifiers, *(device.files.every_line if device.files else ())]
    lines += device.config.every_line if device.config else []
    lines += [
        route.seen
        for route in device.fib
        if route.origin in ("static", "boot") and route.prefix.prefixlen and route.table != "local"
    ]
    blurred = ((re.sub(r"\d+", "N", _VARYING.sub("X", seen.text)), seen) for seen in lines)
    traits |= {("line", text): seen for text, seen in blurred if not _OWN_NAMES.search(text)}
    traits |= {("queue", each.kind): each.seen for each in device.queues if each.kind != "noqueue"}
    traits |= {("stopped", each.name): each.seen for each in device.processes if each.state == "T"}
    return traits


def _kind(case: Case, device: Device) -> str:
    return "router" if case.network.is_router(device) else "endpoint" if case.network.is_endpoint(device) else "switch"


def unusual(case: Case) -> dict[str, list[Quote]]:
    """What each device alone has."""
    traits = {name: traits_of(device) for name, device in case.devices.items()}
    holders = Counter(trait for each in traits.values() for trait in each)
    names = Counter(name for each in traits.values() for name in {name for name, _ in each})
    kinds = Counter(_kind(case, device) for device in case.devices.values())
    return {
        device: [
            seen
            for trait, seen in each.items()
            if holders[trait] == 1 and names[trait[0]] > (1 if trait[0] not in ("line", "queue", "stopped") else 0)
        ]
        for device, each in traits.items()
        if kinds[_kind(case, case.devices[device])] > 1
    }


def changed(case: Case) -> dict[str, list[Quote]]:
    """What each device has that it did not in the earlier bundle, and what it has lost."""
    changes: defaultdict[str, list[Quote]] = defaultdict(list)
    for name, before in case.earlier.devices.items() if case.earlier else ():
        if (now := case.devices.get(name)) and now.answered and before.answered:
            old, new = _exact(before), _exact(now)
            subjects = {subject for subject, _ in old} & {subject for subject, _ in new}
            changes[name] += [
                Quote(seen.observation, f"new: {seen.text}")
                for key, seen in new.items()
                if key not in old and key[0] in subjects
            ]
            changes[name] += [
                Quote(now.answered.observation, f"gone: {seen.text}")
                for key, seen in old.items()
                if key not in new and key[0] in subjects and key[0] == "line"
            ]
    return changes


def _exact(device: Device) -> Traits:
    traits: Traits = {
        (name, value): seen for name, (value, seen) in device.settings.items() if not _VOLATILE.search(name)
    }
    lines = [rule.seen for chain in device.chains for rule in chain.rules if "kube" not in chain.table]
    lines += [*(device.config.every_line if device.config else ()), *(device.files.every_line if device.files else ())]
    lines += [each.seen for each in (*device.neighbours, *device.bridge_entries) if each.is_fixed] + [
        each.seen for each in device.policy_rules
    ]
    lines += [route.seen for route in device.fib if route.origin in ("static", "boot") and route.table != "local"]
    for port in device.ports.values():
        lines += port.addresses.values()
        traits |= {(f"{port.name} {name}", value): seen for name, (value, seen) in port.traits.items()}
        traits[f"{port.name} mtu", f"{port.mtu} {port.master} {port.discipline}"] = port.seen
    return traits | {("line", re.sub(r"packets \d+ bytes \d+|<secret \d+>", "", seen.text)): seen for seen in lines}


def oddities(case: Case, open_symptoms: list[Symptom]) -> Iterator[Finding]:
    suspects = _suspects(case, open_symptoms)
    _look_closer(case, open_symptoms, suspects)
    odd, changes = unusual(case), changed(case)
    for name, share in suspects.items():
        device, explains = (
            case.devices[name],
            [each for each in open_symptoms if name in each.involves or each.path.met("no_route", "loop")],
        )
        differences = changes.get(name) or odd.get(name) or []
        evidence = differences[:4] or [each.evidence[0] for each in explains[:3]]
        if changes.get(name):
            kind, summary, confidence = (
                "config_change",
                f"{name} has changed since the earlier bundle, and the failing traffic depends on it",
                0.5 + 0.3 * share,
            )
        elif differences:
            kind, summary, confidence = (
                "device_misconfiguration",
                f"{name} differs from its siblings, and the failing traffic depends on it",
                0.3 + 0.4 * share,
            )
        else:
            kind, summary, confidence = "device_failure", f"The tests that fail have {name} in common", 0.55 * share
        yield Finding(
            type=kind,
            devices=[name],
            summary=summary + (f": {listed((each.text for each in differences), 2)}" if differences else ""),
            evidence=evidence
            + [line for line in device.log if re.search(r"(?i)error|fail|denied|full|exceed", line.text)][-2:],
            explains=explains,
            confidence=round(confidence, 2),
            fix=f"Compare the configuration of {name} with a sibling's, or with yesterday's.",
            spread=Spread.ROUTING,
        )


def _suspects(case: Case, symptoms: list[Symptom]) -> dict[str, float]:
    """Each device's fit, from 0 to 1: how many of the failures involve it, and how few of the like tests that passed."""
    involved = Counter(name for each in symptoms for name in each.involves if name in case.devices)
    kinds = {(each.trial.kind, each.trial.size > 200, each.trial.path) for each in symptoms if each.trial}
    complained_of = {each.trial for each in case.symptoms}
    passed = [
        each for each in case.trials if (each.kind, each.size > 200, each.path) in kinds and each not in complained_of
    ]
    cleared = Counter(name for each in passed for name in case.path_of(each).sure_devices)
    fits = {
        name: count / len(symptoms) * (0.75 + 0.25 * count / (count + cleared[name]))
        for name, count in involved.items()
    }
    return dict(sorted(fits.items(), key=lambda item: -item[1])[:12])


def _look_closer(case: Case, symptoms: list[Symptom], suspects: dict[str, float]) -> None:
    why, rivals = "compare the devices on the failing path with their siblings", tuple(suspects)
    answering = [each for each in case.devices.values() if each.answered]
    for device in sorted(answering, key=lambda each: each.name not in suspects)[:_MOST_COMPARED]:
        case.ask(device, state.ALL_SETTINGS, why, "a kernel setting")
    for device in (case.devices[name] for name in suspects):
        for queue in device.queues:
            sides = (
                [("ingress",), ("egress",)]
                if queue.kind == "clsact"
                else [("ingress",)]
                if queue.kind == "ingress"
                else [()] * (queue.kind != "noqueue" and not queue.is_class)
            )
            for side in sides:
                case.ask(device, state.classifiers(queue.port, *side), why, "a tc filter")
        for log in (state.LOG, state.JOURNAL):
            case.ask(device, log, "read the suspects' logs", "a logged error")
    for symptom in [each for each in symptoms if each.trial and each.trial.has_failed and each.path.is_partial][:2]:
        if symptom.trial and (address := case.address_of(symptom.trial)):
            case.ask(
                case.devices[symptom.device],
                traffic.trace(address),
                "trace a path that the tables do not show",
                *rivals[:2],
            )
