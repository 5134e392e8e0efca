"""Finds a translation that says much more, or much less, than its source."""

import math
from collections.abc import Iterator

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Severity
from diglot.core.sheet.captions import is_mere_noise
from diglot.core.sheet.rows import Row, Sheet, per_row
from diglot.core.sheet.sounds import spoken
from diglot.core.text.languages import lexicon
from diglot.core.text.scripts import pattern, size

_LEAST_TURN_SIZE = 12
_LEAST_BLOCKING_GAP = 40
"""In letters. A smaller difference may be one idiom."""
_LEAST_PADDING = 55
"""In letters. A translation may spell out an acronym or two."""
_DOUBT = 0.25
"""How far past the leeway, as a logarithm, a ratio is still only a note."""
_SECOND_SPEAKER = r"(?:\n *+|(?<=[.!?…。！？]) *+)[\-–—－‐](?![\-–—\d])"
_SECOND_PART = r"\w[.!?…。！？؟\n\-–—－/]\W*+\w|[\p{Han}\p{Hiragana}\p{Katakana}][ \u3000]++\w"


@per_row
def sizes(sheet: Sheet, row: Row) -> tuple[float, float]:
    """Returns how much the source and the translation say, in letters of English."""
    return (
        size(spoken(sheet, row)) / lexicon(sheet.source_language.code).length,
        size(row.words) / lexicon(sheet.target_language.code).length,
    )


@row_check(CheckName.LENGTH, Severity.APPEALABLE, hidden_by=CheckName.JUNK, reach=1)
def length(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The translation is summarised or padded, or lacks one of a cue's two speakers."""
    if not (row.is_translation and sizes(sheet, row)[0]):
        return
    if fault := _lost_speaker(sheet, row) or _out_of_proportion(sheet, row):
        yield fault


def _out_of_proportion(sheet: Sheet, row: Row) -> Fault | None:
    said, written = sizes(sheet, row)
    # Short texts vary more, and so do cues, which trade words with their neighbours.
    leeway = 0.4 + (5.5 if row.is_cue else 4) / math.sqrt(max(said, written))
    if written > said and written > size(row.source_words) + 20:
        excess = math.log(written / said) - leeway
        words = message(
            "This is {times:.1f} times as long as its source. Was something added?",
            times=written / said,
        )
    elif written < said and said > 8:
        if sheet.profile.condenses:
            leeway += 0.5
        elif _has_joined(sheet, row):
            leeway = leeway / 2 - _DOUBT / 2  # A join must not hide that a sentence was skipped.
        excess = math.log(said / max(written, 0.1)) - leeway
        words = message(
            "This is only {share:.0%} as long as its source. Is something missing?",
            share=written / said,
        )
    else:
        return None
    if excess <= 0:
        return None
    gap = written - said
    traded = (sizes(sheet, other) for other in sheet.beside(row, 1))
    gap = min([gap, *(gap + two - one for one, two in traded)], key=abs)
    least = _LEAST_PADDING if written > said else _LEAST_BLOCKING_GAP
    plain = abs(gap) >= least and (excess > _DOUBT or abs(gap) > 3 * _LEAST_BLOCKING_GAP)
    # One syllable may well take a short sentence to render, but no sentence is one syllable.
    return Fault(words, minor=not (plain or (written < said and excess > 3 * _DOUBT)))


def _has_joined(sheet: Sheet, row: Row) -> bool:
    """Returns whether the model says that the next sentence's words are in this row too."""
    following = sheet.around(row.segment.id, 0, 1)[-1]
    return row.by_model and following.by_model and following.translation.is_joined


def _lost_speaker(sheet: Sheet, row: Row) -> Fault | None:
    """Finds a cue with two speakers whose translation is one sentence of half the size."""
    turns = pattern(_SECOND_SPEAKER).split(spoken(sheet, row)) if row.is_cue else []
    turns = [
        turn for turn in turns if len(turns) > 1 and not is_mere_noise(turn, sheet.source_language)
    ]
    if len(turns) < 2 or pattern(_SECOND_SPEAKER).search(row.words):
        return None
    said, written = sizes(sheet, row)
    parted = pattern(_SECOND_PART).search(row.words)
    halved = written < said * (0.5 + 0.3 * max(map(size, turns)) / sum(map(size, turns)))
    if parted or not (halved or not pattern(r"\w[,，、،]").search(row.words)):
        return None
    words = message("Two people speak in the source, and this has the words of one.")
    # A subtitler may well spare the viewer a "Yes."
    return Fault(words, minor=not (row.by_model or min(map(size, turns)) >= _LEAST_TURN_SIZE))
