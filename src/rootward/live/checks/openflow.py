"""OpenFlow switches, their flows and their controller."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.live.case import Case
from rootward.live.checks.services import listener, stopped
from rootward.live.facts import Device, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.parsers.openflow import Flow
from rootward.live.paths.packet import Packet
from rootward.live.probes import traffic
from rootward.model.inventory import Member
from rootward.model.text import listed

_USUAL_PORTS = range(6633, 6660)


def _switches(case: Case) -> list[Device]:
    return [device for device in case.devices.values() if device.switch]


def notice_control_plane(case: Case) -> None:
    for number, device in enumerate(_switches(case)):
        switch = device.switch
        if not (switch and switch.controller):
            continue
        address, port = switch.controller
        path = case.walker.round_trip(device.name, Packet(address, "tcp", port))
        if number == 0 or not path.is_clear:
            case.ask(device, traffic.connect(address, port), "dial the OpenFlow controller")
        if switch.is_connected is False:
            summary = f"{device.name} is not connected to its controller at {address}:{port}"
            case.suffer(
                "controller_lost",
                device.name,
                summary,
                switch.refusal or switch.controller_seen,
                peer=case.network.owner(address),
            ).path = path


def controllers(case: Case) -> Iterator[Finding]:
    dialled = {device.switch.controller for device in _switches(case) if device.switch and device.switch.controller}
    for address, port in sorted(dialled):
        named = case.network.servers("controller") or [
            each for each in case.devices.values() if "controller" in each.name.lower()
        ]
        owner = case.network.owner(address)
        controller = case.devices[owner] if owner else next(iter(named), Device(Member(name="controller")))
        lost = [
            each
            for each in case.symptoms
            if each.type == "controller_lost" or (each.trial and each.trial.kind == "tcp" and each.trial.port == port)
        ]
        if found := _controller_fault(case, controller, port, lost) or _from_afar(case, controller.name, port):
            kind, summary, evidence, fix, confidence = found
            data = [each for each in case.symptoms if each.trial]
            yield Finding(
                type=kind,
                devices=[controller.name],
                summary=summary,
                evidence=evidence,
                explains=list(dict.fromkeys(lost + data)) if lost else [],
                confidence=confidence,
                fix=fix,
            )


def _controller_fault(
    case: Case, controller: Device, port: int, lost: list[Symptom]
) -> tuple[str, str, list[Quote], str, float] | None:
    name, found = controller.name, listener(controller, "tcp", port)
    frozen = [each.seen for each in controller.processes if each.state == "T"] if found else []
    if found and (sign := stopped(controller, found[1]) or next(iter(frozen), None)):
        lost.append(case.suffer("controller_lost", name, "The switches get no answer from their controller", sign))
        return (
            "sdn_controller_crash",
            f"The controller on {name} is stopped",
            [sign],
            f"Restart the controller on {name}.",
            0.96,
        )
    if found:
        summary = f"{name} listens on port {port}, yet its switches cannot connect, as under a filter"
        is_open = "filters" in controller.whole or not lost
        return (
            None
            if is_open
            else ("southbound_port_block", summary, [found[0]], f"Look for a rule on port {port} on {name}.", 0.75)
        )
    others = [each for each in controller.sockets if each.state == "LISTEN" and each.port in _USUAL_PORTS]
    if others:
        summary = f"{name} listens on port {others[0].port}, but its switches dial {port}"
        return (
            "southbound_port_mismatch",
            summary,
            [others[0].seen],
            f"Have the controller on {name} listen on {port}.",
            0.96,
        )
    if table := controller.whole.get("listeners"):
        return (
            "sdn_controller_crash",
            f"No controller is running on {name}",
            [table],
            f"Read why it ended in the log of {name}, and start it.",
            0.95,
        )
    return None


def _from_afar(case: Case, name: str, port: int) -> tuple[str, str, list[Quote], str, float] | None:
    """Only the switches were asked. A closed port answers at once; a filter that drops does not."""
    errors = [each.switch.refusal for each in _switches(case) if each.switch and each.switch.refusal]
    if case.facts.is_probed or not errors:
        return None
    if "refused" in errors[0].text:
        summary = f"Nothing listens on port {port} of the controller: it has ended, or listens elsewhere"
        return "sdn_controller_crash", summary, errors[:2], "On the controller: ss -tlnp", 0.55
    summary = f"The switches' calls to port {port} of the controller time out, as under a filter"
    return "southbound_port_block", summary, errors[:2], "On the controller: nft list ruleset", 0.7


def flows(case: Case) -> Iterator[Finding]:
    holders: defaultdict[str, list[Device]] = defaultdict(list)
    for device in _switches(case):
        assert device.switch
        holders[device.switch.datapath[0] if device.switch.datapath else device.name].append(device)
        for flow in device.switch.flows:
            if finding := _bad_flow(case, device, flow):
                yield finding
    for twins in (each for each in holders.values() if len(each) > 1):
        # The one whose flows are meant for the other sends traffic to the wrong ports, or has none for its own hosts.
        def misfits(device: Device) -> int:
            attached = [far.device for end in case.network.cabled(device.name) if (far := case.network.far_end(end))]
            own = {
                str(address)
                for name in attached
                if case.network.is_endpoint(case.devices[name])
                for address in case.network.addresses(case.devices[name])
            }
            return len(own - {flow.match.get("nw_dst") for flow in device.switch.flows}) if device.switch else 0

        odd, other, *_ = sorted(twins, key=misfits, reverse=True)
        yield Finding(
            type="switch_datapath_id_conflict",
            devices=[odd.name] if misfits(odd) > misfits(other) else [odd.name, other.name],
            summary=f"{odd.name} has the datapath id of {other.name}, and so gets its flows",
            evidence=[each.switch.datapath[1] for each in (odd, other) if each.switch and each.switch.datapath],
            explains=[each for each in case.symptoms if each.involves & {odd.name, other.name}],
            confidence=0.97,
            fix=f"Give {odd.name} its own datapath id.",
        )


def _bad_flow(case: Case, device: Device, flow: Flow) -> Finding | None:
    assert device.switch

    def met(*kinds: str) -> list[Symptom]:
        return [each for each in case.symptoms if any(one.evidence == (flow.seen,) for one in each.path.met(*kinds))]

    # Where the walk could not get this far, the flow's own counter shows that it is at work.
    unwalked = [
        each
        for each in case.typed("ping_failed", "packet_loss")
        if (each.path.is_partial or each.path.met("no_flow")) and flow.hits
    ]
    came_in, names = flow.match.get("in_port"), device.switch.port_names
    goes_back = any(
        action == "IN_PORT" or (came_in and action in (f"output:{came_in}", f"output:{names.get(came_in)}"))
        for action in flow.actions
    )
    outranks = (
        not any(each.priority > flow.priority and each.match == flow.match for each in device.switch.flows)
        and flow.priority > 0
    )
    if met("flow_loop") or (goes_back and len(flow.match) <= 3):
        kind, harm, explains = (
            "flow_rule_loop",
            "sends packets back where they came from",
            met("flow_loop", "flow_drop") or unwalked,
        )
    elif met("flow_drop") or (flow.actions == ["drop"] and outranks and "dl_src" not in flow.match):
        kind, harm, explains = (
            "flow_rule_shadowing",
            "drops traffic ahead of the flows that would forward it",
            met("flow_drop") or unwalked,
        )
    elif explains := met("flow_astray"):
        kind, harm = "flow_misconfiguration", "sends traffic to a wrong port or MAC address"
    else:
        return None
    return Finding(
        type=kind,
        devices=[device.name],
        summary=f"A flow of priority {flow.priority} on {device.name} {harm}",
        evidence=[flow.seen],
        explains=explains,
        confidence=0.95 if kind != "flow_misconfiguration" else 0.85,
        fix=f"Delete the flow on {device.name} with ovs-ofctl --strict del-flows, and find what wrote it.",
        is_joint=kind == "flow_rule_loop",
    )


def missing_flows(case: Case) -> Iterator[Finding]:
    for device in _switches(case):
        met = [(each, one) for each in case.symptoms for one in each.path.met("no_flow") if one.device == device.name]
        # A switch with a reactive controller has no flow until it has asked for one.
        if met and case.facts.is_probed:
            summary = (
                f"{device.name} has no flow for {listed(dict.fromkeys(str(one.packet.destination) for _, one in met))}"
            )
            fix = f"Have the controller program {device.name} again."
            yield Finding(
                type="flow_misconfiguration",
                devices=[device.name],
                summary=summary,
                evidence=list(met[0][1].evidence),
                explains=[each for each, _ in met],
                confidence=0.8,
                fix=fix,
                spread=Spread.LOCAL,
            )
