"""`--save`, and a repository of configurations."""

import gzip
import json
import os
import stat
import subprocess
from pathlib import Path

import pytest

import rootward
from tests.cli.test_trace import BRANCH, CORE, UPLINK
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, OPTIONS, WINDOW, Reply, T, alert, alertmanager, loki
from tests.support import ROOT, line, login, program, roots

PACK = """format: 1
signatures:
  - {id: acme.fan, tag: ACME-FAN, means: fan_failure, example: '%ACME-2-FAN: gone'}
"""


def saved_text():
    return "".join(each.read_text() for each in Path("out").rglob("*") if each.is_file())


def less_its_files(diagnosis):
    whole = diagnosis.to_dict()
    evidence = sorted(json.dumps(each | {"source": each["source"].rpartition("/")[2], "id": 0}) for each in whole["evidence"])  # fmt: skip
    return [
        whole[key] for key in ("verdict", "summary", "causes", "edges", "accounting", "blind_spots", "warnings")
    ], evidence


@pytest.fixture
def whole_site(site, server, write):
    write("site/packs/acme.yaml", PACK)
    write("site/logs/leaf3.log", ["Mar  4 10:16:00 %ACME-2-FAN: gone", "Mar  4 07:00:00 %ACME-2-FAN: gone"])
    typed = line(5, "leaf2", "%PARSER-5-CFGLOG_LOGGEDCMD: User:ops  logged command:snmp-server community hunter2 ro")
    write("site/logs/older.gz", gzip.compress(typed.encode()))
    note = {"annotations": {"summary": "down", "api_key": "hunter2"}}
    return site(
        {"knowledge": "packs", "timezone": "Europe/Paris"},
        loki={"url": server(loki([*LOGINS, *LINK_FAILS, typed])).url, "only": {"job": "syslog"}},
        alertmanager=server(alertmanager(alert("InterfaceDown", "leaf1", 20, ifName="Ethernet1/41") | note)).url,
        folder="logs",
        graylog=server(lambda asked: Reply(500)).url,
    )


def test_a_saved_fetch_gives_the_same_diagnosis_with_no_other_file(whole_site):
    live, saving = (rootward.diagnose(site=whole_site, save=folder, **WINDOW) for folder in (None, "out"))
    Path("site").rename("gone")
    offline = rootward.diagnose("out")
    assert roots(offline) == [("fan_failure", "node/leaf3"), ("link_down", LINK)]
    assert "graylog gave no logs" in offline.blind_spots[0]
    assert less_its_files(offline) == less_its_files(saving) == less_its_files(live)
    assert all(Path(each.source.rpartition(":")[0]).is_file() for each in saving.evidence)
    assert "hunter2" not in saved_text() and stat.S_IMODE(Path("out").stat().st_mode) == 0o700


def test_a_saved_fetch_is_an_input_like_any_other(cli, whole_site, write, monkeypatch):
    first = rootward.diagnose(write("more.log", [login(0, "spine2")]), site=whole_site, save="out", **WINDOW)
    assert rootward.diagnose(["out", "more.log"]).accounting == first.accounting
    assert rootward.diagnose("more.log", site=whole_site, **WINDOW).accounting == first.accounting
    assert roots(rootward.diagnose("out", since="2025-03-04T09:15:30Z")) == [("fan_failure", "node/leaf3")]
    assert "longer than the one that was fetched" in str(rootward.diagnose("out", since="2025-03-04").blind_spots)
    each = cli("diagnose", "--each", "out", "more.log", "--format", "json").out.splitlines()
    assert [json.loads(one)["verdict"] for one in each] == ["fault", "healthy"]
    monkeypatch.chdir("out")
    assert roots(rootward.diagnose(".")) == roots(first)


@pytest.mark.parametrize(
    ("manifest", "said"),
    [('{"format": 2}', "fetch format 2 is newer"), ('{"format": 1, "since": "x"}', "damaged"), ("[", "damaged")],
)
def test_a_manifest_that_cannot_be_used(cli, write, manifest, said):
    write("out/rootward-fetched.json", manifest)
    result = cli("diagnose", "out")
    assert (result.status, said in result.err) == (2, True)


@pytest.fixture
def commit(write):
    def commit(second, author, **files):
        for name, text in files.items():
            write(f"site/oxidized/configs/{name}", text)
        when = {f"GIT_{role}_DATE": f"{T + second:.0f} +0000" for role in ("AUTHOR", "COMMITTER")}
        git = [
            program("git"),
            "-C",
            "site/oxidized/configs",
            "-c",
            f"user.name={author}",
            "-c",
            "user.email=a@example.net",
        ]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "update"]):
            subprocess.run([*git, *words], check=True, env=os.environ | when)

    return commit


SECRET = "snmp-server community hunter2 ro\nend\n"
BEFORE = {
    "branch": BRANCH.replace("end\n", SECRET),
    "core": CORE.replace("end\n", SECRET),
    "logo": b"\x89PNG\0\xff\xfe\1\0\0",
}
OSPF_DOWN = (
    "%OSPF-5-ADJCHG: Process 1, Nbr 10.2.2.1 on GigabitEthernet0/1 from FULL to DOWN, Neighbor Down: Dead timer expired"
)


def test_the_repository_gives_the_change_before_the_first_fault_and_not_its_repair(cli, site, write, commit):
    commit(-9e5, "oxidized", **BEFORE)
    commit(-60, "alice", core=BEFORE["core"].replace(UPLINK, f"{UPLINK} ip ospf hello-interval 5\n"))
    commit(300, "bob", core=BEFORE["core"])
    write("site/oxidized/router.db", "branch:ios:admin:hunter2\ncore:ios:admin:hunter2\n")
    write("site/logs/all.log", [line(0, "branch", OSPF_DOWN)])
    path = site({"topology": None}, git="oxidized/configs", folder="logs")
    live, _ = (rootward.diagnose(site=path, save=folder, **WINDOW) for folder in (None, "out"))
    as_baseline = rootward.diagnose("site/logs", baseline="site/oxidized/configs")
    assert "alice" in live.summary and live.causes[0].devices == ["core"]
    assert live.summary == rootward.diagnose("out").summary == as_baseline.summary
    assert "hunter2" not in saved_text()
    checked = cli("site", "check", path, *OPTIONS, "--format", "json").json()["sources"][0]
    assert (checked["status"], checked["count"], checked["devices"]) == ("ok", 2, 2)


def test_a_repository_with_no_change_or_none_of_the_devices_does_no_harm(diagnose, write, commit):
    commit(-9e5, "oxidized", **BEFORE)
    write("site/quiet/all.log", [login(0, "core")])
    write("site/other/all.log", LINK_FAILS)
    assert diagnose({"topology": None}, git="oxidized/configs", folder="quiet").verdict == "healthy"
    assert roots(diagnose(git="oxidized/configs", folder="other")) == [("link_down", LINK)]
    assert "git gave no configurations: site/quiet: this is not a git" in diagnose(git="quiet", folder="quiet").summary


def test_a_repository_with_no_configuration_is_a_blind_spot(diagnose, write, commit):
    commit(-9e5, "oxidized", README="Nothing here yet.\n")
    write("site/logs/all.log", LINK_FAILS)
    diagnosis = diagnose(git="oxidized/configs", folder="logs")
    assert roots(diagnosis) == [("link_down", LINK)] and "git has no configurations" in diagnosis.blind_spots[0]


@pytest.mark.parametrize("path", ["in.log", "-"])
def test_files_with_no_window_give_it(cli, site, server, write, path):
    logs = server(loki([*LINK_FAILS[1:], login(-400, "leaf1")]))
    options = ("--site", site(loki={"url": logs.url, "only": {"job": "syslog"}}), "--format", "json")
    write("in.log", LINK_FAILS[:1])
    diagnosis = cli("diagnose", path, *options, stdin=LINK_FAILS[0].encode()).json()
    assert (diagnosis["causes"][0]["resource"], diagnosis["accounting"]["read"]) == (LINK, 3)


def test_a_site_file_with_only_a_topology_changes_nothing_else(site, write):
    assert rootward.diagnose(write("in.log", LOGINS), site=site()).verdict == "healthy"


def test_a_folder_of_format_1_is_read():
    diagnosis = rootward.diagnose(ROOT / "tests/samples/fetch-format-1")
    assert roots(diagnosis) == [("link_down", LINK)] and "graylog gave no logs" in diagnosis.blind_spots[0]
