"""Reads a user's own network: a short YAML file, or a Containerlab topology."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from rootward.arena.lab.checks import Check
from rootward.arena.lab.network import Network, Role
from rootward.arena.scenarios.containerlab import read_containerlab
from rootward.arena.scenarios.links import Link, LinkError, check_links, check_path
from rootward.arena.scenarios.sketch import Protocol, Sketch, configured
from rootward.model.validation import Location, explained, line_of, refuse_newer
from rootward.readers.topologies.containerlab import is_lab, is_lab_text, parse_lab
from rootward.util.documents import load_yaml, read_text
from rootward.util.errors import InputError, did_you_mean

FORMAT = 1
MAX_BYTES = 4 << 20
_MANUAL = "docs/networks.md"
_BETWEEN_ENDS = re.compile(r"\s*(?:,|<?--+>?|<->)\s*|\s+-\s+|\s+")


def _words(value: Any) -> Any:
    return re.split(r"[\s,;]+", value.strip()) if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower().replace("is-is", "isis") if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_words)]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    format: Literal[1, "1"] = 1
    name: str | None = None
    routing: Annotated[Protocol, BeforeValidator(_lower)] = "bgp"
    routers: Names
    switches: Names = []
    hosts: Names = []
    web: Names = []
    dns: Names = []
    links: list[
        Annotated[list[str], BeforeValidator(lambda v: _BETWEEN_ENDS.split(v) if isinstance(v, str) else v)]
    ] = []
    files: dict[str, dict[str, str]] = {}
    startup: dict[str, list[str]] = {}
    health: list[Check] = []


_ROLES: dict[str, Role] = {"routers": "router", "switches": "switch", "hosts": "host", "web": "server", "dns": "server"}


def read_network(path: Path) -> Network:
    text = read_text(path, MAX_BYTES)
    document = parse_lab(text, str(path)) if is_lab_text(text) else load_yaml(text, str(path))
    if is_lab(document):
        return read_containerlab(document, path)
    if not (isinstance(document, dict) and document):
        raise InputError("this is not a network", str(path), 1, f"list its routers, hosts and links; see {_MANUAL}")

    def error(location: Location, cause: str, hint: str | None) -> InputError:
        return InputError(cause, str(path), line_of(text, location), hint)

    refuse_newer("network", document.get("format"), FORMAT, str(path), text)
    try:
        file = _File.model_validate({_lower(key): value for key, value in document.items() if value is not None})
        return _built(file, path.name.partition(".")[0])
    except ValidationError as invalid:
        first = min(invalid.errors(), key=lambda each: each["type"] == "missing")  # A misspelled key is both.
        keys = _File.model_fields if len(first["loc"]) == 1 else ()
        raise error(first["loc"], *explained(first, keys, _MANUAL)) from None
    except LinkError as wrong:
        section = next((key for key in _ROLES if wrong.node in getattr(file, key)), "links")
        raise error(wrong.location or [section], wrong.cause, wrong.hint) from None


def _built(file: _File, stem: str) -> Network:
    roles: dict[str, Role] = {}
    for key, role in _ROLES.items():
        for name in getattr(file, key):
            if name in roles:
                raise LinkError(f'"{name}" is listed twice', "give each node one role", [key])
            roles[name] = role
    links = []
    for number, ends in enumerate(file.links):
        if len(ends) != 2:
            raise LinkError(
                "a link has two ends", "write: - r1 r2, or with ports: - r1:eth1 r2:eth3", ["links", number]
            )
        (a, _, a_port), (b, _, b_port) = (end.partition(":") for end in ends)
        links.append(Link(a, b, a_port or None, b_port or None))
    check_links(roles, links)
    builder = configured(Sketch(file.name or stem, roles, links, file.routing, file.web, file.dns))
    for key, names in (("files", [*file.files]), ("startup", [*file.startup]), ("health", [c.at for c in file.health])):
        if unknown := next((name for name in names if name not in roles), None):
            hint = did_you_mean(unknown, roles) or "list it first"
            raise LinkError(f'unknown node "{unknown}"', hint, [key, unknown])
    for name, files in file.files.items():
        for path in files:
            check_path(path, ["files", name, path])
        builder.network.nodes[name].files |= files
    for name, commands in file.startup.items():
        builder.network.nodes[name].startup += commands
    builder.network.health += file.health
    return builder.finish()
