"""The tool that investigates a live network. Its docstring is what the assistant reads."""

from contextlib import closing
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rootward.mcp.answers import Answer, Answers
from rootward.mcp.diagnosing import From, Service, To
from rootward.network.complaint import complaint_of
from rootward.pipeline.investigate import Network, Request, collect, devices_in
from rootward.pipeline.jobs import sources_of
from rootward.pipeline.probing import Limits
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.transcripts.bundle import as_bundle

_PROBES = "probes"


class Probing:
    def __init__(self, site: Site, network: Network, answers: Answers) -> None:
        self._site, self._network, self._answers = site, network, answers

    def investigate(
        self,
        symptom: Annotated[str | None, Field(description='Such as "pc1 cannot reach web2".')] = None,
        source: From = None,
        destination: To = None,
        service: Service = None,
        diagnosis: Annotated[str | None, Field(description="An earlier one, to join its logs with the probes.")] = None,
    ) -> Answer:
        """Probe the live network, read-only, and find the root cause. It may take two minutes.

        No test is aimed at an address or a site that only the symptom names.
        """
        kept = self._answers[diagnosis] if diagnosis else None
        site, settings = (kept.site, kept.settings) if kept else (self._site, Settings())
        complaint = complaint_of(source, destination, service) or settings.complaint
        request = Request(symptom, suspects=devices_in(kept.view.diagnosis) if kept else [], complaint=complaint)
        inventory, transport = self._network()
        with self._answers.turn, closing(transport):  # However many calls come at once, the devices see one.
            bundle, _ = collect(site, inventory, transport, request, Limits(stays_inside=True))
        probed, earlier = sources_of({_PROBES: as_bundle(bundle)}), kept.sources if kept else list
        return self._answers.diagnosed(
            site,
            lambda: [*(each for each in earlier() if each.name != _PROBES), *probed],
            replace(settings, complaint=complaint),
        )
