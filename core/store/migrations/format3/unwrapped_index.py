"""Indexes approved lines without their spaces and line breaks, so a rewrapped one is found."""

from diglot.core.base.database import Database


def index_unwrapped_lines(db: Database) -> None:
    db.run("DROP INDEX memory")
    db.run(
        "CREATE INDEX memory ON segments (replace(replace(text, char(10), ''), ' ', '')) "
        "WHERE approved"
    )
