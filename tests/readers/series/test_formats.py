import base64
import contextlib
import io
import json
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.model.times import as_datetime
from rootward.util.errors import InputError
from tests.readers.series.replies import T, reply, series, times_of, values_of

POLLS = [(T, 1000, "up"), (T + 60, 2500, "up"), (T + 120, 2600, "down")]
WANTED = {"in_octets r1 Gi0/1": [1000, 2500, 2600], "oper_status r1 Gi0/1": [1, 1, 0]}
STATE = "/interfaces/interface/state"


def rows(*patterns):
    """Each pattern for each poll."""
    return [
        pattern.format(
            t=t, n=n, s=s, S=s.upper(), code=1 + (s == "down"), iso=f"{as_datetime(t):%FT%TZ}", at=as_datetime(t)
        )
        for t, n, s in POLLS
        for pattern in patterns
    ]


def documents(make, indent=None):
    return [json.dumps(make(t, n, s.upper()), indent=indent) for t, n, s in POLLS]


def elements(*names):
    return {"elem": [each if isinstance(each, dict) else {"name": each} for each in names]}


def protojson(time, *updates):
    prefix = elements("interfaces", {"name": "interface", "key": {"name": "Gi0/1"}}) | {"target": "r1"}
    updates = [{"path": elements(*path.split("/")), "val": value} for path, value in updates]
    return {"update": {"timestamp": str(time * 10**9), "prefix": prefix, "update": updates}}


def container(n, s):
    return {"openconfig-interfaces:oper-status": s, "counters": {"in-octets": str(n)}}


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Time", "Device", "Port", "ifHCInOctets", "ifOperStatus"])
    for t, n, s in POLLS:
        book.active.append([as_datetime(t).replace(tzinfo=None), "r1", "Gi0/1", n, s])
    book.save(saved)
    return saved.getvalue()


FLUX = ",result,table,_start,_stop,_time,_value,_field,_measurement,agent_host,host,ifName"
RANGE = "2025-03-04T09:00:00Z,2025-03-04T10:00:00Z"
FORMS = {
    "line protocol": rows('interface,agent_host=r1,host=poller,ifName=Gi0/1 ifHCInOctets={n}u,ifOperStatus={code}i {t}000000000'),
    "line protocol in seconds, with words": rows('snmp,source=r1,ifName=Gi0/1 ifHCInOctets={n},ifOperStatus="{s}" {t}'),
    "InfluxDB's export": ["# DDL", "CREATE DATABASE net WITH NAME autogen", "# DML", *rows("ifHCInOctets,host=r1,ifName=Gi0/1 value={n} {t}000", "ifOperStatus,host=r1,ifName=Gi0/1 value={code} {t}000")],
    "Telegraf's gnmi": rows(f'> ports,path=openconfig-interfaces:{STATE},host=poller,name=Gi0/1,source=r1 counters/in_octets={{n}}i,oper_status="{{S}}" {{t}}000000'),
    "Telegraf's JSON": documents(lambda t, n, s: {"fields": {"ifHCInOctets": n, "ifOperStatus": s}, "name": "interface", "tags": {"agent_host": "r1", "host": "poller", "ifName": "Gi0/1"}, "timestamp": t}),
    "Flux": [
        "#group,false,false,true,true,false,false,true,true,true,true,true",
        "#default,_result,,,,,,,,,,",
        FLUX,
        *rows(f",,0,{RANGE},{{iso}},{{n}},ifHCInOctets,interface,r1,poller,Gi0/1"),
        "",
        "#default,_result,,,,,,",
        ",result,table,_time,_field,_value,source,ifName",
        *rows(",,1,{iso},ifOperStatus,{s},r1,Gi0/1"),
    ],
    "Flux, pivoted": [",result,table,_time,_measurement,source,ifName,ifHCInOctets,ifOperStatus", *rows(",_result,0,{iso},interface,r1,Gi0/1,{n},{code}")],
    "InfluxQL": ["name,time,host,interface,bytes_recv", *rows("net,{t}000000000,r1,Gi0/1,{n}"), "name,tags,time,last_ifOperStatus", *rows('snmp,"ifName=Gi0/1,source=r1",{t}000000000,{code}')],
    "gnmic's json": [
        *documents(lambda t, n, s: {"source": "r1:57400", "timestamp": t * 10**9, "prefix": "openconfig:interfaces/interface[name=Gi0/1]", "updates": [{"Path": "state/counters/in-octets", "values": {"state/counters/in-octets": n}}, {"Path": "state/oper-status", "values": {"state/oper-status": s}}]}, 2),
        '{"sync-response": true}',
    ],
    "gnmic's json, with a whole list": documents(lambda t, n, s: [{"source": "r1", "timestamp": t * 10**9, "updates": [{"Path": "interfaces", "values": {"interfaces": {"openconfig-interfaces:interface": [{"name": "Gi0/1", "state": container(n, s)}]}}}]}], 2),
    "gnmic's event": documents(lambda t, n, s: [{"name": "ports", "timestamp": t * 10**9, "tags": {"source": "r1:57400", "interface_name": "Gi0/1"}, "values": {f"{STATE}/counters/in-octets": str(n), f"{STATE}/oper-status": s}}], 2),
    "protojson": ['{"syncResponse": true}', *documents(lambda t, n, s: protojson(t, ("state/counters/in-octets", {"uintVal": str(n)}), ("state/oper-status", {"stringVal": s})))],
    "protojson with JSON_IETF": documents(lambda t, n, s: protojson(t, ("state", {"jsonIetfVal": base64.b64encode(json.dumps(container(n, s)).encode()).decode()}))),
    "long": ["time,device,interface,metric,value", *rows("{iso},r1,Gi0/1,ifHCInOctets,{n}", "{iso},r1,Gi0/1,ifOperStatus,{s}({code})")],
    "long, with row numbers": ["id,Timestamp,Host Name,Port,Metric,Value", *rows("{n}1,{t},r1,Gi0/1,ifHCInOctets,{n}", "{n}2,{t},r1,Gi0/1,ifOperStatus,{s}")],
    "wide": ["time\tdevice\tinterface\tRX bytes\tstatus", *rows("{at:%F %T}\tr1\tGi0/1\t{n}\t{s}")],
    "wide, from a spreadsheet": ["Counters of r1", "", "Date;Time;Router;Port;ifHCInOctets;ifOperStatus", *rows("{at:%d.%m.%Y};{at:%T};r1;Gi0/1;{n},0;{code}")],
    "JSON objects": documents(lambda t, n, s: {"time": t, "device": "r1", "interface": "Gi0/1", "in_octets": n, "oper_status": s}),
    "a workbook": workbook(),
    "Grafana": ["sep=,", '"Time","ifHCInOctets{ifName=""Gi0/1"", instance=""r1""}","{__name__=""ifOperStatus"", ifName=""Gi0/1"", instance=""r1""}"', *rows("{t}000,{n},{code}")],
    "Grafana, with series as rows": ["Series;Time;Value", *rows('"ifHCInOctets {{ifName: Gi0/1, source: r1}}";{iso};{n}', '"ifOperStatus {{ifName: Gi0/1, source: r1}}";{iso};{code}')],
}  # fmt: skip


@pytest.mark.parametrize("kind", [None, "metrics"])
@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_forms(read, content, kind):
    reading = read(content, kind=kind)
    assert (values_of(reading), times_of(reading)) == (WANTED, [0, 60, 120])
    assert {file.kind for file in reading.files} == {"metrics"} and len(reading.metrics) == 2
    assert not (reading.gaps or reading.warnings.texts() or reading.evidence)


def test_columns_and_zone_are_the_users(read):
    table = ["taken,box,socket,what,how much", *rows("{at:%F %T},r1,Gi0/1,ifHCInOctets,{n}")]
    columns = {"time": "taken", "device": "box", "interface": "socket", "metric": "what", "value": "how much"}
    reading = read(table, zone="Europe/Paris", columns=columns)
    assert (list(values_of(reading)), times_of(reading)[0]) == (["in_octets r1 Gi0/1"], -3600)
    assert not reading.warnings.texts()


def test_a_file_that_names_no_device_is_named_after_it(read):
    assert list(values_of(read({"leaf7.csv": ["time,ifInErrors.3", *rows("{t},{n}")]}))) == ["in_errors leaf7 ifIndex3"]


def test_the_names_of_librenms_and_zabbix(read):
    table = [
        "time,device,interface,metric,value",
        f"{T},r1,Gi0/1,ifInOctets_rate,125",
        f"{T},r1,Gi0/1,ifInErrors_delta,3",
    ]
    table += [f"{T},r1,Gi0/1,net.if.out[ifHCOutOctets.3],8000", f'{T},h1,,"net.if.in[""eth0"",dropped]",2']
    reading = read(table)
    assert values_of(reading) == {
        "in_octets r1 Gi0/1": [125],
        "in_errors r1 Gi0/1": [3],
        "out_octets r1 Gi0/1": [1000],
        "in_discards h1 eth0": [2],
    }
    assert [each.form for each in reading.metrics.series] == ["rate", "increase", "rate", "rate"]


def test_a_column_that_no_pack_knows_is_unread(read):
    reading = read(["time,device,interface,site,ifHCInOctets,cpu,mood,zorp", *rows("{t},r1,Gi0/1,ams,{n},{n},{s},7")])
    assert list(values_of(reading)) == ["in_octets r1 Gi0/1"]
    assert reading.metrics.unread == {"cpu": 1, "mood": 1, "zorp": 1}


def test_light_levels_are_not_radio(read):
    reading = read(["time,device,interface,rx_power,tx_power", *rows("{t},r1,Gi0/1,-2.5,-1")])
    assert list(values_of(reading)) == ["rx_power r1 Gi0/1", "tx_power r1 Gi0/1"]


OTHER_KINDS = {
    "radio": ["time,host,dl_rsrp,dl_sinr,tx_bytes", *rows("{t},ue1,-90,12,{n}")],
    "alerts": ["time,device,interface,metric,value,message", *rows("{iso},r1,Gi0/1,ifInErrors,{n},Errors are high")],
    "syslog": rows("{at:%b %d %T} r1 poller: interface,ifName=Gi0/1 ifInErrors={n}i {t}"),
}


@pytest.mark.parametrize(("kind", "content"), OTHER_KINDS.items())
def test_other_kinds_go_to_their_readers(read, kind, content):
    reading = read(content)
    assert not reading.metrics and [file.kind for file in reading.files] == [kind]


STRAY = {
    "line protocol": "interface,ifName=Gi0/1 ifHCInOctets= 17",
    "long": "total of the week",
    "protojson": '{"update": {"timestamp": "soon", "update": []}}',
    "Flux": ",,1",
}


@pytest.mark.parametrize(("form", "line"), STRAY.items())
def test_a_stray_line_is_unread(read, form, line):
    reading = read([*FORMS[form], line])
    assert values_of(reading) == WANTED
    assert [(each.line, each.message) for each in reading.evidence] == [(len(FORMS[form]) + 1, None)]


def test_a_line_of_a_log_among_points_is_read_as_one(read):
    log = "Mar  4 09:16:00 r1 %LINK-3-UPDOWN: Interface Gi0/1, changed state to down"
    assert [each.tag for each in read([*FORMS["line protocol"], log]).evidence] == ["LINK-UPDOWN"]


GAPS = {
    "a sample is no number": ["time,device,interface,ifHCInOctets", *rows("{t},r1,Gi0/1,{n} kB/s")],
    "a row has no date and time": ["time,device,interface,ifHCInOctets", f"{T},r1,Gi0/1,4", "noon,r1,Gi0/1,5"],
    "a table has no samples": ["time,device,interface,metric,value"],
    "points have no timestamps": ["interface,source=r1,ifName=Gi0/1 ifHCInOctets=5i"],
    "the server answered with an error": [*FORMS["Flux"], "", ",error,reference", ",out of memory,897"],
}


@pytest.mark.parametrize(("gap", "content"), GAPS.items())
def test_gaps(read, gap, content):
    assert read(content).gaps == [f"in series.txt, {gap}"]


NAMES = st.text(st.sampled_from('ab1/ ,="é'), min_size=1, max_size=8)


@given(port=NAMES, note=st.text(st.sampled_from('a ,="\\'), max_size=8), count=st.integers(0, 2**64 - 1))
def test_line_protocols_escapes(read, port, note, count):
    tag, text = re.sub("([ ,=])", r"\\\1", port), re.sub(r'(["\\])', r"\\\1", note)
    reading = read([f'my\\ ports,ifName={tag},source=r1 ifAlias="{text}",ifHCInOctets={count}u {T}'])
    assert [(each.port, each.values[0]) for each in reading.metrics.series] == [(port, float(count))]


TEXTS = [each if isinstance(each, str) else "\n".join(each) for each in FORMS.values() if not isinstance(each, bytes)]
TEXTS.append(reply(series("ifHCInOctets", [1, 2], ifName="Gi0/1"), series("ifOperStatus", [1, 2], ifIndex="3")))
DAMAGE = ["", "null", "[]", "{}", '""', "-1", "1e999", "9" * 400, "nan", "true", '"', "\\", ",", "\n", "[" * 3000]


@given(st.sampled_from(TEXTS), st.data())
def test_damage_is_an_input_error_at_worst(read, text, data):
    words = re.split(r'("[^"]*"|[\w.]+)', text)
    for _ in range(data.draw(st.integers(1, 3))):
        words[data.draw(st.integers(0, len(words) - 1))] = data.draw(st.sampled_from(DAMAGE))
    with contextlib.suppress(InputError):
        for each in read("".join(words)).metrics.series:
            assert len(each.times) == len(each.values) > 0
            assert (each.times[1:] > each.times[:-1]).all() and 0 <= each.times[0] <= each.times[-1] < 1e10
