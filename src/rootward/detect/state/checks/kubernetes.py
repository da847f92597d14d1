"""Follows each Kubernetes service to its pods: selector, replicas, readiness, port and policy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rootward.dataplane.flow import Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import with_repeats
from rootward.model.resource import Resource
from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.kubernetes import Cluster, Item
from rootward.network.requests import Fetch, Lookup, Need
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


def _selects(selector: dict[str, Any], pod: Item) -> bool:
    return all(pod.mapping("labels").get(name) == value for name, value in selector.items())


def unready_nodes(state: NetworkState) -> Iterator[Symptom]:
    for controller, cluster in _clusters(state):
        for node in cluster.all("Node"):
            if node.is_ready:
                continue
            worker, api = _device_of(state, node), state.network.address_of(controller)
            path = state.tracer.round_trip(worker.name, Flow(api.ip, "tcp", _API_PORT)) if worker and api else None
            resource = Resource(worker.name if worker else node["name"], peer=controller.name)
            yield state.symptom("connection_failed", "k8s_node_not_ready", resource, [node.source], path=path)


def service_tests(state: NetworkState) -> Iterator[Need]:
    return with_repeats(state, _service_tests(state))


def _service_tests(state: NetworkState) -> Iterator[Need]:
    for _, cluster in _clusters(state):
        services = [each for each in cluster.all("Service") if each["selector"]][:MAX_SERVICES]
        for worker in filter(None, (_device_of(state, node) for node in cluster.all("Node"))):
            for service in services:
                address = as_ipv4(service["cluster_ip"])
                if address and 53 in _ports(service):
                    yield need(worker.name, Lookup(_CLUSTER_NAME, address), "why_try_k8s_services")
                elif address and 80 in _ports(service):
                    yield need(worker.name, Fetch(WebSite(str(address)), address), "why_try_k8s_services")


SYMPTOM_DETECTORS = (unready_nodes, service_tests)


@dataclass
class _Service:
    resource: Resource
    """The controller, which is where a service is put right."""
    cluster: Cluster
    item: Item
    pods: list[Item]
    failures: list[Symptom]

    @property
    def name(self) -> str:
        return f"{self.item['namespace']}/{self.item['name']}"

    @property
    def has_ready_pod(self) -> bool:
        return any(pod.is_ready for pod in self.pods)

    def beside(self, kind: str) -> list[Item]:
        """The objects of its namespace."""
        return self.cluster.all(kind, self.item["namespace"])

    def differing_ports(self) -> tuple[str, str] | None:
        """The port of the readiness probe and the service's target, if they are not the same."""
        probed = {port for pod in self.pods for port in pod["readiness"].split()}
        targets = {str(row.get("targetPort")) for row in self.item.rows("ports")}
        if not (probed and targets) or probed & targets or 53 in _ports(self.item):  # CoreDNS has a health port.
            return None
        return min(probed), min(targets, key=lambda each: (each.isdigit(), each))

    def closed_by(self) -> Item | None:
        """A policy that selects all its pods, and allows no ingress."""
        for policy in self.beside("NetworkPolicy"):
            chosen = policy.mapping("selects").get("matchLabels", {})
            is_closed = "Ingress" in policy["policy_types"] and not policy.rows("ingress")
            if is_closed and isinstance(chosen, dict) and all(_selects(chosen, pod) for pod in self.pods):
                return policy
        return None


def _services(state: NetworkState) -> Iterator[_Service]:
    for controller, cluster in _clusters(state):
        if not all(node.is_ready for node in cluster.all("Node")):
            continue  # Its pods are then not ready either, through no fault of theirs.
        for item in cluster.all("Service"):
            if not item["selector"]:
                continue
            pods = [pod for pod in cluster.all("Pod", item["namespace"]) if _selects(item.mapping("selector"), pod)]
            node_ports = {row.get("nodePort") for row in item.rows("ports")}
            failures = [
                each
                for each in state.symptoms
                if (test := each.test) and test.kind != "ping"
                if str(test.address) == item["cluster_ip"] or test.port in node_ports
            ]
            yield _Service(Resource(controller.name), cluster, item, pods, failures)


@check("kubernetes")
def selectors(state: NetworkState) -> Iterator[Result]:
    for service in _services(state):
        if service.has_ready_pod and not service.failures:
            yield state.normal(service.resource.device, service.item.source)
        if service.pods or not service.failures:
            continue
        selector = service.item.mapping("selector")
        own = (each for each in service.beside("Deployment") if each.mapping("selector").get("matchLabels") == selector)
        if idle := next((each for each in own if each["replicas"] == "0"), None):
            yield from state.condition(
                "k8s_deployment_replicas_zero", "no_replicas", service.resource, [idle.source],
                explains=service.failures, service=service.name, deployment=f"{idle['namespace']}/{idle['name']}",
            )  # fmt: skip
        else:
            yield from state.condition(
                "k8s_service_selector_mismatch", "no_pod_selected", service.resource, [service.item.source],
                explains=service.failures, service=service.name,
            )  # fmt: skip


@check("kubernetes")
def readiness(state: NetworkState) -> Iterator[Result]:
    for service in _services(state):
        if not (service.failures and service.pods) or service.has_ready_pod:
            continue
        pod, own = service.pods[0], service.item["cluster_ip"]
        loops = [source for to, source in service.cluster.forwarders if to.is_loopback or str(to) == own]
        if 53 in _ports(service.item) and loops:
            yield from state.condition(
                "k8s_coredns_forward_loop", "forwards_to_itself", service.resource, [loops[0], pod.source],
                explains=service.failures,
            )  # fmt: skip
        elif ports := service.differing_ports():
            yield from state.condition(
                "k8s_readiness_probe_misconfig", "wrong_probe_port", service.resource,
                [pod.source, service.item.source],
                explains=service.failures, service=service.name, probed=ports[0], target=ports[1],
            )  # fmt: skip


@check("kubernetes")
def ready_pods(state: NetworkState) -> Iterator[Result]:
    """Why a service fails though it has a pod that is ready."""
    for service in _services(state):
        if not (service.failures and service.has_ready_pod):
            continue
        if policy := service.closed_by():
            part = f"NetworkPolicy/{policy['namespace']}/{policy['name']}"
            yield from state.condition(
                "acl_deny", "k8s_network_policy", Resource(service.resource.device, part=part, kind="k8s"),
                [policy.source], explains=service.failures, service=service.name, policy=policy["name"],
            )  # fmt: skip
        elif (ports := service.differing_ports()) and ports[1].isdigit():  # A named port may be the probed one.
            yield from state.condition(
                "k8s_service_target_port_mismatch", "wrong_target_port", service.resource,
                [service.item.source, service.pods[0].source],
                explains=service.failures, service=service.name, probed=ports[0], target=ports[1],
            )  # fmt: skip
