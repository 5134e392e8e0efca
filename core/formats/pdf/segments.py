"""Makes segments of a PDF's paragraphs and bookmarks. What repeats is translated once."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from itertools import count, takewhile
from typing import Self

from diglot.core.domain.document import Aside, Kind, Segment
from diglot.core.formats.pdf.model import Paragraph, RunKind
from diglot.core.formats.pdf.reading.flow import without_numbers
from diglot.core.formats.pdf.reading.hyphens import KnownWords
from diglot.core.formats.pdf.tokens import tokens_of
from diglot.core.formats.trees.tagged_text import TaggedText
from diglot.core.formats.trees.tags import escape, seen
from diglot.core.text.sentences import has_words

_NOTES = {"caption": "A caption.", "footnote": "A footnote.", "margin": "A header or a footer."}
_LEADING_NUMBER = re.compile(r"(?:(?:\d+|[A-Z])(?:\.\d+)*\.? )?")


class PdfSegments:
    """The contents are a PDF's segments, with the paragraphs and the bookmarks that show each."""

    def __init__(self, paragraphs: Sequence[Paragraph], titles: Sequence[str]) -> None:
        self.segments: list[Segment] = []
        self.ids: dict[Paragraph, int] = {}
        self.titles: dict[str, tuple[str, int]] = {}
        """Each bookmark's title is the number that opens it, if any, and then a segment."""
        self._vocabulary = KnownWords(paragraphs)
        self._varying = _varying_numbers(paragraphs)
        self._kept: defaultdict[int, list[str]] = defaultdict(list)
        self._repeated: dict[str, int] = {}
        self._headings: dict[str, int] = {}
        self._parts: dict[Paragraph, Sequence[Paragraph]] = {}
        for paragraph in paragraphs:
            self._add_paragraph(paragraph)
        for title in titles if self.segments else ():
            self._add_title(title)

    def text_of(self, paragraph: Paragraph) -> TaggedText:
        if paragraph in self._parts:
            first, *others = map(self.text_of, self._parts[paragraph])
            for other in others:
                first.take_on(other)
            return first
        return TaggedText(tokens_of(paragraph, self._vocabulary, self._varying.get(paragraph, ())))

    def with_joins(self, joined: Collection[int]) -> tuple[Self, dict[Paragraph, Paragraph | None]]:
        """Makes one paragraph of each of these segments' and the one before.

        Also returns what takes each old paragraph's place, which is None for a later part.
        """
        contents, changes = copy(self), dict[Paragraph, Paragraph | None]()
        contents.ids, contents._parts = dict(self.ids), {}
        running = {id: each for each, id in self.ids.items() if each.role != "margin"}
        for id in (id for id in running if id + 1 in joined and id not in joined):
            later = takewhile(lambda each: each in joined and each in running, count(id + 1))
            parts = [running[each] for each in (id, *later)]
            whole = replace(parts[0], frames=[frame for part in parts for frame in part.frames])
            changes |= dict.fromkeys(parts) | {parts[0]: whole}
            for part in parts:
                del contents.ids[part]
            contents.ids[whole], contents._parts[whole] = id, parts
        return contents, changes

    def asides(self) -> list[Aside]:
        """Gives the code and the formulas that stand between the segments."""
        return [Aside(after, "\n".join(lines)) for after, lines in self._kept.items()]

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        if not paragraph.is_translated:
            lines = paragraph.lines
            if any(run.purpose is not RunKind.WORDS for line in lines for run in line.runs):
                self._kept[len(self.segments)] += [line.text for line in lines]
            return
        text = self.text_of(paragraph).text
        if paragraph.role == "margin" and text in self._repeated:
            self.ids[paragraph] = self._repeated[text]
            return
        note = _NOTES.get(paragraph.role, "")
        id = self.ids[paragraph] = self._add(
            text, paragraph.kind, paragraph.page, paragraph.level, note
        )
        if paragraph.role == "margin":
            self._repeated[text] = id
        elif paragraph.kind is Kind.HEADING or len(paragraph.lines) == 1:
            self._headings.setdefault(_letters(seen(text)), id)

    def _add_title(self, title: str) -> None:
        words = " ".join(title.split())
        number = found[0] if (found := _LEADING_NUMBER.match(words)) else ""
        if _letters(words) in self._headings:
            number = ""
        words = words.removeprefix(number)
        if not has_words(words):
            return
        if (key := _letters(words)) not in self._headings:
            last = self.segments[-1].page
            self._headings[key] = self._add(escape(words), Kind.ITEM, last, 0, "A bookmark.")
        self.titles[title] = number, self._headings[key]

    def _add(self, text: str, kind: Kind, page: int, level: int, note: str) -> int:
        id = len(self.segments) + 1
        self.segments.append(Segment(id, text, kind, line=id, level=level, note=note, page=page))
        return id


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _varying_numbers(paragraphs: Sequence[Paragraph]) -> dict[Paragraph, list[int]]:
    """Gives the positions of the numbers in a header that differ from page to page."""
    alike: defaultdict[str, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.role == "margin":
            alike[without_numbers(paragraph.text)].append(paragraph)
    varying: dict[Paragraph, list[int]] = {}
    for headers in alike.values():
        columns = zip(*(re.findall(r"\d+", header.text) for header in headers), strict=False)
        positions = [position for position, numbers in enumerate(columns) if len(set(numbers)) > 1]
        varying |= dict.fromkeys(headers, positions)
    return varying
