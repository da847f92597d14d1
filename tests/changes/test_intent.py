import pytest

from rootward.util.errors import InputError
from tests.changes.network import CONFIGS, changed, diagnose, guilty, under
from tests.changes.test_gate import DOUBTS, FAULTS, HARMLESS

NO_SSH = "must_not_pass:\n  - {from: 10.1.1.0/24, to: 10.3.3.10, service: ssh}\n"
OPEN = changed(("r3", "then {\n                    discard;\n                }", "then accept;"))


def test_a_widened_acl_fails(tmp_path):
    diagnosis = diagnose(tmp_path, changed(*HARMLESS["a wider ACL"], configs=OPEN), OPEN, NO_SSH)
    assert (diagnosis.causes[0].devices, guilty(diagnosis)) == (["r1"], ["-deny tcp any host 10.3.3.10 eq 22"])
    assert "10.1.1.10 must not reach 10.3.3.10 (tcp/22), and does" in diagnosis.summary


def test_it_passes_while_another_filter_still_holds(tmp_path):
    diagnosis = diagnose(tmp_path, changed(*HARMLESS["a wider ACL"]), intent=NO_SSH)
    assert (diagnosis.verdict, "The intent holds for its 1 flow." in diagnosis.summary) == ("healthy", True)


def test_any_service_finds_one_port_for_one_host(tmp_path):
    closed = changed(("r1", " permit ip 10.1.1.0", " deny ip any 10.2.30.0 0.0.0.255\n permit ip 10.1.1.0"))
    opened = changed(
        under("r1", "ip access-list extended USERS", "permit tcp host 10.1.1.77 any eq 8443"), configs=closed
    )
    intent = "must_not_pass: [{from: 10.1.1.64/26, to: 10.2.30.0/24, service: any}]"
    assert diagnose(tmp_path / "a", closed, closed, intent).verdict == "healthy"
    assert "10.1.1.77 must not reach 10.2.30.10 (tcp/8443)" in diagnose(tmp_path / "b", opened, closed, intent).summary


@pytest.mark.parametrize("baseline", [CONFIGS, None])
def test_a_flow_that_never_passed_fails_too(tmp_path, baseline):
    diagnosis = diagnose(tmp_path, CONFIGS, baseline, "must_pass: [{from: 10.2.20.5, to: 10.3.3.10, service: 8080}]")
    assert (diagnosis.causes[0].type, diagnosis.causes[0].devices) == ("intent_violated", ["r3"])


@pytest.mark.parametrize(
    ("name", "entry", "verdict"),
    [
        ("a link shut", "{device: r1, interface: Gi0/1}", "healthy"),
        ("a link shut", "{device: r1, interface: Gi0/2}", "fault"),
        ("a hello interval", "{device: r2, peer: r3}", "healthy"),
        ("a network statement gone", "{prefix: 10.2.0.0/16}", "healthy"),
        ("a whole process gone", "{device: r2, peer: r3}", "fault"),
        ("a VLAN left off a trunk", "{vlan: 30}", "healthy"),
        ("one port denied", "{from: 0.0.0.0/0, service: udp/53}", "healthy"),
        ("one port denied", "{to: 10.3.3.0/24, service: udp/53}", "fault"),
    ],
)
def test_a_planned_removal_passes_and_no_more_than_that(tmp_path, name, entry, verdict):
    diagnosis = diagnose(tmp_path, changed(*FAULTS[name][0]), intent=f"meant_losses: [{entry}]")
    assert diagnosis.verdict == verdict, diagnosis.summary


@pytest.mark.parametrize("edits", [each[0] for each in (*FAULTS.values(), DOUBTS["a DHCP relay"])])
def test_the_entries_that_a_report_offers_are_enough(tmp_path, edits):
    first = diagnose(tmp_path / "a", changed(*edits))
    entries = ", ".join(loss.entry for each in first.changes for loss in each.losses)
    second = diagnose(tmp_path / "b", changed(*edits), intent=f"meant_losses: [{entries}]")
    assert (first.verdict != "healthy", second.verdict) == (True, "healthy"), second.summary


def test_a_line_that_was_reviewed_passes(tmp_path):
    proposed = changed(*DOUBTS["QoS"][0])
    assert (
        diagnose(tmp_path, proposed, intent="meant_losses: [{line: service-policy output SLOW}]").verdict == "healthy"
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("must_pas: []", 1, 'did you mean "must_pass"'),
        ("must_pass:\n  - {from: r1}", 2, '"to" is missing'),
        ("must_pass:\n\n  - {from: r1, to: r2, service: tcp}", 3, "is no service"),
        ("must_pass:\n  - {from: r11, to: r2}", 2, 'no device "r11"'),
        ("meant_losses:\n  - {prefix: ten}", 2, "is no address or prefix"),
        ("meant_losses:\n  - {why: planned}", 2, "names nothing"),
        ("format: 2", 1, "newer"),
        ("- r1", 1, "no intent"),
        ("\n", 1, "no intent"),
    ],
)
def test_a_bad_intent_gets_a_clear_error(tmp_path, text, line, words):
    with pytest.raises(InputError) as raised:
        diagnose(tmp_path, CONFIGS, intent=text)
    assert f"intent.yaml:{line}:" in str(raised.value)
    assert words in str(raised.value)
