"""A scripted model as the live planner."""

import pytest

from benchmarks.scripted_model import Scripted, sections, sensible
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


def investigated(script, everywhere=False):
    site, hosts = Site.load([], [], ReadOptions(), Window()), TwoHosts()
    inventory = Inventory(members={name: InventoryHost(name=name, role="host") for name in ("pc1", "pc2")})
    llm = script and LlmSession(Client(ModelOptions("m", everywhere=everywhere), Scripted(script)))
    return investigate(site, inventory, hosts, Request("pc1 cannot reach pc2"), Limits(), llm), hosts.sent


def detective(pick, quote="quarantine is on"):
    def script(prompt, schema):
        if "probes" not in schema["properties"]:
            return sensible(prompt, schema)
        for heading in (each for each in sections(prompt) if each.endswith("output of a probe")):
            idea = {
                "type": "acl_block",
                "device": pick["device"],
                "evidence": heading.partition(",")[0],
                "quote": quote,
                "why": "It is cut off",
            }
            return {"probes": [], "hypotheses": [idea]}
        return {"probes": [pick], "hypotheses": []}

    return script


@pytest.mark.parametrize("everywhere", [False, True])
def test_it_picks_a_probe_and_its_idea_stays_a_hypothesis(everywhere):
    plain, _ = investigated(None)
    diagnosis, sent = investigated(detective({"probe": "log", "device": "pc2", "target": "none"}), everywhere)
    assert (diagnosis.verdict, diagnosis.causes) == (plain.verdict, []) == ("inconclusive", [])
    assert ("pc2", READS["log"].text) in sent
    [hypothesis] = diagnosis.model.hypotheses
    assert (hypothesis.type, hypothesis.devices, hypothesis.sources) == (
        "acl_block",
        ["pc2"],
        [f"pc2$ {READS['log'].text}"],
    )


def test_a_test_goes_to_a_devices_own_address():
    _, sent = investigated(detective({"probe": "full_size_ping", "device": "pc2", "target": "pc1"}))
    assert sent[-1] == ("pc2", "ping -n -W 1 -c 2 -i 0.2 -M do -s 1472 10.0.1.1")


@pytest.mark.parametrize(
    "pick",
    [
        {"probe": "reboot", "device": "pc1", "target": "none"},
        {"probe": "ping", "device": "pc1", "target": "pc2; reboot"},
        {"probe": "ping", "device": "pc1", "target": "192.0.2.1"},
        {"probe": "routes", "device": "elsewhere", "target": "none"},
    ],
)
def test_it_has_no_way_to_spell_a_command(pick):
    diagnosis, sent = investigated(detective(pick))
    assert sorted(sent) == sorted(investigated(None)[1])
    assert "no such" in diagnosis.model.rejected[0].why


def test_a_quote_must_be_in_the_output():
    diagnosis, _ = investigated(detective({"probe": "log", "device": "pc2", "target": "none"}, quote="policy drop"))
    assert diagnosis.model.hypotheses == []
    assert '"policy drop" is not in e' in diagnosis.model.rejected[0].why


def test_of_pasted_output_it_reads_what_no_parser_knows(cli, write, serve):
    server = serve(detective({"probe": "saved_output", "device": "pc1", "target": "e4"}, quote="quarantine on"))
    result = cli("diagnose", write("a.txt", outputs.session(*FAILED_PING)), *server.options)
    assert "The model's hypotheses, not proven\n  - acl_block on pc1" in result.out
    assert "quarantine" in server.sent
    assert "hunter2" not in server.sent


@pytest.mark.parametrize("habit", ["invents", "garbage"])
def test_a_bad_model_leaves_the_rules_diagnosis(habit):
    (diagnosis, sent), (plain, usual) = investigated(BAD[habit], everywhere=True), investigated(None)
    assert (diagnosis.summary, sorted(sent), diagnosis.model.hypotheses) == (plain.summary, sorted(usual), [])
    assert diagnosis.model.rejected
