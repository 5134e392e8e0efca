"""The words in charts, in the text boxes on them, and in SmartArt."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import Element, child, children, descendants, local_name
from diglot.core.formats.base import Layout
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.passage import Passage, PlainText
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.formats.trees.tags import Tag, Token, Trait, showing

DRAWING_KINDS = ("chart", "chartEx", "chartUserShapes", "diagramData", "diagramDrawing")
"""The kinds of relationship that lead to a `Drawing`."""

_PIECES = ("r", "br", "fld")


class Drawing(Tree):
    """A chart or a diagram. Each keeps a second copy of its words, so all of them are labels."""

    def __init__(self, root: Element) -> None:
        self.root = root
        paragraphs = (each for each in descendants(root, "p") if child(each, "r") is not None)
        self.passages = [*map(DrawnParagraph, paragraphs), *map(PlainText, _data_labels(root))]
        for number, passage in enumerate(self.passages):
            passage.place, passage.label_of = str(number), ""


class DrawnParagraph(Passage):
    """A paragraph of DrawingML. All its words take the look of its first run."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self.tokens = list(map(_token, children(element, *_PIECES)))

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        paragraph = self._element
        pieces = list(children(paragraph, *_PIECES))
        first_run, at = next(children(paragraph, "r")), paragraph.index(pieces[0])
        for piece in pieces:
            paragraph.remove(piece)
        paragraph[at:at] = [
            deepcopy(token.node) if isinstance(token, Tag) else _run(first_run, str(token), layout)
            for token in tokens
            if token != ""
        ]
        if not layout.bilingual:
            self._set_direction(is_right_to_left(layout.language))

    def invent(self, written: str) -> Tag | None:
        return Tag(written, _new(self._element, "br")) if written == "\n" else None

    def _set_direction(self, is_wanted: bool) -> None:
        properties = child(self._element, "pPr")
        if is_wanted == (properties is not None and properties.get("rtl") in ("1", "true")):
            return
        if properties is None:
            self._element.insert(0, properties := _new(self._element, "pPr"))
        properties.set("rtl", "1" if is_wanted else "0")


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


def _token(piece: Element) -> Token:
    text = "".join(each.text or "" for each in children(piece, "t"))
    match local_name(piece):
        case "br":
            return Tag("\n", piece, Trait.WALL | Trait.STYLE)
        case "fld":
            return Tag(showing("keep", text), piece, Trait.EDGE)
    return text


def _run(model: Element, text: str, layout: Layout) -> Element:
    run, words, look = _new(model, "r"), _new(model, "t"), child(model, "rPr")
    look = _new(model, "rPr") if look is None else deepcopy(look)
    look.set("lang", layout.language.tag)
    words.text = text
    run.extend((look, words))
    return run


def _new(near: Element, name: str) -> Element:
    return near.makeelement(str(near.tag).removesuffix(local_name(near)) + name, nsmap=near.nsmap)
