"""What could not be seen, and what to run next."""

from collections import defaultdict

from rootward.detect.state.case import Case
from rootward.detect.state.reasoning import Assessment
from rootward.network.requests import Cost, Need, Read
from rootward.platforms.vendors.typed import show_command
from rootward.util.text import counted, listed_in_order

NOT_LOADED = "Loss, capacity and load were not measured: --load allows the tests that would."

MAX_DEVICES = 3
MAX_COMMANDS = 5
_ON_MOST_ROUTERS = ["show interfaces", "show ip route", "show ip bgp summary", "show ip ospf neighbor"]


def blind_spots(assessment: Assessment, is_probed: bool) -> tuple[list[str], bool]:
    """And whether they are such that the network cannot be called healthy."""
    case, snapshot = assessment.case, assessment.case.snapshot
    blamed = {name for cause in assessment.causes for name in cause.devices}
    by_reason: defaultdict[str, set[str]] = defaultdict(set)
    for device in case.devices.values():
        said = device.unanswered or (device.refusal if not device.answered else None)
        if said and device.name not in blamed:
            by_reason[said.text.replace(device.name, "it")].add(device.name)
        elif is_probed and device.answered and not (device.interfaces.complete or device.addresses.complete):
            by_reason["its ports could not be read"].add(device.name)
    spots = [f"Could not look at {listed_in_order(names)}: {reason}" for reason, names in by_reason.items()]
    unread: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for index, problem in snapshot.unread.items():
        observation = snapshot.observations[index]
        program = observation.command.partition(" ")[0]
        is_needed = problem != "absent" or program in ("ping", "curl", "ss", "ps")
        if is_probed and is_needed and case.devices[observation.device].answered:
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
    left = [need for need in case.needs.values() if not need.hypotheses]
    is_cut_short = is_probed and not assessment.causes and any(need.request.cost < Cost.LOAD for need in left)
    is_blind = bool(spots) or is_cut_short or not case.devices
    if is_cut_short:
        spots.append(f"The deadline came with {counted(len(left), 'probe')} still to run.")
    elif is_probed and left and not assessment.is_settled:
        spots.append(NOT_LOADED)
    unseen = [name for name, device in case.devices.items() if not device.answered and not device.unanswered]
    if unseen and not is_probed:
        spots.append(f"No command was run on {listed_in_order(unseen)}.")
    return spots, is_blind


def _was_pasted(case: Case, need: Need) -> bool:
    """In another spelling. A vendor's brief list of ports has no MTUs or counters, so the long one is still wanted."""
    device = case.devices[need.device]
    tables = {
        Read("addresses"): device.addresses.complete,
        Read("fib"): device.fib.complete,
        Read("processes"): device.processes.complete,
        Read("sockets"): device.tcp_listeners.complete,
    }
    if device.is_network_os:
        tables |= {
            Read("arp"): device.arp.complete,
            Read("bgp"): device.bgp.complete,
            Read("ospf"): device.ospf.complete,
        }
    else:
        tables[Read("interfaces")] = device.addresses.complete
    return isinstance(need.request, Read) and bool(tables.get(need.request))


def _is_unknown_router(case: Case, name: str) -> bool:
    """It takes `show` commands, and nothing tells whose they are."""
    device = case.devices[name]
    commands = [each.command for each in case.snapshot.observations if each.device == name]
    is_told = device.is_network_os or device.config or device.rib or device.sessions or device.interfaces
    return not is_told and any(map(show_command, commands))


def next_steps(assessment: Assessment, is_probed: bool) -> list[str]:
    if assessment.causes:
        return [cause.fix for cause in assessment.causes if cause.fix]
    case = assessment.case
    leads = [finding for finding, _ in assessment.set_aside]
    suspects = [name for finding in leads for name in finding.devices]
    suspects += [name for symptom in assessment.unexplained for name in sorted(symptom.parties)]
    steps = [finding.fix for finding in leads[:2] if finding.fix]
    by_device: defaultdict[str, list[tuple[str, Need]]] = defaultdict(list)
    for (_, command, _), need in case.needs.items():
        if _was_pasted(case, need):
            continue
        if len(command) < 90 and (not is_probed or need.request.cost < Cost.LOAD):
            by_device[need.device].append((command, need))
    order = [name for name in dict.fromkeys([*suspects, *by_device]) if name in by_device]
    for name in order[:MAX_DEVICES]:
        tests_first = sorted(
            by_device[name], key=lambda each: not each[1].hypotheses or each[1].request.cost == Cost.READ
        )
        commands = [command for command, _ in tests_first]
        commands = _ON_MOST_ROUTERS if _is_unknown_router(case, name) else commands
        steps.append(f"On {name}, run: {'; '.join(commands[:MAX_COMMANDS])}")
    if assessment.query.text and not assessment.unexplained and is_probed:
        steps.append("Run this again while the symptom shows, or name the two ends: --symptom 'pc1 cannot reach web2'.")
    return list(dict.fromkeys(steps))
