"""A flow to be traced, and what it met on its way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rootward.dataplane.adjacencies.compare import Pairing
from rootward.network.acls import AclRule
from rootward.network.addresses import DEFAULT_VRF, Address
from rootward.network.citation import Citation
from rootward.network.network import Cable
from rootward.network.routes import Route
from rootward.network.topology import Endpoint

ECHO_REPLY, UNREACHABLE, ECHO_REQUEST = 0, 3, 8
FRAGMENTATION_NEEDED = 4
CLIENT_PORT = 49999
"""Stands for any port that a client may pick."""


class Flow(NamedTuple):
    destination: Address
    protocol: str = "icmp"
    port: int = 0
    source: Address | None = None
    source_port: int = CLIENT_PORT
    size: int = 84
    icmp_type: int = ECHO_REQUEST
    dscp: int = 0
    is_reply: bool = False
    icmp_code: int = 0

    def reply(self, source: Address) -> "Flow":
        return Flow(
            source,
            self.protocol,
            self.source_port,
            self.destination,
            self.port,
            self.size,
            ECHO_REPLY,
            self.dscp,
            True,
        )


DropKind = Literal[
    "filter",
    "doubtful_filter",
    "arp_filter",
    "no_route",
    "discard",
    "policy_rule",
    "not_forwarding",
    "no_neighbour",
    "false_neighbour",
    "port_down",
    "too_big",
    "loop",
    "not_allowed",
    "ignored",
    "flow_drop",
    "flow_loop",
    "flow_astray",
    "closed_port",
    "pinned",
    "no_flow",
    "firewall",
    "no_session",
    "reverse_path",
    "untranslated",
    "translated_before_ipsec",
    "foreign_nat_address",
    "recursive_tunnel",
    "ends_disagree",
    "vlan_missing",
    "vlan_not_allowed",
    "vlan_has_no_port",
    "wrong_vlan",
    "wrong_tag",
    "stp_blocked",
    "lag_down",
]
Verdict = Literal["passes", "fails", "unknown"]
StepKind = Literal[
    "originated", "received", "permitted", "routed", "policy_routed", "translated", "switched",
    "encapsulated", "assumed", "delivered", "delivered_to_subnet", "exits_network", "refused", "dropped", "unknown",
]  # fmt: skip


class Step(NamedTuple):
    kind: StepKind
    device: str
    source: Citation | None = None
    """The line that decided it."""
    port: str | None = None
    reason: str = ""
    """A drop's kind, or what is assumed or not known."""
    params: Mapping[str, object] = {}


class Drop(NamedTuple):
    kind: DropKind
    device: str
    evidence: tuple[Citation, ...]
    flow: Flow
    port: str | None = None
    address: Address | None = None
    """The next hop."""
    route: Route | None = None
    rule: AclRule | None = None
    vrf: str = DEFAULT_VRF
    vlan: int | None = None
    is_derived: bool = False
    """Whether it rests on routes that were worked out, and not seen."""
    pairing: Pairing | None = None
    """The two ends that disagree."""
    inward: str | None = None


class Arrival(NamedTuple):
    """Where a flow ends, and so where its reply starts."""

    device: str
    vrf: str
    flow: Flow
    """After any translation."""
    port: str | None = None
    """The one that it leaves by, for a host or a network that is not in the files."""


class Session(NamedTuple):
    """What a NAT or a stateful firewall remembers of a flow."""

    device: str
    before: Flow
    after: Flow
    source_rule: Citation | None = None
    """The line that translated its source."""


@dataclass
class Trace:
    """Over every equal-cost branch. `sure_` is what all branches share."""

    devices: dict[str, None] = field(default_factory=dict)
    """In the order met."""
    cables: set[Cable] = field(default_factory=set)
    sure_devices: set[str] = field(default_factory=set)
    sure_cables: set[Cable] = field(default_factory=set)
    exits: set[Endpoint] = field(default_factory=set)
    routes: list[tuple[str, Route, Address]] = field(default_factory=list)
    """Each with the address that was looked up, which differs for a reply and for a tunnel's own packets."""
    drops: list[Drop] = field(default_factory=list)
    arrivals: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)
    """Those of them that have nothing listening on its port."""
    translations: list[tuple[str, AclRule]] = field(default_factory=list)
    is_partial: bool = False
    """Whether the facts ran out before it was known where the flow ends."""
    has_unknowns: bool = False
    """Whether something on its way was not seen, or is not modelled."""
    ends: dict[Arrival, None] = field(default_factory=dict)
    sessions: dict[Session, None] = field(default_factory=dict)
    strays: list[Drop] = field(default_factory=list)
    """Where a default route takes it out of the known network, though its destination is in it."""
    steps: list[Step] = field(default_factory=list)
    forks: list["Trace"] = field(default_factory=list)
    """The ways that it goes on after `steps`. Branches that meet again share these."""
    replies: list["Trace"] = field(default_factory=list)

    def deciding_lines(self) -> list[Citation]:
        """Those of every step of every branch, there and back."""
        queue, seen = [self, *self.replies], set[int]()
        for path in queue:
            queue += [each for each in path.forks if id(each) not in seen]
            seen.update(map(id, path.forks))
        return list(dict.fromkeys(step.source for path in queue for step in path.steps if step.source))

    def visit(self, device: str) -> None:
        self.devices[device] = None
        self.sure_devices.add(device)

    def cross(self, near: Endpoint, far: Endpoint) -> None:
        self.cables.add(Cable((near, far)))
        self.sure_cables.add(Cable((near, far)))
        self.exits.add(near)
        self.visit(far.device)

    def blocked(self, drop: Drop, expected: Route | None = None) -> "Trace":
        """`expected` is the route that the configurations give, where the table that was seen has none."""
        self.drops.append(drop)
        params = {"address": drop.address, "vlan": drop.vlan, "destination": drop.flow.destination}
        step = Step("dropped", drop.device, next(iter(drop.evidence), None), drop.port, drop.kind, params)
        if expected:
            step = step._replace(source=expected.source, params={**params, "protocol": expected.origin})
        self.steps.append(step)
        return self

    def unknown(self, device: str = "", reason: str = "not_seen", source: Citation | None = None) -> "Trace":
        self.is_partial = self.has_unknowns = True
        step = Step("unknown", device or next(reversed(self.devices), ""), source, None, reason)
        self.steps += [] if step in self.steps else [step]
        return self

    def note(
        self,
        kind: StepKind,
        device: str,
        source: Citation | None = None,
        port: str | None = None,
        reason: str = "",
        **params: object,
    ) -> None:
        self.steps.append(Step(kind, device, source, port, reason, params))

    def fork(self, *branches: "Trace") -> "Trace":
        self.forks += branches
        return self.then(*branches)

    def branches(self) -> Iterator[list[Step]]:
        """There may be very many."""
        if not self.forks:
            yield self.steps
        for fork in self.forks:
            yield from (self.steps + rest for rest in fork.branches())

    def then(self, *branches: "Trace") -> "Trace":
        for branch in branches:
            self.devices |= branch.devices
            self.cables |= branch.cables
            self.exits |= branch.exits
            self.arrivals |= branch.arrivals
            self.refusals |= branch.refusals
            self.routes += [each for each in branch.routes if each not in self.routes]
            self.drops += [each for each in branch.drops if each not in self.drops]
            self.translations += [each for each in branch.translations if each not in self.translations]
            self.strays += [each for each in branch.strays if each not in self.strays]
            self.ends |= branch.ends
            self.sessions |= branch.sessions
            self.has_unknowns |= branch.has_unknowns
            self.is_partial = self.is_partial or branch.is_partial
        if branches:
            self.sure_devices |= set.intersection(*(branch.sure_devices for branch in branches))
            self.sure_cables |= set.intersection(*(branch.sure_cables for branch in branches))
        return self

    def routes_to(self, address: Address) -> list[tuple[str, Route]]:
        return [(device, route) for device, route, destination in self.routes if destination == address]

    def met(self, *kinds: DropKind) -> list[Drop]:
        return [drop for drop in self.drops if drop.kind in kinds]

    @property
    def verdict(self) -> Verdict:
        """One lost branch fails it. Handed to a LAN or a peer outside the files, it has passed all that is known."""
        if self.refusals or self.strays or not self.is_clear:
            return "fails"
        return "unknown" if self.drops or self.has_unknowns else "passes"

    @property
    def is_clear(self) -> bool:
        return all(drop.kind == "doubtful_filter" for drop in self.drops)
