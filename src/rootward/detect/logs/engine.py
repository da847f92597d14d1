"""The storm engine, from evidence to diagnosis."""

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.merging import merge_roots
from rootward.causal.roots import pick_roots
from rootward.detect.logs.baseline import split_background
from rootward.detect.logs.conclusion import Conclusion
from rootward.detect.logs.normalize import NormalizedEvents
from rootward.detect.logs.ranking import rank
from rootward.detect.logs.similar_cases import similar_cases
from rootward.detect.logs.swarm import Settings, Swarm
from rootward.knowledge.base import Knowledge
from rootward.model.diagnosis import Diagnosis
from rootward.readers.reading import Reading


def diagnose_storm(storm: NormalizedEvents, reading: Reading, knowledge: Knowledge, settings: Settings) -> Diagnosis:
    unusual, usual = split_background(storm.observations, knowledge)
    swarm = Swarm(unusual, knowledge, reading.topology, settings)
    sources = swarm.run()
    run = swarm.report()
    if run.partial:
        reading.warnings.add(
            f"the deadline of {settings.deadline:g} s passed, so the graph is partial (raise --deadline)"
        )
    settings.progress("picking the roots")
    silence = AbsenceEvidence(swarm.graph, storm.log_times, is_complete=not reading.gaps)
    roots = merge_roots(pick_roots(swarm.graph, silence, sources), knowledge)
    ranked = rank(roots, swarm.graph, silence, run.partial)
    conclusion = Conclusion(ranked, swarm.graph, silence, reading)
    return conclusion.diagnosis(run, storm.inferred_links, len(usual), similar_cases(unusual, knowledge))
