"""A row of data is never the header of a topology's table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.readers.formats import TableFormat
from rootward.readers.topologies.registry import FORMATS

PAN_SYSTEM = "1,2025/03/04 09:15:02,001801000000,SYSTEM,general,2561,2025/03/04 09:15:02,,general,,0,0,general,high,x"
PAN_TRAFFIC = "1,2025/03/04 09:15:02,0018,TRAFFIC,end,2561,192.0.2.1,192.0.2.9,allow,,,dns,vsys1,local,server,1,2,1,1"
PFSENSE = "5,,,1000000103,igb0,match,block,in,4,0xc0,,1,0,0,none,2,igmp,32,192.0.2.1,224.0.0.1,datalength=8"


def kinds_of(line):
    tables = (known for known in FORMATS if isinstance(known, TableFormat))
    return [known.kind for known in tables if known.columns(line.split(","), {}) is not None]


@pytest.mark.parametrize("header", ["", "Mar  4 09:15:02 fw1 ", "<14>", "filterlog[411]: "])
@pytest.mark.parametrize("row", [PAN_SYSTEM, PAN_TRAFFIC, PFSENSE])
def test_a_firewall_log_line(header, row):
    assert kinds_of(header + row) == []


@pytest.mark.parametrize(
    "row",
    [
        "1,2",
        "17,router,switch",
        "host,switch,192.0.2.1",
        "2025-03-04,host,IP,changed",
        "1741079702,client,provider",
        "Mar  4 09:15:02 fw1 audit: columns,source,source port,target,target port",
        "leaf1,spine2",
        "switch1,Gi0/1,switch2,Gi0/2",
        "server1,eth0,switch,swp7",
    ],
)
def test_other_rows_of_data(row):
    assert kinds_of(row) == []


@pytest.mark.parametrize(
    "row", ["A,B", "node1,node2", "Switch 1,Port 1,Switch 2,Port 2", "#,Device,Port,Neighbour,Port,2025", "End 1,End 2"]
)
def test_headers(row):
    assert kinds_of(row) == ["links"]


@given(st.lists(st.sampled_from("1 2 a z SYSTEM host local remote ip role port client provider".split()), max_size=12))
def test_any_words_after_a_time(words):
    assert kinds_of(",".join(["2025-03-04T09:15:02Z fw1 app", *words])) == []
