"""A scripted model that probes a live network."""

import pytest

from benchmarks.scripted_model import Scripted, move, results, sensible
from rootward.collect.transports.base import Reply
from rootward.detect.logs.window import Window
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.session import LlmSession
from rootward.network.inventory import Inventory, InventoryHost
from rootward.pipeline.investigate import Request, investigate
from rootward.pipeline.probing import Limits
from rootward.pipeline.site import Site
from rootward.platforms.linux.read_commands import READS
from rootward.readers.options import ReadOptions
from tests.llm.incidents import FAILED_PING
from tests.llm.servers import BAD
from tests.state import outputs


class TwoHosts:
    """They are set up alike, and cannot reach each other."""

    def __init__(self):
        self.sent = []

    def run(self, member, probe):
        self.sent.append((member.name, probe.text))
        number = member.name[-1]
        [(_, _, ports), (_, _, routes)] = outputs.host(
            member.name, f"10.0.1.{number}/24", "10.0.1.9", f"02:00:00:00:00:0{number}"
        )
        if probe.words[0] == "ping":
            return Reply(outputs.ping(probe.words[-1], answered=0))
        return Reply(
            {READS["interfaces"]: ports, READS["fib"]: routes, READS["log"]: "acmed: quarantine is on"}.get(probe, "")
        )

    def close(self):
        pass


def investigated(script, everywhere=False, save=None):
    site, hosts = Site.load([], [], ReadOptions(), Window()), TwoHosts()
    inventory = Inventory(
        members={name: InventoryHost(name=name, role="host") for name in ("pc1", "pc2")}, sites=["http://10.0.1.2:8080"]
    )
    llm = script and LlmSession(Client(ModelOptions("m", everywhere=everywhere), Scripted(script)))
    return investigate(site, inventory, hosts, Request("pc1 cannot reach pc2", save=save), Limits(), llm), hosts.sent


def detective(*call, cites=None):
    def script(prompt, schema):
        if "anomalies" not in schema["properties"]:
            return sensible(prompt, schema)
        for rows in results(prompt).values():
            found = [row.split()[0] for row in rows if "quarantine" in row]
            return move(
                anomalies=[{"type": "acl_block", "evidence": cites or found, "why": "It is cut off"}] * bool(found)
            )
        return move(call)

    return script


@pytest.mark.parametrize("everywhere", [False, True])
def test_it_picks_a_probe_and_its_idea_stays_a_hypothesis(everywhere, tmp_path):
    plain, usual = investigated(None)
    diagnosis, sent = investigated(detective("probe", "device=pc2", "probe=log"), everywhere, tmp_path / "bundle")
    assert (diagnosis.verdict, diagnosis.causes) == (plain.verdict, []) == ("inconclusive", [])
    assert sent[len(usual) :] == [("pc2", READS["log"].text)]
    [hypothesis] = diagnosis.model.hypotheses
    assert (hypothesis.type, hypothesis.devices) == ("acl_block", ["pc2"])
    assert hypothesis.sources == [f"pc2: {READS['log'].text}, line 1"]
    assert "quarantine is on" in (tmp_path / "bundle").read_text()


@pytest.mark.parametrize(
    ("arguments", "start", "end"),
    [
        (("probe=full_size_ping", "target=pc1"), "ping", "-M do -s 1472 10.0.1.1"),
        (("probe=tcp", "target=pc1", "port=22"), "curl", "telnet://10.0.1.1:22"),
        (("probe=http", "target=pc1"), "curl", " http://10.0.1.1/"),
        (("probe=http", "target=http://10.0.1.2:8080"), "curl", " http://10.0.1.2:8080/"),
        (("probe=dns", "target=pc1"), "getent", " pc1"),
    ],
)
def test_a_test_goes_to_a_device_or_a_site_of_the_inventory(arguments, start, end):
    device, command = investigated(detective("probe", "device=pc2", *arguments))[1][-1]
    assert (device, command.startswith(start), command.endswith(end)) == ("pc2", True, True), command


@pytest.mark.parametrize(
    "arguments",
    [
        ("device=pc1", "probe=reboot"),
        ("device=pc1", "probe=ping", "target=pc2; reboot"),
        ("device=pc1", "probe=ping", "target=192.0.2.1"),
        ("device=pc1", "probe=dns", "target=secret.example.net"),
        ("device=pc1", "probe=http", "target=http://10.0.1.2:8080/erase"),
        ("device=pc1", "probe=http", "target=10.0.1.2", "port=9"),
        ("device=elsewhere", "probe=routes"),
    ],
)
def test_it_has_no_way_to_spell_a_command_or_to_aim_outside(arguments):
    diagnosis, sent = investigated(detective("probe", *arguments))
    assert sorted(sent) == sorted(investigated(None)[1])
    assert "no such" in diagnosis.model.rejected[0].why


def test_a_line_that_it_cites_must_be_in_the_output():
    diagnosis, _ = investigated(detective("probe", "device=pc2", "probe=log", cites=["p1:9"]))
    assert diagnosis.model.hypotheses == []
    assert diagnosis.model.rejected[0].why == "p1:9: no such evidence"


def test_of_pasted_output_it_reads_what_no_parser_knows(cli, write, serve):
    server = serve(detective("get_output", "output=e4"))
    result = cli("diagnose", write("a.txt", outputs.session(*FAILED_PING)), *server.options)
    assert "The model's hypotheses, not proven\n  - acl_block on pc1" in result.out
    assert "quarantine" in server.sent
    assert "hunter2" not in server.sent


@pytest.mark.parametrize("habit", ["invents", "garbage"])
def test_a_bad_model_leaves_the_rules_diagnosis(habit):
    (diagnosis, sent), (plain, usual) = investigated(BAD[habit], everywhere=True), investigated(None)
    assert (diagnosis.summary, sorted(sent), diagnosis.model.hypotheses) == (plain.summary, sorted(usual), [])
    assert diagnosis.model.rejected
