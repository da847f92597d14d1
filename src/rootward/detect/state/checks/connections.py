"""Devices that keep state for each connection: NAT, and balancers in the kernel."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address
from itertools import islice

from rootward.dataplane.packet import Packet
from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding, Symptom
from rootward.network.device import Device
from rootward.network.test_results import Trial
from rootward.platforms.output import IP
from rootward.platforms.probes import state, traffic
from rootward.platforms.probes.arguments import Site

_SMALL_POOL = 128


def _symptoms_of(case: Case, trial: Trial | None) -> list[Symptom]:
    return [each for each in case.symptoms if trial and each.trial is trial]


def _users_through(case: Case, router: Device) -> Iterator[tuple[Device, IPv4Address]]:
    """A client and a web server whose traffic the router translates."""
    servers = [own.ip for each in case.network.servers("web") if (own := case.network.address_of(each))]
    for client in case.network.endpoints:
        for address in servers if case.network.owner(case.network.gateway(client)) == router.name else ():
            path = case.walker.round_trip(client.name, Packet(address, "tcp", 80))
            if path.arrivals and any(name == router.name for name, _ in path.translations):
                yield client, address


def translation(case: Case) -> Iterator[Finding]:
    for router in case.devices.values():
        for rule in (rule for chain in router.chains for rule in chain.rules):
            pool = re.search(r"(?:snat|masquerade).* to \S*:(\d{1,5})-(\d{1,5})", rule.text)
            if pool and (size := int(pool[2]) - int(pool[1]) + 1) <= _SMALL_POOL:
                client, address = next(_users_through(case, router), (None, None))
                why = f"open more connections than {router.name} has ports for"
                trial = (
                    client
                    and address
                    and case.test(
                        client,
                        traffic.connections(Site(str(address)), address, size + 16),
                        why,
                        "snat_port_pool_exhaustion",
                    )
                )
                yield Finding(
                    type="snat_port_pool_exhaustion",
                    devices=[router.name],
                    summary=f"{router.name} translates all its users' connections into only {size} ports",
                    evidence=[rule.seen],
                    explains=_symptoms_of(case, trial or None),
                    confidence=0.95,
                    fix=f"Widen the port range of the NAT rule on {router.name}.",
                )
        if finding := _forgetful(case, router):
            yield finding
    yield from _orphaned(case)


def _forgetful(case: Case, router: Device) -> Finding | None:
    """RFC 5382 asks a NAT to keep an idle connection for over two hours."""
    value, seen = router.settings.get("net.netfilter.nf_conntrack_tcp_timeout_established", ("", None))
    if not (seen and re.fullmatch("[0-9]{1,2}", value)):
        return None
    explains, pause = [], int(value) + 1
    for client, address in islice(_users_through(case, router), int(pause <= traffic.LONGEST_PAUSE)):
        why = f"leave a connection through {router.name} idle"
        trial = case.test(client, traffic.held_connection(Site(str(address)), address, pause), why, "a short timeout")
        if trial and _broke(trial):
            said = f"A connection from {client.name} to {address} dies in a pause of {pause} s"
            explains = [case.suffer("packet_loss", client.name, said, trial.seen, peer=case.network.owner(address))]
        explains += _symptoms_of(case, trial)
    return Finding(
        type="device_misconfiguration",
        devices=[router.name],
        summary=f"{router.name} forgets a connection that is idle for {value} s",
        evidence=[seen],
        explains=explains,
        confidence=0.93,
        fix=f"On {router.name}: sysctl net.netfilter.nf_conntrack_tcp_timeout_established=432000",
    )


def _broke(held: Trial) -> bool:
    return bool(held.lost) or any(attempt.connections for attempt in held.attempts[1:])


def _orphaned(case: Case) -> Iterator[Finding]:
    """A connection whose two ends still hold it, though the NAT between them has forgotten it."""
    for client in case.network.endpoints:
        for socket in client.sockets:
            owner = case.network.owner(socket.peer)
            if socket.state != "ESTAB" or socket.protocol != "tcp" or not (owner and socket.peer and socket.peer_port):
                continue
            held = [
                each
                for each in case.devices[owner].sockets
                if each.state == "ESTAB" and each.port == socket.peer_port and each.peer_port == socket.port
            ]
            if not held or case.network.owners(held[0].peer) or not held[0].unsent:
                continue
            for name, rule in case.walker.round_trip(
                client.name, Packet(socket.peer, "tcp", socket.peer_port)
            ).translations[:1]:
                router = case.devices[name]
                case.ask(
                    router,
                    state.TRANSLATIONS,
                    f"see whether {name} still tracks a stalled connection",
                    "nat_mapping_removed_without_drain",
                )
                is_tracked = any(
                    (address, port) == (socket.address, socket.port) for address, port, _ in router.translations
                )
                if "translations" in router.whole and not is_tracked:
                    symptom = case.suffer(
                        "connection_failed",
                        client.name,
                        f"{owner} has data for {client.name} that cannot be delivered",
                        held[0].seen,
                        socket.seen,
                        peer=owner,
                    )
                    yield Finding(
                        type="nat_mapping_removed_without_drain",
                        devices=[name],
                        summary=f"{name} has lost the public address {held[0].peer}, which is still in use",
                        evidence=[held[0].seen, rule, router.whole["translations"]],
                        explains=[symptom],
                        confidence=0.93,
                        fix=f"Restart the connections of {client.name}, or give {name} the address back.",
                    )


def balancing(case: Case) -> Iterator[Finding]:
    for router in case.devices.values():
        rules = [rule for chain in router.chains for rule in chain.rules]
        for rule in rules:
            limit = re.search(r"ct count over (\d{1,9}).* (?:drop|reject)", rule.text)
            if limit and int(limit[1]) < _SMALL_POOL:
                failing = [
                    each
                    for each in case.symptoms
                    if each.trial
                    and each.trial.sent > int(limit[1])
                    and each.trial.kind == "http"
                    and each.trial.lost
                    and router.name in each.path.devices
                ]
                yield Finding(
                    type="lb_connection_state_exhaustion",
                    devices=[router.name],
                    summary=f"{router.name} keeps at most {limit[1]} connections, and drops the rest",
                    evidence=[rule.seen],
                    explains=failing,
                    confidence=0.97,
                    fix=f"Raise the connection limit on {router.name}.",
                )
        if any(re.search(r"\b(?:jhash|numgen|symhash)\b", rule.text) for rule in rules):
            addresses = {
                IPv4Address(each) for rule in rules for each in re.findall(rf"ip daddr (?:!= )?({IP})", rule.text)
            }
            yield from _persistence(case, router, addresses)


def _persistence(case: Case, router: Device, addresses: set[IPv4Address]) -> Iterator[Finding]:
    """A connection that lasts when it goes straight to a server must also last through the balancer."""
    visit = next(
        (each for each in case.trials_of("http") if each.answered and each.address in addresses and each.port), None
    )
    servers = [
        own.ip
        for end in case.network.owners(visit.address if visit else None)
        if (own := case.network.address_of(case.devices[end.device]))
    ]
    if not (visit and visit.address and visit.port and servers):
        return
    client, why = case.devices[visit.device], f"hold a connection open through {router.name}, and one directly"
    through, direct = (
        case.test(client, traffic.held_connection(Site(str(each), visit.port), each), why)
        for each in (visit.address, servers[0])
    )

    if through and direct and _broke(through) and not _broke(direct) and case.path_of(through).is_clear:
        symptom = case.suffer(
            "packet_loss",
            client.name,
            f"A connection from {client.name} to {visit.address} is reset within seconds",
            through.seen,
            peer=router.name,
        )
        sticky = [rule.seen for chain in router.chains for rule in chain.rules if "ct mark set" in rule.text]
        yield Finding(
            type="lb_pending_connection_update_race",
            devices=[router.name],
            summary=f"{router.name} moves young connections to another server when its pool changes",
            evidence=[*sticky, direct.seen],
            explains=[symptom, *_symptoms_of(case, through)],
            confidence=0.89,
            fix=f"Have {router.name} pin each connection to its server from the first packet.",
        )
