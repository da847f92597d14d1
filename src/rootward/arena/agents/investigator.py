"""`rootward investigate` with nothing but a task's text and NIKA's `exec_shell`."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from typing import Any

from rootward.collect.transports.base import Reply
from rootward.llm.session import LlmSession
from rootward.model.diagnosis import Diagnosis
from rootward.network.bundle import LARGEST_REPLY, Bundle
from rootward.network.inventory import InventoryHost
from rootward.network.requests import Cost
from rootward.pipeline.investigate import diagnose_bundle
from rootward.pipeline.probing import Limits, probe
from rootward.pipeline.site import Site
from rootward.platforms.probes.probe import Probe
from rootward.readers.transcripts.description import take_description
from rootward.tools.prober import Prober

Caller = Callable[[str, dict[str, Any]], Awaitable[Any]]
"""An MCP client's `call_tool`."""

_LONGEST_RESULT = 10_000
_PAGE = 9800
_LIMITS = Limits(may_load=True, at_once=24, deadline=600)
_RENAMED = {"frr_service_down": "routing_service_down"}
"""In NIKA 0.3.0."""
_STATUS = re.compile(r"\n?\[exit status \d+\]$")
_DOWN = re.compile(r"\[NODE_DOWN\]|is (?:paused|not running)")


def text_of(result: Any) -> str:
    return "\n".join(getattr(part, "text", "") for part in result.content)


def has_failed(result: Any) -> bool:
    """Versions 1 and 2 of the SDK spell it differently."""
    return bool(result.model_dump(by_alias=True).get("isError"))


class _ShellTransport:
    def __init__(self, call: Caller, loop: asyncio.AbstractEventLoop) -> None:
        self._call, self._loop = call, loop
        self._is_closed = False

    def run(self, member: InventoryHost, probe: Probe) -> Reply:
        reply = self._execute(member.name, probe.text, probe.timeout)
        if len(reply.text) <= _LONGEST_RESULT or probe.cost > Cost.READ:
            return reply
        # The middle was left out. A test's summary is at its end, but a table is read again, a page at a time.
        text = ""
        while len(text) < LARGEST_REPLY:
            command = f"{probe.text} 2>&1 | tail -n +{text.count(chr(10)) + 1} | head -c {_PAGE}"
            page, outcome = self._execute(member.name, command, probe.timeout)
            if outcome != "answered" or len(page.encode()) < _PAGE - 1 or "\n" not in page:
                return Reply(text + page, outcome)
            text += page[: page.rindex("\n") + 1]
        return Reply(text)

    def _execute(self, node: str, command: str, timeout: float) -> Reply:
        async def asked() -> Any:
            return await self._call("exec_shell", {"host_name": node, "command": command, "timeout": timeout})

        if self._is_closed:
            return Reply("the trial is over", "refused")
        try:
            result = asyncio.run_coroutine_threadsafe(asked(), self._loop).result(timeout + 60)
        except (Exception, CancelledError) as error:  # A transport never raises.
            return Reply(f"the tool gave no answer: {type(error).__name__}", "refused")
        text = text_of(result)
        if text.startswith("[TIMEOUT]"):
            return Reply(text.partition("\n")[2], "timed_out")
        if has_failed(result):
            return Reply("no answer", "silent") if _DOWN.search(text) else Reply(text, "refused")
        return Reply(_STATUS.sub("", text))

    def close(self) -> None:
        self._is_closed = True


async def investigate(task: str, call: Caller, llm: LlmSession | None = None) -> Diagnosis:
    recording, transport = Bundle(is_probed=True), _ShellTransport(call, asyncio.get_running_loop())
    take_description(task, recording.inventory)
    recording.inventory.may_be_outdated = False  # It describes the network that is running now.
    recording.inventory.any_to_any = True
    site = Site.empty()
    prober = Prober(recording.inventory, transport, time.monotonic() + _LIMITS.deadline)
    try:
        await asyncio.to_thread(probe, recording, transport, _LIMITS)
        return await asyncio.to_thread(diagnose_bundle, site, recording, llm=llm, prober=prober)
    finally:
        transport.close()


def report_of(diagnosis: Diagnosis) -> str:
    quoted = {each.id: each for each in diagnosis.evidence}
    lines = [f"{diagnosis.verdict.upper()}: {diagnosis.summary}"]
    for cause in diagnosis.causes or diagnosis.alternatives[:3]:
        lines.append(f"{cause.type} on {cause.resource} (confidence {cause.confidence:.2f}): {cause.summary}")
        cited = (name for each in diagnosis.anomalies if each.id == cause.anomaly for name in each.evidence[:3])
        lines += [f"  {quoted[name].device}: {quoted[name].text[:300]}" for name in cited if name in quoted]
    if diagnosis.model:
        lines += [f"The model's hypothesis: {each.summary}" for each in diagnosis.model.hypotheses]
    return "\n".join(lines)


def findings_of(diagnosis: Diagnosis) -> dict[str, Any]:
    """As much as an answer needs. Each cause is its type, and the resources that could stand for it, best first."""
    parts = {"causes": diagnosis.causes, "alternatives": diagnosis.alternatives}
    found = {
        name: [[cause.type, [cause.resource, *(f"node/{device}" for device in cause.devices)]] for cause in causes]
        for name, causes in parts.items()
    }
    ideas = diagnosis.model.hypotheses if diagnosis.model else []
    found["alternatives"][:0] = [[each.type, [f"node/{device}" for device in each.devices]] for each in ideas]
    return {"verdict": diagnosis.verdict} | found


def answer_of(findings: dict[str, Any], context: dict[str, Any]) -> dict[str, Any] | None:
    """The arguments of `submit`, which has no word for "inconclusive". So that takes the best candidate, if any."""
    if findings["verdict"] == "healthy":
        return {"is_anomaly": False, "root_causes": []}
    types, places = ({entry["id"] for entry in context[key]} for key in ("fault_ontology", "resources"))

    def pairs(part: str) -> list[tuple[str, str]]:
        found: list[tuple[str, Any]] = []
        for kind, resources in findings[part]:
            kind = kind if kind in types else _RENAMED.get(kind)
            found += [(place, kind) for place in resources if place in places and kind in types][:1]
        return list(dict.fromkeys(found))

    chosen = pairs("causes") or pairs("alternatives")[:1]
    causes = [{"resource_id": place, "fault_type": kind} for place, kind in chosen]
    return {"is_anomaly": True, "root_causes": causes} if causes else None
