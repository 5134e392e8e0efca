"""Takes out the passwords and keys that earlier releases stored as part of `--base-url`."""

import sqlite3
from contextlib import closing, suppress

from msgspec.json import encode

from diglot.core.base.credentials import without_credentials
from diglot.core.base.database import Database
from diglot.core.store.migrations.rows import Json, rewrite


def remove_credentials(db: Database) -> None:
    rewrite(db, "jobs", "record", _clean)
    if db.is_scratch:
        return
    # The store of a restarted job may never be opened again, and so never be migrated.
    for path in db.path.parent.glob("jobs/*/earlier/*/work.db"):
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as earlier, earlier:
            earlier.execute("PRAGMA secure_delete = ON")
            for key, data in earlier.execute("SELECT key, record FROM jobs").fetchall():
                _clean(record := db.decode(data, Json))
                earlier.execute("UPDATE jobs SET record = ? WHERE key = ?", (encode(record), key))


def _clean(record: Json) -> None:
    flags = record.get("flags", {})
    if flags.get("base_url"):
        flags["base_url"] = without_credentials(flags["base_url"])
