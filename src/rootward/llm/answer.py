"""Finds the answer in a model's reply."""

import json
import re

from pydantic import ValidationError

from rootward.llm.privacy import Mask
from rootward.llm.question import A, Refusal, Reply

_MAX_REPLY_LENGTH = 100_000
_THINKING = re.compile(r"^.*</think>", re.DOTALL)
_OBJECT = re.compile(r'\{\s*["}]')


def answer_in(reply: Reply, shape: type[A], mask: Mask) -> A:
    """A model may think aloud first, or put its JSON in a fence. Raises Refusal."""
    # What looks like an answer in a reply that was cut off may be a draft in its reasoning.
    if reply.ending == "cut":
        raise Refusal("it was cut off at its limit of tokens")
    if reply.ending == "declined":
        raise Refusal("the model or its provider declined to answer")
    text = _THINKING.sub("", reply.text[:_MAX_REPLY_LENGTH])
    if not (start := _OBJECT.search(text)):
        raise Refusal("it is not JSON" if text.strip() else "it is empty")
    try:
        value, _ = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        return shape.model_validate(mask.restore(value))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Refusal(f"it has the wrong shape: {'.'.join(map(str, error['loc']))}: {error['msg']}") from None
    except (ValueError, RecursionError):
        raise Refusal("it is not JSON") from None
