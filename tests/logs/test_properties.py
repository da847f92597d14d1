"""What holds for every storm."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.logs.storms import storms


def conclusions(diagnosis):
    causes = [replace(cause, next_steps=[]) for cause in diagnosis.causes]  # A step may give a line's number.
    return diagnosis.verdict, causes, diagnosis.edges, diagnosis.anomalies, diagnosis.accounting


@given(storms, st.randoms())
def test_any_order_gives_the_same_diagnosis(diagnose, lines, chance):
    assert conclusions(diagnose(chance.sample(lines, len(lines)))) == conclusions(diagnose(lines))


@given(storms)
def test_every_line_is_accounted_for(diagnose, lines):
    diagnosis = diagnose(lines)
    tally = diagnosis.accounting
    assert tally.read == len(lines) == tally.explained + tally.unrelated + tally.unread
    assert sorted(record.text for record in diagnosis.evidence) == sorted(lines)
    cited = {
        name for anomaly in diagnosis.anomalies if anomaly.status in ("root", "effect") for name in anomaly.evidence
    }
    assert cited == {record.id for record in diagnosis.evidence if record.status == "explained"}
    assert len(cited) == tally.explained


@given(storms)
def test_the_graph_is_sound(diagnose, lines):
    diagnosis = diagnose(lines)
    anomalies = {anomaly.id: anomaly for anomaly in diagnosis.anomalies}
    effects = {edge.effect for edge in diagnosis.edges}
    assert (diagnosis.verdict == "fault") == bool(diagnosis.causes)
    assert effects.isdisjoint(cause.anomaly for cause in diagnosis.causes)
    assert effects >= {name for name, anomaly in anomalies.items() if anomaly.status == "effect"}
    assert all(anomaly.evidence or anomaly.inferred for anomaly in anomalies.values())
    assert all(anomalies[cause.anomaly].resource == cause.resource for cause in diagnosis.causes)
    remaining = [(edge.cause, edge.effect) for edge in diagnosis.edges]
    while remaining:
        targets = {effect for _, effect in remaining}
        inner = [edge for edge in remaining if edge[0] in targets]
        assert len(inner) < len(remaining), "the edges form a circle"
        remaining = inner


@given(storms)
def test_a_fault_or_an_unknown_severe_line_is_never_healthy_and_never_a_mere_note(diagnose, lines):
    diagnosis = diagnose(lines)
    if any(word in text for text in lines for word in ("own", "QUUX", "FAIL", "RELOAD", "REMOVED")):
        assert diagnosis.verdict != "healthy"
    assert {anomaly.type for anomaly in diagnosis.anomalies if anomaly.status == "note"} <= {
        "cpu_high",
        "config_change",
    }
