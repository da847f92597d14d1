import pytest

from rootward.model.notices import Warnings
from rootward.model.times import as_datetime
from rootward.readers.options import ReadOptions
from rootward.readers.sources import HEAD_BYTES
from rootward.readers.timestamps import OrderOfDates, TimestampReader

DOWN = "2025-03-04T09:15:02Z leaf1 %LINK-3-UPDOWN: Interface Ethernet1/47, changed state to down"


def utc(cell, order="mdy"):
    timestamp = TimestampReader("", OrderOfDates(order), ReadOptions(), Warnings()).text(cell)
    return timestamp and f"{as_datetime(timestamp.wall - (timestamp.offset or 0)):%Y-%m-%d %H:%M:%S}"


@pytest.mark.parametrize(
    "cell",
    ["2025-03-04 09:15:02", "2025/3/4 9:15:02", "2025.03.04_09.15.02", "20250304T091502Z", "2025年3月4日 09:15:02", "04/03/2025 09:15:02", "4.3.25 09:15:02",
     "Tuesday, March 4, 2025 9:15:02 AM", "Mar 4, 2025 @ 09:15:02.000", "4th March 2025 at 09:15:02", "04-Mar-25 09:15:02", "04/Mar/2025:10:15:02 +0100",
     "Tue, 04 Mar 2025 09:15:02 GMT", "Tue Mar  4 10:15:02 CET 2025", "09:15:02 UTC Tue Mar 4 2025", "9:15:02 AM 4/3/2025", "2025-03-04 11:15:02 UTC+2"],
)  # fmt: skip
def test_a_cell_that_is_a_time(cell):
    assert utc(cell, "dmy") == "2025-03-04 09:15:02"


@pytest.mark.parametrize(
    "cell",
    [
        "1/2",
        "10.0.0.1",
        "Gi1/0/24",
        "Mar 32 09:15:02",
        "March",
        "May 2025",
        "09:15:02",
        "5 of 12",
        "2025-02-30",
        "sw1 09:15:02",
        "1.5",
    ],
)
def test_a_cell_that_is_none(cell):
    assert utc(cell) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize("shift", range(4))
def test_a_long_file_whose_start_ends_within_a_character(read, encoding, shift):
    note = "端口通信异常，请检查网络连接是否正常" * 40
    lines = [DOWN + " " * shift, *[f"{DOWN} {note}"] * (HEAD_BYTES // 1000)]
    assert read("\n".join(lines).encode(encoding))["evidence"][-1]["text"].endswith(note)


@pytest.mark.parametrize(
    "odd",
    [
        "ÄÖÜ".encode(),
        b"\0" * 3000,
        b"\x1b[32m\x1b[K" * 20,
        b" --More-- " + b"\b" * 9,
        b"caf\xe9",
        "链路中断".encode() + b"\xe9\x93",
    ],
)
def test_odd_bytes_cost_no_other_line(read, odd):
    records = read(b"\n".join([DOWN.encode(), odd, DOWN.encode(), b""]))["evidence"]
    assert [each["text"] for each in records if each["meaning"] == "link_down"] == [DOWN, DOWN]
