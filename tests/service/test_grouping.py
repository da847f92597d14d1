from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from rootward.service.store import grouping
from rootward.service.store.grouping import GAP, Grouping, IncidentExtent

SIGNS = st.lists(st.tuples(st.integers(0, 4000), st.sampled_from("abcde"), st.sampled_from("abcde")), max_size=30)


def grouped(signs):
    groups = Grouping([], {}, count(1).__next__)
    placed = [groups.add(time, spot, around) for time, spot, around in signs]
    return groups, [groups.survivor(each) for each in placed]


@given(SIGNS)
def test_every_sign_is_in_one_incident_that_spans_it(signs):
    groups, placed = grouped([(time, a + b, (a, b)) for time, a, b in signs])
    for incident in set(placed):
        times = [sign[0] for sign, each in zip(signs, placed, strict=True) if each == incident]
        assert groups.extents[incident] == IncidentExtent(min(times), max(times), len(times))


@given(SIGNS)
def test_new_trouble_that_is_near_in_time_and_place_is_together_in_any_order(signs):
    _, placed = grouped([(time, str(number), (a, b)) for number, (time, a, b) in enumerate(signs)])
    for (time, *places), one in zip(signs, placed, strict=True):
        for (then, *others), other in zip(signs, placed, strict=True):
            assert one == other or abs(time - then) > GAP or set(places).isdisjoint(others)


def test_a_port_that_flaps_all_day_does_not_draw_in_its_neighbours():
    _, placed = grouped([*((time, "a\tp1", ("a",)) for time in range(0, 5000, 60)), (4000, "a\tp2", ("a",))])
    assert len(set(placed[:-1])) == 1 and placed[-1] != placed[0]


def test_an_incident_has_a_largest_size(monkeypatch):
    monkeypatch.setattr(grouping, "MAX_RECORDS", 3)
    assert grouped([(0, "a", ("a",))] * 7)[1] == [1, 1, 1, 2, 2, 2, 3]


def test_one_with_a_review_survives_and_two_stay_apart():
    groups = Grouping([], {n: IncidentExtent(0, 0, 1, is_reviewed=n > 1) for n in (1, 2, 3)}, count(4).__next__)
    assert groups.merge([1, 2, 3]) == 2 and groups.merged == {1: 2}
