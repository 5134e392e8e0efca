"""The registry of formats. A new format is one package, and one entry in FORMATS."""

from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, blame
from diglot.core.base.messages import N_, _
from diglot.core.formats.format import SPEECH, Extra, Format, parse
from diglot.core.formats.unsupported import OTHER_VIDEOS, why_unsupported

if TYPE_CHECKING:
    from diglot.core.formats.base import Document

_subtitles = partial(
    Format, profile="subtitles", has_cues=True, converts_to=("srt", "vtt", "ass", "ttml", "video")
)
_markdown = partial(Format, is_prose=True, is_markdown=True)
_tree = partial(Format, has_lines=False)

FORMATS = (
    _subtitles(name="srt", suffixes=(".srt",), document="subtitles.srt:SrtDocument"),
    _subtitles(name="vtt", suffixes=(".vtt",), document="subtitles.vtt:VttDocument"),
    _subtitles(name="ass", suffixes=(".ass", ".ssa"), document="subtitles.ass:AssDocument"),
    _subtitles(
        name="ttml", suffixes=(".ttml", ".dfxp", ".itt"), document="subtitles.ttml:TtmlDocument"
    ),
    _markdown(
        name="md", suffixes=(".md", ".markdown"), document="markdown.document:MarkdownDocument"
    ),
    _markdown(name="mdx", suffixes=(".mdx",), document="markdown.document:MdxDocument"),
    Format(name="txt", suffixes=(".txt",), document="text:TextDocument", is_prose=True),
    _tree(
        name="epub",
        suffixes=(".epub",),
        document="epub.book:EpubDocument",
        profile="book",
        is_binary=True,
    ),
    _tree(name="docx", suffixes=(".docx",), document="word.word_file:WordDocument", is_binary=True),
    _tree(
        name="pptx",
        suffixes=(".pptx", ".pptm", ".ppsx"),
        document="powerpoint.presentation:Presentation",
        page_name=N_("slide {number}"),
        is_binary=True,
    ),
    _tree(
        name="xlsx",
        suffixes=(".xlsx", ".xlsm"),
        document="excel.workbook:Workbook",
        page_name=N_("sheet {number}"),
        is_binary=True,
    ),
    _tree(name="html", suffixes=(".html", ".htm"), document="html.web_page:HtmlDocument"),
    _tree(name="xhtml", suffixes=(".xhtml",), document="html.web_page:XhtmlDocument"),
    _tree(
        name="xliff",
        suffixes=(".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"),
        document="xliff.document:XliffDocument",
        is_bilingual=True,
    ),
    Format(
        name="pdf",
        suffixes=(".pdf",),
        document="pdf.document:PdfDocument",
        opener="pdf.opening:open_pdf",
        extra=Extra("pdf", ("pypdfium2", "pikepdf", "typst", "docx")),
        converts_to=("docx", "md"),
        is_binary=True,
        is_typeset=True,
        has_lines=False,
    ),
    Format(
        name="video",
        suffixes=(".mkv", ".mp4", ".m4v", ".mov", ".webm"),
        profile="subtitles",
        extractor="video.extraction:extract",
        extra=Extra("video", ("av",)),
    ),
    Format(
        name="recording",
        suffixes=(
            *(".mka", ".mp3", ".m4a", ".m4b", ".wav", ".flac", ".ogg", ".opus", ".aac"),
            *(".aif", ".aiff", ".wma", ".amr"),
        ),
        profile="subtitles",
        extractor="video.extraction:extract",
        extra=SPEECH,
        is_sound=True,
    ),
)
EXPORTS = (
    Format(name="xliff", suffixes=(".xlf", ".xliff"), exporter="exports.xliff_writing:to_xliff"),
    Format(name="tmx", suffixes=(".tmx",), exporter="exports.tmx_writing:to_tmx"),
    Format(
        name="table",
        suffixes=(".table.docx", ".docx"),
        exporter="exports.table_writing:to_table",
        is_binary=True,
    ),
    Format(name="report", suffixes=(".report.html", ".html", ".htm")),
)
"""What any job can be written as, for a reviewer or another tool.

The report is about the job's history and not its lines, so `exchange` makes that page.
"""

# A profile names one of these to have prose or subtitles laid out afresh.
READERS = {
    "article": "articles.article:ArticleDocument",
    "transcript": "articles.transcript:TranscriptDocument",
}

_BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes}
_UNKNOWN = Format(name="", suffixes=())


def format_of(file: PurePath | str) -> Format:
    """Returns the format of a path or a suffix. An unknown kind gets one that can do nothing."""
    suffix = file if isinstance(file, str) else file.suffix
    return _BY_SUFFIX.get(suffix.lower(), _UNKNOWN)


def is_playable(path: PurePath) -> bool:
    """Tells a video or a recording, also of a kind that is no source but can be transcribed."""
    others = [*OTHER_VIDEOS.split(), ".ts"]  # The last may be code, so no message calls it video.
    return format_of(path).is_media or path.suffix.lower() in others


def conversions() -> list[str]:
    """Returns the names of the formats that some other format can be written as."""
    return list(dict.fromkeys(name for format in FORMATS for name in format.converts_to))


def source_suffixes() -> list[str]:
    return list(_BY_SUFFIX)


def read_content(path: Path, encoding: str | None = None) -> Content:
    """Returns the content of a source, an output or a translation. An error names the file."""
    with blame(path):
        return _readable(path.suffix).load(path, encoding)


def read_document(
    content: Content, suffix: str, reader: str = "original", name: str = ""
) -> "Document":
    """Parses content with a profile's reader. `name` is the title of an article that has none."""
    format = _readable(suffix)
    if reader not in READERS:
        return format.read(content)
    if not (format.is_prose or format.has_cues):
        raise DiglotError(_("this type of file keeps its layout. Use --profile book or document."))
    return parse(READERS[reader], content, suffix=suffix.lower(), name=name)


def _readable(suffix: str) -> Format:
    format = format_of(suffix)
    if not format.document:
        raise DiglotError(why_unsupported(suffix, source_suffixes()))
    return format
