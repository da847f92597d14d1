"""With no cause found: the commands whose output would tell most, on the devices that are most in question."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.causal.assessment import Assessment
from rootward.detect.state.state import NetworkState
from rootward.network.requests import Cost, Need, Read
from rootward.platforms.vendors.typed import ON_MOST_ROUTERS, show_command

MAX_DEVICES = 3
MAX_COMMANDS = 5
_LONGEST_COMMAND = 90


def commands_to_run(assessment: Assessment, is_probed: bool) -> Iterator[tuple[str, list[str]]]:
    state = assessment.found.state
    suspects = [name for root in assessment.analysis.roots if root.is_rejected for name in root.anomaly.blamed]
    suspects += [name for symptom in assessment.unexplained for name in sorted(symptom.parties)]
    by_device: defaultdict[str, list[tuple[str, Need]]] = defaultdict(list)
    for (_, command, _), need in assessment.found.needs.items():
        is_allowed = not is_probed or need.request.cost < Cost.LOAD
        if is_allowed and len(command) < _LONGEST_COMMAND and not _was_pasted(state, need):
            by_device[need.device].append((command, need))
    for name in [name for name in dict.fromkeys([*suspects, *by_device]) if name in by_device][:MAX_DEVICES]:
        wanted = sorted(by_device[name], key=lambda each: not each[1].hypotheses or each[1].request.cost == Cost.READ)
        commands = ON_MOST_ROUTERS if _is_unknown_router(state, name) else [command for command, _ in wanted]
        yield name, commands[:MAX_COMMANDS]


def _was_pasted(state: NetworkState, need: Need) -> bool:
    """In another spelling. A vendor's brief list of ports has no MTUs or counters, so the long one is still wanted."""
    device = state.devices[need.device]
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


def _is_unknown_router(state: NetworkState, name: str) -> bool:
    """It takes `show` commands, and nothing tells whose they are."""
    device = state.devices[name]
    commands = [each.command for each in state.snapshot.observations if each.device == name]
    is_told = device.is_network_os or device.config or device.rib or device.sessions or device.interfaces
    return not is_told and any(map(show_command, commands))
