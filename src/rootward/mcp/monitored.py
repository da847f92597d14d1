"""The tool that diagnoses the site from its own monitoring. Its docstring is what the assistant reads."""

from rootward.mcp.answers import Answer, Answers
from rootward.mcp.diagnosing import Moment
from rootward.pipeline.monitoring import Monitoring, as_inputs, window_of
from rootward.pipeline.settings import Settings


class Monitored:
    def __init__(self, monitoring: Monitoring, answers: Answers) -> None:
        self._monitoring, self._answers = monitoring, answers

    def diagnose_site(self, since: Moment = None, until: Moment = None) -> Answer:
        """Find the root cause of what went wrong at the site, from the alerts, logs and counters of its monitoring.

        With no times, it looks at the last 30 minutes.
        """
        site, settings = self._monitoring.site, Settings()
        with self._answers.turn:  # The site's servers get one set of queries at a time.
            fetched = self._monitoring.gather(window_of(since, until, site.options), settings.progress)
            return self._answers.diagnosed(site, as_inputs(*fetched).copy, settings)
