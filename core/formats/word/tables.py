"""Which way a table's columns run, and which parts of its style reach a cell."""

from collections.abc import Iterator

from diglot.core.base.xmlfile import Element, child
from diglot.core.formats.word.names import is_on, new, own_properties, put, value

_ORDER = ("tblStyle", "tblpPr", "tblOverlap", "bidiVisual", "*")
# Older files keep a table's switches as the bits of one number.
_BITS = {
    "firstRow": 0x20,
    "lastRow": 0x40,
    "firstColumn": 0x80,
    "lastColumn": 0x100,
    "noHBand": 0x200,
    "noVBand": 0x400,
}


def set_columns(table: Element, *, right_to_left: bool) -> None:
    if is_on(table.find("{*}tblPr/{*}bidiVisual")) == right_to_left:
        return
    properties = own_properties(table, "tblPr")
    if right_to_left:
        put(properties, new(table, "bidiVisual"), _ORDER)
    elif (switch := child(properties, "bidiVisual")) is not None:
        properties.remove(switch)


def regions_of(cell: Element, table: Element) -> Iterator[str]:
    """Names the regions that a cell lies in, as a table style does, the strongest first."""
    row = next(cell.iterancestors("{*}tr"), cell)
    above, below = _neighbours(row)
    before, after = _neighbours(cell)
    is_top, is_bottom = not above and _has(table, "firstRow"), not below and _has(table, "lastRow")
    is_first = not before and _has(table, "firstColumn")
    is_last = not after and _has(table, "lastColumn")
    edges = {
        "nwCell": is_top and is_first,
        "neCell": is_top and is_last,
        "swCell": is_bottom and is_first,
        "seCell": is_bottom and is_last,
        "firstRow": is_top,
        "lastRow": is_bottom,
        "firstCol": is_first,
        "lastCol": is_last,
    }
    yield from (name for name, holds in edges.items() if holds)
    if not (is_top or is_bottom or _has(table, "noHBand")):
        yield f"band{_band(above, has_heading=_has(table, 'firstRow'))}Horz"
    if not (is_first or is_last or _has(table, "noVBand")):
        yield f"band{_band(before, has_heading=_has(table, 'firstColumn'))}Vert"
    yield "wholeTable"


def _neighbours(element: Element) -> tuple[int, int]:
    """Counts the rows or cells before this one, and after it."""
    before = list(element.itersiblings(str(element.tag), preceding=True))
    return len(before), len(list(element.itersiblings(str(element.tag))))


def _band(position: int, *, has_heading: bool) -> int:
    return 1 + (position - 1 if has_heading else position) % 2


def _has(table: Element, switch: str) -> bool:
    look = table.find("{*}tblPr/{*}tblLook")
    if stated := value(look, switch):
        return stated in ("1", "true", "on")
    try:
        return bool(int(value(look), 16) & _BITS[switch])
    except ValueError:
        return switch in ("firstRow", "firstColumn", "noVBand")  # Word's own default.
