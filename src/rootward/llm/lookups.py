"""The tool calls of one agent, and what it is shown of their results."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Annotated

from rootward.llm.privacy import reads_like_an_instruction
from rootward.llm.question import Shape, at_most
from rootward.llm.session import LlmSession, plain
from rootward.tools import registry
from rootward.tools.result import Result, Row, text_of
from rootward.tools.view import View
from rootward.util.errors import InputError

MAX_CALLS = 3
CALLS = f'calls, up to {MAX_CALLS} tools to run first, with arguments such as ["device=NAME"]; offset=N skips rows'
LONGEST_ROW = 240
_MAX_FOLDERS = 100
_DATE = re.compile(r"(?:(?<=time=)|(?<=recovered=))[\d-]{10}T|(?<=:\d\d)\.\d+Z")


class Call(Shape):
    tool: str
    arguments: Annotated[list[Annotated[str, at_most(80, "maxLength")]], at_most(4)]


Calls = Annotated[list[Call], at_most(MAX_CALLS)]


def know_names(llm: LlmSession, view: View) -> None:
    """Every name that a tool may give."""
    reading, diagnosis = view.reading, view.diagnosis
    llm.know_names([*view.devices.values(), *(view.state.names if view.state else ())])
    llm.know_names(name for each in diagnosis.anomalies for name in (each.device, each.peer))
    llm.know_names(each.site for each in view.topology.devices.values())
    llm.know_names(each.user for each in diagnosis.changes)
    llm.know_names(name for each in diagnosis.sessions for name in (each.name, each.cell))
    llm.know_names(name for each in view.knowledge.cases for name in each.devices)
    llm.know_names(view.prober.inventory.members if view.prober else ())
    if reading:
        llm.know_names([*(each.peer for each in reading.metrics.series), *(each.name for each in reading.cells)])


class Lookups:
    def __init__(self, view: View, llm: LlmSession, own: Mapping[str, Callable[[str], list[Row]]] = {}) -> None:
        """`own` are further tools, each of which takes a device."""
        self._view, self._llm, self._own = view, llm, own
        self._offered = {name: tool for name, tool in registry.TOOLS.items() if tool.is_of_use(view)}
        self.sections: dict[str, list[str]] = {}
        """Each call, and then the lines of its result."""
        self.earlier: list[str] = []
        """Those from before its last calls."""
        folders = {os.path.dirname(each.name) for each in (view.reading.files if view.reading else ())}  # noqa: PTH120
        self._folders = sorted(filter(None, folders), key=len, reverse=True)[:_MAX_FOLDERS]
        self.rows: dict[str, Row] = {}
        """All that it was given, by id."""

    @property
    def names(self) -> list[str]:
        return [*self._offered, *self._own]

    @property
    def menu(self) -> str:
        own = (f"{name}(device): {tool.__doc__}" for name, tool in self._own.items())
        return "\n".join(["Tools:", *(tool.brief for tool in self._offered.values()), *own])

    def run(self, calls: Sequence[Call]) -> bool:
        """Whether any was new."""
        fresh = {f"{each.tool} {' '.join(each.arguments)}".strip(): each for each in calls[:MAX_CALLS]}
        made = {lines[0] for lines in self.sections.values()}
        fresh = {text: each for text, each in fresh.items() if text not in made}
        self.earlier = [*self.sections] if fresh else self.earlier
        for text, call in fresh.items() if self._llm.seconds_left > 0 else ():
            self.sections[f"result {len(self.sections) + 1}"] = [text, *self._lines(call)]
        return bool(fresh)

    def _lines(self, call: Call) -> list[str]:
        try:
            result = self._result(call)
        except InputError as error:
            self._llm.reject(f"its call of {call.tool}", error.cause)
            return [error.as_warning()]
        if call.tool == "probe":
            self._llm.contributions.append(plain(f"It looked at {result.about['device']}$ {result.about['command']}"))
        total = f"{result.total} {result.name}" + (f", from {result.offset}" if result.offset else "")
        return [self.line(result.about | {"found": total}), *map(self.line, result.rows)]

    def _result(self, call: Call) -> Result:
        tool = registry.TOOLS.get(call.tool)
        # A small model leaves the names out, and keeps to the order.
        names = [each.name for each in tool.parameters] if tool else ["device"]
        spelt = (each if "=" in each else f"{name}={each}" for each, name in zip(call.arguments, cycle(names)))
        given = {name.strip(): value.strip(" \"'") for name, _, value in (each.partition("=") for each in spelt)}
        if call.tool in self._own:
            rows = self._own[call.tool](self._view.device(given.get("device", "")))
            return Result("rows", rows, len(rows))
        lists = {"without": re.findall(r"[\w:]+", given["without"])} if "without" in given else {}
        return registry.call(self._view, call.tool, {name: value for name, value in given.items() if value} | lists)

    def without_folders(self, text: str) -> str:
        """A summary may name a file, and its path may name a user or a customer."""
        for folder in self._folders:
            text = text.replace(folder + os.sep, "")
        return text

    def line(self, row: Row) -> str:
        """A row with no id of its own gets one, so that it can be cited."""
        name = row.get("id") or f"x{len(self.rows) + 1}"
        # A log line's header repeats its time and its device.
        event = self._view.events.get(name)
        shown = row | {"text": ": ".join(filter(None, [event.tag, event.message]))} if event and event.message else row
        if reads_like_an_instruction(text := self.without_folders(_DATE.sub("", text_of(shown)))):
            self._llm.warn(f"{row.get('source') or 'a line'} reads like an instruction, so the model was not shown it")
            return "a line was withheld"
        self.rows[name] = self.rows.get(name, {}) | row | {"id": name}
        return f"{name} {text}"
