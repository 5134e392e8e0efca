"""How a work's database came to its present format, one function for each format.

A store's format is the number of these that it has been through, so the list only grows. They all
run in one transaction: a migration that is killed leaves the store as it was. Restarted jobs and
packs are stores too, and go through the same functions.

A migration works on rows and plain JSON. It never imports a type that is stored, because that
type will change and the migration must not.
"""

from collections.abc import Sequence

from diglot.core.base.database import Migration
from diglot.core.store.migrations.format1 import create_tables
from diglot.core.store.migrations.format2 import number_commands_by_time
from diglot.core.store.migrations.format3 import convert_to_format_3

MIGRATIONS: Sequence[Migration] = (create_tables, number_commands_by_time, convert_to_format_3)
