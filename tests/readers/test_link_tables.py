import pytest

LINK = [[["leaf1", "Eth1/1"], ["spine1", "Eth2/2"]]]
TABLES = {
    "plain": "a_device,a_interface,b_device,b_interface\nleaf1,Eth1/1,spine1,Eth2/2\n",
    "a title, semicolons, an empty row": 'Cabling, "hall 2;;;\nLocal Device;Local Port;Remote Device;Remote Port\n;;;\nleaf1;Eth1/1;spine1;Eth2/2\n',
    "tabs and other columns": "Cable\tSOURCE\tSource Port\tTarget\tTarget Port\tColour\n7\tleaf1\tEth1/1\tspine1\tEth2/2\tred\n",
    "headings used twice": "Device,Port,Device,Port\nleaf1,Eth1/1,spine1,Eth2/2\n",
    "a neighbour table": "hostname,interface,neighbor,neighbor_interface\nleaf1,Eth1/1,spine1,Eth2/2\n",
    "A and Z ends, in another order": "Z-End Port,Z-End Device,A-End Device,A-End Port\nEth2/2,spine1,leaf1,Eth1/1\n",
    "Excel's separator line and padding": "\ufeffsep=;\r\ndeviceA; portA; deviceB; portB\r\n leaf1 ; Eth1/1 ;\"spine1\";Eth2/2;;\r\n",
    "connects to": "Switch,Port,Connects To,Remote Port,Notes\nleaf1,Eth1/1,spine1,Eth2/2,x\n",
    "an uplink's far end": "Switch Name,Uplink Switch,Uplink Port,Switch Port\nleaf1,spine1,Eth2/2,Eth1/1\n",
    "an uplink's near end": "Switch,Uplink Port,Core Switch,Core Port\nleaf1,Eth1/1,spine1,Eth2/2\n",
    "servers": "Server,Switch,Switch Port,NIC,VLAN\nleaf1,spine1,Eth2/2,Eth1/1,20\n",
    "device and port in one cell": "A End,B End\nleaf1 Eth1/1,spine1:Eth2/2\n",
    "through patch panels": "From,Port,To,Port\nleaf1,Eth1/1,PP-A,12\nPP-A,12,ODF2,7\nODF2,7,spine1,Eth2/2\n",
    "in a fence": "```csv\nLeaf,Leaf Port,Spine,Spine Port\nleaf1,Eth1/1,spine1,Eth2/2\n```\n",
    "Markdown": "| node1 | port1 | node2 | port2 |\n|---|---|---|---|\n| leaf1 | Eth1/1 | spine1 | Eth2/2 |\n",
    "listed from both ends": "a_device,a_interface,b_device,b_interface\nleaf1,Eth1/1,spine1,Eth2/2\nSPINE1,Ethernet2/2,leaf1,Ethernet1/1\n",
}  # fmt: skip


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_link_tables(read, table):
    result = read(table, name="cabling.csv")
    assert (result["links"], result["warnings"]) == (LINK, [])


def test_columns_can_be_named(read):
    options = [
        word
        for pair in ("a_device=von", "a_interface=x", "b_device=nach", "b_interface=y")
        for word in ("--column", pair)
    ]
    assert read("von,x,nach,y\nleaf1,Eth1/1,spine1,Eth2/2\n", *options)["links"] == LINK


def test_a_link_to_nowhere_is_named_and_the_rest_are_read(read):
    result = read(TABLES["plain"] + "leaf2,Eth1/1,,\n", name="links.csv")
    assert result["links"] == LINK
    assert result["warnings"] == [
        'links.csv:3: the link from "leaf2 Eth1/1" leads nowhere, and is left out (name a device at both ends)'
    ]


def test_a_misspelled_device_gets_a_hint(read, write):
    tables = [
        write("links.csv", TABLES["plain"].replace("spine1", "spnie1")),
        write("devices.csv", "device,asn\nleaf1,1\nspine1,2\n"),
    ]
    [warning] = read(["2025-03-04T09:15:02Z leaf1 x: y"], "-t", tables[0], "-t", tables[1])["warnings"]
    assert (
        warning == 'links.csv:2: a link ends at "spnie1", which the device table does not list (did you mean "spine1"?)'
    )


@pytest.mark.parametrize(
    "asn", ["65001", "AS65001", "65001.0", '"65,001"', "65 001", "6.5001E+04", "65.001", "0.65001"]
)
def test_as_numbers_as_spreadsheets_write_them(read, write, asn):
    line = "2025-03-04T09:15:02Z a %ROUTING-BGP-5-ADJCHANGE : neighbor 192.0.2.1 Up (AS: 65001)"
    assert read([line], "-t", write("d.csv", f"Hostname,BGP ASN\nb,{asn}\n"))["evidence"][0]["peer"] == "b"


def test_a_name_with_a_number_is_not_split_into_device_and_port(read):
    assert read("From,To\nCore Switch 1,Rack E1\n", name="l.csv")["devices"] == ["Core Switch 1", "Rack E1"]


def test_merged_cells_take_the_device_above(read):
    result = read(TABLES["plain"] + ",Eth1/2,spine2,Eth2/2\n", name="l.csv")
    assert result["links"] == [*LINK, [["leaf1", "Eth1/2"], ["spine2", "Eth2/2"]]]
    assert result["warnings"] == [
        'l.csv:3: this row names no device for Eth1/2, so it is taken to be "leaf1", as above'
    ]


def test_a_port_that_a_spreadsheet_made_a_date_is_named(read):
    [warning] = read(TABLES["plain"].replace("Eth1/1", "01/01/2007"), name="l.csv")["warnings"]
    assert warning.startswith('l.csv:2: the port "01/01/2007" looks like a date')


def test_unknown_headings_are_quoted(cli, write):
    result = cli("read", write("a.log", "x"), "-t", write("l.csv", "Plan;\nQuelle;Ziel\nsw1;sw2\n"))
    assert 'l.csv:2: found no links or devices under "Quelle" and "Ziel"' in result.err


@pytest.mark.parametrize("spelt", ["zu\u0308rich-sw1", "z\u00fcrich\u2013sw1", "Z\u00dcRICH\u2011sw1"])
def test_a_name_is_one_with_any_dash_or_form_of_accent(read, write, spelt):
    links = write("links.csv", f"a_device,b_device\nz\u00fcrich-sw1,r1\n{spelt},r2\n")
    found = read([f"2025-03-04T09:15:00Z {spelt} %SYS-5-RESTART: System restarted"], "--topology", links)
    assert ([record["device"] for record in found["evidence"]], found["warnings"]) == (["z\u00fcrich-sw1"], [])
