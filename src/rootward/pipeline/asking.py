"""Answers a question about a diagnosed incident: by a model if there is one, and otherwise by rules."""

from typing import TYPE_CHECKING

from rootward.model.answer import MAX_QUESTION, Answer
from rootward.tools.questions import UNDERSTOOD, by_rules, verdict
from rootward.tools.view import View
from rootward.util.errors import InputError
from rootward.util.redact import redact

if TYPE_CHECKING:
    from rootward.llm.session import LlmSession

TOKENS = 40_000
_BY_MODEL = "A model's words. Code checked that their names and numbers are in the lines cited, and not the reasoning."


def checked_question(question: str) -> str:
    if not (text := " ".join(question.split())) or len(text) > MAX_QUESTION:
        raise InputError(
            f"a question has from 1 to {MAX_QUESTION} characters", hint='for example: "is it the network?"'
        )
    return redact(text)


def ask(view: View, question: str, llm: "LlmSession | None" = None) -> Answer:
    question, statements, basis = checked_question(question), None, _BY_MODEL
    if llm:
        from rootward.llm.asking import by_model

        if not (statements := by_model(view, question, llm)) and not llm.warnings():
            llm.warn("the model gave no answer")
    is_by_model = bool(statements)
    if not statements:
        statements, basis = by_rules(view, question), "By rules, from the diagnosis."
    if not statements:
        statements, basis = list(verdict(view)), f"This is only the diagnosis. With no model, ask about {UNDERSTOOD}."
    return Answer(
        question=question,
        statements=statements,
        by_model=is_by_model,
        basis=f"{basis} The diagnosis stands: {view.diagnosis.summary}" if is_by_model else basis,
        verdict=view.diagnosis.verdict,
        summary=view.diagnosis.summary,
        warnings=llm.warnings() if llm and not is_by_model else [],
        model=llm.use() if llm else None,
    )
