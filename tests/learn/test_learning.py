import json
import random
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import rootward
from rootward.knowledge.base import Knowledge
from rootward.knowledge.schema import Pack
from rootward.learn.templates import LogTemplates
from rootward.model.evidence import LogEvent
from tests.support import LEAVES, LINKS, ROOT, SPINES, line, login, port_state, roots, uplink

SERVICES = "service,depends_on\n" + "".join(f"app{n},db{n % 4}\nweb{n},app{n}\n" for n in range(12))


def save_cases(write, cases):
    for name, (_, content) in cases.items():
        write(f"history/cases/{name}.log", content)
    truths = [{"case": name, "faulty": bool(devices), "devices": devices} for name, (devices, _) in cases.items()]
    return Path(write("history/truth.jsonl", [json.dumps(truth) for truth in truths])).parent


def wedged(spine, leaf):
    """A message that no pack knows takes a link down, under a nag that never stops."""
    nag = line(-50, "leaf4", f"%ACME-2-NAG: licence check {random.Random(leaf).randrange(999)} overdue")
    return [nag, line(0, spine, f"%ACME-2-ASIC: unit {leaf[-1]} wedged at 0x{leaf[-1]}f"), uplink(3, leaf, spine)]


@pytest.fixture
def syslog_pack(cli, write):
    quiet = [
        line(0, "leaf4", "%ACME-2-NAG: licence check 5 overdue"),
        port_state(9, "leaf2", "Ethernet1/9"),
        login(20, "leaf1"),
    ]
    cases = {f"f{n}": ([SPINES[n % 2]], wedged(SPINES[n % 2], LEAVES[n])) for n in range(3)} | {
        f"q{n}": ([], quiet) for n in range(3)
    }
    learnt = cli(
        "learn", save_cases(write, cases), "--out", "site.yaml", "-t", write("links.csv", LINKS), "--format", "json"
    ).json()
    return learnt, quiet


def test_cases_teach_causes_background_and_relations(cli, diagnose, syslog_pack):
    learnt, quiet = syslog_pack
    assert {kind["name"]: kind["standing"] for kind in learnt["kinds"]} == {
        "ACME-ASIC: unit # wedged at *": "cause",
        "ACME-NAG: licence check # overdue": "background",
    }
    assert [(each["effect"], each["when"]) for each in learnt["relations"]] == [("link_down", ["far_device"])]
    assert cli("knowledge", "check", "site.yaml").status == 0

    new = wedged("spine2", "leaf3")
    assert diagnose(new).causes[0].type == "link_down"
    diagnosis = diagnose(new, knowledge="site.yaml")
    assert [(cause.resource, cause.type[:14]) for cause in diagnosis.causes] == [("node/spine2", "site_acme_asic")]
    assert {case.case for case in diagnosis.similar} == {"f0", "f1", "f2"}
    assert (diagnose(quiet).verdict, diagnose(quiet, knowledge="site.yaml").verdict) == ("inconclusive", "healthy")


def test_one_chronic_port_does_not_excuse_another(diagnose, syslog_pack):
    assert diagnose([port_state(0, "leaf2", "Ethernet1/8")], knowledge="site.yaml").verdict == "inconclusive"


def test_every_item_has_its_support_and_an_edit_takes_effect(diagnose, write, syslog_pack):
    pack = yaml.safe_load(Path("site.yaml").read_text())
    assert all(
        entry["support"] for section in ("types", "signatures", "relations", "normal") for entry in pack[section]
    )
    write("edited.yaml", yaml.safe_dump(pack | {"normal": []}))
    assert diagnose(syslog_pack[1], knowledge="edited.yaml").verdict == "inconclusive"


def test_an_edited_pack_is_kept_when_learning_again(cli, write, syslog_pack):
    write("site.yaml", Path("site.yaml").read_text().replace("format: 1", "format: 1  # mine"))
    assert "kept as site.yaml.1.bak" in cli("learn", "history", "--out", "site.yaml").err
    assert "mine" in Path("site.yaml.1.bak").read_text()


def service_storm(seed, root):
    """Every kind fires a little everywhere. A root's fires a lot, and its dependents slow down."""
    chance = random.Random(seed)
    hosts = [f"{tier}{n}" for tier in ("app", "web") for n in range(12)] + [f"db{n}" for n in range(4)]
    kinds = ["Datenträger voll", "Dienst antwortet nicht", f"Antwort dauert {chance.randrange(900)} ms"]
    bursts = [(chance.choice(hosts), chance.choice(kinds), chance.randint(1, 4)) for _ in range(15)]
    if root:
        bursts += [(root, kinds[seed % 2], 25), *((f"app{n}", kinds[2], 30) for n in range(int(root[-1]), 12, 4))]
    rows = [
        f"{1741079700 + chance.randrange(300)},Auf {host}: {kind}" for host, kind, size in bursts for _ in range(size)
    ]
    return ["Zeit,Meldung", *rows]


def test_a_cause_that_also_fires_when_all_is_well_is_told_by_its_volume(cli, write):
    cases = {
        str(seed): ([f"db{seed % 4}"] * (seed < 6), service_storm(seed, seed < 6 and f"db{seed % 4}"))
        for seed in range(12)
    }
    assert (
        cli("learn", save_cases(write, cases), "--out", "site.yaml", "-t", write("services.csv", SERVICES)).status == 0
    )
    for seed, root in ((20, "db3"), (21, "db0"), (22, None), (23, None)):
        diagnosis = rootward.diagnose(
            write("new.csv", service_storm(seed, root)), "services.csv", knowledge="site.yaml"
        )
        assert (diagnosis.verdict, [cause.devices for cause in diagnosis.causes]) == (
            ("fault", [[root]]) if root else ("healthy", [])
        )
        assert len({edge.effect for edge in diagnosis.edges}) >= 3 if root else not diagnosis.edges


def test_a_history_teaches_relations_that_then_drive_a_diagnosis(cli, diagnose, write):
    chance, rows = random.Random(1), []
    for _ in range(300):
        at, spine = chance.uniform(0, 3e6), chance.choice(SPINES)
        rows += [
            (at, spine, "FOO"),
            (at + chance.uniform(1, 8), spine, "BAR"),
            (at + chance.uniform(1, 8), chance.choice(LEAVES), "BAZ"),
        ]
        rows.append((chance.uniform(0, 3e6), chance.choice(LEAVES), "QUX"))
    history = write("alarms.csv", ["time,device,alarm", *(f"{at:.0f},{device},{name}" for at, device, name in rows)])
    learnt = cli("learn", history, "--out", "pack", "-t", write("links.csv", LINKS), "--format", "json").json()
    assert {(each["cause"], each["effect"], *each["when"]) for each in learnt["relations"]} == {
        ("FOO", "BAR", "same_device"),
        ("FOO", "BAZ", "neighbours"),
    }
    storm = "time,device,alarm\n100,leaf2,BAZ\n101,spine1,BAR\n102,spine1,FOO\n"
    assert diagnose(storm).verdict == "inconclusive"
    diagnosis = diagnose(storm, knowledge="pack")
    assert ([cause.resource for cause in diagnosis.causes], diagnosis.accounting.explained) == (["node/spine1"], 3)


@pytest.mark.parametrize(
    ("truth", "message"),
    [("{", "truth.jsonl:1: this line is not JSON"), ('{"case": "a"}', "truth.jsonl:1: faulty: Field required"),
     ('{"case": "b", "faulty": false}', 'cases/ has nothing named "b"'), ("", "lists no case")],
)  # fmt: skip
def test_a_bad_case_folder(cli, write, truth, message):
    write("h/cases/a.log", [login(0, "r1")])
    write("h/truth.jsonl", truth)
    assert message in cli("learn", "h", "--out", "p").err


def test_secrets_stay_out_of_a_pack(cli, write):
    cases = {name: (["r1"], [line(0, "r1", "%ACME-2-BAD: rejected password hunter2 twice")]) for name in "ab"}
    assert cli("learn", save_cases(write, cases), "--out", "p.yaml").status == 0
    assert "hunter2" not in Path("p.yaml").read_text()
    assert rootward.diagnose("history/cases/a.log", knowledge="p.yaml").causes[0].devices == ["r1"]


def test_names_are_generalised_but_states_are_not():
    texts = [
        f"backup of {name} is {state} again" for name in ("alpha", "beta", "gamma", "delta") for state in ("up", "down")
    ]
    records = [LogEvent("f", 1, text, message=text) for text in texts]
    templates = LogTemplates(records)
    assert {templates.of(record).title for record in records} == {
        "backup of * is up again",
        "backup of * is down again",
    }


WORDS = [
    "r1",
    "R1.lab",
    "Gi0/1",
    "10.0.0.1",
    "2001:db8::1",
    "0x1f",
    "42",
    "端口",
    "{port}",
    "(a|b)",
    "\\",
    "$",
    "[",
    "*",
    " ",
    "  ",
    "\t",
    "-",
    ":",
    "é",
    "up",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=120).map("".join), min_size=1, max_size=4))
def test_a_template_matches_the_messages_that_it_was_mined_from(messages):
    records = [LogEvent("f", 1, message, device="r1", message=message, tag="ACME-X") for message in messages]
    templates = LogTemplates(records)
    for record in records:
        pack = Pack.model_validate({"format": 1, "signatures": [templates.of(record).signature() | {"routine": True}]})
        assert Knowledge([pack]).matcher.meaning("ACME-X", record.message).signature


def test_a_stored_learned_pack_of_format_1_still_works(diagnose):
    diagnosis = diagnose(wedged("spine2", "leaf3"), knowledge=ROOT / "tests/samples/learnt-format-1.yaml")
    assert [resource for _, resource in roots(diagnosis)] == ["node/spine2"]
    assert len(diagnosis.similar) == 3 and any("usual for this site" in note for note in diagnosis.notes)
