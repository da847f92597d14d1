"""The file of --intent. docs/changes.md describes it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rootward.model.validation import explained, line_of, refuse_newer
from rootward.network.addresses import Prefix, as_prefix
from rootward.network.complaint import Complaint, complaint_of
from rootward.network.intent import ANY_SERVICE, Intent, MeantLoss, Requirement
from rootward.util.documents import load_yaml, read_text
from rootward.util.errors import InputError, InputErrors

FORMAT = 1
_LARGEST = 1 << 20
_MOST = 2000
_MANUAL = "docs/changes.md"


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Flow(_Entry):
    source: str = Field(alias="from")
    to: str
    service: str | None = None
    why: str = ""


class _Loss(_Entry):
    device: str | None = None
    interface: str | None = None
    peer: str | None = None
    prefix: str | None = None
    vlan: Annotated[int, Field(ge=1, le=4094)] | None = None
    source: str | None = Field(None, alias="from")
    to: str | None = None
    service: str | None = None
    line: str | None = None
    why: str = ""


class _File(_Entry):
    format: int = FORMAT
    must_pass: Annotated[list[_Flow], Field(max_length=_MOST)] = []
    must_not_pass: Annotated[list[_Flow], Field(max_length=_MOST)] = []
    meant_losses: Annotated[list[_Loss], Field(max_length=_MOST)] = []


def read_intent(path: str) -> Intent:
    text = read_text(Path(path), _LARGEST)
    document = load_yaml(text, path)
    if not isinstance(document, dict):
        raise InputError("this is no intent", path, 1, "it lists must_pass, must_not_pass and meant_losses")
    refuse_newer("intent", document.get("format"), FORMAT, path, text)
    try:
        file = _File.model_validate({key: value for key, value in document.items() if value is not None})
    except ValidationError as invalid:
        raise InputErrors([_error(each, path, text) for each in invalid.errors()[:20]]) from None
    requirements, meant = [], []
    for key in ("must_pass", "must_not_pass", "meant_losses"):
        for at, entry in enumerate(getattr(file, key)):
            line = line_of(text, [key, at])
            try:
                if isinstance(entry, _Loss):
                    meant.append(_meant(entry, f"{path}:{line}"))
                else:
                    flow = _flow(entry.source, entry.to, entry.service)
                    requirements.append(Requirement(flow, key == "must_pass", f"{path}:{line}"))
            except InputError as error:
                raise InputError(error.cause.replace("--", ""), path, line, error.hint) from None
    return Intent(tuple(requirements), tuple(meant))


def _error(error: Any, path: str, text: str) -> InputError:
    kind = _File if len(error["loc"]) < 2 else _Loss if error["loc"][0] == "meant_losses" else _Flow
    cause, hint = explained(error, [each.alias or name for name, each in kind.model_fields.items()], _MANUAL)
    return InputError(cause, path, line_of(text, error["loc"]), hint)


def _flow(source: str, destination: str, service: str | None) -> Complaint:
    if (service or "").lower() == ANY_SERVICE:
        return Complaint(source, destination, ANY_SERVICE)
    flow = complaint_of(source or " ", destination or " ", service)
    assert flow
    return flow


def _meant(entry: _Loss, place: str) -> MeantLoss:
    if not entry.model_dump(exclude={"why"}, exclude_none=True):
        raise InputError("this loss names nothing", hint="for example: {device: r1, interface: Gi0/2}")
    service = _flow("a", "b", entry.service) if entry.service else None
    return MeantLoss(
        place=place,
        device=entry.device,
        interface=entry.interface,
        peer=entry.peer,
        prefix=_prefix(entry.prefix),
        vlan=entry.vlan,
        source=_prefix(entry.source),
        destination=_prefix(entry.to),
        service=service.service if service and service.protocol != ANY_SERVICE else None,
        line=entry.line and " ".join(entry.line.split()),
    )


def _prefix(text: str | None) -> Prefix | None:
    if text is not None and as_prefix(text) is None:
        raise InputError(f'"{text[:60]}" is no address or prefix', hint="for example: 10.1.0.0/16")
    return as_prefix(text) if text else None
