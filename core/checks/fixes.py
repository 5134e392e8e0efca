"""What code may put right in a model's answer without asking."""

from msgspec.structs import replace

from diglot.core.checks.hanzi import in_the_right_script
from diglot.core.domain.document import Author, Kind, Revision, Segment, Translation
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.sheet.sounds import may_be_only_sound
from diglot.core.style.applying import styled, styled_note, styled_prose
from diglot.core.style.cue import allows_note, is_lyric
from diglot.core.style.speakers import cleans


def tidy(
    sheet: Sheet, segment: Segment, translation: Translation, *, is_answer: bool = True
) -> Translation:
    """Puts a model's answer or its stored draft right. It is not for a person's text."""
    if translation.drop:
        return translation
    row = Row(segment, Revision(translation, Author.MODEL), sheet.syntax)
    wordless = not any(map(str.isalnum, row.words)) if cleans(sheet) else not row.words.strip()
    if wordless and may_be_only_sound(sheet, row):
        return replace(translation, drop="sound")
    if (text := in_the_right_script(sheet, row)) != translation.text:
        translation = replace(translation, text=text)
        row = Row(segment, Revision(translation, Author.MODEL), sheet.syntax)
    if heading := translation.heading:
        translation = replace(translation, heading=styled_prose(sheet, heading))
    if note := translation.note:
        note = styled_note(sheet, note) if allows_note(sheet, segment) else ""
        translation = replace(translation, note=note)
    if segment.kind is Kind.CUE and sheet.style.lyrics_on_top and is_lyric(row.source_words):
        translation = replace(translation, top=True)
    return replace(translation, text=styled(sheet, row, is_answer=is_answer))
