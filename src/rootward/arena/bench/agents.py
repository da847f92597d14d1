"""An agent as the user names it, and how it is run for one trial."""

import asyncio
import json
import os
import re
import shlex
import shutil
import socket
import sys
import traceback
from contextlib import closing
from dataclasses import dataclass, field, replace
from importlib.machinery import PathFinder
from pathlib import Path

from rootward.arena.agents import host
from rootward.arena.agents.builtin import BUILT_IN, WITH_A_MODEL, ModelAgent
from rootward.arena.sandbox.process import TOOLS_AT, AgentExit, Sandbox
from rootward.arena.tools.gateway import Gateway
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.session import LlmSession
from rootward.report.model import rejections, usage
from rootward.util.errors import InputError, did_you_mean
from rootward.util.redact import redact

_IMPORT_PATH = re.compile(r"(?P<top>\w+)(\.\w+)*:\w+")
_HOST = re.compile(r"(?:(?P<scheme>https?)://)?(?P<name>[A-Za-z0-9][\w.-]{0,252})(?::(?P<port>\d{1,5}))?(?:/.*)?")
_KINDS = 'give rootward, react, healthy or random; MODULE:CLASS; or a command in quotes, such as "python agent.py"'
_MIN_SECRET_LENGTH = 8
_TOKENS_FOR_A_TRIAL = 1_000_000


@dataclass(frozen=True)
class AgentSpec:
    name: str
    """As a run records it: without folders, and without secrets."""
    command: tuple[str, ...] = ()
    """Empty for a built-in one, which is trusted to run beside the harness."""
    sandbox: Sandbox = field(default_factory=Sandbox)
    settings: tuple[tuple[str, str], ...] = ()
    model: ModelOptions | None = None
    """For a built-in one, whose name then says so after a plus sign."""

    def play(self, task: str, gateway: Gateway, seconds: float) -> AgentExit:
        if self.model:
            return self._play_with(self.model, task, gateway, seconds)
        if not self.command:
            return self._play_here(BUILT_IN[self.name](), task, gateway, seconds)
        url = "http://{}:{}/mcp".format(*TOOLS_AT)
        settings = {host.TASK: task, host.URL: url, host.TOKEN: gateway.token}
        settings |= {host.SERVERS: json.dumps(gateway.servers(url)), **dict(self.settings)}
        return self.sandbox.run(self.command, settings, task, seconds, gateway.serving)

    def _play_with(self, model: ModelOptions, task: str, gateway: Gateway, seconds: float) -> AgentExit:
        with Client(model) as client:
            llm = LlmSession(client, seconds=seconds, tokens=_TOKENS_FOR_A_TRIAL)
            llm.end_within(seconds, reserve=seconds / 20)
            ending = self._play_here(ModelAgent(self.name.partition("+")[0], llm), task, gateway, seconds)
        use = llm.use()
        lines = [usage(use), *llm.troubles, *rejections(use), ""]
        return ending._replace(log="\n".join(lines).encode(errors="replace") + ending.log)

    def _play_here(self, agent: object, task: str, gateway: Gateway, seconds: float) -> AgentExit:
        listener = socket.create_server(("127.0.0.1", 0))
        solving = host.solve(agent, task, "http://{}:{}/mcp".format(*listener.getsockname()), gateway.token)
        with asyncio.Runner() as runner, gateway.serving(listener):
            try:
                runner.run(asyncio.wait_for(solving, seconds))
            except TimeoutError:
                return AgentExit(None, b"", [])
            except Exception:
                return AgentExit(1, traceback.format_exc().encode(), [])
        return AgentExit(0, b"", [])

    def secrets(self) -> list[str]:
        """Values that it was given, and that must not be stored."""
        return [value for name in self.sandbox.variables if len(value := os.environ[name]) >= _MIN_SECRET_LENGTH]

    def check(self) -> None:
        """That it can start in its sandbox, so that a slip costs a second and not a run."""
        if self.model:
            Client(self.model).close()
        if not self.command:
            return
        is_class = host.__name__ in self.command
        command = [*self.command, "--check"] if is_class else ["sh", "-c", 'command -v "$0"', self.command[0]]
        ending = self.sandbox.run(command, dict(self.settings), "", 120, closing)
        if ending.status != 0:
            said = ending.log.decode(errors="replace").strip().rpartition("\n")[2] or "its program is not there"
            hint = "the sandbox holds only the files that the agent names; add others with --share PATH"
            raise InputError(f"{self.name} cannot start: {redact(said)}", hint=hint)


def sandbox_for(shared: list[Path], hosts: list[str], variables: list[str], hidden: list[Path]) -> Sandbox:
    for path in shared:
        if not path.exists() or path.resolve() == Path("/"):
            raise InputError("this cannot be shared", str(path), hint="give --share a file or a folder of the agent's")
    for name in variables:
        if name not in os.environ:
            raise InputError(
                f"the variable {name.partition('=')[0]} is not set", hint="export it; --env takes its name"
            )
    allowed = tuple(dict.fromkeys(map(_host_of, hosts)))
    return Sandbox(tuple(map(_whole, shared)), tuple(map(_whole, hidden)), allowed, tuple(variables))


def _whole(path: str | Path) -> str:
    """Links are kept, since the agent will use the name that it was given."""
    return os.path.normpath(Path(path).absolute())


def _host_of(text: str) -> tuple[str, int]:
    found = _HOST.fullmatch(text)
    port = int(found["port"] or (80 if found["scheme"] == "http" else 443)) if found else 0
    if not found or not 0 < port < 65536:
        raise InputError(f'"{redact(text)}" is not a host', hint="for example: --allow localhost:8000")
    return found["name"].lower(), port


def agent_spec(given: str, sandbox: Sandbox, model: ModelOptions | None = None) -> AgentSpec:
    if given in WITH_A_MODEL and model:
        mode = "+everywhere" if model.everywhere and given == "rootward" else ""
        return AgentSpec(f"{given}+{Path(model.name).name}{mode}", model=model)
    if given == "react":
        raise InputError("react needs a language model", hint="for example: --model openai:gpt-5-mini")
    if given in BUILT_IN:
        return AgentSpec(given)
    if found := _IMPORT_PATH.fullmatch(given):
        # As `python -m` would, it looks in the working folder first. Only the module itself is shared.
        spec = PathFinder.find_spec(found["top"], [str(Path.cwd()), *sys.path])
        if not spec:
            raise InputError(f'there is no module "{found["top"]}"', hint="run from its folder, or set PYTHONPATH")
        path = Path(next(iter(spec.submodule_search_locations or [spec.origin or ""]))).absolute()
        sandbox = replace(sandbox, shared=(*sandbox.shared, str(path)))
        return AgentSpec(
            given, (sys.executable, "-m", host.__name__, given), sandbox, (("PYTHONPATH", str(path.parent)),)
        )
    try:
        words = shlex.split(given)
    except ValueError as error:
        raise InputError(f"the agent's command cannot be read: {error}", hint=_KINDS) from None
    if words and words[0].endswith(".py") and Path(words[0]).is_file():
        words.insert(0, "python")
    if words[:1] in (["python"], ["python3"]):
        words[0] = sys.executable  # The one that has the MCP SDK.
    if not words or not (program := shutil.which(words[0])):
        name = words[0] if words else ""
        raise InputError(f'unknown agent "{name}"', hint=did_you_mean(name, BUILT_IN) or _KINDS)
    if program == sys.executable and words[1:] and words[1].endswith(".py") and not Path(words[1]).is_file():
        hint = did_you_mean(words[1], map(str, Path().glob("*.py"))) or "give its path from the working folder"
        raise InputError("there is no such file", words[1], hint=hint)
    files = [_whole(word) for word in words[1:] if len(word) < 255 and Path(word).is_file()]
    if program != sys.executable and not Path(program).resolve().is_relative_to("/usr"):
        files.append(_whole(program))
    name = shlex.join(Path(word).name if word.startswith("/") else word for word in words)
    name = re.sub(r"(--?[\w-]*(?:key|token|secret|password)[ =])\S+", r"\1<redacted>", name, flags=re.IGNORECASE)
    return AgentSpec(redact(name), tuple(words), replace(sandbox, shared=(*sandbox.shared, *files)))
