"""How a job stands that is not open, with its source and its output as they are now."""

from pathlib import Path

from diglot.core.base.files import is_there
from diglot.core.config.choices import Choices
from diglot.core.exchange.status import Status, Words, status_of
from diglot.core.library.reading import has_changed
from diglot.core.store.catalog import Entry
from diglot.core.store.snapshot import Snapshot


def stored_status(entry: Entry, words: Words = str) -> Status:
    snapshot = Snapshot.load(entry)
    status, record = status_of(snapshot, words), snapshot.record
    if not entry.archived and has_changed(record, Choices(record.choices).settings):
        status |= {"source_changed": True, "complete": False, "written": False}
    if not is_there(Path(record.output)):
        status["written"] = False
    return status
