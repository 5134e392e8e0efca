"""Outputs that go to a folder for each language, under their sources' names.

Beside those folders, a small file for each page says which source its segments were made from. A
run with no data folder needs it to tell a current translation from that of an earlier source.
"""

from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path

import msgspec

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, blame, digest, write_atomically
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.document import Translation
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.formats import format_of, read_document
from diglot.core.formats.base import Document, Layout, SitePage, Translations
from diglot.core.text.languages import Language

LANGUAGE_FIELD = "{lang}"

_RECORDS = ".diglot-pages"


class PageRecord(Value, frozen=True):
    """What a page was when diglot wrote it. All three fields hold digests."""

    output: str
    frame: str
    """The frame is all of the output but its words."""
    sources: list[str]
    """The source of each of its segments is here, or nothing for one that was left untranslated."""


def names_language(path: Path | str | None) -> bool:
    return LANGUAGE_FIELD in str(path)


def for_language(pattern: Path, language: Language) -> Path:
    return Path(str(pattern).replace(LANGUAGE_FIELD, language.tag))


def page_pattern(folder: Path, source: Path, root: Path | None, suffix: str = "") -> Path:
    """Returns a source's place in the folder. An empty suffix keeps its own."""
    page = folder / (source.relative_to(root) if root else source.name)
    return page.with_suffix(suffix) if suffix and suffix != source.suffix.lower() else page


def tree_of(source: Path, output: Path, root: Path | None) -> SitePage | None:
    """Returns the page's place in a site, if it has one.

    A page that is opened alone is in the tree whose folders its two paths have in common.
    """
    if root and output.name == source.name:
        page = source.relative_to(root)
    else:
        page = Path()
        for ours, theirs in zip(source.parts[:0:-1], output.parts[:0:-1], strict=False):
            if ours != theirs:
                break
            page = ours / page
    if not page.parts:
        return None
    depth = len(page.parts) - 1
    return SitePage(source.parents[depth], output.parents[depth], page)


def records_folder(pattern: Path) -> Path:
    """Returns a hidden folder beside the languages' own, so that no site publishes it."""
    return next(each for each in pattern.parents if not names_language(each)) / _RECORDS


def record_path(pattern: Path, language: Language) -> Path:
    folder = records_folder(pattern)
    return folder / f"{for_language(pattern.relative_to(folder.parent), language)}.json"


def write_record(
    pattern: Path, language: Language, source: Document, translations: Translations, output: Content
) -> None:
    """Subtitles and bilingual files need none, since their times or their sources tell."""
    if format_of(pattern).is_timed or format_of(pattern).is_bilingual:
        return
    paragraphs = source.paragraphs(translations)
    sources = [
        _short(each.text) if all(s.id in translations for s in source.sentences_of(each.id)) else ""
        for each in source.whole.segments
        if not paragraphs.get(each.id, Translation()).drop
    ]
    frame = _frame(read_document(output, pattern.suffix), language)
    record = msgspec.json.encode(PageRecord(_short(output), frame, sources))
    save(record_path(pattern, language), record + b"\n")


def read_record(pattern: Path, language: Language) -> PageRecord | None:
    path = record_path(pattern, language)
    with suppress(FileNotFoundError):
        try:
            return msgspec.json.decode(path.read_bytes(), type=PageRecord)
        except msgspec.DecodeError:
            problem = _("{path} is damaged. Restore it, or delete it and its page.", path=path)
            raise DiglotError(problem) from None
    return None


def align_by_record(
    source: Document, content: Content, suffix: str, record: PageRecord, language: Language
) -> Alignment | None:
    """Pairs the paragraphs that are unchanged. Returns None if more than words was edited."""
    page = read_document(content, suffix)
    if len(page.segments) != len(record.sources) or _frame(page, language) != record.frame:
        return None
    made: defaultdict[str, deque[int]] = defaultdict(deque)
    for index, mark in enumerate(record.sources):
        made[mark].append(index)
    pairs = [
        Pair(segment.id, Translation(page.segments[indexes.popleft()].text))
        for segment in source.whole.segments
        if (indexes := made[_short(segment.text)])
    ]
    # Any of the others may hold a person's words, unless the page is as it was written.
    others = sorted(index for indexes in made.values() for index in indexes)
    edited = [] if _short(content) == record.output else [page.segments[at] for at in others]
    return Alignment(pairs, [Leftover(segment.line, segment.text) for segment in edited])


def without_stale(alignment: Alignment, source: Document, record: PageRecord) -> Alignment:
    """Takes the pairs away from segments that the page was not made from."""
    known = set(record.sources)
    made = (each for each in source.whole.segments if _short(each.text) in known)
    current = {sentence.id for each in made for sentence in source.sentences_of(each.id)}
    pairs, unmatched = [], list(alignment.unmatched)
    for pair in alignment.pairs:
        segment = source.segments[pair.segment - 1]
        if segment.id in current:
            pairs.append(pair)
        elif pair.translation.shown:
            unmatched.append(Leftover(segment.line, pair.translation.text))
    return Alignment(pairs, unmatched)


def save(path: Path, data: bytes) -> None:
    """Writes the file unless it holds these bytes already."""
    with blame(path):
        if not (path.is_file() and path.read_bytes() == data):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)


def _frame(page: Document, language: Language) -> str:
    return _short("\n".join(page.frame(Layout(language))))


def _short(content: Content) -> str:
    return digest(content)[:12]
