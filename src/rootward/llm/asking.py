"""A model answers a question through the tools. Code checks each sentence against what it cites."""

import re
from typing import Annotated

from rootward.llm.lookups import CALLS, LONGEST_ROW, Call, Calls, Lookups, know_names
from rootward.llm.question import Question, Refusal, Shape, at_most
from rootward.llm.session import LlmSession, plain
from rootward.model.answer import MAX_QUESTION, Statement
from rootward.tools.questions import cited, devices_named
from rootward.tools.result import text_of
from rootward.tools.view import View

MAX_TURNS = 6
_MAX_SENTENCES = 4
_TASK = f"""\
Answer an engineer's question about a network incident, from what the tools show. Say so if they do not settle it.
Fields: {CALLS}; sentences, the answer, once you need no more calls. Each has its text, and cites the ids of the rows \
that it rests on. Every device, port, address and number in it must be in those rows, so work out no figure."""
_FACT = re.compile(r"[\w./:-]*\d(?:[\w./:-]*\w)?")


class Said(Shape):
    text: Annotated[str, at_most(300, "maxLength")]
    cites: Annotated[list[str], at_most(4)]


class Turn(Shape):
    calls: Calls
    sentences: Annotated[list[Said], at_most(_MAX_SENTENCES)]


def by_model(view: View, question: str, llm: LlmSession) -> list[Statement] | None:
    """None if it gives no answer that holds. It is told once why one did not."""
    know_names(llm, view)
    lookups, refusals = Lookups(view, llm), list[str]()
    lookups.run([Call(tool="get_findings", arguments=[])])

    def checked(turn: Turn) -> tuple[Turn, list[Statement]]:
        try:
            return turn, [_checked(each, lookups, view, question) for each in turn.sentences[:_MAX_SENTENCES]]
        except Refusal as refusal:
            refusals.append(str(refusal))
            raise

    for number in range(1, MAX_TURNS + 1):
        task = f"{_TASK}\n{lookups.menu}" + "\nThis is your last turn, so make no call." * (number == MAX_TURNS)
        parts = [question[at : at + LONGEST_ROW] for at in range(0, MAX_QUESTION, LONGEST_ROW)]
        facts = {"question": list(filter(None, parts)), "your last answer was refused": refusals[-1:]}
        choices = {"tool": lookups.names}
        asked = Question(
            "its answer", task, Turn, facts, lookups.sections, choices, minor=lookups.earlier, longest=LONGEST_ROW
        )
        before = len(refusals)
        if result := llm.ask(asked, checked):
            if result[1] or not lookups.run(result[0].calls):
                return result[1] or None
        elif before or not refusals:
            break
    return None


def _checked(said: Said, lookups: Lookups, view: View, question: str) -> Statement:
    text = plain(said.text, 400)
    if unknown := next((name for name in said.cites if name not in lookups.rows), None):
        raise Refusal(f"{unknown}: no such row was shown")
    if not (said.cites and text):
        raise Refusal(f'"{text[:80]}" cites nothing')
    rows = [lookups.rows[name] for name in dict.fromkeys(said.cites)]
    shown = " ".join([question, *(f"{row['id']} {row.get('source', '')} {text_of(row)}" for row in rows)]).lower()
    for word in (*devices_named(view, text), *_FACT.findall(text)):
        # An ISO time has a T before its hour, and a Z after it.
        if not re.search(rf"(?:(?<![\w.])|(?<=\dt)){re.escape(word.lower())}(?![a-y\d]|\.\d{{1,3}}\b(?!z))", shown):
            raise Refusal(f"{word} is not in what the sentence cites")
    return Statement(text=text, citations=list(map(cited, rows)))
