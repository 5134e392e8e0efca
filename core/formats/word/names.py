"""WordprocessingML's names, which stand in one of two namespaces, and its properties."""

from collections.abc import Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import Element, local_name

# The schema fixes the order of properties, and Word refuses a file that has another.
RUN_ORDER = """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint
    noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr
    shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath * rPrChange""".split()  # noqa: SIM905
PARAGRAPH_ORDER = """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr
    suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct
    topLinePunct autoSpaceDE autoSpaceDN bidi * rPr sectPr pPrChange""".split()  # noqa: SIM905
SECTION_ORDER = ("*", "bidi", "rtlGutter", "docGrid", "printerSettings", "sectPrChange")


def named(near: Element, name: str) -> str:
    """Gives the name in that element's namespace."""
    return f"{str(near.tag).rpartition('}')[0]}}}{name}"


def value(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(named(element, name), "")


def new(near: Element, name: str, **attributes: str) -> Element:
    values = {named(near, key): text for key, text in attributes.items()}
    prefixes = {near.prefix: named(near, "")[1:-1]}
    return near.makeelement(named(near, name), values, prefixes)


def setting(paragraph: Element, name: str) -> Element | None:
    """Finds one of the properties that the paragraph itself states."""
    properties = first(paragraph, "pPr")
    return None if properties is None else first(properties, name)


def first(parent: Element, name: str) -> Element | None:
    """Finds its first child of that name. Among a few children, a loop is faster than a search."""
    ending = "}" + name
    for each in parent:
        if str(each.tag).endswith(ending):
            return each
    return None


def is_on(element: Element | None) -> bool:
    return element is not None and value(element) not in ("0", "false", "off", "none")


def own_properties(element: Element, name: str = "pPr") -> Element:
    """Finds the child that holds a paragraph's or a table's properties, or else adds it."""
    if (properties := first(element, name)) is None:
        element.insert(0, properties := new(element, name))
    return properties


def renamed(element: Element, name: str) -> Element:
    """Copies an element under another name."""
    copy = deepcopy(element)
    copy.tag = named(element, name)
    return copy


def put(properties: Element, element: Element, order: Sequence[str]) -> None:
    """Sets one property, in the place that the schema's order gives it."""
    others = [each for each in properties if each.tag != element.tag]
    properties[:] = sorted([*others, element], key=lambda each: rank(each, order))


def rank(element: Element, order: Sequence[str]) -> int:
    """Gives a property's place in an order, in which `*` stands for all that it does not name."""
    name = local_name(element)
    is_extension = "schemas.microsoft.com" in str(element.tag)
    return order.index(name if name in order and not is_extension else "*")
