"""Open vSwitch: its controller, ports, flows and groups."""

import re
from ipaddress import IPv4Address

from rootward.network.addresses import Prefix, as_prefix
from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.openflow import FlowAction, FlowEntry, FlowMatch, Switch
from rootward.platforms.output import IP, Output

_DEFAULT_PRIORITY = 32768
_EDIT = re.compile(r"dec_ttl|mod_dl_src|set_field:\S+->eth_src|mod_nw_tos|set_queue")
_NEW_MAC = re.compile(r"mod_dl_dst:(\S+)|set_field:(\S+)->eth_dst")
_PROTOCOLS = ("ip", "arp", "icmp", "tcp", "udp", "sctp", "ipv6", "icmp6", "tcp6", "udp6")
_NOT_MATCHES = {"cookie", "duration", "n_packets", "n_bytes", "idle_age", "hard_age", "idle_timeout", "hard_timeout"}
_NOT_MATCHES |= {"priority", "table", "send_flow_rem", "reset_counts", "check_overlap"}


def parse(output: Output, device: Device) -> bool:
    switch = device.switch or Switch()
    flows, was_read, is_shown, name = [], False, False, ""
    for line in output.lines:
        seen = output.quote(line)
        if bridge := re.match(r'\s+Bridge "?([^\s"]+)', line):
            switch.bridges = list(dict.fromkeys([*switch.bridges, bridge[1]]))
        elif member := re.match(r'\s+Interface "?([^\s"]+)', line):
            switch.members.add(member[1])
        elif target := re.match(rf'(\s+Controller |target\s+: )"?(?:tcp|ssl):({IP})(?::(\d{{1,5}}))?', line):
            switch.controller, switch.controller_source = (IPv4Address(target[2]), int(target[3] or 6653)), seen
            is_shown = is_shown or "Controller" in target[1]
        elif state := re.match(r"\s*is_connected\s*: (true|false)", line):
            switch.is_connected = state[1] == "true"
        elif re.match(r"status\s+: \{.*last_error", line):
            switch.last_error, switch.was_refused = seen, "refused" in line
        elif datapath := re.search(r"FEATURES_REPLY.*dpid:([0-9a-f]+)", line):
            switch.datapath = Cited(datapath[1], seen)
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
        complete = output.quote(f"{len(flows)} flows, and none that fits") if output.is_whole else None
        switch.flows.replace(flows, complete)
    device.switch = switch if was_read else device.switch
    return was_read


def _flow(seen: Citation) -> FlowEntry:
    conditions, _, actions = seen.text.partition(" actions=")
    pairs = (word.partition("=") for word in re.split(r"[ ,]+", conditions) if word)
    fields = {name: value.strip('"') for name, _, value in pairs}

    def number(name: str, default: int) -> int:
        return int(fields[name]) if re.fullmatch("[0-9]{1,20}", fields.get(name, "")) else default

    return FlowEntry(
        Citation(seen.observation, re.sub(r"(?:cookie|duration|n_bytes)=\S+ ", "", seen.text)),
        number("table", 0),
        number("priority", _DEFAULT_PRIORITY),
        _match({name: value for name, value in fields.items() if name not in _NOT_MATCHES}),
        tuple(_action(each) for each in actions.replace('"', "").split(",") if each != "drop"),
        number("n_packets", 0),
    )


def _match(fields: dict[str, str]) -> FlowMatch:
    """Takes out of `fields` each that it understands."""

    def prefix(name: str) -> Prefix | None:
        if found := as_prefix(fields.get(name, "")):
            del fields[name]
        return found

    def port(name: str) -> int | None:
        return int(fields.pop(name)) if re.fullmatch("[0-9]{1,5}", fields.get(name, "")) else None

    if protocol := next((name for name in _PROTOCOLS if name in fields), None):
        del fields[protocol]
    return FlowMatch(
        in_port=fields.pop("in_port", None),
        source_mac=fields.pop("dl_src", None),
        destination_mac=fields.pop("dl_dst", None),
        protocol=protocol,
        source=prefix("nw_src"),
        destination=prefix("nw_dst"),
        source_port=port("tp_src"),
        destination_port=port("tp_dst"),
        others=frozenset(f"{name}={value}" for name, value in fields.items()),
    )


def _action(text: str) -> FlowAction:
    name, _, value = text.partition(":")
    if new := _NEW_MAC.fullmatch(text):
        return FlowAction("set_destination_mac", new[1] or new[2])
    kinds = {
        "output": FlowAction("output", value),
        "group": FlowAction("group", value),
        "meter": FlowAction("meter", value),
        "IN_PORT": FlowAction("in_port"),
    }
    return kinds.get(name) or FlowAction("edit" if _EDIT.match(text) else "unknown")
