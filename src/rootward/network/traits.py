"""A device's settings and contents in a form that can only be compared: with its peers', or with an earlier look."""

from dataclasses import dataclass

from rootward.network.citation import Citation

TraitMap = dict[tuple[str, str], Citation]
"""By subject and value. Addresses and counters, which differ by right, are left out of the values."""


@dataclass(frozen=True, kw_only=True)
class Traits:
    settings: TraitMap
    """Each has one right value, which most devices share."""
    role_settings: frozenset[str]
    """The subjects of those whose right value depends on the device's role."""
    rules: TraitMap
    """Rules whose effect a trace cannot judge."""
    extras: TraitMap
    """Queues, meters and stopped processes."""
    unsaved: TraitMap
    """Where the running configuration differs from the saved one."""
    belongings: TraitMap
    """What its peers all have, so that its lack stands out."""
    service_lines: dict[str, TraitMap]
    """By file."""
    exact: TraitMap
    """What should stay the same from one look to the next, and is in no text that is compared line by line."""
