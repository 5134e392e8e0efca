"""The names under which findings are stored and shown. docs/checks.md explains each."""

from enum import StrEnum


class CheckName(StrEnum):
    # The checks in `core.checks`.
    EMPTY = "empty"
    MARKUP = "markup"
    ADDITION = "addition"
    DROP = "drop"
    DRIFT = "drift"
    JUNK = "junk"
    RESIDUE = "residue"
    TERM = "term"
    NUMBER = "number"
    LENGTH = "length"
    SPEAKER = "speaker"
    SOUND = "sound"
    REVEAL = "reveal"
    PUN = "pun"
    MARKS = "marks"
    OMISSION = "omission"
    CONSISTENCY = "consistency"
    PUNCTUATION = "punctuation"
    SPELLING = "spelling"
    FIGURE = "figure"
    STYLE = "style"
    LINE_LENGTH = "line-length"
    READING_SPEED = "reading-speed"
    DURATION = "duration"
    GAP = "gap"
    OVERLAP = "overlap"
    SHOT = "shot"

    # What is found elsewhere: in a request, an import, a source or a written file.
    ID = "id"
    REQUEST = "request"
    REVIEW = "review"
    PROOFREAD = "proofread"
    ALIGNMENT = "alignment"
    CORRECTION = "correction"
    CHANGED = "changed"
    SUGGESTION = "suggestion"
    UNSAVED = "unsaved"
    SOURCE = "source"
    TIMING = "timing"
    STRUCTURE = "structure"
    FIT = "fit"


TIMING_CHECKS = (CheckName.DURATION, CheckName.GAP, CheckName.OVERLAP, CheckName.SHOT)
