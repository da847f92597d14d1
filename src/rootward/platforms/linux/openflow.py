"""Open vSwitch: its controller, ports, flows and groups."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import NamedTuple

from rootward.network.device import Citation, Device
from rootward.platforms.output import IP, Output

_DEFAULT_PRIORITY = 32768
_NOT_MATCHES = {"cookie", "duration", "n_packets", "n_bytes", "idle_age", "hard_age", "idle_timeout", "hard_timeout"}
_NOT_MATCHES |= {"priority", "table", "send_flow_rem", "reset_counts", "check_overlap"}


class Flow(NamedTuple):
    seen: Citation
    table: str
    priority: int
    match: dict[str, str]
    actions: list[str]
    hits: int


@dataclass
class Switch:
    bridges: list[str] = field(default_factory=list)
    members: set[str] = field(default_factory=set)
    controller: tuple[IPv4Address, int] | None = None
    controller_seen: Citation | None = None
    is_connected: bool | None = None
    refusal: Citation | None = None
    """The last error in dialling the controller."""
    datapath: tuple[str, Citation] | None = None
    port_names: dict[str, str] = field(default_factory=dict)
    """By OpenFlow's number."""
    closed_ports: dict[str, Citation] = field(default_factory=dict)
    """Those that are set not to forward, or not to receive."""
    flows: list[Flow] = field(default_factory=list)
    flows_seen: Citation | None = None
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The ports of each one's buckets."""


def parse(output: Output, device: Device) -> bool:
    switch = device.switch or Switch()
    flows, was_read, is_shown, name = [], False, False, ""
    for line in output.lines:
        seen = output.quote(line)
        if bridge := re.match(r'\s+Bridge "?([^\s"]+)', line):
            switch.bridges += [bridge[1]] * (bridge[1] not in switch.bridges)
        elif member := re.match(r'\s+Interface "?([^\s"]+)', line):
            switch.members.add(member[1])
        elif target := re.match(rf'(\s+Controller |target\s+: )"?(?:tcp|ssl):({IP})(?::(\d{{1,5}}))?', line):
            switch.controller, switch.controller_seen = (IPv4Address(target[2]), int(target[3] or 6653)), seen
            is_shown = is_shown or "Controller" in target[1]
        elif state := re.match(r"\s*is_connected\s*: (true|false)", line):
            switch.is_connected = state[1] == "true"
        elif re.match(r"status\s+: \{.*last_error", line):
            switch.refusal = seen
        elif datapath := re.search(r"FEATURES_REPLY.*dpid:([0-9a-f]+)", line):
            switch.datapath = (datapath[1], seen)
        elif port := re.match(r" (\d+)\((\S+)\): addr:", line):
            switch.port_names[port[1]] = name = port[2]
        elif name and re.match(r"\s+config:.*\bNO_(?:FWD|RECV)\b", line):
            switch.closed_ports[name] = output.quote(f"{name}: {line}")
        elif group := re.match(r"\s*group_id=(\d+),", line):
            switch.groups[group[1]] = re.findall(r'output:"?([\w.-]+)', line)
        elif " actions=" in line and "n_packets=" in line:
            flows.append(_flow(seen))
        elif not re.match("(?:OFPST|NXST)_", line):
            continue
        was_read = True
    # `ovs-vsctl show` speaks of the connection only while there is one.
    if is_shown and output.is_whole and not output.first(re.compile(r"is_connected\s*: true")):
        switch.is_connected = False
    if flows or (output.first(re.compile(r"^(?:OFPST|NXST)_FLOW")) and output.is_whole):
        switch.flows = flows
        switch.flows_seen = output.quote(f"{len(flows)} flows, and none that fits") if output.is_whole else None
    device.switch = switch if was_read else device.switch
    return was_read


def _flow(seen: Citation) -> Flow:
    conditions, _, actions = seen.text.partition(" actions=")
    pairs = (word.partition("=") for word in re.split(r"[ ,]+", conditions) if word)
    fields = {name: value.strip('"') for name, _, value in pairs}

    def number(name: str, default: int) -> int:
        return int(fields[name]) if re.fullmatch("[0-9]{1,20}", fields.get(name, "")) else default

    return Flow(
        Citation(seen.observation, re.sub(r"(?:cookie|duration|n_bytes)=\S+ ", "", seen.text)),
        fields.get("table", "0"),
        number("priority", _DEFAULT_PRIORITY),
        {name: value for name, value in fields.items() if name not in _NOT_MATCHES},
        actions.replace('"', "").split(","),
        number("n_packets", 0),
    )
