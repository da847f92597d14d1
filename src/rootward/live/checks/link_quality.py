"""Finds the cable that the bad pings share and the good ones do not, and tells from their pattern what ails it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rootward.live.case import Case
from rootward.live.facts import Counters, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.network import Cable
from rootward.live.parsers.trials import Trial
from rootward.live.probes import state, traffic
from rootward.live.symptoms import SLOW_LINK
from rootward.model import resource
from rootward.model.topology import End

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
        if finding := _ailment(case, suspects, crossing):
            yield finding


def _name(cable: Cable) -> str:
    return resource.link(*cable)


def _ailment(case: Case, suspects: list[Cable], symptoms: list[Symptom]) -> Finding | None:
    clearest = min(
        symptoms, key=lambda each: (len(each.path.cables), each.trial and each.trial.sent > traffic.SOAK_PACKETS)
    )
    trial, cable = clearest.trial, suspects[0]
    assert trial
    ends = sorted(cable)
    where = " to ".join(f"{end.device} {end.port}" for end in ends)
    evidence, sender = [trial.seen], None
    gaps = (
        [after - before - 1 for before, after in pairwise([0, *sorted(trial.replies), trial.sent + 1])]
        if trial.replies
        else [0]
    )
    if trial.times and min(trial.times) >= SLOW_LINK:
        kind, summary = "link_latency", f"The link at {where} takes {min(trial.times):.0f} ms, even when idle"
        fix = "Ask whether the circuit was rerouted. If distance explains it, give the link's round trip in the inventory."
    elif trial.usual_time >= SLOW_LINK and trial.lost:
        kind, summary = (
            "link_capacity_bottleneck",
            f"The link at {where} cannot carry 0.8 Mbit/s: delay grows to {max(trial.times):.0f} ms",
        )
        fix = "Look for a shaper, a policer or a degraded circuit between the two ports."
    elif max(gaps) >= _OUTAGE:
        kind, summary = "link_flap", f"The link at {where} fails and recovers: {max(gaps)} packets in a row were lost"
        fix = f"Check the cable, the optics and any converter at {where}."
    elif not trial.lost or not (loss := _measured_loss(case, trial, suspects)):
        return None
    else:
        kind, cable, sender, counted = loss
        ends, evidence = sorted(cable), evidence + counted
        where = " to ".join(f"{end.device} {end.port}" for end in ends)
        summary = {
            "silent_egress_packet_loss": f"{sender and sender.device} {sender and sender.port} loses frames that it counts as sent",
            "link_packet_corruption": f"The link at {where} damages frames",
            "packet_loss": f"Packets are lost at {where}",
        }[kind]
        fix = f"Move the traffic off the link, then swap the cable and the optics at {where}."
    is_placed = len(suspects) == 1 or sender is not None
    near = [each for each in case.symptoms if cable in each.path.cables or each.parties == {end.device for end in ends}]
    return Finding(
        type=kind,
        devices=[sender.device] if sender else [end.device for end in ends],
        resource=resource.interface(sender.device, sender.port or "") if sender else _name(cable),
        summary=summary + ("" if is_placed else f", or another of the {len(suspects)} links on that path does"),
        evidence=evidence,
        explains=list(dict.fromkeys(symptoms + near)),
        confidence=(0.88 if kind != "packet_loss" else 0.62) if is_placed else 0.5,
        fix=fix,
        spread=Spread.ROUTING,
    )


def _measured_loss(
    case: Case, trial: Trial, suspects: list[Cable]
) -> tuple[str, Cable, End | None, list[Quote]] | None:
    """Reads the counters on the path around a longer ping. Frames sent and never received were lost; if all came, they came damaged."""
    rivals = ("silent_egress_packet_loss", "link_packet_corruption", "chance")
    source, take = case.devices[trial.device], f"{trial.device} to {trial.address}"
    devices = [case.devices[name] for name in case.path_of(trial).devices]
    why = "count frames at both ends of the lossy link, around a longer ping"

    def counted(moment: str) -> bool:
        probes = (state.PORTS, state.PROTOCOL_COUNTERS)
        return all(
            [case.ask(each, probe, why, *rivals, take=f"{moment} {take}") for each in devices for probe in probes]
        )

    if not (trial.address and counted("before")):
        return None
    longer = case.test(source, traffic.long_soak(trial.address, trial.via), why, *rivals, take=take)
    if not longer or not counted("after") or longer.lost < _FEWEST_LOST:
        return None

    def change(end: End) -> tuple[Counters, Counters] | None:
        port, device = case.network.port(end), case.devices[end.device]
        at = [case.position(device, state.PORTS, f"{moment} {take}") for moment in ("before", "after")]
        samples = [each for each in port.counters if each.seen.observation in at] if port else []
        return (samples[0], samples[1]) if len(samples) == 2 else None

    for cable in suspects:
        for near, far in (sorted(cable), sorted(cable)[::-1]):
            if (out := change(near)) and (into := change(far)):
                missing = (out[1].sent - out[0].sent) - (into[1].received - into[0].received)
                quotes = [each.seen for each in (*out, *into)]
                if into[1].errors - into[0].errors >= longer.lost / 2:
                    return "link_packet_corruption", cable, None, [longer.seen, *quotes]
                if missing >= 0.6 * longer.lost:
                    return "silent_egress_packet_loss", cable, near, [longer.seen, *quotes]
    for device in devices:
        at = [case.position(device, state.PROTOCOL_COUNTERS, f"{moment} {take}") for moment in ("before", "after")]
        errors = [(count, seen) for count, seen in device.checksum_errors if seen.observation in at]
        if errors[1:] and errors[1][0] - errors[0][0] >= longer.lost / 4:
            return "link_packet_corruption", suspects[0], None, [longer.seen, *(seen for _, seen in errors)]
    if longer.damaged:
        return "link_packet_corruption", suspects[0], None, [longer.seen]
    return "packet_loss", suspects[0], None, [longer.seen]
