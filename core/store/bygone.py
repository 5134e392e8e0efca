"""Outputs that were written from an earlier state of the source. A client may still have a copy.

They are stored with the tables and XLIFF files that went out, which unlike them have no content.
"""

from pathlib import PurePath

from diglot.core.base.files import digest
from diglot.core.domain.records import Written
from diglot.core.store.entries import SENT, WRITTEN, Entries
from diglot.core.store.store import Store

_KEPT = 5


def keep_outputs(store: Store, job: str) -> None:
    """The source is changing, so the next writing will have other segments than these."""
    sent = Entries(store, job, SENT)
    for path, written in Entries(store, job, WRITTEN).since(0).items():
        if written:
            sent.put(written, digest(written.content)[:16] + PurePath(path).suffix.lower())
    for name in list(bygone_outputs(sent))[:-_KEPT]:
        sent.put(None, name)


def bygone_outputs(sent: Entries[Written]) -> dict[str, Written]:
    """Oldest first, by a name that ends in the output's suffix."""
    return {name: each for name, each in sent.since(0).items() if each and each.content}
