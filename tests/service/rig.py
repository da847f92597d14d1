"""The service's parts in this process, with no thread, so that a test decides what happens when."""

import json

from sqlalchemy import update

from rootward.cli.options import load_site
from rootward.service.diagnosing import Diagnoser, FollowUp
from rootward.service.intake import Intake
from rootward.service.jobs import diagnosis_from
from rootward.service.sites import Sites
from rootward.service.store import documents, incidents, reviews, tables
from rootward.service.store.corrections import Correction
from rootward.service.telemetry import Metrics
from rootward.service.webhook import Notifier
from rootward.workers.base import attempt
from tests.radio.sessions import FAULTS, table
from tests.support import LEAVES, START, bgp, downlink, line, uplink

SPINE_DIES = [uplink(n / 10, leaf, "spine1") for n, leaf in enumerate(LEAVES)]
SPINE_DIES += [bgp(1 + n / 10, leaf, "spine1") for n, leaf in enumerate(LEAVES)]
SPINE_RETURNS = [uplink(400, leaf, "spine1", "up") for leaf in LEAVES]
SPINE_RETURNS += [bgp(405, leaf, "spine1", "Up") for leaf in LEAVES]

DRIVE = "\n".join(table((60, {}), (40, FAULTS["downlink_weak_coverage"]), (30, {}))).encode()

_PHONES = [
    table((60, {}), (40, FAULTS["downlink_weak_coverage"]), device="phone1"),
    table((60, {}), (40, FAULTS["uplink_interference"]), device="phone2"),
    table((100, {}), device="phone3"),
]
PHONES = "\n".join([_PHONES[0][0], *(row for rows in _PHONES for row in rows[1:])]).encode()

PASTE = b"""leaf1# show interfaces status
Port       Name   Status       Vlan     Duplex Speed  Type
Et1               errdisabled  1        full   10G    10GBASE-SR
leaf1# show running-config | include snmp
snmp-server community hunter2x ro
"""

CARD_FAILS = [line(-2, "spine1", "%PLATFORM-2-MOD_PWRFAIL: Module 1 failed to get power (Serial number X)")]
CARD_FAILS += [downlink(0, "spine1", leaf) for leaf in LEAVES]


def alert(name, instance, second=0, end=None, **labels):
    starts, ends = (line(at, "", "").strip() for at in (second, end or 0))
    return {
        "status": "firing" if end is None else "resolved",
        "labels": {"alertname": name, "instance": instance, "severity": "critical"} | labels,
        "annotations": {},
        "startsAt": starts,
        "endsAt": "0001-01-01T00:00:00Z" if end is None else ends,
    }


def webhook(*alerts):
    status = "firing" if any(each["status"] == "firing" for each in alerts) else "resolved"
    return {"version": "4", "receiver": "rootward", "status": status, "alerts": list(alerts)}


class Inline:
    size = 1

    def run(self, work, seconds, shared=None, hear=None):
        return attempt(work, shared, hear).result()


class Rig:
    def __init__(self, database, topology, hook="http://127.0.0.1:1/", **follow_up):
        self.database, self.metrics = database, Metrics()
        self.sites = Sites(lambda: (load_site(topology, None, "UTC", START.year), None))
        self.notifier = Notifier(database, self.metrics, hook, "http://dashboard.example")
        self.intake = Intake(database, self.sites, Inline(), self.metrics, lambda: None)
        settling = FollowUp(quiet=0, **follow_up)
        self.diagnoser = Diagnoser(
            database, self.sites, Inline(), Inline(), Inline(), self.metrics, settling, self.notifier.queue
        )

    def send(self, *lines):
        return self.intake.take("alerts", "\n".join(lines).encode())

    def post(self, *alerts):
        return self.intake.take("alertmanager", json.dumps(webhook(*alerts)).encode())

    def settled(self, **wanted):
        """The incidents, oldest first, once all work is done."""
        for _ in range(200):
            with self.database.writing() as connection:
                connection.execute(update(tables.incidents).values(not_before=0))
            if not self.diagnoser.step():
                return self.page(**wanted).incidents[::-1]
        raise AssertionError(f"it never settles: {self.page()}")

    def page(self, **wanted):
        with self.database.reading() as connection:
            return incidents.search(connection, incidents.Search(**wanted))

    def diagnosis(self, number):
        with self.database.reading() as connection:
            return diagnosis_from(documents.get(connection, number, documents.DIAGNOSIS))

    def rows(self, table):
        with self.database.reading() as connection:
            return connection.execute(table.select().order_by(*table.primary_key)).all()

    def review(self, number, **said):
        site = self.sites.current.site
        return reviews.give(self.database, site, number, Correction(**said), self.diagnoser.cut_session)


def blamed(incident):
    return [(root.type, root.devices) for root in incident.roots]
