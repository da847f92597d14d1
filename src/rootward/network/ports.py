"""One identity for a port, however it is written."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

PortKind = Literal["physical", "bundle", "logical"]

# A device accepts any start of a family's name. Where two families start alike, the first one wins.
_FAMILIES: dict[str, tuple[str, ...]] = {
    "ethernet": (),
    "gigabitethernet": ("gige", "ge", "gigeth"),
    "fastethernet": ("fe",),
    "tengigabitethernet": ("tengige", "xge", "xgigabitethernet", "10ge"),
    "twogigabitethernet": (),
    "twentyfivegigabitethernet": ("twentyfivegige", "tf", "25ge"),
    "fortygigabitethernet": ("fortygige", "fge", "40ge"),
    "fivegigabitethernet": (),
    "fiftygigabitethernet": ("fiftygige",),
    "hundredgigabitethernet": ("hundredgige", "hge", "100ge"),
    "twohundredgigabitethernet": ("twohundredgige", "th"),
    "fourhundredgigabitethernet": ("fourhundredgige", "fh", "400ge"),
    "portchannel": (),
    "bundleether": ("be",),
    "management": ("mgmt", "mgmteth", "mg"),
    "loopback": (),
    "vlan": ("vlanif",),
    "tunnel": (),
    "serial": (),
    "optics": (),
}
_ALIASES = {alias: family for family, aliases in _FAMILIES.items() for alias in aliases}
_BUNDLES = {"portchannel", "bundleether", "ae", "bond", "ethtrunk", "lag", "reth", "bridgeaggregation", "team"}
_BUNDLES |= {"lagg", "trk", "bagg"}
_LOGICAL = {"loopback", "vlan", "tunnel", "tunnelte", "tunnelip", "irb", "bvi", "bdi", "nve", "vxlan", "st", "gr"}
_LOGICAL |= {"br", "wg", "tun", "tap", "dialer", "virtualaccess", "null", "docker", "vtep", "vmbr", "virbr"}
_NAME = re.compile(r"((?:\d{1,3}(?=ge))?[a-z][a-z_ -]{0,40}?)?([ -]?)(\d[\d/:-]{0,40})(?:\.(\d{1,10}))?")


class PortKey(NamedTuple):
    """What is the same in `Hu0/0/0/8` and `HundredGigE0/0/0/8`."""

    family: str
    number: str
    unit: str = ""


@lru_cache(maxsize=1 << 16)
def port_key(name: str) -> PortKey:
    folded = name.strip().lower()
    # eth0 is the management port of a Linux-based switch, whose first front port may be Ethernet0.
    parts = _NAME.fullmatch(folded) if folded != "eth0" else None
    if not parts:
        return PortKey(folded, "")
    letters, gap, number, unit = parts.groups("")
    letters = re.sub("[ _-]", "", letters)
    # Junos names are never shortened: et-0/0/1 is not a short form of Ethernet0/0/1.
    if letters == "port":
        letters = "optics" if gap == " " else letters  # "Port 49" is just 49. FortiOS's port3 is no port-channel.
    elif not (gap == "-" and len(letters) == 2):
        letters = _family(letters)
    # Unit 0 is how Junos speaks of the port itself.
    return PortKey(letters, number.replace("-", "/"), "" if unit == "0" else unit)


def _family(letters: str) -> str:
    if not letters or letters in _ALIASES:
        return _ALIASES.get(letters, "optics")  # A bare number names whatever port sits there.
    return next((family for family in _FAMILIES if family.startswith(letters)), letters)


def is_port_name(word: str) -> bool:
    key = port_key(word)
    families = {*_FAMILIES, *_BUNDLES, *_LOGICAL, "swp", "ens", "eno", "port", "wan"}
    return key.family == "eth0" or (bool(key.number) and (key.family in families or "/" in key.number))


def is_cage(key: PortKey) -> bool:
    """Whether the name gives only a position, as optics messages do."""
    return key.family == "optics"


@lru_cache(maxsize=1 << 16)
def port_kind(name: str) -> PortKind:
    key = port_key(name)
    # A BIG-IP's 1.1 is a port, and no subinterface.
    if (
        (key.unit and (key.family != "optics" or "/" in key.number))
        or key.family.partition(".")[0] in _LOGICAL  # Junos numbers only the unit of irb.10.
        or key.family.startswith("veth")
    ):
        return "logical"
    return "bundle" if key.family in _BUNDLES else "physical"


def parent_port(name: str) -> str:
    """The port that a subinterface rides on."""
    return name.rpartition(".")[0] if port_key(name).unit else name


@lru_cache(maxsize=1 << 16)
def card_of(port: str) -> str | None:
    """The slot in a port's number: `3` of Ethernet3/1, `0/2` (rack and slot) of Hu0/2/0/8."""
    numbers = port_key(port).number.split("/")
    if len(numbers) < 2 or port_kind(port) != "physical":
        return None
    return "/".join(numbers[: 2 if len(numbers) >= 4 else 1])


@lru_cache(maxsize=1 << 12)
def slot_in(part: str) -> str | None:
    """The slot in a card's name: `2` of "FPC 2", `0/1` of "0/1/CPU0"."""
    found = re.search(r"\d{1,3}(?:/\d{1,3})*", part)
    if found is None:
        return None
    # 0/RP0 and 0/FC2 are slots of their own, with no ports. They are not the whole of rack 0.
    named = re.match(r"/(?!CPU)[A-Za-z]+\d*", part[found.end() :])
    return found[0] + named[0] if named else found[0]


def is_on_card(port: str, part: str) -> bool:
    slot = slot_in(part)
    return slot is not None and port_key(port).number.startswith(slot + "/")
