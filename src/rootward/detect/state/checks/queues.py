"""Queues that delay, damage, starve or overflow."""

from collections.abc import Iterator, Mapping
from statistics import median_high
from typing import NamedTuple

from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.acls import AclRule
from rootward.network.device import Device
from rootward.network.queues import Queue
from rootward.network.requests import EXPEDITED, Download, Need, Ping, Read, packet_burst, voice_test
from rootward.network.topology import Endpoint
from rootward.network.urls import WebSite

_NARROW = 5e6
"""Bits a second. Below this, a shaper is felt by anything."""
_SHORT = 10
"""Milliseconds. A buffer should hold about one round trip of traffic."""
_FEW_PACKETS = 8
"""Fewer than TCP's first window (RFC 6928)."""
_SMALL_WINDOW = 65_535
"""Bytes: what TCP has even without window scaling."""
_AFTER_VOICE = "after voice"
_SHORT_BUFFER = "short_buffer"


class _Harm(NamedTuple):
    type: str
    reason: str
    params: Mapping[str, str]


def _rate(bits: float) -> str:
    return f"{bits / 1e6:g} Mbit/s" if bits >= 1e6 else f"{bits / 1e3:g} kbit/s"


def _is_served_first(device: Device, queue: Queue) -> bool:
    others = (each for each in device.queues.rows if each.is_class and each.port == queue.port)
    return queue.priority == 0 and any(each.priority for each in others)


def _harm(state: NetworkState, device: Device, queue: Queue) -> _Harm | None:
    if queue.corruption:
        return _Harm("link_packet_corruption", "queue_corrupts", {"percent": f"{queue.corruption:g}"})
    if queue.loss:
        return _Harm("silent_egress_packet_loss", "queue_loses", {"percent": f"{queue.loss:g}"})
    if queue.rate and queue.wait is not None and queue.wait < _SHORT:
        params = {"ms": f"{queue.wait:.0f}", "rate": _rate(queue.rate)}
        return _Harm("incast_traffic_network_limitation", _SHORT_BUFFER, params)
    if queue.rate and queue.rate < _NARROW and not _is_served_first(device, queue):
        return _Harm("link_capacity_bottleneck", "low_shaper_rate", {"rate": _rate(queue.rate)})
    if queue.packets is not None and queue.packets < _FEW_PACKETS and not queue.is_emulator:
        return _Harm("incast_traffic_network_limitation", "few_packets", {"packets": str(queue.packets)})
    if queue.delay and not state.network.serves(device, "dns"):
        return _Harm("link_latency", "queue_delays", {"ms": f"{queue.delay:g}"})
    return None


def _harmful(state: NetworkState, device: Device) -> list[tuple[Queue, _Harm]]:
    """One for each port. Of several, the shaper tells most."""
    rows = sorted(device.queues.rows, key=lambda each: each.rate is not None)
    return list({queue.port: (queue, harm) for queue in rows if (harm := _harm(state, device, queue))}.values())


def _drops_at(state: NetworkState, device: Device, port: str) -> list[Symptom]:
    return [each for each in state.typed("packet_drops") if (each.device, each.port) == (device.name, port)]


def shaper_drops(state: NetworkState) -> Iterator[Symptom]:
    """Shapers drop a little as part of their work. Holding packets back counts only where little else is known."""
    for device in state.devices.values():
        for queue, _ in _harmful(state, device):
            is_felt = queue.dropped * 100 > (queue.sent or 0) or (queue.held_back and not device.is_fully_read)
            if is_felt and queue.rate:
                yield state.symptom(
                    "packet_drops", "shaper_drops", Resource(device.name, queue.port or None), [queue.source],
                    dropped=queue.dropped, held_back=queue.held_back,
                )  # fmt: skip


@check("queues")
def queues(state: NetworkState) -> Iterator[Result]:
    for device in state.devices.values():
        harmful = _harmful(state, device)
        if not harmful and device.queues.rows:
            yield state.normal(device.name, device.queues.rows[0].source)
        for queue, (kind, reason, params) in harmful:
            end = Endpoint(device.name, queue.port)
            if reason == _SHORT_BUFFER:
                yield from _burst(state, end)
            leaving = [
                each
                for each in state.symptoms
                if each.test and (end in each.path.exits or (each.path.is_partial and device.name in each.parties))
            ]
            counted = [each for each in state.typed("packet_drops") if queue.source in each.evidence]
            yield from state.condition(
                kind, reason, Resource(device.name, queue.port or None), [queue.source],
                explains=leaving + counted, basis="observed", blamed=(), is_joint=False, **params,
            )  # fmt: skip


def _burst(state: NetworkState, end: Endpoint) -> Iterator[Need]:
    if not (far := state.network.far_end(end)):
        return
    own = state.network.address_of(state.devices[far.device])
    senders = [each for each in state.network.endpoints if each.name != far.device]
    if own and senders:
        yield need(senders[0].name, packet_burst(own.ip), "why_send_burst", "incast_traffic_network_limitation")


class _VoiceClass(NamedTuple):
    """The class that is served first is the one for expedited traffic (RFC 3246). This one is in doubt."""

    device: Device
    queue: Queue
    """As it was before the test."""
    remark: AclRule | None
    usual_rate: float
    is_small: bool
    request: Ping

    @property
    def reread(self) -> Read:
        return Read("queue_classes", (self.queue.port,))

    def is_bypassed(self, state: NetworkState) -> bool:
        """Whether its counter missed most of the test's packets."""
        test = state.snapshot.result_of(self.device, self.request)
        if not (self.remark and test) or state.snapshot.position(self.device, self.reread, _AFTER_VOICE) is None:
            return False
        return (self.device.queues[self.queue.key].sent or 0) - (self.queue.sent or 0) < test.sent / 2


def _remarks_voice(rule: AclRule, port: str) -> bool:
    is_voice = any((EXPEDITED, EXPEDITED) in each.ranges and not each.is_negated for each in rule.on("dscp"))
    is_here = all((port in each.names) != each.is_negated for each in rule.on("out_interface"))
    return is_voice and is_here and rule.sets_dscp not in (None, EXPEDITED)


def _voice_classes(state: NetworkState) -> Iterator[_VoiceClass]:
    first = [
        (device, queue, queue.rate)
        for device in state.devices.values()
        for queue in device.queues.rows
        if queue.is_class and queue.rate and _is_served_first(device, queue)
    ]
    earliest = {(device.name, queue.port): (device, queue, rate) for device, queue, rate in reversed(first)}
    usual = median_high(rate for _, _, rate in earliest.values()) if first else 0
    for device, queue, rate in earliest.values():
        remark = next((rule for rule in device.acl_rules if _remarks_voice(rule, queue.port)), None)
        is_small = rate <= usual / 4
        peers = filter(None, map(state.network.interface, state.network.l2_peers(Endpoint(device.name, queue.port))))
        far = next((address.ip for each in peers for address in each.addresses), None)
        if far and (remark or is_small):
            yield _VoiceClass(device, queue, remark, usual, is_small, voice_test(far, queue.port))


def misqueued_voice(state: NetworkState) -> Iterator[Symptom]:
    for each in _voice_classes(state):
        if each.is_bypassed(state):
            resource, after = Resource(each.device.name, each.queue.port), each.device.queues[each.queue.key]
            yield state.symptom("packet_drops", "voice_misses_class", resource, [after.source])


@check("queues")
def voice(state: NetworkState) -> Iterator[Result]:
    rivals = "vrf_dscp_remarking", "overlay_qos_ef_undersized"
    for each in _voice_classes(state):
        device, queue = each.device, each.queue
        yield need(device.name, each.request, "why_send_voice", *rivals)
        if not (test := state.snapshot.result_of(device, each.request)):
            continue
        yield need(device.name, each.reread, "why_send_voice", *rivals, run_id=_AFTER_VOICE)
        if each.remark and each.is_bypassed(state):
            yield from state.condition(
                "vrf_dscp_remarking", "ef_remarked", Resource(device.name, queue.port), [each.remark.source],
                explains=_drops_at(state, device, queue.port),
            )  # fmt: skip
        elif each.is_small and not state.snapshot.can_ask(device, each.reread, _AFTER_VOICE):
            yield from state.condition(
                "overlay_qos_ef_undersized", "small_voice_class", Resource(device.name), [queue.source],
                explains=[one for one in state.symptoms if one.test is test],
                port=queue.port, handle=queue.handle, rate=_rate(queue.rate or 0), usual=_rate(each.usual_rate),
            )  # fmt: skip


@check("queues")
def receive_windows(state: NetworkState) -> Iterator[Result]:
    for device in state.network.endpoints:
        if not (window := device.stack.max_receive_window):
            continue
        if window.value >= _SMALL_WINDOW:
            yield state.normal(device.name, window.source)
            continue
        for server in state.network.servers("web"):
            if (own := state.network.address_of(server)) and server.large_files and server is not device:
                request = Download(WebSite(str(own.ip)), own.ip, server.large_files[0])
                yield need(device.name, request, "why_download_with_small_window", "tcp_receive_window_limited")
        slow = [each for each in state.typed("response_slow", "connection_failed") if each.device == device.name]
        yield from state.condition(
            "tcp_receive_window_limited", "small_receive_buffer", Resource(device.name), [window.source],
            explains=slow, size=window.value,
        )  # fmt: skip


SYMPTOM_DETECTORS = (shaper_drops, misqueued_voice)
