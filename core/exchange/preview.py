"""The output as it would be written now, for a look. The real one is not touched."""

import asyncio
import re
from collections.abc import Iterator
from pathlib import Path

from diglot.core.base.files import Content, blame, write_atomically
from diglot.core.domain.document import Kind, Segment
from diglot.core.exchange.delivery import Destination, layout_of, render
from diglot.core.formats import format_of, read_document
from diglot.core.formats.base import Document
from diglot.core.formats.outputs import VIDEO, choose_output, is_export
from diglot.core.store.job import Job
from diglot.core.style.lines import visible
from diglot.core.text.markup import Syntax

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(.*?\n)\1\n", re.DOTALL)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_OPENINGS = {Kind.TITLE: "# ", Kind.ITEM: "- ", Kind.CELL: "▦ "}


async def write_preview(job: Job, format: str | None) -> tuple[Path, Content]:
    """Writes a preview into the job's folder. Untranslated segments keep their source."""
    own = job.document.suffix or job.record.suffix
    format, suffix = choose_output(
        job.path, own, None if is_export(format) or format == VIDEO else format
    )
    destination = Destination(job.folder / f"preview{suffix}", format)
    sheet, translations, retimed = job.checker.sheet, job.translations(), job.retimed()

    def write() -> Content:
        content = render(job, sheet, translations, retimed, destination)[0]
        content = job.document.for_preview(content, job.path)
        with blame(destination.path):
            job.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(destination.path, content)
        return content

    return destination.path, await asyncio.to_thread(write)


async def write_picture(job: Job, id: int) -> Path | None:
    """Draws a segment's page into the job's folder. Returns None if its format has no pages."""
    destination = Destination(job.folder / "preview.png")
    layout = layout_of(job, job.checker.sheet, job.retimed(), destination)
    page, translations = job.segment(id).page, job.translations()

    def write() -> Path | None:
        if not (picture := job.document.picture(page, translations, layout)):
            return None
        with blame(destination.path):
            job.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(destination.path, picture)
        return destination.path

    return await asyncio.to_thread(write)


def as_markdown(content: Content, suffix: str) -> str:
    """Returns an output as Markdown for the terminal. Other formats give only words and blocks."""
    if isinstance(content, str) and format_of(suffix).is_markdown:
        return _FRONT_MATTER.sub(r"~~~\n\2~~~\n", content)
    document = read_document(content, suffix)
    return "\n\n".join(_blocks(document))


def _blocks(document: Document) -> Iterator[str]:
    """Yields the blocks as Markdown, with the code between them."""
    lines = [0, *(segment.line for segment in document.segments)]
    asides = {lines[aside.after]: aside.text for aside in document.asides()}
    if opening := asides.pop(0, ""):
        yield _fenced(opening)
    for block in document.blocks():
        yield _block(block, document.syntax)
        if aside := asides.pop(block.line, ""):
            yield _fenced(aside)


def _block(block: Segment, syntax: Syntax) -> str:
    words = _literal(visible(block.text, syntax))
    if block.kind is Kind.HEADING:
        return f"{'#' * min(block.level or 1, 6)} {words}"
    return _OPENINGS.get(block.kind, "") + words


def _literal(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def _fenced(text: str) -> str:
    fence = "~~~" + max(re.findall("~+", text), default="")
    return f"{fence}\n{text}\n{fence}"
