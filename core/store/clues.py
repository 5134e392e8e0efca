"""An index from a text to the jobs that hold it, and from a file to what diglot did there.

It only points the way: whoever follows a clue checks it against the job's own store.
"""

from collections.abc import Collection, Iterable
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.database import Database
from diglot.core.base.files import digest, real
from diglot.core.base.home import data_folder

_MOST_LEADS = 8
_TABLES = """
    CREATE TABLE clues (
        clue TEXT, target TEXT, work TEXT, key TEXT, path TEXT NOT NULL, file TEXT NOT NULL
    );
    CREATE INDEX clues_by_text ON clues (clue, target);
    CREATE INDEX clues_by_job ON clues (work, key);
    CREATE TABLE facts (kind TEXT, subject TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, subject));
"""


def _create_tables(db: Database) -> None:
    db.run_script(_TABLES)


_MIGRATIONS = (_create_tables,)


class Lead(NamedTuple):
    work: str
    """The name of the work's folder."""
    key: str
    path: str
    file: str
    """Differs as soon as the file at that path is changed or replaced."""


class Fact(StrEnum):
    OUTPUT = "output"
    """By a path's digest: the job that has written there."""
    SPARE = "spare"
    """By digest: an output whose job has gone elsewhere, so that another job may replace it."""
    LEFT = "left"
    """By a file's place: the fingerprint of the text whose job moved away from it."""
    WORK = "work"
    """By the folder that a series' path gives: the folder that its work really has."""


class Clues(Database):
    def __init__(self, *, scratch: bool = False) -> None:
        super().__init__(_file(), _MIGRATIONS, scratch=scratch)

    def leave(self, lead: Lead, target: str, clues: Iterable[str]) -> None:
        """In place of that job's earlier ones."""
        with self.locked():
            self.forget(lead.work, lead.key)
            rows = ((clue, target, *lead) for clue in clues)
            self.run_each("INSERT INTO clues VALUES (?, ?, ?, ?, ?, ?)", rows)

    def forget(self, work: str, key: str) -> None:
        self.run("DELETE FROM clues WHERE work = ? AND key = ?", work, key)

    def erase(self, work: str, key: str, place: str) -> None:
        """Its outputs are still known as outputs, so that none is taken for a source."""
        self.run("UPDATE facts SET value = '' WHERE kind = ? AND value = ?", Fact.OUTPUT.value, key)
        self.run("DELETE FROM facts WHERE kind = ? AND subject = ?", Fact.LEFT.value, place)
        self.forget(work, key)

    def leads(self) -> list[Lead]:
        return list(map(Lead._make, self.run("SELECT DISTINCT work, key, path, file FROM clues")))

    def follow(self, clues: Collection[str], target: str) -> list[Lead]:
        """A few jobs, those that most of the clues point at first, and then the latest."""
        found: dict[Lead, int] = {}
        for clue in clues:
            for row in self.run(
                """SELECT work, key, path, file FROM clues WHERE clue = ? AND target = ?
                   ORDER BY rowid DESC LIMIT ?""",
                *(clue, target, _MOST_LEADS),
            ):
                found[Lead(*row)] = found.get(Lead(*row), 0) + 1
        return sorted(found, key=lambda lead: -found[lead])[:_MOST_LEADS]

    def note(self, kind: Fact, subject: str, value: str = "") -> None:
        self.run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", kind.value, subject, value)

    def recall(self, kind: Fact, subject: str) -> str | None:
        query = "SELECT value FROM facts WHERE kind = ? AND subject = ?"
        return next((value for (value,) in self.run(query, kind.value, subject)), None)

    def is_output(self, path: Path) -> bool:
        return self.writer_of(path) is not None

    def writer_of(self, path: Path) -> str | None:
        """The key of the job that last wrote there."""
        return self.recall(Fact.OUTPUT, digest(str(real(path))))

    def note_output(self, path: Path, key: str) -> None:
        self.note(Fact.OUTPUT, digest(str(real(path))), key)


def is_output(path: Path) -> bool:
    """For one question, from any thread. It stores nothing."""
    if not _file().exists():
        return False
    with closing(Clues()) as clues:
        return clues.is_output(path)


def _file() -> Path:
    return data_folder() / "index" / "clues.db"
