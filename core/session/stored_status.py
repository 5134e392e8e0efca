"""Gives the status of a job that is not open, with its source and output as they are now."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from diglot.core.base.files import is_there, real
from diglot.core.base.messages import _
from diglot.core.config.choices import Choices
from diglot.core.exchange.status import Status, Words, status_of
from diglot.core.library.discovery import discover
from diglot.core.library.reading import has_changed
from diglot.core.session.site import has_no_words, is_asset, is_page, orphan_notice
from diglot.core.store.catalog import CatalogEntry
from diglot.core.store.clues import Clues
from diglot.core.store.snapshot import Snapshot
from diglot.core.text.languages import resolve_language


def stored_status(entry: CatalogEntry, words: Words = str) -> Status:
    snapshot = Snapshot.load(entry)
    status, record = status_of(snapshot, words), snapshot.record
    if not entry.archived and has_changed(record, Choices(record.choices).settings):
        status |= {"source_changed": True, "complete": False, "written": False}
    if not is_there(Path(record.output)):
        status["written"] = False
    return status


def orphans(entry: CatalogEntry, status: Status) -> Iterator[str]:
    """Names the job's output, if it is in a site's tree and its page is gone."""
    source, output = Path(entry.path), Path(status["output"] or "")
    is_in_tree = is_page(source) and output.name == source.name and not entry.archived
    if is_in_tree and is_there(output) and not is_there(source):
        yield orphan_notice(output, source)


def without_jobs(paths: Sequence[Path], entries: Sequence[CatalogEntry]) -> Iterator[str]:
    """Names each source that has no job in a language of these jobs, such as a site's new page."""
    started = {(real(Path(entry.path)), entry.target_language) for entry in entries}
    tags = sorted({tag for _, tag in started})
    is_site = any(is_page(path) for path, _ in started)
    with closing(Clues()) as clues:
        for tag in tags:
            for source in discover(paths, resolve_language(tag), None, clues.is_output).sources:
                path = source.path
                if (real(path), tag) in started or (is_site and is_asset(path)):
                    continue
                is_translation = source.root and {*path.relative_to(source.root).parts} & {*tags}
                if not (is_translation or has_no_words(path)):
                    yield _("{path} has no job in {language} yet.", path=path, language=tag)
