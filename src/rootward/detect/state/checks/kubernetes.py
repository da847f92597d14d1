"""Follows each Kubernetes service to its pods: selector, replicas, readiness, port and policy."""

from collections.abc import Iterator
from typing import Any

from rootward.dataplane.flow import Flow
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.kubernetes import Cluster, Item
from rootward.network.requests import Fetch, Lookup
from rootward.network.urls import WebSite

_API_PORT = 6443
_CLUSTER_NAME = "kubernetes.default.svc.cluster.local"
MAX_SERVICES = 20


def _clusters(state: NetworkState) -> Iterator[tuple[Device, Cluster]]:
    return ((device, device.cluster) for device in state.devices.values() if device.cluster)


def _device_of(state: NetworkState, node: Item) -> Device | None:
    names = [node["name"], *(state.network.owner(as_ipv4(each)) for each in node["addresses"].split())]
    return next((state.devices[name] for name in names if name in state.devices), None)


def _ports(service: Item) -> list[int]:
    return [row["port"] for row in service.rows("ports") if isinstance(row.get("port"), int)]


def notice_cluster(state: NetworkState) -> None:
    for controller, cluster in _clusters(state):
        services = [each for each in cluster.all("Service") if each["selector"]][:MAX_SERVICES]
        for node in cluster.all("Node"):
            worker = _device_of(state, node)
            if not node.is_ready:
                name = worker.name if worker else node["name"]
                symptom = state.suffer(
                    "connection_failed",
                    name,
                    f"Kubernetes holds {name} not to be ready",
                    node.source,
                    peer=controller.name,
                )
                if worker and (own := state.network.address_of(controller)):
                    object.__setattr__(
                        symptom, "path", state.tracer.round_trip(worker.name, Flow(own.ip, "tcp", _API_PORT))
                    )
            if worker:
                for service in services:
                    assert worker
                    address, why = as_ipv4(service["cluster_ip"]), "try each Kubernetes service from each node"
                    if address and 53 in _ports(service):
                        state.ask(worker, Lookup(_CLUSTER_NAME, address), why)
                    elif address and 80 in _ports(service):
                        state.ask(worker, Fetch(WebSite(str(address)), address), why)


def _selects(selector: dict[str, Any], pod: Item) -> bool:
    return all(pod.mapping("labels").get(name) == value for name, value in selector.items())


def _failures(state: NetworkState, service: Item) -> list[Symptom]:
    node_ports = {row.get("nodePort") for row in service.rows("ports")}
    test_results = ((each, each.test) for each in state.symptoms if each.test and each.test.kind != "ping")
    return [
        each for each, test in test_results if str(test.address) == service["cluster_ip"] or test.port in node_ports
    ]


def services(state: NetworkState) -> Iterator[Finding]:
    for controller, cluster in _clusters(state):
        if not all(node.is_ready for node in cluster.all("Node")):
            continue  # Its pods are then not ready either, through no fault of theirs.
        for service in cluster.all("Service"):
            failing = _failures(state, service)
            if failing and service["selector"] and (found := _broken(cluster, service)):
                kind, summary, evidence, fix, resource = found
                yield Finding(
                    type=kind,
                    devices=[controller.name],
                    resource=resource,
                    summary=summary,
                    evidence=evidence,
                    explains=failing,
                    confidence=0.94,
                    fix=fix,
                )


def _broken(cluster: Cluster, service: Item) -> tuple[str, str, list[Citation], str, str] | None:
    namespace, selector = service["namespace"], service.mapping("selector")
    name = f"{namespace}/{service['name']}"
    pods = [pod for pod in cluster.all("Pod", namespace) if _selects(selector, pod)]
    targets = {str(row.get("targetPort")) for row in service.rows("ports")}
    if not pods:
        for each in cluster.all("Deployment", namespace):
            if each.mapping("selector").get("matchLabels") == selector and each["replicas"] == "0":
                return (
                    "k8s_deployment_replicas_zero",
                    f"The deployment behind the service {name} is scaled to 0",
                    [each.source],
                    f"kubectl scale -n {namespace} deployment/{each['name']} --replicas=N",
                    "",
                )
        return (
            "k8s_service_selector_mismatch",
            f"The selector of the service {name} matches no pod",
            [service.source],
            "Make the selector agree with the pods' labels.",
            "",
        )
    probed = {port for pod in pods for port in pod["readiness"].split()}
    if not any(pod.is_ready for pod in pods):
        loops = [source for to, source in cluster.forwarders if to.is_loopback or str(to) == service["cluster_ip"]]
        if 53 in _ports(service) and loops:
            return (
                "k8s_coredns_forward_loop",
                "CoreDNS forwards to itself, and so keeps exiting",
                [loops[0], pods[0].source],
                "Point the forward line of the Corefile at a real resolver.",
                "",
            )
        if probed and not probed & targets and 53 not in _ports(service):  # CoreDNS has a port for its health.
            summary = f"The pods of {name} are probed for readiness on port {min(probed)}, not {min(targets)}"
            return (
                "k8s_readiness_probe_misconfig",
                summary,
                [pods[0].source, service.source],
                "Point the readiness probe at the port that the pods serve on.",
                "",
            )
        return None
    for policy in cluster.all("NetworkPolicy", namespace):
        chosen = policy.mapping("selects").get("matchLabels", {})
        if (
            "Ingress" in policy["policy_types"]
            and not policy.rows("ingress")
            and isinstance(chosen, dict)
            and all(_selects(chosen, pod) for pod in pods)
        ):
            summary = f"The network policy {policy['name']} lets nothing in to the pods of {name}"
            return (
                "k8s_networkpolicy_deny",
                summary,
                [policy.source],
                "Add an ingress rule to the policy, or delete it.",
                f"k8s/NetworkPolicy/{namespace}/{policy['name']}",
            )
    if probed and not probed & targets and 53 not in _ports(service) and all(target.isdigit() for target in targets):
        summary = f"The service {name} sends to port {min(targets)}, but its pods answer on {min(probed)}"
        return (
            "k8s_service_target_port_mismatch",
            summary,
            [service.source, pods[0].source],
            f"Set the service's targetPort to {min(probed)}.",
            "",
        )
    return None
