"""Runs in a new network namespace: opens its only ways out, hands them to the harness, and becomes the sandbox.

egress.py DESCRIPTOR ADDRESS:PORT... -- COMMAND...
"""

import os
import socket
import subprocess
import sys


def main(descriptor: str, *words: str) -> None:
    split = words.index("--")
    endpoints = [(address, int(port)) for address, _, port in (word.partition(":") for word in words[:split])]
    foreign = {address for address, _ in endpoints if not address.startswith("127.")}
    commands = ["link set lo up", *(f"address add {address}/32 dev lo" for address in foreign)]
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands) + "\n", text=True, check=True)
    listeners = [socket.create_server(endpoint, backlog=128) for endpoint in endpoints]
    with socket.socket(fileno=int(descriptor)) as harness:
        socket.send_fds(harness, [b"."], [listener.fileno() for listener in listeners])
    os.execvp(words[split + 1], words[split + 1 :])


if __name__ == "__main__":
    main(*sys.argv[1:])
