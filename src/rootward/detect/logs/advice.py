"""Says what could not be seen, and what to look at next."""

from collections.abc import Iterator, Sequence

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.confidence import ENOUGH
from rootward.causal.graph import CausalGraph
from rootward.detect.logs.ranking import Ranked
from rootward.detect.logs.wording import Wording
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import LogEvent
from rootward.util.text import counted, listed

_MOST_ROOTS = 5


def blind_spots(leading: Sequence[Ranked], graph: CausalGraph, silence: AbsenceEvidence, wording: Wording) -> list[str]:
    spots = [spot for entry in leading[:_MOST_ROOTS] for spot in _of_root(entry, graph, silence, wording)]
    nameless = {
        anomaly.resource.address for anomaly in graph.observed if anomaly.resource.address and not anomaly.resource.peer
    }
    if leading and nameless:
        spots.append(
            f"{counted(len(nameless), 'peer')} could not be matched to a device ({listed(sorted(nameless), 3)})."
            " A device table with addresses or AS numbers would name them."
        )
    return list(dict.fromkeys(spots))


def gaps_in_the_input(gaps: Sequence[str], inferred_links: int | None) -> list[str]:
    spots = [f"The evidence is incomplete: {gap}." for gap in list(dict.fromkeys(gaps))[:3]]
    if inferred_links is not None:
        found = f"{counted(inferred_links, 'link was', 'links were')} inferred from the evidence. " * bool(
            inferred_links
        )
        spots.append(
            f"There is no topology. {found}Without one, the two ends of a link may be shown as two faults,"
            " and a device that went silent may be missed."
        )
    return spots


def _of_root(entry: Ranked, graph: CausalGraph, silence: AbsenceEvidence, wording: Wording) -> Iterator[str]:
    anomaly = entry.root.anomaly
    kind = graph.knowledge.types[anomaly.type]
    device = anomaly.resource.device
    if anomaly.inferred:
        gap = "logged nothing about it" if silence.logs(device) else "has no logs in the input"
        yield f'{device} {gap}, and no alert reports it: "{kind.label}" is inferred from its effects.'
    elif kind.role == "fault" and kind.prior < ENOUGH:
        yield f"{wording.statement(anomaly)}, but no record says why. The cause's own alert is missing."
    for other in wording.blame(anomaly).devices:
        if other != device and not silence.logs(other) and not anomaly.polled:
            yield f"{other} has no logs in the input, so its end could not be examined."
    for effect in entry.root.effects:
        if effect.inferred:
            yield f'No record says "{wording.statement(effect)}"; that step is inferred.'
    if unknown := entry.unknown_before:
        yield f"Just before, {unknown.resource.device} logged something severe that no pack knows. It may be the cause."


def next_steps(
    leading: Sequence[Ranked],
    unknown: Sequence[LogEvent],
    graph: CausalGraph,
    silence: AbsenceEvidence,
    wording: Wording,
) -> list[str]:
    """`unknown` has the first record of each kind that no pack knows, and that may matter."""
    steps = []
    for entry in leading[:_MOST_ROOTS]:
        anomaly = entry.root.anomaly
        if entry.unknown_before:
            steps.append(_read_it(entry.unknown_before.evidence[0]))
        if stub := _silent_stub(anomaly, graph, silence):
            steps.append(f"Check that {stub} has power: it has no other link and no logs, so it may be down.")
        steps += wording.steps(anomaly)
        # A card that the root took down needs hands too.
        cards = [
            effect
            for effect in entry.root.effects
            if effect.resource.part and effect.resource.device == anomaly.resource.device
        ]
        steps += [step for card in cards[:1] if card.type != anomaly.type for step in wording.steps(card)[:1]]
        if not entry.is_cause:
            quiet = [device for device in wording.blame(anomaly).devices if not silence.logs(device)]
            steps += [f"Add the logs of {listed(quiet)}, and run again."] if quiet else []
    if not any(entry.is_cause for entry in leading):
        steps += map(_read_it, unknown[:3])
        steps += ["Describe such messages in a pack of your own, or teach them with 'rootward learn'."] * bool(unknown)
    return list(dict.fromkeys(steps))


def _silent_stub(anomaly: Anomaly, graph: CausalGraph, silence: AbsenceEvidence) -> str | None:
    """The device behind a link that is still down, if nothing else could tell whether it is alive."""
    topology = graph.paths.topology
    device, port = anomaly.resource[:2]
    cables = topology.cables_at(device, port) if port and anomaly.type == "link_down" and anomaly.end is None else []
    far = (cable.far_device for cable in cables if len(topology.cables(cable.far_device)) == 1)
    return next((name for name in far if not silence.logs(name)), None)


def _read_it(record: LogEvent) -> str:
    what = record.tag or "a message"
    return f"Read {record.source}: {record.device or 'a device'} logged {what}, which no pack knows."
