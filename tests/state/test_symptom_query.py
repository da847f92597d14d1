import pytest

from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom_query import parse_symptom
from rootward.network.inventory import Inventory, InventoryHost
from tests.state.outputs import address, snapshot

SAID = {
    "pc1 cannot reach web2": (["pc1"], ["Web2"], []),
    "WEB2 is unreachable from pc1.": (["pc1"], ["Web2"], []),
    "pc1 can't ping 10.1.2.12": (["pc1"], ["Web2"], []),
    "pc1 -> web2.corp.test times out": (["pc1"], ["Web2"], []),
    "pc1 has no network": ([], ["pc1"], []),
    "the shop is slow": ([], [], ["http://shop.corp.test"]),
    "pc1's browser hangs on https://wiki.corp.test:8443/login?x=1": (["pc1"], [], ["https://wiki.corp.test:8443"]),
    "nothing works, e.g. mail": ([], [], []),
}


@pytest.mark.parametrize(("text", "expected"), SAID.items())
def test_who_complains_about_what(text, expected):
    members = {name: InventoryHost(name=name) for name in ("pc1", "Web2")}
    inventory = Inventory(members=members, sites=["http://shop.corp.test/"])
    query = parse_symptom(
        text, NetworkState(snapshot(("Web2", "ip addr", address("10.1.2.12/24")), inventory=inventory))
    )
    assert (query.sources, query.targets, [site.url for site in query.sites]) == expected
    assert query.is_slow == ("slow" in text or "hangs" in text)
