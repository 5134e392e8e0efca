"""The numbers of lists, headings, notes and pages: their words, numerals and punctuation."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

from diglot.core.base.xmlfile import Element, child, children, descendants
from diglot.core.formats.base import Layout
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.package import serialized
from diglot.core.formats.trees.passage import Passage
from diglot.core.formats.trees.scripts import ScriptChange
from diglot.core.formats.trees.tags import Tag, Token, showing
from diglot.core.formats.word.names import named, value
from diglot.core.formats.word.styles import carry_looks_over
from diglot.core.text.languages import Language
from diglot.core.text.scripts import IDEOGRAPHIC
from diglot.core.text.sentences import has_words

_FIGURE = re.compile(r"(%[1-9])")
# Each has a pattern for number formats, the scripts whose readers count so, and what others get.
_NUMERALS = (
    (r"ideograph(?:Traditional|Zodiac\w*)", IDEOGRAPHIC, "upperLetter"),
    (r"decimalEnclosedCircleChinese|ideographEnclosedCircle", IDEOGRAPHIC, "decimalEnclosedCircle"),
    (r"(?:chinese|taiwanese|japanese|ideograph|decimalFullWidth)\w*", IDEOGRAPHIC, "decimal"),
    (r"(?:aiueo|iroha)\w*", ("Jpan",), "lowerLetter"),
    (r"ganada|chosung", ("Kore",), "lowerLetter"),
    (r"korean\w+", ("Kore",), "decimal"),
    (r"arabicAlpha|arabicAbjad", ("Arab",), "lowerLetter"),
    (r"hebrew1", ("Hebr",), "decimal"),
    (r"hebrew2", ("Hebr",), "lowerLetter"),
    (r"hindiVowels|hindiConsonants", ("Deva",), "lowerLetter"),
    (r"hindi\w+", ("Deva",), "decimal"),
    (r"thaiLetters", ("Thai",), "lowerLetter"),
    (r"thai\w+", ("Thai",), "decimal"),
    (r"russianLower", ("Cyrl",), "lowerLetter"),
    (r"russianUpper", ("Cyrl",), "upperLetter"),
    # Word spells these out in the source's language.
    (r"ordinal|ordinalText|cardinalText|vietnameseCounting", (), "decimal"),
)
_NARROW = str.maketrans("、。【】〔〕〖〗", "..[][][]")


class Numbering(Tree):
    """The definitions of the lists that are in use."""

    def __init__(self, root: Element, used: Collection[str]) -> None:
        self.root = root
        self._sources = {label: value(label) for label in descendants(root, "lvlText")}
        lists = [each for each in children(root, "num") if value(each, "numId") in used]
        ids = {value(child(each, "abstractNumId")) for each in lists}
        shared = (e for e in children(root, "abstractNum") if value(e, "abstractNumId") in ids)
        self.passages = [label for each in (*shared, *lists) for label in _labels(each)]

    def adapt(self, change: ScriptChange) -> bool:
        """Gives the numbers the target's numerals and marks. Says whether anything changed."""
        before = serialized(self.root)
        set_numerals(self.root, change.language)
        carry_looks_over(self.root, change)
        if change.language.script not in IDEOGRAPHIC:
            self._narrow_punctuation()
        return serialized(self.root) != before

    def _narrow_punctuation(self) -> None:
        """Turns `1、` and `（1）` into `1.` and `(1)`."""
        for level in descendants(self.root, "lvl"):
            label, gap = child(level, "lvlText"), child(level, "suff")
            if label is None or not _FIGURE.search(text := value(label)):
                continue
            narrow = re.sub("[\u3000\uff01-\uff5e]", _narrowed, text.translate(_NARROW))
            label.set(named(label, "val"), narrow)
            # A full-width mark brought its own space, and Chinese words need none.
            was_wide = not self._sources[label].isascii()
            if gap is not None and value(gap) == "nothing" and was_wide and narrow[-1] != " ":
                gap.set(named(gap, "val"), "space")


class _Label(Passage):
    """The text around a number, such as `Article %1`."""

    note = "The number of a list's item or a heading. The tag stands for the figure."

    def __init__(self, element: Element, place: str) -> None:
        self._element, self.place = element, place
        self.tokens = [
            Tag(showing("keep", piece), piece) if _FIGURE.fullmatch(piece) else piece
            for piece in _FIGURE.split(value(element))
        ]

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        pieces = [token.node if isinstance(token, Tag) else str(token) for token in tokens]
        # A figure that was typed without its tag is not added a second time.
        typed = "".join(token for token in tokens if isinstance(token, str))
        while pieces and _FIGURE.fullmatch(pieces[-1]) and pieces[-1] in typed:
            typed = typed.replace(pieces.pop(), "")
        if text := "".join(pieces).replace("\n", " "):
            self._element.set(named(self._element, "val"), text)


def set_numerals(root: Element, language: Language) -> bool:
    """Replaces the numerals that the target's readers do not use. Says whether there were any."""
    is_changed = False
    for element in descendants(root, "numFmt", "pgNumType"):
        key = "fmt" if value(element, "fmt") else "val"
        if substitute := _substitute(value(element, key), language):
            element.set(named(element, key), substitute)
            is_changed = True
    return is_changed


def _substitute(numerals: str, language: Language) -> str | None:
    for formats, scripts, substitute in _NUMERALS:
        if re.fullmatch(formats, numerals):
            return None if language.script in scripts else substitute
    return None


def _labels(definition: Element) -> Iterator[_Label]:
    id = value(definition, "abstractNumId") or f"list {value(definition, 'numId')}"
    for number, text in enumerate(descendants(definition, "lvlText")):
        if "%" in value(text) and has_words(value(text)):
            yield _Label(text, f"{id} {number}")


def _narrowed(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])
