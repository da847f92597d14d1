"""Runs a worker's pods as network namespaces, in the place of the kubelet and a network plug-in.

It registers the node, starts the first container of each pod from the node's own programs, mounts its ConfigMaps,
probes its readiness, reports its status, and enforces ingress NetworkPolicies.

node_agent.py API_URL NODE_ADDRESS POD_SUBNET
"""

import json
import shlex
import socket
import ssl
import subprocess
import sys
import syslog
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

Object = dict[str, Any]

_NODE = socket.gethostname()
_CLUSTER_DNS = "10.96.0.10"
_POD_GATEWAY = "169.254.1.1"
_HEARTBEAT = 2


class Api:
    def __init__(self, url: str) -> None:
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE  # The server signs its own certificate.
        self._line = HTTPSConnection(url.removeprefix("https://"), timeout=5, context=trusting)
        self._token = Path("/etc/kubernetes/token").read_text().strip()

    def call(self, method: str, path: str, body: Object | None = None) -> Object:
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": kind}
        try:
            self._line.request(method, path, None if body is None else json.dumps(body), headers)
            reply = self._line.getresponse()
            answer: Object = json.load(reply)
        except (OSError, HTTPException, ValueError) as error:
            self._line.close()
            raise ConnectionError(f"{method} {path}: {error}") from None
        if reply.status >= 400 and not (method == "POST" and reply.status == 409):
            raise ConnectionError(f"{method} {path}: {answer.get('message')}")
        return answer


@dataclass
class PodSandbox:
    name: str
    ip: str
    started: str
    process: "subprocess.Popen[bytes] | None" = None
    starts: int = 0
    not_before: float = 0
    reported: Object | None = None


def _shell(script: str) -> None:
    subprocess.run(["sh", "-ec", script], check=False)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _path_of(pod: Object) -> str:
    return f"/api/v1/namespaces/{pod['metadata']['namespace']}/pods/{pod['metadata']['name']}"


def _selects(selector: Object, owner: Object, pod: Object) -> bool:
    is_near = owner["metadata"]["namespace"] == pod["metadata"]["namespace"]
    return bool(is_near and selector.get("matchLabels", {}).items() <= pod["metadata"].get("labels", {}).items())


def _is_ready(ip: str, container: Object) -> bool:
    probe = container.get("readinessProbe", {})
    if not (target := probe.get("httpGet") or probe.get("tcpSocket")):
        return True
    line = HTTPConnection(ip, target["port"], timeout=1)
    try:
        line.connect()
        if "httpGet" not in probe:
            return True
        line.request("GET", target["path"])
        return line.getresponse().status < 400
    except (OSError, HTTPException):
        return False
    finally:
        line.close()


def _ingress_rules(pod: Object, ip: str, policies: list[Object], pods: list[Object]) -> Iterator[str]:
    own = [p for p in policies if "Ingress" in p["spec"]["policyTypes"] and _selects(p["spec"]["podSelector"], p, pod)]
    for policy, rule in ((each, rule) for each in own for rule in each["spec"].get("ingress", [])):
        peers = rule.get("from", [{"ipBlock": {"cidr": "0.0.0.0/0"}}])
        sources = [peer["ipBlock"]["cidr"] for peer in peers if "ipBlock" in peer]
        for selector in (peer["podSelector"] for peer in peers if "podSelector" in peer):
            sources += [other["status"].get("podIP") for other in pods if _selects(selector, policy, other)]
        ports = [f"{port['protocol'].lower()} dport {port['port']}" for port in rule.get("ports", [])]
        yield from (f"ip saddr {s} ip daddr {ip} {port} accept" for s in sources if s for port in ports or [""])
    if own:
        yield f"ip daddr {ip} counter drop"


class Agent:
    def __init__(self, url: str, address: str, subnet: str) -> None:
        self._api = Api(url)
        self._address = address
        self._subnet = IPv4Network(subnet)
        self._sandboxes: dict[str, PodSandbox] = {}
        self._last_beat = 0.0
        self._rules = ""

    def step(self) -> None:
        if time.monotonic() - self._last_beat > _HEARTBEAT:
            self._beat()
            self._last_beat = time.monotonic()
        pods = self._api.call("GET", "/api/v1/pods?resourceVersion=0")["items"]
        own = {pod["metadata"]["uid"]: pod for pod in pods if pod["spec"].get("nodeName") == _NODE}
        leaving = {uid: own.pop(uid) for uid in list(own) if "deletionTimestamp" in own[uid]["metadata"]}
        for uid in self._sandboxes.keys() - own.keys():
            self._stop(self._sandboxes.pop(uid))
        for pod in leaving.values():
            self._api.call("DELETE", _path_of(pod), {"gracePeriodSeconds": 0})
        for uid, pod in own.items():
            if uid not in self._sandboxes:
                self._sandboxes[uid] = self._make_sandbox(pod)
            self._keep_running(pod, self._sandboxes[uid])
        self._enforce_policies(own, pods)
        for uid, pod in own.items():
            self._report(pod, self._sandboxes[uid])

    def _beat(self) -> None:
        if not self._last_beat:
            metadata = {"name": _NODE, "labels": {"kubernetes.io/hostname": _NODE, "kubernetes.io/os": "linux"}}
            self._api.call("POST", "/api/v1/nodes", {"metadata": metadata, "spec": {"podCIDR": str(self._subnet)}})
        room = {"cpu": "2", "memory": "4Gi", "pods": "110"}
        ready = {"type": "Ready", "status": "True", "reason": "AgentReady", "lastHeartbeatTime": _now()}
        addresses = [{"type": "InternalIP", "address": self._address}]
        status = {"capacity": room, "allocatable": room, "conditions": [ready], "addresses": addresses}
        self._api.call("PATCH", f"/api/v1/nodes/{_NODE}/status", {"status": status})

    def _make_sandbox(self, pod: Object) -> PodSandbox:
        taken = {sandbox.ip for sandbox in self._sandboxes.values()}
        ip = next(str(ip) for ip in self._subnet.hosts() if str(ip) not in taken)
        name, cable = pod["metadata"]["name"], f"pod{ip.rpartition('.')[2]}"
        resolver = Path("/var/lib/pods", name, "resolv.conf")
        resolver.parent.mkdir(parents=True, exist_ok=True)
        resolver.write_text(f"search {pod['metadata']['namespace']}.svc.cluster.local\nnameserver {_CLUSTER_DNS}\n")
        inside = f"link set lo up\nlink set eth0 up\naddress add {ip}/32 dev eth0\n"
        inside += f"route add default via {_POD_GATEWAY} dev eth0 onlink\n"
        _shell(
            f"ip netns add {name}; ip link add {cable} up type veth peer name eth0 netns {name}\n"
            f"ip address add {_POD_GATEWAY}/32 dev {cable}; ip route add {ip} dev {cable} src {self._address}\n"
            f"nsenter --net=/run/netns/{name} ip -batch - <<END\n{inside}END"
        )
        return PodSandbox(name, ip, _now())

    def _keep_running(self, pod: Object, sandbox: PodSandbox) -> None:
        if (sandbox.process and sandbox.process.poll() is None) or time.monotonic() < sandbox.not_before:
            return
        container = pod["spec"]["containers"][0]
        script = f"mount --bind /var/lib/pods/{sandbox.name}/resolv.conf /etc/resolv.conf; "
        maps = {v["name"]: v["configMap"]["name"] for v in pod["spec"].get("volumes", []) if "configMap" in v}
        for mount in (mount for mount in container.get("volumeMounts", []) if mount["name"] in maps):
            folder = Path("/var/lib/pods", sandbox.name, mount["name"])
            folder.mkdir(parents=True, exist_ok=True)
            path = f"/api/v1/namespaces/{pod['metadata']['namespace']}/configmaps/{maps[mount['name']]}"
            for file, text in self._api.call("GET", path).get("data", {}).items():
                (folder / file).write_text(text)
            script += shlex.join(["mount", "--mkdir", "--bind", str(folder), mount["mountPath"]]) + "; "
        script += shlex.join(["exec", *container.get("command", ["false"]), *container.get("args", [])])
        Path("/var/log/pods").mkdir(exist_ok=True)
        with Path("/var/log/pods", f"{sandbox.name}.log").open("ab") as log:
            command = ["nsenter", f"--net=/run/netns/{sandbox.name}", "unshare", "--mount", "sh", "-ec", script]
            sandbox.process = subprocess.Popen(command, stdout=log, stderr=log)
        sandbox.not_before = time.monotonic() + 2 ** min(sandbox.starts, 8)
        sandbox.starts += 1

    def _stop(self, sandbox: PodSandbox) -> None:
        _shell(
            f"ip netns pids {sandbox.name} | xargs -r kill -9 || true; ip link del pod{sandbox.ip.rpartition('.')[2]}"
        )
        _shell(f"ip netns del {sandbox.name}")

    def _report(self, pod: Object, sandbox: PodSandbox) -> None:
        container = pod["spec"]["containers"][0]
        is_running = bool(sandbox.process and sandbox.process.poll() is None)
        is_ready = is_running and _is_ready(sandbox.ip, container)
        state = (
            {"running": {"startedAt": sandbox.started}} if is_running else {"waiting": {"reason": "CrashLoopBackOff"}}
        )
        own = {"name": container["name"], "image": container["image"], "imageID": "", "ready": is_ready}
        own |= {"restartCount": sandbox.starts - 1, "state": state}
        status = {
            "phase": "Running",
            "startTime": sandbox.started,
            "podIP": sandbox.ip,
            "podIPs": [{"ip": sandbox.ip}],
            "conditions": [{"type": kind, "status": str(is_ready)} for kind in ("ContainersReady", "Ready")],
            "containerStatuses": [own],
        }
        # The control plane marks the pods of a node that it has lost as not ready; that must be put right too.
        shown = {each["type"]: each["status"] for each in pod["status"].get("conditions", [])}
        if status != sandbox.reported or shown.get("Ready") != str(is_ready):
            self._api.call("PATCH", f"{_path_of(pod)}/status", {"status": status})
            sandbox.reported = status

    def _enforce_policies(self, own: dict[str, Object], pods: list[Object]) -> None:
        policies = self._api.call("GET", "/apis/networking.k8s.io/v1/networkpolicies?resourceVersion=0")["items"]
        lines = ["type filter hook forward priority filter", "ct state established,related accept"]
        for uid, pod in own.items():
            lines += _ingress_rules(pod, self._sandboxes[uid].ip, policies, pods)
        table = "table ip network-policy"
        rules = f"{table}\ndelete {table}\n{table} {{ chain forward {{ {'; '.join(lines)}; }}; }}\n"
        if rules != self._rules:
            subprocess.run(["nft", "-f", "-"], input=rules.encode(), check=False)
            self._rules = rules


def main(url: str, address: str, subnet: str) -> None:
    syslog.openlog("node-agent", syslog.LOG_PID, syslog.LOG_DAEMON)
    agent, complaint = Agent(url, address, subnet), ""
    while True:
        try:
            agent.step()
        except ConnectionError as error:
            if str(error) != complaint:
                syslog.syslog(syslog.LOG_ERR, complaint := str(error))
        time.sleep(0.5)


if __name__ == "__main__":
    main(*sys.argv[1:])
