import gzip
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.readers.series import sample_arrays, samples
from rootward.readers.series.sample_arrays import Outline
from rootward.util.errors import InputError
from tests.readers.series.replies import T, reply, series, times_of, values_of

OCTETS = series("ifHCInOctets", [10, 20, 35], ifName="Gi0/1")
ERRORS = series("ifInErrors", [0, 0, 4], ifName="Gi0/1")
BOTH = {"in_octets r1 Gi0/1": [10, 20, 35], "in_errors r1 Gi0/1": [0, 0, 4]}


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return [reversed_keys(each) for each in value] if isinstance(value, list) else value


def exported(each):
    times, values = zip(*each["values"], strict=True)
    return json.dumps(
        {"metric": each["metric"], "values": list(map(int, values)), "timestamps": [t * 1000 for t in times]}
    )


def exposed(each, factor):
    labels = dict(each["metric"])
    name = labels.pop("__name__")
    inside = ",".join(f'{key}="{label}"' for key, label in labels.items())
    return [
        f"# TYPE {name} counter",
        *(f"{name}{{{inside}}} {value} {time * factor}" for time, value in each["values"]),
    ]


FORMS = {
    "one reply": reply(OCTETS, ERRORS),
    "pretty": reply(OCTETS, ERRORS, indent=2),
    "keys in another order": json.dumps(reversed_keys(json.loads(reply(OCTETS, ERRORS)))),
    "JSON Lines": [reply(OCTETS), reply(ERRORS)],
    "one after another": reply(OCTETS, indent=1) + reply(ERRORS, indent=1),
    "an array of replies": f"[{reply(OCTETS)},{reply(ERRORS)}]",
    "the result alone": json.dumps([OCTETS, ERRORS]),
    "fenced": f"```json\n{reply(OCTETS, ERRORS)}\n```\n",
    "UTF-16": reply(OCTETS, ERRORS).encode("utf-16"),
    "packed": gzip.compress(reply(OCTETS, ERRORS).encode()),
    "VictoriaMetrics": [exported(OCTETS), exported(ERRORS)],
    "text exposition": exposed(OCTETS, 1000) + exposed(ERRORS, 1000),
    "OpenMetrics": [*exposed(OCTETS, 1), *exposed(ERRORS, 1), "# EOF"],
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_forms(read, content):
    reading = read(content)
    assert (values_of(reading), times_of(reading)) == (BOTH, [0, 60, 120])
    assert reading.metrics.series[0].times is reading.metrics.series[1].times
    assert [(file.kind, file.records) for file in reading.files] == [("metrics", 2)]
    assert not (reading.gaps or reading.warnings.texts() or reading.evidence)


def test_instant_replies_make_a_series(read):
    def vector(time, value):
        result = [{"metric": OCTETS["metric"], "value": [time, value]}]
        return json.dumps({"status": "success", "data": {"resultType": "vector", "result": result}})

    reading = read([vector(T + 0.5, "10"), vector(T + 60.5, "20")])
    assert (values_of(reading), times_of(reading)) == ({"in_octets r1 Gi0/1": [10, 20]}, [0.5, 60.5])


def test_what_is_no_number_is_missing(read):
    reading = read(reply(series("ifHCInOctets", [1, "NaN", "+Inf", "-Inf", "1e3", 2**64], ifName="Gi0/1")))
    assert values_of(reading) == {"in_octets r1 Gi0/1": [1, None, None, None, 1000, 2**64]}


def test_a_series_is_cited_by_its_line(read):
    text = reply(OCTETS, ERRORS, indent=2)
    wanted = [number for number, line in enumerate(text.splitlines(), 1) if '"values"' in line]
    assert [each.line for each in read(text).metrics.series] == wanted


GAPS = {
    "an error": ('{"status":"error","errorType":"timeout","error":"query timed out"}', "an error: query timed out"),
    "nothing found": (reply(), "found no series"),
    "a warning": (reply(ERRORS, warnings=["store b is down"]), "may be partial: store b is down"),
    "VictoriaMetrics's flag": (reply(ERRORS, isPartial=True), "may be partial"),
    "a scalar": ('{"status":"success","data":{"resultType":"scalar","result":[1,"2"]}}', "no matrix or vector"),
    "a broken line": (reply(ERRORS)[:-30], "broken JSON"),
    "bad samples": (reply(ERRORS | {"values": [[T, "1", "2"]]}), "samples of a series cannot be read"),
    "another document": ('{"note": "port 7 is down"}', "no matrix or vector"),
}


@pytest.mark.parametrize(("line", "said"), GAPS.values(), ids=GAPS)
def test_gaps(read, line, said):
    reading = read([reply(OCTETS), line, reply(series("ifOutErrors", [1], ifName="Gi0/1"))])
    assert {"in_octets r1 Gi0/1", "out_errors r1 Gi0/1"} <= values_of(reading).keys()
    (warning,) = reading.warnings.texts()
    assert said in warning and len(reading.gaps) == 1


def test_a_reply_that_is_cut_off_gives_what_came_before(read):
    reading = read(reply(OCTETS, ERRORS)[:-20])
    assert values_of(reading) == {"in_octets r1 Gi0/1": [10, 20, 35]}
    assert reading.gaps == ["in series.txt, broken JSON"]


def test_a_scrape_without_timestamps_is_a_gap(read):
    reading = read(["# TYPE up gauge", "up 1", 'ifHCInOctets{ifName="Gi0/1"} 5'])
    assert reading.gaps == ["in series.txt, samples have no timestamps"]


def test_a_transcript_that_quotes_a_reply_is_still_a_transcript(read):
    call = {"tool": "query", "args": {"host_name": "r1"}, "output": json.loads(reply(OCTETS))}
    assert not read(json.dumps(call)).metrics


@pytest.mark.parametrize(
    ("module", "limit", "said"),
    [(samples, "MAX_SERIES", "more than 1 series"), (sample_arrays, "MAX_SAMPLES", "more than 1 samples")],
)
def test_limits_end_the_reading(read, monkeypatch, module, limit, said):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=said):
        read({"a.json": reply(OCTETS, ERRORS), "b.log": "Mar  4 09:15:00 r1 kernel: hello\n"})


LABELS = st.text(st.sampled_from('ab"\\[]{}:, é\n') | st.just("v"), max_size=8) | st.just('"values":[[1,"2"]]')
NUMBERS = st.floats() | st.integers(0, 2**64)


@given(
    st.lists(st.tuples(LABELS, st.lists(NUMBERS, min_size=1, max_size=5)), max_size=4),
    st.integers(1, 90),
    st.booleans(),
)
def test_arrays_are_found_wherever_the_stream_is_cut(written, size, is_pretty):
    text = reply(*(series("m", values, note=label) for label, values in written), indent=2 if is_pretty else None)
    outline = Outline("f", (text[at : at + size] for at in range(0, len(text), size)))
    result = json.loads(outline.text)["data"]["result"]
    assert [each["metric"]["note"] for each in result] == [label for label, _ in written]
    for each, (_, values) in zip(result, written, strict=True):
        got = outline.arrays[each["values"]][1::2]
        assert all(a == float(b) or (math.isnan(a) and math.isnan(b)) for a, b in zip(got, values, strict=True))
