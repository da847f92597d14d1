"""The diagnosis on one screen."""

from collections.abc import Iterator
from pathlib import PurePath

from rich.cells import cell_len, set_cell_size

from rootward.model.diagnosis import Cause, Diagnosis, ReportedEvidence
from rootward.report import model, radio
from rootward.report.chain import Chains, Step
from rootward.report.screen import Screen
from rootward.util.text import counted, printable

_COLOURS = {"fault": "red", "healthy": "green", "inconclusive": "yellow"}
_ROOTS_IN_FULL = 3
_MORE_ROOTS = 5
_STEPS = 10
_EVIDENCE = 5
_QUOTED = 3


def print_diagnosis(diagnosis: Diagnosis) -> None:
    screen = Screen()
    screen.paragraph(diagnosis.summary, (f"{diagnosis.verdict.upper()}  ", _COLOURS[diagnosis.verdict]), "bold")
    chains = Chains(diagnosis)
    leading = chains.leading
    shown = [(cause, chains.under(cause.anomaly)) for cause in leading[:_ROOTS_IN_FULL]]
    stretches = {each.cause.anomaly: each.stretch for each in radio.findings(diagnosis, leading[:_ROOTS_IN_FULL])}
    for number, (cause, chain) in enumerate(shown, 1):
        label = ("Root cause" if diagnosis.causes else "Unexplained") + f" {number}" * (len(leading) > 1)
        if stretch := stretches.get(cause.anomaly):
            _print_heading(screen, label, cause, [f"cell {stretch.cell}"] * bool(stretch.cell))
            screen.paragraph(stretch.summary * (stretch.summary not in diagnosis.summary), "  ")
            radio.print_chain(screen, stretch)
        else:
            _print_heading(screen, label, cause, [])
            _print_steps(screen, chain, _STEPS // len(shown) + 1)
    rest = [f"{cause.summary} ({cause.confidence:.2f})" for cause in leading[_ROOTS_IN_FULL:]]
    _print_list(screen, "More roots" if diagnosis.causes else "Also unexplained", rest, _MORE_ROOTS)
    radio.print_batch(screen, radio.Batch(diagnosis.sessions))
    # The chains of a session already show their levels, so the evidence is of the first alone.
    cited = [chain for _, chain in shown[: 1 if stretches and len(stretches) == len(shown) else None]]
    _print_evidence(screen, "Key evidence", _key_evidence(diagnosis, cited))
    unread = [record for record in diagnosis.evidence if record.status == "unread"]
    kinds = list({(record.device, record.signature): record for record in reversed(unread)}.values())[::-1]
    heading = "Not answered or not understood" if diagnosis.steps else "Not understood"
    _print_evidence(screen, f"{heading} ({diagnosis.accounting.unread:,})", kinds[: 2 if diagnosis.causes else 5])
    others = [
        f"{cause.summary} Set aside: {cause.why_not}." for cause in diagnosis.alternatives if cause not in leading
    ]
    _print_list(screen, "Also considered", others, 2)
    _print_list(screen, "Similar past cases", [case.summary for case in diagnosis.similar], 2)
    _print_list(screen, "Blind spots", diagnosis.blind_spots, 3)
    _print_list(screen, "Notes", diagnosis.notes if not diagnosis.causes else [], 5)
    _print_list(screen, "Next steps", diagnosis.next_steps, 4)
    if use := diagnosis.model:
        _print_list(screen, "From the model", model.contributions(use), 4)
        _print_list(screen, "The model's hypotheses, not proven", model.hypotheses(use), 3)
        _print_list(screen, "The model's answers that were rejected", model.rejections(use), 2)
    if diagnosis.ruled_out:
        screen.heading("Ruled out")
        screen.paragraph("; ".join(diagnosis.ruled_out), "  ", "dim")
    if diagnosis.steps:
        screen.heading("Steps")
        screen.paragraph("; ".join(f"{step.why} ({step.probes})" for step in diagnosis.steps), "  ", "dim")
    tally = diagnosis.accounting
    print()
    fates = f"{tally.explained:,} explained, {tally.unrelated:,} unrelated, {tally.unread:,} unread"
    screen.line((f"{counted(tally.read, 'record')}: {fates}", "dim"))
    if diagnosis.model:
        screen.paragraph(model.usage(diagnosis.model), style="dim")


def _print_heading(screen: Screen, label: str, cause: Cause, more: list[str]) -> None:
    print()
    facts = [
        f"confidence {cause.confidence:.2f}",
        *["inferred"] * cause.inferred,
        *["by the model"] * cause.by_model,
        *more,
    ]
    facts += [f"{cause.start:%Y-%m-%d}"] if cause.start else []
    screen.line(
        (f"{label}  ", "bold"), (f"{cause.type} on {cause.resource}", "cyan"), (f"  ({', '.join(facts)})", "dim")
    )


def _print_steps(screen: Screen, chain: Step, room: int) -> None:
    rows = list(_tree(chain, "", "", screen.is_unicode))
    for branch, step in rows[:room]:
        time = f"{step.start:%H:%M:%S}" if step.start else " " * 8
        marks = [f"x{len(step.anomalies)}"] * (len(step.anomalies) > 1) + ["inferred"] * step.anomalies[0].inferred
        marks += ["recovered"] * all(anomaly.end and anomaly.end != anomaly.start for anomaly in step.anomalies)
        marks += ["by the model"] * step.by_model
        aside = f"  ({', '.join(marks)})" if marks else ""
        screen.line((f"  {time}  {branch}", "dim"), (step.title, "bold"), f": {step.where}", (aside, "dim"))
    if len(rows) > room:
        screen.line((f"{'':12}and {counted(len(rows) - room, 'more step')}; --html shows all", "dim"))


def _tree(step: Step, branch: str, below: str, is_unicode: bool) -> Iterator[tuple[str, Step]]:
    yield branch, step
    fork, last, stem = ("├─ ", "└─ ", "│  ") if is_unicode else ("|- ", "`- ", "|  ")
    for child in step.steps:
        is_last = child is step.steps[-1]
        yield from _tree(child, below + (last if is_last else fork), below + ("   " if is_last else stem), is_unicode)


def _key_evidence(diagnosis: Diagnosis, chains: list[Step]) -> list[ReportedEvidence]:
    """The first line of each step, nearest the roots first."""
    by_id = {record.id: record for record in diagnosis.evidence}
    found: dict[str, None] = {}
    queue = list(chains)
    for step in queue:
        records = [by_id[name] for name in step.anomalies[0].evidence if not by_id[name].recovery]
        firsts = sorted({(r.device, r.signature, r.command): r for r in reversed(records)}.values(), key=records.index)
        # A root may rest on several kinds of line, such as a commit and the shutdown in it.
        chosen = firsts[:1] + firsts[1:][-1:] * (step in chains)
        found |= dict.fromkeys(record.id for record in chosen)
        queue += step.steps
    return [by_id[name] for name in list(found)[:_EVIDENCE]]


def _print_evidence(screen: Screen, heading: str, records: list[ReportedEvidence]) -> None:
    if records:
        screen.heading(heading)
    places = [printable(PurePath(record.source).name) for record in records]
    for place, record in zip(places, records, strict=True):
        lead = (f"  {set_cell_size(place, max(map(cell_len, places)))}  ", "dim")
        if record.command is None:
            screen.line(lead, _gist(record))
            continue
        screen.line(lead, (f"{record.device or ''}$ ".removeprefix(place) + record.command, "dim"))
        if record.text != record.command:
            for quoted in record.text.split(" | ")[:_QUOTED]:
                screen.line(" " * cell_len(lead[0]), quoted)


def _gist(record: ReportedEvidence) -> str:
    """The line from its message code on, since the header would fill the screen."""
    mnemonic = (record.signature or "").rpartition("-")[2]
    at = record.text.find(mnemonic) if mnemonic else -1
    if at < 0:
        return record.text
    return f"{record.device or ''} {record.text[record.text.rfind(' ', 0, at) + 1 :]}".strip()


def _print_list(screen: Screen, heading: str, items: list[str], most: int) -> None:
    if items:
        screen.heading(heading)
    for item in items[:most]:
        screen.paragraph(item, "  - ")
    if len(items) > most:
        screen.line((f"    and {len(items) - most:,} more", "dim"))
