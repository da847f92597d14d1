"""All that the edits lose in the model, and which of them lose what."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import partial

from rootward.dataplane.flow import Trace
from rootward.detect.changes.adjacencies import lost_adjacencies, lost_outside
from rootward.detect.changes.flows import lost_flows
from rootward.detect.changes.guilt import Search, Test
from rootward.detect.changes.intent import is_meant, violations
from rootward.detect.changes.loss import Comparison, Loss
from rootward.detect.changes.models import Model, Models, once_for_each_model
from rootward.detect.changes.ports import lost_ports, lost_vlans
from rootward.detect.changes.routes import lost_routes
from rootward.detect.changes.settings import unjudged_settings
from rootward.detect.state.state import NetworkState
from rootward.model.anomaly import Anomaly
from rootward.network.changes import Edit
from rootward.network.intent import Intent
from rootward.network.test_results import TestResult
from rootward.network.topology import Endpoint

_COMPARISONS = (lost_ports, lost_adjacencies, lost_outside, lost_vlans, lost_routes, lost_flows, unjudged_settings)


@dataclass
class Effects:
    models: Models
    losses: dict[Loss, list[Edit]] = field(default_factory=dict)
    """Each with its guilty edits. A broken requirement has none if it was broken before."""
    meant: set[Loss] = field(default_factory=set)
    failed_tests: dict[Anomaly, list[Edit]] = field(default_factory=dict)
    """Those of the devices' own tests, and the complaint, that pass once the edits are undone."""
    undone: list[Edit] = field(default_factory=list)
    """The fewest whose undoing ends all that is surely lost and is not meant."""
    need_a_failure: set[Loss | Anomaly] = field(default_factory=set)
    """Those that came only when a link failed as well."""


def effects_of(
    state: NetworkState,
    changes: Sequence[Sequence[Edit]],
    failed: Set[Endpoint],
    intent: Intent,
    progress: Callable[[str], None],
) -> Effects:
    models = Models(state.snapshot, [edit for each in changes for edit in each], failed)
    devices = list(dict.fromkeys(each.device for each in models.edits if each.subject != "services"))
    both = Comparison(models.before, models.now, devices, partial(is_meant, intent, models.before))
    losses: list[Loss] = []
    for comparison in _COMPARISONS if devices else ():
        progress("comparing the network before and after its changes")
        losses += (each for each in comparison(both) if not _is_refuted(each, state))
    for loss in losses:
        # Of a configuration that is only partly known, the rest may make up for it.
        configs = (models.before.devices[name].config for name in devices)
        loss.is_sure &= loss.kind == "port" or all(each.is_whole for each in configs if each)
    broken = list(violations(both, intent))
    losses += [each for each in broken if each.is_sure and not each.shows_in(models.before)]
    tests = _cured_tests(state, models) if devices else {}
    effects = Effects(models, {each: [] for each in broken}, set(filter(both.is_meant, losses)))
    harm = {each: each.shows_in for each in losses if each.is_sure and each not in effects.meant}
    rest = {each: each.shows_in for each in losses if each not in harm}
    search = Search(models, progress)
    guilt = search.guilt(list(dict.fromkeys([*harm.values(), *tests.values()])), changes)
    causes = guilt.causes | search.guilt(list(rest.values()), changes).causes
    effects.losses |= {each: causes[each.shows_in] for each in losses}
    effects.failed_tests, effects.undone = {each: causes[test] for each, test in tests.items()}, guilt.undone
    reviewed = {each.line for each in intent.meant if each.line}
    for loss in (each for each in losses if each.type != "intent_violated"):
        if all(not reviewed.isdisjoint(each.texts) for each in effects.losses[loss]):
            effects.meant.add(loss)
    if models.failed and (harm or tests):
        restored = models.undoing((), restores_links=True)
        effects.need_a_failure = {each for each, test in harm.items() if not test(restored)}
        effects.need_a_failure |= {each for each, test in tests.items() if not test(restored)}
    return effects


@once_for_each_model
def _state_of(model: Model) -> NetworkState:
    return NetworkState(model.snapshot)


def _cured_tests(state: NetworkState, models: Models) -> dict[Anomaly, Test]:
    complaint = state.snapshot.complaint
    found: dict[Anomaly, Test] = {}
    for symptom in (each for each in state.symptoms if each.test):
        is_the_complaint = complaint and symptom.test and symptom.test.source == complaint.source
        test = None if is_the_complaint else symptom.test
        fails = partial(_fails, test)
        # Where the tables that were seen lose it elsewhere than the model does, the model is wrong about this flow.
        seen, modelled = (
            {(each.device, each.kind) for each in path.drops} for path in (symptom.path, _path(test, models.now))
        )
        if fails(models.now) and not fails(models.before) and (not seen or seen & modelled):
            found[symptom.anomaly] = fails
    return found


def _path(test: TestResult | None, model: Model) -> Trace:
    """With no test, of the complaint."""
    state = _state_of(model)
    return state.trace_of(test) if test else state.complaint.path if state.complaint else Trace()


def _fails(test: TestResult | None, model: Model) -> bool:
    return _path(test, model).verdict == "fails"


def _is_refuted(loss: Loss, state: NetworkState) -> bool:
    """By a router's own table, which still has the route."""
    table = state.devices[loss.resource.device].forwarding_table if loss.reason == "no_longer_reached" else None
    return bool(table and loss.prefix and loss.prefix in table)
