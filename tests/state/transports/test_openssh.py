"""Against real sshd on the nodes of a lab."""

import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from rootward.arena.scenarios.custom import read_network
from rootward.network.bundle import LARGEST_REPLY
from rootward.network.inventory import InventoryHost, Login
from rootward.platforms.probes.probe import Probe
from rootward.readers.inventories.registry import read_inventory
from tests.arena.labs import output, start
from tests.state.sshd import LOG, USER, new_key, serving

HOSTNAME = Probe(("cat", "/etc/hostname"))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    file = tmp_path_factory.mktemp("network") / "small.yaml"
    file.write_text("routers: [r1]\nhosts: [pc1, pc2, pc3]\nlinks: [r1 pc1, r1 pc2, r1 pc3]")
    with start(read_network(file)) as lab:
        yield lab


@pytest.fixture(scope="module")
def sshd(lab, tmp_path_factory):
    with serving(lab, tmp_path_factory.mktemp("sshd")) as served:
        yield served


@pytest.fixture
def members(lab, sshd):
    """Three of them. pc3 is there to be lost."""
    sshd.dialled.clear()
    for node in lab.network.nodes:
        (lab.namespaces.root_of(node) / LOG[1:]).write_text("")
    return [member for member in read_inventory(str(sshd.inventory)).members.values() if member.name != "pc3"]


@pytest.fixture
def run(members, sshd, connect):
    def run(*words, timeout=15, **login):
        member = changed(members[0], **login)
        return connect(member, known_hosts=sshd.known_hosts).run(member, Probe(words, timeout=timeout))

    return run


def changed(member, **login):
    return replace(member, access=replace(member.access, **login))


def on_all(remote, members, probe=HOSTNAME):
    with ThreadPoolExecutor(len(members)) as pool:
        return list(pool.map(lambda member: remote.run(member, probe), members))


def attempts(lab):
    logs = "".join((lab.namespaces.root_of(node) / LOG[1:]).read_text() for node in lab.network.nodes)
    return [line.split()[:2] for line in logs.splitlines() if line.startswith(("Accepted p", "Failed "))]


def test_many_commands_share_one_connection_a_device(lab, sshd, members, connect):
    replies = on_all(connect(*members, known_hosts=sshd.known_hosts), members * 15)
    assert replies == [(f"{member.name}\n", "answered") for member in members * 15]
    assert sshd.dialled == {"r1": 1, "pc1": 1, "pc2": 1}
    assert attempts(lab) == [["Accepted", "publickey"]] * 3


def test_no_word_is_interpreted(lab, run):
    words = ["a; touch /tmp/x", "$(touch /tmp/x)", "`touch /tmp/x`", "'", '"', "*", "~", "a\ntouch /tmp/x", "", "\\"]
    assert run("printf", "<%s>", *words).text == "".join(f"<{word}>" for word in words)
    assert not (lab.namespaces.root_of("r1") / "tmp/x").exists()


def test_the_environment_suits_probes(run):
    assert run("printenv", "LC_ALL").text == "C\n"
    assert run("nft", "list", "tables") == ("table inet filter\n", "answered")
    text, outcome = run("ip", "link", "show", "none0")
    assert ("does not exist" in text, outcome) == (True, "answered")


def test_a_command_that_hangs_is_ended_and_its_output_kept(lab, sshd, members, connect):
    remote, started = connect(*members, known_hosts=sshd.known_hosts), time.monotonic()
    assert remote.run(members[0], Probe(("sh", "-c", "echo so far; sleep 77"), timeout=1)) == ("so far\n", "timed_out")
    while "sleep 77" in output(lab, "r1", ["ps", "-eo", "args"]):
        assert time.monotonic() - started < 10
    assert remote.run(members[0], HOSTNAME).outcome == "answered"


def test_a_flood_is_cut(run):
    text, outcome = run("yes")
    assert (len(text), outcome) == (LARGEST_REPLY, "answered")


def test_sudo_is_asked_not_to_prompt_and_may_refuse(lab, run):
    sudo = lab.namespaces.root_of("r1") / "opt/bin/sudo"  # A lab has one user, so the real one cannot run there.
    sudo.write_text(
        '#!/bin/sh\n[ "$3" = ip ] && echo sudo "$@" || { echo "sudo: a password is required" >&2; exit 1; }'
    )
    sudo.chmod(0o755)
    assert run("ip", "a", sudo=True) == ("sudo -n -- ip a\n", "answered")
    assert run("nft", sudo=True) == ("sudo: a password is required\n", "refused")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("", "is not in"),
        ("{name} {other}", "differs from the one in"),
        ("@revoked * {key}\n{name} {key}", "is revoked"),
        ("[127.0.0.*]:*,!{name} {key}", "is not in"),
    ],
)
def test_an_unknown_or_changed_host_key_is_never_accepted(lab, sshd, members, connect, tmp_path, lines, reason):
    name, key = sshd.known_hosts.read_text().splitlines()[0].split(maxsplit=1)
    text = lines.format(name=name, key=key, other=new_key(tmp_path / "other"))
    (tmp_path / "known").write_text(text)
    reply = connect(*members, known_hosts=tmp_path / "known").run(members[0], HOSTNAME)
    assert (reason in reply.text, "SHA256:" in reply.text, reply.outcome) == (True, True, "refused")
    assert (attempts(lab), (tmp_path / "known").read_text()) == ([], text)


def test_the_users_own_config_and_hashed_known_hosts_are_used(sshd, members, connect, home):
    (home / ".ssh/known_hosts").write_text(sshd.known_hosts.read_text())
    subprocess.run(["ssh-keygen", "-H", "-f", home / ".ssh/known_hosts"], check=True, capture_output=True)
    (home / ".ssh/config").write_text(
        f"Host 127.0.0.9\n HostName 127.0.0.1\n Port {sshd.ports['pc1']}\n User {USER}\n IdentityFile {sshd.key}\n"
    )
    member = InventoryHost(name="pc1", access=Login(host="127.0.0.9"))
    assert connect(member).run(member, HOSTNAME) == ("pc1\n", "answered")


@pytest.mark.parametrize("method", ["publickey", "password"])
def test_a_rejected_credential_is_tried_once_in_all(lab, sshd, members, connect, tmp_path, method):
    new_key(tmp_path / "wrong")
    login = {"key_file": str(tmp_path / "wrong")} if method == "publickey" else {"key_file": None, "password": "wrong"}
    members = [changed(member, **login) for member in members]
    replies = on_all(connect(*members, known_hosts=sshd.known_hosts), members * 4)
    assert {reply.outcome for reply in replies} == {"refused"}
    assert attempts(lab) == [["Failed", method]]


def test_a_key_with_a_passphrase_is_found_in_the_agent(lab, sshd, run, tmp_path, monkeypatch):
    locked = tmp_path / "locked"
    locked.write_bytes(sshd.key.read_bytes())
    locked.chmod(0o600)
    locked.with_suffix(".pub").write_bytes(sshd.key.with_suffix(".pub").read_bytes())
    subprocess.run(["ssh-keygen", "-qp", "-a", "1", "-N", "a phrase", "-f", locked], check=True, capture_output=True)
    assert "add it to ssh-agent" in run("true", key_file=str(locked)).text
    assert "cannot be read" in run("true", key_file=str(tmp_path / "none")).text
    new_key(tmp_path / "first")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SSH_AUTH_SOCK", "agent")
    with subprocess.Popen(["ssh-agent", "-D", "-a", "agent"], stdout=subprocess.PIPE) as agent:
        try:
            agent.stdout.readline()
            subprocess.run(["ssh-add", "-q", tmp_path / "first", sshd.key], check=True)
            assert run("true", key_file=str(locked)) == ("", "answered")
        finally:
            agent.terminate()
    assert attempts(lab) == [["Accepted", "publickey"]]


def test_a_device_that_does_not_answer_passes_the_turn_on(sshd, members, connect, monkeypatch):
    monkeypatch.setattr("rootward.collect.transports.connections.PATIENCE", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        members[0] = changed(members[0], port=mute.getsockname()[1])
        remote = connect(*members, known_hosts=sshd.known_hosts)
        assert [reply.outcome for reply in on_all(remote, members[:1] * 3)] == ["silent"] * 3
        mute.setblocking(False)
        mute.accept()[0].close()
        with pytest.raises(BlockingIOError):
            mute.accept()
    monkeypatch.setattr("rootward.collect.transports.connections.PATIENCE", 10)
    assert remote.run(members[1], HOSTNAME).outcome == "answered"


def test_a_device_that_is_lost_is_not_dialled_again(lab, sshd, connect):
    pc3 = read_inventory(str(sshd.inventory)).members["pc3"]
    remote = connect(pc3, known_hosts=sshd.known_hosts)
    assert remote.run(pc3, HOSTNAME).outcome == "answered"
    lab.namespaces.halt("pc3")
    assert [remote.run(pc3, HOSTNAME).outcome for _ in range(2)] == ["silent"] * 2
    assert sshd.dialled["pc3"] == 1
