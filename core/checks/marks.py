"""Checks of what a model puts around its translations, and of what it leaves out."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message
from diglot.core.checks.base import Check, Fault, excerpt, for_cues, row_check
from diglot.core.checks.junk import junk_in
from diglot.core.checks.residue import foreign_words
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import (
    Author,
    Finding,
    Revision,
    Segment,
    Severity,
    Translation,
)
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.text.languages import language_of_words, split_words
from diglot.core.text.scripts import letters_of, pattern

_SIGN_OFF = re.compile(
    r"let me know|hope (?:this|that)|feel free|如[有需]|希望(?:这|以上|对[你您])|以上[是为]",
    re.IGNORECASE,
)
_ENOUGH_TO_JUDGE = 10
_MARKS = {
    "heading": N_("The heading {text} is not in {language}."),
    "speaker": N_("The speaker {text} is not in {language}."),
    "note": N_("The note {text} is not in {language}."),
}


def is_chatter(sheet: Sheet, line: str) -> bool:
    """Returns whether a line after the records speaks to the user, and is no translation."""
    target = sheet.target_language
    return bool(
        _SIGN_OFF.search(line)
        or junk_in(sheet, line)
        or not pattern(letters_of(target.script)).search(line)
        or language_of_words(split_words(line)) not in (None, target.code)
    )


@row_check(CheckName.MARKS, Severity.APPEALABLE, suits=lambda profile: bool(profile.marks))
def marks(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A heading, a speaker or a note is chatter, or in the wrong language."""
    for name, wording in _MARKS.items() if row.by_model else ():
        if text := getattr(row.translation, name):
            # It has no source to be held against.
            segment = Segment(row.segment.id, "")
            alone = Row(segment, Revision(Translation(text), Author.MODEL), row.syntax)
            is_name = name == "speaker" and len(text.split()) <= 4
            foreign = any(not fault.minor for fault in foreign_words(sheet, alone))
            if junk_in(sheet, text) or (not is_name and foreign):
                words = message(
                    wording, text=excerpt(text), language=Message(sheet.target_language.name)
                )
                yield Fault(words, fix=replace(row.translation, **{name: ""}))


def _omissions(sheet: Sheet, ids: Sequence[int]) -> Iterator[Finding]:
    def is_omitted(row: Row) -> bool:
        return row.by_model and bool(row.translation.drop) and not row.translation.is_joined

    omitted = [id_ for id_ in ids if is_omitted(sheet[id_])]
    most = omitted and 2 * sum(map(is_omitted, sheet.rows)) > len(sheet.rows) >= _ENOUGH_TO_JUDGE
    for id_ in omitted:
        if junk_in(sheet, reason := sheet[id_].translation.drop):
            words = message("{text} is not an advertisement.", text=excerpt(reason))
            yield Finding(id_, CheckName.OMISSION, Severity.APPEALABLE, words)
        elif most:
            words = message("Over half the text is dropped.")
            yield Finding(id_, CheckName.OMISSION, Severity.APPEALABLE, words)


omission = Check(
    CheckName.OMISSION,
    "The model left out text that is not an advertisement or a filler.",
    Severity.APPEALABLE,
    _omissions,
    suits=lambda profile: "drop" in profile.marks and not for_cues(profile),
)
