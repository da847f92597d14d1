import contextlib
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rootward.arena.faults.inject import InjectionRequest, allowed, inject
from rootward.arena.faults.listing import small_networks
from rootward.arena.faults.loader import load_faults
from rootward.util.errors import InputError
from tests.arena.labs import FAULTS
from tests.arena.values import anything

SAMPLE = Path(__file__).parents[1] / "samples/faults-format-1.yaml"
GOOD = SAMPLE.read_text()


def placed(path, fault="web_port_changed"):
    return next(allowed(load_faults([Path(path)])[fault], small_networks()["dc_clos"], InjectionRequest(1)))


def test_the_example_in_the_docs_is_the_sample_and_runs(clos):
    manual = (Path(__file__).parents[2] / "docs/faults.md").read_text(encoding="utf-8")
    assert re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1] == GOOD
    [injection] = inject(clos, [load_faults([SAMPLE])["web_port_changed"]], InjectionRequest(1))
    assert "Failed to connect" in injection.symptom


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("breaks:", "brakes:", 9, 'unknown key "brakes"\n  hint: did you mean "breaks"?'),
        ("w: web_server", "w: webserver", 5, 'unknown kind of place "webserver"\n  hint: did you mean "web_server"?'),
        ("v.server == w.node", "v.server = w.node", 6, "broken condition"),
        ("v.server == w.node", "v.sever == w.node", 3, "has no attribute 'sever'"),
        ("v.server == w.node", "v.__class__.__mro__", 3, "unsafe"),
        ("v.server == w.node", "'false'", 3, "has no place in dc_clos"),
        ("$v.url", "$v.uri", 3, "$v.uri names no fact"),
        ("$v.url", "$x.url", 3, "$x.url names no place"),
        ("node/$w.node", "$w.node", 3, "is not a resource"),
        ("    truth: node/$w.node\n", "", 3, "a fault needs breaks and truth"),
        ("edit:", "change:", 3, "a step has one of: run, start"),
        ("replace: listen 80", "replace: listen 81", 3, 'does not hold "listen 81"'),
        ("nginx.conf", "nginx.cfg", 3, "has no file /etc/nginx/nginx.cfg"),
        ("format: 1", "format: 2", 1, "fault format 2 is newer"),
        ("faults:", "fault:", 2, 'did you mean "faults"?'),
        ("web_port_changed", "Web Port", 3, "id: String should match"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, old, new, line, message):
    assert old in GOOD
    with pytest.raises(InputError) as raised:
        placed(write("own.yaml", GOOD.replace(old, new, 1)))
    assert str(raised.value).startswith(f"own.yaml:{line}: ")
    assert message in str(raised.value)


@given(
    st.sampled_from(["id", "where", "when", "choose", "make", "breaks", "truth", "ways", "every", "needs"]), anything
)
def test_any_value_gives_a_fault_or_a_message(write, key, value):
    document = yaml.safe_load(GOOD)
    document["faults"][0][key] = value
    with contextlib.suppress(InputError):
        path = write("own.yaml", yaml.safe_dump(document))
        assert placed(path, next(iter(load_faults([Path(path)]).keys() - load_faults().keys()))).steps


@pytest.mark.parametrize(
    ("fault", "wanted", "message"),
    [
        ("ospf_acl_block", InjectionRequest(1), "has no place in dc_clos"),
        ("bgp_acl_block", InjectionRequest(1, at="pc1"), "has no such place"),
        ("link_flap", InjectionRequest(1, way="carier"), 'did you mean "carrier"'),
        ("device_down", InjectionRequest(1, is_intermittent=True), "cannot be switched on and off"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(fault, wanted, message):
    with pytest.raises(InputError, match=message):
        next(allowed(FAULTS[fault], small_networks()["dc_clos"], wanted))
