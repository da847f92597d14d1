"""The tools that make a diagnosis of files or pasted text. Their docstrings are what the assistant reads."""

import json
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import Field

from rootward.detect.logs.window import parse_window
from rootward.mcp.answers import Answer, Answers, Named
from rootward.mcp.folders import Folders
from rootward.network.complaint import complaint_of
from rootward.pipeline.jobs import sources_of
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.inputs import read_topology
from rootward.readers.options import checked_options
from rootward.readers.sources import Source
from rootward.util.errors import InputError

MAX_TEXT_LENGTH = 2 << 20
_MAX_IN_MEMORY = 64
"""Texts and probes that were added to one diagnosis."""

Moment = Annotated[str | None, Field(description="Such as 2025-03-04T09:15:00Z, now, or -2h for so long ago.")]
Zone = Annotated[str | None, Field(description="Of timestamps that carry none, such as Europe/Berlin.")]
Year = Annotated[int | None, Field(description="Of the first timestamp, if it carries none.")]
From = Annotated[str | None, Field(description='The A of "A cannot reach B": an address or a device\'s name.')]
To = Annotated[str | None, Field(description="The B.")]
Service = Annotated[str | None, Field(description="Such as tcp/443. With none, a ping.")]
Paths = Annotated[list[str] | None, Field(max_length=1000, description="Files or folders.")]


class Diagnosing:
    def __init__(self, site: Site, folders: Folders, answers: Answers) -> None:
        self._site, self._folders, self._answers = site, folders, answers

    def diagnose(
        self,
        paths: Annotated[list[str], Field(min_length=1, max_length=1000, description="Files or folders.")],
        topology: Annotated[
            list[str] | None, Field(description="Tables of links or devices, to replace the site's.")
        ] = None,
        source: From = None,
        destination: To = None,
        service: Service = None,
        baseline: Annotated[list[str] | None, Field(max_length=1000, description="The same when it worked.")] = None,
        since: Moment = None,
        until: Moment = None,
        timezone: Zone = None,
        year: Year = None,
    ) -> Answer:
        """Find the root cause of one incident in its logs, alerts, configurations, CLI transcripts or radio KPIs."""
        site = self._site_for(timezone, year)
        site.window = parse_window(since, until, site.options)
        if topology:
            site.base = read_topology(self._folders.sources(topology), site.options, site.knowledge)
        earlier = self._folders.sources(baseline or [])  # Files alone: a repository may lead out of the folder.
        settings = Settings(complaint=complaint_of(source, destination, service), baseline=earlier)
        return self._answers.diagnosed(site, lambda: self._folders.sources(paths), settings)

    def diagnose_text(
        self,
        text: Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH)],
        source: From = None,
        destination: To = None,
        service: Service = None,
        timezone: Zone = None,
        year: Year = None,
    ) -> Answer:
        """Find the root cause in log lines, alerts, configurations or a terminal's output, given word for word."""
        settings = Settings(complaint=complaint_of(source, destination, service))
        sources = sources_of({"text": text.encode(errors="replace")})
        return self._answers.diagnosed(self._site_for(timezone, year), sources.copy, settings)

    def add_evidence(
        self,
        diagnosis: Named,
        paths: Paths = None,
        text: Annotated[str | None, Field(max_length=MAX_TEXT_LENGTH, description="Word for word.")] = None,
        probes: Annotated[list[str] | None, Field(description="The ids that `probe` gave, such as p1.")] = None,
    ) -> Answer:
        """Diagnose again with more evidence. The answer is a new diagnosis, with new ids."""
        kept = self._answers[diagnosis]
        if not (paths or text or probes):
            raise InputError("there is nothing to add", hint="give paths, text or probes")
        if unknown := next((name for name in probes or () if name not in kept.view.probed), None):
            raise InputError(f'this diagnosis has no probe "{unknown[:40]}"', hint="give probe the diagnosis too")
        if (number := sum(each.name.startswith("added-") for each in kept.sources())) >= _MAX_IN_MEMORY:
            raise InputError(f"evidence has been added {_MAX_IN_MEMORY} times", hint="diagnose it all anew")
        outputs = (asdict(replace(kept.view.probed[name], run_id="", why="")) for name in probes or ())
        texts = {f"added-{number}": text, f"added-{number}-probes": "".join(f"{json.dumps(e)}\n" for e in outputs)}
        added = sources_of({name: each.encode(errors="replace") for name, each in texts.items() if each})
        before = kept.sources

        def sources() -> list[Source]:
            return list({each.name: each for each in (*before(), *self._folders.sources(paths or []), *added)}.values())

        return self._answers.diagnosed(kept.site, sources, kept.settings)

    def _site_for(self, timezone: str | None, year: int | None) -> Site:
        site, asked = self._site, checked_options(timezone or "UTC", year, None, None, {})
        options = replace(site.options, year=asked.year, zone=asked.zone if timezone else site.options.zone)
        return replace(site, options=options, base=replace(site.base, options=options))
