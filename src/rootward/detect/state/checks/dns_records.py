"""Names that resolve to the wrong address, or to none."""

from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.case import Case
from rootward.detect.state.checks.dns import server_of
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.platforms.probes import traffic


def records(case: Case) -> Iterator[Finding]:
    network = case.network
    for symptom in case.typed("name_lookup_failed"):
        trial = symptom.trial
        if trial and trial.failure == "no_such_name" and case.facts.is_probed and (server := server_of(case, trial)):
            summary, fix = (
                f"{server.name} has no record for {trial.target}, which {symptom.device} uses",
                f"Add the record on {server.name}.",
            )
            yield Finding(
                type="dns_record_error",
                devices=[server.name],
                summary=summary,
                evidence=[trial.seen],
                explains=[symptom],
                confidence=0.87,
                fix=fix,
                spread=Spread.NOTHING,
            )
    for client in network.endpoints:
        for name, (address, seen) in client.files.hosts.items() if client.files else ():
            failing = [each for each in case.of(client.name) if each.trial and each.trial.target == name]
            elsewhere = [trial.answers[0] for trial in case.trials_of("dns") if trial.target == name and trial.answers]
            if failing and address not in elsewhere and name != client.name.lower():
                summary, fix = (
                    f"/etc/hosts on {client.name} sends {name} to {address}",
                    f"Remove the line from /etc/hosts on {client.name}.",
                )
                yield Finding(
                    type="host_incorrect_dns",
                    devices=[client.name],
                    summary=summary,
                    evidence=[seen],
                    explains=failing,
                    confidence=0.92,
                    fix=fix,
                )
    answered = {trial.target: trial for trial in case.trials_of("dns") if trial.answers and trial.take != "own name"}
    for name, address in case.names.items():
        trial = answered.get(name)
        servers = [each for each in network.servers("dns") if each.files and name in each.files.records]
        server = next(iter(servers), None) or (
            server_of(case, trial) if trial else next(iter(network.servers("dns")), None)
        )
        failing = [
            each for each in case.symptoms if each.trial and each.trial.kind != "dns" and each.trial.target == name
        ]
        if server and failing and (reason := _why_wrong(case, name, address, failing)):
            evidence = (
                [server.files.records[name][1]]
                if server.files and servers
                else [trial.seen if trial else failing[0].evidence[0]]
            )
            summary = f"{server.name} gives {address} for {name}, {reason}"
            fix = f"Correct the record of {name} on {server.name}."
            yield Finding(
                type="dns_record_error",
                devices=[server.name],
                summary=summary,
                evidence=evidence,
                explains=failing,
                confidence=0.86,
                fix=fix,
                spread=Spread.NOTHING,
            )


def _why_wrong(case: Case, name: str, address: IPv4Address, failing: list[Symptom]) -> str | None:
    network = case.network
    tried = [trial for trial in case.trials if trial.kind != "dns" and case.address_of(trial) == address]
    if owner := network.owner(address):
        device = case.devices[owner]
        is_turned_away = any(
            each.trial and each.trial.kind == "http" and each.trial.failure == "refused" for each in failing
        )
        is_no_server = device.member.role != "server" or ("listeners" in device.whole and device.files is not None)
        is_wrong = (
            is_turned_away
            and is_no_server
            and not network.serves(device, "web")
            and not name.startswith(f"{owner.lower()}.")
        )
        return f"which is {owner}, and no web server" if is_wrong else None
    why = f"see whether anything is at the address of {name}"
    case.ask(case.devices[failing[0].device], traffic.ping(address), why, "dns_record_error", "a filter")
    is_known = all("addresses" in each.whole for each in case.devices.values()) or any(
        trial.failure == "no_neighbour" for trial in tried
    )
    return (
        "and no device has that address"
        if is_known and not network.owners(address) and not any(trial.answered for trial in tried)
        else None
    )
