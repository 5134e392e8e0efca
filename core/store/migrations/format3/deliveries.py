"""Turns the several records of what a job wrote, sent and took in into its deliveries.

Format 2 stored a copy of each output. To describe one it has to be read, so unlike the other steps
this one calls the code that records a delivery today.
"""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.database import Database
from diglot.core.base.files import digest
from diglot.core.domain.delivery import INTRODUCTION_KEY, Delivery, OutputBlock, Purpose, SentLine
from diglot.core.domain.document import Segment, Translation
from diglot.core.domain.ledger import Ledger
from diglot.core.formats.readback import describe_output
from diglot.core.store.migrations.rows import Json, entries, put_entry, records, rewrite
from diglot.core.text.languages import Language, resolve_language

_XLIFF = (".xlf", ".xliff", ".sdlxliff", ".mqxliff")
OLD_KINDS = ("written", "sent", "writing", "taken")


def gather_deliveries(db: Database) -> None:
    for record in records(db):
        key = record["key"]
        if deliveries := list(_deliveries(db, record)):
            put_entry(db, key, "deliveries", "", Ledger().adding(deliveries))
        for mark in record.get("imports", ()):
            put_entry(db, key, "received", _receipt_name(mark), False)
        for name, mark in entries(db, key, "writing").items():
            if all(each.digest != mark for each in deliveries):
                policy = "corrections" if name.startswith("returned ") else "edits"
                put_entry(db, key, "received", f"{policy} {mark}", True)
    for kind in OLD_KINDS:
        db.run("DELETE FROM entries WHERE kind = ?", kind)
    rewrite(db, "jobs", "record", lambda record: record.pop("imports", None))
    rewrite(db, "commands", "changes", _convert_command)


def _deliveries(db: Database, record: Json) -> Iterator[Delivery]:
    """Yields the oldest first."""
    language = resolve_language(record["target_language"])
    for name, sent in entries(db, record["key"], "sent").items():
        if sent["text"] or sent.get("package"):  # It is an output of an earlier source.
            for output in _editions(sent, name, language):
                yield replace(output, path="", superseded=True)
        else:
            yield Delivery(Purpose.REVIEW, "", "", "", name, _rows(sent))
    outputs = entries(db, record["key"], "written")
    for path, written in outputs.items():
        suffix = PurePath(path).suffix
        if suffix.lower() in _XLIFF and record["suffix"] not in _XLIFF:  # An export by 0.1.0.
            yield Delivery(
                Purpose.REVIEW, path, suffix, digest(written["text"]), "", _rows(written)
            )
        else:
            yield from _editions(written, path, language)
    for path, mark in entries(db, record["key"], "writing").items():
        if path not in outputs and not path.startswith("returned "):
            yield Delivery(Purpose.EXPORT, path, PurePath(path).suffix, mark)


def _editions(written: Json, path: str, language: Language) -> list[Delivery]:
    """Returns an output after its earlier writings, of which only the changed lines were kept."""
    content = b64decode(written["package"]) if written.get("package") else written["text"]
    stored = [each for each in written["segments"] if each.get("kind") != "introduction"]
    segments = [replace(convert(each, Segment), id=id) for id, each in enumerate(stored, 1)]
    latest = describe_output(
        content,
        path,
        PurePath(path).suffix,
        language,
        segments,
        [row for row in _rows(written) if row.key != INTRODUCTION_KEY],
        _introduction(written),
    )
    editions = [replace(latest, moved=written.get("moved", False))]
    for changed in reversed(written.get("earlier", ())):
        earlier = {
            written["keys"][int(id) - 1]: convert(t, Translation) for id, t in changed.items()
        }
        editions.insert(0, _with_translations(editions[0], earlier))
    return editions


def _introduction(written: Json) -> str:
    for each in written["segments"]:
        if each.get("kind") == "introduction":
            return convert(written["translations"].get(str(each["id"]), {}), Translation).shown
    return ""


def _rows(written: Json) -> tuple[SentLine, ...]:
    """Returns the lines that went out. In a table or an XLIFF, an introduction had a row too."""
    return tuple(
        SentLine(
            INTRODUCTION_KEY if each.get("kind") == "introduction" else key,
            each["text"],
            convert(written["translations"].get(str(each["id"]), {}), Translation),
        )
        for each, key in zip(written["segments"], written["keys"], strict=True)
    )


def _with_translations(later: Delivery, earlier: dict[int, Translation]) -> Delivery:
    lines = [
        replace(each, translation=earlier.get(each.key, each.translation)) for each in later.lines
    ]
    texts = {
        each.key: each.translation.text or each.source for each in lines if each.key in earlier
    }
    blocks = tuple(_with_texts(block, texts) for block in later.blocks)
    return replace(later, digest="", lines=tuple(lines), blocks=blocks, superseded=True)


def _with_texts(block: OutputBlock, texts: dict[int, str]) -> OutputBlock:
    text, pieces = block.text, []
    for piece in block.pieces:
        old = piece.text or block.text
        new = texts.get(piece.key, old) if piece.field == "text" and piece.split is None else old
        text = text.replace(old, new, 1)
        pieces.append(replace(piece, text=new))
    if text == block.text:
        return block
    return replace(block, text=text, pieces=tuple(pieces))


def _convert_command(command: Json) -> None:
    """Has undo and redo swap a receipt, where they swapped the list of imported files."""
    changes: Sequence[Json] = command.get("records", ())
    swaps = [each for each in command.get("entries", ()) if each["kind"] not in OLD_KINDS]
    for change in (each for each in changes if each["field"] == "imports"):
        for mark in sorted(set(change["other"]) ^ set(change["left"])):
            value = False if mark in change["other"] else None
            name = _receipt_name(mark)
            swaps.append({"owner": change["job"], "kind": "received", "name": name, "value": value})
    command["records"] = [each for each in changes if each["field"] != "imports"]
    command["entries"] = swaps


def _receipt_name(mark: str) -> str:
    kind, _space, file = mark.rpartition(" ")
    return f"{'corrections' if kind == 'returned' else 'existing'} {file}"
