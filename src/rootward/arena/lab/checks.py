"""Things that work in a healthy network. A scenario's health is a list of them; a fault's symptom is one that fails."""

import hashlib
import math
import re
import socket
import time
from abc import abstractmethod
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, Tag

from rootward.arena.lab import vty
from rootward.arena.lab.jobs import TIMED_OUT
from rootward.arena.lab.namespaces import LabError, Namespaces
from rootward.model.validation import by_key
from rootward.util.text import counted, listed


class CheckResult(NamedTuple):
    failure: str | None
    seconds: float = 0

    @property
    def passed(self) -> bool:
        return self.failure is None


def _cpu_load_factor() -> float:
    """How many times as long work takes on this machine just now, outside any node, as when it is idle."""
    started, spent = time.monotonic(), time.thread_time()
    hashlib.pbkdf2_hmac("sha256", b"", b"", 150_000)
    return (time.monotonic() - started) / (time.thread_time() - spent)


class _Check(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    at: str
    within: float = Field(default=2, gt=0, le=120)
    """Seconds until it gives up."""
    slowdown: float | None = Field(default=None, gt=1)
    """As a symptom, it also fails when it takes this many times as long as before the fault, load allowed for."""
    usual: float | None = None
    """Seconds that it took before the fault."""

    @property
    @abstractmethod
    def claim(self) -> str:
        """What holds when it passes."""

    @abstractmethod
    def _attempt(self, namespaces: Namespaces) -> CheckResult: ...

    def run(self, namespaces: Namespaces) -> CheckResult:
        try:
            outcome = self._attempt(namespaces)
        except LabError as error:
            return CheckResult(error.cause)
        usual = self.usual or math.inf
        limit = usual * (self.slowdown or math.inf)
        if outcome.passed and outcome.seconds > limit and outcome.seconds > limit * _cpu_load_factor():
            return CheckResult(f"it took {outcome.seconds * 1000:.0f} ms, not {usual * 1000:.0f}", outcome.seconds)
        return outcome


class Ping(_Check):
    ping: str
    via: str | None = None
    """The port or address to send from."""
    size: int = 56
    """Bytes of payload, which may not be fragmented."""
    dscp: int = Field(default=0, ge=0, lt=64)
    count: int | None = Field(default=None, gt=0, le=10_000)
    """Every one must be answered, each `within` its seconds."""
    interval: float = Field(default=0.005, ge=0.002)
    rtt: float | None = None
    """The most milliseconds that the quickest answer may take."""
    within: float = Field(default=1, gt=0, le=120)

    @property
    def claim(self) -> str:
        claim = f"{self.at} pings {self.ping}"
        if self.size != 56:
            claim += f" with {self.size} bytes"
        if self.count:
            claim += " without loss"
        if self.rtt:
            claim += f" within {self.rtt:g} ms"
        return claim

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        count = self.count or 1
        command = ["ping", "-n", "-Mdo", f"-s{self.size}", f"-c{count}", f"-i{self.interval}", f"-W{self.within}"]
        command.append(f"-Q{self.dscp << 2}")
        if self.via:
            command.append(f"-I{self.via}")
        # ping stops waiting at twice the longest round trip so far, so on a busy machine the last answers may be
        # missed. With a deadline it goes on until it has them all, and the sequence numbers show the losses.
        longest = self.within + count * max(self.interval, 0.012)
        if self.count:
            command.append(f"-w{longest + 1:.0f}")
        text = namespaces.run(self.at, [*command, "--", self.ping], longest + 5).text
        answers = re.findall(r"icmp_seq=(\d+) ttl=\d+ time=([\d.]+) ms$(?!\nwrong data)", text, re.MULTILINE)
        answers = [(number, took) for number, took in answers if float(took) <= self.within * 1000]
        lost = count - len({int(number) for number, _ in answers if int(number) <= count})
        if lost:
            return CheckResult("no answer" if lost == count else f"{lost} of {count} were lost")
        quickest = min(float(milliseconds) for _, milliseconds in answers)
        is_late = self.rtt is not None and quickest > self.rtt
        return CheckResult(f"it took {quickest:.0f} ms" if is_late else None, quickest / 1000)


class Http(_Check):
    http: str
    times: int = Field(default=1, gt=0, le=1000)
    """Each on a connection of its own; all must succeed."""
    compressed: bool = False

    @property
    def claim(self) -> str:
        claim = f"{self.at} fetches {self.http}"
        return f"{claim} {self.times} times" if self.times > 1 else claim

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        command = ["curl", "-sSf", "--fail-early", "-m", str(self.within), "-H", "Connection: close"]
        command += ["-w", r"took %{time_total}\n"]
        if self.compressed:
            command.append("--compressed")
        command += ["-o", "/dev/null", "--url", self.http] * self.times
        status, text = namespaces.run(self.at, command, self.within * self.times + 10)
        if status:
            said = re.search(r"curl: \(\d+\) (.*)", text)
            return CheckResult(said[1] if said else "no answer")
        return CheckResult(None, sum(map(float, re.findall(r"took ([\d.]+)", text))))


class Connect(_Check):
    connect: IPv4Address
    port: int = 80
    count: int = Field(default=1, gt=0, le=1000)
    """All are open at once."""

    @property
    def claim(self) -> str:
        return f"{self.at} opens {counted(self.count, 'connection')} to {self.connect}:{self.port}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        script = f"for _ in {{1..{self.count}}}; do exec {{line}}<>/dev/tcp/{self.connect}/{self.port}; echo open; done"
        opened = namespaces.run(self.at, ["bash", "-ec", script], self.within).text.split("\n").count("open")
        return CheckResult(None if opened == self.count else f"{opened} opened")


class Dns(_Check):
    dns: str
    gives: str
    within: float = Field(default=1, gt=0, le=120)

    @property
    def claim(self) -> str:
        return f"{self.at} resolves {self.dns} to {self.gives}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        started = time.monotonic()
        text = namespaces.run(self.at, ["getent", "ahostsv4", "--", self.dns], self.within).text
        answers = set(re.findall(r"^[\d.]+(?= )", text, re.MULTILINE))
        if self.gives in answers:
            return CheckResult(None, time.monotonic() - started)
        return CheckResult(f"the answer is {listed(sorted(answers))}" if answers else f"no answer in {self.within:g} s")


class Bgp(_Check):
    bgp: str
    """The neighbour's address, or its port if it has none."""
    accepts: bool = False
    """At least one IPv4 route of the neighbour's must be accepted."""

    @property
    def claim(self) -> str:
        return f"{self.at} {'accepts routes from' if self.accepts else 'has a BGP session with'} {self.bgp}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        neighbour = vty.ask_json(namespaces, self.at, "bgpd", f"show bgp neighbors {self.bgp}").get(self.bgp, {})
        state = neighbour.get("bgpState", "unknown")
        if state != "Established":
            return CheckResult(f"the session's state is {state}")
        accepted = neighbour.get("addressFamilyInfo", {}).get("ipv4Unicast", {}).get("acceptedPrefixCounter")
        return CheckResult("it accepts none" if self.accepts and not accepted else None)


class Ospf(_Check):
    ospf: str
    """The port."""

    @property
    def claim(self) -> str:
        return f"{self.at} has a full OSPF neighbour on {self.ospf}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        table = vty.ask(namespaces, self.at, "ospfd", "show ip ospf neighbor") or ""
        return CheckResult(None if re.search(rf" Full/.* {re.escape(self.ospf)}:", table) else "it has none")


class Isis(_Check):
    isis: str
    """The port."""

    @property
    def claim(self) -> str:
        return f"{self.at} has an IS-IS neighbour on {self.isis}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        table = vty.ask(namespaces, self.at, "isisd", "show isis neighbor") or ""
        return CheckResult(None if re.search(rf" {re.escape(self.isis)} +\d +Up ", table) else "it has none")


class Routes(_Check):
    routes: tuple[IPv4Network, ...]
    """Exactly these prefixes are in the kernel's main table, and lead somewhere."""

    @property
    def claim(self) -> str:
        return f"{self.at} has routes to {listed(map(str, self.routes))}"

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        try:
            rows = [
                line.split() for line in Path(f"/proc/{namespaces.pid_of(self.at)}/net/route").read_text().splitlines()
            ]
        except OSError:
            return CheckResult("the node is down")
        held = {(socket.ntohl(int(row[1], 16)), int(row[7], 16).bit_count()) for row in rows[1:] if row[0] != "*"}
        missing = [str(route) for route in self.routes if (int(route.network_address), route.prefixlen) not in held]
        return CheckResult(f"it lacks {listed(missing)}" if missing else None)


class Command(_Check):
    command: str
    """A line for `sh -e` that succeeds when all is well. The last line that it prints says what went wrong."""
    says: str

    @property
    def claim(self) -> str:
        return self.says

    def _attempt(self, namespaces: Namespaces) -> CheckResult:
        started = time.monotonic()
        status, text = namespaces.run(self.at, self.command, self.within)
        if status == TIMED_OUT:
            return CheckResult(f"not done in {self.within:g} s")
        said = text.strip().rpartition("\n")[2][:200]
        return CheckResult((said or "it does not") if status else None, time.monotonic() - started)


Check = Annotated[
    Annotated[Ping, Tag("ping")]
    | Annotated[Http, Tag("http")]
    | Annotated[Connect, Tag("connect")]
    | Annotated[Dns, Tag("dns")]
    | Annotated[Bgp, Tag("bgp")]
    | Annotated[Ospf, Tag("ospf")]
    | Annotated[Isis, Tag("isis")]
    | Annotated[Routes, Tag("routes")]
    | Annotated[Command, Tag("command")],
    by_key("check", ("ping", "http", "connect", "dns", "bgp", "ospf", "isis", "routes", "command")),
]
