"""A client whose own lookups fail, though its server answers."""

import pytest

from rootward.collect.transports.base import Reply
from rootward.network.bundle import Bundle
from rootward.network.inventory import Inventory, InventoryHost
from rootward.pipeline.probing import Limits, probe
from tests.state.bundles import diagnosis_of
from tests.state.outputs import address, ping

ANSWER = ";; ->>HEADER<<- opcode: QUERY, status: NOERROR, id: 1\n;; ANSWER SECTION:\nshop.corp.test.\t60\tIN\tA\t10.0.0.2\n;; Query time: 1 msec"


class Client:
    def __init__(self, failures):
        self.failures = failures

    def run(self, member, asked):
        if asked.words[0] == "getent":
            self.failures -= 1
            return Reply("", "timed_out") if self.failures >= 0 else Reply("10.0.0.2 STREAM shop.corp.test")
        number = 1 + (member.role == "server")
        replies = {
            "ip -d": address(f"10.0.0.{number}/24", f"02:00:00:00:00:0{number}"),
            "ip -4 route": "10.0.0.0/24 dev eth0 proto kernel",
            "ps": "PID STAT %CPU COMMAND\n 1 S 0.0 " + ("curl http://shop.corp.test/" if number == 1 else "init"),
            "grep": "/etc/resolv.conf:search corp.test\n/etc/resolv.conf:nameserver 10.0.0.2",
            "dig": ANSWER,
            "ping": ping(asked.words[-1], 2, 2),
        }
        return Reply(next((text for start, text in replies.items() if asked.text.startswith(start)), ""))


@pytest.mark.parametrize(("failures", "is_blamed"), [(1, False), (99, True)])
def test_one_lost_lookup_is_not_the_clients_fault(failures, is_blamed):
    members = {"pc1": InventoryHost(name="pc1", role="host"), "dns1": InventoryHost(name="dns1", role="server")}
    recording = Bundle(inventory=Inventory(members=members), is_probed=True)
    probe(recording, Client(failures), Limits())
    causes = diagnosis_of(recording).causes
    assert ("host_incorrect_dns" in [cause.type for cause in causes]) == is_blamed
