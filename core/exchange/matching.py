"""Finds which delivery a returned file began as, and matches its text to the job's segments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content
from diglot.core.domain.delivery import (
    INTRODUCTION_KEY,
    BlockPart,
    Delivery,
    OutputChecksums,
    SentLine,
)
from diglot.core.domain.document import Kind, Translation
from diglot.core.exchange.alignment.by_block import align_by_block, blocks_of
from diglot.core.exchange.alignment.by_row import align_by_row
from diglot.core.exchange.incoming import Alignment, Incoming, Leftover, Pair
from diglot.core.exchange.rows import fit_run, joined_runs
from diglot.core.formats import format_of
from diglot.core.formats.base import Layout
from diglot.core.formats.exports.returned import MarkedParagraphs, ReturnedFile
from diglot.core.formats.readback import read_back
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.store.job import Job
from diglot.core.text.parting import BETWEEN_PARTS
from diglot.core.text.wording import gist

# The distance between a delivery and a file. A reworded line costs from a half to one.
_ADDED_OR_DELETED = 1.25
_OTHER_FRAME = 0.2
_CLEARLY_NEARER = 0.1

_RECOGNISABLE = 0.75
_SAME_PARAGRAPH = 60


class DeliveryMatch(NamedTuple):
    """A file beside one delivery. Its pairs are numbered as the delivery's lines are."""

    delivery: Delivery
    alignment: Alignment

    @property
    def likeness(self) -> float:
        """The share of the translations that came back recognisable."""
        sent = sum(bool(line.translation.shown) for line in self.delivery.lines)
        ratios = (
            fuzz.ratio(pair.sent.translation.shown, pair.translation.shown) / 100
            for pair in self.alignment.pairs
            if pair.sent.translation.shown
        )
        return sum(ratio for ratio in ratios if ratio >= _RECOGNISABLE) / max(1, sent)


class OutputMatcher:
    """Compares one file with a job's outputs. It can run in a thread."""

    def __init__(self, job: Job, file: ReturnedFile, source: Content) -> None:
        self._job, self._file = job, file
        self._is_converted = format_of(job.record.suffix) is not file.format
        if self._is_converted:
            source = ""  # Its output was converted, and has none of its marks.
        self.output, self._marked = file.as_output(source, job.target_language)

    def match(self, deliveries: Sequence[Delivery], *, in_place: bool) -> DeliveryMatch:
        """Matches it to the nearest of these, which come oldest first.

        Where that is unsure, a file in the output's own place is taken for the current one. Any
        other is taken for the oldest, so that a person decides on a line that has changed since.
        """
        if in_place:
            current = [each for each in reversed(deliveries) if not each.superseded]
            deliveries = [*current, *(each for each in deliveries if each.superseded)]
        delivery = deliveries[_nearest([self._distance(each) for each in deliveries])]
        delivery = _with_figures(delivery, self._job)
        entries = self._file.bilingual_entries(self.output.document, self._job.target_language)
        if entries is not None:
            found = align_by_row(delivery, entries)
            return DeliveryMatch(
                delivery, replace(found, has_more=len(found.pairs) < len(delivery.lines))
            )
        is_current = in_place and not delivery.superseded
        found = align_by_block(
            delivery, self.output, self._job.target_language, is_current=is_current
        )
        found = replace(found, pairs=list(map(self._in_own_tags, found.pairs)))
        has_more = found.has_more or self._is_reframed(delivery.frame, found.pairs)
        return DeliveryMatch(
            delivery, replace(_with_remarks(found, self._marked), has_more=has_more)
        )

    def _in_own_tags(self, pair: Pair) -> Pair:
        """Converts the tags of an edit that was made in another subtitle format."""
        own, other, text = self._job.document, self.output.document, pair.translation.text
        if not self._is_converted or text == pair.sent.translation.text:
            return pair
        if isinstance(own, SubtitleDocument) and isinstance(other, SubtitleDocument):
            text = BETWEEN_PARTS.join(
                own.adopted(each, other) for each in text.split(BETWEEN_PARTS)
            )
        return replace(pair, translation=replace(pair.translation, text=text))

    def _distance(self, delivery: Delivery) -> float:
        sent, returned = blocks_of(delivery, self.output), self.output.blocks
        distance = _distance([block.text for block in sent], [block.text for block in returned])
        times = {(block.start, block.end) for block in returned if block.kind is Kind.CUE}
        moved = sum(b.kind is Kind.CUE and (b.start, b.end) not in times for b in sent)
        is_reframed = delivery.frame.whole != self.output.frame.whole
        return distance + _OTHER_FRAME * (moved + is_reframed)

    def _is_reframed(self, sent: OutputChecksums, pairs: Sequence[Pair]) -> bool:
        """Tells whether more than words and times changed, which writing again would put back."""
        before, after = Counter(dict(sent.items)), Counter(dict(self.output.frame.items))
        changed = {
            pair.sent.key: pair for pair in pairs if pair.translation != pair.sent.translation
        }
        if not changed or after - before or after == before:
            return sent.whole != self.output.frame.whole
        # A deleted segment takes its own part of the frame with it, such as its settings.
        return bool((self._frame_after(changed) & before) - after)

    def _frame_after(self, changed: Mapping[int, Pair]) -> Counter[int]:
        job, language = self._job, self._job.target_language
        translations = {}
        for segment in job.document.segments:
            pair = changed.get(job.key_of(segment.id))
            drop = pair.translation.drop if pair else ""
            translations[segment.id] = Translation(segment.text, drop=drop)
        content = job.document.render(translations, Layout(language))
        try:
            written = read_back(content, job.document.suffix or job.record.suffix, language)
        except DiglotError:  # Nothing is left.
            return Counter()
        return Counter(dict(written.frame.items))


def match_review(job: Job, file: ReturnedFile, deliveries: Sequence[Delivery]) -> DeliveryMatch:
    """Matches a table or an XLIFF file to the nearest of these, which come oldest first."""
    matches, distances = [], []
    for delivery in deliveries:
        languages = job.source_language, job.target_language
        found = align_by_row(
            delivery, file.as_review(delivery.lines, job.document.syntax, *languages)
        )
        sent = [line.translation.shown for line in delivery.lines]
        returned = [pair.translation.shown for pair in found.pairs]
        matches.append(DeliveryMatch(delivery, found))
        distances.append(_distance(sent, returned) + _ADDED_OR_DELETED * len(found.unmatched))
    return matches[_nearest(distances)]


def as_incoming(job: Job, file: ReturnedFile, match: DeliveryMatch) -> Incoming:
    """Follows each line's key to its segment. What came for a line that has gone is unmatched."""
    pairs, unmatched = [], list(match.alignment.unmatched)
    for pair in (each for run in joined_runs(match.alignment.pairs) for each in fit_run(job, run)):
        if id := job.id_of(pair.sent.key):
            pairs.append(replace(pair, segment=id))
        else:
            unmatched += _as_leftovers(pair)
    returned = {job.id_of(pair.sent.key) for pair in match.alignment.pairs}
    changed = (pair for pair in match.alignment.pairs if pair.is_changed)
    rows = (line for line in match.delivery.lines if not line.translation.is_joined)
    sent = filter(None, (job.id_of(line.key) for line in rows))
    return Incoming(
        job,
        file.path,
        file.digest,
        pairs,
        unmatched,
        has_more=match.alignment.has_more,
        delivery=match.delivery,
        absent=[id for id in sent if id not in returned],
        saved_by=file.saved_by,
        introduction=next((pair for pair in changed if pair.sent.key == INTRODUCTION_KEY), None),
    )


def _with_figures(delivery: Delivery, job: Job) -> Delivery:
    """Gives the figures their lines in an output that was written before they were segments."""
    sent = {line.key for line in delivery.lines}
    keys, places = defaultdict(list), defaultdict(list)
    for segment in job.document.segments:
        if segment.is_figure and job.key_of(segment.id) not in sent:
            keys[segment.text].append(job.key_of(segment.id))
    for at, block in enumerate(delivery.blocks):
        if not block.pieces:
            places[block.text].append(at)
    lines, blocks = list(delivery.lines), list(delivery.blocks)
    for text in (text for text in keys if len(keys[text]) == len(places[text])):
        for key, at in zip(keys[text], places[text], strict=True):
            lines.append(SentLine(key, text, Translation(text)))
            blocks[at] = replace(blocks[at], pieces=(BlockPart(key),))
    return replace(delivery, lines=tuple(lines), blocks=tuple(blocks))


def _as_leftovers(pair: Pair) -> Iterator[Leftover]:
    if pair.is_changed and pair.translation.shown:
        yield Leftover(pair.segment, pair.translation.shown)
    yield from (Leftover(pair.segment, note.text) for note in pair.notes if note.text)


def _nearest(distances: Sequence[float]) -> int:
    """Returns the index of the first distance that no other is clearly below."""
    least = min(distances)
    return next(at for at, distance in enumerate(distances) if distance < least + _CLEARLY_NEARER)


def _distance(sent: Sequence[str], returned: Sequence[str]) -> float:
    distance = 0.0
    for edit in Levenshtein.editops(sent, returned):
        if edit.tag == "replace":
            distance += 1 - fuzz.ratio(sent[edit.src_pos], returned[edit.dest_pos]) / 200
        else:
            distance += _ADDED_OR_DELETED
    return distance


def _with_remarks(alignment: Alignment, marked: MarkedParagraphs) -> Alignment:
    """Gives each marked paragraph's authors and comments to the line that stands in it."""
    pairs, unmatched = list(alignment.pairs), list(alignment.unmatched)
    texts = {at: gist(pair.translation.shown or pair.sent.source) for at, pair in enumerate(pairs)}
    changed = {at: text for at, text in texts.items() if pairs[at].is_changed}
    for words, (authors, notes) in marked:
        at = _line_saying(gist(words), changed) if authors else None
        if at is None:
            at = _line_saying(gist(words), texts)
        if at is None:
            unmatched += (Leftover(0, note.text) for note in notes)
        else:
            author = ", ".join(authors) or pairs[at].author
            pairs[at] = replace(pairs[at], author=author, notes=pairs[at].notes + notes)
    return replace(alignment, pairs=pairs, unmatched=unmatched)


def _line_saying(words: str, texts: Mapping[int, str]) -> int | None:
    """Finds the line with these words. Of a long paragraph's lines, the longest stands for it."""
    if found := process.extractOne(words, texts, scorer=fuzz.ratio, score_cutoff=_SAME_PARAGRAPH):
        return found[2]
    inside = (at for at, text in texts.items() if text and text in words)
    return max(inside, key=lambda at: len(texts[at]), default=None)
