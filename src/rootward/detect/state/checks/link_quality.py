"""Finds the cable that the bad pings share and the good ones do not, and tells from their pattern what ails it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.detect.state.symptoms import SLOW_LINK
from rootward.model import resource
from rootward.network.device import Citation
from rootward.network.network import Cable
from rootward.network.test_results import Trial
from rootward.network.topology import Endpoint
from rootward.platforms.probes import state, traffic
from rootward.platforms.probes.probe import Probe

_OUTAGE = 20
"""So many packets lost in a row are no chance."""
_FEWEST_LOST = 4


def _is_soak(trial: Trial | None) -> bool:
    return (
        trial is not None and trial.kind == "ping" and trial.sent >= traffic.SOAK_PACKETS // 3 and not trial.is_marked
    )


def link_quality(case: Case) -> Iterator[Finding]:
    bad = [each for each in case.typed("packet_loss", "path_slow") if _is_soak(each.trial) and each.path.is_clear]
    complained_of = {each.trial for each in case.symptoms}
    good = [trial for trial in case.trials if _is_soak(trial) and trial not in complained_of]
    cleared = {cable for trial in good for cable in case.path_of(trial).sure_cables}
    while votes := Counter(cable for each in bad for cable in sorted(each.path.cables - cleared, key=_name)):
        direct = {cable for each in bad if len(each.path.cables) == 1 for cable in each.path.cables}
        best = max((cable in direct, count) for cable, count in votes.items())
        suspects = [cable for cable, count in votes.items() if (cable in direct, count) == best]
        crossing = [each for each in bad if suspects[0] in each.path.cables]
        suspects = [cable for cable in suspects if all(cable in each.path.cables for each in crossing)]
        bad = [each for each in bad if each not in crossing]
        if finding := _finding(case, suspects, crossing):
            yield finding


def _name(cable: Cable) -> str:
    return resource.link(*cable)


class _Ailment(NamedTuple):
    type: str
    cable: Cable
    harm: str
    fix: str
    evidence: tuple[Citation, ...] = ()
    sender: Endpoint | None = None


_SWAP = "Move the traffic off the link, then swap its cable and optics."


def _finding(case: Case, suspects: list[Cable], symptoms: list[Symptom]) -> Finding | None:
    trials = (each.trial for each in symptoms if each.trial)
    trial = min(trials, key=lambda each: (len(case.path_of(each).cables), each.sent))
    if len(suspects) > 1 and not _narrowed(case, suspects):
        return None
    if not (ailment := _by_pattern(trial, suspects[0]) or (trial.lost and _by_counters(case, trial, suspects))):
        return None
    kind, cable, harm, fix, evidence, sender = ailment
    ends, is_placed = sorted(cable), len(suspects) == 1 or sender is not None
    where = f"{sender.device} {sender.port}" if sender else "The link " + " to ".join(f"{a} {b}" for a, b in ends)
    near = [each for each in case.symptoms if cable in each.path.cables or each.parties == {end.device for end in ends}]
    return Finding(
        type=kind,
        devices=[sender.device] if sender else [end.device for end in ends],
        resource=resource.interface(sender.device, sender.port or "") if sender else _name(cable),
        summary=f"{where} {harm}"
        + ("" if is_placed else f", or another of the {len(suspects)} links on that path does"),
        evidence=[trial.seen, *evidence],
        explains=list(dict.fromkeys(symptoms + near)),
        confidence=(0.88 if kind != "packet_loss" else 0.62) if is_placed else 0.5,
        fix=fix,
        spread=Spread.ROUTING,
    )


def _narrowed(case: Case, suspects: list[Cable]) -> bool:
    """Asks for a test that crosses some of them and not the others. True once there is none left to wait for."""
    answered = (trial for trial in case.trials_of("ping") if trial.answered and trial.address)
    for trial in answered:
        if 0 < len(case.path_of(trial).cables & set(suspects)) < len(suspects) and trial.address:
            why, probe = "tell the links of a bad path apart", traffic.soak(trial.address, trial.via)
            return case.ask(case.devices[trial.device], probe, why, *map(_name, suspects))
    return True


def _longest_outage(trial: Trial) -> int:
    numbers = [0, *sorted(trial.replies), trial.sent + 1] if trial.replies else []
    gaps = sorted(after - before - 1 for before, after in pairwise(numbers))
    if trial.answered - len(trial.replies) > 2:
        gaps = gaps[:-1]  # Lines were cut from the output, and the longest gap may be that cut.
    return min(max(gaps, default=0), trial.lost)


def _by_pattern(trial: Trial, cable: Cable) -> _Ailment | None:
    if trial.times and min(trial.times) >= SLOW_LINK:
        fix = "Ask whether the circuit was rerouted. If distance explains it, give its round trip in the inventory."
        return _Ailment("link_latency", cable, f"takes {min(trial.times):.0f} ms, even when idle", fix)
    if trial.usual_time >= (SLOW_LINK if trial.lost else 4 * SLOW_LINK):
        harm = f"cannot carry 0.9 Mbit/s: packets queue in it for up to {max(trial.times):.0f} ms"
        return _Ailment("link_capacity_bottleneck", cable, harm, "Look for a shaper or a degraded circuit on it.")
    if trial.damaged >= 2:
        return _Ailment("link_packet_corruption", cable, "damages frames", _SWAP)
    if (longest_gap := _longest_outage(trial)) >= _OUTAGE:
        harm = f"fails and recovers: {longest_gap} packets in a row were lost"
        return _Ailment("link_flap", cable, harm, "Check its cable, its optics and any converter in it.")
    return None


def _by_counters(case: Case, trial: Trial, suspects: list[Cable]) -> _Ailment | None:
    """Frames that were sent and never received were lost. If all of them came, some came damaged."""
    rivals = ("silent_egress_packet_loss", "link_packet_corruption", "chance")
    why, take = (
        "count frames at both ends of the lossy link, around a longer ping",
        f"{trial.device} to {trial.address}",
    )
    devices = [case.devices[name] for name in case.path_of(trial).devices]

    def are_counted(moment: str) -> bool:
        probes = (state.PORTS, state.PROTOCOL_COUNTERS)
        asked = [case.ask(each, probe, why, *rivals, take=f"{moment} {take}") for each in devices for probe in probes]
        return all(asked)

    def is_around(name: str, probe: Probe, seen: Citation) -> bool:
        return seen.observation in [
            case.position(case.devices[name], probe, f"{at} {take}") for at in ("before", "after")
        ]

    if not (trial.address and are_counted("before")):
        return None
    longer = case.test(case.devices[trial.device], traffic.long_soak(trial.address, trial.via), why, *rivals, take=take)
    if not longer or not are_counted("after") or longer.lost < _FEWEST_LOST:
        return None
    for cable in suspects:
        ports = {end: port for end in cable if (port := case.network.port(end))}
        samples = {
            end: [each for each in port.counters if is_around(end.device, state.PORTS, each.seen)]
            for end, port in ports.items()
        }
        for near, far in permutations(sorted(end for end in samples if len(samples[end]) == 2), 2):
            out, into = samples[near], samples[far]
            quotes = (longer.seen, *(each.seen for each in (*out, *into)))
            if into[1].errors - into[0].errors >= longer.lost / 2:
                return _Ailment("link_packet_corruption", cable, "damages frames", _SWAP, quotes)
            if (out[1].sent - out[0].sent) - (into[1].received - into[0].received) >= 0.6 * longer.lost:
                return _Ailment(
                    "silent_egress_packet_loss", cable, "loses frames that it counts as sent", _SWAP, quotes, near
                )
    for device in devices:
        errors = [each for each in device.checksum_errors if is_around(device.name, state.PROTOCOL_COUNTERS, each[1])]
        if longer.damaged or (errors[1:] and errors[1][0] - errors[0][0] >= longer.lost / 4):
            quotes = (longer.seen, *(seen for _, seen in errors))
            return _Ailment("link_packet_corruption", suspects[0], "damages frames", _SWAP, quotes)
    return _Ailment("packet_loss", suspects[0], "loses packets", _SWAP, (longer.seen,))
