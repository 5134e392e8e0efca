"""The smallest file of each format that says three lines. A new format adds its own here."""

from support import books, office
from support.pdfs import typeset
from support.videos import Subtitles, mux

LINES = (
    "The ferry leaves the harbour at dawn.",
    "Nobody has told the captain about it.",
    "Tickets are sold at the gate.",
)


def _each(template):
    return "".join(
        template.format(n=n, end=n + 3, line=line) for n, line in zip((1, 5, 9), LINES, strict=True)
    )


_PARAGRAPHS = _each("<p>{line}</p>\n")
_PROSE = "\n\n".join(LINES) + "\n"
_TEXTS = {
    "srt": _each("{n}\n00:00:{n:02},000 --> 00:00:{end:02},000\n{line}\n\n"),
    "vtt": "WEBVTT\n" + _each("\n00:00:{n:02}.000 --> 00:00:{end:02}.000\n{line}\n"),
    "ass": "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    + _each("Dialogue: 0,0:00:{n:02}.00,0:00:{end:02}.00,Default,,0,0,0,,{line}\n"),
    "ttml": '<tt xmlns="http://www.w3.org/ns/ttml" xml:lang="en"><body><div>\n'
    + _each('<p begin="{n}s" end="{end}s">{line}</p>\n')
    + "</div></body></tt>\n",
    "md": _PROSE,
    "mdx": _PROSE,
    "txt": _PROSE,
    "html": f'<!DOCTYPE html>\n<html lang="en"><body>{_PARAGRAPHS}</body></html>',
    "xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{_PARAGRAPHS}</body></html>',
    "xliff": '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    '<file original="app" source-language="en" datatype="plaintext"><body>'
    + _each('<trans-unit id="{n}"><source>{line}</source></trans-unit>')
    + "</body></file></xliff>",
}


def _recording(path):
    """Matroska holds subtitles under either of its names."""
    return _video(path.parent.parent / "a.mkv")


def _video(path):
    cues = [(4000 * n, 4000 * n + 3000, line.encode()) for n, line in enumerate(LINES)]
    return mux(path, Subtitles(cues)).read_bytes()


SAMPLES = {name: lambda path, text=text: text.encode() for name, text in _TEXTS.items()} | {
    "epub": lambda path: books.epub({"Dawn": _PARAGRAPHS}),
    "docx": lambda path: books.docx("".join(books.paragraph(books.run(line)) for line in LINES)),
    "pptx": lambda path: office.deck(*LINES),
    "xlsx": lambda path: office.workbook([[line] for line in LINES]),
    "pdf": lambda path: typeset("\n\n".join(LINES)),
    "video": _video,
    "recording": _recording,
}
"""By the format's name: a function from the file's path to its bytes."""
