"""The LANs of a network, and the failures that concern one prefix."""

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Symptom
from rootward.network.addresses import Prefix
from rootward.network.device import Device


def lans(case: Case) -> Iterator[tuple[Device, IPv4Network]]:
    for router in case.network.routers:
        for subnet in sorted(case.network.subnets(router)):
            if subnet.prefixlen < 30:
                yield router, subnet


def _ends(case: Case, symptom: Symptom) -> list[IPv4Address]:
    if not symptom.test:
        return []
    ends = [case.address_of(symptom.test), *case.network.addresses(case.devices[symptom.device])[:1]]
    return [address for address in ends if address]


def crossing(case: Case, prefix: Prefix) -> list[Symptom]:
    """Failures between the prefix and elsewhere."""
    failing = (each for each in case.symptoms if each.test and each.test.has_failed)
    return [each for each in failing if {address in prefix for address in _ends(case, each)} == {True, False}]


def unrouted(case: Case, prefix: Prefix) -> list[Symptom]:
    """Those that find no route to it, or for all that is known may not."""
    untraced = [each for each in crossing(case, prefix) if each.path.is_partial and each.path.is_clear]
    astray = ((each, one) for each in case.symptoms for one in each.path.met("no_route", "loop", "discard"))
    return list(dict.fromkeys([each for each, one in astray if one.flow.destination in prefix] + untraced))
