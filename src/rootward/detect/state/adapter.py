"""TEMPORARY."""


from rootward.detect.state.case import Case
from rootward.detect.state.checks.outliers import oddities
from rootward.detect.state.checks.registry import SUBJECTS
from rootward.detect.state.reasoning import _identity, _most_believable, _notice
from rootward.detect.state.symptom_query import understood
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import OutputLine
from rootward.model.findings import ALIVE, Findings, Normal, ProvenEdge
from rootward.model.resource import Resource
from rootward.platforms.parse import facts_of


class StateFindings:
    def __init__(self, bundle, facts=None):
        facts = facts or facts_of(bundle, bundle.observations)
        earlier = facts_of(bundle, bundle.baseline) if bundle.baseline else None
        self.case = case = Case(facts, earlier)
        self.complaint = understood(bundle.symptom, case)
        self.lines, self.of, self.via = {}, {}, {}
        _notice(case, self.complaint)
        found, normal = [], []
        for subject in SUBJECTS:
            own = [f for check in subject.checks for f in check(case)]
            found += own
            if not case.typed(*subject.unless) and not any(f.explains for f in own):
                normal += [
                    Normal(subject.name, d.name, self.cite(q))
                    for d in case.devices.values()
                    if (q := next(filter(None, subject.seen(d)), None))
                ]
        self.as_before = []
        if earlier:
            known = {
                _identity(each)
                for each in StateFindings(
                    bundle.__class__(
                        inventory=bundle.inventory, observations=bundle.baseline, is_probed=bundle.is_probed
                    )
                ).case.symptoms
            }
            self.as_before = [each.summary for each in case.symptoms if _identity(each) in known]
            case.symptoms = [each for each in case.symptoms if _identity(each) not in known]
        self.findings = f = Findings(
            normal=normal + [Normal(ALIVE, d.name, self.cite(d.answered)) for d in case.devices.values() if d.answered]
        )
        routes = {}
        for s in case.symptoms:
            path = (
                frozenset(
                    [(d, None) for d in s.involves]
                    + [tuple(e) for c in s.path.cables for e in c]
                    + [tuple(e) for e in s.path.exits]
                )
                if s.trial
                else frozenset()
            )
            a = self.of[s] = Anomaly(
                s.type,
                Resource(s.device, s.port, s.peer, str(s.address) if s.address else None),
                evidence=list(map(self.cite, s.evidence)),
                params={"summary": s.summary},
                path=path,
                peers=frozenset(filter(None, [s.peer])),
            )
            f.anomalies.append(a)
            drops = s.path.obstacles
            if s.trial and drops and all(o.kind == "no_route" for o in drops):
                self.via[s] = []
                for o in drops:
                    key = o.device, o.packet.destination
                    if key not in routes:
                        routes[key] = Anomaly(
                            "route_missing",
                            Resource(o.device, address=str(key[1])),
                            evidence=list(map(self.cite, o.evidence)),
                            params={"summary": f"{o.device} has no route to {key[1]}"},
                        )
                        f.anomalies.append(routes[key])
                    f.edges.append(ProvenEdge(routes[key], a))
                    self.via[s].append(routes[key])
        for each in found:
            f.add(self.convert(each))
        if self.complaint.names_something:
            f.complained_of = [self.of[s] for s in self.complaint.matches(case)]

    def cite(self, q):
        if q not in self.lines:
            o = self.case.facts.observations[q.observation]
            self.lines[q] = OutputLine(o.source or o.device, 0, q.text, o.time, o.device, q.observation)
        return self.lines[q]

    def convert(self, x):
        c = min(x.confidence, _most_believable(self.case, x))
        r = Resource(x.devices[0], x.port)
        if x.resource.startswith("link/"):
            (a, p), (b, q) = sorted(
                (e.split(":", 1) for e in x.resource[5:].split("--")), key=lambda e: e[0] != x.devices[0]
            )
            r = Resource(a, p, b, far_port=q, kind="link")
        elif x.resource.startswith("k8s/"):
            r = Resource(x.devices[0], part=x.resource[4:], kind="k8s")
        elif x.resource.startswith("interface/"):
            r = Resource(*x.resource.split("/", 2)[1:])
        a = Anomaly(
            x.type,
            r,
            evidence=list(map(self.cite, x.evidence)),
            role="condition",
            basis="observed" if c >= 0.9 else "derived" if c >= 0.6 else "suspected",
            params={"summary": x.summary.rstrip("."), "fix": x.fix},
            blamed=tuple(x.devices),
        )
        yield a
        for s in x.explains:
            if s in self.of:
                for e in self.via.get(s, [self.of[s]]):
                    yield ProvenEdge(a, e, x.is_joint)

    def look_closer(self, unexplained):
        more = Findings()
        wanted = set(unexplained)
        for each in oddities(self.case, [s for s, a in self.of.items() if a in wanted]):
            more.add(self.convert(each))
        return more

    @property
    def symptoms(self):
        asked = self.findings.complained_of
        return list(self.of.values()) if asked is None else asked
