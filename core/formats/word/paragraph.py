"""A paragraph as a passage."""

import re
from collections.abc import Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import Element, attribute, children, descendants, local_name
from diglot.core.domain.document import Kind
from diglot.core.formats.base import Layout
from diglot.core.formats.trees.passage import Passage
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.formats.trees.tags import End, Tag, Token, Trait
from diglot.core.formats.word.looks import SIMPLE_TAGS
from diglot.core.formats.word.names import (
    PARAGRAPH_ORDER,
    first,
    is_on,
    named,
    new,
    own_properties,
    put,
    setting,
    value,
)
from diglot.core.formats.word.reading import StoryContext, Wrap, read_runs
from diglot.core.formats.word.styles import WordStyles
from diglot.core.formats.word.writing import RunWriter, empty
from diglot.core.text.languages import Language

_NOT_REPEATED = ("pageBreakBefore", "sectPr", "pPrChange", "rPr")
_STORED_FIELD = re.compile(r"(?i)\s*(?:DOCPROPERTY|DOCVARIABLE|SUBJECT|COMMENTS|KEYWORDS|QUOTE)\b")


class WordParagraph(Passage):
    def __init__(
        self,
        element: Element,
        styles: WordStyles,
        surroundings: StoryContext,
        drop_cap: "WordParagraph | None" = None,
    ) -> None:
        """Reads the paragraph. Word keeps its `drop_cap` in one of its own, before this one."""
        self._element, self._styles, self._drop_cap = element, styles, drop_cap
        self._inherited = styles.run_properties(element)
        self.tokens, self._base = read_runs(element, self._inherited, surroundings)
        self._initial = Tag("<big>", Wrap(), Trait.INITIAL | Trait.STYLE, paired=True)
        if drop_cap:
            letter = "".join(token for token in drop_cap.tokens if isinstance(token, str))
            self.tokens = [self._initial, letter, End(self._initial), *self.tokens]
        self.key = attribute(element, "paraId")
        self.level = styles.level(element)
        numbering = styles.setting(element, "numPr")
        if self.level:
            self.kind = Kind.HEADING
        elif numbering is not None and value(numbering.find("{*}numId")) != "0":
            self.kind = Kind.ITEM
        elif next(element.iterancestors("{*}tc"), None) is not None:
            self.kind = Kind.CELL

    @property
    def is_drop_cap(self) -> bool:
        is_framed = value(setting(self._element, "framePr"), "dropCap") in ("drop", "margin")
        return is_framed and any(isinstance(token, str) for token in self.tokens)

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        if self._drop_cap:
            tokens = self._without_initial(tokens, self._drop_cap, layout)
        self._unbind()
        self._lock_fields(tokens)
        empty(self._element)
        self._writer(layout).write(self._element, tokens)
        if not layout.bilingual:
            self.set_direction(layout.language)

    def set_direction(self, language: Language) -> None:
        self._set_direction(self._element, language)

    def add(self, tokens: Sequence[Token], layout: Layout) -> bool:
        if self.label_of and self.label_of.startswith("#"):
            return False
        self._unbind()
        paragraph = self._element
        tokens = [token for token in tokens if token not in (self._initial, End(self._initial))]
        if self._is_counted():
            paragraph.append(run := new(paragraph, "r"))
            # Word stretches a justified line that ends in a break, unless a tab stands before it.
            if value(self._styles.setting(paragraph, "jc")) in ("both", "distribute"):
                run.append(new(paragraph, "tab"))
            run.append(new(paragraph, "br"))
        else:
            properties = deepcopy(own_properties(paragraph))
            for each in list(children(properties, *_NOT_REPEATED)):
                properties.remove(each)
            paragraph.addnext(paragraph := new(paragraph, "p"))
            paragraph.append(properties)
            self._set_direction(paragraph, layout.language)
        self._writer(layout).write(paragraph, tokens, copies=True)
        last = self.tokens[-1]
        if isinstance(last, Tag) and last.name == "break":  # The two belong on one page.
            paragraph.extend(last.node.before)
        return True

    def invent(self, written: str) -> Tag | None:
        if written == "\n":
            run = new(self._element, "r")
            run.append(new(run, "br"))
            return Tag(written, Wrap([run]))
        if written not in SIMPLE_TAGS:
            return None
        name, stated = SIMPLE_TAGS[written]
        element = new(self._element, name, **({} if stated == "on" else {"val": stated}))
        return Tag(written, Wrap(look={name: element}), paired=True)

    def link(self) -> str | None:
        """Gives the bookmark that it leads to, if it is an entry in a table of contents."""
        tags = (token.written for token in self.tokens if isinstance(token, Tag))
        codes = (each.text or "" for each in descendants(self._element, "instrText"))
        found = re.search(
            r'(?:href="#|PAGEREF\s+)(_Toc\w+|__RefHeading\w+|_heading=[\w.]+)',
            " ".join((*tags, *codes)),
        )
        return f"#{found[1]}" if found and not self.level else None

    def _writer(self, layout: Layout) -> RunWriter:
        return RunWriter(self._base, self._inherited, layout.language)

    def _without_initial(
        self, tokens: Sequence[Token], cap: "WordParagraph", layout: Layout
    ) -> list[Token]:
        """Writes the first letter into the drop cap's paragraph, and gives the other tokens."""
        start = end = 0
        if self._initial in tokens:
            start, end = tokens.index(self._initial), tokens.index(End(self._initial)) + 1
        marks = [t for t in cap.tokens if isinstance(t, Tag) and not t.paired]
        cap.replace([*marks, *tokens[start:end]], layout)
        return [*tokens[:start], *tokens[end:]]

    def _is_counted(self) -> bool:
        """Tells whether a second paragraph would get a number, an entry, a page or no room."""
        parent = self._element.getparent()
        is_control = parent is not None and local_name(parent) == "sdtContent" and len(parent) == 1
        ends_section = setting(self._element, "sectPr") is not None
        return self.kind in (Kind.HEADING, Kind.ITEM) or is_control or ends_section

    def _unbind(self) -> None:
        """Unbinds content controls, or Word would put their old words back on opening."""
        for control in (*self._element.iterancestors("{*}sdt"), *descendants(self._element, "sdt")):
            text = "".join(each.text or "" for each in descendants(control, "t"))
            if not any(map(str.isalpha, text)):
                continue
            for properties in children(control, "sdtPr"):
                properties[:] = [each for each in properties if local_name(each) != "dataBinding"]

    def _lock_fields(self, tokens: Sequence[Token]) -> None:
        """Locks each translated field whose source Word would fetch again from the properties."""
        for tag in self.tokens:
            if not (isinstance(tag, Tag) and tag.paired and _STORED_FIELD.match(tag.detail)):
                continue
            if _words_inside(tag, tokens) != _words_inside(tag, self.tokens):
                wrap: Wrap = tag.node
                field = first(wrap.before[0], "fldChar") if wrap.before else wrap.shell
                if field is not None:
                    field.set(named(field, "fldLock"), "true")

    def _set_direction(self, paragraph: Element, language: Language) -> None:
        is_wanted = is_right_to_left(language)
        if is_on(self._styles.setting(paragraph, "bidi")) != is_wanted:
            switch = new(paragraph, "bidi", val="1" if is_wanted else "0")
            put(own_properties(paragraph), switch, PARAGRAPH_ORDER)


def _words_inside(tag: Tag, tokens: Sequence[Token]) -> str:
    inside = tokens[tokens.index(tag) : tokens.index(End(tag))]
    return "".join(token for token in inside if isinstance(token, str))
