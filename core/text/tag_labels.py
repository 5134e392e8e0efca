"""Short labels that stand for a segment's tags wherever a person reads or types them.

A pair is `‹1›…‹/1›`, or `‹b›…‹/b›` for plain bold, italics and underlining. A tag that stands alone
is `‹2/›`, and one that holds code or fixed words shows them: `‹3:len()›`.
"""

import re
from collections.abc import Iterator
from itertools import count

from diglot.core.base.messages import N_
from diglot.core.text.markup import Role, Syntax

LABEL = re.compile(r"‹/?(?P<name>\d+|[biu])(?:/|:[^‹›\n]*)?›")

# Markdown's own signs, addresses and variables are readable as they are.
_TAG = re.compile(r"<\s*/?\s*[A-Za-z][\w.:-]*+(?!//|@)|<!--|\{\\")
_PLAIN_PAIRS = {(f"<{name}>", f"</{name}>"): name for name in "biu"}
_KINDS = {
    N_("link"): "a",
    N_("bold"): "b|strong",
    N_("italics"): "i|em",
    N_("picture"): "img|picture|image|svg",
    N_("footnote"): "footnote|endnote|note",
    N_("formula"): "math",
    N_("line break"): "br|break",
    N_("tab stop"): "tab",
    N_("field"): "field|fieldpart|page",
    N_("formatting"): "span|font|u|s|sub|sup|small|big|mark|c",
}


def kind_of(tag: str) -> str:
    """Returns a plain word for what a tag does, to be translated when it is shown."""
    kinds = (kind for kind, names in _KINDS.items() if re.match(rf"(?i)<(?:{names})\b", tag))
    return next(kinds, N_("tag"))


class TagLabels:
    """The labels of one segment. A tag has the same label in all its texts."""

    def __init__(self, syntax: Syntax, *texts: str) -> None:
        """Numbers the tags of these texts in order, so the source should come first."""
        self.tags: dict[str, str] = {}
        """What each label stands for."""
        self._syntax = syntax
        self._names: dict[tuple[str, str], str] = {}
        # Words that only look like a label must stay words.
        self._taken = {found["name"] for text in texts for found in LABEL.finditer(text)}
        for text in texts:
            self.find(text)

    def find(self, text: str) -> list[tuple[int, int, str]]:
        """Returns the start, the end and the label of each tag in a text, in order."""
        if "<" not in text and "{" not in text:
            return []
        return sorted(self._labelled(text))

    def shorten(self, text: str) -> str:
        """Returns the text with a label in the place of each tag."""
        for start, end, label in reversed(self.find(text)):
            text = text[:start] + label + text[end:]
        return text

    def expand(self, text: str) -> str:
        """Puts the tags back. A label that stands for nothing here stays as it is."""
        return LABEL.sub(lambda found: self.tags.get(found[0], found[0]), text)

    def shorten_quoted(self, message: str) -> str:
        """Returns a message about the segment, with labels for the tags that it quotes."""
        for label, tag in sorted(self.tags.items(), key=lambda each: -len(each[1])):
            message = message.replace(tag, label)
        return message

    def _labelled(self, text: str) -> Iterator[tuple[int, int, str]]:
        spans = [span for span in self._syntax.spans(text) if _TAG.match(text, span.start)]
        unclosed = []
        for span in spans:
            tag = text[span.start : span.end]
            if span.role is Role.OPEN:
                unclosed.append(span)
            elif span.role is Role.CLOSE and unclosed:
                first = unclosed.pop()
                opening = text[first.start : first.end]
                name = self._name(opening, tag)
                self.tags |= {f"‹{name}›": opening, f"‹/{name}›": tag}
                yield first.start, first.end, f"‹{name}›"
                yield span.start, span.end, f"‹/{name}›"
            else:
                yield span.start, span.end, self._label_alone(tag, span.shown or _words_in(tag))

    def _label_alone(self, tag: str, words: str) -> str:
        """Returns a tag's label. Half of a pair keeps the label that it has with its partner."""
        if known := next((label for label, each in self.tags.items() if each == tag), None):
            return known
        words = " ".join(re.sub("[‹›]", "'", words).split())
        name = self._name(tag, "")
        label = f"‹{name}:{words}›" if words else f"‹{name}/›"
        self.tags[label] = tag
        return label

    def _name(self, opening: str, closing: str) -> str:
        if (opening, closing) not in self._names:
            name = _PLAIN_PAIRS.get((opening, closing))
            if name is None or name in self._taken:
                name = next(each for each in map(str, count(1)) if each not in self._taken)
            self._names[opening, closing] = name
            self._taken.add(name)
        return self._names[opening, closing]


def _words_in(element: str) -> str:
    """Returns the text of an element that is kept whole, such as `<kbd>Esc</kbd>`."""
    found = re.fullmatch(r"<[^<>]*>([^<>]*)</[^<>]*>", element)
    return found[1] if found else ""
