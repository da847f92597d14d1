"""Every command that may be sent, for --dry-run. Capitals and 192.0.2.1 stand for what the network supplies."""

from ipaddress import IPv4Address

from rootward.network.inventory import LINUX
from rootward.platforms.probes import state, traffic
from rootward.platforms.probes.arguments import Site
from rootward.platforms.probes.probe import Probe
from rootward.platforms.vendors import catalog as vendors


def probes_for(platform: str) -> list[Probe]:
    if platform != LINUX:
        surveyed = dict.fromkeys(probe for probes in vendors.survey(platform).values() for probe in probes)
        return [*surveyed, *filter(None, [vendors.ospf_ports(platform)])]
    address, site = IPv4Address("192.0.2.1"), Site("NAME")
    fixed = [probe for probe in vars(state).values() if isinstance(probe, Probe)]
    made = [
        state.protocols(list(state.PROTOCOL_SHOWS)),
        state.classes("PORT"),
        state.classifiers("PORT", "ingress"),
        *(state.openflow(what, "BRIDGE") for what in state.OPENFLOW_TABLES),
        state.large_files("/WEB/ROOT"),
        traffic.ping(address, "PORT"),
        traffic.full_size_ping(address, 1500, "PORT"),
        traffic.trace(address),
        traffic.lookup("NAME", address),
        traffic.system_lookup("NAME"),
        traffic.connect(address, 6653),
        traffic.fetch(site, address),
        traffic.soak(address, "PORT"),
        traffic.long_soak(address, "PORT"),
        traffic.packet_burst(address),
        traffic.voice(address, "PORT"),
        traffic.download(site, address, "/FILE"),
        traffic.connections(site, address, traffic.MOST_CONNECTIONS),
        traffic.held_connection(site, address),
    ]
    return sorted([*fixed, *filter(None, made)], key=lambda probe: probe.cost)
