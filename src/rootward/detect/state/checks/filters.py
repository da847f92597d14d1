"""Rules that drop traffic which was seen to fail."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.dataplane.filtering import Crossing, fate_at
from rootward.dataplane.packet import Obstacle, Packet
from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.network.device import Citation
from rootward.platforms.probes import traffic
from rootward.platforms.probes.traffic import ICMP_HEADERS
from rootward.util.text import listed

_BY_PORT = {
    53: ("dns_port_blocked", "DNS"),
    67: ("acl_block", "DHCP"),
    80: ("http_acl_block", "HTTP"),
    179: ("bgp_acl_block", "BGP"),
    443: ("http_acl_block", "HTTPS"),
    6443: ("k8s_worker_apiserver_partition", "traffic to the Kubernetes API server"),
    6633: ("southbound_port_block", "OpenFlow"),
    6653: ("southbound_port_block", "OpenFlow"),
}
_BY_PROTOCOL = {"icmp": ("icmp_acl_block", "ICMP"), "ospf": ("ospf_acl_block", "OSPF")}


def _named(case: Case, obstacle: Obstacle) -> tuple[str, str]:
    packet, rule = obstacle.packet, obstacle.evidence[0].text
    if obstacle.kind == "arp_filter":
        return "arp_acl_block", "ARP"
    if "length" in rule:
        return "link_fragmentation_disabled", "longer packets"
    if packet.protocol in _BY_PROTOCOL:
        return _BY_PROTOCOL[packet.protocol]
    port = packet.source_port if packet.is_reply else packet.port
    is_cluster_ip = packet.destination in case.cluster_ips
    if is_cluster_ip and port == 53 and "53" in rule.split():
        return "k8s_coredns_isolated", "DNS queries to CoreDNS"
    if is_cluster_ip:
        return "k8s_clusterip_routing_broken", "traffic to cluster addresses"
    return _BY_PORT.get(port, ("acl_block", f"{packet.protocol.upper()} port {port}"))


def filters(case: Case) -> Iterator[Finding]:
    by_rule: defaultdict[tuple[str, Citation, bool], list[tuple[Obstacle, Symptom]]] = defaultdict(list)
    for symptom in case.symptoms:
        for obstacle in symptom.path.met("filter", "arp_filter", "doubtful_filter"):
            by_rule[obstacle.device, obstacle.evidence[0], obstacle.kind != "doubtful_filter"].append(
                (obstacle, symptom)
            )
    for (device, rule, is_sure), met in by_rule.items():
        names = dict(_named(case, obstacle) for obstacle, _ in met)
        kind = next(iter(names)) if len(names) == 1 else "acl_block"
        if kind == "icmp_acl_block" and "icmp" not in rule.text.lower():
            kind = "acl_block"
        if not is_sure and ("packets" not in rule.text and "[" not in rule.text):
            continue
        yield Finding(
            type=kind if is_sure else "acl_block",
            devices=[device],
            summary=f"A filter on {device} drops {'' if is_sure else 'some '}{listed(names.values())}",
            evidence=[rule],
            explains=list(dict.fromkeys(symptom for _, symptom in met)),
            confidence=0.96 if is_sure else 0.72,
            fix=f"If the rule is not meant to, remove it on {device}. `nft -a list ruleset` gives its handle.",
            spread=Spread.ROUTING if kind in ("bgp_acl_block", "ospf_acl_block", "acl_block") else Spread.LOCAL,
        )
    yield from _idle_rules(case, {rule for _, rule, _ in by_rule})


def _idle_rules(case: Case, blamed: set[Citation]) -> Iterator[Finding]:
    for device in case.devices.values():
        for rule in (rule for chain in device.chains if chain.hook for rule in chain.rules):
            if (
                rule.text.endswith("drop")
                and rule.seen not in blamed
                and "kube" not in rule.seen.text
                and "ct " not in rule.text
            ):
                summary = f'{device.name} has the filter rule "{rule.text}"'
                yield Finding(
                    type="acl_block",
                    devices=[device.name],
                    summary=summary,
                    evidence=[rule.seen],
                    explains=[],
                    confidence=0.3,
                    fix="",
                )


def path_mtu_discovery(case: Case) -> Iterator[Finding]:
    """A router with a narrower port must be able to say so (RFC 1191), or large transfers hang."""
    network = case.network
    for router in network.routers:
        narrow = [port for port in router.ports.values() if port.is_up and (port.mtu or 1500) < 1500]
        address = next(iter(network.addresses(router)), None)
        if not narrow or not address:
            continue
        message = Packet(address, icmp_type="destination-unreachable")
        rule = fate_at(router, ("output", "postrouting"), Crossing(message)).dropped_by
        if not rule or fate_at(router, ("output",), Crossing(Packet(address))).dropped_by == rule:
            continue
        exits = {(router.name, port.name) for port in narrow}
        through = [
            trial
            for trial in case.trials_of("ping")
            if trial.answered
            and trial.address
            and trial.device != router.name
            and exits & set(case.walker.walk(trial.device, Packet(trial.address)).exits)
        ]
        explains = [each for each in case.typed("response_slow", "connection_failed") if exits & each.path.exits]
        for trial in through[:1]:
            assert trial.address
            why = f"see whether {router.name} tells senders of its smaller MTU"
            large = case.test(
                case.devices[trial.device], traffic.full_size_ping(trial.address, 1472 + ICMP_HEADERS), why, "path MTU"
            )
            explains += [each for each in case.symptoms if large and each.trial is large]
        yield Finding(
            type="icmp_frag_needed_filter_misconfiguration",
            devices=[router.name],
            summary=f'{router.name} drops its own "fragmentation needed", so large packets vanish',
            evidence=[rule, narrow[0].seen],
            explains=explains,
            confidence=0.95,
            fix=f"Let ICMP type 3 code 4 out of {router.name}.",
        )
