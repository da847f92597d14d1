"""The scenarios, by name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rootward.arena.lab.network import Network, Size
from rootward.arena.lab.requirements import is_met
from rootward.arena.scenarios import isp
from rootward.arena.scenarios.campus import campus_lan
from rootward.arena.scenarios.clos import dc_clos
from rootward.arena.scenarios.custom import read_network
from rootward.arena.scenarios.enterprise import enterprise_branch
from rootward.arena.scenarios.evpn import evpn_fabric
from rootward.arena.scenarios.gateway import dc_gateway
from rootward.arena.scenarios.kubernetes import k8s_lab
from rootward.arena.scenarios.sdn import sdn_l3_clos
from rootward.util.errors import InputError, did_you_mean, require_extra


class Scenario(NamedTuple):
    name: str
    about: str
    build: Callable[[Size], Network]
    package: str | None = None
    """One of the lab extra's, without which it cannot even be planned."""
    family: str | None = None
    """Another that needs the same."""

    @property
    def can_be_planned(self) -> bool:
        return not self.package or bool(is_met(self.package))


def _isp(name: str) -> Scenario:
    parts = isp.NAME.fullmatch(name)
    assert parts
    policy = {None: "", "rpki": ", with RPKI", "rtbh": ", with a blackhole community"}[parts["policy"]]
    about = f"SNDlib's {parts['graph']} on {'OSPF' if parts['ospf'] else 'IS-IS'} and BGP{policy}"
    family = "isp_abilene_rpki" if parts["policy"] == "rpki" else "isp_abilene"
    return Scenario(name, about, partial(isp.isp, name), "topohub", family)


FAMILIES = [
    Scenario("dc_clos", "eBGP Clos with DNS and web servers", dc_clos),
    Scenario("dc_gateway", "Clos with a web farm behind a layer-4 balancer", dc_gateway),
    Scenario("campus_lan", "OSPF areas, switches, DHCP, DNS, a web farm behind HAProxy", campus_lan),
    Scenario("enterprise_branch", "WireGuard, eBGP, NAT and QoS", enterprise_branch, "cryptography"),
    Scenario("evpn_fabric", "VXLAN with BGP EVPN", evpn_fabric),
    Scenario("sdn_l3_clos", "Open vSwitch under an OpenFlow controller", sdn_l3_clos),
    Scenario("k8s_lab", "Kubernetes on a Clos, with pods as namespaces", k8s_lab),
    *(_isp(f"isp_abilene{variant}") for variant in ("", "_ospf", "_rpki", "_rtbh")),
]
"""One of each design. The other graphs offer the same kinds of place as Abilene."""
_VARIANTS = [f"{routing}{policy}" for routing in ("", "_ospf") for policy in ("", "_rpki", "_rtbh")]
SCENARIOS = {scenario.name: scenario for scenario in FAMILIES} | {
    name: _isp(name) for name in (f"isp_{graph}{variant}" for graph in isp.GRAPHS for variant in _VARIANTS)
}


def plan(name: str, size: Size | None = None) -> Network:
    """A scenario by its name, or a user's network from its file."""
    scenario = SCENARIOS.get(name.replace("_ebgp_", "_"))  # NIKA's spelling of the variants.
    if scenario is None:
        if not (Path(name).suffix or Path(name).is_file()):
            hint = did_you_mean(name, SCENARIOS) or "rootward lab list shows them; your own network is a YAML file"
            raise InputError(f'unknown scenario "{name}"', hint=hint)
        if size:
            raise InputError("a network from a file has no sizes", name, hint="leave out --size")
        return read_network(Path(name))
    if scenario.package:
        require_extra(name, "lab", scenario.package)
    return scenario.build(size or "s")
