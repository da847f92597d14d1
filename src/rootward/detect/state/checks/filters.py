"""Rules that drop traffic which was seen to fail."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.dataplane.filtering import Crossing, disposition_at
from rootward.dataplane.flow import FRAGMENTATION_NEEDED, UNREACHABLE, Drop, Flow
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.citation import Citation
from rootward.network.requests import full_size_ping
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


def _named(state: NetworkState, drop: Drop) -> tuple[str, str]:
    flow, rule = drop.flow, drop.rule
    if rule is None:
        return "arp_acl_block", "ARP"
    if rule.on("length"):
        return "link_fragmentation_disabled", "longer packets"
    if flow.protocol in _BY_PROTOCOL:
        return _BY_PROTOCOL[flow.protocol]
    port = flow.source_port if flow.is_reply else flow.port
    is_cluster_ip = flow.destination in state.cluster_ips
    if is_cluster_ip and port == 53 and rule.on("source_port", "destination_port"):
        return "k8s_coredns_isolated", "DNS queries to CoreDNS"
    if is_cluster_ip:
        return "k8s_clusterip_routing_broken", "traffic to cluster addresses"
    return _BY_PORT.get(port, ("acl_block", f"{flow.protocol.upper()} port {port}"))


def filters(state: NetworkState) -> Iterator[Finding]:
    by_rule: defaultdict[tuple[str, Citation, bool], list[tuple[Drop, Symptom]]] = defaultdict(list)
    for symptom in state.symptoms:
        for drop in symptom.path.met("filter", "arp_filter", "doubtful_filter"):
            by_rule[drop.device, drop.evidence[0], drop.kind != "doubtful_filter"].append((drop, symptom))
    for (device, rule, is_sure), met in by_rule.items():
        names = dict(_named(state, drop) for drop, _ in met)
        kind = next(iter(names)) if len(names) == 1 else "acl_block"
        typed = met[0][0].rule
        if kind == "icmp_acl_block" and typed and not any("icmp" in each.names for each in typed.on("protocol")):
            kind = "acl_block"
        if not is_sure and not (typed and typed.hits):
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
    yield from _idle_rules(state, {rule for _, rule, _ in by_rule})


def _idle_rules(state: NetworkState, blamed: set[Citation]) -> Iterator[Finding]:
    for device in state.devices.values():
        applied = (acl for acl in device.acls.values() if acl.stage and not acl.is_generated)
        for rule in (rule for acl in applied for rule in acl.rules):
            if rule.action == "drop" and rule.source not in blamed and not rule.is_stateful:
                summary = f'{device.name} has the filter rule "{rule.wording}"'
                yield Finding(
                    type="acl_block",
                    devices=[device.name],
                    summary=summary,
                    evidence=[rule.source],
                    explains=[],
                    confidence=0.3,
                    fix="",
                )


def path_mtu_discovery(state: NetworkState) -> Iterator[Finding]:
    """A router with a narrower port must be able to say so (RFC 1191), or large transfers hang."""
    network = state.network
    for router in network.routers:
        narrow = [port for port in router.interfaces.values() if port.is_up and (port.mtu or 1500) < 1500]
        address = next(iter(network.addresses(router)), None)
        if not narrow or not address:
            continue
        message = Flow(address, icmp_type=UNREACHABLE, icmp_code=FRAGMENTATION_NEEDED)
        rule = disposition_at(router, ("output", "postrouting"), Crossing(message)).dropped_by
        if not rule or disposition_at(router, ("output",), Crossing(Flow(address))).dropped_by == rule:
            continue
        exits = {(router.name, port.name) for port in narrow}
        through = [
            test
            for test in state.tests_of("ping")
            if test.answered
            and test.address
            and test.device != router.name
            and exits & set(state.tracer.trace(test.device, Flow(test.address)).exits)
        ]
        explains = [each for each in state.typed("response_slow", "connection_failed") if exits & each.path.exits]
        for test in through[:1]:
            assert test.address
            why = f"see whether {router.name} tells senders of its smaller MTU"
            large = state.test(state.devices[test.device], full_size_ping(test.address, 1500), why, "path MTU")
            explains += [each for each in state.symptoms if large and each.test is large]
        yield Finding(
            type="icmp_frag_needed_filter_misconfiguration",
            devices=[router.name],
            summary=f'{router.name} drops its own "fragmentation needed", so large packets vanish',
            evidence=[rule.source, narrow[0].source],
            explains=explains,
            confidence=0.95,
            fix=f"Let ICMP type 3 code 4 out of {router.name}.",
        )
