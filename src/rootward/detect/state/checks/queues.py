"""Queues that delay, damage, starve or overflow."""

from collections.abc import Iterator

from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.acls import AclRule
from rootward.network.device import Device
from rootward.network.queues import Queue
from rootward.network.requests import EXPEDITED, Download, Read, packet_burst, voice_test
from rootward.network.topology import Endpoint
from rootward.network.urls import WebSite

_NARROW = 5e6
"""Bits a second. Below this, a shaper is felt by anything."""
_SHORT = 10
"""Milliseconds. A buffer should hold about one round trip of traffic."""
_SMALL_WINDOW = 65_535
"""Bytes: what TCP has even without window scaling."""


def _leaving(state: NetworkState, device: Device, port: str) -> list[Symptom]:
    end = Endpoint(device.name, port)
    return [
        each
        for each in state.symptoms
        if each.test and (end in each.path.exits or (each.path.is_partial and device.name in each.parties))
    ]


def _rate(bits: float) -> str:
    return f"{bits / 1e6:g} Mbit/s" if bits >= 1e6 else f"{bits / 1e3:g} kbit/s"


def queues(state: NetworkState) -> Iterator[Finding]:
    for device in state.devices.values():
        named = {}
        # Of several on one port, the shaper tells most.
        for queue in sorted(device.queues.rows, key=lambda each: each.rate is not None):
            if found := _named(state, device, queue):
                named[queue.port] = (queue, *found)
        for queue, kind, harm in named.values():
            explains = _leaving(state, device, queue.port)
            # Shapers drop a little as part of their work.
            # Holding packets back counts only where little else is known.
            is_felt = queue.dropped * 100 > (queue.sent or 0) or (queue.held_back and not device.is_fully_read)
            if is_felt and queue.rate:
                said = (
                    f"{device.name} {queue.port} has dropped {queue.dropped} packets, and held back {queue.held_back}"
                )
                explains.append(state.suffer("packet_drops", device.name, said, queue.source, port=queue.port))
            yield Finding(
                type=kind,
                devices=[device.name],
                port=queue.port or None,
                summary=f"A queue on {device.name} {queue.port} {harm}",
                evidence=[queue.source],
                explains=explains,
                confidence=0.93,
                fix=f"Correct or remove it. On {device.name}: tc qdisc del dev {queue.port} root",
            )


def _named(state: NetworkState, device: Device, queue: Queue) -> tuple[str, str] | None:
    if queue.corruption:
        return "link_packet_corruption", f"damages {queue.corruption:g}% of the frames"
    if queue.loss:
        return "silent_egress_packet_loss", f"loses {queue.loss:g}% of the frames"
    if queue.rate and queue.wait is not None and queue.wait < _SHORT:
        far = state.network.far_end(Endpoint(device.name, queue.port))
        own = state.network.address_of(state.devices[far.device]) if far else None
        senders = [each for each in state.network.endpoints if far and each.name != far.device]
        if own and senders:
            why = f"send a burst through the short queue of {device.name}"
            state.ask(senders[0], packet_burst(own.ip), why, "incast_traffic_network_limitation")
        return (
            "incast_traffic_network_limitation",
            f"holds {queue.wait:.0f} ms of traffic at {_rate(queue.rate)}, so bursts overflow it",
        )
    if queue.rate and queue.rate < _NARROW and not (queue.priority == 0 and _has_other_classes(device, queue)):
        return "link_capacity_bottleneck", f"lets only {_rate(queue.rate)} through"
    if queue.packets is not None and queue.packets < 8 and not queue.is_emulator:
        return "incast_traffic_network_limitation", f"holds only {queue.packets} packets"
    if queue.delay and not state.network.serves(device, "dns"):
        return "link_latency", f"delays each frame by {queue.delay:g} ms"
    return None


def _has_other_classes(device: Device, queue: Queue) -> bool:
    return any(each.is_class and each.port == queue.port and each.priority for each in device.queues.rows)


def _remarks_voice(rule: AclRule, port: str) -> bool:
    is_voice = any((EXPEDITED, EXPEDITED) in each.ranges and not each.is_negated for each in rule.on("dscp"))
    is_here = all((port in each.names) != each.is_negated for each in rule.on("out_interface"))
    return is_voice and is_here and rule.sets_dscp not in (None, EXPEDITED)


def voice(state: NetworkState) -> Iterator[Finding]:
    """The class that is served first is the one for expedited traffic (RFC 3246)."""
    first = [
        (device, queue)
        for device in state.devices.values()
        for queue in device.queues.rows
        if queue.is_class and queue.priority == 0 and queue.rate and _has_other_classes(device, queue)
    ]
    usual = sorted(queue.rate or 0 for _, queue in first)[len(first) // 2] if first else 0
    for device, queue in {(device.name, queue.port): (device, queue) for device, queue in reversed(first)}.values():
        port, name = queue.port, device.name
        remarks = [rule for rule in device.acl_rules if _remarks_voice(rule, port)]
        is_small = (queue.rate or 0) <= usual / 4
        far = next(
            (
                next(iter(each.addresses)).ip
                for end in state.network.l2_peers(Endpoint(name, port))
                if (each := state.network.interface(end))
            ),
            None,
        )
        if not far or not (remarks or is_small):
            continue
        why, rivals = f"send voice through {name} {port}", ("vrf_dscp_remarking", "overlay_qos_ef_undersized")
        test = state.test(device, voice_test(far, port), why, *rivals)
        if not test or not state.ask(device, Read("queue_classes", (port,)), why, *rivals, run_id="after voice"):
            continue
        after = device.queues[queue.key]
        if remarks and (after.sent or 0) - (queue.sent or 0) < test.sent / 2:
            symptom = state.suffer(
                "packet_drops",
                name,
                f"Voice from {name} misses its class on {port}, and queues with bulk traffic",
                after.source,
                port=port,
            )
            summary, fix = (
                f"{name} takes the EF mark off voice on its way into {port}",
                f"Remove the rule that sets the DSCP on {name}.",
            )
            yield Finding(
                type="vrf_dscp_remarking",
                devices=[name],
                port=port,
                summary=summary,
                evidence=[remarks[0].source],
                explains=[symptom],
                confidence=0.95,
                fix=fix,
            )
        elif is_small:
            summary = (
                f"The voice class of {name} {port} has {_rate(queue.rate or 0)}, where its siblings have {_rate(usual)}"
            )
            fix = f"Give class {queue.handle} on {port} of {name} {_rate(usual)} again."
            explains = [each for each in state.symptoms if each.test is test]
            yield Finding(
                type="overlay_qos_ef_undersized",
                devices=[name],
                summary=summary,
                evidence=[queue.source],
                explains=explains,
                confidence=0.95,
                fix=fix,
            )


def receive_windows(state: NetworkState) -> Iterator[Finding]:
    for device in state.network.endpoints:
        window = device.stack.max_receive_window
        if not window or window.value >= _SMALL_WINDOW:
            continue
        largest, seen = window
        for server in state.network.servers("web"):
            if (own := state.network.address_of(server)) and server.large_files and server is not device:
                why = f"time downloads by {device.name}, whose TCP window is small"
                state.ask(
                    device,
                    Download(WebSite(str(own.ip)), own.ip, server.large_files[0]),
                    why,
                    "tcp_receive_window_limited",
                )
        yield Finding(
            type="tcp_receive_window_limited",
            devices=[device.name],
            summary=f"The TCP receive window of {device.name} cannot grow past {largest} bytes",
            evidence=[seen],
            explains=[each for each in state.typed("response_slow", "connection_failed") if each.device == device.name],
            confidence=0.94,
            fix=f"On {device.name}: sysctl net.ipv4.tcp_moderate_rcvbuf=1 net.ipv4.tcp_rmem='4096 131072 6291456'",
        )
