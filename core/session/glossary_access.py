"""Finds a work's glossary for a command that opens no job, and so can run beside one."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there
from diglot.core.base.messages import _
from diglot.core.commands.glossary_file import sync_glossary
from diglot.core.config.choices import Choices
from diglot.core.exchange.report import write_reports
from diglot.core.library.following import follow_texts
from diglot.core.session.opening import Mode, Options, open_library
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.snapshot import Snapshot
from diglot.core.store.work import Work
from diglot.core.text.languages import resolve_language


@contextmanager
def opened_glossary(place: Path, to: str | None) -> Iterator[Glossary]:
    """Yields the glossary of a work, given by one of its files, its folder or its name."""
    entry = _find(place, to)
    work = Work(entry.work_folder)
    with closing(work.store):
        record = work.store.known_job(entry.key)
        glossary = Glossary.load(work, record.pair)
        sync_glossary(glossary)
        yield glossary
        sync_glossary(glossary)
        for job in work.loaded(Job):
            write_reports(Snapshot.of(job))


def _find(place: Path, to: str | None) -> catalog.CatalogEntry:
    tag = resolve_language(to).tag if to else None
    with open_library() as library:
        follow_texts(library, [place], tag)
    entries = catalog.under([place], tag)
    if not entries and is_there(place):  # Terms can be settled before anything is translated.
        session = Session(
            [place], Options(Choices({"to": to, "provider": "none"}), mode=Mode.ONE_OFF)
        )
        asyncio.run(session.close())
        if not (entries := catalog.under([place], tag)):
            raise DiglotError("\n".join(session.errors))
    if not entries:
        folder = catalog.named_work_folder(str(place))
        entries = [
            e
            for e in catalog.recent()
            if e.work_folder == folder and tag in (None, e.target_language)
        ]
    if not entries:
        raise DiglotError(
            _("{place} is neither a file, a folder nor the name of a work.", place=place)
        )
    catalog.only_target(entries)
    if len({entry.work for entry in entries}) > 1:
        raise DiglotError(_("{place} contains several works. Give one of its files.", place=place))
    return entries[0]
