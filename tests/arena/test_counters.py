"""A lab's own counters, scraped by Prometheus, place a fault with no log and no probe."""

import rootward
from benchmarks.counters.cases import outcome_of
from benchmarks.lab_counters import record_case
from tests.arena.labs import needs
from tests.support import program


def test_a_full_link_is_placed(tmp_path):
    needs("frr", "nginx", "dnsmasq", "curl")
    program("prometheus")
    truth = record_case(tmp_path, "full_link", 1, seconds=20, scenario="dc_clos")
    diagnosis = rootward.diagnose(tmp_path / "raw" / truth.case)
    assert outcome_of(truth, diagnosis.to_dict()) == "right", diagnosis.summary
    assert (diagnosis.causes[0].type, diagnosis.accounting.unread) == ("link_congestion", 0)
