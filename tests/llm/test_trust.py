"""What is sent, what it may cost, and what happens when that goes wrong."""

import json
import socket
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scripted_model import Scripted, sections, sensible
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.privacy import Mask
from rootward.llm.question import Question, Shape, request_for
from rootward.llm.session import LlmSession
from rootward.llm.swarm.messages import Typing
from tests.llm.incidents import ROOT, UNKNOWN_STORM, roots
from tests.llm.servers import Status
from tests.support import DEVICES, LINKS, line, uplink
from tests.support import ROOT as REPOSITORY


class Chosen(Shape):
    type: str


PRIVATE = line(
    0, "leaf1", "%ACME-3-AUTH: user alice from 198.51.100.7 at noc.example.net sent password hunter2 to-spine2-a"
)


def test_secrets_are_never_sent_recorded_or_drafted(storm, serve):
    server = serve()
    result = storm([PRIVATE], *server.options, "--model-record", "r.jsonl", "--draft", "d.yaml")
    for text in (server.sent, Path("r.jsonl").read_text(), Path("d.yaml").read_text(), result.out):
        assert "198.51.100.7" in text
        assert "hunter2" not in text


@pytest.mark.parametrize(
    ("options", "is_masked"),
    [(["--model", "openai:gpt-5"], True), (["--model", "m", "--model-url", "https://llm.example.net/v1"], True),
     (["--model", "m", "--model-url", "http://127.0.0.1.example.net/v1"], True), (["--model", "ollama:big:cloud"], True),
     (["--model", "m", "--model-url", "http://[::1]:8080"], False), (["--model", "ollama:qwen3"], False),
     (["--model", "openai:gpt-5", "--no-mask"], False)],
)  # fmt: skip
def test_a_model_that_is_not_on_this_machine_sees_no_names_by_default(storm, monkeypatch, options, is_masked):
    monkeypatch.setenv("OLLAMA_BASE_URL", "http://localhost:11434/v1")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    prompts = storm([*UNKNOWN_STORM, PRIVATE], *options, "--show-prompts", "--model-everywhere").err
    prompts = prompts[prompts.index("{") :]  # What comes before is for the user.
    assert '"prompt"' in prompts and ("198.51.100.7" in prompts, "HOST#" in prompts) == (not is_masked, is_masked)


def test_a_masked_recording_replays_with_no_option(storm, serve):
    storm(UNKNOWN_STORM, *serve().options, "--mask", "--model-record", "tape.jsonl")
    assert roots(storm(UNKNOWN_STORM, "--model-replay", "tape.jsonl").json()) == ROOT


def test_names_and_addresses_are_masked_and_restored(storm, serve):
    server = serve()
    result = storm([*UNKNOWN_STORM, PRIVATE], *server.options, "--mask", "--model-everywhere").json()
    assert roots(result) == ROOT
    assert "HOST#" not in json.dumps(result)
    for private in ("leaf", "spine", "alice", "198.51", "example", "hunter2"):
        assert private not in server.sent


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("R1 to r1_uplink and r10", "HOST#1 to HOST#1_uplink and r10"),
        ("core-sw.1 on Gi0/1", "HOST#1 on Gi0/1"),
        ("10.0.0.1/24, 2001:db8::1, fe80::1%eth0 at 09:15:02", "ADDR#1/24, ADDR#2, ADDR#3%eth0 at 09:15:02"),
        ("00:00:5e:00:53:01 or 0000.5e00.5301", "ADDR#1 or ADDR#2"),
        ("mail ops@example.net via r1.dc.example.net", "mail ADDR#1 via HOST#2"),
        ("HOST#1 r1", "HOST 1 HOST#1"),
        ("network 10.0.0.0 0.0.0.255 or 255.255.255.252", "network ADDR#1 0.0.0.255 or 255.255.255.252"),
    ],
)
def test_what_is_masked(text, masked):
    assert Mask({"r1", "core-sw.1"}).hide(text) == masked


@given(
    st.lists(
        st.sampled_from(
            [
                "r1",
                "core-sw.1",
                "host",
                "10.0.0.1",
                "fe80::1",
                "a.example.net",
                "up",
                "7",
                "user",
                " ",
                "-",
                ".",
                ":",
                "/",
            ]
        ),
        max_size=12,
    )
)
def test_a_mask_can_be_taken_off(parts):
    mask = Mask({"r1", "core-sw.1", "host"})
    assert mask.restore([mask.hide(" ".join(parts))]) == [" ".join(parts)]


@given(st.lists(st.text(max_size=2000), max_size=3), st.lists(st.text(max_size=2000), max_size=200))
def test_a_request_never_outgrows_its_budget_and_text_stays_one_line(facts, context):
    question = Question("", "", Typing, {"facts": facts}, {"more": context, "again": context})
    if request := request_for(question, Mask(None).hide, 1000):
        assert request.tokens <= 1000
        assert all(
            each in ("facts:", "more:", "again:") or isinstance(json.loads(each), str)
            for each in request.prompt.split("\n")
            if each
        )


def test_a_list_that_does_not_fit_says_how_much_is_left_out():
    question = Question("", "", Chosen, {}, {"old": ["an old row"] * 50, "new": ["a new row"] * 10}, minor=["old"])
    found = sections(request_for(question, str, 300).prompt)
    assert found["new"] == ["a new row"] * 10
    assert found["old"][-1] == f"{51 - len(found['old'])} more did not fit"


def test_prompts_are_shown_exactly_and_nothing_is_sent(storm, serve):
    server = serve()
    shown = storm(UNKNOWN_STORM[:1], *server.options, "--mask", "--show-prompts")
    assert (shown.json()["verdict"], server.bodies) == ("inconclusive", [])
    request, _ = json.JSONDecoder().raw_decode(shown.err, shown.err.index("{\n"))
    storm(UNKNOWN_STORM[:1], *server.options, "--mask")
    sent = [
        [*(each["content"] for each in body["messages"]), body["response_format"]["json_schema"]["schema"]]
        for body in server.bodies
    ]
    assert [request["instructions"], "\n".join(request["prompt"]), request["schema"]] in sent


def test_a_recording_plays_back_with_no_server(storm, serve):
    first = storm(UNKNOWN_STORM, *serve().options, "--model-everywhere", "--model-record", "r.jsonl").json()
    again = storm(UNKNOWN_STORM, "--model", "scripted", "--model-everywhere", "--model-replay", "r.jsonl").json()
    first["model"]["seconds"] = again["model"]["seconds"]
    assert again == first
    assert "the recording lacks" in storm([PRIVATE], "--model", "m", "--model-replay", "r.jsonl").err


def test_a_recording_of_format_1_still_plays():
    sample = REPOSITORY / "tests/samples/model-recording-format-1.jsonl"
    question = Question("", "Other words.", Chosen, {"readings": ["link_down", "link_flap"]})
    assert LlmSession(Client(ModelOptions("m", replay=sample))).ask(question, lambda answer: answer.type) == "link_down"


def test_a_rate_limit_is_waited_out(storm, serve):
    number = count()
    server = serve(lambda prompt, schema: Status(429, 1) if next(number) == 0 else sensible(prompt, schema))
    result = storm(UNKNOWN_STORM, *server.options).json()
    assert (roots(result), result["warnings"]) == (ROOT, [])
    retry = max(at for at, body in enumerate(server.bodies) if body == server.bodies[0])
    assert server.times[retry] - server.times[0] >= 1


def test_a_wait_past_the_deadline_is_not_made(storm, serve):
    server = serve(lambda prompt, schema: Status(429, 3600))
    assert "status 429" in storm(UNKNOWN_STORM, *server.options).err
    assert len(server.bodies) <= 8


def test_a_server_that_is_down(storm):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = storm(UNKNOWN_STORM, "--model", "m", "--model-url", f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert result.json()["warnings"] == ["the model failed: it could not be reached; the rules decided instead"]


def test_the_token_budget_holds(storm, serve):
    result = storm(UNKNOWN_STORM, *serve().options, "--max-tokens", 6000).json()
    assert 0 < result["model"]["input_tokens"] + result["model"]["output_tokens"] <= 6000
    assert "budget of 6,000 tokens" in " ".join(result["warnings"])


def test_the_cost_budget_holds_across_diagnoses_and_threads():
    client, question = (
        Client(ModelOptions("m", cost=0.003), Scripted()),
        Question("", "", Chosen, {}, choices={"type": ["a"]}),
    )
    counsels = [LlmSession(client), LlmSession(client)]
    for llm in counsels:
        llm.each(lambda _, llm=llm: llm.ask(question, str), range(40))
    assert 0 < sum(each.use().cost_usd for each in counsels) <= 0.003
    assert "--max-cost" in counsels[1].warnings()[0]


def test_a_hosted_provider_takes_its_usual_variables_and_has_a_price(storm, serve, monkeypatch):
    server = serve()
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    result = storm(UNKNOWN_STORM, "--model", "openai-chat:gpt-4o-mini").json()
    assert (roots(result), set(server.keys)) == (ROOT, {"Bearer sk-made-up"})
    assert result["model"]["cost_usd"] == pytest.approx(8 * (1000 * 0.15 + 50 * 0.6) / 1e6)
    assert (
        "price of openai-chat:zorp is not known"
        in storm(UNKNOWN_STORM, "--model", "openai-chat:zorp", "--max-cost", 1).err
    )


@pytest.mark.parametrize(("provider", "variable"), [("ollama", "OLLAMA_BASE_URL"), ("vllm", "VLLM_BASE_URL")])
def test_a_local_provider_takes_its_usual_variable(storm, serve, monkeypatch, provider, variable):
    monkeypatch.setenv(variable, serve().url)
    assert roots(storm(UNKNOWN_STORM, "--model", f"{provider}:qwen3").json()) == ROOT


def test_a_key_goes_only_to_its_own_server_and_is_never_shown(storm, serve, monkeypatch):
    server = serve(lambda prompt, schema: Status(401))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another")
    monkeypatch.setenv("ROOTWARD_MODEL_KEY", "made-up-key")
    result = storm(UNKNOWN_STORM, *server.options)
    assert (result.status, set(server.keys)) == (0, {"Bearer made-up-key"})
    assert "check the key" in result.err
    assert "made-up-key" not in result.out + result.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--model", "openai:gpt-5-mini"), "set OPENAI_API_KEY"),
        (("--model", "anthropic:claude-haiku-4-5"), "set ANTHROPIC_API_KEY"),
        (("--model", "zorp:big"), 'unknown provider "zorp"'),
        (("--model", "test"), "has no provider"),
        (("--model", "m", "--model-url", "localhost:80"), "not a URL"),
        (("--model-url", "http://127.0.0.1:1"), "--model-url needs a model's name"),
        (("--mask",), "--mask needs a model's name"),
        (("--draft", "d.yaml"), "--draft needs --model"),
        (("--model", "m", "--max-cost", "nan"), "must be above 0"),
        (("--model", "m", "--model-replay", "notes.txt"), "notes.txt:1: this is not a recorded reply"),
        (("--model", "m", "--model-record", "notes.txt"), "notes.txt: this is not a recording that rootward wrote"),
        (("--stream",), "add --format json"),
    ],
)
def test_bad_usage_is_refused_before_any_work(cli, write, monkeypatch, options, words):
    for name in (
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "ANTHROPIC_BASE_URL",
    ):
        monkeypatch.delenv(name, raising=False)
    write("notes.txt", "mine")
    result = cli("diagnose", "no-such.log", *options)
    assert result.status == 2
    assert words in result.err


def test_without_the_extra_only_a_model_is_refused(write):
    script = "import sys; sys.modules['pydantic_ai'] = None; from rootward.cli.main import main; main()"
    command = [sys.executable, "-c", script, "diagnose", write("a.log", [uplink(0, "leaf1", "spine1")])]
    assert subprocess.run(command, capture_output=True).returncode == 0
    refused = subprocess.run([*command, "--model", "openai:gpt-5-mini"], capture_output=True, text=True)
    assert (refused.returncode, "needs the llm extra" in refused.stderr) == (2, True)


def test_compare_sets_the_rules_against_both_modes(cli, write, serve):
    write("h/cases/new.log", UNKNOWN_STORM)
    write("h/cases/known.log", [uplink(0, leaf, "spine2") for leaf in ("leaf1", "leaf2", "leaf3", "leaf4")])
    write(
        "h/truth.jsonl",
        [
            json.dumps({"case": case, "faulty": True, "devices": [root]})
            for case, root in (("new", "spine1"), ("known", "SPINE2"))
        ],
    )
    arguments = ("compare", "h", "-t", write("l.csv", LINKS), "-t", write("d.csv", DEVICES), *serve().options)
    rules, unsure, everywhere = cli(*arguments, "--format", "json").json()["methods"]
    assert [(each["right"], each["inconclusive"]) for each in (rules, unsure, everywhere)] == [(1, 1), (2, 0), (2, 0)]
    assert 0 == rules["tokens"] < unsure["tokens"] < everywhere["tokens"]
    assert "model where unsure" in cli(*arguments).out


def test_a_device_that_only_series_name_is_masked_too(storm, serve, write):
    rows = [
        f"2025-03-04T09:{10 + minute}:00Z,zurichgw,Ethernet1,{metric},{'up' if minute < 5 else 'down'}"
        for metric in ("ifOperStatus", "bfdSessState")
        for minute in range(10)
    ]
    server, series = serve(), write("series.csv", ["time,device,interface,metric,value", *rows])
    result = storm(UNKNOWN_STORM, series, *server.options, "--mask", "--model-everywhere").json()
    assert ("link_down", "interface/zurichgw/Ethernet1") in roots(result)
    assert "bfd_session_down" in server.sent
    assert "zurichgw" not in server.sent
