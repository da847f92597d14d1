"""Runs one check on a terminal transcript, for the tables of cases."""

from rootward.detect.state.detector import detect
from rootward.model.anomaly import Anomaly
from rootward.model.findings import Normal, ProvenEdge
from rootward.network.requests import Need
from rootward.pipeline.jobs import sources_of
from rootward.pipeline.site import Site
from rootward.report.messages import Messages


def state_of(transcript, links=""):
    """`links` has a line for each: r1,eth1,r2,eth1."""
    files = {"paste.txt": transcript.encode()}
    if links:
        files["links.csv"] = f"a_device,a_interface,b_device,b_interface\n{links}\n".encode()
    reading, _ = Site.empty().read(sources_of(files), lambda doing: None, unify_names=True)
    return detect(reading.snapshot, checks=()).state


def outcome(check, transcript, links=""):
    """In words, sorted. Each anomaly is also put into its sentences, which must have no field left open.

    `acl_deny/bgp on node/r1, observed, explains 2` · `normal r1` · `needs Ping on r1`
    """
    state = state_of(transcript, links)
    results = list(check.run(state))
    messages = Messages(Site.empty().knowledge.including("state"), state.snapshot.topology)
    said = set()
    for each in results:
        if isinstance(each, Anomaly):
            assert "{" not in messages.statement(each) + (messages.fix(each) or "")
            effects = {edge.effect for edge in results if isinstance(edge, ProvenEdge) and edge.cause is each}
            said.add(f"{each.type}/{each.reason} on {each.resource.id}, {each.basis}, explains {len(effects)}")
        elif isinstance(each, Normal):
            said.add(f"normal {each.device}")
        elif isinstance(each, Need) and state.snapshot.can_ask(state.devices[each.device], each.request, each.run_id):
            said.add(f"needs {type(each.request).__name__} on {each.device}")
    return sorted(said)
