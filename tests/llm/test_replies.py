"""Replies that are no whole answer."""

import json

import pytest

from benchmarks.scripted_model import sensible
from rootward.llm.client import CONCURRENCY
from tests.llm.incidents import ROOT, UNKNOWN_STORM, roots
from tests.llm.servers import Endless, Status


def completion(ending="stop", **message):
    choice = {"index": 0, "finish_reason": ending, "message": {"role": "assistant"} | message}
    return json.dumps(
        {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
    ).encode()


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (lambda answer: completion("length", content=f"Perhaps {answer}, but"), "cut off"),
        (lambda answer: completion(content="<think>Perhaps.</think>"), "it is empty"),
        (lambda answer: completion(content=None, refusal="no"), "declined"),
    ],
)
def test_it_is_rejected_for_its_own_reason_and_replays_so(storm, serve, reply, why):
    server = serve(lambda *asked: reply(json.dumps(sensible(*asked))))
    for options in ((*server.options, "--model-record", "r.jsonl"), ("--model-replay", "r.jsonl")):
        result = storm(UNKNOWN_STORM, *options).json()
        assert result["verdict"] == "inconclusive"
        assert why in result["model"]["rejected"][0]["why"]
        assert ("--max-reply-tokens" in result["warnings"][0]) == (why == "cut off")


def test_a_longer_reply_can_be_allowed_and_missing_usage_is_estimated(storm, serve):
    server = serve(lambda *asked: completion(content="With {braces}: " + json.dumps(sensible(*asked))))
    result = storm(UNKNOWN_STORM, *server.options, "--max-reply-tokens", 9000).json()
    assert (roots(result), server.bodies[0]["max_tokens"]) == (ROOT, 9000)
    assert min(result["model"]["input_tokens"], result["model"]["output_tokens"]) > 0


@pytest.mark.parametrize("status", [408, 409])
def test_a_passing_status_is_tried_again(storm, serve, status):
    failures = iter([Status(status)])
    server = serve(lambda *asked: next(failures, None) or sensible(*asked))
    result = storm(UNKNOWN_STORM, *server.options).json()
    assert (roots(result), result["warnings"]) == (ROOT, [])


@pytest.mark.parametrize(
    ("model", "endless"),
    [
        ("scripted", Endless()),
        ("scripted", Endless(is_compressed=True)),
        ("scripted", Endless(code=500)),
        ("scripted", Endless(content_type="text/event-stream")),
        ("openai:made-up", Endless()),
        ("anthropic:made-up", Endless(content_type="text/event-stream")),
        ("google:made-up", Endless(is_compressed=True)),
    ],
)
def test_an_endless_reply_is_cut_off_and_the_rules_still_answer(storm, serve, monkeypatch, model, endless):
    server = serve(endless)
    for provider, address in {"OPENAI": "OPENAI", "ANTHROPIC": "ANTHROPIC", "GOOGLE": "GOOGLE_GEMINI"}.items():
        monkeypatch.setenv(f"{provider}_API_KEY", "made-up")
        monkeypatch.setenv(f"{address}_BASE_URL", server.url)
    result = storm(UNKNOWN_STORM, *(("--model", model) if ":" in model else server.options)).json()
    assert result["verdict"] == "inconclusive"
    assert "its reply was longer than" in result["warnings"][0]
    assert len(server.bodies) <= CONCURRENCY  # None is tried again.
