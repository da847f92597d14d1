"""`rootward ask`, by rules and with a scripted model."""

import pytest

from benchmarks.open_incidents import FLOW
from benchmarks.scripted_model import results, sections
from tests.llm.incidents import POLICY_LOOP
from tests.llm.servers import BAD
from tests.service.rig import SPINE_DIES, SPINE_RETURNS
from tests.support import DEVICES, LINKS, commit, login


@pytest.fixture
def ask(cli, write):
    def ask(question, *options):
        lines = [commit(-30000, "leaf2"), *SPINE_DIES, login(9, "spine2")]
        tables = ("-t", write("links.csv", LINKS), "-t", write("devices.csv", DEVICES))
        return cli("ask", question, write("in.log", lines), *tables, *options)

    return ask


@pytest.mark.parametrize(
    ("question", "words", "source"),
    [
        ("Is it the network?", "The evidence shows a fault. spine1", "in.log:2"),
        ("why not the commit?", "Nothing proves this change a cause", None),
        ("what about LEAF3's uplink", "leaf3 suffers from a cause elsewhere", "in.log:4"),
        ("is spine1 to blame?", "spine1 is blamed", "in.log:2"),
        ("is it spine2?", "spine2 is in no root and no effect. The evidence has 1 record of it.", None),
        ("who is affected?", "8 effects, on leaf1, leaf2, leaf3 and leaf4", "in.log:2"),
        (
            "did BGP come back on leaf1?",
            "BGP session down on leaf1: no recovery is in the evidence, for 1 of 1.",
            "in.log:6",
        ),
        ("what should I do?", "spine1", None),
    ],
)
def test_rules_answer_the_usual_questions(ask, question, words, source):
    answer = ask(question, "--format", "json").json()
    first = answer["statements"][0]
    assert (answer["by_model"], answer["verdict"], answer["basis"]) == (False, "fault", "By rules, from the diagnosis.")
    assert words in first["text"]
    assert source is None or first["citations"][0]["source"] == source


@pytest.mark.parametrize("question", ["how much is a spare?", "is OSPF up between leaf1 and spine2?"])
def test_a_question_that_no_rule_knows_is_not_passed_off_as_answered(ask, question):
    assert "This is only the diagnosis. With no model, ask about" in " ".join(ask(question).out.split())


def test_a_recovery_has_its_time_and_a_persons_change_is_theirs_alone(cli, write):
    changes = [commit(-30000, "leaf2"), commit(-20000, "leaf3").replace("ops", "bob")]
    given = (
        write("a.log", [*changes, *SPINE_DIES, *SPINE_RETURNS]),
        "-t",
        write("links.csv", LINKS),
        "--format",
        "json",
    )
    assert (
        "ended at 09:21:40 UTC, after up to 6 min 40 s"
        in cli("ask", "is it still down?", *given).json()["statements"][0]["text"]
    )
    [statement] = cli("ask", "did bob's change cause this?", *given).json()["statements"]
    assert "leaf3 was changed by bob" in statement["text"]


@pytest.mark.parametrize(
    ("question", "service"),
    [
        ("why can't 10.1.1.10 reach 10.2.2.20?", "tcp/443"),
        ("is port 80 blocked too?", "tcp/80"),
        ("does ping from 10.1.1.10 to 10.2.2.20 work?", "ping"),
    ],
)
def test_a_question_about_the_complaints_ends_is_about_its_service_unless_it_names_another(
    cli, write, question, service
):
    files = [write(f"{name}.cfg", text) for name, text in POLICY_LOOP.items()]
    assert f"({service})" in cli("ask", question, *files, *FLOW, "--format", "json").json()["statements"][0]["text"]


@pytest.mark.parametrize(
    "question", ["can 10.1.1.10 reach 10.2.2.20 on tcp/443?", "is 10.2.2.20 reachable from 10.1.1.10 on port 443"]
)
def test_a_flow_is_traced(cli, write, question):
    files = [write(f"{name}.cfg", text) for name, text in POLICY_LOOP.items()]
    text = cli("ask", question, *files, "--format", "markdown").out
    assert "10.1.1.10 cannot reach 10.2.2.20 (tcp/443)" in text.replace("`", "") and "`core.cfg:13`" in text


@pytest.mark.parametrize(("arguments", "words"), [([" ", "a.log"], "from 1 to 500"), (["x" * 501, "a.log"], "from 1 to 500"), (["a.log"], "give the question first")])  # fmt: skip
def test_bad_usage(cli, arguments, words):
    result = cli("ask", *arguments)
    assert (result.status, words in result.err) == (2, True)


def answering(text, cites=None):
    def script(prompt, schema):
        if not (rows := next((v for k, v in results(prompt).items() if k.startswith("get_evidence")), None)):
            device = sections(prompt)["question"][0].split()[-1]
            return {"calls": [{"tool": "get_evidence", "arguments": [f"device={device}"]}], "sentences": []}
        words = text.format(device=rows[1].split()[2])
        return {"calls": [], "sentences": [{"text": words, "cites": [rows[1].split()[0]] if cites is None else cites}]}

    return script


@pytest.mark.parametrize("mask", ["--mask", "--no-mask"])
def test_a_model_answers_through_the_tools_and_code_prints_what_it_cites(ask, serve, mask):
    server = serve(answering("{device} lost Ethernet1/41 at 09:15:00."))
    answer = ask("tell me of leaf3", *server.options, mask, "--format", "json").json()
    [statement] = answer["statements"]
    assert (answer["by_model"], statement["text"]) == (True, "leaf3 lost Ethernet1/41 at 09:15:00.")
    assert [(each["source"], each["text"]) for each in statement["citations"]] == [("in.log:4", SPINE_DIES[2])]
    assert answer["summary"] in answer["basis"]
    assert ("leaf3" in server.sent) == (mask == "--no-mask")


@pytest.mark.parametrize(
    ("text", "cites", "why"),
    [
        ("leaf3 lost a port.", ["e99"], "e99: no such row was shown"),
        ("leaf3 lost a port.", [], "cites nothing"),
        ("leaf3 lost Ethernet1/4.", None, "Ethernet1/4 is not in"),
        ("leaf3 lost Ethernet1/41 at 09:16:00.", None, "09:16:00 is not in"),
        ("It is the fault of spine2.", None, "spine2 is not in"),
        ("leaf3 lost 7 ports.", None, "7 is not in"),
    ],
)
def test_a_sentence_that_its_citations_do_not_hold_leaves_the_rules_answer(ask, serve, text, cites, why):
    server = serve(answering(text, cites))
    answer = ask("tell me of leaf3", *server.options, "--format", "json").json()
    assert answer["statements"] == ask("tell me of leaf3", "--format", "json").json()["statements"]
    assert why in answer["model"]["rejected"][0]["why"] and "the rules decided instead" in answer["warnings"][0]
    assert (len(server.bodies), "your last answer was refused" in server.sent) == (3, True)


@pytest.mark.parametrize("habit", BAD)
def test_a_bad_model_leaves_the_rules_answer(ask, serve, habit):
    answer = ask(
        "is it the network?",
        *serve(BAD[habit]).options,
        "--model-seconds",
        0.5 if habit == "hangs" else 80,
        "--format",
        "json",
    ).json()
    assert answer | {"model": None, "warnings": []} == ask("is it the network?", "--format", "json").json()
    assert answer["warnings"]


def test_a_secret_in_the_question_goes_nowhere(cli, write, serve):
    server = serve()
    files = [write(f"{name}.cfg", text) for name, text in POLICY_LOOP.items()]
    result = cli(
        "ask", "why, with snmp-server community hunter2x ro?", *files, *FLOW, *server.options, "--format", "json"
    )
    assert server.bodies and "hunter2x" not in server.sent + result.out
