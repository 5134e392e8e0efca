"""Decides which house style and which shared memory a job is opened with."""

from secrets import token_hex

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.checks.fixes import tidy
from diglot.core.config.choices import Choices
from diglot.core.config.styles import Style, choose_style, load_style, suits
from diglot.core.config.styles.style import TextKind
from diglot.core.domain.document import Author, Kind
from diglot.core.domain.records import JobRecord, MemoryLink
from diglot.core.formats.base import Document
from diglot.core.memory.names import NO_MEMORY, memory_file, memory_name
from diglot.core.store.job import Job
from diglot.core.store.sharing import withdraw_all
from diglot.core.text.languages import Language


def first_style(document: Document, target: Language, choices: Choices) -> Style:
    """Returns the style that the choices name, or config.yaml's if it suits, or the default."""
    named, preferred = choices.named.get("style"), choices.settings.style
    return choose_style(target, _kind(document), named=named, preferred=preferred)


def next_style(
    before: JobRecord | None,
    document: Document,
    target: Language,
    choices: Choices,
    notices: list[str],
) -> Style:
    """Returns the job's own style, as its file now stands, unless another is named."""
    if before is None or "style" in choices.named:
        return first_style(document, target, choices)
    style = convert(before.style, Style)
    try:
        style = load_style(style.name, target)
    except DiglotError as error:
        notice = _("{problem} Using the job's saved copy of its style.", problem=error)
        if notice not in notices:
            notices.append(notice)
    fits = suits(style, target, _kind(document))  # Its profile may have changed.
    return style if fits else first_style(document, target, choices)


def restyle(job: Job) -> None:
    """Sets the model's unapproved drafts in the job's new style. It needs a transaction."""
    for id in job.translated_ids():
        revision = job.state(id).revision
        if revision and revision.author is Author.MODEL and not job.state(id).protected:
            sheet, segment = job.checker.sheet, job.segment(id)
            translation = tidy(sheet, segment, revision.translation, is_answer=False)
            if translation != revision.translation:
                job.change(id).reword(replace(revision, translation=translation))


def next_memory(
    before: JobRecord | None, choices: Choices, notices: list[str], *, is_copy: bool, dry_run: bool
) -> MemoryLink | None:
    """Returns the job's memory. config.yaml speaks only for new jobs, since clients differ."""
    old = before.memory if before else None
    if before and "memory" not in choices.named:
        name = old.name if old else NO_MEMORY
    else:
        name = memory_name(choices.settings.memory or NO_MEMORY)
    is_new = not memory_file(name).exists()
    if name == NO_MEMORY or (is_new and dry_run):
        link = None
    elif old and old.name == name and not is_copy:
        return old
    else:
        link = MemoryLink(name, token_hex(8))
    if old and not (is_copy or dry_run) and memory_file(old.name).exists():
        withdraw_all([old])
        notices.append(_("This job's lines were removed from the memory {name}.", name=old.name))
    if link and is_new:
        notices.append(_("Started a new memory, {name}.", name=name))
    return link


def _kind(document: Document) -> TextKind:
    return "subtitles" if any(s.kind is Kind.CUE for s in document.segments[:1]) else "prose"
