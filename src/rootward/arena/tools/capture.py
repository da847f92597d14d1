"""Packet capture: tcpdump on the node, and tshark to read it."""

import os
import secrets
from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.arena.lab.jobs import MAX_REPLY_BYTES, TIMED_OUT
from rootward.arena.sandbox.privileged_reads import PRIVILEGED_READS, TCPDUMP
from rootward.arena.tools.pcap import FILE_HEADER, Capture
from rootward.arena.tools.tool import NodeName, PortName, ToolContext, ToolError
from rootward.arena.tools.traffic import await_text

MAX_CAPTURES = 32

Filter = Annotated[str | None, Field(max_length=1000)]


def packet_capture_start(
    context: ToolContext,
    device: NodeName,
    interface: PortName,
    capture_filter: Annotated[Filter, Field(description="As tcpdump takes it.")] = None,
    max_duration_sec: Annotated[float, Field(gt=0, le=600)] = 30,
    max_packets: Annotated[int, Field(ge=1, le=100_000)] = 2000,
    max_bytes: Annotated[int, Field(ge=0, description="0 for the limit, 16 MiB.")] = 0,
) -> dict[str, Any]:
    """Start capturing on a node's interface, or on "any". Then send traffic, stop it, and inspect it."""
    if len(context.trial.captures) >= MAX_CAPTURES:
        raise ToolError("limit", f"a trial may make {MAX_CAPTURES} captures")
    port = interface if interface == "any" else context.port(device, interface)
    words = ["timeout", f"{max_duration_sec:g}", *TCPDUMP, "-nU", "--immediate-mode", "-i", port, f"-c{max_packets}"]
    node, file = context.require_up(device), os.memfd_create("capture")
    words += ["-w-", "--", *filter(None, [capture_filter])]
    job = context.trial.shell.start(node, words, PRIVILEGED_READS["tcpdump"], output=file)
    capture = Capture(node, job, file, min(max_bytes or MAX_REPLY_BYTES, MAX_REPLY_BYTES) + FILE_HEADER)
    try:
        await_text(job, "listening on", "the capture")
    except ToolError:
        capture.stop()
        raise
    context.trial.captures[name := secrets.token_hex(4)] = capture
    return {"capture_id": name, "status": "running"}


def _found(context: ToolContext, capture_id: str) -> Capture:
    if capture_id not in context.trial.captures:
        raise ToolError("bad_argument", "there is no such capture; packet_capture_start gives its id")
    context.node(context.trial.captures[capture_id].node)
    return context.trial.captures[capture_id]


def packet_capture_stop(context: ToolContext, capture_id: str) -> dict[str, Any]:
    """Stop a capture."""
    capture = _found(context, capture_id)
    size = len(capture.stop())
    return {"capture_id": capture_id, "status": "stopped", "packets": capture.packets, "bytes": size}


def packet_capture_inspect(
    context: ToolContext,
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
    capture = _found(context, capture_id)
    chosen = " and ".join(f"({each})" for each in (display_filter, protocol and protocol.lower()) if each) or "frame"
    options = {
        "summary": ["-q", "-z", f"io,phs,{chosen}", "-z", f"conv,ip,{chosen}"],
        "packets": ["-Y", chosen],
        "protocol": ["-Y", chosen, "-O", (protocol or "").lower()],
        "expert": ["-q", "-z", f"expert,note,{chosen}"],
    }[view]
    with context.trial.shell.start(
        context.require_up(capture.node), ["tshark", "-nr-", *options], given=capture.stop()
    ) as job:
        status, text = job.reply(60)
    text = "".join(line for line in text.splitlines(keepends=True) if not line.startswith("Running as user"))
    if status:
        raise ToolError("timeout" if status == TIMED_OUT else "bad_argument", text[-1000:])
    if view in ("packets", "protocol"):
        gap = "\n" if view == "packets" else "\n\n"
        rows = list(filter(None, text.split(gap)))
        return gap.join([*rows[offset : offset + limit], f"[{len(rows):,} packets match]"])
    return text.strip() or "[no results]"
