"""The text of a cell, plain or rich, and the text in a sheet's headers and footers."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import XML_SPACE, Element, child, children, local_name
from diglot.core.domain.document import Kind
from diglot.core.formats.base import Layout
from diglot.core.formats.office.runs import Run, StyledText, new_element
from diglot.core.formats.trees.passage import Passage
from diglot.core.formats.trees.tags import Tag, Token, Trait, atom, showing

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_FLAGS = {"b": "b", "i": "i", "u": "u", "s": "strike"}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_CODE = re.compile(r'(&(?:"[^"]*"|\d+|K[0-9A-Fa-f+-]{6}|.))', re.DOTALL)
_SECTIONS = ("&L", "&C", "&R")
_FIELDS = {"&P": "page", "&N": "pages", "&D": "date", "&T": "time", "&A": "sheet", "&F": "file"}
_LONGEST_HEADER = 255


class CellText(StyledText):
    """A shared string, or one that is written in its cell."""

    kind = Kind.CELL
    is_shared = True

    def __init__(self, element: Element, place: str) -> None:
        self._element, self.place = element, place
        pieces: list[Run | Tag] = []
        for text, look in _runs_of(element):
            for line in re.split("(\n)", text):
                pieces += [_line_break()] if line == "\n" else [(line, look)] if line else []
        self.tokens = self._tokens(pieces)

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        runs = [
            ("\n", deepcopy(self._usual)) if isinstance(p, Tag) else p for p in self._runs(tokens)
        ]
        # Excel keeps the readings of Japanese words beside them, and those go too.
        del self._element[:]
        if all(look is None for _text, look in runs):
            self._element.append(self._words("".join(text for text, _look in runs)))
            return
        for text, look in runs:
            self._element.append(run := new_element(self._element, "r"))
            run.extend([self._words(text)] if look is None else [look, self._words(text)])

    def invent(self, written: str) -> Tag | None:
        return _line_break() if written == "\n" else super().invent(written)

    def _words(self, text: str) -> Element:
        words = new_element(self._element, "t")
        words.text = escaped(text)
        words.set(XML_SPACE, "preserve")
        return words

    def _emphases(self, look: Element | None) -> set[str]:
        values = {local_name(each): each.get("val", "1") for each in (() if look is None else look)}
        flags = {
            name
            for name, key in _FLAGS.items()
            if values.get(key, "0") not in ("0", "false", "none")
        }
        return flags | {
            name for value, name in _SCRIPTS.items() if values.get("vertAlign") == value
        }

    def _emphasised(self, look: Element | None, name: str) -> Element | None:
        if name not in _FLAGS:
            return None
        look = new_element(self._element, "rPr") if look is None else deepcopy(look)
        look[:] = [
            new_element(look, _FLAGS[name]),
            *(e for e in look if local_name(e) != _FLAGS[name]),
        ]
        return look


class HeaderSection(Passage):
    """The left, the centre or the right of a header or a footer."""

    note = "A page's header or footer."
    is_shared = True

    def __init__(self, element: Element, sections: list[str], index: int, place: str) -> None:
        self._element, self._sections, self._index, self.place = element, sections, index, place
        self.tokens = [_header_token(part) for part in _CODE.split(sections[index]) if part]

    @classmethod
    def all_in(cls, element: Element, place: str) -> list["HeaderSection"]:
        sections = [""]
        for part in _CODE.split(element.text or ""):
            if part in _SECTIONS:
                sections.append("")
            sections[-1] += part
        return [
            cls(element, sections, n, f"{place} {n}") for n, each in enumerate(sections) if each
        ]

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        section = ""
        for token in tokens:
            part = token.node if isinstance(token, Tag) else str(token).replace("&", "&&")
            # A figure straight after a font's size would be read as part of it.
            section += f" {part}" if part[:1].isdigit() and re.search(r"&\d+$", section) else part
        others = "".join(self._sections[: self._index] + self._sections[self._index + 1 :])
        if len(section + others) <= _LONGEST_HEADER:  # Otherwise Excel would not open the file.
            self._sections[self._index] = section
            self._element.text = "".join(self._sections)


def plain_text(element: Element) -> str:
    """Gives the value of a cell whose text this is."""
    return "".join(text for text, _look in _runs_of(element))


def escaped(text: str) -> str:
    """Protects text that a spreadsheet would take for its own way of writing a character."""
    return _ESCAPE.sub(r"_x005F\g<0>", text)


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).replace("\r", "")


def _runs_of(element: Element) -> Iterator[Run]:
    for each in children(element, "t", "r"):
        if local_name(each) == "t":
            yield unescaped(each.text or ""), None
        else:
            yield unescaped(each.findtext("{*}t") or ""), child(each, "rPr")


def _line_break() -> Tag:
    return Tag("\n", None, Trait.STYLE)


def _header_token(part: str) -> Token:
    if part == "&&" or not _CODE.fullmatch(part):
        return part.replace("&&", "&")
    if part in _FIELDS:
        return Tag(showing("keep", _FIELDS[part]), part)
    return Tag(atom("font"), part, Trait.EDGE, detail=part)
