"""How each kind of report shows a change."""

import os
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from rootward.report.markdown import render_markdown
from tests.changes.network import CONFIGS, changed, diagnose, under
from tests.changes.test_gate import DOUBTS, FAULTS
from tests.changes.test_sources import HOUR, log, ospf_down, typed
from tests.report.test_html import show  # noqa: F401

MARKUP = "description <img src=x onerror=alert(1)> ``` @all"


def incident(folder):
    harmless = typed(-HOUR, "r1", "interface GigabitEthernet0/2", MARKUP, user="carol")
    guilty = typed(0, "r1", "interface GigabitEthernet0/1", "ip ospf cost 7", "ip ospf hello-interval 5")
    return diagnose(folder, log(*harmless, *guilty, ospf_down(40)), CONFIGS)


def test_the_page_marks_the_guilty_line_and_puts_each_change_on_the_timeline(show, tmp_path):  # noqa: F811
    page = show(incident(tmp_path))
    expect(page.locator(".diff .guilty")).to_have_count(1)
    expect(page.locator(".diff .guilty")).to_contain_text("ip ospf hello-interval 5")
    expect(page.locator(".change.cleared .diff")).to_be_hidden()
    page.locator(".mark.cleared").click()
    expect(page.locator(".change.cleared .diff")).to_be_visible()
    expect(page.locator(".change.cleared .diff")).to_contain_text(MARKUP)
    assert page.locator(".mark").count() == 2


def test_an_edge_leads_from_the_line_to_what_it_broke(tmp_path):
    diagnosis = incident(tmp_path)
    root, evidence = diagnosis.causes[0].anomaly, {each.id: each.text for each in diagnosis.evidence}
    anomalies = {each.id: each for each in diagnosis.anomalies}
    assert "hello-interval 5" in evidence[anomalies[root].evidence[0]]
    assert "ospf_neighbor_down" in [anomalies[each.effect].type for each in diagnosis.edges if each.cause == root]


def test_the_comment_for_a_pull_request_has_the_diff_and_the_way_to_pass(tmp_path):
    edits = *FAULTS["a VLAN left off a trunk"][0], under("sw1", "interface GigabitEthernet0/2", MARKUP)
    comment = render_markdown(diagnose(tmp_path, changed(*edits)))
    assert "\n+ switchport trunk allowed vlan 20,40    <<< guilty\n" in comment
    assert "````diff\n" in comment
    assert 'meant_losses: [{device: "sw1", interface: "GigabitEthernet0/1", vlan: 30}' in comment


def test_a_line_that_is_not_understood_gets_the_way_to_pass_it(tmp_path):
    assert 'meant_losses: [{line: "..."}]' in diagnose(tmp_path, changed(*DOUBTS["QoS"][0])).next_steps[0]


def test_the_guide_works_as_written(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/guides/change-review.md").read_text().replace("\n   ", "\n")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    blocks, printed = re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL), ""
    for language, text in blocks:
        if language == "text":
            assert " ".join(text.split()) in " ".join(printed.split())
            continue
        done = subprocess.run(
            ["sh", "-ec", text], cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        assert (done.returncode, done.stderr) == (int("# exits 1" in text), "")
        printed = done.stdout
    assert len(blocks) == 8
    assert "- deny tcp any 10.2.0.0 0.0.255.255 eq 22    <<< guilty" in (tmp_path / "comment.md").read_text()
