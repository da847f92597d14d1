"""Asks a site's sources, all at once. One that fails, or gives nothing, leaves a gap and stops no other."""

from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from rootward.sources.source import Kind, Query, Result, SiteSource
from rootward.util.errors import InputError
from rootward.util.text import listed

_MAY_BE_EMPTY = ("alerts", "silences")
"""Nothing may be firing. But a network that is up always logs, and always has counters."""
_ODD_REPLY = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What comes of a reply with another shape than the API's."""


def fetch(
    sources: Mapping[str, SiteSource], kinds: Collection[Kind], query: Query, progress: Callable[[str], None]
) -> list[Result]:
    jobs = [(name, source, kind) for name, source in sources.items() for kind in source.kinds() if kind in kinds]
    with ThreadPoolExecutor(len(jobs) or 1) as pool:
        futures = {
            pool.submit(_fetch_one, name, source, kind, query): f"{kind} from {name}" for name, source, kind in jobs
        }
        while waiting := wait(futures, timeout=0.5).not_done:
            progress(f"fetching {listed(doing for future, doing in futures.items() if future in waiting)}")
    return [future.result() for future in futures]


def _fetch_one(name: str, source: SiteSource, kind: Kind, query: Query) -> Result:
    result = Result(name, kind, source.secrets())
    try:
        try:
            source.fetchers()[kind](query, result)
        except _ODD_REPLY as error:
            cause = f"its reply is not what {type(source).__name__} sends ({type(error).__name__})"
            raise InputError(cause, hint="check its type and its url") from None
    except InputError as error:
        if kind == "topology":  # Half a map would mislead.
            result.files, result.count = [], 0
        result.has_failed = True
        result.add_gap(f"gave {'only some of its' if result.count else 'no'} {kind}: {error.problem}", error.hint)
    if not (result.count or result.has_failed or kind in _MAY_BE_EMPTY):
        what = "devices" if kind == "topology" else f"{kind} for this window"
        result.add_gap(f"has no {what}", f"check its settings, or leave {kind} out of its use")
    result.gaps = list({gap.cause: gap for gap in result.gaps}.values())
    return result
