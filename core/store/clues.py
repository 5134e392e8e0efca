"""An index from a text to the jobs that hold it, and from a file to what diglot did there.

It only points the way: whoever follows a clue checks it against the job's own store.
"""

import json
import shutil
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.database import Database
from diglot.core.base.files import digest, real
from diglot.core.base.home import data_folder

_MOST_FOUND = 8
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


def _import_text_index(db: Database) -> None:
    """Imports the index of 0.1.0, which had a file for each text: FINGERPRINT.TARGET.json."""
    indexed = set(db.run("SELECT work, key FROM clues"))
    by_text = db.path.with_name("sources")
    for path in (*by_text.glob("*.json"), *db.path.with_name("jobs").glob("*.json")):
        with suppress(OSError, ValueError, KeyError):
            job = json.loads(path.read_bytes())
            if (job["work"], job["key"]) not in indexed:
                clue = path.name.partition(".")[0] if path.parent == by_text else ""
                row = job["target_language"], job["work"], job["key"], job["path"]
                db.run("INSERT INTO clues VALUES (?, ?, ?, ?, ?, '')", clue, *row)
    if not db.is_scratch:
        shutil.rmtree(by_text, ignore_errors=True)


_MIGRATIONS = (_create_tables, _import_text_index)


class IndexedJob(NamedTuple):
    work: str
    """The name of the work's folder."""
    key: str
    path: str
    file: str
    """The state of the file at that path when the job was last opened."""


class Fact(StrEnum):
    OUTPUT = "output"
    """By a path's digest: the job that has written there."""
    SPARE = "spare"
    """By digest: an output whose job has gone elsewhere, so that another job may replace it."""
    LEFT = "left"
    """By a file's place: the fingerprint of the text whose job moved away from it."""
    LEFT_WORK = "left work"
    """By WORK/PAIR: the key of the job that moved out of there last."""
    WORK = "work"
    """By the folder that a series' path gives: the folder that its work really has."""


class Clues(Database):
    starts_blank = False

    def __init__(self, *, scratch: bool = False) -> None:
        super().__init__(_file(), _MIGRATIONS, scratch=scratch)

    def leave(self, job: IndexedJob, target: str, clues: Iterable[str]) -> None:
        """Stores the job's clues in place of its earlier ones."""
        with self.locked():
            self.forget(job.work, job.key)
            rows = ((clue, target, *job) for clue in clues)
            self.run_each("INSERT INTO clues VALUES (?, ?, ?, ?, ?, ?)", rows)

    def forget(self, work: str, key: str) -> None:
        self.run("DELETE FROM clues WHERE work = ? AND key = ?", work, key)

    def erase(self, work: str, key: str, place: str) -> None:
        """Forgets a job. Its outputs are still known as such, so that none passes for a source."""
        self.run("UPDATE facts SET value = '' WHERE kind = ? AND value = ?", Fact.OUTPUT.value, key)
        self.run("DELETE FROM facts WHERE kind = ? AND value = ?", Fact.LEFT_WORK.value, key)
        self.run("DELETE FROM facts WHERE kind = ? AND subject = ?", Fact.LEFT.value, place)
        self.forget(work, key)

    def jobs(self) -> dict[IndexedJob, str]:
        """Returns every job, with its target language."""
        rows = self.run("SELECT work, key, path, file, target FROM clues GROUP BY work, key")
        return {IndexedJob(*job): target for *job, target in rows}

    def clue_of(self, work: str, key: str, prefix: str) -> str:
        """Returns the rest of the job's clue that begins thus, or nothing."""
        rows = self.run("SELECT clue FROM clues WHERE work = ? AND key = ?", work, key)
        return next((clue.removeprefix(prefix) for (clue,) in rows if clue.startswith(prefix)), "")

    def follow(self, clues: Collection[str], target: str) -> list[IndexedJob]:
        """Returns a few jobs: first those that most of the clues point at, and then the latest."""
        query = """SELECT work, key, path, file FROM clues WHERE clue = ? AND target = ?
                   ORDER BY rowid DESC LIMIT ?"""
        hits = Counter(row for clue in clues for row in self.run(query, clue, target, _MOST_FOUND))
        return [IndexedJob(*row) for row, _count in hits.most_common(_MOST_FOUND)]

    def note(self, kind: Fact, subject: str, value: str = "") -> None:
        self.run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", kind.value, subject, value)

    def recall(self, kind: Fact, subject: str) -> str | None:
        query = "SELECT value FROM facts WHERE kind = ? AND subject = ?"
        return next((value for (value,) in self.run(query, kind.value, subject)), None)

    def subjects(self, kind: Fact, value: str) -> list[str]:
        query = "SELECT subject FROM facts WHERE kind = ? AND value = ?"
        return [subject for (subject,) in self.run(query, kind.value, value)]

    def is_output(self, path: Path) -> bool:
        return self.writer_of(path) is not None

    def writer_of(self, path: Path) -> str | None:
        """Returns the key of the job that last wrote there."""
        return self.recall(Fact.OUTPUT, digest(str(real(path))))

    def note_output(self, path: Path, key: str) -> None:
        self.note(Fact.OUTPUT, digest(str(real(path))), key)


def is_output(path: Path) -> bool:
    """Asks the index once, from any thread. It stores nothing."""
    if not _file().exists():
        return False
    with closing(Clues()) as clues:
        return clues.is_output(path)


def _file() -> Path:
    return data_folder() / "index" / "clues.db"
