"""Format 3, in steps. Each step sees the store as the steps above it left it."""

from collections.abc import Sequence

from diglot.core.base.database import Database, Migration
from diglot.core.store.migrations.format3.credentials import remove_credentials
from diglot.core.store.migrations.format3.deliveries import gather_deliveries
from diglot.core.store.migrations.format3.introductions import move_introductions
from diglot.core.store.migrations.format3.records import complete_records
from diglot.core.store.migrations.format3.sources import separate_sources
from diglot.core.store.migrations.format3.unwrapped_index import index_unwrapped_lines
from diglot.core.store.migrations.format3.wordings import reword_messages

STEPS: Sequence[Migration] = (
    # These read the tables of format 2.
    complete_records,
    remove_credentials,
    move_introductions,
    gather_deliveries,
    index_unwrapped_lines,
    reword_messages,
    # This changes the tables, so it comes last.
    separate_sources,
)


def convert_to_format_3(db: Database) -> None:
    for step in STEPS:
        step(db)
