"""Files that go out for review. What went out is stored, to set beside what comes back."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.json import encode

from diglot.core.base.files import Content, digest
from diglot.core.domain.comments import Note
from diglot.core.domain.delivery import Delivery, Purpose, SentLine
from diglot.core.domain.state import State
from diglot.core.exchange.changes import changes_page
from diglot.core.formats import EXPORTS
from diglot.core.formats.exports import ExportedLine
from diglot.core.store.job import Job


class Handover:
    """Makes a file for a reviewer. Create it on the event loop; `render` can run in a thread."""

    def __init__(self, job: Job, format: str) -> None:
        self._job, self._format = job, format
        self._units = [
            ExportedLine(
                job.segment(id),
                state.translation if state.revision else None,
                state.approved,
                bool(job.blocking(id)),
                tuple(_notes(state)),
            )
            for id, state in enumerate(job.states, 1)
            if not job.is_joined(id)
        ]
        self._lines = lines_for_review(job)
        self._reference = "diglot-" + digest(encode((job.record.key, self._lines)))[:16]
        self._page = changes_page(job) if format == "report" else None

    def render(self) -> Content:
        job = self._job
        facts = job.document.syntax, job.source_language, job.target_language, job.path.name
        if self._page:
            return self._page.as_html()
        [format] = (each for each in EXPORTS if each.name == self._format)
        return format.export(self._units, *facts, self._reference)

    def delivery(self, path: Path, content: Content) -> Delivery:
        file = str(path), path.suffix, digest(content)
        if self._format in ("table", "xliff"):
            return Delivery(Purpose.REVIEW, *file, self._reference, self._lines)
        return Delivery(Purpose.EXPORT, *file)


def lines_for_review(job: Job) -> tuple[SentLine, ...]:
    """Returns the job's lines as a reviewer sees them, with the corrections of the source."""
    return tuple(
        SentLine(job.key_of(id), job.segment(id).text, job.state(id).translation) for id in job.ids
    )


def _notes(state: State) -> Iterator[Note]:
    for comment in state.open_comments:
        yield Note(comment.author, comment.text)
        yield from (Note(answer.author, answer.text) for answer in comment.answers)
