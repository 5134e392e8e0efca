"""Moves an article's introduction from its second segment into the job's record."""

from msgspec.json import encode

from diglot.core.base.database import Database
from diglot.core.store.migrations.rows import Json, records


def move_introductions(db: Database) -> None:
    for record in records(db):
        rows = db.run(
            """SELECT key, position, state FROM segments
               WHERE job = ? AND kind = 'introduction' ORDER BY position""",
            record["key"],
        )
        for key, position, data in rows:
            _move(db, record, key, db.decode(data, Json))
            db.run("DELETE FROM revisions WHERE segment = ?", key)
            db.run("DELETE FROM segments WHERE key = ?", key)
            db.run(
                "UPDATE segments SET position = position - 1 WHERE job = ? AND position > ?",
                record["key"],
                position,
            )
        if rows:
            db.run("UPDATE jobs SET record = ? WHERE key = ?", encode(record), record["key"])


def _move(db: Database, record: Json, key: int, state: Json) -> None:
    record["introduction"] = _introduction(state)
    name = record["path"].replace("\\", "/").rpartition("/")[2]
    for text in _other_words(state):
        record.setdefault("unmatched", []).append({"file": name, "line": 0, "text": text})
    for undone, order in ((0, "DESC"), (1, "ASC")):  # Each way from the present.
        present = record["introduction"]
        query = f"SELECT number, changes FROM commands WHERE undone = ? ORDER BY number {order}"
        for number, data in db.run(query, undone):
            present = _convert_command(db, number, db.decode(data, Json), key, present)


def _introduction(state: Json) -> Json:
    if not (revision := state.get("revision")):
        return {}
    translation = revision["translation"]
    text = "" if translation.get("drop") else translation.get("text", "")
    is_own = revision["author"] != "model" or state.get("approved", False)
    return {"text": text, "by_person": is_own or not text}


def _other_words(state: Json) -> list[str]:
    """Returns what people wrote about it, which is kept among the job's unmatched text."""
    words = [state.get("unsaved")]
    revision = state.get("revision") or {"translation": {}}
    if revision["translation"].get("drop"):
        words.append(revision["translation"].get("text"))
    for comment in state.get("comments", []):
        if not comment.get("resolved"):
            words += [each["text"] for each in (comment, *comment.get("answers", []))]
    for correction in state.get("corrections", []):
        if correction.get("accepted") is None:
            words.append(correction["wanted"].get("text"))
    return [text for text in words if text]


def _convert_command(db: Database, number: int, command: Json, key: int, left: Json) -> Json:
    """Has a command swap the record's field. Returns the introduction that it swaps in."""
    changes = command.get("segments", [])
    if not (own := [change for change in changes if change["key"] == key]):
        return left
    command["segments"] = [change for change in changes if change["key"] != key]
    other = left
    if revised := [change for change in own if "revision" in change["fields"]]:
        other = _introduction(revised[0]["state"])
        swap = {"job": own[0]["job"], "field": "introduction", "other": other, "left": left}
        command.setdefault("records", []).append(swap)
    if any(value for name, value in command.items() if name != "wording"):
        db.run("UPDATE commands SET changes = ? WHERE number = ?", encode(command), number)
    else:
        db.run("DELETE FROM commands WHERE number = ?", number)
    return other
