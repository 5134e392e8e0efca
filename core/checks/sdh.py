"""Finds speakers' labels and descriptions of sounds that were left in a subtitle."""

from collections.abc import Iterator

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, for_cues, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity, Translation
from diglot.core.sheet.labels import (
    count_colons,
    has_label_shape,
    labels_in,
    labels_left,
)
from diglot.core.sheet.rows import Range, Row, Sheet, blanked
from diglot.core.sheet.sounds import BRACKETED, certain_sounds, is_only_sound, set_apart, spoken
from diglot.core.text.markup import words_of
from diglot.core.text.scripts import pattern


@row_check(CheckName.SPEAKER, Severity.APPEALABLE, suits=for_cues)
def speaker(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A speaker's label was left in a subtitle."""
    if not _is_speech(sheet, row) or count_colons(row.words) <= count_colons(spoken(sheet, row)):
        return
    leaked = row.by_model and row.segment.speaker and row.segment.speaker in row.words
    if (leaked or labels_in(sheet, row.source_words)) and (spans := labels_left(row.words)):
        label = row.words[slice(*spans[0])]
        words = message("The speaker's label {text} is left in.", text=excerpt(label))
        yield Fault(words, label.strip(" :：").casefold(), spans[0], _without(row, spans))


@row_check(CheckName.SOUND, Severity.APPEALABLE, suits=for_cues)
def sound(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A description of laughter, music or noise was left in a subtitle."""
    if not _is_speech(sheet, row) or spoken(sheet, row) == row.source_words:
        return
    if not (sounds := certain_sounds(sheet, row.source_words)):
        return
    described = row.source_words[slice(*sounds[0])]
    subject = " ".join(described.casefold().split())
    left = [found.span() for found in pattern(BRACKETED).finditer(row.words)]
    asides = len(pattern(BRACKETED).findall(blanked(row.source_words, sounds)))
    if is_only_sound(sheet, row):
        fix = replace(row.translation, drop="sound")
        yield Fault(
            message("This cue only describes a sound, and should be dropped."), subject, None, fix
        )
    elif len(left) > asides:
        words = message("The sound description {text} is left in.", text=excerpt(described))
        yield Fault(words, subject, left[0], None if asides else _without(row, left))


def has_sdh(row: Row) -> bool:
    words = row.source_words
    return row.segment.kind is Kind.CUE and bool(any(set_apart(words)) or has_label_shape(words))


def _is_speech(sheet: Sheet, row: Row) -> bool:
    """Signs and phone screens have colons and brackets of their own."""
    return row.is_cue and not (sheet.keep_sdh or row.translation.top)


def _without(row: Row, spans: list[Range]) -> Translation | None:
    """Returns the translation with those spans cut, and the markup among them kept."""
    cut = {at for span in spans for at in range(*span) if row.words[at] == row.translation.text[at]}
    text = "".join(letter for at, letter in enumerate(row.translation.text) if at not in cut)
    text = "\n".join(line.strip() for line in text.split("\n") if line.strip("-–— "))
    return replace(row.translation, text=text) if words_of(text, row.syntax).strip() else None
