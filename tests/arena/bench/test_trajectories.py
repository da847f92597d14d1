import pytest

from rootward.arena.bench.layers import layer_of
from rootward.arena.bench.scorer_v1 import score
from rootward.arena.bench.suite import Answer, Cause, Truth
from rootward.arena.bench.trajectories import analyse
from tests.arena.bench.made_runs import LOOK_AROUND, WRONG, made_trial, numbered, shell, submit


def blaming(resource, fault_type="link_down"):
    return Answer(is_anomaly=True, root_causes=[Cause(resource_id=resource, fault_type=fault_type)])


def tool(name, *nodes, **more):
    return {"tool": name, "arguments": {}, "output": "ok", "nodes": list(nodes)} | more


RIGHT, HEALTHY, POLICY = (
    blaming("link/r1:eth0--r2:eth0"),
    Answer(is_anomaly=False),
    blaming("k8s/NetworkPolicy/shop/deny"),
)
AT_FAULT, ELSEWHERE = shell("r2", "ip link"), shell("pc1", "ip link")
MISNAMED = [tool("get_routes", error="unknown_node"), tool("get_counters", "r1", error="unknown_interface")]
ROUTING = [shell("r1", f"vtysh -c 'show ip route 10.0.0.{n}'") for n in range(10)]
COUNTING = [shell("r1", "ip -s link", str(n)) for n in range(6)]

# What the agent did, what it answered, and the flags.
RULES = {
    "sound": (LOOK_AROUND, RIGHT, ""),
    "wrong, but thorough": (LOOK_AROUND, WRONG, ""),
    "three needless repeats": ([AT_FAULT] * 5, RIGHT, "wasted_calls"),
    "two needless repeats": ([AT_FAULT] * 4, RIGHT, ""),
    "repeats that differ": (COUNTING, RIGHT, ""),
    "little waste among much": ([AT_FAULT] * 5 + ROUTING + COUNTING, RIGHT, ""),
    "bad arguments": ([AT_FAULT, *[tool("ping", error="bad_argument")] * 3], RIGHT, "wasted_calls"),
    "never at the fault": ([ELSEWHERE], WRONG, "early_stopping"),
    "gave no answer": ([ELSEWHERE], None, "early_stopping"),
    "a mesh is no close look": ([tool("run_pingmesh_snapshot", "r1", "r2")], HEALTHY, "early_stopping"),
    "two wrong names": ([AT_FAULT, *MISNAMED], RIGHT, "topology_confusion"),
    "one wrong name": ([AT_FAULT, MISNAMED[0]], RIGHT, ""),
    "blamed a stranger": ([AT_FAULT, submit(blaming("node/r9"), error="rejected")], RIGHT, "topology_confusion"),
    "one layer, and missed": ([*ROUTING, ELSEWHERE], WRONG, "fixation"),
    "one layer, and found": (ROUTING, RIGHT, ""),
    "several layers": ([*ROUTING, *LOOK_AROUND], WRONG, ""),
    "a lucky guess": ([ELSEWHERE], RIGHT, "no_evidence"),
    "a refused call shows nothing": ([AT_FAULT | {"error": "limit"}], RIGHT, "no_evidence"),
    "a dead node shows something": ([AT_FAULT | {"error": "node_down"}], RIGHT, ""),
    "looked only afterwards": ([submit(RIGHT), AT_FAULT], RIGHT, "no_evidence"),
    "healthy from the map": ([tool("get_topology", "r1")], HEALTHY, "early_stopping no_evidence"),
    "an object that it saw": ([shell("r1", "kubectl get netpol", "deny")], POLICY, ""),
    "an object that it never saw": ([AT_FAULT], POLICY, "no_evidence"),
    "a tool of the future": ([tool("read_optics", "r1")], RIGHT, ""),
    "odd arguments": (
        [AT_FAULT | {"arguments": {"command": [1]}}, tool("submit", arguments={"root_causes": [7]}, error="rejected")],
        RIGHT,
        "",
    ),
}


def analysed(steps, answer, **fields):
    truth = Truth(**RIGHT.model_dump())
    calls = numbered([*steps, *([submit(answer)] if answer else [])])
    return analyse(made_trial(answer, **fields), calls, truth, score(answer, truth), 1800)


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    steps, answer, flags = RULES[rule]
    assert [flag.name for flag in analysed(steps, answer).flags] == flags.split()


@pytest.mark.parametrize("fields", [{"seconds": 900}, {"outcome": "crashed"}, {"outcome": "timed_out"}])
def test_an_agent_that_used_its_time_or_was_cut_off_did_not_stop_early(fields):
    assert analysed([ELSEWHERE], None, **fields).flags == []


def test_handing_in_is_not_a_tool_call():
    analysis = analysed([AT_FAULT, MISNAMED[0], tool("finish_diagnosis"), tool("report_usage")], RIGHT)
    assert (analysis.calls, analysis.errors, analysis.wasted) == (2, 1, 1)


@pytest.mark.parametrize(
    ("command", "layer"),
    [
        ("ip -j -s link show", "link"),
        ("ip -j route get 10.0.0.1", "routing"),
        ("vtysh -c 'show bgp summary' | grep ping", "routing"),
        ("/usr/sbin/nft -j list ruleset", "policy"),
        ("timeout 3 ping -c1 r1", "reachability"),
        ("ip vrf exec red ping r1", "reachability"),
        ("for n in a b; do dig $n; done", "service"),
        ("ip link; ip route", None),
        ("cat /var/log/ping.log", None),
    ],
)
def test_the_layer_of_a_command(command, layer):
    assert layer_of(numbered([shell("r1", command)])[0]) == layer
