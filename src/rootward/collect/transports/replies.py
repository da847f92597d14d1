"""Takes the secrets out of what devices reply, before anything parses, stores or shows it."""

from rootward.network.bundle import LARGEST_REPLY
from rootward.network.inventory import Inventory, Login
from rootward.util.process_lists import without_arguments
from rootward.util.redact import Redactor

_CUT = "\n[output truncated]"


class ReplyRedactor:
    """For one investigation, within which equal secrets get equal numbers."""

    def __init__(self, inventory: Inventory) -> None:
        logins = (member.access for member in inventory.members.values() if isinstance(member.access, Login))
        self._redactor = Redactor((login.password or "" for login in logins), numbered=True)

    def __call__(self, command: str, output: str) -> str:
        clean = self._redactor.text(without_arguments(command, output))
        # A reply that was cut is known by its length, which redaction may shorten.
        return clean + _CUT if len(clean) < LARGEST_REPLY <= len(output) else clean
