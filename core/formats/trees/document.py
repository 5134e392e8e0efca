"""A file made of trees, whose words are changed in place.

No tree is kept. Writing parses each part again, so a long book takes little memory, and a thread
can write while the desk reads.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, Self, TypeVar

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest
from diglot.core.base.messages import Message, message
from diglot.core.base.xmlfile import Element, text_of
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Aside, Finding, Segment, Severity, Translation
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.trees.passage import Passage, PlainText
from diglot.core.formats.trees.scripts import ScriptChange, is_right_to_left, with_direction_marks
from diglot.core.formats.trees.slots import Slot, Slots
from diglot.core.formats.trees.tagged_text import TaggedText
from diglot.core.formats.trees.tags import (
    WRITTEN_TAG,
    TagSyntax,
    Token,
    seen,
    shown_by,
    words_between_tags,
    write,
)
from diglot.core.text.sentences import join_sentences

_BESIDE = " / "
_LONGEST_NOTE = 8
_SAMPLED_SEGMENTS = 200


class Tree:
    """One part of a file, parsed."""

    root: Element
    passages: Sequence[Passage]

    def skeleton(self) -> Iterable[str]:
        """Names its blocks, in order. Two parts with the same skeleton have the same places."""
        return ()

    def fixtures(self) -> Iterable[str]:
        """Names its links, pictures, notes and code, which a translation has too, in any order."""
        return ()


T = TypeVar("T", bound=Tree)


class TreeDocument(Document, Generic[T], ABC):
    """A format supplies `_open`, `_reread` and `render`, and gets the rest from here."""

    suffix = ""
    syntax = TagSyntax()

    def __init__(self, parts: Iterable[str]) -> None:
        """Reads the named parts, which are those with words, in reading order."""
        slots = Slots(self.syntax)
        self.skeletons: dict[str, str] = {}
        """By part, a digest of its blocks."""
        self._fixtures: dict[str, str] = {}
        for part in parts:
            tree, is_annex = self._open(part), self._is_annex(part)
            for passage in tree.passages:
                slots.add(part, passage, TaggedText(passage.tokens).text, is_annex=is_annex)
            self.skeletons[part] = digest(" ".join(tree.skeleton()))
            self._fixtures[part] = digest("\n".join(sorted(tree.fixtures())))
        slots.resolve_labels()
        self.slots, self.segments = slots.all, slots.segments
        self._asides = [Aside(after, "\n".join(texts)) for after, texts in slots.asides.items()]
        for (_part, reason), after in slots.reasons.items():
            self._report(reason, after)

    @abstractmethod
    def _open(self, part: str) -> T:
        """Parses a part anew."""

    @abstractmethod
    def _reread(self, output: Any) -> Self:
        """Reads what `render` wrote as a document of its own."""

    def _is_annex(self, part: str) -> bool:
        """Tells whether a part stands apart from the running text, and so is in no section."""
        return False

    def verify(self, output: Content, translations: Translations, layout: Layout) -> list[Finding]:
        try:
            written = self._reread(output)
        except DiglotError as error:
            problem = message("The written file cannot be read back: {error}", error=str(error))
            return [_broken(1, problem)]
        findings = []
        for part, slots in self._slots_by_part.items():
            wanted = [(slot, text) for slot in slots if (text := self._text(slot, translations))]
            if not wanted:
                continue
            if part not in written.skeletons or not (
                layout.bilingual or self._is_like(written, part)
            ):
                problem = message(
                    "In the written file, a paragraph, link or picture is lost or added."
                )
                findings.append(_broken(_first_id(wanted[0][0]), problem))
            else:
                findings += _unwritten(wanted, written._open(part), by_place=not layout.bilingual)
        return findings

    def asides(self) -> Sequence[Aside]:
        return self._asides

    def blocks(self) -> Sequence[Segment]:
        worded = [slot for slot in self.slots if slot.pieces]
        return [slot.block for slot in sorted(worded, key=lambda slot: slot.label_of is not None)]

    def frame(self, layout: Layout) -> list[str]:
        pieces = [slot.block.text for slot in self.slots if not slot.pieces]
        for part in self.skeletons:
            tree = self._open(part)
            pieces += (*tree.skeleton(), *sorted(tree.fixtures()))
            sources = (TaggedText(each.tokens) for each in tree.passages)
            pieces += (write([*each.lead, *each.trail]).strip() for each in sources)
        return list(filter(None, pieces))

    def _report(self, notice: Message, segment: int = 1) -> None:
        """Tells the user of text that is not translated: when the file opens, and at a segment."""
        if notice not in self.notices:
            self.notices = [*self.notices, notice]
        remark = Finding(max(segment, 1), CheckName.SOURCE, Severity.NOTE, notice)
        if self.segments and remark not in self.remarks:
            self.remarks = [*self.remarks, remark]

    def _change(self, layout: Layout) -> ScriptChange:
        return ScriptChange.of(self._sample, layout.language)

    @cached_property
    def _sample(self) -> str:
        step = 1 + len(self.segments) // _SAMPLED_SEGMENTS
        return " ".join(seen(segment.text)[:200] for segment in self.segments[::step])

    def _filled(self, part: str, translations: Translations, layout: Layout) -> tuple[T, bool]:
        """Gives the part with its translations, and whether that changed any of its words."""
        tree, is_changed = self._open(part), False
        slots = {slot.place: slot for slot in self._slots_by_part[part]}
        # Backwards, so that a picture has its new description before its paragraph is copied.
        for passage in reversed(tree.passages):
            if not (slot := slots.get(passage.place)):
                continue
            if (text := self._text(slot, translations)) is not None:
                self._write(passage, slot, text, layout)
                is_changed = True
            elif (slot.block.is_figure or not slot.pieces) and not layout.bilingual:
                # A telephone number that stands alone keeps its order too.
                tokens = _directed(passage.tokens, layout)
                if tokens != list(passage.tokens):
                    passage.replace(tokens, layout)
                    is_changed = True
        return tree, is_changed

    def _write(self, passage: Passage, slot: Slot, text: str, layout: Layout) -> None:
        source = TaggedText(passage.tokens)
        if slot.repeats:
            text = _fitted(text, source)
        if layout.bilingual:
            translation = _directed(source.repeated(text, passage.invent), layout)
            if not text or passage.add(translation, layout):
                return
            text = source.text + _BESIDE + _fitted(text, None)
        passage.replace(_directed(source.translated(text, passage.invent), layout), layout)

    def _text(self, slot: Slot, translations: Translations) -> str | None:
        """Joins the translations of a slot's segments. Gives None if it stays as it is."""
        texts, is_changed = [], False
        for piece in slot.pieces:
            if isinstance(piece, str):
                texts.append(piece)
                continue
            source = self.segments[piece - 1].text
            translation = translations.get(piece, Translation())
            is_dropped = translation.drop and not slot.repeats
            texts.append("" if is_dropped else translation.text.strip() or source)
            is_changed |= texts[-1] != source
        if not is_changed:
            return None
        if slot.repeats or len(texts) == 1:
            return "".join(texts)
        lines = groupby(texts, lambda text: text.isspace() and "\n" in text)
        return "".join("".join(run) if is_break else join_sentences(run) for is_break, run in lines)

    def _is_like(self, other: Self, part: str) -> bool:
        has_same_blocks = self.skeletons[part] == other.skeletons[part]
        return has_same_blocks and self._fixtures[part] == other._fixtures[part]

    @cached_property
    def _slots_by_part(self) -> Mapping[str, list[Slot]]:
        found: dict[str, list[Slot]] = {part: [] for part in self.skeletons}
        for slot in self.slots:
            found[slot.part].append(slot)
        return found


AnyTreeDocument = TreeDocument[Any]


def _directed(tokens: Sequence[Token], layout: Layout) -> list[Token]:
    return with_direction_marks(tokens) if is_right_to_left(layout.language) else list(tokens)


def _fitted(text: str, label: TaggedText | None) -> str:
    """Leaves in a heading's translation only the tags that its label has too."""
    kept: defaultdict[str, list[bool]] = defaultdict(list)

    def fit(tag: re.Match[str]) -> str:
        if tag["end"]:
            return tag[0] if kept[tag["name"]] and kept[tag["name"]].pop() else ""
        is_kept = label is not None and label.has(tag[0])
        if tag["name"] and not tag["empty"]:
            kept[tag["name"]].append(is_kept)
        return tag[0] if is_kept else shown_by(tag)

    text = WRITTEN_TAG.sub(fit, text)
    return text if label and label.has("\n") else text.replace("\n", " ")


def _unwritten(
    wanted: Sequence[tuple[Slot, str]], tree: Tree, *, by_place: bool
) -> Iterator[Finding]:
    """Reports the translations that a written part lacks, or has in another place.

    Words may be anywhere in a bilingual file. So may those that now read as a note or code, and an
    attribute's, which move with their element.
    """
    found = {passage.place: _letters(passage.tokens) for passage in tree.passages}
    movable = {passage.place for passage in tree.passages if isinstance(passage, PlainText)}
    everything, at = "", 0
    for slot, text in wanted:
        there = found.get(slot.place) if by_place else None
        for words in (_letters([each]) for each in words_between_tags(text)):
            if words in (there or ""):
                continue
            everything = everything or "".join(found.values()) + _letters([text_of(tree.root)])
            if (at := everything.find(words, at)) < 0:
                at = everything.find(words)
            is_bound = there is not None and slot.place not in movable
            if at < 0 or (is_bound and len(words) > _LONGEST_NOTE):
                problem = message("In the written file, this is not in its place.")
                yield _broken(_first_id(slot), problem)
                at = 0
                break


def _letters(tokens: Iterable[Token]) -> str:
    text = "".join(token for token in tokens if isinstance(token, str))
    return "".join(filter(str.isalpha, text))


def _first_id(slot: Slot) -> int:
    return next(piece for piece in slot.pieces if isinstance(piece, int))


def _broken(segment: int, problem: Message) -> Finding:
    return Finding(segment, CheckName.STRUCTURE, Severity.HARD, problem)
