"""A P4 program's headers, and what BMv2 logs of its tables."""

import re
from ipaddress import IPv4Address

from rootward.network.device import Device
from rootward.network.p4 import Pipeline
from rootward.platforms.output import Output


def parse(output: Output, device: Device) -> bool:
    pipeline, text = device.pipeline or Pipeline(), "\n".join(output.lines)
    widths = {name: int(bits) for bits, name in re.findall(r"typedef\s+bit<(\d{1,5})>\s+(\w+);", text)}
    for name, body in re.findall(r"(?m)^header (\w+) ?\{([^{}]{0,4000})\}", text):
        kinds = re.findall(r"(?m)^\s*(?:bit<(\d{1,5})>|(\w+))\s+\w+;", body)
        if all(bits or kind in widths for bits, kind in kinds):
            total = sum(int(bits) if bits else widths[kind] for bits, kind in kinds)
            pipeline.headers[name] = (total, output.quote(f"header {name} {{{body}}}"))
    for found in re.finditer(r"dstAddr +: LPM +([0-9a-f]{8})/32\n(Action entry: \S+ - ([0-9a-f]{1,12}),\w+,)", text):
        mac = bytes.fromhex(found[3].zfill(12)).hex(":")
        pipeline.rewrites[IPv4Address(int(found[1], 16))] = (mac, output.quote(found[0]))
    pipeline.unreachable = output.first(re.compile("^Could not connect to thrift")) or pipeline.unreachable
    device.pipeline = pipeline
    return bool(output.first(re.compile(r"^header |\[bmv2\]|thrift|implementation=")))
