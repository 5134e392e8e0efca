"""A file that comes back, in whichever of its forms the matcher asks for."""

from collections.abc import Sequence
from functools import cached_property
from io import BytesIO
from pathlib import Path
from zipfile import is_zipfile

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import descendants
from diglot.core.domain.delivery import SentLine
from diglot.core.formats import format_of
from diglot.core.formats.base import Document
from diglot.core.formats.exports.entries import ForeignPair
from diglot.core.formats.exports.reading import markup_in
from diglot.core.formats.exports.table_reading import TableFile
from diglot.core.formats.exports.xliff_reading import XliffFile, entries_of
from diglot.core.formats.readback import ReadBack, read_back
from diglot.core.formats.trees.package import declaring_utf_8
from diglot.core.formats.word.review import Remarks, ReviewedFile, words_in
from diglot.core.formats.xliff.document import XliffDocument
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax

MarkedParagraphs = list[tuple[str, Remarks]]
"""The words of each paragraph that a reviewer marked, with what they left there."""


class ReturnedFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.suffix = ".xlf" if path.suffix.lower() == ".mxliff" else path.suffix
        self.format = format_of(self.suffix)
        if not self.format.document:
            raise DiglotError(_("not a Word table, XLIFF or an output. Save a table as .docx."))
        if self.format.is_typeset:
            raise DiglotError(
                _(
                    "edits in a PDF cannot be imported. For a reviewer, export with --format "
                    "table or docx."
                )
            )
        self.content = self.format.load(path, encoding)
        self.digest = digest(self.content)

    @cached_property
    def review(self) -> TableFile | XliffFile | None:
        """The file as one that has sources beside translations, if its format allows that."""
        if isinstance(self.content, bytes):
            return TableFile(self.content) if self._is_word else None
        if self.format.is_bilingual:
            return XliffFile(declaring_utf_8(self.content).encode())
        return None

    @property
    def reference(self) -> str:
        return self.review.reference if self.review else ""

    @property
    def saved_by(self) -> str:
        return self.review.saved_by if isinstance(self.review, TableFile) else ""

    def as_review(
        self, sent: Sequence[SentLine], syntax: Syntax, source: Language, target: Language
    ) -> list[ForeignPair]:
        """Reads it as the table or the XLIFF file in which those lines went out."""
        if isinstance(self.review, XliffFile):
            sources = {line.source for line in sent}
            return list(self.review.entries(source, target, markup_in(sources, syntax), sources))
        return self.review.entries(sent, syntax) if self.review else []

    def as_output(self, source: Content, language: Language) -> tuple[ReadBack, MarkedParagraphs]:
        """Reads it as an output, with a reviewer's changes accepted, but not the source's own."""
        if not (self._is_word and isinstance(self.content, bytes)):
            return read_back(self.content, self.suffix, language), []
        file = ReviewedFile(self.content)
        # A Word file may be made from a PDF, which has no changes of its own.
        known = set()
        if isinstance(source, bytes) and is_zipfile(BytesIO(source)):
            known = ReviewedFile(source).signatures()
        marked = []
        for story in file.stories.values():
            for paragraph in descendants(story, "p"):
                remarks = file.remarks_in(paragraph, but=known)
                if remarks.authors or remarks.notes:
                    marked.append((words_in(paragraph), remarks))
        file.accept(but=known)
        return read_back(file.saved(), self.suffix, language), marked

    def bilingual_entries(self, output: Document, language: Language) -> list[ForeignPair] | None:
        """Returns the entries of an output that holds its sources too. Any other has none."""
        if isinstance(output, XliffDocument) and isinstance(self.review, XliffFile):
            return list(self.review.with_remarks(entries_of(output, language), output))
        return None

    @property
    def _is_word(self) -> bool:
        return self.format.name == "docx"
