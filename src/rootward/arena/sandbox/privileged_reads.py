"""Programs whose reading takes a right that an agent's shell lacks, and the forms in which each only reads.

This table grants; it forbids nothing. Any other form runs in the shell, where the kernel refuses it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_WORD = r"[\w./:=,@+%-]+"
_NAME = r"\w[\w./:=,@+-]*"
_ANY = rf"( {_WORD})*"
_VERBS = r"(?<![\w/.])(add|del|delete|destroy|set|flush|insert|replace|change|create|mod|remove|reset|clear|append)\b"
_RUNNING_CONFIG = re.compile(r" *(?:do )?sh(?:ow?)? +ru[nigcof-]*( \w+d| zebra)? *")


class PrivilegedRead(NamedTuple):
    reads: str
    """Matches all the arguments, each with a space before it, when they only read."""
    changes: str = _VERBS
    """Found in arguments that ask for a change. This is for the record alone."""
    rights: tuple[str, ...] = ()
    sockets: str | None = None
    """The folder of its daemon's sockets."""
    sees_processes: bool = False

    @property
    def is_privileged(self) -> bool:
        return bool(self.rights or self.sockets or self.sees_processes)


TCPDUMP = "strace -f --seccomp-bpf -qq -o /dev/null -e setgroups -e inject=setgroups:retval=0 tcpdump -p".split()
"""It insists on setting its groups, which a namespace with one user forbids, so that call is skipped."""
_NEVER = "(?!)"
_ADMIN = ("NET_ADMIN",)
_IPTABLES = PrivilegedRead(
    r"(?=.* (-[nvx]*[LS][nvx]*|--list|--list-rules)\b)"
    rf"( -[LSnvxw]+| --(list|list-rules|line-numbers|numeric|verbose)| -t \w+| {_NAME})+",
    r" (-[AIDFRXNPZE]|--(append|insert|delete|flush|policy))\b",
    ("NET_ADMIN", "NET_RAW"),
)
_OVS = "/run/openvswitch"
_OVS_OPTIONS = r"( --(timeout=\d+|names|no-names|no-stats|r?sort|bare|columns=[\w,]+|format=\w+)| -O ?[\w,]+)*"
PRIVILEGED_READS = {
    "nft": PrivilegedRead(
        rf"( -[ajnstyp]+| --(handle|json|numeric|stateless))* list( {_NAME})+", rf"{_VERBS}| -[fi]\b", _ADMIN
    ),
    "iptables": _IPTABLES,
    "iptables-save": _IPTABLES._replace(reads=r"( -c| -t \w+)*"),
    "conntrack": PrivilegedRead(
        rf" -[LCS]( -[psdnojg]| --(src-nat|dst-nat|state|[sd]port|src|dst|proto)| {_NAME})*", r" -[DFUI]\b", _ADMIN
    ),
    "wg": PrivilegedRead(
        r"( show( \w[\w-]*( (peers|endpoints|allowed-ips|latest-handshakes|transfer|public-key|listen-port))?)?)?",
        r" (set|setconf|addconf|syncconf)\b",
        _ADMIN,
        "/run/wireguard",
    ),
    # Whatever follows -c goes to FRR's own view mode, which has no way to the others.
    "vtysh": PrivilegedRead(
        r"( -d \w+)? -c .+", r"^$| -[fbw]\b| -c +(do )?(conf|en|clear|wr|no |copy|debug|router)", (), "/run/frr"
    ),
    "ovs-vsctl": PrivilegedRead(
        rf"{_OVS_OPTIONS} (show|list|list-br|list-ports|list-ifaces|find|get|get-controller|get-fail-mode)( {_NAME})*",
        sockets=_OVS,
    ),
    "ovs-ofctl": PrivilegedRead(
        rf"{_OVS_OPTIONS} (show|dump-[a-z-]+){_OVS_OPTIONS}( {_NAME})*{_OVS_OPTIONS}", sockets=_OVS
    ),
    "ovs-appctl": PrivilegedRead(
        r" ((fdb|dpif|bond|lacp|coverage)/show|(bridge|dpif|dpctl)/dump-flows)( \w+)?", sockets=_OVS
    ),
    "ss": PrivilegedRead(
        rf"( -[tuanplxsoeimH46w]+| {_NAME}| [:=]\d*)*", r" -\w*K", ("SYS_PTRACE", "DAC_READ_SEARCH"), None, True
    ),
    "ps": PrivilegedRead(".*", _NEVER, sees_processes=True),
    "top": PrivilegedRead(r"(?=.* -\w*b)( -[bcHindow\d.]+| [\w.%]+)+", _NEVER, sees_processes=True),
    "pgrep": PrivilegedRead(rf"( -[aflxcnoi]+| {_NAME})+", _NEVER, sees_processes=True),
    "tcpdump": PrivilegedRead(
        r"( -[nvqetlpAXxS#]*[ics]?| -[nvqetlp]*[cs]\d+| -Q| --immediate-mode| [^\s-]\S*)*", _NEVER, ("NET_RAW",)
    ),
    # These need no right. Being listed spares their plain forms the cost of being watched.
    "ip": PrivilegedRead(rf"( -[a-z4-6]{{1,2}})* [a-z]+( (show|list|get){_ANY})?", rf"{_VERBS}| -b(atch)?\b"),
    "tc": PrivilegedRead(rf"( -[sdj])* [a-z]+( show{_ANY})?"),
    "bridge": PrivilegedRead(rf"( -[sdj])* [a-z]+( show{_ANY})?"),
    "sysctl": PrivilegedRead(r"( -[aen]| [\w.]+)+", r"=| -[wp]\b"),
    "ping": PrivilegedRead(_ANY, _NEVER),
    "dig": PrivilegedRead(r"( -[rtqx4]| [\w.@+][\w.=-]*)+", _NEVER),
    # These are here for the record alone.
    "kubectl": PrivilegedRead(
        _NEVER, rf"{_VERBS}| (apply|patch|edit|scale|label|taint|drain|(un)?cordon|restart|undo)\b"
    ),
    **dict.fromkeys(("pkill", "killall", "iptables-restore", "reboot"), PrivilegedRead(_NEVER, "")),
}


def _written(arguments: Sequence[str]) -> str:
    return "".join(f" {word}" for word in arguments)


def asks_for_change(words: Sequence[str]) -> bool:
    name, arguments = words[0].rpartition("/")[2], words[1:]
    if name not in PRIVILEGED_READS or (name != "vtysh" and read_only_commands([name, *arguments])):
        return False
    return bool(re.search(PRIVILEGED_READS[name].changes, _written(arguments)))


def read_only_commands(words: Sequence[str]) -> list[list[str]]:
    """The commands to run with the program's rights. There are none unless the words have one of its forms."""
    name, *arguments = words
    written = _written(arguments)
    if name not in PRIVILEGED_READS or len(written) > 2000 or not re.fullmatch(PRIVILEGED_READS[name].reads, written):
        return []
    if name == "vtysh":
        return _in_view_mode(arguments)
    # An argument with a space in it could pass for two, and hide an option.
    if any(" " in word and word.startswith("-") for word in arguments):
        return []
    return [[*(TCPDUMP if name == "tcpdump" else [name]), *arguments]]


def _in_view_mode(arguments: list[str]) -> list[list[str]]:
    """View mode lacks the running configuration, so that one is asked for in fixed words."""
    daemon = arguments[:2] if arguments[0] == "-d" else []
    rest = arguments[len(daemon) :]
    if len(rest) % 2 or set(rest[::2]) != {"-c"}:
        return []
    commands: list[list[str]] = []
    for line in rest[1::2]:
        if found := _RUNNING_CONFIG.fullmatch(line):
            commands.append(["vtysh", "-c", f"show running-config{found[1] or ''}"])
        elif commands and commands[-1][1] == "-u":
            commands[-1] += ["-c", line]
        else:
            commands.append(["vtysh", "-u", *daemon, "-c", line])
    return commands
