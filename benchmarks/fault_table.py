"""Writes the table of faults: python -m benchmarks.fault_table > docs/fault-table.md"""

from rootward.arena.faults.listing import RELEASE, nika_ids, not_runnable, small_networks
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.placement import candidates, fits
from rootward.arena.scenarios.places import KINDS

_HEADING = "| id | state | what happens | ways | truth | scenarios |\n|---|---|---|---|---|---|\n"


def _row(name: str, fault) -> str:
    if fault is None:
        return f"| `{name}` | not runnable | {not_runnable()[name]} | | | |\n"
    networks = small_networks()
    homes = [scenario for scenario, network in networks.items() if fits(fault, network)]
    truth = next(candidates(fault, networks[homes[0]], 0)).truth
    kinds = " and ".join(resource.partition("/")[0] for resource in truth)
    ways = ", ".join(way.name for way in fault.ways if way.name != "usual")
    backbones = [scenario for scenario in networks if scenario.startswith("isp_")]
    if set(backbones) <= set(homes):
        homes = [scenario for scenario in homes if scenario not in backbones] + ["isp"]
    where = "all" if all(fits(fault, each) for each in networks.values()) else ", ".join(homes).replace("_abilene", "")
    return f"| `{name}` | runs | {fault.about} | {ways} | {kinds} | {where} |\n"


def table() -> str:
    declared, nika = load_faults(), nika_ids()
    faults = {name: fault for name, fault in declared.items() if not fault.is_decoy}
    groups = {
        f"NIKA {RELEASE}": [name for name, line in nika.items() if line == RELEASE],
        "NIKA's other catalogs": [name for name, line in nika.items() if line != RELEASE],
        "rootward's own": [name for name in faults if name not in nika],
    }
    text = f"# Table of faults\n\n{len(faults)} faults run. `python -m benchmarks.fault_table` writes this page "
    text += "from their declarations.\n[Faults](faults.md) explains the columns.\n"
    for title, names in groups.items():
        text += f"\n## {title}\n\n{sum(name in faults for name in names)} of {len(names)} run.\n\n{_HEADING}"
        text += "".join(_row(name, faults.get(name)) for name in sorted(names))
    text += "\n## Decoys\n\n| id | what happens |\n|---|---|\n"
    text += "".join(f"| `{name}` | {fault.about} |\n" for name, fault in declared.items() if fault.is_decoy)
    facts = {kind: rows[0] for network in small_networks().values() for kind, rows in network.places.items()}
    text += "\n## Places\n\n| kind | what it is | facts |\n|---|---|---|\n"
    return text + "".join(f"| `{kind}` | {about} | {', '.join(facts[kind])} |\n" for kind, about in KINDS.items())


if __name__ == "__main__":
    print(table(), end="")
