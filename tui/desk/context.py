"""Beside the table: what a reviser would otherwise look up for the line at the cursor."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import monotonic

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.commands.editing import speaker_of
from diglot.core.commands.undo import Place
from diglot.core.domain.document import Kind
from diglot.core.domain.terms import Term, term_key
from diglot.core.session.precedents import Precedent, Precedents
from diglot.core.store.job import Job
from diglot.core.text.tag_labels import TagLabels
from diglot.tui.desk.rows import LONGEST_ASIDE, asides_in
from diglot.tui.safe import one_row
from diglot.tui.themes import Ink, ink_of
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import diff
from diglot.tui.widgets.naming import short_names
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import comment_lines, source_note

_REST_SECONDS = 0.05
"""A cursor that is passing through starts no search."""
_STALE_SECONDS = 2
_LONGEST_TURN = 200


class ContextPane(Prose):
    def __init__(self, precedents: Precedents) -> None:
        super().__init__()
        self._precedents, self.border_title = precedents, f" {_('Context')} "
        self._place: Place | None = None
        self._found: Sequence[Precedent] | None = None
        self._searched_edition: int | None = None
        self._search_from = 0.0
        self._drawn: object = None

    def follow(self, place: Place) -> None:
        """Shows at once what is in memory. The precedents come when they have been found."""
        (job, id), now, ink = place, monotonic(), ink_of(self.app)
        if place != self._place:
            self._place, self._found, self._searched_edition = place, None, None
            self._search_from = now + _REST_SECONDS
        elif job.edition != self._searched_edition and now >= self._search_from:
            self._searched_edition, self._search_from = job.edition, now + _STALE_SECONDS
            self.run_worker(self._search(place), exclusive=True)
        drawn = (place, job.state(id), job.glossary.edition, self._found, ink)
        if drawn != self._drawn:
            self._drawn, paragraphs = drawn, list(_context(job, id, self._found or (), ink))
            nothing = "" if self._found is None else _("No terms, matches or comments here.")
            self.show(paragraphs or [Text(nothing, ink.muted)])

    async def _search(self, place: Place) -> None:
        with suppress(DiglotError):  # A store that cannot be read is reported by whatever writes.
            found = await self._precedents.find(*place)
            if place == self._place:
                self._found = found
                self.follow(place)


def _context(job: Job, id: int, found: Sequence[Precedent], ink: Ink) -> Iterator[Paragraph]:
    """What is shortest and most binding comes first, since the end may be cut off."""
    segment, terms = job.segment(id), texts.terms_in(job, id)
    if speaker := _speaker(job, id):
        yield Text("» ", ink.live), Text(one_row(_("{name} speaks", name=speaker)))
        if (cast := job.glossary.terms.get(term_key(speaker))) and cast not in terms:
            terms.insert(0, cast)
    yield from source_note(segment, ink)
    yield from (_term(term, ink) for term in terms)
    for comment in sorted(job.state(id).comments, key=lambda comment: comment.resolved):
        yield from comment_lines(comment, ink)
    for precedent in found:
        yield from _precedent(job, segment.text, precedent, ink)
    for aside in (asides_in(job.document).get(after, "") for after in (id, id - 1)):
        if len(lines := aside.split("\n")) > LONGEST_ASIDE:  # The table shows only its start.
            yield from (Text(line, ink.markup) for line in lines)


def _speaker(job: Job, id: int) -> str:
    """In a transcript, only the start of a turn is marked."""
    reach = _LONGEST_TURN if job.segment(id).kind is Kind.SPEECH else 1
    names = (speaker_of(job, at) for at in range(id, max(0, id - reach), -1))
    return next(filter(None, names), "")


def _term(term: Term, ink: Ink) -> Paragraph:
    never = _("never {renderings}", renderings=", ".join(term.forbidden)) if term.forbidden else ""
    notes = one_row(" · ".join(filter(None, (term.note, never))))
    text = Text.assemble(one_row(term.source), " ", (one_row(term.rendering), ink.term))
    glyph = Text("✓ ", ink.good) if term.confirmed else Text("○ ", ink.muted)
    return glyph, Text.assemble(text, (f"  {notes}", ink.muted)) if notes else text


def _precedent(job: Job, source: str, found: Precedent, ink: Ink) -> Iterator[Paragraph]:
    """Its source is shown as it differs from this line's, and not at all if it does not."""
    name = short_names([job.path.stem, found.origin])[1] if found.origin != job.path.stem else ""
    where = " ".join(filter(None, (one_row(name), str(found.segment or ""))))
    label = Text(f"{found.similarity}%".ljust(5), ink.live)
    labels = TagLabels(job.document.syntax, source, found.source)
    if found.source != source:
        yield label, diff(labels.shorten(found.source), labels.shorten(source), ink)
        label = Text(" " * label.cell_len)
    standing = ("✓", ink.good) if found.confirmed else ("○", ink.muted)
    origin = (f"\xa0{where}".replace(" ", "\xa0"), ink.muted)
    yield label, Text.assemble(one_row(labels.shorten(found.translation)), "  ", standing, origin)
