"""Pairs a translation that already exists with the segments of its source."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.files import Content, blame, read_bytes
from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.terms import Term
from diglot.core.exchange.alignment.by_place import align_by_place, like_parts
from diglot.core.exchange.alignment.by_sentence import by_sentence
from diglot.core.exchange.alignment.by_source import align_by_source
from diglot.core.exchange.alignment.by_structure import align_by_structure
from diglot.core.exchange.alignment.by_time import align_by_time
from diglot.core.exchange.alignment.checkpoints import Checkpoint, read_checkpoints
from diglot.core.exchange.alignment.texts import Direction
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.formats import format_of, read_content, read_document
from diglot.core.formats.base import Document
from diglot.core.formats.exports import ForeignPair, has_entries, read_entries
from diglot.core.formats.exports.reading import markup_in
from diglot.core.formats.exports.xliff_reading import entries_of
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.formats.trees.document import TreeDocument
from diglot.core.formats.xliff.document import XliffDocument
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.text.languages import Language
from diglot.core.text.wording import gist

__all__ = ["Alignment", "Leftover", "Pair", "align_existing", "in_sentences"]

_NO_TITLE = " "


def align_existing(
    document: Document,
    path: Path,
    *,
    source_language: Language,
    target_language: Language,
    encoding: str | None = None,
    embeddings: Embeddings | None = None,
    retimed: Mapping[int, Segment] | None = None,
) -> Alignment:
    """Pairs an existing translation with the document's segments.

    A segment that the translation lacks, or leaves in the source language, gets no pair.

    The cues in `retimed` are sought at the times that a person gave them.
    """
    direction = Direction(source_language, target_language)
    with blame(path):
        if path.is_dir():
            return _align_checkpoints(document, path, direction, encoding)
        if isinstance(document, XliffDocument) and format_of(path).is_bilingual:
            existing = XliffDocument(str(read_content(path, encoding)))
            return align_by_source(
                document.segments, entries_of(existing, target_language), source_language.code
            )
        if has_entries(path):
            markup = markup_in((each.text for each in document.segments), document.syntax)
            entries = read_entries(read_bytes(path), source_language, target_language, markup)
            return _align_entries(document, entries, direction)
        content = read_content(path, encoding)
        translated = _read_like(document, content, path.suffix)
        found = _align(document.whole, translated, direction, embeddings, retimed)
        return in_sentences(found, document, direction)


def in_sentences(
    found: Alignment, document: Document, direction: Direction, *, is_complete: bool = False
) -> Alignment:
    """Turns an alignment with the document's paragraphs into one with its sentences."""
    if document.whole is document:
        return found
    paragraphs: list[tuple[Pair, list[Segment]]] = []
    for pair in found.pairs:
        if not (pair.translation.is_joined and paragraphs):
            paragraphs.append((pair, []))
        paragraphs[-1][1].extend(document.sentences_of(pair.segment))
    pairs = by_sentence(paragraphs, document.syntax, direction, is_complete=is_complete)
    return replace(found, pairs=list(pairs))


def _align_entries(
    document: Document, entries: Sequence[ForeignPair], direction: Direction
) -> Alignment:
    """Aligns entries that may each hold one sentence, several, or a whole paragraph."""
    if document.whole is document:
        return align_by_source(document.segments, entries, direction.source.code)
    known = {gist(entry.source) for entry in entries if entry.target.shown}
    runs = {
        run[0].id: run
        for paragraph in document.whole.segments
        for run in _longest_runs(document.sentences_of(paragraph.id), known)
    }
    units = [
        replace(first, text=first.text + "".join(each.gap + each.text for each in others))
        for first, *others in runs.values()
    ]
    found = align_by_source(units, entries, direction.source.code)
    paragraphs = ((pair, runs[pair.segment]) for pair in found.pairs)
    return replace(found, pairs=list(by_sentence(paragraphs, document.syntax, direction)))


def _longest_runs(sentences: Sequence[Segment], known: set[str]) -> Iterator[Sequence[Segment]]:
    """Yields the sentences in runs whose joined words are known, and the rest one by one."""
    gists = [gist(sentence.text) for sentence in sentences]
    while sentences:
        joined = enumerate(accumulate(gists), 1)
        count = max((count for count, words in joined if words in known), default=1)
        yield sentences[:count]
        sentences, gists = sentences[count:], gists[count:]


def _align(
    document: Document,
    existing: Document,
    direction: Direction,
    embeddings: Embeddings | None = None,
    retimed: Mapping[int, Segment] | None = None,
) -> Alignment:
    if not document.segments or not existing.segments:
        return Alignment([], [Leftover(each.line, each.text) for each in existing.segments])
    if isinstance(document, SubtitleDocument) and isinstance(existing, SubtitleDocument):
        return align_by_time(document, existing, direction, retimed or {})
    sides, placed = [_prose(document), _prose(existing)], []
    if isinstance(document, TreeDocument) and isinstance(existing, TreeDocument):
        parts = like_parts(document, existing)
        placed = list(align_by_place(document, existing, parts, direction))
        sides = [
            [each.segments[id - 1] for s in each.slots if s.part not in parts for id in s.own]
            for each in (document, existing)
        ]
    if not all(sides):
        return Alignment(placed, [Leftover(each.line, each.text) for each in sides[1]])
    rest = align_by_structure(sides[0], sides[1], document.syntax, direction, embeddings)
    return Alignment(sorted(placed + rest.pairs, key=lambda pair: pair.segment), rest.unmatched)


def _prose(document: Document) -> Sequence[Segment]:
    return [s for s in document.segments if s.text.strip()]


def _read_like(document: Document, text: Content, suffix: str) -> Document:
    """Reads a translation as its source was read, so that a transcript is cut into sentences."""
    is_speech = any(segment.kind is Kind.SPEECH for segment in document.segments)
    return read_document(text, suffix, "transcript" if is_speech else "original", _NO_TITLE)


def _align_checkpoints(
    document: Document, folder: Path, direction: Direction, encoding: str | None
) -> Alignment:
    entries, unmatched, terms = [], [], dict[str, Term]()
    for path, checkpoint in read_checkpoints(folder, encoding):
        with blame(path):
            own, leftovers = _entries(document, checkpoint, direction)
        entries += own
        unmatched += leftovers
        terms = {term.key: term for term in checkpoint.terms} | terms
    placed = _align_entries(document, entries, direction)
    return Alignment(placed.pairs, unmatched + placed.unmatched, list(terms.values()))


def _entries(
    document: Document, checkpoint: Checkpoint, direction: Direction
) -> tuple[list[ForeignPair], list[Leftover]]:
    """Aligns a chunk's translation with the chunk's own copy of the source."""
    texts = [checkpoint.source_text, checkpoint.translation or ""]
    texts = ["\n".join(text.splitlines()) for text in texts]
    if not all(map(str.strip, texts)):
        return [], [Leftover(1, texts[1])] if texts[1].strip() else []
    suffix = ".md"
    if isinstance(document, SubtitleDocument):
        suffix = ".srt" if all("-->" in text for text in texts) else ".txt"
        texts = [text if suffix == ".srt" else text.replace("\n", "\n\n") for text in texts]
    source, translation = (_read_like(document, text, suffix) for text in texts)
    alignment = _align(source, translation, direction)
    entries = [
        ForeignPair(source.segments[pair.segment - 1].text, pair.translation, doubt=pair.doubt)
        for pair in alignment.pairs
    ]
    return entries, alignment.unmatched
