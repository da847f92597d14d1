"""Sends named probes. The caller picks a name and a target of the inventory, and has no way to spell a command."""

import math
import time
from dataclasses import dataclass, field, replace
from ipaddress import IPv4Address

from rootward.collect.transports.base import Transport
from rootward.collect.transports.replies import ReplyRedactor
from rootward.network.addresses import as_ipv4
from rootward.network.bundle import OF_A_MODEL, Bundle, CommandOutput
from rootward.network.device import Device
from rootward.network.inventory import Inventory, InventoryHost
from rootward.network.requests import Lookup, Read, Request
from rootward.network.topology import Topology
from rootward.network.urls import WebSite, sites_in
from rootward.platforms.probes.commands import probe_for
from rootward.platforms.probes.menu import TESTS, reads_by_name, tests_of
from rootward.platforms.probes.probe import Probe
from rootward.platforms.snapshot import snapshot_of
from rootward.util.errors import InputError, did_you_mean

MAX_PROBES = 24
_WHY = "what the model asked for"


@dataclass
class Prober:
    inventory: Inventory
    transport: Transport
    due: float = math.inf
    """By `time.monotonic`."""
    sent: dict[tuple[str, str], CommandOutput] = field(default_factory=dict)
    """Each is sent once, however many agents ask for it."""

    @property
    def sites(self) -> list[WebSite]:
        return [site for url in self.inventory.sites for site in sites_in(url)]

    def member(self, name: str) -> InventoryHost:
        members = {each.lower(): member for each, member in self.inventory.members.items()}
        if name.lower() not in members:
            hint = did_you_mean(name, self.inventory.members) or "get_topology lists them"
            raise InputError(f'the inventory has no such device as "{name}"', hint=hint)
        return members[name.lower()]

    def run(self, device: str, name: str, target: str, port: int) -> CommandOutput:
        member = self.member(device)
        chosen = reads_by_name(member.platform).get(name)
        if name in tests_of(member.platform):
            if name == "tcp" and not port:
                raise InputError("a tcp probe needs a port", hint="for example: port=443")
            site = self._site(target, port)
            address = IPv4Address(0) if name == "dns" else self._address(member, site)
            is_own = site.host in self.inventory.members and name != "dns"
            chosen = probe_for(
                member.platform, TESTS[name](site._replace(host=str(address)) if is_own else site, address)
            )
        if chosen is None:
            raise InputError(f"{member.name} has no such probe", hint="list_probes has them")
        return self._asked(member, chosen)

    def _site(self, target: str, port: int) -> WebSite:
        """A name that a log line supplies could carry data out, in a look-up alone."""
        if site := next((each for each in self.sites if target.lower().rstrip("/") in (each.host, each.url)), None):
            if port not in (0, site.port):
                raise InputError(f"the inventory has no such site on port {port}", hint="leave the port out")
            return site
        return WebSite(self.member(target).name, port or 80, "https" if port == 443 else "http")

    def _address(self, sender: InventoryHost, site: WebSite) -> IPv4Address:
        if not (target := self.inventory.members.get(site.host)):
            asked = None if as_ipv4(site.host) else self._seen(sender, Lookup(site.host))
            found = [
                as_ipv4(site.host),
                *(one for each in (asked.test_results if asked else ()) for one in each.answers),
            ]
        elif target.addresses:
            found = [as_ipv4(target.addresses[0].partition("/")[0])]
        else:
            device = self._seen(target, Read("interfaces"))
            found = [each.ip for port in device.interfaces.values() for each in port.addresses] if device else []
        if not (address := next((each for each in found if each and not each.is_loopback), None)):
            raise InputError(f"the address of {site.host} is not known", hint="the inventory can give it")
        return IPv4Address(address)

    def _seen(self, member: InventoryHost, request: Request) -> Device | None:
        if not (probe := probe_for(member.platform, request)):
            return None
        read = replace(self._asked(member, probe), run_id="")  # Or no parser would read it.
        return snapshot_of(Bundle(inventory=self.inventory, observations=[read]), Topology()).devices.get(member.name)

    def _asked(self, member: InventoryHost, probe: Probe) -> CommandOutput:
        if (key := (member.name, probe.text)) not in self.sent:
            if len(self.sent) >= MAX_PROBES or time.monotonic() > self.due:
                raise InputError("no more probes may be sent", hint="go by what has been seen")
            sent_at = round(time.time(), 3)
            text, outcome = self.transport.run(member, probe)
            self.sent[key] = CommandOutput(
                device=member.name,
                command=probe.text,
                output=ReplyRedactor(self.inventory)(probe.text, text),
                outcome=outcome,
                time=sent_at,
                why=_WHY,
                run_id=OF_A_MODEL,
            )
        return self.sent[key]
