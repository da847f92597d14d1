"""The model as the live planner. It picks from a list of typed probes, and never spells a command."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from rootward.causal.assessment import Assessment
from rootward.detect.state.state import NetworkState
from rootward.knowledge.base import Knowledge
from rootward.llm.question import Question, Refusal, Sentence, Shape, at_most
from rootward.llm.session import LlmSession, plain
from rootward.model.diagnosis import Hypothesis
from rootward.model.findings import ALIVE
from rootward.network.bundle import OF_A_MODEL, CommandOutput
from rootward.network.requests import Need, Request
from rootward.platforms.probes.menu import READS, TESTS, has_menu
from rootward.report.messages import Messages

_ROUNDS = 4
MAX_PROBES = 3
MAX_DEVICES = 12
MAX_LINES = 40
_SHORTEST_QUOTE = 6
_PROMPT_TOKENS = 5000
WHY = "what the model asked for"
NONE = "none"

SAVED = "saved_output"

_ORDERING = """\
You plan the probing of a network that may have a fault. Choose what to do next. Prefer what best tells the \
possible causes apart.
Field: next, the id of one of the options."""
_PURSUING = f"""\
Automatic checks have looked at a network. Find the cause of its symptoms. Pick probes to see their output, and \
then state what it shows.
Fields: probes, each with a probe's name, the device to run it on, and a target, which is a device for \
{", ".join(TESTS)}, the id of an output for {SAVED}, and otherwise "{NONE}"; hypotheses, each with a fault's type, \
the device at fault, the id of the evidence, a quote copied exactly from that evidence, and why it is the cause. \
Either list may be empty. Pick no probe once you are done."""


class Next(Shape):
    next: str


class Pick(Shape):
    probe: str
    device: str
    target: str


class Idea(Shape):
    type: str
    device: str
    evidence: str
    quote: Sentence
    why: Sentence


class Move(Shape):
    probes: Annotated[list[Pick], at_most(MAX_PROBES)]
    hypotheses: Annotated[list[Idea], at_most(2)]


class ModelPlanner:
    def __init__(self, llm: LlmSession, knowledge: Knowledge, may_probe: bool = True) -> None:
        self._llm, self._may_probe = llm, may_probe
        self._types = [kind.id for kind in knowledge.types.values() if kind.role == "fault"]
        self._rounds = 0
        self._picked: list[tuple[str, str]] = []
        """Each device and command whose output it asked to see."""

    def __call__(self, assessment: Assessment, planned: list[Need]) -> list[Need]:
        if not self._llm.may_ask:
            return planned
        state = assessment.found.state
        self._llm.know_names([*state.devices, *state.names])
        if planned:
            return self._first_of(assessment, planned) if self._llm.everywhere else planned
        is_open = not assessment.is_settled and bool(assessment.unexplained or assessment.found.query.names_something)
        while self._rounds < _ROUNDS and (is_open or (self._llm.everywhere and state.symptoms)):
            self._rounds += 1
            before = len(self._picked)
            needs = self._llm.ask(self._question(assessment), partial(self._checked, assessment))
            if len(self._picked) == before:
                self._rounds = _ROUNDS
            elif needs and self._rounds < _ROUNDS:
                return needs
        return []

    def _first_of(self, assessment: Assessment, planned: list[Need]) -> list[Need]:
        """The order within a round is free. That of the rounds is not, since tests overwrite what reads would show."""
        purposes = {f"o{n}": why for n, (why, _) in enumerate(Counter(w.why for w in planned).most_common(12), 1)}
        if len(purposes) < 2:
            return planned

        def checked(answer: Next) -> list[Need]:
            if answer.next not in purposes:
                raise Refusal(f"{answer.next}: no such option")
            return [need for need in planned if need.why == purposes[answer.next]]

        words = assessment.analysis.graph.knowledge.messages
        options = {"options": [f"{name} {words.get(why, why)}" for name, why in purposes.items()]}
        question = Question("the next probes", _ORDERING, Next, options, _findings(assessment), {"next": [*purposes]})
        return self._llm.ask(question, checked) or planned

    def _question(self, assessment: Assessment) -> Question[Move]:
        state, devices = assessment.found.state, _devices_near(assessment)
        shown = self._shown(state)
        outputs = {
            f"{name}, output of a probe": [f"{seen.device}$ {seen.command[:80]}", *_lines(seen)]
            for name, seen in reversed(shown.items())
            if (seen.device, seen.command) in self._picked
        }
        saved = {
            name: each
            for name, each in _by_id(state)
            if each.device in devices and not self._can_probe(state, each.device)
        }
        saved = dict([*saved.items()][:24])
        probes = [*READS, *TESTS] if any(self._can_probe(state, name) for name in devices) else []
        if saved:
            probes.append(SAVED)
        links = [link for link in state.network.links if {link.a.device, link.b.device} <= set(devices)]
        last = self._rounds == _ROUNDS
        return Question(
            subject="its probes and hypotheses",
            task=f"{_PURSUING} This is your last turn, so pick no probe." if last else _PURSUING,
            shape=Move,
            facts={
                "devices": [
                    f"{name} {' '.join(map(str, state.network.addresses(state.devices[name])[:3]))}" for name in devices
                ],
                "probes": [" ".join(probes)],
                "fault types": [" ".join(self._types[at : at + 5]) for at in range(0, len(self._types), 5)],
            },
            context=_findings(assessment)
            | outputs
            | {
                "links": [f"{link.a.device} {link.a.port} to {link.b.device} {link.b.port}" for link in links],
                "saved outputs": [f"{name} {each.device}$ {each.command[:60]}" for name, each in saved.items()],
                "ruled out": ["; ".join(_ruled_out(assessment))],
            },
            choices={"probe": probes, "device": devices, "target": [NONE, *devices, *saved], "evidence": [*shown]},
            tokens=_PROMPT_TOKENS,
            longest=240,
        )

    def _checked(self, assessment: Assessment, move: Move) -> list[Need]:
        state = assessment.found.state
        hypotheses = [self._hypothesis(state, idea) for idea in move.hypotheses[:2]]
        picks = [self._probe(state, pick) for pick in move.probes[:MAX_PROBES]]
        self._llm.hypotheses = hypotheses or self._llm.hypotheses
        made = {(each.device, each.command) for each in state.snapshot.observations}
        needs: list[Need] = []
        if self._rounds >= _ROUNDS:
            return []
        for device, command, request in picks:
            if (device, command) not in self._picked:
                self._picked.append((device, command))
                self._llm.contributions.append(f"It looked at {device}$ {command[:80]}")
                if request and (device, command) not in made:
                    needs.append(Need(device, request, OF_A_MODEL, WHY))
        return needs

    def _probe(self, state: NetworkState, pick: Pick) -> tuple[str, str, Request | None]:
        if pick.probe == SAVED:
            if (seen := dict(_by_id(state)).get(pick.target)) is None:
                raise Refusal(f"{pick.target}: no such output")
            return seen.device, seen.command, None
        if not self._can_probe(state, pick.device):
            raise Refusal(f"{pick.device}: no such device can be probed")
        request: Request | None = READS.get(pick.probe)
        if pick.probe in TESTS:
            is_known = pick.target in state.devices and state.devices[pick.target].is_listed
            addresses = state.network.addresses(state.devices[pick.target]) if is_known else []
            if not addresses:
                raise Refusal(f"{pick.target}: no such target")
            request = TESTS[pick.probe](addresses[0])
        if not request or not (command := state.snapshot.command_for(state.devices[pick.device], request)):
            raise Refusal(f"{pick.probe}: no such probe")
        return pick.device, command, request

    def _hypothesis(self, state: NetworkState, idea: Idea) -> Hypothesis:
        if (seen := self._shown(state).get(idea.evidence)) is None:
            raise Refusal(f"{idea.evidence}: no such evidence")
        quote = " ".join(idea.quote.split())
        if len(quote) < _SHORTEST_QUOTE or quote not in " ".join(seen.output.split()):
            raise Refusal(f'"{quote[:80]}" is not in {idea.evidence}')
        if idea.type not in self._types:
            raise Refusal(f"{idea.type}: no such fault type")
        if idea.device not in state.devices:
            raise Refusal(f"{idea.device}: no such device")
        why = plain(idea.why, 200).rstrip(".")
        return Hypothesis(
            summary=f'{idea.type} on {idea.device}: {why}. It quotes "{plain(quote, 200)}".',
            type=idea.type,
            devices=[idea.device],
            sources=[seen.source or f"{seen.device}$ {seen.command}"],
        )

    def _shown(self, state: NetworkState) -> dict[str, CommandOutput]:
        """The output behind each symptom, and that which it picked."""
        cited = {f"e{quote.observation + 1}" for each in state.symptoms[:MAX_DEVICES] for quote in each.evidence[:1]}
        return {
            name: each for name, each in _by_id(state) if name in cited or (each.device, each.command) in self._picked
        }

    def _can_probe(self, state: NetworkState, name: str) -> bool:
        """Of another platform, and of pasted output, there is only what has been read already."""
        device = state.devices.get(name) if self._may_probe else None
        return device is not None and device.is_listed and has_menu(device.platform) and not device.unanswered


def _by_id(state: NetworkState) -> Iterator[tuple[str, CommandOutput]]:
    return ((f"e{number}", each) for number, each in enumerate(state.snapshot.observations, 1))


def _lines(seen: CommandOutput) -> list[str]:
    return [" ".join(line.split()) for line in seen.output.splitlines() if line.strip(" !")][:MAX_LINES] or [
        "no output"
    ]


def _messages(assessment: Assessment) -> Messages:
    return Messages(assessment.analysis.graph.knowledge, assessment.analysis.graph.paths.topology)


def _ruled_out(assessment: Assessment) -> list[str]:
    subjects = dict.fromkeys(each.subject for each in assessment.found.findings.normal if each.subject != ALIVE)
    return [_messages(assessment).say(f"subject_{name}") for name in subjects]


def _findings(assessment: Assessment) -> dict[str, list[str]]:
    analysis, messages, query = assessment.analysis, _messages(assessment), assessment.found.query
    symptoms = [
        messages.statement(each.anomaly)
        + "".join(f"; e{line.observation + 1}: {line.text}" for line in each.evidence[:1])
        for each in assessment.found.state.symptoms[:MAX_DEVICES]
    ]
    rejected = [(root.anomaly, root.doubt) for root in analysis.roots if root.is_rejected and root.doubt]
    return {
        "complaint": [query.text] if query.text else [],
        "symptoms": symptoms,
        "findings": [messages.statement(root.anomaly) for root in analysis.causes[:4]],
        "candidates": [f"{messages.statement(each)} ({messages.explain(doubt)})" for each, doubt in rejected[:4]],
        "harmless so far": [messages.statement(each) for each in analysis.unplaced if each.blamed][:4],
    }


def _devices_near(assessment: Assessment) -> list[str]:
    """Those that most symptoms involve."""
    state = assessment.found.state
    involved = Counter(name for each in assessment.unexplained or state.symptoms for name in sorted(each.involves))
    named = sorted(assessment.found.query.scope(state)) if assessment.found.query.names_something else []
    ranked = dict.fromkeys([*(name for name, _ in involved.most_common()), *named, *state.devices])
    return [name for name in ranked if name in state.devices][:MAX_DEVICES]
