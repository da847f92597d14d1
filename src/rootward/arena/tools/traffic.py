"""Tools that send traffic."""

import json
import re
import shlex
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.arena.lab.jobs import Job
from rootward.arena.sandbox.privileged_reads import PrivilegedRead
from rootward.arena.tools.tool import (
    MAX_WAIT_SECONDS,
    Address,
    NodeName,
    PortName,
    Target,
    TcpPort,
    ToolContext,
    ToolError,
)

_TIMINGS = (
    "namelookup:%{time_namelookup}, connect:%{time_connect}, starttransfer:%{time_starttransfer},"
    " total:%{time_total}, http_code:%{http_code}, size_download:%{size_download}\\n"
)
_IPERF_OPTIONS = re.compile(r"( -[uRJNV1]| --(udp|reverse|json|bidir)| (-[bPlwMStipnkOf]|--dscp) ?\w[\w./]{0,15})*")
_LISTENER = PrivilegedRead("", rights=("NET_BIND_SERVICE",))


def exec_shell(
    context: ToolContext,
    host_name: NodeName,
    command: Annotated[str, Field(max_length=20_000)],
    timeout: Annotated[float, Field(gt=0, description=f"Seconds, cut to {MAX_WAIT_SECONDS}.")] = 10,
) -> str:
    """Run a bash command on a node. It can read and send traffic, but cannot change anything.

    `vtysh -c 'show ...'`, `nft list`, `ovs-ofctl dump-...` and `kubectl get` work. Nothing outlasts the call.
    """
    return context.run(host_name, command, min(timeout, MAX_WAIT_SECONDS))


def ping(
    context: ToolContext,
    host_name: NodeName,
    target: Target,
    count: Annotated[int, Field(ge=1, le=1000)] = 4,
    size: Annotated[int, Field(ge=16, le=65000, description="Bytes of payload, never fragmented.")] = 56,
    interval: Annotated[float, Field(ge=0.01, le=5)] = 0.2,
    interface: PortName | None = None,
    dscp: Annotated[int, Field(ge=0, le=63)] = 0,
) -> str:
    """Ping from a node. Over 20 packets, only the summary is given."""
    words = ["ping", "-n", "-W1", "-Mdo", f"-c{count}", f"-s{size}", f"-i{interval:g}", f"-Q{dscp << 2}"]
    if count > 20:
        words.append("-q")
    if interface:
        words += ["-I", context.port(host_name, interface)]
    return context.run(host_name, [*words, context.address(target)], min(count * interval * 1.5 + 12, MAX_WAIT_SECONDS))


def traceroute(
    context: ToolContext, host_name: NodeName, target: Target, protocol: Literal["icmp", "udp"] = "icmp"
) -> str:
    """List the routers on the way from a node."""
    words = ["traceroute", "-n", "-q1", "-N1", "-w1", "-m20"]
    if protocol == "icmp":
        words.append("-I")
    return context.run(host_name, [*words, context.address(target)], 25)


def path_mtu(context: ToolContext, host_name: NodeName, target: Target) -> dict[str, Any]:
    """Find the largest packet, up to 9,000 bytes, that gets to the target and back. Null if none does."""
    address = context.address(target)

    def passes(size: int) -> bool:
        words = ["ping", "-n", "-Mdo", "-c2", "-i0.05", "-W0.5", f"-s{size - 28}", address]
        return " bytes from " in context.run(host_name, words, 8)

    if not passes(good := 68):
        return {"target": address, "path_mtu": None}
    bad = 9001
    while bad - good > 1:
        good, bad = (middle, bad) if passes(middle := (good + bad) // 2) else (good, middle)
    return {"target": address, "path_mtu": good}


def tcp_connect(context: ToolContext, host_name: NodeName, target: Target, port: TcpPort) -> dict[str, Any]:
    """Open one TCP connection, and say whether it was accepted, refused or left unanswered."""
    address = context.address(target)
    said = context.run(host_name, f"timeout 3 bash -c ': <>/dev/tcp/{address}/{port}'")
    failure = said.partition("\n")[0].rpartition(": ")[2] if ":" in said else "no answer"
    return {"target": address, "port": port, "result": failure if said else "open"}


def dns_lookup(context: ToolContext, host_name: NodeName, name: Target, server: Address | None = None) -> str:
    """Look a name up from a node, with its own resolver or the given one."""
    words = ["dig", "+search", "+time=3", "+tries=1", "+noall", "+comments", "+answer", "+stats", "-q", name]
    if server:
        words.append(f"@{server}")
    return context.run(host_name, words)


def curl_web_test(
    context: ToolContext,
    host_name: NodeName,
    url: Annotated[str, Field(max_length=2000)],
    times: Annotated[int, Field(ge=1, le=100)] = 5,
) -> str:
    """Fetch a URL several times from a node, each on a new connection, and give the timings in seconds."""
    words = ["curl", "-sSg", "--compressed", "-m", "8", "--connect-timeout", "3", "-H", "Connection: close"]
    each = ["-o", "/dev/null", "--url", url]
    return context.run(host_name, [*words, "-w", _TIMINGS, *each * times], min(9 * times, MAX_WAIT_SECONDS))


def iperf_test(
    context: ToolContext,
    client_host_name: NodeName,
    server_host_name: NodeName,
    duration: Annotated[int, Field(ge=1, le=60)] = 10,
    client_args: Annotated[str, Field(max_length=200, description="Such as -u -b 10M, -R or -P 4.")] = "",
    server_args: Annotated[str, Field(max_length=200)] = "",
) -> str:
    """Measure the throughput between two nodes with iperf3."""
    for given in (client_args, server_args):
        if not _IPERF_OPTIONS.fullmatch("".join(f" {word}" for word in given.split())):
            raise ToolError("bad_argument", "the options allowed are -u -R -J -N -b -P -l -w -M -S -t -i -p -n -k -O")
    client, server = context.require_up(client_host_name), context.require_up(server_host_name)
    words = ["iperf3", "-c", context.address(server), "-t", str(duration), "--connect-timeout", "3000", "--forceflush"]
    with context.trial.shell.start(
        server, ["iperf3", "-s", "-1", "--forceflush", *server_args.split()], _LISTENER
    ) as job:
        await_text(job, "listening", "the server")
        return context.run(client, shlex.join(words + client_args.split()), duration + 15)


def active_tcp_probe(
    context: ToolContext,
    source: NodeName,
    destination: NodeName,
    source_port: TcpPort,
    destination_port: TcpPort,
    payload_seed: int,
    payload_size: Annotated[int, Field(ge=1, le=65_000)] = 256,
    packets: Annotated[int, Field(ge=1, le=2000)] = 32,
    destination_address: Address | None = None,
) -> dict[str, Any]:
    """Send known bytes over one TCP 5-tuple to a listener that echoes them, and count those that come back intact.

    Other ports may take another equal-cost path.
    """
    address = destination_address or context.address(context.require_up(destination))
    namespaces, program = (
        context.trial.lab.namespaces,
        [sys.executable, "-IS", str(Path(__file__).with_name("echo.py"))],
    )
    with Job([*namespaces.network_entry(context.require_up(destination)), *program, str(destination_port)]) as listener:
        await_text(listener, "listening", "the listener")
        settings = map(str, (destination_port, address, source_port, payload_seed, payload_size, packets))
        with Job([*namespaces.network_entry(context.require_up(source)), *program, *settings]) as sender:
            status, text = sender.reply(40)
    if status:
        raise ToolError("timeout", "the probe did not end in time")
    return {"destination_address": address, **json.loads(text)}


def await_text(job: Job, text: str, who: str) -> None:
    end = time.monotonic() + 15
    while text not in job.text:
        if (job.has_ended(0.02) and text not in job.text) or time.monotonic() > end:
            raise ToolError("failed", f"{who} did not start: {job.text.strip()[-300:]}")


def run_pingmesh_snapshot(
    context: ToolContext,
    sources: list[NodeName] | None = None,
    targets: list[NodeName] | None = None,
    count: Annotated[int, Field(ge=1, le=50)] = 4,
    high_latency_ms: Annotated[float, Field(gt=0)] = 100,
    max_pairs: Annotated[int, Field(ge=1, le=512)] = 64,
    include_healthy: bool = False,
) -> list[dict[str, Any]]:
    """Ping between the hosts and servers that are meant to reach one another: a summary, then the pairs that fail."""
    every = [str(place["node"]) for place in context.trial.plan.places.get("endpoint", [])]
    senders, receivers = (
        [context.node(name).name for name in dict.fromkeys(given or every)] for given in (sources, targets)
    )
    pairs = _spread(senders, receivers)
    addresses = {name: context.address(name) for name in receivers}
    with ThreadPoolExecutor(16) as pool:
        rows = list(pool.map(_pinger(context, addresses, count, high_latency_ms), pairs[:max_pairs]))
    failing = [row for row in rows if row["status"] != "healthy"]
    summary = {"candidate_pairs": len(pairs), "probed_pairs": len(rows), "anomalies": len(failing)}
    return [{"summary": summary}, *failing, *(row for row in rows if include_healthy and row not in failing)]


def _spread(senders: list[str], receivers: list[str]) -> list[tuple[str, str]]:
    """Every pair, ordered so that any first few involve as many nodes as they can, near and far."""
    size = len(receivers)
    shifts = sorted(range(size), key=lambda shift: (shift + 1) * 0.618 % 1)
    pairs = ((name, receivers[(number + shift) % size]) for shift in shifts for number, name in enumerate(senders))
    return [(sender, receiver) for sender, receiver in pairs if sender != receiver]


def _pinger(
    context: ToolContext, addresses: dict[str, str], count: int, slow: float
) -> Callable[[tuple[str, str]], dict[str, Any]]:
    end = time.monotonic() + MAX_WAIT_SECONDS - 20

    def pinged(pair: tuple[str, str]) -> dict[str, Any]:
        row: dict[str, Any] = {"source": pair[0], "target": pair[1], "address": addresses[pair[1]]}
        if time.monotonic() > end:
            return row | {"status": "unknown", "error": "the snapshot's time was up"}
        try:
            text = context.run(pair[0], ["ping", "-nq", "-W1", "-i0.2", f"-c{count}", row["address"]], count / 5 + 8)
        except ToolError as error:
            return row | {"status": "unknown", "error": str(error)}
        received, times = re.search(r"(\d+) received", text), re.search(r"= [\d.]+/([\d.]+)/", text)
        loss, delay = 100 - 100 * int(received[1] if received else 0) // count, times and float(times[1])
        status = "unreachable" if loss == 100 else "packet_loss" if loss else "healthy"
        status = "high_latency" if not loss and (delay or 0) > slow else status
        return row | {"status": status, "loss_percent": loss, "rtt_avg_ms": delay}

    return pinged
