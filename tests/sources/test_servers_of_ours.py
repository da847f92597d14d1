"""`rootward serve --site` and `rootward mcp --site`."""

import sys
import time

from mcp import StdioServerParameters

from rootward.cli.networks import served_site
from rootward.cli.options import read_options, site_request
from rootward.service import sites
from tests.mcp_server.test_mcp import COMMAND, talk
from tests.service import rig
from tests.service.serving import Served
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, WINDOW, Reply, T, alertmanager, librenms, loki, zabbix
from tests.support import downlink, line, login, until


def test_the_service_adds_the_logs_series_and_silences_of_an_incidents_devices(site, server):
    now = int(time.time() - T) - 200
    pulled = line(
        now - 1, "leaf1", "%ETHPORT-5-IF_HARDWARE: Interface Ethernet1/41, hardware type changed to No-Transceiver"
    )
    logs = server(loki([pulled, downlink(now, "spine1", "leaf1"), login(now, "leaf1"), login(now, "faraway")]))
    states = [(T + now + second, 1 + (second > 0)) for second in range(-3000, 200, 30)]
    counters = server(
        zabbix("7.0.5", "0123456789", history=[("leaf1", "Ethernet1/41", "net.if.status[ifOperStatus.3]", states)])
    )
    span = {"startsAt": line(now - 600, "", "").strip(), "endsAt": line(now + 600, "", "").strip()}
    silences = server(
        alertmanager(silences=[span | {"matchers": [{"name": "instance", "value": "leaf1"}], "comment": "CHG-42"}])
    )
    path = site(
        loki={"url": logs.url, "only": {"job": "syslog"}},
        zabbix={"url": counters.url, "token_env": "TOKEN"},
        alertmanager=silences.url,
        graylog={"url": server(lambda asked: Reply(401, str(asked.headers))).url, "token_env": "TOKEN"},
    )
    with Served("--data", "data", "--site", path, "--settle", "0", TOKEN="0123456789") as service:
        service.post(rig.webhook(rig.alert("InterfaceDown", "leaf1", now + 20, ifName="Ethernet1/41")))
        [incident] = service.incidents()

        def settled():
            diagnosis = service.get(f"/api/v1/incidents/{incident['id']}")["diagnosis"]
            return diagnosis["accounting"]["read"] > 1 and diagnosis

        diagnosis = until(settled)
        assert service.ask("GET", f"/incidents/{incident['id']}").ok and "0123456789" not in service.whole_log()
    assert diagnosis["causes"][0]["type"] == "transceiver_removed" and "CHG-42" in diagnosis["summary"]
    assert diagnosis["accounting"]["read"] == 6 and "graylog gave no logs" in diagnosis["blind_spots"][0]
    assert {asked.path for asked in silences.asked} == {"/api/v2/silences"}


def test_a_server_needs_its_whole_topology_to_start_and_then_keeps_the_last_good_one(cli, site, server, monkeypatch):
    nms = server(lambda asked: Reply(502))
    path = site({"topology": None}, librenms={"url": nms.url, "use": "topology"})
    refused = cli("mcp", "--site", path)
    assert refused.status == 2 and "librenms gave no topology: status 502" in refused.err
    nms.answer = librenms(has_links=False)
    loaded = sites.Sites(lambda: served_site(site_request(path, None, None, "UTC", read_options("UTC")), None, None))

    def has_links_after(answer):
        nms.answer = answer
        loaded.refetch_if_old()
        return loaded.current.site.base.topology.has_links

    assert not has_links_after(librenms())
    monkeypatch.setattr(sites, "_REFETCH_SECONDS", 0)
    assert has_links_after(librenms()) and has_links_after(lambda asked: Reply(502)) and "status 502" in loaded.error


def test_an_assistant_names_only_the_window(site, server):
    path = site(loki={"url": server(loki([*LOGINS, *LINK_FAILS])).url, "only": {"job": "syslog"}})

    async def conversation(call):
        tool = call.tools["diagnose_site"]
        assert tool.annotations.read_only_hint and list(tool.input_schema["properties"]) == ["since", "until"]
        assert (await call("get_topology"))["total"] == 6
        assert "not a clear time" in await call("diagnose_site", since="yesterday")
        assert "loki has no logs" in (await call("diagnose_site"))["summary"]
        return await call("diagnose_site", **WINDOW)

    environment = {"PYTHONPATH": ":".join(sys.path), "no_proxy": "127.0.0.1"}
    answer = talk(
        StdioServerParameters(command=sys.executable, args=[*COMMAND, "--site", path], env=environment), conversation
    )
    assert answer["causes"][0]["resource"] == LINK
