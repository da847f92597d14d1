"""What the harness itself records of a lab, before an agent comes and after it has gone."""

from concurrent.futures import ThreadPoolExecutor

from rootward.arena.lab import vty
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import LabError

_STATE = """ip -br -force -batch - <<'END'
link show
address show
route show
rule show
END
tc qdisc show; nft -s list ruleset; cat /etc/resolv.conf; ps -N -C ps,sh,sleep -o comm=
[ ! -d /run/openvswitch ] || ovs-ofctl --timeout=2 --no-stats dump-flows br0"""
_OBJECTS = "kubectl get services,deployments,networkpolicies,configmaps --all-namespaces --no-headers -o"
_COLUMNS = "custom-columns=A:.kind,B:.metadata.namespace,C:.metadata.name"


def state_of(lab: Lab) -> dict[str, str]:
    def state(node: str) -> str:
        try:
            text = lab.namespaces.run(node, ["sh", "-c", _STATE], 30).text
        except LabError:
            return "down"
        return text + ((vty.ask(lab.namespaces, node, "bgpd", "show bgp summary") or "") if lab.node(node).asn else "")

    with ThreadPoolExecutor(4) as pool:
        return dict(zip(lab.network.nodes, pool.map(state, lab.network.nodes), strict=True))


def cluster_objects(lab: Lab) -> list[str]:
    """As resource ids."""
    controllers = [name for name, node in lab.network.nodes.items() if "kubectl" in node.borrowed]
    replies = (
        lab.namespaces.run(name, f"{_OBJECTS} {_COLUMNS}", 20) for name in controllers if lab.namespaces.pid_of(name)
    )
    return ["/".join(["k8s", *line.split()]) for status, text in replies if not status for line in text.splitlines()]
