"""Makes an inventory of Ansible's hosts and their connection variables."""

import os
import re
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rootward.network.inventory import LINUX, Container, Inventory, InventoryHost, Login
from rootward.readers.inventories.ansible_groups import Groups
from rootward.readers.inventories.ansible_variables import Unresolved, VariableFolder, resolved
from rootward.readers.inventories.builder import (
    PASSWORD_VARIABLE,
    InvalidValue,
    InventoryBuilder,
    key_path,
    shared_password,
)
from rootward.readers.inventories.platforms import platform_named
from rootward.readers.inventories.roles import role_named
from rootward.readers.inventories.ssh_arguments import jump_in, ssh_options

_OVER_SSH = ("ssh", "smart", "paramiko", "paramiko_ssh", "libssh", "network_cli")
_BESIDE_SSH = ("netconf", "httpapi", "local")
"""A vendor's device that Ansible reaches in these ways has SSH too, but not on the port that is given."""
_OF_VENDORS = ("network_cli", "netconf", "httpapi")
_WAY_IN = re.compile(r"proxyjump|proxycommand|(?:^|\s)-[JF]", re.IGNORECASE)
_SSH_ARGUMENTS = ("ssh_args", "ssh_common_args", "ssh_extra_args")
"""In the order in which Ansible passes them."""
_DOCKER = ("docker", "docker_api")


class _Settings:
    def __init__(self, variables: Mapping[Any, Any]) -> None:
        self._variables = variables

    def get(self, *names: str) -> str | None:
        """Of several spellings, the first that is set."""
        for name in (f"ansible_{name}" for name in names):
            if self._variables.get(name) is not None:
                try:
                    return resolved(self._variables, name) or None
                except Unresolved as why:
                    raise Unresolved(f"{name} {why}") from None
        return None

    def ssh_options(self) -> dict[str, str]:
        """Raises ValueError if they name a way in that cannot be made out."""
        options: dict[str, str] = {}
        for name in _SSH_ARGUMENTS:
            try:
                options = ssh_options(self.get(name) or "") | options
            except (Unresolved, ValueError):
                if _WAY_IN.search(str(self._variables[f"ansible_{name}"])):
                    raise ValueError from None
        return options


def read_ansible(groups: Groups) -> Inventory:
    builder, ranks = InventoryBuilder(groups.file), groups.ranks()
    of_groups, of_hosts = (VariableFolder(Path(groups.file).parent / f"{s}_vars", builder) for s in ("group", "host"))
    for name, host in groups.hosts.items():
        above = sorted(groups.above(host), key=ranks.__getitem__, reverse=True)
        variables = ChainMap(
            {"inventory_hostname": name, "inventory_hostname_short": name.partition(".")[0]},
            {"inventory_dir": str(Path(groups.file).absolute().parent)},
            of_hosts.of(name),
            host.variables,
            *map(of_groups.of, above),
            *(groups.groups[group].variables for group in above),
        )
        try:
            _add(builder, name, _Settings(variables), above)
        except InvalidValue as invalid:
            raise groups.error(invalid, host.place) from None
    return builder.finish()


def _add(builder: InventoryBuilder, name: str, settings: _Settings, groups: list[str]) -> None:
    platform: str | None = LINUX
    access: Login | Container | None = None
    try:
        written = settings.get("network_os") or LINUX
        if (platform := platform_named(written)) is None:
            builder.leave_out(name, written)
            return
        connection = (settings.get("connection") or "ssh").rpartition(".")[2]
        if connection in _OF_VENDORS and not settings.get("network_os"):
            builder.remark(name, f"left out, since {connection} needs a platform", "set ansible_network_os")
            return
        if connection in _DOCKER and platform == LINUX:
            access = Container(settings.get("docker_host", "host") or name)
        elif connection in _OVER_SSH or (connection in _BESIDE_SSH and platform != LINUX):
            access = _login(name, settings, platform, connection in _OVER_SSH, builder)
        else:
            builder.remark(
                name, f'left out, since the connection "{connection[:80]}" cannot be used', "use SSH or docker"
            )
            return
    except Unresolved as why:
        # It stays in the inventory, so that a diagnosis names it as a place where it could not look.
        hint = f"give a plain value; a password may also be put in {PASSWORD_VARIABLE}"
        builder.remark(name, f"cannot be reached, since {why}", hint)
    builder.add(InventoryHost(name=name, platform=platform or LINUX, role=role_named(*groups), access=access))


def _login(name: str, settings: _Settings, platform: str, is_port_for_ssh: bool, builder: InventoryBuilder) -> Login:
    options: dict[str, str] = {}
    jump = None
    try:
        options = settings.ssh_options()
        jump = jump_in(options)
    except ValueError:
        hint = "name it with ProxyJump in ~/.ssh/config"
        builder.remark(name, "the jump host or the file in Ansible's SSH arguments is not used", hint)
    port = (settings.get("ssh_port", "port") if is_port_for_ssh else None) or options.get("port")
    if port and not re.fullmatch(r"[0-9]{1,5}", port):
        raise InvalidValue("port", f'ansible_port of "{name[:80]}" is not a number', "give a number from 1 to 65535")
    key_name = settings.get("ssh_private_key_file", "private_key_file") or options.get("identityfile")
    key_file = key_path(key_name, builder.file)
    # On a vendor's device, becoming means enable mode, which is never entered.
    becomes = platform == LINUX and (settings.get("become") or "").lower() in ("true", "yes", "on", "1")
    return Login(
        host=settings.get("ssh_host", "host") or name,
        port=int(port) if port else None,
        user=settings.get("ssh_user", "user") or options.get("user"),
        key_file=key_file,
        password=None if key_file else _password(settings, platform),
        sudo=becomes and (settings.get("become_method") or "sudo").endswith("sudo"),
        jump=jump,
        config_file=_config_file(options["configfile"], builder.file) if "configfile" in options else None,
    )


def _config_file(name: str, inventory: str) -> str:
    """Ansible looks where it is run, which is often beside the inventory."""
    if name in ("none", os.devnull):
        return os.devnull
    for folder in (Path.cwd(), Path(inventory).absolute().parent):
        if os.path.isfile(path := folder / os.path.expanduser(name)):  # noqa: PTH111, PTH113
            return str(path)
    # Without it, a bastion would be skipped.
    raise Unresolved("the file that -F names in its SSH arguments is not there")


def _password(settings: _Settings, platform: str) -> str | None:
    try:
        return settings.get("ssh_password", "ssh_pass", "password") or shared_password(platform)
    except Unresolved:
        if password := shared_password(platform):
            return password
        raise
