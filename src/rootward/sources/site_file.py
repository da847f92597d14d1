"""The site file: where a site's topology, packs and monitoring are. It holds no secret."""

import re
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from rootward.model.validation import Location, explained, line_of, refuse_newer, refuse_twins
from rootward.readers.options import DateOrder
from rootward.sources.alertmanager import Alertmanager
from rootward.sources.folder import Folder
from rootward.sources.git import Git
from rootward.sources.graylog import Graylog
from rootward.sources.inventory import Inventory
from rootward.sources.librenms import LibreNms
from rootward.sources.loki import Loki
from rootward.sources.nautobot import Nautobot
from rootward.sources.netbox import NetBox
from rootward.sources.opensearch import Elasticsearch, OpenSearch
from rootward.sources.prometheus import Prometheus
from rootward.sources.source import LocalPath, LocalPaths, Section, SiteSource, Zone
from rootward.sources.zabbix import Zabbix
from rootward.util.documents import load_yaml, read_text
from rootward.util.errors import InputError, InputErrors, did_you_mean
from rootward.util.redact import is_secret_name
from rootward.util.text import printable

FORMAT = 1
MANUAL = "docs/site.md"
TYPES: dict[str, type[SiteSource]] = {
    each.__name__.lower(): each
    for each in (
        Prometheus,
        Alertmanager,
        Loki,
        OpenSearch,
        Elasticsearch,
        Graylog,
        LibreNms,
        Zabbix,
        NetBox,
        Nautobot,
        Git,
        Folder,
    )
}
_MAX_BYTES = 1 << 20
_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,59}", re.ASCII)

Part = TypeVar("Part", bound=Section)


class SiteFile(Section):
    format: Literal[1, "1"] = 1
    timezone: Zone = "UTC"
    date_order: DateOrder | None = None
    topology: LocalPaths = Field(default_factory=list)
    knowledge: LocalPaths = Field(default_factory=list)
    inventory: LocalPath | None = None
    sources: dict[str, SiteSource] = Field(default_factory=dict)


def read_site_file(path: str) -> SiteFile:
    text = read_text(Path(path), _MAX_BYTES)
    document = load_yaml(text, path)
    if not isinstance(document, dict):
        raise InputError("this is not a site file", path, 1, f"it has 'format: {FORMAT}' and 'sources:'; see {MANUAL}")
    refuse_newer("site file", document.get("format"), FORMAT, path, text)
    return _Reader(path, text).site(document)


class _Reader:
    """It finds every error, so that they can be fixed in one pass."""

    def __init__(self, path: str, text: str) -> None:
        self._path, self._text = path, text
        self._errors: list[InputError] = []

    def site(self, document: dict[Any, Any]) -> SiteFile:
        listed = document.get("sources") or {}
        site = self._validated(SiteFile, document | {"sources": None}, [])
        if not isinstance(listed, dict):
            self._add("sources: this must be a mapping", ["sources"], "write one as prometheus: {url: https://HOST}")
            listed = {}
        elif listed:
            refuse_twins("source", "sources", self._text, self._path)
        sources = {str(name): source for name, given in listed.items() if (source := self._source(str(name), given))}
        repositories = [name for name, source in sources.items() if isinstance(source, Git)]
        for name in repositories[1:]:
            self._add("a site has one repository of configurations", ["sources", name], f"keep {repositories[0]}")
        if site is None or self._errors:
            raise InputErrors(sorted(self._errors, key=lambda error: error.line or 0))
        if site.inventory:
            sources = {"inventory": Inventory(path=site.inventory)} | sources
        return site.model_copy(update={"sources": sources})

    def _source(self, name: str, given: Any) -> SiteSource | None:
        place = ["sources", name]
        settings = dict(given) if isinstance(given, dict) else {}
        type_name = str(settings.pop("type", name)).lower()
        if not _NAME.fullmatch(name) or name == "inventory":
            self._add(f'"{name[:60]}" cannot name a source', place, "use letters, digits and dashes, and not inventory")
        elif (known := TYPES.get(type_name)) is None:
            hint = did_you_mean(type_name, TYPES) or f"give it a type: {', '.join(TYPES)}"
            self._add(f'unknown type of source "{type_name[:60]}"', [*place, "type"], hint)
        else:
            alone = {"url" if "url" in known.model_fields else "path": given}
            return self._validated(known, settings if isinstance(given, dict) else alone, place)
        return None

    def _validated(self, model: type[Part], given: dict[Any, Any], place: Location) -> Part | None:
        try:
            settings = {key: value for key, value in given.items() if value is not None}
            return model.model_validate(settings, context=Path(self._path).parent)
        except ValidationError as invalid:
            errors = invalid.errors()
        # A misspelled key is both unknown and missing.
        for error in [each for each in errors if each["type"] != "missing"] or errors:
            cause, hint = explained(error, model.model_fields, MANUAL)
            key = str(error["loc"][0]) if error["loc"] else ""
            if error["type"] == "extra_forbidden" and (key == "token" or is_secret_name(key)) and "_env" not in key:
                cause = "a site file holds no secret"
                hint = "put it in an environment variable, and name that in token_env or password_env"
            self._add(f"{place[-1]}: {cause}" if place else cause, [*place, *error["loc"]], hint)
        return None

    def _add(self, cause: str, location: Location, hint: str) -> None:
        self._errors.append(InputError(printable(cause), self._path, line_of(self._text, location), hint))
