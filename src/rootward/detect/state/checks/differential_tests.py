"""Faults told from pasted tests alone: one host or one protocol fails, and its like work."""

from collections.abc import Iterator
from dataclasses import dataclass

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding
from rootward.network.device import Citation, Device
from rootward.network.test_results import Trial

_SMALL = 200
"""Bytes."""


@dataclass
class _Tests:
    """Those that one endpoint took part in, and everyone else's. A test that may be another's is left out."""

    case: Case
    device: Device

    def __post_init__(self) -> None:
        name = self.device.name
        sure = [trial for trial in self.case.trials if not trial.is_unsure]
        pairs = [(trial, self.case.target_of(trial)) for trial in sure]
        self.sent = [trial for trial, far in pairs if trial.device == name and far != name]
        self.received = [trial for trial, far in pairs if far == name and trial.device != name]
        self.others = [trial for trial, far in pairs if name not in (trial.device, far)]
        # A target that nobody reaches says nothing about this host.
        reached = {far for trial, far in pairs if trial.answered} | {name}
        gateway = self.case.network.gateway(self.device)
        telling = [trial for trial in self.sent if self.case.target_of(trial) in reached or trial.address == gateway]
        self.pings = [
            trial for trial in telling + self.received if trial.kind == "ping" and trial.failure != "not_resolved"
        ]

    def finding(
        self, kind: str, summary: str, failed: list[Trial], contrast: list[Citation], confidence: float, fix: str
    ) -> Finding:
        explains = [each for each in self.case.symptoms if each.trial in failed]
        evidence = [trial.seen for trial in failed[:2]] + contrast[:1]
        return Finding(
            type=kind,
            devices=[self.device.name],
            summary=summary,
            evidence=evidence,
            explains=explains,
            confidence=confidence,
            fix=fix,
        )


def contrasts(case: Case) -> Iterator[Finding]:
    for device in case.network.endpoints if not case.facts.is_probed else ():
        tests = _Tests(case, device)
        checks = (_no_pings, _no_web, _no_large_packets) * ("filters" not in device.whole) + (_lossy, _stalls)
        yield from filter(None, (check(tests) for check in checks))


def _look_at_filters(name: str) -> str:
    return f"Look for the rule on {name}: nft list ruleset"


def _no_pings(tests: _Tests) -> Finding | None:
    device, name = tests.device, tests.device.name
    if (
        len(tests.pings) < 2
        or any(trial.answered for trial in tests.pings)
        or not any(trial.answered for trial in tests.others)
    ):
        return None
    gateway = tests.case.network.gateway(device)
    works = [trial.seen for trial in tests.sent + tests.received if trial.kind != "ping" and trial.answered]
    if works:
        return tests.finding(
            "icmp_acl_block",
            f"No ping gets to or from {name}, while other traffic does",
            tests.pings,
            works,
            0.8,
            _look_at_filters(name),
        )
    to_gateway = [trial for trial in tests.pings if trial.address == gateway]
    resolved = [each.seen for each in device.neighbours if each.address == gateway and each.mac and not each.is_fixed]
    others_fail = any(trial.kind != "ping" for trial in tests.sent)
    if to_gateway and resolved and not others_fail:
        return tests.finding(
            "icmp_acl_block",
            f"{name} finds its gateway by ARP, yet cannot ping it",
            tests.pings,
            resolved,
            0.68,
            _look_at_filters(name),
        )
    unasked = [trial for trial in tests.pings if trial.failure == "no_neighbour" and trial.device == name]
    if (
        unasked
        and gateway
        and tests.case.network.owners(gateway)
        and (port := tests.case.network.uplink(device))
        and port.is_up
    ):
        return tests.finding(
            "arp_acl_block",
            f"The port of {name} is up and its gateway is right, yet ARP gets no answer",
            tests.pings,
            [port.seen],
            0.62,
            _look_at_filters(name),
        )
    return None


def _no_web(tests: _Tests) -> Finding | None:
    name = tests.device.name
    fetches = [trial for trial in tests.sent if trial.kind == "http"]
    failed = [trial for trial in fetches if trial.has_failed and trial.failure == "silence"]
    served = [trial for trial in tests.others if trial.kind == "http" and trial.answered]
    pinged = [trial.seen for trial in tests.pings if trial.answered]
    servers = {tests.case.target_of(trial) or trial.target for trial in failed}
    # Calls that ran side by side may have had their outputs swapped, so one success in many does not clear it.
    is_theirs_alone = len(servers) > 1 or any(trial.target == each.target for trial in failed for each in served)
    if not is_theirs_alone or len(failed) < 0.7 * len(fetches) or not served or not pinged:
        return None
    summary = f"{name} can ping, but cannot open a connection to any web server, while others can"
    return tests.finding("http_acl_block", summary, failed, [served[0].seen], 0.78, _look_at_filters(name))


def _no_large_packets(tests: _Tests) -> Finding | None:
    small = [trial for trial in tests.sent if trial.kind == "ping" and trial.answered and trial.size < _SMALL]
    large = [trial for trial in tests.sent if trial.kind == "ping" and _SMALL <= trial.size <= 1400]
    if not small or not large or any(trial.answered or trial.failure == "too_big" for trial in large):
        return None
    name, is_refused = tests.device.name, any(trial.failure == "prohibited" for trial in large)
    summary = f"The small pings of {name} are answered, and its longer ones are not"
    return tests.finding(
        "link_fragmentation_disabled",
        summary,
        large,
        [small[0].seen],
        0.85 if is_refused else 0.6,
        _look_at_filters(name),
    )


def _lossy(tests: _Tests) -> Finding | None:
    """Some of its pings get through and some do not, and the pings of others are whole."""
    device, name, network = tests.device, tests.device.name, tests.case.network
    partial = [trial for trial in tests.pings if trial.answered and trial.lost]
    elsewhere = [trial for trial in tests.others if trial.kind == "ping" and trial.answered and trial.lost]
    port = network.uplink(device)
    if not partial or len(elsewhere) >= len(partial):
        return None
    failed = [trial for trial in tests.pings if trial.lost]
    # When a port goes down, the kernel forgets the routes through it, and does not bring the default back.
    if port and port.addresses and "fib" in device.whole and not network.default_route(device):
        summary = f"The link of {name} comes and goes: pings are lost in part, and its default route is gone"
        return tests.finding(
            "link_flap", summary, failed, [port.seen], 0.75, f"Check the cable and the port of {name}."
        )
    is_impaired = port is not None and port.discipline == "netem"
    is_alone = len({trial.device if trial.device != name else tests.case.target_of(trial) for trial in partial}) > 1
    summary = f"The link of {name} loses packets at random, as when frames are damaged"
    confidence = 0.8 if is_impaired else 0.62 if is_alone else 0.45
    return tests.finding(
        "link_packet_corruption",
        summary,
        failed,
        [port.seen] if port else [],
        confidence,
        f"On {name}: tc -s qdisc show; ip -s link",
    )


def _stalls(tests: _Tests) -> Finding | None:
    """One web server keeps its clients waiting, while the network and the other servers are well."""
    case, device, name = tests.case, tests.device, tests.device.name
    asked = [trial for trial in case.trials_of("http") if case.target_of(trial) == name and not trial.is_unsure]
    well = [trial for trial in tests.others if trial.kind == "http" and trial.answered]
    if not well or any(trial.lost for trial in tests.pings if trial in tests.received):
        return None
    stalled = [trial for trial in asked if trial.failure == "stalled"]
    unaccepted = [
        trial for trial in asked if trial.failure == "silence" and any(each.device == trial.device for each in well)
    ]
    backlog = [each for each in device.sockets if each.state == "LISTEN" and each.waiting]
    is_full = any(0 < each.unsent <= each.waiting or each.waiting >= 5 for each in backlog)
    if (is_full and (stalled or unaccepted)) or len({trial.device for trial in unaccepted}) > 1:
        summary = f"{name} has more connections waiting than it can accept, so new ones time out"
        return tests.finding(
            "web_dos_attack",
            summary,
            stalled + unaccepted,
            [each.seen for each in backlog],
            0.72 if is_full else 0.62,
            f"See who connects to {name}: ss -tn",
        )
    if len(stalled) > len(asked) / 2 and len({trial.device for trial in stalled}) > 1:
        summary = f"{name} accepts connections, and then takes far longer over its answer than the other servers"
        return tests.finding(
            "sender_application_delay",
            summary,
            stalled,
            [well[0].seen],
            0.66,
            f"Look at the web server and the load on {name}: ps aux",
        )
    return None
