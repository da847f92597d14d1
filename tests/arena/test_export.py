import json
import subprocess
import sys
from pathlib import Path

import pytest

from rootward.arena.export import export
from rootward.arena.scenarios.registry import FAMILIES, plan
from tests.arena.labs import start

# In a process of its own: Kathará is GPL, and its imports warn.
PARSE = """
import json, sys
from Kathara.parser.netkit.LabParser import LabParser
def cables(folder):
    lab = LabParser.parse(folder)
    assert all(lab.fs.exists(f"{name}.startup") and lab.fs.exists(f"{name}/startup.sh") for name in lab.machines)
    return sorted(sorted(link.machines) for link in lab.links.values())
print(json.dumps([cables(folder) for folder in sys.argv[1:]]))
"""


def pairs(network):
    return sorted(sorted((a.node, b.node)) for a, b in network.cables())


@pytest.mark.skipif(sys.platform != "linux", reason="Kathará is installed only on Linux")
def test_katharas_own_parser_reads_every_scenario_with_its_wiring(tmp_path, write):
    odd = plan(write("odd.yaml", "routers: [R-1, r.1, shared]\nlinks: [R-1 r.1, r.1 shared]"))
    networks = [*(scenario.build("s") for scenario in FAMILIES), odd]
    folders = [export(network, ["kathara"], tmp_path / network.name)[0] for network in networks]
    parsed = subprocess.run([sys.executable, "-c", PARSE, *folders], capture_output=True, text=True)
    assert parsed.returncode == 0, parsed.stderr
    assert json.loads(parsed.stdout) == [*map(pairs, networks[:-1]), [["r_1", "r_1_1"], ["r_1_1", "shared_2"]]]


@pytest.mark.parametrize("scenario", ["dc_clos", "campus_lan"])
def test_the_files_for_containerlab_make_the_same_network(tmp_path, scenario):
    """Run here, not under Docker: this shows that the scripts and files are whole."""
    network = plan(scenario)
    [folder] = export(network, ["containerlab"], tmp_path)
    again = plan(str(folder / f"{scenario}.clab.yml"))
    assert pairs(again) == pairs(network)
    with start(again.model_copy(update={"health": network.health, "needs": network.needs})) as lab:
        assert lab.failures() == []


def test_export_names_no_path_of_this_machine_and_overwrites_nothing(cli):
    assert cli("lab", "export", "sdn_l3_clos").out.split() == [
        str(Path("sdn_l3_clos", to)) for to in ("containerlab", "kathara")
    ]
    assert not [file for file in Path().rglob("*") if file.is_file() and sys.prefix in file.read_text(encoding="utf-8")]
    assert "python3-os-ken" in Path("sdn_l3_clos/kathara/Dockerfile").read_text()
    assert "exists already" in cli("lab", "export", "sdn_l3_clos").err
