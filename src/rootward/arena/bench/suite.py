"""A suite: cases with their truth, the tools that an agent may use, and one digest of these and the scorer."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from rootward.util.errors import InputError, did_you_mean

HEALTHY = "healthy"
"""The category of a case with no fault."""
LATEST = "1.0"
RELEASES = Path(__file__).with_name("releases")

Split = Literal["dev", "test"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Cause(Frozen):
    resource_id: str
    fault_type: str


class Answer(Frozen):
    is_anomaly: bool
    root_causes: list[Cause] = []


class Truth(Answer):
    any_of: bool = False
    """Its causes count as one, and any of them earns full credit."""


class Case(Frozen):
    id: str = Field(pattern=r"^[0-9a-f]{10}$")
    """It says nothing of the case, and no agent is told it."""
    split: Split
    scenario: str
    size: Literal["s", "m", "l"]
    fault: str | None
    category: str
    way: str | None
    seed: int
    """Settles the decoys, the place and the parameters."""
    truth: Truth


class Suite(Frozen):
    name: str
    """A release's version, "matrix" or "private"."""
    scorer: Literal[1] = 1
    repeats: int = 3
    decoys: int = 3
    seconds: int = 1800
    """An agent's time for one trial."""
    tools: list[str]
    cases: list[Case]
    digest: str = ""

    def computed_digest(self) -> str:
        # The keys are named, so that a field added later leaves old digests as they are.
        whole = self.model_dump(mode="json")
        parts = [whole[key] for key in ("name", "scorer", "repeats", "decoys", "seconds", "tools", "cases")]
        scorer = Path(__file__).with_name(f"scorer_v{self.scorer}.py").read_text(encoding="utf-8")
        return hashlib.sha256(json.dumps([*parts, scorer], sort_keys=True).encode()).hexdigest()

    def sealed(self) -> "Suite":
        return self.model_copy(update={"digest": self.computed_digest()})


def releases() -> list[str]:
    return sorted(file.stem for file in RELEASES.glob("*.json"))


@cache
def release(name: str) -> Suite:
    if name not in releases():
        hint = did_you_mean(name, [*releases(), "matrix"]) or f"there are: {', '.join(releases())}, matrix"
        raise InputError(f'unknown release "{name}"', hint=hint)
    file = RELEASES / f"{name}.json"
    suite = Suite.model_validate_json(file.read_bytes())
    if suite.digest != suite.computed_digest():
        raise InputError("the cases or the scorer of this release were changed", str(file), hint="reinstall rootward")
    return suite
