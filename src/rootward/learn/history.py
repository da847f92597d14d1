"""Learns which kinds of alarm cause which from an unlabelled history."""

import math
from collections import Counter
from collections.abc import Callable

from rootward.learn.draft import Draft
from rootward.learn.hawkes import Alarm, Influence, discover, indirect_influences
from rootward.learn.kinds import RecordKind, RecordKinds
from rootward.readers.reading import Reading
from rootward.util.errors import InputError
from rootward.util.text import counted

_A_REAL_SHARE = 0.1
_MAJORITY = 0.5
_INDIRECT = 0.4


def learn_from_history(reading: Reading, progress: Callable[[str], None]) -> Draft:
    kinds = RecordKinds(reading.evidence)
    by_id: dict[str, RecordKind] = {}
    alarms = []
    for record in reading.evidence:
        # A harmless unrecognized line is no alarm.
        if record.meaning.raises and record.time is not None and record.device and (kind := kinds.of(record)):
            by_id[kind.id] = kind
            alarms.append(Alarm(kind.id, record.device, record.time, record.end))
    if not alarms:
        hint = "'rootward read' shows how it was understood; --column names a table's time, device and name"
        raise InputError("found no alarms with a time and a device", reading.files[0].name, hint=hint)
    influences = discover(alarms, reading.topology.neighbours, progress)
    totals = Counter(alarm.kind for alarm in alarms)
    devices = len({alarm.device for alarm in alarms})
    draft = Draft(f"Learnt from a history of {counted(len(alarms), 'alarm')} on {counted(devices, 'device')}.")
    for name, total in totals.most_common():
        _add_kind(draft, by_id[name], total, influences)
    progress("looking for indirect relations")
    indirect = indirect_influences(alarms, reading.topology.neighbours, influences)
    draft.relations += [_relation(influence, by_id, totals, is_direct=True) for influence in influences]
    draft.relations += [_relation(influence, by_id, totals, is_direct=False) for influence in indirect]
    if not (influences or indirect):
        draft.warnings.append(
            "no kind of alarm follows another more often than by chance; a longer history may show some"
        )
    if not reading.topology.has_links:
        draft.warnings.append("there is no topology, so only relations within one device were looked for")
    return draft


def _add_kind(draft: Draft, kind: RecordKind, total: int, influences: list[Influence]) -> None:
    caused = min(sum(each.on_device + each.on_neighbour for each in influences if each.effect == kind.id) / total, 1)
    effects = sum(each.cause == kind.id for each in influences)
    support = (
        f"{counted(total, 'alarm')}, {caused:.0%} of them put down to another kind; leads to {counted(effects, 'kind')}"
    )
    standing = "symptom" if caused > _MAJORITY or (caused and not effects) else "cause" if effects else "unrelated"
    # A history has no labels, so it cannot show that a kind is harmless: each stays a fault.
    prior = {"cause": 0.85 - 0.4 * caused, "symptom": 0.45 - 0.3 * caused, "unrelated": 0.45}[standing]
    if kind.template:
        draft.add_kind(kind, standing, support, role="fault", prior=round(prior, 2))
    else:
        draft.add_kind(kind, standing, support)


def _relation(
    influence: Influence, kinds: dict[str, RecordKind], totals: Counter[str], is_direct: bool
) -> dict[str, object]:
    attributed = influence.on_device + influence.on_neighbour
    shares = {"same_device": influence.on_device, "neighbours": influence.on_neighbour}
    earliest, latest = influence.lag
    cause, effect = kinds[influence.cause].name, kinds[influence.effect].name
    kind = (
        "indirect" if not is_direct else "direct" if latest else "always at one timestamp, so the direction is a guess"
    )
    total = counted(totals[influence.effect], "alarm")
    return {
        "cause": influence.cause,
        "effect": influence.effect,
        "when": tuple(name for name, share in shares.items() if share >= _A_REAL_SHARE * attributed),
        "lag": (min(math.floor(earliest), 0), math.ceil(latest)),
        "strength": round(0.6 + 0.35 * influence.strength, 2) if is_direct else _INDIRECT,
        "why": f"at this site, {effect} follows {cause} more than by chance",
        "support": f"{kind}: {attributed:,.0f} of {total}, test statistic {influence.evidence:,.0f}",
    }
