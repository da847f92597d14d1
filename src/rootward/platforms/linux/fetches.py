"""`curl`: the times of its --write-out, or else its status lines and errors."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import PAGE
from rootward.network.test_results import Attempt, Failure, TestResult
from rootward.network.urls import sites_in
from rootward.platforms.output import DECIMAL, IP, Output

# curl's exit codes: https://curl.se/libcurl/c/libcurl-errors.html
_CURL_ERRORS: dict[int, Failure] = {6: "not_resolved", 7: "refused", 18: "reset", 52: "reset", 55: "reset", 56: "reset"}
_CURL_ERRORS |= {23: "damaged", 61: "damaged", 35: "certificate", 60: "certificate"}


def parse_fetches(output: Output, device: Device) -> bool:
    command = output.command.replace("telnet://", "http://")
    sites = set(sites_in(command))
    if len(sites) != 1:
        return False
    [site] = sites
    test = output.new_result(device, "tcp" if "telnet://" in output.command else "http", output.quote(""), site.host)
    pinned = re.search(rf"--resolve \S+:({IP})", command) or re.search(rf"Trying ({IP})", output.observation.output)
    test.address, test.port = IPv4Address(pinned[1]) if pinned else test.address, site.port
    test.path = next(iter(re.findall(r"://[^/\s]+(/[\w./-]*)", command)), "/")
    outcomes = list(_timed_requests(output, test)) or list(_told_requests(output))
    if (
        not outcomes
        and output.observation.outcome == "timed_out"
        and re.search(r"^curl .*--connect-timeout [1-5] ", command)
    ):
        outcomes = [("stalled", output.quote("connected, since curl did not give up, but no whole answer came"))]
    if not outcomes:
        return False
    failures = [(failure, seen) for failure, seen in outcomes if failure]
    test.sent, test.answered = len(outcomes), len(outcomes) - len(failures)
    test.failure, test.source = failures[0] if failures else outcomes[0]
    if failures and test.sent > 1:
        test.source = output.quote(f"{len(failures)} of {test.sent} requests failed, such as {test.source.text}")
    device.test_results.append(test)
    return True


def _timed_requests(output: Output, test: TestResult) -> Iterator[tuple[Failure, Citation]]:
    for line in output.lines:
        figures = {name: float(value) for name, value in re.findall(rf"(\w+)[:=] ?({DECIMAL})", line)}
        if not {"connect", "starttransfer", "total"} <= set(figures):
            continue
        attempt = Attempt(
            figures.get("namelookup", 0),
            figures["connect"],
            figures["starttransfer"],
            figures["total"],
            int(figures.get("size", 0)),
            int(figures.get("connects", 1)),
        )
        failure = _failure_of(attempt, figures, test)
        test.attempts.append(attempt)
        if failure in ("", "stalled"):
            test.times.append(attempt.total * 1000)
        yield failure, output.quote(line)


def _failure_of(attempt: Attempt, figures: dict[str, float], test: TestResult) -> Failure:
    code, is_connected = (
        int(figures.get("exit", 0)),
        attempt.connect > 0 or attempt.connections == 0 < attempt.first_byte,
    )
    if test.kind == "tcp" and is_connected:
        return ""
    if code in _CURL_ERRORS:
        return _CURL_ERRORS[code]
    if not is_connected:
        if not attempt.lookup and not test.address:
            return "not_resolved"
        return "refused" if attempt.total < 0.5 else "silence"
    if code or not attempt.first_byte:
        return "stalled"
    # 403 and 404 come from a server that works, unless someone counts on that page.
    status = figures.get("status", 0)
    return "bad_status" if status >= 500 or (status in (403, 404, 429) and test.run_id.startswith(PAGE)) else ""


def _told_requests(output: Output) -> Iterator[tuple[Failure, Citation]]:
    for line in output.lines:
        if status := re.match(r"(?:< )?HTTP/[\d.]+ (\d{3})", line):
            yield "bad_status" if int(status[1]) >= 500 else "", output.quote(line)
        elif error := re.search(r"curl: \((\d{1,3})\) (.*)", line):
            stage: Failure = "not_resolved" if "esolv" in error[2] else "stalled" if "bytes" in error[2] else "silence"
            yield _CURL_ERRORS.get(int(error[1]), stage), output.quote(line)
