"""Tools for a live network."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from rootward.tools.evidence import get_output
from rootward.tools.result import Name, Offset, Result, page
from rootward.tools.view import View
from rootward.util.errors import InputError

if TYPE_CHECKING:
    from rootward.tools.prober import Prober


def _prober_of(view: View) -> "Prober":
    if not view.prober:
        raise InputError("no device can be probed", hint="start rootward with --inventory or --lab")
    return view.prober


def list_probes(view: View, device: Name) -> Result:
    """The probes that one device has, and the sites that a test may aim at."""
    from rootward.platforms.probes.menu import reads_by_name, tests_of

    prober = _prober_of(view)
    platform = prober.member(device).platform
    about = {"reads": list(reads_by_name(platform)), "tests_with_a_target": tests_of(platform)}
    return page("sites", prober.sites, lambda site: {"text": site.url}, 0, 50, **about)


def probe(
    view: View,
    device: Name,
    probe: Annotated[Name, Field(description="A name from list_probes.")],
    target: Annotated[
        Name | None, Field(description="For a test: another device, or a site, of the inventory.")
    ] = None,
    port: Annotated[int, Field(ge=0, le=65535, description="For tcp, and for http to a device.")] = 0,
    offset: Offset = 0,
) -> Result:
    """Run a read-only probe. ping, trace, tcp, http and dns take a target.

    Secrets are removed from the output. 150 lines at a time.
    """
    seen = _prober_of(view).run(device, probe, target or "", port)
    name = next((name for name, each in view.probed.items() if each is seen), f"p{len(view.probed) + 1}")
    view.probed[name] = seen
    return get_output(view, name, offset=offset)
