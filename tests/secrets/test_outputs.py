"""No planted secret reaches the terminal, JSON, HTML, a pack, a bundle or a prompt."""

from pathlib import Path

import pytest

from rootward.collect.transports.base import Reply
from rootward.detect.logs.window import Window
from rootward.network.inventory import Inventory, InventoryHost
from rootward.pipeline.investigate import Request, investigate
from rootward.pipeline.probing import Limits
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from tests.secrets.forms import MARK, planted
from tests.secrets.incident import EVERYTHING, FILES


def assert_clean(*texts):
    whole = "\n".join(texts)
    assert [whole[max(at - 80, 0) : at + 20] for at in [whole.find(MARK)] if at >= 0] == []


@pytest.mark.parametrize("name", FILES)
def test_in_no_report(cli, write, name):
    assert MARK in FILES[name]
    write(name, FILES[name])
    results = [cli(command, name, "--format", form) for command in ("read", "diagnose") for form in ("text", "json")]
    assert [result.status for result in (*results, cli("diagnose", name, "--html", "r.html"))] == [0] * 5
    assert_clean(*(result.out + result.err for result in results), Path("r.html").read_text())


def test_in_no_prompt_or_learnt_pack(cli, write):
    for name, text in FILES.items():
        write(f"in/{name}", text)
    asked = cli("diagnose", "in", "--model", "m", "--no-mask", "--model-everywhere", "--show-prompts")
    assert asked.err.count("<redacted>") > 5 and cli("learn", "in", "--out", "site.yaml").status == 0
    assert_clean(asked.err, Path("site.yaml").read_text())


def test_in_no_bundle(cli, tmp_path):
    class Device:
        def run(self, member, probe):
            return Reply(EVERYTHING, "answered")

        def close(self):
            pass

    inventory = Inventory(members={name: InventoryHost(name=name, platform=name) for name in ("linux", "junos")})
    request = Request(symptom=planted("it fails since: tacacs-server key @@"), save=tmp_path / "saved.jsonl")
    diagnosis = investigate(Site.load([], [], ReadOptions(), Window()), inventory, Device(), request, Limits())
    saved = request.save.read_text()
    assert "key-string 7 <encrypted" in saved and "<secret <" not in cli("read", request.save, "--format", "json").out
    assert_clean(saved, str(diagnosis.to_dict()))
