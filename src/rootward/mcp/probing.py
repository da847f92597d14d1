"""The tools for a live network. The assistant picks from a menu, and has no way to spell a command."""

from contextlib import closing
from ipaddress import IPv4Address
from threading import Lock
from typing import Annotated

from pydantic import Field

from rootward.collect.transports.base import Transport
from rootward.collect.transports.replies import ReplyRedactor
from rootward.mcp.answers import Answer, Answers, Offset
from rootward.network.bundle import Bundle, CommandOutput
from rootward.network.inventory import Inventory, InventoryHost
from rootward.network.requests import Read
from rootward.network.topology import Topology
from rootward.pipeline.investigate import Network, Request, investigate
from rootward.pipeline.probing import Limits
from rootward.pipeline.site import Site
from rootward.platforms.probes.commands import probe_for
from rootward.platforms.probes.menu import TESTS, has_menu, reads_by_name
from rootward.platforms.probes.probe import Probe
from rootward.platforms.snapshot import snapshot_of
from rootward.util.errors import InputError, did_you_mean

_PAGE = 12_000
"""Characters."""


class Probing:
    def __init__(self, site: Site, network: Network, answers: Answers) -> None:
        self._site, self._network, self._answers = site, network, answers
        self._turn = Lock()  # However many calls come at once, the devices see one.

    def investigate(
        self, symptom: Annotated[str | None, Field(description='Such as "pc1 cannot reach web2".')] = None
    ) -> Answer:
        """Probe the live network, read-only, and find the root cause. It may take two minutes."""
        with self._turn:
            return self._answers.brief(investigate(self._site, *self._network(), Request(symptom), Limits()))

    def list_probes(self, device: str) -> Answer:
        """The probes that one device has."""
        inventory, transport = self._network()
        transport.close()
        member = _member(inventory, device)
        return {
            "reads": list(reads_by_name(member.platform)),
            "tests_with_a_target": list(TESTS) if has_menu(member.platform) else [],
        }

    def probe(
        self,
        device: str,
        probe: Annotated[str, Field(description="A name from list_probes.")],
        target: Annotated[str | None, Field(description="For a test: another device of the inventory.")] = None,
        offset: Offset = 0,
    ) -> Answer:
        """Run one read-only probe, and get its output with secrets removed, 12,000 characters at a time."""
        inventory, transport = self._network()
        with self._turn, closing(transport):
            member = _member(inventory, device)
            chosen = reads_by_name(member.platform).get(probe)
            if probe in TESTS and has_menu(member.platform):
                address = _address(inventory, transport, _member(inventory, target or ""))
                chosen = probe_for(member.platform, TESTS[probe](address))
            if chosen is None:
                raise InputError(f"{device} has no such probe", hint="list_probes has them")
            seen = _asked(inventory, transport, member, chosen)
        shown = {"command": seen.command, "outcome": seen.outcome, "characters": len(seen.output)}
        return shown | {"output": seen.output[offset : offset + _PAGE]}


def _member(inventory: Inventory, name: str) -> InventoryHost:
    if name not in inventory.members:
        hint = did_you_mean(name, inventory.members) or "get_topology lists them"
        raise InputError(f'the inventory has no device "{name[:100]}"', hint=hint)
    return inventory.members[name]


def _asked(inventory: Inventory, transport: Transport, member: InventoryHost, probe: Probe) -> CommandOutput:
    text, outcome = transport.run(member, probe)
    output = ReplyRedactor(inventory)(probe.text, text)
    return CommandOutput(device=member.name, command=probe.text, output=output, outcome=outcome)


def _address(inventory: Inventory, transport: Transport, target: InventoryHost) -> IPv4Address:
    """Only devices of the inventory can be aimed at."""
    if target.addresses:
        return IPv4Address(target.addresses[0].partition("/")[0])
    listing = probe_for(target.platform, Read("interfaces"))
    seen = [_asked(inventory, transport, target, listing)] if listing else []
    device = snapshot_of(Bundle(inventory=inventory, observations=seen), Topology()).devices.get(target.name)
    addresses = [each.ip for port in device.interfaces.values() for each in port.addresses] if device else []
    if (address := next((each for each in addresses if not each.is_loopback), None)) is None:
        raise InputError(f"the address of {target.name} is not known", hint="the inventory can give it")
    return address
