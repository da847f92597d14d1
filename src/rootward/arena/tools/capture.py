"""Packet capture: tcpdump on the node, and tshark to read it."""

import os
import secrets
import struct
from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.arena.lab.jobs import LARGEST_REPLY, TIMED_OUT, Job
from rootward.arena.sandbox.privileged_reads import TCPDUMP, VIEWERS
from rootward.arena.tools.tool import NodeName, PortName, ToolError, Use
from rootward.arena.tools.traffic import await_text

MOST_CAPTURES = 32
_FILE_HEADER, _PACKET_HEADER = 24, 16

Filter = Annotated[str | None, Field(max_length=1000)]


@dataclass
class Capture:
    node: str
    job: Job
    file: int
    most_bytes: int
    data: bytes | None = None
    packets: int = 0

    def __post_init__(self) -> None:
        self._lock = Lock()

    def stop(self) -> bytes:
        """Whole packets only: the last may have been cut short."""
        with self._lock:
            if self.data is None:
                with self.job:
                    self.job.end()
                data, end = os.pread(self.file, self.most_bytes, 0), _FILE_HEADER
                os.close(self.file)
                while end + _PACKET_HEADER <= len(data):
                    after = end + _PACKET_HEADER + struct.unpack_from("=I", data, end + 8)[0]
                    if after > len(data):
                        break
                    end, self.packets = after, self.packets + 1
                self.data = data[:end]
            return self.data


def packet_capture_start(
    use: Use,
    device: NodeName,
    interface: PortName,
    capture_filter: Annotated[Filter, Field(description="As tcpdump takes it.")] = None,
    max_duration_sec: Annotated[float, Field(gt=0, le=600)] = 30,
    max_packets: Annotated[int, Field(ge=1, le=100_000)] = 2000,
    max_bytes: Annotated[int, Field(ge=0, description="0 for the limit, 16 MiB.")] = 0,
) -> dict[str, Any]:
    """Start capturing on a node's interface, or on "any". Then send traffic, stop it, and inspect it."""
    if len(use.desk.captures) >= MOST_CAPTURES:
        raise ToolError("limit", f"a trial may make {MOST_CAPTURES} captures")
    port = interface if interface == "any" else use.port(device, interface)
    words = ["timeout", f"{max_duration_sec:g}", *TCPDUMP, "-nU", "--immediate-mode", "-i", port, f"-c{max_packets}"]
    node, file = use.living(device), os.memfd_create("capture")
    words += ["-w-", "--", *filter(None, [capture_filter])]
    job = use.desk.shell.start(node, words, VIEWERS["tcpdump"], output=file)
    capture = Capture(node, job, file, min(max_bytes or LARGEST_REPLY, LARGEST_REPLY) + _FILE_HEADER)
    try:
        await_text(job, "listening on", "the capture")
    except ToolError:
        capture.stop()
        raise
    use.desk.captures[name := secrets.token_hex(4)] = capture
    return {"capture_id": name, "status": "running"}


def _found(use: Use, capture_id: str) -> Capture:
    if capture_id not in use.desk.captures:
        raise ToolError("bad_argument", "there is no such capture; packet_capture_start gives its id")
    use.node(use.desk.captures[capture_id].node)
    return use.desk.captures[capture_id]


def packet_capture_stop(use: Use, capture_id: str) -> dict[str, Any]:
    """Stop a capture."""
    capture = _found(use, capture_id)
    size = len(capture.stop())
    return {"capture_id": capture_id, "status": "stopped", "packets": capture.packets, "bytes": size}


def packet_capture_inspect(
    use: Use,
    capture_id: str,
    view: Literal["summary", "packets", "protocol", "expert"],
    display_filter: Annotated[Filter, Field(description="As Wireshark takes it.")] = None,
    protocol: Annotated[
        str | None, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.]{0,30}$", description="Such as bgp or dns.")
    ] = None,
    limit: Annotated[int, Field(ge=1, le=1000)] = 50,
    offset: Annotated[int, Field(ge=0)] = 0,
) -> str:
    """Read a capture, and stop it if it runs.

    summary: protocols and conversations. packets: a line each. protocol: one protocol's fields. expert: warnings.
    """
    if view == "protocol" and not protocol:
        raise ToolError("bad_argument", "this view needs a protocol")
    capture = _found(use, capture_id)
    chosen = " and ".join(f"({each})" for each in (display_filter, protocol and protocol.lower()) if each) or "frame"
    options = {
        "summary": ["-q", "-z", f"io,phs,{chosen}", "-z", f"conv,ip,{chosen}"],
        "packets": ["-Y", chosen],
        "protocol": ["-Y", chosen, "-O", (protocol or "").lower()],
        "expert": ["-q", "-z", f"expert,note,{chosen}"],
    }[view]
    with use.desk.shell.start(use.living(capture.node), ["tshark", "-nr-", *options], given=capture.stop()) as job:
        status, text = job.reply(60)
    text = "".join(line for line in text.splitlines(keepends=True) if not line.startswith("Running as user"))
    if status:
        raise ToolError("timeout" if status == TIMED_OUT else "bad_argument", text[-1000:])
    if view in ("packets", "protocol"):
        gap = "\n" if view == "packets" else "\n\n"
        rows = list(filter(None, text.split(gap)))
        return gap.join([*rows[offset : offset + limit], f"[{len(rows):,} packets match]"])
    return text.strip() or "[no results]"
