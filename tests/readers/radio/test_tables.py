"""Radio KPIs in tables, as people save them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rootward.readers.radio import sheet
from rootward.readers.radio.numbers import decimal_mark, numbers_in

CLEAN = "Time,RSRP,SINR,DL BLER [%]\n2025-03-04 09:15:02,-95.5,12,8\n2025-03-04 09:15:03,-96,11.5,10\n"


@pytest.fixture
def kpis(read):
    return lambda content, *options: read(content, *options, name="a.csv")["kpis"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(",", "\t").upper(),
        CLEAN.replace(",", ";").replace(".5", ",5"),
        "Drive test of March\n\n" + CLEAN + ",,,\n\n",
        CLEAN.replace("2025-03-04", "13.03.2025").replace("-9", "\u22129"),
        CLEAN.replace(" [%]", "").replace(",8\n", ",8%\n").replace(",10\n", ",10%\n"),
        "\n".join(CLEAN.splitlines()[at] for at in (0, 2, 1)),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(kpis, content):
    assert kpis(content) == {"dl_rsrp": [-95.5, -96], "dl_sinr": [12, 11.5], "dl_bler": [0.08, 0.1]}


@pytest.mark.parametrize(
    ("heading", "written", "kpi", "value"),
    [
        ("NR Serving SS-RSRP (dBm)", -101, "dl_rsrp", -101),
        ("PDSCH Throughput [kbps]", 2500, "dl_throughput", 2.5),
        ("UplinkThroughput_bps", 3e6, "ul_throughput", 3),
        ("Download tput (MB/s)", 2, "dl_throughput", 16),
        ("PUSCH SNR", 7, "ul_sinr", 7),
        ("DL PRB (%)", 85, "dl_prb_util", 0.85),
        ("dl_delay [s]", 0.2, "dl_delay", 200),
    ],
)
def test_headings_and_units(kpis, heading, written, kpi, value):
    assert kpis([f"cqi,dl_mcs,{heading}", f"9,12,{written}"])[kpi] == [pytest.approx(value)]


@pytest.mark.parametrize("nothing", ["", "-", "N/A", "#N/A", "null", "2147483647", "-999", "-200", "0"])
def test_a_placeholder_is_missing(read, nothing):
    result = read(["rsrp,cqi", "-90,9", f"{nothing},9", "-91,9"], name="a.csv")
    assert (result["kpis"]["dl_rsrp"], result["warnings"]) == ([-90, None, -91], [])


def test_a_word_among_numbers_is_named(read):
    [warning] = read(["rsrp,cqi", "-90,9", "weak,9", "-91,9"], name="a.csv")["warnings"]
    assert 'a.csv:3: "weak" under "rsrp" is not a number' in warning


def test_a_comma_that_could_be_either_thing_is_named(read):
    [warning] = read(["cqi;dl_mcs;dl_buffer", "9;12;1,500", "9;12;2,250"], name="a.csv")["warnings"]
    assert "thousands or decimals" in warning


def test_rows_that_pad_a_table_are_left_out(kpis):
    found = kpis(["cqi,dl_mcs,ul_mcs,dl_sinr,ul_sinr", "9,12,8,10,7", "8,11,8,9,7", "0,0,0,0,0", "0,0,0,0,0"])
    assert found["cqi"] == [9, 8, None, None]


def test_unknown_columns_are_listed_and_can_be_mapped(cli, write, kpis):
    content = ["Pegel,Rate", "-99,900", "-98,800"]
    result = cli("diagnose", write("a.csv", content))
    assert result.status == 2
    assert "Pegel and Rate" in result.err
    assert "--column dl_rsrp=HEADING" in result.err
    found = kpis(content, "--column", "dl_rsrp=Pegel", "--column", "dl_throughput:kbit/s=Rate")
    assert found == {"dl_rsrp": [-99, -98], "dl_throughput": [0.9, 0.8]}


@pytest.mark.parametrize(
    ("headings", "rows", "expected", "warning"),
    [
        ("RSRP,RSRQ,SINR", "95,11,10 96,12,9 118,19,-2", {"dl_rsrp": [-95, -96, -118], "dl_rsrq": [-11, -12, -19]}, "no minus"),
        ("RSRQ (dB),CQI", "11,9 12,9 0,9", {"dl_rsrq": [-11, -12, None]}, "no minus"),
        ("UL Interference (dBm),CQI", "110,9 95,9", {"ul_noise": [-110, -95]}, "no minus"),
        ("RSRP,RSRQ,SINR", "60,18,10 58,17,9 22,4,-2", {"dl_rsrp": [None] * 3, "dl_rsrq": [None] * 3}, "an index must be converted"),
        ("RSRQ,CQI", "11,9 12,9", {"dl_rsrq": [None] * 2}, "--column dl_rsrq:dB="),
        ("RSRQ,CQI", "-11,9 12,9 1,9", {"dl_rsrq": [-11, None, 1]}, ""),
    ],
)  # fmt: skip
def test_levels_that_are_written_positive(read, headings, rows, expected, warning):
    table = [f"Time,{headings}", *(f"2025-03-04 09:15:0{at},{row}" for at, row in enumerate(rows.split()))]
    found = read(table, name="a.csv")
    assert {name: found["kpis"].get(name) for name in expected} == expected
    assert warning in found["warnings"][0] if warning else found["warnings"] == []


@pytest.mark.parametrize(("column", "words"), [("dl_rsrq:ms=X", "no unit of dl_rsrq"), ("dl_rsrpp=X", "dl_rsrp")])
def test_a_wrong_mapping_is_refused(cli, write, column, words):
    result = cli("diagnose", write("a.csv", CLEAN), "--column", column)
    assert result.status == 2
    assert words in result.err


def test_a_table_of_alerts_that_mentions_a_kpi_stays_one(read):
    result = read(["time,device,message,rsrp", "2025-03-04 09:15:02,gnb1,Link down,-90"], name="a.csv")
    assert result["sessions"] == []


def test_devices_are_split_and_subscribers_not_named(read):
    rows = [f"{second},{imsi},-90,9" for second in range(3) for imsi in ("001010000001234", "001010000005678")]
    result = read(["time,imsi,rsrp,cqi", *rows], name="a.csv")
    assert [(each["name"], each["rows"]) for each in result["sessions"]] == [("a/*1234", 3), ("a/*5678", 3)]


def test_a_device_that_attaches_again_stays_one_session(read):
    rows = [f"{second},{17 if second < 10 else 18},-90,9" for second in range(20)]
    assert [each["rows"] for each in read(["time,rnti,rsrp,cqi", *rows], name="a.csv")["sessions"]] == [20]


@pytest.mark.parametrize(
    "times",
    [
        ("1741079702000", "1741079704000"),
        ("1741079702.5", "1741079704.5"),
        ("23:59:59", "00:00:01"),
        ("11:59:59 AM", "12:00:01 PM"),
        ("15:02.5", "15:04.5"),
        ("45720.385440", "45720.385463"),
        ("2025.03.04_09.15.02", "2025.03.04_09.15.04"),
    ],
)
def test_clocks(read, times):
    [session] = read(["time,rsrp,cqi", *(f"{time},-90,9" for time in times)], name="a.csv")["sessions"]
    assert session["period"] == pytest.approx(2, abs=0.02)


def test_too_many_rows_are_refused(cli, write, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_ROWS", 1)
    assert "a.csv:3: more than 1 rows" in cli("diagnose", write("a.csv", CLEAN)).err


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([(",", "."), (".", ","), ("", ","), (" ", ",")])
)
def test_numbers_in_any_locale(hundredths, marks):
    values = [each / 100 for each in hundredths if each % 100]
    cells = [f"{value:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]}) for value in values]
    assert numbers_in(cells, decimal_mark([cells]))[0].tolist() == values


@given(st.lists(st.text("0123456789.,-+eE% kM/naif", max_size=8)), st.sampled_from(".,"))
def test_any_cell_is_a_finite_number_or_missing(cells, mark):
    values, strange = numbers_in(cells, mark)
    assert len(values) == len(cells)
    assert not any(map(math.isinf, values))
    assert all(math.isnan(values[row]) for row in strange)


CELL = st.sampled_from(
    ["", "0", "-1", "1e308", "-95", "0.5", "12", "1,5", "x", "09:15", "1741079702", "nan", "1e-320", "99999999999"]
)


@settings(max_examples=60)
@given(st.lists(st.lists(CELL, min_size=1, max_size=8), max_size=14))
def test_any_table_gives_a_verdict_or_a_clear_error(cli, write, rows):
    path = write("a.csv", ["time,rnti,rsrp,cqi,dl_mcs,dl_throughput,dl_buffer", *map(",".join, rows)])
    result = cli("diagnose", path, "--format", "json")
    assert "a.csv" in result.err if result.status == 2 else result.json()["verdict"]
    assert "NaN" not in result.out
    assert "Infinity" not in result.out
