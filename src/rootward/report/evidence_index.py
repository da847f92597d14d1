"""Numbers the records that a report lists, and keeps the count of all records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import Accounting, ReportedEvidence
from rootward.model.evidence import Evidence

Status = Literal["explained", "unrelated", "unread"]


class EvidenceIndex:
    def __init__(self, anomalies: Sequence[Anomaly], explained: Iterable[Anomaly]) -> None:
        self.anomalies = anomalies
        """Those that the report lists."""
        self.explained = {record for anomaly in explained for record in anomaly.evidence}
        self.records: list[ReportedEvidence] = []
        self.tally: Counter[Status] = Counter()
        self.id_of: dict[Evidence, str] = {}

    @property
    def next_id(self) -> str:
        return f"e{len(self.records) + 1}"

    def add(self, record: ReportedEvidence, stands_for: Iterable[Evidence]) -> None:
        self.records.append(record)
        for evidence in stands_for:
            self.id_of[evidence] = record.id

    def ids(self, cited: Iterable[Evidence]) -> list[str]:
        names = [self.id_of[each] for each in cited if each in self.id_of]
        return sorted(set(names), key=lambda name: int(name[1:])) if len(names) > 1 else names

    def accounting(self) -> Accounting:
        tally = self.tally
        return Accounting(
            read=tally.total(), explained=tally["explained"], unrelated=tally["unrelated"], unread=tally["unread"]
        )
