"""Which commands run as privileged reads, and how results are cut."""

import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.arena.sandbox.privileged_reads import PRIVILEGED_READS, asks_for_change, read_only_commands
from rootward.arena.tools.tool import MAX_RESULT_LENGTH, bounded

GRANTED = [
    "nft -a list chain inet filter input",
    "nft list set inet filter hosts",
    "iptables -t nat -L -n -v",
    "conntrack -L --src-nat -p tcp",
    "wg show wg1 allowed-ips",
    "ovs-ofctl --timeout=5 -O OpenFlow10,OpenFlow13 dump-flows br0",
    "ss -tuanp",
    "tcpdump -nni eth1 -c 5 'tcp port 179 and (src 10.0.0.1)'",
]
REFUSED = [
    "nft 'list ruleset; flush ruleset'",
    "nft 'list ruleset\nflush ruleset'",
    "nft -f /tmp/x list ruleset",
    "iptables -L -Z",
    "iptables -L --modprobe=/tmp/x",
    "iptables-save -f /proc/1/root/etc/hosts",
    "conntrack -L -z",
    "wg show wg1 private-key",
    "wg showconf wg1",
    "ovs-vsctl show -- del-br br0",
    "ovs-vsctl --log-file=/tmp/x show",
    "ovs-appctl exit",
    "ss -K",
    "ss -tD /proc/1/root/etc/hosts",
    "tcpdump -z /tmp/x -w /tmp/y",
    "tcpdump '-i eth1'",
    "vtysh",
    "vtysh -c 'show version' -f /tmp/x",
    "vtysh -c 'show running-config\nconfigure'",
    "/tmp/nft list ruleset",
]


@pytest.mark.parametrize("line", GRANTED)
def test_reading_forms_are_granted(line):
    assert read_only_commands(shlex.split(line))
    assert not asks_for_change(shlex.split(line))


@pytest.mark.parametrize("line", REFUSED)
def test_no_other_form_is(line):
    assert read_only_commands(shlex.split(line)) == []


@given(st.lists(st.sampled_from(["-c", "-d", "bgpd", "-b", "show run", "sh ru bgpd", "enable"]) | st.text(max_size=20)))
def test_vtysh_leaves_view_mode_only_for_the_running_configuration(arguments):
    for command in read_only_commands(["vtysh", *arguments]):
        assert command[1] == "-u" or (len(command) == 3 and command[2].split()[:2] == ["show", "running-config"])


@pytest.mark.parametrize("name", PRIVILEGED_READS)
def test_long_words_are_refused_without_backtracking(name):
    for word in ("-n", "a", "-L", "-c", "-t", "--bare", "1.", "-b"):
        assert read_only_commands([name, *[word] * 300, "\n"]) == []


@given(st.lists(st.integers(0, 7000), max_size=12))
def test_a_list_keeps_whole_items_from_both_ends(sizes):
    items = [{"n": number, "text": "x" * size} for number, size in enumerate(sizes)]
    text = bounded(items)
    assert len(text) < MAX_RESULT_LENGTH + 60
    if "characters left out" not in text:
        kept = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
        assert kept == [item for item in items if item in kept]
        assert len(kept) == len(items) or f"[{len(items) - len(kept)} items left out" in text
