"""Tells a configuration from other text, and reads it into its device. The engine is imported only when needed."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from rootward.network.bundle import CONFIGURATION_FILE, CONFIGURE, LARGEST_REPLY

if TYPE_CHECKING:
    from rootward.network.device import Device
    from rootward.platforms.output import Output

_COMMAND = re.compile(
    r"^configuration file$|^configure$|\bsh\w* (?:run|start|conf|full)|\bwr\w* t|\bfrr\.conf\b"
    r"|\bmore (?:system:running|nvram:startup)|^show (?:system|firewall|router|vpn) "
    r"|^show(?: *\||$)|^show (?:protocols|policy-options|routing-options|routing-instances)\b|\| *display set",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"(?:hostname|switchname) \S+$|version \d[\w.()-]*(?:;| Bios.*)?$|frr (?:version|defaults) |feature [a-z]"
    r"|int(?:erface)? (?:range )?[A-Za-z][\w-]* ?[\d/.:, -]*(?: point-to-point| vrf \S+)?$|vlan \d[\d,-]*$"
    r"|router (?:bgp|ospf|ospfv3|ospf6|isis|eigrp|rip|static)\b|ip(?:v6)? (?:address|route) [\da-fv]"
    r"|ip(?:v6)? (?:access-list|prefix-list|nat|dhcp|ospf|vrf|routing|cef)\b|access-list \S+ [a-z]|switchport\b"
    r"|route-(?:map|policy) \S|neighbor \S+ [a-z]|network \d\S* (?:mask|area|\d)|address-family [a-z]|no (?:ip|shut)"
    r"|vrf (?:definition|context|instance) |spanning-tree [a-z]|crypto (?:map|isakmp|ipsec|ikev2) |nameif \S+$"
    r"|ipv4 address \d|object(?:-group)? (?:network|service) |service (?:timestamps|password|routing|integrated)"
    r"|set (?:version|system|interfaces|protocols|routing-\w+|policy-options|security|firewall|vlans|groups) "
    r"|(?:system|interfaces|protocols|routing-\w+|policy-options|security|firewall|vlans|groups|unit \d+) \{$"
    r"|(?:group|term|area|policy-statement|filter|security-zone|rule(?:-set)?|from-zone|[a-z]{2}-\d)[^{]* \{$"
    r"|(?:bgp|ospf3?|isis|static|from|then|match) \{$|(?:prefix|community|as-path)-set \S+$|end-(?:policy|set)$"
    r"|(?:nat|static) \(\S+\) |access-group \S+ (?:in|out|global)|security-level \d|route [a-z]\S* [\d.]+ [\d.]+ \d"
    r"|set (?:applications|switch-options|forwarding-options|chassis|snmp|srcintf|dstintf|allowaccess) "
    r"|family \w+ \{$|host-name \S+;$|config (?:system|firewall|router|vpn|global|vdom)\b|edit (?:\d+|\".*\")$"
)
_BANNER = re.compile(
    r"Building configuration\.\.\.|Current configuration ?:|! ?Command: show (?:run|start)|!! IOS XR Configuration"
    r"|## Last (?:commit|changed): |#config-version=|ASA Version \d|! device: \S+ \(|!RANCID-CONTENT-TYPE"
)
_OTHER_TEXT = re.compile(r"[\w./:@()~-]{1,80}[#>$] ?[a-z]|.{0,80}%[A-Z][\w-]*-\d-\w+ ?:|[\w-]+:(?: [|>]-?)?$")
"""A prompt, a log message or a key of YAML."""
_HOSTNAME = re.compile(
    r"^[ \t]*(?:hostname|switchname|set hostname|(?:set (?:groups \S+ )?system )?host-name) \"?([\w.-]+)\"?;?[ \t\r]*$",
    re.MULTILINE,
)
_SAVED = re.compile(r"\bsh\w* start|nvram:startup|\bfrr\.conf\b", re.IGNORECASE)
_RUNNING = re.compile(r"\bsh\w* run|\bwr\w* t", re.IGNORECASE)
_REFUSED = re.compile(r"\s*% ?(?:Invalid|Incomplete|Ambiguous|Unknown command|Permission|Authorization)")
_PLATFORM_KEY = re.compile(rb"^platform:", re.MULTILINE)
USERS_SIGNS: list[re.Pattern[str]] = []
"""The sure signs of the platforms that users have added."""
_HEAD_LINES, _LONGEST_LINE = 400, 300


def take_platform_files(paths: Iterable[Path]) -> list[Path]:
    """Loads those of the files that describe a platform, and gives back the rest."""
    rest = []
    for path in paths:
        try:
            with path.open("rb") as file:
                is_platform = _PLATFORM_KEY.search(file.read(1 << 16)) is not None
        except OSError:
            is_platform = False  # Whoever reads the rest says why.
        if is_platform:
            from rootward.platforms.configs.registry import load_platform

            load_platform(path)
        else:
            rest.append(path)
    return rest


def is_configuration(head: str) -> bool:
    """Whether a text that starts so is a configuration and no more: a session with prompts is not."""
    lines = [text for line in head.splitlines() if (text := line.strip()[:_LONGEST_LINE])]
    # Oxidized and RANCID put the device's inventory first, as comments.
    statements = [text for text in lines if text[0] not in "!#"][:_HEAD_LINES]
    known = [at for at, text in enumerate(statements) if _STATEMENT.match(text)]
    other = [at for at, text in enumerate(statements) if _OTHER_TEXT.match(text)]
    if other and (not known or other[0] < known[0] or len(other) * 4 > len(known)):
        return False
    if any(sign.match(text) for sign in USERS_SIGNS for text in lines[:_HEAD_LINES]):
        return True
    tops = [line for line in head.splitlines() if line[:1].strip("!# \t")]
    is_a_few_lines_to_type = 0 in known and all(map(_STATEMENT.match, tops))
    return (
        is_a_few_lines_to_type
        or any(map(_BANNER.match, lines[:12]))
        or (len(known) >= 2 and len(known) * 12 >= len(statements))
    )


def hostname_in(text: str) -> str | None:
    found = _HOSTNAME.search(text)
    return found[1] if found else None


def is_config_command(command: str) -> bool:
    return _COMMAND.search(command) is not None


def parse(output: "Output", device: "Device") -> bool:
    """False if the text is no known platform's."""
    from rootward.network.config.device import ConfigText
    from rootward.platforms.configs import engine, registry

    command, observation = output.command, output.observation
    is_saved = _SAVED.search(command) is not None and not _RUNNING.search(command)
    earlier = device.saved_config if is_saved else device.running_config
    if command == CONFIGURE:
        earlier = earlier or device.saved_config
    platform: str | None = device.member.platform
    if platform not in registry.platform_names():
        likely = earlier.platform if earlier else device.known_platform
        platform = likely if earlier and command == CONFIGURE else registry.recognize(output.lines, command, likely)
        # A few lines of `show run` may have no mark of any platform, and then most platforms share their syntax.
        platform = platform or ("ios" if command.startswith("sh") and "|" in command else None)
    if not platform or any(map(_REFUSED.match, output.lines[:3] if command != CONFIGURE else ())):
        return False
    is_cut = observation.outcome != "answered" or observation.is_unsure
    is_cut |= command != CONFIGURATION_FILE and len(observation.output) >= LARGEST_REPLY
    text = ConfigText(output.index, command, tuple(output.lines), is_cut)
    before = earlier.texts if earlier and earlier.platform == platform else ()
    config, _, is_understood = engine.read(platform, [*before, text])
    if not is_understood:
        # FRR's package installs a file that sets only where to log.
        return is_saved and any(line.text.startswith("log ") for line in config.lines)
    if is_saved:
        device.saved_config = config
    else:
        device.running_config = config
    if config.bgp and config.bgp.asn:
        device.asn = config.bgp.asn if command == CONFIGURE else device.asn or config.bgp.asn
    if registry.grammar(platform).syntax.is_network_os:
        device.looks_like, device.is_network_os = platform, True
    return True
