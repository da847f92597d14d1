"""What could not be seen, and what to run next."""

from collections import defaultdict

from rootward.detect.state.case import Case, Want
from rootward.detect.state.reasoning import Assessment
from rootward.network.inventory import LINUX
from rootward.platforms.probes import state
from rootward.platforms.probes.probe import Cost
from rootward.platforms.vendors import catalog as vendors
from rootward.platforms.vendors.typed import show_command
from rootward.util.text import counted, listed_in_order

NOT_LOADED = "Loss, capacity and load were not measured: --load allows the tests that would."

_MOST_DEVICES = 3
_MOST_COMMANDS = 5
_ON_MOST_ROUTERS = ["show interfaces", "show ip route", "show ip bgp summary", "show ip ospf neighbor"]
_TABLES = {state.PORTS: "addresses", state.ROUTES: "fib", state.PROCESSES: "processes", state.SOCKETS: "listeners"}


def blind_spots(assessment: Assessment) -> tuple[list[str], bool]:
    """And whether they are such that the network cannot be called healthy."""
    case, facts = assessment.case, assessment.case.facts
    blamed = {name for cause in assessment.causes for name in cause.devices}
    by_reason: defaultdict[str, set[str]] = defaultdict(set)
    for device in case.devices.values():
        said = device.unanswered or (device.refusal if not device.answered else None)
        if said and device.name not in blamed:
            by_reason[said.text.replace(device.name, "it")].add(device.name)
        elif facts.is_probed and device.answered and not {"ports", "addresses"} & set(device.whole):
            by_reason["its ports could not be read"].add(device.name)
    spots = [f"Could not look at {listed_in_order(names)}: {reason}" for reason, names in by_reason.items()]
    unread: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for index, problem in facts.unread.items():
        observation = facts.observations[index]
        program = observation.command.partition(" ")[0]
        is_needed = problem != "absent" or program in ("ping", "curl", "ss", "ps")
        if facts.is_probed and is_needed and case.devices[observation.device].answered:
            unread[program, problem].add(observation.device)
    words = {
        "absent": "is not installed",
        "denied": "needs more rights",
        "unanswered": "gave no answer",
        "unknown": "said something that was not understood",
    }
    spots += [
        f"{program} {words[problem]} on {listed_in_order(names)}." for (program, problem), names in unread.items()
    ]
    left = [want for want in case.wants.values() if not want.hypotheses]
    is_cut_short = facts.is_probed and not assessment.causes and any(want.probe.cost < Cost.LOAD for want in left)
    is_blind = bool(spots) or is_cut_short or not case.devices
    if is_cut_short:
        spots.append(f"The deadline came with {counted(len(left), 'probe')} still to run.")
    elif facts.is_probed and left and not assessment.is_settled:
        spots.append(NOT_LOADED)
    unseen = [name for name, device in case.devices.items() if not device.answered and not device.unanswered]
    if unseen and not facts.is_probed:
        spots.append(f"No command was run on {listed_in_order(unseen)}.")
    return spots, is_blind


def _was_pasted(case: Case, want: Want) -> bool:
    """In another spelling. A vendor's brief list of ports has no MTUs or counters, so the long one is still wanted."""
    device = case.devices[want.device]
    tables = (table for table, probes in vendors.survey(device.platform).items() if want.probe in probes)
    table = _TABLES.get(want.probe) or next(tables, None)
    return table in device.whole and table != "ports"


def _is_unknown_router(case: Case, name: str) -> bool:
    """It takes `show` commands, and nothing tells whose they are."""
    device = case.devices[name]
    commands = [each.command for each in case.facts.observations if each.device == name]
    is_told = device.platform != LINUX or device.config or device.rib or device.sessions or device.ports
    return not is_told and any(map(show_command, commands))


def next_steps(assessment: Assessment) -> list[str]:
    if assessment.causes:
        return [cause.fix for cause in assessment.causes if cause.fix]
    case = assessment.case
    leads = [finding for finding, _ in assessment.set_aside]
    suspects = [name for finding in leads for name in finding.devices]
    suspects += [name for symptom in assessment.unexplained for name in sorted(symptom.parties)]
    steps = [finding.fix for finding in leads[:2] if finding.fix]
    by_device: defaultdict[str, list[Want]] = defaultdict(list)
    for want in case.wants.values():
        if _was_pasted(case, want):
            continue
        if len(want.probe.text) < 90 and (not case.facts.is_probed or want.probe.cost < Cost.LOAD):
            by_device[want.device].append(want)
    order = [name for name in dict.fromkeys([*suspects, *by_device]) if name in by_device]
    for name in order[:_MOST_DEVICES]:
        commands = [
            want.probe.text
            for want in sorted(by_device[name], key=lambda want: not want.hypotheses or want.probe.cost == Cost.READ)
        ]
        commands = _ON_MOST_ROUTERS if _is_unknown_router(case, name) else commands
        steps.append(f"On {name}, run: {'; '.join(commands[:_MOST_COMMANDS])}")
    if assessment.complaint.text and not assessment.unexplained and case.facts.is_probed:
        steps.append("Run this again while the symptom shows, or name the two ends: --symptom 'pc1 cannot reach web2'.")
    return list(dict.fromkeys(steps))
