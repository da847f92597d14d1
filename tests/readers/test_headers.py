"""A known message is found whatever stands before it, and only a device's name is taken for one."""

import json

import pytest

DOWN = "%LINK-3-UPDOWN: Interface Ethernet1/47, changed state to down"
T, Z = "2025-03-04T09:15:02Z", "2025-03-04T09:15:02.000Z"
NIC = "ixgbe 0000:03:00.0 eth0: NIC Link is Down"

# Each line, with its device, its port and its time. The file is sw9.log.
LINES = {
    f"[Tue Mar  4 09:15:02 2025] {NIC}": ("sw9", "eth0", Z),
    "[Tue Mar  4 09:15:02 2025] e1000e: eth0 NIC Link is Down": ("sw9", "eth0", Z),
    f"2025-03-04T09:15:02,000000+00:00 {NIC}": ("sw9", "eth0", Z),
    f"[  812.100200] {NIC}": ("sw9", "eth0", None),
    f"kern  :info  : [  812.100200] {NIC}": ("sw9", "eth0", None),
    NIC: ("sw9", "eth0", None),
    f"hv1 kernel: {NIC}": ("hv1", "eth0", None),
    f"<30>2025-Mar- 4 09:15:02 hv1 kernel: {NIC}": ("hv1", "eth0", Z),
    f"{T} critical {NIC}": ("sw9", "eth0", Z),
    f"{T} hv1 {NIC}": ("hv1", "eth0", Z),
    "09:15:02 interface,info ether1 link down": ("sw9", "ether1", None),
    "03-04 09:15:02 interface,info ether1 link down": ("sw9", "ether1", None),
    "mar/04/2025 09:15:02 interface,info ether1 link down": ("sw9", "ether1", Z),
    "2025-03-04 09:15:02 interface,info ether1 link down": ("sw9", "ether1", Z),
    "<30>Mar  4 09:15:02 gw1 interface,info ether1 link down": ("gw1", "ether1", Z),
    "mib2d[900]: SNMP_TRAP_LINK_DOWN: ifIndex 5, ifAdminStatus up(1), ifOperStatus down(2), ifName xe-0/0/3": (
        "sw9",
        "xe-0/0/3",
        None,
    ),
    f"{T} srx1 (FPC Slot 1, PIC Slot 0) SPC1_PIC0 mib2d[9]: SNMP_TRAP_LINK_DOWN: ifIndex 5, ifAdminStatus up(1), ifOperStatus down(2), ifName xe-0/0/3": (
        "srx1",
        "xe-0/0/3",
        Z,
    ),
    "Mar  4 2025 10:15:02+01:00 DST agg1 IFNET/2/linkDown_active:The interface status changes. (ifName=10GE1/0/1, AdminStatus=UP, OperStatus=DOWN)": (
        "agg1",
        "10GE1/0/1",
        Z,
    ),
    **{
        line: (device, "Ethernet1/47", time)
        for line, device, time in [
            (f"{T} leaf1 {DOWN[1:]}", "leaf1", Z),
            (f"{T} {DOWN[1:]}", "sw9", Z),
            (DOWN[1:], "sw9", None),
            (f"{T} leaf1 BOM{DOWN}", "leaf1", Z),
            (f"{T} leaf1 *{DOWN}", "leaf1", Z),
            (f"{T} leaf1 %IOSXE-5-PLATFORM: R0/0: iosd: {DOWN}", "leaf1", Z),
            (f"{T} ERROR leaf1 {DOWN}", "leaf1", Z),
            (f"{T} error {DOWN}", "sw9", Z),
            (f"{T} [warn] leaf1 {DOWN}", "leaf1", Z),
            (f"{T} <err> {DOWN}", "sw9", Z),
            (f"{T} Local7.Error leaf1 {DOWN}", "leaf1", Z),
            (f"{T} local7 notice leaf1 {DOWN}", "leaf1", Z),
            (f"CRITICAL {T} leaf1 {DOWN}", "leaf1", Z),
            (f"ERROR {DOWN}", "sw9", None),
            (f"{T} seq=12 leaf1 {DOWN}", "leaf1", Z),
            (f"{T} facility=local7 {DOWN}", "sw9", Z),
            (f'{T} level=error host=leaf1 msg="{DOWN}" env=prod', "leaf1", Z),
            (f'ts={T} host=leaf1 msg="{DOWN}"', "leaf1", Z),
            (f"{T} sw1.example.info {DOWN}", "sw1.example.info", Z),
            (f"{T} s_net@leaf1/relay1 {DOWN}", "leaf1", Z),
            (f'<189>38: leaf1: [syslog@9 s_id ="leaf1:514"]: Mar  4 09:15:02: {DOWN}', "leaf1", Z),
            (f"syslog-1  | {T} leaf1 {DOWN}", "leaf1", Z),
            (f"and then a while later we saw: {T} leaf1 {DOWN}", "leaf1", Z),
            (f"Then we saw {DOWN}", "sw9", None),
            (f"1w2d: {DOWN}", "sw9", None),
        ]
    },
}


@pytest.mark.parametrize(("line", "expected"), LINES.items())
def test_a_link_that_went_down(read, line, expected):
    [record] = read([line], "--year", "2025", name="sw9.log")["evidence"]
    assert (record["meaning"], record["device"], record["interface"], record["time"]) == ("link_down", *expected)


@pytest.mark.parametrize(
    "line",
    [f"sw1#show logging | include {DOWN}", f' event syslog pattern "{DOWN}"', f"{T} sw1 sudo: grep '{DOWN}' log"],
)
def test_a_pattern_that_is_searched_for_is_no_message(read, line):
    assert "link_down" not in [record["meaning"] for record in read([line])["evidence"]]


LOGIN = "%SEC_LOGIN-5-LOGIN_SUCCESS: Login Success [user: ops] [Source: 192.0.2.9]"


@pytest.mark.parametrize("between", ["#012", "#015#012", "\\n", "", " ", "<187>39: ", "#012<187>"])
def test_two_messages_in_one_line_are_two_records(read, between):
    first, second = read([f"{T} leaf1 {LOGIN}{between}2025-03-04T09:15:09Z leaf2 {DOWN}"])["evidence"]
    assert (first["meaning"], first["device"], first["text"]) == ("routine", "leaf1", f"{T} leaf1 {LOGIN}")
    assert (second["meaning"], second["device"], second["time"]) == ("link_down", "leaf2", "2025-03-04T09:15:09.000Z")


@pytest.mark.parametrize("is_newest_first", [False, True])
def test_the_hour_that_repeats_when_summer_time_ends(read, is_newest_first):
    clock = ["01:59:00", "02:30:00", "02:29:50", "02:59:50", "02:00:10", "02:40:00", "03:10:00"]
    true = ["23:59:00", "00:30:00", "00:29:50", "00:59:50", "01:00:10", "01:40:00", "02:10:00"]
    step = -1 if is_newest_first else 1
    records = read([f"2025-10-26 {each} leaf1 {DOWN}" for each in clock[::step]], "--timezone", "Europe/Berlin")
    assert [record["time"][11:19] for record in records["evidence"]] == true[::step]


# As Net-SNMP 5.9.3 writes them, with other addresses.
UDP = "UDP: [192.0.2.11]:5000->[192.0.2.250]:162"
V2 = [
    "iso.3.6.1.2.1.1.3.0 = Timeticks: (92738) 0:15:27.38",
    "iso.3.6.1.6.3.1.1.4.1.0 = OID: iso.3.6.1.6.3.1.1.5.3",
    'iso.3.6.1.2.1.2.2.1.2.47 = STRING: "Ethernet1/47"',
]
V1 = f"TRAP, SNMP v1, community hunter\n\tiso.3.6.1.4.1.9 Link Down Trap (0) Uptime: 0:15:27.38\n\t{V2[2]}"
TO_SYSLOG = {
    "v2": f"<UNKNOWN> [{UDP}]: Trap , {', '.join(V2)}",
    "v2 with -n": f"{UDP} [{UDP}]: Trap , {', '.join(V2)}",
    "v1": f"192.0.2.11: Link Down Trap (0) Uptime: 0:15:31.50, {V2[2]}",
    "forwarded": f"relay [UDP: [192.0.2.200]:9->[192.0.2.250]:162]: Trap , {', '.join(V2)}, iso.3.6.1.6.3.18.1.3.0 = IpAddress: 192.0.2.11",
}
TRAPS = {
    "with -n": f"2025-03-04 09:15:02 {UDP} [{UDP}]:\n" + "\t".join(V2),
    "v1": f"2025-03-04 09:15:02 192.0.2.11 [192.0.2.11] (via {UDP}) {V1}",
    "v1 before 5.9": f"2025-03-04 09:15:02 192.0.2.11(via {UDP}) {V1}",
    "v1 with no agent address": f"2025-03-04 09:15:02 0.0.0.0 [0.0.0.0] (via {UDP}) {V1}",
    **{f"{name}, in syslog": f"{T} nms snmptrapd[9]: {text}" for name, text in TO_SYSLOG.items()},
    **{
        f"{name}, in the journal": json.dumps(
            {
                "__REALTIME_TIMESTAMP": "1741079702000000",
                "_HOSTNAME": "nms",
                "SYSLOG_IDENTIFIER": "snmptrapd",
                "MESSAGE": text,
            }
        )
        for name, text in TO_SYSLOG.items()
    },
}


@pytest.mark.parametrize("text", TRAPS.values(), ids=TRAPS)
def test_each_of_snmptrapds_formats(read, text):
    [record] = read([text])["evidence"]
    assert [record[field] for field in ("meaning", "device", "interface", "time")] == [
        "link_down",
        "192.0.2.11",
        "Ethernet1/47",
        Z,
    ]


def test_a_trap_whose_header_is_not_known_does_not_join_the_one_above(read):
    known, *others = read([TRAPS["with -n"].replace("5.3", "5.4"), f"09:15:09 from leaf7 {V1}"])["evidence"]
    assert known["meaning"] == "ends link_down" and [each["meaning"] for each in others] == ["unread"] * 3
