"""Asks what a message that no pack knows means, and turns the answer into a signature."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from rootward.causal.analysis import Analysis
from rootward.detect.logs.dedup import WINDOW
from rootward.detect.logs.interpretation import is_alarming
from rootward.knowledge.base import Knowledge
from rootward.knowledge.matcher import Matcher
from rootward.knowledge.patterns import PatternError
from rootward.knowledge.schema import PACK_FORMAT, Pack, Signature
from rootward.learn.templates import LogTemplate, LogTemplates, capturing
from rootward.llm.privacy import reads_like_an_instruction
from rootward.llm.question import Question, Refusal, Shape, Unproven
from rootward.llm.session import LlmSession
from rootward.model.anomaly import UNKNOWN_TYPE
from rootward.model.evidence import NOTICE, LogEvent, SignatureMatch
from rootward.tools.view import View
from rootward.util.text import counted

MAX_KINDS = 40
_MAX_HARMLESS = 10
_MAX_RECORDS = 20_000
"""From which kinds are mined."""
_SAMPLES = 3
_WRONG_SETTING = "misconfiguration"
ROUTINE, UNSURE = "routine", "unsure"

_TASK = f"""\
A network device logged a message that is in no catalog. Say which of the anomaly types it reports.
Fields: evidence, the id of a line of the message; type, one of the types, or "{ROUTINE}" if it reports no trouble, \
or "{UNSURE}"; state, "raised", or "cleared" if it says that the trouble is over; port, the device's own interface \
as that line spells it, or ""; peer, the other end of a session as that line spells it, or ""."""
_WORD = re.compile(r"[A-Za-z0-9](?:[\w./:-]{0,60}[A-Za-z0-9])?")


Meanings = dict[LogEvent, SignatureMatch]


class Typing(Shape):
    evidence: str
    type: str
    state: Literal["raised", "cleared"]
    port: str
    peer: str


@dataclass(eq=False)
class Kind:
    template: LogTemplate
    records: list[LogEvent]
    is_severe: bool


class Proposal(NamedTuple):
    kind: Kind
    type: str
    entry: dict[str, Any]
    """As a pack has it."""

    @property
    def claim(self) -> tuple[Kind, str, bool]:
        return self.kind, self.type, "clears" in self.entry


class Unknowns:
    """The kinds of message in an incident that no pack knows, the gravest first."""

    def __init__(self, view: View, llm: LlmSession) -> None:
        assert view.reading
        knowledge = view.reading.knowledge
        self._topology, self._knowledge, self._llm = view.topology, knowledge, llm
        self._evidence = view.reading.evidence
        self.records = [each for each in self._evidence if each.meaning.signature is None and each.message is not None]
        mined = sorted(self.records, key=lambda record: not is_alarming(record))[:_MAX_RECORDS]
        templates, by_template = LogTemplates(mined), defaultdict(list)
        for record in sorted(mined, key=lambda record: (record.time or 0, record.text)):
            by_template[templates.of(record)].append(record)
        kinds = [Kind(template, own, any(map(is_alarming, own))) for template, own in by_template.items()]
        kinds.sort(key=lambda kind: (not kind.is_severe, -len(kind.records), kind.template.id))
        self._kind_of = {record: kind for kind in kinds for record in kind.records}
        kinds = [kind for kind in kinds if (kind.template.tag or kind.template.pattern) and self._may_be_sent(kind)]
        severe = sum(kind.is_severe for kind in kinds)
        self.kinds = kinds[: min(severe + _MAX_HARMLESS, MAX_KINDS)]
        if severe > MAX_KINDS:
            llm.warn(f"the model was not asked about {counted(severe - MAX_KINDS, 'kind')} of severe message")
        logged = {name for each in knowledge.signatures for name in each.means} - {UNKNOWN_TYPE}
        # The question must fit a small model's window, so of a family of wrong settings only the family is offered.
        families = {lineage[-2] for name in logged if (lineage := knowledge.lineage(name))[-1] == _WRONG_SETTING}
        offered = families | (logged - knowledge.kinds_of([_WRONG_SETTING]))
        self._types = [name for name in knowledge.types if name in offered and not name.startswith("site_")]
        self._known: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
        for each in view.anomalies.values() if self.kinds else ():
            if each.start and each.device and each.evidence and each.type != UNKNOWN_TYPE:
                self._known[each.device].append(
                    (each.start.timestamp(), f"{each.type} on {each.device} {each.port or ''}")
                )

    def proposals(self, voter: int, refused: Callable[[], None]) -> list[Proposal]:
        def checked(kind: Kind, answer: Typing) -> Proposal | None:
            try:
                return self._checked(kind, _samples(kind), answer)
            except Refusal:
                refused()
                raise

        def asked(kind: Kind) -> Proposal | None:
            return self._llm.ask(self._question(kind, _samples(kind), voter), partial(checked, kind))

        return list(filter(None, self._llm.each(asked, self.kinds)))

    def meanings(self, proposals: list[Proposal], by_rules: Analysis) -> Meanings:
        """Beside a cause that the rules have, mere information is not read as a fault."""
        is_open = by_rules.verdict == "inconclusive"
        grave = (
            each
            for each in proposals
            if is_open or each.kind.is_severe or (each.kind.records[0].severity or 0) <= NOTICE
        )
        return self._by_signatures([each.entry for each in grave if each.type != ROUTINE])

    def reading_of(self, cited: LogEvent, name: str, port: str, peer: str) -> tuple[Proposal | None, Meanings]:
        """An agent's, of any one line. Raises Refusal, or Unproven if the knowledge has no such type."""
        record = next(e for e in self._evidence if (e.line, e.file, e.text) == (cited.line, cited.file, cited.text))
        if record.meaning.signature:
            if name not in record.meaning.raises or len(record.meaning.raises) < 2:
                raise Refusal(f"the packs know what the line at {record.source} means")
            return None, {record: record.meaning._replace(raises=(name,))}
        if name not in self._knowledge.types or name == UNKNOWN_TYPE or record.message is None:
            raise Unproven("The knowledge has no such type")
        kind = self._kind_of.get(record) or Kind(LogTemplates([record]).of(record), [record], is_alarming(record))
        proposal = self._proposal(kind, record, Typing(evidence="", type=name, state="raised", port=port, peer=peer))
        return proposal, self._by_signatures([proposal.entry])

    def _by_signatures(self, entries: list[dict[str, Any]]) -> Meanings:
        """By the same means as the drafted pack. To call a message routine is left to the person who accepts that."""
        if not entries:
            return {}
        pack = Pack.model_validate({"format": PACK_FORMAT, "signatures": entries})
        drafted = Knowledge([Pack(format=PACK_FORMAT, reasons=tuple(self._knowledge.reasons)), pack])
        meanings = {}
        for record in self.records:
            # A port that was only guessed from the text must not overrule the signature's.
            is_guess = record.meaning.port and not record.polled
            meaning = drafted.matcher.meaning_of(replace(record, interface=None) if is_guess else record)
            if meaning.signature:
                ended = meaning._replace(raises=(), clears=meaning.raises + meaning.clears)
                meanings[record] = ended if record.is_recovery else meaning
        return meanings

    def _may_be_sent(self, kind: Kind) -> bool:
        for record in _samples(kind).values():
            if reads_like_an_instruction(_text(record)):
                self._llm.warn(f"{record.source} reads like an instruction, so the model was not shown it")
                return False
        return True

    def _question(self, kind: Kind, samples: dict[str, LogEvent], voter: int) -> Question[Typing]:
        first = kind.records[0]
        device, time = first.device or "", first.time or 0
        words = (word for record in samples.values() for word in _WORD.findall((record.message or "")[:400]))
        names = [word for word in dict.fromkeys(words) if re.search(r"\d", word) or self._topology.find(word)][:16]
        near = [device, *self._topology.neighbours(device)[:50]]
        known = sorted((abs(at - time), what) for name in near for at, what in self._known.get(name, ()))
        # A model that only takes what comes first would otherwise agree with itself in every swarm.
        types = random.Random(voter).sample(self._types, len(self._types))
        devices = len({record.device for record in kind.records})
        return Question(
            subject=f"the message at {first.source}",
            task=_TASK,
            shape=Typing,
            facts={
                "message": [f"{name} from {record.device}: {_text(record)}" for name, record in samples.items()],
                "seen": [
                    f"{counted(len(kind.records), 'time')} on {counted(devices, 'device')}, severity {first.severity}"
                ],
                "types": [" ".join(types[at : at + 12]) for at in range(0, len(types), 12)],
            },
            context={
                "known anomalies nearby": list(dict.fromkeys(what for apart, what in known if apart <= WINDOW))[:8],
                "links": [f"{device} {c.port or ''} to {c.far_device}" for c in self._topology.cables(device)[:6]],
            },
            choices={"evidence": list(samples), "port": ["", *names], "peer": ["", *names]}
            | {"type": [*types, ROUTINE, UNSURE]},
            voter=voter,
        )

    def _checked(self, kind: Kind, samples: dict[str, LogEvent], answer: Typing) -> Proposal | None:
        if (record := samples.get(answer.evidence)) is None:
            raise Refusal(f"{answer.evidence}: no such evidence")
        if answer.type == UNSURE:
            return None
        if answer.type not in (*self._types, ROUTINE):
            raise Refusal(f"{answer.type}: no such anomaly type")
        return self._proposal(kind, record, answer)

    def _proposal(self, kind: Kind, record: LogEvent, answer: Typing) -> Proposal:
        entry = kind.template.signature() | {"id": f"drafted.{kind.template.id}"}
        if answer.type == ROUTINE:
            return Proposal(kind, ROUTINE, entry | {"routine": True})
        at = self._knowledge.types[answer.type].at
        wanted = {"port": answer.port * (at in ("port", "session")), "peer": answer.peer * (at == "session")}
        fields = {name: word for name, word in wanted.items() if word}
        if fields:
            if (pattern := capturing(kind.template, record, fields)) is None:
                raise Refusal(f"the message does not name {' and '.join(fields.values())}")
            entry["match"] = pattern
        elif at in ("port", "session") and not record.polled:
            if not record.meaning.port and at == "port":
                raise Refusal(f"{answer.type} is a fault of a port, and none was named")
            entry["expect"] = {"port": None}
        entry["means" if answer.state == "raised" else "clears"] = answer.type
        entry["example"] = _example(record)
        _try_out(entry, record, fields if "{" in entry.get("match", "") else {})
        return Proposal(kind, answer.type, entry)


def _try_out(entry: dict[str, Any], record: LogEvent, fields: dict[str, str]) -> None:
    try:
        signature = Signature.model_validate(entry)
        matcher = Matcher(lambda: [signature], [])
        meaning = (matcher.alert_meaning if record.polled else matcher.meaning)(record.tag, record.message or "")
    except (ValidationError, PatternError):
        raise Refusal("no signature can be made of it") from None
    if meaning.signature is None or any(getattr(meaning, name) != word for name, word in fields.items()):
        raise Refusal("the signature that it implies does not read the message")


def _samples(kind: Kind) -> dict[str, LogEvent]:
    distinct = {record.message: record for record in kind.records[:100][::-1]}
    return {f"e{number}": record for number, record in enumerate([*distinct.values()][::-1][:_SAMPLES], 1)}


def _text(record: LogEvent) -> str:
    return ": ".join(filter(None, [record.tag, record.message]))


def _example(record: LogEvent) -> str:
    message = (record.message or "")[:601]
    return f"{record.tag or ''} | {message}" if record.polled else ": ".join(filter(None, [record.tag, message]))
