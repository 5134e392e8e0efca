"""Finds the corrections in a copy of an output, which may have been written again since."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from diglot.core.base.files import Content
from diglot.core.base.xmlfile import descendants
from diglot.core.domain.document import Translation
from diglot.core.domain.records import Written
from diglot.core.exchange.alignment.edits import compare_output
from diglot.core.exchange.alignment.replies import Replies, Reply
from diglot.core.exchange.alignment.results import Leftover
from diglot.core.exchange.alignment.texts import gist
from diglot.core.formats.trees.tags import WRITTEN_TAG
from diglot.core.formats.word.review import Remarks, ReviewedFile, words_in
from diglot.core.text.languages import Language

_SAME_PARAGRAPH = 60
_CLEARLY_NEARER = 0.1
"""Short of this, a line is taken to have gone out in its older wording, so a person decides."""


def match_output(written: Written, content: Content, suffix: str, language: Language) -> Replies:
    remarks: list[tuple[str, Remarks]] = []
    if is_word := suffix == ".docx":
        assert isinstance(content, bytes)
        content, remarks = _accepted(content, written.package)
    changes = compare_output(written, content, suffix, language)
    lines = {s.id: Reply(written.translations.get(s.id, Translation())) for s in written.segments}
    has_more = changes.has_more
    for id, edited in changes.translations.items():
        # A program that saves a Word file may spell the same looks in another way.
        if is_word and _untagged(edited) == _untagged(lines[id].translation):
            has_more = True
        else:
            lines[id] = Reply(edited)
    unmatched = [Leftover(cue.line, cue.text) for cue in changes.added]
    unmatched += _place_remarks(written, lines, remarks)
    return Replies(written, lines, unmatched, has_more)


def with_nearest_edition(replies: Replies) -> Replies:
    """Takes the output to have gone out as it was at whichever writing the replies are nearest."""
    edition = best = replies.sent.translations
    lead = 0.0
    for earlier in reversed(replies.sent.earlier):
        for id in earlier.keys() & replies.lines.keys():
            returned = replies.lines[id].translation
            lead += _nearness(returned, earlier[id]) - _nearness(returned, edition.get(id))
        edition = edition | earlier
        if lead > -_CLEARLY_NEARER:
            best, lead = edition, min(lead, 0)
    return replies._replace(sent=replace(replies.sent, translations=best))


def _nearness(returned: Translation, sent: Translation | None) -> float:
    text = sent.shown if sent else ""
    return 1 if returned.shown == text else fuzz.ratio(returned.shown, text) / 200


def _accepted(data: bytes, original: bytes) -> tuple[bytes, list[tuple[str, Remarks]]]:
    """The file with the reviewer's changes accepted, and the paragraphs that they marked."""
    file, known = ReviewedFile(data), ReviewedFile(original).signatures()
    paragraphs = (each for root in file.stories.values() for each in descendants(root, "p"))
    marked = [(words_in(p), r) for p in paragraphs if any(r := file.remarks_in(p, but=known))]
    file.accept(but=known)
    return file.saved(), marked


def _place_remarks(
    written: Written, lines: dict[int, Reply], remarks: list[tuple[str, Remarks]]
) -> Iterator[Leftover]:
    texts = {s.id: gist(lines[s.id].translation.shown or s.text) for s in written.segments}
    for words, (authors, notes) in remarks:
        changed = {
            id: text
            for id, text in texts.items()
            if authors and lines[id].translation != written.translations.get(id, Translation())
        }
        if id := _line_saying(gist(words), changed) or _line_saying(gist(words), texts):
            reply = lines[id]
            author = ", ".join(authors) or reply.author
            lines[id] = Reply(reply.translation, author, reply.notes + notes)
        else:
            yield from (Leftover(0, note.text) for note in notes)


def _line_saying(words: str, texts: Mapping[int, str]) -> int | None:
    """A long paragraph is several lines, of which the longest stands for it."""
    if found := process.extractOne(words, texts, scorer=fuzz.ratio, score_cutoff=_SAME_PARAGRAPH):
        return found[2]
    inside = (id for id, text in texts.items() if text and text in words)
    return max(inside, key=lambda id: len(texts[id]), default=None)


def _untagged(translation: Translation) -> str:
    return WRITTEN_TAG.sub("", translation.shown)
