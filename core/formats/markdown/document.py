"""Markdown and MDX, in which only the words change."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from operator import attrgetter

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import Message, message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Aside, Finding, Kind, Segment, Severity, Translation
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.markdown.anchors import follow_headings, original_fragments
from diglot.core.formats.markdown.asides import asides_of
from diglot.core.formats.markdown.blocks import VERBATIM, MarkdownBlock, MarkdownSlot, SlotContext
from diglot.core.formats.markdown.body import Body, kept_text
from diglot.core.formats.markdown.front_matter import VisibleField, read_front_matter
from diglot.core.formats.markdown.pictures import InlinePictures, abridge
from diglot.core.formats.oversize import refuse_many_blocks
from diglot.core.formats.text import with_numbers_in_order
from diglot.core.text.markup import Role, Syntax


class MarkdownDocument(Document):
    suffix = ""
    mdx = False

    def __init__(self, text: str) -> None:
        self._pictures = InlinePictures(text)
        text = self._pictures.abridged
        refuse_many_blocks(text)
        front = read_front_matter(text)
        fields = tuple(_slot_of(field, text) for field in front.visible)
        self._body = Body(text, front.end, mdx=self.mdx)
        self._blocks = [MarkdownBlock(0, front.end, "", fields), *self._body.outline.blocks]
        self.syntax = self._body.syntax
        segments: list[Segment] = []
        for block in self._blocks:
            self._body.enter(block, segments)
        self.segments = segments
        self.notices = list(_doubtful_comments(self._body))

    def asides(self) -> list[Aside]:
        return asides_of(self._body, self.segments)

    def render(self, translations: Translations, layout: Layout) -> str:
        body, bilingual = self._body, layout.bilingual
        translations = with_numbers_in_order(translations, layout, self.syntax)
        blocks = (body.write(block, translations, bilingual=bilingual) for block in self._blocks)
        written = partial(body.write_slot, translations=translations, bilingual=bilingual)
        pairs = ((segment.text, kept_text(segment, translations)) for segment in self.segments)
        originals = original_fragments(pairs)
        output = follow_headings(body, "".join(blocks), written, layout.tree, originals)
        return self._pictures.restored(output)

    def verify(self, output: str, translations: Translations, layout: Layout) -> list[Finding]:
        if not self.segments:
            return []
        try:
            written = self._body.read_like(abridge(output))
        except MalformedError as error:
            wording = message("The written file cannot be read back: {cause}", cause=str(error))
            return [_broken(1, wording)]
        if (id := self._first_out_of_shape(written, translations, layout)) is not None:
            return [_broken(id, message("From here on, the written file has another structure."))]
        return list(lost_markup(self, written, translations))

    def _first_out_of_shape(
        self, written: Body, translations: Translations, layout: Layout
    ) -> int | None:
        wanted = self._body
        if layout.bilingual or any(translation.drop for translation in translations.values()):
            # These change the structure on purpose, so compare with what harmless words give.
            harmless = {
                segment.id: Translation("word", drop=translations[segment.id].drop)
                for segment in self.segments
                if kept_text(segment, translations) != segment.text
            }
            wanted = self._body.read_like(abridge(self.render(harmless, layout)))
        line = wanted.outline.first_line
        for ours, theirs in zip_longest(_shape(wanted), _shape(written), fillvalue=(0, "")):
            line = ours[0] or line
            if ours[1] != theirs[1]:
                return max(1, bisect_right(self.segments, line, key=attrgetter("line")))
        return None


class MdxDocument(MarkdownDocument):
    mdx = True


def lost_markup(document: Document, written: Body, translations: Translations) -> Iterator[Finding]:
    """Reports links, code and formulas that work in a segment alone, but not in the output."""
    slots = written.outline.slots()
    spare = Counter(key for slot in slots for key in _keys(slot.content, written.syntax))
    for segment in document.segments:
        if segment.kind is not Kind.TITLE and not segment.note:
            keys = _keys(kept_text(segment, translations), document.syntax)
            spare.subtract(keys)
            if lost := [key for key in keys if spare[key] < 0]:
                spare.update(lost)
                wording = message("In the written file, {markup} no longer works.", markup=lost[0])
                yield _broken(segment.id, wording)


def _doubtful_comments(body: Body) -> Iterator[Message]:
    """Says so where `%%` hides several paragraphs, and may not have been meant as a comment."""
    for start, end, _ in body.outline.hidden:
        comment = body.text[start:end]
        is_set_apart = body.text[start - 1 : start] in "\n" and comment[2:].endswith("%%")
        if comment.startswith("%%") and "\n\n" in comment and not is_set_apart:
            first, last = map(body.outline.line_at, (start, end - 1))
            yield message(
                "`%%` turns lines {first} to {last} into a comment, so they are not translated.",
                first=first,
                last=last,
            )


def _slot_of(field: VisibleField, text: str) -> MarkdownSlot:
    line = text.count("\n", 0, field.start) + 1
    if field.name.lower() == "title":
        return MarkdownSlot(
            field.start, field.end, field.text, SlotContext.FRONT_MATTER, Kind.TITLE, line
        )
    note = f"This is the page's `{field.name}`, in plain text."
    return MarkdownSlot(
        field.start, field.end, field.text, SlotContext.FRONT_MATTER, Kind.ITEM, line, note=note
    )


def _shape(body: Body) -> Iterator[tuple[int, str]]:
    """Yields each block's line (or 0) and kind, with the content of those that must not change."""
    for token in body.outline.tokens:
        if token.type not in ("inline", "label"):
            line = body.outline.first_line + token.map[0] if token.map else 0
            is_fixed = token.type in VERBATIM and not token.meta.get("is_tags")
            content = token.info + token.content if is_fixed else ""
            address = token.meta.get("url", "").partition("#")[0].rpartition("/")[2]
            yield line, f"{token.type} {token.tag} {content} {address}"


def _keys(text: str, syntax: Syntax) -> list[str]:
    """Tags and anchors are left out, since they may be read as part of the block around."""
    spans = (s for s in syntax.spans(text) if s.role is not Role.CLOSE and not s.emphasis)
    return [span.key for span in spans if not span.key.startswith(("<", "{", "[[", "%%"))]


def _broken(segment: int, wording: Message) -> Finding:
    return Finding(segment, CheckName.STRUCTURE, Severity.HARD, wording)
