"""What a workbook holds that a CSV file of it would show."""

import pytest
from openpyxl import Workbook

import rootward
from rootward.readers import workbooks
from rootward.util.errors import InputError

pytestmark = pytest.mark.usefixtures("write")  # for its fresh working folder


def saved(rows, formats=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for column, number_format in (formats or {}).items():
        for cell in book.active[column][1:]:
            cell.number_format = number_format
    book.save("drive.xlsx")
    return "drive.xlsx"


def bler_in(path):
    (session,) = rootward.diagnose(path).sessions
    return next(each.level for each in session.stretches[0].kpis if each.kpi == "dl_bler")


def drive(heading, bler):
    return [["Time", "RSRP", "SINR", heading], *([second, -80, 3 + second % 2, bler] for second in range(40))]


@pytest.mark.parametrize("heading", ["DL BLER [%]", "DL BLER"])
@pytest.mark.parametrize(("stored", "number_format"), [(0.35, "0.0%"), (35, '0.0"%"'), (35, r"0\%"), (35, "0.00")])
def test_a_percentage_is_read_as_it_is_shown(heading, stored, number_format):
    assert bler_in(saved(drive(heading, stored), {"D": number_format})) == 0.35


def test_columns_far_to_the_right_are_read():
    header, *rows = drive("DL BLER [%]", 35)
    others = [f"counter {number}" for number in range(400)]
    assert bler_in(saved([[*others, *header], *([0] * len(others) + row for row in rows)])) == 0.35


def test_empty_cells_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match=r"drive\.xlsx:3: a workbook of more than 1,000 cells"):
        rootward.diagnose(saved([{400: "x"}] * 5))
