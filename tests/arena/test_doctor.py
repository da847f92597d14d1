"""On machines that lack something."""

import shutil
import subprocess
import sys

import pytest

from rootward.arena.lab import requirements
from tests.arena.labs import needs


@pytest.fixture(autouse=True)
def fresh_findings():
    requirements.is_met.cache_clear()
    yield
    requirements.is_met.cache_clear()


@pytest.fixture
def without(monkeypatch):
    needs("frr", "nginx", "dnsmasq", "curl")
    requirements.is_met.cache_clear()
    which = shutil.which
    return lambda *programs: monkeypatch.setattr(
        shutil, "which", lambda name, **how: None if name in programs else which(name, **how)
    )


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_elsewhere_the_lab_says_that_it_needs_linux(cli, monkeypatch, platform):
    cli("lab", "list")
    monkeypatch.setattr(sys, "platform", platform)
    for command in (["doctor"], ["up", "dc_clos"], ["show", "a"], ["exec", "a", "b"], ["down", "a"]):
        result = cli("lab", *command)
        assert result.status == 2
        assert "the lab needs Linux; the rest of rootward works here" in result.out + result.err
    assert cli("lab", "list", "--format", "json").json()["scenarios"][0]["missing"] == ["Linux"]
    assert cli("lab", "export", "dc_clos").status == 0


def test_a_missing_program_is_named_with_its_fix(cli, without):
    without("haproxy", "hping3")
    doctor = cli("lab", "doctor")
    assert doctor.status == 0
    for words in ("missing  haproxy, for campus_lan", "hping3, for tcp_syn_flood_attack", "disable --now haproxy"):
        assert words in doctor.out
    assert "apt install --no-install-recommends haproxy" in cli("lab", "up", "campus_lan").err
    listed = cli("lab", "list", "--format", "json").json()
    assert {entry["id"]: entry.get("missing") for entry in listed["faults"]}["tcp_syn_flood_attack"] == ["hping3"]


def test_without_a_basic_program_no_lab_can_run(cli, without):
    without("nft")
    doctor = cli("lab", "doctor")
    assert doctor.status == 2
    assert "nftables, for every lab" in doctor.out and "untried  veth" in doctor.out


def test_apparmors_restriction_is_named(cli, without, monkeypatch):
    monkeypatch.setattr(requirements, "_works", lambda command: False)
    monkeypatch.setattr(requirements, "_setting", {"kernel.apparmor_restrict_unprivileged_userns": "1"}.get)
    monkeypatch.setattr("os.getuid", lambda: 1000)
    assert "sysctl kernel.apparmor_restrict_unprivileged_userns=0" in cli("lab", "doctor").out


def test_the_list_has_the_fields_that_scripts_rely_on(cli):
    listed = cli("lab", "list", "--format", "json").json()
    assert {"dc_clos", "k8s_lab", "isp_geant_ospf_rtbh"} <= {entry["name"] for entry in listed["scenarios"]}
    faults = {entry["id"]: entry for entry in listed["faults"]}
    assert faults["dhcp_spoofed_dns"]["runnable"] and faults["dhcp_spoofed_dns"]["scenarios"] == ["campus_lan"]
    assert not faults["bmv2_switch_down"]["runnable"] and "bmv2" in faults["bmv2_switch_down"]["reason"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("up dc_close", 'did you mean "dc_clos"?'),
        ("up missing.yaml", "missing.yaml: no such file"),
        ("up dc_clos --name a/b", "cannot name a lab"),
        ("up dc_clos --decoys 99", "decoys fit dc_clos"),
        ("inject a p4_table_entry_missing", "cannot be run: needs the P4 switch bmv2"),
        ("inject a link_dwon", 'did you mean "link_down"?'),
        ("show no-such-lab", 'no lab named "no-such-lab" is running'),
        ("down", "give a lab's name, or --all"),
    ],
)
def test_bad_usage_is_explained(cli, without, command, message):
    result = cli("lab", *command.split())
    assert (result.status, message in result.err) == (2, True), result.err


def test_other_commands_do_not_load_the_lab():
    code = "import sys, rootward.cli.main; print([name for name in sys.modules if 'arena' in name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
