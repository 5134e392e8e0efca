"""One HTML page for a client: the counts, the open queries, and what the person changed."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from diglot.core.base.messages import _
from diglot.core.domain.document import Author, Revision, Segment
from diglot.core.domain.state import State
from diglot.core.exchange.counts import Band, Count, count_of, with_repeats
from diglot.core.exchange.signoff import FileState, sign_off
from diglot.core.formats.exports.table_writing import place_of
from diglot.core.store.job import Job
from diglot.core.text.controls import without_controls
from diglot.core.text.differences import differences
from diglot.core.text.markup import Syntax


class ReportLine(NamedTuple):
    segment: Segment
    state: State
    machine: Revision | None
    """The last revision that the model or a memory gave."""

    @property
    def is_changed(self) -> bool:
        drafted = self.machine and self.machine.translation.shown
        return self.state.by_person and drafted not in (None, self.state.translation.shown)

    @property
    def is_remembered(self) -> bool:
        return self.machine is not None and self.machine.author is Author.MEMORY


class ChangesPage(NamedTuple):
    name: str
    source_tag: str
    target_tag: str
    syntax: Syntax
    lines: Sequence[ReportLine]
    sign_off: Sequence[tuple[str, list[str]]]

    def as_html(self) -> str:
        from jinja2 import Environment, StrictUndefined

        environment = Environment(
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            undefined=StrictUndefined,
        )
        template = files(__package__).joinpath("changes.html.j2").read_text("utf-8")
        page = environment.from_string(template).render(
            page=self,
            say=self._words(),
            counts=list(self._counts()),
            queries=[line for line in self.lines if line.state.open_comments],
            corrections=[line for line in self.lines if line.state.pending_corrections],
            changes=[line for line in self.lines if line.is_changed],
            differences=differences,
            place_of=place_of,
        )
        return without_controls(page)

    def _counts(self) -> Iterator[tuple[str, Count]]:
        sources = [
            (line.segment.text, Band.EXACT if line.is_remembered else Band.NEW)
            for line in self.lines
        ]
        bands = list(with_repeats(sources, self.syntax, set()))
        for band in (Band.NEW, Band.REPEAT, Band.EXACT):
            texts = (text for (text, _own), at in zip(sources, bands, strict=True) if at is band)
            label = _("From the memory") if band is Band.EXACT else band.label
            yield label, count_of(texts, self.syntax)
        yield _("Whole source"), count_of((line.segment.text for line in self.lines), self.syntax)
        translations = filter(None, (line.state.translation.shown for line in self.lines))
        yield _("Whole translation"), count_of(translations, self.syntax)

    def _words(self) -> dict[str, object]:
        standing = _(
            "{translated:,} of {segments:,} segments are translated, and {approved:,} approved.",
            segments=len(self.lines),
            translated=sum(line.state.revision is not None for line in self.lines),
            approved=sum(line.state.approved for line in self.lines),
        )
        return {
            "standing": standing,
            "sign_off": _("Sign-off"),
            "counts": _("Counts"),
            "measures": (_("Segments"), _("Words"), _("Characters"), _("With spaces")),
            "method": _("Markup is not counted. A Chinese or Japanese character counts as a word."),
            "queries": _("Open queries"),
            "corrections": _("Pending corrections"),
            "changes": _("Changes to the draft"),
            "none": _("None."),
            "number": _("No."),
            "source": _("Source"),
            "translation": _("Translation"),
            "comment": _("Comment"),
            "draft": _("Draft"),
            "change": _("Change"),
        }


def changes_page(job: Job) -> ChangesPage:
    lines = [ReportLine(job.segment(id), job.state(id), _by_machine(job, id)) for id in job.ids]
    tags = job.source_language.tag, job.target_language.tag
    standing = sign_off([FileState(job.path.name, job.states, job.glossary.allowed)])
    return ChangesPage(job.path.name, *tags, job.document.syntax, lines, standing)


def _by_machine(job: Job, id: int) -> Revision | None:
    if not job.state(id).by_person:
        return job.state(id).revision
    earlier = (revision for revision, at in reversed(job.history(id)))
    return next((each for each in earlier if each.author in (Author.MODEL, Author.MEMORY)), None)
