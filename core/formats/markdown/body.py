"""Turns the slots of a Markdown file into segments, and writes translations back into them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Segment
from diglot.core.formats.base import Translations
from diglot.core.formats.markdown.attributes import is_worded, visible_attributes, with_values
from diglot.core.formats.markdown.blocks import (
    MarkdownBlock,
    MarkdownBlocks,
    MarkdownSlot,
    SlotContext,
)
from diglot.core.formats.markdown.directives import is_myst
from diglot.core.formats.markdown.front_matter import quote, read_front_matter
from diglot.core.formats.markdown.parser import parse_blocks
from diglot.core.formats.markdown.spans import refuse_much_markup
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.formats.subtitles.cues import tidy
from diglot.core.formats.text import wrapped_lines
from diglot.core.formats.trees.scripts import without_number_marks
from diglot.core.text.markup import Piece, Role, Span, pieces_of
from diglot.core.text.sentences import (
    gap_between,
    has_words,
    is_figure,
    join_lines,
    join_sentences,
    split_long,
)

HARD_BREAK = "  \n"

_LINE_END = re.compile(r"(?<![ \t])(?!(?<=\\)\\)(?P<spaces>[ \t]*+)(?P<slashes>\\*+)\n[ \t]*")
_PLAIN_OPENING = re.compile(r"[^\W\d_]++[ ,，。]")
_LIST_NUMBER = re.compile(r"\d+(?=[.)])")
_TILDE = re.compile(r"(?<![\\~])~(?!~)")
_TILDE_OF_RANGE = re.compile(r"(?<=\d)~(?=\d)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_SIGN_OF_ATTRIBUTES = re.compile(r"""=|\{\{|["']\s*+\)""")
_NOT_IN_ATTRIBUTES = str.maketrans({"<": "&lt;", "{": "&#123;", "}": "&#125;"})
_INVISIBLE = "&#8203;"
_PLAIN_TEXT_UP_TO = 300


class _Words(Value, frozen=True):
    """The segments of a slot's own words, and how the slot spells a line break."""

    segments: Sequence[Segment]
    line_break: str


class _Tag(Value, frozen=True):
    """A tag of a slot, with the segments of its visible attributes by their number."""

    key: str
    segments: Mapping[int, Segment]


class Body:
    """A Markdown text. Only entered blocks get segments, so a caller can read others itself."""

    def __init__(self, text: str, start: int = 0, *, mdx: bool = False) -> None:
        self.text = text
        self.outline = MarkdownBlocks(text, start, mdx=mdx)
        self.syntax = MarkdownSyntax(self.outline.references, mdx=mdx)
        self._mdx = mdx
        self._words: dict[int, _Words] = {}
        self._tags: dict[int, list[_Tag]] = {}

    def read_like(self, text: str) -> "Body":
        """Reads another file in the same dialect, such as the output."""
        return Body(text, read_front_matter(text).end, mdx=self._mdx)

    def enter(self, block: MarkdownBlock, segments: list[Segment]) -> Sequence[Segment]:
        """Appends the block's segments, and returns them."""
        first = len(segments)
        for slot in block.slots:
            refuse_much_markup(slot.content, slot.line)
            if slot.place is not SlotContext.TAG:
                self._enter_words(slot, segments)
            may_have_attributes = _SIGN_OF_ATTRIBUTES.search(slot.content)
            if may_have_attributes and slot.place is not SlotContext.FRONT_MATTER:
                self._enter_attributes(slot, segments)
            refuse_past_segments(len(segments))
        return segments[first:]

    def write(self, block: MarkdownBlock, translations: Translations, *, bilingual: bool) -> str:
        parts, at = [], block.start
        for slot in block.slots:
            written = self.write_slot(slot, translations, bilingual=bilingual)
            start, end = slot.start, slot.end
            if not written and slot.place in (SlotContext.PARAGRAPH, SlotContext.HEADING):
                if block.type in ("paragraph", "heading"):
                    return ""
                start = max(at, self.text.rfind("\n", 0, start) + 1)
                end = self.text.find("\n", end) + 1 or len(self.text)
            parts += [self.text[at:start], written]
            at = end
        return "".join(parts) + self.text[at : block.end]

    def write_slot(self, slot: MarkdownSlot, translations: Translations, *, bilingual: bool) -> str:
        """Returns the slot as it was if no word changed, and nothing if all of it is dropped."""
        original = self.text[slot.start + len(slot.lead) : slot.end - len(slot.trail)]
        words = self._words.get(slot.start, _Words((), HARD_BREAK))
        sources = [segment.text for segment in words.segments]
        texts = [kept_text(segment, translations) for segment in words.segments]
        if texts == sources:
            written = self._with_attributes(slot, original, translations, bilingual=bilingual)
            return slot.lead + written + slot.trail
        source, text = join_lines(sources), tidy(join_sentences(texts))
        text = self._with_attributes(slot, text, translations, bilingual=False)
        text = self._safe_inline(text, slot.place, source)
        comments = slot.comments
        if slot.place is not SlotContext.PARAGRAPH:
            if bilingual and text:
                text = f"{source}{'<br/>' if slot.place is SlotContext.CELL else ' / '}{text}"
            written = self._on_one_line(slot, text)
        elif bilingual and text:
            written, comments = self._paragraph(slot, text, words.line_break, original), ""
        else:
            written = self._paragraph(slot, text, words.line_break, "")
        return slot.lead + written + comments + slot.trail

    def as_paragraph(self, text: str) -> str:
        """Makes the text safe to stand alone, at the top level."""
        lines = self._safe_inline(tidy(text), SlotContext.PARAGRAPH).splitlines()
        return HARD_BREAK.join(self._escaped_lines(lines))

    def as_heading(self, text: str) -> str:
        """Makes the text safe to follow a heading's `#`."""
        return _without_closing_hashes(
            self._safe_inline(join_lines(text.splitlines()), SlotContext.HEADING)
        )

    def _enter_words(self, slot: MarkdownSlot, segments: list[Segment]) -> None:
        text, line_break = self._unwrapped(slot)
        text = without_number_marks(text)
        is_plain = len(text) < _PLAIN_TEXT_UP_TO and _PLAIN_OPENING.match(text)
        spans = () if is_plain else self.syntax.spans(text)
        if is_plain or has_words(text, spans):
            own = [
                Segment(id, part.strip(), slot.kind, slot.line, level=slot.level, note=slot.note)
                for id, part in enumerate(split_long(text, spans), len(segments) + 1)
            ]
            if slot.reference:
                own = [replace(each, is_annex=True, reference=slot.reference) for each in own]
            self._words[slot.start] = _Words(own, line_break)
            segments += own
        elif slot.place is not SlotContext.FRONT_MATTER and is_figure(text, spans):
            id, text = len(segments) + 1, text.strip()
            segments.append(
                Segment(id, text, slot.kind, slot.line, level=slot.level, is_figure=True)
            )
            self._words[slot.start] = _Words(segments[-1:], line_break)

    def _enter_attributes(self, slot: MarkdownSlot, segments: list[Segment]) -> None:
        for piece in self._pieces(slot, slot.content):
            if not piece.span:
                continue
            own = {}
            for number, each in enumerate(visible_attributes(piece.text)):
                if is_worded(each) and has_words(each.text, self.syntax.spans(each.text)):
                    note = f"This is the `{each.name}` of a tag, in plain text."
                    own[number] = Segment(
                        len(segments) + 1, each.text, Kind.ITEM, slot.line, note=note
                    )
                    segments.append(own[number])
            if own:
                self._tags.setdefault(slot.start, []).append(_Tag(piece.span.key, own))

    def _unwrapped(self, slot: MarkdownSlot) -> tuple[str, str]:
        """Returns the text with only the line breaks that mean something, and their spelling."""
        content = slot.content
        if "\n" not in content:
            return content, HARD_BREAK
        spans = self.syntax.spans(content)
        inside = {at for span in spans for at in range(span.start, span.end) if content[at] == "\n"}
        lines = content.split("\n")
        # Lines that were broken on purpose show as lines in Obsidian and in comments on GitHub.
        as_lines = not any(wrapped_lines(lines)) and not any(
            line.lstrip()[:1].islower() for line in lines[1:]
        )
        spellings = set()

        def join(end: re.Match[str]) -> str:
            slashes = end["slashes"]
            kept = end["spaces"] + slashes if slashes else ""
            if end.end("slashes") in inside or slot.place is not SlotContext.PARAGRAPH:
                return kept + " "
            if len(slashes) % 2 or (not slashes and end["spaces"].endswith("  ")):
                spellings.add("\\\n" if slashes else HARD_BREAK)
                return kept[:-1].rstrip() + "\n"
            gap = gap_between(content[end.start() - 1], content[end.end() : end.end() + 1])
            return kept + ("\n" if as_lines else gap)

        as_lines = as_lines and not any(line.endswith(("  ", "\\")) for line in lines)
        text = _LINE_END.sub(join, content)
        return text, "\n" if as_lines else min(spellings, default=HARD_BREAK)

    def _with_attributes(
        self, slot: MarkdownSlot, text: str, translations: Translations, *, bilingual: bool
    ) -> str:
        """Puts the translations of the slot's attributes into the tags that the text has."""
        if not (waiting := list(self._tags.get(slot.start, ()))):
            return text
        parts = []
        for piece in self._pieces(slot, text):
            tag = next((tag for tag in waiting if piece.span and tag.key == piece.span.key), None)
            values = {}
            # Both ends of a link have its key, but only the second has its title.
            if tag and any(visible_attributes(piece.text)):
                waiting.remove(tag)
                for number, segment in tag.segments.items():
                    if (value := kept_text(segment, translations)) != segment.text:
                        value = f"{segment.text} / {value}" if bilingual and value else value
                        values[number] = self._as_attribute(value, segment.text, slot.place)
            parts.append(with_values(piece.text, values) if values else piece.text)
        return "".join(parts)

    def _as_attribute(self, text: str, source: str, place: SlotContext) -> str:
        parts = []
        for piece in pieces_of(join_lines(text.splitlines()), self.syntax):
            if piece.span and piece.text in source:
                parts.append(piece.text)
            else:
                parts.append(_unescaped(piece.text, source).translate(_NOT_IN_ATTRIBUTES))
        value = "".join(parts)
        return value.replace("|", "&#124;") if place is SlotContext.CELL else value

    def _pieces(self, slot: MarkdownSlot, text: str) -> list[Piece]:
        if slot.place is SlotContext.TAG:
            return [Piece(text, Span(0, len(text), Role.ATOM, "tag"))]
        return pieces_of(text, self.syntax)

    def _safe_inline(self, text: str, place: SlotContext, source: str = "") -> str:
        """Mends what only the surroundings make harmful."""
        if not re.search(r"[<{~\\]|://", text):
            return text
        pieces = list(self._words_and_markup(text))
        tildes = sum(len(_TILDE.findall(piece.text)) for piece in pieces if not piece.span)
        parts = []
        for before, piece in pairwise([Piece(""), *pieces]):
            words = piece.text
            if not piece.span:
                words = self._safe_words(words, place, source)
                # GitHub strikes out what stands between two tildes, as in `3~5 or 10~20`.
                if tildes > 1 and place not in (SlotContext.HTML, SlotContext.FRONT_MATTER):
                    is_markup = len(_TILDE.findall(source)) > 1
                    words = (_TILDE_OF_RANGE if is_markup else _TILDE).sub(r"\\~", words)
            is_address = before.span and before.span.role is Role.ATOM and before.text[:4] == "http"
            # GitHub takes all that follows an address, up to a space, for part of it.
            parts.append(f" {words}" if is_address and not words[0].isascii() else words)
        return "".join(parts)

    def _words_and_markup(self, text: str) -> Iterator[Piece]:
        """Splits a text as `pieces_of` does, but leaves an escaped tag among the words."""
        at = 0
        for span in self.syntax.spans(text):
            if at < span.start:
                yield Piece(text[at : span.start])
            yield Piece(text[span.start : span.end], span)
            at = span.end
        if at < len(text):
            yield Piece(text[at:])

    def _safe_words(self, words: str, place: SlotContext, source: str) -> str:
        """Escapes words for their place. Not every renderer takes a backslash before a tag."""
        if place is SlotContext.FRONT_MATTER:
            words = words if "](" in words else _unescaped(words, source)
        elif place is SlotContext.HTML:
            words = re.sub(r"\\?<", "&lt;", words)
            words = words if "{" in source else re.sub(r"\\?\{", "&#123;", words)
        elif self._mdx:
            words = re.sub(r"(?<!\\)[<{]", r"\\\g<0>", words)
        else:  # Docusaurus compiles `.md` as MDX too.
            words = words if "{" in source else re.sub(r"(?<!\\)\{", r"\\{", words)
            words = words if "<" in source else re.sub(r"\\?<(?=\S)", "&lt;", words)
        words = re.sub(r"\\?<(?=[A-Za-z/!?])", "&lt;", words)
        return re.sub(r"\\?\{(?=[{%])", "&#123;", words)

    def _paragraph(self, slot: MarkdownSlot, text: str, line_break: str, above: str) -> str:
        margin = re.sub(r"[^>\t]", " ", self._margin(slot))
        lines = self._escaped_lines(text.splitlines())
        written = (line_break + margin).join(lines)
        if not above or not written:
            return written
        if slot.kind is Kind.ITEM:
            return f"{above}{HARD_BREAK}{margin}{written}"
        return f"{above}\n{margin.rstrip()}\n{margin}{written}"

    def _on_one_line(self, slot: MarkdownSlot, text: str) -> str:
        if slot.place is SlotContext.CELL:
            text = _with_safe_pipes(text, self.text[slot.start : slot.end]).replace("\n", "<br/>")
        else:
            text = join_lines(text.split("\n"))
        if slot.place is SlotContext.FRONT_MATTER:
            return quote(text)
        if slot.place is SlotContext.HEADING:
            text = _without_closing_hashes(text)
        opens_line = slot.place is not SlotContext.HTML and not re.search(
            r"[#|!?=:]", self._margin(slot)
        )
        return self._escaped_lines([text])[0] if text and opens_line else text

    def _margin(self, slot: MarkdownSlot) -> str:
        return self.text[self.text.rfind("\n", 0, slot.start) + 1 : slot.start]

    def _escaped_lines(self, lines: Sequence[str]) -> list[str]:
        """Escapes each line that would open a block of its own, or ends in a backslash."""
        safe: list[str] = []
        for line in lines:
            line += "\\" * ((len(line) - len(line.rstrip("\\"))) % 2)
            if not self._is_paragraph([*safe[-1:], line]):
                if number := _LIST_NUMBER.match(line):
                    line = f"{number[0]}\\{line[number.end() :]}"
                elif line[0].isalpha() or pieces_of(line, self.syntax)[0].span:
                    line = _INVISIBLE + line
                else:
                    line = f"\\{line}"
            safe.append(line)
        return safe

    def _is_paragraph(self, lines: Sequence[str]) -> bool:
        if lines[-1][0].isalpha() and not lines[-1].startswith(("import ", "export ")):
            return True
        if lines[-1].startswith((": ", "~ ")):  # It would define the paragraph before it.
            return False
        if lines[-1].startswith("%") and is_myst(self.text):
            return False
        tokens, _ = parse_blocks("\n".join(lines), mdx=self._mdx)
        return [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]


def _unescaped(words: str, source: str) -> str:
    """Takes Markdown's escapes out of plain text. A backslash that the source has stays."""
    return _ESCAPE.sub(lambda escape: escape[0] if escape[0] in source else escape[1], words)


def _with_safe_pipes(text: str, cell: str) -> str:
    """Escapes the pipes in a cell, except in code that the source's cell has unescaped."""

    def escape(found: re.Match[str]) -> str:
        return found[0] if found[1] and found[1] in cell else found[0].replace("|", r"\|")

    return re.sub(r"(`[^`]*+`)|\|", escape, text)


def _without_closing_hashes(heading: str) -> str:
    return re.sub(r"(?<!\S)(?=#+$)", r"\\", heading)


def kept_text(segment: Segment, translations: Translations) -> str:
    """Returns what the output has for the segment: nothing, its translation, or its source."""
    translation = translations.get(segment.id)
    if translation is None:
        return segment.text
    return "" if translation.drop else translation.text.strip() or segment.text
