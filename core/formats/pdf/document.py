"""A PDF, whose words are replaced on their pages."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from copy import copy
from typing import Self

import pikepdf
import pypdfium2

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import _, message, shown
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Aside, Finding, Severity
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.pdf import pdfium
from diglot.core.formats.pdf.model import PageLayout, Paragraph, Unread
from diglot.core.formats.pdf.navigation import addresses, bookmarks
from diglot.core.formats.pdf.opening import damaged, open_pdf, refuse_endless_forms, saved
from diglot.core.formats.pdf.reading.flow import arrange
from diglot.core.formats.pdf.reading.pages import read_page
from diglot.core.formats.pdf.remarks import remarks_on
from diglot.core.formats.pdf.segments import PdfSegments
from diglot.core.formats.pdf.tokens import PdfPiece, invent, pieces_of
from diglot.core.formats.pdf.writing.bilingual import add_source_pages
from diglot.core.formats.pdf.writing.pages import PageWriter
from diglot.core.formats.pdf.writing.typesetter import Typesetter
from diglot.core.formats.trees.tags import TagSyntax, seen, unescape

_PAGES_AT_A_TIME = 50
"""PDFium keeps every picture and font that it has met, until the file is closed."""


class PdfDocument(Document):
    suffix = ""
    syntax = TagSyntax()
    guesses_paragraphs = True

    def __init__(self, data: bytes) -> None:
        self._data = data
        with open_pdf(data) as pdf:
            refuse_endless_forms(pdf)
            titles = [str(bookmark.Title) for bookmark in bookmarks(pdf)]
            # Both libraries mend a damaged file, each in its own way. They must see the same one.
            is_plain = not (pdf.is_encrypted or pdf.get_warnings())
            self._pages, paragraphs = _read(data if is_plain else saved(pdf), len(pdf.pages))
        self._paragraphs = arrange(paragraphs, self._pages)
        self._contents = PdfSegments(self._paragraphs, titles)
        is_right_to_left = all(Unread.RIGHT_TO_LEFT in page.unread for page in self._pages)
        is_refused = is_right_to_left and sum(len(p.lines) for p in paragraphs) < 5 * len(
            self._pages
        )
        self.segments = [] if is_refused else self._contents.segments
        self.remarks = list(remarks_on(self._pages, self.segments))
        self._findings: dict[str, list[Finding]] = {}

    def asides(self) -> Sequence[Aside]:
        return self._contents.asides()

    def check_layout(self, layout: Layout) -> None:
        import langcodes

        language = layout.language
        sample = langcodes.get(language.tag).maximize().autonym()
        if not layout.format and Typesetter(language, layout.font).missing(set(sample)):
            raise DiglotError(
                _(
                    "No installed font can show {language}. Install a Noto font for it: on Debian "
                    "and Ubuntu, the packages fonts-noto-core and fonts-noto-cjk have them all.",
                    language=shown(language.name),
                )
            )

    def render(self, translations: Translations, layout: Layout) -> Content:
        texts, document = self._changed(translations), self._with_joins(translations)
        if layout.format:
            return document._reflowed(texts, layout)
        output, findings = document._written(texts, layout, protected=True)
        self._findings = {digest(output): findings}
        return output

    def verify(self, output: Content, translations: Translations, layout: Layout) -> list[Finding]:
        """Gives what `render` found as it wrote this output, since a PDF reads back unsurely."""
        return self._findings.get(digest(output), [])

    def frame(self, layout: Layout) -> list[str]:
        return []

    def picture(self, page: int, translations: Translations, layout: Layout) -> bytes:
        pieces = {
            paragraph: own
            for paragraph, own in self._with_joins(translations)
            ._pieces(self._changed(translations))
            .items()
            if any(frame.page == page for frame in paragraph.frames)
        }
        with open_pdf(self._data) as pdf, pikepdf.new() as alone:
            writer = PageWriter(pdf, self._pages, Typesetter(layout.language, layout.font))
            writer.write(pieces)
            alone.pages.append(pdf.pages[page - 1])
            return pdfium.as_png(saved(alone))

    def _with_joins(self, translations: Translations) -> Self:
        """Gives it as if the paragraphs that a person has joined had been read as one."""
        document = copy(self)
        joined = {id for id, translation in translations.items() if translation.is_joined}
        document._contents, changes = self._contents.with_joins(joined)
        paragraphs = (changes.get(paragraph, paragraph) for paragraph in self._paragraphs)
        document._paragraphs = list(filter(None, paragraphs))
        return document

    def _changed(self, translations: Translations) -> dict[int, str]:
        """Gives the texts that differ from their sources. One that is left out is empty."""
        return {
            id: "" if translation.drop else translation.text.strip()
            for id, translation in translations.items()
            if translation.drop or translation.text.strip() not in ("", self.segments[id - 1].text)
        }

    def _pieces(self, texts: Mapping[int, str]) -> dict[Paragraph, list[PdfPiece]]:
        found = {}
        for paragraph, id in self._contents.ids.items():
            if (text := texts.get(id)) is not None:
                tokens = self._contents.text_of(paragraph).translated(text, invent) if text else []
                found[paragraph] = pieces_of(tokens)
        return found

    def _reflowed(self, texts: Mapping[int, str], layout: Layout) -> Content:
        from diglot.core.formats.pdf.reflow.markdown import as_markdown
        from diglot.core.formats.pdf.reflow.parts import Reflow
        from diglot.core.formats.pdf.reflow.word import as_word

        translated, _findings = self._written(texts, layout, protected=False)
        pieces = self._pieces({segment.id: segment.text for segment in self.segments} | dict(texts))
        with open_pdf(self._data) as pdf:
            reflow = Reflow(pieces, addresses(pdf), translated)
        parts = reflow.parts(self._pages, self._paragraphs)
        return as_markdown(parts) if layout.format == "md" else as_word(parts, layout.language)

    def _written(
        self, texts: Mapping[int, str], layout: Layout, *, protected: bool
    ) -> tuple[bytes, list[Finding]]:
        typesetter = Typesetter(layout.language, layout.font)
        pieces = self._pieces(texts)
        try:
            with open_pdf(self._data) as pdf, open_pdf(self._data) as source:
                writer = PageWriter(pdf, self._pages, typesetter)
                scales = writer.write(pieces)
                self._label(pdf, texts, layout)
                pdf.remove_unreferenced_resources()
                if layout.bilingual and not layout.format:
                    add_source_pages(pdf, source, self._pages)
                output = saved(pdf, protected=protected)
        except pikepdf.PdfError:
            raise damaged() from None
        missed = [paragraph for paragraph in pieces if paragraph.frames[0] in writer.missed]
        return output, list(self._problems(pieces, scales, missed, typesetter))

    def _label(self, pdf: pikepdf.Pdf, texts: Mapping[int, str], layout: Layout) -> None:
        """Gives the bookmarks and the file itself the target's words and language."""
        for bookmark in bookmarks(pdf):
            number, id = self._contents.titles.get(str(bookmark.Title), ("", 0))
            if words := " ".join(unescape(seen(texts.get(id, ""))).split()):
                bookmark.Title = number + words
        pdf.Root.Lang = layout.language.tag
        # The tags describe text that is gone, and may spell it out.
        for name in ("/StructTreeRoot", "/MarkInfo"):
            if name in pdf.Root:
                del pdf.Root[name]

    def _problems(
        self,
        pieces: Mapping[Paragraph, Sequence[PdfPiece]],
        scales: Mapping[Paragraph, float],
        missed: Sequence[Paragraph],
        typesetter: Typesetter,
    ) -> Iterator[Finding]:
        ids = self._contents.ids
        for paragraph, scale in scales.items():
            problem = message(
                "On page {page}, this only fits at {percent}% of its size. Shorten it.",
                page=paragraph.page,
                percent=round(100 * scale),
            )
            yield Finding(ids[paragraph], CheckName.FIT, Severity.NOTE, problem)
        for paragraph in missed:
            problem = message(
                "On page {page}, the source text could not be removed.", page=paragraph.page
            )
            yield Finding(ids[paragraph], CheckName.STRUCTURE, Severity.HARD, problem)
        used = {
            paragraph: {c for piece in own if isinstance(piece.content, str) for c in piece.content}
            for paragraph, own in pieces.items()
        }
        missing = set(typesetter.missing(set().union(*used.values())))
        for paragraph, characters in used.items():
            if lacking := " ".join(sorted(characters & missing)):
                problem = message(
                    "No installed font has {characters}. Install one, or change the text.",
                    characters=lacking,
                )
                yield Finding(ids[paragraph], CheckName.STRUCTURE, Severity.HARD, problem)


def _read(data: bytes, count: int) -> tuple[list[PageLayout], list[Paragraph]]:
    pages, paragraphs = [], []
    try:
        for start in range(0, count, _PAGES_AT_A_TIME):
            with pdfium.LOCK, closing(pypdfium2.PdfDocument(data)) as document:
                for index in range(start, min(start + _PAGES_AT_A_TIME, count)):
                    with closing(document[index]) as source:
                        page, found = read_page(source, index + 1)
                    pages.append(page)
                    paragraphs += found
            refuse_past_segments(len(paragraphs))
    except pypdfium2.PdfiumError:
        raise damaged() from None
    return pages, paragraphs
