"""The formats of a memory's database."""

from diglot.core.base.database import Database
from diglot.core.memory.words import NO_NEIGHBOUR

_TABLES = """
    CREATE TABLE languages (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, UNIQUE (source, target)
    );
    CREATE TABLE units (
        id INTEGER PRIMARY KEY,
        languages INTEGER NOT NULL REFERENCES languages,
        fingerprint INTEGER NOT NULL,
        source TEXT NOT NULL,
        translation TEXT NOT NULL,
        origin TEXT NOT NULL,
        owner TEXT NOT NULL
    );
    CREATE INDEX units_by_source ON units (fingerprint);
    CREATE INDEX units_by_owner ON units (owner) WHERE owner != '';
    CREATE VIRTUAL TABLE words USING fts5 (
        text, content = '', columnsize = 0, tokenize = "ascii tokenchars '_'"
    )
"""
_TAGS_AND_CONTEXTS = """
    ALTER TABLE units ADD COLUMN tags BLOB;
    ALTER TABLE units ADD COLUMN untagged_fingerprint INTEGER;
    CREATE INDEX units_by_untagged_source ON units (untagged_fingerprint)
        WHERE untagged_fingerprint IS NOT NULL;
    CREATE TABLE contexts (
        unit INTEGER NOT NULL, before INTEGER NOT NULL, after INTEGER NOT NULL,
        PRIMARY KEY (unit, before, after)
    ) WITHOUT ROWID
"""


def create_tables(db: Database) -> None:
    db.run_script(_TABLES)


def add_tags_and_contexts(db: Database) -> None:
    """Converts to format 2. A pair's neighbours are the pairs that its file gave next to it."""
    db.run_script(_TAGS_AND_CONTEXTS)
    db.run(
        """INSERT INTO contexts
           SELECT id, lag(fingerprint, 1, ?1) OVER file, lead(fingerprint, 1, ?1) OVER file
           FROM units WINDOW file AS (PARTITION BY languages, origin, owner ORDER BY id)""",
        NO_NEIGHBOUR,
    )


MIGRATIONS = (create_tables, add_tags_and_contexts)
