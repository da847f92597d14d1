"""k8s_lab: a real Kubernetes control plane, kube-proxy and CoreDNS on a Clos, with pods as network namespaces."""

import secrets
from ipaddress import IPv4Network
from pathlib import Path
from typing import NamedTuple

from rootward.arena.lab.checks import Command, Http
from rootward.arena.lab.network import Network, Node, Port, Size
from rootward.arena.scenarios.builder import Builder
from rootward.arena.scenarios.clos import ClosShape, fabric
from rootward.arena.scenarios.frr import UNICAST
from rootward.arena.scenarios.programs import source_of
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import SITE_NAMES, Website, browse

_RACKS_AND_WORKERS = {"s": (2, 2), "m": (3, 4), "l": (4, 6)}
_APPLICATIONS = SITE_NAMES[:2]
_FOLDER = "/etc/kubernetes"
_VIEWER = "viewer"
"""A user who may only read. The name is its token too."""
_CLUSTER_DNS = "10.96.0.10"
_KUBECONFIG = """\
apiVersion: v1
kind: Config
current-context: lab
clusters: [{{name: lab, cluster: {{server: "{url}", insecure-skip-tls-verify: true}}}}]
users: [{{name: admin, user: {{token: {token}}}}}]
contexts: [{{name: lab, context: {{cluster: lab, user: admin}}}}]
"""
_CONTROL_PLANE = """#!/bin/sh
cd /etc/kubernetes
start() {{ "$@" >>"/var/log/$1.log" 2>&1 & }}
# etcd asks for no password, so it listens only on sockets in this folder.
start etcd --data-dir /var/lib/etcd --heartbeat-interval 50 --election-timeout 250 \\
  --listen-client-urls unix://etcd:2379 --advertise-client-urls unix://etcd:2379 --listen-peer-urls unix://etcd:2380
openssl ecparam -name prime256v1 -genkey -noout -out accounts.key
start kube-apiserver --etcd-servers unix://etcd:2379 --advertise-address {ip} --cert-dir pki \\
  --authorization-mode RBAC \\
  --token-auth-file tokens.csv --service-cluster-ip-range 10.96.0.0/16 --disable-admission-plugins ServiceAccount \\
  --service-account-issuer https://kubernetes.default.svc --service-account-key-file accounts.key \\
  --service-account-signing-key-file accounts.key --enable-priority-and-fairness=false
until curl -skf -H @authorization https://127.0.0.1:6443/readyz; do sleep 0.3; done
start kube-scheduler --kubeconfig config --leader-elect=false --secure-port 0
start kube-controller-manager --kubeconfig config --leader-elect=false --secure-port 0 \\
  --node-monitor-period 1s --node-monitor-grace-period 12s --controllers {controllers}
until kubectl apply --validate=false -f workloads.yaml; do sleep 1; done
"""
_CONTROLLERS = "deployment,replicaset,daemonset,endpoint,endpointslice,nodelifecycle,taint-eviction-controller"
# The conntrack table's size and timers belong to the machine, so kube-proxy is told to leave them.
_PROXY = """#!/bin/sh
until curl -skf -H @/etc/kubernetes/authorization "$1/api/v1/nodes/$(cat /etc/hostname)"; do
  sleep 0.3
done >/dev/null
exec kube-proxy --kubeconfig /etc/kubernetes/config --proxy-mode nftables --cluster-cidr 10.244.0.0/16 \\
  --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 \\
  --oom-score-adj 0
"""
_APPLICATION = """\
---
apiVersion: v1
kind: ConfigMap
metadata: {{name: {name}}}
data: {{index.html: <h1>{name}</h1>}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  replicas: 2
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      containers:
        - name: web
          image: busybox
          command: [busybox, httpd, -f, -p, "8080", -h, /srv/www]
          readinessProbe: {{httpGet: {{path: /, port: 8080}}}}
          volumeMounts: [{{name: pages, mountPath: /srv/www}}]
      volumes: [{{name: pages, configMap: {{name: {name}}}}}]
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {{matchLabels: {{app: {name}}}}}
---
apiVersion: v1
kind: Service
metadata: {{name: {name}}}
spec:
  type: NodePort
  clusterIP: {cluster_ip}
  selector: {{app: {name}}}
  ports: [{{port: 80, targetPort: 8080, nodePort: {node_port}}}]
"""


class _Api(NamedTuple):
    url: str
    token: str


def k8s_lab(size: Size) -> Network:
    rack_count, worker_count = _RACKS_AND_WORKERS[size]
    builder = Builder("k8s_lab", size)
    builder.need("kubernetes", "etcd", "openssl", "curl", "NAT")
    routing = Routing(builder)
    office, *racks = [builder.lan(leaf) for leaf in fabric(builder, routing, ClosShape(1, 2, rack_count + 1))]
    controller = builder.endpoint(racks[0], "controller", "server")
    workers = [builder.endpoint(racks[n % rack_count], f"worker{n}", "server") for n in range(1, worker_count + 1)]
    # The token is new each time, or an agent under test could know it.
    api = _Api(f"https://{controller.ip}:6443", secrets.token_hex(16))
    _start_control_plane(builder, controller, api)
    for number, worker in enumerate(workers, 1):
        pods, leaf = IPv4Network(f"10.244.{number}.0/24"), routing[builder.lan_of(worker).gateway.node]
        leaf.policy.append(f"ip route {pods} {worker.ip}")
        leaf.families[UNICAST].append(f"network {pods}")
        _start_worker(builder, worker, api, pods)
    users = [builder.endpoint(office, f"pc{n}", "host") for n in (1, 2)]
    sites = [_deploy(builder, name, number, controller, workers, users[0]) for number, name in enumerate(_APPLICATIONS)]
    browse(builder, users, sites, by_name=False)
    for lan in builder.lans:
        routing.originate(lan)
    routing.write()
    builder.network.patience = 10
    return builder.finish()


def _join(node: Node, api: _Api, tier: str, *programs: str) -> None:
    node.tier = tier
    node.borrowed += programs
    config = _KUBECONFIG.format(url=api.url, token=api.token)
    node.files |= {f"{_FOLDER}/config": config, "/root/.kube/config": config, f"{_FOLDER}/token": f"{api.token}\n"}
    node.files[f"{_FOLDER}/authorization"] = f"Authorization: Bearer {api.token}\n"
    node.files["/etc/viewer/config"] = _KUBECONFIG.format(url=api.url, token=_VIEWER)
    node.guarded = dict.fromkeys((_FOLDER, "/root/.kube"), "/etc/viewer")


def _start_control_plane(builder: Builder, port: Port, api: _Api) -> None:
    node = builder.node_of(port)
    _join(node, api, "controller", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl")
    node.files[f"{_FOLDER}/tokens.csv"] = f"{api.token},admin,1,system:masters\n{_VIEWER},{_VIEWER},2\n"
    node.files[f"{_FOLDER}/workloads.yaml"] = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    node.files["/opt/bin/control-plane"] = _CONTROL_PLANE.format(ip=port.ip, controllers=_CONTROLLERS)
    builder.daemon(node, "control-plane")
    # These mark the way, so that a start on a slow machine is not taken for a standstill.
    for path, says in (("readyz", "is ready"), ("api/v1/namespaces/kube-system/endpoints/kube-dns", "has endpoints")):
        command = f"curl -skf -H @{_FOLDER}/authorization {api.url}/{path} >/dev/null"
        builder.check(Command(at=node.name, command=command, says=f"the API server {says}"))


def _start_worker(builder: Builder, port: Port, api: _Api, pods: IPv4Network) -> None:
    node = builder.node_of(port)
    _join(node, api, "worker", "python3", "kube-proxy", "coredns")
    node.sysctl["net.ipv4.ip_forward"] = "1"
    node.files |= {"/opt/node_agent.py": source_of("node_agent"), "/opt/bin/start-proxy": _PROXY}
    builder.ip(node, f"route add unreachable {pods}")
    builder.daemon(node, f"python3 /opt/node_agent.py {api.url} {port.ip} {pods}", log="node-agent")
    builder.daemon(node, f"start-proxy {api.url}", log="kube-proxy")
    lookup = f"busybox nslookup -type=a kubernetes.default.svc.cluster.local {_CLUSTER_DNS} | grep -q 10.96.0.1$"
    builder.check(Command(at=node.name, command=lookup, says=f"{node.name} gets an answer from CoreDNS", within=1))
    builder.place("k8s_worker", node=node.name, ip=port.ip, controller="controller", lookup=lookup)


def _deploy(builder: Builder, name: str, number: int, controller: Port, workers: list[Port], user: Port) -> Website:
    cluster_ip, node_port = f"10.96.1.{number + 1}", 30080 + number
    manifest = _APPLICATION.format(name=name, cluster_ip=cluster_ip, node_port=node_port)
    builder.node_of(controller).files[f"{_FOLDER}/workloads.yaml"] += manifest
    for worker in workers:
        builder.check(Http(at=worker.node, http=f"http://{cluster_ip}/", within=1))
    entrance = f"{workers[number % len(workers)].ip}:{node_port}"
    url = f"http://{entrance}/"
    builder.place("k8s_service", node=controller.node, name=name, cluster_ip=cluster_ip, url=url, user=user.node)
    return Website(name, entrance, None)
