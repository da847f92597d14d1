"""Holds the network to the flows that must pass and must not, and tells the losses that are meant."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from rootward.dataplane.flow import Trace
from rootward.detect.changes.flows import edges_of, services
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model
from rootward.detect.changes.routes import host_in
from rootward.detect.state.complaint import trace_complaint
from rootward.model.resource import Resource
from rootward.network.acls import AclRule
from rootward.network.addresses import Prefix, as_ip, as_prefix, covers, family_of, is_host_prefix
from rootward.network.complaint import Complaint
from rootward.network.intent import ANY_SERVICE, Intent, MeantLoss, Requirement
from rootward.network.ports import port_key
from rootward.util.errors import InputError

_MOST_FLOWS = 2000
"""That stand for one entry with prefixes, or with any service."""


def violations(both: Comparison, intent: Intent) -> Iterator[Loss]:
    """Whether or not an edit brought them about. One that is not sure could not be traced."""
    for requirement in intent.requirements:
        flows = list(islice(_flows(both, requirement), _MOST_FLOWS + 1))
        breaks = partial(_breaks, requirement.must_pass)
        broken = next((each for each in flows if breaks(each, both.now)), None)
        unknown = (each for each in flows if both.now.trace(each).verdict == "unknown")
        if flow := broken or next(unknown, None) or (flows[0] if len(flows) > _MOST_FLOWS else None):
            path = both.now.trace(flow)
            at = next((each.device for each in path.drops), None) or next(iter(path.devices), "")
            reason = "not_traced" if not broken else "must_pass" if requirement.must_pass else "must_not_pass"
            service = flow.service if flow.port or flow.protocol == "icmp" else flow.protocol.upper()
            params = {"source": flow.source, "destination": flow.destination, "service": service}
            params["place"] = requirement.place
            resource = Resource(at, part=requirement.place)
            yield Loss(
                "flow", "intent_violated", reason, resource, partial(breaks, flow), params, bool(broken), flow=flow
            )


def _breaks(must_pass: bool, flow: Complaint, model: Model) -> bool:
    path = model.trace(flow)
    return path.verdict == "fails" if must_pass else _gets_through(flow, path)


def _gets_through(flow: Complaint, path: Trace) -> bool:
    """By any one branch. Only TCP needs its reply to do harm."""
    is_answered = flow.protocol != "tcp" or any(each.ends for each in path.replies)
    return bool(path.ends) and is_answered and path.verdict != "unknown"


def _flows(both: Comparison, requirement: Requirement) -> Iterator[Complaint]:
    flow = requirement.flow
    is_plain = (
        flow.protocol != ANY_SERVICE and "/" not in flow.source.partition(":")[0] + flow.destination.partition(":")[0]
    )
    rules = [] if is_plain else list(_rules(both))
    offered = services(rules) if flow.protocol == ANY_SERVICE else [(flow.protocol, flow.port)]
    ends = [_addresses(each, both.now, rules) for each in (flow.source, flow.destination)]
    flows = (Complaint(a, b, *service) for service, a, b in product(offered, ends[0], ends[1]) if a != b)
    for number, each in enumerate(flows):
        try:
            if not number and trace_complaint(both.now.snapshot, both.now.tracer, each) is None:
                raise InputError(f"the input shows no address of {each.destination}", hint="give its address")
        except InputError as error:
            file, _, line = requirement.place.rpartition(":")
            raise InputError(error.cause.removeprefix("--"), file, int(line), error.hint) from None
        yield each


def _rules(both: Comparison) -> Iterator[AclRule]:
    for device in (*(both.before.devices[name] for name in both.devices), *both.now.devices.values()):
        config = device.settings
        acls = (*config.acls.values(), *device.acls.values(), *([config.firewall.policy] if config.firewall else ()))
        yield from (rule for acl in acls for rule in acl.rules)


def _addresses(end: str, model: Model, rules: list[AclRule]) -> list[str]:
    """A prefix stands for a host on each of its subnets, and one in each part of it that some ACL names."""
    if not (prefix := as_prefix(end)) or is_host_prefix(prefix):
        return [str(prefix[0]) if prefix else end]
    connected = model.tracer.forwarding.routing.local.connected
    subnets = [each for each in connected if each.version == prefix.version and covers(prefix, each)]
    found = [host_in(each, model) for each in (subnets if prefix.prefixlen else []) or [prefix]]
    named = (each for each in edges_of(rules, family_of(prefix)) if each in prefix and not each.is_multicast)
    return [str(each) for each in dict.fromkeys([*found, *named])]


def is_meant(intent: Intent, before: Model, loss: Loss) -> bool:
    if loss.type == "intent_violated":
        return False
    forbidden = (each.flow for each in intent.requirements if not each.must_pass)
    return any(_fits(each, loss, before) for each in intent.meant if not each.line) or any(
        _is_among(loss.flow, each) for each in forbidden if loss.flow
    )


def _is_among(flow: Complaint, entry: Complaint) -> bool:
    is_served = entry.protocol == ANY_SERVICE or (flow.protocol, flow.port) == (entry.protocol, entry.port)
    ends = (flow.source, as_prefix(entry.source)), (flow.destination, as_prefix(entry.destination))
    return is_served and all(prefix and _is_in(address, prefix) for address, prefix in ends)


def _is_in(text: str, prefix: Prefix) -> bool:
    address = as_ip(text)
    return address is not None and address in prefix


def _fits(meant: MeantLoss, loss: Loss, before: Model) -> bool:
    """A port stands for its adjacencies and its own subnets too, but not for the routes that passed over it."""
    resource, flow = loss.resource, loss.flow
    places = [(resource.device, resource.port), (resource.peer or "", resource.far_port)]
    if loss.reason == "no_longer_reached" and loss.prefix:
        local = before.tracer.forwarding.routing.local
        places = [each.end for own in local.connected.get(loss.prefix, {}).values() for each in own]
        places += [(name, None) for name, _ in local.static.get(loss.prefix, ())]
    peers = {each.lower() for each in (resource.peer, resource.address, resource.peer and resource.device) if each}

    def is_there(device: str, port: str | None) -> bool:
        is_its_port = not meant.interface or (port and port_key(port) == port_key(meant.interface))
        return bool(is_its_port) and device.lower() == (meant.device or device).lower()

    prefix = loss.prefix
    return (
        any(is_there(*each) for each in places or [("", None)])
        and (not meant.peer or (meant.peer.lower() in peers and not flow))
        and (
            not meant.prefix or bool(prefix and prefix.version == meant.prefix.version and covers(meant.prefix, prefix))
        )
        and meant.vlan in (None, loss.vlan)
        and (not meant.source or bool(flow and _is_in(flow.source, meant.source)))
        and (not meant.destination or bool(flow and _is_in(flow.destination, meant.destination)))
        and (not meant.service or bool(flow and flow.service == meant.service))
    )
