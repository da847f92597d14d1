"""The tool for what the packs know."""

from collections.abc import Iterator

from rootward.knowledge.base import Knowledge
from rootward.knowledge.schema import Relation
from rootward.tools.result import Name, Offset, Result, Row, has_words, page
from rootward.tools.view import View


def get_knowledge(view: View, about: Name, offset: Offset = 0) -> Result:
    """The causes and effects of an anomaly type. With other words, the types and KPIs that have them."""
    knowledge = view.knowledge
    if kind := knowledge.types.get(about):
        rows = [_row("causes", rule.relation.cause, rule.relation) for rule in knowledge.explaining(about)]
        leading = (each for each in knowledge.relations if about in knowledge.rule_of(each).causes)
        rows += [_row("effects", each.effect, each) for each in leading]
        return page("relations", rows, dict, offset, type=about, role=kind.role, at=kind.at, title=kind.label)
    words = about.replace("_", " ")
    return page("entries", [row for row in _entries(knowledge) if has_words(_searched(row), words)], dict, offset)


def _row(name: str, types: tuple[str, ...], relation: Relation) -> Row:
    return {name: list(types), "where": list(relation.when), "text": relation.why}


def _entries(knowledge: Knowledge) -> Iterator[Row]:
    yield from ({"type": each.id, "at": each.at, "text": each.label} for each in knowledge.types.values())
    for kpi in (each for each in knowledge.radio.kpis.values() if not each.derived):
        yield {"kpi": kpi.id, "text": kpi.title, "unit": kpi.unit, "valid": list(kpi.valid)}


def _searched(row: Row) -> str:
    return f"{row.get('type') or 'kpi ' + row['kpi']} {row['text']}"
