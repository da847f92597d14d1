"""Reads faults and decoys from YAML, and says on which line one is wrong."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from pydantic import ValidationError

from rootward.arena.faults.placement import condition
from rootward.arena.faults.schema import FORMAT, MANUAL, Fault, FaultFile, Way
from rootward.arena.scenarios.places import KINDS
from rootward.model.validation import Location, explained, line_of, refuse_newer
from rootward.util.documents import load_yaml, read_text
from rootward.util.errors import InputError, InputErrors, did_you_mean

BUILT_IN = Path(__file__).parent / "catalog"
MAX_BYTES = 4 << 20
_OWN_KEYS = ("id", "about", "category", "any_of", "ways")


def load_faults(paths: Sequence[Path] = ()) -> dict[str, Fault]:
    """The built-in faults and decoys, and the user's. Of two with one id, the later stands."""
    return _built_in() | {fault.id: fault for path in paths for fault in _File(path).faults()}


@cache
def _built_in() -> dict[str, Fault]:
    return {fault.id: fault for path in sorted(BUILT_IN.glob("*.yaml")) for fault in _File(path).faults()}


class _File:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = read_text(path, MAX_BYTES)

    def _error(self, location: Location, cause: str, hint: str) -> InputError:
        return InputError(cause, str(self._path), line_of(self._text, location), hint)

    def faults(self) -> list[Fault]:
        document = load_yaml(self._text, str(self._path), is_trusted=self._path.parent == BUILT_IN)
        if not (isinstance(document, dict) and document):
            raise InputError(
                "this is not a file of faults", str(self._path), 1, "start it with 'faults:', then list them"
            )
        refuse_newer("fault", document.get("format"), FORMAT, str(self._path), self._text)
        try:
            file = FaultFile.model_validate({key: value for key, value in document.items() if value is not None})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise self._error(error["loc"], *explained(error, FaultFile.model_fields, MANUAL)) from None
        faults: dict[str, Fault] = {}
        errors = []
        for section in ("faults", "decoys"):
            for index, entry in enumerate(getattr(file, section)):
                try:
                    fault = self._fault(entry, (section, index))
                    if faults.setdefault(fault.id, fault) is not fault:
                        raise self._error((section, index), f'the id "{fault.id}" is used twice', "rename one")
                except InputError as problem:
                    errors.append(problem)
        if errors:
            raise InputErrors(errors[:20])
        return list(faults.values())

    def _fault(self, entry: dict[str, Any], location: tuple[str, int]) -> Fault:
        """Each way has what the fault says, but for what it says itself."""
        shared = {key: value for key, value in entry.items() if key not in _OWN_KEYS}
        listed_ways = entry.get("ways") or {"usual": {}}
        if not (isinstance(listed_ways, dict) and all(isinstance(way, dict) for way in listed_ways.values())):
            raise self._error(
                (*location, "ways"), "ways is not a mapping", "give each way a name, with its keys under it"
            )
        ways = [self._way(str(name), shared, own, location) for name, own in listed_ways.items()]
        source = (
            {} if self._path.parent == BUILT_IN else {"file": str(self._path), "line": line_of(self._text, location)}
        )
        named = {key: entry[key] for key in _OWN_KEYS if key in entry}
        try:
            return Fault.model_validate(named | source | {"ways": ways, "is_decoy": location[0] == "decoys"})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise self._error((*location, *error["loc"]), *explained(error, (), MANUAL)) from None

    def _way(self, name: str, shared: dict[str, Any], own: dict[str, Any], location: Location) -> Way:
        def at(key: object, *deeper: str | int) -> Location:
            return (*location, *(("ways", name) if key in own else ()), str(key), *deeper)

        try:
            way = Way.model_validate(shared | own | {"name": name})
        except ValidationError as invalid:
            error = min(invalid.errors(), key=lambda error: error["type"] == "missing")  # A misspelled key is both.
            keys = [*_OWN_KEYS, *(key for key in Way.model_fields if key != "name")]
            raise self._error(at(*error["loc"]), *explained(error, keys, MANUAL)) from None
        for kind in way.where.values():
            if kind not in KINDS:
                hint = did_you_mean(kind, KINDS) or f"the kinds are {', '.join(KINDS)}"
                raise self._error(at("where"), f'unknown kind of place "{kind}"', hint)
        try:
            condition(way.when or "true")
        except (TemplateError, RecursionError) as error:
            raise self._error(at("when"), f"broken condition: {error}", 'for example: a.role == "host"') from None
        return way
