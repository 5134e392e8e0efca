"""Rewords stored findings and undo labels, since the catalogue has only the new wordings."""

import re

from diglot.core.base.database import Database

REWORDED = {
    "The note lectures. It should only give the second meaning.": (
        "The note explains too much. It should only give the second meaning."
    ),
    "This has {count} lines, and {most} is the most.": (
        "This has {count} lines. The limit is {most}."
    ),
    "A line has {count} characters, and {most} is the most.": (
        "A line has {count} characters. The limit is {most}."
    ),
    "This needs {pace} characters a second, and {most} is the most.": (
        "The reading speed is {pace} characters a second. The limit is {most}."
    ),
    "A run of translations stands under the wrong segments.": (
        "Several translations in a row are under the wrong segments."
    ),
    "This says {times:.1f} times as much as its source. Is it padded?": (
        "This is {times:.1f} times as long as its source. Was something added?"
    ),
    "This says only {share:.0%} as much as its source. Is any left out?": (
        "This is only {share:.0%} as long as its source. Is something missing?"
    ),
    "{text} is no heading in {language}.": "The heading {text} is not in {language}.",
    "{text} is no speaker in {language}.": "The speaker {text} is not in {language}.",
    "{text} is no note in {language}.": "The note {text} is not in {language}.",
    "{text} is no advert.": "{text} is not an advertisement.",
    "Half-width punctuation stands among full-width characters.": (
        "There is half-width punctuation among full-width characters."
    ),
    "A bracket or a quotation mark has no partner.": ("A bracket or a quotation mark is unpaired."),
    "{text} has no partner.": "{text} is unpaired.",
    "{text} is more than the source has.": (
        "This has extra markup that the source does not have: {text}."
    ),
    "The note has {count} characters, and {most} is the most.": (
        "The note has {count} characters. The limit is {most}."
    ),
    "The answer ended short of its last ID, so its lines may be under wrong IDs.": (
        "The answer ended before its last ID, so its lines may be under wrong IDs."
    ),
    "take in the edits to {file}": "import the edits to {file}",
    "part cues {id} and {next}": "separate cues {id} and {next}",
    "approve every clean chunk": "approve every chunk with nothing blocking",
}
# A quotation mark in someone's own text is escaped in JSON, so their text never matches.
_STORED = re.compile(rb'"(id|message)":"([^"]*)"')


def reword_messages(db: Database) -> None:
    for table, column in (("segments", "state"), ("commands", "changes")):
        for row, data in db.run(f"SELECT rowid, {column} FROM {table}"):
            if (changed := _STORED.sub(_reworded, data)) != data:
                db.run(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed, row)


def _reworded(found: re.Match[bytes]) -> bytes:
    wording = REWORDED.get(found[2].decode(errors="replace"))
    return found[0].replace(found[2], wording.encode()) if wording else found[0]
