"""Tells a role from the name of a group."""

import re

from rootward.network.inventory import Role

# Not "leaf", "core" or "access": those route in one network and only switch in another.
_WORDS: dict[Role, str] = {
    "router": "router routers spine spines",
    "switch": "switch switches",
    "host": "host hosts client clients pc pcs workstation workstations",
    "server": "server servers webserver webservers",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}


def role_named(*groups: str) -> Role | None:
    """None unless the names agree."""
    roles = {_ROLES[word] for group in groups for word in re.findall("[a-z]+", group.lower()) if word in _ROLES}
    return roles.pop() if len(roles) == 1 else None
