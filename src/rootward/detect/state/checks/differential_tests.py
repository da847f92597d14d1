"""Faults told from tests alone, where a host's state was read only in part: it fails, and its peers work."""

from collections.abc import Iterator
from dataclasses import dataclass

from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.test_results import TestResult

_SMALL = 200
"""Bytes."""


@dataclass
class _Tests:
    """Those that one endpoint took part in, and everyone else's. A test that may be another's is left out."""

    state: NetworkState
    device: Device

    def __post_init__(self) -> None:
        name = self.device.name
        sure = [test for test in self.state.test_results if not test.is_unsure]
        pairs = [(test, self.state.target_of(test)) for test in sure]
        self.sent = [test for test, far in pairs if test.device == name and far != name]
        self.received = [test for test, far in pairs if far == name and test.device != name]
        self.others = [test for test, far in pairs if name not in (test.device, far)]
        # A target that nobody reaches says nothing about this host.
        reached = {far for test, far in pairs if test.answered} | {name}
        gateway = self.state.network.gateway(self.device)
        telling = [test for test in self.sent if self.state.target_of(test) in reached or test.address == gateway]
        self.pings = [
            test for test in telling + self.received if test.kind == "ping" and test.failure != "not_resolved"
        ]

    def finding(
        self, kind: str, summary: str, failed: list[TestResult], contrast: list[Citation], confidence: float, fix: str
    ) -> Finding:
        explains = [each for each in self.state.symptoms if each.test in failed]
        evidence = [test.source for test in failed[:2]] + contrast[:1]
        return Finding(
            type=kind,
            devices=[self.device.name],
            summary=summary,
            evidence=evidence,
            explains=explains,
            confidence=confidence,
            fix=fix,
        )


def differential_tests(state: NetworkState) -> Iterator[Finding]:
    for device in state.network.endpoints:
        if device.is_fully_read or device.unanswered:
            continue
        tests = _Tests(state, device)
        checks = [_lossy, _stalls] if device.acls.complete else [_no_pings, _no_web, _no_large_packets, _lossy, _stalls]
        yield from filter(None, (check(tests) for check in checks))


def _look_at_filters(name: str) -> str:
    return f"Look for the rule on {name}: nft list ruleset"


def _no_pings(tests: _Tests) -> Finding | None:
    device, name = tests.device, tests.device.name
    if (
        len(tests.pings) < 2
        or any(test.answered for test in tests.pings)
        or not any(test.answered for test in tests.others)
    ):
        return None
    gateway = tests.state.network.gateway(device)
    works = [test.source for test in tests.sent + tests.received if test.kind != "ping" and test.answered]
    if works:
        return tests.finding(
            "icmp_acl_block",
            f"No ping gets to or from {name}, while other traffic does",
            tests.pings,
            works,
            0.8,
            _look_at_filters(name),
        )
    to_gateway = [test for test in tests.pings if test.address == gateway]
    resolved = [each.source for each in device.arp.rows if each.address == gateway and each.mac and not each.is_static]
    others_fail = any(test.kind != "ping" for test in tests.sent)
    if to_gateway and resolved and not others_fail:
        return tests.finding(
            "icmp_acl_block",
            f"{name} finds its gateway by ARP, yet cannot ping it",
            tests.pings,
            resolved,
            0.68,
            _look_at_filters(name),
        )
    unasked = [test for test in tests.pings if test.failure == "no_neighbour" and test.device == name]
    if (
        unasked
        and gateway
        and tests.state.network.owners(gateway)
        and (port := tests.state.network.uplink(device))
        and port.is_up
    ):
        return tests.finding(
            "arp_acl_block",
            f"The port of {name} is up and its gateway is right, yet ARP gets no answer",
            tests.pings,
            [port.source],
            0.62,
            _look_at_filters(name),
        )
    return None


def _no_web(tests: _Tests) -> Finding | None:
    name = tests.device.name
    fetches = [test for test in tests.sent if test.kind == "http"]
    failed = [test for test in fetches if test.has_failed and test.failure == "silence"]
    served = [test for test in tests.others if test.kind == "http" and test.answered]
    pinged = [test.source for test in tests.pings if test.answered]
    servers = {tests.state.target_of(test) or test.target for test in failed}
    # Calls that ran side by side may have had their outputs swapped, so one success in many does not clear it.
    is_theirs_alone = len(servers) > 1 or any(test.target == each.target for test in failed for each in served)
    if not is_theirs_alone or len(failed) < 0.7 * len(fetches) or not served or not pinged:
        return None
    summary = f"{name} can ping, but cannot open a connection to any web server, while others can"
    return tests.finding("http_acl_block", summary, failed, [served[0].source], 0.78, _look_at_filters(name))


def _no_large_packets(tests: _Tests) -> Finding | None:
    small = [test for test in tests.sent if test.kind == "ping" and test.answered and test.size < _SMALL]
    large = [test for test in tests.sent if test.kind == "ping" and _SMALL <= test.size <= 1400]
    if not small or not large or any(test.answered or test.failure == "too_big" for test in large):
        return None
    name, is_refused = tests.device.name, any(test.failure == "prohibited" for test in large)
    summary = f"The small pings of {name} are answered, and its longer ones are not"
    return tests.finding(
        "link_fragmentation_disabled",
        summary,
        large,
        [small[0].source],
        0.85 if is_refused else 0.6,
        _look_at_filters(name),
    )


def _lossy(tests: _Tests) -> Finding | None:
    """Some of its pings get through and some do not, and the pings of others are whole."""
    device, name, network = tests.device, tests.device.name, tests.state.network
    partial = [test for test in tests.pings if test.answered and test.lost]
    elsewhere = [test for test in tests.others if test.kind == "ping" and test.answered and test.lost]
    port = network.uplink(device)
    if not partial or len(elsewhere) >= len(partial):
        return None
    failed = [test for test in tests.pings if test.lost]
    # When a port goes down, the kernel forgets the routes through it, and does not bring the default back.
    if port and port.addresses and device.fib.complete and not network.default_route(device):
        summary = f"The link of {name} comes and goes: pings are lost in part, and its default route is gone"
        return tests.finding(
            "link_flap", summary, failed, [port.source], 0.75, f"Check the cable and the port of {name}."
        )
    is_alone = len({test.device if test.device != name else tests.state.target_of(test) for test in partial}) > 1
    summary = f"The link of {name} loses packets at random, as when frames are damaged"
    confidence = 0.62 if is_alone else 0.45
    return tests.finding(
        "link_packet_corruption",
        summary,
        failed,
        [port.source] if port else [],
        confidence,
        f"On {name}: tc -s qdisc show; ip -s link",
    )


def _stalls(tests: _Tests) -> Finding | None:
    """One web server keeps its clients waiting, while the network and the other servers are well."""
    state, device, name = tests.state, tests.device, tests.device.name
    asked = [test for test in state.tests_of("http") if state.target_of(test) == name and not test.is_unsure]
    well = [test for test in tests.others if test.kind == "http" and test.answered]
    if not well or any(test.lost for test in tests.pings if test in tests.received):
        return None
    stalled = [test for test in asked if test.failure == "stalled"]
    unaccepted = [
        test for test in asked if test.failure == "silence" and any(each.device == test.device for each in well)
    ]
    backlog = [each for each in device.sockets if each.state == "listening" and each.waiting]
    is_full = any(0 < each.unsent <= each.waiting or each.waiting >= 5 for each in backlog)
    if (is_full and (stalled or unaccepted)) or len({test.device for test in unaccepted}) > 1:
        summary = f"{name} has more connections waiting than it can accept, so new ones time out"
        return tests.finding(
            "web_dos_attack",
            summary,
            stalled + unaccepted,
            [each.source for each in backlog],
            0.72 if is_full else 0.62,
            f"See who connects to {name}: ss -tn",
        )
    if len(stalled) > len(asked) / 2 and len({test.device for test in stalled}) > 1:
        summary = f"{name} accepts connections, and then takes far longer over its answer than the other servers"
        return tests.finding(
            "sender_application_delay",
            summary,
            stalled,
            [well[0].source],
            0.66,
            f"Look at the web server and the load on {name}: ps aux",
        )
    return None
