"""A transcript or a subtitle file, turned into an article. Its paragraphs form at writing."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from msgspec.structs import replace

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.value import Value
from diglot.core.domain.document import Segment, Translation
from diglot.core.formats import format_of, read_document
from diglot.core.formats.articles.article import ArticleDocument, heading_level
from diglot.core.formats.articles.cast import Cast, label
from diglot.core.formats.articles.speech import Fragment, sentences, speaker_names, with_speakers
from diglot.core.formats.articles.speech_marks import bold_label, take_timestamps
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.markdown.blocks import MarkdownBlock
from diglot.core.formats.markdown.body import kept_text
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.formats.oversize import refuse_many_sentences
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.text.markup import Piece, words_of
from diglot.core.text.sentences import has_words, join_lines, join_sentences

_MOST_SENTENCES = 5
_MOST_SENTENCES_MARKED = 10
_CHARACTERS_PER_LINE = 80
_MAY_BE_SPEECH = frozenset({"bullet_list", "ordered_list", "blockquote"})
_EMBED = re.compile(r"!\[|<[a-z]")


class _Paragraph(Value, frozen=True):
    sentences: list[Segment]
    heading: str = ""
    speaker: str = ""
    """Only where another speaks than before."""
    marked: bool = False


class TranscriptDocument(ArticleDocument):
    def __init__(self, text: str, suffix: str, name: str = "") -> None:
        self._cues: list[Fragment] = []
        if format_of(suffix).has_cues:
            subtitles = read_document(text, suffix)
            assert isinstance(subtitles, SubtitleDocument)
            self._cues = list(_cue_fragments(subtitles))
            text, suffix = "", ".md"
        refuse_many_sentences(text)
        super().__init__(text, suffix, name)

    def _read(self, blocks: Sequence[MarkdownBlock]) -> None:
        read = [(block, self._fragments(block)) for block in blocks]
        fragments = [*self._cues, *(fragment for _, own in read for fragment in own)]
        names = speaker_names(fragment.text for fragment in fragments)
        self._parts: list[MarkdownBlock | list[Segment]] = []
        self._enter_speech(self._cues, names)
        for is_speech, run in groupby(read, key=lambda pair: bool(pair[1])):
            if is_speech:
                self._enter_speech([fragment for _, own in run for fragment in own], names)
                continue
            for block, _ in run:
                block = self._without_timestamp(block)
                self._enter(block)
                self._parts.append(block)

    def _fragments(self, block: MarkdownBlock) -> list[Fragment]:
        """Returns a block's speech. A heading, a picture, a table or a real list has none."""
        if block.type != "paragraph" and block.type not in _MAY_BE_SPEECH:
            return []
        if any(slot.lead or slot.trail for slot in block.slots):
            return []  # A comment may begin or end here, and has to stay whole.
        fragments = []
        for slot in block.slots:
            for number, line in enumerate(slot.content.split("\n"), slot.line):
                text, times = take_timestamps(line.rstrip("\\"))
                apart = number == slot.line and not times
                fragments.append(Fragment(text, number, times[0] if times else None, apart=apart))
        if block.type == "paragraph":
            return [] if _EMBED.match(self._body.text, block.start) else fragments
        spoken = sum(f.start is not None or bool(bold_label(f.text)) for f in fragments)
        return fragments if 2 * spoken > len(block.slots) else []

    def _without_timestamp(self, block: MarkdownBlock) -> MarkdownBlock:
        """Takes out the time that a chapter's heading often carries."""
        if block.type != "heading" or not block.slots:
            return block
        slot = block.slots[0]
        text, times = take_timestamps(slot.content)
        if not times:
            return block
        start = self._body.text.find(text, slot.start, slot.end)
        if start < 0:
            return block
        slot = replace(slot, start=start, end=start + len(text), content=text)
        return replace(block, end=slot.end, slots=(slot,))

    def _enter_speech(self, fragments: Sequence[Fragment], names: set[str]) -> None:
        speech = (part for part in reversed(self._parts) if isinstance(part, list) and part)
        speaker = next((part[-1].speaker for part in speech), "")
        spoken = sentences(list(with_speakers(_timed(fragments), names, speaker)), self.syntax)
        part = []
        for sentence in spoken:
            if has_words(sentence.text, self.syntax.spans(sentence.text)):
                sentence = replace(sentence, id=len(self._segments) + 1)
                self._segments.append(sentence)
                refuse_past_segments(sentence.id)
            part.append(sentence)
        self._parts.append(part)

    def _length(self) -> int:
        """Returns a length in lines of the usual width, since its own may be of any length."""
        return 1 + sum(len(segment.text) for segment in self._segments) // _CHARACTERS_PER_LINE

    def _write(self, translations: Translations, layout: Layout) -> Iterator[str]:
        speech = [each for part in self._parts if isinstance(part, list) for each in part]
        cast, level = Cast(speech, translations, layout), 0
        for part in self._parts:
            if isinstance(part, MarkdownBlock):
                level = heading_level(part) or level
                written = self._write_block(part, level, translations, layout).rstrip()
                if written:
                    yield f"{written}\n\n"
                if part.type == "heading":
                    cast.named = ""
                continue
            for paragraph in _paragraphs(part, translations, cast):
                yield self._added_heading(paragraph.heading, level, layout)
                source = join_lines(sentence.text for sentence in paragraph.sentences)
                text = join_sentences(kept_text(s, translations) for s in paragraph.sentences)
                if layout.bilingual and source != text:
                    original = label(cast.original(paragraph.speaker))
                    yield self._body.as_paragraph(original + source) + "\n\n"
                translated = label(paragraph.speaker, layout.language) + text
                yield self._body.as_paragraph(translated) + "\n\n"


def _paragraphs(
    part: Sequence[Segment], translations: Translations, cast: Cast
) -> list[_Paragraph]:
    runs: list[_Paragraph] = []
    heading, marked = "", False
    for sentence in part:
        marks = translations.get(sentence.id, Translation())
        cast.hear(sentence, marks)
        # The marks of a dropped sentence pass to the next one that is kept.
        heading, marked = marks.heading.strip() or heading, marked or marks.para
        if marks.drop:
            continue
        speaker = cast.speaker if heading or cast.speaker != cast.named else ""
        if heading or speaker or marked or not runs:
            runs.append(_Paragraph([], heading, speaker, marked))
        runs[-1].sentences.append(sentence)
        heading, marked, cast.named = "", False, cast.speaker
    return [
        paragraph
        for run, following in pairwise([*runs, _Paragraph([])])
        for paragraph in _divided(run, marked=run.marked or following.marked)
    ]


def _divided(run: _Paragraph, *, marked: bool) -> Iterator[_Paragraph]:
    """Yields even parts of three to five sentences, unless the model chose the length."""
    length = len(run.sentences)
    count = 1 if marked and length <= _MOST_SENTENCES_MARKED else ceil(length / _MOST_SENTENCES)
    for start, end in pairwise(length * part // count for part in range(count + 1)):
        own = run.sentences[start:end]
        yield _Paragraph(own) if start else replace(run, sentences=own)


def _timed(fragments: Sequence[Fragment]) -> Iterator[Fragment]:
    """Lets a paragraph after a timestamp continue a sentence, as it is only the next caption."""
    for before, fragment in pairwise([Fragment("", 0), *fragments]):
        follows_timestamp = before.start is not None and not before.text
        yield replace(fragment, apart=False) if follows_timestamp else fragment


def _cue_fragments(subtitles: SubtitleDocument) -> Iterator[Fragment]:
    markdown = MarkdownSyntax()
    for cue in subtitles.lines():
        lines = words_of(cue.text, subtitles.syntax).split("\n")
        for line in filter(None, (" ".join(line.split()) for line in lines)):
            text = markdown.compose([Piece(line)])
            yield Fragment(text, cue.line, cue.start, cue.end, cue.speaker)
