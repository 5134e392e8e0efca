"""Fills in what release 0.1.0 did not note in a job's record."""

from functools import partial
from pathlib import Path

from diglot.core.base.database import Database
from diglot.core.base.files import digest
from diglot.core.config.choices import Choices
from diglot.core.store.migrations.rows import Json, rewrite
from diglot.core.text.languages import resolve_language


def complete_records(db: Database) -> None:
    rewrite(db, "jobs", "record", partial(_complete, db))


def _complete(db: Database, record: Json) -> None:
    if not record.get("style"):
        record["style"] = _plain_style(record["target_language"])
    if record.get("keeps_sdh") is None:
        record["keeps_sdh"] = _kept_sounds(db, record)
    if record.get("joined") is None:
        record["joined"] = not _is_named_after(db.path.parent, Path(record["path"]))


def _plain_style(tag: str) -> Json:
    """Returns the one house style that 0.1.0 had."""
    language = resolve_language(tag)
    return {
        "name": "plain",
        "description": "The model's own punctuation and lines, with the least tidying.",
        "line_length": language.line_length,
        "max_lines": language.max_lines,
        "reading_speed": language.reading_speed,
        "drop_at_line_end": "。" if language.code in ("zh", "yue") else "",
    }


def _kept_sounds(db: Database, record: Json) -> bool:
    """Tells whether a job of 0.1.0 translated sound descriptions.

    Only the flag was noted. If config.yaml asked for sounds then, the model dropped none.
    """
    if "keep_sdh" in record.get("flags", {}):
        return bool(record["flags"]["keep_sdh"])
    for (data,) in db.run(
        "SELECT state FROM segments WHERE job = ? AND NOT approved", record["key"]
    ):
        revision = db.decode(data, Json).get("revision")
        if revision and revision["author"] == "model" and revision["translation"].get("drop"):
            return False
    return Choices().settings.keep_sdh


def _is_named_after(work: Path, source: Path) -> bool:
    """Tells whether the work's folder has a name that the source's path would give it.

    The name ended in a digest of the file, of its series' folder, or of a folder and a series.
    """
    title, _dash, ending = work.name.rpartition("-")
    series = title.replace("-", " ").casefold()
    identities = [str(source)]
    for folder in source.parents[:3]:
        identities += [str(folder), f"{folder}#{series}"]
    return any(digest(identity)[:10] == ending for identity in identities)
