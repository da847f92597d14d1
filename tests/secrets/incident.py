"""One incident with every form of secret in it, in each kind of input."""

import csv
import io
import json

from tests.secrets.forms import CONFIGURATIONS, IN_MESSAGES, LOGGED, NEEDS_ITS_SECTION, planted
from tests.support import bgp, line

_PLATFORMS = {name: text for name, text in CONFIGURATIONS.items() if name != "others"}
_COMMANDS = [each.strip() for text in _PLATFORMS.values() for each in text.split("\n") if "@@" in each]
_COMMANDS = [command for command in _COMMANDS if not NEEDS_ITS_SECTION.match(command)]
# A severe message that no pack knows is what a model is asked about.
_WRAPPERS = [*LOGGED, "%ACME-2-REFUSED: command: {}"]
_MESSAGES = [*(_WRAPPERS[at % len(_WRAPPERS)].format(each) for at, each in enumerate(_COMMANDS)), *IN_MESSAGES]

LOG = [planted(line(at / 1000, "leaf1", message)) for at, message in enumerate(_MESSAGES)] + [bgp(3, "leaf1", "spine1")]
EVERYTHING = planted("".join(CONFIGURATIONS.values()))
_TIME = "2025-03-04T09:15:01Z"


def _table():
    text = io.StringIO()
    rows = [[_TIME, "leaf1", planted(message), planted("@@")] for message in _MESSAGES]
    csv.writer(text).writerows([["time", "device", "message", "snmp_community"], *rows])
    return text.getvalue()


def _alert(text):
    labels = {"alertname": "ConfigDrift", "instance": "leaf1", "auth_token": planted("@@")}
    return {"status": "firing", "labels": labels, "annotations": {"summary": planted(text)}, "startsAt": _TIME}


FILES = {
    "all.log": "\n".join(LOG),
    "leaf1.cfg": EVERYTHING,
    "paste.txt": "".join(f"leaf1#show running-config\n{planted(text)}" for text in CONFIGURATIONS.values()),
    "alerts.csv": _table(),
    "webhook.json": json.dumps({"status": "firing", "alerts": [_alert(text) for text in CONFIGURATIONS.values()]}),
    "calls.jsonl": json.dumps(
        {"tool": "frr_show_running_config", "args": {"router_name": "leaf1"}, "output": EVERYTHING}
    ),
    "journal.json": "\n".join(
        json.dumps({"__REALTIME_TIMESTAMP": "1741079701000000", "_HOSTNAME": "leaf1", "MESSAGE": text})
        for text in (planted(_MESSAGES[0]), list(planted(_MESSAGES[1]).encode()))
    ),
    "broken.jsonl": json.dumps({"time": _TIME, "message": "x"}) + planted('\n{"password": "@@", \n'),
}
