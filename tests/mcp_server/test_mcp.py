"""`rootward mcp`, through the official client."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from mcp import Client, StdioServerParameters

from rootward.cli.options import load_site
from rootward.collect.transports.base import Reply
from rootward.mcp.folders import Folders
from rootward.mcp.server import with_tools
from rootward.network.inventory import Inventory, InventoryHost
from rootward.platforms.probes.listing import probes_for
from rootward.service.store.database import Database
from rootward.tools.registry import TOOLS
from tests.arena.labs import start
from tests.cli.test_trace import BRANCH, CORE, ENDS, FIX, write_configs
from tests.llm.test_live import TwoHosts
from tests.service.rig import CARD_FAILS, SPINE_DIES, Rig
from tests.support import DEVICES, LINKS, line, login, port_state

COMMAND = ["-m", "rootward", "mcp"]


def talk(server, conversation):
    """`conversation` gets a function that calls a tool, and gives its answer, or the text of its error."""

    async def run():
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else json.loads(result.content[0].text)

            call.client = client
            call.tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return await conversation(call)

    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, run()).result(300)


def once(server, tool, **arguments):
    return talk(server, lambda call: call(tool, **arguments))


@pytest.fixture
def site(write):
    write("open/night/storm.log", SPINE_DIES)
    write("private/secret.log", [line(0, "leaf1", "%ACME-1-X: classified")])
    return load_site([write("links.csv", LINKS), write("devices.csv", DEVICES)], None, "UTC")


def test_over_stdio_it_diagnoses_files_and_shows_incidents(site):
    with Database.open(Path("data"), None) as database:
        rig = Rig(database, ["links.csv"])
        rig.send(*SPINE_DIES)
        rig.settled()

    async def conversation(call):
        assert all(tool.annotations.read_only_hint and tool.description for tool in call.tools.values())
        assert "probe" not in call.tools
        answer = await call("diagnose", paths=["night"])
        assert (answer["verdict"], answer["causes"][0]["resource"]) == ("fault", "node/spine1")
        evidence = await call("get_evidence", diagnosis=answer["diagnosis"], containing="leaf2")
        assert [each["text"] for each in evidence["lines"]] == SPINE_DIES[1::4]
        assert len((await call("get_topology", device="SPINE1"))["links"]) == 4
        assert 'did you mean "spine1"' in await call("get_topology", device="spnie1")
        [incident] = (await call("list_incidents", words="spine1"))["incidents"]
        assert (await call("get_incident", id=incident["id"]))["causes"][0]["resource"] == "node/spine1"
        assert "no such incident" in await call("get_incident", id=2**70)

    options = ["--allow", "open", "--topology", "links.csv", "--topology", "devices.csv", "--data", "data"]
    talk(
        StdioServerParameters(command=sys.executable, args=[*COMMAND, *options], cwd=Path.cwd(), env=dict(os.environ)),
        conversation,
    )


def test_over_http_it_does_not_start_without_a_token(site, cli, monkeypatch):
    monkeypatch.delenv("ROOTWARD_READ_TOKEN", raising=False)
    result = cli("mcp", "--port", "0")
    assert result.status == 2 and "set ROOTWARD_READ_TOKEN" in result.err


def test_over_http_it_diagnoses_text_behind_the_gate(site, monkeypatch):
    token = "read-0123456789abcdef"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    command = [sys.executable, *COMMAND, "--port", "0", "--topology", "links.csv"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"ROOTWARD_READ_TOKEN": token}
    ) as server:
        try:
            url = server.stderr.readline().split()[-1]
            assert requests.post(url, headers={"Origin": "http://other.example"}, timeout=60).status_code == 403
            assert requests.post(url, timeout=60).status_code == 401
            answer = once(url.replace("//", f"//x:{token}@"), "diagnose_text", text="\n".join(SPINE_DIES))
            assert answer["causes"][0]["resource"] == "node/spine1"
        finally:
            server.kill()


@pytest.mark.parametrize(
    "path", ["../private/secret.log", "../missing", "../open-too", "link.log", "linked", "night", "ABSOLUTE"]
)
def test_nothing_outside_the_allowed_folders_is_read(site, write, path):
    write("open-too/a.log", SPINE_DIES)
    for link, target in (
        ("link.log", "private/secret.log"),
        ("night/b.log", "private/secret.log"),
        ("linked", "private"),
    ):
        Path("open", link).symlink_to(Path(target).resolve())
    path, server = (
        path.replace("ABSOLUTE", str(Path("private").resolve())),
        with_tools(site, Folders([Path("open")]), None, None),
    )
    for arguments in ({"paths": [path]}, {"paths": ["night/storm.log"], "topology": [path]}):
        answer = once(server, "diagnose", **arguments)
        assert "outside the allowed folders" in answer and "classified" not in answer


def test_it_goes_from_a_complaint_to_the_guilty_line_and_a_markdown_report(write):
    write_configs(write, "open/configs")

    async def conversation(call):
        [folder] = (await call("list_files"))["files"]
        assert len((await call("list_files", path=folder["path"]))["files"]) == 2
        answer = await call("diagnose", paths=[folder["path"]], **ENDS, service="ssh")
        named = {"diagnosis": answer["diagnosis"]}
        assert (answer["verdict"], answer["causes"][0]["devices"]) == ("fault", ["core"])
        assert answer["proposed_fix"]["edits"] == [{"device": "core", "lines": FIX}]
        guilty = (await call("trace", **named))["steps"][-1]
        assert (Path(guilty["source"]).name, guilty["line"]) == ("core.cfg:11", "20 deny ip any any")
        assert {"source": guilty["source"], "text": guilty["line"]} in answer["chains"][0][0]["lines"]
        assert (await call("get_config", **named, device="core", section="deny"))["lines"][-1]["id"] == guilty["id"]
        assert (await call("trace", **named, **ENDS, service="https"))["verdict"] == "passes"
        report = await call("get_report", **named)
        assert report["report"].startswith("## Fault") and "20 deny ip any any" in report["report"]
        page = await call("get_report", **named, format="html")
        whole = (await call.client.read_resource(page["resource"])).contents[0].text
        assert (
            "more characters" in page["cut"] and whole.startswith(page["report"]) and whole.rstrip().endswith("</html>")
        )

    options = {"command": sys.executable, "cwd": Path.cwd(), "env": dict(os.environ)}
    talk(StdioServerParameters(args=[*COMMAND, "--allow", "open"], **options), conversation)


def test_evidence_is_added_to_a_diagnosis_and_old_ones_keep_their_lines(write):
    write("open/core.cfg", CORE)
    write("private/core.cfg", CORE)

    async def conversation(call):
        first = await call("diagnose_text", text=BRANCH, **ENDS, service="ssh")
        named = {"diagnosis": first["diagnosis"]}
        assert "outside the allowed" in await call("add_evidence", **named, paths=["../private"])
        assert "outside the allowed" in await call("diagnose", paths=["core.cfg"], baseline=["../private"])
        assert 'no argument "host" (it has diagnosis, device' in await call("get_evidence", **named, host="core")
        assert "nothing to add" in await call("add_evidence", **named)
        second = await call("add_evidence", **named, paths=["core.cfg"])
        assert ("core" in first["summary"], second["causes"][0]["devices"]) == (False, ["core"])
        for _ in range(3):
            second = await call("add_evidence", diagnosis=second["diagnosis"], text=login(0, "core"))
        assert (await call("get_evidence", diagnosis=second["diagnosis"], device="core"))["total"] > 1
        assert (await call("get_evidence", **named))["total"] and "make it again" in await call("trace", **named)

    talk(with_tools(load_site(None, None, "UTC"), Folders([Path("open")]), None, None), conversation)


def test_a_listing_shows_nothing_outside_the_allowed_folders(site):
    Path("open/linked").symlink_to(Path("private").resolve())
    server = with_tools(site, Folders([Path("open")]), None, None)
    assert [Path(each["path"]).name for each in once(server, "list_files")["files"]] == ["night"]
    assert all("outside the allowed" in once(server, "list_files", path=each) for each in ("linked", "..", "/"))


def test_a_review_takes_leave_and_never_replaces_an_operators(site, cli):
    assert "needs a service's incidents" in cli("mcp", "--allow-reviews").err
    with Database.open(Path("data"), None) as database:
        rig = Rig(database, ["links.csv"])
        rig.send(*SPINE_DIES)
        [incident] = rig.settled()
        said = {"id": incident.id, "fingerprint": incident.fingerprint}
        assert "Unknown tool" in once(with_tools(site, Folders([]), database, None), "review_incident", **said)

        async def conversation(call):
            assert not call.tools["review_incident"].annotations.read_only_hint
            assert "has changed" in await call("review_incident", **said | {"fingerprint": "old"})
            review = (await call("review_incident", **said, devices=["spine2"], note="Says the NOC."))["review"]
            assert (review["outcome"], review["note"]) == ("wrong", "Recorded by an assistant. Says the NOC.")
            rig.review(incident.id)
            assert "an operator has reviewed" in await call("review_incident", **said, faulty=False)
            more = await call(
                "add_evidence", diagnosis=(await call("get_incident", id=incident.id))["diagnosis"], text=CARD_FAILS[0]
            )
            assert (more["accounting"]["read"], more["causes"][0]["devices"]) == (len(SPINE_DIES) + 1, ["spine1"])

        talk(with_tools(site, Folders([]), database, None, may_review=True), conversation)


def test_over_http_the_read_token_cannot_review(site, cli, monkeypatch):
    monkeypatch.setenv("ROOTWARD_READ_TOKEN", "read-0123456789abcdef")
    monkeypatch.delenv("ROOTWARD_ADMIN_TOKEN", raising=False)
    with Database.open(Path("data"), None):
        assert "set ROOTWARD_ADMIN_TOKEN" in cli("mcp", "--port", "0", "--data", "data", "--allow-reviews").err


def test_logs_are_joined_with_probes_and_no_words_aim_a_test_outside():
    hosts = TwoHosts()
    inventory = Inventory(members={name: InventoryHost(name=name, role="host") for name in ("pc1", "pc2")})

    async def conversation(call):
        logs = await call("diagnose_text", text=port_state(0, "pc2", "eth7"))
        symptom = "pc1 cannot reach pc2, 192.0.2.77, http://192.0.2.78/ or secret.example.net"
        named = {"diagnosis": (await call("investigate", symptom=symptom, diagnosis=logs["diagnosis"]))["diagnosis"]}
        assert (await call("get_evidence", **named, containing="eth7"))["total"] == 1
        [ping, *_] = (await call("get_output", **named, containing="pc1 ping"))["outputs"]
        assert " 0 received" in str(await call("get_output", **named, output=ping["id"]))
        assert (await call("probe", **named, device="pc2", probe="log"))["id"] == "p1"
        assert "quarantine" in str(await call("get_output", **named, output="p1"))
        again = await call("add_evidence", **named, probes=["p1"])
        assert (await call("get_evidence", diagnosis=again["diagnosis"], containing="quarantine"))["total"]

    talk(with_tools(load_site(None, None, "UTC"), Folders([]), None, lambda: (inventory, hosts)), conversation)
    assert not [command for _, command in hosts.sent if "192.0.2" in command or "example" in command]


def test_a_pipe_and_standard_input_are_not_files(site):
    os.mkfifo("open/pipe")
    server = with_tools(site, Folders([Path("open")]), None, None)
    answers = [once(server, "diagnose", paths=[path]) for path in ("pipe", "-", "a\0b")]
    assert all(
        words in answer
        for words, answer in zip(("not an ordinary", "no such file", "not a path"), answers, strict=True)
    )


def test_with_no_folder_there_is_no_file_tool_and_a_large_storm_has_a_small_answer(site):
    async def conversation(call):
        assert set(call.tools) == {"diagnose_text", "add_evidence", "get_report", *TOOLS} - {"list_probes", "probe"}
        answer = await call("diagnose_text", text="\n".join([*SPINE_DIES, *(login(n, "leaf1") for n in range(3000))]))
        page = await call("get_evidence", diagnosis=answer["diagnosis"], offset=10)
        assert len(json.dumps(answer)) < 6000 and len(page["lines"]) == 50

    talk(with_tools(site, Folders([]), None, None), conversation)


class Recorder:
    def __init__(self):
        self.sent = []

    def run(self, member, probe):
        self.sent.append(probe)
        return Reply(" neighbor 10.0.0.1 password hunter2x\n")

    def close(self):
        pass


def test_only_probes_from_the_menu_are_sent_and_secrets_do_not_come_back(site):
    members = [InventoryHost(name="r1"), InventoryHost(name="sw1", platform="eos", addresses=("192.0.2.1/24",))]
    inventory, transport = Inventory(members={each.name: each for each in members}), Recorder()

    async def conversation(call):
        for device, probe, target in [
            ("sw1", "reload", None),
            ("r1", "ping", "198.51.100.1"),
            ("r9", "log", None),
            ("sw1", "http", "sw1"),
        ]:
            assert isinstance(await call("probe", device=device, probe=probe, target=target), str)
        assert transport.sent == []
        assert "192.0.2.1" in (await call("probe", device="r1", probe="ping", target="sw1"))["command"]
        transport.sent.clear()
        for device in inventory.members:
            for probe in (await call("list_probes", device=device))["reads"]:
                assert "hunter2x" not in (await call("probe", device=device, probe=probe))["lines"][0]["text"]

    talk(with_tools(site, Folders([]), None, lambda: (inventory, transport)), conversation)
    assert len(transport.sent) > 15 and set(transport.sent) <= {*probes_for("linux"), *probes_for("eos")}
    assert set(probes_for("eos")) <= set(transport.sent)


def test_it_investigates_a_lab():
    async def conversation(call):
        host, other = [
            each["name"] for each in (await call("get_topology"))["devices"] if lab.node(each["name"]).role != "router"
        ][:2]
        assert " 0% packet loss" in str(await call("probe", device=host, probe="ping", target=other))
        assert "exit:7" in str(await call("probe", device=host, probe="tcp", target=other, port=9))
        lab.namespaces.must(host, "ip route del default")
        assert (await call("investigate", symptom=f"{host} cannot reach anything"))["causes"][0]["devices"] == [host]

    with start("dc_clos") as lab:
        talk(
            StdioServerParameters(
                command=sys.executable, args=[*COMMAND, "--lab", lab.namespaces.name], env=dict(os.environ)
            ),
            conversation,
        )
