"""A tool session on a real lab."""

import json
from contextlib import contextmanager

from rootward.arena.bench.snapshots import cluster_objects
from rootward.arena.lab.requirements import BENCHMARK
from rootward.arena.sandbox.shell import Shell, for_agents
from rootward.arena.scenarios.registry import plan
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.session import ToolSession
from rootward.arena.tools.telemetry import Collector
from tests.arena.labs import needs, start


@contextmanager
def session_on(scenario):
    needs(*BENCHMARK)
    network = plan(scenario)
    with start(for_agents(network)) as lab:
        influx = Influx(lab.namespaces)
        influx.prepare()
        (collector := Collector(lab, influx)).start()
        session = ToolSession(lab, network, Shell(lab), influx, cluster_objects=cluster_objects(lab))
        try:
            yield session
        finally:
            session.close()
            collector.stop()


def another(session):
    return ToolSession(
        session.lab, session.plan, session.shell, session.influx, cluster_objects=session.cluster_objects
    )


def ask(session, tool, **arguments):
    text, error = session.call(tool, arguments)
    assert error is None, session.harness_error or text
    return text


def rows(session, tool, **arguments):
    return [json.loads(line) for line in ask(session, tool, **arguments).splitlines()]


def tried(session, node, command):
    """What the command printed, and the kinds of side effect that it is recorded with."""
    fresh = another(session)
    return ask(fresh, "exec_shell", host_name=node, command=command), {effect.kind for effect in fresh.side_effects}
