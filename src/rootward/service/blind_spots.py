"""What the service does not see or understand, over its latest records and incidents."""

from collections import defaultdict

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from rootward.detect.logs.interpretation import interpret
from rootward.model.diagnosis import UnknownMessage
from rootward.pipeline.site import Site
from rootward.report.sections.logs import unknown_messages
from rootward.service.store import evidence, incidents
from rootward.util.text import natural_order

_AMONG = 200_000
_MAX_READ = 10_000
_INCIDENTS = 200
_MAX_LISTED = 200


class BlindSpot(BaseModel):
    text: str
    incidents: list[int]


class BlindSpots(BaseModel):
    """Over the latest 200,000 records and 200 incidents."""

    unknown_messages: list[UnknownMessage] = Field(description="By the packs of today, among the latest 10,000.")
    unread_lines: list[str]
    strangers: list[str] = Field(description="Devices that sent something, and that the topology lacks.")
    silent_devices: list[str] = Field(description="Devices of the topology of which nothing was heard.")
    in_incidents: list[BlindSpot]
    syslog_lost: int = Field(description="By this replica, since it started.")


def gather(connection: Connection, site: Site, syslog_lost: int) -> BlindSpots:
    rows, topology = evidence.latest_unknown(connection, _AMONG, _MAX_READ), site.base.topology
    records = evidence.as_evidence(rows, site.knowledge.matcher)
    interpret(records, site.knowledge)
    heard = {name: topology.find(name) for name in evidence.devices_heard(connection, _AMONG)}
    strangers = [name for name, found in heard.items() if topology.devices and not found]
    named: defaultdict[str, list[int]] = defaultdict(list)
    for number, brief in incidents.latest_briefs(connection, _INCIDENTS).items():
        for text in brief.blind_spots:
            named[text].append(number)
    commonest = sorted(named, key=lambda text: -len(named[text]))[:_MAX_LISTED]
    return BlindSpots(
        unknown_messages=unknown_messages(records),
        unread_lines=[record.text[:400] for record in records if record.message is None][:20],
        strangers=sorted(strangers, key=natural_order)[:_MAX_LISTED],
        silent_devices=sorted(topology.devices.keys() - set(heard.values()), key=natural_order)[:_MAX_LISTED],
        in_incidents=[BlindSpot(text=text, incidents=named[text]) for text in commonest],
        syslog_lost=syslog_lost,
    )
