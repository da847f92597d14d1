import pytest

from tests.state.outputs import address

PROMPTS = {
    "leaf1# show ip route": ("leaf1", "show ip route"),
    "leaf1#SH IP ROUTE": ("leaf1", "sh ip route"),
    "leaf1> show ip route": ("leaf1", "show ip route"),
    "leaf1(config-if)# show ip route": ("leaf1", "show ip route"),
    "RP/0/RSP0/CPU0:pe-1#show route": ("pe-1", "show route"),
    "ops@mx1> show route": ("mx1", "show route"),
    "root@pc1:/# ip addr": ("pc1", "ip addr"),
    "ops@pc1:~/a/b$ sudo ip addr": ("pc1", "ip addr"),
    "cumulus@leaf1:mgmt:~$ ip addr": ("leaf1", "ip addr"),
    "(venv) [ops@pc1 tmp]$ ip addr": ("pc1", "ip addr"),
    "\x1b[01;32mops@pc1\x1b[00m:\x1b[01;34m~\x1b[00m$ ip addr": ("pc1", "ip addr"),
    "pc1:~# ip addr": ("pc1", "ip addr"),
    "$ ip addr": ("edge7", "ip addr"),
    "bash-5.1# ip addr": ("edge7", "ip addr"),
    "me@laptop:~$ ssh ops@pc1 'ip addr'": ("pc1", "ip addr"),
    "me@laptop:~$ docker exec -it clab-dc-leaf1 ip addr": ("leaf1", "ip addr"),
    "$ rootward lab exec dc pc1 -- ip addr": ("pc1", "ip addr"),
}


@pytest.mark.parametrize(("line", "expected"), PROMPTS.items())
def test_a_prompt_gives_the_device_and_the_command(read, line, expected):
    note, record = read(["Notes from last night", "", line, "whatever it said"], name="edge7.txt")["evidence"]
    assert (note["text"], note["meaning"]) == ("Notes from last night", "unread")
    assert (record["device"], record["text"], record["source"]) == (*expected, "edge7.txt:3")


@pytest.mark.parametrize(
    "encode",
    [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), lambda text: text.encode("utf-16")],
)
def test_it_reads_the_same_however_it_was_saved(cli, write, encode):
    text = f"root@pc1:~# ip addr\n{address(None)}\nroot@pc1:~# \n"
    assert (
        cli("diagnose", write("paste.txt", encode(text)), "--format", "json").json()["causes"][0]["type"]
        == "host_missing_ip"
    )


def test_logs_and_neighbours_in_a_transcript_go_to_their_own_readers(read):
    lines = [
        "sw1#show ip route",
        "sw1#show logging",
        "*Mar  1 10:00:00.000: %LINK-3-UPDOWN: Interface GigabitEthernet0/1, changed state to down",
        "sw1#show lldp neighbors",
        "Device ID           Local Intf     Hold-time  Capability      Port ID",
        "sw2                 Gi0/2          120        B               Gi0/3",
    ]
    result = read(lines)
    assert [(each["source"], each["device"], each["signature"]) for each in result["evidence"]] == [
        ("in.log:3", "sw1", "LINK-UPDOWN"),
        ("in.log:1", "sw1", None),
    ]
    assert result["links"] == [[["sw1", "Gi0/2"], ["sw2", "Gi0/3"]]]


def test_a_mark_for_lines_left_out_is_no_prompt(read):
    assert len(read(["r1#show ip route", "<snip>", "Loss %", "C 10.0.0.0/24 is directly connected"])["evidence"]) == 1


def test_read_says_which_output_was_not_understood(read):
    lines = [
        "pc1:~# ip addr",
        address("10.0.0.1/24"),
        "pc1:~# uptime",
        "up 3 days",
        "pc1:~# nft list ruleset",
        "Operation not permitted",
    ]
    assert [each["meaning"] for each in read(lines)["evidence"]] == ["understood", "unknown", "denied"]
