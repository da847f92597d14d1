"""Commands that read a Linux device's own state, and that of FRR and Open vSwitch on it."""

from rootward.network.requests import Cost, Read, Subject
from rootward.platforms.probes.arguments import is_path, is_port
from rootward.platforms.probes.probe import Probe

WATCH_SECONDS = 3


def _read(line: str, *more: str) -> Probe:
    return Probe((*line.split(), *more))


def _vtysh(*shows: str) -> Probe:
    """Starting vtysh costs more than any one answer, so it is asked several things at once."""
    return Probe(("vtysh", *(word for show in shows for word in ("-c", f"show {show}"))))


LINK_EVENTS = Probe(("timeout", str(WATCH_SECONDS), "ip", "monitor", "link"), Cost.TEST)

_DIRECTIVES = (
    "nameserver|search|domain|port|no-resolv|local|address|host-record|dhcp-[a-z]+|interface|except-interface"
    "|listen-address|subnet|range|option (routers|subnet-mask|domain-name-servers)|listen|root|limit_[a-z_]+|deny"
    "|return|bind|server|maxconn|ListenPort|[0-9.]{7,15}"
)
_SERVICE_FILES = (
    "/etc/resolv.conf /etc/hosts /etc/dnsmasq.conf /etc/dnsmasq.d /etc/dhcp/dhcpd.conf /etc/nginx/nginx.conf"
    " /etc/nginx/conf.d /etc/nginx/sites-enabled /etc/haproxy/haproxy.cfg /etc/wireguard"
)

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

READS: dict[Subject, Probe] = {
    "interfaces": _read("ip -d -s address show"),
    "interface_counters": _read("ip -d -s address show"),
    "fib": _read("ip -4 route show table all"),
    "policy_rules": _read("ip -4 rule show"),
    "arp": _read("ip -4 neighbour show"),
    "mac_table": _read("bridge fdb show"),
    "acls": _read("nft list ruleset"),
    "legacy_acls": _read("iptables-save -c"),
    "nat_sessions": _read("conntrack -L --src-nat -p tcp"),
    "queues": _read("tc -s qdisc show"),
    "sockets": _read("ss -tuanp"),
    "processes": _read("ps -eo pid,stat,pcpu,args"),
    "settings": _read(
        "sysctl -e net.ipv4.ip_forward net.ipv4.tcp_rmem net.ipv4.icmp_echo_ignore_all",
        "net.netfilter.nf_conntrack_tcp_timeout_established",
    ),
    "all_settings": _read("sysctl -e net.ipv4 net.netfilter net.bridge net.core.somaxconn"),
    "protocol_counters": _read("cat /proc/net/snmp"),
    "log": _read("tail -q -n 60 /var/log/messages /var/log/syslog"),
    "journal": _read("journalctl --no-pager -q -n 60 -p warning"),
    "tunnels": _read("wg show"),
    "saved_config": _read("cat /etc/frr/frr.conf"),
    "running_config": _vtysh("running-config", "ip route"),
    "switch": _read("ovs-vsctl --timeout=5 show"),
    # Only lines of known kinds are read, since these files may hold secrets of any shape.
    "service_files": _read("grep -RsHE", f"^[[:space:]]*({_DIRECTIVES})([[:space:]=]|$)", *_SERVICE_FILES.split()),
    "cluster": _read(
        "kubectl get nodes,pods,services,deployments,networkpolicies --all-namespaces --request-timeout=8s -o",
        f'jsonpath={{range .items[*]}}{_CLUSTER_ROW}{{"\\n"}}{{end}}',
    ),
    "cluster_dns": _read(
        "kubectl get configmap coredns -n kube-system --request-timeout=8s -o jsonpath={.data.Corefile}"
    ),
}
# `bgp summary` covers EVPN's sessions too.
PROTOCOL_SHOWS = {"bgp": "bgp summary", "ospf": "ip ospf neighbor", "isis": "isis neighbor", "evpn": "evpn vni"}
OPENFLOW_TABLES: dict[Subject, str] = {"switch_ports": "show", "flows": "dump-flows", "groups": "dump-groups"}
# Plain files that a web server offers, of a size that shows a path's speed.
_LARGE_FILES = (
    "-maxdepth 2 -type f -size +256k -size -4096k ( ! -name *.* -o -name *.js -o -name *.css -o -name *.txt )"
)


def read_probe(request: Read) -> Probe | None:
    """None if a name in the request is not a plain one."""
    match request.subject, request.of:
        case subject, ():
            return READS.get(subject)
        case "protocols", names if set(names) <= set(PROTOCOL_SHOWS):
            return _vtysh(*(PROTOCOL_SHOWS[name] for name in names))
        case "queue_classes", (port,) if is_port(port):
            return _read("tc -s class show dev", port)
        case "classifiers", (port, "ingress" | "egress" | "root" as side) if is_port(port):
            return _read("tc -s filter show dev", port, side)
        case "large_files", (root,) if is_path(root):
            return _read("find", root, *_LARGE_FILES.split())
        case subject, (bridge,) if subject in OPENFLOW_TABLES and is_port(bridge):
            return _read("ovs-ofctl --timeout=5 -O OpenFlow10,OpenFlow13", OPENFLOW_TABLES[subject], bridge)
    return None
