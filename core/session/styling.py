"""Which house style a job is opened with."""

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.checks.fixes import tidy
from diglot.core.config.choices import Choices
from diglot.core.config.styles import Style, choose_style, load_style, suits
from diglot.core.config.styles.style import TextKind
from diglot.core.domain.document import Author, Kind
from diglot.core.domain.records import JobRecord
from diglot.core.formats.base import Document
from diglot.core.store.job import Job
from diglot.core.text.languages import Language


def first_style(document: Document, target: Language, choices: Choices) -> Style:
    """The one that the choices name, or config.yaml's where it suits, or the default."""
    named, preferred = choices.named.get("style"), choices.settings.style
    return choose_style(target, _kind(document), named=named, preferred=preferred)


def next_style(
    before: JobRecord | None,
    document: Document,
    target: Language,
    choices: Choices,
    notices: list[str],
) -> Style:
    """A job keeps its style, as that file now stands, until another is named."""
    if before is None or "style" in choices.named:
        return first_style(document, target, choices)
    style = convert(before.style, Style)
    try:
        style = load_style(style.name, target)
    except DiglotError as error:
        notice = _("{problem} Working from the job's copy of its style.", problem=error)
        notices += [] if notice in notices else [notice]
    fits = suits(style, target, _kind(document))  # Its profile may have changed.
    return style if fits else first_style(document, target, choices)


def restyle(job: Job) -> None:
    """Set the model's unapproved drafts in the job's new style. It needs a transaction."""
    for id in job.translated_ids():
        revision = job.state(id).revision
        if revision and revision.author is Author.MODEL and not job.state(id).protected:
            sheet, segment = job.checker.sheet, job.segment(id)
            translation = tidy(sheet, segment, revision.translation, is_answer=False)
            if translation != revision.translation:
                job.change(id).reword(replace(revision, translation=translation))


def _kind(document: Document) -> TextKind:
    return "subtitles" if any(s.kind is Kind.CUE for s in document.segments[:1]) else "prose"
