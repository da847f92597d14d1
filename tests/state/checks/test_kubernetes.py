import pytest

from rootward.detect.state.checks import kubernetes
from tests.state.checks.hosts import REFUSED, attempt, fetch
from tests.state.checks.rig import outcome
from tests.state.outputs import session


def item(kind, name, **fields):
    return "\t".join(
        f"{key}={value}" for key, value in {"kind": kind, "namespace": "shop", "name": name, **fields}.items()
    )


def cluster(*items, node="Ready"):
    return "master", "kubectl get all", "\n".join([item("Node", "worker", conditions=node), *items])


def service(target=8080, port=80):
    return item(
        "Service", "cart", selector=APP, cluster_ip="10.43.0.10", ports=f'[{{"port":{port},"targetPort":{target}}}]'
    )


def pod(conditions="Ready", labels='{"app":"cart"}'):
    return item("Pod", "cart-1", labels=labels, conditions=conditions, readiness=8080)


APP = '{"app":"cart"}'
FAILS, WORKS = (fetch(line, "worker", "http://10.43.0.10/") for line in (REFUSED, attempt()))
NO_LOOKUP = (
    "worker",
    "dig @10.43.0.10 cart.shop.svc.cluster.local",
    ";; connection timed out; no servers could be reached",
)
IDLE = item("Deployment", "cart", selector=f'{{"matchLabels":{APP}}}', replicas=0)
POLICY = item("NetworkPolicy", "closed", selects="{}", policy_types='["Ingress"]')


def corefile(to):
    return "master", "kubectl get configmap coredns", f".:53 {{\n    forward . {to}\n}}"


CASES = {
    "other labels": (kubernetes.selectors, [cluster(service(), pod(labels='{"app":"till"}')), FAILS], ["k8s_service_selector_mismatch/no_pod_selected on node/master, observed, explains 1"]),
    "no replicas": (kubernetes.selectors, [cluster(service(), IDLE), FAILS], ["k8s_deployment_replicas_zero/no_replicas on node/master, observed, explains 1"]),
    "a node that is not ready": (kubernetes.selectors, [cluster(service(), node=""), FAILS], []),
    "a service that works": (kubernetes.selectors, [cluster(service(), pod()), WORKS], ["normal master"]),
    "a probe at another port": (kubernetes.readiness, [cluster(service(80), pod("")), FAILS], ["k8s_readiness_probe_misconfig/wrong_probe_port on node/master, observed, explains 1"]),
    "not ready for another reason": (kubernetes.readiness, [cluster(service(), pod("")), FAILS], []),
    "CoreDNS forwards to itself": (kubernetes.readiness, [cluster(service(53, 53), pod("")), corefile("127.0.0.1"), NO_LOOKUP], ["k8s_coredns_forward_loop/forwards_to_itself on node/master, observed, explains 1"]),
    "CoreDNS forwards to a resolver": (kubernetes.readiness, [cluster(service(53, 53), pod("")), corefile("192.0.2.53"), NO_LOOKUP], []),
    "a policy with no ingress": (kubernetes.ready_pods, [cluster(service(), pod(), POLICY), FAILS], ["acl_deny/k8s_network_policy on k8s/NetworkPolicy/shop/closed, observed, explains 1"]),
    "another target port": (kubernetes.ready_pods, [cluster(service(9090), pod()), FAILS], ["k8s_service_target_port_mismatch/wrong_target_port on node/master, observed, explains 1"]),
    "a target port by name": (kubernetes.ready_pods, [cluster(service('"http"'), pod()), FAILS], []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_kubernetes(check, commands, expected):
    assert outcome(check, session(*commands)) == expected
