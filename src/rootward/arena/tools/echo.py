"""The two ends of `active_tcp_probe`, each run in its node's network.

echo.py PORT                                              listens
echo.py PORT ADDRESS SOURCE_PORT SEED SIZE PACKETS        sends, and prints JSON
"""

import json
import random
import socket
import struct
import sys
import time

_PATIENCE = 4
_MAX_SECONDS = 25


def listen(port: int) -> None:
    try:
        listener = socket.create_server(("", port))
    except OSError as error:
        sys.exit(f"port {port}: {(error.strerror or '').partition(' (')[0]}")
    print("listening", flush=True)
    line, _ = listener.accept()
    while data := line.recv(1 << 16):
        line.sendall(data)


def send(port: int, address: str, source_port: int, seed: int, size: int, packets: int) -> dict[str, object]:
    chance, started, intact, altered, error = random.Random(seed), time.monotonic(), 0, 0, None
    try:
        with socket.create_connection((address, port), _PATIENCE, ("", source_port)) as line:
            # It ends with a reset, so that the same ports can be used again at once.
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            with line.makefile("rb") as echoes:
                while intact + altered < packets and time.monotonic() - started < _MAX_SECONDS:
                    line.sendall(payload := chance.randbytes(size))
                    is_intact = echoes.read(size) == payload
                    intact, altered = intact + is_intact, altered + (not is_intact)
    except OSError as problem:
        error = problem.strerror or "timed out"
    elapsed = round((time.monotonic() - started) * 1000, 1)
    result = {"sent": packets, "acked": intact, "altered": altered, "elapsed_ms": elapsed}
    return {"status": "ok" if intact == packets else "failed", "error": error, "result": result}


if __name__ == "__main__":
    if len(sys.argv) == 2:
        listen(int(sys.argv[1]))
    else:
        print(json.dumps(send(int(sys.argv[1]), sys.argv[2], *map(int, sys.argv[3:]))))
