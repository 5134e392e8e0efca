"""The hard checks: faults that would damage the output, whatever the words mean."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, for_cues, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.sheet.captions import is_mere_noise, may_be_a_caption
from diglot.core.sheet.rows import Row, Sheet, per_source
from diglot.core.sheet.sounds import doubtful_sounds, may_be_only_sound, spoken
from diglot.core.style.words import STRESS, is_italics
from diglot.core.text.markup import LINE_BREAK, PLACEHOLDER, RUBY, Role, Span, protected_spans
from diglot.core.text.plurals import missing_forms, opens_optional_form, repeated_form

_ANGLED = re.compile(r"[<〈《＜][^<>〈〉《》＜＞]{1,200}[>〉》＞]")
_NOTE_LINES = 2
"""A note is one line, as long as this many of a subtitle's."""


@row_check(CheckName.EMPTY, Severity.HARD)
def empty(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The translation has no words."""
    if row.is_shown or row.translation.drop:
        return
    if row.source_words.strip():
        fix = replace(row.translation, drop="sound") if may_be_only_sound(sheet, row) else None
        yield Fault(message("The translation is empty."), fix=fix)


@row_check(CheckName.MARKUP, Severity.HARD)
def markup(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """Emphasis, a link, code or a tag is lost, added or unbalanced."""
    text, source = row.translation.text, row.segment.text
    if not row.is_translation or (text == row.words and source == row.source_words):
        return
    wanted, found = _markup_of(source, row), _markup_of(text, row)
    extra = [
        span
        for span in _surplus(found, wanted)
        if not (span.emphasis and span.role is Role.OPEN and span.key in {s.key for s in wanted})
        and not _renders_brackets(row, span)
        and not _is_for_another_form(span, wanted)
    ]
    for span in extra:
        written, place = text[span.start : span.end], (span.start, span.end)
        if span.role is Role.STRAY:
            yield Fault(message("{text} is unpaired.", text=excerpt(written)), span=place)
            return  # Its pair is missing too, which needs no saying.
        if row.by_model or PLACEHOLDER.fullmatch(written):
            yield Fault(
                message(
                    "This has extra markup that the source does not have: {text}.",
                    text=excerpt(written),
                ),
                span=place,
            )
            return
    if lost := _lost(sheet, row, wanted, found):
        only_styling = row.is_cue and all(span.key in STRESS for span in lost)
        words = message("Missing: {markup}.", markup=_named(sheet, row, lost))
        yield Fault(words, minor=only_styling or not row.by_model)
    elif (
        (hollow := _hollow(found))
        and not _hollow(wanted)
        and spoken(sheet, row) == row.source_words
    ):
        words = message("A pair of tags has no words inside.")
        yield Fault(words, span=hollow, minor=not row.by_model)
    elif form := repeated_form(found):
        yield Fault(message("The plural has the form {form} twice.", form=form))
    elif forms := missing_forms(found, sheet.target_language):
        words = message("The plural lacks forms that this language needs: {forms}.", forms=forms)
        yield Fault(words, minor=not row.by_model)


@row_check(CheckName.ADDITION, Severity.HARD, suits=lambda profile: "note" in profile.marks)
def addition(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A note on a pun is too long, has several lines or holds markup."""
    note, limit = row.translation.note, _NOTE_LINES * sheet.style.line_length
    if not (note and row.is_shown):
        return
    if "\n" in note or LINE_BREAK in note:
        problem = message("The note has more than one line.")
    elif protected_spans(note, row.syntax):
        problem = message("The note has markup in it.")
    elif len(note) > limit:
        problem = message(
            "The note has {count} characters. The limit is {most}.", count=len(note), most=limit
        )
    else:
        return
    fix = replace(row.translation, note="")
    yield Fault(problem, fix=fix, minor=not row.by_model)


@row_check(CheckName.DROP, Severity.HARD, suits=for_cues)
def drop(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The model dropped a cue that has words beyond sound descriptions."""
    if not (row.translation.drop and row.by_model):
        return
    said, language = spoken(sheet, row), sheet.source_language
    if any(map(str.isalnum, said)) and (sheet.keep_sdh or not is_mere_noise(said, language)):
        capitals_tell = not (sheet.keep_sdh or _is_in_capitals(sheet))
        words = message("Dropped, but {text} needs translating.", text=excerpt(said))
        yield Fault(words, minor=capitals_tell and may_be_a_caption(said, language))
        return
    for start, end in doubtful_sounds(sheet, row.source_words):
        # By custom, sounds are in small letters. A place or a sign has a capital.
        if not (caption := row.source_words[start:end]).islower():
            words = message(
                "Dropped as a sound description. Check that {text} is one.", text=excerpt(caption)
            )
            yield Fault(words, minor=True)


@per_source
def _is_in_capitals(sheet: Sheet) -> bool:
    """Returns whether most cues are in capitals, as old captions are."""
    return 2 * sum(row.segment.text.isupper() for row in sheet.rows) > len(sheet.rows)


def _markup_of(text: str, row: Row) -> list[Span]:
    return [span for span in protected_spans(text, row.syntax) if span.key != RUBY]


def _renders_brackets(row: Row, span: Span) -> bool:
    """Returns whether a seeming tag is a word in angle brackets, which the source has too."""
    written = row.translation.text[span.start : span.end]
    shaped = span.key == written and written[1:-1].isalpha() and span.role is Role.ATOM
    return shaped and bool(_ANGLED.search(row.source_words))


def _is_for_another_form(span: Span, others: Sequence[Span]) -> bool:
    """Tells whether the span belongs to a plural form that the other side does without."""
    is_repeat = span.per_form and any(other.key == span.key for other in others)
    return is_repeat or opens_optional_form(span)


def _surplus(spans: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    """Returns the spans that the others have no match for. A pair counts once."""
    unmatched = Counter((span.role, span.key) for span in others)
    surplus = []
    for span in spans:
        unmatched[span.role, span.key] -= 1
        if unmatched[span.role, span.key] < 0 and span.role is not Role.CLOSE:
            surplus.append(span)
    return surplus


def _lost(sheet: Sheet, row: Row, wanted: Sequence[Span], found: Sequence[Span]) -> list[Span]:
    lost = [span for span in _surplus(wanted, found) if not span.optional]
    if any(map(opens_optional_form, lost)):
        lost = [span for span in lost if not _is_for_another_form(span, found)]
    if not lost or row.segment.kind is not Kind.CUE:
        return lost
    if sheet.style.italics == "drop":
        lost = [span for span in lost if not is_italics(span)]
    # Two lines in italics may become one, and a sound description takes its italics with it.
    kept, words = {span.key for span in found}, spoken(sheet, row)
    silent = {
        one
        for one, two in pairwise(wanted)
        if two.role is Role.CLOSE and not any(map(str.isalnum, words[one.end : two.start]))
    }
    return [span for span in lost if not (span.emphasis and (span.key in kept or span in silent))]


def _named(sheet: Sheet, row: Row, lost: Sequence[Span]) -> str:
    """Names lost markup as the person sees it, and for the model as it saw it."""
    pieces = sheet.masked(row.segment.id).markup
    names = []
    for placeholder, piece in pieces.items():
        if piece.span and piece.span in lost[:5]:
            last = pieces.get(placeholder.replace("<", "</"), piece).span or piece.span
            whole = excerpt(row.segment.text[piece.span.start : last.end], 40)
            names.append(f"{whole} ({placeholder})" if row.by_model else whole)
    return ", ".join(names)


def _hollow(spans: Sequence[Span]) -> tuple[int, int] | None:
    for one, two in pairwise(spans):
        if (one.role, two.role) == (Role.OPEN, Role.CLOSE) and one.end == two.start:
            return one.start, two.end
    return None
