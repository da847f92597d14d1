"""Changed settings whose effect the other comparisons cannot work out, mostly because a far end is not in the files."""

from collections.abc import Iterator
from functools import partial

from rootward.dataplane.adjacencies.bgp import BgpEnd
from rootward.dataplane.adjacencies.pairings import IGPS
from rootward.dataplane.policy import Attributes, filtered
from rootward.detect.changes.adjacencies import may_have_a_neighbour
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model
from rootward.detect.changes.routes import SOMEWHERE
from rootward.model.resource import Resource
from rootward.network.addresses import IP_FAMILIES, Family, Prefix, default_route, family_of, subnet_of
from rootward.network.config.device import DeviceConfig
from rootward.network.config.flat import Path, plain
from rootward.network.config.policy import Direction
from rootward.network.topology import Endpoint

_COMPARED = frozenset(
    "hostname routing default_gateway router_id static_routes igps resolves_by_default_route table_filters prefix_lists"
    " community_lists as_path_lists policies acls control_plane_acls firewall".split()
)
_OF_ANY_PORT = frozenset(
    "name kind parent shutdown addresses acls bandwidth delay no_autostate link_local_only"
    " is_point_to_point access_vlan voice_vlan allowed_vlans trunk_groups portfast stp_cost".split()
)
_WITH_THE_FAR_END = frozenset(
    "mtu speed duplex encapsulation vlan is_untagged unnumbered lag lag_mode mlag tunnel fhrp bfd_interval mode"
    " native_vlan no_negotiation bpdu_guard".split()
)
_OF_AN_IGP_ALONE = frozenset("cost imports exports summaries priority is_passive enabled".split())
_OF_ANY_PEER = frozenset("name group imports exports weight hold_time remote_as password shutdown is_activated".split())
_NEEDED_BY_A_PEER = frozenset(
    "sends_communities sends_extended_communities next_hop_unchanged sends_all_paths receives_all_paths".split()
)
"""An overlay or a spare path may depend on these, where the model still finds a route."""
_NAMED_THINGS = frozenset({"interfaces", "vrfs", "dhcp_pools", "vlans", "peers", "vlan_vnis", "vnis", "bgp_by_vrf"})
_MOST_SAMPLES = 400


def unjudged_settings(both: Comparison) -> Iterator[Loss]:
    for name in both.devices:
        old = both.before.settings(name)
        found: dict[tuple[str | None, str | None, str], list[Path]] = {}
        for path in (each for each in both.changed[name] if each and not _is_of_something_new(each, old)):
            if not _is_compared(both, name, path):
                port, peer = path[1] if path[0] == "interfaces" else None, path[3] if "peers" in path[2:3] else None
                setting = [each for each in path if isinstance(each, str) and each not in (port, peer)][-1]
                found.setdefault((port, peer, setting.replace("_", " ")), []).append(path)
        for (port, peer, setting), paths in found.items():
            params = {"setting": f"{setting} of {port or peer}" if port or peer else setting}
            resource, shows_in = Resource(name, port, address=peer), both.differs(name, *paths)
            yield Loss("setting", "config_change", "not_judged", resource, shows_in, params, is_sure=False)
        for reference in sorted(_undefined(name, both.now) - _undefined(name, both.before)):
            shows_in, params = partial(_lacks, name, reference), {"kind": reference[0], "name": reference[1]}
            yield Loss("setting", "config_change", "undefined", Resource(name), shows_in, params, is_sure=False)
        if both.changed[name]:
            yield from _narrower_policies(both, name)


def _is_of_something_new(path: Path, old: dict[Path, object]) -> bool:
    """Nothing depended on an interface, a VRF, a VLAN or a peer that was not there."""
    return any(path[at - 1] in _NAMED_THINGS and path[: at + 1] not in old for at in range(1, len(path)))


def _is_compared(both: Comparison, name: str, path: Path) -> bool:
    has_outside = bool(both.before.tracer.pairings.bgp.outside)
    match path:
        case "interfaces", port, *rest:
            return _is_compared_at_port(both, Endpoint(name, port), rest)
        case "bgp_by_vrf", vrf, "peers", peer, *rest:
            ends = both.before.tracer.pairings.bgp.outside
            if ("bgp_by_vrf", vrf, "peers", peer) not in both.now.settings(name) or not rest:
                return True
            old, new = (model.settings(name).get(path) for model in (both.before, both.now))
            if old and not new and rest[-1] in ("remote_as", *_NEEDED_BY_A_PEER):
                return False
            if any((each.node, each.name) == ((name, vrf), peer) for each in ends):
                return not _OF_ANY_PEER.isdisjoint(rest) or (rest[0] == "families" and len(rest) < 3)
            return "max_prefixes" not in rest or path not in both.now.settings(name)
        case "bgp_by_vrf", _, "vnis" | "advertises_vnis", *_:
            return any(each.kind == "vxlan" for each in both.before.tracer.pairings.all) and not has_outside
        case "bgp_by_vrf", *_:
            return True
        case "vrfs", _, "routing" | "import_targets" | "export_targets" if path in both.before.settings(name):
            # Another leaf may still bring the same subnets, so that no route is lost until that one fails.
            old, new = (model.settings(name).get(path) for model in (both.before, both.now))
            return isinstance(old, tuple) and isinstance(new, tuple) and set(old) <= set(new) and not has_outside
        case "vrfs", *_:
            return not has_outside
        case "switching", "vlans", *_:
            return True
        case "switching", "vtep", "vlan_vnis", *_:
            return True
        case "acls", (_, acl), *_:
            return not any(each.acl and each.acl.value == acl for each in both.now.devices[name].settings.nat)
        case "policies", policy, *_:
            config = both.now.devices[name].settings
            users = (*(each.policy for each in config.nat), *(each.policy_route for each in config.interfaces.values()))
            return not any(each and each.value == policy for each in users)
    return path[0] in _COMPARED


def _is_compared_at_port(both: Comparison, end: Endpoint, rest: list[object]) -> bool:
    before = both.before
    states = (model.devices[end.device].interfaces.get(end.port or "") for model in (before, both.now))
    if not rest or not all(each and each.is_up for each in states):
        return True
    routed = before.tracer.lans.port(*end)
    if rest[0] == "igps":
        is_open = routed and any(may_have_a_neighbour(routed, each, before) for each in IGPS)
        return not is_open or len(rest) < 3 or rest[2] in _OF_AN_IGP_ALONE
    setting = rest[-1] if rest[0] == "switchport" else rest[0]
    members = [
        end.port,
        *(name for name, each in before.devices[end.device].interfaces.items() if each.lag == end.port),
    ]
    is_cabled = any(before.snapshot.network.far_end(Endpoint(end.device, each)) for each in members)
    is_seen = is_cabled or (routed and (routed.is_loopback or before.tracer.lans.neighbours(routed)))
    return setting in _OF_ANY_PORT or setting == "switchport" or bool(is_seen and setting in _WITH_THE_FAR_END)


def _undefined(name: str, model: Model) -> set[tuple[str, str]]:
    return {(each.kind, each.name) for each in model.devices[name].settings.undefined}


def _lacks(name: str, reference: tuple[str, str], model: Model) -> bool:
    return reference in _undefined(name, model)


def _narrower_policies(both: Comparison, name: str) -> Iterator[Loss]:
    """What peers outside the files send is not known, so each prefix that a list names is put to the policies."""
    sessions = both.before.tracer.pairings.bgp
    if not sessions.outside or not any(each[0] not in ("interfaces", "static_routes") for each in both.changed[name]):
        return
    configs = [model.devices[name].settings for model in (both.before, both.now)]
    ends = (*sessions.outside, *(end for each in sessions.pairings for end in (each.a, each.b)))
    for end in (each for each in ends if each.device.name == name):
        directions: tuple[Direction, ...] = ("in", "out")
        for direction in directions:
            for prefix in (
                each for family in IP_FAMILIES if family in end.families for each in _samples(configs, family)
            ):
                shows_in = partial(_is_narrower, end, direction, prefix, configs[0])
                if shows_in(both.now):
                    params = {"prefix": str(prefix), "direction": "from" if direction == "in" else "to"}
                    resource = Resource(name, address=end.name)
                    yield Loss("setting", "config_change", "narrower_policy", resource, shows_in, params, False, prefix)
                    break


def _samples(configs: list[DeviceConfig], family: Family) -> list[Prefix]:
    entries = [each for config in configs for own in config.prefix_lists.values() for each in own]
    terms = (term for config in configs for policy in config.policies.values() for term in policy.terms)
    entries += [each for term in terms for match in term.matches for each in match.prefixes]
    default = default_route(family)
    found = [default, subnet_of(SOMEWHERE[default.version], 24 if family == "ipv4" else 48)]
    for entry in (each for each in entries if family_of(each.prefix) == family):
        lengths = (each for each in (entry.min_length, entry.max_length) if 0 <= each <= entry.prefix.max_prefixlen)
        found += [subnet_of(entry.prefix.network_address, each) for each in lengths]
    return list(dict.fromkeys(found))[:_MOST_SAMPLES]


def _is_narrower(end: BgpEnd, direction: Direction, prefix: Prefix, old: DeviceConfig, model: Model) -> bool:
    new, rulings = model.devices[end.device.name].settings, []
    for config in (old, new):
        process = config.bgp_by_vrf.get(end.vrf)
        if not (process and end.name in process.peers):
            return False
        own = process.peers[end.name].family(family_of(prefix))
        rulings.append(
            filtered(config, own.imports if direction == "in" else own.exports, Attributes(prefix, is_known=False))
        )
    was, now = rulings
    if was.permits is False or (now.permits and was.route.communities == now.route.communities):
        return False
    lists = [plain((each.policies, each.community_lists, each.as_path_lists)) for each in (old, new)]
    return (
        was.permits != now.permits
        or was.permits is True
        or lists[0] != lists[1]
        or plain(was.evidence) != plain(now.evidence)
    )
