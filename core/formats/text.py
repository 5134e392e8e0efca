"""Plain text. A segment is a paragraph, whether it is wrapped over lines or stands on one."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Segment
from diglot.core.formats.addresses import EMAIL, URL
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.chapters import is_chapter_heading, is_scene_break
from diglot.core.formats.oversize import refuse_many_lines
from diglot.core.formats.trees.scripts import (
    is_right_to_left,
    with_number_marks,
    without_number_marks,
)
from diglot.core.text.markup import Piece, Role, Span, Syntax
from diglot.core.text.sentences import (
    ends_sentence,
    has_words,
    is_figure,
    is_unspaced,
    join_lines,
    join_sentences,
    split_long,
)

_ADDRESS = re.compile(f"{URL}|{EMAIL}")
_MARGIN = re.compile(r"\s*(?P<bullet>(?:[-*+•]|\d{1,3}[.)])\s+)?")
# In Japanese and Chinese novels a paragraph opens with a wide space, or is a line of dialogue.
_OPENS_LINE_OF_NOVEL = re.compile(r"\u3000|[「『（【“].*[」』）】”]\s*$")
_OPENS_DIALOGUE = ("「", "『", "（", "【", "“", "―", "—", "…")
_BREAKS_OFF = ("―", "─", "——", "……", "‥", "」", "』", "】", "〜", "～", "♪")
_WRAPPING_WIDTHS = range(40, 133)


class TextSyntax(Syntax):
    """Addresses are all the markup that plain text has."""

    def spans(self, text: str) -> Sequence[Span]:
        return [Span(*found.span(), Role.ATOM, found[0]) for found in _ADDRESS.finditer(text)]

    def compose(self, pieces: Sequence[Piece]) -> str:
        text = ""
        for piece, following in pairwise([*pieces, Piece("")]):
            text += piece.text
            address = piece if piece.span else following
            is_address = address.span and _ADDRESS.fullmatch(address.text)
            if is_address and address.text not in _ADDRESS.findall(piece.text + following.text):
                text += " "  # The address would run into its neighbour.
        return text


class TextParagraph(Value, frozen=True):
    first: int
    """The index of its first line."""
    lines: tuple[str, ...]
    margin: str
    """Its indent, and its bullet if it has one."""

    @property
    def text(self) -> str:
        return join_lines([self.lines[0].removeprefix(self.margin), *self.lines[1:]])


class TextDocument(Document):
    suffix = ""
    syntax = TextSyntax()

    def __init__(self, text: str) -> None:
        refuse_many_lines(text)
        self._paragraphs: list[tuple[TextParagraph, Sequence[Segment]]] = []
        segments: list[Segment] = []
        paragraphs, count = [], 0
        for paragraph in read_paragraphs(text):
            paragraphs.append(paragraph)
            refuse_past_segments(count := count + bool(paragraph.lines[0].strip()))
        opens_scene = False
        for paragraph in paragraphs:
            if paragraph.lines == ("",):
                self._paragraphs.append((paragraph, ()))
                continue
            words, count = without_number_marks(paragraph.text), len(segments)
            spans = self.syntax.spans(words)
            kind = Kind.ITEM if paragraph.margin.strip() else Kind.PARAGRAPH
            level, line = 0, paragraph.first + 1
            if kind is Kind.PARAGRAPH and words and is_chapter_heading(words):
                kind, level = Kind.HEADING, 1
            opens_scene |= bool(level) or is_scene_break(words)
            for part in split_long(words, spans) if has_words(words, spans) else ():
                id = len(segments) + 1
                segments.append(
                    Segment(id, part.strip(), kind, line, level=level, scene=opens_scene)
                )
                opens_scene = False
            if is_figure(words, spans):
                id = len(segments) + 1
                segments.append(Segment(id, words.strip(), kind, line, level=level, is_figure=True))
            self._paragraphs.append((paragraph, segments[count:]))
        self.segments = segments

    def render(self, translations: Translations, layout: Layout) -> str:
        lines: list[str] = []
        after_drop = False
        translations = with_numbers_in_order(translations, layout, self.syntax)
        for paragraph, segments in self._paragraphs:
            written = _write(paragraph, segments, translations, layout.bilingual)
            # A dropped paragraph takes the blank line after it along.
            if not (after_drop and written == [""] and lines[-1:] in ([], [""])):
                lines += written
            after_drop = not written
        return "\n".join(lines)


def with_numbers_in_order(
    translations: Translations, layout: Layout, syntax: Syntax
) -> Translations:
    """Marks the numbers whose groups a right-to-left translation would show in reverse."""
    if not is_right_to_left(layout.language):
        return translations
    return {
        id: replace(translation, text=with_number_marks(translation.text, syntax))
        for id, translation in translations.items()
    }


def _write(
    paragraph: TextParagraph,
    segments: Sequence[Segment],
    translations: Translations,
    bilingual: bool,
) -> list[str]:
    texts = []
    for segment in segments:
        translation = translations.get(segment.id)
        if translation is None or not translation.drop:
            texts.append((translation and translation.text.strip()) or segment.text)
    if texts == [segment.text for segment in segments]:
        return list(paragraph.lines)
    lines = [line.strip() for line in join_sentences(texts).splitlines() if line.strip()]
    indent = re.sub(r"\S", " ", paragraph.margin)
    if bilingual and lines:
        return [*paragraph.lines, *(indent + line for line in lines)]
    return [(indent if index else paragraph.margin) + line for index, line in enumerate(lines)]


def read_paragraphs(text: str) -> Iterator[TextParagraph]:
    """Yields every line of the text, in order. A blank line is a paragraph with no words."""
    first = 0
    for _, run in groupby(text.split("\n"), key=lambda line: not line.strip()):
        lines = list(run)
        starts = [0, *(at for at, wraps in enumerate(wrapped_lines(lines), 1) if not wraps)]
        for start, end in pairwise([*starts, len(lines)]):
            margin = _MARGIN.match(lines[start])
            yield TextParagraph(first + start, tuple(lines[start:end]), margin[0] if margin else "")
        first += len(lines)


def wrapped_lines(lines: Sequence[str]) -> list[bool]:
    """Tells for each line but the last whether it ended only because it was full."""
    if all(map(_is_finished, lines[:-1])):
        return [False] * (len(lines) - 1)
    widths = list(map(_width, lines))
    if (widest := max(widths)) not in _WRAPPING_WIDTHS:
        return [False] * (len(lines) - 1)
    full = [
        width + _width_of_first_word(below) >= 0.85 * widest
        and has_words(above)
        and has_words(below)
        and not _opens_paragraph(above, below)
        for (above, below), width in zip(pairwise(lines), widths, strict=False)
        if below.strip()
    ]
    # Lines that all end with their sentences were not wrapped, however long they are.
    unfinished = (not _is_finished(line) for line in lines)
    wrapped = any(map(all, zip(full, unfinished, strict=False)))
    return full if wrapped else [False] * (len(lines) - 1)


def _is_finished(line: str) -> bool:
    return ends_sentence(line.rstrip()) or line.rstrip().endswith(_BREAKS_OFF)


def _width_of_first_word(line: str) -> int:
    """Returns the room that a line's first word needs. Chinese and Japanese wrap anywhere."""
    word = line.split()[0]
    return 4 if is_unspaced(word[0]) else len(word[:20])


def _width(line: str) -> int:
    return len(line.rstrip()) + (0 if line.isascii() else sum(map(is_unspaced, line)))


def _opens_paragraph(above: str, below: str) -> bool:
    if any(map(is_unspaced, below[:3])):
        if _OPENS_LINE_OF_NOVEL.match(below):
            return True
        if _is_finished(above) and below.startswith(_OPENS_DIALOGUE):
            return True
    upper, lower = _MARGIN.match(above), _MARGIN.match(below)
    return bool(upper and lower and (lower["bullet"] or lower.end() > upper.end()))
