"""An agent's tool calls, as JSON Lines of tool, args and output. Each is put as the command that it stands for."""

import json
import re
from dataclasses import replace
from typing import Any

from rootward.network.bundle import CommandOutput, Outcome
from rootward.readers.formats import Document, DocumentFormat
from rootward.readers.reading import Reading
from rootward.readers.transcripts.description import take_description

# NIKA's tools, by the command that each runs.
_COMMANDS = {
    "ping_pair": "ping -c {count} {args} {host_b}",
    "get_host_net_config": "ifconfig -a; ip addr; ip route",
    "ip_addr_statistics": "ip -s addr",
    "frr_show_ip_route": "show ip route",
    "frr_show_running_config": "show running-config",
    "frr_get_bgp_conf": "show ip bgp",
    "frr_get_ospf_conf": "show ip ospf",
    "curl_web_test": "curl {url}",
    "netstat": "netstat {args}",
    "systemctl_ops": "systemctl {operation} {service_name}",
    "cat_file": "cat {file_path}",
    "ethtool": "ethtool {args} {interface}",
    "get_tc_statistics": "tc -s qdisc show dev {intf_name}",
    "iperf_test": "iperf3 -c {server_host_name}",
}
_DEFAULTS = {"ping_pair": {"count": "4"}, "netstat": {"args": "-tuln"}}
_DEVICE_ARGUMENTS = (
    "host_name",
    "router_name",
    "switch_name",
    "device_name",
    "device",
    "host",
    "host_a",
    "client_host_name",
)


def _is_call(value: Any) -> bool:
    return isinstance(value, dict) and (
        {"tool", "output"} <= set(value) or (set(value) == {"task"} and isinstance(value["task"], str))
    )


def _read(document: Document, reading: Reading) -> int:
    call = document.value
    if "tool" not in call:
        take_description(call["task"], reading.recording.inventory)
        return 1
    tool, given = str(call["tool"]), call.get("args")
    arguments = _DEFAULTS.get(tool, {}) | {
        name: str(value) for name, value in (given if isinstance(given, dict) else {}).items() if value is not None
    }
    output = call["output"] if isinstance(call["output"], str) else json.dumps(call["output"])
    device = next((arguments[name] for name in _DEVICE_ARGUMENTS if name in arguments), "")
    template = _COMMANDS.get(tool) or ("{command}" if "command" in arguments else tool)
    command = " ".join(re.sub(r"\{(\w+)\}", lambda name: arguments.get(name[1], ""), template).split(" ")).replace(
        "  ", " "
    )
    observation = CommandOutput(
        device=device,
        command=command,
        output=output,
        source=f"{document.file}:{document.line}",
        is_unsure=call.get("unsure") is True,
    )
    parts = _json_object(output)
    if tool == "exec_shell_dual" and parts:
        both = [
            replace(
                observation,
                device=arguments.get(f"host{n}", ""),
                command=arguments.get(f"cmd{n}", ""),
                output=_joined(parts.get(f"host{n}")),
            )
            for n in (1, 2)
        ]
        reading.recording.observations += [_settled(each, tool) for each in both]
        return 1
    if tool == "get_host_net_config" and parts:
        observation = replace(
            observation, output="\n".join(_joined(parts.get(name)) for name in ("ifconfig", "ip_addr", "ip_route"))
        )
    elif tool == "ping_pair":
        observation = replace(observation, target=arguments.get("host_b"))
    if tool != "exec_shell" and (
        late := re.match(r"\[TIMEOUT\] Command '(.*?)' on '([\w.-]+)' exceeded", output, re.DOTALL)
    ):
        # The error quotes the command as it was run, which is surer than the call that it was matched to.
        observation = replace(observation, command=" ".join(late[1].split()), device=late[2], is_unsure=False)
    reading.recording.observations.append(_settled(observation, tool))
    return 1


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _joined(value: Any) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _settled(observation: CommandOutput, tool: str) -> CommandOutput:
    """A tool's own error is no reply from the device."""
    output = observation.output
    outcome: Outcome = "answered"
    if "[TIMEOUT] Command" in output:
        outcome = "timed_out"
    elif output.startswith("Error executing tool"):
        # A ping's tool asks both hosts, so its error does not say which one is stopped.
        is_stopped = re.search(r"[Cc]ontainer \w+ is (?:paused|not running)", output) and tool not in (
            "ping_pair",
            "iperf_test",
        )
        outcome = "halted" if is_stopped else "refused"
        output = (
            re.sub(r".*([Cc]ontainer) \w+ (is (?:paused|not running)).*", r"its \1 \2", output, flags=re.DOTALL)
            if is_stopped
            else output
        )
    return replace(observation, outcome=outcome, output=output)


TOOL_CALLS = DocumentFormat("transcript", _is_call, _read)
