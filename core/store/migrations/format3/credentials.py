"""Takes out the passwords and keys that earlier releases stored as part of `--base-url`."""

from diglot.core.base.credentials import without_credentials
from diglot.core.base.database import Database
from diglot.core.store.migrations.rows import Json, rewrite


def remove_credentials(db: Database) -> None:
    rewrite(db, "jobs", "record", lambda record: _clean(record.get("flags", {})))


def _clean(flags: Json) -> None:
    if flags.get("base_url"):
        flags["base_url"] = without_credentials(flags["base_url"])
