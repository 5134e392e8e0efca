"""A paragraph of DrawingML, as slides, text boxes, charts and SmartArt have them."""

import re
from collections.abc import Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import Element, child, children, local_name, text_of
from diglot.core.formats.base import Layout
from diglot.core.formats.office.runs import Run, StyledText, new_element
from diglot.core.formats.trees.scripts import is_complex, is_right_to_left, with_latin_apart
from diglot.core.formats.trees.tags import Tag, Token, Trait, showing
from diglot.core.text.languages import Language

_AROUND_WORDS = ("pPr", "endParaRPr")
_OFF = (None, "0", "false", "none", "noStrike")
_SETTINGS = {
    "b": ("b", "1"),
    "i": ("i", "1"),
    "u": ("u", "sng"),
    "s": ("strike", "sngStrike"),
    "sup": ("baseline", "30000"),
    "sub": ("baseline", "-25000"),
}
_MIRRORED = {"l": "r", "r": "l"}
_EAST_ASIAN = ("Hans", "Hant", "Jpan", "Kore")
_EAST_ASIAN_FONT = re.compile(
    r"[^\0-\u2e7f]|Sim(Sun|Hei)|YaHei|JhengHei|DengXian|KaiTi|FangSong|MingLiU|Mincho|Meiryo"
    r"|(MS P?|Yu |Malgun )Gothic|Batang|Gulim|Dotum"
)


class DrawnParagraph(StyledText):
    def __init__(self, element: Element, alignment: str = "l") -> None:
        """`alignment` is what the paragraph inherits, as DrawingML spells it."""
        self.element, self._alignment = element, alignment
        self.tokens = self._tokens([_piece(each) for each in _contents(element)])

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        self._fill(self.element, tokens, layout.language)
        if not layout.bilingual:
            self.set_direction(layout.language)

    def set_direction(self, language: Language) -> None:
        self._set_direction(self.element, language)

    def invent(self, written: str) -> Tag | None:
        if written == "\n":
            return Tag(written, new_element(self.element, "br"))
        return super().invent(written)

    def _fill(self, paragraph: Element, tokens: Sequence[Token], language: Language) -> None:
        for each in _contents(paragraph):
            paragraph.remove(each)
        # Office orders a run's words by its language, so Latin words need runs of their own.
        pieces = self._runs(with_latin_apart(tokens) if is_complex(language) else tokens)
        start = 0 if child(paragraph, "pPr") is None else 1
        paragraph[start:start] = [
            deepcopy(piece.node) if isinstance(piece, Tag) else self._run(piece, language)
            for piece in pieces
        ]

    def _run(self, piece: Run, language: Language) -> Element:
        text, look = piece
        look = new_element(self.element, "rPr") if look is None else look
        is_latin = is_complex(language) and text.isascii() and any(map(str.isalnum, text))
        look.set("lang", "en-US" if is_latin else language.tag)
        look.attrib.pop("err", "")
        for font in list(children(look, "latin", "ea")):
            if not _suits(font, language):
                look.remove(font)
        run, words = new_element(self.element, "r"), new_element(self.element, "t")
        words.text = str(text)
        run.extend((look, words))
        return run

    def _set_direction(self, paragraph: Element, language: Language) -> None:
        is_wanted, properties = is_right_to_left(language), child(paragraph, "pPr")
        if is_wanted == (properties is not None and properties.get("rtl") not in _OFF):
            return
        if properties is None:
            paragraph.insert(0, properties := new_element(paragraph, "pPr"))
        properties.set("rtl", "1" if is_wanted else "0")
        if (alignment := properties.get("algn", self._alignment)) in _MIRRORED:
            properties.set("algn", _MIRRORED[alignment])

    def _emphases(self, look: Element | None) -> set[str]:
        if look is None:
            return set()
        found = {name for name, (key, _on) in _SETTINGS.items() if look.get(key) not in _OFF}
        found.discard("sup" if look.get("baseline", "").startswith("-") else "sub")
        return found if child(look, "hlinkClick") is None else found | {"a"}

    def _emphasised(self, look: Element | None, name: str) -> Element | None:
        if name not in _SETTINGS:
            return None
        look = new_element(self.element, "rPr") if look is None else deepcopy(look)
        look.set(*_SETTINGS[name])
        return look


class BodyParagraph(DrawnParagraph):
    """A paragraph in a shape or a cell, where a translation can have a line below it."""

    def add(self, tokens: Sequence[Token], layout: Layout) -> bool:
        self.element.addnext(below := deepcopy(self.element))
        self._fill(below, tokens, layout.language)
        self._set_direction(below, layout.language)
        properties = child(below, "pPr")
        # A second number would put the rest of its list out by one.
        for number in () if properties is None else list(children(properties, "buAutoNum")):
            number.tag = str(number.tag).replace("buAutoNum", "buNone")
            number.attrib.clear()
        return True


def _contents(paragraph: Element) -> list[Element]:
    return [each for each in paragraph if local_name(each) not in _AROUND_WORDS]


def _piece(element: Element) -> Run | Tag:
    text = "".join(each.text or "" for each in children(element, "t"))
    match local_name(element):
        case "r":
            return text, child(element, "rPr")
        case "br":
            return Tag("\n", element, Trait.WALL | Trait.STYLE)
        case "fld":
            return Tag(showing("keep", text), element, Trait.EDGE)
    return Tag(showing("keep", text_of(element) if local_name(element) else ""), element)


def _suits(font: Element, language: Language) -> bool:
    """Tells whether a run keeps a font. Without it, the theme has one for the run's language."""
    name = font.get("typeface", "")
    if language.script in _EAST_ASIAN:
        return local_name(font) == "latin" or name.startswith("+")
    return local_name(font) == "ea" or not _EAST_ASIAN_FONT.search(name)
