"""Finds the slots of a Markdown file: the stretches that hold words, by their exact offsets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise

from markdown_it.token import Token
from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.base.limits import MAX_NESTING
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.document import Kind
from diglot.core.formats.markdown.attributes import visible_attributes
from diglot.core.formats.markdown.hidden import find_hidden
from diglot.core.formats.markdown.parser import parse_blocks
from diglot.core.formats.markdown.spans import ATTRIBUTES, JSX_TAG, TEMPLATE_TAG

VERBATIM = frozenset({"fence", "code_block", "verbatim"})
"""The tokens whose content is never touched."""

_CONTAINERS = frozenset({"blockquote", "list_item", "footnote_reference", "dd", "admonition"})
_ITEMS = frozenset({"list_item", "footnote_reference", "dd"})
_TASK = re.compile(r"(?:\[[ xX]\]\s+)?")
_CALLOUT = re.compile(r"\[![\w-]+\][+-]?[ \t]*(.*)\n?")
_ANCHOR = re.compile(r"(?:\{ ?[#:][^{}]*\}|(?<=\S)\[\[[^\[\]|]+\]\]|(?<=\s)\^[A-Za-z0-9-]+)$")
# MDX has no wiki links, so there this is an anchor even after a space.
_MDX_ANCHOR = re.compile(rf"{_ANCHOR.pattern}|\[\[[^\[\]]+\]\]$")
_PHRASING = (
    "a|abbr|b|br|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strong|sub|sup|tt|u|var"
)
_NOT_RUNNING_TEXT = re.compile(
    r"<(script|style|pre|textarea|svg|math)\b.*?(?:</\1\s*>|\Z)"
    r"|<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<![^>]*+>?"
    rf"|</?(?!(?:{_PHRASING})[\s/>])[a-z]{ATTRIBUTES}>?"
    rf"|^[ \t]*+(?:</?(?!code)(?:{_PHRASING})(?=[\s/>]){ATTRIBUTES}>[ \t]*+)++$",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_TAG = re.compile(rf"<!--.*?-->|{JSX_TAG}|{TEMPLATE_TAG}", re.DOTALL)

_GAP = re.compile(r"^[ \t]*(?:\n[ \t>]*)*")


class SlotContext(Enum):
    """What surrounds a slot, which decides how text is written into it."""

    PARAGRAPH = auto()
    HEADING = auto()
    CELL = auto()
    LABEL = auto()
    HTML = auto()
    FRONT_MATTER = auto()
    TAG = auto()
    """The slot is a tag that stands between paragraphs, and has words only in its attributes."""


class MarkdownSlot(Value, frozen=True):
    start: int
    end: int
    content: str
    """The slot's lines, without hidden text or the marks of the quotes and lists around it."""
    place: SlotContext
    kind: Kind
    line: int
    level: int = 0
    lead: str = ""
    comments: str = ""
    trail: str = ""
    """These three are the hidden text before its words, among them and after them."""
    note: str = ""
    """What the translator is told about a field of the front matter."""
    reference: str = ""
    """In a footnote, the mark with which the text refers to that."""


class MarkdownBlock(Value, frozen=True):
    """A block at the top level, with the blank lines after it."""

    start: int
    end: int
    type: str
    """The name is markdown-it's, such as `paragraph`, `heading`, `fence` or `bullet_list`."""
    slots: tuple[MarkdownSlot, ...]


class MarkdownBlocks:
    """The blocks of the text from `start` on. Together they are all of it."""

    def __init__(self, text: str, start: int = 0, *, mdx: bool = False) -> None:
        self._lines = text[start:].split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._lines), initial=start))
        self.first_line = text.count("\n", 0, start) + 1
        self.tokens, self.references = parse_blocks(text[start:], mdx=mdx)
        self._anchor = _MDX_ANCHOR if mdx else _ANCHOR
        self._cell_end = 0
        self._text = text
        self.code = [self._extent(token) for token in self.tokens if _is_code(token)]
        self.hidden = list(find_hidden(text, start, self.code))
        opened: list[tuple[int, str, list[MarkdownSlot]]] = [(start, "", [])]
        around: list[Token] = []
        for token in self.tokens:
            if not around and token.map and token.type != "label":
                opened.append((self._starts[token.map[0]], _name(token), []))
            if token.nesting > 0:
                around.append(token)
                self._refuse_too_deep(around)
            elif token.nesting < 0:
                around.pop()
            else:
                visible = (self._without_hidden(slot) for slot in self._slots(token, around))
                if around and _name(around[0]) == "footnote_reference":
                    mark = f"[^{around[0].meta['label']}]"
                    visible = (replace(slot, reference=mark) for slot in visible)
                opened[-1][2].extend(slot for slot in visible if slot.content)
        self.blocks = [
            MarkdownBlock(first, end, name, tuple(slots))
            for (first, name, slots), (end, *_rest) in pairwise([*opened, (len(text), "", [])])
        ]

    def slots(self) -> Iterator[MarkdownSlot]:
        return (slot for block in self.blocks for slot in block.slots)

    def line_at(self, offset: int) -> int:
        return self.first_line + bisect_right(self._starts, offset) - 1

    def _extent(self, token: Token) -> tuple[int, int]:
        first, last = token.map or (0, 0)
        return self._starts[first], self._starts[last]

    def _without_hidden(self, slot: MarkdownSlot) -> MarkdownSlot:
        """Takes hidden text out of the slot's content, which is empty if nothing else is left."""
        if not self.hidden:
            return slot
        first = bisect_right(self.hidden, slot.start, key=lambda stretch: stretch.end)
        last = bisect_left(self.hidden, slot.end, key=lambda stretch: stretch.start)
        # What is shown untranslated is a word of its sentence, unless it reaches beyond the slot.
        cuts = [
            (max(each.start, slot.start), min(each.end, slot.end))
            for each in self.hidden[first:last]
            if not each.is_shown or each.start < slot.start or each.end > slot.end
        ]
        if not cuts:
            return slot
        edges = [slot.start, *(edge for cut in cuts for edge in cut), slot.end]
        parts = [self._text[start:end] for start, end in pairwise(edges)]
        worded = [at for at in range(0, len(parts), 2) if parts[at].strip(" \t\n>")]
        if not worded:
            return replace(slot, content="")
        inner = parts[worded[0] : worded[-1] + 1]
        content = inner[0]
        for part in inner[2::2]:
            content = (content if part[:1].isalnum() else _without_gap(content)) + part
        content = re.sub(r"\n[ \t>]*", "\n", content).strip()
        return replace(
            slot,
            content=content.replace(r"\|", "|") if slot.place is SlotContext.CELL else content,
            lead="".join(parts[: worded[0]]) + _GAP.findall(inner[0])[0],
            comments="".join(f" {comment}" for comment in inner[1::2]),
            trail=inner[-1].removeprefix(_without_gap(inner[-1]))
            + "".join(parts[worded[-1] + 1 :]),
        )

    def _refuse_too_deep(self, around: Sequence[Token]) -> None:
        if len(around) > MAX_NESTING and sum(_name(t) in _CONTAINERS for t in around) > MAX_NESTING:
            line = self.first_line + max(token.map[0] for token in around if token.map)
            problem = _("nested more than {limit} levels deep. Flatten it.", limit=MAX_NESTING)
            raise MalformedError(line, problem)

    def _slots(self, token: Token, around: Sequence[Token]) -> Iterator[MarkdownSlot]:
        content = token.content
        if not token.map or not content.strip():
            return
        row = token.map[0]
        if token.type == "html_block":
            cuts = [at for found in _NOT_RUNNING_TEXT.finditer(content) for at in found.span()]
            runs = zip([0, *cuts[1::2]], [*cuts[::2], len(content)], strict=True)
            slots = list(self._within(content, row, [(*run, SlotContext.HTML) for run in runs]))
            raw = [found[0] for found in _NOT_RUNNING_TEXT.finditer(content) if found[1]]
            tags = [
                tag for tag in self._tags(token, slots) if not any(tag.content in r for r in raw)
            ]
            yield from sorted(slots + tags, key=lambda slot: slot.start)
        elif token.meta.get("is_tags"):
            yield from self._tags(token, ())
        elif token.type == "label":
            yield from self._within(content, row, [(0, len(content), SlotContext.LABEL)])
        elif token.type == "inline":
            yield from self._inline_slots(token, row, around)

    def _tags(self, token: Token, slots: Sequence[MarkdownSlot]) -> Iterator[MarkdownSlot]:
        """Yields the token's tags that have visible attributes, and stand in none of the slots."""
        for tag in _TAG.finditer(self._text, *self._extent(token)):
            if any(visible_attributes(tag[0])):
                before = bisect_left(slots, tag.end(), key=lambda slot: slot.start)
                if not before or slots[before - 1].end <= tag.start():
                    line = self.line_at(tag.start())
                    yield MarkdownSlot(*tag.span(), tag[0], SlotContext.TAG, Kind.ITEM, line)

    def _inline_slots(
        self, token: Token, row: int, around: Sequence[Token]
    ) -> Iterator[MarkdownSlot]:
        content = token.content
        parent, outer = around[-1], _name(around[-2]) if len(around) > 1 else ""
        if parent.tag in ("th", "td"):
            spelled = token.meta.get("spelled") or content.replace("|", r"\|")
            column = self._lines[row].find(spelled, max(0, self._cell_end - self._starts[row]))
            start = self._starts[row] + column
            self._cell_end = start + len(spelled)
            yield MarkdownSlot(
                start, self._cell_end, content, SlotContext.CELL, Kind.CELL, self.first_line + row
            )
            return
        anchor = self._anchor.search(content) if content[-1] in "}]" or "^" in content else None
        end = anchor.start() if anchor else len(content)
        if parent.type == "heading_open":
            runs = [(0, end, SlotContext.HEADING)]
            yield from self._within(content, row, runs, Kind.HEADING, int(parent.tag[1]))
        elif parent.type == "dt_open":
            yield from self._within(content, row, [(0, end, SlotContext.HEADING)], Kind.ITEM)
        elif outer == "blockquote" and (callout := _CALLOUT.match(content)):
            runs = [
                (*callout.span(1), SlotContext.LABEL),
                (callout.end(), end, SlotContext.PARAGRAPH),
            ]
            yield from self._within(content, row, runs)
        elif outer in _ITEMS and (task := _TASK.match(content)):
            yield from self._within(
                content, row, [(task.end(), end, SlotContext.PARAGRAPH)], Kind.ITEM
            )
        else:
            yield from self._within(content, row, [(0, end, SlotContext.PARAGRAPH)])

    def _within(
        self,
        content: str,
        row: int,
        runs: Sequence[tuple[int, int, SlotContext]],
        kind: Kind = Kind.PARAGRAPH,
        level: int = 0,
    ) -> Iterator[MarkdownSlot]:
        """Yields slots for parts of a token's content, whose lines each end a line of the file."""
        lines = content.split("\n")
        while lines[0].strip() not in self._lines[row]:  # The parser strips lines of hard spaces.
            row += 1
        starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        shifts = [
            self._starts[at] + self._lines[at].rfind(line.strip()) - line.find(line.strip()) - start
            for at, (line, start) in enumerate(zip(lines, starts, strict=False), row)
            if at < len(self._lines)
        ]
        for start, end, place in runs:
            if words := content[start:end].strip():
                start = content.index(words, start)
                end = start + len(words)
                first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
                line = self.first_line + row + first
                yield MarkdownSlot(
                    start + shifts[first], end + shifts[last], words, place, kind, line, level
                )


def _is_code(token: Token) -> bool:
    is_comment = token.content.startswith(("<!--", "{% comment", "{%- comment"))
    return token.type in VERBATIM and not token.meta.get("is_tags") and not is_comment


def _without_gap(text: str) -> str:
    """Strips the white space at the end, with the marks of a quote on a line that is left empty."""
    above, line_break, last = text.rpartition("\n")
    return (above if line_break and not last.strip(" \t>") else text).rstrip()


def _name(token: Token) -> str:
    return token.type.removesuffix("_open")
