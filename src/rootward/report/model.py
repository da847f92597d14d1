"""Describes what a language model gave, and what it cost."""

from rootward.model.diagnosis import ModelUse
from rootward.util.text import counted, listed


def contributions(use: ModelUse) -> list[str]:
    if use.narrative:
        return [f"Its explanation: {use.narrative}", *use.contributions]
    return use.contributions


def hypotheses(use: ModelUse) -> list[str]:
    return [f"{each.summary} See {listed(source[:120] for source in each.sources)}." for each in use.hypotheses]


def rejections(use: ModelUse) -> list[str]:
    return list(dict.fromkeys(f"On {each.subject}: {each.why}." for each in use.rejected))


def usage(use: ModelUse) -> str:
    if not use.questions:
        return f"{use.name} was asked nothing"
    cost = "price unknown" if use.cost_usd is None else f"${use.cost_usd:.4f}"
    tokens = f"{use.input_tokens:,} tokens in, {use.output_tokens:,} out"
    accepted = f"{use.accepted:,} of {counted(use.replies, 'reply', 'replies')} accepted"
    return f"{use.name}: {accepted}; {tokens}; {cost}; {use.seconds:.1f} s"
