import contextlib
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.scenarios.registry import plan
from rootward.util.errors import InputError
from tests.arena.labs import FAULTS, output, start
from tests.arena.values import anything
from tests.support import until

SAMPLE = Path(__file__).parents[1] / "samples/network-format-1.yaml"
GOOD = SAMPLE.read_text()

VENDORS = """\
name: vendors
topology:
  kinds: {nokia_srlinux: {image: srlinux}}
  nodes:
    srl1: {kind: nokia_srlinux, startup-config: srl1.cfg}
    eos1: {kind: arista_ceos}
    client1: {kind: linux, image: alpine, exec: ["ip address add 192.0.2.2/24 dev eth1"]}
    client2: {kind: linux, image: alpine}
  links:
    - endpoints: ["srl1:ethernet-1/1", "eos1:eth1"]
    - endpoints: ["srl1:e1-2", "client1:eth1"]
    - {type: veth, endpoints: [{node: eos1, interface: eth2}, {node: client2, interface: eth1}]}
    - endpoints: ["eos1:eth3", "host:uplink"]
"""
CONFIGURED = """\
name: pair
topology:
  defaults: {kind: linux}
  groups:
    routers: {image: "frrouting/frr:v8", binds: ["__clabNodeName__.conf:/etc/frr/frr.conf:ro"]}
  nodes:
    r1: {group: routers}
    r2: {group: routers}
    h1: {image: alpine, exec: ["ip addr add 192.168.1.10/24 dev eth1", "ip route add 192.168.0.0/16 via 192.168.1.1", "apk add x"]}
    h2: {image: alpine, exec: ["ip addr add 192.168.2.10/24 dev eth1", "ip route replace default via 192.168.2.1"]}
  links:
    - endpoints: ["r1:eth1", "r2:eth1"]
    - endpoints: ["r1:eth2", "h1:eth1"]
    - endpoints: ["r2:eth2", "h2:eth1"]
"""
UNNUMBERED = """\
frr defaults datacenter
a line that no FRR knows
interface eth2
 description hosts
 ip address 192.168.{n}.1/24
!
router bgp 6500{n}
 neighbor eth1 interface remote-as external
 address-family ipv4 unicast
  redistribute connected
"""


@pytest.mark.parametrize("routing", ["ospf", "BGP", "is-is"])
def test_a_short_file_becomes_a_working_network(write, routing):
    extra = "files: {pc1: {/etc/motd: hello}}\nstartup: {pc1: [touch /tmp/done]}\nhealth: [{at: pc2, ping: 10.1.1.1}]\n"
    with start(write("office.yaml", GOOD.replace("ospf", routing) + extra)) as lab:
        assert output(lab, "pc1", "curl -s www.web1; cat /etc/motd /tmp/done") == "<h1>www.web1.corp.test</h1>\nhello"
        # A lab is up once every route exists. The shortest path can come one SPF run later.
        assert until(lambda: "wan0" in output(lab, "r1", "ip route get 10.1.3.11"), 10)


def test_the_example_in_the_docs_is_the_sample():
    manual = (Path(__file__).parents[2] / "docs/networks.md").read_text(encoding="utf-8")
    assert re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1] == GOOD


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        f"```yaml\n{GOOD}```\n",
        GOOD.replace("name: ", "name:\u00a0"),
        GOOD.replace("routers: [r1, r2, r3]", "Routers: r1, r2, r3"),
        GOOD.replace("r1 r2", "[r1, r2]").replace("r2 r3", "r2 -- r3").replace("r1 sw1", "r1, sw1"),
    ],
)
def test_it_reads_the_same_however_it_was_typed(write, saved):
    assert plan(write("office.yaml", saved)) == plan(str(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("r2 r3", "r2 r33", 11, 'a link ends at unknown node "r33"\n  hint: did you mean "r3"?'),
        ("r2 r3", "r2", 11, "a link has two ends"),
        ("r2 r3", "r2 r2", 11, "joins r2 to itself"),
        ("r2 r3", "r2 r3:wan0", 12, "r3:wan0 has two cables"),
        ("r2 r3", "r2 r3:$(id)", 11, "cannot name a port"),
        ("r2 dns1", "r2 sw1", 17, "sw1 has two uplinks"),
        ("r2 dns1", "r2 pc1", 14, "pc1 has several cables"),
        ("  - r2 dns1\n", "", 8, "dns1 has no path to a router"),
        ("r2, r3]", "r2, r3, r4]", 4, "r4 has no path to r1"),
        ("[pc1, pc2]", "[pc1, pc2, 'a;b']", 6, '"a;b" cannot name a node'),
        ("[pc1, pc2]", "[pc1, pc2, r1]", 6, '"r1" is listed twice'),
        ("routers:", "router:", 4, 'did you mean "routers"?'),
        ("ospf", "rip", 3, "'bgp', 'ospf' or 'isis'"),
        ("format: 1", "format: 3", 1, "network format 3 is newer"),
        ("name: office", "files: {pc1: {/etc/../../x: a}}", 2, "not a plain absolute path"),
        ("name: office", "files: {pc1: {/usr/bin/x: a}}", 2, "share with the machine"),
        ("name: office", "startup: {pc3: [a]}", 2, 'unknown node "pc3"'),
        ("[pc1, pc2]", f"[{', '.join(f'pc{n}' for n in range(1, 600))}]", 9, "from 1 to 500 nodes"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, old, new, line, message):
    with pytest.raises(InputError) as raised:
        plan(write("office.yaml", GOOD.replace(old, new, 1)))
    assert str(raised.value).startswith(f"office.yaml:{line}: ")
    assert message in str(raised.value)


@given(st.sampled_from(["name", "routers", "hosts", "links", "files", "startup", "health", "web"]), anything)
def test_any_value_gives_a_network_or_a_message(write, key, value):
    with contextlib.suppress(InputError):
        assert plan(write("office.yaml", yaml.safe_dump(yaml.safe_load(GOOD) | {key: value}))).nodes


@given(st.lists(st.tuples(*[st.sampled_from("r1 r2 r3 sw1 sw2 pc1 pc2".split())] * 2), max_size=10))
def test_any_wiring_gives_every_host_an_address_or_a_message(write, links):
    names = {name for link in links for name in link}
    roles = {
        key: [n for n in names if n.startswith(stem)]
        for key, stem in (("routers", "r"), ("switches", "sw"), ("hosts", "pc"))
    }
    with contextlib.suppress(InputError):
        network = plan(write("office.yaml", yaml.safe_dump(roles | {"links": [list(link) for link in links]})))
        assert len(list(network.cables())) == len(links)
        assert all(network.nodes[host].ports["eth1"].address for host in roles["hosts"])


@given(st.sampled_from(["kind", "image", "binds", "exec", "cmd", "sysctls", "group"]), anything, anything)
def test_any_containerlab_setting_gives_a_network_or_a_message(write, key, value, link):
    topology = {
        "nodes": {"r1": {key: value}, "r2": None},
        "links": [{"endpoints": ["r1:eth1", "r2:eth1"]}] + [link] * (key == "group"),
    }
    with contextlib.suppress(InputError):
        assert plan(write("a.clab.yml", yaml.safe_dump({"name": "a", "topology": topology}))).nodes


def test_frr_stands_in_for_a_containerlabs_vendors(write):
    with start(write("vendors.clab.yml", VENDORS)) as lab:
        assert {name: node.role for name, node in lab.network.nodes.items()} == {
            "srl1": "router", "eos1": "router", "client1": "host", "client2": "host"
        }  # fmt: skip
        assert "ethernet-1-1" in output(lab, "srl1", "ip route get 10.1.2.11")
        assert (
            "1 link to the outside" in lab.network.notes[0] and "FRR stands in for arista_ceos" in lab.network.notes[1]
        )


def test_a_containerlab_with_its_own_configuration_runs_with_it_and_takes_faults(write):
    for n in (1, 2):
        write(f"r{n}.conf", UNNUMBERED.format(n=n).replace("\n", "\r\n"))
    with start(write("pair.clab.yml", CONFIGURED)) as lab:
        assert "r1 has a BGP session with eth1" in [check.claim for check in lab.network.health]
        output(lab, "h1", "ping -c1 -W1 192.168.2.10")
        [injection] = inject(lab, [FAULTS["ip_forwarding_disabled"]], InjectionRequest(1, at="r2"))
        assert injection.truth == ["node/r2"]


def test_a_missing_bind_is_an_error_and_a_binary_one_a_note(write):
    write("r1.conf", b"\x7fELF" + bytes(range(256)))
    with pytest.raises(InputError, match=r"r2 binds r2\.conf, which does not exist"):
        plan(write("pair.clab.yml", CONFIGURED))
    write("r2.conf", "hostname r2\n")
    assert "the bind of r1.conf on r1 is left out" in plan("pair.clab.yml").notes[0]
