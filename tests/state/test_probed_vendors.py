"""An investigation of two IOS routers that answer from a script."""

import pytest

from rootward.collect.transports.replay import Replay
from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.inventory import Inventory, InventoryHost
from rootward.pipeline.probing import Limits, probe
from rootward.platforms.probes.listing import probes_for
from tests.state.bundles import diagnosis_of
from tests.state.test_pasted_vendors import ROUTES, ios_ospf, port


def router(number, ospf):
    ports = port().replace("12.1/", f"12.{number}/").replace(".2233", f".223{number}").partition("\n")[2]
    replies = {
        "show interfaces": ports,
        "show ip interface": ports,
        "show ip arp": "",
        "show ip route": ROUTES,
        "show ip bgp summary": "% BGP not active",
        "show ip ospf neighbor": "",
        "show ip ospf interface": ospf.partition("\n")[2],
    }
    return [CommandOutput(device=f"r{number}", command=command, output=text) for command, text in replies.items()]


@pytest.mark.parametrize(
    ("first", "second", "causes"),
    [(ios_ospf(1), ios_ospf(2, hello=5), [("ospf_hello_interval_mismatch", ["r2"])]), ("", "", [])],
    ids=["timers differ", "no OSPF"],
)
def test_a_link_with_no_ospf_neighbour_is_looked_into(first, second, causes):
    members = {name: InventoryHost(name=name, platform="ios") for name in ("r1", "r2")}
    recording = Bundle(inventory=Inventory(members=members), is_probed=True)
    probe(recording, Replay(router(1, first) + router(2, second)), Limits())
    diagnosis = diagnosis_of(recording)
    assert [(cause.type, cause.devices) for cause in diagnosis.causes] == causes
    assert not diagnosis.alternatives and not diagnosis.accounting.unread
    assert diagnosis.verdict == "fault" if causes else "no traffic was tested" in diagnosis.summary
    assert {each.command for each in recording.observations} == {each.text for each in probes_for("ios")}
