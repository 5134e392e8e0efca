"""Makes sentences of any format's paragraphs, and paragraphs of their translations again."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from diglot.core.base import limits
from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content
from diglot.core.base.messages import _
from diglot.core.domain.delivery import checksum
from diglot.core.domain.document import JOINED, Aside, Finding, Kind, Segment, Translation
from diglot.core.domain.records import Cut, JobRecord
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.text.languages import resolve_language
from diglot.core.text.segmenting import ranges_between, sentence_ranges
from diglot.core.text.sentences import join_paragraph

_RUNNING_TEXT = (Kind.PARAGRAPH, Kind.ITEM, Kind.CELL)


class SentenceDocument(Document):
    """Stands in front of a format's document, which never learns of the sentences."""

    def __init__(self, whole: Document, language_code: str | None, cuts: Sequence[Cut]) -> None:
        """With no language, a paragraph is cut only where a person has split it."""
        self._whole, self.cutting = whole, (language_code, tuple(cuts))
        self._ids: list[range] = []
        """The IDs of each paragraph's sentences, by the paragraph's index."""
        segments: list[Segment] = []
        offsets = dict(cuts)
        for paragraph in whole.segments:
            ranges = [(0, len(paragraph.text))]
            if language_code and paragraph.kind in _RUNNING_TEXT and not paragraph.is_figure:
                ranges = sentence_ranges(paragraph.text, whole.syntax, language_code)
            if offsets:
                ranges = [part for each in ranges for part in _split(paragraph.text, each, offsets)]
            first = len(segments) + 1
            segments += _sentences(paragraph, ranges, first)
            self._ids.append(range(first, len(segments) + 1))
            if len(segments) > limits.MAX_SEGMENTS:
                raise DiglotError(
                    _(
                        "more than the limit of {limit:,} sentences. Split the file, or give "
                        "--segments paragraphs.",
                        limit=limits.MAX_SEGMENTS,
                    )
                )
        self.segments = segments
        self.suffix, self.syntax, self.traits = whole.suffix, whole.syntax, whole.traits
        self.notices, self.language = whole.notices, whole.language
        self.has_introduction, self.shows_approval = whole.has_introduction, whole.shows_approval
        self.guesses_paragraphs = whole.guesses_paragraphs
        self.remarks = self._placed(whole.remarks)
        self.doubts = {id: words for n, words in whole.doubts.items() for id in self._ids[n - 1]}

    @property
    def whole(self) -> Document:
        return self._whole

    def sentences_of(self, paragraph: int) -> Sequence[Segment]:
        ids = self._ids[paragraph - 1]
        return self.segments[ids.start - 1 : ids.stop - 1]

    def paragraphs(self, translations: Translations) -> Translations:
        """Joins the sentences' translations into paragraphs. One with none keeps its source."""
        runs: list[list[Segment]] = []
        for paragraph, ids in zip(self.whole.segments, self._ids, strict=True):
            runs_on = self.guesses_paragraphs and translations.get(ids[0], Translation()).is_joined
            if not (runs and runs_on):
                runs.append([])
            runs[-1].append(paragraph)
        found = {}
        for run in runs:
            sentences = [sentence for each in run for sentence in self.sentences_of(each.id)]
            if any(sentence.id in translations for sentence in sentences):
                found[run[0].id] = self._paragraph(sentences, translations)
                found |= {each.id: JOINED for each in run[1:]}
        return found

    def asides(self) -> Sequence[Aside]:
        return [
            replace(aside, after=self._ids[aside.after - 1][-1]) if aside.after else aside
            for aside in self.whole.asides()
        ]

    def check_layout(self, layout: Layout) -> None:
        self.whole.check_layout(layout)

    def render(self, translations: Translations, layout: Layout) -> Content:
        return self.whole.render(self.paragraphs(translations), self._layout(layout))

    def verify(self, output: Any, translations: Translations, layout: Layout) -> list[Finding]:
        found = self.whole.verify(output, self.paragraphs(translations), self._layout(layout))
        return self._placed(found)

    def picture(self, page: int, translations: Translations, layout: Layout) -> bytes | None:
        return self.whole.picture(page, self.paragraphs(translations), self._layout(layout))

    def for_preview(self, output: Any, source: Path) -> Content:
        return self.whole.for_preview(output, source)

    def blocks(self) -> Sequence[Segment]:
        return self.whole.blocks()

    def frame(self, layout: Layout) -> list[str]:
        return self.whole.frame(layout)

    def _paragraph(self, sentences: Sequence[Segment], translations: Translations) -> Translation:
        own = [translations.get(each.id, Translation()) for each in sentences]
        if len(own) == 1 or all(each.drop for each in own):
            return own[0]
        texts = [
            "" if each.drop else each.text.strip() or sentence.text
            for sentence, each in zip(sentences, own, strict=True)
        ]
        text = "".join(sentence.gap + sentence.text for sentence in sentences)
        if texts != [sentence.text for sentence in sentences]:
            text = join_paragraph(texts, [each.gap for each in sentences], self.syntax)
        heading = next((each.heading for each in own if each.heading), "")
        return replace(own[0], text=text, drop="", heading=heading)

    def _layout(self, layout: Layout) -> Layout:
        paragraphs = list(enumerate(self._ids, 1))
        return replace(
            layout,
            by_hand=frozenset(n for n, ids in paragraphs if not layout.by_hand.isdisjoint(ids)),
            approved=frozenset(n for n, ids in paragraphs if layout.approved.issuperset(ids)),
        )

    def _placed(self, findings: Sequence[Finding]) -> list[Finding]:
        """Puts what was found in a paragraph on its first sentence."""
        return [replace(each, segment=self._ids[each.segment - 1][0]) for each in findings]


def cut(document: Document, language_code: str | None, cuts: Sequence[Cut] = ()) -> Document:
    """Returns the document with sentences of that language, or with paragraphs if it is None."""
    if isinstance(document, SentenceDocument) and document.cutting == (language_code, tuple(cuts)):
        return document
    whole = document.whole
    is_cut = (language_code or cuts) and is_prose(whole)
    return SentenceDocument(whole, language_code, cuts) if is_cut else whole


def cut_for(document: Document, record: JobRecord) -> Document:
    """Returns the document with the segments that this job has."""
    code = resolve_language(record.source_language).code if record.sentences else None
    return cut(document, code, record.cuts)


def is_prose(document: Document) -> bool:
    """Cues, a transcript's lines and the units of a bilingual file are segments already."""
    is_spoken = any(segment.kind in (Kind.CUE, Kind.SPEECH) for segment in document.segments)
    return bool(document.segments) and not (is_spoken or document.is_segmented)


def _split(
    text: str, part: tuple[int, int], offsets: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    """Yields a part of the text, or the pieces into which a person has split those words."""
    start, end = part
    if not 0 < (at := offsets.get(checksum(text[start:end]), 0)) < end - start:
        yield part
        return
    for first, last in ranges_between(text[start:end], [at]):
        yield from _split(text, (start + first, start + last), offsets)


def _sentences(
    paragraph: Segment, ranges: Sequence[tuple[int, int]], first: int
) -> Iterator[Segment]:
    text, at, block = paragraph.text, 0, first if len(ranges) > 1 else 0
    for id, (start, end) in enumerate(ranges, first):
        scene = paragraph.scene and id == first
        words, gap, at = text[start:end], text[at:start], end
        yield replace(paragraph, id=id, text=words, gap=gap, block=block, scene=scene)
