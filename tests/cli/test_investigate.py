import pytest

INVENTORY = """\
format: 1
devices:
  leaf1: {host: 127.0.0.1, port: 1, platform: eos}
  pc1: {host: 127.0.0.1, port: 1}
"""


def test_a_dry_run_lists_each_platforms_commands_and_loading_ones_only_if_allowed(cli, write):
    options = ("investigate", "--inventory", write("hosts.yaml", INVENTORY), "--dry-run")
    plain, loading = (cli(*options, *more, "--format", "json").json()["platforms"] for more in ((), ("--load",)))
    assert [(each["platform"], each["devices"]) for each in plain] == [("eos", ["leaf1"]), ("linux", ["pc1"])]
    assert all(each["command"].startswith(("show ", "ping ", "traceroute ")) for each in plain[0]["commands"])
    assert [{each["cost"] for each in listing[1]["commands"]} for listing in (plain, loading)] == [
        {"read", "test"},
        {"read", "test", "load"},
    ]
    assert "Nothing was sent" in cli(*options).out


def test_devices_that_do_not_answer_are_a_blind_spot(cli, write):
    write("known_hosts", "")
    result = cli(
        "investigate",
        "-i",
        write("hosts.yaml", INVENTORY),
        "--known-hosts",
        "known_hosts",
        "--format",
        "json",
        "--fail-on",
        "fault",
    ).json()
    assert result["verdict"] == "inconclusive" and "Could not look at" in result["blind_spots"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give one of --inventory, --lab and --replay"),
        (("--lab", "a", "--inventory", "b"), "give one of"),
        (("--lab", "no-such-lab"), 'no lab named "no-such-lab"'),
        (("--replay", "in.log"), "in.log: this is not a bundle"),
        (("-i", "hosts.yaml", "--baseline", "in.log"), "in.log: found no configurations or output"),
        (
            ("-i", "hosts.yaml", "--save", "nowhere/bundle"),
            "nowhere/bundle: cannot write the bundle: there is no such folder",
        ),
        (("-i", "hosts.yaml", "--symptom", "x" * 3000), "the symptom is longer than 2,000 characters"),
    ],
)
def test_bad_usage_is_refused_before_any_probe(cli, write, arguments, message):
    write("hosts.yaml", INVENTORY)
    write("in.log", ["Dec 20 10:00:00 r1 kernel: eth0: Link is Down"])
    result = cli("investigate", *arguments)
    assert result.status == 2 and message in result.err and "hint:" in result.err
