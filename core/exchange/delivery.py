"""Writes a job's output: checked by reading it back, never over someone else's file."""

import asyncio
import errno
import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError, UsageError, system_cause
from diglot.core.base.files import (
    Content,
    blame,
    digest,
    free_name,
    is_away,
    keep_copy,
    replacing,
    write_atomically,
)
from diglot.core.base.messages import _, shown
from diglot.core.base.value import Value
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.delivery import Delivery, Purpose, SentLine
from diglot.core.domain.document import Finding, Segment, Translation
from diglot.core.exchange.naming import output_path
from diglot.core.exchange.ownership import edits_at, is_replaceable, note_output
from diglot.core.exchange.tree import (
    for_language,
    names_language,
    page_pattern,
    tree_of,
    write_record,
)
from diglot.core.exchange.video_copy import plan_copy, video_and_copy
from diglot.core.formats import format_of
from diglot.core.formats.base import Layout, SitePage
from diglot.core.formats.outputs import (
    VIDEO,
    choose_output,
    is_export,
    output_content,
    video_sample,
)
from diglot.core.formats.readback import describe_output
from diglot.core.formats.video.subtitling import SubtitledCopy
from diglot.core.sheet.rows import Sheet
from diglot.core.store.job import Job
from diglot.core.style.cue import bilingual_sources
from diglot.core.style.speakers import cleans
from diglot.core.text.markup import words_of

_VERIFYING_CHECKS = (CheckName.TIMING, CheckName.STRUCTURE, CheckName.FIT)


class Destination(Value, frozen=True):
    path: Path
    format: str | None = None
    """None keeps the source's."""
    chosen: bool = False
    """It was named with `-o`, so its folder may be made. Any other missing one is a lost disk."""
    pattern: Path | None = None
    """The path with `{lang}` in it, if `-o` named it so."""
    tree: SitePage | None = None
    video: Path | None = None
    """The video that the output is a copy of."""
    burn: bool = False
    picture: tuple[int, int] = (16, 9)


class OccupiedError(DiglotError):
    """The output's place holds a file that diglot did not leave there."""


class UnverifiedError(DiglotError):
    """The output does not read back as it should. The job now has findings that say where."""


def destination_of(
    job: Job,
    output: str | None,
    format: str | None,
    *,
    several: bool,
    root: Path | None,
    burn: bool = False,
) -> Destination:
    named = Path(output).absolute() if output else None
    into_folder = bool(
        output and named and (several or output.endswith("/") or not named.suffix or named.is_dir())
    )
    own = job.document.suffix or job.record.suffix
    wanted = named.suffix.lower() if named and not into_folder else ""
    if burn and format not in (None, VIDEO):
        raise UsageError(_("--burn writes a video. Leave out --format {format}.", format=format))
    format, suffix = choose_output(job.path, own, VIDEO if burn else format, wanted)
    if format == VIDEO:
        place = for_language(named, job.target_language) if named else None
        video, path = video_and_copy(job, place, into_folder=into_folder, root=root)
        pattern = named if names_language(output) and not into_folder else None
        return Destination(path, format, named is not None, pattern, video=video, burn=burn)
    if named and names_language(output):
        pattern = page_pattern(named, job.path, root, suffix) if into_folder else named
        path = for_language(pattern, job.target_language)
        path = output_path(job.path, job.target_language, suffix, destination=path)
        tree = tree_of(job.path, path, root if into_folder else None)
        return Destination(path, format, chosen=True, pattern=pattern, tree=tree)
    path = output_path(
        job.path, job.target_language, suffix, destination=named, into_folder=into_folder, root=root
    )
    return Destination(path, format, chosen=named is not None)


async def deliver(
    job: Job,
    destination: Destination,
    *,
    force: bool = False,
    overwrite: bool = False,
    on_tick: Callable[[], None] = lambda: None,
) -> Path | None:
    """Writes the job's file, and returns the copy of what `overwrite` replaced.

    Untranslated segments keep their source. Whether to write at all is the caller's decision.
    `on_tick` is called again and again while a video is written.
    """
    job.checker.check()
    if destination.format and is_export(destination.format):
        return await _hand_over(job, destination, destination.format, overwrite=overwrite)
    path, translations, retimed = destination.path, job.translations(), job.retimed()
    introduction = job.record.introduction
    sheet = job.checker.sheet  # It is made on first use, which must not be in the thread.
    video, rendered = await _plan_video(job, destination), destination
    if video:
        format = choose_output(job.path, job.record.suffix, video.layout.format)[0]
        rendered = replace(destination, format=format, picture=video.layout.picture)
    text, faults = await asyncio.to_thread(render, job, sheet, translations, retimed, rendered)
    _record_faults(job, faults)
    faults = [fault for fault in faults if fault.blocking]
    if faults and not force:
        raise UnverifiedError(
            _(
                "{path} was not written. Segment {id}: {fault}",
                path=path,
                id=faults[0].segment,
                fault=shown(faults[0].wording),
            )
        )
    if video:
        assert isinstance(text, str), "subtitles are text"
        copy = await _put_video(job, destination, video, text, on_tick, overwrite=overwrite)
    else:
        delivery = await _describe(job, path, text, translations, retimed, introduction.text)
        copy = await _put(job, destination, text, delivery, overwrite=overwrite)
    if destination.pattern and destination.tree:
        page = destination.pattern, job.target_language, job.document, translations, text
        await asyncio.to_thread(write_record, *page)
    with job.work.transaction():
        is_current = (translations, retimed) == (job.translations(), job.retimed())
        is_current = is_current and introduction == job.record.introduction
        job.mark_written(str(path), current=is_current)
    return copy


async def check_vacancy(job: Job, destination: Destination, *, overwrite: bool = False) -> None:
    """Raises what `deliver` would, before anything is paid for."""
    layout = Layout(
        job.target_language, format=destination.format or "", font=job.settings.font or ""
    )
    await asyncio.to_thread(job.document.check_layout, layout)
    if video := await _plan_video(job, destination):
        await video.check()
    if not overwrite and await _is_occupied(job, destination.path):
        raise await _occupied(job, destination)


async def _describe(
    job: Job,
    path: Path,
    text: Content,
    translations: dict[int, Translation],
    retimed: dict[int, Segment],
    introduction: str,
) -> Delivery:
    segments = [retimed.get(each.id, each) for each in job.document.segments]
    lines = [
        SentLine(job.key_of(each.id), each.text, translations.get(each.id, Translation()))
        for each in segments
    ]
    shown_introduction = introduction if job.document.has_introduction else ""
    return await asyncio.to_thread(
        describe_output,
        text,
        str(path),
        path.suffix,
        job.target_language,
        segments,
        lines,
        shown_introduction,
    )


async def _is_occupied(job: Job, path: Path) -> bool:
    found = await _digest_at(path)
    return found is not None and not is_replaceable(job, found)


async def _plan_video(job: Job, destination: Destination) -> SubtitledCopy | None:
    if not destination.video:
        return None
    return await plan_copy(job, destination.video, destination.path, burn=destination.burn)


async def _put_video(
    job: Job,
    destination: Destination,
    video: SubtitledCopy,
    subtitles: str,
    on_tick: Callable[[], None],
    *,
    overwrite: bool,
) -> Path | None:
    """Writes the copy and records it. Returns the new name of what `overwrite` replaced."""
    path, kept = destination.path, None

    def on_progress(share: float) -> None:
        job.activity.video_written = share
        on_tick()

    if not overwrite and await _is_occupied(job, path):
        raise await _occupied(job, destination)
    with ExitStack() as writing:
        writing.callback(setattr, job.activity, "video_written", None)
        with blame(path):
            if destination.chosen:
                path.parent.mkdir(parents=True, exist_ok=True)
            file = writing.enter_context(replacing(path))
        on_progress(0)
        await video.write(subtitles, Path(file.name), on_progress)
        await asyncio.to_thread(os.fsync, file.fileno())
        sample = await asyncio.to_thread(video_sample, Path(file.name))
        delivery = Delivery(Purpose.EXPORT, str(path), path.suffix, digest(sample))
        if await _is_occupied(job, path):  # Much time has passed.
            if not overwrite:
                raise await _occupied(job, destination)
            with blame(path):  # A video is too large to be copied into the job's folder.
                kept = path.rename(free_name(path.with_name(f"{path.name}.bak")))
        with job.work.transaction():
            job.deliveries.add(delivery)
        note_output(job, path)
        with blame(path):
            writing.close()
    with job.work.transaction():
        job.deliveries.mark_arrived(delivery)
    return kept


async def _hand_over(
    job: Job, destination: Destination, format: str, *, overwrite: bool
) -> Path | None:
    from diglot.core.exchange.handover import Handover

    handover = Handover(job, format)
    content = await asyncio.to_thread(handover.render)
    delivery = handover.delivery(destination.path, content)
    return await _put(job, destination, content, delivery, overwrite=overwrite)


async def _put(
    job: Job, destination: Destination, content: Content, delivery: Delivery, *, overwrite: bool
) -> Path | None:
    """Writes the file and records it. Returns the copy of what `overwrite` replaced."""
    path = destination.path
    found, copy = await _digest_at(path), None
    if found and found != delivery.digest and not is_replaceable(job, found):
        if not overwrite:
            raise await _occupied(job, destination)
        copy = await asyncio.to_thread(keep_copy, path, job.folder)
    with job.work.transaction():
        job.deliveries.add(delivery)
    if found != delivery.digest:
        await asyncio.to_thread(_write, destination, content, job.folder)
    with job.work.transaction():
        job.deliveries.mark_arrived(delivery)
    note_output(job, path)
    return copy


def render(
    job: Job,
    sheet: Sheet,
    translations: dict[int, Translation],
    retimed: dict[int, Segment],
    destination: Destination,
) -> tuple[Content, list[Finding]]:
    """Returns the output, and what is wrong when it is read back. It can run in a thread."""
    layout = layout_of(job, sheet, retimed, destination)
    text = job.document.render(translations, layout)
    return text, job.document.verify(text, translations, layout)


def layout_of(
    job: Job, sheet: Sheet, retimed: dict[int, Segment], destination: Destination
) -> Layout:
    document = job.document
    laid_out = document.segments if job.profile.template else ()
    texts = (text for s in laid_out for text in (s.speaker, words_of(s.text, document.syntax)))
    used = {hit.term.key: hit.term for text in texts for hit in job.glossary.matcher.find(text)}
    return Layout(
        job.target_language,
        job.settings.bilingual,
        format=destination.format or "",
        terms=tuple(used.values()),
        source_name=job.path.name,
        template=job.profile.template,
        introduction=job.record.introduction.text,
        picture=destination.picture,
        flat_headings=job.settings.flat_headings,
        font=job.settings.font or "",
        by_hand=frozenset(id for id in job.ids if job.state(id).by_person),
        approved=frozenset(id for id in job.ids if job.state(id).approved),
        reading_speed=job.style.reading_speed,
        sources=bilingual_sources(sheet) if job.settings.bilingual else {},
        italics=job.style.italics == "keep",
        without_music=cleans(sheet),
        retimed=retimed,
        sync=job.timeline.sync,
        frame_rate=job.timeline.rate,
        tree=destination.tree,
    )


def _record_faults(job: Job, faults: list[Finding]) -> None:
    """Replaces the faults of the last attempt, which may have blamed a neighbour."""
    found: defaultdict[int, dict[str, list[Finding]]] = defaultdict(dict)
    for id, state in enumerate(job.states, 1):
        for finding in state.findings:
            if finding.check in _VERIFYING_CHECKS:
                found[id][finding.check] = []
    for fault in faults:
        found[fault.segment].setdefault(fault.check, []).append(fault)
    with job.work.transaction():
        job.checker.record(found)


async def _digest_at(path: Path) -> str | None:
    """Returns the digest of the file that stands there, or None if the place is free."""

    def read() -> str | None:
        with blame(path):
            if not path.exists():
                return None
        try:
            return digest(output_content(path))
        except DiglotError:
            return "unreadable"  # Whatever it is, diglot did not write it.

    return await asyncio.to_thread(read)


async def _occupied(job: Job, destination: Destination) -> OccupiedError:
    path, tag = destination.path, job.target_language.tag
    if destination.video:
        return OccupiedError(
            _(
                "{path} exists, and is not this job's output. Choose another path with -o, or "
                "replace it with --overwrite, which keeps the old file.",
                path=path,
            )
        )
    purposes = {each.purpose for each in job.deliveries.ledger.heads() if each.path == str(path)}
    is_output = Purpose.OUTPUT in purposes
    with suppress(DiglotError):
        is_output = bool(await edits_at(job, path))
    if Purpose.REVIEW in purposes:
        problem = _(
            "{path} was changed after it was exported. Import the changes with `{command}`, or "
            "replace it with --overwrite, which keeps a copy.",
            path=path,
            command=command_line("import", job.path, path, to=tag),
        )
    elif is_output and format_of(path).is_typeset:
        problem = _(
            "{path} was changed after diglot wrote it, and edits in a PDF cannot be imported. "
            "Choose another path with -o, or replace it with --overwrite, which keeps a copy.",
            path=path,
        )
    elif is_output:
        problem = _(
            "{path} was changed after diglot wrote it. Import those edits, at the desk or with "
            "`{command}`. --overwrite replaces it, and keeps a copy.",
            path=path,
            command=command_line(
                "export",
                job.path,
                to=tag,
                output=destination.pattern or path if destination.chosen else None,
                format=destination.format,
                take_edits=True,
            ),
        )
    else:
        problem = _(
            "{path} exists, and is not this job's output. Choose another path with -o, or replace "
            "it with --overwrite, which keeps a copy. Add --existing to start from its text.",
            path=path,
        )
    return OccupiedError(problem)


def _write(destination: Destination, text: Content, refuge: Path) -> None:
    kept = refuge / "undelivered" / destination.path.name
    try:
        if destination.chosen:
            destination.path.parent.mkdir(parents=True, exist_ok=True)
        elif is_away(destination.path.parent):
            raise OSError(errno.ENOENT, _("its disk seems to be disconnected"))
        write_atomically(destination.path, text)
    except OSError as error:
        with blame(kept):
            kept.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(kept, text)
        raise DiglotError(
            _(
                "Cannot write {path}: {cause}. The output is saved at {kept}, and the next run "
                "tries again.",
                path=destination.path,
                cause=system_cause(error),
                kept=kept,
            )
        ) from error
    kept.unlink(missing_ok=True)
