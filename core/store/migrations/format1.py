"""Format 1, of release 0.1.0."""

from diglot.core.base.database import Database

_TABLES = """
    CREATE TABLE clock (version INTEGER NOT NULL);
    INSERT INTO clock VALUES (0);
    CREATE TABLE jobs (
        key TEXT PRIMARY KEY, pair TEXT NOT NULL, record BLOB NOT NULL, version INTEGER NOT NULL
    );
    CREATE TABLE segments (
        key INTEGER PRIMARY KEY, job TEXT NOT NULL, position INTEGER, kind TEXT NOT NULL,
        text TEXT NOT NULL, start INTEGER, state BLOB NOT NULL, approved INTEGER NOT NULL,
        version INTEGER NOT NULL
    );
    CREATE INDEX segments_in_order ON segments (job, position);
    CREATE INDEX segments_by_version ON segments (version);
    CREATE INDEX memory ON segments (text) WHERE approved;
    CREATE TABLE revisions (
        segment INTEGER NOT NULL, revision BLOB NOT NULL, at INTEGER DEFAULT (strftime('%s'))
    );
    CREATE INDEX revisions_by_segment ON revisions (segment);
    CREATE TABLE entries (
        owner TEXT, kind TEXT, name TEXT, value BLOB, version INTEGER NOT NULL,
        PRIMARY KEY (owner, kind, name)
    );
    CREATE TABLE commands (
        number INTEGER PRIMARY KEY, label TEXT NOT NULL, changes BLOB NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0, at INTEGER DEFAULT (strftime('%s'))
    );
    CREATE TABLE usage (
        job TEXT NOT NULL, stage TEXT NOT NULL, model TEXT NOT NULL, input INTEGER NOT NULL,
        output INTEGER NOT NULL, cache_read INTEGER NOT NULL, cache_write INTEGER NOT NULL,
        dollars REAL
    );
    CREATE INDEX usage_by_job ON usage (job);
"""


def create_tables(db: Database) -> None:
    db.run_script(_TABLES)
