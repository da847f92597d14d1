"""A real model on incidents that the rules leave open: python -m benchmarks.open_incidents

They are every case of pasted/ and logged/ that is inconclusive and has something for a model to look at, and eight of
our own making. A cause is right by the rule in pasted/README.md. Where nothing is at fault, any cause is wrong.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import local_model, pastes
from benchmarks.scripted_model import Scripted
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.session import LlmSession
from rootward.network.complaint import complaint_of
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site

SECONDS = 3600
TOKENS = 32_000
"""About three turns for each agent, which is what two cores can do in an hour."""
FLOW = ("--from", "10.1.1.10", "--to", "10.2.2.20", "--service", "tcp/443")


def routers(core="", core_port=""):
    """Three in a row, with OSPF. The arguments are more of the middle one's configuration."""

    def router(name, near, far, more="", on_port=""):
        ports = f"interface GigabitEthernet0/0\n ip address {near}\ninterface GigabitEthernet0/1\n ip address {far}\n"
        return f"hostname {name}\n{ports}{on_port}router ospf 1\n network 10.0.0.0 0.255.255.255 area 0\n{more}end\n"

    lan, link = "255.255.255.0", "255.255.255.252"
    return {
        "branch": router("branch", f"10.1.1.1 {lan}", f"10.0.0.1 {link}"),
        "core": router("core", f"10.0.0.5 {link}", f"10.0.0.2 {link}", core, core_port),
        "dc": router("dc", f"10.2.2.1 {lan}", f"10.0.0.6 {link}"),
    }


def steered(action):
    policy = f"access-list 9 permit any\nroute-map STEER permit 10\n match ip address 9\n set {action}\n"
    return routers(f"ntp server 10.9.9.9\n{policy}", " ip policy route-map STEER\n")


def _log(*lines):
    links = "from,from_port,to,to_port\nr1,Gi0/1,r2,Gi0/1\nr2,Gi0/2,r3,Gi0/1\n"
    return {"links.csv": links, "a.log": "".join(f"2025-03-04T09:15:0{n}Z {each}\n" for n, each in enumerate(lines))}


def _drive(heading, usual, in_the_dip):
    chance, rows = random.Random(1), [f"time,dl_rsrp,dl_sinr,cqi,dl_mcs,dl_throughput,{heading}"]
    for second in range(120):
        levels = (-85, 22, 13, 23, *((3, in_the_dip) if 40 <= second < 80 else (60, usual)))
        rows.append(",".join([str(second), *(f"{each + chance.gauss(0, 0.3):.1f}" for each in levels)]))
    return {"drive.csv": "\n".join(rows)}


def _ours():
    """Each one's name, files, device at fault, and what its cause must say."""
    lost = (
        "%OSPF-5-ADJCHG: Process 1, Nbr 10.0.0.2 on Gi0/1 from FULL to DOWN, Neighbor Down: Interface down or detached"
    )
    yield "german", _log("r1 %NETZ-3-PORT: Verbindung an Gi0/1 getrennt", f"r1 {lost}"), "r1", "link"
    yield "french", _log(*(f"{each} %RES-3-LIEN: liaison Gi0/1 coupée" for each in ("r1", "r2"))), "r1", "link"
    yield (
        "spanish",
        _log("r1 %RED-3-PUERTO: enlace Gi0/1 caído", "r1 %RED-3-VECINO: vecino OSPF r2 perdido"),
        "r1",
        "link",
    )
    for name, configs, says in (
        ("policy-loop", steered("ip next-hop 10.0.0.1"), "STEER|next-hop"),
        ("policy-null", steered("interface Null0"), "STEER|Null0"),
        ("distance", routers(" distance 255\n"), "distance"),
    ):
        yield name, {f"{device}.cfg": text for device, text in configs.items()}, "core", says
    yield "full-cell", _drive("PDSCH occupancy", 35, 97), None, "traffic_channel_overload"
    yield "hot-modem", _drive("Modem temperature", 41, 93), None, None


def cases(scratch):
    """Each one's folder and truth."""
    for name, files, device, says in _ours():
        (folder := scratch / name).mkdir()
        for file, text in files.items():
            (folder / file).write_text(text)
        truth = {"case": name, "faulty": True, "devices": [device or ""], "says": [says or "(?!)"]}
        yield folder, truth | {"args": FLOW if device == "core" else ()}
    for folder in sorted([*pastes.SETS.glob("round*"), *pastes.SETS.with_name("logged").glob("round*")]):
        for truth, diagnosis in pastes.run(folder):
            if diagnosis.verdict == "inconclusive":
                yield folder / "cases" / truth["case"] / "in", truth


def diagnosed(folder, truth, client):
    given = dict(zip(*[iter(truth.get("args", ()))] * 2, strict=True))
    settings = Settings(SECONDS, complaint=complaint_of(*map(given.get, pastes.OPTIONS)))
    return Site.empty().diagnose([str(folder)], settings, llm=client and LlmSession(client, seconds=SECONDS))


def outcome(truth, diagnosis):
    if not diagnosis.causes:
        return "open"
    is_the_class = bool(diagnosis.sessions) and diagnosis.causes[0].type in truth["says"]
    return "right" if truth["faulty"] and (is_the_class or pastes.is_right(truth, diagnosis)) else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="CASE")
    parser.add_argument("--model", default=local_model.LARGER)
    parser.add_argument("--max-tokens", type=int, default=TOKENS, help="for one incident")
    parser.add_argument("--record", type=Path, help="keep every request and reply")
    parser.add_argument("--replay", type=Path, help="take the replies from such a file")
    args = parser.parse_args()
    alone, helped, totals = Counter(), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch, local_model.serving(args.model, slots=2) as url:
        script = Client(ModelOptions("scripted"), Scripted())
        chosen = [each for each in cases(Path(scratch)) if diagnosed(*each, script).model.questions]
        chosen = [each for each in chosen if each[1]["case"] in args.only] if args.only else chosen
        with Client(
            ModelOptions(args.model, url, tokens=args.max_tokens, record=args.record, replay=args.replay)
        ) as client:
            for folder, truth in chosen:
                before, after = (diagnosed(folder, truth, each) for each in (None, client))
                alone[outcome(truth, before)] += 1
                helped[outcome(truth, after)] += 1
                use = after.model
                totals.update(
                    replies=use.replies, accepted=use.accepted, seconds=use.seconds, ideas=len(use.hypotheses)
                )
                votes = [each.roots for each in use.votes]
                print(
                    truth["case"], outcome(truth, after), use.replies, use.seconds, votes, file=sys.stderr, flush=True
                )
    print(f"| {len(chosen)} incidents | right | wrong | open |\n|---|---|---|---|")
    for name, counts in (("the rules alone", alone), (f"with {args.model.partition('/')[2]}", helped)):
        print(f"| {name} | {counts['right']} | {counts['wrong']} | {counts['open']} |")
    print(f"\n{totals['accepted']} of {totals['replies']} replies accepted, {totals['ideas']} hypotheses,", end=" ")
    print(f"{totals['seconds'] / len(chosen):.0f} s an incident")


if __name__ == "__main__":
    main()
