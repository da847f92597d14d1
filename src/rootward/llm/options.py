"""Which model to ask, when, and within what budgets."""

import os
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

SECONDS = 80.0
TOKENS = 300_000


@dataclass(frozen=True)
class ModelOptions:
    name: str
    url: str | None = None
    everywhere: bool = False
    """Whether it makes every decision, or only those of which the rules are unsure."""
    mask: bool | None = None
    """Whether names and addresses are hidden. By default they are, unless the model is on this machine."""
    show_prompts: bool = False
    """Requests are shown, and not sent."""
    tokens: int | None = None
    """For one diagnosis."""
    cost: float | None = None
    """US dollars, for all diagnoses together."""
    seconds: float | None = None
    record: Path | None = None
    replay: Path | None = None
    reply_tokens: int | None = None
    """For one reply, with its reasoning."""

    @property
    def is_on_this_machine(self) -> bool:
        """A provider's clients take their server from a variable, such as OLLAMA_BASE_URL."""
        url = self.url or os.environ.get(f"{self.name.partition(':')[0].upper()}_BASE_URL", "")
        # Ollama passes a model that is named so on to its own servers.
        if not self.name.endswith((":cloud", "-cloud")):
            with suppress(ValueError):
                host = urlsplit(url).hostname or ""
                return host == "localhost" or ip_address(host).is_loopback
        return False
