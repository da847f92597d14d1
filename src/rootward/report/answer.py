"""An answer, for the terminal and as Markdown."""

from rootward.model.answer import Answer, CitedFact
from rootward.report import model
from rootward.report.markdown_text import code, prose
from rootward.report.screen import Screen


def _footer(answer: Answer) -> list[str]:
    return [answer.basis, *([model.usage(answer.model)] if answer.model else [])]


def _place(fact: CitedFact) -> str:
    return fact.source or fact.id


def print_answer(answer: Answer) -> None:
    screen = Screen()
    for statement in answer.statements:
        screen.paragraph(statement.text)
        for fact in statement.citations:
            screen.paragraph(f"{_place(fact)}  {fact.text}", "    ", "dim")
    print()
    for line in _footer(answer):
        screen.paragraph(line, style="dim")


def render_answer(answer: Answer) -> str:
    blocks = [f"**Question:** {prose(answer.question)}"]
    for statement in answer.statements:
        blocks.append(prose(statement.text))
        blocks.append("\n".join(f"- {code(_place(each))} {code(each.text)}" for each in statement.citations))
    return "\n\n".join(filter(None, [*blocks, *map(prose, _footer(answer))])) + "\n"
