"""Serves the kernel's counters of each node under node_exporter's names. A program of its own, run among the wires.

exporter.py PID:DESCRIPTOR..., a node's first process and the listening socket to answer on for it.

A node_exporter on every node of several labs takes more than two cores at one scrape a second.
"""

import ctypes
import os
import socket
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# From linux/rtnetlink.h, if_link.h and gen_stats.h.
_GET_LINK, _GET_QDISC, _DUMP, _LAST_MESSAGES = 18, 38, 0x301, (2, 3)
_NAME, _OPERSTATE, _STATS64, _CARRIER, _CARRIER_CHANGES, _UP = 3, 16, 23, 33, 35, 6
_KIND, _OPTIONS, _STATS, _TBF_PARAMETERS = 1, 2, 3, 1
_OF_A_PORT = [
    *(f"{way}_{what}" for what in ("packets", "bytes", "errs", "drop") for way in ("receive", "transmit")),
    "receive_multicast",
    "transmit_colls",
]
_OF_A_QUEUE = ("bytes_total", "packets_total", "drops_total", "overlimits_total", "current_queue_length", "backlog")
_OF_A_NODE = {
    "Icmp": ("InErrors", "InMsgs", "OutMsgs"),
    "Tcp": ("InErrs", "InSegs", "OutSegs", "RetransSegs"),
    "Udp": ("InErrors", "InDatagrams", "OutDatagrams", "NoPorts", "RcvbufErrors"),
}


def _attributes(data: bytes) -> dict[int, bytes]:
    found, at = {}, 0
    while at < len(data):
        length, kind = struct.unpack_from("HH", data, at)
        found[kind & 0x3FFF], at = data[at + 4 : at + length], at + (length + 3 & ~3)
    return found


def _dump(line: socket.socket, request: int, header: int) -> Iterator[tuple[int, dict[int, bytes]]]:
    """Each port's index, with its attributes."""
    line.send(struct.pack("IHHII", 16 + header, request, _DUMP, 0, 0) + bytes(header))
    while True:
        data, at = line.recv(1 << 16), 0
        while at < len(data):
            length, kind = struct.unpack_from("IH", data, at)
            if kind in _LAST_MESSAGES:
                return
            yield struct.unpack_from("i", data, at + 20)[0], _attributes(data[at + 16 + header : at + length])
            at += length


def _metrics(pid: str, line: socket.socket) -> Iterator[str]:
    rows, labels = [row.split() for row in Path(f"/proc/{pid}/net/snmp").read_text().splitlines()], {}
    for index, port in _dump(line, _GET_LINK, 16):
        labels[index] = label = f'device="{port[_NAME][:-1].decode()}"'
        for name, value in zip(_OF_A_PORT, struct.unpack_from("10Q", port[_STATS64]), strict=True):
            yield f"network_{name}_total{{{label}}} {value}"
        yield f"network_up{{{label}}} {int(port[_OPERSTATE][0] == _UP)}"
        yield f"network_carrier{{{label}}} {port[_CARRIER][0]}"
        yield f"network_carrier_changes_total{{{label}}} {struct.unpack('I', port[_CARRIER_CHANGES])[0]}"
    for index, queue in _dump(line, _GET_QDISC, 20):
        if queue[_KIND] == b"tbf\0":
            # veth always reports 10 Gbit/s. A real port reports the rate that it sends at.
            [rate] = struct.unpack_from("8xI", _attributes(queue[_OPTIONS])[_TBF_PARAMETERS])
            yield f"network_speed_bytes{{{labels[index]}}} {rate}"
            for name, value in zip(_OF_A_QUEUE, struct.unpack_from("Q3I8x2I", queue[_STATS]), strict=True):
                yield f'qdisc_{name}{{{labels[index]},kind="tbf"}} {value}'
    for names, values in zip(rows[::2], rows[1::2], strict=True):
        for name in _OF_A_NODE.get(protocol := names[0].rstrip(":"), ()):
            yield f"netstat_{protocol}_{name} {values[names.index(name)]}"


def _serve(pid: str, descriptor: str) -> None:
    """Each node has a thread in its network. Once the node is dead, scrapes time out."""
    with Path(f"/proc/{pid}/ns/net").open() as network:
        if ctypes.CDLL(None, use_errno=True).setns(network.fileno(), 0):
            raise OSError(os.strerror(ctypes.get_errno()))
    line, listener = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW), socket.socket(fileno=int(descriptor))
    with suppress(FileNotFoundError, ProcessLookupError):
        while True:
            with listener.accept()[0] as scraper, suppress(ConnectionError):
                while scraper.recv(4096):
                    body = "".join(f"node_{row}\n" for row in _metrics(pid, line))
                    scraper.sendall(f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())


if __name__ == "__main__":
    for word in sys.argv[1:]:
        threading.Thread(target=_serve, args=word.split(":")).start()
