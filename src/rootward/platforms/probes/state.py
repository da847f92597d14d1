"""Probes that read a Linux device's own state. One that takes a name gives None if the name is not a plain one."""

from rootward.platforms.probes.arguments import is_path, is_port
from rootward.platforms.probes.probe import Cost, Probe

WATCH_SECONDS = 3


def _read(line: str, *more: str) -> Probe:
    return Probe((*line.split(), *more))


def _vtysh(*shows: str) -> Probe:
    """Starting vtysh costs more than any one answer, so it is asked several things at once."""
    return Probe(("vtysh", *(word for show in shows for word in ("-c", f"show {show}"))))


PORTS = _read("ip -d -s address show")
PORT_CHANGES = Probe(("timeout", str(WATCH_SECONDS), "ip", "monitor", "link"), Cost.TEST)
ROUTES = _read("ip -4 route show table all")
POLICY_RULES = _read("ip -4 rule show")
NEIGHBOURS = _read("ip -4 neighbour show")
BRIDGE_TABLE = _read("bridge fdb show")
FILTERS = _read("nft list ruleset")
LEGACY_FILTERS = _read("iptables-save -c")
TRANSLATIONS = _read("conntrack -L --src-nat -p tcp")
QUEUES = _read("tc -s qdisc show")
SOCKETS = _read("ss -tuanp")
PROCESSES = _read("ps -eo pid,stat,pcpu,args")
SETTINGS = _read(
    "sysctl -e net.ipv4.ip_forward net.ipv4.tcp_rmem net.ipv4.icmp_echo_ignore_all",
    "net.netfilter.nf_conntrack_tcp_timeout_established",
)
ALL_SETTINGS = _read("sysctl -e net.ipv4 net.netfilter net.bridge net.core.somaxconn")
PROTOCOL_COUNTERS = _read("cat /proc/net/snmp")
LOG = _read("tail -q -n 60 /var/log/messages /var/log/syslog")
JOURNAL = _read("journalctl --no-pager -q -n 60 -p warning")
TUNNELS = _read("wg show")
SAVED_CONFIG = _read("cat /etc/frr/frr.conf")
ROUTING = _vtysh("running-config", "ip route")
SWITCH = _read("ovs-vsctl --timeout=5 show")

_DIRECTIVES = (
    "nameserver|search|domain|port|no-resolv|local|address|host-record|dhcp-[a-z]+|interface|except-interface"
    "|listen-address|subnet|range|option (routers|subnet-mask|domain-name-servers)|listen|root|limit_[a-z_]+|deny"
    "|return|bind|server|maxconn|ListenPort|[0-9.]{7,15}"
)
_SERVICE_FILES = (
    "/etc/resolv.conf /etc/hosts /etc/dnsmasq.conf /etc/dnsmasq.d /etc/dhcp/dhcpd.conf /etc/nginx/nginx.conf"
    " /etc/nginx/conf.d /etc/nginx/sites-enabled /etc/haproxy/haproxy.cfg /etc/wireguard"
)
# Only lines of known kinds are read, since these files may hold secrets of any shape.
SERVICE_FILES = _read("grep -RsHE", f"^[[:space:]]*({_DIRECTIVES})([[:space:]=]|$)", *_SERVICE_FILES.split())

# Named fields only: whole objects would bring along the secrets in pods' environments.
_CLUSTER_FIELDS = {
    "kind": ".kind",
    "namespace": ".metadata.namespace",
    "name": ".metadata.name",
    "labels": ".metadata.labels",
    "conditions": ".status.conditions[?(@.status=='True')].type",
    "node": ".spec.nodeName",
    "addresses": ".status.addresses[*].address",
    "selector": ".spec.selector",
    "cluster_ip": ".spec.clusterIP",
    "ports": ".spec.ports",
    "replicas": ".spec.replicas",
    "pod_ip": ".status.podIP",
    "readiness": ".spec.containers[*].readinessProbe.httpGet.port",
    "restarts": ".status.containerStatuses[*].restartCount",
    "selects": ".spec.podSelector",
    "policy_types": ".spec.policyTypes",
    "ingress": ".spec.ingress",
}
_CLUSTER_ROW = '{"\\t"}'.join(f"{name}={{{path}}}" for name, path in _CLUSTER_FIELDS.items())
CLUSTER = _read(
    "kubectl get nodes,pods,services,deployments,networkpolicies --all-namespaces --request-timeout=8s -o",
    f'jsonpath={{range .items[*]}}{_CLUSTER_ROW}{{"\\n"}}{{end}}',
)
CLUSTER_DNS = _read("kubectl get configmap coredns -n kube-system --request-timeout=8s -o jsonpath={.data.Corefile}")

PROTOCOL_SHOWS = {
    "bgp": ("bgp summary",),
    "ospf": ("ip ospf neighbor",),
    "isis": ("isis neighbor",),
    "evpn": ("evpn vni",),
}
OPENFLOW_TABLES = ("show", "dump-flows", "dump-groups")


def protocols(names: list[str]) -> Probe | None:
    """`bgp summary` covers EVPN's sessions too."""
    return _vtysh(*(show for name in names for show in PROTOCOL_SHOWS[name])) if names else None


def classes(port: str) -> Probe | None:
    return _read("tc -s class show dev", port) if is_port(port) else None


def classifiers(port: str, side: str) -> Probe | None:
    return _read("tc -s filter show dev", port, side) if is_port(port) else None


def openflow(what: str, bridge: str) -> Probe | None:
    return _read("ovs-ofctl --timeout=5 -O OpenFlow10,OpenFlow13", what, bridge) if is_port(bridge) else None


def large_files(root: str) -> Probe | None:
    """Plain files that a web server offers, of a size that shows a path's speed."""
    tests = "-maxdepth 2 -type f -size +256k -size -4096k ( ! -name *.* -o -name *.js -o -name *.css -o -name *.txt )"
    return _read("find", root, *tests.split()) if is_path(root) else None
