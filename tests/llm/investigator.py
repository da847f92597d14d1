"""A script that uses the tools as an engineer would. It knows some words, and nothing of any incident."""

import re

from benchmarks.scripted_model import WORDS, choices, move, results, sections, sensible

HEADINGS = {"Fill": "load"}


def investigating(prompt, schema):
    if "anomalies" not in schema["properties"]:
        return sensible(prompt, schema)
    tools, seen = choices(schema, "calls", "tool"), results(prompt)
    own = [each.split()[0] for each in sections(prompt).get("your anomalies", [])]
    return (_by_undoing if "trace" in tools else _by_series if "get_series" in tools else _by_searching)(seen, own)


def _by_searching(seen, own):
    if not seen:
        return move(("get_evidence", f"near={own[0]}", "distinct=true"))
    for line in (line for lines in seen.values() for line in lines):
        for kind in (kind for word, kind in WORDS.items() if word in line):
            port = re.search(r"port (\S+)", line)
            claim = {"type": kind, "evidence": line.split()[:1], "port": port[1] if port else "", "effects": own}
            return move(anomalies=[claim])
    return move()


def _by_undoing(seen, own):
    if not seen:
        return move(("trace",))
    for call, lines in seen.items():
        if "without=" in call and "verdict=passes" in lines[0]:
            return move(anomalies=[{"type": "wrong_setting", "evidence": [call.partition("=")[2]], "effects": own}])
    suspects = [
        line.split()[0]
        for line in seen["trace"]
        if f"trace without={line.split()[0]}" not in seen and re.match(r"e\d+:\d+", line)
    ]
    return move(*(("trace", f"without={each}") for each in suspects[:3]))


def _by_series(seen, own):
    if not seen:
        return move(("get_series", "containing=unknown_column"))
    for line in next(iter(seen.values())):
        for words in (words for word, words in HEADINGS.items() if word in line):
            if not (entries := seen.get(f"get_knowledge about=kpi downlink {words}")):
                return move(("get_knowledge", f"about=kpi downlink {words}"))
            kpi = re.search(r"kpi=(\w+_util)", " ".join(entries))[1]
            return move(anomalies=[{"type": kpi, "evidence": line.split()[:1]}])
    return move()
