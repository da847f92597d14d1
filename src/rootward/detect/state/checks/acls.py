"""ACL entries that drop traffic which was seen to fail."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile

from rootward.dataplane.filtering import Crossing, applies, disposition_at
from rootward.dataplane.flow import FRAGMENTATION_NEEDED, UNREACHABLE, Drop, DropKind, Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.acls import AclRule
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import full_size_ping
from rootward.util.text import listed

_ETHERNET_MTU = 1500
_FILTERS: tuple[DropKind, ...] = ("filter", "firewall", "arp_filter", "doubtful_filter")
_OTHER = "other_traffic"
_BY_PORT = {
    53: ("dns", "DNS"),
    67: ("dhcp", "DHCP"),
    80: ("http", "HTTP"),
    179: ("bgp", "BGP"),
    443: ("http", "HTTPS"),
    6443: ("kubernetes_api", "the Kubernetes API"),
    6633: ("openflow", "OpenFlow"),
    6653: ("openflow", "OpenFlow"),
}


def _flow_of(state: NetworkState, drop: Drop) -> tuple[str, str]:
    """The reason, and the name of what is dropped."""
    flow, rule = drop.flow, drop.rule
    if rule is None:
        return "arp", "ARP"
    if rule.on("length"):
        return "large_packets", "large packets"
    if flow.protocol == "ospf":
        return "ospf", "OSPF"
    if flow.protocol == "icmp":
        # A ping also fails at an entry that drops everything.
        is_for_icmp = any("icmp" in each.names for each in rule.on("protocol"))
        return "icmp" if is_for_icmp else _OTHER, "ICMP"
    port = flow.source_port if flow.is_reply else flow.port
    if flow.destination not in state.cluster_ips:
        return _BY_PORT.get(port, (_OTHER, f"{flow.protocol.upper()} port {port}"))
    if port == 53 and rule.on("source_port", "destination_port"):
        return "cluster_dns", "cluster DNS"
    return "cluster_ips", "cluster IPs"


def _denials(state: NetworkState) -> dict[tuple[str, Citation, bool], list[tuple[Drop, Symptom]]]:
    """By device, entry and whether it surely matches. One that only may match counts if its counter has moved."""
    denials: defaultdict[tuple[str, Citation, bool], list[tuple[Drop, Symptom]]] = defaultdict(list)
    for symptom in state.symptoms:
        for drop in symptom.path.met(*_FILTERS):
            is_sure = drop.kind != "doubtful_filter"
            if is_sure or (drop.rule and drop.rule.hits):
                denials[drop.device, drop.evidence[0], is_sure].append((drop, symptom))
    return denials


@check("acls")
def denied_flows(state: NetworkState) -> Iterator[Result]:
    for (device, entry, is_sure), met in _denials(state).items():
        flows = dict.fromkeys(_flow_of(state, drop) for drop, _ in met)
        reasons = {reason for reason, _ in flows}
        reason = reasons.pop() if len(reasons) == 1 else _OTHER
        drop, hidden = met[0][0], None
        if is_sure and state.devices[device].is_network_os:
            reason, hidden = _how_denied(state.devices[device], drop, reason)
        yield from state.condition(
            "acl_deny",
            reason if is_sure else "some_packets",
            Resource(device),
            [entry, hidden],
            explains=[symptom for _, symptom in met],
            basis="observed" if is_sure else "derived",
            flows=listed(name for _, name in flows),
            port=drop.port or "its control plane",
            sender=drop.flow.source,
            address=drop.flow.destination,
        )


def _how_denied(device: Device, drop: Drop, reason: str) -> tuple[str, Citation | None]:
    """On a vendor's device: the reason, and a later line that would have permitted the flow."""
    config = device.settings
    for acl in (*config.acls.values(), *([config.firewall.policy] if config.firewall else ())):
        later = list(dropwhile(lambda rule: rule is not drop.rule, acl.rules))[1:]
        permits = (
            each for each in later if each.action == "permit" and each.matches and applies(each, Crossing(drop.flow))
        )
        if hidden := next(permits, None):
            return "hidden_permit", hidden.source
        if drop.rule and drop.rule == acl.default_deny:
            return "implicit_deny", None
    if drop.kind == "firewall":
        return "firewall_policy", None
    return reason if reason in ("bgp", "ospf") else "on_interface", None


@check("acls")
def unreached_chains(state: NetworkState) -> Iterator[Result]:
    """In nftables, a chain sees packets only if it has a hook or a rule jumps to it (nft(8), "Chains")."""
    for device in (each for each in state.devices.values() if each.acls.complete and not each.is_network_os):
        chains = [each for each in device.acls.values() if not each.is_generated]
        crossing = [each for each in state.symptoms if each.test and device.name in each.path.devices]
        for chain in (each for each in chains if crossing and not each.stage and any(rule.nat for rule in each.rules)):
            others = (rule for each in device.acls.values() if each is not chain for rule in each.rules)
            if not any(
                chain.name in rule.source.text.partition(": ")[2] or chain.name == rule.target for rule in others
            ):
                first = chain.rules[0].source
                yield from state.condition(
                    "device_misconfiguration",
                    "chain_not_reached",
                    Resource(device.name),
                    [Citation(first.observation, f"chain {chain.name} {{"), first],
                    explains=crossing,
                    basis="derived",
                    chain=f"{chain.group} {chain.name}",
                )


@check("acls")
def idle_entries(state: NetworkState) -> Iterator[Result]:
    """Notes on the entries that drop something, though nothing that is known to be wanted."""
    drops = (drop for each in state.symptoms for drop in each.path.met(*_FILTERS))
    met = {drop.evidence[0] for drop in drops}
    for symptom in state.meant:
        for drop in (each for each in symptom.path.drops if each.evidence[0] not in met):
            met.add(drop.evidence[0])
            yield from state.condition(
                "acl_deny",
                "taken_as_policy",
                Resource(drop.device),
                drop.evidence,
                explains=[],
                basis="suspected",
                flows=_flow_of(state, drop)[1],
                sender=drop.flow.source,
                address=drop.flow.destination,
            )
    for device in state.devices.values():
        applied = (acl for acl in device.acls.values() if acl.stage and not acl.is_generated)
        denying = [rule for acl in applied for rule in acl.rules if rule.action == "drop" and not rule.is_stateful]
        for rule in denying:
            if rule.source not in met:
                yield from state.condition(
                    "acl_deny",
                    "untested_entry",
                    Resource(device.name),
                    [rule.source],
                    explains=[],
                    basis="suspected",
                    entry=rule.wording,
                )
        if device.acls.complete and met.isdisjoint(rule.source for rule in device.acl_rules):
            yield state.normal(device.name, device.acls.complete)


@check("acls")
def path_mtu_discovery(state: NetworkState) -> Iterator[Result]:
    """A router with a smaller MTU on a port must be able to say so (RFC 1191), or large transfers hang."""
    for router in state.network.routers:
        narrow = [port for port in router.interfaces.values() if port.is_up and port.mtu and port.mtu < _ETHERNET_MTU]
        if not narrow or not (rule := _denies_fragmentation_needed(state, router)):
            continue
        exits = {(router.name, port.name) for port in narrow}
        explains = [each for each in state.typed("response_slow", "connection_failed") if exits & each.path.exits]
        for test in state.tests_of("ping"):
            if not (test.answered and test.address) or test.device == router.name:
                continue
            if exits & state.tracer.trace(test.device, Flow(test.address)).exits:
                request = full_size_ping(test.address, _ETHERNET_MTU)
                yield need(test.device, request, "why_path_mtu_discovery", "path MTU")
                if large := state.snapshot.result_of(state.devices[test.device], request):
                    explains += [each for each in state.symptoms if each.test is large]
                break
        evidence = [rule.source, narrow[0].source]
        yield from state.condition(
            "acl_deny", "fragmentation_needed", Resource(router.name), evidence, explains=explains
        )


def _denies_fragmentation_needed(state: NetworkState, router: Device) -> AclRule | None:
    """The entry that drops that message, and lets other ICMP out."""
    if not (address := next(iter(state.network.addresses(router)), None)):
        return None
    message = Flow(address, icmp_type=UNREACHABLE, icmp_code=FRAGMENTATION_NEEDED)
    rule = disposition_at(router, ("output", "postrouting"), Crossing(message)).dropped_by
    if disposition_at(router, ("output",), Crossing(Flow(address))).dropped_by == rule:
        return None
    return rule
