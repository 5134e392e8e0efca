"""Format 2, of release 0.2.0."""

from diglot.core.base.database import Database


def number_commands_by_time(db: Database) -> None:
    """Numbers the commands by their time in microseconds, so that two logs can be merged."""
    db.run("UPDATE commands SET number = number + 1000000 * (SELECT max(at) FROM commands)")
