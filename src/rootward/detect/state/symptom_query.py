"""What the user says is wrong, in plain words: who complains, about what, and whether it is slow or dead."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from ipaddress import IPv4Address

from rootward.dataplane.flow import Flow
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import DEGRADED, Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.urls import WebSite, is_host, sites_in

LONGEST = 2000
_SLOW = re.compile(
    r"slow|lag|latenc|delay|sluggish|choppy|jitter|los[es]|drop|stutter|takes|crawl|flak|intermittent|sometimes"
    r"|now and then|some of|half|hang|stall|breaks? up"
)


@dataclass
class SymptomQuery:
    text: str = ""
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    """Devices. One that is named alone is a target, as it is not known which way its trouble lies."""
    addresses: list[IPv4Address] = field(default_factory=list)
    sites: list[WebSite] = field(default_factory=list)
    is_slow: bool = False

    @property
    def names_something(self) -> bool:
        return bool(self.sources or self.targets or self.addresses or self.sites)

    def _target_addresses(self, state: NetworkState) -> list[IPv4Address]:
        own = [state.network.address_of(state.devices[name]) for name in self.targets]
        return self.addresses + [address.ip for address in own if address]

    def pings(self, state: NetworkState) -> Iterator[tuple[Device, IPv4Address]]:
        addresses = self._target_addresses(state)
        vantages = [each.name for each in state.network.endpoints if each.name not in self.targets][:3]
        yield from ((state.devices[name], address) for name in self.sources or vantages for address in addresses)

    def sites_for(self, state: NetworkState, client: Device, is_user: bool) -> list[WebSite]:
        if client.name not in self.sources and (self.sources or not is_user):
            return []
        servers = [state.devices[name] for name in self.targets if state.network.serves(state.devices[name], "web")]
        return self.sites + [WebSite(str(own.ip)) for each in servers if (own := state.network.address_of(each))]

    def scope(self, state: NetworkState) -> set[str]:
        """The devices that the traffic in question passes, as far as is known."""
        names = {*self.sources, *self.targets}
        for device, address in self.pings(state):
            names |= set(state.tracer.round_trip(device.name, Flow(address)).devices)
        for test in state.test_results:
            if self._is_about(state, test.device, {test.target, state.target_of(test)}, test.kind):
                names |= set(state.trace_of(test).devices)
        return names

    def _is_about(self, state: NetworkState, device: str, far: set[str | None], kind: str) -> bool:
        hosts = {site.host for site in self.sites if kind != "ping"}
        wanted = {*self.targets, *map(str, self.addresses), *hosts}
        wanted |= {state.network.owner(state.names.get(host)) or host for host in hosts}
        if not self.sources:
            return device in self.targets or bool(wanted & far)
        is_reverse = device in wanted and bool(far & set(self.sources))
        return is_reverse or (
            device in self.sources and (not (wanted or self.sites) or kind == "dns" or bool(wanted & far))
        )

    def matches(self, state: NetworkState) -> list[Symptom]:
        """The symptoms that are what the user complains of."""
        scope = self.scope(state)
        return [
            symptom
            for symptom in state.symptoms
            if self._is_about(state, symptom.device, self._far_ends(symptom), symptom.test.kind if symptom.test else "")
            or (symptom.type in DEGRADED and (self.is_slow or not symptom.test) and symptom.device in scope)
        ]

    def _far_ends(self, symptom: Symptom) -> set[str | None]:
        ends = {symptom.peer or symptom.anomaly.resource.address, *symptom.path.arrivals}
        if test := symptom.test:
            ends |= {test.target, str(test.address)}
        return ends


def parse_symptom(text: str | None, state: NetworkState) -> SymptomQuery:
    """Short names such as "the shop" count once the network's own names are known."""
    query = SymptomQuery(text or "", sites=sites_in(text or ""), is_slow=bool(_SLOW.search((text or "").lower())))
    by_name = {each.lower(): name for name, device in state.devices.items() for each in (device.member.name, name)}
    in_use = [
        site.host for each in state.devices.values() for one in each.processes.rows for site in sites_in(one.arguments)
    ]
    listed = [site.host for site in state.snapshot.sites]
    hosts = {
        host.partition(".")[0]: host for host in [*state.names, *in_use, *listed] if "." in host and not as_ipv4(host)
    }
    words = [
        word.strip(".-").removesuffix("'s")
        for word in re.findall(r"[\w.'-]+", re.sub(r"\w+://\S+", " ", query.text.lower()))
    ]
    named: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        device = by_name.get(word) or by_name.get(word.partition(".")[0]) or state.network.owner(as_ipv4(word))
        if device and before == "from":
            query.sources.append(device)
        elif device:
            if device not in named:
                named.append(device)
        elif address := as_ipv4(word):
            query.addresses.append(address)
        elif word in hosts or (re.fullmatch(r"[\w-]{2,}(?:\.[\w-]+)*\.[a-z]{2,}", word) and is_host(word)):
            query.sites.append(WebSite(hosts.get(word, word)))
    if named and not query.sources and (named[1:] or query.addresses or query.sites):
        query.sources, named = named[:1], named[1:]
    query.targets = named
    return query
