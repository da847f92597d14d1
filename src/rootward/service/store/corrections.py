"""Checks what an operator says of a diagnosis, and scores the diagnosis against it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from rootward.knowledge.radio_schema import CLASSES
from rootward.pipeline.site import Site
from rootward.service.store.database import storable
from rootward.service.store.incidents import Judged, Outcome, Truth
from rootward.util.errors import InputError, did_you_mean

Name = Annotated[str, Field(min_length=1, max_length=200)]


class Correction(BaseModel):
    """With no root in it, it confirms the diagnosis."""

    model_config = ConfigDict(extra="forbid")

    faulty: bool | None = Field(None, description="False if there was no fault.")
    devices: list[Name] = Field([], max_length=200, description="The root's devices.")
    type: Name | None = Field(None, description="The root's type, or a radio session's class.")
    chain: list[Name] = Field([], max_length=20, description="A radio session's atoms, from the root.")
    note: str = Field("", max_length=2000)
    session: str | None = Field(None, max_length=1000, description="Which one, of an upload with several.")
    roots: list[str] | None = Field(None, description="The resources that were shown. It fails if they have changed.")
    fingerprint: str | None = Field(None, description="The incident's, as shown. It fails if that has changed.")
    follows: int | None = Field(None, description="The id of the review that was shown, or 0. It fails on a newer one.")


def score(said: Correction, judged: Judged, site: Site, heard: list[str], is_radio: bool) -> tuple[Truth, Outcome]:
    """A diagnosis is right only if all of it was confirmed. Raises InputError if this cannot be the truth."""
    claimed = Truth(
        faulty=judged.verdict == "fault",
        devices=[] if is_radio else sorted({name for root in judged.roots for name in root.devices}),
        types=sorted({root.type for root in judged.roots}),
        chain=judged.roots[0].chain if judged.roots else None,
    )
    names_a_root = said.devices or said.type or said.chain
    if said.faulty is False:
        if names_a_root:
            raise InputError("with no fault there is no root", hint="leave out the devices, type and chain")
        truth = Truth(faulty=False, devices=[], types=[], chain=None)
    elif names_a_root:
        truth = _session(said, site) if is_radio else _network(said, site, heard, claimed.devices)
    elif judged.verdict == "inconclusive" or (said.faulty and not claimed.faulty):
        raise InputError("there is no root to confirm", hint="name it, or say that there was no fault")
    else:
        truth = claimed
    if judged.verdict == "inconclusive":
        return truth, "inconclusive"
    return truth, "right" if truth == claimed else "wrong"


def _network(said: Correction, site: Site, heard: list[str], blamed: list[str]) -> Truth:
    topology, types = site.base.topology, site.knowledge.types
    if said.chain:
        raise InputError("only a radio session has a chain", hint="give the root's devices")
    if said.type and said.type not in types:
        hint = did_you_mean(said.type, types) or "'rootward knowledge list' has them all; or leave it out"
        raise InputError(f'unknown type "{said.type}"', hint=hint)
    spellings = {name.lower(): name for name in heard}
    found = {name: topology.find(name) or spellings.get(name.lower()) for name in map(storable, said.devices)}
    if topology.devices and (stranger := next((name for name in found if not found[name]), None)):
        hint = did_you_mean(stranger, [*topology.devices, *heard]) or "add it to the topology"
        raise InputError(f'neither the topology nor the incident has "{stranger}"', hint=hint)
    if not (devices := sorted({written or name for name, written in found.items()}) or blamed):
        raise InputError("the root has no device", hint="name one")
    return Truth(faulty=True, devices=devices, types=[said.type] if said.type else [], chain=None)


def _session(said: Correction, site: Site) -> Truth:
    radio, chain = site.knowledge.radio, tuple(said.chain)
    if chain and (flaw := radio.flaw_in(chain)):
        raise InputError(flaw[0], hint=flaw[1])
    kind = radio.class_of(chain) if chain else said.type
    if said.devices or kind not in CLASSES or said.type not in (None, kind):
        raise InputError("a session's root is a chain, or a class", hint=f"the classes are {', '.join(CLASSES)}")
    return Truth(faulty=True, devices=[], types=[kind], chain=said.chain or None)
