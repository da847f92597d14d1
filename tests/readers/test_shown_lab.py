import json

NODES = [
    {"name": "r1", "role": "router", "asn": 65001, "interfaces": [{"name": "lo", "address": "10.255.0.1/32", "peer": None}, {"name": "eth1", "address": "10.0.0.0/31", "peer": ["r2", "eth3"]}]},
    {"name": "r2", "role": "router", "interfaces": [{"name": "eth3", "address": None, "peer": ["r1", "eth1"]}]},
]  # fmt: skip


def test_a_cable_that_both_ends_list_is_one_link(read):
    result = read(json.dumps({"name": "dc", "nodes": NODES}), name="dc.json")
    assert (result["devices"], result["links"], result["warnings"]) == (
        ["r1", "r2"],
        [[["r1", "eth1"], ["r2", "eth3"]]],
        [],
    )


def test_a_node_without_a_name_is_reported(read):
    result = read(json.dumps({"nodes": [*NODES, {"name": None, "interfaces": 3}]}), name="dc.json")
    assert result["devices"] == ["r1", "r2"] and "a node has no name" in result["warnings"][0]
