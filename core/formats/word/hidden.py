"""Finds the parts of a story that Word does not show. Their text is never sent or changed."""

from diglot.core.base.xmlfile import Element, descendants, local_name
from diglot.core.formats.word.names import is_on, named
from diglot.core.formats.word.styles import WordStyles

_NOTES = ("footnoteReference", "endnoteReference")
_SHAPES = ("anchor", "inline", "wsp", "pic", "grpSp", "wgp")


def hidden_elements(root: Element, styles: WordStyles) -> set[Element]:
    """Finds the hidden runs, rows and shapes, with everything that stands in them."""
    hidden: list[Element | None] = []
    if styles.may_hide or next(descendants(root, "vanish"), None) is not None:
        hidden += (run for run in root.iter(named(root, "r")) if styles.hides(run))
    for switch in filter(is_on, root.iter(named(root, "hidden"))):
        if (properties := switch.getparent()) is not None and local_name(properties) == "trPr":
            hidden.append(properties.getparent())
    for properties in descendants(root, "docPr", "cNvPr"):
        if properties.get("hidden") in ("1", "true"):
            shape = next(properties.iterancestors(*(f"{{*}}{name}" for name in _SHAPES)), None)
            hidden.append(shape)
    for shape in descendants(root, "shape", "rect", "group"):
        if "visibility:hidden" in shape.get("style", "").replace(" ", ""):
            hidden.append(shape)
    return {inner for each in hidden if each is not None for inner in each.iter()}


def hidden_references(root: Element, hidden: set[Element]) -> set[str]:
    """Names the notes and the related parts to which only hidden or deleted text leads."""
    removed = {inner for each in descendants(root, "del", "moveFrom") for inner in each.iter()}
    if not (unseen := hidden | removed):
        return set()
    shown: set[str] = set()
    gone: set[str] = set()
    for element in descendants(root, *_NOTES, "chart", "relIds"):
        name = local_name(element)
        ids = element.values()
        if name in _NOTES:
            ids = [note_name(name.removesuffix("Reference"), element)]
        (gone if element in unseen else shown).update(ids)
    return gone - shown


def note_name(kind: str, element: Element) -> str:
    """Names a footnote or an endnote, from its own element or from a reference to it."""
    return f"{kind} {element.get(named(element, 'id'))}"
