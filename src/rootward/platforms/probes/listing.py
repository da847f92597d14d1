"""Every command that may be sent, for --dry-run. Capitals and 192.0.2.1 stand for what the network supplies."""

from ipaddress import IPv4Address
from typing import get_args

from rootward.network.requests import (
    MAX_CONNECTIONS,
    Connect,
    Download,
    Fetch,
    IdleFetch,
    Lookup,
    ParallelFetch,
    Ping,
    Read,
    Request,
    Subject,
    Traceroute,
    WatchLinks,
    full_size_ping,
    long_loss_test,
    loss_test,
    packet_burst,
    voice_test,
)
from rootward.network.urls import WebSite
from rootward.platforms.linux.read_commands import OPENFLOW_TABLES, PROTOCOL_SHOWS
from rootward.platforms.probes.commands import probe_for
from rootward.platforms.probes.probe import Probe


def probes_for(platform: str) -> list[Probe]:
    address, site = IPv4Address("192.0.2.1"), WebSite("NAME")
    requests: list[Request] = [
        *map(Read, get_args(Subject)),
        Read("protocols", tuple(PROTOCOL_SHOWS)),
        Read("queue_classes", ("PORT",)),
        Read("classifiers", ("PORT", "ingress")),
        *(Read(subject, ("BRIDGE",)) for subject in OPENFLOW_TABLES),
        Read("large_files", ("/WEB/ROOT",)),
        WatchLinks(),
        Ping(address, "PORT"),
        full_size_ping(address, 1500, "PORT"),
        Traceroute(address),
        Lookup("NAME", address),
        Lookup("NAME"),
        Connect(address, 6653),
        Fetch(site, address),
        loss_test(address, "PORT"),
        long_loss_test(address, "PORT"),
        packet_burst(address),
        voice_test(address, "PORT"),
        Download(site, address, "/FILE"),
        ParallelFetch(site, address, MAX_CONNECTIONS),
        IdleFetch(site, address),
    ]
    return list(dict.fromkeys(probe for request in requests if (probe := probe_for(platform, request))))
