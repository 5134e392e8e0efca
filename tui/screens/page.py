"""A document's translation, set as a page, at the segment that the cursor is on."""

import asyncio
import webbrowser
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, Paragraph
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.exchange.preview import as_markdown, write_picture, write_preview
from diglot.core.formats import format_of
from diglot.core.store.job import Job
from diglot.core.style.lines import visible
from diglot.tui.safe import safe
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.pictures import in_half_blocks
from diglot.tui.widgets.wrapping import wrap

_OPENING = 12
"""So many letters find a segment on the page."""


class PageScreen(Dialog[None]):
    KEYS = "page"

    def __init__(self, job: Job, id: int, format: str | None) -> None:
        super().__init__(classes="wide")
        self._job, self._at, self._format = job, id, format
        self.heading = _("Preview of {file}", file=job.path.name)
        self._lines: Lines[Text] = Lines(
            lambda line, *_rest: line, empty=_("Preparing the preview…")
        )
        self._file: Path | None = None

    def compose_body(self) -> ComposeResult:
        yield self._lines

    def on_mount(self) -> None:
        self.set_focus(self._lines)

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.run_worker(self._set(), exclusive=True))

    def action_open(self) -> None:
        self.run_worker(self._open(), group="browser")

    async def _open(self) -> None:
        with self.diglot.reporting_errors():
            if self._file and not await asyncio.to_thread(_open_in_a_window, self._file):
                raise DiglotError(_("No program here can open {path}.", path=self._file))

    async def _set(self) -> None:
        job, lines, key = self._job, self._lines, self.key("page.open")
        width, dark = lines.size.width - 3, self.app.current_theme.dark
        kept = (id for id in job.ids[: self._at] if not job.state(id).translation.drop)
        texts = [job.state(id).translation.text or job.segment(id).text for id in kept]
        with self.diglot.reporting_errors():
            if not self._format and (picture := await write_picture(job, self._at)):
                is_first, self._file = self._file is None, picture
                page = await asyncio.to_thread(in_half_blocks, picture, width, lines.size.height)
                lines.shows_cursor = False
                lines.show(page, 0)
                number = job.segment(self._at).page
                self.retitle(
                    _("Layout of page {number}. Press {key} to read it", number=number, key=key)
                )
                # A terminal shows the page's shape, and a window its words.
                if is_first:
                    await asyncio.to_thread(_open_in_a_window, picture)
                return
            self._file, content = await write_preview(job, self._format)
            markdown = await asyncio.to_thread(as_markdown, content, self._file.suffix)
            page = await asyncio.to_thread(_typeset, markdown, width, dark=dark)
            words = (visible(text, job.document.syntax) for text in texts)
            at = await asyncio.to_thread(_line_of_the_last, words, page)
            lines.show(page, at)
            if not format_of(self._file).is_markdown:
                self.retitle(_("Text only. Press {key} to see the layout", key=key))
            lines.call_after_refresh(
                lines.scroll_to, y=max(0, at - lines.size.height // 3), animate=False
            )


class _Paragraph(Paragraph):
    """Rich takes a run of Chinese for one word, and lets a line start with a comma."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text("\n").join(wrap(self.text, options.max_width))


class _Markdown(Markdown):
    elements = Markdown.elements | {"paragraph_open": _Paragraph}


def _typeset(text: str, width: int, *, dark: bool) -> list[Text]:
    markdown = _Markdown(text, code_theme="ansi_dark" if dark else "ansi_light")
    for token in markdown.parsed:
        if token.type == "html_block":  # It would vanish, with the words in it.
            token.type, token.info = "fence", "html"
    return [
        Text.assemble(*((safe(part.text), (part.style or Style()).update_link()) for part in line))
        for line in Console(width=width).render_lines(markdown, pad=False)
    ]


def _line_of_the_last(texts: Iterable[str], page: Sequence[Text]) -> int:
    """Each is sought after the one before, since a page may say the same twice."""
    letters = [_letters(line.plain) for line in page]
    whole, start, end = "".join(letters), 0, 0
    for text in map(_letters, texts):
        if text and (found := whole.find(text[:_OPENING], end)) >= 0:
            start = found
            end = found + (len(text) if whole.startswith(text, found) else 1)
    return bisect_right(list(accumulate(map(len, letters))), start)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _open_in_a_window(path: Path) -> bool:
    """A browser that runs in the terminal would fight the desk for it."""
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    in_the_terminal = type(browser) in (webbrowser.GenericBrowser, webbrowser.Elinks)
    return not in_the_terminal and browser.open(path.as_uri())
