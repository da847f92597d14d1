"""FRR's configuration, by section. Keywords mark the sections, since a saved file may have any indentation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.network.device import Citation, Device
from rootward.platforms.output import Output

_TOP_LEVEL = re.compile(
    r"ip (?:route|prefix-list|protocol) |access-list |bgp (?:\S+-list|as-path|route-map) |frr |hostname |log |debug "
)
_HEADING = re.compile(r"(router (?:bgp|ospf|isis))\b|interface (\S+)|route-map (\S+) (permit|deny) (\d{1,10})$")
_OTHER_HEADING = re.compile(r"(?:router|vrf|line|key chain|segment-routing|bfd|rpki)(?: \S+){0,2}$")


class Line(NamedTuple):
    found: re.Match[str]
    seen: Citation

    def __call__(self, group: int = 1) -> str:
        return self.found[group] or ""


@dataclass
class Section:
    lines: list[Citation] = field(default_factory=list)
    """Its heading comes first."""

    def all(self, pattern: str) -> Iterator[Line]:
        """The lines that start so."""
        return (Line(found, line) for line in self.lines if (found := re.match(pattern, line.text)))

    def find(self, pattern: str) -> Line | None:
        """The last one, as it overrides the rest."""
        return next(reversed(list(self.all(pattern))), None)

    def __bool__(self) -> bool:
        return bool(self.lines)


class MapEntry(NamedTuple):
    order: int
    permits: bool
    section: Section


@dataclass
class RouterConfig:
    top: Section = field(default_factory=Section)
    bgp: Section = field(default_factory=Section)
    """With what it says of IPv4 unicast."""
    evpn: Section = field(default_factory=Section)
    vnis: dict[int, Section] = field(default_factory=dict)
    ospf: Section = field(default_factory=Section)
    isis: Section = field(default_factory=Section)
    interfaces: dict[str, Section] = field(default_factory=dict)
    route_maps: dict[str, list[MapEntry]] = field(default_factory=dict)
    every_line: list[Citation] = field(default_factory=list)

    @property
    def protocols(self) -> dict[str, Section]:
        sections = {"bgp": self.bgp, "ospf": self.ospf, "isis": self.isis}
        return {name: section for name, section in sections.items() if section}

    @property
    def asn(self) -> int | None:
        heading = self.bgp.find(r"router bgp (\d{1,10})")
        return int(heading()) if heading else None

    @property
    def peers(self) -> list[str]:
        groups = {line() for line in self.bgp.all(r"neighbor (\S+) peer-group$")}
        named = (line() for line in self.bgp.all(r"neighbor (\S+) (?:interface )?(?:remote-as|peer-group) \S"))
        return [peer for peer in dict.fromkeys(named) if peer not in groups]

    def of_peer(self, peer: str, setting: str) -> Line | None:
        """The peer's own setting, or else its group's."""
        group = self.bgp.find(rf"neighbor {re.escape(peer)} (?:interface )?peer-group (\S+)")
        names = (peer, group()) if group else (peer,)
        return next(filter(None, (self.bgp.find(rf"neighbor {re.escape(name)} {setting}") for name in names)), None)

    def of_port(self, port: str, setting: str) -> Line | None:
        return self.interfaces.get(port, Section()).find(setting)


def parse(output: Output, device: Device) -> bool:
    is_running = bool(output.first(re.compile("^Current configuration:$")))
    is_saved = re.search(r"frr\.conf", output.command) and output.first(re.compile(r"^(?:frr|router|hostname) "))
    if not is_saved and "frr.conf" in output.command and output.first(re.compile("^log syslog")):
        return True  # As the package installs it. It sets up no routing.
    # A routing table that is cut off may follow a configuration that is whole.
    if not (is_running or is_saved) or not (output.is_whole or ("end" in output.lines and "|" not in output.command)):
        return False
    config = RouterConfig()
    section = router = config.top
    lines = output.lines[output.lines.index("Current configuration:") + 1 :] if is_running else output.lines
    for seen in (output.quote(line) for line in lines if line.strip() and line.strip()[0] not in "!#"):
        text = seen.text
        if text == "end":
            break
        if text.startswith("exit"):
            section = router = config.top if text == "exit" else router
            section = config.evpn if text == "exit-vni" else section
            continue
        if heading := _HEADING.match(text):
            section = router = _opened(config, heading, text)
        elif _OTHER_HEADING.match(text) and not text.startswith("rpki "):
            section = router = Section()
        elif router is config.bgp and text.startswith("address-family"):
            section = config.evpn if "evpn" in text else router if re.search("ipv4( unicast)?$", text) else Section()
        elif router is config.bgp and (vni := re.match(r"vni (\d{1,8})$", text)):
            section = config.vnis.setdefault(int(vni[1]), Section())
        (config.top if _TOP_LEVEL.match(text) else section).lines.append(seen)
        config.every_line.append(seen)
    device.asn = device.asn or config.asn
    if is_running:
        device.running_config = config
    else:
        device.saved_config = config
    return True


def _opened(config: RouterConfig, heading: re.Match[str], text: str) -> Section:
    if heading[2]:
        return config.interfaces.setdefault(heading[2], Section())
    if heading[3]:
        entry = MapEntry(int(heading[5]), heading[4] == "permit", Section())
        config.route_maps.setdefault(heading[3], []).append(entry)
        return entry.section
    if " vrf " in text:
        return Section()
    return {"router bgp": config.bgp, "router ospf": config.ospf, "router isis": config.isis}[heading[1]]
