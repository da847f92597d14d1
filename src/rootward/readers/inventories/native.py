"""Reads rootward's own inventory format."""

import os
import re
from ipaddress import IPv4Interface
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rootward.model.validation import Location, explained, line_of, refuse_newer, refuse_twins
from rootward.network.inventory import LINUX, Container, Inventory, InventoryHost, Login, Role
from rootward.network.topology import Endpoint
from rootward.readers.inventories.builder import MANUAL, InvalidValue, InventoryBuilder, key_path
from rootward.readers.inventories.platforms import platform_named
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import printable

FORMAT = 1

_URL = re.compile(r"https?://[A-Za-z0-9][\w.-]*(?::\d{1,5})?(?:/[\w./~%?=&+,:;@-]*)?", re.ASCII)
_BETWEEN_ENDS = re.compile(r"\s+(?:<?-+>?\s+)?|\s*,\s*")


def _words(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _address(text: str) -> str:
    try:
        return str(IPv4Interface(text).ip)
    except ValueError:
        raise ValueError(f'"{text[:80]}" is not an IPv4 address') from None


def _url(text: str) -> str:
    if not _URL.fullmatch(text):
        raise ValueError("a site is a URL such as http://shop.example/, with no password in it")
    return text


def _ends(value: Any) -> Any:
    ends = _BETWEEN_ENDS.split(value.strip()) if isinstance(value, str) else value
    if not isinstance(ends, list) or len(ends) != 2:
        raise ValueError('a link has two ends, as in "r1:eth1 r2:eth1"')
    return ends


Service = Annotated[Literal["dns", "dhcp", "web", "balancer", "controller"], BeforeValidator(_lower)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return {_lower(key): each for key, each in value.items() if each is not None}
        return {} if value is None else value


class _Defaults(_Section):
    port: int | None = None
    user: str | None = None
    key_file: str | None = None
    password_env: str | None = None
    sudo: bool = False
    platform: str = LINUX
    role: Annotated[Role | None, BeforeValidator(_lower)] = None


class _Device(_Defaults):
    host: str | None = None
    container: str | None = None
    addresses: Annotated[list[Annotated[str, AfterValidator(_address)]], BeforeValidator(_words)] = []
    serves: Annotated[list[Service], BeforeValidator(_words)] = []


class _Link(_Section):
    ends: Annotated[list[str], BeforeValidator(_ends)]
    round_trip: float | None = Field(None, ge=0, allow_inf_nan=False)


class _File(_Section):
    format: Literal[1, "1"] = 1
    defaults: _Defaults = _Defaults()
    devices: dict[str, _Device]
    links: list[Annotated[_Link, BeforeValidator(lambda v: v if isinstance(v, dict) else {"ends": v})]] = []
    sites: Annotated[list[Annotated[str, AfterValidator(_url)]], BeforeValidator(_words)] = []
    any_to_any: bool = False


_SECTIONS: dict[str | int, type[BaseModel]] = {"defaults": _Defaults, "devices": _Device, "links": _Link}


def read_native(document: dict[Any, Any], text: str, path: str) -> Inventory:
    refuse_newer("inventory", document.get("format"), FORMAT, path, text)
    file = _validated(document, text, path)
    refuse_twins("device", "devices", text, path)
    builder = InventoryBuilder(path)
    for name, own in file.devices.items():
        try:
            _add(builder, name, _with_defaults(own, file.defaults))
        except InvalidValue as invalid:
            is_inherited = invalid.key in file.defaults.model_fields_set - own.model_fields_set
            location: Location = ["defaults", invalid.key] if is_inherited else ["devices", name, invalid.key]
            raise invalid.at(path, line_of(text, location)) from None
    for number, link in enumerate(file.links):
        try:
            a, b = (_end(end, file) for end in link.ends)
            builder.link(a, b, link.round_trip)
        except InvalidValue as invalid:
            raise invalid.at(path, line_of(text, ["links", number])) from None
    builder.inventory.sites, builder.inventory.any_to_any = file.sites, file.any_to_any
    return builder.finish()


def _validated(document: dict[Any, Any], text: str, path: str) -> _File:
    try:
        return _File.model_validate(document)
    except ValidationError as invalid:
        first = min(invalid.errors(), key=lambda each: each["type"] == "missing")  # A misspelled key is both.
    location = first["loc"]
    cause, hint = explained(first, (_SECTIONS.get(location[0], _File) if location[1:] else _File).model_fields, MANUAL)
    if location[-1] == "password" and first["type"] == "extra_forbidden":
        cause, hint = "an inventory holds no password", "put it in an environment variable, and name it in password_env"
    elif first["type"] in ("model_type", "dict_type"):
        cause, hint = f"{location[-1]}: this must be a mapping", "write a device as r1: {host: 192.0.2.1}"
    raise InputError(printable(cause), path, line_of(text, location), hint)


def _with_defaults(own: _Device, defaults: _Defaults) -> _Device:
    # A device that names its own credential must not fall back on another.
    settled = own.model_fields_set | ({"key_file", "password_env"} if own.key_file or own.password_env else set())
    return own.model_copy(update={key: getattr(defaults, key) for key in defaults.model_fields_set - settled})


def _add(builder: InventoryBuilder, name: str, device: _Device) -> None:
    platform = platform_named(device.platform)
    if platform is None:
        builder.leave_out(name, device.platform)
        return
    access = _container(device, platform) if device.container else _login(name, device, platform, builder.file)
    addresses, serves = tuple(device.addresses), tuple(device.serves)
    builder.add(
        InventoryHost(name=name, platform=platform, role=device.role, addresses=addresses, serves=serves, access=access)
    )


def _container(device: _Device, platform: str) -> Container:
    if device.host:
        raise InvalidValue("container", "a device has a host or a container, not both", "remove one")
    if platform != LINUX:
        raise InvalidValue("container", f"{platform} is reached over SSH only", "give its host instead")
    return Container(device.container or "")


def _login(name: str, device: _Device, platform: str, file: str) -> Login:
    if device.key_file and device.password_env:
        raise InvalidValue("password_env", "a login uses key_file or password_env, not both", "remove one")
    return Login(
        host=device.host or name,
        port=device.port,
        user=device.user,
        key_file=key_path(device.key_file, file),
        password=_password(device.password_env) if device.password_env else None,
        sudo=device.sudo and platform == LINUX,
    )


def _password(variable: str) -> str:
    if variable.isidentifier() and (password := os.environ.get(variable)):
        return password
    # What does not look like a variable's name may be the password itself.
    named = variable if re.fullmatch(r"[A-Z_][A-Z\d_]*", variable) else "that password_env names"
    raise InvalidValue(
        "password_env", f"the environment variable {named} is not set", "export it, with the password in it"
    )


def _end(text: str, file: _File) -> Endpoint:
    device, _, port = (text, "", "") if text in file.devices else text.partition(":")
    if device not in file.devices:
        hint = did_you_mean(device, file.devices) or "list it under devices"
        raise InvalidValue("ends", f'a link ends at "{device[:80]}", which is not among the devices', hint)
    return Endpoint(device, port or None)
