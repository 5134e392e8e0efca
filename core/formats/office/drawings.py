"""The words in charts, in the text boxes on them, in SmartArt, and in descriptions."""

import re
from collections.abc import Container, Iterator

from diglot.core.base.xmlfile import Element, child, descendants, local_name
from diglot.core.formats.office.paragraphs import DrawnParagraph
from diglot.core.formats.office.relationships import relationships
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.package import Package
from diglot.core.formats.trees.passage import Passage, PlainText

DRAWING_KINDS = ("chart", "chartEx", "chartUserShapes", "diagramData", "diagramDrawing")
"""The kinds of relationship that lead to a `Drawing`."""

_FILE_NAME = re.compile(r"\S*[\\/]\S*|.*\.[A-Za-z]{3,4}")


class Drawing(Tree):
    """A chart or a diagram. Each keeps a second copy of its words, which is translated once."""

    def __init__(self, root: Element, *, in_order: bool = False) -> None:
        """Without `in_order`, its segments come at the end, with the file's other labels."""
        self.root = root
        paragraphs = (each for each in descendants(root, "p") if child(each, "r") is not None)
        self.passages = [
            *(DrawnParagraph(each, "ctr") for each in paragraphs),
            *map(PlainText, _data_labels(root)),
        ]
        for number, passage in enumerate(self.passages):
            passage.place = str(number)
            if in_order:
                passage.is_shared, passage.note = True, "A label in a chart or a diagram."
            else:
                passage.label_of = ""


def drawings_of(package: Package, owner: str, hidden: Container[str]) -> Iterator[tuple[str, str]]:
    """Yields the kind and the name of a part's charts and diagrams, and of the text boxes on them.

    `hidden` has the IDs of the relationships that only its hidden text or shapes use.
    """
    owners, seen = [owner], {owner}
    while owners:
        related = list(relationships(package, current := owners.pop()))
        unseen = {each.target for each in related if current == owner and each.id in hidden}
        # No element refers to SmartArt's drawn copy, which is numbered as its data is.
        seen |= unseen | {name.replace("/data", "/drawing") for name in unseen}
        for _id, kind, part in sorted(related, key=lambda each: (each.kind, each.target)):
            if kind in DRAWING_KINDS and part not in seen and package.find(part):
                seen.add(part)
                owners.append(part)
                yield kind, part


def descriptions(properties: Element, place: str) -> Iterator[Passage]:
    """Yields what a shape tells those who cannot see it, unless that is a file's name."""
    for name in ("title", "descr"):
        if (text := properties.get(name)) and not _FILE_NAME.fullmatch(text):
            passage = PlainText(properties, name, f"{place} {name}")
            passage.is_shared, passage.note = True, "A description for screen readers."
            yield passage


def _data_labels(root: Element) -> Iterator[Element]:
    """Yields the names of series, categories and trend lines, whether cached or typed in."""
    for element in descendants(root, "v", "pt", "name"):
        around = {local_name(each) for each in element.iterancestors()}
        match local_name(element):
            case "v" if around.isdisjoint(("numCache", "numLit")):
                yield element
            case "pt" if "strDim" in around:  # As the newer kinds of chart keep categories.
                yield element
            case "name" if "trendline" in around:
                yield element
