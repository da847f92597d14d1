"""A script in the place of a model. It shows that the plumbing works, and says nothing of any real model."""

import json
import re

from rootward.llm.question import Reply

WORDS = {
    "unlit": "link_down",
    "brick": "power_supply_failure",
    "blade": "linecard_failure",
    "peering": "bgp_session_down",
}


def sections(prompt):
    found = {}
    for line in prompt.splitlines():
        if line.startswith('"'):
            found[next(reversed(found))].append(json.loads(line))
        else:
            found[line.removesuffix(":")] = []
    return found


def choices(schema, *path):
    for name in path:
        schema = schema["properties"][name]
        schema = schema.get("items", schema)
    return schema.get("enum", [])


def move(*calls, anomalies=(), links=(), note=""):
    """A scope agent's reply. Each call is a tool's name and its arguments."""
    calls = [{"tool": tool, "arguments": arguments} for tool, *arguments in calls]
    blank = {"evidence": [], "type": "", "device": "", "port": "", "peer": "", "effects": [], "why": "it fits"}
    return {"note": note, "calls": calls, "anomalies": [blank | each for each in anomalies], "links": list(links)}


def results(prompt):
    """The lines of each tool's result, by its call."""
    return {call: lines for name, (call, *lines) in sections(prompt).items() if name.startswith("result")}


def sensible(prompt, schema):
    """Types a message by a word in it, prefers a cause of another type, and otherwise takes what comes first."""
    data, fields = sections(prompt), set(schema["properties"])
    if "state" in fields:
        line = data["message"][0].partition(": ")[2]
        kind = next((kind for word, kind in WORDS.items() if word in line), "routine")
        port, peer = (re.search(rf"\b{word} ([\w/.#]+\w)", line) for word in ("port", "with"))
        state = "cleared" if "regained" in line else "raised"
        return {
            "evidence": "e1",
            "type": kind,
            "state": state,
            "port": port[1] if port else "",
            "peer": peer[1] if peer else "",
        }
    if "links" in fields:
        lines = [*data.get("your anomalies", []), *data.get("other anomalies", [])]
        types, links = dict(line.split()[:2] for line in lines), []
        for line in data.get("your anomalies", []):
            effect, offered = line.split()[0], re.findall(r"a\d+", line.partition("may_follow=")[2])
            offered.sort(key=lambda name, effect=effect: types.get(name) == types[effect])
            links += [{"effect": effect, "cause": name} for name in offered[:1]]
        return move(links=links)
    if "calls" in fields:
        return {"calls": [], "sentences": []}
    if "sentences" in fields:
        return {"sentences": [f"The cause is {data['cause'][0]}."], "evidence": choices(schema, "evidence")[:1]}
    if len(fields) == 1 and choices(schema, *fields):
        return {name: choices(schema, name)[0] for name in fields}
    return {name: [] for name in fields}


class Scripted:
    """A sender for a Client. `count` gives a request's tokens."""

    max_reply_tokens = 500

    def __init__(self, script=sensible, count=lambda request: request.tokens):
        self.script, self.count, self.requests = script, count, []

    def send(self, request, seconds):
        self.requests.append(request)
        answer = self.script(request.prompt, request.schema)
        text = answer if isinstance(answer, str) else json.dumps(answer)
        tokens = self.count(request), len(text) // 3
        return Reply(text, *tokens, self.price(*tokens))

    def price(self, input_tokens, output_tokens):
        return (input_tokens + output_tokens) / 1e6

    def close(self):
        pass
