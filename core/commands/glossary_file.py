"""Keeps glossary.md and the store in step.

An editor may save a table that diglot has rewritten since. So each edition is numbered in the file
and kept in the store, and only what differs from its own edition counts as the person's change.
"""

import re
from contextlib import suppress

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, read_text, write_atomically
from diglot.core.base.messages import N_, _, shown
from diglot.core.domain.terms import Edition, Term
from diglot.core.store.glossary import Glossary

_EDITIONS_KEPT = 50
_FOOTER = "\n<!-- Edition {}. {} -->\n"
_ADVICE = N_("diglot imports your changes when you save. Keep this line.")
_NUMBER = re.compile(r"<!-- Edition (\d{1,9})\.")


def sync_glossary(glossary: Glossary) -> None:
    """Brings the glossary and its file in step once. Raises if the file cannot be read."""
    table = GlossaryFile(glossary)
    if glossary.work.store.is_scratch:
        table.take_edits()
    else:
        table.sync()
    if table.problem:
        raise DiglotError(table.problem)


class GlossaryFile:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self.problem = ""
        """Why the file cannot be read. It is left alone until it is mended."""
        self._seen: tuple[tuple[int, int] | None, int] | None = None

    def take_edits(self) -> str | None:
        """Gives the text that `publish` should write, if the file is out of date."""
        if self._seen == (self._stamp(), self.glossary.edition):
            return None
        stamp, text = self._stamp(), None
        try:
            shown = self._take_in() if stamp else None
        except DiglotError as error:
            self.problem = _(
                "{problem} diglot does not change the file until you fix it.", problem=error
            )
        else:
            self.problem = ""
            if shown != tuple(self.glossary.terms.values()):
                text = self._new_edition()
        self._seen = (stamp, self.glossary.edition)
        return text

    def publish(self, text: str) -> None:
        """Writes the file, unless it was saved in the meantime. This can run in a thread."""
        if self._seen and self._seen[0] == self._stamp():
            with blame(self.glossary.file):
                self.glossary.file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self.glossary.file, text)

    def sync(self) -> None:
        if text := self.take_edits():
            self.publish(text)

    def _take_in(self) -> tuple[Term, ...] | None:
        """Gives the terms that the file shows, or None if the person has changed it."""
        glossary = self.glossary
        text = read_text(glossary.file)
        found = _NUMBER.search(text)
        number = found[1] if found else str(self._latest())
        edition = glossary.file_editions.get(number)
        if edition and edition.digest == digest(text):
            return edition.terms
        from diglot.core.commands.terms import apply_file
        from diglot.core.glossary.table import merge_edits, parse_table

        with blame(glossary.file):
            rows = parse_table(text)
        edited = {term.key: term for term in rows}
        with glossary.work.command(N_("edit glossary.md")):
            # With its edition gone, a missing row may be a term that came later.
            known = (
                edition.terms
                if edition
                else [t for t in glossary.terms.values() if t.key in edited]
            )
            changes = merge_edits({term.key: term for term in known}, edited, glossary.terms)
            apply_file(glossary, changes, N_("edit glossary.md"))
            glossary.file_editions.put(Edition(digest(text), tuple(rows)), number)
        return None

    def _new_edition(self) -> str:
        from diglot.core.glossary.table import render_table

        glossary = self.glossary
        with glossary.work.transaction():
            number, terms = self._latest() + 1, tuple(glossary.terms.values())
            text = render_table(terms) + _FOOTER.format(number, shown(_ADVICE))
            glossary.file_editions.put(Edition(digest(text), terms), str(number))
            glossary.file_editions.put(None, str(number - _EDITIONS_KEPT))
            glossary.last_file_edition.put(number)
        return text

    def _latest(self) -> int:
        return self.glossary.last_file_edition.get() or 0

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self.glossary.file.stat()
            return status.st_mtime_ns, status.st_size
        return None
