"""Takes apart one notification as Net-SNMP's snmptrapd writes it, to its own log or to syslog."""

import re
from typing import NamedTuple

from rootward.model.evidence import SignatureMatch

_PROTOCOL = r"(?:DTLS)?(?:UDP|TCP)(?:/IPv6)?: ?"
_SENDER = "|".join(
    (
        # With -n, the transport stands for the host's name too.
        rf"(?:{_PROTOCOL}\S+|(?P<host>\S{{1,255}})) \[{_PROTOCOL}\[(?P<address>[\w.:%]{{1,60}})\]\S{{0,200}}\]:",
        r"(?P<agent_name>[^\s(]{1,255}) ?(?:\[(?P<agent>[\w.:]{1,60})\] ?)?\(via .{1,300}?SNMP v1(?:, community \S*)?",
        r"(?P<logged_agent>[\w.:-]{1,255}):(?= [A-Za-z ]{1,40} Trap \()",
    )
)
"""Versions 2c and 3, then version 1 in its log and in syslog. The forms are in net-snmp's snmptrapd_handlers.c."""
HEADER = re.compile(rf"(?:(?P<timestamp>\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d) )?(?:{_SENDER})")

# rsyslog writes a newline as #012 and a tab as #011. In syslog, snmptrapd itself puts commas between bindings.
_BETWEEN = re.compile(r"[\t\n]|#01[12]|, (?=\S{1,400} = )")
_BINDING = re.compile(r"(\S{1,400}) = (?:[\w-]{1,20}: )?(.*)", re.DOTALL)
_VERSION_1 = re.compile(r"(?:(\S*[.:]\S*) )?([A-Za-z ]{1,40}) Trap \((?:\S{1,60}::)?\.?(\w{1,60})\) Uptime")
_FIRST_INDEX = re.compile(r"[A-Za-z]\w*\.([\d.]{1,100})=")
_GENERIC = {
    "Cold Start": "coldStart",
    "Warm Start": "warmStart",
    "Link Down": "linkDown",
    "Link Up": "linkUp",
    "Authentication Failure": "authenticationFailure",
}
_STEMS = {"iso": "1", "enterprises": "1.3.6.1.4.1", "mib-2": "1.3.6.1.2.1", "snmpModules": "1.3.6.1.6.3"}
_TRAP_OID = ("snmpTrapOID.0", "1.3.6.1.6.3.1.1.4.1.0")
_FORWARDED_FOR = ("snmpTrapAddress.", "1.3.6.1.6.3.18.1.3.")
"""RFC 3584, 3.1: a proxy that forwards a notification adds its origin."""
_UPTIME = ("sysUpTime", "1.3.6.1.2.1.1.3.0")
_COMMUNITY = ("snmpTrapCommunity", "1.3.6.1.6.3.18.1.4.")
_PORTS = (("ifName.", "1.3.6.1.2.1.31.1.1.1.1."), ("ifDescr.", "1.3.6.1.2.1.2.2.1.2."))
_INDEX = ("ifIndex", "1.3.6.1.2.1.2.2.1.1.")
_NO_NAME = (None, "<UNKNOWN>", "0.0.0.0")


class Trap(NamedTuple):
    timestamp: str | None
    device: str | None
    name: str | None
    bindings: str
    port: str | None

    def with_its_places(self, meaning: SignatureMatch) -> SignatureMatch:
        """Many notifications name their subject only by a table index, which still tells two subjects apart."""
        if self.port or meaning.port or meaning.peer or meaning.part:
            return meaning._replace(port=meaning.port or self.port)
        index = _FIRST_INDEX.match(self.bindings)
        return meaning._replace(part=f"index {index[1]}") if index and index[1] != "0" else meaning

    @property
    def text(self) -> str:
        """On one line, with short names."""
        return " ".join(filter(None, [self.timestamp, self.device, f"{self.name or 'trap'}: {self.bindings}"])).rstrip(
            ": "
        )


def parse_trap(text: str) -> Trap | None:
    header = HEADER.match(text)
    if header is None:
        return None
    name = None
    bindings: dict[str, str] = {}
    for part in _BETWEEN.split(text[header.end() :]):
        if old := _VERSION_1.match(part.strip()):
            specific = f"{_short(old[1])}.0.{old[3]}" if old[1] and old[3].isdigit() else old[3]
            name = _GENERIC.get(old[2], specific)
        elif binding := _BINDING.match(part.strip()):
            key, value = _short(binding[1]), binding[2].strip().strip('"')
            if key in _TRAP_OID:
                name = _short(value)
            elif not key.startswith(_UPTIME + _COMMUNITY):
                bindings[key] = value
    ports = [value for keys in _PORTS for key, value in bindings.items() if key.startswith(keys)]
    ports += [f"ifIndex{value}" for key, value in bindings.items() if key.startswith(_INDEX)]
    origins = [bindings.pop(key) for key in list(bindings) if key.startswith(_FORWARDED_FOR)]
    via = re.search(r"\(via \S+ ?\[([\w.:%]+)\]", header[0])
    names = [*origins, *header.group("host", "address", "agent_name", "agent", "logged_agent"), via and via[1]]
    said = " ".join(f"{key}={value}" for key, value in bindings.items())
    device = next((each for each in names if each not in _NO_NAME), None)
    return Trap(header["timestamp"], device, name, said, next(iter(ports), None))


def is_continued_by(line: str) -> bool:
    """Whether a line of snmptrapd's log belongs to the notification above it."""
    return bool(_VERSION_1.match(line.strip()) or _BINDING.match(line.strip()))


def _short(oid: str) -> str:
    """`IF-MIB::linkDown` is linkDown. An object whose MIB was not loaded is all numbers."""
    stem, dot, rest = oid.rpartition("::")[2].lstrip(".").partition(".")
    return _STEMS.get(stem, stem) + dot + rest
