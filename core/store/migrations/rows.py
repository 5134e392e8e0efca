"""Stored rows as plain JSON, for migrations. A field that had its default value is missing."""

from collections.abc import Callable
from typing import Any

from msgspec.json import encode

from diglot.core.base.database import Database

Json = dict[str, Any]


def records(db: Database) -> list[Json]:
    """Returns the record of every job, oldest first."""
    return [db.decode(data, Json) for (data,) in db.run("SELECT record FROM jobs ORDER BY rowid")]


def entries(db: Database, owner: str, kind: str) -> dict[str, Any]:
    """Returns an owner's entries of one kind by name, oldest first, without the deleted ones."""
    rows = db.run(
        """SELECT name, value FROM entries
           WHERE owner = ? AND kind = ? AND value IS NOT NULL ORDER BY rowid""",
        owner,
        kind,
    )
    return {name: db.decode(value, object) for name, value in rows}


def put_entry(db: Database, owner: str, kind: str, name: str, value: object) -> None:
    db.run(
        "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, 1)", owner, kind, name, encode(value)
    )


def rewrite(db: Database, table: str, column: str, change: Callable[[Json], None]) -> None:
    """Lets `change` alter each JSON object of a column in place, and stores those that it did."""
    for row, data in db.run(f"SELECT rowid, {column} FROM {table}"):
        value = db.decode(data, Json)
        change(value)
        if (changed := encode(value)) != data:
            db.run(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed, row)
