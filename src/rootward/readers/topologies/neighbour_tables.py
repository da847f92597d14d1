"""What the columns of a table of neighbours do to a long name."""

import re

from rootward.readers.topologies.neighbours import LldpNeighbour

TABLE_HEADER = re.compile(
    r"(?m)^(?=.*(?:Local|Port|Intf))(?=.*(?:Device[ -]?ID|Chassis ?I[Dd]|RemoteDevice|Neighbor Name))"
    r"[ |]*+(?:[A-Za-z-]++[ |]*+){4,16}$"
)

_NAME_HEADINGS = (r"Sys(?:tem)? ?Name(?! +Capabilities)", r"(?<!Neighbor )Device[ -]ID(?! +Port ID)", "RemoteDevice")
"""EOS, with its "Neighbor Device ID", widens the column instead, and the S300 wraps the name."""
_NARROWEST = 15
_IOS_WIDTH = 20
"""IOS fills the column to its last place. Others leave a space."""
_PORT_AND_HOLD_TIME = re.compile(r"(?:[A-Z][A-Za-z]{1,20} ?|mgmt|eth)\d[\d/.:]* +\d+ ")
_MARK = re.compile(r"(?<=\S)(?:\.{2,3}|~)$")


def name_width(header: str) -> int | None:
    """From the start of the column of names to that of the next."""
    for heading in _NAME_HEADINGS:
        if found := re.search(rf"{heading} *", header):
            return len(found[0]) if len(found[0]) >= _NARROWEST and found.end() < len(header) else None
    return None


def with_cells_apart(output: str, width: int | None) -> str:
    """A name that fills the first column runs into the local port."""
    if width is None:
        return output

    def apart(line: str) -> str:
        for at in (width, width - 1):
            if len(line) > at and line[at - 1] != " " and "  " not in line[:at] and _PORT_AND_HOLD_TIME.match(line, at):
                return f"{line[:at]} {line[at:]}"
        return line

    return "\n".join(map(apart, output.split("\n")))


def with_cuts_noted(found: list[LldpNeighbour], output: str, width: int | None) -> list[LldpNeighbour]:
    """A device cuts a name at the column's end, with a mark or without. One that wraps or overflows cuts none."""
    full: set[int] = set()
    if width and all(len(one.name) <= width and f"\n{one.name}\n" not in output for one in found):
        full = {width} if width == _IOS_WIDTH else {width - 1, width}
    noted = []
    for one in found:
        name = _MARK.sub("", one.name)
        port_id, description = ("" if _MARK.search(cell) else cell for cell in (one.port_id, one.port_description))
        # NX-OS puts its serial number after its name, so a cut there leaves the name whole.
        whole, bracket, _ = name.partition("(")
        if name == one.name and len(name) not in full and f" {name} ...\n" not in output:
            noted.append(one._replace(port_id=port_id, port_description=description))
        else:
            noted.append(one._replace(name=whole, is_cut=not bracket, port_id=port_id, port_description=description))
    return noted
