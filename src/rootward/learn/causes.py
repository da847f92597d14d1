"""Learns from labelled cases which kinds of message are causes, which are symptoms, and what is normal."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rootward.causal.paths import Paths
from rootward.knowledge.base import Knowledge
from rootward.knowledge.schema import Condition
from rootward.learn.bursts import Burst, PastCase, bursts_of, near_a_root, usual_length
from rootward.learn.draft import Draft
from rootward.learn.kinds import RecordKind
from rootward.util.text import counted

_NEAR_A_ROOT = 0.25
"""A kind that also shows near other roots is a little less likely to be a root's own alert."""
_MIN_CASES = 2
_MANY_DEVICES = 3
_LIFT = 3
_LAG_MARGIN = 30


def learn_from_cases(cases: Sequence[PastCase], knowledge: Knowledge) -> Draft:
    return _Learner(cases, knowledge).draft()


class _Learner:
    def __init__(self, cases: Sequence[PastCase], knowledge: Knowledge) -> None:
        self._cases = cases
        self._knowledge = knowledge
        self._within = usual_length(cases)
        self._bursts = bursts_of(cases, self._within)
        self._of_kind: defaultdict[RecordKind, list[Burst]] = defaultdict(list)
        self._sizes: defaultdict[tuple[RecordKind, str], list[int]] = defaultdict(list)
        for burst in sorted(self._bursts, key=lambda burst: burst.size):
            self._of_kind[burst.kind].append(burst)
            self._sizes[burst.kind, burst.where].append(burst.size)
        self._signs = self._root_signs()
        self._site_limit = self._burst_limit()
        self._limit = {kind: self._limit_of(kind) for kind in self._of_kind}
        self._limit |= self._limits_of_noisy_symptoms()
        faulty = sum(case.faulty for case in cases)
        self._draft = Draft(
            f"Learnt from {counted(len(cases), 'case')}: {faulty} with a fault, {len(cases) - faulty} without."
        )

    def draft(self) -> Draft:
        followers = self._followers()
        symptoms = {kind for kind, _ in followers}
        for kind in sorted(self._of_kind, key=lambda kind: (kind not in self._signs, kind not in symptoms, kind.id)):
            if kind.template:
                self._add_new(kind, kind in symptoms)
            else:
                self._add_known(kind)
        for (kind, condition), pairs in followers.items():
            self._add_relation(kind, condition, pairs)
        self._add_spread([sign for (_, tie), pairs in followers.items() if tie == "downstream" for sign, _ in pairs])
        self._bank()
        if all(case.faulty for case in self._cases):
            self._draft.warnings.append("no case is without a fault, so little could be learned of what is normal")
        return self._draft

    def _ceiling(self, kind: RecordKind) -> int:
        if kind.template is None and self._knowledge.types[kind.id].at != "device":
            return 0  # What is normal for ports and sessions is learned place by place.
        return max(self._sizes[kind, "normal"], default=0)

    def _as_large(self, burst: Burst, where: str) -> int:
        sizes = self._sizes[burst.kind, where]
        return len(sizes) - bisect_left(sizes, burst.size)

    def _is_known_fault(self, kind: RecordKind) -> bool:
        return kind.template is None and self._knowledge.types[kind.id].role == "fault"

    def _root_signs(self) -> dict[RecordKind, list[Burst]]:
        """The labels name devices, not messages. A root's own alert is its burst that is rarest elsewhere."""

        def commonness(burst: Burst) -> tuple[float, bool, int, float, str]:
            elsewhere = self._as_large(burst, "normal") + _NEAR_A_ROOT * self._as_large(burst, "near")
            share = elsewhere / len(self._of_kind[burst.kind])
            is_mild = not burst.observations[0].evidence.meaning.raises
            return share, is_mild, -self._as_large(burst, "root"), burst.start, burst.kind.id

        on_root: defaultdict[tuple[str, str], list[Burst]] = defaultdict(list)
        for burst in self._bursts:
            if burst.where == "root" and burst.size > self._ceiling(burst.kind):
                on_root[burst.case.id, burst.device].append(burst)
        signs: defaultdict[RecordKind, list[Burst]] = defaultdict(list)
        for bursts in on_root.values():
            # Where the packs already see a root cause on the device, one case is no ground to overrule them.
            known = [
                b for b in bursts if self._is_known_fault(b.kind) and self._knowledge.types[b.kind.id].prior >= 0.5
            ]
            recurring = [b for b in bursts if b.kind.template and len(self._sizes[b.kind, "root"]) >= _MIN_CASES]
            sign = min(known + recurring if known else bursts, key=commonness)
            signs[sign.kind].append(sign)
        return dict(signs)

    def _burst_limit(self) -> int | None:
        """For causes that also fire when all is well: the burst size that best tells the two apart.

        One size serves them all, since a site's monitors repeat at one rate and each kind alone has few cases.
        """
        noisy = [kind for kind in self._signs if self._ceiling(kind)]
        if not noisy:
            return None
        roots = Counter(burst.size for kind in noisy for burst in self._signs[kind])
        normal = Counter(size for kind in noisy for size in self._sizes[kind, "normal"])
        steps = sorted({*roots, *normal})

        def errors(limit: int) -> int:
            return sum(n for size, n in normal.items() if size > limit) + sum(
                n for size, n in roots.items() if size <= limit
            )

        low, high = min(pairwise(steps), key=lambda gap: (errors(gap[0]), gap[0] - gap[1]))
        return (low + high - 1) // 2

    def _limit_of(self, kind: RecordKind) -> int:
        """Up to this many events on a device are normal."""
        ceiling, site = self._ceiling(kind), self._site_limit
        if not ceiling or site is None or any(burst.size <= site for burst in self._signs.get(kind, ())):
            return ceiling
        return max(ceiling, site)

    def _limits_of_noisy_symptoms(self) -> dict[RecordKind, int]:
        """A kind that is often loud by chance is still a symptom if it is loud far more often near a root."""
        near = sum(len(near_a_root(case)) for case in self._cases)
        everywhere = sum(len(case.topology.devices) for case in self._cases)
        limits = {}
        for kind, limit in self._limit.items():
            normal = self._sizes[kind, "normal"]
            if kind.template and kind not in self._signs and limit > (self._site_limit or 0) and 0 < near < everywhere:
                loud = self._site_limit or normal[len(normal) * 3 // 4]
                loud_near, loud_far = (sum(size > loud for size in self._sizes[kind, at]) for at in ("near", "normal"))
                if loud_near / near >= _LIFT * (loud_far + 1) / (everywhere - near):
                    limits[kind] = loud
        return limits

    def _followers(self) -> dict[tuple[RecordKind, Condition], list[tuple[Burst, Burst]]]:
        """Unusual bursts that go with a root's own, by their kind and their tie to it."""
        signs_in: defaultdict[str, list[Burst]] = defaultdict(list)
        for sign in (sign for signs in self._signs.values() for sign in signs):
            signs_in[sign.case.id].append(sign)
        paths = {id(case.topology): Paths(case.topology) for case in self._cases}
        found: defaultdict[tuple[RecordKind, Condition], list[tuple[Burst, Burst]]] = defaultdict(list)
        for burst in self._bursts:
            if burst.size > self._limit[burst.kind] and burst not in signs_in[burst.case.id]:
                for sign in signs_in[burst.case.id]:
                    condition = burst.condition_from(sign.device, paths[id(burst.case.topology)])
                    if condition and (sign.kind.template or burst.kind.template):
                        found[burst.kind, condition].append((sign, burst))
        return {
            key: pairs
            for key, pairs in found.items()
            if len({sign.case.id for sign, _ in pairs}) >= _MIN_CASES or not self._ceiling(key[0])
        }

    def _add_new(self, kind: RecordKind, is_symptom: bool) -> None:
        ceiling, limit = self._ceiling(kind), self._limit[kind]
        seen = f"seen in {counted(len({burst.case.id for burst in self._of_kind[kind]}), 'case')}"
        add = self._draft.add_kind
        if signs := self._signs.get(kind):
            support = f"the root's own alert in {counted(len(signs), 'case')}; {seen}"
            add(kind, "cause", support, role="fault", prior=round(min(0.7 + 0.05 * len(signs), 0.9), 2))
        elif is_symptom:
            # One that is never normal is trouble even where its root is not found.
            add(kind, "symptom", seen, **({"role": "warning"} if ceiling else {"role": "fault", "prior": 0.3}))
        elif not ceiling:
            return  # Seen too seldom to judge, so it stays unknown.
        elif limit >= ceiling and limit == self._site_limit:
            support = f"never a root so far, but as quiet in normal times as the kinds that were; {seen}"
            add(kind, "possible cause", support, role="fault", prior=0.6)
        elif any(burst.observations[0].evidence.meaning.raises for burst in self._of_kind[kind]):
            add(kind, "background", seen, role="warning")
        else:
            add(kind, "background", seen)
            return
        self._add_norm(kind)

    def _add_known(self, kind: RecordKind) -> None:
        known = self._knowledge.types[kind.id]
        normal = [burst for burst in self._of_kind[kind] if burst.where == "normal"]
        signs = self._signs.get(kind, [])
        if len(signs) >= _MIN_CASES and (known.role == "warning" or known.prior < 0.5):
            traits = known.model_dump(mode="json", exclude_defaults=True, exclude={"id", "support"}) | {
                "role": "fault",
                "prior": 0.75,
            }
            self._draft.add_kind(kind, "cause", f"the root's own alert in {counted(len(signs), 'case')}", **traits)
        elif known.role == "warning":
            return
        # One bad port must not make every port's failure normal.
        is_everywhere = len({burst.device for burst in normal}) >= _MANY_DEVICES and known.at == "device"
        if is_everywhere and len({burst.case.id for burst in normal}) * 2 >= len(self._cases):
            self._add_norm(kind)
        else:
            self._add_chronic_places(kind, [burst for burst in normal if not burst.case.faulty])

    def _add_norm(self, kind: RecordKind) -> None:
        if sizes := self._sizes[kind, "normal"]:
            support = f"{counted(len(sizes), 'burst')} away from any fault, the largest of {sizes[-1]}"
            self._draft.normal.append(
                {"type": kind.id, "up_to": self._limit[kind], "within": self._within, "support": support}
            )

    def _add_chronic_places(self, kind: RecordKind, healthy: list[Burst]) -> None:
        events: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for burst in healthy:
            for _, resource, record in burst.observations:
                events[burst.device, resource.port or resource.address or ""][burst.case.id] += record.count
        for (device, at), by_case in sorted(events.items()):
            if len(by_case) >= _MIN_CASES and device:
                norm = {"type": kind.id, "device": device} | ({"at": at} if at else {})
                support = f"in {counted(len(by_case), 'case')} without a fault"
                self._draft.normal.append(
                    norm | {"up_to": 2 * max(by_case.values()), "within": self._within, "support": support}
                )

    def _add_relation(self, effect: RecordKind, condition: Condition, pairs: list[tuple[Burst, Burst]]) -> None:
        causes = {sign.kind.id for sign, _ in pairs}
        if len(causes) >= _MIN_CASES:  # It follows different causes alike, so it will follow the others too.
            causes |= {name for name, standing in self._draft.standing.items() if standing.endswith("cause")}
        lags = [seen.time - sign.start for sign, burst in pairs for seen in burst.observations]
        self._draft.names |= {burst.kind.id: burst.kind.name for pair in pairs for burst in pair}
        self._draft.relations.append(
            {
                "cause": sorted(causes),
                "effect": effect.id,
                "when": condition,
                "lag": (round(min(*lags, 0)) - _LAG_MARGIN, round(max(*lags, 0)) + _LAG_MARGIN),
                "strength": 0.8,
                "why": "past incidents at this site spread the same way",
                "support": counted(len({sign.case.id for sign, _ in pairs}), "case"),
            }
        )

    def _add_spread(self, spreading: list[Burst]) -> None:
        """Where most incidents spread to dependents, trouble of any kind on one is likelier an effect than a root."""
        faulty = [case for case in self._cases if case.faulty]
        spread = len({sign.case.id for sign in spreading})
        faults = sorted(name for name, standing in self._draft.standing.items() if standing.endswith("cause"))
        if faults and spread >= _MIN_CASES and spread * 2 >= len(faulty) and all(len(c.roots) < 2 for c in faulty):
            self._draft.relations.append(
                {
                    "cause": faults,
                    "effect": faults,
                    "when": "downstream",
                    "lag": (-_LAG_MARGIN, self._within),
                    "strength": 0.5,
                    "why": "incidents at this site spread to what depends on their root",
                    "support": f"{spread} of {len(faulty)} incidents spread that way, and none had two roots",
                }
            )

    def _bank(self) -> None:
        types = {entry["id"] for entry in self._draft.types} | self._knowledge.types.keys()
        governed = {norm["type"] for norm in self._draft.normal if "device" not in norm}
        profiles: defaultdict[str, Counter[str]] = defaultdict(Counter)
        roots: defaultdict[str, set[str]] = defaultdict(set)
        for burst in self._bursts:
            if burst.kind.id in types and (burst.kind.id not in governed or burst.size > self._limit[burst.kind]):
                profiles[burst.case.id][burst.kind.id] += 1
            if burst in self._signs.get(burst.kind, ()):
                roots[burst.case.id].add(burst.kind.id)
        for case in self._cases:
            entry = {
                "id": case.id,
                "faulty": case.faulty,
                "devices": tuple(case.roots),
                "types": tuple(sorted(roots[case.id])),
            }
            entry["profile"] = dict(sorted(profiles[case.id].items()))
            self._draft.cases.append({key: value for key, value in entry.items() if value or key == "faulty"})
