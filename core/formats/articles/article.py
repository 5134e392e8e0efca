"""A web clipping, laid out afresh as an article: title, introduction, body and terms."""

import re
from collections.abc import Iterator, Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.domain.document import Aside, Finding, Kind, Segment
from diglot.core.formats import format_of
from diglot.core.formats.articles.facts import page_facts
from diglot.core.formats.articles.first_use import with_originals
from diglot.core.formats.articles.template import DEFAULT_TEMPLATE, fill_template
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.markdown.anchors import follow_headings
from diglot.core.formats.markdown.asides import asides_of
from diglot.core.formats.markdown.blocks import MarkdownBlock, MarkdownSlot
from diglot.core.formats.markdown.body import Body, kept_text
from diglot.core.formats.markdown.document import lost_markup
from diglot.core.formats.markdown.front_matter import read_front_matter
from diglot.core.formats.markdown.pictures import InlinePictures, abridge
from diglot.core.formats.oversize import refuse_many_blocks
from diglot.core.text.markup import Piece, Role, pieces_of
from diglot.core.text.sentences import join_lines, split_long

_LINES_PER_HEADING = 80
_TITLE_TOKENS = 16
_FIRST_LEVEL, _LAST_LEVEL = 3, 6
"""The template keeps the levels above for the title and its own sections."""


class ArticleDocument(Document):
    suffix = ".md"
    has_introduction = True

    def __init__(self, text: str, suffix: str, name: str = "") -> None:
        if format_of(suffix).has_cues:
            raise DiglotError(
                _("subtitles cannot be read as an article. Use --profile transcript.")
            )
        self._pictures = InlinePictures(text)
        text = self._pictures.abridged
        refuse_many_blocks(text)
        if suffix == ".txt":  # Indented, its paragraphs would be taken for code.
            text = re.sub(r"(?m)^[ \t]+", "", text)
        self._front = read_front_matter(text)
        self._body = Body(text, self._front.end, mdx=suffix == ".mdx")
        self.syntax = self._body.syntax
        self.suffix = ".mdx" if suffix == ".mdx" else ".md"
        blocks = [b for b in self._body.outline.blocks if text[b.start : b.end].strip()]
        title = self._front.title
        self._title_line = 0
        if (opening := _top_heading(blocks)) and title.casefold() in ("", opening.casefold()):
            self._title_line = blocks[0].slots[0].line
            title, blocks = opening, blocks[1:]
        self._top_level = min(filter(None, map(heading_level, blocks)), default=0)
        self._headings: dict[int, MarkdownSlot] = {}
        self._segments = [Segment(1, title or name, Kind.TITLE, 1)]
        self._entered: dict[int, Sequence[Segment]] = {}
        self._read(blocks)
        self.segments = self._segments
        if not (title or name):
            self._segments[0] = Segment(1, self._opening_words(), Kind.TITLE, 1)
        headings = sum(segment.kind is Kind.HEADING for segment in self.segments)
        if headings * _LINES_PER_HEADING < self._length():
            self.traits = frozenset({"few-headings" if headings else "no-headings"})

    def asides(self) -> list[Aside]:
        return asides_of(self._body, self.segments)

    def render(self, translations: Translations, layout: Layout) -> str:
        translations, terms = with_originals(self.segments, self.syntax, translations, layout)
        original = self.segments[0].text
        title = join_lines(kept_text(self.segments[0], translations).splitlines()) or original
        paragraphs = layout.introduction.splitlines()
        heading = self._body.as_heading(title)
        variables: dict[str, object] = {
            **page_facts(self._front),
            "title": heading,
            "plain_title": self._plain(title),
            "original_title": self._plain(original),
            "introduction": "\n\n".join(filter(None, map(self._body.as_paragraph, paragraphs))),
            "body": "".join(self._write(translations, layout)).strip("\n"),
            "terms": terms,
            "original_file": layout.source_name,
            "language": layout.language,
        }

        def written(slot: MarkdownSlot) -> str:
            if slot.line == self._title_line:
                return heading
            own = self._headings.get(slot.line, slot)
            return self._body.write_slot(own, translations, bilingual=layout.bilingual)

        output = fill_template(layout.template or DEFAULT_TEMPLATE, variables)
        return self._pictures.restored(follow_headings(self._body, output, written))

    def verify(self, output: str, translations: Translations, layout: Layout) -> list[Finding]:
        written = Body(abridge(output), mdx=self.suffix == ".mdx")
        return list(lost_markup(self, written, translations))

    def _read(self, blocks: Sequence[MarkdownBlock]) -> None:
        self._blocks = blocks
        for block in blocks:
            self._enter(block)

    def _enter(self, block: MarkdownBlock) -> None:
        self._entered[block.start] = self._body.enter(block, self._segments)
        if heading_level(block):
            self._headings[block.slots[0].line] = block.slots[0]

    def _length(self) -> int:
        """Returns the length of the body in lines."""
        return self._body.text.count("\n", self._front.end) + 1

    def _write(self, translations: Translations, layout: Layout) -> Iterator[str]:
        gap, level = "", 0
        for block in self._blocks:
            level = heading_level(block) or level
            if written := self._write_block(block, level, translations, layout):
                yield ("\n\n" if written.startswith("###") else gap) + written.rstrip()
                # A blank line between two blocks that touch could part what belongs together.
                ending = written[len(written.rstrip()) :]
                gap = "\n\n" if ending.count("\n") > 1 else "\n"
            else:
                gap = "\n\n"

    def _write_block(
        self, block: MarkdownBlock, level: int, translations: Translations, layout: Layout
    ) -> str:
        """Writes one block. `level` is that of its section in the source."""
        if heading_level(block):
            slot = block.slots[0]
            text = self._body.write_slot(slot, translations, bilingual=layout.bilingual)
            anchor = self._body.text[slot.end : block.end].partition("\n")[0].rstrip("# \t")
            if not text:
                return ""
            return f"{self._hashes(level, layout)} {join_lines(text.splitlines())}{anchor}\n\n"
        marks = (translations.get(segment.id) for segment in self._entered[block.start])
        heading = next((mark.heading for mark in marks if mark and mark.heading.strip()), "")
        written = self._body.write(block, translations, bilingual=layout.bilingual)
        return self._added_heading(heading, level, layout) + written

    def _added_heading(self, heading: str, level: int, layout: Layout) -> str:
        words = Piece(re.sub(r"^\s*#+\s", "", heading))  # It has no source, and so no markup.
        heading = self._body.as_heading(self.syntax.compose([words]))
        return f"{self._hashes(level, layout)} {heading}\n\n" if heading else ""

    def _hashes(self, level: int, layout: Layout) -> str:
        depth = 0 if layout.flat_headings else max(0, level - self._top_level)
        return "#" * min(_FIRST_LEVEL + depth, _LAST_LEVEL)

    def _plain(self, text: str) -> str:
        """Returns the text without emphasis, link targets and escapes."""
        pieces = pieces_of(text, self.syntax)
        kept = (piece for piece in pieces if not piece.span or piece.span.role is Role.ATOM)
        return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", "".join(piece.text for piece in kept))

    def _opening_words(self) -> str:
        if len(self._segments) == 1:
            return "Untitled"
        opening, *_rest = split_long(self._plain(self._segments[1].text), (), _TITLE_TOKENS)
        return opening.strip()


def heading_level(block: MarkdownBlock) -> int:
    """Returns a heading's level, or 0 for any other block."""
    return block.slots[0].level if block.type == "heading" and block.slots else 0


def _top_heading(blocks: Sequence[MarkdownBlock]) -> str:
    is_top = blocks and heading_level(blocks[0]) == 1 and not blocks[0].slots[0].trail
    return join_lines(blocks[0].slots[0].content.splitlines()) if is_top else ""
