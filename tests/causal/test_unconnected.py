"""Evidence about another network changes nothing of an incident."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

import rootward
from rootward.knowledge.loader import load_knowledge
from tests.causal.incidents import acl_that_drops_bgp, bgp_down, shut_port
from tests.logs.storms import storms
from tests.support import DEVICES, LEAVES, LINKS, SPINES, commit, port_state

# Each network has a fabric, and a router on one of its leaves whose output may be pasted.
WITH_A_ROUTER = LINKS + "r1,,leaf1,\n"
pastes = st.sampled_from([None, shut_port, acl_that_drops_bgp])
router_lines = st.lists(
    st.one_of(
        st.builds(commit, st.integers(0, 200), st.just("r1")),
        st.builds(bgp_down, st.integers(0, 200), subnet=st.just(50)),
        st.builds(port_state, st.integers(0, 200), st.just("r1"), st.just("GigabitEthernet0/1")),
    ),
    max_size=3,
)
incidents = st.tuples(storms, router_lines, pastes)


def elsewhere(text):
    """The same, with other names, addresses, MAC addresses and AS numbers. One user's commits would be one push."""
    text = text.replace(" by ops ", " by noc ")
    text = re.sub(r"\b(leaf|spine|r(?=1\b))", r"far-\1", text)
    return re.sub(r"(?m)(^| )10\.(?=\d+\.\d)", r"\g<1>11.", text).replace("650", "640").replace("02:00:", "06:00:")


def files_of(incident, write, name, renamed=str):
    storm, lines, paste = incident
    files = [write(f"{name}.log", [renamed(each) for each in storm + lines])]
    return [*files, write(f"{name}.txt", renamed(paste(subnet=50)))] if paste else files


def graph(diagnosis):
    """The first network's roots and edges, without their ids."""
    by_id = {
        each.id: (each.type, re.sub(r"^change/\d+", "change", each.resource), each.peer, each.start)
        for each in diagnosis.anomalies
    }
    own = {each.id for each in diagnosis.anomalies if not (each.device or "").startswith("far-")}
    # A warning that led to nothing is a cause only in an input that has no fault at all.
    warnings = {each.anomaly for each in diagnosis.causes if load_knowledge().types[each.type].role == "warning"}
    own -= warnings - {each.cause for each in diagnosis.edges}
    roots = {(*by_id[each.anomaly], *each.devices) for each in diagnosis.causes if each.anomaly in own}
    edges = {(by_id[each.cause], by_id[each.effect]) for each in diagnosis.edges if {each.cause, each.effect} & own}
    return roots, edges


@settings(max_examples=60)
@given(incidents, incidents)
def test_another_networks_evidence_changes_no_root_and_no_edge(write, first, second):
    both = WITH_A_ROUTER + elsewhere(WITH_A_ROUTER.partition("\n")[2])
    topology = [write("links.csv", both), write("devices.csv", DEVICES + elsewhere(DEVICES.partition("\n")[2]))]
    # Devices that no link joins may still share their power, unless they are known to be at different sites.
    sites = [f"{name},near\nfar-{name},far" for name in (*LEAVES, *SPINES, "r1")]
    topology.append(write("sites.csv", ["device,site", *sites]))
    own = files_of(first, write, "own")
    alone = rootward.diagnose(own, topology)
    together = rootward.diagnose(own + files_of(second, write, "other", elsewhere), topology)
    assert graph(together) == graph(alone)


def test_a_later_fault_elsewhere_leaves_a_commit_after_the_fault_cleared(diagnose):
    own = [commit(0, "spine2"), port_state(0, "spine2", "Ethernet1/1"), commit(121, "spine2")]
    together = diagnose([*own, port_state(3600, "far-r1", "Gi0/1")], links=LINKS + "far-r1,Gi0/1,far-r2,Gi0/1\n")
    assert [change.status for change in together.changes] == ["cause", "cleared"]
