"""What must be remembered from one NetBox file to the next."""

from dataclasses import dataclass, field

from rootward.model.notices import Warnings
from rootward.util.errors import InputError


@dataclass
class _Listing:
    file: str
    total: int
    seen: set[object] = field(default_factory=set)


class NetboxState:
    def __init__(self) -> None:
        self._owners: dict[tuple[str, str], str] = {}
        self._listings: dict[tuple[str, int], _Listing] = {}

    def distinct(self, name: str, told_by: str, owner: str | None, file: str, warnings: Warnings) -> str:
        """A name is unique only within a site. The first device keeps it; the others get their id or site added."""
        if not owner or self._owners.setdefault((told_by, name), owner) == owner:
            return name
        cause = f'"{name}" names more than one thing, so the one with {told_by} {owner} is called "{name}@{owner}"'
        warnings.add(InputError(cause, file, hint="export one site at a time"), "names that are used twice")
        return f"{name}@{owner}"

    def add_page(self, kind: str, total: int, ids: list[object], file: str) -> None:
        self._listings.setdefault((kind, total), _Listing(file, total)).seen.update(ids)

    def check_pages(self, warnings: Warnings) -> None:
        for (kind, _), listing in self._listings.items():
            if len(listing.seen) < listing.total:
                cause = f"a page is missing: these are {len(listing.seen):,} of {listing.total:,} {kind}"
                warnings.add(InputError(cause, listing.file, hint='save the page at "next" too'), "missing pages")
