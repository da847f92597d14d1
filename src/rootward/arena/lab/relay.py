"""Carries IP frames across a wire late or damaged: the stand-in for netem. A program of its own, run among the wires.

relay.py FROM TO DELAY JITTER CORRUPT SILENT IN_HEADER, in seconds and as a share of the frames.
"""

import os
import random
import select
import socket
import sys
import time
from collections import deque

_IPV4 = 0x0800
_SOL_PACKET, _PACKET_VNET_HDR = 263, 15
_PREAMBLE = 10
"""Before each frame the kernel puts a header that says whether its checksum is still to be filled in."""
_IP = _PREAMBLE + 14
_TCP = 6
_MAX_QUEUE_LENGTH = 10_000


def damaged(frame: bytes, is_silent: bool, chance: random.Random) -> bytes:
    """One bit flipped. Silent damage is to TCP's payload, under a checksum that is made afterwards."""
    flipped = bytearray(frame)
    first = _IP + (frame[_IP] & 15) * 4
    if is_silent:
        if frame[_IP + 9] != _TCP or len(frame) <= first + 12:
            return frame
        first += (frame[first + 12] >> 4) * 4
    else:
        flipped[:_PREAMBLE] = bytes(_PREAMBLE)  # The receiver must now check the sum for itself.
    if first >= len(frame):
        return frame
    flipped[chance.randrange(first, len(frame))] ^= 1 << chance.randrange(8)
    return bytes(flipped)


def with_damaged_header(frame: bytes) -> bytes:
    """One bit of the EtherType flipped. veth has no FCS, and this is damage for which a port does discard a frame."""
    return frame[: _IP - 2] + (_IPV4 ^ 0x0200).to_bytes(2, "big") + frame[_IP:]


def _opened(device: str, protocol: int) -> socket.socket:
    line = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0)
    line.setsockopt(_SOL_PACKET, _PACKET_VNET_HDR, 1)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
    line.bind((device, protocol))
    return line


def main(source: str, sink: str, *numbers: str) -> None:
    delay, jitter, corrupt, is_silent, is_in_header = map(float, numbers)
    inward, outward, chance = _opened(source, _IPV4), _opened(sink, 0), random.Random()
    if os.fork():
        return
    waiting: deque[tuple[float, bytes]] = deque(maxlen=_MAX_QUEUE_LENGTH)
    while True:
        try:
            if select.select([inward], [], [], max(0, waiting[0][0] - time.monotonic()) if waiting else None)[0]:
                frame = inward.recv(1 << 17)
                if chance.random() < corrupt:
                    frame = with_damaged_header(frame) if is_in_header else damaged(frame, bool(is_silent), chance)
                waiting.append((time.monotonic() + delay + chance.uniform(-jitter, jitter), frame))
            while waiting and waiting[0][0] <= time.monotonic():
                outward.send(waiting.popleft()[1])
        except OSError:
            continue  # The cable is cut for now, or the frame is too long for the far port.


if __name__ == "__main__":
    main(*sys.argv[1:])
