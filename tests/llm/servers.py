"""An OpenAI-compatible server on loopback whose model is a script, and scripts that behave badly."""

import json
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from time import monotonic
from typing import NamedTuple

from benchmarks.scripted_model import sensible

HANG = object()


class Status(NamedTuple):
    code: int
    retry_after: float | None = None


class Endless(NamedTuple):
    """A reply to any request that goes on until the client hangs up, or for 64 MiB."""

    code: int = 200
    is_compressed: bool = False
    content_type: str = "application/json"


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.bodies, self.keys, self.times, self.ended = script, [], [], [], Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ("--model", "scripted", "--model-url", self.url)

    @property
    def sent(self):
        return json.dumps(self.bodies)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        self.server.times.append(monotonic())
        if isinstance(self.server.script, Endless):
            self.reply_endlessly(self.server.script)
            return
        tool = body["tools"][0]["function"] if "tools" in body else None
        schema = tool["parameters"] if tool else body["response_format"]["json_schema"]["schema"]
        answer = self.server.script(body["messages"][-1]["content"], schema)
        if answer is HANG:
            self.server.ended.wait()
        elif isinstance(answer, Status):
            self.reply(answer, json.dumps({"error": {"message": f"no, {self.headers['Authorization']}"}}).encode())
        elif isinstance(answer, bytes):
            self.reply(Status(200), answer)
        else:
            text = answer if isinstance(answer, str) else json.dumps(answer)
            call = {"id": "c1", "type": "function", "function": {"name": "answer", "arguments": text}}
            message = {"role": "assistant"} | ({"tool_calls": [call]} if tool else {"content": text})
            completion = {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"]}
            completion["choices"] = [{"index": 0, "finish_reason": "stop", "message": message}]
            completion["usage"] = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
            self.reply(Status(200), json.dumps(completion).encode())

    def reply(self, status, content):
        with suppress(OSError):
            self.send_response(status.code)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            if status.retry_after is not None:
                self.send_header("Retry-After", str(status.retry_after))
            self.end_headers()
            self.wfile.write(content)

    def reply_endlessly(self, endless):
        block, compressor = b": " + b"a" * 65532 + b"\n\n", zlib.compressobj(wbits=31)
        with suppress(OSError):
            self.send_response(endless.code)
            self.send_header("Content-Type", endless.content_type)
            self.send_header("Content-Encoding", "gzip" if endless.is_compressed else "identity")
            self.end_headers()
            for _ in range(1024):
                self.wfile.write(compressor.compress(block) if endless.is_compressed else block)

    def log_message(self, *_):
        pass


@contextmanager
def serving(script):
    with Server(script) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()


def inventing(prompt, schema):
    """Well-formed, and about things that do not exist."""
    invented = {"evidence": "e99", "type": "device_down", "links": [{"effect": "a1", "cause": "a99"}], "step": "guess"}
    invented |= {"contradicted": [{"edge": "c99", "kpi": "cqi"}]}
    answer = sensible(prompt, schema)
    return answer | {
        name: [value] if name == "evidence" and "sentences" in answer else value
        for name, value in invented.items()
        if name in answer
    }


BAD = {
    "invents": inventing,
    "garbage": lambda prompt, schema: 'Certainly! {"root": [',
    "no completion": lambda prompt, schema: b"<html>",
    "hangs": lambda prompt, schema: HANG,
    "429": lambda prompt, schema: Status(429),
    "500": lambda prompt, schema: Status(500),
}
