"""The tools that agents and assistants share."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rootward.detect.logs.window import Window
from rootward.network.complaint import Complaint
from rootward.pipeline.jobs import sources_of
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site, view_of
from rootward.readers.options import ReadOptions
from rootward.report.sections import logs
from rootward.tools.registry import TOOLS, call
from rootward.util.errors import InputError
from tests.llm.incidents import FAILED_PING, FULL_CELL, POLICY_LOOP
from tests.service.rig import SPINE_DIES
from tests.state import outputs
from tests.support import DEVICES, LINKS, commit, line, login


def view_on(files, topology=None, **how):
    def sources(named):
        return sources_of({name: (v if isinstance(v, str) else "\n".join(v)).encode() for name, v in named.items()})

    site, chosen = Site.load(sources(topology or {}), [], ReadOptions(), Window()), Settings(**how)
    return view_of(site.incident(sources(files), chosen), chosen)


@cache
def storm():
    lines = [
        commit(-30000, "leaf2"),
        *SPINE_DIES,
        *(login(n + 200, "leaf1") for n in range(120)),
        line(3, "leaf4", "x" * 900),
    ]
    octets = [f"2025-03-04T09:{10 + n}:00Z,leaf2,Ethernet1/1,ifHCInOctets,{6000 * n}" for n in range(10)]
    files = {"in.log": lines, "series.csv": ["time,device,interface,metric,value", *octets]}
    return view_on(files, {"links.csv": LINKS, "devices.csv": DEVICES})


@cache
def configurations():
    files = {f"{name}.cfg": text for name, text in POLICY_LOOP.items()}
    files["dc.cfg"] = files["dc.cfg"].replace("end", "snmp-server community hunter2x ro\nend")
    return view_on(files, complaint=Complaint("10.1.1.10", "10.2.2.20", "tcp", 443))


@cache
def paste():
    return view_on({"a.txt": outputs.session(*FAILED_PING)})


@cache
def drive():
    return view_on({"drive.csv": [FULL_CELL[0] + ",Unit", *(f"{row},356938035643809" for row in FULL_CELL[1:])]})


def ask(view, tool, **arguments):
    return call(view(), tool, arguments).to_dict()


def texts(rows):
    return [row["text"] for row in rows]


def test_pages_say_what_they_leave_out_and_together_hold_every_line_once():
    pages = [ask(storm, "get_evidence", device="LEAF1", offset=offset) for offset in (0, 50, 100)]
    assert [each.get("cut") for each in pages] == ["72 more; give offset=50", "22 more; give offset=100", None]
    assert len({row["id"] for each in pages for row in each["lines"]}) == pages[0]["total"] == 122
    [long] = ask(storm, "get_evidence", containing="xxx leaf4")["lines"]
    assert (len(long["text"]), long["text"][-3:]) == (400, "...")


def test_evidence_is_searched_by_time_by_kind_and_inside_outputs():
    assert ask(storm, "get_evidence", device="leaf1", near="a1")["total"] == 2
    assert ask(storm, "get_evidence", device="leaf1", distinct=True)["total"] == 3
    [row] = ask(configurations, "get_evidence", containing="next-hop")["lines"]
    assert (row["id"], row["source"], row["device"]) == ("e2:13", "core.cfg:13", "core")


def test_a_line_that_a_large_diagnosis_does_not_list_can_be_found(monkeypatch):
    monkeypatch.setattr(logs, "MAX_LISTED", 5)
    view = view_on({"in.log": [*SPINE_DIES, login(0, "leaf9")]})
    assert "leaf9" not in {each.device for each in view.diagnosis.evidence}
    assert [row["id"] for row in call(view, "get_evidence", {"device": "leaf9"}).rows] == ["e9"]


def test_output_that_no_parser_knows_can_be_read_without_its_secrets():
    [listed] = ask(paste, "get_output", containing="acmectl")["outputs"]
    lines = texts(ask(paste, "get_output", output=listed["id"])["lines"])
    assert lines[0] == "guard: quarantine on" and "hunter2" not in lines[1]


def test_effects_neighbours_and_paths():
    effects = ask(storm, "get_effects", anomaly="a1")
    assert (effects["total"], effects["causes"], effects["effects"][0]["caused_by"]) == (8, [], "a1")
    assert ask(storm, "get_effects", anomaly=effects["effects"][0]["id"])["causes"] == ["a1"]
    assert [each["far_device"] for each in ask(storm, "get_topology", device="leaf1")["links"]] == ["spine1", "spine2"]
    path = ask(storm, "get_path", source="leaf1", destination="leaf2")["links"]
    assert (len(path), path[0]) == (4, {"text": "leaf1 Ethernet1/41 to spine1 Ethernet1/1", "share": 0.5})


def test_changes_findings_and_knowledge():
    assert ask(storm, "get_changes", device="leaf2")["changes"][0]["status"] == "suspect"
    assert ask(storm, "get_changes", device="leaf1")["total"] == 0
    assert ask(storm, "get_findings")["findings"][0]["kind"] == "root"
    assert any(
        "link_down" in row.get("causes", ())
        for row in ask(storm, "get_knowledge", about="bgp_session_down")["relations"]
    )
    assert "power_supply_failure" in [
        row.get("type") for row in ask(storm, "get_knowledge", about="power supply")["entries"]
    ]


def test_a_counter_is_given_as_a_rate_and_an_unknown_column_to_three_digits():
    [series] = ask(storm, "get_series", containing="leaf2 octets")["series"]
    assert (series["median"], ask(storm, "get_series", series=series["id"])["points"][1]["highest"]) == (100, 100)
    columns = {row["unknown_column"]: row for row in ask(drive, "get_series", containing="unknown_column")["series"]}
    assert (round(columns["Grid Fill"]["rows_40_to_79"]), round(columns["Grid Fill"]["elsewhere"])) == (97, 35)
    assert columns["Unit"]["elsewhere"] == 3.57e14


def test_every_table_can_be_read_and_its_rows_cite_their_lines():
    for view, device in ((configurations, "core"), (configurations, "dc"), (paste, "pc1")):
        for name in texts(ask(view, "get_table", device=device)["tables"]):
            answer = json.dumps(ask(view, "get_table", device=device, table=name))
            assert "hunter2" not in answer and " object at " not in answer and "Citation(" not in answer, name
    [route] = ask(configurations, "get_table", device="branch", table="derived_routes", containing="10.2.2.0/24")[
        "rows"
    ]
    assert "origin=ospf" in route["text"] and "via=10.0.0.2" in route["text"]
    assert ask(paste, "get_table", device="pc1", table="fib")["complete"]


def test_a_section_comes_with_its_heading_and_a_trace_can_leave_lines_out():
    lines = ask(configurations, "get_config", device="core", section="next-hop")["lines"]
    assert texts(lines) == ["route-map STEER permit 10", " set ip next-hop 10.0.0.1"]
    assert len(ask(configurations, "get_config", device="core", section="route-map STEER permit")["lines"]) == 3
    assert ask(configurations, "trace", without=[lines[1]["id"]])["verdict"] == "passes"
    assert ask(configurations, "trace")["verdict"] == "fails"
    assert ask(configurations, "trace", source="core", destination="10.2.2.20")["verdict"] == "passes"


@pytest.mark.parametrize(
    "text",
    ["set system host-name r1\nset interfaces ge-0/0/1 unit 0 family inet address 10.0.0.1/24\n",
     "system {\n    host-name r1;\n}\ninterfaces {\n    ge-0/0/1 {\n        unit 0 {\n            family inet {\n                address 10.0.0.1/24;\n            }\n        }\n    }\n}\n"],
)  # fmt: skip
def test_a_junos_unit_is_found_by_its_short_name(text):
    assert "10.0.0.1/24" in str(
        call(view_on({"r1.conf": text}), "get_config", {"device": "r1", "section": "ge-0/0/1.0"}).rows
    )


@pytest.mark.parametrize(
    ("view", "tool", "arguments", "words"),
    [
        (storm, "reboot", {}, "no such tool"),
        (storm, "get_topology", {"device": "spnie1"}, 'did you mean "spine1"'),
        (storm, "get_topology", {"command": "reload"}, "get_topology(device)"),
        (storm, "get_config", {"device": "leaf1"}, "no configuration"),
        (storm, "probe", {"device": "leaf1", "probe": "log"}, "no device can be probed"),
        (configurations, "get_table", {"device": "core", "table": "interfacse"}, 'did you mean "interfaces"'),
        (configurations, "trace", {"without": ["e2:99"]}, "lines of a configuration"),
        (configurations, "trace", {"without": ["e2:2"]}, "not a heading"),
    ],
)
def test_a_bad_call_says_what_would_do(view, tool, arguments, words):
    with pytest.raises(InputError) as raised:
        ask(view, tool, **arguments)
    assert words in raised.value.as_warning()


_VALUES = ["", "a1", "a2", "e1", "e2:6", "k1", "k3", "core", "leaf1", "pc1", "10.2.2.20", "::1", "core:Gi0/1", "fib", "tcp/0", "\0", 1, 10**9, ["e2:3"], ["e1:7", "e2:13"]]  # fmt: skip


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.sampled_from([storm, configurations, paste, drive]), st.sampled_from(sorted(TOOLS)), st.data())
def test_any_call_gives_a_bounded_answer_or_a_clear_error(view, tool, data):
    names = st.sampled_from([each.name for each in TOOLS[tool].parameters])
    with suppress(InputError):
        assert (
            len(
                json.dumps(
                    ask(view, tool, **data.draw(st.dictionaries(names, st.sampled_from(_VALUES)))), allow_nan=False
                )
            )
            < 40_000
        )
