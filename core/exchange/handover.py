"""Files that go out for review. What went out is stored, to set beside what comes back."""

from collections.abc import Iterator

from msgspec.json import encode

from diglot.core.base.files import Content, digest
from diglot.core.domain.records import Written
from diglot.core.domain.state import State
from diglot.core.exchange.changes import changes_page
from diglot.core.formats.exports import Unit, to_tmx, to_xliff
from diglot.core.formats.exports.table_writing import to_table
from diglot.core.formats.xliff.units import Note
from diglot.core.store.job import Job


class Handover:
    """Made on the event loop. `render` can run in a thread."""

    def __init__(self, job: Job, format: str) -> None:
        self._job, self._format = job, format
        self._units = [
            Unit(
                job.segment(id),
                state.translation if state.revision else None,
                state.approved,
                bool(job.blocking(id)),
                tuple(_notes(state)),
            )
            for id, state in enumerate(job.states, 1)
        ]
        segments = tuple(unit.segment for unit in self._units)
        self._sent = Written("", segments, tuple(map(job.key_of, job.ids)), job.translations())
        self._reference = "diglot-" + digest(encode((job.record.key, self._sent)))[:16]
        self._page = changes_page(job) if format == "report" else None

    def render(self) -> Content:
        job = self._job
        facts = job.document.syntax, job.source_language, job.target_language, job.path.name
        if self._page:
            return self._page.as_html()
        if self._format == "table":
            units = [u for u in self._units if u.translation or u.segment.kind.has_source]
            return to_table(units, *facts, self._reference)
        if self._format == "xliff":
            return to_xliff(self._units, *facts, self._reference)
        return to_tmx(self._units, *facts)

    def remember(self) -> None:
        if self._format in ("table", "xliff"):
            self._job.sent.put(self._sent, self._reference)


def _notes(state: State) -> Iterator[Note]:
    for comment in state.open_comments:
        yield Note(comment.author, comment.text)
        yield from (Note(answer.author, answer.text) for answer in comment.answers)
