"""Sends one host's flows, and takes in those that come to it. A program of its own, run in the host's network.

sender.py START FLOWS, as seconds since 1970 and as JSON: a list of [address, port, bytes, [packets in each second]].
"""

import json
import socket
import sys
import time
from contextlib import suppress

SINK = 5001
_TICK = 0.04


def _bound(port: int) -> socket.socket:
    line = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
    line.setblocking(False)
    line.bind(("", port))
    return line


def main(start: float, flows: list[tuple[str, int, int, list[float]]]) -> None:
    sink, lines, owed, last = _bound(SINK), [_bound(flow[1]) for flow in flows], [0.0] * len(flows), time.time()
    while True:
        time.sleep(_TICK)
        # On a busy machine, making up for lost time in one burst would fill a healthy queue.
        now = time.time()
        second, passed, last = int((now - start) // 1), min(now - last, 3 * _TICK), now
        for number, (address, _, size, rates) in enumerate(flows):
            due, owed[number] = divmod(owed[number] + (rates[second] * passed if 0 <= second < len(rates) else 0), 1)
            for _ in range(int(due)):
                # Unconnected, or the socket's own random hash would pick the path, in place of the ports.
                with suppress(OSError):
                    lines[number].sendto(bytes(size), (address, SINK))
        with suppress(BlockingIOError):
            while True:
                sink.recv(1)


if __name__ == "__main__":
    main(float(sys.argv[1]), json.loads(sys.argv[2]))
