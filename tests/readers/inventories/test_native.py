import json
from pathlib import Path

import pytest

from rootward.network.inventory import Container, InventoryHost, Link, Login
from rootward.network.topology import Endpoint
from rootward.readers.inventories.platforms import platform_named
from rootward.readers.inventories.registry import read_inventory

SAMPLE = Path(__file__).parents[2] / "samples/inventory-format-1.yaml"


def test_the_sample_of_format_1_is_read(monkeypatch):
    monkeypatch.setenv("EDGE_PASSWORD", "s3cret!")
    found = read_inventory(str(SAMPLE))
    key = str(SAMPLE.parent / "keys/ops")
    assert list(found.members.values()) == [
        InventoryHost(
            name="edge1", platform="ios", role="router", access=Login(host="192.0.2.1", user="ops", password="s3cret!")
        ),
        InventoryHost(name="r2", access=Login(host="r2.example.net", port=2222, user="ops", key_file=key, sudo=True)),
        InventoryHost(
            name="web1", role="server", addresses=("10.0.3.10",), serves=("web", "dns"), access=Container("shop-web1")
        ),
        InventoryHost(name="pc1", access=Login(host="pc1", user="ops", key_file=key, sudo=True)),
    ]
    assert found.links == [
        Link(Endpoint("r2", "eth2"), Endpoint("web1", "eth0")),
        Link(Endpoint("r2", None), Endpoint("pc1", None)),
        Link(Endpoint("edge1", "GigabitEthernet0/1"), Endpoint("r2", "eth1"), 40),
    ]
    assert (found.sites, found.warnings) == (["http://shop.example/"], [])
    assert "s3cret" not in repr(found)


def test_another_platform_is_left_out_with_its_links(inventory):
    found = inventory("devices: {a: , fw1: {platform: panos}, fw2: {platform: panos}}\nlinks: [a fw1]")
    assert (list(found.members), found.links) == (["a"], [])
    assert len(found.warnings) == 1 and 'fw1 and fw2: left out, since the platform "panos"' in found.warnings[0]


@pytest.mark.parametrize(
    ("platform", "aliases"),
    {
        "ios": "IOS-XE cisco_ios cisco_xe cisco.ios.ios",
        "iosxr": "IOS-XR cisco_xr cisco.iosxr.iosxr",
        "nxos": "NX-OS cisco_nxos nxos_ssh",
        "eos": "arista arista_eos arista.eos.eos",
        "junos": "juniper juniper_junos junipernetworks.junos.junos",
        "linux": "Linux frr cumulus",
        None: "cisco cisco_asa vyos",
    }.items(),
)
def test_platforms_go_by_their_usual_names(platform, aliases):
    assert {platform_named(alias) for alias in aliases.split()} == {platform}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\nthings: 1", "hosts:1: inventory format 2 is newer than this rootward, which reads format 1"),
        ("format: 1\ndevises: {a: }", 'hosts:2: unknown key "devises"\n  hint: did you mean "devices"?'),
        ("devices:\n  a:\n    hots: b", 'hosts:3: unknown key "hots"\n  hint: did you mean "host"?'),
        ("devices:\n  a:\n  b:\n  a:", 'hosts:4: the device "a" is listed twice'),
        ("devices:\n  a: 192.0.2.1", "hosts:2: a: this must be a mapping"),
        ("devices:\n  a:\n    password: hunter2", "hosts:3: an inventory holds no password"),
        ("devices:\n  a:\n    password: !hunter2 ", "hosts:3: broken YAML"),
        ("devices:\n  a:\n    password_env: hunter2", "hosts:3: the environment variable that password_env names"),
        ("devices: {a: }\ndefaults:\n  password_env: NOT_SET", "hosts:3: the environment variable NOT_SET is not set"),
        ("devices:\n  a: {key_file: k, password_env: X}", "hosts:2: a login uses key_file or password_env, not both"),
        ("devices:\n  a: {host: h, container: c}", "hosts:2: a device has a host or a container, not both"),
        ("devices:\n  a: {platform: eos, container: c}", "hosts:2: eos is reached over SSH only"),
        ("devices:\n  a: {port: 70000}", "hosts:2: 70000 is not a TCP port"),
        ("devices:\n  a: {addresses: [10.0.0.256]}", 'hosts:2: addresses: "10.0.0.256" is not an IPv4 address'),
        ("devices: {spine1: , b: }\nlinks:\n- spnie1:e1 b", 'hosts:3: a link ends at "spnie1"'),
        ("devices: {a: }\nlinks:\n- a", "hosts:3: ends: a link has two ends"),
        ("devices: {a: , b: }\nlinks:\n- a:-x b", 'hosts:3: "-x" cannot name a port'),
        ("devices: {a: }\nsites: ['http://u:hunter2@shop/']", "hosts:2: sites: a site is a URL"),
        ("devices: {a: {platform: vyos}}", "no device that can be probed; a: left out"),
        ("# nothing\n", "this inventory is empty"),
        ("- a\n- b", "this is not an inventory"),
    ],
)
def test_a_mistake_is_named_with_its_line(refusal, text, message):
    assert message in refusal(text)
    assert "hunter2" not in refusal(text)


@pytest.mark.parametrize("key", ["host", "user", "container"])
@pytest.mark.parametrize("name", ["-oOption=x", "a b", "a\x1b[2J", "a\nb", "$(id)", "a;b"])
def test_a_name_that_is_more_than_a_name_is_refused(refusal, key, name):
    message = refusal(json.dumps({"devices": {"a": {key: name}}}))
    assert f"cannot name a {key}" in message and "\x1b" not in message


def test_the_limits_are_stated(refusal):
    assert "limit of 16 MiB" in refusal("#" * (17 << 20))
    assert "limit of 10,000 devices" in refusal("devices:\n" + "".join(f"  d{n}:\n" for n in range(10_001)))
