"""A story of a Word file: the body, a header, a footer, or the notes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from diglot.core.base.xmlfile import Element, attribute, children, descendants, local_name
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.passage import HIDDEN, Passage, PlainText, Untouched
from diglot.core.formats.trees.scripts import ScriptChange, is_right_to_left, may_be_vertical
from diglot.core.formats.trees.tags import atom
from diglot.core.formats.word.hidden import hidden_elements, hidden_references, note_name
from diglot.core.formats.word.names import SECTION_ORDER, is_on, named, new, put, setting, value
from diglot.core.formats.word.numbering import set_numerals
from diglot.core.formats.word.paragraph import WordParagraph
from diglot.core.formats.word.reading import StoryContext
from diglot.core.formats.word.styles import WordStyles
from diglot.core.formats.word.tables import set_columns

_PICTURE, _CHOICE = "The description of a picture.", "A choice in a drop-down list."
# By element: its attributes that are words, and what the model is told of them.
_DESCRIBED = {
    "docPr": (("descr", "title"), _PICTURE),
    "cNvPr": (("descr",), _PICTURE),
    "shape": (("alt",), _PICTURE),
    "textpath": (("string",), "A watermark."),
    "hyperlink": (("tooltip",), "A link's tip."),
    "listItem": (("displayText",), _CHOICE),
    "listEntry": (("val",), _CHOICE),
    **dict.fromkeys(("tblCaption", "tblDescription"), (("val",), "The description of a table.")),
}
_BLOCKS = ("p", "tbl", "tr", "tc", "footnote", "endnote", "txbxContent")
_FIXTURES = (
    *("hyperlink", "drawing", "pict", "object", "oMath", "sdt", "fldSimple", "instrText", "ins"),
    *("del", "footnoteReference", "endnoteReference", "commentReference", "bookmarkStart"),
)
_CHAPTER_LEVELS = 2


class Story(Tree):
    def __init__(
        self,
        root: Element,
        styles: WordStyles,
        links: Mapping[str, str],
        cited: Collection[str],
        hidden_notes: Collection[str],
    ) -> None:
        """Reads a story. `hidden_notes` names those whose references in the body are hidden."""
        self.root, self._styles = root, styles
        self._hidden = hidden_elements(root, styles)
        for note in children(root, "footnote", "endnote"):
            if note_name(local_name(note), note) in hidden_notes:
                self._hidden.update(note.iter())
        self.hidden_references = hidden_references(root, self._hidden)
        self._surroundings = StoryContext(links, cited, self._hidden)
        self.passages = list(self._paragraphs())

    def adapt(self, change: ScriptChange, *, bilingual: bool) -> None:
        """Sets the sections, tables and numerals as the target's readers expect them."""
        language = change.language
        if not may_be_vertical(language):
            self._set_in_rows()
        if bilingual:
            return
        set_numerals(self.root, language)
        if not change.is_mirrored:
            return
        for table in descendants(self.root, "tbl"):
            set_columns(table, right_to_left=is_right_to_left(language))
        for section in descendants(self.root, "sectPr"):
            switch = new(section, "bidi", val="1" if is_right_to_left(language) else "0")
            put(section, switch, SECTION_ORDER)
        # Figures and pictures have no translation, but stand on the same side as the words.
        for passage in self.passages:
            if isinstance(passage, WordParagraph) and _is_wordless(passage):
                passage.set_direction(language)

    def skeleton(self) -> Iterator[str]:
        # A text box moves with its sentence, so its paragraphs are counted apart.
        blocks = list(self.root.iter(*(named(self.root, name) for name in _BLOCKS)))
        boxed = {each for box in descendants(self.root, "txbxContent") for each in box.iter()}
        yield from (local_name(each) for each in blocks if each not in boxed)
        yield from sorted(local_name(each) for each in blocks if each in boxed)

    def fixtures(self) -> Iterator[str]:
        for element in descendants(self.root, *_FIXTURES):
            name = local_name(element)
            if name != "bookmarkStart" or value(element, "name") != "_GoBack":
                yield f"{name} {element.text if name == 'instrText' else value(element, 'name')}"
        steps = (value(each, "fldCharType") for each in descendants(self.root, "fldChar"))
        yield f"fields {sorted(Counter(steps).items())}"

    def _set_in_rows(self) -> None:
        for section in descendants(self.root, "sectPr"):
            for direction in list(children(section, "textDirection")):
                if value(direction) != "lrTb":
                    section.remove(direction)

    def _is_shown(self, element: Element) -> bool:
        """Tells whether a picture, link or control can be seen, so that its description counts."""
        if element in self._hidden:
            return False
        holder = element
        if local_name(element) == "listItem":
            holder = next(element.iterancestors("{*}sdt"), element)
        texts = list(descendants(holder, "t"))
        return not (texts and self._hidden.issuperset(texts))

    def _has_hidden_words(self, paragraph: Element) -> bool:
        texts = descendants(paragraph, "t") if self._hidden else ()
        return any(text in self._hidden and (text.text or "").strip() for text in texts)

    def _paragraphs(self) -> Iterator[Passage]:
        places: Counter[str] = Counter()
        drop_cap, anchors, is_new_page = None, list[str](), False
        described = (f"{{*}}{name}" for name in _DESCRIBED)
        for element in list(self.root.iter(named(self.root, "p"), *described)):
            if _is_deleted(element):
                continue
            if local_name(element) != "p":
                if self._is_shown(element):
                    yield from _descriptions(element, places)
                continue
            if self._has_hidden_words(element):
                yield Untouched(reason=HIDDEN)
            if element in self._hidden:
                continue
            box, is_fallback = _text_box(element)
            passage = WordParagraph(
                element, self._styles, self._surroundings, None if box else drop_cap
            )
            places[where := f"{box} {is_fallback}"] += 1
            passage.place = f"{where} {places[where]}"
            anchors += (f"#{value(each, 'name')}" for each in descendants(element, "bookmarkStart"))
            if not box:
                drop_cap = passage if passage.is_drop_cap else None
                if drop_cap:
                    continue
            if (note := next(element.iterancestors("{*}footnote", "{*}endnote"), None)) is not None:
                passage.reference = atom(local_name(note), {"id": value(note, "id")})
            twin = f"{box} {places[where]}"
            passage.label_of = twin if is_fallback else passage.link()
            if box and not is_fallback:
                anchors.append(twin)
            passage.anchors, anchors = anchors, []
            is_new_page |= is_on(setting(element, "pageBreakBefore"))
            passage.scene = is_new_page or 0 < passage.level <= _CHAPTER_LEVELS
            is_new_page = any(value(each, "type") == "page" for each in descendants(element, "br"))
            yield passage


def cited_bookmarks(xml: bytes) -> set[str]:
    """Names the bookmarks whose text a field repeats."""
    return {name.decode() for name in re.findall(rb"REF(?<!PAGEREF)\s+(\w+)", xml)}


def _is_wordless(paragraph: WordParagraph) -> bool:
    words = "".join(token for token in paragraph.tokens if isinstance(token, str))
    return not any(map(str.isalpha, words))


def _is_deleted(element: Element) -> bool:
    return next(element.iterancestors("{*}del", "{*}moveFrom"), None) is not None


def _text_box(paragraph: Element) -> tuple[str, bool]:
    """Names the box that it stands in, and says whether that is the copy for older programs."""
    if (box := next(paragraph.iterancestors("{*}txbxContent"), None)) is None:
        return "", False
    choices = next(box.iterancestors("{*}AlternateContent"), None)
    drawing = None if choices is None else next(descendants(choices, "docPr"), None)
    is_fallback = next(box.iterancestors("{*}Fallback"), None) is not None
    return f"box {'' if drawing is None else drawing.get('id')}", is_fallback


def _descriptions(element: Element, places: Counter[str]) -> Iterator[Passage]:
    """Yields an element's descriptions as labels, since a picture repeats its own."""
    name = local_name(element)
    keys, note = _DESCRIBED[name]
    for key in (k for k, text in element.items() if text and k.rpartition("}")[2] in keys):
        places[where := f"{name} {attribute(element, 'id')} {key}"] += 1
        passage = PlainText(element, key, f"{where} {places[where]}")
        passage.label_of, passage.note = "", note
        yield passage
