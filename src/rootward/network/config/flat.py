"""A configuration as one value for each setting, with no word of the lines that made it."""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from typing import Any

from rootward.network.acls import AclRule
from rootward.network.citation import Citation, Cited
from rootward.network.config.device import DeviceConfig
from rootward.network.config.igp import IgpProcess

Path = tuple[Any, ...]
_NO_SETTINGS = frozenset(
    "source lines effective_lines texts unmodelled undefined behavior whole_sections is_presumed_whole is_whole"
    " description wording hits lists_all_vlans ignored_address".split()
)


def flat(config: DeviceConfig) -> dict[Path, Hashable]:
    """A path has the names of fields and the keys of dictionaries. What is not set is left out."""
    found: dict[Path, Hashable] = {}

    def add(path: Path, value: Any) -> None:
        if isinstance(value, list) and value and isinstance(value[0], IgpProcess):
            value = {(each.protocol, each.name, each.vrf, each.family): each for each in value}
        if isinstance(value, dict):
            for key, each in value.items():
                add((*path, key), each)
        elif is_dataclass(value):
            found[path] = True
            for name in _names(value):
                add((*path, name), getattr(value, name))
        elif (own := plain(value)) not in (None, (), ""):
            found[path] = own

    add((), config)
    return found


def plain(value: Any) -> Hashable:
    if isinstance(value, Citation):
        return True
    if isinstance(value, Cited):
        return plain(value.value)
    if is_dataclass(value):
        return tuple(plain(getattr(value, name)) for name in _names(value))
    if isinstance(value, dict):
        return tuple((key, plain(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    own: Hashable = frozenset(value) if isinstance(value, set) else value
    return own


def _names(value: Any) -> list[str]:
    """The numbers of an ACL's lines only give their order."""
    names = [each.name for each in fields(value) if each.name not in _NO_SETTINGS]
    return [each for each in names if each != "sequence"] if isinstance(value, AclRule) else names
