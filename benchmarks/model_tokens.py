"""What a model is sent, as storms grow and for radio sessions, when it makes every decision.

A script answers, and makes every call that it may, under the default budget. Tokens are counted by the small real
model's tokenizer, and include the answer's schema, which hosted providers charge for. The baseline is to paste the
input into one prompt.
"""

import argparse
import json
import re
import tempfile
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import fmean
from urllib.parse import urlsplit

from benchmarks import local_model
from benchmarks.accuracy import ALERTS, DEVICES
from benchmarks.radio_simulator import write_cases
from benchmarks.scripted_model import Scripted, move, results, sections, sensible
from benchmarks.storms.faults import FAULTS
from benchmarks.storms.storm import write_storm
from rootward.detect.logs.window import Window
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.session import LlmSession
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions

CHAT_TEMPLATE = 15


def tokens_in(url, text):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("POST", "/tokenize", json.dumps({"content": text}))
        return len(json.load(connection.getresponse())["tokens"])


def curious(prompt, schema):
    """Makes as many calls as it may, and answers as it goes, since any turn may be its last."""
    answer = sensible(prompt, schema)
    if "links" in answer and (own := sections(prompt).get("your anomalies")):
        (name, _, _, device, *_), offset = own[0].split(), f"offset={len(results(prompt))}"
        calls = (("get_evidence", f"near={name}"), ("get_anomalies",), ("get_topology", f"device={device}"))
        answer["calls"] = move(*((*each, offset) for each in calls))["calls"]
    return answer


def used(site, path, count, everywhere=True):
    def of_request(request):
        return CHAT_TEMPLATE + count(
            request.instructions + request.prompt + json.dumps(request.schema, separators=",:")
        )

    client = Client(ModelOptions("scripted", everywhere=everywhere, seconds=3600), Scripted(curious, of_request))
    return site.diagnose([str(path)], Settings(deadline=3600), llm=LlmSession(client))


def storms(volumes, count, folder):
    print(
        "| volume | alerts | largest prompt | requests | anomalies with no agent | all tokens"
        " | and only where unsure | the log in one prompt |"
    )
    print("|---" * 8 + "|")
    for volume in volumes:
        rows = []
        for shape, fault in (("clos", FAULTS["device"][0]), ("wan", FAULTS["link"][0])):
            write_storm(folder, shape, round(DEVICES * volume**0.5), ALERTS * volume, fault, 1, round(volume**0.5))
            site = Site.load([str(folder / "links.csv"), str(folder / "devices.csv")], [], ReadOptions(), Window())
            diagnoses = [used(site, folder / "storm.log", count, everywhere) for everywhere in (True, False)]
            use, unsure = (each.model for each in diagnoses)
            unasked = (re.search(r"left no agent for ([\d,]+)", each) for each in diagnoses[0].warnings)
            left_out = sum(int(each[1].replace(",", "")) for each in unasked if each)
            lines = (folder / "storm.log").read_text().splitlines(keepends=True)
            whole = sum(count("".join(lines[at : at + 500])) for at in range(0, len(lines), 500))
            spent = [each.input_tokens + each.output_tokens for each in (use, unsure)]
            rows.append(
                (len(lines), max(use.largest_prompt, unsure.largest_prompt), use.replies, left_out, *spent, whole)
            )
        print(
            f"| {volume}x | " + " | ".join(f"{max(column):,}" for column in zip(*rows, strict=True)) + " |", flush=True
        )


def sessions(count, folder):
    site = Site.load([], [], ReadOptions(), Window())
    paths = [folder / "cases" / f"{each['case']}.csv" for each in write_cases(folder, 100, seed=600) if each["faulty"]]
    print(f"\n| tokens for each of {len(paths)} degraded, simulated sessions | mean | most |\n|---|---|---|")
    for name, everywhere in (("model everywhere", True), ("model where unsure", False)):
        totals = [(use := used(site, path, count, everywhere).model).input_tokens + use.output_tokens for path in paths]
        print(f"| {name} | {fmean(totals):,.0f} | {max(totals):,} |")
    pasted = [count(path.read_text()) for path in paths]
    print(f"| the export in one prompt | {fmean(pasted):,.0f} | {max(pasted):,} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--volumes", type=int, nargs="*", default=[1, 5, 25, 125, 625])
    args = parser.parse_args()
    with local_model.serving() as url, tempfile.TemporaryDirectory() as name:
        storms(args.volumes, partial(tokens_in, url), Path(name))
        sessions(partial(tokens_in, url), Path(name))


if __name__ == "__main__":
    main()
