"""Gives the jobs on one text one source, and stores each file once in place of once a job."""

from base64 import b64decode

from diglot.core.base.database import Database
from diglot.core.base.files import digest
from diglot.core.store.migrations.rows import Json, entries, rewrite

_TABLES = """
    CREATE TABLE pieces (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE files (
        fingerprint TEXT, position INTEGER, piece TEXT NOT NULL, PRIMARY KEY (fingerprint, position)
    ) WITHOUT ROWID
"""


def separate_sources(db: Database) -> None:
    def convert(record: Json) -> None:
        # Jobs that last saw different revisions of a file meet when they are next opened.
        record["source"] = f"source-{digest(record['path'] + record['fingerprint'])[:16]}"
        _move_content(db, record)

    db.run_script(_TABLES)
    rewrite(db, "jobs", "record", convert)
    for (job,) in db.run("SELECT key FROM jobs"):
        db.run("DELETE FROM entries WHERE owner = ? AND kind IN ('source', 'package')", job)


def _move_content(db: Database, record: Json) -> None:
    """Stores the job's copy whole. Only a later revision of it is cut into pieces."""
    content = entries(db, record["key"], "source").get("")
    if not content:
        content = b64decode(entries(db, record["key"], "package").get("", ""))
    piece = digest(content)
    db.run("INSERT OR IGNORE INTO pieces VALUES (?, ?)", piece, content)
    db.run("INSERT OR IGNORE INTO files VALUES (?, 0, ?)", record["fingerprint"], piece)
