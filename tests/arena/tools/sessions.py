"""A desk on a real lab."""

import json
from contextlib import contextmanager

from rootward.arena.bench.snapshots import cluster_objects
from rootward.arena.lab.requirements import BENCHMARK
from rootward.arena.sandbox.shell import Shell, for_agents
from rootward.arena.scenarios.registry import plan
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.session import Desk
from rootward.arena.tools.telemetry import Collector
from tests.arena.labs import needs, start


@contextmanager
def desk_on(scenario):
    needs(*BENCHMARK)
    network = plan(scenario)
    with start(for_agents(network)) as lab:
        influx = Influx(lab.world)
        influx.prepare()
        (collector := Collector(lab, influx)).start()
        desk = Desk(lab, network, Shell(lab), influx, cluster_objects=cluster_objects(lab))
        try:
            yield desk
        finally:
            desk.close()
            collector.stop()


def another(desk):
    return Desk(desk.lab, desk.plan, desk.shell, desk.influx, cluster_objects=desk.cluster_objects)


def ask(desk, tool, **arguments):
    text, error = desk.call(tool, arguments)
    assert error is None, desk.breakdown or text
    return text


def rows(desk, tool, **arguments):
    return [json.loads(line) for line in ask(desk, tool, **arguments).splitlines()]


def tried(desk, node, command):
    """What the command printed, and the kinds of side effect that it is recorded with."""
    fresh = another(desk)
    return ask(fresh, "exec_shell", host_name=node, command=command), {effect.kind for effect in fresh.side_effects}
