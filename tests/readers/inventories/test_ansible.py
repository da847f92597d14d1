import json
from pathlib import Path

import pytest

from rootward.network.inventory import Container, Login
from rootward.readers.inventories.registry import read_inventory

INI = """
bastion:2200 ansible_user=root  # the way in

[spines]
spine[01:02] ansible_host="{{ inventory_hostname }}.example.net"

[servers]
web-[a:b] ansible_become=yes
db1 ansible_connection=community.docker.docker ansible_host=shop-db1

[fabric:children]
spines

[fabric:vars]
ansible_network_os = arista.eos.eos
ansible_connection=ansible.netcommon.network_cli
ansible_password="two words"
ansible_become=true

[all:vars]
ansible_user=ops
"""
YAML = """
all:
  vars: {ansible_user: ops}
  hosts:
    bastion:2200: {ansible_user: root}
  children:
    fabric:
      vars:
        ansible_network_os: arista.eos.eos
        ansible_password: two words
        ansible_become: true
      children:
        spines:
          hosts:
            spine[01:02]:
              ansible_host: "{{ inventory_hostname }}.example.net"
    servers:
      hosts:
        web-[a:b]: {ansible_become: yes}
        db1: {ansible_connection: docker, ansible_host: shop-db1}
"""


@pytest.mark.parametrize("text", [INI, YAML, INI.replace("\n", "\r\n")], ids=["ini", "yaml", "crlf"])
def test_groups_ranges_and_variables(inventory, text):
    spine = {"user": "ops", "password": "two words"}
    assert {name: (one.platform, one.role, one.access) for name, one in inventory(text).members.items()} == {
        "bastion": ("linux", None, Login(host="bastion", port=2200, user="root")),
        "spine01": ("eos", "router", Login(host="spine01.example.net", **spine)),
        "spine02": ("eos", "router", Login(host="spine02.example.net", **spine)),
        "web-a": ("linux", "server", Login(host="web-a", user="ops", sudo=True)),
        "web-b": ("linux", "server", Login(host="web-b", user="ops", sudo=True)),
        "db1": ("linux", "server", Container("shop-db1")),
    }


def test_variables_apply_in_ansibles_order(inventory, write):
    write("group_vars/all.yml", "ansible_user: from_all\nansible_port: 1")
    write("group_vars/inner/main.yaml", "ansible_port: 2")
    write("group_vars/outer", "ansible_port: 3")
    write("host_vars/c.yml", "ansible_port: 5")
    hosts = "z\n[inner]\na\nb ansible_port=4\nc ansible_port=4\n[outer:children]\ninner\n[inner:vars]\nansible_user=x"
    logins = [member.access for member in inventory(hosts).members.values()]
    assert [login.port for login in logins] == [1, 2, 4, 5]
    assert {login.user for login in logins} == {"from_all"}


def test_what_ansible_inventory_lists_is_read(inventory):
    listing = {
        "_meta": {"hostvars": {"r1": {"ansible_host": "2001:db8::1"}}},
        "all": {"children": ["ungrouped", "routers"]},
        "routers": {"hosts": ["r1"]},
    }
    member = inventory(json.dumps(listing, indent=2)).members["r1"]
    assert (member.role, member.access) == ("router", Login(host="2001:db8::1"))


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("!vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  3338", "is in a vault"),
        ('"{{ vault_password }}"', "needs a variable that is not set"),
        ('"{{ word | b64decode }}"', "needs Jinja"),
        ('"{% if a %}b{% endif %}"', "needs Jinja"),
        ('"{{ ansible_password }}"', "refers to itself"),
        ("\"{{ lookup('env', 'NOT_SET') }}\"", "needs the environment variable NOT_SET"),
        ("[a]", "is not plain text"),
    ],
)
def test_what_cannot_be_resolved_is_never_a_password(inventory, refusal, write, monkeypatch, value, reason):
    write("host_vars/r1.yml", f"ansible_password: {value}\n")
    found = inventory("r1\nr2")
    assert found.members["r1"].access is None
    assert f"r1: cannot be reached, since ansible_password {reason}" in found.warnings[0]
    assert reason in refusal("r1")
    monkeypatch.setenv("ROOTWARD_PASSWORD", "given")
    assert inventory("r1").members["r1"].access.password == "given"


def test_a_password_may_come_from_the_environment_and_a_vault_is_passed_over(inventory, write, monkeypatch):
    monkeypatch.setenv("NET_PASSWORD", "{{ kept }}")
    write("group_vars/all/vars.yml", "ansible_password: \"{{ lookup('env', 'NET_PASSWORD') }}\"")
    write("group_vars/all/vault.yml", "$ANSIBLE_VAULT;1.1;AES256\n3338\n")
    found = inventory("r1")
    assert found.members["r1"].access.password == "{{ kept }}"
    assert "vault.yml: a vault, which is not read" in found.warnings[0]


def test_other_connections(inventory):
    found = inventory(
        "a ansible_connection=netconf ansible_port=830 ansible_network_os=junos\n"
        "b ansible_connection=winrm\nlocalhost ansible_connection=local\nc ansible_network_os=vyos"
    )
    assert [member.access for member in found.members.values()] == [Login(host="a")]
    assert len(found.warnings) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a]\nr1 ansible_password=two hunter2", "hosts:2: expected key=value"),
        ("r1 ansible_password='hunter2", "hosts:1: a quote is not closed"),
        ("[a:var]\nx=1", 'hosts:1: unknown section ":var"'),
        ("[leafs]\nr1\n[leaf:vars]\nx=1", 'hosts:3: the group "leaf" has no section of its own\n  hint: did you mean'),
        ("[a:children]\nb\n[b:children]\na", "is among its own children"),
        ("r[5:1]", "hosts:1: the range [5:1] is empty"),
        ("r[1:999][1:999]", "hosts:1: more than the limit of 10,000 devices"),
        ("r1\nr2 ansible_host=-x", 'hosts:2: "-x" cannot name a host'),
        ("r1 ansible_port=ssh", 'hosts:1: ansible_port of "r1" is not a number'),
        ("all:\n  host:\n    r1:", 'hosts:2: unknown key "host" in the Ansible group "all"\n  hint: did you mean'),
        ("all:\n  hosts:\n    r1:\n    r2: {ansible_user: -l}", 'hosts:4: "-l" cannot name a user'),
        ("all: &a\n  children:\n    b: *a", "among its own children"),
        ("plugin: netbox.netbox.nb_inventory", "ansible-inventory --list"),
        ("#!/bin/sh\necho", "ansible-inventory --list"),
    ],
)
def test_a_mistake_is_named_with_its_line(refusal, text, message):
    assert message in refusal(text)
    assert "hunter2" not in refusal(text)


@pytest.mark.parametrize(
    ("expression", "user"),
    [
        ("login | default('admin')", "admin"),
        ("site_user | default('admin')", "ops"),
        ("lookup('env', 'ROOTWARD_NO_SUCH') | default('admin', true)", "admin"),
    ],
)
def test_a_default_stands_in_for_what_is_not_set(inventory, expression, user):
    assert inventory(f'r1 site_user=ops ansible_user="{{{{ {expression} }}}}"').members["r1"].access.user == user


@pytest.mark.parametrize(
    ("variable", "warning"),
    [
        ("ansible_connection=network_cli", "set ansible_network_os"),
        ("ansible_ssh_common_args='-o ProxyCommand=\"ssh -W %h:%p bastion -p 22\"'", "ProxyJump in ~/.ssh/config"),
        ("ansible_ssh_common_args='-J ops@{{ bastion }}'", "ProxyJump in ~/.ssh/config"),
    ],
)
def test_a_way_in_that_is_not_taken_is_named(inventory, variable, warning):
    [said] = inventory(f"r1 {variable}\nr2 ansible_ssh_common_args='-o ServerAliveInterval=5'").warnings
    assert warning in said and "r2" not in said.rpartition("hosts")[2]


@pytest.mark.parametrize(
    "words",
    [
        "-J ops@gate",
        "-4Jops@gate",
        "-J ops@{{ bastion }}",
        '-o "ProxyJump ops@gate"',
        '-o ProxyCommand="ssh ops@{{ bastion }} -W %h:%p"',
        "-o ProxyJump=ops@gate -4",
        '-o ProxyCommand="ssh -W %h:%p -q ops@gate"',
    ],
)
def test_a_jump_host_is_taken_from_the_ssh_arguments(inventory, words):
    read = inventory(f"r1 bastion=gate ansible_ssh_common_args='{words}'")
    assert (read.members["r1"].access.jump, read.warnings) == ("ops@gate", [])


def test_the_ssh_arguments_fill_in_what_the_variables_leave_open(inventory):
    arguments = "ansible_ssh_extra_args='-p 2200 -o User=ops'"
    members = inventory(f"r1 {arguments}\nr2 ansible_port=22 ansible_user=root {arguments}\nr3").members
    assert [(one.access.port, one.access.user) for one in members.values()] == [
        (2200, "ops"),
        (22, "root"),
        (None, None),
    ]


@pytest.mark.parametrize("name", ["./ssh.cfg", "{{ inventory_dir }}/ssh.cfg"])
def test_a_host_is_reached_with_its_ssh_configuration_or_not_at_all(inventory, write, name):
    hosts = f"r1 ansible_ssh_common_args='-F {name}'\nr2"
    read = inventory(hosts)
    assert read.members["r1"].access is None and "-F" in read.warnings[0]
    path = Path(write("ssh.cfg", "ProxyJump gate")).absolute()
    assert inventory(hosts).members["r1"].access.config_file == str(path)


@pytest.mark.parametrize(
    ("text", "cause"), [("name,host\nr1,192.0.2.1", "a table"), ("r1:\n  hostname: 192.0.2.1", "Nornir's hosts")]
)
def test_another_tools_list_is_named(refusal, text, cause):
    assert f"{cause} cannot be read" in refusal(text)


def test_a_folder_stands_for_its_hosts_file(write):
    assert list(read_inventory(str(Path(write("hosts.ini", "r1")).parent)).members) == ["r1"]
